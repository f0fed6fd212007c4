//! The cheapest route to everywhere that a unit can reach.
//!
//! Bots search at every move, so this is Dijkstra's method over flat tables: a general graph
//! library would hash every node.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use arrayvec::ArrayVec;

use crate::model::{Direction, Hex, MoveStep, Route};
use crate::play::{Mover, Progress};

/// Of two routes, the one with fewer hazards is taken only if it costs no more.
const HAZARDS_IN_A_THIRD: u32 = 64;
/// Enough for most searches, so that their lists seldom grow.
const ROOM: usize = 128;
const UNSEEN: u32 = u32::MAX;

/// One way of arriving in a hex.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub at: Progress,
    /// Bog tests and overruns on the way.
    pub hazards: u8,
    /// Hexes entered. Stopping at 255 keeps a route within the limit on steps.
    length: u8,
    previous: u32,
    /// Where its hex comes among the [`ends`](Routes::ends), if it leads to any.
    end: u16,
    steps: [Option<MoveStep>; 2],
}

pub struct Routes {
    arrivals: Vec<Arrival>,
    /// The best arrival in each hex, cheapest first.
    best: Vec<usize>,
}

impl Routes {
    /// Searches from `start`, which is the first of the [`ends`](Self::ends).
    pub fn new(mover: &Mover<'_>, start: Progress) -> Routes {
        let map = &mover.board.setup.map;
        // With a facing, how a vehicle arrives matters to what it can do next.
        let ways = if mover.has_facing { 2 * Direction::ALL.len() } else { 1 };
        let slot = |hex: Hex, facing: Direction, reversing: bool| {
            let way =
                if mover.has_facing { 2 * facing as usize + usize::from(reversing) } else { 0 };
            map.index(hex) * ways + way
        };
        let slot_of = |at: &Progress| slot(at.hex, at.facing, at.reversing);
        let first =
            Arrival { at: start, hazards: 0, length: 0, previous: 0, end: 0, steps: [None; 2] };
        let mut routes =
            Routes { arrivals: Vec::with_capacity(ROOM), best: Vec::with_capacity(ROOM) };
        let (mut costs, mut ends) = (vec![UNSEEN; map.area() * ways], vec![None; map.area()]);
        let mut open = BinaryHeap::with_capacity(ROOM);
        routes.arrivals.push(first);
        open.push(Reverse(0));
        costs[slot_of(&start)] = 0;
        // An entry is a cost above an index, since one number compares faster than a pair.
        while let Some(Reverse(entry)) = open.pop() {
            let (cost, index) = ((entry >> u32::BITS) as u32, entry as u32 as usize);
            let from = routes.arrivals[index];
            if cost > costs[slot_of(&from.at)] {
                continue;
            }
            routes.arrivals[index].end = *ends[map.index(from.at.hex)].get_or_insert_with(|| {
                routes.best.push(index);
                routes.best.len() as u16 - 1
            });
            if !from.at.can_go_on() || from.at.spent >= mover.allowance || from.length == u8::MAX {
                continue;
            }
            let exits = &mover.exits[map.index(from.at.hex)];
            for (facing, reversing) in mover.headings(&from.at, index == 0 || from.at.reversing) {
                let direction = if reversing { facing.opposite() } else { facing };
                let Ok(ground) = exits[direction as usize] else { continue };
                // The ground alone rules out most steps, before the rules are asked in full.
                let (least, hex) = (from.at.spent + ground, from.at.hex.step(direction));
                let cheapest = &mut costs[slot(hex, facing, reversing)];
                if least > mover.allowance || price(least, from.hazards) >= *cheapest {
                    continue;
                }
                let Some((at, steps)) = mover.onward(from.at, facing, reversing, hex) else {
                    continue;
                };
                let hazards = from.hazards.saturating_add(mover.hazards(&from.at, &at));
                let cost = price(at.spent, hazards);
                if cost < *cheapest {
                    *cheapest = cost;
                    open.push(Reverse(u64::from(cost) << u32::BITS | routes.arrivals.len() as u64));
                    let length = from.length + 1;
                    routes.arrivals.push(Arrival {
                        at,
                        hazards,
                        length,
                        previous: index as u32,
                        end: 0,
                        steps,
                    });
                }
            }
        }
        routes
    }

    /// The same with only the arrivals that lead to an end, for keeping.
    pub fn compact(&self) -> Routes {
        let mut is_needed = vec![false; self.arrivals.len()];
        self.best.iter().for_each(|&index| is_needed[index] = true);
        for index in (0..self.arrivals.len()).rev() {
            is_needed[self.arrivals[index].previous as usize] |= is_needed[index];
        }
        let (mut arrivals, mut places) = (Vec::new(), vec![0; self.arrivals.len()]);
        for (index, arrival) in self.arrivals.iter().enumerate().filter(|it| is_needed[it.0]) {
            places[index] = arrivals.len();
            arrivals
                .push(Arrival { previous: places[arrival.previous as usize] as u32, ..*arrival });
        }
        arrivals.shrink_to_fit();
        Routes { arrivals, best: self.best.iter().map(|&index| places[index]).collect() }
    }

    /// How many arrivals it holds.
    pub fn size(&self) -> usize {
        self.arrivals.len()
    }

    /// The best arrival in each hex, including enemy hexes that a tank can only cross.
    pub fn ends(&self) -> impl ExactSizeIterator<Item = &Arrival> {
        self.best.iter().map(|&index| &self.arrivals[index])
    }

    /// `arrival` and those that lead to it, back to the first hex entered.
    pub fn trace<'a>(&'a self, arrival: &'a Arrival) -> impl Iterator<Item = &'a Arrival> {
        std::iter::successors(Some(arrival), |arrival| {
            Some(&self.arrivals[arrival.previous as usize])
        })
        .take_while(|arrival| arrival.steps[1].is_some())
    }

    /// For each of the [`ends`](Self::ends), the worst risk of any hex entered on the way there,
    /// and at least 0. `risk` gives that of an end by its place among them.
    pub fn worst_on_the_way(&self, risk: impl Fn(usize) -> f32) -> impl Iterator<Item = f32> {
        let mut worst = vec![0f32; self.arrivals.len()];
        for (index, arrival) in self.arrivals.iter().enumerate().skip(1) {
            worst[index] = worst[arrival.previous as usize].max(risk(arrival.end.into()));
        }
        self.best.iter().map(move |&index| worst[index])
    }

    pub fn route(&self, arrival: &Arrival) -> Route {
        let backwards = self.trace(arrival).flat_map(|arrival| arrival.steps.into_iter().rev());
        let mut route: Route = backwards.flatten().collect();
        route.reverse();
        route
    }
}

fn price(spent: u16, hazards: u8) -> u32 {
    u32::from(spent) * HAZARDS_IN_A_THIRD + u32::from(hazards)
}

impl Mover<'_> {
    /// Each facing in which to leave a hex, and whether backwards. Reversing is tried only if
    /// `may_reverse`, since it seldom pays in the middle of a route.
    fn headings(&self, at: &Progress, may_reverse: bool) -> ArrayVec<(Direction, bool), 9> {
        let mut headings = ArrayVec::new();
        for facing in Direction::ALL {
            headings.push((facing, false));
            // Turning round in order to back up is never the cheaper way.
            if self.has_facing && may_reverse && at.facing.sides_to(facing) <= 1 {
                headings.push((facing, true));
            }
        }
        headings
    }

    /// Enters `hex` on that heading: any step needed first, and then the move.
    fn onward(
        &self,
        at: Progress,
        facing: Direction,
        reversing: bool,
        hex: Hex,
    ) -> Option<(Progress, [Option<MoveStep>; 2])> {
        let first = at
            .way_out()
            .or((self.has_facing && facing != at.facing).then_some(MoveStep::Turn(facing)));
        let ready = first.map_or(Ok(at), |step| self.step(at, step)).ok()?;
        let step = if reversing { MoveStep::Reverse(hex) } else { MoveStep::To(hex) };
        Some((self.step(ready, step).ok()?, [first, Some(step)]))
    }

    fn hazards(&self, from: &Progress, to: &Progress) -> u8 {
        let tests = |hex| u8::from(self.board.tests_bog(self.unit, from.hex, to.hex, hex));
        tests(from.hex) + tests(to.hex) + u8::from(to.overrunning)
    }
}
