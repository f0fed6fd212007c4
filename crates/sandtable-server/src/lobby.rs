//! Every game on the server. The database is the truth; memory only saves reading it again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use sandtable_core::{Library, Problem, Side};

use crate::api::{Created, NewGame, Seat};
use crate::catalogue::{self, Packs, Prepared};
use crate::error::{Error, Result};
use crate::session::Session;
use crate::store::{Header, Store};

const MOST_GAMES_IN_MEMORY: usize = 32;

/// Each game has its own lock, so a slow bot holds up no other game.
type Slot = Arc<Mutex<Option<Session>>>;

pub struct Lobby {
    pub library: Library,
    pub packs: Packs,
    pub store: Store,
    /// By the game's id, with when it was last used.
    slots: Mutex<BTreeMap<String, (Instant, Slot)>>,
}

impl Lobby {
    pub fn new(library: Library, packs: Packs, store: Store) -> Lobby {
        Lobby { library, packs, store, slots: Mutex::default() }
    }

    pub fn create(&self, NewGame { source, rules, seating }: NewGame) -> Result<Created> {
        if Side::BOTH.iter().all(|&side| seating.seats[side] != Seat::Person) {
            return Err(Problem::new("a person must play at least one side").at("seating").into());
        }
        let Prepared { game, play, notice } = catalogue::prepare(&self.library, &source, &rules)?;
        let id = format!("{:016x}", entropy()?);
        let header = Header { id, game: game.id().into(), seating, seed: entropy()?, notice };
        self.store.create(&header, &*play)?;
        Ok(Created { id: header.id })
    }

    /// Runs `work` on the game as the database has it. Memory that a failed write, a panic or
    /// another process has put out of step is read again first.
    pub fn with_game<T>(
        &self,
        id: &str,
        work: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        let slot = self.slot(id);
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let (remembered, revision) = (slot.take(), self.store.revision(id)?);
        let mut session = match remembered.filter(|session| session.is_at(revision)) {
            Some(session) => session,
            None => Session::load(&self.library, self.store.load(id)?)?,
        };
        let result = work(&mut session);
        *slot = Some(session);
        result
    }

    fn slot(&self, id: &str) -> Slot {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = slots.remove(id).map(|(_, slot)| slot).unwrap_or_default();
        if slots.len() >= MOST_GAMES_IN_MEMORY {
            let idle = slots.iter().filter(|(_, (_, slot))| Arc::strong_count(slot) == 1);
            if let Some(oldest) = idle.min_by_key(|(_, (used, _))| *used).map(|(id, _)| id.clone())
            {
                slots.remove(&oldest);
            }
        }
        slots.insert(id.into(), (Instant::now(), slot.clone()));
        slot
    }
}

pub fn entropy() -> Result<u64> {
    getrandom::u64().map_err(|why| Error::internal(format_args!("no random numbers: {why}")))
}
