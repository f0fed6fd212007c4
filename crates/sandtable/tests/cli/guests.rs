//! Other programs as players.

use assert_cmd::Command;
use serde_json::Value;

use crate::{BINARY, assert_fails, json, sandtable};

fn ours(bot: &str) -> String {
    format!("exec:{} bot {bot}", shlex::try_quote(BINARY).unwrap())
}

/// A program that runs `reply` on each `decide` message, which is `m`.
fn script(reply: &str) -> String {
    let program = format!(
        "require('readline').createInterface(process.stdin).on('line', (line) => {{ \
         const m = JSON.parse(line), say = (it) => console.log(JSON.stringify(it)); \
         if (m.type == 'decide') {{ {reply} }} }})"
    );
    format!("exec:node -e {}", shlex::try_quote(&program).unwrap())
}

fn seating(line: &str, players: &str) -> Command {
    let mut command = sandtable(line);
    command.args(["--players", players]);
    command
}

fn played(line: &str, players: &str) -> Value {
    let mut report = json(&mut seating(line, players));
    report
        .as_object_mut()
        .unwrap()
        .retain(|key, _| !["seconds", "players", "run"].contains(&&**key));
    report
}

#[test]
fn our_bots_play_the_same_games_as_guests() {
    for line in [
        "simulate bulge --games 3",
        "simulate lost-orders --games 2 --seed 18446744073709551615",
        "simulate fortified-line --games 3",
        "lab match us-1000 germany-1000 --games 2",
    ] {
        let as_guests = format!("{},{}", ours("quick"), ours("mixed:bold"));
        assert_eq!(played(line, &as_guests), played(line, "quick,mixed:bold"), "{line}");
    }
}

#[test]
fn every_candidate_is_legal_by_number_and_written_out() {
    let last = "m.candidates.length - 1";
    for scenario in ["bulge", "crossroads"] {
        let line = format!("simulate {scenario} --games 2");
        let by_number = script(&format!("say({{ candidate: {last} }})"));
        let written = script(&format!("say({{ decision: m.candidates[{last}].decision }})"));
        let [one, other] = [by_number, written].map(|it| played(&line, &format!("{it},quick")));
        assert_eq!(one, other);
        assert_ne!(one, played(&line, "quick,quick"));
    }
}

#[test]
fn a_slow_dead_or_illegal_answer_is_named() {
    let cases = [
        (script(""), "gave no answer in 1 s"),
        (script("process.exit(7)"), "ended without answering (exit status: 7)"),
        (script("console.log('thinking')"), "answered `thinking`, where"),
        (script("say({ candidate: 9999 })"), "chose candidate 9999, but they are numbered from 0"),
        (script("say({ decision: 'dance' })"), "which is no decision of this game"),
        (script("say({ decision: { 'prepare-op-fire': 99 } })"), "which is illegal"),
        (script("say({ candidate: 0, note: 'hi' })"), "an answer has only one field"),
        (script("say({ candidate: 0 }); say({ candidate: 0 })"), "a line that answers no question"),
        (
            script("say({ ask: 'history' })").replace("m.type ==", "m.inputs || m.type =="),
            "twice without deciding",
        ),
        ("exec:no-such-program-of-ours".into(), "cannot be started"),
    ];
    for (guest, complaint) in cases {
        let seconds = if complaint.contains("no answer") { 1 } else { 60 };
        let line = format!("simulate crossroads --games 4 --answer-time {seconds}");
        assert_fails(&mut seating(&line, &format!("quick,{guest}")), 1, complaint);
    }
    assert_fails(&mut seating("simulate bulge", "exec:,quick"), 2, "name a command");
}

#[test]
fn a_saved_run_names_its_guest_but_cannot_start_it() {
    let players = format!("{},quick", ours("rush"));
    let run = json(&mut seating("lab compare crossroads --toggle suppress --games 2", &players));
    assert_eq!(run["players"][0], ours("rush"));
    let shown = json(sandtable("lab show -").write_stdin(run.to_string()));
    assert_eq!(shown, run);
    let mut replay = sandtable("lab show - --record 1:after");
    assert_fails(replay.write_stdin(run.to_string()), 2, "no file can start a program");
}

#[test]
#[ignore = "needs Python"]
fn the_python_example_beats_random() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bot.py");
    let players = format!("exec:python3 {},random", shlex::try_quote(example).unwrap());
    for scenario in ["bulge", "crossroads"] {
        let report = played(&format!("simulate {scenario} --games 20"), &players);
        assert!(report["win_rate"].as_f64().unwrap() > 0.7, "{report}");
    }
}
