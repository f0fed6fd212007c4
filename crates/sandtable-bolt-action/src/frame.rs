//! The stack of what is in progress. An interruption, such as a reaction, is a frame pushed on top
//! of the action that it interrupts; that action checks itself again when it resumes.

use std::sync::Arc;

use sandtable_core::odds::Procedure;
use sandtable_core::{Log, Reading, Roll, Rule, Side};

use crate::assault::{Approach, Melee, TankHunt};
use crate::decision::{Action, Battery};
use crate::geometry::{Length, Point};
use crate::morale::{Aftermath, GreenTest};
use crate::movement::{Journey, Trip};
use crate::orders::{Group, OrderTest};
use crate::setup::{Handful, UnitId};
use crate::shooting::{FirePlan, Firing, Munition, Stance};
use crate::state::Cloud;

#[derive(Clone, Debug, PartialEq)]
pub enum Frame {
    /// Carried out as soon as it is on top.
    Do(Task),
    Ask(Side, Question),
    Roll(Roll, Chance),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    PlaceObjectives {
        left: u8,
        side: Side,
    },
    Muster(Side),
    DeployNext,
    Bombard(Side),
    BombardUnit(UnitId),
    NewTurn,
    Draw,
    LateAmbush(UnitId),
    Proximity(UnitId),
    Demolish(UnitId),
    EndOfTurn,
    Keep(Side),
    ShedPins(UnitId),

    Obey(Action),
    Fail {
        unit: UnitId,
        fubar: bool,
    },
    Group(Group),
    GoDown(UnitId, Rule),
    EndActivation(UnitId),
    Travel(Journey),

    Aim {
        unit: UnitId,
        stance: Stance,
    },
    Declare {
        plan: Arc<FirePlan>,
        target: UnitId,
    },
    Resolve {
        plan: Arc<FirePlan>,
        target: UnitId,
    },
    Fired(Arc<FirePlan>),
    Fuel {
        unit: UnitId,
        battery: Battery,
    },
    /// Something hits without a roll. `pins` replaces those that it would give.
    Strike {
        unit: UnitId,
        munition: Munition,
        pins: Option<(Handful, Rule)>,
    },
    /// A template that `firer` landed on another unit catches this one too.
    Splash {
        firer: UnitId,
        unit: UnitId,
        munition: Munition,
    },
    Pin {
        unit: UnitId,
        pins: Handful,
        rule: Rule,
    },
    Casualties {
        unit: UnitId,
        count: u8,
    },
    AfterShooting(Running<Firing>),
    /// Rout if it has too many pins, then the morale check that this rule forces, if any.
    Nerve {
        unit: UnitId,
        check: Option<Rule>,
    },
    Green(UnitId),
    Ignite(u8),

    Charge {
        unit: UnitId,
        target: UnitId,
    },
    Fight {
        unit: UnitId,
        target: UnitId,
        approach: Approach,
    },
    Regroup(UnitId),
    Overrun {
        tank: UnitId,
        unit: UnitId,
    },
    StepAside {
        tank: UnitId,
        unit: UnitId,
    },
    Ram {
        tank: UnitId,
        target: UnitId,
    },
    Dent(UnitId),

    AwaitStrike(UnitId),
    BarrageLands(UnitId),
    Shell(UnitId),
    AircraftArrives(UnitId),
    Flak(Raid),
    Drift(u8),
}

/// A decision that a side is asked for.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Question {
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

/// What a pending roll is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Chance {
    Objectives,
    DeploymentDie,
    Bombardment(Side),
    Bombarded(UnitId),
    OrderDie,
    LateAmbush(UnitId),
    Demolition(UnitId),
    ExtraTurn,
    ShedPins(UnitId),

    OrderTest(Action, Running<OrderTest>),
    Fubar(UnitId),

    Firing(Running<Firing>),
    Fuel {
        unit: UnitId,
        battery: Battery,
    },
    Pins {
        unit: UnitId,
        pins: Handful,
        rule: Rule,
    },
    Succession(UnitId),
    /// With the arc that the attack came from.
    Aftermath(Running<Aftermath>, crate::geometry::Arc),
    Green {
        run: Running<GreenTest>,
        may_reroll: bool,
    },
    Ignite(u8),
    Smoke {
        unit: UnitId,
        cloud: Cloud,
    },

    Melee(Running<Melee>),
    TankHunt(Running<TankHunt>),
    Regroup(UnitId),
    /// `first` is the ramming tank's total, once it has rolled.
    Ram {
        tank: UnitId,
        target: UnitId,
        first: Option<u8>,
    },

    StrikeTiming(UnitId),
    Stray(UnitId),
    BarrageRadius(UnitId),
    Shell(UnitId),
    HoldFlak(Raid),
    Flak(Raid),
    FlakBurst {
        raid: Raid,
        shells: u8,
    },
    Aircraft(UnitId),
    Drift(u8),
    DriftDirection(u8),
    DriftDistance(u8, Reading),
}

/// An aircraft running the gauntlet of Flak, one weapon at a time.
#[derive(Clone, Debug, PartialEq)]
pub struct Raid {
    pub side: Side,
    pub target: UnitId,
    /// Each weapon that has yet to fire, the next one last, as its unit and its mount if it has one.
    pub guns: Vec<(UnitId, Option<u8>)>,
    /// The friendly unit that has failed to hold its fire.
    pub jumpy: Option<UnitId>,
    pub hits: u8,
}

/// A [`Procedure`] part of the way through.
pub struct Running<P: Procedure> {
    pub progress: P,
    pub context: Arc<P::Context>,
}

impl<P: Procedure<Context: Sized>> Running<P> {
    pub fn start(context: P::Context, start: impl FnOnce(&P::Context) -> P) -> Self {
        Running { progress: start(&context), context: Arc::new(context) }
    }

    pub fn roll(&self) -> Option<Roll> {
        self.progress.roll(&self.context)
    }

    pub fn after(mut self, reading: Reading, log: &mut Log<P::Event>) -> Self {
        self.progress.resolve(&self.context, reading, log);
        self
    }
}

// Derives cannot see through to the context's own traits.
impl<P: Procedure> Clone for Running<P> {
    fn clone(&self) -> Self {
        Running { progress: self.progress.clone(), context: self.context.clone() }
    }
}

impl<P: Procedure<Context: PartialEq>> PartialEq for Running<P> {
    fn eq(&self, other: &Self) -> bool {
        self.progress == other.progress && self.context == other.context
    }
}

impl<P: Procedure + std::fmt::Debug> std::fmt::Debug for Running<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.progress.fmt(f)
    }
}
