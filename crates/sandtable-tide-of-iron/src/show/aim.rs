//! What a chosen unit can do, and the attacks that it can make on a chosen hex.

use std::collections::BTreeSet;

use sandtable_core::Refusal;
use serde::Serialize;
use ts_rs::TS;

use super::query::Offer;
use super::subsets;
use crate::combat::{Mode, Opening};
use crate::model::{
    Attack, Decision, Figure, Firer, Hex, MovingAction, Shot, Specialization, Unit, UnitId, Weapons,
};
use crate::play::{Board, DecisionPoint, Mover};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Options {
    pub moves: Vec<MoveOption>,
    /// The enemy hexes that it can attack from where it stands.
    pub targets: Vec<Hex>,
    /// The hexes that it can shell or smoke, whether or not an enemy is there.
    pub area: Vec<Hex>,
    /// Its actions that need no hex.
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MoveOption {
    pub action: MovingAction,
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Aim {
    /// Those that are allowed come first.
    pub offers: Vec<Offer>,
    /// The units that could join one of them.
    pub helpers: Vec<UnitId>,
}

pub fn options(board: Board<'_>, unit: &Unit) -> Options {
    let id = unit.id;
    let digs = [true, false].map(|occupy| Decision::Dig { unit: id, occupy });
    let digs = digs
        .into_iter()
        .filter(|_| unit.kind.is(Specialization::Engineer))
        .take(1 + usize::from(board.check_dig(unit).is_ok()));
    let patients = board
        .units_at(unit.hex)
        .filter(|patient| unit.kind.is(Specialization::Medic) && !patient.kind.is_vehicle());
    let decisions = [Decision::PrepareOpFire(id), Decision::Fatigue(vec![id])]
        .into_iter()
        .chain(digs)
        .chain(patients.map(|patient| Decision::Heal { unit: id, patient: patient.id }));
    let in_area = |&hex: &Hex| {
        let shells = unit.kind.has(Figure::Mortar)
            && board.bombardment(unit, hex, Attack::Normal, &[]).is_some();
        shells || board.check_lay_smoke(unit, hex).is_ok()
    };
    Options {
        moves: MovingAction::ALL
            .map(|action| MoveOption { action, refusal: Mover::new(board, unit, action).err() })
            .into(),
        targets: targets(board, unit),
        area: board.setup.map.hexes().filter(in_area).collect(),
        offers: decisions.map(|decision| Offer::new(board, unit.side, decision)).collect(),
    }
}

/// The enemy hexes on which `unit` can make some attack now.
pub fn targets(board: Board<'_>, unit: &Unit) -> Vec<Hex> {
    let hexes: BTreeSet<Hex> = board.standing(!unit.side).map(|enemy| enemy.hex).collect();
    hexes.into_iter().filter(|&hex| can_attack(board, unit, hex, &[])).collect()
}

fn can_attack(board: Board<'_>, unit: &Unit, hex: Hex, with: &[UnitId]) -> bool {
    attacks(board, unit, hex, with).iter().any(|attack| board.allows(attack).is_ok())
}

pub fn aim(board: Board<'_>, unit: &Unit, hex: Hex, with: &[UnitId]) -> Aim {
    let offer = |decision| Offer::new(board, unit.side, decision);
    let mut offers: Vec<Offer> = attacks(board, unit, hex, with).into_iter().map(offer).collect();
    offers.sort_by_key(|offer| offer.choice.refusal.is_some());
    offers.dedup_by(|later, earlier| {
        later.choice.refusal.is_some() && later.choice.refusal == earlier.choice.refusal
    });
    let helps = |&id: &UnitId| can_attack(board, unit, hex, &[id]);
    let friends = board.standing(unit.side).map(|other| other.id);
    Aim { offers, helpers: friends.filter(|&id| id != unit.id).filter(helps).collect() }
}

/// Every attack on `hex` that fits the pending question, allowed or not.
fn attacks(board: Board<'_>, unit: &Unit, hex: Hex, with: &[UnitId]) -> Vec<Decision> {
    let (id, alone) = (unit.id, with.is_empty());
    let near_enemy =
        unit.hex.distance(hex) == 1 && board.units_at(hex).any(|other| other.side != unit.side);
    let assault = near_enemy.then(|| Decision::Assault { unit: id, hex, support: with.into() });
    let shots = |mode| shots(board, unit, hex, with, mode).into_iter();
    match board.question() {
        Some((_, DecisionPoint::Action)) => {
            let mortar = unit.kind.has(Figure::Mortar);
            let kinds = board.rules().attacks().iter().rev();
            let shells = kinds.filter(|_| mortar).map(|&attack| Decision::Bombard {
                unit: id,
                hex,
                attack,
                support: with.into(),
            });
            let smokes = alone
                && (mortar && board.rules().switches.smoke
                    || board.check_lay_smoke(unit, hex).is_ok());
            let moving =
                shots(Mode::FireAndMove).filter(|_| alone && !unit.kind.figures().has_crew());
            (shells.chain(shots(Mode::Concentrated).map(Decision::Fire)))
                .chain(moving.map(Decision::FireAndMove))
                .chain(assault)
                .chain(smokes.then_some(Decision::Smoke { unit: id, hex }))
                .collect()
        }
        Some((_, DecisionPoint::Shoot)) => shots(Mode::FireAndMove).map(Decision::Fire).collect(),
        Some((_, DecisionPoint::OpFire(trigger))) => {
            shots(trigger.mode(unit)).map(Decision::OpFire).collect()
        }
        Some((_, DecisionPoint::Assault)) => assault.into_iter().collect(),
        _ => vec![],
    }
}

/// Direct fire at each enemy in `hex` and, where the rules allow, at each group of them.
fn shots(board: Board<'_>, unit: &Unit, hex: Hex, with: &[UnitId], mode: Mode) -> Vec<Shot> {
    let enemies: Vec<&Unit> = board.units_at(hex).filter(|other| other.side != unit.side).collect();
    let several = board.rules().switches.multi && !mode.is_op_fire();
    let mut groups: Vec<Vec<UnitId>> =
        subsets(enemies.iter().map(|enemy| enemy.id).collect()).collect();
    groups.retain(|group| group.len() == 1 || group.len() > 1 && several);
    groups.sort_by_key(|group| (group.len(), group[0]));
    let mut shots = Vec::new();
    for group in groups {
        let target = board.unit(group[0]);
        let support = with.iter().map(|&id| strongest(board, board.unit(id), target, mode));
        for &attack in board.attack_choices(target) {
            for &weapons in board.weapon_choices(unit, mode) {
                let firers =
                    [Firer { unit: unit.id, weapons }].into_iter().chain(support.clone()).collect();
                shots.push(Shot { firers, targets: group.iter().copied().collect(), attack });
            }
        }
    }
    shots
}

/// A supporting unit with the weapons that suit it best: rapid if it can be, else the strongest.
fn strongest(board: Board<'_>, unit: &Unit, target: &Unit, mode: Mode) -> Firer {
    let rank = |it: &Opening| (it.firer().weapons == Weapons::Rapid, it.strength());
    let best = board.shots_at(unit, target, mode).max_by_key(rank);
    best.map_or(Firer { unit: unit.id, weapons: Default::default() }, |it| it.firer())
}
