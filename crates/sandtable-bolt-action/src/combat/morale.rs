//! What a morale check needs, and when pins rout a unit.

use sandtable_core::own_rules::Changes;
use sandtable_core::{Modifier, Modifiers, Rule};

use super::{Need, Succession, Troops, Working};
use crate::model::{Nation, Ruleset, Trait, rules};

/// Pins as they count against morale.
fn weight_of_pins(troops: &Troops) -> u8 {
    troops.pins.saturating_mul(if troops.has(Trait::Shirkers) { 2 } else { 1 })
}

/// Adds the −1 for each pin (BA-MOR-1).
pub fn count_pins(working: &mut Modifiers, troops: &Troops) {
    let pinned = troops.pins > 0;
    working.add(pinned, rules::MORALE, "pins", -(weight_of_pins(troops).min(99) as i8));
    working.note(
        pinned && troops.has(Trait::Shirkers),
        rules::SHIRKERS,
        "Shirkers count pins twice",
    );
}

/// The most that two dice may show, given `working` so far (BA-MOR-1).
#[inline(always)]
pub fn modified_morale(
    troops: &Troops,
    rules: &Ruleset,
    mut working: Modifiers,
    changes: &Changes,
) -> Need {
    let switches = &rules.switches;
    if troops.leader_dead && Succession::of(troops, switches) == Succession::Certain {
        working.push(rules::RELEASED_GERMANY.remark("no penalty for the NCO"));
    } else if troops.leader_dead {
        let missed = troops.has(Trait::Squad) || !switches.old_leaders;
        working.add(missed, rules::LEADER, "leader dead", rules.tables.modifiers.leader_dead);
        working.note(!missed, rules::OLD_LEADERS, "no penalty for a team's leader");
    }
    let (rule, label) = match troops.led_by_vehicle {
        true => (rules::COMMAND_VEHICLE, "command vehicle"),
        false if switches.old_officers => (rules::OLD_OFFICERS, "officer"),
        false => (rules::OFFICER, "officer"),
    };
    working.add(troops.morale_bonus > 0, rule, label, troops.morale_bonus as i8);
    let morale = changes.number(i32::from(troops.morale) + Modifier::total(&working), &mut working);
    let reroll = changes.reroll(&mut working);
    Need { number: morale.clamp(2, 10) as u8, reroll, working }
}

/// What a morale check needs, as opposed to an order test.
pub fn morale_check(troops: &Troops, rules: &Ruleset, nerve: &Changes) -> Need {
    let mut working = Modifiers::new();
    let pinned = troops.pins > 0;
    if troops.has(Trait::Stubborn) {
        working.note(pinned, rules::STUBBORN, "Stubborn: pins ignored");
    } else if troops.is_fanatical() && !rules.switches.old_fanatics {
        working.note(pinned, rules::FANATICS, "Fanatics: pins ignored");
        let japanese = pinned && troops.is_of(Nation::Japan);
        working.note(japanese, rules::DEATH_BEFORE_DISHONOR, "Death Before Dishonor");
    } else {
        count_pins(&mut working, troops);
    }
    modified_morale(troops, rules, working, nerve)
}

/// The rule, if any, under which a failed morale check is rolled again.
pub fn reroll_of_check(troops: &Troops) -> Option<Rule> {
    (troops.is_of(Nation::SovietUnion) && !troops.is_vehicle())
        .then_some(rules::GREAT_PATRIOTIC_WAR)
}

impl Need {
    /// Whether a rule that is stated as data has this test taken again, now that it has `passed` or
    /// not.
    pub fn is_retaken(&self, passed: bool) -> bool {
        if passed { self.reroll.successes } else { self.reroll.failures }
    }
}

/// Whether it has pins enough to rout, were it not Fanatics (BA-MOR-3).
pub fn is_overwhelmed(troops: &Troops) -> bool {
    weight_of_pins(troops) >= troops.morale
}

pub fn routs(troops: &Troops) -> bool {
    is_overwhelmed(troops) && !troops.is_fanatical()
}
