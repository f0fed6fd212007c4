//! What a rule asks of one fact.

use serde_json::Value;
use smallvec::SmallVec;

use super::{Fact, FactKind};
use crate::{Problem, ProblemKind, names};

const LONGEST_LIST: usize = 50;

/// The values of one fact for which a condition holds. The game calls the method that suits the
/// fact's kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Test {
    /// Whether `false` holds, and whether `true` does.
    pub(super) flags: [bool; 2],
    /// Each is the least and the most, included.
    pub(super) spans: SmallVec<[[f64; 2]; 1]>,
    /// A bit for each value that is given by its index.
    bits: u128,
    /// Every name, in the order written.
    pub(super) ids: Vec<String>,
}

/// Whether a name that packs could have added must be in the vocabulary. A stored game has none of
/// its packs at hand, so its names are taken on trust.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ids {
    Checked,
    Trusted,
}

impl Test {
    #[inline]
    pub fn flag(&self, is_so: bool) -> bool {
        self.flags[usize::from(is_so)]
    }

    #[inline]
    pub fn number(&self, number: impl Into<f64>) -> bool {
        let number = number.into();
        self.reaches(number, number)
    }

    /// Whether it holds for any number from `least` to `most`.
    #[inline]
    pub fn reaches(&self, least: f64, most: f64) -> bool {
        self.spans.iter().any(|&[min, max]| min <= most && least <= max)
    }

    /// For the value with this index, or for none.
    #[inline]
    pub fn is(&self, index: impl Into<Option<usize>>) -> bool {
        self.among(index.into().map_or(0, |index| 1 << index))
    }

    /// For several values at once, each a bit at its index.
    #[inline]
    pub fn among(&self, bits: u128) -> bool {
        self.bits & bits != 0 || self.flag(bits != 0)
    }

    /// For the value with this id, or for none.
    #[inline]
    pub fn id(&self, id: Option<&str>) -> bool {
        self.flag(id.is_some()) || id.is_some_and(|id| self.ids.iter().any(|own| own == id))
    }

    /// The names for which it holds, in the order written.
    pub fn ids(&self) -> &[String] {
        &self.ids
    }

    /// Reads what a rule has `written` of `fact`. Also gives it back in its proper spelling.
    pub(super) fn read(fact: &Fact, written: &Value, ids: Ids) -> Result<(Test, Value), Problem> {
        let mut test = Test::default();
        let proper = match written {
            Value::Array(items) if items.is_empty() => return Err(never("the list is empty")),
            Value::Array(items) if items.len() > LONGEST_LIST => {
                let cause = format!("a list has at most {LONGEST_LIST} values");
                return Err(Problem::of(ProblemKind::PastLimit, cause));
            }
            Value::Array(items) => {
                items.iter().map(|item| test.admit(fact, item, ids)).collect::<Result<_, _>>()?
            }
            one => test.admit(fact, one, ids)?,
        };
        Ok((test, proper))
    }

    fn admit(&mut self, fact: &Fact, value: &Value, ids: Ids) -> Result<Value, Problem> {
        match (&fact.kind, value) {
            (FactKind::Flag { .. } | FactKind::Names { any: Some(_), .. }, &Value::Bool(flag)) => {
                self.flags[usize::from(flag)] = true;
            }
            (FactKind::Flag { .. }, _) => return Err(Problem::new("it is `true` or `false`")),
            (&FactKind::Number { min, max, fractional, .. }, _) => {
                self.spans.push(within(span(value)?, [min, max], fractional)?);
            }
            (FactKind::Names { values, .. }, Value::String(name)) => {
                let id = match fact.value_called(name) {
                    Some(index) if index < fact.indexed => {
                        self.bits |= 1 << index;
                        &values[index].id
                    }
                    _ if ids == Ids::Trusted && fact.has_ids => name,
                    Some(index) => &values[index].id,
                    None => {
                        let known = values.iter().map(|value| value.id.as_str());
                        return Err(names::unknown(&fact.label, name, known));
                    }
                };
                self.ids.push(id.clone());
                return Ok(id.as_str().into());
            }
            (FactKind::Names { values, .. }, _) => {
                let such_as = values.first().map(|it| format!(", such as \"{}\"", it.id));
                let cause = format!("it is a name in quotes{}", such_as.unwrap_or_default());
                return Err(Problem::new(cause + ", or a list of names"));
            }
        }
        Ok(value.clone())
    }

    /// Whether it holds wherever `other` does or, with no other, whatever `fact` may be.
    pub(super) fn follows_from(&self, other: Option<&Test>, fact: &Fact) -> bool {
        let has = |id: &String| self.flag(true) || self.ids.contains(id);
        match (&fact.kind, other) {
            (&FactKind::Number { min, max, fractional, .. }, _) => {
                let whole = [[f64::from(min), f64::from(max)]];
                let spans = other.map_or(&whole[..], |other| &other.spans);
                spans.iter().all(|&[least, most]| {
                    self.covers([least.max(whole[0][0]), most.min(whole[0][1])], fractional)
                })
            }
            (_, _) if self.flags == [true; 2] => true,
            (_, Some(other)) => {
                other.ids.iter().all(has)
                    && [false, true].iter().all(|&flag| self.flag(flag) || !other.flag(flag))
            }
            (FactKind::Names { values, several: false, any }, None) if !fact.has_ids => {
                values.iter().all(|value| has(&value.id)) && (any.is_none() || self.flag(false))
            }
            (_, None) => false,
        }
    }

    fn covers(&self, [mut from, most]: [f64; 2], fractional: bool) -> bool {
        let mut spans = self.spans.clone();
        spans.sort_by(|one, other| one[0].total_cmp(&other[0]));
        for [min, max] in spans {
            if (min..=max).contains(&from) {
                if max >= most {
                    return true;
                }
                from = if fractional { max } else { max + 1.0 };
            }
        }
        false
    }
}

pub(super) fn never(why: impl std::fmt::Display) -> Problem {
    Problem::of(ProblemKind::NeverApplies, format!("this rule can never apply: {why}"))
}

/// The least and the most that `value` allows.
fn span(value: &Value) -> Result<[f64; 2], Problem> {
    let wrong = || Problem::new("it is a number, `{ min = 1, max = 3 }`, or a list of those");
    if let Some(number) = value.as_f64() {
        return Ok([number; 2]);
    }
    let mut span = [f64::NEG_INFINITY, f64::INFINITY];
    for (key, bound) in value.as_object().filter(|it| !it.is_empty()).ok_or_else(wrong)? {
        let end = names::find("field", key, &[("min", 0), ("max", 1)], |end| [end.0])?.1;
        span[end] = bound.as_f64().ok_or_else(wrong)?;
    }
    Ok(span)
}

/// `span` as far as a fact can fall in it, if one with these `limits` can.
fn within([min, max]: [f64; 2], limits: [u16; 2], fractional: bool) -> Result<[f64; 2], Problem> {
    let [least, most] = limits.map(f64::from);
    if min > max {
        return Err(never(format_args!("`min` is {min}, which is more than `max`")));
    }
    if min > most || max < least {
        return Err(never(format_args!("it is always from {least} to {most}")));
    }
    match fractional {
        true => Ok([min, max]),
        false if min.ceil() > max.floor() => Err(never("it is always a whole number")),
        false => Ok([min.ceil(), max.floor()]),
    }
}
