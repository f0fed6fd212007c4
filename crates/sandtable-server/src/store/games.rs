//! Games and their revisions.

use std::cell::Cell;

use rusqlite::{Connection, Row, TransactionBehavior, params};
use sandtable_app::api::{Listed, SavedGame};
use sandtable_app::store::{
    Change, GameRow, GameStore, Header, Listing, Origin, Past, Player, Visit,
};
use sandtable_app::{Error, Result};
use sandtable_core::{BySide, Side};

use super::{Database, checksums, json, member_games, parse, space};

const SUMMARY: &str = r#"
    SELECT id, game, title, sides, seating, progress, finished, awaits, played_at,
        ifnull((SELECT name FROM players WHERE game_id = id AND side = '"a"'), '') AS name_a,
        ifnull((SELECT name FROM players WHERE game_id = id AND side = '"b"'), '') AS name_b
    FROM games CROSS JOIN revisions ON game_id = id
     AND revision = (SELECT max(revision) FROM revisions WHERE game_id = id)
    WHERE id = ?"#;

impl GameStore for Database {
    fn create(&self, row: &GameRow, changes: &[Change], listing: &Listing) -> Result<()> {
        let Header { id, game, seating, seed, notice } = &row.header;
        let setup = json(&row.origin.setup);
        let start = row.origin.start.as_ref().map(json);
        let title = &row.brief.title;
        let sides = json(&row.brief.sides);
        let seating = json(seating);
        let seed = seed.cast_signed();
        let texts = [title, &sides, &setup].into_iter().chain(&start).chain(notice);
        let texts = texts.chain(row.past.chat.iter().map(|remark| &remark.text));
        let bytes = texts.map(String::len).sum::<usize>() + bytes_of(changes);
        self.write(|connection| {
            let transaction = connection.transaction()?;
            if transaction.prepare_cached("SELECT 1 FROM games WHERE id = ?")?.exists([id])? {
                return Err(Error::conflict("another game has this id").into());
            }
            transaction.execute(
                "INSERT INTO games (id, game, title, sides, seating, setup, start, seed, notice)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![id, game, title, sides, seating, setup, start, seed, notice],
            )?;
            checksums::GAMES.stamp(&transaction, id)?;
            self.hand_over(&transaction, id, bytes)?;
            for link in row.links {
                let sql = "INSERT INTO links (game_id, role, key) VALUES (?, ?, ?)";
                transaction.execute(sql, params![id, json(&link.role), link.key])?;
            }
            insert(&transaction, id, 0, changes, listing)?;
            insert_past(&transaction, id, &row.past)?;
            Ok(transaction.commit()?)
        })
    }

    fn append(&self, id: &str, after: u32, changes: &[Change], listing: &Listing) -> Result<()> {
        self.check_is_own(id)?;
        self.write(|connection| {
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            if latest(&transaction, id)? != after {
                return Err(Error::conflict("the stored game has moved on").into());
            }
            member_games::grow(&transaction, id, bytes_of(changes))?;
            insert(&transaction, id, after + 1, changes, listing)?;
            Ok(transaction.commit()?)
        })
    }

    fn revision(&self, id: &str) -> Result<u32> {
        self.check_may_read(id)?;
        self.read(|connection| Ok(latest(connection, id)?))
    }

    fn game(&self, id: &str) -> Result<(Header, Origin)> {
        self.check_may_read(id)?;
        let read_game = |row: &Row| {
            let header = Header {
                id: id.into(),
                game: row.get("game")?,
                seating: parse(row, "seating")?,
                seed: row.get::<_, i64>("seed")?.cast_unsigned(),
                notice: row.get("notice")?,
            };
            let setup = parse(row, "setup")?;
            let is_intact = checksums::GAMES.is_intact(row);
            Ok((header, Origin { setup, start: parse(row, "start")?, is_intact }))
        };
        self.read(|it| Ok(it.query_one("SELECT * FROM games WHERE id = ?", [id], read_game)?))
    }

    fn each_revision(&self, id: &str, visit: Visit) -> Result<bool> {
        self.check_may_read(id)?;
        self.read(|connection| {
            let sql = "SELECT * FROM revisions WHERE game_id = ? ORDER BY revision";
            let mut query = connection.prepare_cached(sql)?;
            let mut rows = query.query([id])?;
            let mut all_intact = true;
            while let Some(row) = rows.next()? {
                all_intact &= checksums::is_step_intact(row);
                let kept = row.get::<_, u32>("kept")? as usize;
                let conceded = parse(row, "conceded")?;
                visit(row.get("revision")?, Change { kept, step: row.get("step")?, conceded })?;
            }
            Ok(all_intact)
        })
    }

    fn steps(&self, id: &str, revisions: &[u32]) -> Result<Vec<String>> {
        self.check_may_read(id)?;
        self.read(|connection| {
            let sql = "SELECT step FROM revisions WHERE game_id = ? AND revision = ?";
            let mut query = connection.prepare_cached(sql)?;
            revisions.iter().map(|at| Ok(query.query_one((id, at), |row| row.get(0))?)).collect()
        })
    }

    fn list(&self, skip: usize, take: usize) -> Result<Vec<Listed>> {
        self.read(|connection| {
            let mut ids = self.own_games(connection);
            ids.sort_by_cached_key(|(id, _)| std::cmp::Reverse(last_row(connection, id).ok()));
            let listed = |(id, side): (String, Option<_>)| match summary_of(connection, &id) {
                Ok(game) => Listed::Sound(game.seen_from(side)),
                Err(_) => {
                    let sql = "SELECT title FROM games WHERE id = ?";
                    let title = connection.query_one(sql, [&id], |row| row.get(0));
                    Listed::Damaged { id, damaged: title.unwrap_or_default() }
                }
            };
            Ok(ids.into_iter().skip(skip).take(take).map(listed).collect())
        })
    }

    fn summary(&self, id: &str) -> Result<SavedGame> {
        self.check_may_read(id)?;
        self.read(|connection| Ok(summary_of(connection, id)?))
    }

    /// The game goes in one small write, which neither a full disk nor damage to its history can
    /// stop. Its history follows.
    fn delete(&self, id: &str) -> Result<()> {
        if !self.leave(id)? {
            return Ok(());
        }
        let existed = Cell::new(false);
        let freed = self.free_space(|connection, is_short| {
            connection.pragma_update(None, "foreign_keys", false)?;
            let deleted = connection.execute("DELETE FROM games WHERE id = ?", [id]);
            connection.pragma_update(None, "foreign_keys", true)?;
            existed.set(deleted? > 0 || existed.get());
            for table in ["member_games", "announced_turns", "links", "players", "remarks"] {
                connection.execute(&format!("DELETE FROM {table} WHERE game_id = ?"), [id])?;
            }
            space::remove_revisions(connection, id, is_short)
        });
        match (existed.get(), freed) {
            (false, freed) => return freed.and(Err(Error::no_such_game())),
            (true, Err(why)) => tracing::warn!("game {id} is deleted, but still takes room: {why}"),
            (true, Ok(())) => {}
        }
        Ok(())
    }
}

/// With about what a row takes besides its step.
fn bytes_of(changes: &[Change]) -> usize {
    changes.iter().map(|change| 100 + change.step.as_ref().map_or(0, String::len)).sum()
}

/// Rows are only ever added, so this orders the games by when they were last played.
pub(super) fn last_row(connection: &Connection, id: &str) -> rusqlite::Result<i64> {
    let sql = "SELECT rowid FROM revisions WHERE game_id = ? ORDER BY revision DESC LIMIT 1";
    connection.prepare_cached(sql)?.query_one([id], |row| row.get(0))
}

pub(super) fn summary_of(connection: &Connection, id: &str) -> rusqlite::Result<SavedGame> {
    let mut query = connection.prepare_cached(SUMMARY)?;
    let mut rows = query.query([id])?;
    let row = rows.next()?.ok_or(rusqlite::Error::QueryReturnedNoRows)?;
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

fn latest(connection: &Connection, id: &str) -> rusqlite::Result<u32> {
    let sql = "SELECT revision FROM revisions WHERE game_id = ? ORDER BY revision DESC LIMIT 1";
    connection.prepare_cached(sql)?.query_one([id], |row| row.get(0))
}

fn insert_past(connection: &Connection, id: &str, past: &Past) -> rusqlite::Result<()> {
    for side in Side::BOTH {
        let Player { name, orders } = &past.players[side];
        if !name.is_empty() || !orders.is_empty() {
            let sql = "INSERT INTO players (game_id, side, name, orders) VALUES (?, ?, ?, ?)";
            connection.execute(sql, params![id, json(&side), name, json(orders)])?;
        }
    }
    for (number, it) in (1_u32..).zip(&past.chat) {
        let sql =
            "INSERT INTO remarks (game_id, number, side, text, said_at) VALUES (?, ?, ?, ?, ?)";
        connection.execute(sql, params![id, number, json(&it.side), it.text, it.said_at])?;
    }
    if let Some(time) = past.played_at {
        connection.execute("UPDATE revisions SET played_at = ? WHERE game_id = ?", (time, id))?;
    }
    Ok(())
}

fn insert(
    connection: &Connection,
    id: &str,
    first: u32,
    changes: &[Change],
    Listing { progress, finished, awaits }: &Listing,
) -> rusqlite::Result<()> {
    let mut insert = connection.prepare_cached(
        "INSERT INTO revisions (game_id, revision, kept, step, conceded, progress, finished, awaits, checksum)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    let awaits = awaits.as_ref().map(json);
    for (revision, Change { kept, step, conceded }) in (first..).zip(changes) {
        let kept = *kept as i64;
        let conceded = conceded.as_ref().map(json);
        let sum = checksums::of_step(step.as_deref());
        insert.execute(params![
            id, revision, kept, step, conceded, progress, finished, awaits, sum
        ])?;
    }
    Ok(())
}
