use std::fs;
use std::path::Path;
use std::process::{Command as Process, Stdio};
use std::thread::sleep;
use std::time::Duration;

use assert_cmd::Command;
use sandtable_lab::{Progress, Report};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{BINARY, assert_fails, json, sandtable, text};

#[path = "../../../sandtable-games/build/sources.rs"]
mod sources;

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
            "simulate crossroads --games 12 --seed 3 --players mixed,mixed --rules {preset}"
        )));
        let score = (number(&batch["wins"][0]) + number(&batch["draws"]) / 2.0) / 12.0;
        assert!((number(&found["win_rate"][arm]) - score).abs() < 1e-12);
    }
    let difference = number(&found["win_rate"][1]) - number(&found["win_rate"][0]);
    assert!((number(&found["difference"]) - difference).abs() < 1e-12);
    assert!((number(&found["interval"][0])..number(&found["interval"][1])).contains(&difference));
    assert_eq!((&found["games"], &found["players"]), (&json!(12), &json!(["mixed", "mixed"])));
}

#[test]
fn people_are_told_the_verdict_the_bots_and_what_else_was_flipped() {
    let folder = TempDir::new().unwrap();
    let report = text(&mut lab(&folder, "compare crossroads --toggle TOI-H-PINNED --games 3"));
    for words in ["no detectable difference", "population of 6 styles", "also turns off desperate"]
    {
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn each_pair_has_one_style_a_side_unless_the_players_are_named() {
    let folder = TempDir::new().unwrap();
    let line = "compare crossroads --toggle op-fresh --games 60";
    let found = json(&mut lab(&folder, line));
    for side in ["a", "b"] {
        let styles = found["styles"].as_array().unwrap().iter().filter(|it| it["side"] == side);
        let parts: Vec<_> =
            styles.map(|it| (number(&it["games"]), number(&it["difference"]))).collect();
        assert_eq!((parts.len(), parts.iter().map(|it| it.0).sum::<f64>()), (6, 60.0));
        let mean = parts.iter().map(|it| it.0 * it.1).sum::<f64>() / 60.0;
        assert!((mean - number(&found["difference"])).abs() < 1e-9);
    }
    let named = json(&mut lab(&folder, &format!("{line} --players quick,quick")));
    assert_eq!((&named["players"], &named["styles"]), (&json!(["quick", "quick"]), &json!([])));
}

#[test]
fn both_games_of_a_pair_have_the_same_players() {
    let folder = TempDir::new().unwrap();
    let found = json(&mut lab(&folder, "compare bulge --toggle old-squad-prices --games 30"));
    assert_eq!(found["pairs_diverged"], 0);
}

#[test]
fn a_rule_that_is_hardly_used_is_said_to_be() {
    let folder = TempDir::new().unwrap();
    let line = "compare crossroads --toggle combine --games 100";
    let warning = "The run says little of the rule";
    assert!(text(&mut lab(&folder, line)).contains(warning));
    assert!(
        !text(&mut lab(&folder, "compare crossroads --toggle suppress --games 20"))
            .contains(warning)
    );
}

#[test]
fn a_check_is_the_run_that_searching_bots_play_on_the_next_seed() {
    let folder = TempDir::new().unwrap();
    let line = "compare crossroads --toggle suppress";
    let mut found = json(&mut lab(&folder, &format!("{line} --games 20 --confirm=2")));
    let check = found.as_object_mut().unwrap().remove("confirmation").unwrap();
    assert_eq!(found, json(&mut lab(&folder, &format!("{line} --games 20"))));
    let flags = "--games 2 --seed 2 --players strong:1200,strong:1200";
    let direct = json(&mut lab(&folder, &format!("{line} {flags}")));
    for field in ["players", "losses", "interval"] {
        assert_eq!(check[field], direct[field]);
    }
    let checked = &check["checked"][0];
    assert_eq!(checked["found"]["value"], direct["difference"]);
    assert!((number(&checked["claimed"]["value"]) - number(&found["difference"])).abs() < 1e-4);
    assert_eq!(fs::read_dir(folder.path().join("kept")).unwrap().count(), 0);
}

#[test]
fn every_input_and_every_loss_is_in_one_measure() {
    let folder = TempDir::new().unwrap();
    for (scenario, preset) in [("crossroads", "base"), ("bulge", "2e")] {
        let found =
            json(&mut lab(&folder, &format!("compare {scenario} --against {preset} --games 3")));
        let measures = found["measures"].as_object().unwrap();
        let mean = |measure: &Value| number(&measure["mean"][0]);
        let inputs = number(
            &json(&mut sandtable(&format!("simulate {scenario} --games 3 --players mixed,mixed")))
                ["inputs"],
        );
        assert!(
            (3.0 * (mean(&measures["decisions"]) + mean(&measures["rolls"])) - inputs).abs() < 1e-6
        );
        let causes = measures.iter().filter(|(name, _)| name.starts_with("losses_to_"));
        let by_cause: f64 = causes.map(|(_, measure)| mean(measure)).sum();
        let by_side = mean(&found["losses"][0]) + mean(&found["losses"][1]);
        assert!(by_side > 0.0 && (by_cause - by_side).abs() < 0.5, "{by_cause} of {by_side}");
        assert!(mean(&measures["movement"]) > 0.0 && mean(&measures["interruptions"]) > 0.0);
    }
}

#[test]
fn a_tried_pack_plays_the_games_that_it_would_as_a_data_pack() {
    let folder = TempDir::new().unwrap();
    let pack = "game = 'tide-of-iron'\nneeds.normal = 3";
    fs::write(folder.path().join("mine.toml"), pack).unwrap();
    let inputs = |line: &str| {
        let record = text(&mut lab(&folder, &format!("compare crossroads {line}")));
        serde_json::from_str::<Value>(&record).unwrap()["inputs"].take()
    };
    let tried = inputs("--try mine.toml --record 1:after");
    assert_ne!(tried, inputs("--try mine.toml --record 1:before"));
    assert_eq!(tried, inputs("--change needs.normal=3 --record 1:after"));
    assert_eq!(tried, inputs("--data-pack mine.toml --toggle bog --record 1:before"));
}

#[test]
fn a_weapon_that_nobody_carries_cannot_touch_the_scenario() {
    let line = "compare bulge --change weapons.piat.range=18 --games 1";
    assert_eq!(
        json(&mut lab(&TempDir::new().unwrap(), line))["verdict"],
        "cannot touch this scenario"
    );
}

#[test]
fn a_handicap_does_to_the_scenario_what_it_says() {
    let folder = TempDir::new().unwrap();
    let mut handicaps = Vec::new();
    for scenario in ["crossroads", "bulge"] {
        let found =
            json(&mut lab(&folder, &format!("balance {scenario} --games 2 --players stand,stand")));
        let changes = found["run"]["content"]["design"]["subject"]["balance"]["changes"].as_array();
        handicaps.extend(changes.unwrap().iter().map(|change| change["handicap"].clone()));
    }
    let edited = |change: &str, edit: &str| {
        let handicap = handicaps.iter().find(|it| it["change"] == change);
        let handicap = handicap.unwrap_or_else(|| panic!("{change} is not in {handicaps:?}"));
        assert_eq!(handicap["edit"], edit);
        sandtable_core::text::from_toml::<Value>(handicap["scenario"].as_str().unwrap()).unwrap()
    };
    assert_eq!(edited("Play 7 rounds, not 6", "set `rounds = 7`")["rounds"], 7);
    let without_tank = edited("Take Panzer IV away from Germany", "delete unit 6 of `[b]`");
    assert_eq!(without_tank["b"]["units"].as_array().unwrap().len(), 5);
    let greener = edited(
        "Make US 2nd Squad inexperienced",
        "set `quality = \"inexperienced\"` on unit 3 of `[a]`",
    );
    assert_eq!(greener["a"]["army"]["units"][2]["quality"], "inexperienced");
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
fn shards_merge_whatever_the_line_ends_of_their_files() {
    let folder = TempDir::new().unwrap();
    let scenario = <sandtable_tide_of_iron::TideOfIron as sandtable_core::Content>::SCENARIOS[0];
    for (shard, end, name) in [(1, "\n", scenario.id), (2, "\r\n", "own.toml")] {
        let save = |name: &str, text: &str| {
            fs::write(folder.path().join(name), text.replace('\n', end)).unwrap();
        };
        save("own.toml", scenario.text);
        save("pack.toml", "# Ours\ngame = 'tide-of-iron'\n");
        let line = format!("compare {name} --against base --data-pack pack.toml --games 2 --json");
        let part = text(&mut lab(&folder, &format!("{line} --shard {shard}/2")));
        save(&format!("{shard}.json"), &part);
    }
    assert_eq!(json(&mut lab(&folder, "merge 1.json 2.json"))["games"], 2);
}

fn digest_of(crates: &Path) -> String {
    sources::digest(&sources::folders(crates, env!("CARGO_PKG_VERSION")).unwrap()).unwrap()
}

#[test]
fn a_run_carries_the_digest_of_every_games_sources() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let found =
        json(&mut lab(&TempDir::new().unwrap(), "compare crossroads --toggle bog --games 1"));
    let engine = found["run"]["content"]["design"]["engine"].as_str().unwrap();
    assert!(engine.starts_with(&digest_of(crates)), "{engine}");
    for scenario in json(&mut sandtable("scenarios")).as_array().unwrap() {
        let name = format!("sandtable-{}", scenario["game"].as_str().unwrap());
        assert!(sources::CRATES.contains(&&*name), "build/sources.rs lacks {name}");
    }
}

#[test]
fn the_digest_follows_rules_and_data_but_not_line_ends_or_packaging() {
    let digest = |suffix: &str, files: &[(&str, &str)]| {
        let folder = TempDir::new().unwrap();
        for name in sources::CRATES {
            for (path, content) in files {
                let path = folder.path().join(format!("{name}{suffix}/{path}"));
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, content).unwrap();
            }
        }
        digest_of(folder.path())
    };
    let (rule, data) = (("src/bots/rare.rs", "a\nb\n"), ("data/units.toml", "shots = 4\n"));
    let usual = digest("", &[rule, data]);
    assert_eq!(digest("", &[(rule.0, "a\r\nb\r\n"), data, ("src/.DS_Store", "")]), usual);
    assert_eq!(digest(concat!("-", env!("CARGO_PKG_VERSION")), &[data, rule]), usual);
    assert_ne!(digest("", &[(rule.0, "a\nc\n"), data]), usual);
    assert_ne!(digest("", &[rule, (data.0, "shots = 5\n")]), usual);
}

/// Whether `shown` is `stored`, but for fields that a later release has added to its tables.
fn holds(shown: &Value, stored: &Value) -> bool {
    match (shown, stored) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(key, it)| holds(&shown[key], it))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(a, b)| holds(a, b))
        }
        _ => shown == stored,
    }
}

/// The files in `runs` were written by release 0.1.0, and are never remade.
#[test]
fn a_released_builds_run_keeps_its_report_but_is_never_added_to() {
    let folder = TempDir::new().unwrap();
    let runs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/runs");
    for name in ["compare.json", "match.json"] {
        let stored: Value = serde_json::from_slice(&fs::read(runs.join(name)).unwrap()).unwrap();
        let shown = json(lab(&folder, "merge").arg(runs.join(name)));
        for (field, value) in stored.as_object().unwrap() {
            assert!(holds(&shown[field], value), "{name}: {field}");
        }
        assert_fails(lab(&folder, "merge --record 1").arg(runs.join(name)), 2, "another build");
    }
    let line = "compare crossroads --toggle bog --games 2 --shard 2/2 --json";
    fs::write(folder.path().join("2.json"), text(&mut lab(&folder, line))).unwrap();
    assert_fails(lab(&folder, "merge 2.json").arg(runs.join("compare.json")), 2, "does not match");

    let served = Progress::parse(&fs::read_to_string(runs.join("served.json")).unwrap()).unwrap();
    assert!(served.results().is_complete());
    assert!(Report::of(served.results()).to_html().contains("no detectable difference"));
}

/// A limit on the size of files stands in for a full disk.
#[test]
#[cfg(unix)]
fn a_file_that_cannot_be_written_whole_is_not_written() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("old"), "precious").unwrap();
    for line in [
        "lab compare crossroads --toggle bog --games 1 --checkpoints . --csv old",
        "lab compare crossroads --toggle bog --games 1 --checkpoints . --html new",
        "simulate crossroads --games 1 --save .",
    ] {
        let script = format!("trap '' XFSZ; ulimit -f 0; sandtable {line}");
        assert_fails(&mut shell(&folder, &script), 2, "too large");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{line}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), "precious");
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
    fs::write(folder.path().join("mine.toml"), "game = 'tide-of-iron'\nneeds.rapid = 3").unwrap();
    fs::write(folder.path().join("stopped.json"), "").unwrap();
    fs::write(folder.path().join("fenced.json"), "```json\n{}\n```").unwrap();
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
        ("compare crossroads --data-pack mine.toml --against house", "`--try mine.toml`"),
        ("compare crossroads --try mine.toml --toggle bog", "cannot be used with"),
        ("compare bulge --try mine.toml", "this data pack is for `tide-of-iron`"),
        ("compare crossroads --change needs.rapid=2", "changes nothing"),
        ("compare crossroads --change needs.rapdi=3", "did you mean `rapid`"),
        ("compare crossroads --change vehicles.tiger.armour=3", "did you mean `tiger-i`"),
        ("compare bulge --change weapons.lgm.shots=3", "did you mean `lmg`"),
        ("compare bulge --change options.lgm.points=3", "did you mean `lmg`"),
        ("compare bulge --change weapons.rifle.pen=0", "changes nothing"),
        ("sweep bulge --change weapons.lmg.shots=3,99", "weapons.lmg.shots=99"),
        ("balance bulge --games 1", "at least 2 games"),
        ("rank bulge --against 3e", "no switch to flip"),
        ("match us-1000 germany-100", "did you mean `germany-1000`"),
        ("match us-1000 us-1000 --missions top-secrets", "did you mean"),
        ("match us-1000 us-1000 --scenario crossroads", "no army lists"),
        ("merge stopped.json", "stopped.json: the file is empty; if its shard was stopped"),
        ("merge fenced.json", "fenced.json, line 1: this is a Markdown code fence"),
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

/// The blocks of shell under `heading` in the manual. Tests run them, so the two cannot drift apart.
fn recipes(heading: &str) -> Vec<String> {
    let manual =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/lab.md")).unwrap();
    let blocks = manual.split_once(heading).unwrap().1.split("```").skip(1).step_by(2);
    blocks.map(|block| block.strip_prefix("sh\n").unwrap().into()).collect()
}

/// Runs `script` in `folder`, with the binary on `PATH`.
fn shell(folder: &TempDir, script: &str) -> Command {
    let binaries = Path::new(BINARY).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("bash");
    shell.args(["-ec", script]).current_dir(folder).env("PATH", path);
    shell.env("HOME", folder.path()).env_remove("XDG_CACHE_HOME");
    shell
}

/// Stands in for Slurm: it runs each job at once, and the tasks in `$DOOMED` fail.
#[cfg(unix)]
const SBATCH: &str = r#"
sandtable() {
  [[ " $DOOMED " != *" ${SLURM_ARRAY_TASK_ID:-none} "* ]] && command sandtable "$@"
}
export -f sandtable
sbatch() {
  local tasks=$(seq $(sed -n 's/^#SBATCH --array=\(.*\)-/\1 /p' rank.sbatch)) word
  for word; do
    case $word in
      --array=*) tasks=$(tr , ' ' <<<"${word#*=}") ;;
      --dependency=afterok:1) [ ! -e failed ] || return 0 ;;
      --dependency=afterany:1 | --parsable | --wrap) ;;
      --*) return 1 ;;
      rank.sbatch)
        for task in $tasks; do
          SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=1 bash rank.sbatch || touch failed
        done
        echo 1 ;;
      *) sh -c "$word" ;;
    esac
  done
}
"#;

#[test]
#[cfg(unix)]
#[ignore = "slow"]
fn the_recipe_for_slurm_reports_failed_tasks_and_then_gives_one_run() {
    let (folder, recipes) = (TempDir::new().unwrap(), recipes("### Slurm"));
    let short = "compare crossroads --against base --games 32";
    let job = recipes[0].replace("rank bulge --against 2e --games 20000", short);
    assert_ne!(job, recipes[0]);
    fs::write(folder.path().join("rank.sbatch"), job).unwrap();
    let queue = format!("{SBATCH}{}", recipes[1]);
    let gaps = "pair 7, starting with shard 7/32; and pair 19, starting with shard 19/32";
    assert_fails(shell(&folder, &queue).env("DOOMED", "7 19"), 2, gaps);

    let again = recipes[1].replace("--parsable", "--parsable --array=7,19");
    shell(&folder, &format!("{SBATCH}{again}")).assert().success();
    let report = fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert_eq!(report.trim_end(), text(&mut lab(&folder, &format!("{short} --html -"))).trim_end());
}

#[test]
#[ignore = "slow, and needs GNU parallel"]
fn the_recipe_for_gnu_parallel_gives_one_run() {
    let folder = TempDir::new().unwrap();
    shell(&folder, &recipes("### GNU parallel")[0]).assert().success();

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
