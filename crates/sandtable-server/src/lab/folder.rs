//! Keeps the lab's folder private and tidy. Files that are not a run's are left alone.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{private, report_fault};

const FOLDER: &str = "lab";

/// Makes the folder, and clears away any draft of a checkpoint that the last server left.
pub fn prepare_folder(data: &Path) {
    // Games can be played without it.
    private::make_folder(&data.join(FOLDER)).unwrap_or_else(report_fault);
    for draft in files_of_runs(data).filter(|file| file.extension().is_some_and(|it| it == "part"))
    {
        let _ = fs::remove_file(draft);
    }
    tighten_folder(data);
}

pub fn tighten_folder(data: &Path) {
    private::tighten(&data.join(FOLDER));
    files_of_runs(data).for_each(|file| private::tighten(&file));
}

fn files_of_runs(data: &Path) -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(data.join(FOLDER)).into_iter().flatten().flatten();
    let is_id = |name: &str| name.parse::<u64>().is_ok();
    (files.map(|file| file.path()))
        .filter(move |path| path.file_prefix().and_then(|name| name.to_str()).is_some_and(is_id))
}
