use std::borrow::Cow;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::{Modifier, Rule};

/// The whole outcome of a question, and the working behind it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "OddsAnswer")]
pub struct Answer {
    /// The most telling come first.
    pub measures: Vec<Measure>,
    pub steps: Vec<Stage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Measure {
    /// Its field in the JSON of the command line.
    pub key: &'static str,
    pub label: &'static str,
    pub figure: Figure,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Figure {
    Chance(f64),
    /// Entry k is the chance of exactly k.
    Count(Vec<f64>),
    /// Outcomes of which exactly one happens, each with its key.
    Shares(Vec<(&'static str, f64)>),
}

/// One roll of the working.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Stage {
    /// What it is for, such as "to hit".
    pub roll: &'static str,
    /// Who or what rolls, where there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(as = "Option<String>", optional)]
    pub by: Option<Cow<'static, str>>,
    pub rule: Rule,
    /// Left out where earlier rolls decide it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub dice: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub need: Option<u8>,
    /// The dice and the target number in words, such as "10 dice, 4+".
    #[ts(as = "String")]
    pub text: Cow<'static, str>,
    pub modifiers: Vec<Modifier>,
}

impl Measure {
    pub fn chance(key: &'static str, label: &'static str, chance: f64) -> Measure {
        // A sum of exact chances can pass 1 by a rounding error.
        Measure { key, label, figure: Figure::Chance(chance.min(1.0)) }
    }

    pub fn count(key: &'static str, label: &'static str, mut chances: Vec<f64>) -> Measure {
        chances.iter_mut().for_each(|chance| *chance = chance.min(1.0));
        Measure { key, label, figure: Figure::Count(chances) }
    }

    pub fn shares(
        key: &'static str,
        label: &'static str,
        shares: impl IntoIterator<Item = (&'static str, f64)>,
    ) -> Measure {
        let shares = shares.into_iter().map(|(key, chance)| (key, chance.min(1.0)));
        Measure { key, label, figure: Figure::Shares(shares.collect()) }
    }

    /// The mean, if this is a count.
    pub fn mean(&self) -> Option<f64> {
        let Figure::Count(chances) = &self.figure else { return None };
        Some(chances.iter().zip(0..).fold(0.0, |sum, (chance, k)| sum + chance * f64::from(k)))
    }
}

impl Stage {
    /// A step that is told in words alone.
    pub fn note(roll: &'static str, rule: Rule, text: impl Into<Cow<'static, str>>) -> Stage {
        let (text, modifiers) = (text.into(), Vec::new());
        Stage { roll, by: None, rule, dice: None, need: None, text, modifiers }
    }

    /// Dice that each succeed on `need` or more; `None` of them if earlier rolls say how many.
    pub fn at_least(roll: &'static str, rule: Rule, dice: Option<u8>, need: u8) -> Stage {
        const NEEDS: [&str; 8] = ["any", "any", "2+", "3+", "4+", "5+", "6", "6 then 6"];
        let faces = NEEDS[usize::from(need).min(NEEDS.len() - 1)];
        let text = match dice {
            None => Cow::from(faces),
            Some(0) => "no dice".into(),
            Some(1) => ["1 die, ", faces].concat().into(),
            Some(dice) => format!("{dice} dice, {faces}").into(),
        };
        Stage { dice: dice.map(u16::from), need: Some(need), ..Stage::note(roll, rule, text) }
    }

    /// Two dice that together must not exceed `need`.
    pub fn at_most(roll: &'static str, rule: Rule, need: u8) -> Stage {
        let text = format!("2 dice, {need} or less in all");
        Stage { dice: Some(2), need: Some(need), ..Stage::note(roll, rule, text) }
    }

    pub fn by(self, who: impl Into<Cow<'static, str>>) -> Stage {
        Stage { by: Some(who.into()), ..self }
    }

    pub fn with(mut self, modifiers: &[Modifier]) -> Stage {
        self.modifiers.extend_from_slice(modifiers);
        self
    }
}

impl Answer {
    /// As the command line writes it: a field for each measure, then `mean` and `steps`.
    pub fn flat(&self) -> impl Serialize {
        Flat(self)
    }
}

struct Flat<'a>(&'a Answer);

impl Serialize for Flat<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Answer { measures, steps } = self.0;
        let mut map = to.serialize_map(None)?;
        for Measure { key, figure, .. } in measures {
            match figure {
                Figure::Chance(chance) => map.serialize_entry(key, chance)?,
                Figure::Count(chances) => map.serialize_entry(key, chances)?,
                Figure::Shares(shares) => {
                    map.serialize_entry(key, &Pairs(shares.iter().copied()))?
                }
            }
        }
        let means = measures.iter().filter_map(|measure| Some((measure.key, measure.mean()?)));
        map.serialize_entry("mean", &Pairs(means))?;
        map.serialize_entry("steps", steps)?;
        map.end()
    }
}

struct Pairs<I>(I);

impl<I: Iterator<Item = (&'static str, f64)> + Clone> Serialize for Pairs<I> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.clone())
    }
}
