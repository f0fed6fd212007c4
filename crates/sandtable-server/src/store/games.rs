//! Games and their revisions.

use rusqlite::{Connection, OptionalExtension, Row, TransactionBehavior, params};
use sandtable_core::{AnyPlaythrough, BySide, Side, Step};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Store, json, parse, people};
use crate::api::{Link, SavedGame, Seating};
use crate::error::{Error, Result};

const SUMMARIES: &str = r#"
    SELECT id, game, title, sides, seating, progress, finished, awaits, played_at,
        ifnull((SELECT name FROM players WHERE game_id = id AND side = '"a"'), '') AS name_a,
        ifnull((SELECT name FROM players WHERE game_id = id AND side = '"b"'), '') AS name_b
    FROM games CROSS JOIN revisions ON game_id = id
     AND revision = (SELECT max(revision) FROM revisions WHERE game_id = id)"#;

/// What never changes about a stored game.
pub struct Header {
    pub id: String,
    pub game: String,
    pub seating: Seating,
    /// The source of every roll. It never leaves the server.
    pub seed: u64,
    pub notice: Option<String>,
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
        play: &dyn AnyPlaythrough,
        conceded: Option<Side>,
        standing: &Standing,
    ) -> Result<()> {
        let Header { id, game, seating, seed, notice } = header;
        let (brief, setup) = (play.brief(), json(&play.record().setup));
        let (sides, seed) = (json(&brief.sides), seed.cast_signed());
        let steps = [(0, None)].into_iter().chain(play.steps().iter().map(Some).enumerate());
        let end = conceded.map(|side| Change::conceding(play.steps().len(), side));
        let changes = written(steps.map(|(kept, step)| Change::keeping(kept, step)).chain(end));
        let mut connection = self.connection();
        let transaction = connection.transaction()?;
        transaction.execute(
            "INSERT INTO games (id, game, title, sides, seating, setup, seed, notice)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, game, brief.title, sides, json(seating), setup, seed, notice],
        )?;
        links.iter().try_for_each(|link| people::put_link(&transaction, id, link))?;
        insert(&transaction, id, 0, &changes, standing)?;
        Ok(transaction.commit()?)
    }

    /// Follows `revision` with one revision for each of `changes`: all of them, or none.
    pub fn append<'a>(
        &self,
        id: &str,
        revision: u32,
        changes: impl IntoIterator<Item = Change<&'a Step>>,
        standing: &Standing,
    ) -> Result<()> {
        let changes = written(changes);
        let mut connection = self.connection();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if latest(&transaction, id)? != revision {
            return Err(Error::conflict("another Sandtable has just played in this game"));
        }
        insert(&transaction, id, revision + 1, &changes, standing)?;
        Ok(transaction.commit()?)
    }

    pub fn revision(&self, id: &str) -> Result<u32> {
        self.read(|connection| latest(connection, id))
    }

    /// A game's header and its set-up.
    pub fn game(&self, id: &str) -> Result<(Header, Value)> {
        let read_game = |row: &Row| {
            let header = Header {
                id: id.into(),
                game: row.get("game")?,
                seating: parse(row, "seating")?,
                seed: row.get::<_, i64>("seed")?.cast_unsigned(),
                notice: row.get("notice")?,
            };
            Ok((header, parse(row, "setup")?))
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
    ) -> Result<()> {
        self.read(|connection| {
            let sql = "SELECT * FROM revisions WHERE game_id = ? ORDER BY revision";
            let mut query = connection.prepare_cached(sql)?;
            let mut rows = query.query([id])?;
            while let Some(row) = rows.next()? {
                let kept = row.get::<_, u32>("kept")? as usize;
                let (step, conceded) = (parse(row, "step")?, parse(row, "conceded")?);
                visit(row.get("revision")?, Change { kept, step, conceded });
            }
            Ok(())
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

    /// Every game, the one played last first.
    pub fn list(&self) -> Result<Vec<SavedGame>> {
        self.read(|connection| {
            let sql = format!("{SUMMARIES} ORDER BY revisions.rowid DESC");
            Ok(connection.prepare(&sql)?.query_map([], summary)?.collect::<Result<_, _>>()?)
        })
    }

    pub fn summary(&self, id: &str) -> Result<SavedGame> {
        self.read(|connection| {
            let mut query = connection.prepare_cached(&format!("{SUMMARIES} WHERE id = ?"))?;
            query.query_one([id], summary).optional()?.ok_or_else(Error::no_such_game)
        })
    }

    pub fn delete(&self, id: &str) -> Result<()> {
        match self.connection().execute("DELETE FROM games WHERE id = ?", [id])? {
            0 => Err(Error::no_such_game()),
            _ => Ok(()),
        }
    }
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
        "INSERT INTO revisions (game_id, revision, kept, step, conceded, progress, finished, awaits)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    let awaits = awaits.as_ref().map(json);
    for (revision, Change { kept, step, conceded }) in (first..).zip(changes) {
        let (kept, conceded) = (*kept as i64, conceded.as_ref().map(json));
        insert.execute(params![id, revision, kept, step, conceded, progress, finished, awaits])?;
    }
    Ok(())
}
