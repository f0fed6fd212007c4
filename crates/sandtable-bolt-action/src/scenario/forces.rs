//! A scenario's `[a]` and `[b]`.

use sandtable_core::{Problem, Side, names};
use serde::Deserialize;

use super::Reader;
use crate::army::{Army, List, Pick, Word};
use crate::catalogue::Catalogue;
use crate::setup::Nation;

/// Either a whole `army`, or any `units` at all.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideFile {
    name: Option<String>,
    army: Option<List>,
    nation: Option<Word>,
    characteristic: Option<Word>,
    #[serde(default)]
    units: Vec<Pick>,
}

/// A side's army, and the name that the file gives the side.
pub struct Fielded<'c> {
    pub name: Option<String>,
    pub army: Army<'c>,
}

impl SideFile {
    pub fn read<'c>(
        &self,
        side: Side,
        catalogue: &'c Catalogue,
        reader: &mut Reader,
    ) -> Fielded<'c> {
        let mut army = match &self.army {
            Some(list) => Army::check(list, catalogue),
            None => Army::loose(self.nation(reader), &self.units, catalogue),
        };
        reader.problems.0.extend(army.faults.0.iter().map(|fault| fault.problem(reader.text)));
        let loose = self.nation.as_ref().or(self.units.first().map(|pick| &pick.unit));
        match (&self.army, loose) {
            (Some(_), Some(word)) => {
                reader.fault(word, "a side has either an `army`, or a `nation` and `units`");
            }
            (None, _) if self.units.is_empty() => {
                reader.problems.push(Problem::new("give it an `army` or some `units`").at(side));
            }
            _ => {}
        }
        if let Some(word) = &self.characteristic {
            army.characteristic = reader.named("characteristic", word);
            if army.nation != Some(Nation::GreatBritain) {
                reader.fault(word, "only a British force has a characteristic");
            }
        }
        Fielded { name: self.name.clone(), army }
    }

    fn nation(&self, reader: &mut Reader) -> Option<Nation> {
        let word =
            self.nation.as_ref().filter(|word| names::normalise(word.get_ref()) != "none")?;
        reader.named("nation", word)
    }
}
