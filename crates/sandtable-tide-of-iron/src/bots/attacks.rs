//! What attacks are worth, by their exact odds.

use std::cell::OnceCell;

use super::{Player, Rated, Weights, best, best_first};
use crate::combat::{Mode, Opening, Outcome, Volley, Working, drift_chance, suffer};
use crate::model::{
    CardId, Decision, Direction, Effect, Figure, Hex, Shot, Status, Terrain, Unit, UnitId,
};
use crate::play::Board;

/// Friendly fire counts against an attack this many times over.
const OWN_LOSSES: f32 = 2.0;
/// A shot may turn out to be worth so many times its estimate, and this much more.
const HOPE: (f32, f32) = (1.5, 0.05);

/// The worth of the squads that would be lost with `unit`.
pub fn cargo_worth(board: Board<'_>, weights: &Weights, unit: &Unit) -> f32 {
    if board.rules().vehicle(unit.kind).is_none_or(|it| it.carries == 0) {
        return 0.0;
    }
    board.layout().passengers(unit.id).map(|squad| weights.worth(board.rules(), squad.kind)).sum()
}

/// The chance that a shot aimed at `aim` lands within `blast` hexes of `hex`.
fn strike_chance(board: Board<'_>, aim: Hex, drift: u8, hex: Hex, blast: u8) -> f32 {
    let away = aim.distance(hex);
    let chances = (away.saturating_sub(blast)..drift.min(away + blast) + 1).map(|distance| {
        let landings = Direction::ALL.into_iter().filter_map(|it| board.drifted(aim, it, distance));
        let hits = landings.filter(|landing| landing.distance(hex) <= blast).count();
        drift_chance(drift, distance) * hits as f64 / Direction::ALL.len() as f64
    });
    chances.sum::<f64>() as f32
}

impl<'a> Player<'a> {
    pub(super) fn is_objective(&self, hex: Hex) -> bool {
        self.board.setup.objective_at(hex).is_some()
    }

    /// The share of its worth that `unit` loses at each step of suppression or damage.
    fn losses(&self, unit: &Unit) -> [f32; 3] {
        let it = self.weights;
        let (first, second) = match unit.status {
            _ if unit.kind.is_vehicle() => (it.light_damage, it.heavy_damage),
            Status::Fatigued => (it.late_pin, it.disruption),
            _ => (it.early_pin, it.disruption),
        };
        [0.0, first.min(1.0), (first + second).min(1.0)]
    }

    /// The harm that `volley` can be expected to do, less what it costs.
    pub(super) fn value(&self, volley: &Volley) -> f32 {
        let (board, mut total) = (self.board, -self.weights.command_point * f32::from(volley.cost));
        for (index, defence) in volley.defences.iter().enumerate() {
            let (target, unit) = (&defence.fighter, board.unit(defence.fighter.id));
            let carried = cargo_worth(board, self.weights, unit);
            let whole = self.weights.worth(board.rules(), target.kind);
            let losses = self.losses(unit);
            let harm = |hits: u8| match suffer(board.rules(), target, volley.attack, hits) {
                Outcome::Removed => {
                    whole * (1.0 - losses[target.condition.steps()] / 2.0) + carried
                }
                Outcome::Survives { condition, casualties } => {
                    whole * (losses[condition.steps()] - losses[target.condition.steps()])
                        + f32::from(casualties)
                }
            };
            let expected: f32 = (0..)
                .zip(self.cache.hits(volley, index))
                .skip(1)
                .filter(|&(_, chance)| chance > 0.0)
                .map(|(hits, chance)| chance * harm(hits))
                .sum();
            total += match unit.side == self.side {
                true => -OWN_LOSSES * expected,
                false => self.rough.importance(unit.hex) * expected,
            };
        }
        total
    }

    pub(super) fn best_of(&self, shots: impl Iterator<Item = Opening>) -> Option<(f32, Shot)> {
        best(shots.map(|it| (self.value_of(&it), it))).map(|(value, it)| (value, it.shot()))
    }

    pub(super) fn value_of(&self, shot: &Opening) -> f32 {
        self.value(&shot.volley(self.board.rules()))
    }

    /// What `price` makes of the enemy that `unit` does best to fire at. Only those whose estimate
    /// leaves them a chance are priced.
    fn best_target<T>(
        &self,
        unit: &Unit,
        mode: Mode,
        price: impl Fn(&'a Unit) -> Option<(f32, T)>,
    ) -> Option<(f32, T)> {
        let board = self.board;
        let hopes = board.exposed(!unit.side).filter_map(|enemy| {
            // The estimate leaves out the few things that add to a weapon's range.
            let is_seen = || board.sees(unit.hex, enemy.hex);
            let estimate = self.rough.shot(unit, enemy, enemy.hex, mode);
            (estimate > 0.0 || is_seen()).then_some((HOPE.0 * estimate + HOPE.1, Err(enemy)))
        });
        let mut priced = best_first(hopes.collect(), |_, it| {
            price(it.err()?).map(|(value, found)| (value, Ok(found)))
        });
        priced.next().and_then(|(value, found)| Some((value, found.ok()?)))
    }

    /// The best direct fire that `unit` can make by itself at a single target.
    pub(super) fn best_shot(&self, unit: &'a Unit, mode: Mode) -> Option<(f32, Shot)> {
        self.best_target(unit, mode, |enemy| self.best_of(self.board.shots_at(unit, enemy, mode)))
    }

    /// The same for Concentrated Fire, which may be a mortar's.
    pub(super) fn best_fire(&self, unit: &'a Unit) -> Option<Rated> {
        let (board, mode) = (self.board, Mode::Concentrated);
        self.best_target(unit, mode, |enemy| {
            let direct = self.best_of(board.shots_at(unit, enemy, mode));
            let attacks =
                board.attack_choices(enemy).iter().filter(|_| unit.kind.has(Figure::Mortar));
            let shells = attacks.filter_map(|&attack| {
                let volley = board.bombardment(unit, enemy.hex, attack, &[])?;
                Some((
                    self.value(&volley),
                    Decision::Bombard { unit: unit.id, hex: enemy.hex, attack, support: vec![] },
                ))
            });
            best(
                direct.map(|(value, shot)| (value, Decision::Fire(shot))).into_iter().chain(shells),
            )
        })
    }

    /// Adds further targets and further firers to Concentrated Fire, where they pay their way.
    pub(super) fn enlarge(&self, mut value: f32, mut shot: Shot) -> (f32, Shot) {
        let (board, side) = (self.board, self.side);
        let target = board.unit(shot.targets[0]);
        for other in board
            .units_at(target.hex)
            .filter(|other| other.id != target.id && board.rules().switches.multi)
        {
            let mut wider = shot.clone();
            wider.targets.push(other.id);
            let gain = board
                .check_concentrated_fire(side, &wider, Working::Skipped)
                .map(|volley| self.value(&volley));
            if let Some(gain) = gain.ok().filter(|&gain| gain > value) {
                (value, shot) = (gain, wider);
            }
        }
        let lead = shot.firers[0].unit;
        let action = self.weights.action;
        for friend in board.fresh_units(side).filter(|friend| friend.id != lead) {
            let joiners = shot.firers[1..].iter().map(|it| it.unit).chain([friend.id]);
            if board.check_joining(side, joiners).is_err() {
                continue;
            }
            let Some((alone, own)) =
                self.best_of(board.shots_at(friend, target, Mode::Concentrated))
            else {
                continue;
            };
            let mut larger = shot.clone();
            larger.firers.push(own.firers[0]);
            let Ok(volley) = board.check_concentrated_fire(side, &larger, Working::Skipped) else {
                continue;
            };
            // An extra unit under the house rule fires as it would have anyway, only sooner.
            let (together, forgone) = match board.rules().switches.combine {
                true => (self.value(&volley) + alone, (alone / 2.0).max(action)),
                false => (self.value(&volley), alone.max(action)),
            };
            if together - value > forgone {
                (value, shot) = (together - forgone, larger);
            }
        }
        (value, shot)
    }

    /// The best assault by `unit`, which may be an imagined one, from where it stands.
    pub(super) fn best_assault(&self, unit: &Unit) -> Option<Rated> {
        let (board, mut found) = (self.board, None);
        for enemy in board.exposed(!self.side).filter(|enemy| enemy.hex.distance(unit.hex) == 1) {
            let mut support: Vec<UnitId> = board.assault_supporters(unit, enemy.hex).collect();
            support.sort_by_key(|&id| board.unit(id).status != Status::Fatigued);
            support.truncate(board.rules().data.other.supporters.into());
            let Ok(melee) = board.melee(unit, enemy.hex, &support, Working::Skipped) else {
                continue;
            };
            let (odds, defenders) = (self.cache.assault(&melee), &melee.forces[1]);
            let most = f32::from(defenders.figures)
                + defenders.vehicles.iter().map(|it| f32::from(it.fatal_hits)).sum::<f32>();
            let spent =
                support.iter().filter(|&&id| board.unit(id).status == Status::Fresh).count();
            let weights = self.weights;
            let ground = match self.is_objective(enemy.hex) {
                true => {
                    weights.objective_won * self.rough.importance(enemy.hex) / weights.on_objective
                }
                false => weights.ground_won,
            };
            let value = weights.hit_in_assault * (odds.scored.min(most) - odds.taken)
                + odds.wins * ground
                - weights.action * spent as f32;
            found = best(
                found
                    .into_iter()
                    .chain([(value, Decision::Assault { unit: unit.id, hex: enemy.hex, support })]),
            );
        }
        found
    }

    /// The best hex for an artillery card, allowing for everywhere that it might drift.
    pub(super) fn best_fire_mission(&self, card: CardId) -> Option<(f32, Hex)> {
        let (board, side, effect) = (self.board, self.side, self.board.setup.card(card).effect);
        let (_, drift) = effect.fire_mission()?;
        let blast = u8::from(matches!(effect, Effect::Artillery { wide: true, .. }));
        let occupied = board.state.units.iter().filter(|unit| unit.stands());
        let mut hexes: Vec<_> = occupied.map(|unit| (unit.hex, OnceCell::new())).collect();
        hexes.sort_unstable_by_key(|it| it.0);
        hexes.dedup_by_key(|it| it.0);
        let value_at =
            |hex| Some(self.value(&board.artillery_volley(card, hex, Working::Skipped).ok()?));
        best(board.fire_mission_targets(side).map(|aim| {
            if !matches!(effect, Effect::Artillery { .. }) {
                return (drift_chance(drift, 0) as f32 * self.smoke_value(aim), aim);
            }
            let near = hexes.iter().filter(|(hex, _)| hex.distance(aim) <= drift + blast);
            let values = near.filter_map(|(hex, value)| {
                let value = (*value.get_or_init(|| value_at(*hex)))?;
                Some(value * strike_chance(board, aim, drift, *hex, blast))
            });
            (values.sum(), aim)
        }))
    }

    /// What it is worth to smother the enemies in `hex`: a share of the best shot that they have.
    pub(super) fn smoke_value(&self, hex: Hex) -> f32 {
        let board = self.board;
        if board.has_smoke(hex) || board.setup.map.tile(hex).terrain == Terrain::BUILDING {
            return 0.0;
        }
        let enemies =
            board.exposed(!self.side).filter(|it| it.hex == hex && !it.kind.has(Figure::Mortar));
        self.weights.smoke * enemies.map(|enemy| self.rough.best_shot(enemy)).fold(0.0, f32::max)
    }
}
