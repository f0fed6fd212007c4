//! Army lists. Each write names the revision that it replaces, so none undoes another device's.

use rusqlite::{Connection, OptionalExtension, Row, params};
use sandtable_app::Result;
use sandtable_app::lists::StoredList;
use sandtable_app::store::ListStore;

use super::owners::{OWN_ROWS, own_id};
use super::{Database, checksums, json, parse, text_of};

impl ListStore for Database {
    fn save_list(&self, game: &str, list: StoredList) -> Result<StoredList> {
        let sql = "INSERT OR REPLACE INTO lists
            (id, game, revision, title, summary, text, limits)
            VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.write(|connection| {
            let id = &self.stored_id(&list.id);
            let stored = find(connection, game, id)?;
            if !list.replaces(stored.as_ref())? {
                return Ok(stored.unwrap_or(list));
            }
            let StoredList { revision, title, summary, text, limits, .. } = &list;
            let transaction = connection.transaction()?;
            transaction
                .execute(sql, params![id, game, revision, title, summary, text, json(limits)])?;
            checksums::LISTS.stamp(&transaction, id)?;
            self.commit_thing(transaction)?;
            Ok(list)
        })
    }

    fn lists(&self, game: &str) -> Result<Vec<StoredList>> {
        self.read(|connection| {
            let sql = format!("SELECT * FROM lists WHERE {OWN_ROWS} ORDER BY title, id");
            let mut query = connection.prepare(&sql)?;
            Ok(query.query_map([game, &self.prefix()], list)?.collect::<Result<_, _>>()?)
        })
    }

    fn delete_list(&self, game: &str, id: &str, revision: u32) -> Result<bool> {
        let sql = "DELETE FROM lists WHERE game = ? AND id = ? AND revision = ?";
        let id = &self.stored_id(id);
        self.free_space(|connection, _| {
            connection.execute(sql, params![game, id, revision])?;
            Ok(find(connection, game, id)?.is_none())
        })
    }
}

fn find(connection: &Connection, game: &str, id: &str) -> rusqlite::Result<Option<StoredList>> {
    let sql = "SELECT * FROM lists WHERE game = ? AND id = ?";
    connection.query_one(sql, [game, id], list).optional()
}

fn list(row: &Row) -> rusqlite::Result<StoredList> {
    let text = |column| text_of(row, column);
    Ok(StoredList {
        id: own_id(row),
        revision: row.get("revision").unwrap_or_default(),
        title: text("title"),
        summary: text("summary"),
        text: text("text"),
        limits: parse(row, "limits").unwrap_or_default(),
    })
}
