//! Names, standing orders and chat.

use rusqlite::{Row, params};
use sandtable_app::Result;
use sandtable_app::api::Remark;
use sandtable_app::store::{Player, PlayerStore};
use sandtable_core::{BySide, Side};

use super::{Database, json, member_games, parse};

impl PlayerStore for Database {
    fn players(&self, id: &str) -> Result<BySide<Player>> {
        self.check_may_read(id)?;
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

    fn set_player(&self, id: &str, side: Side, player: &Player) -> Result<()> {
        self.check_is_own(id)?;
        let sql =
            "INSERT OR REPLACE INTO players (game_id, side, name, orders) VALUES (?, ?, ?, ?)";
        let row = params![id, json(&side), player.name, json(&player.orders)];
        self.write(|connection| Ok(connection.execute(sql, row).map(drop)?))
    }

    fn remarks(&self, id: &str, known: u32) -> Result<Vec<Remark>> {
        self.check_may_read(id)?;
        let remark = |row: &Row| {
            let side = parse(row, "side")?;
            Ok(Remark { side, text: row.get("text")?, said_at: row.get("said_at")? })
        };
        self.read(|connection| {
            let sql = "SELECT * FROM remarks WHERE game_id = ? AND number > ? ORDER BY number";
            let mut query = connection.prepare_cached(sql)?;
            Ok(query.query_map(params![id, known], remark)?.collect::<Result<_, _>>()?)
        })
    }

    fn add_remark(&self, id: &str, side: Side, text: &str, most: u32) -> Result<bool> {
        self.check_is_own(id)?;
        let sql = "INSERT INTO remarks (game_id, number, side, text)
            SELECT ?1, said + 1, ?2, ?3 FROM (SELECT count(*) AS said FROM remarks WHERE game_id = ?1)
            WHERE said < ?4";
        self.write(|connection| {
            let transaction = connection.transaction()?;
            let is_added = transaction.execute(sql, (id, json(&side), text, most))? > 0;
            member_games::grow(&transaction, id, if is_added { text.len() } else { 0 })?;
            transaction.commit()?;
            Ok(is_added)
        })
    }
}
