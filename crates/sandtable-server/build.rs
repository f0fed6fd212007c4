//! Builds the browser app in `OUT_DIR`, so that the source tree stays clean and the binary needs
//! no Node at run time.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

/// Everything in `web/` that the bundle is made from.
const SOURCES: [&str; 6] =
    ["index.html", "package.json", LOCK_FILE, "src", "tsconfig.json", "vite.config.ts"];
const LOCK_FILE: &str = "package-lock.json";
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
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    let web = PathBuf::from(out).join("web");
    fs::create_dir_all(&web)?;
    for source in SOURCES {
        println!("cargo::rerun-if-changed=web/{source}");
        mirror(&Path::new("web").join(source), &web.join(source))?;
    }
    let lock = fs::read(web.join(LOCK_FILE))?;
    // Inside node_modules, so that an install which fails half-way takes the note with it.
    let installed = web.join("node_modules/.installed-from");
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        npm(&web, &["ci", "--omit=dev", "--prefer-offline", "--no-audit", "--no-fund"])?;
        fs::write(installed, lock)?;
    }
    npm(&web, &["run", "build"])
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

fn npm(folder: &Path, args: &[&str]) -> io::Result<()> {
    let advice = "Building Sandtable needs Node.js 20.19 or later, from https://nodejs.org";
    match Command::new(NPM).args(args).current_dir(folder).stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(io::Error::other(format!("`npm {}` failed. {advice}", args.join(" ")))),
        Err(why) => Err(io::Error::other(format!("npm did not start ({why}). {advice}"))),
    }
}
