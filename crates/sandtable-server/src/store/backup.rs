use std::fmt::Display;
use std::path::Path;

use sandtable_core::Problem;
use tempfile::NamedTempFile;

use super::{FILE_NAME, open_to_read};

/// Copies the database in `folder`, as it is at one instant, to the new file `to`. A server may be
/// using it. The file appears only once it is whole. Returns how many games it holds.
pub fn back_up(folder: &Path, to: &Path) -> Result<u32, Problem> {
    let from = folder.join(FILE_NAME);
    if !from.is_file() {
        let cause = "there is no database here; name its folder with --data";
        return Err(Problem::new(cause).at(folder.display()));
    }
    if to.exists() {
        let cause = "this already exists, and a backup replaces nothing; name a new file";
        return Err(Problem::new(cause).at(to.display()));
    }
    let failed = |why: &dyn Display| {
        Problem::new(format!("cannot copy {} here: {why}", from.display())).at(to.display())
    };
    let beside = to.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft = NamedTempFile::new_in(beside).map_err(|why| failed(&why.kind()))?;
    let name = draft.path().to_str().ok_or_else(|| failed(&"the path is not Unicode"))?;
    let games = copy(&from, name).map_err(|why| failed(&why))?;
    draft.as_file().sync_all().map_err(|why| failed(&why))?;
    draft.persist_noclobber(to).map_err(|why| failed(&why.error))?;
    Ok(games)
}

fn copy(from: &Path, to: &str) -> rusqlite::Result<u32> {
    open_to_read(from)?.execute("VACUUM INTO ?", [to])?;
    open_to_read(to.as_ref())?.query_one("SELECT count(*) FROM games", [], |row| row.get(0))
}
