use std::collections::BTreeMap;

use sandtable_core::text::{from_json, from_name, from_toml, from_value};
use sandtable_core::{Pack, Problem, ProblemKind, Side, path};
use serde_json::{Value, json};

#[test]
fn what_a_parser_reports_has_a_kind() {
    let deep = "[".repeat(500);
    let unknown = from_name::<Side>("side", "c").unwrap_err();
    assert!(unknown.cause.starts_with("unknown side `c`"), "{unknown}");
    for (problem, kind) in [
        (unknown, json!("unknown-name")),
        (from_toml::<Pack>("text = ''").unwrap_err(), json!({ "missing-field": "name" })),
        (from_json::<Value>(&deep).unwrap_err(), json!("too-deep")),
        (
            from_toml::<Value>(&format!("a = {deep}{}", "]".repeat(500))).unwrap_err(),
            json!("too-deep"),
        ),
        (from_json::<u8>("\"recursion\"").unwrap_err(), json!("invalid")),
    ] {
        assert_eq!(json!(problem.kind), kind, "{problem}");
    }
}

#[test]
fn a_place_keeps_its_parts_and_is_worded_last() {
    let problem = from_value::<BTreeMap<String, Vec<u8>>>(&json!({ "men": [1, "x"] })).unwrap_err();
    let problem = problem.under("units").at_line(12).at("club.toml");
    assert_eq!(problem.kind, ProblemKind::Invalid);
    assert_eq!((problem.line(), problem.path()), (Some(12), path!["units", "men", 1]));
    assert!(problem.to_string().starts_with("club.toml, line 12, units.men[1]: "), "{problem}");
}

#[test]
fn a_pack_is_blamed_at_the_line_of_a_key_with_a_dot_in_it() {
    let text = "game = 'g'\n[guns]\nsmall = 1\n'7.5cm' = 2";
    let pack = Pack { name: "club.toml".into(), text: text.into() };
    let refuse = |_: &Value| Err::<(), _>(Problem::new("no").under(path!["guns", "7.5cm"]).into());
    let problems = pack.apply("g", &mut json!({}), refuse).unwrap_err();
    assert_eq!(problems.to_string(), "club.toml, line 4, guns.7.5cm: no");
}
