//! Army lists: what a player picked from the catalogue, what it costs and whether it is legal.

mod fault;
mod fit;
mod kit;
mod list;
mod loadout;
mod platoons;
mod seating;
mod unit;

use sandtable_core::{Problem, Selection};

pub use self::fault::{Fault, Faults, MOST_REPORTED};
use self::fit::Fitting;
pub use self::kit::{Kit, Soldier};
pub use self::list::{BUILT_IN, List, Pick, Platoon, Ready, Word, within_size};
pub use self::loadout::Loadout;
pub use self::platoons::Formation;
pub use self::unit::{Item, Taken, Unit, option_in};
use crate::content::catalogue::{Catalogue, Selector};
use crate::model::rules::{REINFORCED_PLATOON, RULEBOOK, UNIT_PRICES};
use crate::model::{Characteristic, Nation};

/// A list with its names looked up, priced as far as it can be.
#[derive(Clone, Debug, Default)]
pub struct Army<'c> {
    pub nation: Option<Nation>,
    pub characteristic: Option<Characteristic>,
    /// In the list's order, then any that a national rule adds for nothing.
    pub units: Vec<Unit<'c>>,
    /// Those that the list names, then those formed from its other units.
    pub platoons: Vec<Formation<'c>>,
    pub faults: Faults,
}

impl<'c> Army<'c> {
    /// Prices a whole army, and checks its options and its platoons.
    pub fn check(list: &List, catalogue: &'c Catalogue) -> Army<'c> {
        Army::check_without(list, catalogue, &[])
    }

    /// As [`check`](Self::check), for an event that forbids the `barred` kinds of platoon. With
    /// the rifle platoon among them, an army needs none and gets no free unit.
    pub fn check_without(list: &List, catalogue: &'c Catalogue, barred: &[String]) -> Army<'c> {
        let mut army = Army::default();
        army.nation = army.faults.look_up(&list.nation, |name| catalogue.nation(name));
        let Some(nation) = army.nation else { return army };
        if let Some(word) = &list.characteristic {
            army.characteristic =
                army.faults.look_up(word, |name| characteristic(Some(nation), name));
        }
        let size = list.picks().count().max(list.platoons.len());
        if army.faults.look_up(&list.nation, |_| within_size(size)).is_none() {
            return army;
        }
        list.picks().for_each(|pick| army.enlist(pick, catalogue));
        // A unit that we do not know would leave a gap in its platoon, and a second fault.
        if army.units.len() == list.picks().count() {
            army.form_platoons(list, catalogue, barred);
        }
        if let Some(free) =
            catalogue.nations.get(&nation).and_then(|country| country.free_unit.as_ref())
            && platoons::allows_rifles(barred)
        {
            let paid = army.units.len();
            army.enlist(&Pick::of(free), catalogue);
            army.units[paid..].iter_mut().for_each(Unit::make_free);
        }
        army
    }

    /// Prices units that need not make an army nor come from one nation, and checks their options.
    pub fn loose(nation: Option<Nation>, picks: &[Pick], catalogue: &'c Catalogue) -> Army<'c> {
        let mut army = Army { nation, ..Army::default() };
        for pick in picks {
            let entry = army.faults.look_up(&pick.unit, |name| catalogue.any_entry(nation, name));
            army.units
                .extend(entry.map(|entry| Unit::of(pick, entry, catalogue, &mut army.faults)));
        }
        army
    }

    fn enlist(&mut self, pick: &Pick, catalogue: &'c Catalogue) {
        if let Some(word) = pick.traits.first() {
            let message = "an army's units cannot be given extra traits".to_owned();
            self.faults.breaks(UNIT_PRICES, word.span().start, message);
        }
        let entry = self.faults.look_up(&pick.unit, |name| match name.contains('/') {
            true => catalogue.any_entry(self.nation, name),
            false => catalogue.entry(self.nation, name),
        });
        if let Some(foreign) = entry.filter(|entry| entry.nation != self.nation) {
            let message = format!("{}: it is not in this nation's list", foreign.name);
            self.faults.breaks(UNIT_PRICES, pick.unit.span().start, message);
        }
        self.units.extend(entry.map(|entry| Unit::of(pick, entry, catalogue, &mut self.faults)));
    }

    fn form_platoons(&mut self, list: &List, catalogue: &'c Catalogue, barred: &[String]) {
        let offset = list.nation.span().start;
        let chosen_under =
            list.platoon_rules.as_ref().and_then(|word| self.faults.look_up(word, is_reinforced));
        if chosen_under.unwrap_or(catalogue.switches.reinforced_platoon) {
            let (kind, members) = (Selector::REINFORCED, (0..self.units.len()).collect());
            let whole = Formation { kind, selector: &catalogue.platoons[kind], members, offset };
            whole.check(&self.units, catalogue, REINFORCED_PLATOON, &mut self.faults);
            whole.check_allowed(barred, &mut self.faults);
            return self.platoons.push(whole);
        }
        let mut indices = 0..self.units.len();
        let mut loose: Vec<usize> = indices.by_ref().take(list.units.len()).collect();
        let mut named = Vec::new();
        for platoon in &list.platoons {
            let (members, offset) =
                (indices.by_ref().take(platoon.units.len()), platoon.kind.span().start);
            match self.faults.look_up(&platoon.kind, |name| catalogue.selector(name)) {
                Some((kind, selector)) => {
                    named.push(Formation { kind, selector, members: members.collect(), offset });
                }
                None => loose.extend(members),
            }
        }
        let (platoons, faults) =
            Fitting { catalogue, units: &self.units, named, loose, barred, offset }.best();
        self.platoons = platoons;
        self.faults.0.extend(faults.0);
    }

    pub fn points(&self) -> i32 {
        self.units.iter().map(Unit::points).fold(0, i32::saturating_add)
    }

    /// A spotter shares his weapon's die.
    pub fn order_dice(&self) -> usize {
        self.units.len()
    }

    pub fn is_legal(&self) -> bool {
        self.faults.0.is_empty()
    }
}

/// The characteristic called `name`, for a force of `nation`.
pub fn characteristic(nation: Option<Nation>, name: &str) -> Result<Characteristic, Problem> {
    match nation {
        Some(Nation::GreatBritain) => crate::content::catalogue::named("characteristic", name),
        _ => Err(Problem::new("only a British force has a characteristic")),
    }
}

fn is_reinforced(preset: &str) -> Result<bool, Problem> {
    let selection = Selection { preset: Some(preset.into()), ..Selection::default() };
    Ok(RULEBOOK.select(&selection)?.contains(&REINFORCED_PLATOON.id()))
}
