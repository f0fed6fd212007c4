//! Finds which unit a row names.

use std::ops::Range;

use sandtable_bolt_action::model::{Nation, Quality};
use sandtable_core::Problem;

use crate::index::{Index, Known, Match};
use crate::words::{self, BREAK, name_words};

/// No unit or option has a name of more words.
pub const LONGEST_NAME: usize = 10;

/// What a row has said so far about its unit.
#[derive(Clone)]
pub struct Said<'i, 'c> {
    pub index: &'i Index<'c>,
    pub known: &'i Known<'c>,
    pub quality: Option<Quality>,
    pub men: Option<u32>,
    pub extra_men: Option<u32>,
    pub points: Option<u32>,
    /// How many such units there are.
    pub copies: u32,
    /// Each option's id and count. No count means that every man has it.
    pub options: Vec<(&'c str, Option<u32>)>,
    pub warnings: Vec<String>,
}

/// Why a row is not a unit.
pub enum Miss {
    /// It does not start with a unit's name.
    Name,
    Detail(Problem),
}

impl<'i, 'c> Said<'i, 'c> {
    /// Reads a row that starts with a unit's name, perhaps after its count, size and grade.
    pub fn unit(words: &[String], nation: Nation, index: &'i Index<'c>) -> Result<Self, Miss> {
        let is_lead = |word: &&String| {
            *word == BREAK
                || *word == "men"
                || *word == "pt"
                || words::quality(word).is_some()
                || count_in(word).is_some()
                || is_ordinal(word)
        };
        let lead = words.iter().take_while(is_lead).count();
        let phrase_end = lead + words[lead..].iter().take_while(|word| *word != BREAK).count();
        if let Some(joined) = qualified(words, lead..phrase_end, nation, index) {
            return Said::unit(&joined, nation, index);
        }
        let mut spans: Vec<(usize, usize)> = (lead.saturating_sub(1)..=lead)
            .flat_map(|start| {
                (lead + 1..=phrase_end.min(start + LONGEST_NAME)).map(move |end| (start, end))
            })
            .collect();
        spans.sort_by_key(|&(start, end)| (std::cmp::Reverse(end), start));
        let own =
            spans.iter().map(|&(start, end)| (start, end, index.units(nation, &words[start..end])));
        let foreign = spans.iter().map(|&(start, end)| {
            (start, end, index.foreign_unit(&words[start..end]).into_iter().collect::<Vec<_>>())
        });
        let mut miss = Miss::Name;
        for (start, end, found) in own.chain(foreign).filter(|(.., found)| !found.is_empty()) {
            let after = |steps: usize| words[..phrase_end].get(end + steps).map(String::as_str);
            // "Sherman 76" and "Panzer III" are not the units that their first words name.
            let runs_on = match after(0).filter(|word| words::quality(word).is_none()) {
                Some(word) if words::number(word).is_some() => {
                    found[0].known.entry.vehicle.is_some() && after(1) != Some("pt")
                }
                other => other.is_some() && found.len() > 1,
            };
            if runs_on {
                continue;
            }
            let mut said = Said::of(&found, &words[start..end], index)?;
            said.lead(&words[..start]);
            match said.details(&words[end..phrase_end]) {
                Ok(()) => {
                    return said.details(&words[phrase_end..]).map(|()| said).map_err(Miss::Detail);
                }
                // After a grade the name is surely over, so it is a detail that is wrong.
                Err(problem)
                    if words.get(end).is_some_and(|word| words::quality(word).is_some()) =>
                {
                    miss = Miss::Detail(problem);
                }
                Err(_) => {}
            }
        }
        Err(miss)
    }

    fn of(found: &[Match<'i, 'c>], name: &[String], index: &'i Index<'c>) -> Result<Self, Miss> {
        let is_usual = |one: &&Match| {
            one.known.entry.short.as_deref().is_some_and(|short| name_words(short) == name)
        };
        let usual: Vec<&Match> = found.iter().filter(is_usual).collect();
        let mut warnings = Vec::new();
        let Match { known, variant } = match (found, &usual[..]) {
            ([only], _) => *only,
            (_, [usual]) => {
                warnings.push(format!(
                    "`{}` is taken to mean {}",
                    name.join(" "),
                    usual.known.entry.name
                ));
                **usual
            }
            _ => {
                let name_of = |one: &Match| {
                    let entry = one.known.entry;
                    one.variant.map_or(entry.name.clone(), |id| entry.options[id].name.clone())
                };
                let all = found.iter().map(name_of).collect::<Vec<_>>().join(" or ");
                return Err(Miss::Detail(Problem::new(format!(
                    "`{}` could be {all}; say which",
                    name.join(" ")
                ))));
            }
        };
        // Where an officer's rank is an option, his name asks for it: "Major".
        let rank = known.option(name).filter(|id| known.entry.options[*id].command.is_some());
        let options = variant.or(rank).map(|id| (id, Some(1))).into_iter().collect();
        let (quality, men, extra_men, points) = (None, None, None, None);
        Ok(Said { index, known, quality, men, extra_men, points, copies: 1, options, warnings })
    }

    /// What comes before the name. A bare number there only numbers the row.
    fn lead(&mut self, words: &[String]) {
        for (at, word) in words.iter().enumerate() {
            self.quality = words::quality(word).or(self.quality);
            match (words::times(word), words::number(word), words.get(at + 1).map(String::as_str)) {
                (_, Some(men), Some("men")) => self.men = Some(men),
                (_, Some(points), Some("pt")) => self.points = Some(points),
                (Some(copies), ..) => self.copies = copies,
                (_, Some(2..), next) if next != Some(BREAK) => self.warnings.push(format!(
                    "the {word} before the name is ignored; write `{word}x` for several units, or `{word} men`"
                )),
                _ => {}
            }
        }
    }
}

/// `words` with one phrase fewer, if the name at `name` could mean several units and the next
/// phrase says which: "Observer (air)", "Stuart, M5".
fn qualified(
    words: &[String],
    name: Range<usize>,
    nation: Nation,
    index: &Index,
) -> Option<Vec<String>> {
    let (before, own, after) =
        (&words[..name.start], &words[name.clone()], words.get(name.end + 1..)?);
    let (next, rest) = after.split_at(after.iter().take_while(|word| *word != BREAK).count());
    if next.len() > LONGEST_NAME || own.len() > LONGEST_NAME || index.units(nation, own).len() < 2 {
        return None;
    }
    let mut both = [[own, next].concat(), [next, own].concat()].into_iter();
    let whole = both.find(|whole| index.units(nation, whole).len() == 1)?;
    Some([before, &whole, rest].concat())
}

pub fn count_in(word: &str) -> Option<u32> {
    words::times(word).or(words::number(word))
}

fn is_ordinal(word: &str) -> bool {
    ["st", "nd", "rd", "th"]
        .iter()
        .any(|end| word.strip_suffix(end).is_some_and(|number| number.parse::<u8>().is_ok()))
}
