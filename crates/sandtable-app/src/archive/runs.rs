//! Lab runs. One that is unfinished arrives stopped, and can be resumed by the build that began it.

use sandtable_core::Problem;
use sandtable_lab::Progress;

use super::{Entry, Imported, Kind, Outcome, already_here, damaged, gone};
use crate::{App, Result};

impl App {
    pub(super) fn run_entries(&self) -> Vec<Entry> {
        let entry = |(id, _, progress): (u64, bool, Result<Progress, Problem>)| {
            let design = progress.as_ref().ok().map(|progress| &progress.results().design);
            let (game, title) = design.map(|it| (it.game.clone(), it.title())).unwrap_or_default();
            Entry { kind: Kind::Run, game, id: id.to_string(), title }
        };
        let mut runs = self.store.runs();
        runs.sort_by_key(|run| run.0);
        runs.into_iter().map(entry).collect()
    }

    pub(super) fn export_run(&self, id: &str) -> Result<String> {
        let run = self.store.runs().into_iter().find(|run| run.0.to_string() == id);
        Ok(run.ok_or_else(gone)?.2.map_err(|_| damaged())?.to_json())
    }

    /// One that has got further elsewhere is added beside the one here, which may be being played.
    pub(super) fn import_run(&self, id: &str, checkpoint: &str) -> Result<Imported> {
        let unfit = || Problem::new("a lab run's is the time at which it began").at("id");
        let wanted =
            id.parse::<i64>().ok().and_then(|id| u64::try_from(id).ok()).ok_or_else(unfit)?;
        let progress = Progress::parse(checkpoint)?;
        let (title, digest) = (progress.results().design.title(), progress.run_digest());
        let runs = self.store.runs();
        let covers =
            |here: &Progress| here.run_digest() == digest && here.played() >= progress.played();
        if let Some((id, ..)) = runs.iter().find(|run| run.2.as_ref().is_ok_and(covers)) {
            return already_here(&id.to_string(), &title);
        }
        let id = (wanted..).find(|id| runs.iter().all(|run| run.0 != *id)).ok_or_else(unfit)?;
        self.store.save_run(id, &progress)?;
        let outcome = if id == wanted { Outcome::Added } else { Outcome::AddedBeside };
        Ok(Imported { outcome, id: id.to_string(), title })
    }
}
