//! What a game shows of its numbers, beside the text of its rules.

use serde::Serialize;
use ts_rs::TS;

use crate::{Rule, Rulebook};

/// A game's charts and its reference sheet, under some switches and data packs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Reference {
    pub charts: Vec<Chart>,
    /// The rules that players look up most, in the order of play.
    pub sheet: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Chart {
    pub title: String,
    /// How sure we are of it, and what a data pack calls it.
    pub note: &'static str,
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
    /// Whether the reference sheet has room for it.
    pub on_sheet: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Section {
    pub title: &'static str,
    pub rules: Vec<Rule>,
}

impl Rulebook {
    /// A sheet of `sections` under the switches that are `on`. Each such switch follows the rules
    /// that it amends or, if it is one of `superseding`, stands in their place. Those that touch no
    /// listed rule come last.
    pub fn sheet(
        &self,
        sections: &[(&'static str, &[Rule])],
        on: &[&str],
        superseding: &[Rule],
    ) -> Vec<Section> {
        let on: Vec<_> = self.switches.iter().filter(|each| on.contains(&each.rule.id())).collect();
        let mut unlisted: Vec<Rule> = on.iter().map(|switch| switch.rule).collect();
        let mut sheet = Vec::new();
        for &(title, listed) in sections {
            let mut rules = Vec::new();
            for rule in listed {
                let changing = on.iter().filter(|switch| switch.replaces.contains(rule));
                let changes: Vec<Rule> = changing.map(|switch| switch.rule).collect();
                if !changes.iter().any(|change| superseding.contains(change)) {
                    rules.push(*rule);
                }
                rules.extend(unlisted.extract_if(.., |change| changes.contains(change)));
            }
            sheet.push(Section { title, rules });
        }
        sheet.push(Section { title: "Also switched on", rules: unlisted });
        sheet.retain(|section| !section.rules.is_empty());
        sheet
    }
}
