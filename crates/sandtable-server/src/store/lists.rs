//! Army lists. Each write names the revision that it replaces, so none undoes another device's.

use rusqlite::{Connection, OptionalExtension, Row, params};

use super::{Store, checksum, json, parse};
use crate::error::{Error, Result};
use crate::lists::StoredList;

impl Store {
    /// Stores `list` in place of the revision before its own. Sending the same save twice stores it once.
    pub fn save_list(&self, game: &str, list: StoredList) -> Result<StoredList> {
        let connection = self.connection();
        match find(&connection, game, &list.id)? {
            Some(stored) if (&stored.text, &stored.limits) == (&list.text, &list.limits) => {
                return Ok(stored);
            }
            Some(stored) if stored.revision.checked_add(1) != Some(list.revision) => {
                return Err(changed_elsewhere());
            }
            None if list.revision != 1 => {
                return Err(Error::conflict("this list has been deleted in another tab or device"));
            }
            _ => {}
        }
        let StoredList { id, revision, title, summary, text, limits } = &list;
        connection.execute(
            "INSERT OR REPLACE INTO lists (id, game, revision, title, summary, text, limits, checksum)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, game, revision, title, summary, text, json(limits), checksum([Some(&**text)])],
        )?;
        Ok(list)
    }

    pub fn lists(&self, game: &str) -> Result<Vec<StoredList>> {
        self.read(|connection| {
            let sql = "SELECT * FROM lists WHERE game = ? ORDER BY title, id";
            Ok(connection.prepare(sql)?.query_map([game], list)?.collect::<Result<_, _>>()?)
        })
    }

    pub fn delete_list(&self, game: &str, id: &str, revision: u32) -> Result<()> {
        let sql = "DELETE FROM lists WHERE game = ? AND id = ? AND revision = ?";
        let remains = self.free_space(|connection, _| {
            connection.execute(sql, params![game, id, revision])?;
            find(connection, game, id)
        })?;
        remains.map_or(Ok(()), |_| Err(changed_elsewhere()))
    }
}

fn find(connection: &Connection, game: &str, id: &str) -> rusqlite::Result<Option<StoredList>> {
    let sql = "SELECT * FROM lists WHERE game = ? AND id = ?";
    connection.query_one(sql, [game, id], list).optional()
}

/// A damaged cell costs no more than itself, so that the list can still be seen, mended or deleted.
fn list(row: &Row) -> rusqlite::Result<StoredList> {
    let text = |column| {
        let bytes = row.get_ref(column).ok().and_then(|cell| cell.as_bytes().ok());
        String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned()
    };
    Ok(StoredList {
        id: text("id"),
        revision: row.get("revision").unwrap_or_default(),
        title: text("title"),
        summary: text("summary"),
        text: text("text"),
        limits: parse(row, "limits").unwrap_or_default(),
    })
}

fn changed_elsewhere() -> Error {
    Error::conflict("this list has been changed in another tab or device")
}
