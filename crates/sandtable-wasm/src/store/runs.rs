//! Lab runs: a checkpoint for each, and a mark while it is queued.

use sandtable_app::Result;
use sandtable_app::store::RunStore;
use sandtable_core::Problem;
use sandtable_lab::Progress;

use super::rows::Rows;
use super::{Group, Groups};

const CHECKPOINTS: &str = "checkpoint/";
const QUEUED: &str = "queued/";

impl Groups {
    fn each_run<T>(&self, read: impl Fn(u64, &str, &Rows) -> T) -> Vec<T> {
        let all = self.read(Group::Runs, |runs| {
            let each = runs.under(CHECKPOINTS);
            Ok(each.filter_map(|(id, row)| Some(read(id.parse().ok()?, row, runs))).collect())
        });
        // It fails only if the group is wanted, and then the task is tried again.
        all.unwrap_or_default()
    }
}

impl RunStore for Groups {
    fn runs(&self) -> Vec<(u64, bool, Result<Progress, Problem>)> {
        self.each_run(|id, row, runs| {
            (id, runs.has(&format!("{QUEUED}{id}")), Progress::parse(row))
        })
    }

    fn run_ids(&self) -> Vec<u64> {
        self.each_run(|id, _, _| id)
    }

    fn save_run(&self, id: u64, progress: &Progress) -> Result<()> {
        let key = format!("{CHECKPOINTS}{id}");
        self.write(Group::Runs, |runs| runs.put_json(&key, progress.to_json()))
    }

    fn set_queued(&self, id: u64, is_queued: bool) -> Result<()> {
        let key = format!("{QUEUED}{id}");
        let mark =
            |runs: &mut Rows| if is_queued { runs.put(&key, &true) } else { runs.remove(&key) };
        self.write(Group::Runs, mark)
    }

    fn delete_run(&self, id: u64) -> Result<()> {
        self.set_queued(id, false)?;
        self.write(Group::Runs, |runs| runs.remove(&format!("{CHECKPOINTS}{id}")))
    }
}
