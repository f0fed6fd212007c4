use std::io;
use std::process::Command;

use crate::{BINARY, assert_fails, json, sandtable, text};

#[test]
fn the_starter_battle_is_listed_first_and_every_scenario_plays() {
    let listed = json(&mut sandtable("scenarios"));
    assert_eq!((&listed[0]["id"], &listed[0]["game"]), (&"bulge".into(), &"bolt-action".into()));
    assert!(text(&mut sandtable("scenarios")).contains(listed[0]["title"].as_str().unwrap()));
    for scenario in listed.as_array().unwrap() {
        let [id, game] = ["id", "game"].map(|field| scenario[field].as_str().unwrap());
        let played = json(sandtable("simulate --games 1 --players random,random").arg(id));
        let rules = json(sandtable("rules").arg(game));
        for applied in played["rules_applied"].as_object().unwrap().keys() {
            assert!(rules["rules"].as_array().unwrap().iter().any(|rule| rule["id"] == **applied));
        }
    }
}

#[test]
fn every_rule_has_its_text_and_basis() {
    let (listing, for_people) =
        (json(&mut sandtable("rules Bolt_Action")), text(&mut sandtable("rules bolt-action")));
    assert_eq!(listing["presets"][0]["name"], "3e");
    for rule in listing["rules"].as_array().unwrap() {
        let [id, title, text, basis] =
            ["id", "title", "text", "basis"].map(|field| rule[field].as_str().unwrap());
        assert!(for_people.contains(id) && !title.is_empty() && !text.is_empty(), "{rule}");
        assert!(["stated", "verified", "recalled", "ruling"].contains(&basis), "{rule}");
    }
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    assert_fails(&mut sandtable("rules bolt-acton"), 2, "did you mean `bolt-action`?");
    assert_fails(&mut sandtable("rules bolt-action --rules 3ed"), 2, "did you mean `3e`?");
    assert_fails(&mut sandtable("rules bolt-action --with jetpacks"), 2, "unknown switch");
    assert_fails(&mut sandtable("simulat bulge"), 2, "'simulate'");
}

#[test]
fn a_command_given_nothing_shows_its_examples() {
    for command in ["rules", "odds", "simulate", "lab", "army"] {
        assert_fails(&mut sandtable(command), 2, &format!("Examples:\n  sandtable {command} "));
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let ran = Command::new(BINARY).args(["rules", "bolt-action"]).stdout(writer).output().unwrap();
    assert_eq!((ran.status.code(), ran.stderr), (Some(0), vec![]));
}

#[test]
fn the_binary_gives_its_version_and_completes_its_own_flags() {
    let version = text(&mut sandtable("--version"));
    assert_eq!(version.trim(), concat!("sandtable ", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = text(sandtable("completions").arg(shell));
        assert!(script.contains("simulate") && script.contains("data-pack"), "{shell}");
    }
}
