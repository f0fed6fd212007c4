use std::fs;
use std::path::Path;

use sandtable_core::testing::floor_faults;

#[test]
fn each_floor_uses_only_those_beneath_it() {
    assert_eq!(floor_faults(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")), [""; 0]);
}

#[test]
fn every_way_of_naming_another_floor_is_found() {
    let cases: [(&str, &str, &[&str]); 8] = [
        ("show/a.rs", "use crate::{model::{Hex, Unit}, bots, odds::*,};", &["bots", "odds"]),
        ("model/mod.rs", "use super::play::State;", &["play"]),
        ("play/a/b.rs", "use super::{Own, super::{Own, super::plan}};", &["plan"]),
        ("content/a.rs", "fn f<'a>() { g('\"', \"\\\"\", crate::play::X) }", &["play"]),
        ("combat/a.rs", "use crate::Ruleset;", &["Ruleset"]),
        ("model/mod.rs", "mod tests { use super::*; } // crate::play", &[]),
        ("play/a.rs", "use super::B; pub(in crate::play) const A: &str = \"crate::show\";", &[]),
        ("game.rs", "use crate::{bots, show};", &[]),
    ];
    let faults = |file: &str, source: &str| {
        let src = tempfile::tempdir().unwrap();
        let path = src.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, source).unwrap();
        floor_faults(src.path())
    };
    for (file, source, expected) in cases {
        let found = faults(file, source);
        let used: Vec<_> = found.iter().flat_map(|it| it.rsplit("::").next()).collect();
        assert_eq!(used, expected, "{source}");
    }
    assert_eq!(faults("stray.rs", ""), ["stray.rs is on no floor"]);
}
