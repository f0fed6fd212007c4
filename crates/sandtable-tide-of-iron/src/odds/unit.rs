//! A unit as a question gives it.

use sandtable_core::questions::{Clause, clauses, push, within};
use sandtable_core::{Problem, names};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::combat::{Fighter, Ground, Outcome, Shooter};
use crate::model::{
    Condition, Figures, Fortification, HOLES, Kind, Marker, Markers, Ruleset, Specialization,
    TOP_LEVEL, Terrain, Weapons,
};

/// In characters. Every run of its words is looked up.
const LONGEST_PHRASE: usize = 500;
pub const FIGURES: &str = "regular elite officer machine-gun mortar";
pub const SPECIALIZATIONS: &str = "engineer anti-tank flamethrower medic";
pub const TERRAINS: &str = "clear rough woods building";
pub const FORTIFICATIONS: &str = "entrenchment pillbox trench";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a unit, as a table of fields")]
pub struct UnitSpec {
    nation: Option<String>,
    figures: Figures,
    vehicle: Option<String>,
    state: Condition,
    specialization: Option<Specialization>,
    terrain: Terrain,
    fortification: Option<FortificationSpec>,
    level: u32,
    /// Hexes to the target, where that is not the question's range.
    pub range: Option<u32>,
    smoke: bool,
    wire: bool,
    minefield: bool,
    tank_trap: bool,
    officer_in_hex: bool,
    medic_in_hex: bool,
    /// Its side has Desperate Defenders.
    desperate: bool,
    machine_guns_only: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum FortificationSpec {
    None,
    Entrenchment,
    Pillbox,
    Trench,
}

impl UnitSpec {
    pub fn fighter(&self, rules: &Ruleset) -> Result<Fighter, Problem> {
        let nation = match &self.nation {
            Some(name) => position("nation", name, &rules.data.nations, |it| [&it.id, &it.name])?,
            None => 0,
        };
        let kind = match (&self.vehicle, self.figures.is_empty()) {
            (Some(name), true) => Kind::Vehicle(vehicle(rules, name)?),
            (None, false) => Kind::Squad(self.figures, self.specialization),
            _ => return Err(Problem::new("give it either `figures` or a `vehicle`")),
        };
        if !Condition::ladder(kind).contains(&self.state) {
            let cause =
                "a squad is ready, pinned or disrupted, and a vehicle ready, light or heavy";
            return Err(Problem::new(cause).under("state"));
        }
        Ok(self.place(Fighter::new(nation, kind, self.state, self.ground()?)))
    }

    /// `fighter` in the fortification and the company that the question gives it.
    fn place(&self, mut fighter: Fighter) -> Fighter {
        fighter.officer |= self.officer_in_hex;
        fighter.medic |= self.medic_in_hex;
        let fortification = match self.fortification.filter(|_| !fighter.kind.is_vehicle()) {
            None | Some(FortificationSpec::None) => None,
            Some(FortificationSpec::Entrenchment) => Some(Fortification::Entrenchment),
            Some(FortificationSpec::Pillbox) => Some(Fortification::Pillbox),
            Some(FortificationSpec::Trench) => Some(Fortification::Trench),
        };
        Fighter { fortification, desperate: self.desperate, ..fighter }
    }

    /// What an `outcome` leaves of this unit, which was `fighter`. Its cheapest figures fall first.
    pub fn after(&self, fighter: Fighter, outcome: Outcome) -> Option<Fighter> {
        let Outcome::Survives { condition, casualties } = outcome else { return None };
        let kind = match fighter.kind {
            Kind::Squad(figures, specialization) => {
                Kind::Squad(figures.iter().skip(casualties.into()).collect(), specialization)
            }
            vehicle => vehicle,
        };
        Some(self.place(Fighter::new(fighter.nation, kind, condition, fighter.ground)))
    }

    pub fn shooter(&self, rules: &Ruleset, range: u32, rapid: bool) -> Result<Shooter, Problem> {
        let fighter = self.fighter(rules)?;
        let weapons = match self.machine_guns_only {
            _ if rapid => Weapons::Rapid,
            true => Weapons::MachineGuns,
            false => Weapons::All,
        };
        Ok(Shooter { fighter, weapons, distance: within("range", range, 0..=u8::MAX)? })
    }

    fn ground(&self) -> Result<Ground, Problem> {
        let laid = [
            (self.wire, Marker::Wire),
            (self.minefield, Marker::Minefield),
            (self.tank_trap, Marker::TankTrap),
        ];
        let markers: Markers = laid.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        let level = within("level", self.level, 0..=TOP_LEVEL)?;
        Ok(Ground { terrain: self.terrain, level, markers, smoke: self.smoke })
    }
}

fn vehicle(rules: &Ruleset, name: &str) -> Result<u8, Problem> {
    position("vehicle", name, &rules.data.vehicles, |it| [&it.id, &it.name])
}

/// Where among `items` the one called `name` is. Each has an id and then a name.
fn position<T>(
    field: &str,
    name: &str,
    items: &[T],
    names_of: impl Fn(&T) -> [&String; 2],
) -> Result<u8, Problem> {
    let plain = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let found = items.iter().position(|item| names_of(item)[0] == name).or_else(|| {
        let wanted = plain(name);
        items.iter().position(|item| names_of(item).iter().any(|own| plain(own) == wanted))
    });
    let ids = items.iter().map(|item| names_of(item)[0].as_str());
    found.map(|index| index as u8).ok_or_else(|| names::unknown(field, name, ids).under(field))
}

/// Each field that a word of a phrase can set, with the words that set it.
const WORDS: &[(&str, &str)] = &[
    ("figures", FIGURES),
    ("state", "pinned disrupted light heavy"),
    ("specialization", SPECIALIZATIONS),
    ("terrain", TERRAINS),
    ("fortification", FORTIFICATIONS),
    ("nation", "us germany"),
];
const SYNONYMS: &[(&str, &str)] = &[
    ("mg", "machine-gun"),
    ("german", "germany"),
    ("american", "us"),
    ("entrenched", "entrenchment"),
];

/// A unit in a few words, such as "3 german elites, officer, woods" or "sherman, light".
pub fn from_phrase(rules: &Ruleset, phrase: &str) -> Result<Value, Problem> {
    if phrase.chars().count() > LONGEST_PHRASE {
        return Err(Problem::new(format!(
            "describe a unit in {LONGEST_PHRASE} characters at most"
        )));
    }
    let mut unit = json!({});
    for Clause { count, words } in clauses(phrase) {
        let mut rest = &words[..];
        while !rest.is_empty() {
            let known = (1..=rest.len())
                .rev()
                .find_map(|taken| Some((taken, meaning(rules, &rest[..taken].join("-"))?)));
            let Some((taken, (field, value))) = known else {
                let vehicles = rules.data.vehicles.iter().map(|it| it.id.as_str());
                let all = WORDS.iter().flat_map(|(_, words)| words.split(' ')).chain(vehicles);
                return Err(names::unknown("word", &rest.join(" "), all));
            };
            match field {
                "figures" => (0..within(field, count.unwrap_or(1), 1..=HOLES)?)
                    .for_each(|_| push(&mut unit[field], value)),
                _ => unit[field] = value.into(),
            }
            rest = &rest[taken..];
        }
    }
    Ok(unit)
}

fn meaning<'a>(rules: &'a Ruleset, typed: &str) -> Option<(&'static str, &'a str)> {
    let is = |word: &str| word == typed || Some(word) == typed.strip_suffix('s');
    let synonym = SYNONYMS.iter().find(|(word, _)| is(word)).map(|it| it.1);
    let mut words =
        WORDS.iter().flat_map(|&(field, words)| words.split(' ').map(move |word| (field, word)));
    words.find(|&(_, word)| is(word) || Some(word) == synonym).or_else(|| {
        Some(("vehicle", rules.data.vehicles[usize::from(vehicle(rules, typed).ok()?)].id.as_str()))
    })
}
