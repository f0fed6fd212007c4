//! Challenges that have not become games yet.

use rusqlite::{Connection, OptionalExtension, Row, params};
use sandtable_app::{Error, ErrorKind, Result};

use super::{Database, StoreResult, checksums, json, members, parse, text_of};
use crate::club::api::{Challenge, Terms};
use crate::limits::CHALLENGES_A_MEMBER;

const LISTED: &str = "SELECT id, challenger, opponent, title, declined FROM challenges";

impl Database {
    /// The oldest first.
    pub fn challenges(&self) -> Result<Vec<Challenge>> {
        self.challenges_where("true")
    }

    pub fn unannounced_challenges(&self) -> Result<Vec<Challenge>> {
        self.challenges_where("NOT announced AND NOT declined")
    }

    fn challenges_where(&self, condition: &str) -> Result<Vec<Challenge>> {
        let sql = format!("{LISTED} WHERE {condition} ORDER BY rowid");
        self.read(|it| {
            Ok(it.prepare_cached(&sql)?.query_map([], read)?.collect::<Result<_, _>>()?)
        })
    }

    pub fn challenge(&self, id: &str) -> Result<Challenge> {
        let sql = format!("{LISTED} WHERE id = ?");
        self.read(|it| Ok(it.query_one(&sql, [id], read).optional()?))?
            .ok_or_else(no_such_challenge)
    }

    pub fn terms_of_challenge(&self, id: &str) -> Result<Terms> {
        let terms = |row: &Row| {
            Ok(parse(row, "terms").ok().filter(|_| checksums::CHALLENGES.is_intact(row)))
        };
        let sql = "SELECT * FROM challenges WHERE id = ?";
        let found =
            self.read(|connection| Ok(connection.query_one(sql, [id], terms).optional()?))?;
        let damaged = || Error::conflict("this challenge has been damaged on the disk");
        found.ok_or_else(no_such_challenge)?.ok_or_else(damaged)
    }

    pub fn add_challenge(&self, challenge: &Challenge, terms: &Terms) -> Result<()> {
        let Challenge { id, challenger, opponent, title, .. } = challenge;
        self.write(|connection| {
            let transaction = connection.transaction()?;
            for member in [challenger].into_iter().chain(opponent) {
                members::check_is_member(&transaction, member)?;
            }
            let sql = "INSERT INTO challenges (id, challenger, opponent, title, terms)
                SELECT ?1, ?2, ?3, ?4, ?5
                WHERE (SELECT count(*) FROM challenges WHERE challenger = ?2) < ?6";
            let row = params![id, challenger, opponent, title, json(terms), CHALLENGES_A_MEMBER];
            if transaction.execute(sql, row)? == 0 {
                let why = format!("you have {CHALLENGES_A_MEMBER} challenges; withdraw one first");
                return Err(Error::conflict(why).into());
            }
            checksums::CHALLENGES.stamp(&transaction, id)?;
            Ok(transaction.commit()?)
        })
    }

    /// It stays until its challenger has seen that.
    pub fn decline_challenge(&self, id: &str) -> Result<()> {
        let sql = "UPDATE challenges SET declined = true WHERE id = ?";
        self.write(|connection| Ok(connection.execute(sql, [id]).map(drop)?))
    }

    pub fn delete_challenge(&self, id: &str) -> Result<()> {
        let sql = "DELETE FROM challenges WHERE id = ?";
        self.write(|connection| Ok(connection.execute(sql, [id]).map(drop)?))
    }

    pub fn mark_challenge_announced(&self, id: &str) -> Result<()> {
        let sql = "UPDATE challenges SET announced = true WHERE id = ?";
        self.write(|connection| Ok(connection.execute(sql, [id]).map(drop)?))
    }
}

pub fn no_such_challenge() -> Error {
    Error::new(
        ErrorKind::NotFound,
        "there is no such challenge; it may have been taken or withdrawn",
    )
}

/// Of two members who accept at once, only one takes it.
pub(super) fn take(connection: &Connection, id: &str) -> StoreResult<()> {
    match connection.execute("DELETE FROM challenges WHERE id = ? AND NOT declined", [id])? {
        0 => Err(no_such_challenge().into()),
        _ => Ok(()),
    }
}

fn read(row: &Row) -> rusqlite::Result<Challenge> {
    Ok(Challenge {
        id: text_of(row, "id"),
        challenger: text_of(row, "challenger"),
        opponent: row.get("opponent")?,
        title: text_of(row, "title"),
        is_declined: row.get("declined")?,
    })
}
