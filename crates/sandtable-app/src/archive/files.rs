//! The things that are kept as one text each: packs, scenarios, boards, lists and companion games.

use sandtable_core::Pack;
use serde::{Deserialize, Serialize};

use super::{Entry, Imported, Kind, Outcome, add, already_here, damaged, gone};
use crate::companions::StoredCompanion;
use crate::lists::{Limits, StoredList};
use crate::packs::SavePack;
use crate::scenarios::{SaveScenario, ScenarioRules};
use crate::{App, Result};

/// In letters.
const LONGEST_SUMMARY: usize = 500;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    text: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArchivedScenario {
    text: String,
    rules: ScenarioRules,
    /// Those that its rules name, since a name may mean another pack where it is imported.
    packs: Vec<Pack>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArchivedList {
    text: String,
    limits: Limits,
    /// As it stood under the rules that it was saved with.
    summary: String,
}

impl App {
    pub(super) fn file_entries(&self, game: &str) -> Result<Vec<Entry>> {
        let entry = |kind, id, title| Entry { kind, game: game.into(), id, title };
        let mut all = Vec::new();
        all.extend(self.packs(game)?.into_iter().map(|it| entry(Kind::Pack, it.id, it.name)));
        for it in self.scenarios(game)? {
            all.push(entry(
                if it.is_board { Kind::Board } else { Kind::Scenario },
                it.id,
                it.title,
            ));
        }
        all.extend(
            self.store.lists(game)?.into_iter().map(|it| entry(Kind::List, it.id, it.title)),
        );
        for it in self.companions(game)? {
            all.push(entry(Kind::Companion, it.id, it.title));
        }
        Ok(all)
    }

    /// The saved packs, and then those that the app was started with. The first of a name counts.
    fn known_packs(&self, game: &str) -> Result<Vec<Pack>> {
        let saved = self.packs(game)?.into_iter().map(|it| Pack { name: it.name, text: it.text });
        Ok(saved.chain(self.packs.get(game).into_iter().flatten().cloned()).collect())
    }

    pub(super) fn export_pack(&self, game: &str, id: &str) -> Result<Text> {
        let pack = self.packs(game)?.into_iter().find(|it| it.id == id).ok_or_else(gone)?;
        pack.is_intact.then_some(Text { text: pack.text }).ok_or_else(damaged)
    }

    pub(super) fn import_pack(
        &self,
        game: &str,
        id: &str,
        name: &str,
        Text { text }: Text,
    ) -> Result<Imported> {
        let name = name.trim();
        let saved = self.packs(game)?;
        let same = saved.iter().filter(|it| it.text == text);
        let same = same.filter(|it| it.id == id || unnumbered(&it.name) == unnumbered(name));
        if let Some(same) = same.min_by_key(|it| it.name != name) {
            return already_here(&same.id, &same.name);
        }
        let mut others = self.known_packs(game)?;
        others.retain(|other| other.name != name || other.text != text);
        let free = free_name(name, &others);
        let added = add(id, &Vec::from_iter(saved.iter().map(|it| &*it.id)), |id| {
            let pack =
                SavePack { id: id.into(), revision: 0, name: free.clone(), text: text.clone() };
            Ok(self.save_pack(game, pack)?.name)
        })?;
        let outcome = if free == name { Outcome::Added } else { Outcome::AddedBeside };
        Ok(Imported { outcome, ..added })
    }

    pub(super) fn export_scenario(&self, game: &str, id: &str) -> Result<ArchivedScenario> {
        let it = self.scenarios(game)?.into_iter().find(|it| it.id == id).ok_or_else(gone)?;
        let saved = self.packs(game)?;
        let is_sound = |name: &&String| saved.iter().all(|it| it.is_intact || it.name != **name);
        let known = self.known_packs(game)?;
        let named = |name: &String| known.iter().find(|pack| pack.name == *name).cloned();
        let packs = it.rules.packs.iter().filter(is_sound).filter_map(named).collect();
        let whole = ArchivedScenario { text: it.text, rules: it.rules, packs };
        it.is_intact.then_some(whole).ok_or_else(damaged)
    }

    pub(super) fn import_scenario(
        &self,
        game: &str,
        id: &str,
        is_board: bool,
        ArchivedScenario { text, mut rules, packs }: ArchivedScenario,
    ) -> Result<Imported> {
        // So that one which is refused leaves no packs behind.
        self.read_scenario(game, &text)?;
        for name in &mut rules.packs {
            let Some(pack) = packs.iter().find(|pack| pack.name == *name) else { continue };
            if self.known_packs(game)?.iter().find(|known| known.name == *name) != Some(pack) {
                let text = pack.text.clone();
                *name = self.import_pack(game, id, name, Text { text })?.title;
            }
        }
        let saved = self.scenarios(game)?;
        let wanted = (is_board, &text, &rules);
        if let Some(same) = saved.iter().find(|it| (it.is_board, &it.text, &it.rules) == wanted) {
            return already_here(&same.id, &same.title);
        }
        add(id, &Vec::from_iter(saved.iter().map(|it| &*it.id)), |id| {
            let (id, text, rules) = (id.into(), text.clone(), rules.clone());
            Ok(self
                .save_scenario(game, SaveScenario { id, revision: 0, is_board, text, rules })?
                .title)
        })
    }

    pub(super) fn export_list(&self, game: &str, id: &str) -> Result<ArchivedList> {
        let list = self.store.lists(game)?.into_iter().find(|it| it.id == id).ok_or_else(gone)?;
        Ok(ArchivedList { text: list.text, limits: list.limits, summary: list.summary })
    }

    /// It keeps the prices that it was saved with, whatever packs there are here.
    pub(super) fn import_list(&self, game: &str, id: &str, list: ArchivedList) -> Result<Imported> {
        let saved = self.store.lists(game)?;
        if let Some(same) = saved.iter().find(|it| it.text == list.text && it.limits == list.limits)
        {
            return already_here(&same.id, &same.title);
        }
        let terms = list.limits.terms(Default::default());
        let title = self.lists_of(game)?.open(list.text.as_bytes(), &terms)?.title;
        let ArchivedList { text, limits, summary } = list;
        let summary = summary.chars().take(LONGEST_SUMMARY).collect();
        let list = StoredList { id: id.into(), revision: 1, title, summary, text, limits };
        add(id, &Vec::from_iter(saved.iter().map(|it| &*it.id)), |id| {
            Ok(self.store.save_list(game, StoredList { id: id.into(), ..list.clone() })?.title)
        })
    }

    pub(super) fn export_table_game(&self, game: &str, id: &str) -> Result<Text> {
        Ok(Text { text: self.stored_companion(game, id)?.text })
    }

    pub(super) fn import_table_game(
        &self,
        game: &str,
        id: &str,
        Text { text }: Text,
    ) -> Result<Imported> {
        let saved = self.companions(game)?;
        let read = self.companion_of(game)?.open(&text)?;
        for alike in saved.iter().filter(|it| super::family(id).any(|kin| kin == it.id)) {
            if self.stored_companion(game, &alike.id)?.text == text {
                return already_here(&alike.id, &alike.title);
            }
        }
        let (title, summary) = (read.title, read.summary);
        let whole = StoredCompanion { id: id.into(), revision: 1, title, summary, text };
        add(id, &Vec::from_iter(saved.iter().map(|it| &*it.id)), |id| {
            Ok(self.keep_companion(game, StoredCompanion { id: id.into(), ..whole.clone() })?.title)
        })
    }
}

/// A pack's name before and from any `.toml`, without a number that [`free_name`] has given it.
fn unnumbered(name: &str) -> (&str, &str) {
    let (stem, ending) = name.split_at(name.strip_suffix(".toml").unwrap_or(name).len());
    let numbered = stem.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
    // A year in brackets is part of the name.
    (numbered.filter(|it| it.1.parse::<u8>().is_ok()).map_or(stem, |it| it.0), ending)
}

/// `name`, or else "name (2)" and so on: the first that none of `packs` has.
fn free_name(name: &str, packs: &[Pack]) -> String {
    let (stem, ending) = unnumbered(name);
    let numbered = (2..).map(|number| format!("{stem} ({number}){ending}"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(|name| packs.iter().all(|pack| pack.name != *name)).expect("the numbers never end")
}
