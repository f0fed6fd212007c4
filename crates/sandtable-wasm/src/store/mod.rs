//! The app's store: rows of JSON, in groups that the worker reads whole and writes in part.
//! The groups' names, keys and rows are a released format, which docs/site.md sets out.

mod games;
mod kept;
mod rows;
mod runs;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use sandtable_app::{Error, ErrorKind, Result};

use self::rows::Rows;
use crate::messages::Write;

/// In memory.
const MOST_GROUPS: usize = 12;

#[derive(Clone, Copy)]
pub enum Group<'a> {
    /// A summary of each game.
    Games,
    /// All else of the game with this id.
    Game(&'a str),
    /// A player's things of one kind, such as `lists`, for one game.
    Kept(&'static str, &'a str),
    /// A game's companion game with this id.
    Companion(&'a str, &'a str),
    Runs,
}

impl Group<'_> {
    pub fn name(self) -> String {
        match self {
            Group::Games => "games".into(),
            Group::Game(id) => format!("game/{id}"),
            Group::Kept(kind, game) => format!("{kind}/{game}"),
            Group::Companion(game, id) => format!("companion/{game}/{id}"),
            Group::Runs => "runs".into(),
        }
    }
}

#[derive(Default)]
pub struct Groups(Mutex<Memory>);

#[derive(Default)]
struct Memory {
    groups: BTreeMap<String, Held>,
    /// How many tasks there have been.
    tasks: u64,
    now: u64,
    refusal: Option<String>,
    /// The first group that this task has needed and not had.
    wanted: Option<String>,
}

struct Held {
    version: String,
    /// The last task that used it.
    used: u64,
    rows: Rows,
}

impl Groups {
    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn versions(&self) -> BTreeMap<String, String> {
        self.memory().groups.iter().map(|(name, it)| (name.clone(), it.version.clone())).collect()
    }

    pub fn load(&self, name: &str, version: String, rows: BTreeMap<String, String>) {
        let mut memory = self.memory();
        let held = Held { version, used: memory.tasks, rows: rows.into() };
        memory.groups.insert(name.into(), held);
    }

    pub fn forget(&self, name: &str) {
        self.memory().groups.remove(name);
    }

    /// The groups that have gone unused for longest, beyond the few that are worth their room.
    pub fn idle(&self) -> Vec<String> {
        let memory = self.memory();
        let mut groups = Vec::from_iter(&memory.groups);
        groups.sort_by_key(|(_, it)| Reverse(it.used));
        groups.into_iter().skip(MOST_GROUPS).map(|(name, _)| name.clone()).collect()
    }

    /// Begins a task.
    pub fn begin(&self, now: u64, refusal: Option<String>) {
        let mut memory = self.memory();
        (memory.now, memory.refusal) = (now, refusal);
        memory.tasks += 1;
    }

    /// Ends a task with the group that it lacked, if any, and its writes. Those take this `version`,
    /// which no group has had before.
    pub fn end(&self, version: &str) -> (Option<String>, Vec<Write>) {
        let mut memory = self.memory();
        let writes = memory.groups.iter_mut().filter_map(|(name, held)| {
            let rows = Some(held.rows.take_changes()).filter(|it| !it.is_empty())?;
            let to = if held.rows.count() == 0 { String::new() } else { version.into() };
            let from = std::mem::replace(&mut held.version, to.clone());
            Some(Write { group: name.clone(), from, to, rows })
        });
        let writes = writes.collect();
        (memory.wanted.take(), writes)
    }

    /// In milliseconds since 1970.
    pub fn now(&self) -> u64 {
        self.memory().now
    }

    /// Whether this task has lacked a group.
    pub fn is_short(&self) -> bool {
        self.memory().wanted.is_some()
    }

    /// Fails if the browser has refused this task's writes.
    pub fn check_writable(&self) -> Result<()> {
        let refusal = self.memory().refusal.clone();
        refusal.map_or(Ok(()), |why| Err(Error::new(ErrorKind::StorageFull, why)))
    }

    pub fn require(&self, group: Group) -> Result<()> {
        self.with(group, |_| ())
    }

    fn read<T>(&self, group: Group, work: impl FnOnce(&Rows) -> Result<T>) -> Result<T> {
        self.with(group, |rows| work(rows))?
    }

    fn write(&self, group: Group, work: impl FnOnce(&mut Rows)) -> Result<()> {
        self.check_writable()?;
        self.with(group, work)
    }

    fn with<T>(&self, group: Group, work: impl FnOnce(&mut Rows) -> T) -> Result<T> {
        let name = group.name();
        let Memory { groups, tasks, wanted, .. } = &mut *self.memory();
        let Some(held) = groups.get_mut(&name) else {
            wanted.get_or_insert(name);
            return Err(Error::internal("it has not been read yet"));
        };
        held.used = *tasks;
        Ok(work(&mut held.rows))
    }
}
