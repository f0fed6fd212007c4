//! The exact odds of an attack, before it is made.

use sandtable_core::odds::{self, percent};
use sandtable_core::{Modifier, Side};
use serde::Serialize;
use ts_rs::TS;

use super::count;
use crate::combat::{
    Assault, Fire, Melee, Outcome, Pool, Role, Volley, Working, drift_chance, suffer,
};
use crate::model::{Condition, Decision, UnitId};
use crate::play::{Board, DecisionPoint};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Odds {
    /// One line, for a button.
    pub summary: String,
    pub rolls: Vec<RollPreview>,
    pub targets: Vec<TargetOdds>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RollPreview {
    /// Such as "Attack: 4 dice at 5+".
    pub title: String,
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct TargetOdds {
    pub title: String,
    /// Entry k is the chance of exactly k hits.
    pub hits: Vec<f64>,
}

fn dice(dice: u8) -> String {
    if dice == 1 { "1 die".into() } else { format!("{dice} dice") }
}

fn rerolls(pool: &Pool) -> &'static str {
    if pool.reroll.is_none() { "" } else { " with re-rolls" }
}

fn dice_for(purpose: &str, dice: u8) -> String {
    match dice {
        0 => format!("no {purpose}"),
        1 => format!("1 {purpose} die"),
        _ => format!("{dice} {purpose} dice"),
    }
}

impl RollPreview {
    fn new(title: &str, pool: &Pool, need: u8) -> RollPreview {
        let title = match pool.dice {
            0 => format!("{title}: no dice"),
            _ => format!("{title}: {} at {need}+{}", dice(pool.dice), rerolls(pool)),
        };
        RollPreview { title, modifiers: pool.modifiers().to_vec() }
    }
}

/// The odds of `decision`, if it is an attack that `side` could make now.
pub fn odds_of(board: Board<'_>, side: Side, decision: &Decision) -> Option<Odds> {
    let volley = match (decision, board.question()?.1) {
        (Decision::Assault { unit, hex, support }, _) => {
            return board
                .check_assault(side, *unit, *hex, support, Working::Shown)
                .ok()
                .map(|melee| of_assault(&melee));
        }
        (Decision::Fire(shot), DecisionPoint::Action) => {
            board.check_concentrated_fire(side, shot, Working::Shown)
        }
        (Decision::Fire(shot), DecisionPoint::ExtraShot { firer, hex }) => {
            board.check_extra_shot(firer.unit, hex, shot)
        }
        (Decision::Fire(shot) | Decision::FireAndMove(shot), _) => {
            board.check_moving_shot(side, shot)
        }
        (Decision::OpFire(shot), DecisionPoint::OpFire(trigger)) => {
            board.check_op_fire(side, trigger, shot, Working::Shown)
        }
        (Decision::Bombard { unit, hex, attack, support }, _) => {
            board.check_bombard(side, *unit, *hex, *attack, support, Working::Shown)
        }
        (Decision::CallFire(hex), DecisionPoint::Target(card))
            if board.setup.map.contains(*hex) =>
        {
            let odds = of_fire(board, &board.artillery_volley(card, *hex, Working::Shown).ok()?);
            let (_, drift) = board.setup.card(card).effect.fire_mission()?;
            let summary =
                format!("If on target ({}), {}", percent(drift_chance(drift, 0)), odds.summary);
            return Some(Odds { summary, ..odds });
        }
        _ => return None,
    };
    let mut odds = of_fire(board, &volley.ok()?);
    if let Some((unit, volley)) = second_attack(board, decision) {
        let name = board.setup.name(unit);
        odds.summary +=
            &format!(". Then {name} fires {} at {}+", attack_dice(&volley), volley.need);
    }
    Some(odds)
}

/// The extra unit of TOI-H-COMBINE in a `decision` that has been checked, and the attack that it
/// would make as things stand.
fn second_attack(board: Board<'_>, decision: &Decision) -> Option<(UnitId, Volley)> {
    match decision {
        _ if !board.rules().switches.combine => None,
        Decision::Fire(shot) => {
            let (&firer, target) = (shot.firers.get(1)?, shot.targets[0]);
            let shots = board.extra_shots(firer, board.unit(target).hex, shot.attack);
            Some((firer.unit, shots.min_by_key(|it| it.target() != target)?.volley(board.rules())))
        }
        Decision::Bombard { hex, attack, support, .. } => {
            let &unit = support.first()?;
            Some((unit, board.mortar_volley(&[unit], *hex, *attack, Working::Skipped).ok()?))
        }
        _ => None,
    }
}

/// The dice that count: fewer of a mortar's do against a vehicle.
fn attack_dice(volley: &Volley) -> String {
    let (all, on_vehicles) = (volley.pool.dice, volley.vehicle_dice);
    match volley.defences.iter().all(|defence| defence.fighter.kind.is_vehicle()) {
        _ if on_vehicles == all => dice(all),
        true => dice(on_vehicles),
        false => format!("{} ({on_vehicles} against vehicles)", dice(all)),
    }
}

fn of_fire(board: Board<'_>, volley: &Volley) -> Odds {
    let title = match volley.vehicle_dice {
        counted if counted < volley.pool.dice => format!("Attack ({counted} against vehicles)"),
        _ => "Attack".into(),
    };
    let mut odds = Odds {
        summary: format!("{} at {}+{}", attack_dice(volley), volley.need, rerolls(&volley.pool)),
        rolls: vec![RollPreview::new(&title, &volley.pool, volley.need)],
        targets: vec![],
    };
    for (index, defence) in volley.defences.iter().enumerate() {
        let name = board.setup.name(defence.fighter.id);
        let hits = Fire::new(volley).hit_chances(volley, index);
        let results = results(board, volley, index, &hits);
        odds.summary += &match volley.defences.len() {
            1 => format!(", {}: {results}", dice_for("defence", defence.pool.dice)),
            _ => format!(". {name}: {results}"),
        };
        let mut roll = RollPreview::new(&format!("Defence of {name}"), &defence.pool, defence.need);
        roll.modifiers.extend(defence.thick_armour_note());
        odds.rolls.push(roll);
        odds.targets.push(TargetOdds { title: format!("Hits on {name}"), hits });
    }
    if volley.cost > 0 {
        odds.summary += &format!(". Costs {}", count(volley.cost, "command point"));
    }
    odds
}

/// The chance of each thing that can happen to a target, in words.
fn results(board: Board<'_>, volley: &Volley, index: usize, hits: &[f64]) -> String {
    let target = &volley.defences[index].fighter;
    let chance = |holds: &dyn Fn(Outcome) -> bool| -> f64 {
        let outcomes = (0..=u8::MAX)
            .zip(hits)
            .filter(|(hits, _)| holds(suffer(board.rules(), target, volley.attack, *hits)));
        outcomes.fold(0.0, |sum, (_, chance)| sum + chance)
    };
    let worse = Condition::ladder(target.kind).into_iter().skip(target.condition.steps() + 1);
    let steps = worse.map(|step| {
        (
            chance(&|it| matches!(it, Outcome::Survives { condition, .. } if condition == step)),
            step.name(),
        )
    });
    let bloodied = chance(&|it| matches!(it, Outcome::Survives { casualties: 1.., .. }));
    let all = steps.chain([(chance(&|it| it == Outcome::Removed), "destroyed")]);
    let possible: Vec<String> = all
        .filter(|(chance, _)| *chance > 0.0)
        .map(|(chance, what)| format!("{} {what}", percent(chance)))
        .collect();
    let (states, losses) = (possible.join(", "), percent(bloodied));
    match (possible.is_empty(), bloodied > 0.0) {
        (true, false) => "no harm".into(),
        (false, false) => states,
        (true, true) => format!("{losses} to lose figures"),
        // Losses can come with a step of suppression, so they stand apart from the list.
        (false, true) => format!("{states}; {losses} to survive with losses"),
    }
}

fn of_assault(melee: &Melee) -> Odds {
    let ends = odds::walk(Assault::new(melee), melee);
    let [attackers, defenders] = &melee.forces;
    let hits_on = |title: &str, role| TargetOdds {
        title: title.into(),
        hits: odds::distribution(&ends, |end| end.hits_on(role).into()),
    };
    let wins = percent(odds::chance(&ends, |end| end.attacker_wins(melee)));
    let vehicles =
        melee.forces.iter().flat_map(|force| &force.vehicles).filter(|it| it.armour.pool.dice > 0);
    let rolls = [
        RollPreview::new("Attackers", &attackers.pool, attackers.need),
        RollPreview::new("Cover", &melee.cover, melee.cover_need),
        RollPreview::new("Defenders", &defenders.pool, defenders.need),
    ];
    Odds {
        summary: format!(
            "{wins} to win: {} against {}, with {}",
            dice(attackers.pool.dice),
            defenders.pool.dice,
            dice_for("cover", melee.cover.dice)
        ),
        rolls: rolls
            .into_iter()
            .chain(vehicles.map(|it| RollPreview::new("Armour", &it.armour.pool, it.armour.need)))
            .collect(),
        targets: vec![
            hits_on("Hits on the defenders", Role::Defender),
            hits_on("Hits on the attackers", Role::Attacker),
        ],
    }
}
