use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use sandtable_core::Problem;
use serde::{Deserialize, Serialize};

/// One of several equal stretches of a run. It is written `I/N`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, of: 1 };

    /// The indexes of its pairs, in a run of `pairs`.
    pub fn span(self, pairs: u64) -> Range<u64> {
        let end_of = |shard| (u128::from(pairs) * u128::from(shard) / u128::from(self.of)) as u64;
        end_of(self.number - 1)..end_of(self.number)
    }

    /// Refuses a division that would leave some shard empty.
    pub(crate) fn check(self, pairs: u64) -> Result<(), Problem> {
        if u64::from(self.of) > pairs {
            return Err(Problem::new(format!("{pairs} pairs do not make {} shards", self.of)));
        }
        Ok(())
    }

    /// The shard of the same division that starts with pair `index`, if one does.
    pub(crate) fn starting_at(self, index: u64, pairs: u64) -> Option<Shard> {
        let before = (u128::from(index) * u128::from(self.of)).div_ceil(pairs.max(1).into());
        let shard = Shard { number: u32::try_from(before + 1).ok()?, of: self.of };
        (shard.span(pairs).start == index).then_some(shard)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Shard, Problem> {
        let parts = text.split_once('/');
        match parts.and_then(|(number, of)| Some((number.parse().ok()?, of.parse().ok()?))) {
            Some((number, of)) if (1..=of).contains(&number) => Ok(Shard { number, of }),
            _ => Err(Problem::new("a shard is I/N, such as 2/8, where I runs from 1 to N")),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = Problem;

    fn try_from(text: String) -> Result<Shard, Problem> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}
