//! What one unit could do to each enemy.

use sandtable_core::Refusal;
use sandtable_core::odds::{Method, percent};
use serde::Serialize;
use ts_rs::TS;

use super::salvo::{Salvo, likely_aims, promise};
use crate::assault::{Approach, FightOdds};
use crate::decision::{Action, Aim, Move, Order};
use crate::field::Field;
use crate::geometry::{Length, Point, inches};
use crate::movement::{Course, Trip};
use crate::plan;
use crate::rules;
use crate::setup::{Cover, Kind, UnitId};
use crate::shooting::{FirePlan, Stance};
use crate::words;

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
    /// Why it cannot be shot at.
    pub refusal: Option<Refusal>,
}

impl Target {
    pub fn of(field: Field, firer: UnitId, stance: Stance, unit: UnitId) -> Target {
        let sighting = field.sighting(firer, unit);
        let eyes = field.eyes(firer);
        let reaches = |index: usize, range: Length| {
            let model = field.unit(firer).models.get(index);
            let mut carried =
                model.into_iter().flat_map(|&model| field.weapons_of(firer, model)).peekable();
            // A vehicle or a team has no weapons of its own men to go by.
            carried.peek().is_none()
                || carried.any(|it| range <= inches(field.setup.weapon(it).range))
        };
        let ranges = sighting.ranges().iter().enumerate();
        let clear = eyes
            .iter()
            .zip(ranges)
            .filter(|(_, (index, range))| range.is_some_and(|it| reaches(*index, it)));
        let indoors =
            field.shelter(firer).and(sighting.nearest()).map(|_| vec![field.centre(firer)]);
        let (aims, refusal) = match likely_aims(field, firer, stance, unit) {
            Ok(aims) if aims.is_empty() => {
                (aims, rules::WEAPONS.refuse::<()>("It has nothing to shoot with.").err())
            }
            Ok(aims) => (aims, None),
            Err(refusal) => (Vec::new(), Some(refusal)),
        };
        Target {
            unit,
            range: field.gap(firer, unit),
            cover: field.sees(firer, unit).then_some(sighting.cover()),
            lines_from: indoors.unwrap_or_else(|| clear.map(|(eye, _)| eye.at).collect()),
            salvo: Salvo::of(field, &FirePlan { firer, stance, aims: aims.clone() }, unit),
            aims,
            refusal,
        }
    }

    /// Every enemy on the table, the likeliest shot first.
    pub fn all(field: Field, firer: UnitId, stance: Stance) -> Vec<Target> {
        let enemies = field.fielded(!field.side(firer)).filter(|_| field.is_fielded(firer));
        let mut targets: Vec<Target> =
            enemies.map(|enemy| Target::of(field, firer, stance, enemy)).collect();
        let worth =
            |target: &Target| target.salvo.as_ref().map_or(-1.0, |salvo| promise(&salvo.odds));
        targets.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        targets
    }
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
    pub fn of(field: Field, unit: UnitId, target: UnitId) -> Charge {
        let refusal =
            field.check_action(Action { unit, order: Order::Run, assault: Some(target) }).err();
        let (text, movement) = match &refusal {
            Some(refusal) => (refusal.reason.to_string(), None),
            None => outlook(field, unit, target),
        };
        Charge { target, text, refusal, movement }
    }
}

fn outlook(field: Field, unit: UnitId, target: UnitId) -> (String, Option<Move>) {
    if let Ok(run) = field.tank_run(unit, target) {
        let path = [field.centre(unit), run.end].into_iter().collect();
        let text = match field.kind(target) {
            Kind::Vehicle => ramming_outlook(field, unit, target),
            _ => "The tank drives straight through. Men in its path check morale, and guns are \
                  crushed."
                .into(),
        };
        return (text, Some(Move::along(vec![path])));
    }
    let Some(movement) = plan::contact(field, unit, target) else {
        return ("Out of reach: the charge would fall short.".into(), None);
    };
    let reaction =
        field.may_fire_on_charge(unit, target).then(|| "It may shoot at you first.".to_owned());
    let ambush = ambush_warning(field, &field.ambushers_of(Trip::charge(unit, target), &movement));
    let mut text = vec![fight_outlook(field, unit, target, &movement)];
    text.extend(reaction.into_iter().chain(ambush));
    if text.len() > 1 {
        text.push("The odds leave that out.".into());
    }
    (text.join(" "), Some(movement))
}

fn ramming_outlook(field: Field, tank: UnitId, target: UnitId) -> String {
    let odds = field.ramming(tank, target).odds(&mut Method::Exact);
    let (wins, loses) = (percent(odds.target_lost()), percent(odds.tank_lost));
    match field.troops(target).is_armoured() {
        true => format!(
            "The tank rams it: {wins} to destroy it, and {loses} to be lost. Survivors take a pin \
             and go Down."
        ),
        false => "The tank rams it and destroys it.".into(),
    }
}

pub fn ambush_warning(field: Field, ambushers: &[UnitId]) -> Option<String> {
    let names = words::list(ambushers.iter().map(|&unit| &field.profile(unit).name));
    (!ambushers.is_empty()).then(|| format!("{names} can fire from Ambush during this move."))
}

/// The odds of the fight that a legal charge leads to.
pub fn fight_outlook(field: Field, unit: UnitId, target: UnitId, movement: &Move) -> String {
    let paces = Course::new(field, Trip::charge(unit, target), false)
        .check(movement)
        .map(|it| it.paces)
        .unwrap_or_default();
    match field.approach(unit, target, movement.ends().zip(paces)) {
        None => "The charge falls short.".into(),
        Some(_) if field.kind(target) == Kind::Vehicle => {
            format!("{} to destroy the vehicle.", percent(field.hunt(unit, target).odds()))
        }
        Some(approach) => {
            let fight = field.fight(unit, target, approach);
            let odds = FightOdds::of(&fight);
            let defended =
                approach != Approach::Open && fight.first_strike().0.is_some_and(|first| first > 0);
            let order = if defended { " The defenders strike first." } else { "" };
            format!("{} to win; the loser is destroyed.{order}", percent(odds.attacker_wins))
        }
    }
}
