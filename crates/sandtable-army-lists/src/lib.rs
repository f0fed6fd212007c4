//! The army lists that players bring: reading them in any format, checking them against an event,
//! writing them out, and putting them in a scenario.
//!
//! **Internal:** this crate serves the `sandtable` binary, and its API may change in any release.

mod builders;
mod card;
mod caveats;
mod checker;
mod draft;
mod event;
mod export;
mod file;
mod glossary;
mod index;
mod menu;
mod outline;
mod sheet;
mod typed;
mod verdict;
mod words;
mod workbook;

use sandtable_bolt_action::content::army::Army;
use sandtable_bolt_action::content::catalogue::{Catalogue, id_of};
use sandtable_bolt_action::content::{own_rules, scenario};
use sandtable_bolt_action::model::rules::{
    PLATOON_SLOTS, REINFORCED_PLATOON, RIFLE_PLATOONS, Switches,
};
use sandtable_core::{
    Answers, ArmyLists, BySide, Control, Field, ListTerms, OpenedList, Problem, Problems,
    Selection, Side, text,
};
use serde_json::Value;
use toml::Table;

pub use self::checker::Checker;
pub use self::draft::{Draft, DraftPlatoon, DraftUnit};
use self::event::EventPack;
use self::index::Index;
pub use self::menu::Menu;
pub use self::sheet::{Remark, Sheet};
pub use self::verdict::{UnitBasis, Verdict};

fn catalogue(rules: &Selection) -> Result<Catalogue, Problems> {
    let rulebook = own_rules::rulebook(&rules.packs)?;
    Catalogue::new(Switches::among(&rulebook.select(rules)?)?, &rules.packs)
}

/// A scenario's `[a]` or `[b]` that fields `list`. One whose platoons are illegal is fielded as
/// loose units, so that friends can play it anyway.
fn as_side(list: &str, catalogue: &Catalogue) -> Result<Table, Problems> {
    let draft = file::read(list.as_bytes(), None, &Index::new(catalogue))?.draft;
    let (list, spots) = draft.to_list();
    let army = Army::check(&list, catalogue);
    let about_platoons = [RIFLE_PLATOONS, PLATOON_SLOTS, REINFORCED_PLATOON].map(Some);
    let unplayable = army.faults.0.iter().filter(|fault| !about_platoons.contains(&fault.rule));
    let unplayable = Remark::once_each(unplayable.map(|fault| Remark::of(fault, &spots)));
    Problems(unplayable.iter().map(Remark::to_problem).collect()).finish()?;
    if draft.all_units().next().is_none() {
        return Err(Problem::new("the list has no units").into());
    }
    let mut side = match army.is_legal() {
        true => serde_json::json!({ "army": draft }),
        false => serde_json::json!({
            "nation": army.nation.map(id_of),
            "characteristic": draft.characteristic,
            "units": draft.all_units().collect::<Vec<_>>(),
        }),
    };
    side["name"] = draft.nation_name.into();
    Ok(Table::try_from(export::without_nulls(side)).map_err(|why| Problem::new(why.to_string()))?)
}

/// Bolt Action's lists as the protocol sees them.
pub struct Lists;

impl ArmyLists for Lists {
    fn menu(&self, rules: &Selection) -> Result<Value, Problems> {
        Ok(serde_json::json!(Menu::of(&catalogue(rules)?)?))
    }

    fn open(&self, file: &[u8], terms: &ListTerms) -> Result<OpenedList, Problems> {
        let sheet = Checker::new(terms)?.check(file)?;
        let remarks = sheet.problems.iter().chain(&sheet.warnings).map(Remark::to_string).collect();
        let (title, summary, text) = (sheet.title.clone(), sheet.summary(), sheet.toml.clone());
        Ok(OpenedList { title, summary, text, remarks, sheet: serde_json::json!(sheet) })
    }

    fn read_answers(&self, answers: &Answers, rules: &Selection) -> Result<Answers, Problems> {
        let catalogue = catalogue(rules)?;
        let mut answers = answers.clone();
        let mut problems = Problems::default();
        for Field { key, group, label, control, .. } in scenario::form() {
            let (Control::List, Some(list)) = (control, answers.get_mut(&key)) else { continue };
            match as_side(list, &catalogue) {
                Ok(side) => *list = side.to_string(),
                Err(all) => {
                    problems.0.extend(all.map(|it| it.at(label.to_lowercase()).at(group)).0)
                }
            }
        }
        problems.finish().map(|()| answers)
    }

    fn caveats(&self, file: &str, rules: &Selection) -> Result<Vec<String>, Problems> {
        Ok(caveats::of(&text::from_toml(file)?, &catalogue(rules)?))
    }

    fn field(
        &self,
        scenario: &str,
        lists: BySide<&str>,
        rules: &Selection,
    ) -> Result<String, Problems> {
        let (catalogue, mut scenario) = (catalogue(rules)?, text::from_toml::<Table>(scenario)?);
        for side in Side::BOTH {
            // The player has not seen this text, so its line numbers would only mislead.
            let blame = |problems: Problems| problems.map(|one| one.unplaced().at(side));
            scenario.insert(id_of(side), as_side(lists[side], &catalogue).map_err(blame)?.into());
        }
        Ok(scenario.to_string())
    }
}
