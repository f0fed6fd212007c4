//! Zones, reserves, hidden set-up and the preparatory bombardment.

use sandtable_bolt_action::model::{Edge, Facing, Muster, Placement, Spot};

use crate::umpire::*;

/// Deploys a unit with the middle of its first man at this point.
pub fn at(unit: UnitId, men: u8, x: impl Into<f64>, y: impl Into<f64>) -> Decision {
    let (x, y) = (x.into(), y.into());
    let models = (0..men).map(|man| point(x + 1.5 * f64::from(man), y)).collect();
    let spot = Spot::Table { models, facing: Facing::UP };
    Decision::Deploy(vec![Placement { unit, spot, ambush: false }])
}

pub fn reserving(reserves: &[(UnitId, Option<Edge>)]) -> Decision {
    Decision::Muster(Muster { reserves: reserves.to_vec(), aboard: Vec::new() })
}

pub fn pair(mission: &str) -> Layout {
    duel(RIFLEMAN, RIFLEMAN, 30).mission(mission)
}

#[test]
fn units_deploy_as_their_dice_are_drawn_wholly_within_their_zone() {
    covers!(ZONES);
    let mut game = pair("zone_depth = 8").begin();
    game.draw(B).refuse(at(A, 1, 30, 70), ZONES).refuse(Decision::Pass, ZONES);
    game.refuse(at(B, 1, 30, 7.501), ZONES).decide(at(B, 1, 30, 7.5));
    game.refuse(at(A, 1, 30, 64.499), ZONES).decide(at(A, 1, 30, 64.5)).bag(1, 1).done();
}

#[test]
fn a_quarter_keeps_over_12_from_the_centre() {
    let mut game = pair("zones = 'quarters'").begin();
    game.draw(A).refuse(at(A, 1, 40, 70), ZONES).refuse(at(A, 1, 30, 42), ZONES);
    game.decide(at(A, 1, 5, 37)).refuse(at(B, 1, 5, 5), ZONES).decide(at(B, 1, 70, 35));
}

#[test]
fn infiltrators_deploy_last_anywhere_over_12_from_the_enemy() {
    covers!(INFILTRATION);
    let sniper = || pair("zone_depth = 30").with(A, Trait::Infiltrator);
    let mut game = sniper().begin();
    game.asks(Side::B).decide(at(B, 1, 30, 29)).refuse(at(A, 1, 30, 42), INFILTRATION);
    game.refuse(at(A, 1, 30, 16), INFILTRATION).decide(at(A, 1, 30, 42.001));
    sniper().begin().decide(at(B, 1, 30, 29)).decide(at(A, 1, 5, 1));
    sniper().switch("old-unit-rules", true).begin().draw(A).refuse(at(A, 1, 5, 37), ZONES);
}

#[test]
fn infiltrators_measure_to_a_hull_and_in_reserve_are_ordinary_reserves() {
    let mut game = duel(RIFLEMAN, "sherman", 30).with(A, Trait::Infiltrator).begin();
    // The hull is 2″ wide, so its side is at 31.
    game.decide(at(B, 1, 30, 10)).refuse(at(A, 1, 43.5, 10.4), INFILTRATION);
    game.decide(at(A, 1, 43.52, 10.4));

    let layout = pair("deployment = 'meeting-engagement'").a(RIFLEMAN, 0, 0);
    let mut game = layout.with(C, Trait::Infiltrator).begin();
    game.decide(reserving(&[(C, None)])).decide(reserving(&[])).cannot_order(C, Run, RESERVES);
}

#[test]
fn after_the_erratum_a_spotter_infiltrates_unless_his_weapon_is_in_reserve() {
    covers!(INFILTRATING_SPOTTERS);
    let mortar = || duel("medium-mortar: spotter", RIFLES, 12);
    let mustered = |on, reserves: &[_]| {
        let layout = mortar().a("spotter", 0, 0).a(RIFLEMAN, 0, 0);
        let layout = layout.mission("deployment = 'meeting-engagement'");
        let mut game = layout.switch("infiltrating-spotters", on).begin();
        game.decide(reserving(reserves)).decide(reserving(&[]));
        game
    };
    mustered(false, &[]).is(C, Place::FirstWave);
    mustered(true, &[(A, None)]).is(C, Place::Reserve);
    mustered(true, &[]).decide(at(C, 1, 30, 5)).is(A, Place::FirstWave).is(C, Place::Table);
    for (on, need) in [(false, 5), (true, 4)] {
        let mut game = mortar().a("spotter", 40, 60).switch("infiltrating-spotters", on).start();
        game.fire(B, C).hit(4, "41111").damage(4, "4").save(need, "6");
    }
}

#[test]
fn a_gun_with_no_tow_comes_on_with_a_run_of_6_whatever_its_weight() {
    covers!(ARTILLERY);
    for gun in ["light-at-gun", "super-heavy-at-gun"] {
        let mut game = duel(gun, RIFLES, 50).placed(A, Place::FirstWave).start();
        game.cannot_order(A, Advance, ARTILLERY).order(A, Run).head_for(30, 40).is(A, Place::Table);
        assert!(game.board().bounds(A).low.y >= point(0, 66).y);
    }
}

#[test]
fn a_unit_deployed_indoors_may_loophole_a_blank_wall() {
    let inside = |loophole| {
        let spot = Spot::Inside { room: Room { building: 0, floor: 0 }, loophole };
        Decision::Deploy(vec![Placement { unit: A, spot, ambush: false }])
    };
    for (loophole, sees) in [(None, false), (Some(0), true)] {
        let mut game = pair("").house("building", 66, 1).begin();
        game.draw(A).refuse(inside(Some(1)), BUILDINGS).decide(inside(loophole));
        game.decide(at(B, 1, 31, 20)).expect(|game| game.board().sees(A, B), sees);
    }
}

/// Side A has three units: [`A`], [`C`] and [`D`].
fn mustering(deployment: &str) -> Game {
    pair(&format!("deployment = '{deployment}'")).a(RIFLEMAN, 0, 0).a(RIFLEMAN, 0, 0).begin()
}

#[test]
fn each_kind_of_deployment_has_its_share_of_reserves() {
    covers!(DEPLOYMENT);
    let (one, two) = (&[(C, None)], &[(C, None), (D, None)]);
    for deployment in ["meeting-engagement", "prepared-positions"] {
        mustering(deployment).refuse(reserving(two), DEPLOYMENT).decide(reserving(one));
    }
    let mut game = mustering("fog-of-war");
    game.refuse(reserving(one), DEPLOYMENT);
    game.refuse(reserving(&[(C, None), (D, Some(Edge::Left))]), DEPLOYMENT).decide(reserving(two));
    assert_eq!(game.board().entry_edges(C).len(), 4);
}

#[test]
fn the_first_wave_must_move_on_in_turn_1_with_no_test() {
    let mut game = mustering("meeting-engagement");
    game.decide(reserving(&[(C, None)])).decide(reserving(&[])).bag(3, 1);
    game.cannot_order(A, Down, DEPLOYMENT).order(A, Run).refuse(Decision::Pass, MOVE_RATES);
    game.head_for(30, 40).is(A, Place::Table);
    assert!(game.board().centre(A).y >= point(0, 60.5).y);
}

#[test]
fn reserves_arrive_from_turn_2_on_a_test_at_minus_1_or_count_as_destroyed() {
    covers!(RESERVES, MODERN_COMMUNICATIONS);
    let waiting =
        |turn| pair("extra_turn = false").a(RIFLES, 5, 60).placed(A, Place::Reserve).turn(turn);
    waiting(1)
        .start()
        .cannot_order(A, Run, RESERVES)
        .cannot_order(A, Rally, RESERVES)
        .order(A, Down);
    waiting(2)
        .start()
        .cannot_assault(A, B, RESERVES)
        .order(A, Run)
        .test(8, "45")
        .is(A, Place::Reserve);
    waiting(2).start().order(A, Run).test(8, "44").head_for(30, 60).is(A, Place::Table);
    waiting(2).nation(Side::A, Nation::Us).start().order(A, Run).test(9, "45").head_for(30, 60);
    waiting(6).start().end_turn().lost(A, true);
}

fn flanking(mission: &str, edge: Edge, turn: u8) -> Layout {
    pair(mission).placed(A, Place::Outflanking(Some(edge))).turn(turn)
}

/// One man stepping on from the left edge.
fn from_the_left(y: f64) -> impl FnOnce(&Game) -> Move {
    move |_| Move::along(vec![[point(0.53, y), point(3, y)].into_iter().collect()])
}

#[test]
fn second_edition_outflankers_come_only_by_their_edge_and_further_up_it_each_turn() {
    covers!(OLD_OUTFLANKING);
    for (turn, reach) in [(3, 24.0), (4, 36.0)] {
        let mut game = flanking("", Edge::Left, turn).switch("old-outflanking", true).start();
        assert_eq!(game.board().entry_edges(A).len(), 1);
        game.order(A, Run).test(8, "44").cannot_make(from_the_left(72.0 - reach), OLD_OUTFLANKING);
        game.make(from_the_left(73.0 - reach)).is(A, Place::Table);
    }
}

#[test]
fn outflankers_come_by_their_edge_or_their_own_but_not_beside_the_enemys_zone_until_turn_5() {
    covers!(OUTFLANKING, BEHIND_ENEMY_LINES);
    let ready = |mission, edge, turn| {
        let mut game = flanking(mission, edge, turn).start();
        game.order(A, Run).test(8, "44");
        game
    };
    for turn in [3, 4] {
        let mut game = ready("zone_depth = 10", Edge::Left, turn);
        game.cannot_make(from_the_left(10.0), OUTFLANKING).make(from_the_left(11.0));
    }
    ready("zone_depth = 10", Edge::Left, 5).make(from_the_left(1.0));
    let mut game = ready("", Edge::Left, 3);
    assert_eq!(game.head_for(50, 68).board().centre(A), point(50, 68));
    // The enemy's quarter borders only the right edge.
    for (edge, top) in [(Edge::Left, point(0, 0)), (Edge::Right, point(72, 36))] {
        assert_eq!(ready("zones = 'quarters'", edge, 3).board().entry_edges(A)[0].1.low, top);
    }

    let flanking = |turn| flanking("", Edge::Left, turn);
    flanking(2).start().cannot_order(A, Run, OUTFLANKING);
    let raiders = || flanking(3).with(A, Trait::BehindEnemyLines);
    raiders().start().order(A, Run).test(9, "45");
    raiders().placed(A, Place::Reserve).start().order(A, Run).test(8, "45");
}

fn is_hidden(game: &Game) -> bool {
    game.board().unit(B).hidden
}

#[test]
fn a_unit_hides_only_in_cover_and_where_the_mission_allows() {
    for (mission, y, hides) in
        [("hidden = ['b']", 12, true), ("hidden = ['b']", 20, false), ("", 12, false)]
    {
        let mut game = pair(mission).band("woods", 10, 14).begin();
        game.draw(B).decide(at(B, 1, 30, y)).expect(is_hidden, hides);
    }
}

#[test]
fn hidden_japanese_may_start_in_ambush_in_second_edition() {
    let spot = Spot::Table { models: vec![point(30, 12)], facing: Facing::UP };
    let waiting = Decision::Deploy(vec![Placement { unit: B, spot, ambush: true }]);
    let japanese = |old| {
        let layout = pair("hidden = ['b']").band("woods", 10, 14).nation(Side::B, Nation::Japan);
        layout.switch("old-japan", old).begin()
    };
    japanese(false).draw(B).refuse(waiting.clone(), HIDDEN);
    japanese(true).draw(B).decide(waiting).decide(at(A, 1, 30, 70)).shows(B, Ambush).bag(1, 0);
}

#[test]
fn a_hidden_unit_is_safer_until_it_is_hit_acts_or_is_approached() {
    covers!(HIDDEN);
    let hiding =
        |enemy| duel(enemy, RIFLES, 18).band("crops", 38, 43).set(B, |it| it.hidden = true).start();
    hiding(RIFLES).fire(A, B).hit(4, "11111").expect(is_hidden, true);
    hiding(RIFLES).fire(A, B).hit(4, "41111").damage(4, "4").save(3, "3").expect(is_hidden, false);
    hiding(RIFLES).fire(B, A).expect(is_hidden, false);
    hiding(RIFLES).order(B, Run).go(1).expect(is_hidden, false);
    for (enemy, moved, hidden) in [
        (RIFLES, 5.999, true),
        (RIFLES, 6.0, false),
        ("m8-greyhound", 5.999, true),
        ("m8-greyhound", 6.0, false),
    ] {
        hiding(enemy).order(A, Run).go(moved).expect(is_hidden, hidden);
    }
    hiding("air-observer").order(A, Fire).refuse(Decision::Pick(B), HIDDEN);
    hiding("medium-mortar").fire(A, B).hit(6, "1").wait_for_turn(2).fire(A, B).hit(6, "1");
}

#[test]
fn a_bombardment_arrives_on_a_2_and_pins_each_deployed_enemy() {
    covers!(BOMBARDMENT);
    let opening = |old, face| {
        let layout = pair("bombardment = ['a']").british(Characteristic::Vengeance);
        let mut game = layout.switch("old-britain", old).begin();
        game.draw(A).decide(at(A, 1, 30, 70)).decide(at(B, 1, 30, 5)).needing(
            "bombardment",
            2,
            face,
        );
        game
    };
    opening(false, "1").done().pins(B, 0);
    for (face, pins) in [("1", 0), ("2", 1), ("3", 1), ("4", 2), ("5", 2)] {
        opening(false, "2").roll("bombardment effect", face).pins(B, pins).done();
    }
    opening(false, "2").roll("bombardment effect", "6").damage(2, "1").pins(B, 2).done();
    opening(true, "2").roll("bombardment effect", "14").pins(B, 2);
}
