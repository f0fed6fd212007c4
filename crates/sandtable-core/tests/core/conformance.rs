use sandtable_core::testing::Conformance;
use sandtable_core::testing::skirmish::{SHOOT, Skirmish, move_sniper};

use crate::setup;

#[test]
fn the_test_game_conforms() {
    let suite = Conformance::<Skirmish>::new(setup()).probe_every(1).secrets(move_sniper);
    assert!(suite.run(0..50)[SHOOT.id()] > 0);
}

#[test]
#[should_panic(expected = "can see a secret")]
fn a_secret_that_shows_in_the_view_is_caught() {
    Conformance::<Skirmish>::new(setup())
        .probe_every(1)
        .secrets(|_, state, _, _| state.turn += 2)
        .run(0..1);
}

#[test]
#[should_panic(expected = "too late")]
fn a_broken_invariant_is_caught() {
    Conformance::<Skirmish>::new(setup())
        .invariant(|_, state| assert!(state.turn == 0, "too late"))
        .run(0..1);
}
