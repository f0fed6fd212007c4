//! Scenario files: a table, a mission and two forces, in TOML and in inches.

mod forces;
mod mission;
mod muster;
mod table;

use sandtable_core::{BySide, Problem, Problems, Scenario, Side, names, text};
use serde::Deserialize;

use self::forces::SideFile;
use self::mission::MissionFile;
use self::muster::Muster;
use self::table::TableFile;
use crate::army::Word;
use crate::catalogue::{Catalogue, named};
use crate::geometry::{INCH, LONGEST_TABLE, Length, Point};
use crate::rules::Switches;
use crate::setup::{Draft, Setup};

pub const BUILT_IN: &[Scenario] =
    &[Scenario { id: "bulge", text: include_str!("../../data/scenarios/bulge.toml") }];

const GAME: &str = "bolt-action";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    game: Word,
    title: Option<String>,
    summary: Option<String>,
    #[serde(default)]
    mission: MissionFile,
    #[serde(default)]
    table: TableFile,
    a: SideFile,
    b: SideFile,
}

/// Reads a scenario file, to be played with the switches that are `on`. It reports every problem
/// at once, unless the file's very shape is wrong.
///
/// ```
/// let text = r#"
///     game = "bolt-action"
///     a = { nation = "us", units = [{ unit = "infantry-squad", men = 8, options = ["2 bar"] }] }
///     b = { units = [{ unit = "tiger-i", quality = "veteran", traits = ["unreliable"] }] }
/// "#;
/// let setup = sandtable_bolt_action::scenario::read(text, &[]).unwrap();
/// assert_eq!((setup.units[0].name.as_str(), setup.units[0].points), ("US Squad", 92));
/// ```
pub fn read(text: &str, on: &[&str]) -> Result<Setup, Problems> {
    let catalogue = Catalogue::new(Switches::from_names(on)?)?;
    let file: File = text::from_toml(text)?;
    let mut reader = Reader { text, problems: Problems::default() };
    if names::normalise(file.game.get_ref()) != GAME {
        let cause = format!("this is a scenario for `{}`, not `{GAME}`", file.game.get_ref());
        reader.fault(&file.game, cause);
    }
    let table = file.table.read(&mut reader);
    let mission = file.mission.read(&table, &mut reader);
    let sides = BySide { a: &file.a, b: &file.b };
    let forces = BySide::from_fn(|side| sides[side].read(side, &catalogue, &mut reader));
    let mut muster = Muster::new(&catalogue);
    for side in Side::BOTH {
        muster.field(side, &forces, &mut reader);
    }
    let draft = Draft {
        title: file.title.unwrap_or_else(|| mission::title(&mission).to_owned()),
        summary: file.summary.unwrap_or_else(|| mission::summary(&mission)),
        switches: catalogue.switches,
        table,
        mission,
        forces: BySide::from_fn(|side| muster.force(side, &forces)),
        weapons: muster.weapons(),
        units: muster.units,
        tables: catalogue.tables,
    };
    reader.problems.finish()?;
    Setup::try_from(draft).map_err(|problems| file.table.place(problems, text))
}

/// Collects a file's problems, each with its line.
struct Reader<'t> {
    text: &'t str,
    problems: Problems,
}

/// A value and where the file gives it.
type Given<T> = toml::Spanned<T>;

impl Reader<'_> {
    fn fault<T>(&mut self, given: &Given<T>, cause: impl Into<String>) {
        self.problems.push(Problem::new(cause).at_line_of(self.text, given.span().start));
    }

    fn named<T: serde::de::DeserializeOwned>(&mut self, kind: &str, word: &Word) -> Option<T> {
        named(kind, word.get_ref()).map_err(|problem| self.fault(word, problem.cause)).ok()
    }

    /// `inches`, which is part of `given`, as a length.
    fn length<T>(&mut self, given: &Given<T>, inches: f64) -> Length {
        let length = (inches * f64::from(INCH)).round();
        if (0.0..=f64::from(LONGEST_TABLE)).contains(&length) {
            return length as Length;
        }
        let most = LONGEST_TABLE / INCH;
        self.fault(given, format!("a measurement must be from 0 to {most} inches, not {inches}"));
        0
    }

    fn point(&mut self, given: &Given<Vec<f64>>) -> Point {
        if let [x, y] = given.get_ref()[..] {
            return Point::new(self.length(given, x), self.length(given, y));
        }
        self.fault(given, "expected two measurements in inches, such as [12, 7.5]");
        Point::default()
    }
}
