use sandtable_army_lists::Lists;
use sandtable_bolt_action::BoltAction;
use sandtable_core::{AnyGame, Content, Erased, Selection};

#[test]
fn a_custom_battle_fields_a_list_in_any_format() {
    let compose = |list: &str| {
        let answers = [("a.army", "file"), ("a.file", list), ("b.army", "japan-1000")];
        let answers = answers.map(|(key, answer)| (key.into(), answer.into())).into();
        Erased::<BoltAction>::with_lists(&Lists).compose(&answers, &Selection::default())
    };
    let setup = BoltAction::set_up(&compose("Germany\nTiger I, Veteran").unwrap(), &[]).unwrap();
    assert_eq!((&*setup.forces.a.name, &*setup.units[0].name), ("Germany", "German Tiger"));
    let problem = compose("Germany\nZeppelin, Veteran").unwrap_err().to_string();
    assert!(problem.starts_with("First side, list, line 2: unknown unit"), "{problem}");
}
