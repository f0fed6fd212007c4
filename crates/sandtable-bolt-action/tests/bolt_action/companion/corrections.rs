use sandtable_bolt_action::play::Condition;

use super::*;

fn rifles() -> Table {
    table(against(RIFLES, RIFLES))
}

#[test]
fn men_pins_orders_and_places_can_be_put_right() {
    let mut table = rifles();
    table.pinned(A, 3).correct(Correction::Man(A, 4, false)).has(A, 4, 3, None);
    table.correct(Correction::Order(A, Some(Ambush))).bag(1, 2);
    table.correct(Correction::Order(A, None)).bag(2, 2);
    table.correct(Correction::Man(A, 4, true)).has(A, 5, 3, None);
    table.correct(Correction::Place(A, Place::Destroyed)).bag(1, 2);
    table.correct(Correction::Place(A, Place::Reserve)).bag(2, 2).has(A, 5, 0, None);
    table.draw(A).refuses(Decision::Order { unit: A, order: Fire }, RESERVES);
}

#[test]
fn a_correction_is_refused_only_if_it_cannot_be_so() {
    let mut table = table(against(RIFLEMAN, RIFLES));
    table.refuses(Input::Correct(Correction::Man(A, 0, false)), CASUALTIES);
    for impossible in [
        Correction::Man(B, 5, true),
        Correction::Condition(B, Condition::Immobilised, true),
        Correction::Place(B, Place::Aboard(A)),
        Correction::Turn(8),
        Correction::Tally(9, Side::A, 1),
        Correction::Pins(UnitId(200), 1),
    ] {
        assert!(table.0.clone().after(Input::Correct(impossible)).is_err(), "{impossible:?}");
    }
}

#[test]
fn a_correction_before_the_dice_changes_them_and_one_after_keeps_what_was_rolled() {
    let mut table = rifles();
    table.fire("6–24″").asks("To hit: 5 dice, 4+");
    table.correct(Correction::Man(A, 4, false)).rolls("To hit: 4 dice, 4+", 3);
    table.correct(Correction::Man(A, 3, false)).asks("To damage: 3 dice");
}

#[test]
fn damage_and_ranging_can_be_put_right() {
    let mut table = table(against("medium-mortar", "sherman"));
    table.correct(Correction::Condition(B, Condition::Immobilised, true));
    table.correct(Correction::Ranging(A, Some((B, 3))));
    let band = table.order(A, Fire).firer(A).targets[0].ranges.last().unwrap().1.clone();
    table.shoot(A, B, &band, Cover::None).rolls("To hit: 1 die, 3+", 0).draw(B);
    assert!(table.0.clone().after(Decision::Order { unit: B, order: Run }.into()).is_err());
    table.correct(Correction::Condition(B, Condition::Immobilised, false)).order(B, Run);
}

#[test]
fn an_action_that_was_settled_at_the_table_can_be_skipped() {
    let mut table = rifles();
    table.refuses(Reply::Abandon, ORDER_BAG).fire("6–24″").enter(Reply::Abandon);
    table.done().has(A, 5, 0, Some(Fire));
}

#[test]
fn undo_goes_back_through_every_input_across_actions_and_turns() {
    let steps: [fn(&mut Table) -> &mut Table; 11] = [
        |it| it.tap("Begin the battle"),
        |it| it.pinned(B, 1),
        |it| it.tap("Draw for us").enter(Input::Undo).draw(A),
        |it| it.order(A, Fire),
        |it| it.shoot(A, B, "6–24″", Cover::None),
        |it| it.rolls("To hit", 2),
        |it| it.rolls("To damage", 0),
        |it| it.draw(B),
        |it| it.order(B, Down),
        |it| it.tap("The score is right"),
        |it| it.enter(Decision::Keep(vec![B])),
    ];
    let layout = against(RIFLES, RIFLES).mission("battle = 'key-positions'");
    let mut table = Table(Battle::start(layout.setup(), 1).unwrap());
    let shown = |table: &Table| serde_json::to_string(&table.0.screen()).unwrap();
    let mut before = Vec::new();
    for step in steps {
        before.push(shown(&table));
        step(&mut table);
    }
    assert_eq!(table.0.screen().turn, 2);
    while let Some(expected) = before.pop() {
        assert_eq!(shown(table.enter(Input::Undo)), expected);
    }
    assert!(!table.0.screen().can_undo && table.0.after(Input::Undo).is_err());
}
