//! Games at a real table. Each write names the revision that it replaces, so none undoes another
//! device's.

use rusqlite::{Connection, OptionalExtension, Row, params};
use sandtable_app::companions::{ListedCompanion, StoredCompanion};
use sandtable_app::store::CompanionStore;
use sandtable_app::{Error, Result};

use super::owners::{OWN_ROWS, own_id};
use super::{Database, StoreResult, checksums, text_of};

impl CompanionStore for Database {
    fn companions(&self, game: &str) -> Result<Vec<ListedCompanion>> {
        let sql = &format!(
            "SELECT id, revision, title, summary FROM companions WHERE {OWN_ROWS} ORDER BY title, id"
        );
        let own = [game, &self.prefix()];
        let listed = |row: &Row| Ok(read(row).listed());
        self.read(|it| Ok(it.prepare(sql)?.query_map(own, listed)?.collect::<Result<_, _>>()?))
    }

    fn companion(&self, game: &str, id: &str) -> Result<Option<StoredCompanion>> {
        self.read(|connection| find(connection, game, &self.stored_id(id)))
    }

    fn save_companion(&self, game: &str, companion: StoredCompanion) -> Result<StoredCompanion> {
        // One of another game that has this id is not replaced: the insertion fails.
        let delete = "DELETE FROM companions WHERE game = ? AND id = ?";
        let insert = "INSERT INTO companions (id, game, revision, title, summary, text)
            VALUES (?, ?, ?, ?, ?, ?)";
        let count = &format!("SELECT count(*) FROM companions WHERE {OWN_ROWS}");
        let id = &self.stored_id(&companion.id);
        self.write(|connection| {
            let transaction = connection.transaction()?;
            let earlier = find(&transaction, game, id)?;
            let count: u32 =
                transaction.query_one(count, [game, &self.prefix()], |row| row.get(0))?;
            if !companion.replaces(earlier.as_ref(), count as usize)? {
                return Ok(earlier.unwrap_or(companion));
            }
            let StoredCompanion { revision, title, summary, text, .. } = &companion;
            transaction.execute(delete, [game, id])?;
            transaction.execute(insert, params![id, game, revision, title, summary, text])?;
            checksums::COMPANIONS.stamp(&transaction, id)?;
            self.commit_thing(transaction)?;
            Ok(companion)
        })
    }

    fn delete_companion(&self, game: &str, id: &str, revision: u32) -> Result<bool> {
        let delete = "DELETE FROM companions WHERE game = ? AND id = ? AND revision = ?";
        let is_gone = "SELECT count(*) = 0 FROM companions WHERE game = ? AND id = ?";
        let id = &self.stored_id(id);
        self.free_space(|connection, _| {
            connection.execute(delete, params![game, id, revision])?;
            connection.query_one(is_gone, [game, id], |row| row.get(0))
        })
    }
}

fn find(connection: &Connection, game: &str, id: &str) -> StoreResult<Option<StoredCompanion>> {
    let sql = "SELECT * FROM companions WHERE game = ? AND id = ?";
    let checked = |row: &Row| Ok((read(row), checksums::COMPANIONS.is_intact(row)));
    match connection.query_one(sql, [game, id], checked).optional()? {
        Some((_, false)) => {
            let why = "this companion game has been damaged on the disk; restore a backup, or \
                       delete it";
            Err(Error::conflict(why).into())
        }
        found => Ok(found.map(|(companion, _)| companion)),
    }
}

fn read(row: &Row) -> StoredCompanion {
    let text = |column| text_of(row, column);
    StoredCompanion {
        id: own_id(row),
        revision: row.get("revision").unwrap_or_default(),
        title: text("title"),
        summary: text("summary"),
        text: text("text"),
    }
}
