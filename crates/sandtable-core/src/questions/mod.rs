//! Questions about odds, asked away from any board.
//!
//! A game answers through its [`Calculator`], which builds the same contexts as play does and follows
//! the same procedures. The [`Dispatcher`] sends each question to the right calculator.

mod answer;
mod dispatcher;
mod file;
mod sheet;

use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::answer::{Answer, Figure, Measure, Stage};
pub use self::dispatcher::{Dispatcher, Question};
pub use self::file::{Entry, entries};
pub use self::sheet::{Contrast, Input, Preset, Sheet, Shorthand, Topic, Widget};
use crate::odds::Method;
use crate::{Location, Problem, Rejection, names, text};

/// Answers the questions of one game under one set of rules.
pub trait Calculator {
    /// `question` has only the game's own fields: no `game`, `rules`, `with` or `without`.
    fn answer(&self, question: &Value, method: &mut Method) -> Result<Answer, Rejection>;

    /// The unit that a few words describe, such as "8 veteran rifles, lmg", as a question gives it.
    fn unit(&self, phrase: &str) -> Result<Value, Problem>;

    /// The fields that the command line reaches by short names.
    fn shorthands(&self) -> Vec<Shorthand>;

    /// What there is to ask.
    fn sheet(&self) -> Result<Sheet, Problem>;
}

/// Reads the fields of a question, whatever their letter case and with spaces for hyphens.
pub fn read<T: DeserializeOwned>(question: &Value) -> Result<T, Problem> {
    T::deserialize(question).or_else(|_| text::from_value(&tidied(question)?))
}

fn tidied(value: &Value) -> Result<Value, Problem> {
    Ok(match value {
        Value::String(name) => names::normalise(name).into(),
        Value::Array(items) => items.iter().map(tidied).collect::<Result<_, _>>()?,
        Value::Object(fields) => {
            let mut tidy = serde_json::Map::new();
            for (key, field) in fields {
                let field =
                    tidied(field).map_err(|problem| problem.within(Location::Path(key.into())))?;
                if tidy.insert(field_name(key), field).is_some() {
                    return Err(Problem::new(format!("`{key}` is given twice")));
                }
            }
            tidy.into()
        }
        // Spreadsheets and scripts write 10 as 10.0.
        _ => match value.as_f64() {
            Some(number) if value.is_f64() && f64::from(number as u32) == number => {
                (number as u32).into()
            }
            _ => value.clone(),
        },
    })
}

fn field_name(typed: &str) -> String {
    names::normalise(typed).replace('-', "_")
}

/// `value`, if it is within `limits`. `field` is where a problem is placed.
pub fn within(
    field: &str,
    value: u32,
    limits: std::ops::RangeInclusive<u8>,
) -> Result<u8, Problem> {
    u8::try_from(value).ok().filter(|value| limits.contains(value)).ok_or_else(|| {
        let (least, most) = limits.into_inner();
        Problem::new(format!("{value} is beyond the limits of {least} to {most}")).under(field)
    })
}

/// The value of a field that this action cannot do without.
pub fn needed<T>(field: &str, value: Option<T>) -> Result<T, Problem> {
    value.ok_or_else(|| Problem::new(format!("missing field `{field}`")))
}

/// One comma-separated part of a phrase, such as "8 veteran rifles".
pub struct Clause {
    pub count: Option<u32>,
    /// In lower case.
    pub words: Vec<String>,
}

/// Splits a phrase that describes a unit at its commas and plus signs.
pub fn clauses(phrase: &str) -> impl Iterator<Item = Clause> {
    phrase.split([',', '+']).filter(|part| !part.trim().is_empty()).map(|part| {
        let mut words: Vec<String> = part.split_whitespace().map(str::to_lowercase).collect();
        // A number that ends a name, as in "sherman 75", is no count.
        let mut numbers = words[..words.len() - 1].iter().enumerate();
        let found =
            numbers.find_map(|(at, word)| Some((at, word.trim_end_matches('x').parse().ok()?)));
        let count = found.map(|(at, count)| {
            words.remove(at);
            count
        });
        Clause { count, words }
    })
}

/// Adds `item` to a list that may not have been started yet.
pub fn push(list: &mut Value, item: impl Into<Value>) {
    match list.as_array_mut() {
        Some(items) => items.push(item.into()),
        None => *list = vec![item.into()].into(),
    }
}
