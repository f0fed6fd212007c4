//! A store that keeps everything in memory.

use std::collections::BTreeMap;
use std::sync::Mutex;

use sandtable_app::api::{Listed, Remark, SavedGame};
use sandtable_app::companions::{ListedCompanion, StoredCompanion};
use sandtable_app::lists::StoredList;
use sandtable_app::packs::StoredPack;
use sandtable_app::scenarios::StoredScenario;
use sandtable_app::store::*;
use sandtable_app::{Error, Result};
use sandtable_core::{Brief, BySide, Problem, Side};
use sandtable_lab::Progress;

#[derive(Default)]
pub struct Memory {
    /// The one played last is last.
    games: Mutex<Vec<Game>>,
    lists: Mutex<BTreeMap<(String, String), StoredList>>,
    packs: Mutex<BTreeMap<String, Vec<StoredPack>>>,
    scenarios: Mutex<BTreeMap<String, Vec<StoredScenario>>>,
    companions: Mutex<BTreeMap<String, Vec<StoredCompanion>>>,
    runs: Mutex<BTreeMap<u64, (bool, String)>>,
}

struct Game {
    header: Header,
    origin: Origin,
    brief: Brief,
    listing: Listing,
    revisions: Vec<Change>,
    players: BySide<Player>,
    chat: Vec<Remark>,
}

impl Memory {
    fn with<T>(&self, id: &str, work: impl FnOnce(&mut Game) -> T) -> Result<T> {
        let mut games = self.games.lock().unwrap();
        games.iter_mut().find(|it| it.header.id == id).map(work).ok_or_else(Error::no_such_game)
    }
}

impl GameStore for Memory {
    fn create(&self, row: &GameRow, changes: &[Change], listing: &Listing) -> Result<()> {
        self.games.lock().unwrap().push(Game {
            header: row.header.clone(),
            origin: row.origin.clone(),
            brief: row.brief.clone(),
            listing: listing.clone(),
            revisions: changes.into(),
            players: row.past.players.clone(),
            chat: row.past.chat.clone(),
        });
        Ok(())
    }

    fn append(&self, id: &str, after: u32, changes: &[Change], listing: &Listing) -> Result<()> {
        if self.revision(id)? != after {
            return Err(Error::conflict("the stored game has moved on"));
        }
        self.games.lock().unwrap().sort_by_key(|game| game.header.id == id);
        self.with(id, |game| {
            game.revisions.extend_from_slice(changes);
            game.listing = listing.clone();
        })
    }

    fn revision(&self, id: &str) -> Result<u32> {
        self.with(id, |game| game.revisions.len() as u32 - 1)
    }

    fn game(&self, id: &str) -> Result<(Header, Origin)> {
        self.with(id, |game| (game.header.clone(), game.origin.clone()))
    }

    fn each_revision(&self, id: &str, visit: Visit) -> Result<bool> {
        let revisions = self.with(id, |game| game.revisions.clone())?;
        (0..).zip(revisions).try_for_each(|(at, change)| visit(at, change)).map(|()| true)
    }

    fn steps(&self, id: &str, revisions: &[u32]) -> Result<Vec<String>> {
        self.with(id, |game| {
            revisions.iter().map(|&at| game.revisions[at as usize].step.clone().unwrap()).collect()
        })
    }

    fn list(&self, skip: usize, take: usize) -> Result<Vec<Listed>> {
        let ids =
            Vec::from_iter(self.games.lock().unwrap().iter().map(|game| game.header.id.clone()));
        ids.iter()
            .rev()
            .skip(skip)
            .take(take)
            .map(|id| self.summary(id).map(Listed::Sound))
            .collect()
    }

    fn summary(&self, id: &str) -> Result<SavedGame> {
        self.with(id, |Game { header, brief, listing, players, .. }| SavedGame {
            id: id.into(),
            game: header.game.clone(),
            title: brief.title.clone(),
            sides: brief.sides.clone(),
            names: BySide::from_fn(|side| players[side].name.clone()),
            seating: header.seating,
            progress: listing.progress.clone(),
            finished: listing.finished,
            awaits: listing.awaits,
            played_at: None,
        })
    }

    fn delete(&self, id: &str) -> Result<()> {
        self.revision(id).map(|_| self.games.lock().unwrap().retain(|game| game.header.id != id))
    }
}

impl PlayerStore for Memory {
    fn players(&self, id: &str) -> Result<BySide<Player>> {
        self.with(id, |game| game.players.clone())
    }

    fn set_player(&self, id: &str, side: Side, player: &Player) -> Result<()> {
        self.with(id, |game| game.players[side] = player.clone())
    }

    fn remarks(&self, id: &str, known: u32) -> Result<Vec<Remark>> {
        self.with(id, |game| game.chat[known as usize..].into())
    }

    fn add_remark(&self, id: &str, side: Side, text: &str, most: u32) -> Result<bool> {
        self.with(id, |game| {
            let has_room = game.chat.len() < most as usize;
            game.chat.extend(has_room.then(|| Remark { side, text: text.into(), said_at: 0 }));
            has_room
        })
    }
}

impl ListStore for Memory {
    fn lists(&self, game: &str) -> Result<Vec<StoredList>> {
        let all = self.lists.lock().unwrap().clone().into_iter();
        let mut lists = Vec::from_iter(all.filter(|(key, _)| key.0 == game).map(|(_, it)| it));
        lists.sort_by_key(|list| list.title.clone());
        Ok(lists)
    }

    fn save_list(&self, game: &str, list: StoredList) -> Result<StoredList> {
        let mut lists = self.lists.lock().unwrap();
        let key = (game.into(), list.id.clone());
        if list.replaces(lists.get(&key))? {
            lists.insert(key.clone(), list);
        }
        Ok(lists[&key].clone())
    }

    fn delete_list(&self, game: &str, id: &str, revision: u32) -> Result<bool> {
        let mut lists = self.lists.lock().unwrap();
        let key = (game.into(), id.into());
        lists.retain(|other, list| *other != key || list.revision != revision);
        Ok(!lists.contains_key(&key))
    }
}

impl PackStore for Memory {
    fn packs(&self, game: &str) -> Result<Vec<StoredPack>> {
        Ok(self.packs.lock().unwrap().get(game).cloned().unwrap_or_default())
    }

    fn save_pack(&self, game: &str, pack: StoredPack) -> Result<StoredPack> {
        let mut all = self.packs.lock().unwrap();
        let packs = all.entry(game.into()).or_default();
        if pack.is_news_to(packs)? {
            packs.retain(|other| other.id != pack.id);
            packs.push(pack.clone());
            packs.sort_by_key(|pack| pack.name.clone());
        }
        Ok(packs.iter().find(|it| it.id == pack.id).unwrap().clone())
    }

    fn delete_pack(&self, game: &str, id: &str, revision: u32) -> Result<bool> {
        let mut all = self.packs.lock().unwrap();
        let packs = all.entry(game.into()).or_default();
        packs.retain(|pack| pack.id != id || pack.revision != revision);
        Ok(packs.iter().all(|pack| pack.id != id))
    }
}

impl ScenarioStore for Memory {
    fn scenarios(&self, game: &str) -> Result<Vec<StoredScenario>> {
        Ok(self.scenarios.lock().unwrap().get(game).cloned().unwrap_or_default())
    }

    fn save_scenario(&self, game: &str, scenario: StoredScenario) -> Result<StoredScenario> {
        let mut all = self.scenarios.lock().unwrap();
        let kept = all.entry(game.into()).or_default();
        if scenario.replaces(kept.iter().find(|it| it.id == scenario.id), kept.len())? {
            kept.retain(|other| other.id != scenario.id);
            kept.push(scenario.clone());
            kept.sort_by_key(|it| it.title.clone());
        }
        Ok(kept.iter().find(|it| it.id == scenario.id).unwrap().clone())
    }

    fn delete_scenario(&self, game: &str, id: &str, revision: u32) -> Result<bool> {
        let mut all = self.scenarios.lock().unwrap();
        let kept = all.entry(game.into()).or_default();
        kept.retain(|it| it.id != id || it.revision != revision);
        Ok(kept.iter().all(|it| it.id != id))
    }
}

impl CompanionStore for Memory {
    fn companions(&self, game: &str) -> Result<Vec<ListedCompanion>> {
        let all = self.companions.lock().unwrap();
        Ok(all.get(game).into_iter().flatten().map(StoredCompanion::listed).collect())
    }

    fn companion(&self, game: &str, id: &str) -> Result<Option<StoredCompanion>> {
        let all = self.companions.lock().unwrap();
        Ok(all.get(game).into_iter().flatten().find(|it| it.id == id).cloned())
    }

    fn save_companion(&self, game: &str, companion: StoredCompanion) -> Result<StoredCompanion> {
        let mut all = self.companions.lock().unwrap();
        let kept = all.entry(game.into()).or_default();
        if companion.replaces(kept.iter().find(|it| it.id == companion.id), kept.len())? {
            kept.retain(|other| other.id != companion.id);
            kept.push(companion.clone());
            kept.sort_by_key(|it| it.title.clone());
        }
        Ok(kept.iter().find(|it| it.id == companion.id).unwrap().clone())
    }

    fn delete_companion(&self, game: &str, id: &str, revision: u32) -> Result<bool> {
        let mut all = self.companions.lock().unwrap();
        let kept = all.entry(game.into()).or_default();
        kept.retain(|it| it.id != id || it.revision != revision);
        Ok(kept.iter().all(|it| it.id != id))
    }
}

impl RunStore for Memory {
    fn runs(&self) -> Vec<(u64, bool, Result<Progress, Problem>)> {
        let runs = self.runs.lock().unwrap();
        runs.iter()
            .map(|(id, (is_queued, json))| (*id, *is_queued, Progress::parse(json)))
            .collect()
    }

    fn save_run(&self, id: u64, progress: &Progress) -> Result<()> {
        self.runs.lock().unwrap().entry(id).or_default().1 = progress.to_json();
        Ok(())
    }

    fn set_queued(&self, id: u64, is_queued: bool) -> Result<()> {
        self.runs.lock().unwrap().entry(id).and_modify(|run| run.0 = is_queued);
        Ok(())
    }

    fn delete_run(&self, id: u64) -> Result<()> {
        self.runs.lock().unwrap().remove(&id);
        Ok(())
    }
}
