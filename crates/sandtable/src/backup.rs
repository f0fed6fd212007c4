//! `backup` and `restore`.

use std::path::PathBuf;

use clap::Args;
use sandtable_core::words::count;
use sandtable_server::{Copied, FolderLock, Restored};

use crate::failure::Failure;
use crate::output::Format;
use crate::serve::DataFolder;

pub const BACKUP_EXAMPLES: &str = "\
Examples:
  sandtable backup club-2026-03.db
  sandtable backup club.db --data /srv/sandtable

`sandtable restore` puts it back.";

pub const RESTORE_EXAMPLES: &str = "\
Examples:
  sandtable restore club-2026-03.db
  sandtable restore club.db --data /srv/sandtable

Stop the server first. The database that was there is kept, under another name.";

#[derive(Args)]
pub struct Backup {
    /// The file to write, which must not exist yet
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    format: Format,
}

#[derive(Args)]
pub struct Restore {
    /// A file that `sandtable backup` wrote
    file: PathBuf,
    /// If the backup is damaged, restore what is sound in it
    #[arg(long)]
    salvage: bool,
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    format: Format,
}

impl Backup {
    pub fn run(self) -> Result<(), Failure> {
        let copied = sandtable_server::back_up(&self.data.path()?, &self.file)?;
        let told = || format!("Copied {} to {}", contents(&copied), self.file.display());
        self.format.print(&copied, told)?;
        verdict(&copied, "the database is damaged, and the backup lacks")
    }
}

impl Restore {
    pub fn run(self) -> Result<(), Failure> {
        let folder = self.data.path()?;
        let _lock = FolderLock::take(&folder)?;
        match sandtable_server::restore(&self.file, &folder, self.salvage)? {
            Restored::Refused(sound) => {
                let preamble = format!(
                    "nothing was restored, since the backup is damaged. --salvage restores {}, without",
                    contents(&sound)
                );
                verdict(&sound, &preamble)
            }
            Restored::Done { copied, replaced } => {
                self.format.print(&copied, || {
                    let kept =
                        replaced.map(|path| format!("\nWhat was there is now {}", path.display()));
                    format!(
                        "Restored {} to {}{}",
                        contents(&copied),
                        folder.display(),
                        kept.unwrap_or_default()
                    )
                })?;
                verdict(&copied, "the backup is damaged, and what was restored lacks")
            }
        }
    }
}

fn contents(
    Copied { games, armies, packs, scenarios, companions, members, .. }: &Copied,
) -> String {
    let mut games = count(*games, "game");
    if *companions > 0 {
        games = format!("{games}, {}", count(*companions, "companion game"));
    }
    if *members > 0 {
        games = format!("{}, {games}", count(*members, "member"));
    }
    let (armies, packs) = (count(*armies, "army list"), count(*packs, "data pack"));
    format!("{games}, {armies}, {packs} and {}", count(*scenarios, "scenario"))
}

fn verdict(copied: &Copied, preamble: &str) -> Result<(), Failure> {
    match &copied.damaged[..] {
        [] => Ok(()),
        damaged => Err(Failure::Verdict(format!("{preamble}:\n  {}", damaged.join("\n  ")))),
    }
}
