//! The battle report, as a player reads it.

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
