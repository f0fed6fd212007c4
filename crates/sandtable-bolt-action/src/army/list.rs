//! An army list as its file gives it, with nothing looked up yet.

use serde::Deserialize;
use toml::Spanned;

/// A name as it was typed, and where.
pub type Word = Spanned<String>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    pub name: Option<String>,
    pub nation: Word,
    pub characteristic: Option<Word>,
    /// The units that are in no named platoon.
    #[serde(default)]
    pub units: Vec<Pick>,
    #[serde(default)]
    pub platoons: Vec<Platoon>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Platoon {
    pub kind: Word,
    pub units: Vec<Pick>,
}

/// One unit of a list.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    /// Its entry in the catalogue.
    pub unit: Word,
    /// What to call it in the battle.
    pub name: Option<Word>,
    pub quality: Option<Word>,
    pub men: Option<Spanned<u8>>,
    /// Each is a name, perhaps with a count: `lmg`, `2 bar`.
    #[serde(default)]
    pub options: Vec<Word>,
    /// Special rules that a scenario hands out for nothing.
    #[serde(default)]
    pub traits: Vec<Word>,
}

impl List {
    pub fn picks(&self) -> impl Iterator<Item = &Pick> {
        self.units.iter().chain(self.platoons.iter().flat_map(|platoon| &platoon.units))
    }
}

/// Splits `2 bar`, `2x bar` or `x2 bar` into its count and its name.
pub fn counted(text: &str) -> Option<(u8, &str)> {
    let (count, name) = text.trim().split_once(char::is_whitespace)?;
    Some((count.trim_matches(['x', 'X', '×']).parse().ok()?, name.trim()))
}
