use sandtable_bolt_action::BoltAction;
use sandtable_bolt_action::field::Field;
use sandtable_bolt_action::movement::overlaps;
use sandtable_bolt_action::setup::{Edge, Setup};
use sandtable_bolt_action::state::{Place, State};
use sandtable_core::testing::Conformance;
use sandtable_core::{Bot, Game, Selection, Side, Stream};

pub fn suite(setup: Setup) -> Conformance<BoltAction> {
    Conformance::new(setup).secrets(swap_flanks).invariant(models_stand_apart)
}

fn swap_flanks(setup: &Setup, state: &mut State, side: Side, _: &mut Stream) {
    for (unit, profile) in state.position.units.iter_mut().zip(&setup.units) {
        if let (Place::Outflanking(Some(edge)), true) = (&mut unit.place, profile.side == side) {
            *edge = if *edge == Edge::Left { Edge::Right } else { Edge::Left };
        }
    }
}

/// Between activations, every base is on the table and clear of every other.
fn models_stand_apart(setup: &Setup, state: &State) {
    if !BoltAction::at_rest(state) {
        return;
    }
    let field = Field { setup, position: &state.position };
    let on_table = setup.unit_ids().filter(|&unit| field.place(unit) == Place::Table);
    let men: Vec<_> = on_table.flat_map(|unit| field.men_at(unit)).collect();
    for (index, &man) in men.iter().enumerate() {
        assert!(setup.table.bounds().contains(man), "a man is off the table at {man:?}");
        let crowded = men[..index].iter().any(|&other| overlaps((man, 480), (other, 480)));
        assert!(!crowded, "two men overlap at {man:?}");
    }
}

fn built_in(text: &str, preset: &str) -> Setup {
    let selection = Selection { preset: Some(preset.into()), ..Selection::default() };
    BoltAction::set_up(text, &BoltAction::RULEBOOK.select(&selection).unwrap()).unwrap()
}

#[test]
fn the_starter_battle_conforms() {
    suite(built_in(BoltAction::SCENARIOS[0].text, "3e")).run(0..20);
}

#[test]
fn every_scenario_conforms_under_every_preset() {
    for (scenario, seed) in BoltAction::SCENARIOS.iter().zip(0..) {
        for preset in BoltAction::RULEBOOK.presets {
            println!("{} under {}", scenario.id, preset.name);
            suite(built_in(scenario.text, preset.name)).probe_every(60).run([seed]);
        }
    }
}

#[test]
fn every_scenario_conforms_when_played_with_tactics() {
    for (scenario, seed) in BoltAction::SCENARIOS.iter().zip(0..) {
        for yardstick in [Bot::Rush, Bot::Stand] {
            println!("{} against {}", scenario.id, yardstick.name());
            let suite = suite(built_in(scenario.text, "3e")).bots(Bot::Quick, yardstick);
            suite.probe_every(200).run([seed]);
        }
    }
}
