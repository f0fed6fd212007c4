//! What one unit could do to each enemy.

use sandtable_core::odds::{Method, percent};
use sandtable_core::{Choice, Refusal};
use serde::Serialize;
use ts_rs::TS;

use super::salvo::{Salvo, likely_aims, promise};
use crate::combat::{Approach, FightOdds};
use crate::model::own_rules::At;
use crate::model::{
    Action, Aim, Cover, Decision, Kind, Length, Mode, Move, Order, Point, Trait, UnitId, rules,
    words,
};
use crate::plan;
use crate::play::{Board, Course, FirePlan, Stance, Trip};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Target {
    pub unit: UnitId,
    pub range: Length,
    /// `None` if it is out of sight.
    pub cover: Option<Cover>,
    /// Where each model that has a clear line of fire, and the range, stands.
    pub lines_from: Vec<Point>,
    pub aims: Vec<Aim>,
    pub salvo: Option<Salvo>,
    /// The air strike or barrage that an observer could call on it.
    pub strike: Option<Choice<Decision>>,
    /// Why it cannot be attacked from here.
    pub refusal: Option<Refusal>,
}

impl Target {
    pub fn of(board: Board, firer: UnitId, stance: Stance, unit: UnitId) -> Target {
        let sighting = board.sighting(firer, unit);
        let eyes = board.eyes(firer);
        let reaches = |index: usize, range: Length| {
            let model = board.unit(firer).models.get(index);
            let mut carried =
                model.into_iter().flat_map(|&model| board.weapons_of(firer, model)).peekable();
            // A vehicle or a team has no weapons of its own men to go by, and a player's rule may
            // change the range of those that a man has.
            carried.peek().is_none()
                || board.setup.compiled_rules().has(At::Range)
                || carried.any(|it| board.setup.weapon(it).check_range(Mode::Direct, range).is_ok())
        };
        let ranges = sighting.ranges().enumerate();
        let clear = eyes
            .points()
            .zip(ranges)
            .filter(|(_, (index, range))| range.is_some_and(|it| reaches(*index, it)));
        let indoors =
            board.shelter(firer).and(sighting.nearest()).map(|_| vec![board.centre(firer)]);
        let (aims, refusal) = match likely_aims(board, firer, stance, unit) {
            Ok(aims) if aims.is_empty() => {
                (aims, rules::WEAPONS.refuse::<()>("It has nothing to shoot with.").err())
            }
            Ok(aims) => (aims, None),
            Err(refusal) => (Vec::new(), Some(refusal)),
        };
        // An observer is judged by his radio, not by his rifle.
        let (strike, refusal) = match strike(board, firer, stance, unit) {
            Some(Ok(strike)) => (Some(strike), None),
            Some(Err(why)) => (None, refusal.and(Some(why))),
            None => (None, refusal),
        };
        Target {
            unit,
            range: board.gap(firer, unit),
            cover: board.sees(firer, unit).then_some(sighting.cover()),
            lines_from: indoors.unwrap_or_else(|| clear.map(|(eye, _)| eye).collect()),
            salvo: Salvo::of(board, &FirePlan { firer, stance, aims: aims.clone() }, unit),
            aims,
            strike,
            refusal,
        }
    }

    /// Every enemy on the table, the likeliest shot first.
    pub fn all(board: Board, firer: UnitId, stance: Stance) -> Vec<Target> {
        let enemies = board.fielded(!board.side(firer)).filter(|_| board.is_fielded(firer));
        let mut targets: Vec<Target> =
            enemies.map(|enemy| Target::of(board, firer, stance, enemy)).collect();
        let worth =
            |target: &Target| target.salvo.as_ref().map_or(-1.0, |salvo| promise(&salvo.odds));
        targets.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        targets
    }
}

/// The strike that `observer` could call on `target`, or why not, if he has one to call.
fn strike(
    board: Board,
    observer: UnitId,
    stance: Stance,
    target: UnitId,
) -> Option<Result<Choice<Decision>, Refusal>> {
    board.check_observer(observer, stance).ok()?;
    let hint = "Any range will do. It comes in a later turn, if it is not delayed or sent astray.";
    Some(if board.has(observer, Trait::AirObserver) {
        let checked = board.check_air_target(observer, false, target);
        checked.map(|()| Choice::new("Air strike", hint, Decision::Pick(target)))
    } else {
        let at = board.centre(target);
        let checked = board.check_barrage(observer, stance, at);
        checked.map(|()| Choice::new("Barrage", hint, Decision::Barrage { at, smoke: false }))
    })
}

/// What would come of an assault.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Charge {
    pub target: UnitId,
    /// The outlook in a sentence or two, or why there can be no assault.
    pub text: String,
    pub refusal: Option<Refusal>,
    /// The way in, if the target is within reach.
    pub movement: Option<Move>,
}

impl Charge {
    pub fn of(board: Board, unit: UnitId, target: UnitId) -> Charge {
        let refusal =
            board.check_action(Action { unit, order: Order::Run, assault: Some(target) }).err();
        let (text, movement) = match &refusal {
            Some(refusal) => (refusal.reason.to_string(), None),
            None => outlook(board, unit, target),
        };
        Charge { target, text, refusal, movement }
    }
}

fn outlook(board: Board, unit: UnitId, target: UnitId) -> (String, Option<Move>) {
    if let Ok(run) = board.tank_run(unit, target) {
        let path = [board.centre(unit), run.end].into_iter().collect();
        let text = match board.kind(target) {
            Kind::Vehicle => ramming_outlook(board, unit, target),
            _ => "The tank drives straight through. Men in its path check morale, and guns are \
                  crushed."
                .into(),
        };
        return (text, Some(Move::along(vec![path])));
    }
    let Some(movement) = plan::contact(board, unit, target) else {
        return ("Out of reach: the charge would fall short.".into(), None);
    };
    let reaction =
        board.may_fire_on_charge(unit, target).then(|| "It may shoot at you first.".to_owned());
    let ambush = ambush_warning(board, &board.ambushers_of(Trip::charge(unit, target), &movement));
    let mut text = vec![fight_outlook(board, unit, target, &movement)];
    text.extend(reaction.into_iter().chain(ambush));
    if text.len() > 1 {
        text.push("The odds leave that out.".into());
    }
    (text.join(" "), Some(movement))
}

fn ramming_outlook(board: Board, tank: UnitId, target: UnitId) -> String {
    let odds = board.ramming(tank, target).odds(&mut Method::Exact);
    let (wins, loses) = (percent(odds.target_lost()), percent(odds.tank_lost));
    match board.troops(target).is_armoured() {
        true => format!(
            "The tank rams it: {wins} to destroy it, and {loses} to be lost. Survivors take a pin \
             and go Down."
        ),
        false => "The tank rams it and destroys it.".into(),
    }
}

pub fn ambush_warning(board: Board, ambushers: &[UnitId]) -> Option<String> {
    let names = words::list(ambushers.iter().map(|&unit| &board.profile(unit).name));
    (!ambushers.is_empty()).then(|| format!("{names} can fire from Ambush during this move."))
}

/// The odds of the fight that a legal charge leads to.
pub fn fight_outlook(board: Board, unit: UnitId, target: UnitId, movement: &Move) -> String {
    let paces = Course::new(board, Trip::charge(unit, target), false)
        .check(movement)
        .map(|it| it.paces)
        .unwrap_or_default();
    match board.approach(unit, target, movement.ends().zip(paces)) {
        None => "The charge falls short.".into(),
        Some(_) if board.kind(target) == Kind::Vehicle => {
            let hunt = board.hunt(unit, target);
            let cost = if hunt.is_suicidal() { " The team is lost either way." } else { "" };
            format!("{} to destroy the vehicle.{cost}", percent(hunt.odds()))
        }
        Some(approach) => {
            let fight = board.fight(unit, target, approach);
            let odds = FightOdds::of(&fight);
            let defended =
                approach != Approach::Open && fight.first_strike().0.is_some_and(|first| first > 0);
            let order = if defended { " The defenders strike first." } else { "" };
            format!("{} to win; the loser is destroyed.{order}", percent(odds.attacker_wins))
        }
    }
}
