//! Whose things a [`Database`] shows. The app knows nothing of members: each is served by an app
//! whose store holds their things alone.

use rusqlite::{Connection, Row};
use sandtable_app::{Error, Result};
use sandtable_core::{BySide, Problem};

use super::{Database, StoreResult, text_of};
use crate::club::api::Member;
use crate::limits::{BYTES_OF_THINGS, LISTS_A_MEMBER};

/// The host's id among the members.
pub const HOST: &str = "host";

/// In SQL, the rows of the game `?1` whose ids have the [`prefix`](Database::prefix) `?2`.
pub(super) const OWN_ROWS: &str = "substr(id, 1, instr(id, '/')) = ?2 AND game = ?1";

/// The tables in which a row is one of a player's things, with what takes room in that row.
pub(super) const THINGS: [(&str, &str); 4] = [
    ("lists", "octet_length(text) + octet_length(limits) + octet_length(title)"),
    ("packs", "octet_length(text) + octet_length(name)"),
    ("scenarios", "octet_length(text) + octet_length(rules)"),
    ("companions", "octet_length(text)"),
];

/// In SQL, the things of the member `?1`. In ASCII, `0` comes after the slash.
pub(super) const OF_MEMBER: &str = "id > ?1 || '/' AND id < ?1 || '0'";

#[derive(Clone)]
pub(super) enum Owner {
    Host,
    Member(String),
    /// The game that is created takes the place of the challenge with this id.
    Challenge(String, BySide<Member>),
}

impl Database {
    pub fn of_member(&self, id: &str) -> Database {
        let owner = if id == HOST { Owner::Host } else { Owner::Member(id.into()) };
        Database { owner, ..self.clone() }
    }

    /// A store in which to create the game of a challenge. Only one such game can be.
    pub fn of_challenge(&self, id: &str, players: BySide<Member>) -> Database {
        Database { owner: Owner::Challenge(id.into(), players), ..self.clone() }
    }

    pub(super) fn member(&self) -> Option<&str> {
        if let Owner::Member(id) = &self.owner { Some(id) } else { None }
    }

    /// Pages choose the ids of things, so two members may well choose the same.
    pub(super) fn prefix(&self) -> String {
        self.member().map(|id| format!("{id}/")).unwrap_or_default()
    }

    pub(super) fn stored_id(&self, id: &str) -> String {
        self.prefix() + id
    }

    /// Ends a transaction that has saved a thing, unless that is more than its owner may keep.
    pub(super) fn commit_thing(&self, transaction: rusqlite::Transaction) -> StoreResult<()> {
        if let Some(member) = self.member() {
            super::members::check_is_member(&transaction, member)?;
            let sql = format!("SELECT count(*) FROM lists WHERE {OF_MEMBER}");
            if transaction.query_one(&sql, [member], |row| row.get::<_, u32>(0))? > LISTS_A_MEMBER {
                return Err(no_room(format_args!("{LISTS_A_MEMBER} army lists")).into());
            }
            if bytes_of_things(&transaction, member)? > BYTES_OF_THINGS {
                let mib = BYTES_OF_THINGS >> 20;
                let things = "lists, packs, scenarios and companion games";
                return Err(no_room(format_args!("{mib} MiB of {things}")).into());
            }
        }
        Ok(transaction.commit()?)
    }

    pub fn bytes_of_things(&self, member: &str) -> Result<i64> {
        self.read(|connection| Ok(bytes_of_things(connection, member)?))
    }
}

/// A thing's id as its owner knows it.
pub(super) fn own_id(row: &Row) -> String {
    text_of(row, "id").rsplit('/').next().unwrap_or_default().into()
}

pub(super) fn no_room(limit: impl std::fmt::Display) -> Error {
    Problem::new(format!("a member may keep at most {limit}; delete some first")).into()
}

fn bytes_of_things(connection: &Connection, member: &str) -> rusqlite::Result<i64> {
    let in_table = |(table, size)| {
        let sql = format!("SELECT ifnull(sum({size}), 0) FROM {table} WHERE {OF_MEMBER}");
        connection.prepare_cached(&sql)?.query_one([member], |row| row.get::<_, i64>(0))
    };
    THINGS.into_iter().map(in_table).sum()
}
