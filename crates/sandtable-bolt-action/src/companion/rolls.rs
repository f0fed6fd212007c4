//! What to roll and why. The referee is asked what it would report, so no number is worked out here.

use sandtable_core::{Dice, Event as _, Modifier, Reading, Reroll, Roll, Rule, Side};

use super::{Ask, Choice, Form, Input};
use crate::model::words::{self, capitalised, counted};
use crate::model::{Event, Happening, Setup, UnitId, WeaponId, rules};
use crate::play::{Frame, PendingRoll, Reply, State, readings};
use crate::show;

/// What the report will say of a pending roll, whatever it shows.
#[derive(PartialEq)]
pub struct Stakes {
    rule: Rule,
    working: Vec<Modifier>,
    unit: Option<UnitId>,
    target: Option<UnitId>,
    weapons: Vec<(WeaponId, u8)>,
    /// For a test, the most that passes.
    at_most: Option<u8>,
    /// For a die whose face matters too, the least that does anything.
    at_least: Option<u8>,
    needs_a_second_six: bool,
}

impl Stakes {
    pub fn of(setup: &Setup, state: &State) -> Option<Stakes> {
        let Some(Frame::Roll(roll, _)) = state.frames.last() else { return None };
        // No failure has a working of its own, as a double 1 or a great success may.
        let readings = readings(&roll.dice);
        let middling = match roll.dice {
            Dice::Sum { .. } => readings.get(readings.len() / 2),
            _ => readings.first(),
        };
        let entry = state.foresee(setup, *middling?)?;
        let mut stakes = Stakes {
            rule: entry.rule,
            working: entry.event.modifiers().into(),
            unit: None,
            target: None,
            weapons: Vec::new(),
            at_most: None,
            at_least: None,
            needs_a_second_six: false,
        };
        let Event::Unit(unit, happening, _) = entry.event else { return Some(stakes) };
        stakes.unit = Some(unit);
        match happening {
            Happening::ToHit { target, weapons, need, .. } => {
                (stakes.target, stakes.weapons) = (Some(target), weapons.into_vec());
                stakes.needs_a_second_six = Some(need) != roll.dice.need();
            }
            Happening::Blows { enemy: target, .. } | Happening::GrenadesHit { target, .. } => {
                stakes.target = Some(target)
            }
            Happening::OrderTest { need, .. } | Happening::MoraleCheck { need, .. } => {
                stakes.at_most = Some(need)
            }
            Happening::Armour { need, .. } | Happening::Damage { need, .. } => {
                stakes.at_least = Some(need)
            }
            _ => {}
        }
        Some(stakes)
    }

    /// Its rule and its working, so far as `other` lacks them.
    pub fn beyond(&self, other: Option<&Stakes>) -> (Option<Rule>, Vec<Modifier>) {
        let is_new = |it: &&Modifier| other.is_none_or(|other| !other.working.contains(it));
        let rule = other.is_none_or(|other| other.rule != self.rule).then_some(self.rule);
        (rule, self.working.iter().filter(is_new).copied().collect())
    }

    /// Who and what the roll is for.
    fn subject(&self, setup: &Setup) -> String {
        let name = |unit| &setup.profile(unit).name;
        match (self.unit, self.target) {
            (Some(_), Some(target)) if !self.weapons.is_empty() => {
                let weapons = capitalised(&words::weapons(setup, &self.weapons));
                format!("{weapons} at {}. ", name(target))
            }
            (Some(unit), Some(target)) => format!("{} against {}. ", name(unit), name(target)),
            (Some(unit), None) => format!("{}. ", name(unit)),
            (None, _) => String::new(),
        }
    }
}

pub fn ask(setup: &Setup, state: &State, roll: &Roll) -> Ask {
    let entered = |reading| Input::Reply(Reply::Roll(reading));
    if let Dice::Draw { .. } = roll.dice {
        let drawn = |reading: Reading| {
            let side = Side::BOTH[usize::from(reading)];
            Choice::new(&setup.forces[side].name, entered(reading))
        };
        return Ask {
            title: "Draw an order die".into(),
            detail: "Say whose die came out of the bag, or have one drawn.".into(),
            form: Some(Form::Dice(readings(&roll.dice).into_iter().map(drawn).collect())),
            choices: vec![Choice::new("Draw for us", Input::RollForUs)],
            ..Ask::default()
        };
    }
    let stakes = Stakes::of(setup, state);
    let told = |face| Some(show::narrate(setup, &state.foresee(setup, face)?.event).text);
    let has_chart = match roll.dice {
        _ if stakes.as_ref().is_some_and(|it| it.rule == rules::DAMAGE) => false,
        Dice::Face | Dice::Highest { .. } => told(1) != told(6),
        // A D2 or a D3, whose number is not its face.
        Dice::Sum { dice: 1 } => told(1) == told(2) && told(1) != told(6),
        _ => false,
    };
    let shown = |reading: Reading| {
        let hint = has_chart.then(|| told(reading)).flatten();
        // For one die, a count could be taken for its face.
        let label = match (roll.dice.need(), roll.dice.count(), reading) {
            (Some(_), 1, 0) => "It fails".into(),
            (Some(_), 1, _) => "It succeeds".into(),
            _ => reading.to_string(),
        };
        Choice { label, hint, input: entered(reading) }
    };
    let subject = stakes.as_ref().map(|it| it.subject(setup)).unwrap_or_default();
    let second_six = stakes.as_ref().is_some_and(|it| it.needs_a_second_six);
    let then = if second_six { " Each 6 will need another 6." } else { "" };
    let handful = handful(&roll.dice, stakes.as_ref());
    let left = hits_left(state).filter(|&hits| hits > 1);
    let left = left.map(|hits| format!(" ({hits} hits to go)")).unwrap_or_default();
    Ask {
        side: roll.side,
        title: format!("{}: {handful}{left}", capitalised(roll.purpose)),
        rule: stakes.as_ref().map(|it| it.rule),
        detail: format!("{subject}{}{then}", how_to_read(&roll.dice)).trim().into(),
        why: stakes.map(|it| it.working).unwrap_or_default(),
        form: Some(Form::Dice(readings(&roll.dice).into_iter().map(shown).collect())),
        choices: vec![Choice::new("Roll for us", Input::RollForUs)],
    }
}

fn hits_left(state: &State) -> Option<u8> {
    let Frame::Roll(_, PendingRoll::Attack(attack)) = state.frames.last()? else { return None };
    attack.progress.firing.hits_left()
}

/// Such as "7 dice, 4+".
fn handful(dice: &Dice, stakes: Option<&Stakes>) -> String {
    let count = counted(dice.count() as u32, "die", "dice");
    let (at_least, at_most) = stakes.map(|it| (it.at_least, it.at_most)).unwrap_or_default();
    match (dice.need().or(at_least), at_most) {
        (Some(need), _) => format!("{count}, {}", words::need(need)),
        (_, Some(most)) => format!("{count}, {most} or less"),
        _ => count,
    }
}

fn how_to_read(dice: &Dice) -> String {
    match *dice {
        Dice::Rerolled { reroll, .. } => {
            format!("Re-roll {}, and give the final result.", rerolled(reroll))
        }
        Dice::Successes { dice: 1, .. } => String::new(),
        Dice::Successes { .. } => "How many succeed?".into(),
        Dice::Sum { dice: 2.. } => "What is their total?".into(),
        Dice::Highest { dice: 2.. } => "What is the highest?".into(),
        _ => "What does it show?".into(),
    }
}

fn rerolled(Reroll { ones, failures, successes, count }: Reroll) -> String {
    let some = format!("up to {}", counted(count, "failure", "failures"));
    let kinds =
        [(ones, "1s"), (failures, "failures"), (successes, "successes"), (count > 0, &some)];
    words::list(kinds.into_iter().filter(|it| it.0).map(|it| it.1))
}
