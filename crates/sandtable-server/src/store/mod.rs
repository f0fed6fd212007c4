//! The SQLite database. Whatever a call has written is on the disk by the time that it returns.

mod backup;
mod format;
mod games;
mod lists;
mod people;
mod rescue;
mod space;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use rusqlite::types::{Type, ValueRef};
use rusqlite::{Connection, OpenFlags, Row};
use sandtable_core::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::backup::{Restored, back_up, restore};
pub use self::games::{Change, Header, Standing};
pub use self::people::Player;
pub use self::rescue::Copied;
use crate::error::{Error, Result};
use crate::{lock, private};

const FILE_NAME: &str = "sandtable.db";
const MOST_IDLE_READERS: usize = 8;

pub struct Store {
    path: PathBuf,
    writer: Mutex<Connection>,
    /// Reading has its own connections, so that it never waits for a write to reach the disk.
    readers: Mutex<Vec<Connection>>,
    /// Shared by every read in progress, so that closing waits for them.
    is_open: RwLock<bool>,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Store, Problem> {
        private::make_folder(folder)?;
        let path = folder.join(FILE_NAME);
        make_private(&path)?;
        let writer = format::connect(&path).map_err(|problem| problem.at(path.display()))?;
        let is_open = RwLock::new(true);
        Ok(Store { path, writer: Mutex::new(writer), readers: Mutex::default(), is_open })
    }

    /// Waits for the calls in progress, and moves the write-ahead log into the database's own file.
    /// Every later call fails.
    pub fn close(&self) -> Result<(), Problem> {
        *self.is_open.write().unwrap_or_else(PoisonError::into_inner) = false;
        // Only the last connection to close removes the log, and only if it can write.
        lock(&self.readers).clear();
        let cause = match self.close_writer() {
            Ok(true) => return Ok(()),
            Ok(false) => "another program is reading it".into(),
            Err(why) => why.to_string(),
        };
        Err(Problem::new(format!(
            "cannot close the database ({cause}); nothing is lost, but the latest changes are in \
             {FILE_NAME}-wal, so keep that beside it"
        ))
        .at(self.path.display()))
    }

    /// Returns whether the whole log was moved.
    fn close_writer(&self) -> rusqlite::Result<bool> {
        // It has no tables and can be given none, so whatever is asked of it fails.
        let closed = Connection::open_in_memory()?;
        closed.pragma_update(None, "query_only", true)?;
        let writer = std::mem::replace(&mut *self.connection(), closed);
        let is_busy: bool =
            writer.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        writer.close().map_err(|(_, why)| why)?;
        Ok(!is_busy)
    }

    /// The one connection that writes. A panic rolls its transaction back, so it stays sound.
    fn connection(&self) -> MutexGuard<'_, Connection> {
        lock(&self.writer)
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let is_open = self.is_open.try_read().ok().filter(|is_open| **is_open);
        let _reading = is_open.ok_or_else(Error::stopping)?;
        let idle = lock(&self.readers).pop();
        let reader = idle.map_or_else(|| open_to_read(&self.path), Ok)?;
        let result = work(&reader);
        let mut readers = lock(&self.readers);
        if readers.len() < MOST_IDLE_READERS {
            readers.push(reader);
        }
        result
    }
}

fn open_to_read(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Connection::open_with_flags(path, flags)
}

/// The database holds seeds and keys. SQLite gives the files that it makes beside it the same mode.
fn make_private(path: &Path) -> Result<(), Problem> {
    // Closing a file frees the whole process's locks on it, so one that may be in use is not opened.
    if !path.exists() {
        private::open(path).map_err(|why| {
            Problem::new(format!("cannot make the database: {why}")).at(path.display())
        })?;
    }
    for suffix in ["", "-wal", "-shm", "-journal"] {
        private::tighten(&path.with_file_name(format!("{FILE_NAME}{suffix}")));
    }
    Ok(())
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types are plain data")
}

/// Reads a column of JSON. SQL's null is JSON's.
fn parse<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    let index = row.as_ref().column_index(column)?;
    serde_json::from_str(row.get_ref(index)?.as_str_or_null()?.unwrap_or("null"))
        .map_err(|why| rusqlite::Error::FromSqlConversionFailure(index, Type::Text, why.into()))
}

fn checksum<const N: usize>(cells: [Option<&str>; N]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    cells.into_iter().flatten().for_each(|cell| hasher.update(cell.as_bytes()));
    hasher.finalize()
}

/// Whether these columns of `row` have the checksum that it was stored with, if it has one.
fn is_intact<const N: usize>(row: &Row, columns: [&str; N]) -> bool {
    let Ok(ValueRef::Integer(stored)) = row.get_ref("checksum") else { return true };
    stored == i64::from(checksum(columns.map(|column| row.get_ref(column).ok()?.as_str().ok())))
}
