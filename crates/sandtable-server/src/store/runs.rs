//! Lab runs. Each is a checkpoint `ID.json` in the data folder's `lab`, with an empty `ID.wanted`
//! beside it while it is queued. Files that are not a run's are left alone.

use std::path::PathBuf;
use std::{fs, io};

use sandtable_app::store::RunStore;
use sandtable_app::{Error, ErrorKind, Result};
use sandtable_core::Problem;
use sandtable_lab::Progress;

use super::Database;
use crate::{atomic_write, private};

impl RunStore for Database {
    fn runs(&self) -> Vec<(u64, bool, Result<Progress, Problem>)> {
        let read = |id| {
            let path = self.run_file(id, "json");
            let json = fs::read_to_string(&path);
            let json = json.map_err(|why| Problem::new(format!("cannot read it: {why}")));
            let progress = json.and_then(|json| Progress::parse(&json));
            (id, self.run_file(id, "wanted").exists(), progress.map_err(|it| it.at(path.display())))
        };
        self.run_ids().into_iter().map(read).collect()
    }

    fn run_ids(&self) -> Vec<u64> {
        let checkpoints = self.run_files().filter(|(id, path)| *path == self.run_file(*id, "json"));
        checkpoints.map(|(id, _)| id).collect()
    }

    fn save_run(&self, id: u64, progress: &Progress) -> Result<()> {
        self.set_run_file(id, "json", Some(&progress.to_json()))
    }

    fn set_queued(&self, id: u64, is_queued: bool) -> Result<()> {
        self.set_run_file(id, "wanted", is_queued.then_some(""))
    }

    fn delete_run(&self, id: u64) -> Result<()> {
        self.set_queued(id, false).and_then(|()| self.set_run_file(id, "json", None))
    }
}

impl Database {
    /// Makes the folder and its runs private, and clears away any draft that a kill has left.
    pub(super) fn prepare_run_folder(&self) {
        // Games can be played without it.
        private::make_folder(&self.run_folder()).unwrap_or_else(|why| tracing::warn!("{why}"));
        private::tighten(&self.run_folder());
        for (_, file) in self.run_files() {
            if file.extension().is_some_and(|it| it == "part") {
                let _ = fs::remove_file(&file);
            }
            private::tighten(&file);
        }
    }

    /// Writes the file, or removes it if there is no `content`.
    fn set_run_file(&self, id: u64, extension: &str, content: Option<&str>) -> Result<()> {
        if self.member().is_some() {
            return Err(Error::new(ErrorKind::Forbidden, "only the host keeps lab runs here"));
        }
        let path = self.run_file(id, extension);
        self.while_open(|_| {
            let done = match content {
                Some(text) => atomic_write(&path, text.as_bytes()),
                None => fs::remove_file(&path).or_else(|why| match why.kind() {
                    io::ErrorKind::NotFound => Ok(()),
                    _ => Err(why),
                }),
            };
            private::tighten(&path);
            let failed = |why| format!("{}: cannot store the run: {why}", path.display());
            Ok(done.map_err(|why| Error::internal(failed(why)))?)
        })
    }

    fn run_folder(&self) -> PathBuf {
        self.path.with_file_name("lab")
    }

    fn run_file(&self, id: u64, extension: &str) -> PathBuf {
        self.run_folder().join(format!("{id}.{extension}"))
    }

    fn run_files(&self) -> impl Iterator<Item = (u64, PathBuf)> {
        // They are all the host's.
        let folder = fs::read_dir(self.run_folder()).ok().filter(|_| self.member().is_none());
        let paths = folder.into_iter().flatten().flatten();
        let paths = paths.map(|file| file.path());
        paths.filter_map(|path| Some((path.file_prefix()?.to_str()?.parse().ok()?, path)))
    }
}
