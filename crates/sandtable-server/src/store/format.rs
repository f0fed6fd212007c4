//! The database's versions, and the way from each to the next.

use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};
use sandtable_core::Problem;

/// Entry N makes version N + 1 from version N. A released entry never changes, and each version
/// has a fixture in the binary's tests. The version is kept in SQLite's `user_version`.
const MIGRATIONS: [&str; 2] = [include_str!("version-1.sql"), include_str!("version-2.sql")];
const FORMAT: u32 = MIGRATIONS.len() as u32;

/// Opens the database, creating or migrating it all at once. A newer one is left untouched.
pub fn connect(path: &Path) -> Result<Connection, Problem> {
    let failed = |why| Problem::new(format!("cannot open the database: {why}"));
    let mut connection = Connection::open(path).map_err(failed)?;
    let found = migrate(&mut connection).map_err(failed)?;
    if found > FORMAT {
        return Err(Problem::new(format!(
            "the database has format version {found}, and this release reads version {FORMAT}; \
             open it with a newer Sandtable"
        )));
    }
    let settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON";
    connection.execute_batch(settings).map_err(failed)?;
    Ok(connection)
}

/// Returns the version that it found.
fn migrate(connection: &mut Connection) -> rusqlite::Result<u32> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let found: u32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if found < FORMAT {
        for migration in &MIGRATIONS[found as usize..] {
            transaction.execute_batch(migration)?;
        }
        transaction.pragma_update(None, "user_version", FORMAT)?;
    }
    transaction.commit()?;
    Ok(found)
}
