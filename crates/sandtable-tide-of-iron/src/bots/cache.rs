//! Odds and distances that bots would otherwise work out again and again.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use sandtable_core::{Reroll, odds};

use super::keys::DefenceKey;
use crate::combat::{Assault, Fire, Melee, Role, TargetClass, Volley};
use crate::model::{Direction, Hex, Kind, Markers, Mobility, Place, THIRDS, Unit, UnitId, Weapon};
use crate::plan::Routes;
use crate::play::{Board, Mover, Progress, State};

/// The routes are forgotten once they hold this many arrivals, which is about 10 MB.
const MOST_ARRIVALS: usize = 250_000;
/// Chances are kept for hits up to one fewer than this; the last entry is for that many or more.
const HIT_COUNTS: usize = 6;
/// Added to the straight-line distance where no route exists, so that nearer hexes rank better.
const NO_WAY: u16 = 300;

/// The chance that an assault wins, and the mean hits that it scores and takes.
#[derive(Clone, Copy)]
pub struct AssaultOdds {
    pub wins: f32,
    pub scored: f32,
    pub taken: f32,
}

/// How many dice are rolled, what they need, and which are rolled again.
type RollKey = (u8, u8, Reroll);

/// A force's roll, figures and vehicles, and its first vehicle's armour.
type ForceKey = (RollKey, u8, usize, Option<(u8, bool, u8)>);

/// The dice and needs of an attack and its defence, thick armour, and the re-rolls of both if any.
type HitsKey = (u32, bool, Option<[Reroll; 2]>);

/// A vehicle's type, and the movement points, hex, facing and place that a unit sets out with.
type RoutesKey = (Option<u8>, u16, Hex, Option<Direction>, Place);

/// A weapon, and what the unit was when that was worked out.
type Armed = (Kind, Option<Weapon>);

pub struct Memo<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    #[inline]
    pub fn get(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        let known = self.0.borrow().get(&key).cloned();
        known.unwrap_or_else(|| self.learn(key, work_out))
    }

    #[cold]
    fn learn(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        let value = work_out();
        self.0.borrow_mut().insert(key, value.clone());
        value
    }
}

#[derive(Default)]
pub struct Cache {
    /// For each unit, its weapons by whether it lobs and by the class of its target.
    weapons: RefCell<Vec<[[Option<Armed>; 3]; 2]>>,
    /// Defence dice under the built-in rules.
    pub(super) defences: Memo<DefenceKey, f32>,
    hits: Memo<HitsKey, [f32; HIT_COUNTS]>,
    assaults: Memo<([ForceKey; 2], u8), AssaultOdds>,
    distances: Memo<(Mobility, Hex), Arc<[u16]>>,
    routes: Memo<RoutesKey, Arc<Routes>>,
    arrivals: Cell<usize>,
}

impl Cache {
    /// `unit`'s weapon against a class of `target`. It is worked out again when the unit has changed.
    #[inline]
    pub(super) fn weapon(
        &self,
        unit: &Unit,
        target: TargetClass,
        lobs: bool,
        work_out: impl FnOnce() -> Option<Weapon>,
    ) -> Option<Weapon> {
        let mut weapons = self.weapons.borrow_mut();
        if weapons.len() <= unit.id.index() {
            weapons.resize(unit.id.index() + 1, Default::default());
        }
        match &mut weapons[unit.id.index()][usize::from(lobs)][target as usize] {
            Some((kind, weapon)) if *kind == unit.kind => *weapon,
            stale => stale.insert((unit.kind, work_out())).1,
        }
    }

    /// The chance of each number of hits on one of `volley`'s targets.
    pub fn hits(&self, volley: &Volley, target: usize) -> [f32; HIT_COUNTS] {
        let defence = &volley.defences[target];
        let dice =
            if defence.fighter.kind.is_vehicle() { volley.vehicle_dice } else { volley.pool.dice };
        let rolls = u32::from_le_bytes([dice, volley.need, defence.pool.dice, defence.need]);
        let rerolls = Some([volley.pool.reroll, defence.pool.reroll])
            .filter(|it| *it != [Reroll::default(); 2]);
        self.hits.get((rolls, defence.thick_armour, rerolls), || {
            let mut chances = [0.0; HIT_COUNTS];
            for (hits, chance) in
                Fire::new(volley).hit_chances(volley, target).into_iter().enumerate()
            {
                chances[hits.min(HIT_COUNTS - 1)] += chance as f32;
            }
            chances
        })
    }

    pub fn assault(&self, melee: &Melee) -> AssaultOdds {
        let forces = melee.forces.each_ref().map(|force| {
            let first = force
                .vehicles
                .first()
                .map(|it| (it.armour.pool.dice, it.armour.thick_armour, it.fatal_hits));
            (
                (force.pool.dice, force.need, force.pool.reroll),
                force.figures,
                force.vehicles.len(),
                first,
            )
        });
        self.assaults.get((forces, melee.cover.dice), || {
            let ends = odds::walk(Assault::new(melee), melee);
            let hits_on = |role| odds::mean(&ends, |end| end.hits_on(role).into()) as f32;
            let wins = odds::chance(&ends, |end| end.attacker_wins(melee)) as f32;
            AssaultOdds { wins, scored: hits_on(Role::Defender), taken: hits_on(Role::Attacker) }
        })
    }

    /// For each hex, the thirds of a movement point that the terrain puts between it and `goal`.
    pub fn distances(&self, board: Board<'_>, kind: Kind, goal: Hex) -> Arc<[u16]> {
        self.distances.get((board.rules().mobility(kind), goal), || flood(board, kind, goal))
    }

    pub fn distance(&self, board: Board<'_>, kind: Kind, from: Hex, goal: Hex) -> u16 {
        self.distances(board, kind, goal)[board.setup.map.index(from)]
    }

    /// The routes of a `mover` that has yet to set out, if the map had no other unit and no marker.
    pub fn open_routes(&self, mover: &Mover<'_>) -> Arc<Routes> {
        let Progress { hex, facing, place, .. } = mover.start;
        let place =
            if matches!(place, Place::Aboard(_)) { Place::Aboard(UnitId(0)) } else { place };
        let facing = mover.has_facing.then_some(facing);
        if self.arrivals.get() > MOST_ARRIVALS {
            self.routes.0.borrow_mut().clear();
            self.arrivals.set(0);
        }
        self.routes.get(
            (vehicle_type(mover.unit.kind), mover.allowance, hex, facing, place),
            || {
                let (setup, markers) = (mover.board.setup, Markers::default());
                let state =
                    &State { markers: vec![markers; setup.map.area()].into(), ..State::new(setup) };
                let start =
                    Progress { facing: facing.unwrap_or_default(), place, markers, ..mover.start };
                let routes = Routes::new(&mover.on(Board { setup, state }), start).compact();
                self.arrivals.set(self.arrivals.get() + routes.size());
                Arc::new(routes)
            },
        )
    }
}

/// All that a route over an empty map depends on in a kind of unit.
fn vehicle_type(kind: Kind) -> Option<u8> {
    if let Kind::Vehicle(index) = kind { Some(index) } else { None }
}

fn flood(board: Board<'_>, kind: Kind, goal: Hex) -> Arc<[u16]> {
    let map = &board.setup.map;
    let mut costs = vec![u16::MAX; map.area()];
    // A vehicle that cannot enter the goal makes for the hexes around it.
    let barred = !board.setup.can_stand(kind, goal);
    let around = goal.neighbours().into_iter().filter(|&hex| barred && map.contains(hex));
    let mut open: BinaryHeap<_> =
        around.map(|hex| Reverse((THIRDS, hex))).chain([Reverse((0, goal))]).collect();
    while let Some(Reverse((cost, hex))) = open.pop() {
        if cost >= costs[map.index(hex)] {
            continue;
        }
        costs[map.index(hex)] = cost;
        for direction in Direction::ALL {
            let from = hex.step(direction);
            if map.contains(from)
                && let Ok(step) = board.setup.terrain_cost(kind, from, direction.opposite())
            {
                open.push(Reverse((cost.saturating_add(step), from)));
            }
        }
    }
    for hex in map.hexes() {
        let cost = &mut costs[map.index(hex)];
        *cost = (*cost).min(NO_WAY + THIRDS * u16::from(hex.distance(goal)));
    }
    costs.into()
}
