//! What the rules report. `show::narrate` puts it into words.

use std::sync::Arc;

use sandtable_core::{BySide, Log, Modifier, Modifiers, Rule, Side, Winner};
use serde::Serialize;
use smallvec::SmallVec;
use ts_rs::TS;

use crate::model::{DamageResult, Edge, Length, Move, Order, Point, Room, Shell, UnitId, WeaponId};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Battle(News),
    Unit(UnitId, Happening, Modifiers),
}

/// What concerns the battle as a whole.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Turn(u8),
    DieDrawn(Side),
    ExtraTurn(bool),
    /// The points that a side is paid as a turn ends.
    Scores(Side, u16),
    ObjectivesRolled(u8),
    MarkerPlaced {
        side: Side,
        base: bool,
    },
    Bombardment {
        side: Side,
        arrives: bool,
    },
    StrikeRolled {
        side: Side,
        air: bool,
        timing: Timing,
    },
    MarkerMoved(Side),
    Strays(Length),
    Barrage {
        at: Point,
        radius: Length,
        smoke: bool,
    },
    AircraftFindsNothing,
    FlakBursts(u8),
    AircraftDrivenOff,
    SmokeLaid(Point),
    SmokeClears,
    SmokeHangs,
    SmokeDrifts,
    WindBlows,
    SmokeDrifted(Length),
    Collapses,
    CatchesFire(bool),
    Over {
        winner: Winner,
        wiped_out: bool,
        /// Whether it was by sudden death.
        at_once: bool,
        score: BySide<u16>,
        points_destroyed: Option<BySide<u32>>,
        /// The units that each side destroyed, if they were counted to break a draw.
        kills: Option<BySide<u16>>,
    },
}

/// When a barrage or an air strike comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Astray,
    Delayed,
    Now,
}

/// What one unit does or suffers.
#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    Deployed,
    HeldInReserve {
        outflanking: bool,
    },
    Outflanks(Edge),
    Hides,
    Revealed,

    Ordered(Order),
    OrderedToAssault(UnitId),
    ObeysWithoutTest,
    OrderTest {
        need: u8,
        verdict: Verdict,
    },
    TriesToShedPin(bool),
    TestsAgain,
    /// One die, to damage or to save.
    RollsAgain,
    Fubar {
        friendly_fire: bool,
    },
    Snaps(Vec<UnitId>),
    /// An officer who snapped others to action takes his own turn.
    CarriesOut(Order),
    GoesDown,
    Stays(Order),
    LateAmbush(bool),

    Moves {
        movement: Arc<Move>,
        distance: Length,
    },
    Boards(UnitId),
    Enters(Room),
    GetsOut,
    Stranded,
    Dismounts,
    LeavesTable,
    Captures,
    TakesMarker,
    Demolishes(bool),

    OpensFire(UnitId),
    Loads(Shell),
    SpringsAmbush(UnitId),
    ReactionFire(UnitId),
    Escapes,
    ShotWasted,
    ToHit {
        target: UnitId,
        weapons: SmallVec<[(WeaponId, u8); 2]>,
        shots: u8,
        need: u8,
        hits: u8,
    },
    /// The second 6 of a shot that needs 7 or more.
    Confirms {
        target: UnitId,
        hits: u8,
    },
    ShellBursts {
        floor: u8,
        bursts: bool,
    },
    Hits(u8),
    Rattled,
    Pins(u8),
    LosesPins(u8),
    Damage {
        need: u8,
        damaging: u8,
    },
    Armour {
        need: u8,
        result: Penetration,
    },
    Exceptional(bool),
    Saves {
        need: u8,
        saved: u8,
    },
    Tended(u8),
    Casualties(Vec<Point>),
    LeaderFalls,
    Succession(bool),
    DamageResult(DamageResult),
    TurretJams(bool),
    RunsDry(bool),
    FiresSmoke(bool),
    CallsBarrage(Point),
    CallsAirStrike(UnitId),
    UnderShellfire {
        direct_hit: bool,
    },
    MarkedForAircraft,
    /// By the fighter, the fighter-bomber or the ground-attack aircraft.
    AttackedFromTheAir(usize),
    Bombarded {
        unscathed: bool,
    },
    HoldsFlak(bool),
    Flak(u8),

    MoraleCheck {
        need: u8,
        passed: bool,
    },
    Green(GreenResult),
    MayRerollGreen,
    StandsFirm,
    Destroyed(Fate),

    Transfixed,
    FallsShort,
    Fights {
        enemy: UnitId,
        first: Option<UnitId>,
    },
    Blows {
        enemy: UnitId,
        dice: u8,
        again: bool,
        need: u8,
        kills: u8,
    },
    GrenadesHit {
        target: UnitId,
        need: u8,
        hits: u8,
    },
    FightsOn,
    Regroups(u8),
    Rams {
        target: UnitId,
    },
    RamTotal(u8),
    Collides(Penetration),
    StepsAside,
}

/// How a unit was destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    WipedOut,
    KnockedOut,
    Routed,
    Broke,
    Overrun,
    Fled,
    Stranded,
    Buried,
    Sunk,
    LostWithItsUnit,
    NeverArrived,
}

impl sandtable_core::Event for Event {
    fn modifiers(&self) -> &[Modifier] {
        match self {
            Event::Battle(_) => &[],
            Event::Unit(_, _, modifiers) => modifiers,
        }
    }
}

/// Short ways to write to a log.
pub trait Report {
    fn news(&mut self, rule: Rule, news: News);
    fn worked(&mut self, rule: Rule, unit: UnitId, happening: Happening, working: &[Modifier]);

    #[inline(always)]
    fn unit(&mut self, rule: Rule, unit: UnitId, happening: Happening) {
        self.worked(rule, unit, happening, &[]);
    }
}

impl Report for Log<Event> {
    #[inline]
    fn news(&mut self, rule: Rule, news: News) {
        self.tell(rule, || Event::Battle(news));
    }

    // Exact odds pass through here thousands of times with the log off.
    #[inline(always)]
    fn worked(&mut self, rule: Rule, unit: UnitId, happening: Happening, working: &[Modifier]) {
        self.tell(rule, || Event::Unit(unit, happening, working.into()));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GreenResult {
    Panics,
    Steady,
    Promoted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    Fail,
    Fubar,
}

/// How badly a hit hurt armour (BA-VEH-3).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Penetration {
    #[default]
    None,
    Superficial,
    Full,
    Massive,
}
