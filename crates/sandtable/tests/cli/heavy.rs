//! Files that are small but ask for much. Each is answered or refused under a cap on memory.
#![cfg(target_os = "linux")]

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::{BINARY, assert_fails, json};

const MEMORY_KIB: u32 = 300_000;
const GAME: &str = "game = 'bolt-action'\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Folder(folder)
    }

    /// The binary, which cannot take more than [`MEMORY_KIB`] for its data.
    fn capped(&self, line: &str) -> Command {
        let mut command = Command::new("sh");
        command.current_dir(&self.0).arg("-c");
        command.arg(format!("ulimit -d {MEMORY_KIB} && exec \"$@\"")).args(["sh", BINARY]);
        command.args(line.split_whitespace());
        command
    }
}

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
#[ignore = "run by scripts/full"]
fn thousands_of_units_share_thousands_of_options() {
    let options = repeated(3000, |n| {
        format!("options.o{n} = {{ name = 'o{n}', points = 1, for_roles = ['squad'] }}\n")
    });
    let units = repeated(3000, |n| {
        format!(
            "units.common.u{n} = {{ name = 'u{n}', role = 'squad', points = 1, men = [1, 1], \
             weapon = 'rifle' }}\n"
        )
    });
    let side = "units = [{ unit = 'u7', options = ['o2999'] }]";
    let folder = Folder::with(&[
        ("pack.toml", &[GAME, &options, &units].concat()),
        ("battle.toml", &format!("{GAME}a.{side}\nb.{side}")),
        ("list.txt", "Germany\nPlatoon commander\nu7, o2999\nu2999"),
        ("event.toml", &format!("banned = [{}]", repeated(1000, |n| format!("'u{}',", n + 8)))),
    ]);
    let run = |line: &str| json(folder.capped(line).args(["--data-pack", "pack.toml"]));
    let charts = run("rules bolt-action")["charts"].take();
    assert_eq!(charts.as_array().unwrap().last().unwrap()["rows"].as_array().unwrap().len(), 3000);
    assert_eq!(run("odds --shoot u2999 --at u7 --range 3")["pins"].as_array().unwrap().len(), 2);
    let checked = run("army check list.txt --event event.toml");
    assert_eq!(checked["units"][1]["points"], 2);
    assert_eq!(run("simulate battle.toml --games 1")["games"], 1);
}

#[test]
#[ignore = "run by scripts/full"]
fn thousands_of_faults_are_cut_short() {
    let slips = repeated(4900, |n| format!("units.common.u{n}.points = 1\n"));
    let folder = Folder::with(&[
        ("pack.toml", &[GAME, &slips].concat()),
        ("lines.jsonl", &["{}\n", &"x\n".repeat(3_000_000)].concat()),
    ]);
    for line in ["rules bolt-action --data-pack pack.toml", "odds lines.jsonl"] {
        assert_fails(&mut folder.capped(line), 2, "only the first 100 problems are shown");
    }
}

#[test]
#[ignore = "run by scripts/full"]
fn bots_play_with_the_heaviest_weapons() {
    for weapon in [
        "pen = 2, traits = ['flame']",
        "pen = 12, traits = ['flame']",
        "he = 4",
        "he = 4, indirect = [0, 72]",
        "pen = 5",
    ] {
        let pack = format!(
            "{GAME}weapons.big = {{ name = 'big gun', range = 36, shots = 12, {weapon} }}
            units.common.horde = {{ name = 'Horde', role = 'squad', points = 500, men = [24, 24], \
            weapon = 'big' }}
            units.us.sherman.vehicle.mounts = {{ turret = ['big', 'big'], coaxial = ['big'], \
            forward = ['big', 'big', 'big'], pintle = ['big', 'big'] }}"
        );
        let side = "units = [{ unit = 'horde' }, { unit = 'us/sherman' }, { unit = 'tiger-i' }]";
        let battle = format!("{GAME}table.seed = 1\na.{side}\nb.{side}");
        let folder = Folder::with(&[("pack.toml", &pack), ("battle.toml", &battle)]);
        let line = "simulate battle.toml --games 2 --threads 1 --data-pack pack.toml";
        assert_eq!(json(&mut folder.capped(line))["games"], 2, "{weapon}");
    }
}

#[test]
#[ignore = "run by scripts/full"]
fn a_long_battle_of_sixty_squads_a_side_is_saved_and_replayed() {
    let units = repeated(60, |_| "{ unit = 'inexperienced-squad', men = 12 },".into());
    let side = |id| format!("[{id}]\nnation = 'soviet-union'\nunits = [{units}]\n");
    let battle = format!("{GAME}mission.turns = 20\n{}{}", side("a"), side("b"));
    let folder = Folder::with(&[("battle.toml", &battle)]);
    let line = "simulate battle.toml --games 1 --threads 1 --players random,random --save .";
    let played = json(&mut folder.capped(line));
    let replayed = json(&mut folder.capped("replay random-random-seed1-00001.json"));
    assert_eq!(replayed["inputs"], played["inputs"]);
    assert!(played["inputs"].as_u64() > Some(5000));
}
