//! How far a unit may move (BA-MOVE-1).

use sandtable_core::{Modifier, Modifiers};

use super::{Gait, Pace, Purpose, Trip};
use crate::combat::Given;
use crate::model::{GunWeight, INCH, Length, Mobility, Order, Trait, Vehicle, inches, rules};
use crate::play::{Board, Place};

/// What no player's rule takes from a unit that has yet to get onto the table.
const ENOUGH_TO_ARRIVE: Length = 6 * INCH;
/// In inches, whatever rules add to it.
const LONGEST_MOVE: Length = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rates {
    pub gait: Gait,
    pub open: Length,
    /// For a move that crosses rough ground or an obstacle.
    pub slow: Length,
    /// For a move wholly on a road.
    pub road: Length,
    pub reverse: Length,
    pub pivots: u8,
    /// The special rule, if any, that set these.
    pub remark: Option<Modifier>,
}

impl Rates {
    pub fn limit(&self, pace: Pace) -> Length {
        match pace {
            Pace::Open => self.open,
            Pace::Slow => self.slow,
        }
    }

    fn on_foot(open: Length, slow: Length) -> Rates {
        Rates { gait: Gait::Foot, open, slow, road: open, reverse: 0, pivots: 0, remark: None }
    }
}

impl Board<'_> {
    /// `dismount` if riders leave their mounts first.
    #[inline]
    pub fn rates(self, trip: Trip, dismount: bool) -> Rates {
        self.worked_rates(trip, dismount, &mut Modifiers::new())
    }

    /// The same, adding to `working` the players' own rules that changed them. Those change the
    /// move in the open, and every other rate follows in proportion.
    pub fn worked_rates(self, trip: Trip, dismount: bool, working: &mut Modifiers) -> Rates {
        let rates = self.usual_rates(trip, dismount);
        let given = Given { order: trip.order, assaults: trip.charge_target().is_some() };
        let changes = self.move_changes(trip.unit, given);
        if changes.is_empty() || rates.open == 0 || matches!(trip.purpose, Purpose::Regroup(_)) {
            return rates;
        }
        let usual = rates.open / INCH;
        let least = if self.is_fielded(trip.unit) { 0 } else { usual.min(ENOUGH_TO_ARRIVE / INCH) };
        let changed = changes.number(usual, working).clamp(least, LONGEST_MOVE);
        let [open, slow, road, reverse] =
            [rates.open, rates.slow, rates.road, rates.reverse].map(|rate| rate * changed / usual);
        Rates { open, slow, road, reverse, ..rates }
    }

    fn usual_rates(self, trip: Trip, dismount: bool) -> Rates {
        let (unit, runs) = (trip.unit, trip.order == Order::Run);
        if let Some(vehicle) = &self.profile(unit).vehicle {
            return self.vehicle_rates(trip, vehicle);
        }
        let has = |wanted| self.has(unit, wanted) && !dismount;
        let doubled = |advance: u8| inches(advance) * if runs { 2 } else { 1 };
        let rate = self.tables().movement;
        let walking = Rates::on_foot(doubled(rate.infantry), inches(rate.infantry));
        let rates = if let Some(weight) = self.profile(unit).gun {
            let arriving = self.place(unit).is_waiting_to_arrive();
            let pushed = match self.place(unit) {
                _ if arriving => runs,
                Place::Table => runs && weight != GunWeight::Heavy && self.men(unit) > 1,
                // A gun that is being unlimbered has to be got clear somehow.
                _ => true,
            };
            let distance = if pushed { inches(rate.gun) } else { 0 };
            Rates {
                remark: arriving.then_some(rules::ARTILLERY.remark("brought on by hand")),
                ..Rates::on_foot(distance, distance)
            }
        } else if has(Trait::Cavalry) {
            Rates {
                remark: Some(rules::CAVALRY.remark("on horseback")),
                ..Rates::on_foot(doubled(rate.cavalry), inches(rate.cavalry))
            }
        } else if has(Trait::Motorcycles) {
            let remark = Some(rules::MOTORCYCLES.remark("on motorcycles"));
            Rates {
                gait: Gait::Wheels,
                road: 2 * doubled(rate.motorcycles),
                remark,
                ..Rates::on_foot(doubled(rate.motorcycles), 0)
            }
        } else if has(Trait::Bicycles) && runs {
            Rates {
                road: 2 * walking.open,
                remark: Some(rules::BICYCLES.remark("on bicycles")),
                ..walking
            }
        } else if self.has(unit, Trait::BodyArmour) && runs {
            Rates {
                remark: Some(rules::BODY_ARMOUR.remark("slowed by body armour")),
                ..Rates::on_foot(walking.slow, walking.slow)
            }
        } else {
            walking
        };
        match trip.purpose {
            Purpose::Regroup(distance) => {
                Rates { open: distance, slow: distance, road: distance, ..rates }
            }
            _ => rates,
        }
    }

    fn vehicle_rates(self, trip: Trip, vehicle: &Vehicle) -> Rates {
        let (runs, has) = (trip.order == Order::Run, |wanted| self.has(trip.unit, wanted));
        let tracked = vehicle.mobility == Mobility::Tracked;
        let old_tracks = tracked && self.switches().old_tracks;
        let rate = self.tables().movement;
        let (advance, remark) = match vehicle.mobility {
            _ if has(Trait::Slow) => (rate.slow, Some(rules::SLOW_AND_FAST.remark("Slow"))),
            Mobility::Wheeled => (rate.wheeled, None),
            _ if has(Trait::Fast) => (rate.fast, Some(rules::SLOW_AND_FAST.remark("Fast"))),
            Mobility::HalfTrack => (rate.half_tracked, None),
            Mobility::Tracked => (rate.tracked, None),
        };
        let open = inches(advance) * if runs { 2 } else { 1 };
        Rates {
            gait: if vehicle.mobility == Mobility::Wheeled { Gait::Wheels } else { Gait::Tracks },
            open,
            slow: if runs { 0 } else { open },
            road: if tracked && !old_tracks { open } else { 2 * open },
            reverse: match runs {
                _ if has(Trait::FastReverse) => open,
                true => 0,
                false if has(Trait::Recce) => open,
                false => open / 2,
            },
            pivots: 2 - u8::from(runs) - u8::from(old_tracks),
            remark: remark
                .or(old_tracks.then_some(rules::OLD_TRACKS.remark("Second Edition tracks"))),
        }
    }
}
