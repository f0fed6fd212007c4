//! Tables and quick tests must agree with the plain working that they stand in for.

use sandtable_core::testing::bot_game;
use sandtable_core::{Bot, BySide};
use sandtable_tide_of_iron::combat::{Mode, Volley, Working};
use sandtable_tide_of_iron::play::{Mover, Progress, Trigger};

use crate::scenarios::built_in;
use crate::table::*;

const MODES: [Mode; 6] = [
    Mode::Concentrated,
    Mode::FireAndMove,
    Mode::Overwatch,
    Mode::ReturnFire,
    Mode::FreshOpFire,
    Mode::FatiguedOpFire,
];

/// Checks every few positions of a loosely played game of each scenario, under each preset.
fn in_many_positions(mut check: impl FnMut(Board<'_>)) {
    for (scenario, preset) in
        TideOfIron::SCENARIOS.iter().flat_map(|it| [(it, "house"), (it, "base")])
    {
        let setup = &built_in(scenario.id, preset);
        let game = bot_game::<TideOfIron>(setup, BySide { a: Bot::Easy, b: Bot::Random }, 1);
        game.step_by(3).for_each(|(_, state)| check(Board { setup, state: &state }));
    }
}

/// All of a volley but its working.
fn numbers(volley: &Volley) -> String {
    let Volley { attack, pool, need, vehicle_dice, cost, defences, .. } = volley;
    let defences: Vec<_> = defences.iter().map(|it| (it.fighter, it.pool.dice, it.need)).collect();
    format!("{:?}", (attack, pool.dice, pool.reroll, need, vehicle_dice, cost, defences))
}

#[test]
fn the_shots_that_are_listed_are_those_that_the_rules_allow() {
    let mut seen = 0;
    in_many_positions(|board| {
        let units = board.state.units.iter().filter(|it| it.is_on_map());
        for (unit, mode) in units.clone().flat_map(|unit| MODES.map(|mode| (unit, mode))) {
            for target in units.clone() {
                let mut allowed = Vec::new();
                for &attack in board.attack_choices(target) {
                    for &weapons in board.weapon_choices(unit, mode) {
                        let shot = Shot::new(Firer { unit: unit.id, weapons }, target.id, attack);
                        let volley = board.volley(unit, &[], &shot, mode, Working::Shown);
                        allowed.extend(volley.ok().map(|it| (shot, numbers(&it))));
                    }
                }
                let listed = board.shots_at(unit, target, mode);
                let listed = listed.map(|it| (it.shot(), numbers(&it.volley(board.rules()))));
                assert_eq!(listed.collect::<Vec<_>>(), allowed);
                seen += allowed.len();
            }
        }
    });
    assert!(seen > 1_000);
}

#[test]
fn no_op_fire_is_overlooked() {
    let mut seen = 0;
    in_many_positions(|board| {
        let Some(active) = &board.state.activation else { return };
        let side = !board.unit(active.unit).side;
        for trigger in [Trigger::Movement, Trigger::Firing] {
            let all = board.op_fire_targets(trigger).flat_map(|target| {
                board.standing(side).flat_map(move |unit| board.reactions(unit, target, trigger))
            });
            let listed: Vec<_> = board.op_shots(side, trigger).iter().map(|it| it.shot()).collect();
            assert_eq!(listed, all.map(|it| it.shot()).collect::<Vec<_>>());
            seen += listed.len();
        }
    });
    assert!(seen > 100);
}

#[test]
fn a_first_step_is_refused_only_across_a_doubtful_side() {
    in_many_positions(|board| {
        let units = board.state.units.iter().filter(|it| it.stands());
        let movers = units.flat_map(|unit| MovingAction::ALL.map(|it| Mover::new(board, unit, it)));
        for mover in movers.flatten() {
            for facing in Direction::ALL {
                let hex = mover.unit.hex.step(facing);
                let at = Progress { place: Place::Open, facing, ..mover.start };
                let is_doubtful = mover.doubtful_sides().any(|side| side == facing);
                match board.setup.map.contains(hex) {
                    true => assert!(is_doubtful || mover.step(at, MoveStep::To(hex)).is_ok()),
                    false => assert!(!is_doubtful),
                }
            }
        }
    });
}

#[test]
fn the_tables_of_a_set_up_agree_with_its_data() {
    for scenario in TideOfIron::SCENARIOS {
        let setup = built_in(scenario.id, "house");
        let (rules, map) = (&setup.rules, &setup.map);
        for (index, nation) in (0..).zip(&rules.data.nations) {
            for figure in Figure::ALL {
                let listed = nation.figures.get(&figure).unwrap_or(&rules.data.figures[figure]);
                assert_eq!(rules.figure(index, figure), listed);
            }
        }
        for (index, vehicle) in (0..).zip(&rules.data.vehicles) {
            use Trait::*;
            for wanted in [Heavy, Tank, Turret, ThickArmour, Truck] {
                assert_eq!(rules.has_trait(Kind::Vehicle(index), wanted), vehicle.is(wanted));
            }
        }
        for side in Side::BOTH {
            assert!(setup.roster_of(side).map(|(id, _)| id.index()).eq(setup.units_of(side)));
        }
        for from in map.hexes() {
            for to in map.hexes() {
                let side = Direction::ALL.into_iter().find(|&side| from.step(side) == to);
                assert_eq!(from.side_towards(to), side);
                assert_eq!(map.line(from, to).distance, from.distance(to));
                assert_eq!(map.line(from, to).is_clear(), map.line(to, from).is_clear());
            }
        }
    }
}
