//! What a unit's rows have said of it so far.

use std::ops::RangeInclusive;

use sandtable_bolt_action::content::catalogue::{Entry, Upgrade};
use sandtable_bolt_action::model::{MOST_MEN, Quality};
use sandtable_core::Problem;

use super::Context;
use super::terms::Gear;
use crate::index::Match;

/// What men are called, the least particular first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Who {
    /// Any or all of the unit.
    Men,
    Crew,
    /// One who is not the leader, such as a rifleman or a gunner.
    Soldier,
    Loader,
    /// One beyond the unit's least size.
    Extra,
    Leader,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    Unstated,
    Is(u32),
    /// One for each man.
    All,
}

/// Men who are listed together: `NCO with SMG`, `7 men`.
#[derive(Clone)]
pub struct Group<'c> {
    pub who: Who,
    pub count: u32,
    pub gear: Vec<Gear<'c>>,
    /// It follows "and", "with" or a plus.
    pub is_joined: bool,
    /// It is on a row under the unit's first.
    pub is_below: bool,
}

#[derive(Clone)]
pub struct Bought<'c> {
    pub gear: Gear<'c>,
    pub count: Count,
    /// No men are named as carrying it.
    pub is_loose: bool,
    pub typed: String,
}

/// One reading of a unit's rows.
#[derive(Clone)]
pub struct Said<'i, 'c> {
    pub context: Context<'i, 'c>,
    /// What it is taken to be, if we know its name.
    pub found: Option<Match<'i, 'c>>,
    pub nickname: Option<String>,
    /// The number beside its name, which is of such units or else of its men.
    pub count: Option<u32>,
    pub quality: Option<Quality>,
    /// The size that it states.
    pub men: Option<u32>,
    pub groups: Vec<Group<'c>>,
    pub bought: Vec<Bought<'c>>,
    /// The options that it lists loaders for.
    pub loaded: Vec<&'c str>,
    /// "All men" has just been said, so the next upgrade is for each.
    pub is_all_next: bool,
    pub points: Option<u32>,
    pub is_priced_each: bool,
    pub warnings: Vec<String>,
}

impl<'i, 'c> Said<'i, 'c> {
    pub fn new(found: Option<Match<'i, 'c>>, context: Context<'i, 'c>) -> Self {
        Said {
            context,
            found,
            nickname: None,
            count: None,
            quality: None,
            men: None,
            groups: Vec::new(),
            bought: Vec::new(),
            loaded: Vec::new(),
            is_all_next: false,
            points: None,
            is_priced_each: false,
            warnings: Vec::new(),
        }
    }

    pub fn entry(&self) -> Option<&'c Entry> {
        self.found.map(|found| found.known.entry)
    }

    /// Whether its entry comes in the grade that it states, if it states one.
    pub fn has_grade(&self) -> Option<bool> {
        Some(self.entry()?.points.of(self.quality?).is_some())
    }

    pub fn is_vehicle(&self) -> bool {
        self.entry().is_some_and(|entry| entry.vehicle.is_some())
    }

    pub fn is_squad(&self) -> bool {
        self.found.is_some_and(|found| found.known.is_squad())
    }

    /// Whether it is named after one man, as an officer's or a medic's unit is.
    pub fn is_led_alone(&self) -> bool {
        self.entry().is_some_and(|entry| entry.men[0] == 1)
    }

    pub fn sizes(&self) -> RangeInclusive<u32> {
        let [least, most] = self.entry().map_or([1, MOST_MEN as u8], |entry| entry.men);
        least.into()..=most.into()
    }

    /// A number below this is not its price.
    pub fn least_price(&self) -> u32 {
        let Some(entry) = self.entry() else { return MOST_MEN as u32 + 1 };
        let prices = entry.qualities().filter_map(|quality| entry.points.of(quality));
        prices.min().unwrap_or(0).max(1) as u32
    }

    pub fn option(&self, id: &str) -> Option<&'c Upgrade> {
        self.entry()?.options.get(id)
    }

    pub fn upgrade(&self, gear: Gear) -> Option<&'c Upgrade> {
        if let Gear::Option(id) = gear { self.option(id) } else { None }
    }

    /// How many of an option it may have, at any grade.
    pub fn limit(&self, id: &str) -> u32 {
        let Some(option) = self.option(id) else { return 1 };
        let limits = Quality::ALL.into_iter().filter_map(|quality| option.limit.of(quality));
        u32::from(limits.max().unwrap_or(0)) + u32::from(option.leader)
    }

    /// Whether a man with `gear` has it as his own weapon, and not as well as one.
    pub fn is_main_weapon(&self, gear: Gear) -> bool {
        self.is_usual_weapon(gear)
            || self.upgrade(gear).is_some_and(|it| it.main_weapon().is_some())
    }

    /// Whether `gear` is what its men usually carry, even if some must buy it.
    pub fn is_usual_weapon(&self, gear: Gear) -> bool {
        let arms_unarmed =
            |option: &Upgrade| option.instead_of.as_deref() == Some(Upgrade::NOTHING);
        gear == Gear::Carried || self.upgrade(gear).is_some_and(arms_unarmed)
    }

    fn about(&self, cause: String) -> String {
        self.entry().map_or(cause.clone(), |entry| format!("{}: {cause}", entry.name))
    }

    pub fn problem(&self, cause: String) -> Problem {
        Problem::new(self.about(cause))
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.push(self.about(warning));
    }
}
