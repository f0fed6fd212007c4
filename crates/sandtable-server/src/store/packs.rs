//! Data packs. Each write names the revision that it replaces, so none undoes another device's.

use rusqlite::{Connection, Row, params};
use sandtable_app::Result;
use sandtable_app::packs::StoredPack;
use sandtable_app::store::PackStore;

use super::owners::{OWN_ROWS, own_id};
use super::{Database, checksums, text_of};

impl PackStore for Database {
    fn packs(&self, game: &str) -> Result<Vec<StoredPack>> {
        self.read(|connection| Ok(all(connection, game, &self.prefix())?))
    }

    fn save_pack(&self, game: &str, pack: StoredPack) -> Result<StoredPack> {
        // A pack of another game that has this id is not replaced: the insertion fails.
        let delete = "DELETE FROM packs WHERE game = ? AND id = ?";
        let insert = "INSERT INTO packs (id, game, revision, name, text) VALUES (?, ?, ?, ?, ?)";
        self.write(|connection| {
            let transaction = connection.transaction()?;
            let stored = all(&transaction, game, &self.prefix())?;
            if !pack.is_news_to(&stored)? {
                return Ok(stored.into_iter().find(|it| it.id == pack.id).unwrap_or(pack));
            }
            let StoredPack { revision, name, text, .. } = &pack;
            let id = &self.stored_id(&pack.id);
            transaction.execute(delete, [game, id])?;
            transaction.execute(insert, params![id, game, revision, name, text])?;
            checksums::PACKS.stamp(&transaction, id)?;
            self.commit_thing(transaction)?;
            Ok(pack)
        })
    }

    fn delete_pack(&self, game: &str, id: &str, revision: u32) -> Result<bool> {
        let sql = "DELETE FROM packs WHERE game = ? AND id = ? AND revision = ?";
        let id = &self.stored_id(id);
        self.free_space(|connection, _| {
            connection.execute(sql, params![game, id, revision])?;
            let mut left = connection.prepare("SELECT 1 FROM packs WHERE game = ? AND id = ?")?;
            Ok(!left.exists([game, id])?)
        })
    }
}

fn all(connection: &Connection, game: &str, prefix: &str) -> rusqlite::Result<Vec<StoredPack>> {
    let sql = format!("SELECT * FROM packs WHERE {OWN_ROWS} ORDER BY name, id");
    connection.prepare(&sql)?.query_map([game, prefix], |row| Ok(pack(row)))?.collect()
}

fn pack(row: &Row) -> StoredPack {
    StoredPack {
        id: own_id(row),
        revision: row.get("revision").unwrap_or_default(),
        name: text_of(row, "name"),
        text: text_of(row, "text"),
        is_intact: checksums::PACKS.is_intact(row),
    }
}
