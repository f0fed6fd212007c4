//! Lists, packs, scenarios and companion games, each under its id.

use sandtable_app::Result;
use sandtable_app::companions::{ListedCompanion, StoredCompanion};
use sandtable_app::lists::StoredList;
use sandtable_app::packs::StoredPack;
use sandtable_app::scenarios::StoredScenario;
use sandtable_app::store::{CompanionStore, ListStore, PackStore, ScenarioStore};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::rows::read;
use super::{Group, Groups};

const LISTS: &str = "lists";
const PACKS: &str = "packs";
const SCENARIOS: &str = "scenarios";
const COMPANIONS: &str = "companions";
/// The one row of a [`Group::Companion`].
const WHOLE: &str = "whole";

impl Groups {
    fn sorted<T: DeserializeOwned>(&self, group: Group, by: fn(&T) -> &str) -> Result<Vec<T>> {
        let mut all: Vec<T> =
            self.read(group, |rows| rows.under("").map(|(_, row)| read(row)).collect())?;
        all.sort_by_cached_key(|it| by(it).to_lowercase());
        Ok(all)
    }

    /// Stores `thing` if it `is_news` beside the one under its id. Returns what is stored.
    fn save<T: Serialize + DeserializeOwned>(
        &self,
        group: Group,
        id: &str,
        thing: T,
        is_news: impl FnOnce(&T, Option<&T>) -> Result<bool>,
    ) -> Result<T> {
        let earlier: Option<T> = self.read(group, |rows| rows.get(id))?;
        match (is_news(&thing, earlier.as_ref())?, earlier) {
            (false, Some(earlier)) => Ok(earlier),
            _ => self.write(group, |rows| rows.put(id, &thing)).map(|()| thing),
        }
    }

    fn count(&self, group: Group) -> Result<usize> {
        self.read(group, |rows| Ok(rows.count()))
    }

    fn delete_at(&self, group: Group, id: &str, revision: u32) -> Result<bool> {
        #[derive(Deserialize)]
        struct Revised {
            revision: u32,
        }
        let stored: Option<Revised> = self.read(group, |rows| rows.get(id))?;
        if stored.is_some_and(|it| it.revision != revision) {
            return Ok(false);
        }
        self.write(group, |rows| rows.remove(id)).map(|()| true)
    }
}

impl ListStore for Groups {
    fn lists(&self, game: &str) -> Result<Vec<StoredList>> {
        self.sorted(Group::Kept(LISTS, game), |it: &StoredList| &it.title)
    }

    fn save_list(&self, game: &str, list: StoredList) -> Result<StoredList> {
        self.save(Group::Kept(LISTS, game), &list.id.clone(), list, StoredList::replaces)
    }

    fn delete_list(&self, game: &str, id: &str, revision: u32) -> Result<bool> {
        self.delete_at(Group::Kept(LISTS, game), id, revision)
    }
}

impl PackStore for Groups {
    fn packs(&self, game: &str) -> Result<Vec<StoredPack>> {
        self.sorted(Group::Kept(PACKS, game), |it: &StoredPack| &it.name)
    }

    fn save_pack(&self, game: &str, pack: StoredPack) -> Result<StoredPack> {
        let is_news = |pack: &StoredPack, _: Option<&_>| pack.is_news_to(&self.packs(game)?);
        self.save(Group::Kept(PACKS, game), &pack.id.clone(), pack, is_news)
    }

    fn delete_pack(&self, game: &str, id: &str, revision: u32) -> Result<bool> {
        self.delete_at(Group::Kept(PACKS, game), id, revision)
    }
}

impl ScenarioStore for Groups {
    fn scenarios(&self, game: &str) -> Result<Vec<StoredScenario>> {
        self.sorted(Group::Kept(SCENARIOS, game), |it: &StoredScenario| &it.title)
    }

    fn save_scenario(&self, game: &str, scenario: StoredScenario) -> Result<StoredScenario> {
        let group = Group::Kept(SCENARIOS, game);
        let count = self.count(group)?;
        self.save(group, &scenario.id.clone(), scenario, |it, earlier| it.replaces(earlier, count))
    }

    fn delete_scenario(&self, game: &str, id: &str, revision: u32) -> Result<bool> {
        self.delete_at(Group::Kept(SCENARIOS, game), id, revision)
    }
}

/// These are long, so each has a group of its own, and listing them reads only their summaries.
impl CompanionStore for Groups {
    fn companions(&self, game: &str) -> Result<Vec<ListedCompanion>> {
        self.sorted(Group::Kept(COMPANIONS, game), |it: &ListedCompanion| &it.title)
    }

    fn companion(&self, game: &str, id: &str) -> Result<Option<StoredCompanion>> {
        self.read(Group::Companion(game, id), |rows| rows.get(WHOLE))
    }

    fn save_companion(&self, game: &str, companion: StoredCompanion) -> Result<StoredCompanion> {
        let (listing, id) = (Group::Kept(COMPANIONS, game), companion.id.clone());
        let count = self.count(listing)?;
        let replaces = |it: &StoredCompanion, earlier: Option<&_>| it.replaces(earlier, count);
        let stored = self.save(Group::Companion(game, &id), WHOLE, companion, replaces)?;
        self.save(listing, &id, stored.listed(), |it, earlier| Ok(Some(it) != earlier))?;
        Ok(stored)
    }

    fn delete_companion(&self, game: &str, id: &str, revision: u32) -> Result<bool> {
        Ok(self.delete_at(Group::Companion(game, id), WHOLE, revision)?
            && self.delete_at(Group::Kept(COMPANIONS, game), id, revision)?)
    }
}
