//! Exporting and importing all that a [`Store`](crate::Store) keeps, one thing to a request. The page
//! puts the things in one file, whose format docs/records.md gives.
//!
//! Importing only ever adds. What is here already is left alone, and a different thing with the same
//! id or name is kept beside it.

mod files;
mod games;
mod runs;

use std::iter;

use sandtable_core::{Problem, text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use ts_rs::TS;

use crate::{App, Error, ErrorKind, Result, revisions};

/// It changes only with a migration.
const FORMAT: u32 = 1;
/// Of one thing, counting the original.
const MOST_COPIES: u32 = 200;

/// In the order of a file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Pack,
    Scenario,
    Board,
    List,
    Game,
    Companion,
    Run,
}

#[derive(Serialize, TS)]
pub struct Contents {
    /// The version of the file's format that this release writes, and the latest that it reads.
    pub format: u32,
    pub entries: Vec<Entry>,
}

/// Names a thing that is kept.
#[derive(Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub kind: Kind,
    /// The id of its game, such as `bolt-action`. It is empty if damage has made that unreadable.
    pub game: String,
    pub id: String,
    pub title: String,
}

/// One line of the file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thing {
    kind: Kind,
    game: String,
    id: String,
    title: String,
    content: Box<RawValue>,
}

#[derive(Debug, Serialize, TS)]
pub struct Imported {
    pub outcome: Outcome,
    /// What it goes by here.
    pub id: String,
    pub title: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Added,
    /// Something different has its id or its name, so now there are two.
    AddedBeside,
    /// The game was here, and has taken the moves that were made elsewhere since.
    Continued,
    /// It is here as it is, or further on.
    AlreadyHere,
}

impl App {
    pub fn contents(&self) -> Result<Contents> {
        let mut entries = Vec::new();
        for game in &self.library.0 {
            entries.extend(self.file_entries(game.id())?);
        }
        entries.extend(self.game_entries()?);
        entries.extend(self.run_entries());
        entries.sort_by_key(|entry| entry.kind as u8);
        Ok(Contents { format: FORMAT, entries })
    }

    pub fn export(&self, Entry { kind, game, id, title }: Entry) -> Result<Thing> {
        let content = match kind {
            Kind::Pack => to_raw_value(&self.export_pack(&game, &id)?),
            Kind::Scenario | Kind::Board => to_raw_value(&self.export_scenario(&game, &id)?),
            Kind::List => to_raw_value(&self.export_list(&game, &id)?),
            Kind::Game => to_raw_value(&self.export_game(&id)?),
            Kind::Companion => to_raw_value(&self.export_table_game(&game, &id)?),
            Kind::Run => RawValue::from_string(self.export_run(&id)?),
        };
        Ok(Thing { kind, game, id, title, content: content.map_err(Error::internal)? })
    }

    pub fn import(&self, Thing { kind, game, id, title, content }: Thing) -> Result<Imported> {
        let game = self.library.game(&game)?;
        revisions::check_id(&id)?;
        match kind {
            Kind::Pack => self.import_pack(game.id(), &id, &title, read(&content)?),
            Kind::Scenario => self.import_scenario(game.id(), &id, false, read(&content)?),
            Kind::Board => self.import_scenario(game.id(), &id, true, read(&content)?),
            Kind::List => self.import_list(game.id(), &id, read(&content)?),
            Kind::Game => self.import_game(game, &id, read(&content)?),
            Kind::Companion => self.import_table_game(game.id(), &id, read(&content)?),
            Kind::Run => self.import_run(&id, content.get()),
        }
    }
}

fn read<T: DeserializeOwned>(content: &RawValue) -> Result<T, Problem> {
    text::from_json(content.get()).map_err(|problem| problem.at("its content"))
}

/// `id`, and then every id that a copy of the same thing may have been given.
fn family(id: &str) -> impl Iterator<Item = String> {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let original = id.rsplit_once("copy").filter(|it| is_number(it.1)).map_or(id, |it| it.0);
    let stem = &original[..original.len().min(revisions::LONGEST_ID - "copy999".len())];
    let copies = (2..=MOST_COPIES).map(move |number| format!("{stem}copy{number}"));
    let others = iter::once(original.to_owned()).chain(copies);
    iter::once(id.to_owned()).chain(others.filter(move |other| other != id && !other.is_empty()))
}

/// Has `save` store a thing under the first id of its family that is free. It returns the title.
fn add(id: &str, taken: &[&str], mut save: impl FnMut(&str) -> Result<String>) -> Result<Imported> {
    let outcome = if taken.contains(&id) { Outcome::AddedBeside } else { Outcome::Added };
    let mut refusal = Error::conflict(format_args!("there are {MOST_COPIES} copies of it already"));
    for id in family(id).filter(|id| !taken.contains(&id.as_str())) {
        match save(&id) {
            // On a club's server, the id may be that of something which another member keeps.
            Err(error) if error.kind == ErrorKind::Conflict => refusal = error,
            saved => return Ok(Imported { outcome, id, title: saved? }),
        }
    }
    Err(refusal)
}

fn already_here(id: &str, title: &str) -> Result<Imported> {
    Ok(Imported { outcome: Outcome::AlreadyHere, id: id.into(), title: title.into() })
}

fn gone() -> Error {
    Error::new(ErrorKind::NotFound, "it has been deleted")
}

/// Once exported, the damage would pass for the real thing.
fn damaged() -> Error {
    Error::conflict("it has been damaged on the disk")
}
