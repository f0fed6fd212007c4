//! Checking a vehicle's move: straight legs, pivots and reversing.

use sandtable_core::Refusal;

use super::gates::CLEARANCE;
use super::{Course, Gate, Pace, Passage};
use crate::combat::Working;
use crate::model::{
    Body, Facing, Hull, Length, Move, Order, Point, Trait, in_inches, path_length, polygon, rules,
};

/// What following a path has come to.
struct Drive {
    hull: Hull,
    distance: Length,
    pace: Pace,
    pivots: u8,
    turns_about: bool,
    afloat: bool,
}

impl Course<'_> {
    /// The gates by which `hull` may drive on from off the table, square to the edge.
    pub fn hull_gates(&self, hull: Hull) -> Vec<Gate> {
        self.board.gates(self.trip.unit, hull.length / 2, hull.width / 2)
    }

    /// The hull as it sets out from `start`, and what getting there costs.
    pub fn starting_hull(&self, hull: Hull, start: Point) -> Result<(Hull, Length), Refusal> {
        if self.is_on_table() {
            rules::MOVE_RATES
                .require(start == hull.centre, "The path must start where the vehicle is.")?;
            return Ok((hull, 0));
        }
        let gate = self.hull_gates(hull).into_iter().find(|gate| gate.admits(start));
        self.check_flank(gate.is_some())?;
        match gate {
            Some(gate) => {
                Ok((Hull { centre: start, facing: gate.outward, ..hull }, hull.length + CLEARANCE))
            }
            None => rules::RESERVES.refuse("The path must start at the table edge."),
        }
    }

    pub(super) fn check_drive(&self, hull: Hull, movement: &Move) -> Result<Passage, Refusal> {
        let Move { reverse, facing, .. } = *movement;
        let Drive { hull, distance, pace, pivots, turns_about, afloat } =
            self.trace_drive(hull, &movement.paths[0], reverse, facing)?;
        if movement.then.is_none() {
            self.ground.stand(hull.into())?;
        }
        let mut passage =
            Passage { distance, pivots, facing: Some(hull.facing), ..Passage::default() };
        passage.paces.push(pace);
        self.remark_on(&mut passage);
        let remarks = &mut passage.remarks;
        remarks.note(
            pivots > 0,
            rules::PIVOTS,
            if pivots == 1 { "one pivot" } else { "two pivots" },
        );
        remarks.note(reverse, rules::REVERSE, "in reverse");
        let nimble = reverse && self.board.has(self.trip.unit, Trait::Recce);
        remarks.note(nimble, rules::RECCE, "Recce reverses at full rate");
        remarks.note(turns_about, rules::TURN_ON_THE_SPOT, "turning on the spot");
        remarks.note(afloat, rules::AMPHIBIOUS, "through deep water");
        Ok(passage)
    }

    /// Whether a vehicle may follow `path`, whether or not it may stop at the end.
    pub fn can_drive(&self, hull: Hull, path: &[Point], reverse: bool) -> bool {
        self.trace_drive(hull, path, reverse, None).is_ok()
    }

    /// Follows a vehicle's path to its end, where it turns to `facing`.
    fn trace_drive(
        &self,
        hull: Hull,
        path: &[Point],
        reverse: bool,
        facing: Option<Facing>,
    ) -> Result<Drive, Refusal> {
        let (mut hull, entry_cost) = self.starting_hull(hull, path[0])?;
        let start = Body::from(hull);
        let distance = path_length(path) + entry_cost;
        let (mut pivots, mut pace) = (0, Pace::Open);
        let mut afloat = false;
        if entry_cost > 0 {
            pace = self.ground.drive(start, hull, hull.centre)?;
        }

        let legs = polygon::legs(path).filter_map(|leg| Some((Facing::of(leg.1 - leg.0)?, leg.1)));
        let last_pivot = facing.map(|facing| (facing, path[path.len() - 1]));
        // Turns too slight to be a pivot are measured from the last pivot, so that they add up.
        let mut ahead = hull.facing;
        let turns_about = self.turns_about(hull, path, reverse);
        if turns_about {
            ahead = -ahead;
        }
        for (heading, end) in legs.chain(last_pivot) {
            if reverse {
                let straight_back = facing.is_none() && (-hull.facing).pivots_to(heading) == 0;
                rules::REVERSE
                    .require(straight_back, "A vehicle reverses straight back, with no pivot.")?;
            } else {
                let turns = ahead.pivots_to(heading);
                pivots += turns;
                ahead = if turns > 0 { heading } else { ahead };
                hull.facing = heading;
            }
            if pivots > self.rates.pivots {
                return rules::PIVOTS.refuse(match self.rates.pivots {
                    0 => "It cannot pivot on this order.",
                    1 => "It can pivot only once on this order, by up to 90°.",
                    _ => "It can pivot only twice, by up to 90° each time.",
                });
            }
            pace = pace.max(self.ground.drive(start, hull, end)?);
            afloat |= self.ground.is_afloat(hull.swept_to(end));
            hull.centre = end;
        }

        if afloat {
            self.check_swim(reverse, distance)?;
            // Its half rate leaves nothing for rough ground to take away.
            pace = Pace::Open;
        }

        if reverse && distance > self.rates.reverse {
            return match self.rates.reverse {
                0 => rules::REVERSE.refuse("Reversing takes an Advance."),
                most => rules::REVERSE.refuse(format!("It can reverse only {}.", in_inches(most))),
            };
        }
        self.check_length(
            distance,
            pace,
            distance > self.rates.open && self.ground.is_by_road(path),
        )?;
        Ok(Drive { hull, distance, pace, pivots, turns_about, afloat })
    }

    /// Whether it sets off to its rear with the free turn of BA-MOVE-5-TURN.
    fn turns_about(&self, hull: Hull, path: &[Point], reverse: bool) -> bool {
        let mut headings = polygon::legs(path).filter_map(|it| Facing::of(it.1 - it.0));
        self.board.has(self.trip.unit, Trait::TurnOnTheSpot)
            && self.trip.order == Order::Run
            && !reverse
            && self.is_on_table()
            && headings.next().is_some_and(|first| hull.facing.pivots_to(first) == 2)
    }

    fn check_swim(&self, reverse: bool, distance: Length) -> Result<(), Refusal> {
        let advances = self.trip.order == Order::Advance && !reverse;
        rules::AMPHIBIOUS.require(advances, "It swims only forward, on an Advance.")?;
        let most = self.rates.open / 2;
        if distance > most {
            return rules::AMPHIBIOUS.refuse(format!("It can swim only {}.", in_inches(most)));
        }
        Ok(())
    }
}
