//! Choosing an action: a card, or a unit and what it does.

use super::hex_values::HexRater;
use super::{Player, Rated, best, best_first, chance_of};
use crate::combat::{Mode, drift_chance};
use crate::model::{
    CardId, CardPhase, Condition, Decision, Effect, Figure, Fortification, MovingAction,
    Specialization, Unit, UnitId,
};
use crate::play::Mover;

/// An entrenchment goes on giving cover, so its gain counts this many times.
const DIGGING: f32 = 8.0;
/// What a figure returned by a medic is worth.
const HEALING: f32 = 1.2;

/// The share of a unit's worth that a card gives back by rallying or repairing it.
const RECOVERY: f32 = 0.2;
const A_REGULAR: f32 = 1.0;
/// What a card that stays in play is worth for each round that is left.
const EACH_ROUND: f32 = 0.3;
/// A second action is worth this much even with nothing to shoot at.
const ANOTHER_MOVE: f32 = 0.7;

/// A card, and the unit that it is played on.
type Play = (CardId, Option<UnitId>);

impl<'a> Player<'a> {
    pub(super) fn action(&mut self) -> Decision {
        if let Some(play) = self.best_card(CardPhase::Action) {
            return play;
        }
        best(self.urgencies()).map_or(Decision::Done, |(_, unit)| self.plan(unit))
    }

    /// How soon each fresh unit should act. The best shot or dash goes first. Failing that,
    /// transports move before their passengers act.
    pub(super) fn urgencies(&self) -> impl Iterator<Item = (f32, &'a Unit)> {
        let (board, weights) = (self.board, self.weights);
        let mut empty = self.goals();
        empty.retain(|goal| {
            weights.yardstick.is_none() && board.units_at(goal.hex).next().is_none()
        });
        board.fresh_units(self.side).map(move |unit| {
            let waits = f32::from(u8::from(!unit.stands()))
                + f32::from(u8::from(unit.kind.is_vehicle())) / 2.0
                + weights.stalling * weights.worth(board.rules(), unit.kind);
            let shot = Some(self.rough.best_shot(unit)).filter(|&it| it > 0.0);
            (weights.race * self.goal_in_reach(unit, &empty) + shot.unwrap_or(-waits), unit)
        })
    }

    pub(super) fn plan(&mut self, unit: &'a Unit) -> Decision {
        let rater = self.rater(unit);
        let ride = rater.ride(unit.hex).filter(|_| !unit.stands());
        let is_shared = self.board.units_at(unit.hex).any(|other| other.id != unit.id);
        let here = rater.rate(unit.hex, unit.fortification()).value + ride.unwrap_or(0.0)
            - if is_shared { rater.crowding() } else { 0.0 };
        let moving = self.moving_action(unit, &rater);
        let fire = self.best_fire(unit).map(|(value, decision)| match decision {
            Decision::Fire(shot) => {
                let (value, shot) = self.enlarge(value, shot);
                (value, Decision::Fire(shot))
            }
            other => (value, other),
        });
        let standing = [(0.0, Decision::Fatigue(vec![unit.id]))]
            .into_iter()
            .chain(self.watch_value(unit).map(|value| (value, Decision::PrepareOpFire(unit.id))))
            .chain(fire)
            .chain(self.special_action(unit, &rater))
            .chain((!self.weights.stands()).then(|| self.best_assault(unit)).flatten());
        let standing = best(standing).map(|(value, decision)| (here + value, decision));
        best(standing.into_iter().chain(moving)).map_or(Decision::Done, |(_, decision)| decision)
    }

    pub(super) fn moving_action(&mut self, unit: &'a Unit, rater: &HexRater<'_>) -> Option<Rated> {
        let board = self.board;
        let mover = Mover::new(board, unit, MovingAction::Advance)
            .ok()
            .filter(|_| !self.weights.stands())?;
        let may_fire = unit.stands() && !unit.kind.figures().has_crew();
        let shot = may_fire.then(|| self.best_shot(unit, Mode::FireAndMove)).flatten();
        let first = shot.as_ref().map_or(0.0, |(value, _)| *value);
        let found = self.best_move(&mover, rater, first)?;
        let end = found.route.iter().rev().find_map(|step| step.hex()).unwrap_or(unit.hex);
        let fires_first = || {
            found.action == MovingAction::FireAndMove && first >= rater.rate(end, None).moving_shot
        };
        let decision = match shot.filter(|_| fires_first()) {
            Some((_, shot)) => Decision::FireAndMove(shot),
            None => Decision::Move { unit: unit.id, action: found.action, route: found.route },
        };
        Some((found.value, decision))
    }

    /// Digging, healing or smoke.
    fn special_action(&self, unit: &Unit, rater: &HexRater<'_>) -> Option<Rated> {
        let (board, id) = (self.board, unit.id);
        if unit.kind.specialization().is_none() && !unit.kind.has(Figure::Mortar) {
            return None;
        }
        let dig = (board.check_dig(unit).is_ok() && unit.fortification().is_none()).then(|| {
            let dug_in = rater.rate(unit.hex, Some(Fortification::Entrenchment)).value;
            (
                DIGGING * (dug_in - rater.rate(unit.hex, None).value),
                Decision::Dig { unit: id, occupy: true },
            )
        });
        let patient =
            board.units_at(unit.hex).find(|patient| board.check_heal(unit, patient).is_ok());
        let healing = HEALING * chance_of(board.rules().data.needs.medic);
        let heal =
            patient.map(|patient| (healing, Decision::Heal { unit: id, patient: patient.id }));
        let is_engineer = unit.kind.is(Specialization::Engineer);
        let lands = if is_engineer {
            1.0
        } else {
            drift_chance(board.rules().data.other.mortar_smoke_drift, 0) as f32
        };
        let may_reach = |enemy: &&Unit| match is_engineer {
            true => board.check_lay_smoke(unit, enemy.hex).is_ok(),
            false => {
                board.rules().switches.smoke
                    && self.rough.shot(unit, enemy, enemy.hex, Mode::Concentrated) > 0.0
            }
        };
        let hopes = board
            .exposed(!self.side)
            .filter(may_reach)
            .map(|it| (lands * self.smoke_value(it.hex), it.hex));
        let mut smokes = best_first(hopes.filter(|it| it.0 > 0.0).collect(), |value, hex| {
            (is_engineer || board.can_fire_smoke(unit, hex)).then_some((value, hex))
        });
        let smoke = smokes.next().map(|(value, hex)| (value, Decision::Smoke { unit: id, hex }));
        best(dig.into_iter().chain(heal).chain(smoke))
    }

    /// A card that is worth more than its price, if there is one.
    pub(super) fn best_card(&self, phase: CardPhase) -> Option<Decision> {
        let (_, (card, unit)) = best(self.card_plays(phase)).filter(|(gain, _)| *gain > 0.0)?;
        Some(self.board.card_play(card, unit))
    }

    /// Each card that can be played, with what it gains beyond its price.
    pub(super) fn card_plays(&self, phase: CardPhase) -> impl Iterator<Item = (f32, Play)> {
        let board = self.board;
        board.plays(self.side, phase).map(move |(card, unit)| {
            let price = self.weights.command_point * f32::from(board.setup.card(card).cost);
            (self.card_value(card, unit) - price, (card, unit))
        })
    }

    fn card_value(&self, card: CardId, unit: Option<UnitId>) -> f32 {
        let (board, effect) = (self.board, self.board.setup.card(card).effect);
        let rounds_left = f32::from(board.setup.scenario.rounds - board.state.round);
        match (effect, unit.map(|id| board.unit(id))) {
            (Effect::Rally | Effect::Repair, Some(unit)) => {
                // A pinned squad is about to recover by itself in the Command Phase.
                let needless = unit.condition == Condition::Pinned
                    && board.setup.card(card).phase == CardPhase::Command;
                if needless {
                    0.0
                } else {
                    RECOVERY
                        * self.weights.worth(board.rules(), unit.kind)
                        * unit.condition.steps() as f32
                }
            }
            (Effect::Refresh, Some(unit)) => self.rough.best_shot(unit).max(ANOTHER_MOVE),
            (Effect::Replacement, _) => A_REGULAR,
            (Effect::Command { points } | Effect::Initiative { points }, _) => {
                self.weights.command_point * f32::from(points)
            }
            (Effect::DisruptCommand { points }, _) => {
                self.weights.command_point
                    * f32::from(board.state.points[!self.side].command.min(points.into()))
            }
            (Effect::ExtraAction | Effect::Income { .. }, _) => EACH_ROUND * rounds_left,
            _ => self.best_fire_mission(card).map_or(0.0, |(value, _)| value),
        }
    }
}
