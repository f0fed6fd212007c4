//! How data packs leave a game's rules different from the built-in ones.

use std::collections::BTreeMap;
use std::convert::Infallible;

use serde::Serialize;
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::numbers::Change;
use crate::{Brief, CompleteGame, Pack, Problems, Rule, RuleText, Rulebook, merge, quotes};

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Amendments {
    /// The players' own rules, each of which is a switch.
    pub own_rules: Vec<RuleText>,
    /// The text of each built-in rule that quotes something which has been changed.
    pub texts: BTreeMap<Rule, Vec<Phrase>>,
    pub changes: Vec<Change>,
}

/// A part of a rule's text.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Phrase {
    pub text: String,
    /// What stands here with no packs, if that differs.
    pub built_in: Option<String>,
}

impl Amendments {
    /// Those of `packs` under the switches that are `on`.
    pub(crate) fn of_packs<G: CompleteGame>(
        on: &[&str],
        packs: &[Pack],
        own_rules: Vec<RuleText>,
    ) -> Result<Amendments, Problems> {
        let mut touched = Vec::new();
        for pack in packs {
            touched.extend(pack.fields()?.into_iter().map(|(key, _)| key));
        }
        let of_data = Amendments::of_data::<G, _>(on, &touched, |on| G::data(on, packs))?;
        Ok(Amendments { own_rules, ..of_data })
    }

    /// Those that a game was set up with.
    pub fn of_game<G: CompleteGame>(setup: &G::Setup) -> Amendments {
        let Brief { switches, own_rules, .. } = G::brief(setup);
        let Some(layer) = G::changed_data(setup) else {
            return Amendments { own_rules, ..Amendments::default() };
        };
        let touched: Vec<_> = layer.as_object().into_iter().flat_map(Map::keys).cloned().collect();
        let Ok(of_data) = Amendments::of_data::<G, Infallible>(&switches, &touched, |on| {
            let mut data = built_in::<G>(on);
            merge(&mut data, &layer);
            Ok(data)
        });
        Amendments { own_rules, ..of_data }
    }

    /// `in_force` gives the amended data under any switches. That takes time, so it is asked only
    /// for texts that quote from the `touched` tables.
    fn of_data<G: CompleteGame, E>(
        on: &[&str],
        touched: &[String],
        in_force: impl Fn(&[&str]) -> Result<Value, E>,
    ) -> Result<Amendments, E> {
        let changes = G::labels().changes(&in_force(on)?, &built_in::<G>(on));
        let plain = built_in::<G>(&[]);
        let amended = in_force(&[])?;
        let may_change = |rule: &&RuleText| {
            rule.text.contains('{')
                && touched.iter().any(|key| rule.text.contains(&format!("{key}.")))
        };
        let mut texts = BTreeMap::new();
        for rule in G::RULEBOOK.rules.iter().filter(may_change) {
            let parts = |data: &Value| quotes::parts(&rule.text, data);
            let (now, before) = match data_of_switch::<G>(rule.id, &plain) {
                Some((on, switched)) => (parts(&in_force(&on)?), parts(&switched)),
                None => (parts(&amended), parts(&plain)),
            };
            let phrase = |(text, before): (String, String)| Phrase {
                built_in: Some(before).filter(|before| *before != text),
                text,
            };
            if now != before {
                texts.insert(rule.id, now.into_iter().zip(before).map(phrase).collect());
            }
        }
        Ok(Amendments { own_rules: Vec::new(), texts, changes })
    }
}

/// A game's rules, quoting its built-in data.
pub(crate) fn built_in_texts<G: CompleteGame>() -> Vec<RuleText> {
    let plain = built_in::<G>(&[]);
    let mut rules = G::RULEBOOK.rules.to_vec();
    for rule in rules.iter_mut().filter(|rule| rule.text.contains('{')) {
        let switched = data_of_switch::<G>(rule.id, &plain).map(|(_, data)| data);
        rule.text = quotes::fill(&rule.text, switched.as_ref().unwrap_or(&plain)).into();
    }
    rules
}

/// `on` has every switch that its switches need.
fn built_in<G: CompleteGame>(on: &[&str]) -> Value {
    G::data(on, &[]).expect("the built-in data is sound")
}

/// A switch's text quotes the data as it is while that switch is on. If `rule` is a switch that
/// changes the `plain` data, this is the least that turns it on, and the built-in data then.
fn data_of_switch<G: CompleteGame>(
    rule: Rule,
    plain: &Value,
) -> Option<(Vec<&'static str>, Value)> {
    let on = Some(with_needs(G::RULEBOOK, rule)).filter(|on| !on.is_empty())?;
    let data = built_in::<G>(&on);
    (data != *plain).then_some((on, data))
}

fn with_needs(rulebook: &'static Rulebook, rule: Rule) -> Vec<&'static str> {
    let Some(switch) = rulebook.switches.iter().find(|switch| switch.rule == rule) else {
        return Vec::new();
    };
    let needed = switch.needs.iter().flat_map(|&need| with_needs(rulebook, need));
    needed.chain([switch.rule.id()]).collect()
}
