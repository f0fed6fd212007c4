//! Everything that a user can make large is refused beyond a stated limit.

use sandtable_core::{Analysis, Content, Pack, Presentation, Storage};
use serde_json::json;

use crate::scenarios::SMALL;
use crate::table::*;

#[test]
fn an_oversized_part_of_a_scenario_is_refused_with_its_limit() {
    let long = "x".repeat(501);
    let cases = [
        ("[map]", "[[objectives]]\nhex = 'A1'\n".repeat(251) + "[map]", "251 objectives"),
        ("[map]", format!("[[objectives]]\nhex = 'A1'\nname = '{long}'\n[map]"), "most is 500"),
        ("[map]", format!("summary = '{}'\n[map]", long.repeat(100)), "the most is 50000"),
        ("[map]", format!("#{}\n[map]", long.repeat(2100)), "at most 1024 KiB"),
        ("Small", long.clone(), "line 2: 501 characters"),
        ("at = \"A1\"", format!("name = '{long}'"), "line 17: 501 characters"),
        ("\"A1 E1\"", "'A1 E1',".repeat(251), "251 roads"),
        ("A1 E1", "A1 E1 ".repeat(126), "from 2 to 250 hexes"),
        ("A1-B3", "A1-B3 ".repeat(3334), "20000 hexes at most"),
        ("[b]", format!("[b]\ndecks = [{}]", "'morale',".repeat(251)), "251 decks"),
        ("[b]", format!("[b]\noperations = [{}]", "'lay-smoke',".repeat(251)), "251 cards"),
        ("[b]", format!("[b]\nmarkers.wire = '{}'", "D1 ".repeat(1001)), "1000 markers at most"),
    ];
    for (small, large, expected) in cases {
        let why = TideOfIron::set_up(&SMALL.replacen(small, &large, 1), &[]).unwrap_err();
        assert!(why.to_string().contains(expected), "{why} should say {expected}");
    }
    let repeated = format!("[markers]\nwire = '{}'\n[map]", "A1 ".repeat(5000));
    assert_eq!(
        TideOfIron::set_up(&SMALL.replace("[map]", &repeated), &[]).unwrap_err().0.len(),
        100
    );
}

#[test]
fn an_oversized_part_of_a_pack_is_refused_with_its_limit() {
    let card = |id| {
        let numbers = "copies = 30\ncost = 1\nphase = 'action'\neffect.kind = 'rally'";
        format!("[[cards]]\nid = 'c{id}'\ntitle = 'C'\ndeck = 'morale'\n{numbers}\n")
    };
    let name = format!("[[vehicles]]\nid = 'gmc'\nname = '{}'", "x".repeat(501));
    for (text, expected) in [((0..34).map(card).collect(), "1000 cards"), (name, "500 characters")]
    {
        let pack = Pack { name: "big".into(), text: format!("game = 'tide-of-iron'\n{text}") };
        let why = TideOfIron::reference(&[], &[pack]).unwrap_err().to_string();
        assert!(why.contains(expected), "{why}");
    }
}

#[test]
fn a_position_holds_no_more_smoke_or_cards_than_a_game_can() {
    let game = base().sides("decks = ['artillery']").start();
    let smoke = json!({"hex": "A1", "until": 2});
    let card = json!({"side": "a", "card": "harassing-fire", "pile": "hand"});
    for (field, item, most) in [("smoke", smoke, 1), ("cards", card, 2)] {
        let opens = |copies| {
            let mut stored = json!(TideOfIron::position(&game.setup, &game.state));
            stored[field] = vec![item.clone(); copies].into();
            TideOfIron::restore(&game.setup, serde_json::from_value(stored).unwrap()).is_ok()
        };
        assert!(opens(most) && !opens(most + 1), "{field}");
    }
}

#[test]
fn a_decision_names_no_unit_twice_and_has_no_endless_route() {
    let mut game = base().marker("entrenchment", "A1").a("A1 rr").start();
    game.setup.rules.data.movement.fortification = 0;
    let in_and_out = |times| advance(A1, "enter:entrenchment leave ".repeat(times).trim());
    game.forbids(STANDING_ORDERS, Decision::Orders { units: vec![A1, A1], order: Order::Never })
        .forbids(FRESH, Decision::Fatigue(vec![A1, A1]))
        .forbids(MOVEMENT, in_and_out(501))
        .decide(in_and_out(500));
}

#[test]
fn a_phrase_for_a_unit_is_short() {
    let calculator = TideOfIron::calculator(&[], &[]).ok().unwrap();
    assert!(calculator.unit(&"woods ".repeat(100)).unwrap_err().cause.contains("500 characters"));
}
