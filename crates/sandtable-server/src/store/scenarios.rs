//! Scenarios and boards. Each write names the revision that it replaces, so none undoes another
//! device's.

use rusqlite::{Connection, OptionalExtension, Row, params};
use sandtable_app::Result;
use sandtable_app::scenarios::StoredScenario;
use sandtable_app::store::ScenarioStore;

use super::owners::{OWN_ROWS, own_id};
use super::{Database, checksums, json, parse, text_of};

const BOARD: &str = "board";

impl ScenarioStore for Database {
    fn scenarios(&self, game: &str) -> Result<Vec<StoredScenario>> {
        let sql = &format!("SELECT * FROM scenarios WHERE {OWN_ROWS} ORDER BY title, id");
        let own = [game, &self.prefix()];
        self.read(|it| Ok(it.prepare(sql)?.query_map(own, read)?.collect::<Result<_, _>>()?))
    }

    fn save_scenario(&self, game: &str, scenario: StoredScenario) -> Result<StoredScenario> {
        // One of another game that has this id is not replaced: the insertion fails.
        let delete = "DELETE FROM scenarios WHERE game = ? AND id = ?";
        let insert = "INSERT INTO scenarios (id, game, revision, kind, title, summary, text, rules)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        let count = &format!("SELECT count(*) FROM scenarios WHERE {OWN_ROWS}");
        let id = &self.stored_id(&scenario.id);
        self.write(|connection| {
            let transaction = connection.transaction()?;
            let earlier = find(&transaction, game, id)?;
            let count: u32 =
                transaction.query_one(count, [game, &self.prefix()], |row| row.get(0))?;
            if !scenario.replaces(earlier.as_ref(), count as usize)? {
                return Ok(earlier.unwrap_or(scenario));
            }
            let StoredScenario { revision, title, summary, text, rules, .. } = &scenario;
            let kind = if scenario.is_board { BOARD } else { "scenario" };
            transaction.execute(delete, [game, id])?;
            let row = params![id, game, revision, kind, title, summary, text, json(rules)];
            transaction.execute(insert, row)?;
            checksums::SCENARIOS.stamp(&transaction, id)?;
            self.commit_thing(transaction)?;
            Ok(scenario)
        })
    }

    fn delete_scenario(&self, game: &str, id: &str, revision: u32) -> Result<bool> {
        let sql = "DELETE FROM scenarios WHERE game = ? AND id = ? AND revision = ?";
        let id = &self.stored_id(id);
        self.free_space(|connection, _| {
            connection.execute(sql, params![game, id, revision])?;
            Ok(find(connection, game, id)?.is_none())
        })
    }
}

fn find(connection: &Connection, game: &str, id: &str) -> rusqlite::Result<Option<StoredScenario>> {
    let sql = "SELECT * FROM scenarios WHERE game = ? AND id = ?";
    connection.query_one(sql, [game, id], read).optional()
}

fn read(row: &Row) -> rusqlite::Result<StoredScenario> {
    let text = |column| text_of(row, column);
    Ok(StoredScenario {
        id: own_id(row),
        revision: row.get("revision").unwrap_or_default(),
        is_board: text("kind") == BOARD,
        title: text("title"),
        summary: text("summary"),
        text: text("text"),
        rules: parse(row, "rules").unwrap_or_default(),
        is_intact: checksums::SCENARIOS.is_intact(row),
    })
}
