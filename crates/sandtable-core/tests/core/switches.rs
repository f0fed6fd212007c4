use sandtable_core::testing::skirmish::{Skirmish, Switches};
use sandtable_core::{Content, Selection};

fn select(preset: &str, with: &[&str], without: &[&str]) -> Result<Vec<&'static str>, String> {
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    let selection = Selection {
        preset: Some(preset.into()),
        with: owned(with),
        without: owned(without),
        packs: vec![],
    };
    Skirmish::RULEBOOK.select(&selection).map_err(|problem| problem.cause)
}

#[test]
fn a_preset_is_then_changed_switch_by_switch() {
    assert_eq!(Skirmish::RULEBOOK.select(&Selection::default()), Ok(vec![]));
    assert_eq!(select("House", &[], &[]), Ok(vec!["SK-H-SCOPE", "SK-H-REST"]));
    assert_eq!(select("house", &[], &["REST"]), Ok(vec!["SK-H-SCOPE"]));
    assert_eq!(select("base", &["sk-h-scope"], &[]), Ok(vec!["SK-H-SCOPE"]));
}

#[test]
fn bad_selections_say_what_is_wrong() {
    let needs = "rest (SK-H-REST) needs scope (SK-H-SCOPE), which is off";
    assert_eq!(select("house", &[], &["scope"]).unwrap_err(), needs);
    assert!(select("base", &["scop"], &[]).unwrap_err().contains("did you mean `scope`"));
    assert!(select("hose", &[], &[]).unwrap_err().contains("did you mean `house`"));
    assert!(select("base", &["scope"], &["scope"]).unwrap_err().contains("both on and off"));
}

#[test]
fn switches_are_stored_as_the_ids_that_are_on() {
    let switches = Switches { scope: true, rest: false };
    assert_eq!(serde_json::to_string(&switches).unwrap(), r#"["SK-H-SCOPE"]"#);
    assert_eq!(serde_json::from_str::<Switches>(r#"["SK-H-SCOPE"]"#).unwrap(), switches);
    assert!(serde_json::from_str::<Switches>(r#"["SK-H-REST"]"#).is_err());
}
