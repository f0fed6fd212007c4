//! What a side can be asked, and the rule that takes each answer.

use std::sync::Arc;

use sandtable_core::{Reading, Refusal, Side};

use crate::model::{Action, Decision, Length, Order, Point, UnitId, rules};
use crate::play::{Cloud, FirePlan, Group, Journey, Referee, Stance, Trip};

/// A decision that a side is asked for.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum DecisionPoint {
    Muster,
    Deploy,
    Mark(Marker),
    /// With a group, one of its units; otherwise any unit that has not acted.
    Order(Option<Group>),
    Snap(Action),
    Move(Trip),
    Shoot {
        unit: UnitId,
        stance: Stance,
    },
    /// `target` is being shot at.
    React {
        plan: Arc<FirePlan>,
        target: UnitId,
    },
    /// `target` is being assaulted by `unit`.
    Charged {
        unit: UnitId,
        target: UnitId,
    },
    /// Which shell this unit waits in Ambush with.
    Load(UnitId),
    Ambush(Journey),
    /// `by_firer` if the side asked is the one that caused them.
    Casualties {
        unit: UnitId,
        count: u8,
        by_firer: bool,
    },
    /// Which of its friends `unit` shoots at by mistake.
    FriendlyFire(UnitId),
    /// A new target for this observer's aircraft: by the enemy if `astray`.
    AirTarget {
        observer: UnitId,
        astray: bool,
    },
    LateAmbush(UnitId),
    RerollGreen {
        unit: UnitId,
        face: Reading,
    },
    Keep,
}

impl DecisionPoint {
    /// Whether `unit` is an officer who has passed his order, and is waiting to carry it out.
    pub fn has_ordered(&self, unit: UnitId) -> bool {
        matches!(self, DecisionPoint::Order(Some(group)) if group.is_led_by(unit))
    }
}

/// Something to be placed at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marker {
    Objective,
    Base,
    /// This observer's barrage marker, moved by the enemy if `astray`.
    Barrage {
        observer: UnitId,
        from: Point,
        within: Length,
        astray: bool,
    },
    /// Smoke that missed.
    Smoke(Cloud),
}

impl Referee<'_> {
    pub fn answer(
        &mut self,
        side: Side,
        question: &DecisionPoint,
        decision: &Decision,
    ) -> Result<(), Refusal> {
        use {Decision as D, DecisionPoint as Q};
        match (question, decision) {
            (Q::Muster, D::Muster(muster)) => self.muster(side, muster),
            (Q::Deploy, D::Deploy(placements)) => self.deploy(side, placements),
            (Q::Deploy, D::Pass) => self.hold_back_for_want_of_room(side),
            (Q::Mark(marker), D::Mark(at)) => self.mark(side, *marker, Some(*at)),
            (Q::Mark(marker), D::Pass) => self.mark(side, *marker, None),
            (Q::Order(group), &D::Order { unit, order }) => {
                self.give_order(side, group.as_ref(), Action { unit, order, assault: None })
            }
            (Q::Order(group), &D::Assault { unit, target }) => {
                let action = Action { unit, order: Order::Run, assault: Some(target) };
                self.give_order(side, group.as_ref(), action)
            }
            (Q::Snap(action), D::Snap(units)) => self.snap(*action, units),
            (Q::Snap(action), D::Pass) => self.snap(*action, &[]),
            (Q::Move(trip), D::Move(movement)) => self.make_move(*trip, movement),
            (Q::Move(trip), D::Pass) => self.stay_put(*trip),
            (Q::Shoot { unit, stance }, D::Shoot(aims)) => self.shoot(*unit, *stance, aims),
            (Q::Shoot { unit, stance }, D::Smoke(at)) => self.fire_smoke(*unit, *stance, *at),
            (Q::Shoot { unit, stance }, D::Barrage { at, smoke }) => {
                self.call_barrage(*unit, *stance, *at, *smoke)
            }
            (Q::Shoot { unit, stance }, D::Pick(target)) => {
                self.call_air_strike(*unit, *stance, *target)
            }
            (Q::Shoot { unit, .. }, D::Pass) => self.hold_fire(*unit),
            (Q::React { target, .. }, D::Down) => self.react_down(*target),
            (Q::React { plan, target }, D::Move(movement)) => {
                self.escape(*target, plan.firer, movement)
            }
            (Q::Charged { unit, target }, D::Shoot(aims)) => {
                self.reaction_fire(*target, *unit, aims)
            }
            (Q::Charged { unit, target }, D::Move(movement)) => {
                self.escape(*target, *unit, movement)
            }
            (Q::Ambush(journey), D::Ambush { unit, after, aims }) => {
                self.spring_ambush(journey, *unit, *after, aims)
            }
            (Q::Ambush(journey), D::Pass) => self.let_pass(journey),
            (Q::Casualties { unit, count, by_firer }, D::Remove(men)) => {
                self.choose_casualties(*unit, *count, *by_firer, men)
            }
            (Q::FriendlyFire(unit), D::Pick(target)) => self.friendly_fire(*unit, *target),
            (Q::AirTarget { observer, astray }, D::Pick(target)) => {
                self.redirect_aircraft(*observer, *astray, *target)
            }
            (Q::Load(unit), D::Load(shell)) => self.load(*unit, *shell),
            (Q::LateAmbush(unit), D::Accept) => self.try_late_ambush(*unit),
            (Q::RerollGreen { unit, face }, D::Accept | D::Pass) => {
                self.reroll_green(*unit, (*decision == D::Pass).then_some(*face))
            }
            (Q::Keep, D::Keep(units)) => self.keep(side, units),
            (Q::Keep, D::Pass) => self.keep(side, &[]),
            (
                Q::React { .. } | Q::Charged { .. } | Q::AirTarget { .. } | Q::LateAmbush(_),
                D::Pass,
            ) => Ok(()),
            _ => rules::ORDER_BAG.refuse("That is not what the game is asking for now."),
        }
    }
}
