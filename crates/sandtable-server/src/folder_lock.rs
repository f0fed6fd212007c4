//! One Sandtable to a data folder.
//!
//! The system holds the lock, and frees it however the process ends. Whoever has it may post a
//! notice for those who find it taken.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sandtable_core::Problem;

use crate::private;

const LOCK_FILE: &str = "sandtable.lock";
/// A file of its own, since Windows lets nobody read a locked one.
const NOTICE_FILE: &str = "sandtable.running";

/// The folder is this process's until this is dropped.
pub struct FolderLock {
    folder: PathBuf,
    _locked: File,
}

pub enum Claim {
    Won(FolderLock),
    /// Another process has the folder, and this is its notice, if it has posted one.
    Lost(Option<String>),
}

impl FolderLock {
    /// Locks `folder`, making it if there is none, or says that it is in use.
    pub fn take(folder: &Path) -> Result<FolderLock, Problem> {
        match FolderLock::claim(folder)? {
            Claim::Won(lock) => Ok(lock),
            Claim::Lost(_) => {
                let cause = "another Sandtable is using this folder; stop it first";
                Err(Problem::new(cause).at(folder.display()))
            }
        }
    }

    pub fn claim(folder: &Path) -> Result<Claim, Problem> {
        private::make_folder(folder)?;
        with_notice(folder, |notice| {
            let file = private::open(&folder.join(LOCK_FILE))?;
            match file.try_lock() {
                Ok(()) => {
                    // A process that was killed has left its own.
                    notice.set_len(0)?;
                    Ok(Claim::Won(FolderLock { folder: folder.into(), _locked: file }))
                }
                Err(TryLockError::WouldBlock) => {
                    Ok(Claim::Lost(Some(io::read_to_string(notice)?).filter(|it| !it.is_empty())))
                }
                Err(TryLockError::Error(why)) => Err(why),
            }
        })
    }

    /// The notice of whoever has `folder` now. It makes nothing in a folder that was never locked.
    pub fn notice(folder: &Path) -> Result<Option<String>, Problem> {
        if !folder.join(LOCK_FILE).try_exists().map_err(|why| failed(folder, &why))? {
            return Ok(None);
        }
        Ok(match FolderLock::claim(folder)? {
            Claim::Won(_) => None,
            Claim::Lost(notice) => notice,
        })
    }

    /// Replaces the notice. An empty one takes it down.
    pub fn post(&self, text: &str) -> Result<(), Problem> {
        with_notice(&self.folder, |mut notice| {
            notice.set_len(0)?;
            notice.write_all(text.as_bytes())
        })
    }
}

/// Processes take turns at the notice, so that none reads half of one, or a dead process's.
fn with_notice<T>(folder: &Path, work: impl FnOnce(&File) -> io::Result<T>) -> Result<T, Problem> {
    let done = private::open(&folder.join(NOTICE_FILE)).and_then(|notice| {
        notice.lock()?;
        work(&notice)
    });
    done.map_err(|why| failed(folder, &why))
}

fn failed(folder: &Path, why: &io::Error) -> Problem {
    Problem::new(format!("cannot use the data folder's lock: {why}")).at(folder.display())
}

#[test]
fn a_folder_has_one_holder_whose_notice_ends_with_it() {
    let folder = tempfile::TempDir::new().unwrap();
    let folder = folder.path();
    let first = FolderLock::take(folder).unwrap();
    assert!(FolderLock::take(folder).err().unwrap().to_string().contains("another Sandtable"));
    first.post("here").unwrap();
    assert_eq!(FolderLock::notice(folder).unwrap().as_deref(), Some("here"));
    drop(first);
    let _second = FolderLock::take(folder).unwrap();
    assert_eq!(FolderLock::notice(folder).unwrap(), None);
}
