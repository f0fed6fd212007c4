//! The battle report, as a player reads it.

use sandtable_bolt_action::BoltAction;
use sandtable_core::{Game as _, Tactics};

use crate::umpire::*;

#[test]
fn a_short_battle_reads_well() {
    let (gis, paras) = ("us/infantry-squad 6: bar", "fallschirmjager-squad: 2 smg");
    let layout = duel(gis, paras, 15).across("wall", 45.2).a("scout-car V", 50, 62);
    let layout = layout.nation(Side::A, Nation::Us).nation(Side::B, Nation::Germany);
    let mut game = layout
        .refit(|draft| {
            for (unit, name) in
                draft.units.iter_mut().zip(["US Squad", "German Squad", "US Scout Car"])
            {
                unit.name = name.into();
            }
        })
        .start();
    game.order(A, Advance).go(6).declare(B).decide(Decision::Down);
    game.hit(5, "65532211").damage(5, "652").save(2, "41");
    game.fire(C, B).hit(4, "521").damage(4, "3").wait_for_turn(2);
    game.order(B, Fire).test(8, "53").shoot(A).hit(5, "654321").damage(4, "43");
    game.order(C, Run).go(4).order(A, Run).test(8, "32").go(4).wait_for_turn(3);
    game.assault(A, B).charge().blows(4, "41").blows(4, "43").roll("tough fighters", "2");
    game.blows(5, "621").lost(A, true);
    insta::assert_snapshot!(game.0.report());
}

#[test]
fn a_hint_places_a_point_from_the_nearest_edges() {
    let mut game = duel("us/infantry-squad 6", "us/infantry-squad 6", 15).start();
    game.order(A, Fire);
    let view = BoltAction::view(&game.0.setup, &game.0.state, Some(Side::A));
    let words =
        |x, y| BoltAction::explain(&game.0.setup, &view, &Decision::Smoke(point(x, y))).what;
    assert_eq!(
        words(50, 66),
        "Lay smoke in the open, 22″ from the east edge and 6″ from the south"
    );
    assert_eq!(words(20, 9), "Lay smoke in the open, 20″ from the west edge and 9″ from the north");
}

#[test]
fn the_report_turns_back_to_an_officer_only_if_he_snapped_someone() {
    let start = || duel("platoon-commander", RIFLES, 50).a(RIFLES, 33, 60).start();
    let mut game = start();
    game.order(A, Run).decide(Decision::Snap(vec![C])).order(C, Down).go(4);
    let report = game.0.report();
    let last: Vec<&str> = report.lines().rev().take(2).collect();
    assert!(
        last[1].ends_with("carries out his order to Run.") && last[0].ends_with("moves 4″."),
        "{report}"
    );

    let mut game = start();
    game.order(A, Run).pass().go(4);
    assert!(!game.0.report().contains("carries out"));
}
