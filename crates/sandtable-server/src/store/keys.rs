//! The host's key, and the keys in games' links. The app never reads them.

use rusqlite::{OptionalExtension, Row};
use sandtable_app::Result;
use sandtable_app::api::{Link, Role};
use sandtable_core::Problem;

use super::{Database, json, parse};
use crate::access::{is_same_key, new_key};

impl Database {
    pub fn host_key(&self, renew: bool) -> Result<String> {
        self.write(|connection| {
            let known = connection.query_one("SELECT key FROM host", [], |row| row.get(0));
            if let Some(key) = known.optional()?.filter(|_| !renew) {
                return Ok(key);
            }
            let key = new_key()?;
            connection.execute("INSERT OR REPLACE INTO host (id, key) VALUES (1, ?)", [&key])?;
            Ok(key)
        })
    }

    pub fn links(&self, id: &str) -> Result<Vec<Link>> {
        let link = |row: &Row| Ok(Link { role: parse(row, "role")?, key: row.get("key")? });
        self.read(|connection| {
            let sql = "SELECT role, key FROM links WHERE game_id = ? ORDER BY role";
            Ok(connection.prepare_cached(sql)?.query_map([id], link)?.collect::<Result<_, _>>()?)
        })
    }

    /// Whom `key` is for, if it is one of this game's.
    pub fn role_of(&self, id: &str, key: &str) -> Result<Option<Role>> {
        Ok(self.links(id)?.iter().find(|link| is_same_key(&link.key, key)).map(|link| link.role))
    }

    pub fn replace_link(&self, id: &str, link: &Link) -> Result<()> {
        let sql = "UPDATE links SET key = ? WHERE game_id = ? AND role = ?";
        match self.write(|it| Ok(it.execute(sql, (&link.key, id, json(&link.role)))?))? {
            0 => Err(Problem::new("this game has no such link").into()),
            _ => Ok(()),
        }
    }
}
