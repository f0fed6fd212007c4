//! Which games are whose, and the room that they take.

use std::collections::BTreeSet;

use rusqlite::{Connection, OptionalExtension, params};
use sandtable_app::{Error, Result};
use sandtable_core::Side;

use super::owners::{HOST, Owner, no_room};
use super::{Database, StoreError, StoreResult, challenges, games, json, members, parse, rescue};
use crate::limits::{BYTES_OF_GAMES, GAMES_A_MEMBER};

/// What a member has in a game.
#[derive(Clone, Copy)]
pub enum Holding {
    /// All of it, as the host has one of their own.
    Whole,
    /// One side of a challenge.
    Seat(Side),
}

impl Database {
    pub fn holding(&self, game: &str, member: &str) -> Result<Option<Holding>> {
        self.read(|connection| Ok(holding(connection, game, member)?))
    }

    /// Each game's id, the newest first.
    pub fn holdings(&self, member: &str) -> Result<Vec<(String, Holding)>> {
        self.read(|connection| Ok(holdings(connection, member)?))
    }

    /// How many games a member has, and their bytes.
    pub fn room_of_games(&self, member: &str) -> Result<(u32, i64)> {
        self.read(|connection| Ok(room(connection, member)?))
    }

    /// Takes a member's part in a game away. Returns whether it is now nobody's, and so must go.
    pub(super) fn leave(&self, game: &str) -> Result<bool> {
        let member = self.member().unwrap_or(HOST);
        if !matches!(self.holding(game, member), Ok(Some(Holding::Seat(_)))) {
            return self.check_is_own(game).map(|()| true);
        }
        self.write(|connection| {
            // A damaged game cannot be conceded.
            if games::summary_of(connection, game).is_ok_and(|it| !it.finished) {
                return Err(Error::conflict("this game is not over; concede it first").into());
            }
            let sql = "DELETE FROM member_games WHERE game_id = ?1 AND member = ?2
                AND EXISTS (SELECT 1 FROM member_games WHERE game_id = ?1 AND member <> ?2)";
            Ok(connection.execute(sql, [game, member])? == 0)
        })
    }

    /// The games that the owner's list shows, with the owner's side in those that were challenges.
    /// One that is still being played is not among them, since all that is listed may be exported.
    pub(super) fn own_games(&self, it: &Connection) -> Vec<(String, Option<Side>)> {
        let held = holdings(it, self.member().unwrap_or(HOST)).unwrap_or_default().into_iter();
        let is_in_play = |id: &str| games::summary_of(it, id).is_ok_and(|game| !game.finished);
        let mut own = Vec::from_iter(held.filter_map(|(id, holding)| match holding {
            Holding::Whole => Some((id, None)),
            Holding::Seat(side) => (!is_in_play(&id)).then_some((id, Some(side))),
        }));
        if self.member().is_none() {
            let others = all_held(it).unwrap_or_default();
            own.extend(rescue::ids(it, "games").difference(&others).map(|id| (id.clone(), None)));
        }
        own
    }

    /// A member's store has their own games, and their challenges once those hold no secrets. The
    /// host's has every game, since all are played through it.
    pub(super) fn check_may_read(&self, game: &str) -> Result<()> {
        let Some(member) = self.member() else { return Ok(()) };
        self.read(|connection| match holding(connection, game, member)? {
            Some(Holding::Whole) => Ok(()),
            Some(Holding::Seat(_)) if games::summary_of(connection, game)?.finished => Ok(()),
            _ => Err(Error::no_such_game().into()),
        })
    }

    pub(super) fn check_is_own(&self, game: &str) -> Result<()> {
        let Some(member) = self.member() else { return Ok(()) };
        let is_own = matches!(self.holding(game, member)?, Some(Holding::Whole));
        is_own.then_some(()).ok_or_else(Error::no_such_game)
    }

    /// Gives a game that is being created to its owners, if they have room for it.
    pub(super) fn hand_over(&self, it: &Connection, game: &str, bytes: usize) -> StoreResult<()> {
        let give = |member: &str, side: Option<Side>| -> StoreResult<()> {
            members::check_is_member(it, member)?;
            let sql = "INSERT INTO member_games (game_id, member, side, bytes) VALUES (?, ?, ?, ?)";
            it.execute(sql, params![game, member, side.as_ref().map(json), bytes as i64])?;
            check_room(it, member)
        };
        match &self.owner {
            Owner::Host => Ok(()),
            Owner::Member(member) => give(member, None),
            Owner::Challenge(challenge, players) => {
                challenges::take(it, challenge)?;
                for side in Side::BOTH {
                    let player = &players[side];
                    give(&player.id, Some(side)).map_err(|StoreError(why)| {
                        Error::new(why.kind, format_args!("{}: {why}", player.name))
                    })?;
                    let sql =
                        "INSERT INTO players (game_id, side, name, orders) VALUES (?, ?, ?, '{}')";
                    it.execute(sql, params![game, json(&side), player.name])?;
                }
                Ok(())
            }
        }
    }
}

/// Counts what is being added to a game. A challenge goes on whatever room it takes, so that nobody
/// is kept waiting by what their opponent has stored.
pub(super) fn grow(connection: &Connection, game: &str, bytes: usize) -> StoreResult<()> {
    let sql = "UPDATE member_games SET bytes = bytes + ? WHERE game_id = ? RETURNING member, side";
    let holders: Vec<(String, Option<String>)> = (connection.prepare_cached(sql)?)
        .query_map(params![bytes as i64, game], |row| Ok((row.get(0)?, row.get(1)?)))?
        .collect::<Result<_, _>>()?;
    match &holders[..] {
        [(member, None)] => check_room(connection, member),
        _ => Ok(()),
    }
}

fn check_room(connection: &Connection, member: &str) -> StoreResult<()> {
    match room(connection, member)? {
        _ if member == HOST => Ok(()),
        (games, _) if games > GAMES_A_MEMBER => {
            Err(no_room(format_args!("{GAMES_A_MEMBER} games")).into())
        }
        (_, bytes) if bytes > BYTES_OF_GAMES => {
            Err(no_room(format_args!("{} MiB of games", BYTES_OF_GAMES >> 20)).into())
        }
        _ => Ok(()),
    }
}

fn room(connection: &Connection, member: &str) -> rusqlite::Result<(u32, i64)> {
    let sql = "SELECT count(*), ifnull(sum(bytes), 0) FROM member_games WHERE member = ?";
    connection.prepare_cached(sql)?.query_one([member], |row| Ok((row.get(0)?, row.get(1)?)))
}

fn read_holding(row: &rusqlite::Row) -> rusqlite::Result<Holding> {
    Ok(parse::<Option<Side>>(row, "side")?.map_or(Holding::Whole, Holding::Seat))
}

pub(super) fn holding(it: &Connection, game: &str, by: &str) -> rusqlite::Result<Option<Holding>> {
    let sql = "SELECT side FROM member_games WHERE game_id = ? AND member = ?";
    it.prepare_cached(sql)?.query_one([game, by], read_holding).optional()
}

fn holdings(connection: &Connection, member: &str) -> rusqlite::Result<Vec<(String, Holding)>> {
    let sql = "SELECT game_id, side FROM member_games WHERE member = ? ORDER BY rowid DESC";
    let mut query = connection.prepare_cached(sql)?;
    query.query_map([member], |row| Ok((row.get(0)?, read_holding(row)?)))?.collect()
}

fn all_held(connection: &Connection) -> rusqlite::Result<BTreeSet<String>> {
    let mut query = connection.prepare_cached("SELECT game_id FROM member_games")?;
    query.query_map([], |row| row.get(0))?.collect()
}
