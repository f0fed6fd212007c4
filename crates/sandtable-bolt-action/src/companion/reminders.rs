//! The rules to bear in mind at each point. Those that change a roll are in its working instead.

use sandtable_core::scoring::Deed;
use sandtable_core::{Modifier, Modifiers, Side};

use crate::combat::Working;
use crate::model::{Characteristic, Nation, Trait, UnitId, WeaponTrait, rules};
use crate::play::{Board, DecisionPoint, Trip};
use crate::show;

/// The traits that bear on a move.
const ON_THE_MOVE: [Trait; 7] = {
    use Trait::*;
    [Fieldcraft, Amphibious, Recce, FastReverse, TurnOnTheSpot, TankRiders, BehindEnemyLines]
};

/// The traits that bear on who may fire, and at what.
const IN_FIRING: [Trait; 6] = {
    use Trait::*;
    [ArtilleryObserver, AirObserver, Cavalry, NoFireOnAdvance, OneWeaponAtATime, Turntable]
};

/// The national rules of `side`. One that a switch has changed is given as that switch.
pub fn of_side(board: Board, side: Side) -> Vec<Modifier> {
    let force = &board.setup.forces[side];
    let family = match force.nation {
        Some(Nation::Us) => "BA-NAT-US-",
        Some(Nation::SovietUnion) => "BA-NAT-SU-",
        Some(Nation::GreatBritain) => "BA-NAT-GB-",
        Some(Nation::Germany) => "BA-NAT-DE-",
        Some(Nation::Japan) => "BA-NAT-JP-",
        _ => return Vec::new(),
    };
    let unchosen =
        Characteristic::RULES.into_iter().filter(|it| Some(it.0) != force.characteristic);
    let national = rules::ALL.iter().filter(|rule| rule.id().starts_with(family));
    let held = national.filter(|&&rule| unchosen.clone().all(|it| it.1 != rule));
    let on = board.setup.switches.ids();
    let switches = rules::Switches::ALL.iter().filter(|it| on.contains(&it.rule.id()));
    let mut all = Vec::new();
    for rule in held {
        let switch = switches.clone().find(|it| it.replaces.contains(rule));
        let in_force = switch.map_or(*rule, |it| it.rule);
        if all.iter().all(|it: &Modifier| it.rule != in_force) {
            all.push(in_force.remark(rules::short_title(in_force)));
        }
    }
    all
}

pub fn before_the_battle(board: Board) -> Vec<Modifier> {
    let (mission, mut all) = (&board.setup.mission, Modifiers::new());
    let anyone_has = |wanted| board.setup.unit_ids().any(|unit| board.has(unit, wanted));
    all.note(true, board.battle().rule(), rules::short_title(board.battle().rule()));
    all.note(true, rules::DEPLOYMENT, "deployment");
    all.note(mission.hidden.a || mission.hidden.b, rules::HIDDEN, "hidden set-up");
    all.note(anyone_has(Trait::Infiltrator), rules::INFILTRATOR, "Infiltrators");
    all.note(anyone_has(Trait::BehindEnemyLines), rules::BEHIND_ENEMY_LINES, "Behind Enemy Lines");
    all.into_vec()
}

pub fn at(board: Board, question: &DecisionPoint) -> Vec<Modifier> {
    let mut all = Modifiers::new();
    match *question {
        DecisionPoint::Order(None) => {
            let is_slow = |unit| board.awaits_order(unit) && board.has(unit, Trait::SlowLoad);
            let waits = |unit| is_slow(unit) && !board.position.has_ordered[board.side(unit)];
            all.note(
                board.setup.unit_ids().any(waits),
                rules::SLOW_LOAD,
                "Slow Load cannot go first",
            );
        }
        DecisionPoint::Snap(action) => {
            all.note(board.has_blitzkrieg(action.unit), rules::BLITZKRIEG, "Blitzkrieg: one more")
        }
        DecisionPoint::Move(trip) => moving(board, trip, &mut all),
        DecisionPoint::Shoot { unit, .. } => shooting(board, unit, &mut all),
        DecisionPoint::React { target, .. } | DecisionPoint::Charged { target, .. } => {
            all.extend(show::special_rules(board, target))
        }
        _ => {}
    }
    all.into_vec()
}

fn moving(board: Board, trip: Trip, all: &mut Modifiers) {
    let (unit, victory) = (trip.unit, board.setup.victory());
    let remark = board.worked_rates(trip, false, all).remark;
    all.extend(remark);
    note_traits(board, unit, &ON_THE_MOVE, all);
    let is_hidden = |enemy| board.unit(enemy).hidden;
    let may_spot = board.fielded(!board.side(unit)).any(is_hidden);
    all.note(may_spot, rules::HIDDEN, "it may spot a hidden unit");
    let takes = board.takes_objectives(unit);
    all.note(
        takes && victory.rewards(Deed::Objective),
        rules::OBJECTIVES,
        "it may take an objective",
    );
    all.note(takes && victory.rewards(Deed::Marker), rules::TOP_SECRET, "it may carry the marker");
    all.note(board.needs_an_escort(unit), rules::ENEMY_PROXIMITY, "keep it near a friend");
}

fn shooting(board: Board, unit: UnitId, all: &mut Modifiers) {
    let is_fixed = board.team_weapon(unit).is_some_and(|it| it.is(WeaponTrait::Fixed));
    all.note(is_fixed || board.profile(unit).gun.is_some(), rules::FIXED, "fixed: mind its arc");
    all.note(!board.profile(unit).mounts().is_empty(), rules::ARCS, "only weapons that bear");
    all.note(board.working_spotter(unit).is_some(), rules::SPOTTER, "its spotter may see for it");
    note_traits(board, unit, &IN_FIRING, all);
    let calls = |kind, nation| board.has(unit, kind) && board.is_of(board.side(unit), nation);
    let is_supported =
        calls(Trait::ArtilleryObserver, Nation::GreatBritain) && !board.switches().old_britain;
    let has_two = [
        (calls(Trait::AirObserver, Nation::Us), rules::AIR_SUPERIORITY),
        (is_supported, rules::ARTILLERY_SUPPORT),
    ];
    has_two.into_iter().for_each(|(holds, rule)| all.note(holds, rule, rules::short_title(rule)));
    let state = board.unit(unit);
    all.note(state.turret_jammed.is_some(), rules::TURRET_JAM, "its turret is jammed");
    all.note(state.ranging.is_some(), rules::INDIRECT, "it is ranging in");
    all.note(state.hidden, rules::HIDDEN, "firing gives it away");
}

fn note_traits(board: Board, unit: UnitId, traits: &[Trait], all: &mut Modifiers) {
    let own = traits.iter().filter(|&&it| board.has(unit, it));
    all.extend(own.filter_map(|it| it.rule()).map(|(rule, label)| rule.remark(label)));
}
