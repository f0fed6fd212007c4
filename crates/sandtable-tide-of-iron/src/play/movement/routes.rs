//! The cheapest route to everywhere that a unit can reach.
//!
//! Bots search at every move, so this is Dijkstra's method over flat tables: a general graph
//! library would hash every node.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Mover, Progress};
use crate::decision::{Route, Step};
use crate::hex::Direction;

/// Of two routes, the one with fewer hazards is taken only if it costs no more.
const HAZARDS_IN_A_THIRD: u32 = 64;
const UNSEEN: u32 = u32::MAX;

/// One way of arriving in a hex.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub at: Progress,
    /// Bog tests and overruns on the way.
    pub hazards: u8,
    previous: usize,
    steps: [Option<Step>; 2],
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
        let slot = |at: &Progress| {
            map.index(at.hex) * ways + (2 * at.facing as usize + usize::from(at.reversing)) % ways
        };
        let first = Arrival { at: start, hazards: 0, previous: 0, steps: [None; 2] };
        let mut routes = Routes { arrivals: vec![first], best: Vec::new() };
        let (mut costs, mut reached) = (vec![UNSEEN; map.area() * ways], vec![false; map.area()]);
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        costs[slot(&start)] = 0;
        while let Some(Reverse((cost, index))) = open.pop() {
            let from = routes.arrivals[index];
            if cost > costs[slot(&from.at)] {
                continue;
            }
            if !std::mem::replace(&mut reached[map.index(from.at.hex)], true) {
                routes.best.push(index);
            }
            mover.onward(from.at, index == 0 || from.at.reversing, |at, steps| {
                let hazards = from.hazards.saturating_add(mover.hazards(&from.at, &at));
                let cost = u32::from(at.spent) * HAZARDS_IN_A_THIRD + u32::from(hazards);
                if cost < costs[slot(&at)] {
                    costs[slot(&at)] = cost;
                    open.push(Reverse((cost, routes.arrivals.len())));
                    routes.arrivals.push(Arrival { at, hazards, previous: index, steps });
                }
            });
        }
        routes
    }

    /// The best arrival in each hex, including enemy hexes that a tank can only cross.
    pub fn ends(&self) -> impl Iterator<Item = &Arrival> {
        self.best.iter().map(|&index| &self.arrivals[index])
    }

    /// `arrival` and those that lead to it, back to the first hex entered.
    pub fn trace<'a>(&'a self, arrival: &'a Arrival) -> impl Iterator<Item = &'a Arrival> {
        std::iter::successors(Some(arrival), |arrival| Some(&self.arrivals[arrival.previous]))
            .take_while(|arrival| arrival.steps[1].is_some())
    }

    pub fn route(&self, arrival: &Arrival) -> Route {
        let backwards = self.trace(arrival).flat_map(|arrival| arrival.steps.into_iter().rev());
        let mut route: Route = backwards.flatten().collect();
        route.reverse();
        route
    }
}

impl Mover<'_> {
    /// Offers each way into a neighbouring hex: any step needed first, and then the move.
    /// Reversing is tried only if `may_reverse`, since it seldom pays in the middle of a route.
    fn onward(
        &self,
        at: Progress,
        may_reverse: bool,
        mut offer: impl FnMut(Progress, [Option<Step>; 2]),
    ) {
        if !at.can_go_on() || at.spent >= self.allowance {
            return;
        }
        for facing in Direction::ALL {
            let first = at
                .way_out()
                .or((self.has_facing && facing != at.facing).then_some(Step::Turn(facing)));
            let Ok(ready) = first.map_or(Ok(at), |step| self.step(at, step)) else { continue };
            // Turning round in order to back up is never the cheaper way.
            let backs_up = self.has_facing && at.facing.sides_to(facing) <= 1 && may_reverse;
            let back = backs_up.then(|| Step::Reverse(at.hex.step(facing.opposite())));
            for step in [Step::To(at.hex.step(facing))].into_iter().chain(back) {
                if let Ok(next) = self.step(ready, step) {
                    offer(next, [first, Some(step)]);
                }
            }
        }
    }

    fn hazards(&self, from: &Progress, to: &Progress) -> u8 {
        let tests = [from.hex, to.hex].map(|hex| u8::from(self.tests_bog(from.hex, to.hex, hex)));
        tests[0] + tests[1] + u8::from(to.overrunning)
    }
}
