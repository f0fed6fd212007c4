use crate::table::*;

/// A side that has paid for `card`, made contact and aimed at `at`.
pub fn shelling(table: Table, card: &str, at: &str) -> Trial {
    let mut game = table.start();
    game.give(Side::A, card)
        .decide(play(card, None))
        .roll("contact", &[6])
        .decide(Decision::CallFire(hex(at)));
    game
}

#[test]
fn every_deck_has_ten_cards_and_six_kinds() {
    let data = Data::built_in();
    for deck in &data.decks {
        let copies: Vec<u8> =
            data.cards.iter().filter(|card| card.deck == deck.id).map(|card| card.copies).collect();
        assert!(copies.len() >= 6 && copies.iter().sum::<u8>() >= 10, "{}", deck.id);
    }
}

#[test]
fn a_side_draws_from_the_deck_it_picks_and_again_for_a_plus() {
    covers!(DRAWING);
    let mut game = base().sides("decks = ['morale', 'command']").start();
    let draw = |deck: &str| Decision::Draw { deck: deck.into() };
    game.idle_until(|it| it == DecisionPoint::Deck)
        .forbids(DRAWING, draw("artillery"))
        .decide(draw("command"));
    let side = game.to_roll().side.unwrap();
    game.roll("card", &[0]).asks(side, |it| it == DecisionPoint::Deck).decide(draw("command"));
    assert_eq!(game.to_roll().dice, Dice::Draw { piles: [1, 2, 1, 1, 1, 3][..].into() });
    game.roll("card", &[1]).asks(!side, |it| it == DecisionPoint::Deck).saw(DRAWING);
}

#[test]
fn a_card_costs_points_and_an_action_in_its_own_phase() {
    covers!(PLAYING, ACTIVATE_CARD);
    let mut game = base().a("A1 rr disrupted").a("A2 rr").start();
    game.give(Side::A, "on-your-feet").give(Side::A, "runner");
    game.forbids(PLAYING, play("runner", None)).forbids(PLAYING, play("on-your-feet", Some(A2)));
    game.decide(play("on-your-feet", Some(A1)))
        .has(A1, "ready fresh")
        .saw(PLAYING)
        .saw(ACTIVATE_CARD);
    assert_eq!(
        (game.state.points.a.command, game.state.phase),
        (8, Phase::Action { side: Side::A, actions: 2 })
    );
    game.forbids(PLAYING, play("on-your-feet", Some(A1)))
        .give(Side::A, "second-wind")
        .state
        .points
        .a
        .command = 3;
    game.decide(Decision::Fatigue(vec![A2]))
        .forbids(PLAYING, play("second-wind", Some(A2)))
        .state
        .points
        .a
        .command = 4;
    game.decide(play("second-wind", Some(A2))).has(A2, "fresh");
}

#[test]
fn command_phase_cards_do_what_they_say() {
    let mut game = base().a("A1 rr").a("A2 sherman heavy").start();
    let cards = ["runner", "steal-a-march", "cut-their-lines", "field-telephones", "forward-dump"];
    for card in cards.into_iter().chain(["stragglers", "field-repair"]) {
        game.give(Side::A, card);
    }
    game.idle_until(|it| it == DecisionPoint::Spend);
    for card in cards {
        game.decide(play(card, None));
    }
    game.decide(play("stragglers", Some(A1)))
        .decide(play("field-repair", Some(A2)))
        .has(A1, "rrr")
        .has(A2, "light");
    assert_eq!(game.state.points.a, Points { command: 0, initiative: 3, victory: 0 });
    assert_eq!(game.state.points.b.command, 0);
    game.next_round();
    assert_eq!(game.state.phase, Phase::Action { side: Side::A, actions: 4 });
    assert_eq!(game.next_round().state.points.a.command, 1);
}

#[test]
fn artillery_that_fails_to_make_contact_waits_a_round() {
    covers!(ARTILLERY);
    let mut game = base().start();
    let card = || play("offensive-artillery", None);
    game.give(Side::A, "offensive-artillery")
        .decide(card())
        .rolls("contact", 1, 3, 0)
        .forbids(PLAYING, card())
        .next_round();
    game.state.phase = Phase::Action { side: Side::A, actions: 3 };
    game.decide(card()).rolls("contact", 1, 3, 1).saw(ARTILLERY);
    assert_eq!(game.state.points.a.command, 4);
}

#[test]
fn artillery_is_aimed_in_sight_and_drifts_onto_friend_or_foe() {
    covers!(DRIFT);
    let table = || base().terrain("A9 B9 B10 E1", "w").a("D1 rrrr").b("B1 rr");
    let mut game = table().start();
    game.give(Side::A, "offensive-artillery")
        .decide(play("offensive-artillery", None))
        .roll("contact", &[3]);
    game.forbids(ARTILLERY, Decision::CallFire(hex("F1"))).decide(Decision::CallFire(hex("B1")));
    game.roll("drift direction", &[1])
        .roll("drift", &[2])
        .rolls("attack", 4, 5, 1)
        .has(A1, "rrr")
        .saw(DRIFT);
    shelling(table(), "offensive-artillery", "B1")
        .roll("drift direction", &[1])
        .roll("drift", &[3])
        .rolls("attack", 4, 5, 1)
        .has(B1, "r");
    shelling(table(), "offensive-artillery", "B1")
        .roll("drift direction", &[4])
        .roll("drift", &[2])
        .is_quiet();
}

#[test]
fn a_shot_drifts_as_far_as_its_die_shows_unless_that_beats_the_drift_value() {
    for (card, landings) in
        [("offensive-artillery", "F3 G3 E3 E3 E3 E3"), ("harassing-fire", "F3 E3 E3 E3 E3 E3")]
    {
        for (face, landing) in (1..).zip(landings.split(' ')) {
            let mut game = shelling(base().a("A1 rr"), card, "E3");
            let report = game.roll("drift direction", &[1]).roll("drift", &[face]).report();
            assert!(report.contains(&format!("Shells fall on {landing}.")), "{face}: {report}");
        }
    }
}

#[test]
fn a_wide_blast_strikes_the_neighbours_too() {
    let mut game =
        shelling(base().a("A1 rr").b("E3 rrr").b("F3 rrr").b("G3 rrr"), "massed-guns", "E3");
    game.roll("drift direction", &[1])
        .roll("drift", &[5])
        .rolls("attack", 5, 5, 1)
        .rolls("attack", 5, 5, 2);
    game.is_quiet().has(B1, "rr").has(B2, "r").has(B3, "rrr");
}

#[test]
fn smoke_blocks_sight_until_the_next_rounds_status_phase() {
    covers!(LAY_SMOKE, BLOCKING);
    let mut game = base()
        .sides("operations = ['lay-smoke']")
        .terrain("B2", "b")
        .a("B1 rr engineer")
        .a("A1 rr")
        .b("E1 rr")
        .start();
    let smoke = |at| Decision::Smoke { unit: A1, hex: hex(at) };
    game.forbids(LAY_SMOKE, smoke("D1"))
        .forbids(SMOKE, smoke("B2"))
        .decide(smoke("C1"))
        .saw(LAY_SMOKE);
    game.forbids(BLOCKING, fire(A2, B1));
    assert!(game.next_round().board().has_smoke(hex("C1")));
    assert!(!game.next_round().board().has_smoke(hex("C1")));
    base().a("B1 rr engineer").start().forbids(LAY_SMOKE, smoke("C1"));
    let mut game = shelling(base(), "smoke-shells", "C3");
    assert!(game.roll("drift direction", &[1]).roll("drift", &[1]).board().has_smoke(hex("D3")));
}

#[test]
fn desperate_defenders_fire_while_pinned() {
    covers!(DESPERATE_DEFENDERS);
    let mut game = base()
        .sides("operations = ['desperate-defenders']")
        .a("A1 rrrr pinned")
        .a("A2 rr disrupted")
        .b("C1 rr")
        .start();
    game.forbids(SUPPRESSED, fire(A2, B1))
        .decide(fire(A1, B1))
        .rolls("attack", 2, 5, 0)
        .saw(DESPERATE_DEFENDERS);
}
