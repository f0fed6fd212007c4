//! Gives each host a digest of its games' sources, so that the lab never adds up two builds' games.
//! It is made here because this crate is recompiled whenever they change anyway.

#[path = "build/sources.rs"]
mod sources;

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let digest = match sources::folders(Path::new(".."), env!("CARGO_PKG_VERSION")) {
        Some(folders) => {
            for (_, path) in &folders {
                println!("cargo::rerun-if-changed={}", path.display());
            }
            sources::digest(&folders)?
        }
        // As when this crate is unpacked by itself. Its runs then match no other build's.
        None => {
            println!("cargo::warning=the games' sources are not beside this crate");
            format!("unknown{:016x}", RandomState::new().hash_one(()))
        }
    };
    println!("cargo::rustc-env=SANDTABLE_SOURCES={digest}");
    Ok(())
}
