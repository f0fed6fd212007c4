//! Army lists: what a player picked from the catalogue, what it costs and whether it is legal.

mod kit;
mod list;
mod unit;

use sandtable_core::{Problem, Rule};

pub use self::kit::{Kit, Soldier};
pub use self::list::{List, Pick, Platoon, Word};
pub use self::unit::{Item, Unit};
use crate::catalogue::{Catalogue, named};
use crate::rules::UNIT_PRICES;
use crate::setup::{Characteristic, Nation};

/// Something wrong with a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The rule that it breaks; none for a name that we do not know.
    pub rule: Option<Rule>,
    pub message: String,
    /// Where in the list's text it is.
    pub offset: usize,
}

impl Fault {
    pub fn problem(&self, text: &str) -> Problem {
        let rule = self.rule.map_or(String::new(), |rule| format!(" ({})", rule.id()));
        Problem::new(format!("{}{rule}", self.message)).at_line_of(text, self.offset)
    }
}

/// Every fault found so far.
#[derive(Clone, Debug, Default)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    fn breaks(&mut self, rule: Rule, offset: usize, message: String) {
        self.0.push(Fault { rule: Some(rule), message, offset });
    }

    /// Looks `word` up, and keeps the problem if that fails.
    pub fn look_up<T>(
        &mut self,
        word: &Word,
        find: impl Fn(&str) -> Result<T, Problem>,
    ) -> Option<T> {
        let fault = |cause| Fault { rule: None, message: cause, offset: word.span().start };
        find(word.get_ref()).map_err(|problem| self.0.push(fault(problem.cause))).ok()
    }

    pub fn named<T: serde::de::DeserializeOwned>(&mut self, kind: &str, word: &Word) -> Option<T> {
        self.look_up(word, |name| named(kind, name))
    }
}

/// A list with its names looked up, priced as far as it can be.
#[derive(Clone, Debug)]
pub struct Army<'c> {
    pub nation: Option<Nation>,
    pub characteristic: Option<Characteristic>,
    /// In the list's order.
    pub units: Vec<Unit<'c>>,
    pub faults: Faults,
}

impl<'c> Army<'c> {
    /// Prices a whole army, and checks its options.
    pub fn check(list: &List, catalogue: &'c Catalogue) -> Army<'c> {
        let mut faults = Faults::default();
        let nation = faults.named("nation", &list.nation);
        let characteristic =
            list.characteristic.as_ref().and_then(|word| faults.named("characteristic", word));
        let mut units = Vec::new();
        for pick in list.picks().filter(|_| nation.is_some()) {
            if let Some(word) = pick.traits.first() {
                let message = "an army's units cannot be given extra traits".to_owned();
                faults.breaks(UNIT_PRICES, word.span().start, message);
            }
            let entry = faults.look_up(&pick.unit, |name| catalogue.entry(nation, name));
            units.extend(entry.map(|entry| Unit::of(pick, entry, catalogue, &mut faults)));
        }
        Army { nation, characteristic, units, faults }
    }

    /// Prices units that need not make an army nor come from one nation, and checks their options.
    pub fn loose(nation: Option<Nation>, picks: &[Pick], catalogue: &'c Catalogue) -> Army<'c> {
        let mut faults = Faults::default();
        let mut units = Vec::new();
        for pick in picks {
            let entry = faults.look_up(&pick.unit, |name| catalogue.any_entry(nation, name));
            units.extend(entry.map(|entry| Unit::of(pick, entry, catalogue, &mut faults)));
        }
        Army { nation, characteristic: None, units, faults }
    }

    pub fn points(&self) -> i32 {
        self.units.iter().map(Unit::points).sum()
    }

    /// A spotter shares his weapon's die.
    pub fn order_dice(&self) -> usize {
        self.units.len()
    }

    pub fn is_legal(&self) -> bool {
        self.faults.0.is_empty()
    }
}
