//! What an appraisal of a game measures. The weights are in `data/appraisal.toml`. It measures by
//! the bots' plain weights, so that fitting `quick` does not change what is measured.

use std::sync::LazyLock;

use sandtable_core::appraisal::{Appraisal, Claims, Contest, Facts, Scales};
use sandtable_core::scoring::Deed;
use sandtable_core::{BySide, Side};

use crate::bots::goals::{most_points, points_for};
use crate::bots::keys::Incoming;
use crate::bots::rough_fire::RoughFire;
use crate::bots::{Cache, Weights};
use crate::model::{Condition, Hex, MovingAction, Place, Status, THIRDS, Unit};
use crate::play::{Board, Phase, Pile};

/// The share of its strength that a unit keeps at each step of suppression or damage.
const VIGOUR: [f32; 3] = [1.0, 0.8, 0.55];
/// About half a squad. Added to divisors, so that a tiny force does not count as a full lead.
const A_FEW_MEN: f32 = 3.0;
/// A unit's hold on an objective is halved at this many moves from it.
const MOVES_TO_HALVE: f32 = 0.9;
const EACH_SAVE: f32 = 0.45;
/// How much a deed that is within reach counts, beside one that is done.
const HOPE: f32 = 0.7;

sandtable_core::terms! {
    /// What the result of a game is foretold from.
    Fact {
        /// 1 if side A attacks, or else -1.
        Attacker: Either,
        /// Where the result would stand if nothing more changed hands, and who would win by it.
        Standing: Good,
        Ahead: Good,
        Squads: Asset,
        Vehicles: Asset,
        Fresh: Good,
        Watching: Good,
        /// The best shots of the units that have yet to act, and of all.
        FireToCome: Good,
        Fire: Good,
        Income: Good,
        /// Command points and cards in hand.
        Means: Good,
        Initiative: Good,
    }
}

sandtable_core::terms! {
    /// What the last holder of an objective is foretold from.
    Claim {
        /// Who would hold it if the round ended now.
        Held: Good,
        /// The same, if a fresh unit in reach were to walk into it while it is empty.
        Claimant: Good,
        Garrison: Good,
        /// Who has more strength near it, and who can get there before the end.
        Nearby: Good,
        InTime: Good,
        /// Held, and out of the enemy's reach.
        Safe: Good,
        Strength: Good,
    }
}

static SCALES: LazyLock<[Scales; 2]> = LazyLock::new(|| {
    let file = include_str!("../../../data/appraisal.toml");
    Scales::read(file, ["points", "ground"], Claim::TERMS, Fact::TERMS)
});

fn sign(side: Side) -> f32 {
    if side == Side::A { 1.0 } else { -1.0 }
}

fn strength(board: Board<'_>, unit: &Unit) -> f32 {
    Weights::PLAIN.worth(board.rules(), unit.kind) * VIGOUR[unit.condition.steps()]
}

/// `amounts` as side A's lead, from -1 to 1.
fn lead(amounts: BySide<f32>, floor: f32) -> f32 {
    (amounts.a - amounts.b) / (amounts.a + amounts.b + floor)
}

pub fn appraise(board: Board<'_>, cache: &Cache) -> Appraisal {
    let (scenario, state) = (&board.setup.scenario, board.state);
    let rough = RoughFire::new(board, &Weights::PLAIN, cache);
    let (mut facts, mut alive, mut unspent) = (Facts::default(), A_FEW_MEN, 0.0);
    for unit in state.units.iter().filter(|unit| unit.place != Place::Lost) {
        let mut add = |fact: Fact, worth: f32| facts[fact as usize] += sign(unit.side) * worth;
        let (strength, shot) = (strength(board, unit), rough.best_shot(unit));
        add(if unit.kind.is_vehicle() { Fact::Vehicles } else { Fact::Squads }, strength);
        add(Fact::Fire, shot);
        add(Fact::Watching, if unit.status == Status::OpFire { strength } else { 0.0 });
        alive += strength;
        if unit.can_act() {
            add(Fact::FireToCome, shot);
            add(Fact::Fresh, if unit.condition.is_suppressed() { 0.0 } else { strength });
            unspent += strength;
        }
    }
    facts.iter_mut().for_each(|fact| *fact /= alive);
    let in_action = matches!(state.phase, Phase::Action { .. });
    let incomes_left = f32::from(scenario.rounds.saturating_sub(state.round) + u8::from(in_action));
    let rounds_left = (incomes_left - 1.0).max(0.0);

    let attacker = sign(!scenario.defender);
    let keys = scenario.objectives.iter().filter(|it| it.key).count() as f32;
    let richest = scenario.objectives.iter().map(|it| it.victory).max().unwrap_or(0).max(1);
    let point = match board.setup.awards[..] {
        [] => 1.0 / f32::from(richest),
        _ => 1.0 / f32::max(most_points(board) / incomes_left.max(1.0), 1.0),
    };
    let hold = scenario.victory.hold.filter(|_| scenario.victory.is_by_keys());
    let banked = match hold {
        Some(needed) => attacker * (keys + 1.0 - 2.0 * f32::from(needed)),
        None => {
            point
                * (f32::from(state.points.a.victory)
                    - f32::from(state.points.b.victory)
                    - attacker / 2.0)
                + point * own_scoring(board, cache, incomes_left)
        }
    };
    let strength = facts[Fact::Squads as usize] + facts[Fact::Vehicles as usize];
    let (mut contests, mut standing, mut stakes) = (smallvec::SmallVec::new(), banked, 0.0);
    let for_any = points_for(board, Deed::Objective);
    for (objective, &controller) in scenario.objectives.iter().zip(&state.control) {
        let occupier = board.units_at(objective.hex).next().map(|unit| unit.side);
        let holder = occupier.or(controller);
        facts[Fact::Income as usize] +=
            holder.map_or(0.0, |it| sign(it) * f32::from(objective.command_for(it)) / 8.0);
        // What the attacker has not taken counts for the defender.
        let (stake, holder) = match hold {
            Some(_) => (f32::from(u8::from(objective.key)), holder.or(Some(scenario.defender))),
            None => {
                let extra = point * for_any + if objective.key { incomes_left } else { 0.0 };
                (point * f32::from(objective.victory) * incomes_left + extra, holder)
            }
        };
        if objective.key || hold.is_none() && (objective.victory > 0 || for_any > 0.0) {
            let mut claims = claims(board, &rough, cache, objective.hex, holder, rounds_left);
            claims[Claim::Strength as usize] = strength;
            let holder = holder.map_or(0.0, sign);
            contests.push(Contest { stake, holder, claims });
            (standing, stakes) = (standing + stake * holder, stakes + stake);
        }
    }
    let standing = (standing / f32::max(stakes, 1.0)).clamp(-2.0, 2.0);
    let means = |side: Side| {
        let hand = board.cards_in(side, Pile::Hand).count() as f32;
        (f32::from(state.points[side].command.min(10)) + hand.min(5.0)) / 10.0
    };
    facts[Fact::Attacker as usize] = attacker;
    facts[Fact::Standing as usize] = standing;
    facts[Fact::Ahead as usize] = standing / (standing.abs() + 0.15);
    facts[Fact::Means as usize] = means(Side::A) - means(Side::B);
    facts[Fact::Initiative as usize] = 0.2 * sign(state.initiative);
    Appraisal {
        scales: &SCALES[usize::from(hold.is_some())],
        turns_to_go: rounds_left + unspent / alive,
        facts,
        contests,
        banked,
        tie_break: 0.0,
    }
}

/// Side A's lead in the scenario's own scoring, objectives aside: what is earned, and a share of what
/// is within reach.
fn own_scoring(board: Board<'_>, cache: &Cache, moves_left: f32) -> f32 {
    let (setup, mut lead) = (board.setup, 0.0);
    for (award, side) in setup.awards.iter().flat_map(|it| Side::BOTH.map(|side| (it, side))) {
        if !award.is_open_to(side) || award.deed == Deed::Objective {
            continue;
        }
        let prospect = |unit: &Unit| {
            let nearest = setup.area(award, side).iter().min_by_key(|it| it.distance(unit.hex));
            let reach = THIRDS * u16::from(board.allowance(unit, MovingAction::Advance));
            let way =
                nearest.map_or(u16::MAX, |&to| cache.distance(board, unit.kind, unit.hex, to));
            (1.0 - f32::from(way) / (f32::from(reach) * moves_left).max(1.0)).max(0.0)
        };
        let units = board.state.units.iter().filter(|it| it.side == side && it.is_on_map());
        let met = board.count(award, side) as f32;
        let expected = match award.deed {
            Deed::Exit => met + HOPE * units.map(prospect).sum::<f32>(),
            Deed::UnitInArea => (1.0 - HOPE) * met + HOPE * units.map(prospect).sum::<f32>(),
            Deed::Area => (1.0 - HOPE) * met + HOPE * units.map(prospect).fold(0.0, f32::max),
            _ => met,
        };
        lead += sign(side)
            * expected
            * f32::from(award.worth(board.state.round, setup.scenario.rounds));
    }
    lead
}

fn claims(
    board: Board<'_>,
    rough: &RoughFire,
    cache: &Cache,
    hex: Hex,
    holder: Option<Side>,
    rounds_left: f32,
) -> Claims {
    let (mut near, mut garrison, mut in_time) =
        <(BySide<f32>, BySide<f32>, BySide<f32>)>::default();
    let mut in_reach = BySide::<bool>::default();
    for unit in board.state.units.iter().filter(|unit| unit.is_on_map()) {
        let reach = THIRDS * u16::from(board.allowance(unit, MovingAction::Advance));
        let distance = cache.distance(board, unit.kind, unit.hex, hex);
        let (moves, strength) =
            (f32::from(distance) / f32::from(reach.max(1)), strength(board, unit));
        near[unit.side] += strength / (1.0 + moves * moves / (MOVES_TO_HALVE * MOVES_TO_HALVE));
        if unit.hex == hex && unit.stands() {
            let saves = rough.saves(unit, hex, unit.fortification(), Incoming::default());
            garrison[unit.side] += strength * (1.0 + EACH_SAVE * saves);
        }
        let is_mobile = unit.status == Status::Fresh
            && matches!(unit.condition, Condition::Ready | Condition::Light);
        in_reach[unit.side] |= is_mobile && distance <= reach;
        if moves <= rounds_left + f32::from(u8::from(is_mobile)) {
            in_time[unit.side] += strength;
        }
    }
    let held = holder.map_or(0.0, sign);
    let mut claims = Claims::default();
    claims[Claim::Held as usize] = held;
    claims[Claim::Claimant as usize] = match (garrison.a + garrison.b > 0.0, in_reach.a, in_reach.b)
    {
        (false, true, true) => board.side_to_act().map_or(0.0, sign),
        (false, true, false) => sign(Side::A),
        (false, false, true) => sign(Side::B),
        _ => held,
    };
    claims[Claim::Garrison as usize] = lead(garrison, 2.0 * A_FEW_MEN);
    claims[Claim::Nearby as usize] = lead(near, A_FEW_MEN);
    claims[Claim::InTime as usize] = lead(in_time, A_FEW_MEN);
    claims[Claim::Safe as usize] =
        if holder.is_some_and(|it| in_time[!it] == 0.0) { held } else { 0.0 };
    claims
}
