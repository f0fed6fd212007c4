use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use sandtable_core::{Problem, text};

use crate::seal::{digest, seal, unseal};
use crate::{Progress, write_whole};

const INTERVAL: Duration = Duration::from_secs(1);

/// A file that holds a run's [`Progress`]. It is replaced whole, so a process killed at any moment
/// leaves either the old progress or the new.
pub struct Checkpoint {
    path: PathBuf,
    saved: Instant,
}

impl Checkpoint {
    pub fn at(path: PathBuf) -> Checkpoint {
        Checkpoint { path, saved: Instant::now() }
    }

    /// The file in `folder` that belongs to this run and shard, and to no other.
    pub fn for_run(folder: &Path, progress: &Progress) -> Checkpoint {
        let results = progress.results();
        Checkpoint::at(folder.join(format!("{}.json", digest(&(&results.design, results.shard)))))
    }

    pub fn load(&self) -> Result<Option<Progress>, Problem> {
        let loaded = match fs::read_to_string(&self.path) {
            Ok(json) => text::from_json(&json).and_then(|sealed| unseal(&sealed)),
            Err(why) if matches!(why.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            Err(why) => Err(Problem::new(format!("cannot read it: {why}"))),
        };
        loaded.map(Some).map_err(|problem| problem.at(self.path.display()))
    }

    /// Saves `progress` if the last save was over a second ago.
    pub fn keep_up(&mut self, progress: &Progress) -> Result<(), Problem> {
        if self.saved.elapsed() < INTERVAL { Ok(()) } else { self.save(progress) }
    }

    pub fn save(&mut self, progress: &Progress) -> Result<(), Problem> {
        let written = self.replace(&serde_json::to_vec(&seal(progress)).expect("it is plain data"));
        self.saved = Instant::now();
        written.map_err(|why| self.failed("save the run's progress", &why))
    }

    pub fn remove(&self) -> Result<(), Problem> {
        match fs::remove_file(&self.path) {
            Err(why) if self.path.exists() => Err(self.failed("remove it", &why)),
            _ => Ok(()),
        }
    }

    fn replace(&self, json: &[u8]) -> io::Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write_whole(&self.path, json)
    }

    fn failed(&self, to: &str, why: &io::Error) -> Problem {
        Problem::new(format!("cannot {to}: {why}")).at(self.path.display())
    }
}
