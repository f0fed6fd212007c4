//! A prompt's buttons: the obvious answers, and what the `quick` bot would do.

use sandtable_core::{Choice, Side};

use super::salvo::{Salvo, promise};
use super::scene;
use super::target::Target;
use crate::bots;
use crate::decision::{Decision, Shell};
use crate::field::Field;
use crate::frame::{Frame, Marker, Question};
use crate::movement::{Journey, STEPS};
use crate::plan;
use crate::setup::UnitId;
use crate::shooting::Stance;
use crate::state::State;
use crate::view::View;

/// More targets than this are chosen on the table.
const MOST_TARGETS: usize = 6;
/// The moments offered for each unit in Ambush.
const MOMENTS: usize = 3;

pub struct Chooser<'a> {
    pub field: Field<'a>,
    pub side: Side,
    pub question: &'a Question,
}

impl Chooser<'_> {
    pub fn choices(&self, suggestion: Decision) -> Vec<Choice<Decision>> {
        let suggestion = match suggestion {
            Decision::Deploy(_) => self.deploy_everything(),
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

    /// The bot's placements for every unit that is due, one after another.
    fn deploy_everything(&self) -> Decision {
        let setup = self.field.setup;
        let frames = vec![Frame::Ask(self.side, Question::Deploy)];
        let (mut state, mut all) =
            (State { position: self.field.position.clone(), frames }, Vec::new());
        while (Field { setup, position: &state.position }).to_deploy(self.side).next().is_some() {
            let Decision::Deploy(placements) =
                bots::suggest(setup, &View::of(setup, &state, Some(self.side)))
            else {
                break;
            };
            for placement in placements {
                let Ok(position) =
                    Field { setup, position: &state.position }.deployed(self.side, &placement)
                else {
                    return Decision::Deploy(all);
                };
                state.position = position;
                all.push(placement);
            }
        }
        Decision::Deploy(all)
    }

    fn obvious(&self) -> Vec<Decision> {
        let (field, pass) = (self.field, [Decision::Pass]);
        let shots = |unit, stance| {
            let targets = Target::all(field, unit, stance)
                .into_iter()
                .filter(|target| target.salvo.is_some());
            targets
                .take(MOST_TARGETS)
                .map(|target| Decision::Shoot(target.aims))
                .collect::<Vec<_>>()
        };
        let escape = |unit, threat| {
            plan::escape(field, unit, threat).map(|(movement, _)| Decision::Move(movement))
        };
        let picks = |units: Vec<UnitId>| units.into_iter().map(Decision::Pick);
        match *self.question {
            Question::Muster | Question::Deploy | Question::Order(_) => Vec::new(),
            Question::Mark(Marker::Objective | Marker::Base) => Vec::new(),
            Question::Mark(_) | Question::Snap(_) => pass.into(),
            Question::Move(trip) => {
                field.check_staying(trip).map(|()| Decision::Pass).into_iter().collect()
            }
            Question::Shoot { unit, stance } => {
                let air = scene::calls_aircraft(field, unit, stance)
                    .then(|| field.air_targets(unit, false));
                picks(air.unwrap_or_default()).chain(shots(unit, stance)).chain(pass).collect()
            }
            Question::React { ref plan, target } => {
                let away = field.can_escape(target).then(|| escape(target, plan.firer)).flatten();
                field
                    .can_go_down(target)
                    .then_some(Decision::Down)
                    .into_iter()
                    .chain(away)
                    .chain(pass)
                    .collect()
            }
            Question::Charged { unit, target } => {
                let fire = field
                    .may_fire_on_charge(unit, target)
                    .then(|| shots(target, Stance::Against(unit)));
                let away =
                    field.may_escape_charge(unit, target).then(|| escape(target, unit)).flatten();
                fire.unwrap_or_default().into_iter().chain(away).chain(pass).collect()
            }
            Question::Ambush(ref journey) => {
                ambushes(field, journey).into_iter().chain(pass).collect()
            }
            Question::Casualties { unit, count, .. } => {
                vec![Decision::Remove(field.usual_casualties(unit, count))]
            }
            Question::FriendlyFire(unit) => picks(field.mistakable(unit)).collect(),
            Question::AirTarget { observer, astray } => {
                picks(field.air_targets(observer, astray)).chain(pass).collect()
            }
            Question::Load(_) => Shell::BOTH.map(Decision::Load).into(),
            Question::LateAmbush(_) | Question::RerollGreen { .. } => {
                vec![Decision::Accept, Decision::Pass]
            }
            Question::Keep => {
                vec![Decision::Pass, Decision::Keep(field.may_keep(self.side).collect())]
            }
        }
    }
}

/// For each unit in Ambush, the few best moments that differ in their odds.
fn ambushes(field: Field, journey: &Journey) -> Vec<Decision> {
    let mover = journey.trip.unit;
    let mut decisions = Vec::new();
    for unit in field.ambushers(mover) {
        let mut moments: Vec<(Salvo, Decision)> = Vec::new();
        for after in journey.step..=STEPS {
            let then = Field { position: &field.part_way(journey, after), ..field };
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
