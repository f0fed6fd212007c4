//! The club: its link, its webhook and its members.

use std::path::Path;

use rusqlite::{Connection, OpenFlags, OptionalExtension, Row, params};
use sandtable_app::{Error, ErrorKind, Result};
use sandtable_core::Problem;

use super::owners::{HOST, OF_MEMBER, THINGS};
use super::{Database, FILE_NAME, StoreResult, text_of};
use crate::access::new_key;
use crate::club::api::Member;
use crate::limits::MOST_MEMBERS;

/// What the host is called in challenges, until they give a name.
const HOSTS_NAME: &str = "The host";

impl Database {
    /// The key of the members' link, unless nobody may join.
    pub fn members_key(&self) -> Result<Option<String>> {
        self.read(|connection| Ok(setting(connection, "key")?))
    }

    pub fn renew_members_key(&self) -> Result<String> {
        let key = new_key()?;
        self.write(|connection| Ok(set_members_key(connection, &key)?))?;
        Ok(key)
    }

    pub fn forget_members_key(&self) -> Result<()> {
        self.write(|connection| Ok(set(connection, "key", None)?))
    }

    pub fn webhook(&self) -> Result<Option<String>> {
        self.read(|connection| Ok(setting(connection, "webhook")?))
    }

    pub fn set_webhook(&self, address: Option<&str>) -> Result<()> {
        self.write(|connection| Ok(set(connection, "webhook", address)?))
    }

    /// By name. The host is among them once there has been a members' link.
    pub fn members(&self) -> Result<Vec<Member>> {
        self.read(|connection| Ok(all(connection)?))
    }

    pub fn key_of_member(&self, id: &str) -> Result<Option<String>> {
        self.read(|connection| Ok(key_of(connection, id)?))
    }

    pub fn add_member(&self, member: &Member, key: &str) -> Result<()> {
        self.write(|connection| {
            let others = all(connection)?;
            if others.iter().filter(|it| it.id != HOST).count() >= MOST_MEMBERS {
                let why = format!("the club is full: it has {MOST_MEMBERS} members");
                return Err(Error::conflict(why).into());
            }
            check_is_free(member, &others)?;
            let sql = "INSERT INTO members (id, name, key) VALUES (?, ?, ?)";
            Ok(connection.execute(sql, [&member.id, &member.name, key]).map(drop)?)
        })
    }

    pub fn rename_member(&self, member: &Member) -> Result<()> {
        self.write(|connection| {
            check_is_free(member, &all(connection)?)?;
            let sql = "UPDATE members SET name = ? WHERE id = ?";
            one_member(connection.execute(sql, [&member.name, &member.id])?)
        })
    }

    /// With no key the member is shut out, and their challenges go.
    pub fn set_key_of_member(&self, id: &str, key: Option<&str>) -> Result<()> {
        self.write(|connection| {
            let transaction = connection.transaction()?;
            let sql = "UPDATE members SET key = ? WHERE id = ? AND id <> ?";
            one_member(transaction.execute(sql, params![key, id, HOST])?)?;
            if key.is_none() {
                let sql = "DELETE FROM challenges WHERE ? IN (challenger, opponent)";
                transaction.execute(sql, [id])?;
            }
            Ok(transaction.commit()?)
        })
    }

    /// Deletes a member whose games have gone. Their own row goes last, so that a removal which is
    /// cut short can be made again.
    pub fn delete_member(&self, id: &str) -> Result<()> {
        self.free_space(|connection, _| {
            for (table, _) in THINGS {
                connection.execute(&format!("DELETE FROM {table} WHERE {OF_MEMBER}"), [id])?;
            }
            connection.execute("DELETE FROM members WHERE id = ?", [id]).map(drop)
        })
    }
}

/// The key of the members' link to the server that has `folder`. That server reads it afresh for
/// each newcomer, so a new one works at once.
pub fn members_key(folder: &Path, renew: bool) -> Result<Option<String>, Problem> {
    let path = folder.join(FILE_NAME);
    let read = || -> StoreResult<_> {
        let connection = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        if renew {
            set_members_key(&connection, &new_key()?)?;
        }
        Ok(setting(&connection, "key")?)
    };
    read().map_err(|why| Problem::new(why.0.to_string()).at(path.display()))
}

pub fn no_such_member() -> Error {
    Error::new(ErrorKind::NotFound, "there is no such member; the host may have removed them")
}

/// A request that was let in before its member was removed must leave nothing behind.
pub(super) fn check_is_member(connection: &Connection, id: &str) -> StoreResult<()> {
    one_member(usize::from(id == HOST || key_of(connection, id)?.is_some()))
}

pub(super) fn setting(connection: &Connection, column: &str) -> rusqlite::Result<Option<String>> {
    let mut query = connection.prepare_cached(&format!("SELECT {column} FROM club"))?;
    Ok(query.query_one([], |row| row.get(0)).optional()?.flatten())
}

fn set_members_key(connection: &Connection, key: &str) -> rusqlite::Result<()> {
    seat_the_host(connection)?;
    set(connection, "key", Some(key))
}

pub(super) fn seat_the_host(connection: &Connection) -> rusqlite::Result<()> {
    let sql = "INSERT OR IGNORE INTO members (id, name) VALUES (?, ?)";
    connection.execute(sql, [HOST, HOSTS_NAME]).map(drop)
}

pub(super) fn set(it: &Connection, column: &str, value: Option<&str>) -> rusqlite::Result<()> {
    let sql = format!(
        "INSERT INTO club (id, {column}) VALUES (1, ?1) ON CONFLICT DO UPDATE SET {column} = ?1"
    );
    it.execute(&sql, [value]).map(drop)
}

pub(super) fn key_of(connection: &Connection, id: &str) -> rusqlite::Result<Option<String>> {
    let mut query = connection.prepare_cached("SELECT key FROM members WHERE id = ?")?;
    Ok(query.query_one([id], |row| row.get(0)).optional()?.flatten())
}

fn all(connection: &Connection) -> rusqlite::Result<Vec<Member>> {
    let member = |row: &Row| Ok(Member { id: text_of(row, "id"), name: text_of(row, "name") });
    let sql = "SELECT id, name FROM members ORDER BY name COLLATE NOCASE";
    connection.prepare_cached(sql)?.query_map([], member)?.collect()
}

fn one_member(rows: usize) -> StoreResult<()> {
    if rows == 1 { Ok(()) } else { Err(no_such_member().into()) }
}

fn check_is_free(Member { id, name }: &Member, all: &[Member]) -> Result<()> {
    let is_taken = |it: &Member| it.id != *id && it.name.to_lowercase() == name.to_lowercase();
    if all.iter().any(is_taken) {
        return Err(Error::conflict(format_args!(
            "a member is already called {name}. If that is you, open your personal link, which is \
             on the Club page of your other device, or ask the host for a new one"
        )));
    }
    Ok(())
}
