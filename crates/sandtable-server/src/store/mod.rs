//! The SQLite database. Whatever a call has written is on the disk by the time that it returns.

mod backup;
mod format;
mod games;
mod lists;
mod people;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use rusqlite::types::Type;
use rusqlite::{Connection, OpenFlags, Row};
use sandtable_core::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::backup::back_up;
pub use self::games::{Change, Header, Standing};
pub use self::people::Player;
use crate::error::Result;
use crate::lock;

const FILE_NAME: &str = "sandtable.db";
const MOST_IDLE_READERS: usize = 8;

pub struct Store {
    path: PathBuf,
    writer: Mutex<Connection>,
    /// Reading has its own connections, so that it never waits for a write to reach the disk.
    readers: Mutex<Vec<Connection>>,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Store, Problem> {
        make_private_folder(folder).map_err(|why| {
            Problem::new(format!("cannot make the data folder: {why}")).at(folder.display())
        })?;
        let path = folder.join(FILE_NAME);
        let writer = format::connect(&path).map_err(|problem| problem.at(path.display()))?;
        Ok(Store { path, writer: Mutex::new(writer), readers: Mutex::default() })
    }

    /// The one connection that writes. A panic rolls its transaction back, so it stays sound.
    fn connection(&self) -> MutexGuard<'_, Connection> {
        lock(&self.writer)
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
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

/// The database holds seeds and links, which the machine's other users should not read.
fn make_private_folder(folder: &Path) -> std::io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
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
