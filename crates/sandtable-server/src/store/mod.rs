//! The app's store: an SQLite database, and a folder of lab runs.
//! Whatever a call has written is on the disk by the time that it returns.

mod backup;
mod challenges;
mod checksums;
mod companions;
mod format;
mod games;
mod keys;
mod lists;
mod member_games;
mod members;
mod owners;
mod packs;
mod players;
mod rescue;
mod runs;
mod scenarios;
mod space;
mod turns;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use rusqlite::types::Type;
use rusqlite::{Connection, ErrorCode, OpenFlags, Row};
use sandtable_app::{Error, ErrorKind, Result};
use sandtable_core::Problem;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::backup::{Restored, back_up, restore};
pub use self::challenges::no_such_challenge;
pub use self::member_games::Holding;
pub use self::members::{members_key, no_such_member};
pub use self::owners::HOST;
use self::owners::Owner;
pub use self::rescue::Copied;
pub use self::turns::Turn;
use crate::{lock, private};

const FILE_NAME: &str = "sandtable.db";
const MOST_IDLE_READERS: usize = 8;

/// Its clones share its connections.
#[derive(Clone)]
pub struct Database {
    owner: Owner,
    path: PathBuf,
    /// The one connection that writes, until it is closed. Every call shares the outer lock, so
    /// that closing waits for them. A panic rolls its transaction back, so it stays sound.
    writer: Arc<RwLock<Option<Mutex<Connection>>>>,
    /// Reading has its own connections, so that it never waits for a write to reach the disk.
    readers: Arc<Mutex<Vec<Connection>>>,
}

impl Database {
    pub fn open(folder: &Path) -> Result<Database, Problem> {
        private::make_folder(folder)?;
        let path = folder.join(FILE_NAME);
        make_private(&path)?;
        let writer = format::connect(&path).map_err(|problem| problem.at(path.display()))?;
        let writer = Arc::new(RwLock::new(Some(Mutex::new(writer))));
        let database = Database { owner: Owner::Host, path, writer, readers: Arc::default() };
        database.prepare_run_folder();
        Ok(database)
    }

    /// Waits for the calls in progress, and moves the write-ahead log into the database's own file.
    /// Every later call fails.
    pub fn close(&self) -> Result<(), Problem> {
        let writer = self.writer.write().unwrap_or_else(PoisonError::into_inner).take();
        let Some(writer) = writer else { return Ok(()) };
        // Only the last connection to close removes the log, and only if it can write.
        lock(&self.readers).clear();
        let is_busy = space::empty_the_log(&lock(&writer));
        let cause = match is_busy {
            Ok(false) => return Ok(()),
            Ok(true) => "another program is reading it".into(),
            Err(why) => why.to_string(),
        };
        Err(Problem::new(format!(
            "cannot close the database ({cause}); nothing is lost, but the latest changes are in \
             {FILE_NAME}-wal, so keep that beside it"
        ))
        .at(self.path.display()))
    }

    fn while_open<T>(&self, work: impl FnOnce(&Mutex<Connection>) -> StoreResult<T>) -> Result<T> {
        let shared = self.writer.try_read().ok();
        let writer = shared.as_deref().and_then(Option::as_ref);
        let writer =
            writer.ok_or_else(|| Error::new(ErrorKind::Closed, "Sandtable is stopping"))?;
        work(writer).map_err(|StoreError(error)| error)
    }

    fn write<T>(&self, work: impl FnOnce(&mut Connection) -> StoreResult<T>) -> Result<T> {
        self.while_open(|writer| work(&mut lock(writer)))
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> StoreResult<T>) -> Result<T> {
        self.while_open(|_| {
            let idle = lock(&self.readers).pop();
            let reader = idle.map_or_else(|| open_to_read(&self.path), Ok)?;
            let result = work(&reader);
            let mut readers = lock(&self.readers);
            if readers.len() < MOST_IDLE_READERS {
                readers.push(reader);
            }
            result
        })
    }
}

/// The app's error, wrapped so that `?` can convert SQLite's.
struct StoreError(Error);

type StoreResult<T> = Result<T, StoreError>;

impl From<Error> for StoreError {
    fn from(error: Error) -> StoreError {
        StoreError(error)
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        let full = |cause| {
            let message =
                format!("{cause}, so that was not stored; all that came before it is safe");
            Error::new(ErrorKind::StorageFull, message)
        };
        StoreError(match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => full("the server's disk is full"),
            Some(ErrorCode::SystemIoFailure) => full("the server's disk is full or failing"),
            // Only a game's rows are ever required to be there.
            _ if error == rusqlite::Error::QueryReturnedNoRows => Error::no_such_game(),
            _ => Error::internal(format_args!("the database of games failed: {error}")),
        })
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

/// A damaged cell costs no more than itself, so that its row can still be seen, mended or deleted.
fn text_of(row: &Row, column: &str) -> String {
    let bytes = row.get_ref(column).ok().and_then(|cell| cell.as_bytes().ok());
    String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned()
}
