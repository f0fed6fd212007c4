//! The SQLite database. Whatever a call has written is on the disk by the time that it returns.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Row, Transaction, TransactionBehavior, params};
use sandtable_core::{AnyPlaythrough, Problem, Step};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::api::{SavedGame, Seating};
use crate::error::{Error, Result};

const FILE_NAME: &str = "sandtable.db";
/// Kept in SQLite's `user_version`. It changes only with a migration.
const FORMAT: u32 = 1;

pub struct Store(Mutex<Connection>);

/// What never changes about a stored game.
pub struct Header {
    pub id: String,
    pub game: String,
    pub seating: Seating,
    /// The source of every roll. It never leaves the server.
    pub seed: u64,
    pub notice: Option<String>,
}

pub struct Stored {
    pub header: Header,
    pub setup: Value,
    pub steps: Vec<Step>,
    pub revision: u32,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Store, Problem> {
        fs::create_dir_all(folder).map_err(|why| {
            Problem::new(format!("cannot make the data folder: {why}")).at(folder.display())
        })?;
        let path = folder.join(FILE_NAME);
        let cause = match connect(&path) {
            Ok((connection, FORMAT)) => return Ok(Store(Mutex::new(connection))),
            Ok((_, found)) => format!(
                "the database has format version {found}, and this release reads version {FORMAT}; \
                 open it with a newer Sandtable"
            ),
            Err(why) => format!("cannot open the database: {why}"),
        };
        Err(Problem::new(cause).at(path.display()))
    }

    pub fn connection(&self) -> MutexGuard<'_, Connection> {
        // A panic rolls its transaction back, so the connection is still sound.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stores a new game with whatever history it has.
    pub fn create(&self, header: &Header, play: &dyn AnyPlaythrough) -> Result<()> {
        let Header { id, game, seating, seed, notice } = header;
        let (brief, setup) = (play.brief(), json(&play.record().setup));
        let (sides, seed) = (json(&brief.sides), seed.cast_signed());
        let mut connection = self.connection();
        let transaction = connection.transaction()?;
        transaction.execute(
            "INSERT INTO games (id, game, title, sides, seating, setup, seed, notice)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, game, brief.title, sides, json(seating), setup, seed, notice],
        )?;
        let steps = play.steps().iter().map(Some).enumerate();
        insert(&transaction, id, 0, [(0, None)].into_iter().chain(steps), play)?;
        Ok(transaction.commit()?)
    }

    /// Follows `revision` with one revision for each input of `play` after the first `kept`, or
    /// with an undo if it has no more. Returns the latest revision.
    pub fn append(
        &self,
        id: &str,
        revision: u32,
        kept: usize,
        play: &dyn AnyPlaythrough,
    ) -> Result<u32> {
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if latest(&transaction, id)? != revision {
            return Err(Error::conflict("another Sandtable has just played in this game"));
        }
        let undo = (play.steps().len() == kept).then_some((kept, None));
        let steps = play.steps().iter().map(Some).enumerate().skip(kept);
        let latest = insert(&transaction, id, revision + 1, undo.into_iter().chain(steps), play)?;
        transaction.commit()?;
        Ok(latest)
    }

    pub fn revision(&self, id: &str) -> Result<u32> {
        latest(&self.connection(), id)
    }

    pub fn load(&self, id: &str) -> Result<Stored> {
        let connection = self.connection();
        let read_game = |row: &Row| {
            let header = Header {
                id: id.into(),
                game: row.get("game")?,
                seating: parse(row, "seating")?,
                seed: row.get::<_, i64>("seed")?.cast_unsigned(),
                notice: row.get("notice")?,
            };
            Ok(Stored { header, setup: parse(row, "setup")?, steps: Vec::new(), revision: 0 })
        };
        let found = connection.query_one("SELECT * FROM games WHERE id = ?", [id], read_game);
        let mut stored = found.optional()?.ok_or_else(Error::no_such_game)?;
        let mut revisions =
            connection.prepare("SELECT * FROM revisions WHERE game_id = ? ORDER BY revision")?;
        let mut rows = revisions.query([id])?;
        while let Some(row) = rows.next()? {
            stored.revision = row.get("revision")?;
            stored.steps.truncate(row.get::<_, u32>("kept")? as usize);
            stored.steps.extend(parse::<Option<Step>>(row, "step")?);
        }
        Ok(stored)
    }

    /// Every game, the one played last first.
    pub fn list(&self) -> Result<Vec<SavedGame>> {
        let connection = self.connection();
        let mut games = connection.prepare(
            "SELECT id, game, title, sides, seating, progress, finished, played_at
             FROM games CROSS JOIN revisions ON game_id = id
              AND revision = (SELECT max(revision) FROM revisions WHERE game_id = id)
             ORDER BY revisions.rowid DESC",
        )?;
        let rows = games.query_map([], |row| {
            Ok(SavedGame {
                id: row.get("id")?,
                game: row.get("game")?,
                title: row.get("title")?,
                sides: parse(row, "sides")?,
                seating: parse(row, "seating")?,
                progress: row.get("progress")?,
                finished: row.get("finished")?,
                played_at: row.get("played_at")?,
            })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn delete(&self, id: &str) -> Result<()> {
        match self.connection().execute("DELETE FROM games WHERE id = ?", [id])? {
            0 => Err(Error::no_such_game()),
            _ => Ok(()),
        }
    }
}

/// Opens or creates the database, and returns its format. One of another format is left untouched.
fn connect(path: &Path) -> rusqlite::Result<(Connection, u32)> {
    let mut connection = Connection::open(path)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let mut format = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if format == 0 {
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.pragma_update(None, "user_version", FORMAT)?;
        format = FORMAT;
    }
    transaction.commit()?;
    if format == FORMAT {
        connection.pragma_update(None, "journal_mode", "WAL")?;
        connection.pragma_update(None, "synchronous", "FULL")?;
        connection.pragma_update(None, "foreign_keys", true)?;
    }
    Ok((connection, format))
}

fn latest(connection: &Connection, id: &str) -> Result<u32> {
    let mut query =
        connection.prepare_cached("SELECT max(revision) FROM revisions WHERE game_id = ?")?;
    query.query_one([id], |row| row.get::<_, Option<u32>>(0))?.ok_or_else(Error::no_such_game)
}

/// Writes `(kept, step)` pairs as the revisions from `first` on, and returns the last one's number.
fn insert<'a>(
    transaction: &Transaction,
    id: &str,
    first: u32,
    changes: impl Iterator<Item = (usize, Option<&'a Step>)>,
    play: &dyn AnyPlaythrough,
) -> Result<u32> {
    let mut insert = transaction.prepare_cached(
        "INSERT INTO revisions (game_id, revision, kept, step, progress, finished)
         VALUES (?, ?, ?, ?, ?, ?)",
    )?;
    let (progress, finished) = (play.progress(), play.pending().winner().is_some());
    let mut last = first;
    for (revision, (kept, step)) in (first..).zip(changes) {
        insert.execute(params![id, revision, kept as i64, step.map(json), progress, finished])?;
        last = revision;
    }
    Ok(last)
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
