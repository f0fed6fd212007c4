use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use crate::failure::Failure;
use crate::output::Format;
use crate::serve::DataFolder;

pub const EXAMPLES: &str = "\
Examples:
  sandtable backup club-2026-03.db
  sandtable backup club.db --data /srv/sandtable

To restore it, put the file in an empty folder as sandtable.db, and serve that folder with --data.";

#[derive(Args)]
pub struct Backup {
    /// The file to write, which must not exist yet
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    games: u32,
}

impl Backup {
    pub fn run(self) -> Result<(), Failure> {
        let games = sandtable_server::back_up(&self.data.path()?, &self.file)?;
        let plural = if games == 1 { "" } else { "s" };
        self.format.print(&Report { games }, || {
            format!("Copied {games} game{plural} and all armies to {}", self.file.display())
        })
    }
}
