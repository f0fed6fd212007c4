//! Answering each question that the game can ask.

use sandtable_core::Style;

use super::actions::WATCH_RANGE;
use super::{Player, best};
use crate::combat::Mode;
use crate::model::{
    Attack, CardPhase, Decision, Figure, Firer, Hex, Hit, Hold, Status, Unit, UnitId, Weapons,
};
use crate::play::{DecisionPoint, Losses, Mover, Pile, Trigger};

/// Op Fire that harms a mover also stops it.
const STOPPING_POWER: f32 = 1.3;
/// What a shot must be worth to give up Op Fire mode, or a fresh unit's whole action, for it.
const FROM_OVERWATCH: f32 = 0.6;
const FROM_FRESH: f32 = 2.5;
/// A shot worth less than this share of that threshold is not considered again until close range.
const HOPELESS: f32 = 0.25;
/// Command points kept back from the initiative for cards and fire.
const RESERVE: u16 = 4;
/// A unit with a shot this good would rather fire than watch.
const GOOD_SHOT: f32 = 0.7;

impl<'a> Player<'a> {
    pub(super) fn reply(&mut self, question: DecisionPoint) -> Decision {
        let (board, side) = (self.board, self.side);
        let reply = match question {
            DecisionPoint::SetUp => Some(Decision::Deploy(board.draft(side).clone())),
            DecisionPoint::Action => Some(self.action()),
            DecisionPoint::MoveOn => self.move_on(),
            DecisionPoint::Shoot => self
                .best_of(board.shots(board.active_unit(), Mode::FireAndMove))
                .map(|(_, shot)| Decision::Fire(shot)),
            DecisionPoint::ExtraShot { firer, hex } => self
                .best_of(board.extra_shots(firer, hex, Attack::Normal))
                .map(|(_, shot)| Decision::Fire(shot)),
            DecisionPoint::Assault => self
                .best_assault(board.active_unit())
                .filter(|(value, _)| *value > 0.0)
                .map(|(_, it)| it),
            DecisionPoint::OpFire(trigger) => Some(self.op_fire(trigger)),
            DecisionPoint::Hits(losses) => Some(Decision::TakeHits(self.cheapest_hits(losses))),
            DecisionPoint::Permission(..) => Some(Decision::Permit(false)),
            DecisionPoint::Reveal => {
                Some(Decision::Reveal(board.hidden_defenders().map(|unit| unit.id).collect()))
            }
            DecisionPoint::Retreat(id) => {
                self.best_hex(board.unit(id), board.retreats(board.unit(id))).map(Decision::Retreat)
            }
            DecisionPoint::Occupy => Some(self.occupy()),
            DecisionPoint::Target(card) => {
                let far_from_friends =
                    |&hex: &Hex| board.standing(side).map(|unit| unit.hex.distance(hex)).min();
                let harmless = || board.fire_mission_hexes(side).max_by_key(far_from_friends);
                self.best_fire_mission(card)
                    .map(|(_, hex)| hex)
                    .or_else(harmless)
                    .map(Decision::CallFire)
            }
            DecisionPoint::Spend => self.best_card(CardPhase::Command).or_else(|| Some(self.bid())),
            DecisionPoint::Deck => self.deck(),
            DecisionPoint::Overwatch => Some(Decision::Overwatch(self.watchers())),
            DecisionPoint::Transfers => self.transfer(),
            DecisionPoint::Reinforce => self.reinforce(),
        };
        reply.unwrap_or(Decision::Done)
    }

    fn move_on(&mut self) -> Option<Decision> {
        let (activation, mover) = (self.board.activation(), Mover::active(self.board));
        let (unit, action) = (activation.unit, mover.action);
        if mover.check_route(&activation.route).is_ok() {
            return Some(Decision::Move { unit, action, route: activation.route.clone() });
        }
        let rater = self.rater(mover.unit);
        let here = rater.rate(mover.unit.hex, mover.unit.fortification()).value;
        let found = self
            .best_move(&mover, &rater, 0.0)
            .filter(|found| found.value > here && self.style != Style::Stand)?;
        Some(Decision::Move { unit, action, route: found.route })
    }

    fn op_fire(&mut self, trigger: Trigger) -> Decision {
        let (board, side) = (self.board, self.side);
        let chances = board.op_shots(side, trigger).map(|(shot, volley)| {
            let Firer { unit, weapons } = shot.firers[0];
            let mark = match board.unit(unit).status {
                Status::OpFire if weapons == Weapons::Rapid => 0.0,
                Status::OpFire => FROM_OVERWATCH,
                Status::Fresh => FROM_FRESH,
                Status::Fatigued => 0.0,
            };
            let value = STOPPING_POWER * self.value(&volley);
            (value - mark, (shot, value > HOPELESS * mark))
        });
        let mut shot = match best(chances) {
            Some((margin, (shot, _))) if margin > 0.0 => shot,
            Some((_, (_, true))) => return Decision::HoldFire(Hold::ThisTime),
            _ => return Decision::HoldFire(Hold::UntilClose),
        };
        let lead = shot.firers[0].unit;
        for gun in
            board.standing(side).filter(|unit| unit.id != lead && unit.kind.has(Figure::MachineGun))
        {
            let mut larger = shot.clone();
            larger.firers.push(Firer { unit: gun.id, weapons: Weapons::Rapid });
            let strength = |shot| {
                board.check_op_fire(side, trigger, shot).map(|volley| volley.strength()).ok()
            };
            if strength(&larger) > strength(&shot) {
                shot = larger;
            }
        }
        Decision::OpFire(shot)
    }

    /// All the hits that the squad with the cheapest figure can take, cheapest first.
    fn cheapest_hits(&self, losses: Losses) -> Vec<Hit> {
        let choices = self.board.hit_choices(losses);
        let Some(Hit { unit, figure }) =
            choices.min_by_key(|hit| (hit.figure.is_none(), hit.figure))
        else {
            return vec![];
        };
        let figures = self.board.unit(unit).kind.figures().iter();
        let alone = losses.units.without(unit).is_empty();
        let hits = figures
            .filter(|&it| alone || Some(it) == figure)
            .map(|figure| Hit { unit, figure: Some(figure) });
        match figure {
            Some(_) => hits.take(losses.hits.into()).collect(),
            None => vec![Hit { unit, figure }],
        }
    }

    fn best_hex(&mut self, unit: &'a Unit, hexes: impl Iterator<Item = Hex>) -> Option<Hex> {
        let rater = self.rater(unit);
        best(hexes.map(|hex| (rater.rate(hex, None).value, hex))).map(|(_, hex)| hex)
    }

    fn occupy(&mut self) -> Decision {
        let (board, hex) = (self.board, self.board.fight().hex);
        let mut units = Vec::new();
        for unit in board.occupiers() {
            let needed = units.is_empty() && self.is_objective(hex);
            if needed || self.best_hex(unit, [unit.hex, hex].into_iter()) == Some(hex) {
                units.push(unit.id);
                if board.check_occupy(&units).is_err() {
                    units.pop();
                }
            }
        }
        Decision::Occupy(units)
    }

    /// The smallest bid that takes the initiative, if it leaves the reserve of command points.
    fn bid(&self) -> Decision {
        let spare = self.board.state.points[self.side].command.saturating_sub(RESERVE);
        Decision::Bid(Some(self.bid_to_lead()).filter(|&bid| bid <= spare).unwrap_or(0))
    }

    pub(super) fn bid_to_lead(&self) -> u16 {
        let piles = self.board.state.points.map(|points| points.initiative);
        piles[!self.side].saturating_add(1).saturating_sub(piles[self.side])
    }

    /// The deck of which the hand holds the fewest cards.
    fn deck(&self) -> Option<Decision> {
        let (board, side) = (self.board, self.side);
        let decks = board.open_decks(side).map(|deck| &board.deck(side, deck).id);
        let held = |deck: &&String| {
            board
                .cards_in(side, Pile::Hand)
                .filter(|&card| board.setup.card(card).deck == **deck)
                .count()
        };
        decks.min_by_key(held).map(|deck| Decision::Draw { deck: deck.clone() })
    }

    /// The units that are where they want to be, with the enemy near but no good shot at it.
    fn watchers(&mut self) -> Vec<UnitId> {
        let (board, side) = (self.board, self.side);
        let mut watches = |unit: &&'a Unit| {
            let near = unit.hex.distance(self.nearest_enemy(unit).hex) <= WATCH_RANGE;
            let posted = |player: &Self| {
                let guard = unit.fortification().is_some() && unit.kind.has(Figure::MachineGun);
                player.style == Style::Stand || guard || player.goal_of(unit).hex == unit.hex
            };
            near && posted(self) && self.best_fire(unit).is_none_or(|(value, _)| value < GOOD_SHOT)
        };
        board.overwatch_candidates(side).filter(&mut watches).map(|unit| unit.id).collect()
    }

    /// Gives a crew that has lost its loader a regular from a squad with several figures.
    fn transfer(&self) -> Option<Decision> {
        self.board.transfers(self.side).find(|transfer| {
            let Decision::Transfer { from, to, figure: Figure::Regular, exchange: None } =
                *transfer
            else {
                return false;
            };
            let [giver, taker] = [from, to].map(|id| self.board.unit(id).kind.figures());
            taker.has_crew() && taker.count() == 1 && !giver.has_crew()
        })
    }

    fn reinforce(&mut self) -> Option<Decision> {
        let (board, side) = (self.board, self.side);
        let (unit, _) = board.arrivals(side).next()?;
        let objectives =
            board.setup.scenario.objectives.iter().filter(|it| it.key || it.victory > 0);
        let remoteness =
            |hex: Hex| objectives.clone().map(|it| u32::from(it.hex.distance(hex))).sum::<u32>();
        let hexes = board.arrivals(side).filter(|&(id, _)| id == unit).map(|(_, hex)| hex);
        let hex = hexes.min_by_key(|&hex| (board.units_at(hex).count(), remoteness(hex)))?;
        let towards = objectives.map(|it| it.hex).min_by_key(|goal| goal.distance(hex));
        let facing =
            towards.map_or(board.setup.towards_enemy(side, hex), |goal| hex.facing_towards(goal));
        Some(Decision::Reinforce { unit, hex, facing })
    }
}
