//! Whose move it is in the games between people who are apart.

use rusqlite::{Connection, OptionalExtension, params};
use sandtable_app::Result;
use sandtable_app::api::SavedGame;
use sandtable_core::Side;

use super::{Database, games, json};

/// All of one side's inputs from when the game came to it until it goes back. Nothing in this
/// changes meanwhile, so whatever is made of it tells nobody of a secret decision.
pub struct Turn {
    pub game: String,
    pub side: Side,
    /// The revision with which it began, which no player may be sent.
    pub number: u32,
    pub seconds_old: i64,
    pub title: String,
    /// The players' names, or else their sides'.
    pub player: String,
    pub opponent: String,
    pub is_hosts: bool,
    pub is_announced: bool,
}

impl Database {
    /// Those of every remote game. A game that is damaged has none.
    pub fn turns(&self) -> Result<Vec<Turn>> {
        let sql = r#"SELECT id FROM games WHERE seating LIKE '%"remote":true%' AND NOT (
            SELECT finished FROM revisions WHERE game_id = id ORDER BY revision DESC LIMIT 1)"#;
        self.read(|connection| {
            let mut query = connection.prepare_cached(sql)?;
            let ids = query.query_map([], |row| row.get::<_, String>(0))?.map_while(Result::ok);
            Ok(ids.flat_map(|id| turns_in(connection, &id).unwrap_or_default()).collect())
        })
    }

    pub fn turn(&self, game: &str, side: Side) -> Result<Option<Turn>> {
        let turns = self.read(|connection| Ok(turns_in(connection, game).unwrap_or_default()))?;
        Ok(turns.into_iter().find(|turn| turn.side == side))
    }

    pub fn mark_turn_announced(&self, turn: &Turn) -> Result<()> {
        // The game may have been deleted meanwhile.
        let sql = "INSERT OR REPLACE INTO announced_turns (game_id, side, turn)
            SELECT id, ?, ? FROM games WHERE id = ?";
        let row = params![json(&turn.side), turn.number, turn.game];
        self.write(|connection| Ok(connection.execute(sql, row).map(drop)?))
    }
}

/// Real dice that belong to neither side are for both to roll.
fn turns_in(connection: &Connection, id: &str) -> rusqlite::Result<Vec<Turn>> {
    let game = games::summary_of(connection, id)?;
    let is_awaited = |&side: &Side| {
        let is_person = game.seating.seats[side] == sandtable_app::api::Seat::Person;
        game.seating.remote && !game.finished && is_person && game.awaits != Some(!side)
    };
    Side::BOTH.into_iter().filter(is_awaited).map(|side| turn(connection, &game, side)).collect()
}

fn turn(connection: &Connection, game: &SavedGame, side: Side) -> rusqlite::Result<Turn> {
    let sql = "SELECT revision, unixepoch() - played_at FROM revisions
        WHERE game_id = ?1 AND revision = ifnull((SELECT revision + 1 FROM revisions
            WHERE game_id = ?1 AND awaits = ?2 ORDER BY revision DESC LIMIT 1), 0)";
    let (number, seconds_old) = (connection.prepare_cached(sql)?)
        .query_one([&game.id, &json(&!side)], |row| Ok((row.get(0)?, row.get(1)?)))?;
    let sql = "SELECT turn FROM announced_turns WHERE game_id = ? AND side = ?";
    let mut query = connection.prepare_cached(sql)?;
    let announced = query.query_one([&game.id, &json(&side)], |row| row.get(0)).optional()?;
    let name = |side| match &game.names[side] {
        name if name.is_empty() => game.sides[side].clone(),
        name => name.clone(),
    };
    Ok(Turn {
        game: game.id.clone(),
        side,
        number,
        seconds_old,
        title: game.title.clone(),
        player: name(side),
        opponent: name(!side),
        is_hosts: game.seating.host == Some(side),
        is_announced: announced == Some(number),
    })
}
