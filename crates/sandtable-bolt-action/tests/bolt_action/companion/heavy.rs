//! Vehicles, guns and observers.

use super::*;

#[test]
fn a_hit_on_a_vehicle_turns_on_its_facing_and_damages_it() {
    for (arc, need) in [("Front", "4+"), ("Left", "3+"), ("Rear", "2+")] {
        let mut table = table(against("medium-at-gun", "sherman"));
        table.fire("6–30″").rolls("To hit: 1 die, 3+", 1).asks("From which side").tap(arc);
        table.asks(&format!("To damage: 1 die, {need}"));
    }
    let struck = |result| {
        let mut table = table(against("medium-at-gun", "sherman"));
        table.fire("30–60″").rolls("To hit", 1).tap("Front").rolls("To damage: 1 die, 5+", 6);
        table.rolls("Damage result", result);
        table
    };
    struck(6).done().is(B, Place::Destroyed);
    let mut table = struck(2);
    table.asks("Turret jam").tap("It fails");
    assert!(table.0.board().unit(B).immobilised, "{}", table.story());
    table.has(B, 0, 2, Some(Down));
}

#[test]
fn a_tank_may_split_its_fire() {
    let mut table = table(against("sherman", "sherman").b(RIFLES, 1, 1));
    let bands = |target: UnitId, table: &Table| {
        let all = table.firer(A).targets.into_iter().find(|it| it.unit == target).unwrap();
        table.shot(A, target, &all.ranges[1].1, Cover::None)
    };
    table.order(A, Fire);
    let gun = Engagement { weapons: vec![(Battery::Mount(0), Mode::Direct)], ..bands(B, &table) };
    let rest = bands(C, &table);
    table.enter(Reply::Fire(A, vec![gun, rest]));
    table.rolls("To hit: 1 die, 3+", 0).rolls("To hit: 3 dice, 4+", 0).done();
}

#[test]
fn passengers_board_and_bail_out() {
    let mut table = table(against("medium-at-gun", "truck").b(RIFLES, 1, 1));
    let truck = table.0.screen().units[B.index()].name.clone();
    table.order(C, Run).tap(&format!("It boards {truck}")).is(C, Place::Aboard(B));
    table.fire("6–30″").rolls("To hit", 1).rolls("To damage", 1);
    table.is(B, Place::Destroyed).is(C, Place::Table);
}

#[test]
fn a_mortar_ranges_in_until_its_target_moves() {
    let mut table = table(against("medium-mortar", RIFLES));
    for need in ["6", "5+", "4+"] {
        table.fire("12–60″").rolls(&format!("To hit: 1 die, {need}"), 0).next_turn();
    }
    table.order(B, Run).tap("It has moved").asks("Is all of");
    Table(table.0.clone()).tap("Yes").fire("12–60″").asks("To hit: 1 die, 6");
    table.tap("No").fire("12–60″").rolls("To hit: 1 die, 3+", 1);
    let Some(Form::Dice(faces)) = table.asks("How many men").tap("3").0.screen().ask.form else {
        panic!("{}", table.story())
    };
    let pins = |face: &Choice| face.hint.as_ref().unwrap().contains("2 pins");
    assert_eq!(Vec::from_iter(faces.iter().map(pins)), [false, false, false, true, true, true]);
    table.rolls("Pins", 1).rolls("To damage: 3 dice, 2+", 1);
    table.names_units("Which other units does the template", &[]).done().has(B, 4, 1, Some(Run));
}

#[test]
fn smoke_is_laid_and_rolled_for_each_turn() {
    let mut table = table(against("medium-mortar", RIFLES));
    table.order(A, Fire).tap("Fire smoke").rolls("Smoke: 1 die, 6", 0);
    table.asks("The smoke may be moved up to 6″").tap("Done").empty_the_bag();
    table.enter(Decision::Pass).enter(Decision::Pass);
    table.rolls("Smoke", 1).done().next_turn();
}

#[test]
fn men_test_their_nerve_to_assault_a_tank() {
    let mut table = table(against(RIFLES, "stug"));
    table.correct(Correction::Order(B, Some(Fire))).assault(A, B).cites(TANK_FEAR);
    table.rolls("Order test: 2 dice, 6 or less", 6).tap("It reaches them over open ground");
    table.rolls("To hit: 5 dice, 4+", 5).rolls("To damage: 1 die, 4+", 1).asks("Regroup");
}

#[test]
fn a_tank_drives_over_all_that_is_said_to_be_in_its_path() {
    let mut table = table(against("stug", RIFLES).b("light-at-gun", 1, 1));
    table.correct(Correction::Order(B, Some(Fire))).assault(A, B);
    table.tap("It reaches them over open ground").names_units("Which other units does", &[C]);
    table.is(C, Place::Destroyed).rolls("Morale check: 2 dice, 9 or less", 10);
    table.done().is(B, Place::Destroyed);

    let mut table = super::table(against("marder", RIFLES));
    table.draw(A).refuses(Decision::Assault { unit: A, target: B }, TANK_ASSAULT);
}

#[test]
fn a_shot_at_a_vehicle_that_escapes_is_measured_again() {
    let mut table = table(against("medium-at-gun", "m8-greyhound"));
    table.fire("6–30″").cites(RECCE).tap("Escape, up to 12″").tap("It has moved");
    Table(table.0.clone()).asks("How far is").tap("Out of range or sight").done();
    table.tap("30–60″").asks("To hit: 1 die, 3+");
}

#[test]
fn each_barrage_falls_on_the_units_that_are_said_to_be_under_it() {
    let mut table = table(against("artillery-observer", "artillery-observer"));
    table.order(A, Fire).tap("Call a barrage").order(B, Fire).tap("Call a barrage");
    table.order(C, Rally).order(D, Rally);
    for unit in [D, C] {
        table.rolls("Barrage", 6).rolls("Barrage radius", 2);
        table.names_units("Which units are within 8″", &[unit]);
        table.rolls("Fire for effect", 1).rolls("Pins", 6).has(unit, 5, 3, None);
    }
    table.done();
}
