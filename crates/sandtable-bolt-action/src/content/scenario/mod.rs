//! Scenario files: a table, a mission and two forces, in TOML and in inches.

mod custom;
mod doubts;
mod forces;
mod mission;
mod profiles;
mod table;

use sandtable_core::{BySide, Pack, Problem, Problems, Scenario, Side, names, path, text};
use serde::Deserialize;

pub use self::custom::{compose, form};
pub use self::doubts::doubts;
use self::forces::SideFile;
use self::mission::MissionFile;
pub(crate) use self::profiles::Profiles;
use self::table::TableFile;
use crate::content::army::{MOST_REPORTED, Word};
use crate::content::catalogue::{Catalogue, named};
use crate::content::{generator, own_rules};
use crate::model::rules::Switches;
use crate::model::{Draft, GAME_ID, INCH, LONGEST_TABLE, Length, Point, Setup};

macro_rules! built_in {
    ($($id:literal),*) => {
        &[$(Scenario { id: $id, text: include_str!(concat!("../../../data/scenarios/", $id, ".toml")) }),*]
    };
}

pub const BUILT_IN: &[Scenario] = built_in![
    "bulge",
    "meeting-1000",
    "winter-offensive",
    "burma-road",
    "desert-raid",
    "island-assault",
    "heavy-armour",
    "lost-orders",
    "allied-exercise"
];

const LARGEST_KIB: usize = 512;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    game: Word,
    title: Option<String>,
    summary: Option<String>,
    mission: Option<Given<MissionFile>>,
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
/// let setup = sandtable_bolt_action::content::scenario::read(text, &[]).unwrap();
/// assert_eq!((setup.units[0].name.as_str(), setup.units[0].points), ("US Squad", 92));
/// ```
pub fn read(text: &str, on: &[&str]) -> Result<Setup, Problems> {
    read_with(text, on, &[])
}

/// As [`read`], with `packs` laid over the catalogue.
pub fn read_with(text: &str, on: &[&str], packs: &[Pack]) -> Result<Setup, Problems> {
    let catalogue = Catalogue::new(Switches::among(on)?, packs)?;
    let file: File = parse(text)?;
    let mut reader = Reader { text, problems: Problems::default() };
    if names::normalise(file.game.get_ref()) != GAME_ID {
        let cause = format!("this is a scenario for `{}`, not `{GAME_ID}`", file.game.get_ref());
        reader.fault(&file.game, cause);
    }
    let mut table = file.table.read(&catalogue.terrain, &mut reader);
    let usual = MissionFile::default();
    let mission = file.mission.as_ref().map_or(&usual, Given::get_ref).read(&table, &mut reader);
    if let Some(seed) = file.table.seed.filter(|_| reader.problems.0.is_empty()) {
        generator::furnish(&mut table, seed, &mission.objectives);
        catalogue.terrain.change(&mut table);
    }
    let sides = BySide { a: &file.a, b: &file.b };
    let forces = BySide::from_fn(|side| sides[side].read(side, &catalogue, &mut reader));
    let mut profiles = Profiles::new(&catalogue);
    for side in Side::BOTH {
        profiles.field(side, &forces, &mut reader);
    }
    let draft = Draft {
        title: file.title.unwrap_or_else(|| mission::title(&mission).to_owned()),
        summary: file.summary.unwrap_or_else(|| mission::summary(&mission, &catalogue))
            + &Pack::notice(packs),
        switches: catalogue.switches,
        own_rules: own_rules::switched_on(packs, on)?,
        table,
        mission,
        forces: BySide::from_fn(|side| profiles.force(side, &forces)),
        weapons: profiles.weapons(),
        units: profiles.units,
        tables: catalogue.tables,
        changed_data: catalogue.changed_data()?,
        suggests_right_flank: BySide::default(),
    };
    reader.finish()?;
    let place = |problem: Problem| match &file.mission {
        Some(given) if problem.path() == path!["mission"] => {
            problem.at_line_of(text, given.span().start)
        }
        _ => problem,
    };
    Setup::try_from(draft).map_err(|problems| problems.map(place))
}

fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Problem> {
    if text.len() > LARGEST_KIB << 10 {
        return Err(Problem::new(format!("the file is larger than {LARGEST_KIB} KiB")));
    }
    text::from_toml(text)
}

/// Collects a file's problems, each with its line.
struct Reader<'t> {
    text: &'t str,
    problems: Problems,
}

/// A value and where the file gives it.
type Given<T> = toml::Spanned<T>;

impl Reader<'_> {
    /// Fails with the problems in the file's order, if there are any.
    fn finish(mut self) -> Result<(), Problems> {
        self.problems.0.sort_by_key(|one| one.line().unwrap_or(usize::MAX));
        self.problems.finish()
    }

    fn fault<T>(&mut self, given: &Given<T>, cause: impl Into<String>) {
        self.report(given, Problem::new(cause));
    }

    fn report<T>(&mut self, given: &Given<T>, problem: Problem) {
        if self.problems.0.len() < MOST_REPORTED {
            self.problems.push(problem.at_line_of(self.text, given.span().start));
        }
    }

    fn named<T: serde::de::DeserializeOwned>(&mut self, kind: &str, word: &Word) -> Option<T> {
        named(kind, word.get_ref()).map_err(|problem| self.report(word, problem)).ok()
    }

    /// `inches`, which is part of `given`, as a length.
    fn length<T>(&mut self, given: &Given<T>, inches: f64) -> Option<Length> {
        let length = (inches * f64::from(INCH)).round();
        if (0.0..=f64::from(LONGEST_TABLE)).contains(&length) {
            return Some(length as Length);
        }
        let most = LONGEST_TABLE / INCH;
        self.fault(given, format!("a measurement must be from 0 to {most} inches, not {inches}"));
        None
    }

    fn point(&mut self, given: &Given<Vec<f64>>) -> Option<Point> {
        if let [x, y] = given.get_ref()[..] {
            let (x, y) = (self.length(given, x), self.length(given, y));
            return Some(Point::new(x?, y?));
        }
        self.fault(given, "expected two measurements in inches, such as [12, 7.5]");
        None
    }
}
