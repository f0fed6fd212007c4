//! A list once it has been priced and checked.

use std::collections::BTreeSet;
use std::fmt;

use sandtable_bolt_action::content::army::{Army, Fault, Unit};
use sandtable_bolt_action::content::catalogue::{Catalogue, Role, id_of};
use sandtable_bolt_action::model::Nation;
use sandtable_core::{Location, Problem, ProblemKind, Rule};
use serde::Serialize;
use ts_rs::TS;

use crate::card::Card;
use crate::draft::Spot;
use crate::file::Reading;
use crate::outline::Outline;
use crate::verdict::Judgement;
use crate::{Draft, DraftUnit, EventPack, Verdict, export, glossary};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Sheet {
    /// The list as it was read, with each name as the catalogue's id.
    pub draft: Draft,
    pub title: String,
    pub nation: String,
    pub points: i32,
    pub order_dice: usize,
    pub verdict: Verdict,
    /// The rules and limits under which it has that verdict.
    pub rules: String,
    /// What its event pack calls itself.
    pub event: Option<String>,
    /// The most that it may cost.
    pub points_limit: Option<u32>,
    /// What its verdict would be under the released books, if that is another.
    pub if_released: Option<String>,
    /// In the file's order, then any that a national rule adds.
    pub units: Vec<Card>,
    pub platoons: Vec<Outline>,
    /// The title and text of each rule that it uses.
    pub glossary: Vec<(String, String)>,
    pub problems: Vec<Remark>,
    pub warnings: Vec<Remark>,
    /// Those of the warnings that came of reading the file, and that the draft would not bring again.
    pub notes: Vec<String>,
    /// The list as an army file, with today's prices.
    pub toml: String,
    /// The list as plain text, for a forum post.
    pub post: String,
    /// The list as a table, for a spreadsheet.
    pub csv: String,
}

/// A problem or a warning.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Remark {
    /// The id of the rule that is broken. A problem without one is a name that we do not know.
    pub rule: Option<Rule>,
    pub message: String,
    pub spot: Spot,
}

impl Remark {
    pub(super) fn of(fault: &Fault, spots: &[Spot]) -> Remark {
        Remark { rule: fault.rule, message: fault.message.clone(), spot: spots[fault.offset] }
    }

    /// A line that stands for several units has each of its faults once.
    pub(super) fn once_each(all: impl IntoIterator<Item = Remark>) -> Vec<Remark> {
        let mut said = BTreeSet::new();
        let is_new =
            |it: &Remark| it.spot.line.is_none_or(|line| said.insert((line, it.message.clone())));
        all.into_iter().filter(is_new).collect()
    }

    fn warning(message: String, spot: Spot) -> Remark {
        Remark { rule: None, message, spot }
    }

    /// The message, after its line if it has one.
    pub fn placed(&self) -> Problem {
        Problem { rule: None, ..self.to_problem() }
    }

    /// As [`placed`](Self::placed), with the rule.
    pub fn to_problem(&self) -> Problem {
        let problem = match self.rule {
            Some(rule) => Problem::breaking(rule, &self.message),
            None => Problem::of(ProblemKind::UnknownName, &self.message),
        };
        Problem { place: Vec::from_iter(self.spot.line.map(Location::Line)), ..problem }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_problem().fmt(f)
    }
}

impl Sheet {
    pub(super) fn of(reading: Reading, catalogue: &Catalogue, event: &EventPack) -> Sheet {
        let Reading { mut draft, totals, warnings } = reading;
        let Judgement { army, spots, faults, doubts: on_trust, verdict } =
            Judgement::of(&draft, catalogue, event);
        let mut problems = Remark::once_each(faults.iter().map(|fault| Remark::of(fault, &spots)));
        problems.sort_by_key(|problem| problem.spot.line.unwrap_or(usize::MAX));

        let whole = |message: String| Remark::warning(message, Spot::default());
        let notes: Vec<String> = warnings.iter().map(Problem::to_string).collect();
        let mut warnings: Vec<Remark> = notes.iter().cloned().map(whole).collect();
        let mut cards = Vec::new();
        for unit in &army.units {
            let spot = spots[unit.offset];
            let listed = spot.unit.map(|index| &mut draft.units_of(spot.platoon)[index]);
            let Some(listed) = listed else {
                let card = Card::of(unit, &DraftUnit::default(), spot, &army, catalogue);
                cards.push((usize::MAX, card));
                continue;
            };
            use_ids(listed, unit, army.nation);
            let card = Card::of(unit, listed, spot, &army, catalogue);
            let doubts = doubts(listed, unit).into_iter();
            warnings.extend(
                doubts.map(|doubt| Remark::warning(format!("{}: {doubt}", card.name), spot)),
            );
            cards.push((listed.order, card));
        }
        cards.sort_by_key(|(order, _)| *order);
        let cards: Vec<Card> = cards.into_iter().map(|(_, card)| card).collect();
        let offered: Vec<Role> = catalogue.list(army.nation).map(|entry| entry.role).collect();
        let outline = |platoon| Outline::of(platoon, &army.units, &spots, &cards, &offered);
        let platoons = army.platoons.iter().map(outline).collect();
        warnings.extend(army_doubts(&army, &totals).into_iter().map(whole));
        warnings.extend(on_trust.into_iter().map(whole));
        name_by_ids(&mut draft, &army, catalogue);

        let country = army.nation.and_then(|nation| catalogue.nations.get(&nation));
        let nation = country.map_or(draft.nation.clone(), |country| country.name.clone());
        draft.nation_name.take_if(|_| army.nation != Some(Nation::Other));
        let nation = draft.nation_name.clone().unwrap_or(nation);
        let mut sheet = Sheet {
            title: draft
                .name
                .clone()
                .filter(|name| !name.trim().is_empty())
                .unwrap_or(nation.clone()),
            nation,
            points: army.points(),
            order_dice: army.order_dice(),
            verdict,
            rules: String::new(),
            event: event.name.clone(),
            points_limit: event.points,
            if_released: None,
            units: cards,
            platoons,
            glossary: glossary::of(&army, catalogue),
            problems,
            warnings: Remark::once_each(warnings),
            notes,
            draft,
            toml: String::new(),
            post: String::new(),
            csv: String::new(),
        };
        sheet.toml = export::toml(&sheet);
        sheet.post = export::post(&sheet, catalogue);
        sheet.csv = export::table(&sheet, catalogue);
        sheet
    }

    pub fn summary(&self) -> String {
        format!("{}, {} points, {}", self.nation, self.points, self.dice())
    }

    pub(super) fn dice(&self) -> String {
        format!("{} order {}", self.order_dice, if self.order_dice == 1 { "die" } else { "dice" })
    }
}

/// Rewrites the names in `listed` as the ids that the Armies page knows them by.
fn use_ids(listed: &mut DraftUnit, unit: &Unit, nation: Option<Nation>) {
    let is_own = unit.entry.nation == nation;
    listed.unit = if is_own { unit.entry.id.clone() } else { unit.entry.full_id() };
    if let Some(quality) = &mut listed.quality {
        *quality = sandtable_core::names::normalise(quality);
    }
    for text in &mut listed.options {
        if let Ok((count, (id, _))) =
            sandtable_bolt_action::content::army::option_in(unit.entry, text)
        {
            *text = super::draft::with_count(count, id);
        }
    }
}

fn name_by_ids(draft: &mut Draft, army: &Army, catalogue: &Catalogue) {
    draft.nation = army.nation.map_or(draft.nation.clone(), id_of);
    draft.characteristic = army.characteristic.map(id_of).or(draft.characteristic.take());
    for platoon in &mut draft.platoons {
        if let Ok((id, _)) = catalogue.selector(&platoon.kind) {
            platoon.kind = id.to_owned();
        }
    }
}

fn doubts(listed: &DraftUnit, unit: &Unit) -> Vec<String> {
    let (points, ours) = (unit.points(), unit.catalogue_points);
    let mut doubts = Vec::new();
    if let Some(stated) = listed.points.filter(|&stated| stated != points) {
        doubts.push(format!("the list says {stated} points, and it costs {points}"));
    }
    if let Some(unconfirmed) = listed.stand_in {
        let next = if unconfirmed { "; confirm that, or choose another" } else { "" };
        doubts.push(format!("our catalogue lacks it, so {} stands in{next}", unit.entry.name));
    } else if listed.profile.is_some() {
        doubts
            .push("it is built from the file's own profile, so its options are not checked".into());
    } else if points != ours {
        doubts.push(format!("it keeps its builder's price of {points} points; ours is {ours}"));
    }
    doubts
}

fn army_doubts(army: &Army, totals: &[i32]) -> Vec<String> {
    let (points, mut doubts) = (army.points(), Vec::new());
    let sum = totals.iter().copied().fold(0, i32::saturating_add);
    if let Some(stated) = totals.last().filter(|_| !totals.contains(&points) && sum != points) {
        doubts.push(format!("the list says {stated} points in all, and it costs {points}"));
    }
    if army.nation == Some(Nation::GreatBritain) && army.characteristic.is_none() {
        doubts
            .push("a British list picks a national characteristic, and this one names none".into());
    }
    doubts
}
