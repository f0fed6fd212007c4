//! Army lists.

use rusqlite::{Row, params};

use super::Store;
use crate::error::Result;
use crate::lists::StoredList;

impl Store {
    pub fn save_list(&self, game: &str, list: &StoredList) -> Result<()> {
        let StoredList { id, title, summary, text } = list;
        self.connection().execute(
            "INSERT OR REPLACE INTO lists (id, game, title, summary, text) VALUES (?, ?, ?, ?, ?)",
            params![id, game, title, summary, text],
        )?;
        Ok(())
    }

    pub fn lists(&self, game: &str) -> Result<Vec<StoredList>> {
        let list = |row: &Row| {
            let (summary, text) = (row.get("summary")?, row.get("text")?);
            Ok(StoredList { id: row.get("id")?, title: row.get("title")?, summary, text })
        };
        self.read(|connection| {
            let sql = "SELECT * FROM lists WHERE game = ? ORDER BY title, id";
            Ok(connection.prepare(sql)?.query_map([game], list)?.collect::<Result<_, _>>()?)
        })
    }

    pub fn delete_list(&self, game: &str, id: &str) -> Result<()> {
        self.connection().execute("DELETE FROM lists WHERE game = ? AND id = ?", [game, id])?;
        Ok(())
    }
}
