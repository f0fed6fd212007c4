//! A few really different ways to answer a question. `quick`'s own answer comes first.

use sandtable_core::{Candidate, Stream, Weights as _};

use crate::bots::hex_values::HexRater;
use crate::bots::{Cache, Player, Weights, choose, ranked};
use crate::combat::{Mode, Opening};
use crate::model::{Attack, CardPhase, Decision, Hold, Shot, Unit};
use crate::play::{Board, DecisionPoint, Mover};

/// How many units are considered for the next action, and how many of them in full.
const UNITS: usize = 4;
const UNITS_IN_FULL: usize = 2;
const TARGETS: usize = 2;
const OTHER_GOALS: usize = 2;
const CARDS: usize = 2;
/// How much more, and how much less, a unit fears fire when it tries another way to its goal.
const CAUTION_FACTORS: [f32; 2] = [5.0, 0.0];
/// The handicaps of a plausible and of an unlikely alternative to `quick`'s own answer.
const LIKELY: f32 = 0.01;
const UNLIKELY: f32 = 0.025;

pub fn candidates(
    board: Board<'_>,
    cache: &Cache,
    stream: &mut Stream,
) -> Vec<Candidate<Decision>> {
    let first = choose(board, Weights::fitted(), cache, stream);
    let (side, question) = board.question().expect("a bot is asked only when it must decide");
    let mut all = vec![Candidate { decision: first, handicap: 0.0 }];
    let mut player = Player::new(board, side, Weights::fitted(), cache, stream);
    for (handicap, decision) in player.alternatives(question, &all[0].decision) {
        if all.iter().all(|it| it.decision != decision) && board.allows(&decision).is_ok() {
            all.push(Candidate { decision, handicap });
        }
    }
    all
}

impl<'a> Player<'a> {
    /// Each with its handicap. Some may be repeated or illegal.
    fn alternatives(&mut self, question: DecisionPoint, first: &Decision) -> Vec<(f32, Decision)> {
        let (board, side) = (self.board, self.side);
        let decisions = match question {
            DecisionPoint::Action => return self.actions(),
            DecisionPoint::MoveOn => self.ways_on(),
            DecisionPoint::Shoot => {
                self.best_shots(board.shots(board.active_unit(), Mode::FireAndMove), Decision::Fire)
            }
            DecisionPoint::ExtraShot { firer, hex } => {
                self.best_shots(board.extra_shots(firer, hex, Attack::Normal), Decision::Fire)
            }
            DecisionPoint::Assault => {
                let assault = self.best_assault(board.active_unit()).map(|(_, it)| it);
                assault.into_iter().chain([Decision::Done]).collect()
            }
            DecisionPoint::OpFire(trigger) => {
                let mut shots = self.best_shots(board.op_shots(side, trigger), Decision::OpFire);
                if matches!(first, Decision::OpFire(_)) {
                    shots.push(Decision::HoldFire(Hold::ThisTime));
                }
                shots
            }
            DecisionPoint::Retreat(id) => {
                board.retreats(board.unit(id)).map(Decision::Retreat).collect()
            }
            DecisionPoint::Occupy => {
                let each = board.occupiers().map(|unit| vec![unit.id]);
                each.chain([vec![]]).map(Decision::Occupy).collect()
            }
            DecisionPoint::Spend => {
                let bids = [0, self.bid_to_lead(), board.state.points[side].command];
                let cards = self.best_cards(CardPhase::Command);
                cards.into_iter().chain(bids.map(Decision::Bid)).collect()
            }
            DecisionPoint::Overwatch => vec![Decision::Overwatch(vec![])],
            _ => vec![],
        };
        decisions.into_iter().map(|decision| (LIKELY, decision)).collect()
    }

    fn actions(&mut self) -> Vec<(f32, Decision)> {
        let units = ranked(self.urgencies());
        let mut found = Vec::new();
        for (rank, (_, unit)) in units.into_iter().take(UNITS).enumerate() {
            found.push((LIKELY, self.plan(unit)));
            if rank < UNITS_IN_FULL {
                let handicap = if rank == 0 { LIKELY } else { UNLIKELY };
                let others = self
                    .best_fire(unit)
                    .map(|(_, it)| it)
                    .into_iter()
                    .chain(self.other_actions(unit));
                found.extend(others.map(|decision| (handicap, decision)));
            }
        }
        let cards = self.best_cards(CardPhase::Action).into_iter().chain([Decision::Done]);
        found.extend(cards.map(|decision| (UNLIKELY, decision)));
        found
    }

    fn other_actions(&mut self, unit: &'a Unit) -> Vec<Decision> {
        let (board, rater) = (self.board, self.rater(unit));
        let mut found = self.best_shots(board.shots(unit, Mode::Concentrated), Decision::Fire);
        found.extend(self.watch_value(unit).map(|_| Decision::PrepareOpFire(unit.id)));
        found.extend(self.best_assault(unit).map(|(_, it)| it));
        for rater in self.other_raters(unit, rater) {
            found.extend(self.moving_action(unit, &rater).map(|(_, it)| it));
        }
        found
    }

    fn ways_on(&mut self) -> Vec<Decision> {
        let mover = Mover::active(self.board);
        let (unit, action, rater) = (mover.unit.id, mover.action, self.rater(mover.unit));
        let raters = self.other_raters(mover.unit, rater);
        let moves = raters.iter().filter_map(|rater| self.best_move(&mover, rater, 0.0));
        let moves = moves.map(|found| Decision::Move { unit, action, route: found.route });
        moves.chain([Decision::Done]).collect()
    }

    /// `usual`, a warier and a bolder copy of it, and a rater for each of the nearest other goals.
    fn other_raters(&self, unit: &'a Unit, usual: HexRater<'a>) -> Vec<HexRater<'a>> {
        let mut goals = self.goals();
        goals.retain(|goal| goal.hex != usual.goal.hex);
        goals.sort_by_key(|goal| goal.hex.distance(unit.hex));
        let mut raters = vec![usual.clone()];
        raters.extend(CAUTION_FACTORS.map(|times| usual.clone().with_caution(times)));
        for goal in goals.into_iter().take(OTHER_GOALS) {
            raters.push(self.rater_towards(unit, goal, self.goals()));
        }
        raters
    }

    fn best_shots(
        &self,
        shots: impl IntoIterator<Item = Opening>,
        decision: fn(Shot) -> Decision,
    ) -> Vec<Decision> {
        let shots = ranked(shots.into_iter().map(|shot| (self.value_of(&shot), shot)));
        shots.into_iter().take(TARGETS).map(|(_, shot)| decision(shot.shot())).collect()
    }

    fn best_cards(&self, phase: CardPhase) -> Vec<Decision> {
        let plays = ranked(self.card_plays(phase));
        plays.into_iter().take(CARDS).map(|(_, it)| self.board.card_play(it.0, it.1)).collect()
    }
}
