mod army;
mod backups;
mod club;
mod coach;
mod crashes;
mod editor;
mod guests;
mod heavy;
mod lab;
mod listings;
mod numbers;
mod odds;
mod packs;
mod proxies;
mod records;
mod remote;
mod replay;
mod saving;
mod serve;
mod server;
mod simulate;
mod stored;
mod sweeps;

use assert_cmd::Command;
use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_sandtable");

/// The binary, with the words of `line` as its first arguments.
fn sandtable(line: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(line.split_whitespace());
    command
}

#[track_caller]
fn text(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

#[track_caller]
fn json(command: &mut Command) -> Value {
    serde_json::from_str(&text(command.arg("--json"))).unwrap()
}

#[track_caller]
fn assert_fails(command: &mut Command, code: i32, mentions: &str) {
    let failed = command.assert().code(code).stdout("");
    let message = String::from_utf8_lossy(&failed.get_output().stderr);
    assert!(message.contains(mentions), "{message}");
}
