//! A prompt's buttons: the obvious answers, and what the `quick` bot would do.

use sandtable_core::{Choice, Side};

use super::salvo::{Salvo, promise};
use super::scene;
use super::target::Target;
use crate::model::{Decision, Shell, UnitId};
use crate::plan;
use crate::play::{Board, DecisionPoint, Journey, Marker, STEPS, Stance};

/// More targets than this are chosen on the table.
const MOST_TARGETS: usize = 6;
/// The moments offered for each unit in Ambush.
const MOMENTS: usize = 3;

pub struct Chooser<'a> {
    pub board: Board<'a>,
    pub side: Side,
    pub question: &'a DecisionPoint,
}

impl Chooser<'_> {
    pub fn choices(&self, suggestion: Decision) -> Vec<Choice<Decision>> {
        let suggestion = match suggestion {
            Decision::Snap(units) | Decision::Keep(units) if units.is_empty() => Decision::Pass,
            other => other,
        };
        let mut choices = vec![self.describe(suggestion).suggested(true)];
        for choice in self.obvious().into_iter().map(|decision| self.describe(decision)) {
            if choices
                .iter()
                .all(|other| other.decision != choice.decision && other.label != choice.label)
            {
                choices.push(choice);
            }
        }
        choices
    }

    fn obvious(&self) -> Vec<Decision> {
        let (board, pass) = (self.board, [Decision::Pass]);
        let shots = |unit, stance| {
            let targets = Target::all(board, unit, stance)
                .into_iter()
                .filter(|target| target.salvo.is_some());
            targets
                .take(MOST_TARGETS)
                .map(|target| Decision::Shoot(target.aims))
                .collect::<Vec<_>>()
        };
        let escape = |unit, threat| {
            plan::escape(board, unit, threat).map(|(movement, _)| Decision::Move(movement))
        };
        let picks = |units: Vec<UnitId>| units.into_iter().map(Decision::Pick);
        match *self.question {
            DecisionPoint::Muster | DecisionPoint::Deploy | DecisionPoint::Order(_) => Vec::new(),
            DecisionPoint::Mark(Marker::Objective | Marker::Base) => Vec::new(),
            DecisionPoint::Mark(_) | DecisionPoint::Snap(_) => pass.into(),
            DecisionPoint::Move(trip) => {
                plan::check_staying(board, trip).map(|()| Decision::Pass).into_iter().collect()
            }
            DecisionPoint::Shoot { unit, stance } => {
                let air = scene::calls_aircraft(board, unit, stance)
                    .then(|| board.air_targets(unit, false));
                picks(air.unwrap_or_default()).chain(shots(unit, stance)).chain(pass).collect()
            }
            DecisionPoint::React { ref plan, target } => {
                let away = board.can_escape(target).then(|| escape(target, plan.firer)).flatten();
                board
                    .can_go_down(target)
                    .then_some(Decision::Down)
                    .into_iter()
                    .chain(away)
                    .chain(pass)
                    .collect()
            }
            DecisionPoint::Charged { unit, target } => {
                let fire = board
                    .may_fire_on_charge(unit, target)
                    .then(|| shots(target, Stance::Against(unit)));
                let away =
                    board.may_escape_charge(unit, target).then(|| escape(target, unit)).flatten();
                fire.unwrap_or_default().into_iter().chain(away).chain(pass).collect()
            }
            DecisionPoint::Ambush(ref journey) => {
                ambushes(board, journey).into_iter().chain(pass).collect()
            }
            DecisionPoint::Casualties { unit, count, .. } => {
                vec![Decision::Remove(board.usual_casualties(unit, count))]
            }
            DecisionPoint::FriendlyFire(unit) => picks(board.mistakable(unit)).collect(),
            DecisionPoint::AirTarget { observer, astray } => {
                picks(board.air_targets(observer, astray)).chain(pass).collect()
            }
            DecisionPoint::Load(_) => Shell::BOTH.map(Decision::Load).into(),
            DecisionPoint::LateAmbush(_) | DecisionPoint::RerollGreen { .. } => {
                vec![Decision::Accept, Decision::Pass]
            }
            DecisionPoint::Keep => {
                vec![Decision::Pass, Decision::Keep(board.may_keep(self.side).collect())]
            }
        }
    }
}

/// For each unit in Ambush, the few best moments that differ in their odds.
fn ambushes(board: Board, journey: &Journey) -> Vec<Decision> {
    let mover = journey.trip.unit;
    let mut decisions = Vec::new();
    for unit in board.ambushers(mover) {
        let mut moments: Vec<(Salvo, Decision)> = Vec::new();
        for after in journey.step..=STEPS {
            let then = Board { position: &board.part_way(journey, after), ..board };
            let Target { salvo: Some(salvo), aims, .. } =
                Target::of(then, unit, Stance::Against(mover), mover)
            else {
                continue;
            };
            if moments.iter().all(|(other, _)| other.summary != salvo.summary) {
                moments.push((salvo, Decision::Ambush { unit, after, aims }));
            }
        }
        moments.sort_by(|one, other| promise(&other.0.odds).total_cmp(&promise(&one.0.odds)));
        decisions.extend(moments.into_iter().take(MOMENTS).map(|(_, decision)| decision));
    }
    decisions
}
