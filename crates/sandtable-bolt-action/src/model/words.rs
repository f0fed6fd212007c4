//! Small turns of phrase shared by the battle report, prompts, previews, odds and army lists.

pub use sandtable_core::words::{capitalised, list};

use crate::model::rules::RULEBOOK;
use crate::model::{Edge, Order, Setup, Shell, WeaponId};

/// Such as "no hits", "1 hit" or "3 hits".
pub fn counted(count: impl Into<u32>, one: &str, many: &str) -> String {
    match count.into() {
        0 => format!("no {many}"),
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}

pub fn men(count: impl Into<u32>) -> String {
    counted(count, "man", "men")
}

pub fn pins(count: u8) -> String {
    counted(count, "pin", "pins")
}

pub fn hits(count: u8) -> String {
    counted(count, "hit", "hits")
}

/// Such as "7 rifles and LMG".
pub fn weapons(setup: &Setup, weapons: &[(WeaponId, u8)]) -> String {
    list(weapons.iter().map(|&(weapon, count)| match (&setup.weapon(weapon).name, count) {
        (name, 1) => name.clone(),
        (name, count) => format!("{count} {name}s"),
    }))
}

/// Such as "4+", or "6" where nothing is higher.
pub fn need(need: u8) -> String {
    match need {
        ..=5 => format!("{need}+"),
        6 => "6".into(),
        _ => "6 then 6".into(),
    }
}

pub fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

pub fn floor(floor: u8) -> &'static str {
    ["the ground floor", "the first floor", "the second floor", "the third floor"]
        [usize::from(floor.min(3))]
}

impl Shell {
    pub fn name(self) -> &'static str {
        match self {
            Shell::AntiTank => "anti-tank shot",
            Shell::He => "HE",
        }
    }
}

impl Order {
    pub fn name(self) -> &'static str {
        RULEBOOK.title(self.rule())
    }
}

impl Edge {
    pub fn name(self) -> &'static str {
        match self {
            Edge::Near => "south",
            Edge::Far => "north",
            Edge::Left => "west",
            Edge::Right => "east",
        }
    }
}
