//! Writing a file so that a full disk, a kill or a power cut leaves no part of one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// Makes `bytes` the content of the file `path`, or else leaves it as it was.
pub fn atomic_write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        // A pipe or a device is to be written to, not replaced.
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    // Likewise a link stays, and its target is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // The draft is named after its file, so that one left by a kill can be found.
    let mut prefix = path.file_prefix().unwrap_or_default().to_owned();
    prefix.push(".");
    // Made as any file is, since a temporary one would be private to its owner.
    let create = |draft: &Path| File::create_new(draft);
    let mut draft =
        tempfile::Builder::new().prefix(&prefix).suffix(".part").make_in(folder, create)?;
    let file = draft.as_file_mut();
    if let Some(old) = old {
        // Some file systems have no permissions to set.
        let _ = file.set_permissions(old.permissions());
    }
    file.write_all(bytes)?;
    file.sync_data()?;
    draft.persist(&path)?;
    Ok(())
}
