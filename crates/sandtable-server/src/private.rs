//! Files and folders that the machine's other users cannot read.
//!
//! On Windows they take the permissions of the folder above, which in a user's profile are private.

use std::fs::{DirBuilder, File};
use std::io;
use std::path::Path;

use sandtable_core::Problem;

/// Makes the folder if there is none. One that exists may be the user's own, and is left as it is.
pub fn make_folder(folder: &Path) -> Result<(), Problem> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(folder);
    made.map_err(|why| Problem::new(format!("cannot make the folder: {why}")).at(folder.display()))
}

/// Opens the file to read and write, making it if there is none.
pub fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.read(true).write(true).create(true).truncate(false).open(path)?;
    tighten(path);
    Ok(file)
}

/// Takes away whatever others may do with `path`, if it exists. Some disks have no permissions to
/// set, so a failure is told to the host and stops nothing.
#[cfg(unix)]
pub fn tighten(path: &Path) {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let Ok(mode) = fs::metadata(path).map(|found| found.permissions().mode()) else { return };
    if mode & 0o077 != 0
        && let Err(why) = fs::set_permissions(path, Permissions::from_mode(mode & 0o700))
    {
        tracing::warn!("{}: cannot make it private: {why}", path.display());
    }
}

#[cfg(not(unix))]
pub fn tighten(_: &Path) {}
