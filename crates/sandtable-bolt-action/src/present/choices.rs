//! A prompt's buttons: the obvious answers, and what the `quick` bot would do.

use sandtable_core::{Choice, Side};

use super::moving::MovePreview;
use super::salvo::{Salvo, aim_name, promise};
use super::target::Target;
use super::words::{self, counted, list};
use super::{card, orders, scene};
use crate::bots;
use crate::decision::{Action, Aim, Decision, Move, Muster, Order, Shell};
use crate::field::Field;
use crate::frame::{Frame, Marker, Question};
use crate::movement::{Journey, STEPS, Trip};
use crate::plan;
use crate::setup::UnitId;
use crate::shooting::{FirePlan, Stance};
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

    pub fn name(&self, unit: UnitId) -> &str {
        &self.field.profile(unit).name
    }

    pub fn names(&self, units: &[UnitId]) -> String {
        list(units.iter().map(|&unit| self.name(unit)))
    }

    pub fn describe(&self, decision: Decision) -> Choice<Decision> {
        let field = self.field;
        let plain = |label: &str| (label.to_owned(), String::new());
        let (label, hint) = match (&decision, self.question) {
            (Decision::Pass, _) => self.passing(),
            (Decision::Muster(muster), _) => {
                ("Use the suggested muster".into(), self.muster(muster))
            }
            (Decision::Deploy(placements), _) => match &placements[..] {
                [only] => (format!("Deploy {} for me", self.name(only.unit)), String::new()),
                all => {
                    ("Deploy my units for me".into(), format!("Places all {} at once.", all.len()))
                }
            },
            (Decision::Mark(_), _) => {
                ("Use the suggested point".into(), "It is marked on the table.".into())
            }
            (&Decision::Order { unit, order }, _) => {
                self.ordering(Action { unit, order, assault: None })
            }
            (&Decision::Assault { unit, target }, _) => {
                self.ordering(Action { unit, order: Order::Run, assault: Some(target) })
            }
            (Decision::Snap(units), _) => (format!("Snap {}", self.names(units)), String::new()),
            (Decision::Move(movement), _) => self.moving(movement),
            (Decision::Shoot(aims), &Question::Shoot { unit, stance }) => {
                shooting(field, unit, stance, aims)
            }
            (Decision::Shoot(aims), &Question::Charged { unit, target }) => {
                shooting(field, target, Stance::Against(unit), aims)
            }
            (Decision::Ambush { unit, after, aims }, Question::Ambush(journey)) => {
                let then = Field { position: &field.part_way(journey, *after), ..field };
                let (_, odds) = shooting(then, *unit, Stance::Against(journey.trip.unit), aims);
                (format!("{} fires {}", self.name(*unit), moment(*after)), odds)
            }
            (Decision::Smoke(_), _) => {
                ("Lay smoke at the suggested point".into(), "It is marked on the table.".into())
            }
            (Decision::Barrage { .. }, _) => (
                "Call a barrage on the suggested point".into(),
                "It is marked on the table.".into(),
            ),
            (&Decision::Pick(unit), Question::FriendlyFire(_)) => plain(self.name(unit)),
            (&Decision::Pick(unit), _) => {
                (format!("Send the aircraft at {}", self.name(unit)), String::new())
            }
            (Decision::Down, Question::React { plan, target }) => (
                "Go Down".into(),
                Salvo::of(field, plan, *target)
                    .and_then(|salvo| salvo.if_down)
                    .map(their_odds)
                    .unwrap_or_default(),
            ),
            (Decision::Remove(men), &Question::Casualties { unit, .. }) => {
                let roles = list(men.iter().map(|&man| card::role(field, unit, man)));
                (format!("Lose {}", words::men(men.len() as u32)), words::capitalised(&roles) + ".")
            }
            (Decision::Keep(units), _) => {
                (format!("Keep the order of {}", self.names(units)), String::new())
            }
            (Decision::Load(shell), _) => (format!("Load {}", shell.name()), String::new()),
            (Decision::Accept, Question::LateAmbush(_)) => {
                ("Try to open fire".into(), "It succeeds on a 4+.".into())
            }
            _ => plain("Roll again"),
        };
        Choice::new(label, hint, decision)
    }

    fn passing(&self) -> (String, String) {
        let (label, hint) = match self.question {
            Question::React { plan, target } => {
                let odds =
                    Salvo::of(self.field, plan, *target).map(|salvo| their_odds(salvo.summary));
                return ("Take the fire and keep its order".into(), odds.unwrap_or_default());
            }
            Question::Deploy => ("Send them to reserve", "There is no room left in the zone."),
            Question::Mark(_) => ("Leave it where it is", ""),
            Question::Snap(_) => ("He acts alone", "Their dice stay in the bag."),
            Question::Move(_) => ("Stay where it is", ""),
            Question::Shoot { .. } => ("Hold fire", ""),
            Question::Charged { .. } => ("Do not react", "If it wins the fight it can still act."),
            Question::Ambush(_) => ("Let it pass", "Your units stay in Ambush."),
            Question::AirTarget { .. } => ("Leave the target as it is", ""),
            Question::LateAmbush(_) => ("Keep waiting", ""),
            Question::RerollGreen { .. } => ("Keep that roll", ""),
            _ => ("Put every die back in the bag", "Everyone gets a new order next turn."),
        };
        (label.into(), hint.into())
    }

    fn muster(&self, muster: &Muster) -> String {
        let reserves: Vec<UnitId> = muster.reserves.iter().map(|&(unit, _)| unit).collect();
        let held = if reserves.is_empty() {
            "No reserves.".into()
        } else {
            format!("In reserve: {}.", self.names(&reserves))
        };
        match muster.aboard.len() as u32 {
            0 => held,
            riding => format!("{held} {} aboard.", counted(riding, "unit starts", "units start")),
        }
    }

    fn ordering(&self, action: Action) -> (String, String) {
        let what = action
            .assault
            .map_or(action.order.name().into(), |target| format!("assault {}", self.name(target)));
        let given =
            matches!(self.question, Question::Order(Some(group)) if group.is_led_by(action.unit));
        let hint = if given {
            "He has already passed this order.".into()
        } else {
            orders::hint(self.field, action)
        };
        (format!("Suggested: {}, {what}", self.name(action.unit)), hint)
    }

    fn moving(&self, movement: &Move) -> (String, String) {
        let preview = self
            .trip_of(movement)
            .map(|trip| MovePreview::of_legal(self.field, trip, movement.clone()));
        preview.map(|it| (format!("{}, as shown", it.title), it.outlook)).unwrap_or_default()
    }

    /// The trip that `movement` answers the question with.
    pub fn trip_of(&self, movement: &Move) -> Option<Trip> {
        let field = self.field;
        let escaping =
            |unit, threat| field.check_escape(unit, threat, movement).ok().map(|(trip, _)| trip);
        match *self.question {
            Question::Move(trip) => Some(trip),
            Question::React { ref plan, target } => escaping(target, plan.firer),
            Question::Charged { unit, target } => escaping(target, unit),
            _ => None,
        }
    }
}

fn their_odds(summary: String) -> String {
    format!("Their odds: {summary}.")
}

pub fn shooting(field: Field, firer: UnitId, stance: Stance, aims: &[Aim]) -> (String, String) {
    let salvos = Salvo::all(field, &FirePlan { firer, stance, aims: aims.to_vec() });
    let mut targets: Vec<String> = Vec::new();
    for (index, &aim) in aims.iter().enumerate() {
        if aims[..index].iter().all(|earlier| earlier.target != aim.target) {
            targets.push(aim_name(field, aim));
        }
    }
    let odds: Vec<String> =
        salvos.iter().map(|salvo| words::capitalised(&salvo.summary) + ".").collect();
    (format!("Fire at {}", list(targets)), odds.join(" "))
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

fn moment(after: u8) -> String {
    match after {
        0 => "as it sets off".into(),
        STEPS => "as it stops".into(),
        _ => format!("at point {after}"),
    }
}
