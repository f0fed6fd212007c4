use std::fs;
use std::path::Path;
use std::process::{Command as Process, Stdio};
use std::thread::sleep;
use std::time::Duration;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{BINARY, assert_fails, json, sandtable, text};

/// A `lab` command that works, and keeps its checkpoints, in `folder`.
fn lab(folder: &TempDir, line: &str) -> Command {
    let mut command = sandtable(&format!("lab {line}"));
    command.current_dir(folder);
    if !line.starts_with("merge") {
        command.args(["--checkpoints", "kept"]);
    }
    command
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_comparison_plays_the_games_that_simulate_does() {
    let folder = TempDir::new().unwrap();
    let found = json(&mut lab(&folder, "compare crossroads --against base --games 12 --seed 3"));
    for (arm, preset) in ["house", "base"].into_iter().enumerate() {
        let batch = json(&mut sandtable(&format!(
            "simulate crossroads --games 12 --seed 3 --rules {preset}"
        )));
        let score = (number(&batch["wins"][0]) + number(&batch["draws"]) / 2.0) / 12.0;
        assert!((number(&found["win_rate"][arm]) - score).abs() < 1e-12);
    }
    let difference = number(&found["win_rate"][1]) - number(&found["win_rate"][0]);
    assert!((number(&found["difference"]) - difference).abs() < 1e-12);
    assert!((number(&found["interval"][0])..number(&found["interval"][1])).contains(&difference));
    assert_eq!((&found["games"], &found["players"]), (&json!(12), &json!(["quick", "quick"])));
}

#[test]
fn people_are_told_the_verdict_the_bots_and_what_else_was_flipped() {
    let folder = TempDir::new().unwrap();
    let report = text(&mut lab(&folder, "compare crossroads --toggle TOI-H-PINNED --games 3"));
    for words in ["no detectable difference", "quick against quick", "also turns off desperate"] {
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn a_change_of_prices_leaves_the_forces_as_they_were() {
    let folder = TempDir::new().unwrap();
    let line = "rank bulge --only old-upgrade-prices,old-officers --games 2";
    let set_up = |arm: &str| {
        let record = text(lab(&folder, line).args(["--record", &format!("1:{arm}")]));
        serde_json::from_str::<Value>(&record).unwrap()["setup"].take()
    };
    let prices = |setup: &Value| -> Vec<f64> {
        setup["units"].as_array().unwrap().iter().map(|unit| number(&unit["points"])).collect()
    };
    for arm in ["old-upgrade-prices", "old-officers"] {
        let after = set_up(arm);
        assert_eq!(prices(&after), prices(&set_up("before")), "{arm}");
        assert_eq!(after["switches"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn merged_shards_are_one_run_in_every_format() {
    let folder = TempDir::new().unwrap();
    let line = "rank crossroads --only suppress,bog --games 5";
    for shard in [1, 2] {
        let part = text(&mut lab(&folder, &format!("{line} --shard {shard}/2 --json")));
        fs::write(folder.path().join(format!("{shard}.json")), part).unwrap();
    }
    for format in ["", "--json", "--csv -", "--html -"] {
        let merged = text(&mut lab(&folder, &format!("merge 2.json 1.json {format}")));
        assert_eq!(merged, text(&mut lab(&folder, &format!("{line} {format}"))));
    }
    assert_fails(&mut lab(&folder, "merge 1.json"), 2, "shard 2/2");
    assert_fails(&mut lab(&folder, "merge 1.json 2.json 1.json"), 2, "duplicates");

    let record = text(&mut lab(&folder, "merge 1.json --record 5:bog"));
    assert_eq!(record, text(&mut lab(&folder, &format!("{line} --record 5:bog"))));
    assert_eq!(json(sandtable("replay -").write_stdin(record))["finished"], true);
}

#[test]
fn a_match_accounts_for_every_loss() {
    let folder = TempDir::new().unwrap();
    let lists = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/armies");
    let lists = ["bulge-us.txt", "bulge-germany.txt"].map(|name| lists.join(name));
    let found = json(lab(&folder, "match --games 6 --html report.html").args(&lists));
    assert_eq!(found["missions"].as_array().unwrap().len(), 6);
    let total = |list: usize, field: &str| -> f64 {
        found["units"][list].as_array().unwrap().iter().map(|unit| number(&unit[field])).sum()
    };
    for list in [0, 1] {
        let lost = number(&found["losses"][list]);
        assert!((total(list, "lost") - lost).abs() < 0.5, "{found}");
        assert!((0.7 * lost..lost + 0.5).contains(&total(1 - list, "killed")), "{found}");
        assert!(total(list, "held") > 0.0);
    }
    assert!(fs::read_to_string(folder.path().join("report.html")).unwrap().contains("<svg"));
}

#[test]
fn kills_go_to_the_unit_that_made_them() {
    let folder = TempDir::new().unwrap();
    let units = "[{ unit = 'medic' }, { unit = 'infantry-squad', men = 10 }]";
    fs::write(folder.path().join("own.toml"), format!("nation = 'us'\nunits = {units}")).unwrap();
    let found = json(&mut lab(&folder, "match own.toml own.toml --games 6"));
    let [medic, squad] = [0, 1].map(|unit| number(&found["units"][0][unit]["killed"]));
    assert!(medic == 0.0 && squad > 0.0, "{found}");
}

#[test]
fn a_list_is_even_with_itself_whatever_its_units_are_called() {
    let folder = TempDir::new().unwrap();
    let list = "nation = 'us'\nunits = [{ unit = 'infantry-squad', men = 8, name = 'Able' }]";
    fs::write(folder.path().join("own.toml"), list).unwrap();
    let found = json(&mut lab(&folder, "match own.toml own.toml --games 6"));
    assert_eq!(
        (&found["score"], &found["units"][0][0]["killed"]),
        (&json!(0.5), &found["units"][1][0]["killed"])
    );
}

#[test]
fn bad_requests_are_refused_before_any_run() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("table.txt"), "Verdict: none").unwrap();
    for (line, mentions) in [
        ("compare crossroads", "--toggle"),
        ("compare crossroads --toggle trench --against base", "cannot be used with"),
        ("compare crossroads --toggle trenhc", "did you mean `trench`"),
        ("compare bulge --against 2f", "unknown preset"),
        ("compare bulge --against 2e --shard 0/2", "from 1 to N"),
        ("compare bulge --against 2e --games 2 --shard 1/3", "2 pairs do not make 3 shards"),
        ("compare bulge --against 2e --html nowhere/report.html", "folder does not exist"),
        ("compare bulge --against 2e --json --csv -", "standard output"),
        ("compare bulge --against 2e --record 1:afterwards", "did you mean `after`"),
        ("rank bulge --against 3e", "no switch to flip"),
        ("match us-1000 germany-100", "did you mean `germany-1000`"),
        ("match us-1000 us-1000 --missions top-secrets", "did you mean"),
        ("match us-1000 us-1000 --scenario crossroads", "no army lists"),
        ("merge table.txt", "table.txt: this is not"),
    ] {
        assert_fails(&mut lab(&folder, line), 2, mentions);
    }
}

#[test]
#[ignore = "slow"]
fn a_killed_run_goes_on_to_the_same_bytes() {
    let folder = TempDir::new().unwrap();
    let line = "rank crossroads --only suppress,trench --games 2000 --threads 1 --json";
    let (kept, mut seen) = (folder.path().join("kept"), Vec::new());
    let checkpoint = || {
        let mut files = fs::read_dir(&kept).ok()?.flatten().map(|file| file.path());
        fs::read(files.find(|path| path.extension().is_some_and(|it| it == "json"))?).ok()
    };
    for _ in 0..2 {
        let mut child = Process::new(BINARY);
        child.arg("lab").args(line.split(' ')).arg("--checkpoints").arg(&kept);
        let mut child = child.stdout(Stdio::null()).spawn().unwrap();
        seen = loop {
            assert_eq!(child.try_wait().unwrap(), None, "the run is too short to interrupt");
            match checkpoint().filter(|saved| *saved != seen) {
                Some(saved) => break saved,
                None => sleep(Duration::from_millis(20)),
            }
        };
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    let resumed = lab(&folder, line).assert().success().get_output().clone();
    assert!(String::from_utf8_lossy(&resumed.stderr).contains("Continuing an interrupted run"));
    assert_eq!(checkpoint(), None);
    assert_eq!(resumed.stdout, text(&mut lab(&folder, line)).as_bytes());
}

/// Runs the manual's own recipe, so the two cannot drift apart.
#[test]
#[ignore = "slow, and needs GNU parallel"]
fn the_recipe_for_gnu_parallel_gives_one_run() {
    let manual =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/lab.md")).unwrap();
    let section = manual.split_once("### GNU parallel").unwrap().1;
    let recipe = section.split("```").nth(1).unwrap().strip_prefix("sh").unwrap();
    let (folder, binaries) = (TempDir::new().unwrap(), Path::new(BINARY).parent().unwrap());
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("bash");
    shell.args(["-ec", recipe]).current_dir(&folder).env("PATH", path);
    shell.env("HOME", folder.path()).env_remove("XDG_CACHE_HOME").assert().success();

    let merged = fs::read_to_string(folder.path().join("whole.json")).unwrap();
    assert_eq!(
        merged,
        text(&mut lab(&folder, "compare crossroads --against base --games 2000 --json"))
    );
}

#[test]
#[ignore = "slow"]
fn every_scenario_can_be_played_with_each_switch_flipped_from_each_preset() {
    let folder = TempDir::new().unwrap();
    for scenario in json(&mut sandtable("scenarios")).as_array().unwrap() {
        let [id, game] = ["id", "game"].map(|field| scenario[field].as_str().unwrap());
        for preset in json(&mut sandtable(&format!("rules {game}")))["presets"].as_array().unwrap()
        {
            let line = format!("rank {id} --rules {} --games 1", preset["name"].as_str().unwrap());
            assert_eq!(json(&mut lab(&folder, &line))["left_out"], json!([]), "{line}");
        }
    }
}
