//! Rules that are known only at run time.

use std::sync::Arc;

use sandtable_core::testing::skirmish::{Decision, Setup, Skirmish};
use sandtable_core::testing::{Conformance, Script};
use sandtable_core::{Content, Dice, Pack, Playthrough, Rule, Selection};

fn set_up(id: &str, without: &[&str]) -> Result<Setup, String> {
    let pack = Pack { name: "ours.toml".into(), text: format!("id = '{id}'\neasier = false") };
    let without = without.iter().map(|name| name.to_string()).collect();
    let rules = Selection { without, packs: vec![pack], ..Selection::default() };
    Skirmish::set_up_under("turns = 12", &rules).map_err(|problems| problems.to_string())
}

fn found(setup: Setup) -> Script<Skirmish> {
    let mut game = Script::new(setup);
    game.decide(Decision::Hide(0)).decide(Decision::Hide(1)).decide(Decision::Search(1));
    game
}

#[test]
fn an_added_rule_is_a_switch_that_the_report_names_and_the_record_keeps() {
    let fog = Rule::new("fog").unwrap();
    let mut game = found(set_up("fog", &[]).unwrap());
    assert_eq!(game.to_roll().dice, Dice::Successes { dice: 1, need: 5 });
    assert!(game.roll("to hit", &[4]).saw(fog).report().contains("[fog] The weather tells."));

    let record = Playthrough::<Skirmish>::new(Arc::new(game.setup)).record();
    let reopened = Playthrough::<Skirmish>::replay(&record).unwrap();
    assert_eq!(Skirmish::rulebook(reopened.setup()).text(fog).text, "The shot needs 1 more.");
    assert!(Conformance::<Skirmish>::new(reopened.setup().clone()).run(0..20)["fog"] > 0);

    let without = found(set_up("fog", &["Fog"]).unwrap());
    assert_eq!(without.to_roll().dice, Dice::Successes { dice: 1, need: 4 });
}

#[test]
fn an_id_that_is_taken_or_malformed_is_refused() {
    for taken in ["sk-1", "Scope"] {
        assert!(set_up(taken, &[]).unwrap_err().contains("already a rule or switch"));
    }
    for malformed in ["", "two words", "brûlé", &"x".repeat(24)] {
        assert!(set_up(malformed, &[]).unwrap_err().starts_with("ours.toml, line 1: a rule's id"));
    }
    assert_eq!(Rule::new(&"x".repeat(23)).unwrap().id().len(), 23);
}
