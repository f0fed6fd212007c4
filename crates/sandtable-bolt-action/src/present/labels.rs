//! The words on a decision's button.

use sandtable_core::Choice;

use super::choices::Chooser;
use super::moving::MovePreview;
use super::salvo::{Salvo, aim_name};
use super::{card, orders};
use crate::decision::{Action, Aim, Decision, Move, Muster, Order};
use crate::field::Field;
use crate::frame::Question;
use crate::movement::{STEPS, Trip};
use crate::setup::UnitId;
use crate::shooting::{FirePlan, Stance};
use crate::words::{self, list};

impl Chooser<'_> {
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
        let riding: Vec<UnitId> = muster.aboard.iter().map(|&(unit, _)| unit).collect();
        match riding[..] {
            [] => held,
            _ => format!("{held} Aboard transports: {}.", self.names(&riding)),
        }
    }

    fn ordering(&self, action: Action) -> (String, String) {
        let what = action
            .assault
            .map_or(action.order.name().into(), |target| format!("assault {}", self.name(target)));
        (format!("Suggested: {}, {what}", self.name(action.unit)), self.order_hint(action))
    }

    pub fn order_hint(&self, action: Action) -> String {
        match self.question.has_ordered(action.unit) {
            true => "He has already passed this order.".into(),
            false => orders::hint(self.field, action),
        }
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

fn moment(after: u8) -> String {
    match after {
        0 => "as it sets off".into(),
        STEPS => "as it stops".into(),
        _ => format!("at point {after}"),
    }
}
