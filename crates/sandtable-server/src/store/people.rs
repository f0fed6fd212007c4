//! Links, names, standing orders and chat.

use rusqlite::{Connection, OptionalExtension, Row, params};
use sandtable_core::{BySide, Side};

use super::{Store, json, parse};
use crate::api::{Link, Orders, Remark};
use crate::error::Result;

/// What a player has chosen for one game.
#[derive(Clone, Default)]
pub struct Player {
    pub name: String,
    pub orders: Orders,
}

impl Store {
    pub fn host_key(&self) -> Result<Option<String>> {
        let sql = "SELECT key FROM host";
        Ok(self.connection().query_one(sql, [], |row| row.get(0)).optional()?)
    }

    pub fn set_host_key(&self, key: &str) -> Result<()> {
        self.connection().execute("INSERT OR REPLACE INTO host (id, key) VALUES (1, ?)", [key])?;
        Ok(())
    }

    pub fn links(&self, id: &str) -> Result<Vec<Link>> {
        let link = |row: &Row| Ok(Link { role: parse(row, "role")?, key: row.get("key")? });
        self.read(|connection| {
            let sql = "SELECT role, key FROM links WHERE game_id = ? ORDER BY role";
            Ok(connection.prepare_cached(sql)?.query_map([id], link)?.collect::<Result<_, _>>()?)
        })
    }

    pub fn replace_link(&self, id: &str, link: &Link) -> Result<()> {
        put_link(&self.connection(), id, link)
    }

    pub fn players(&self, id: &str) -> Result<BySide<Player>> {
        self.read(|connection| {
            let mut players = BySide::<Player>::default();
            let mut query = connection.prepare_cached("SELECT * FROM players WHERE game_id = ?")?;
            let mut rows = query.query([id])?;
            while let Some(row) = rows.next()? {
                players[parse(row, "side")?] =
                    Player { name: row.get("name")?, orders: parse(row, "orders")? };
            }
            Ok(players)
        })
    }

    pub fn set_player(&self, id: &str, side: Side, player: &Player) -> Result<()> {
        self.connection().execute(
            "INSERT OR REPLACE INTO players (game_id, side, name, orders) VALUES (?, ?, ?, ?)",
            params![id, json(&side), player.name, json(&player.orders)],
        )?;
        Ok(())
    }

    /// The chat, after its first `known` remarks.
    pub fn remarks(&self, id: &str, known: u32) -> Result<Vec<Remark>> {
        let remark = |row: &Row| {
            let (text, said_at) = (row.get("text")?, row.get("said_at")?);
            Ok(Remark { side: parse(row, "side")?, text, said_at })
        };
        self.read(|connection| {
            let sql = "SELECT * FROM remarks WHERE game_id = ? AND number > ? ORDER BY number";
            let mut query = connection.prepare_cached(sql)?;
            Ok(query.query_map(params![id, known], remark)?.collect::<Result<_, _>>()?)
        })
    }

    /// Adds to the chat, unless it already has `most` remarks. Returns whether it did.
    pub fn add_remark(&self, id: &str, side: Side, text: &str, most: u32) -> Result<bool> {
        let added = self.connection().execute(
            "INSERT INTO remarks (game_id, number, side, text)
             SELECT ?1, said + 1, ?2, ?3 FROM (SELECT count(*) AS said FROM remarks WHERE game_id = ?1)
             WHERE said < ?4",
            params![id, json(&side), text, most],
        )?;
        Ok(added > 0)
    }
}

pub(super) fn put_link(connection: &Connection, id: &str, link: &Link) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO links (game_id, role, key) VALUES (?, ?, ?)";
    connection.execute(sql, params![id, json(&link.role), link.key])?;
    Ok(())
}
