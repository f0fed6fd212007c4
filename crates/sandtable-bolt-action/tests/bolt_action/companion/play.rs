//! Orders, small arms, close quarters and the score.

use super::*;

const RIFLE_RANGE: &str = "6–24″";

fn rifles() -> Table {
    table(against(RIFLES, RIFLES))
}

#[test]
fn it_draws_every_die_of_the_bag_once_and_then_the_turn_ends() {
    let mut table = table(against(RIFLES, RIFLES).a(RIFLES, 1, 1));
    let mut drawn = Vec::new();
    for _ in 0..5 {
        let Some(Form::Orders(units)) = table.tap("Draw for us").0.screen().ask.form else {
            panic!("{}", table.story())
        };
        drawn.push(units[0].unit);
        table.order(units[0].unit, Rally);
    }
    drawn.sort();
    assert_eq!(drawn, [A, B, C, D, E]);
    table.done().bag(3, 2);
    assert_eq!(table.0.screen().progress, "Turn 2 of 6");
}

#[test]
fn a_die_that_is_not_in_the_bag_cannot_have_been_drawn() {
    let mut table = begun(against(RIFLES, RIFLES));
    table.order(A, Down).bag(0, 1).refuses(Reply::Roll(0), ORDER_BAG);
    table.draw(B).refuses(Decision::Order { unit: A, order: Fire }, ORDER_BAG);
}

#[test]
fn a_pinned_unit_tests_and_may_fail_or_panic() {
    let testing = || {
        let mut table = rifles();
        table.pinned(A, 2).order(A, Run).asks("Order test: 2 dice, 7 or less").cites(ORDER_TEST);
        table
    };
    testing().tap("7").asks("Move").tap("It has moved").done().has(A, 5, 1, Some(Run));
    testing().tap("8").done().has(A, 5, 2, Some(Down));
    testing().tap("12").rolls("Fubar", 6).cites(FUBAR).tap("It has moved").has(A, 5, 2, Some(Run));
}

#[test]
fn a_shot_goes_through_saves_and_casualties_to_the_morale_check() {
    for (total, place) in [(8, Place::Table), (9, Place::Destroyed)] {
        let mut table = rifles();
        table.order(A, Fire).shoot(A, B, RIFLE_RANGE, Cover::Soft);
        table.rolls("To hit: 5 dice, 4+", 5).rolls("To damage: 5 dice, 4+", 4);
        table.rolls("Cover save: 4 dice, 5+", 1);
        table.has(B, 2, 1, None).rolls("Morale check: 2 dice, 8 or less", total);
        table.done().is(B, place);
    }
}

#[test]
fn the_ranges_on_offer_are_those_at_which_the_dice_change() {
    for (band, roll) in [
        ("0–6″", "To hit: 8 dice, 2+"),
        ("6–12″", "To hit: 8 dice, 4+"),
        ("12–24″", "To hit: 6 dice, 4+"),
        ("24–36″", "To hit: 4 dice, 4+"),
    ] {
        table(against("infantry-section: smg, lmg", RIFLES)).fire(band).asks(roll);
    }
}

#[test]
fn a_shot_may_leave_men_out_and_its_target_may_go_down() {
    let mut table = rifles();
    let shot = table.order(A, Fire).shot(A, B, RIFLE_RANGE, Cover::None);
    let close = table.shot(A, B, "0–6″", Cover::None).range;
    let shot = Engagement { goes_down: true, men: vec![(0, Some(close)), (4, None)], ..shot };
    table.enter(Reply::Fire(A, vec![shot])).has(B, 5, 0, Some(Down)).bag(1, 1);
    table.rolls("To hit: 1 die, 2+", 0).rolls("To hit: 3 dice, 4+", 0).done();
}

#[test]
fn it_rolls_for_the_players_and_shows_the_faces() {
    let mut table = rifles();
    let screen = table.fire(RIFLE_RANGE).tap("Roll for us").0.screen();
    let thrown = screen.report.iter().rev().find_map(|line| line.dice.clone()).unwrap();
    let hits = thrown.faces.iter().filter(|&&face| face >= 4).count();
    assert_eq!((thrown.faces.len(), thrown.need), (5, Some(4)));
    table.asks(&format!("To damage: {hits} di"));
}

#[test]
fn it_asks_about_an_officer_only_once_he_matters() {
    for (answer, need) in [("Yes", 10), ("No", 8)] {
        let mut table = table(against(RIFLES, RIFLES).b("platoon-commander", 1, 1));
        table.fire(RIFLE_RANGE).rolls("To hit", 3).rolls("To damage", 3);
        table.asks("Is ").cites(OFFICER).tap(answer);
        table.asks(&format!("Morale check: 2 dice, {need} or less"));
    }
}

#[test]
fn an_ambush_interrupts_a_move() {
    let mut table = rifles();
    table.order(B, Ambush).order(A, Advance).shoot(B, A, RIFLE_RANGE, Cover::None);
    table.rolls("To hit: 5 dice, 4+", 1).rolls("To damage", 0).has(B, 5, 0, Some(Fire));
    table.tap("It has moved").shoot(A, B, RIFLE_RANGE, Cover::None).asks("To hit: 5 dice, 6");
}

#[test]
fn an_assault_has_reaction_fire_blows_and_a_regroup() {
    let mut table = rifles();
    table.assault(A, B).asks("Is ").tap("No").shoot(B, A, RIFLE_RANGE, Cover::None);
    table.rolls("To hit: 5 dice, 4+", 1).rolls("To damage", 1);
    table.tap("It reaches them over open ground").rolls("Blows: 4 dice, 4+", 3);
    table.rolls("Blows: 5 dice, 4+", 1).is(B, Place::Destroyed).has(A, 3, 0, Some(Run));
    table.rolls("Regroup", 4).tap("It has moved").done();
}

#[test]
fn defenders_behind_an_obstacle_strike_first() {
    let mut table = rifles();
    table.assault(A, B).tap("Yes").tap("Over rough ground or an obstacle");
    table.rolls("Blows: 5 dice", 2).asks("Blows: 3 dice");
}

#[test]
fn an_officer_snaps_others_to_action_with_dice_from_the_bag() {
    let layout = || against("platoon-commander", RIFLES).a(RIFLES, 1, 1).a(RIFLES, 1, 1);
    let mut table = table(layout());
    table.order(A, Run).cites(SNAP).refuses(Decision::Snap(vec![C, D, E]), SNAP);
    assert!(!table.names(BLITZKRIEG));
    table.enter(Decision::Snap(vec![C, D])).bag(1, 2);
    table.refuses(Decision::Order { unit: E, order: Down }, SNAP);
    table.order(C, Down).order(D, Ambush).tap("It has moved").done().bag(1, 2);

    let mut german = super::table(layout().nation(Side::A, Nation::Germany));
    german.order(A, Run).cites(BLITZKRIEG).enter(Decision::Snap(vec![C, D, E])).bag(0, 2);
}

#[test]
fn national_rules_are_named_when_they_apply() {
    let of = |nation, a| table(against(a, RIFLES).nation(Side::A, nation));
    of(Nation::Us, RIFLES).fire(RIFLE_RANGE).asks("To hit: 6 dice").cites(FIRE_AND_MANEUVER);
    of(Nation::Germany, "mmg-team").fire("6–36″").asks("To hit: 7 dice").cites(BUZZ_SAW);
    assert!(!of(Nation::Germany, RIFLES).fire(RIFLE_RANGE).names(BUZZ_SAW));

    let mut militia = of(Nation::SovietUnion, "infantry-section I");
    militia.pinned(A, 1).order(A, Run).asks("Is any enemy within 12″").cites(FOR_THE_MOTHERLAND);
    militia.tap("Yes").rolls("Shed a pin: 1 die, 4+", 1).asks("Order test: 2 dice, 8 or less");

    let mut japanese = of(Nation::Japan, RIFLES);
    japanese.pinned(A, 2).assault(A, B).rolls("Order test", 9).asks("Could ").tap("Yes");
    japanese.asks("Order test");
    assert!(japanese.0.screen().report.iter().any(|line| line.rule == BANZAI.id()));
}

#[test]
fn special_rules_are_named_when_they_bear_on_a_move_or_a_shot() {
    let mut table = table(against("mmg-team", RIFLES).with(A, Trait::Fieldcraft));
    table.order(A, Advance).cites(FIELDCRAFT).tap("It stays where it is").cites(FIXED);
    assert!(!table.names(FIELDCRAFT));
}

#[test]
fn a_switch_changes_the_roll() {
    for (is_old, roll) in [(false, "To hit: 5 dice, 4+"), (true, "To hit: 5 dice, 5+")] {
        let mut table = table(against(RIFLES, RIFLES).switch("old-to-hit", is_old));
        let band = if is_old { "6–12″" } else { RIFLE_RANGE };
        table.order(A, Fire).shoot(A, B, band, Cover::Hard).asks(roll);
    }
}

#[test]
fn a_players_own_rule_changes_the_roll_and_may_bring_a_question() {
    let own = |rule| table(against(RIFLES, RIFLES).rule(&[rule]));
    own("at = 'to-hit'\nadd = 1").fire("12–24″").asks("To hit: 5 dice, 3+").cites(OURS);
    for (answer, need) in [("Yes", 5), ("No", 4)] {
        let mut table = own("at = 'to-hit'\nwhen.target.terrain = 'woods'\nadd = -1");
        table.fire("12–24″").asks("Is at least half of").cites(OURS).tap(answer);
        table.asks(&format!("To hit: 5 dice, {need}+"));
    }
}

#[test]
fn kills_score_by_themselves_and_objectives_as_the_players_count_them() {
    let mut table = table(against(RIFLES, RIFLEMAN).mission("battle = 'seek-and-destroy'"));
    table.fire(RIFLE_RANGE).rolls("To hit", 1).rolls("To damage", 1).score(1, 0);

    let mut table = super::table(against(RIFLES, RIFLES).mission("battle = 'key-positions'"));
    table.correct(Correction::Turn(6)).empty_the_bag().asks("The turn ends");
    table.correct(Correction::Tally(0, Side::B, 2)).score(0, 2).tap("The score is right");
    table.rolls("Extra turn", 0);
    assert_eq!(table.0.board().position.winner, Some(Some(Side::B).into()));
    assert!(table.0.summary().ends_with("won in turn 6"));
}

#[test]
fn a_base_is_demolished_by_those_who_are_said_to_be_at_it() {
    let mut table = begun(against(RIFLES, RIFLES).mission("battle = 'demolition'"));
    table.order(A, Rally).order(B, Rally).names_units("Which units are within", &[A]);
    table.asks("Demolition: 1 die, 4+").tap("It succeeds").score(1, 0);
    assert_eq!(table.0.board().position.winner, Some(Winner::A));
}

#[test]
fn damage_that_is_rolled_hit_by_hit_says_what_it_needs_and_how_many_are_left() {
    let mut table = table(against(RIFLES, RIFLES).switch("exceptional-damage", true));
    table.fire(RIFLE_RANGE).rolls("To hit", 3);
    table.rolls("To damage: 1 die, 4+ (3 hits to go)", 1);
    table.rolls("To damage: 1 die, 4+ (2 hits to go)", 1);
    assert_eq!(table.0.screen().ask.title, "To damage: 1 die, 4+");
}

#[test]
fn a_side_is_reminded_of_the_national_rules_that_are_in_force() {
    let [new, old] = [false, true].map(|is_old| {
        let layout = against(RIFLES, RIFLES).nation(Side::A, Nation::Us).switch("old-us", is_old);
        table(layout).0.screen().sides.a.rules[0].rule
    });
    assert_eq!([new, old], [FIRE_AND_MANEUVER, OLD_US]);
}

#[test]
fn units_start_where_the_mission_puts_them() {
    for (deployment, place, reserves) in [
        ("meeting-engagement", Place::FirstWave, "may hold up to 1 in reserve"),
        ("fog-of-war", Place::Table, "holds at least 1 in reserve"),
    ] {
        let layout = against(RIFLES, RIFLES).a(RIFLES, 1, 1).b(RIFLES, 1, 1);
        let setup = layout.mission(&format!("deployment = '{deployment}'")).setup();
        let screen = Battle::start(setup, 1).unwrap().screen();
        assert!(screen.units.iter().all(|unit| unit.place == place), "{deployment}");
        assert!(screen.ask.detail.contains(reserves), "{}", screen.ask.detail);
    }
}
