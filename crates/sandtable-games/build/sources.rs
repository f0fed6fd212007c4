//! A digest of all the source that decides how a lab run's games go, or how they are counted.

use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};

pub const CRATES: [&str; 5] = [
    "sandtable-army-lists",
    "sandtable-bolt-action",
    "sandtable-core",
    "sandtable-lab",
    "sandtable-tide-of-iron",
];
/// Not the manifest, which packaging rewrites.
const FOLDERS: [&str; 2] = ["data", "src"];
const DIGEST_BYTES: usize = 16;

/// The folders to digest, each with a name that is the same everywhere, if the crates are all in
/// `parent`. A checkout has them by name, and Cargo unpacks a registry's by name and version.
pub fn folders(parent: &Path, version: &str) -> Option<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    for name in CRATES {
        let places = [parent.join(format!("{name}-{version}")), parent.join(name)];
        let root = places.into_iter().find(|root| root.join("src").is_dir())?;
        found.extend(FOLDERS.map(|folder| (format!("{name}/{folder}"), root.join(folder))));
    }
    found.retain(|(_, path)| path.is_dir());
    Some(found)
}

pub fn digest(folders: &[(String, PathBuf)]) -> io::Result<String> {
    let mut hash = Sha256::new();
    for (name, path) in folders {
        add(&mut hash, name, path)?;
    }
    Ok(hash.finalize()[..DIGEST_BYTES].iter().map(|byte| format!("{byte:02x}")).collect())
}

fn add(hash: &mut Sha256, name: &str, path: &Path) -> io::Result<()> {
    if !path.is_dir() {
        let mut content = fs::read(path)?;
        content.retain(|&byte| byte != b'\r');
        hash.update(format!("{name} {}\n", content.len()));
        hash.update(content);
        return Ok(());
    }
    let names = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    for inner in names {
        let shown = inner.to_string_lossy();
        // Editors and file managers leave these about.
        if !shown.starts_with(['.', '#']) && !shown.ends_with('~') {
            add(hash, &format!("{name}/{shown}"), &path.join(&inner))?;
        }
    }
    Ok(())
}
