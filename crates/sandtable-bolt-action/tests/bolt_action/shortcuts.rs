//! What is remembered or settled by a quick test must agree with the plain working.

use std::collections::BTreeSet;

use sandtable_bolt_action::BoltAction;
use sandtable_bolt_action::combat::{Resolution, ShotOdds};
use sandtable_bolt_action::model::{Body, Decision, INCH, Kind, Segment, UnitId};
use sandtable_bolt_action::play::{
    Board, DecisionPoint, FirePlan, Place, Position, Stance, Trip, is_chain,
};
use sandtable_core::odds::Method;
use sandtable_core::testing::bot_game;
use sandtable_core::{Bot, BySide, Content, Input, Log};

use crate::conformance::built_in;

/// Checks each pair of enemies, at every few inputs of a loosely played game of some scenarios.
fn between_enemies(every: usize, mut check: impl FnMut(Board<'_>, UnitId, UnitId)) {
    for (scenario, preset) in BoltAction::SCENARIOS.iter().zip(["3e", "3e", "2e", "3e"]) {
        let setup = &built_in(scenario.text, preset);
        let game = bot_game::<BoltAction>(setup, BySide { a: Bot::Easy, b: Bot::Quick }, 1);
        for (_, state) in game.step_by(every) {
            let board = state.board(setup);
            for one in board.all_fielded() {
                board.fielded(!board.side(one)).for_each(|other| check(board, one, other));
            }
        }
    }
}

#[test]
fn what_a_position_has_measured_is_never_out_of_date() {
    let measures = |board: Board<'_>, one, other| {
        let sighting = board.sighting(one, other);
        let sight = (Vec::from_iter(sighting.ranges()), sighting.is_masked(), sighting.cover());
        (sight, board.sees(one, other), board.bounds(one), board.is_in_formation(one))
    };
    between_enemies(3, |board, one, other| {
        let units = board.position.units.to_vec().into();
        let fresh = Board { position: &Position { units, ..board.position.clone() }, ..board };
        assert_eq!(measures(board, one, other), measures(fresh, one, other));
    });
}

#[test]
fn men_see_and_range_each_other_as_every_line_between_them_says() {
    let mut seen = [0; 2];
    between_enemies(11, |board, one, other| {
        let are_men = |it| board.place(it) == Place::Table && board.kind(it) == Kind::Infantry;
        if !are_men(one) || !are_men(other) || board.team_weapon(one).is_some() {
            return;
        }
        let lines = board.sightlines(one, Some(other), [board.setup.table.bounds(); 2]);
        let line = |from: Body, to: Body| Segment(from.centre(), to.centre());
        let visible = |from| {
            let lines = &lines;
            board.bodies(other).filter(move |&to| !lines.is_blocked(line(from, to)))
        };
        let range = |from: Body| {
            visible(from)
                .filter(|&to| !lines.is_masked(line(from, to)))
                .map(|to| from.gap(to))
                .min()
        };
        assert!(board.sighting(one, other).ranges().eq(board.bodies(one).map(range)));
        let sees = board.bodies(one).flat_map(visible).next().is_some();
        assert_eq!(board.sees(one, other), sees);
        seen[usize::from(sees)] += 1;

        let models = board.unit(one).models.iter();
        assert_eq!(board.is_in_formation(one), is_chain(models.map(|it| it.base())));
    });
    assert!(seen.iter().all(|&count| count > 500), "{seen:?}");
}

#[test]
fn the_gap_between_two_units_is_that_of_their_nearest_models() {
    between_enemies(23, |board, one, other| {
        let gaps = board.bodies(one).flat_map(|own| board.bodies(other).map(move |it| own.gap(it)));
        let gap = gaps.min().unwrap();
        assert_eq!(board.gap(one, other), gap);
        for length in [gap - 1, gap, 12 * INCH] {
            assert_eq!(board.within(one, length, other), gap <= length);
        }
    });
}

#[test]
fn the_aims_that_are_listed_are_those_that_fire_to_some_effect() {
    let mut seen = [0; 2];
    between_enemies(23, |board, firer, target| {
        let stance = Stance::Fire;
        let legal = board.aims_at(firer, stance, target);
        assert_eq!(board.can_fire_at(firer, stance, target), !legal.is_empty());
        for (aim, refusal) in board.ways_to_aim(firer, stance, target).unwrap_or_default() {
            let attack = board.attack(&FirePlan { firer, stance, aims: vec![aim] }, target);
            let tells = attack.is_some_and(|it| !it.is_futile());
            assert_eq!(
                [legal.contains(&aim), refusal.is_none()],
                [tells; 2],
                "{aim:?} {refusal:?}"
            );
            seen[usize::from(tells)] += 1;
        }
    });
    assert!(seen.iter().all(|&count| count > 500), "{seen:?}");
}

#[test]
fn the_rules_that_deny_targets_are_those_of_every_refusal() {
    let mut seen = BTreeSet::new();
    between_enemies(13, |board, firer, other| {
        let enemies = || board.fielded(!board.side(firer));
        let stances = [Stance::Fire, Stance::Advance { moved: true }, Stance::LateAmbush];
        for stance in stances.into_iter().filter(|_| enemies().next() == Some(other)) {
            let refusals = enemies().flat_map(|it| match board.ways_to_aim(firer, stance, it) {
                Ok(ways) => ways.into_iter().filter_map(|way| way.1).collect(),
                Err(refusal) => vec![refusal],
            });
            let all: BTreeSet<_> = refusals.map(|it| it.rule).collect();
            let mut found = board.rules_denying_targets(firer, stance);
            found.sort();
            assert!(found.iter().eq(&all), "{found:?} and {all:?}");
            seen.extend(all);
        }
    });
    assert!(seen.len() >= 7, "{seen:?}");
}

#[test]
fn an_ambush_is_offered_wherever_the_end_of_a_move_can_be_fired_at() {
    let mut seen = [0; 2];
    for (scenario, seed) in
        BoltAction::SCENARIOS.iter().flat_map(|it| [1, 2, 3, 4].map(|seed| (it, seed)))
    {
        let setup = &built_in(scenario.text, "3e");
        let bots = BySide::from_fn(|_| Bot::Random);
        let game = Vec::from_iter(bot_game::<BoltAction>(setup, bots, seed));
        for ((_, before), (input, _)) in game.iter().zip(&game[1..]) {
            let (Some((_, &DecisionPoint::Move(trip))), Input::Decision(_, Decision::Move(way))) =
                (before.question(), input)
            else {
                continue;
            };
            let board = before.board(setup);
            let offered = board.ambushers_of(trip, way);
            if trip != Trip::ordered(trip.unit, trip.order)
                || board.place(trip.unit) != Place::Table
            {
                continue;
            }
            let mut position = board.position.clone();
            let mover = &mut position.units[trip.unit.index()];
            mover.stand_at(way.ends());
            mover.hidden = false;
            let then = Board { position: &position, ..board };
            for unit in
                board.ambushers(trip.unit).filter(|_| board.kind(trip.unit) == Kind::Infantry)
            {
                let has_shot = then.can_fire_at(unit, Stance::Against(trip.unit), trip.unit);
                assert!(!has_shot || way.paths.is_empty() || offered.contains(&unit));
                seen[usize::from(has_shot)] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn the_two_halves_of_an_attack_give_the_odds_of_the_whole() {
    let mut seen = 0;
    between_enemies(97, |board, firer, target| {
        let aims = board.usual_aims(firer, Stance::Fire, target);
        let Some(attack) = board.attack(&FirePlan { firer, stance: Stance::Fire, aims }, target)
        else {
            return;
        };
        let figures = |odds: &ShotOdds| [odds.destroyed, odds.mean_casualties(), odds.pinned()];
        let (start, mut whole) = (Resolution::start(&attack, &mut Log::off()), ShotOdds::default());
        whole.add_walked(start.clone(), &attack, 1.0, &mut Method::Exact);
        let mut missing = figures(&whole);
        for (firing, chance) in start.firing.ends(&attack) {
            let after = figures(&ShotOdds::after(firing, &attack));
            missing.iter_mut().zip(after).for_each(|(left, part)| *left -= chance * part);
        }
        assert!(missing.iter().all(|it| it.abs() < 1e-9), "{missing:?} of {attack:?}");
        seen += 1;
    });
    assert!(seen > 200, "{seen}");
}
