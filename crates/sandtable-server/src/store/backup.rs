//! Copying the database to a file, and putting such a file back.

use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use sandtable_core::Problem;
use tempfile::NamedTempFile;

use super::rescue::{self, Copied, copy_what_is_sound};
use super::{FILE_NAME, HOST, StoreResult, format, members, open_to_read};
use crate::access::new_member_key;

/// What became of an attempt to restore a backup.
pub enum Restored {
    /// `replaced` is where the database that was there has gone.
    Done { copied: Copied, replaced: Option<PathBuf> },
    /// The backup is damaged, and nothing was changed.
    Refused(Copied),
}

/// Copies all that is sound in the database in `folder`, as it is at one instant, to the new file
/// `to`. A server may be using it. The file appears only once it is whole.
pub fn back_up(folder: &Path, to: &Path) -> Result<Copied, Problem> {
    let from = folder.join(FILE_NAME);
    if !from.is_file() {
        let cause = "there is no database here; name its folder with --data";
        return Err(Problem::new(cause).at(folder.display()));
    }
    if to.exists() {
        let cause = "this already exists, and a backup replaces nothing; name a new file";
        return Err(Problem::new(cause).at(to.display()));
    }
    let draft = draft_beside(to)?;
    let copied = copy_what_is_sound(&from, draft.path())?;
    publish(draft, to).map_err(|why| cannot_write(why, to))?;
    Ok(copied)
}

/// Makes the backup `from` the database in `folder`, whose lock the caller holds. The database that
/// was there is kept under another name. A damaged backup is refused unless `salvage` is set.
pub fn restore(from: &Path, folder: &Path, salvage: bool) -> Result<Restored, Problem> {
    if !from.is_file() {
        return Err(Problem::new("there is no such file").at(from.display()));
    }
    let to = folder.join(FILE_NAME);
    let draft = draft_beside(&to)?;
    let copied = copy_what_is_sound(from, draft.path())?;
    if !copied.damaged.is_empty() && !salvage {
        return Ok(Restored::Refused(copied));
    }
    keep_host_key(&to, draft.path()).map_err(|why| cannot_write(why, &to))?;
    keep_club_keys(&to, draft.path()).map_err(|why| cannot_write(why.0, &to))?;
    draft.as_file().sync_all().map_err(|why| cannot_write(why, &to))?;
    let replaced = move_aside(&to).map_err(|why| cannot_write(why, &to))?;
    publish(draft, &to).map_err(|why| cannot_write(why, &to))?;
    Ok(Restored::Done { copied, replaced })
}

/// The backup may hold a key that has been replaced since, which must not work again. If the
/// present key cannot be read, the next start makes a new one.
fn keep_host_key(current: &Path, restored: &Path) -> rusqlite::Result<()> {
    let key = open_to_read(current)
        .and_then(|it| it.query_one("SELECT key FROM host", [], |row| row.get::<_, String>(0)));
    let restored = Connection::open(restored)?;
    if restored.table_exists(None, "host")? {
        restored.execute("DELETE FROM host", [])?;
        if let Ok(key) = key {
            restored.execute("INSERT INTO host (id, key) VALUES (1, ?)", [key])?;
        }
    }
    Ok(())
}

/// As for the host's key. Where the same club is already, its link, its webhook and its members' keys
/// stay, and a member whom it has removed comes back with a key that nobody has. Anywhere else the
/// members keep the keys in the backup, since they have no other way in.
fn keep_club_keys(current: &Path, restored: &Path) -> StoreResult<()> {
    let restored = Connection::open(restored)?;
    if !restored.table_exists(None, "club")? {
        return Ok(());
    }
    let mark = members::setting(&restored, "mark")?;
    let is_same =
        |it: &Connection| mark.is_some() && members::setting(it, "mark").as_ref() == Ok(&mark);
    let Some(current) = open_to_read(current).ok().filter(is_same) else {
        return Ok(restored.execute("UPDATE club SET key = NULL", []).map(drop)?);
    };
    for column in ["key", "webhook"] {
        let value = members::setting(&current, column).unwrap_or_default();
        members::set(&restored, column, value.as_deref())?;
    }
    members::seat_the_host(&restored)?;
    for id in rescue::ids(&restored, "members").iter().filter(|id| *id != HOST) {
        let key = members::key_of(&current, id).unwrap_or_default();
        let key = key.map_or_else(|| new_member_key(id), Ok)?;
        restored.execute("UPDATE members SET key = ? WHERE id = ?", [&key, id])?;
    }
    Ok(())
}

/// A log left by a killed server goes with its database, since it would corrupt any other.
fn move_aside(database: &Path) -> io::Result<Option<PathBuf>> {
    let aside = format::unused_name(database, "sandtable-before-restore");
    for extension in ["db-wal", "db-shm", "db"] {
        match fs::rename(database.with_extension(extension), aside.with_extension(extension)) {
            Err(why) if why.kind() != ErrorKind::NotFound => return Err(why),
            _ => {}
        }
    }
    Ok(aside.exists().then_some(aside))
}

/// Only its owner can read it.
fn draft_beside(path: &Path) -> Result<NamedTempFile, Problem> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    NamedTempFile::new_in(folder).map_err(|why| cannot_write(why.kind(), path))
}

fn publish(draft: NamedTempFile, to: &Path) -> io::Result<()> {
    draft.as_file().sync_all()?;
    Ok(draft.persist_noclobber(to).map(drop)?)
}

fn cannot_write(why: impl Display, path: &Path) -> Problem {
    Problem::new(format!("cannot write here: {why}")).at(path.display())
}
