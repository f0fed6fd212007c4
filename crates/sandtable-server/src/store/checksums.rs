//! Checksums, which tell a row that has changed on the disk from one that is as it was written.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row, params};

/// A table, and the columns of it that its `checksum` covers.
pub struct Checked {
    table: &'static str,
    columns: &'static [&'static str],
}

pub const GAMES: Checked =
    Checked { table: "games", columns: &["game", "title", "sides", "seating", "setup", "start"] };
pub const LISTS: Checked = Checked { table: "lists", columns: &["game", "text", "limits"] };
pub const PACKS: Checked = Checked { table: "packs", columns: &["game", "name", "text"] };
pub const SCENARIOS: Checked =
    Checked { table: "scenarios", columns: &["game", "kind", "text", "rules"] };
pub const COMPANIONS: Checked = Checked { table: "companions", columns: &["game", "text"] };
pub const CHALLENGES: Checked = Checked { table: "challenges", columns: &["terms"] };

impl Checked {
    /// Gives the row with this `id` its checksum, in the transaction that has written it.
    pub fn stamp(&self, connection: &Connection, id: &str) -> rusqlite::Result<()> {
        let table = self.table;
        let sql = format!("SELECT * FROM {table} WHERE id = ?");
        let sum = connection.query_one(&sql, [id], |row| Ok(of_columns(row, self.columns)))?;
        let sql = format!("UPDATE {table} SET checksum = ? WHERE id = ?");
        connection.execute(&sql, params![sum, id]).map(drop)
    }

    pub fn is_intact(&self, row: &Row) -> bool {
        matches_stored(row, self.columns)
    }
}

/// Revisions are written many at a time, so their checksum is not stamped on afterwards.
pub fn of_step(step: Option<&str>) -> u32 {
    crc32fast::hash(step.unwrap_or("").as_bytes())
}

pub fn is_step_intact(revision: &Row) -> bool {
    matches_stored(revision, &["step"])
}

/// A null counts as no text.
fn of_columns(row: &Row, columns: &[&str]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for &column in columns {
        let text = row.get_ref(column).ok().and_then(|cell| cell.as_str().ok());
        hasher.update(text.unwrap_or("").as_bytes());
    }
    hasher.finalize()
}

/// A row that an older release wrote may have no checksum, and then passes.
fn matches_stored(row: &Row, columns: &[&str]) -> bool {
    let Ok(ValueRef::Integer(stored)) = row.get_ref("checksum") else { return true };
    stored == i64::from(of_columns(row, columns))
}
