//! Copying all that is sound in a database, a game at a time, so that damage costs only what it touches.

use std::collections::BTreeSet;
use std::path::Path;

use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Row, params_from_iter};
use sandtable_app::api::{Orders, Role, Seating};
use sandtable_app::lists::Limits;
use sandtable_core::{BySide, Problem, Side, Snapshot, Step};
use serde::Serialize;

use super::{HOST, checksums, format, open_to_read, parse};

type Check = fn(&Row) -> bool;

/// The tables that hold a game, with the column that names it and the test of a sound row.
const GAME_TABLES: [(&str, &str, Check); 7] = [
    ("games", "id", is_sound_game),
    ("revisions", "game_id", is_sound_revision),
    ("links", "game_id", |row| parses::<Role>(row, "role")),
    ("players", "game_id", |row| parses::<Side>(row, "side") && parses::<Orders>(row, "orders")),
    ("remarks", "game_id", |row| parses::<Side>(row, "side")),
    ("member_games", "game_id", |row| parses::<Side>(row, "side")),
    ("announced_turns", "game_id", |_| true),
];

/// What a copy holds, and what it lacks.
#[derive(Debug, Default, Serialize)]
pub struct Copied {
    pub games: u32,
    pub armies: u32,
    pub packs: u32,
    /// Boards among them.
    pub scenarios: u32,
    /// Games at a real table. A copy that has none does not mention them.
    #[serde(skip_serializing_if = "is_zero")]
    pub companions: u32,
    /// The host is not counted.
    #[serde(skip_serializing_if = "is_zero")]
    pub members: u32,
    /// Each thing that was left out, or else that the file has other damage.
    pub damaged: Vec<String>,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// Copies the database `from`, as it is at one instant and in its own format, to the empty file `to`.
pub fn copy_what_is_sound(from: &Path, to: &Path) -> Result<Copied, Problem> {
    let unreadable =
        |why| Problem::new(format!("cannot read the database: {why}")).at(from.display());
    let source = open_to_read(from).map_err(unreadable)?;
    // The pragma lets SQLite read a file that is shorter than its header says. Nothing is written.
    source.execute_batch("PRAGMA writable_schema = ON; BEGIN").map_err(unreadable)?;
    source.query_one("PRAGMA user_version", [], |_| Ok(())).map_err(unreadable)?;
    let version = format::version(&source).map_err(|problem| problem.at(from.display()))?;
    let has_games = source.table_exists(None, "games").map_err(unreadable)?;
    if version == 0 || !has_games {
        return Err(Problem::new("this is not a Sandtable database").at(from.display()));
    }
    let copy = || {
        let mut target = Connection::open(to)?;
        // The caller syncs the file once, and throws it away if this fails.
        target.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")?;
        format::migrate(&mut target, 0, version)?;
        Rescue { source: &source, target, copied: Copied::default() }.run()
    };
    copy().map_err(|why| Problem::new(format!("cannot write the copy: {why}")))
}

struct Rescue<'a> {
    source: &'a Connection,
    target: Connection,
    copied: Copied,
}

/// Damage in the source costs one thing, while a failure to write costs the whole copy.
enum Failure {
    Damage,
    Write(rusqlite::Error),
}

impl From<rusqlite::Error> for Failure {
    fn from(_: rusqlite::Error) -> Failure {
        Failure::Damage
    }
}

impl Rescue<'_> {
    fn run(mut self) -> rusqlite::Result<Copied> {
        for id in self.games_by_last_play() {
            let is_copied = self.copy("games", &id, |rescue| rescue.copy_game(&id))?;
            self.copied.games += u32::from(is_copied);
        }
        self.copied.armies = self.copy_each("lists", is_sound_list)?;
        self.copied.packs = self.copy_each("packs", |row| checksums::PACKS.is_intact(row))?;
        self.copied.scenarios =
            self.copy_each("scenarios", |row| checksums::SCENARIOS.is_intact(row))?;
        self.copied.companions =
            self.copy_each("companions", |row| checksums::COMPANIONS.is_intact(row))?;
        self.copy_each("challenges", |row| checksums::CHALLENGES.is_intact(row))?;
        if self.copy_each("members", |_| true)? > 0 {
            let sql = "SELECT count(*) FROM members WHERE id <> ?";
            self.copied.members = self.target.query_one(sql, [HOST], |row| row.get(0))?;
        }
        for table in ["host", "club"] {
            self.copy(table, "1", |it| it.copy_rows(table, "id", "1", |_| true).map(drop))?;
        }
        let verdict = self.source.query_one("PRAGMA integrity_check(1)", [], |row| row.get(0));
        if self.copied.damaged.is_empty() && verdict.ok() != Some("ok".to_owned()) {
            self.copied.damaged.push(
                "a part of the file that may have held games, armies, packs or scenarios".into(),
            );
        }
        Ok(self.copied)
    }

    /// Copies a table in which each row is one thing. Returns how many were sound.
    fn copy_each(&mut self, table: &str, check: Check) -> rusqlite::Result<u32> {
        let mut count = 0;
        for id in ids(self.source, table) {
            let is_copied = self.copy(table, &id, |rescue| {
                rescue.copy_rows(table, "id", &id, check).and_then(|rows| sound(rows == 1))
            })?;
            count += u32::from(is_copied);
        }
        Ok(count)
    }

    /// The list of games is in the order of their last rows, which the copy keeps.
    fn games_by_last_play(&self) -> Vec<String> {
        let mut all: Vec<_> = ids(self.source, "games").into_iter().collect();
        all.sort_by_cached_key(|id| super::games::last_row(self.source, id).ok());
        all
    }

    /// Keeps all that `work` writes, or else none of it and a note. Returns whether it was kept.
    fn copy(
        &mut self,
        table: &str,
        id: &str,
        work: impl FnOnce(&Self) -> Result<(), Failure>,
    ) -> rusqlite::Result<bool> {
        let transaction = self.target.unchecked_transaction()?;
        match work(self) {
            Ok(()) => transaction.commit().map(|()| true),
            Err(Failure::Write(why)) => Err(why),
            Err(Failure::Damage) => {
                transaction.rollback()?;
                let column = if matches!(table, "packs" | "members") { "name" } else { "title" };
                let sql = format!("SELECT {column} FROM {table} WHERE id = ?");
                let title: String =
                    self.source.query_one(&sql, [id], |row| row.get(0)).unwrap_or_default();
                self.copied.damaged.push(match table {
                    "games" => format!("the game {title:?} ({})", id.escape_debug()),
                    "lists" => format!("the army {title:?}"),
                    "packs" => format!("the pack {title:?}"),
                    "scenarios" => format!("the scenario {title:?}"),
                    "companions" => format!("the companion game {title:?}"),
                    "challenges" => format!("the challenge {title:?}"),
                    "members" => format!("the member {title:?}"),
                    "club" => "the members' link and the webhook".into(),
                    _ => "the host's key".into(),
                });
                Ok(false)
            }
        }
    }

    fn copy_game(&self, id: &str) -> Result<(), Failure> {
        for (table, column, check) in GAME_TABLES {
            self.copy_rows(table, column, id, check)?;
        }
        let sql =
            "SELECT revision, kept, step IS NOT NULL FROM revisions WHERE game_id = ? ORDER BY 1";
        let mut query = self.target.prepare_cached(sql)?;
        let mut rows = query.query([id])?;
        let mut revisions = 0;
        let mut inputs = 0;
        while let Some(row) = rows.next()? {
            let kept: u32 = row.get(1)?;
            sound(row.get::<_, u32>(0)? == revisions && kept <= inputs)?;
            revisions += 1;
            inputs = kept + row.get::<_, u32>(2)?;
        }
        sound(revisions > 0)
    }

    /// Returns how many rows there were. An older format may lack the table.
    fn copy_rows(&self, table: &str, column: &str, id: &str, check: Check) -> Result<u32, Failure> {
        if !self.target.table_exists(None, table).map_err(Failure::Write)? {
            return Ok(0);
        }
        let from = |way| format!("FROM {table} {way} WHERE {column} = ?");
        match self.copy_found(table, &from(""), id, check) {
            // One page of an index serves every game, and the table may be whole without it.
            Err(Failure::Damage) => {
                self.target
                    .execute(&format!("DELETE {}", from("")), [id])
                    .map_err(Failure::Write)?;
                self.copy_found(table, &from("NOT INDEXED"), id, check)
            }
            other => other,
        }
    }

    fn copy_found(&self, table: &str, from: &str, id: &str, check: Check) -> Result<u32, Failure> {
        let mut query = self.source.prepare_cached(&format!("SELECT * {from}"))?;
        let columns = query.column_count();
        let sql = format!("INSERT INTO {table} VALUES ({})", vec!["?"; columns].join(", "));
        let mut insert = self.target.prepare_cached(&sql)?;
        let mut rows = query.query([id])?;
        let mut count = 0;
        while let Some(row) = rows.next()? {
            let cells: Vec<Value> = (0..columns).map(|at| row.get(at)).collect::<Result<_, _>>()?;
            sound(check(row))?;
            insert.execute(params_from_iter(cells)).map_err(|why| {
                match why.sqlite_error_code() {
                    Some(rusqlite::ErrorCode::ConstraintViolation) => Failure::Damage,
                    _ => Failure::Write(why),
                }
            })?;
            count += 1;
        }
        Ok(count)
    }
}

/// Every id that can be read, from the table and from its index, since either may be damaged.
pub fn ids(connection: &Connection, table: &str) -> BTreeSet<String> {
    let read = |sql: String| -> rusqlite::Result<Vec<String>> {
        let mut query = connection.prepare(&sql)?;
        let each = query.query_map([], |row| Ok(row.get(0).ok()))?;
        Ok(each.map_while(Result::ok).flatten().collect())
    };
    let ways = ["NOT INDEXED", "ORDER BY id"].map(|way| format!("SELECT id FROM {table} {way}"));
    ways.into_iter().flat_map(read).flatten().collect()
}

fn sound(is_sound: bool) -> Result<(), Failure> {
    if is_sound { Ok(()) } else { Err(Failure::Damage) }
}

/// Reads a column of JSON that an older format may lack.
fn parses<T: serde::de::DeserializeOwned>(row: &Row, column: &str) -> bool {
    matches!(row.get_ref(column), Err(_) | Ok(ValueRef::Null)) || parse::<T>(row, column).is_ok()
}

fn is_sound_game(row: &Row) -> bool {
    parses::<BySide<String>>(row, "sides")
        && parses::<Seating>(row, "seating")
        && parses::<serde_json::Value>(row, "setup")
        && parses::<Snapshot>(row, "start")
        && checksums::GAMES.is_intact(row)
}

fn is_sound_revision(row: &Row) -> bool {
    parses::<Step>(row, "step")
        && parses::<Side>(row, "awaits")
        && parses::<Side>(row, "conceded")
        && checksums::is_step_intact(row)
}

fn is_sound_list(row: &Row) -> bool {
    parses::<Limits>(row, "limits") && checksums::LISTS.is_intact(row)
}
