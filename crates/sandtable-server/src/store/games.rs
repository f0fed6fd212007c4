//! Games and their revisions.

use std::cell::Cell;

use rusqlite::{Connection, OptionalExtension, Row, TransactionBehavior, params};
use sandtable_core::{Brief, BySide, Record, Side, Snapshot, Step};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Store, checksum, is_intact, json, parse, people, rescue, space};
use crate::api::{Link, Listed, SavedGame, Seating};
use crate::error::{Error, Result};

/// What a revision's row takes besides its step.
const ROW_BYTES: u64 = 100;

const SUMMARY: &str = r#"
    SELECT id, game, title, sides, seating, progress, finished, awaits, played_at,
        ifnull((SELECT name FROM players WHERE game_id = id AND side = '"a"'), '') AS name_a,
        ifnull((SELECT name FROM players WHERE game_id = id AND side = '"b"'), '') AS name_b
    FROM games CROSS JOIN revisions ON game_id = id
     AND revision = (SELECT max(revision) FROM revisions WHERE game_id = id)
    WHERE id = ?"#;

/// What never changes about a stored game.
pub struct Header {
    pub id: String,
    pub game: String,
    pub seating: Seating,
    /// The source of every roll. It never leaves the server.
    pub seed: u64,
    pub notice: Option<String>,
}

/// What a stored game began from.
pub struct Origin {
    pub setup: Value,
    pub start: Option<Snapshot>,
    /// Whether it still has the checksum that it was stored with.
    pub is_intact: bool,
}

/// What all of a game's revisions come to.
#[derive(Clone, Copy)]
pub struct Extent {
    pub bytes: u64,
    /// Whether each still has the checksum that it was stored with.
    pub is_intact: bool,
}

/// One revision: it keeps the first `kept` inputs, then adds `step` if it has one.
pub struct Change<S> {
    pub kept: usize,
    pub step: Option<S>,
    pub conceded: Option<Side>,
}

impl<S> Change<S> {
    pub fn keeping(kept: usize, step: Option<S>) -> Self {
        Change { kept, step, conceded: None }
    }

    pub fn conceding(kept: usize, side: Side) -> Self {
        Change { kept, step: None, conceded: Some(side) }
    }
}

/// How a game stands, for the list of games.
pub struct Standing {
    pub progress: String,
    pub finished: bool,
    pub awaits: Option<Side>,
}

impl Store {
    /// Stores a new game with whatever history it has.
    pub fn create(
        &self,
        header: &Header,
        links: &[Link],
        brief: &Brief,
        record: &Record,
        standing: &Standing,
    ) -> Result<()> {
        let Header { id, game, seating, seed, notice } = header;
        let setup = json(&record.setup);
        let start = record.start.as_ref().map(json);
        let sum = checksum([Some(&*setup), start.as_deref()]);
        let sides = json(&brief.sides);
        let seed = seed.cast_signed();
        let steps = [(0, None)].into_iter().chain(record.inputs.iter().map(Some).enumerate());
        let end = record.conceded.map(|side| Change::conceding(record.inputs.len(), side));
        let changes = written(steps.map(|(kept, step)| Change::keeping(kept, step)).chain(end));
        let mut connection = self.connection();
        let transaction = connection.transaction()?;
        transaction.execute(
            "INSERT INTO games (id, game, title, sides, seating, setup, start, checksum, seed, notice)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, game, brief.title, sides, json(seating), setup, start, sum, seed, notice],
        )?;
        links.iter().try_for_each(|link| people::put_link(&transaction, id, link))?;
        insert(&transaction, id, 0, &changes, standing)?;
        Ok(transaction.commit()?)
    }

    /// Follows `revision` with one revision for each of `changes`: all of them, or none.
    /// Returns the bytes that they take.
    pub fn append<'a>(
        &self,
        id: &str,
        revision: u32,
        changes: impl IntoIterator<Item = Change<&'a Step>>,
        standing: &Standing,
    ) -> Result<u64> {
        let changes = written(changes);
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if latest(&transaction, id)? != revision {
            return Err(Error::conflict("the stored game has moved on"));
        }
        insert(&transaction, id, revision + 1, &changes, standing)?;
        transaction.commit()?;
        Ok(changes.iter().map(|change| row_bytes(change.step.as_deref())).sum())
    }

    pub fn revision(&self, id: &str) -> Result<u32> {
        self.read(|connection| latest(connection, id))
    }

    pub fn game(&self, id: &str) -> Result<(Header, Origin)> {
        let read_game = |row: &Row| {
            let header = Header {
                id: id.into(),
                game: row.get("game")?,
                seating: parse(row, "seating")?,
                seed: row.get::<_, i64>("seed")?.cast_unsigned(),
                notice: row.get("notice")?,
            };
            let is_intact = is_intact(row, ["setup", "start"]);
            Ok((
                header,
                Origin { setup: parse(row, "setup")?, start: parse(row, "start")?, is_intact },
            ))
        };
        self.read(|connection| {
            let found = connection.query_one("SELECT * FROM games WHERE id = ?", [id], read_game);
            found.optional()?.ok_or_else(Error::no_such_game)
        })
    }

    /// Shows `visit` every revision in turn, with as much of its step as `S` reads.
    pub fn each_revision<S: DeserializeOwned>(
        &self,
        id: &str,
        mut visit: impl FnMut(u32, Change<S>),
    ) -> Result<Extent> {
        self.read(|connection| {
            let sql = "SELECT * FROM revisions WHERE game_id = ? ORDER BY revision";
            let mut query = connection.prepare_cached(sql)?;
            let mut rows = query.query([id])?;
            let mut extent = Extent { bytes: 0, is_intact: true };
            while let Some(row) = rows.next()? {
                extent.bytes += row_bytes(row.get_ref("step")?.as_str().ok());
                extent.is_intact &= is_intact(row, ["step"]);
                let kept = row.get::<_, u32>("kept")? as usize;
                let (step, conceded) = (parse(row, "step")?, parse(row, "conceded")?);
                visit(row.get("revision")?, Change { kept, step, conceded });
            }
            Ok(extent)
        })
    }

    /// As much as `S` reads of the steps that these revisions added.
    pub fn steps<S: DeserializeOwned>(
        &self,
        id: &str,
        revisions: impl Iterator<Item = u32>,
    ) -> Result<Vec<S>> {
        self.read(|connection| {
            let sql = "SELECT step FROM revisions WHERE game_id = ? AND revision = ?";
            let mut query = connection.prepare_cached(sql)?;
            let read = |revision| {
                let step = query.query_one(params![id, revision], |row| parse(row, "step"));
                step.optional()?.ok_or_else(Error::no_such_game)
            };
            revisions.map(read).collect()
        })
    }

    /// One page of the games, the one played last first. A damaged game is listed as such.
    pub fn list(&self, skip: usize, take: usize) -> Result<Vec<Listed>> {
        self.read(|connection| {
            let mut ids: Vec<_> = rescue::ids(connection, "games").into_iter().collect();
            ids.sort_by_cached_key(|id| std::cmp::Reverse(last_row(connection, id).ok()));
            let listed = |id: String| match summary_of(connection, &id) {
                Ok(game) => Listed::Sound(game),
                Err(_) => {
                    let sql = "SELECT title FROM games WHERE id = ?";
                    let title = connection.query_one(sql, [&id], |row| row.get(0));
                    Listed::Damaged { id, damaged: title.unwrap_or_default() }
                }
            };
            Ok(ids.into_iter().skip(skip).take(take).map(listed).collect())
        })
    }

    pub fn summary(&self, id: &str) -> Result<SavedGame> {
        self.read(|connection| {
            summary_of(connection, id).optional()?.ok_or_else(Error::no_such_game)
        })
    }

    /// The game goes in one small write, which neither a full disk nor damage to its history can
    /// stop. Its history follows.
    pub fn delete(&self, id: &str) -> Result<()> {
        let existed = Cell::new(false);
        let freed = self.free_space(|connection, is_short| {
            connection.pragma_update(None, "foreign_keys", false)?;
            let deleted = connection.execute("DELETE FROM games WHERE id = ?", [id]);
            connection.pragma_update(None, "foreign_keys", true)?;
            existed.set(deleted? > 0 || existed.get());
            for table in ["links", "players", "remarks"] {
                connection.execute(&format!("DELETE FROM {table} WHERE game_id = ?"), [id])?;
            }
            space::remove_revisions(connection, id, is_short)
        });
        match (existed.get(), freed) {
            (false, freed) => return freed.and(Err(Error::no_such_game())),
            (true, Err(why)) => crate::report_fault(format_args!(
                "game {id} is deleted, but still takes room: {why}"
            )),
            (true, Ok(())) => {}
        }
        Ok(())
    }
}

/// Rows are only ever added, so this orders the games by when they were last played.
pub(super) fn last_row(connection: &Connection, id: &str) -> rusqlite::Result<i64> {
    let sql = "SELECT rowid FROM revisions WHERE game_id = ? ORDER BY revision DESC LIMIT 1";
    connection.prepare_cached(sql)?.query_one([id], |row| row.get(0))
}

fn summary_of(connection: &Connection, id: &str) -> rusqlite::Result<SavedGame> {
    connection.prepare_cached(SUMMARY)?.query_one([id], summary)
}

fn row_bytes(step: Option<&str>) -> u64 {
    ROW_BYTES + step.map_or(0, str::len) as u64
}

fn summary(row: &Row) -> rusqlite::Result<SavedGame> {
    Ok(SavedGame {
        id: row.get("id")?,
        game: row.get("game")?,
        title: row.get("title")?,
        sides: parse(row, "sides")?,
        names: BySide { a: row.get("name_a")?, b: row.get("name_b")? },
        seating: parse(row, "seating")?,
        progress: row.get("progress")?,
        finished: row.get("finished")?,
        awaits: parse(row, "awaits")?,
        played_at: row.get("played_at")?,
    })
}

fn latest(connection: &Connection, id: &str) -> Result<u32> {
    let mut query =
        connection.prepare_cached("SELECT max(revision) FROM revisions WHERE game_id = ?")?;
    query.query_one([id], |row| row.get::<_, Option<u32>>(0))?.ok_or_else(Error::no_such_game)
}

/// Turns steps into JSON, which is best done before every other game is kept waiting.
fn written<'a>(changes: impl IntoIterator<Item = Change<&'a Step>>) -> Vec<Change<String>> {
    (changes.into_iter())
        .map(|Change { kept, step, conceded }| Change { kept, step: step.map(json), conceded })
        .collect()
}

fn insert(
    connection: &Connection,
    id: &str,
    first: u32,
    changes: &[Change<String>],
    Standing { progress, finished, awaits }: &Standing,
) -> Result<()> {
    let mut insert = connection.prepare_cached(
        "INSERT INTO revisions (game_id, revision, kept, step, conceded, progress, finished, awaits, checksum)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    let awaits = awaits.as_ref().map(json);
    for (revision, Change { kept, step, conceded }) in (first..).zip(changes) {
        let (kept, conceded) = (*kept as i64, conceded.as_ref().map(json));
        let sum = checksum([step.as_deref()]);
        insert.execute(params![
            id, revision, kept, step, conceded, progress, finished, awaits, sum
        ])?;
    }
    Ok(())
}
