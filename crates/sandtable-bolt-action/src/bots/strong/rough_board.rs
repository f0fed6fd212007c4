//! The battle reduced to a token for each unit, which can be pushed about to see what comes of it.

use std::rc::Rc;

use sandtable_core::Side;
use sandtable_core::scoring::Deed;
use smallvec::SmallVec;

use crate::bots::bounded_cache::BoundedCache;
use crate::bots::commander::{Commander, RoughUnit};
use crate::bots::roles::Role;
use crate::bots::terrain_grid::Site;
use crate::bots::{Worth, as_inches};
use crate::model::{Action, Body, Going, INCH, Kind, Length, Order, Point, UnitId};
use crate::play::Trip;

/// The share of its worth that a vehicle keeps when it is immobilised.
const IMMOBILE: f32 = 0.6;
/// A unit's models are measured to an objective one by one only if its middle is this near.
const CLOSE: Length = 20 * INCH;
/// The part of a move that is lost to bad ground on a longer way.
const DELAY: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Token {
    pub figure: RoughUnit,
    pub side: Side,
    pub role: Role,
    /// Its points, for the men that it has left.
    pub worth: Worth,
    pub pins: u8,
    pub order: Option<Order>,
    /// Its die is still in the bag.
    pub is_ready: bool,
    /// The chance that it would obey an order to Run.
    pub obedience: f32,
    pub takes_objectives: bool,
    /// It can keep the enemy from taking one.
    pub contests: bool,
    pub assaults: bool,
    pub fires_on_the_move: bool,
    /// The inches of a Run over open ground, and over bad.
    pub run: (f32, f32),
}

#[derive(Clone)]
pub struct RoughBoard<'a> {
    pub commander: &'a Commander<'a>,
    pub tokens: Vec<Token>,
    pub goals: SmallVec<[Goal; 4]>,
    /// For each token in turn, its way to each goal.
    ways: Vec<Way>,
    /// The attacker's chance in each fight that has come up. Moving a token changes none of them.
    pub fights: Rc<BoundedCache<f32, 1_000>>,
    pub turns_left: f32,
    /// What one army point counts for. More units mean surer results, so a bigger army's points
    /// count for less, but not in proportion.
    pub point: f32,
}

/// An objective, a base, the marker or an area.
#[derive(Clone, Copy)]
pub struct Goal {
    pub at: Point,
    pub holder: Option<Side>,
    pub deed: Deed,
    /// How near is near enough.
    reach: Length,
    pub points: f32,
}

/// How far a unit is from somewhere.
#[derive(Clone, Copy)]
pub struct Way {
    /// The Runs that it would take; 0 if it is there.
    pub moves: f32,
}

pub fn sign(side: Side) -> f32 {
    if side == Side::A { 1.0 } else { -1.0 }
}

impl<'a> RoughBoard<'a> {
    pub fn of(commander: &'a Commander<'a>) -> RoughBoard<'a> {
        let board = commander.board;
        let in_play = board.setup.unit_ids().filter(|&unit| board.is_in_play(unit));
        let tokens: Vec<Token> = in_play.map(|unit| Token::of(commander, unit)).collect();
        // The units in an area count one by one, in the score.
        let goals =
            commander.mission_points().iter().filter(|it| it.deed != Deed::UnitInArea).map(|it| {
                Goal {
                    at: board.whereabouts(&it.objective),
                    holder: it.objective.holder,
                    deed: it.deed,
                    reach: it.room.unwrap_or(board.capture_range()),
                    points: it.points,
                }
            });
        let at_the_start: f32 = board.setup.units.iter().map(|it| f32::from(it.points)).sum();
        let now: f32 = tokens.iter().map(|it| it.worth).sum();
        let mut rough = RoughBoard {
            commander,
            goals: goals.collect(),
            ways: Vec::new(),
            fights: Rc::default(),
            turns_left: commander.turns_left,
            point: (board.setup.units.len() as f32).sqrt() / (at_the_start + now).max(1.0) * 1.5,
            tokens,
        };
        let ways = rough
            .tokens
            .iter()
            .flat_map(|token| rough.goals.iter().map(|goal| rough.way_to_goal(token, goal, true)));
        rough.ways = ways.collect();
        rough
    }

    /// The board once `unit` has spent its order on going to `site`.
    pub fn moved(&self, unit: UnitId, site: Site) -> RoughBoard<'a> {
        let mut rough = self.clone();
        let Some(index) = self.tokens.iter().position(|it| it.figure.unit == unit) else {
            return rough;
        };
        let token = &mut rough.tokens[index];
        token.is_ready &= self.commander.board.position.turn == 0;
        if site.at == token.figure.at && token.figure.is_fielded {
            return rough.after_captures(index);
        }
        (token.figure.at, token.figure.station, token.figure.is_fielded) =
            (site.at, site.station, true);
        for (nth, goal) in self.goals.iter().enumerate() {
            rough.ways[index * self.goals.len() + nth] =
                self.way_to_goal(&rough.tokens[index], goal, false);
        }
        rough.after_captures(index)
    }

    fn after_captures(mut self, mover: usize) -> Self {
        let Token { side, takes_objectives, .. } = self.tokens[mover];
        for goal in (0..self.goals.len()).filter(|_| takes_objectives) {
            let is_contested =
                || self.ways_to(goal).any(|(it, way)| it.side != side && it.is_at(way));
            if self.goals[goal].deed.lasts()
                && self.way(mover, goal).moves == 0.0
                && !is_contested()
            {
                self.goals[goal].holder = Some(side);
            }
        }
        self
    }

    pub fn way(&self, token: usize, goal: usize) -> Way {
        self.ways[token * self.goals.len() + goal]
    }

    fn ways_to(&self, goal: usize) -> impl Iterator<Item = (&Token, Way)> {
        self.tokens.iter().enumerate().map(move |(index, token)| (token, self.way(index, goal)))
    }

    /// `as_it_stands` if the token is where its unit's models are.
    fn way_to_goal(&self, token: &Token, goal: &Goal, as_it_stands: bool) -> Way {
        let RoughUnit { unit, at, radius, is_fielded, .. } = token.figure;
        let gap = match as_it_stands && is_fielded && at.is_within(CLOSE, goal.at) {
            true => self.commander.board.gap_to(unit, Body::point(goal.at)),
            false => at.distance(goal.at) - radius * 2 / 3,
        };
        let near = goal.reach;
        self.way_to(token, goal.at.toward(at, near), gap - near)
    }

    /// The way to `end`, which is `gap` from the unit's nearest model.
    pub fn way_to(&self, token: &Token, end: Point, gap: Length) -> Way {
        let Commander { board, grid, .. } = self.commander;
        let (gap, (open, slow)) = (as_inches(gap), token.run);
        let is_open = || {
            grid.going(board.setup, token.figure.station, grid.station_at(board.setup, end))
                == Going::Open
        };
        let moves = match gap {
            ..=0.0 => 0.0,
            _ if open == 0.0 => f32::from(u8::MAX),
            _ if is_open() => gap / open,
            _ if gap <= slow => gap / slow,
            _ => (gap / open + DELAY).max(1.0 + DELAY / 2.0),
        };
        Way { moves: moves + if token.figure.is_fielded { 0.0 } else { DELAY } }
    }

    /// How sure the unit is of going all the way before the battle ends.
    pub fn reach(&self, token: &Token, way: Way) -> f32 {
        let moves = self.turns_left + if token.is_ready { 1.0 } else { 0.0 };
        // A part of a turn is the chance of a whole one.
        let (whole, extra) = (f32::from(moves as u8), moves - f32::from(moves as u8));
        (1.0 - extra) * way.within(whole) + extra * way.within(whole + 1.0)
    }
}

impl Way {
    /// How sure so many orders are to do it. Men are lost on the way, and distances are rough.
    pub fn within(self, orders: f32) -> f32 {
        match orders {
            _ if self.moves == 0.0 => 1.0,
            0.0 => 0.0,
            _ => (0.7 + 4.0 * (orders - self.moves)).clamp(0.0, 1.0) / (1.1 + self.moves / 4.0),
        }
    }
}

impl Token {
    fn of(commander: &Commander, unit: UnitId) -> Token {
        let (board, figure) = (commander.board, commander.figure(unit));
        let state = board.unit(unit);
        let run = board.rates(Trip::ordered(unit, Order::Run), false);
        let mobility = if state.immobilised { 0.0 } else { 1.0 };
        let role = figure.role;

        Token {
            figure,
            side: board.side(unit),
            role,
            worth: (figure.worth - commander.kill_bonus(unit)) * IMMOBILE.max(mobility),
            pins: state.pins,
            order: board.order(unit),
            is_ready: board.awaits_order(unit) && !board.is_spotter(unit),
            obedience: commander
                .obedience(Action { unit, order: Order::Run, assault: None })
                .passes,
            takes_objectives: board.takes_objectives(unit),
            contests: board.counts_toward_victory(unit),
            assaults: board.kind(unit) == Kind::Infantry
                && role != Role::Support
                && board.takes_objectives(unit),
            fires_on_the_move: role != Role::Support
                && !state.immobilised
                && board.fires_after_moving(unit),
            run: (mobility * as_inches(run.open), mobility * as_inches(run.slow)),
        }
    }

    /// Whether it stands at the end of `way`, in the enemy's road.
    pub fn is_at(&self, way: Way) -> bool {
        self.contests && way.moves == 0.0
    }
}
