//! Builds the browser app in `OUT_DIR`, so that the source tree stays clean and the binary needs
//! no Node at run time.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

/// Everything in `web/` that the bundle is made from.
const SOURCES: [&str; 6] =
    ["index.html", "package.json", LOCK_FILE, "src", "tsconfig.json", "vite.config.ts"];
const LOCK_FILE: &str = "package-lock.json";
/// The versions of Node.js that both Vite and the test tools run on.
const NODE_RANGE: &str = "^20.19 || ^22.12 || >=24.0";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("Cannot build the browser app: {why}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> io::Result<()> {
    let node = node()?;
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    let web = PathBuf::from(out).join("web");
    fs::create_dir_all(&web)?;
    for source in SOURCES {
        println!("cargo::rerun-if-changed=web/{source}");
        mirror(&Path::new("web").join(source), &web.join(source))?;
    }
    // npm picks native packages to suit the Node that runs it, and leaves out those that do not.
    let wanted = [node.into_bytes(), fs::read(web.join(LOCK_FILE))?].concat();
    // The note stands only while the latest build has succeeded.
    let note = web.join("node_modules/.built-with");
    if fs::read(&note).is_ok_and(|noted| noted == wanted) {
        fs::remove_file(&note)?;
    } else {
        npm(&web, "ci --omit=dev --engine-strict --prefer-offline --no-audit --no-fund")?;
    }
    npm(&web, "run build")?;
    fs::write(note, wanted)
}

/// The version and platform of the Node on `PATH`, if it is one that will do.
fn node() -> io::Result<String> {
    let refuse = |cause: String| {
        let range = NODE_RANGE.split(" || ").map(|part| match part.strip_prefix('^') {
            Some(first) => format!("{first} or a later {}", major_and_minor(first).0),
            None => format!("or {} or later", part.trim_start_matches(">=")),
        });
        let range = range.collect::<Vec<_>>().join(", ");
        io::Error::other(format!("{cause}. It needs Node.js {range}, from https://nodejs.org"))
    };
    let script = "[process.versions.node, process.platform, process.arch].join(' ')";
    let output = Command::new("node").args(["-p", script]).stderr(io::stderr()).output();
    let output = output.map_err(|why| refuse(format!("node did not start ({why})")))?;
    let node = String::from_utf8_lossy(&output.stdout).into_owned();
    let version = node.split_whitespace().next().ok_or_else(|| refuse("node failed".into()))?;
    let found = major_and_minor(version);
    let will_do = NODE_RANGE.split(" || ").any(|part| {
        let first = major_and_minor(part.trim_start_matches(['^', '>', '=']));
        found >= first && (found.0 == first.0 || part.starts_with(">="))
    });
    if will_do { Ok(node) } else { Err(refuse(format!("this is Node.js {version}"))) }
}

fn major_and_minor(version: &str) -> (u32, u32) {
    let mut numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
    (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
}

/// Makes `to` a copy of `from`, dropping files that `from` no longer has.
fn mirror(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::write(to, fs::read(from)?);
    }
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        mirror(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}

fn npm(folder: &Path, line: &str) -> io::Result<()> {
    match Command::new(NPM).args(line.split(' ')).current_dir(folder).stdout(io::stderr()).status()
    {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(io::Error::other(format!("`npm {line}` failed"))),
        Err(why) => {
            Err(io::Error::other(format!("npm, which comes with Node.js, did not start ({why})")))
        }
    }
}
