//! The database's versions, and the way from each to the next.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, TransactionBehavior, params};
use sandtable_core::{PositionWriter, Problem, Step};
use tempfile::NamedTempFile;

use super::{checksums, json, parse, space};

/// Entry N makes version N + 1 from version N. A released entry never changes, and each version
/// has a fixture in the binary's tests. The version is kept in SQLite's `user_version`.
const MIGRATIONS: [&str; 7] = [
    include_str!("version-1.sql"),
    include_str!("version-2.sql"),
    include_str!("version-3.sql"),
    include_str!("version-4.sql"),
    include_str!("version-5.sql"),
    include_str!("version-6.sql"),
    include_str!("version-7.sql"),
];
pub const FORMAT: u32 = MIGRATIONS.len() as u32;

/// On macOS, only `fullfsync` makes the drive itself write.
const SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON; PRAGMA foreign_keys = ON";

/// Opens the database, creating it or else copying and migrating it. A newer one is left untouched.
pub fn connect(path: &Path) -> Result<Connection, Problem> {
    let mut connection = Connection::open(path).map_err(cannot_open)?;
    let found = version(&connection)?;
    if found < FORMAT {
        let copy = (found > 0).then(|| copy_aside(&connection, path, found)).transpose()?;
        if let Err(why) = migrate(&mut connection, found, FORMAT) {
            // Nothing has changed, so the copy is of no use.
            copy.map(fs::remove_file);
            return Err(cannot_open(why));
        }
    }
    connection.execute_batch(SETTINGS).map_err(cannot_open)?;
    compact_old_games(&mut connection);
    space::prepare(&connection, path);
    Ok(connection)
}

/// The database's format version, unless it is a newer one. An empty database has 0.
pub fn version(connection: &Connection) -> Result<u32, Problem> {
    let found = connection.pragma_query_value(None, "user_version", |row| row.get(0));
    match found.map_err(cannot_open)? {
        found @ ..=FORMAT => Ok(found),
        found => Err(Problem::new(format!(
            "the database has format version {found}, and this release reads up to version \
             {FORMAT}; open it with a newer Sandtable"
        ))),
    }
}

/// Changes the schema wholly or not at all.
pub fn migrate(connection: &mut Connection, from: u32, to: u32) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for migration in &MIGRATIONS[from as usize..to as usize] {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "user_version", to)?;
    transaction.commit()
}

/// The first of `STEM.db`, `STEM-2.db` and so on that is not beside `path` yet.
pub fn unused_name(path: &Path, stem: &str) -> PathBuf {
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let stems = [stem.to_owned()].into_iter().chain(numbered);
    let mut paths = stems.map(|stem| path.with_file_name(stem + ".db"));
    paths.find(|path| !path.exists()).expect("the numbers do not run out")
}

fn cannot_open(why: rusqlite::Error) -> Problem {
    let advice = match why.sqlite_error_code() {
        Some(rusqlite::ErrorCode::DatabaseCorrupt | rusqlite::ErrorCode::NotADatabase) => {
            "; `sandtable backup` copies what is sound in it, and `sandtable restore` puts a backup \
             in its place"
        }
        _ => "",
    };
    Problem::new(format!("cannot open the database: {why}{advice}"))
}

/// An older release refuses a migrated database, so the way back is kept.
fn copy_aside(connection: &Connection, path: &Path, version: u32) -> Result<PathBuf, Problem> {
    let to = unused_name(path, &format!("sandtable-format-{version}"));
    let is_busy = space::empty_the_log(connection).map_err(cannot_open)?;
    if is_busy {
        return Err(Problem::new(
            "cannot copy the database before migrating it, since another program is reading it; \
             close that program and start again",
        ));
    }
    let copy = || {
        let mut draft = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
        std::io::copy(&mut File::open(path)?, &mut draft)?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(&to).map_err(std::io::Error::from)
    };
    copy().map_err(|why| {
        Problem::new(format!("cannot copy the database before migrating it: {}", why.kind()))
    })?;
    Ok(to)
}

/// Gives games stored before version 3 their patches and checksums. They open without, so one that
/// is damaged, or that a full disk stops, is left as it is until the next start.
fn compact_old_games(connection: &mut Connection) {
    let old = |connection: &Connection| -> rusqlite::Result<Vec<String>> {
        let mut query = connection.prepare("SELECT id FROM games WHERE checksum IS NULL")?;
        Ok(query.query_map([], |row| row.get(0))?.map_while(Result::ok).collect())
    };
    for id in old(connection).unwrap_or_default() {
        if let Err(why) = compact_game(connection, &id) {
            tracing::warn!("game {id} is left as it was stored: {why}");
        }
    }
}

fn compact_game(connection: &mut Connection, id: &str) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let revisions: Vec<(u32, u32)> = transaction
        .prepare("SELECT revision, kept FROM revisions WHERE game_id = ? ORDER BY revision")?
        .query_map([id], |row| Ok((row.get(0)?, row.get(1)?)))?
        .collect::<Result<_, _>>()?;
    // After an undo the next position is kept whole, so nothing earlier need be remembered.
    let mut positions = PositionWriter::default();
    let mut inputs = 0;
    for (revision, kept) in revisions {
        if kept != inputs {
            positions = PositionWriter::default();
        }
        let sql = "SELECT step FROM revisions WHERE game_id = ? AND revision = ?";
        let mut query = transaction.prepare_cached(sql)?;
        let step: Option<Step> =
            query.query_one(params![id, revision], |row| parse(row, "step"))?;
        inputs = kept.saturating_add(step.is_some().into());
        let step = step.map(|mut step| {
            // A patch was written since the migration, and follows a position that is not known here.
            if step.patch.is_some() {
                positions = PositionWriter::default();
            }
            positions.compact(&mut step);
            json(&step)
        });
        let sql = "UPDATE revisions SET step = ?, checksum = ? WHERE game_id = ? AND revision = ?";
        let sum = checksums::of_step(step.as_deref());
        transaction.prepare_cached(sql)?.execute(params![step, sum, id, revision])?;
    }
    checksums::GAMES.stamp(&transaction, id)?;
    transaction.commit()
}
