//! The rows that are not units: titles, totals, characteristics and platoons.

use sandtable_bolt_action::content::catalogue::id_of;
use sandtable_bolt_action::model::Nation;
use sandtable_core::{Problem, text};

use super::rows::Row;
use super::{Reader, at};
use crate::DraftPlatoon;
use crate::file::UNKNOWN_PLATOON;
use crate::words::{self, BREAK, has, telling};

/// Headings that only sort a list's units.
const SECTIONS: &[&str] =
    &["hq", "headquarter", "support", "transport", "vehicle", "unit", "company", "subtotal", "sub"];

impl Reader<'_, '_, '_> {
    pub(super) fn title(&mut self, row: &Row) {
        let text = row.text();
        // One word on a fence is the name of a language.
        if text::fence_label(&text).is_some_and(|label| !label.contains(' ')) {
            return;
        }
        let title = text.trim_matches(['#', '*', '=', '`', ' ']).to_owned();
        match self.reading.draft.name {
            None => self.reading.draft.name = Some(title),
            Some(_) => self
                .reading
                .warnings
                .push(at(row, Problem::new(format!("`{title}` is taken for a note")))),
        }
    }

    /// Takes `row` if it states a total.
    pub(super) fn total(&mut self, row: &Row) -> bool {
        let all: Vec<String> = row.all_words().into_iter().filter(|word| word != BREAK).collect();
        let is_label = |word: &&String| {
            ["total", "grand", "army", "pt", "sum", "order", "dice", "cost"]
                .contains(&word.as_str())
        };
        let numbers = all.iter().filter_map(|word| word.parse::<i32>().ok());
        if all.iter().filter(is_label).count() + numbers.clone().count() < all.len()
            && all.first().is_none_or(|word| word != "total")
        {
            return false;
        }
        let about_dice = has(&all, &["dice"]) && !has(&all, &["pt"]);
        self.reading.totals.extend(numbers.max().filter(|_| !about_dice));
        true
    }

    /// Takes `row` if it names a characteristic or a platoon, or heads a group of units.
    pub(super) fn heading(&mut self, row: &Row, words: &[String]) -> bool {
        let may_be_a_title =
            Some(row.line) == self.first_line && self.nation != Nation::GreatBritain;
        if let Some(characteristic) = words::characteristic_in(words).filter(|_| !may_be_a_title) {
            let (draft, id) = (&mut self.reading.draft, id_of(characteristic));
            if draft.characteristic.replace(id.clone()).is_some_and(|earlier| earlier != id) {
                self.problems.push(at(row, Problem::new("a force has only one characteristic")));
            }
            return true;
        }
        if row.all_words().iter().any(|word| words::quality(word).is_some()) || row.men.is_some() {
            return false;
        }
        let named: Vec<&str> = telling(words)
            .into_iter()
            .filter(|word| word.chars().all(char::is_alphabetic) && *word != "pt")
            .collect();
        let officer = ["commander", "command", "leader", "hq", "lieutenant"];
        let is_kind = matches!(named[..], ["heavy", "weapon"] | ["armoured" | "artillery"]);
        if is_kind || has(words, &["platoon"]) && !has(words, &officer) {
            if has(words, &["total", "subtotal"]) {
                return true;
            }
            self.start_platoon(row, words);
            return true;
        }
        !named.is_empty() && named.iter().all(|word| SECTIONS.contains(word) || *word == "total")
    }

    /// The units of a platoon whose kind is not named are fitted to one later.
    pub(super) fn start_platoon(&mut self, row: &Row, words: &[String]) {
        self.finish_unit();
        let platoons = &mut self.reading.draft.platoons;
        // A title such as "Baker's Rifle Platoon" may stand just above the first real heading.
        platoons.pop_if(|last| last.units.is_empty() && self.count == 0);
        self.platoon = self.index.platoon(words).map(|kind| {
            platoons.push(DraftPlatoon {
                kind: kind.into(),
                units: Vec::new(),
                line: Some(row.line),
            });
            platoons.len() - 1
        });
        let numbering = |word: &&str| {
            ["platoon", BREAK, "pt", "reinforced"].contains(word)
                || word.len() == 1
                || word.starts_with(|c: char| c.is_ascii_digit())
        };
        if self.platoon.is_none() && !telling(words).iter().all(numbering) {
            self.reading.warnings.push(at(row, Problem::new(UNKNOWN_PLATOON)));
        }
    }
}
