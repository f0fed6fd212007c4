//! The special rules and conditions that a unit's card lists.

use sandtable_core::Modifier;

use crate::model::{Kind, Trait, UnitId, rules};
use crate::play::Board;

pub fn special_rules(board: Board, id: UnitId) -> Vec<Modifier> {
    let unit = board.unit(id);
    let conditions = [
        (
            board.profile(id).command.is_some(),
            if board.kind(id) == Kind::Vehicle {
                rules::COMMAND_VEHICLE.remark("Command vehicle")
            } else {
                rules::OFFICER.remark("Officer")
            },
        ),
        (board.is_spotter(id), rules::SPOTTER.remark("Spotter")),
        (unit.leader_dead, rules::LEADER.remark("Leader dead")),
        (unit.hidden, rules::HIDDEN.remark("Hidden")),
        (unit.immobilised, rules::DAMAGE_RESULTS.remark("Immobilised")),
        (unit.turret_jammed.is_some(), rules::TURRET_JAM.remark("Turret jammed")),
        (unit.spent != 0, rules::FLAME.remark("Out of fuel")),
        (unit.ranging.is_some(), rules::INDIRECT.remark("Ranging in")),
        (!board.is_in_formation(id), rules::COHERENCY.remark("Formation broken")),
    ];
    let traits = board
        .traits(id)
        .into_iter()
        .filter_map(Trait::rule)
        .map(|(rule, label)| rule.remark(label));
    traits
        .chain(conditions.into_iter().filter(|(holds, _)| *holds).map(|(_, remark)| remark))
        .collect()
}
