//! Everything up to this crate must run in a browser, where these parts of `std` compile and then fail.

use std::fs;
use std::path::{Path, PathBuf};

const FORBIDDEN: [&str; 5] = ["fs", "net", "process", "thread", "time"];
/// The hosts, and the modules that only tests or a native host use.
const EXEMPT: [&str; 4] =
    ["sandtable", "sandtable-server", "sandtable-core/src/testing", "sandtable-lab/src/threads"];

/// The forbidden modules in the paths and `use` trees of `source`, and any use of the lab's threads.
fn forbidden_in(source: &str) -> Vec<String> {
    let code: String = source.lines().filter(|it| !it.trim_start().starts_with("//")).collect();
    let words = |text: &str| {
        Vec::from_iter(text.split(|c: char| !c.is_alphanumeric() && c != '_').map(String::from))
    };
    let mut found = Vec::new();
    for path in code.split("std::").skip(1) {
        let named = match path.starts_with('{') {
            true => words(path.split(';').next().unwrap()),
            false => words(path).into_iter().take(1).collect(),
        };
        found.extend(named.into_iter().filter(|word| FORBIDDEN.contains(&&**word)));
    }
    found.extend(code.matches("threads::").map(String::from));
    found
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        _ if EXEMPT.iter().any(|exempt| path.ends_with(Path::new("crates").join(exempt))) => vec![],
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => {
            Vec::from_iter(Some(path).filter(|it| it.extension().is_some_and(|it| it == "rs")))
        }
    }
}

#[test]
fn no_crate_but_a_host_names_a_file_socket_process_thread_or_clock() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let in_src =
        |file: &PathBuf| file.strip_prefix(crates).unwrap().iter().nth(1).unwrap() == "src";
    let files = Vec::from_iter(sources(crates.into()).into_iter().filter(in_src));
    for name in ["app", "bolt-action", "core", "lab", "tide-of-iron"] {
        assert!(files.contains(&crates.join(format!("sandtable-{name}/src/lib.rs"))), "{name}");
    }
    for file in files {
        let found = forbidden_in(&fs::read_to_string(&file).unwrap());
        assert!(found.is_empty(), "{} names {found:?}", file.display());
    }
}

#[test]
fn the_check_sees_paths_and_use_trees_but_not_comments() {
    assert_eq!(forbidden_in("let at = std::time::Instant::now();"), ["time"]);
    assert_eq!(forbidden_in("use std::{\n    fmt,\n    fs::File,\n    thread};"), ["fs", "thread"]);
    assert_eq!(forbidden_in("use sandtable_lab::threads::Workers;"), ["threads::"]);
    assert!(forbidden_in("// std::fs\nuse std::fmt; let time = 1;").is_empty());
}
