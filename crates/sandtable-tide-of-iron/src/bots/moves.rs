//! Choosing where a unit goes, and by which action.

use super::hex_values::{HexRater, HexValue};
use super::{Player, best};
use crate::model::{Direction, Marker, MoveStep, MovingAction, Place, Route, THIRDS};
use crate::plan::{Arrival, Routes};
use crate::play::{Mover, Progress};

/// What counts against a step that does no good.
const POINTLESS: f32 = 1.5;
/// Moves are told apart by chance when they are within this much of each other.
const JITTER: f32 = 0.05;
/// From how many of the best hexes beside an enemy an assault is priced.
const ASSAULTS: usize = 2;

/// A move, and what the unit would be worth after it and any attack that follows.
pub struct RatedMove {
    pub value: f32,
    pub action: MovingAction,
    pub route: Route,
}

/// A way of ending a move in one hex.
#[derive(Clone, Copy)]
struct Ending<'a> {
    arrival: &'a Arrival,
    last: Option<MoveStep>,
    at: Progress,
    action: MovingAction,
}

/// The best of the endings that have been offered.
struct Endings<'a> {
    /// The action of an ending that leads to no attack.
    action: MovingAction,
    /// What firing before the move would be worth.
    shot: f32,
    /// The movement points of Fire and Movement and of an assault, if the unit may yet pick them.
    to_fire: Option<u16>,
    to_assault: Option<u16>,
    best: Option<(f32, Ending<'a>)>,
    /// Those from which an assault could be made, with what they are worth without it.
    charges: Vec<(f32, Ending<'a>)>,
}

impl<'a> Endings<'a> {
    /// Considers ending `at`, by `arrival` and a `last` step. It is worth `value` with no attack.
    #[inline]
    fn offer(
        &mut self,
        value: f32,
        rating: &HexValue,
        arrival: &'a Arrival,
        last: Option<MoveStep>,
        at: &Progress,
    ) {
        let within = |most: Option<u16>| most.is_some_and(|it| at.spent <= it) && !at.ends_action;
        let fire = if within(self.to_fire) { rating.moving_shot.max(self.shot) } else { 0.0 };
        if self.best.as_ref().is_none_or(|&(best, _)| value + fire > best) {
            let action = if fire > 0.0 { MovingAction::FireAndMove } else { self.action };
            self.best = Some((value + fire, Ending { arrival, last, at: *at, action }));
        }
        if rating.next_to_enemy && within(self.to_assault) && !at.entered_obstacle {
            self.charges
                .push((value, Ending { arrival, last, at: *at, action: MovingAction::Assault }));
        }
    }
}

impl Player<'_> {
    /// The best move for `mover`. If it has yet to pick its action, that is chosen too, and `shot`
    /// is what firing before the move would be worth.
    pub(super) fn best_move(
        &mut self,
        mover: &Mover<'_>,
        rater: &HexRater<'_>,
        shot: f32,
    ) -> Option<RatedMove> {
        let (board, whim) = (self.board, self.stream.seed() as u32);
        let undecided = board.state.activation.is_none();
        let movers = MovingAction::ALL
            .map(|it| undecided.then(|| Mover::new(board, mover.unit, it).ok())?);
        let allowance = |action: MovingAction| movers[action as usize].map(|it| it.allowance);
        let finish = |routes: &Routes| {
            let endings = Endings {
                action: mover.action,
                shot,
                to_fire: allowance(MovingAction::FireAndMove),
                to_assault: allowance(MovingAction::Assault),
                best: None,
                charges: Vec::new(),
            };
            let (value, Ending { arrival, last, at, action }) =
                self.best_ending(routes, mover, rater, endings, whim)?;
            let mover = movers[action as usize].as_ref().unwrap_or(mover);
            let mut route = routes.route(arrival);
            route.extend(last);
            let end = mover.check_route(&route).ok().filter(|end| end.spent == at.spent)?;
            route.extend(final_turn(mover, end, rater));
            Some(RatedMove { value, action, route })
        };
        // The routes over an empty map are remembered, and mostly lead to the same choice.
        let open = (mover.start == Progress::start(board, mover.unit))
            .then(|| self.cache.open_routes(mover));
        let is_obstacle = |arrival: &Arrival| {
            let markers = board.markers(arrival.at.hex);
            !markers.is_empty() && markers.iter().any(|it| it.fortification().is_none())
        };
        let open = open.filter(|routes| !routes.ends().any(is_obstacle));
        open.and_then(|routes| finish(&routes)).or_else(|| finish(&Routes::new(mover, mover.start)))
    }

    fn best_ending<'r>(
        &self,
        routes: &'r Routes,
        mover: &Mover<'_>,
        rater: &HexRater<'_>,
        mut endings: Endings<'r>,
        whim: u32,
    ) -> Option<(f32, Ending<'r>)> {
        let (board, map) = (self.board, &self.board.setup.map);
        let mut is_occupied = vec![false; map.area()];
        let others = board.state.units.iter().filter(|it| it.stands() && it.id != mover.unit.id);
        others.for_each(|it| is_occupied[map.index(it.hex)] = true);
        let ratings: Vec<_> = routes.ends().map(|it| rater.rate(it.at.hex, None)).collect();
        let exposures = routes.worst_on_the_way(|end| ratings[end].exposure);
        for ((arrival, rating), exposure) in routes.ends().zip(&ratings).zip(exposures) {
            let (hex, index) = (arrival.at.hex, map.index(arrival.at.hex));
            let is_shared = is_occupied[index];
            if is_shared
                && hex != mover.start.hex
                && board.layout().check_room(mover.unit, hex).is_err()
            {
                continue;
            }
            let jitter = (whim ^ index as u32).wrapping_mul(0x9E37_79B9) as f32 / u32::MAX as f32;
            let risk = exposure
                + self.weights.hazard * f32::from(arrival.hazards)
                + JITTER * jitter
                + if is_shared { rater.crowding() } else { 0.0 };
            let has_moved = hex != mover.start.hex;
            if has_moved {
                endings.offer(rating.value - risk, rating, arrival, None, &arrival.at);
            }
            let markers = if has_moved { board.markers(hex) } else { mover.start.markers };
            if !is_shared && markers.is_empty() {
                continue;
            }
            let at = if has_moved { Progress { markers, ..arrival.at } } else { mover.start };
            for &step in
                mover.steps_in_place(at).iter().filter(|it| !matches!(it, MoveStep::Turn(_)))
            {
                let Ok(after) = mover.step(at, step) else { continue };
                let built = after.applied_to(mover.unit).fortification();
                let rating = built.map_or(*rating, |_| rater.rate(hex, built));
                let value = rating.value + self.gain_of(step, &after, rater) - risk;
                endings.offer(value, &rating, arrival, Some(step), &after);
            }
        }
        let Endings { best: found, mut charges, .. } = endings;
        charges.sort_by(|one, other| other.0.total_cmp(&one.0));
        let assaults = charges.into_iter().take(ASSAULTS).filter_map(|(value, ending)| {
            let (gain, _) = self.best_assault(&ending.at.applied_to(mover.unit))?;
            (gain > 0.0).then_some((value + gain, ending))
        });
        best(found.into_iter().chain(assaults))
    }

    /// What a `last` step in place adds to a hex's own value.
    fn gain_of(&self, last: MoveStep, at: &Progress, rater: &HexRater<'_>) -> f32 {
        let is_own = || {
            self.board.setup.forces[self.side].marker_zone.contains(&at.hex)
                || at.hex == rater.goal.hex
        };
        match (last, at.place) {
            (MoveStep::Clear(Marker::Wire | Marker::TankTrap), _) => self.weights.clearing,
            (MoveStep::Clear(_), _) if !is_own() => self.weights.clearing,
            (_, Place::Aboard(vehicle)) if self.board.unit(vehicle).can_act() => {
                rater.ride(at.hex).unwrap_or(-POINTLESS)
            }
            (_, Place::Aboard(_)) | (MoveStep::Clear(_), _) => -POINTLESS,
            _ => 0.0,
        }
    }
}

/// Turns a vehicle as far towards its worst threat as its movement allows.
fn final_turn(mover: &Mover<'_>, at: Progress, rater: &HexRater<'_>) -> Option<MoveStep> {
    let threat = mover.has_facing.then(|| rater.worst_threat(at.hex))?;
    let wanted = at.hex.facing_towards(threat);
    let turns = Direction::ALL
        .into_iter()
        .filter(|&facing| threat != at.hex && facing.sides_to(wanted) < at.facing.sides_to(wanted));
    let affordable = |&facing: &Direction| {
        mover
            .step(at, MoveStep::Turn(facing))
            .is_ok_and(|turned| turned.spent <= at.spent + 2 * THIRDS)
    };
    turns.filter(affordable).min_by_key(|facing| facing.sides_to(wanted)).map(MoveStep::Turn)
}
