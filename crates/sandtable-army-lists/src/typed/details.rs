//! Reads what follows a unit's name, in whatever order it comes: grade, size, price and options.

use sandtable_bolt_action::content::catalogue::id_of;
use sandtable_bolt_action::model::{MOST_MEN, Quality};
use sandtable_core::{Problem, names};

use super::rows::initial;
use super::unit::{LONGEST_NAME, Said, count_in};
use crate::words::{self, BREAK};

/// Words about who carries a weapon, which we work out for ourselves.
const BEARERS: &[&str] = &[
    "with",
    "w",
    "for",
    "a",
    "nco",
    "officer",
    "leader",
    "sergeant",
    "sgt",
    "loader",
    "gunner",
    "men",
    "ha",
    "plu",
    "upgrade",
    "option",
    "rule",
    "none",
    "incl",
    "including",
    "armed",
    "infantry",
    "free",
    "each",
];
const MORE: &[&str] = &["extra", "additional", "more", "further"];

impl<'c> Said<'_, 'c> {
    /// Reads grades, sizes, prices and options.
    pub fn details(&mut self, words: &[String]) -> Result<(), Problem> {
        for phrase in words.split(|word| word == BREAK) {
            if let [letter] = phrase
                && let Some(quality) = initial(letter)
            {
                self.grade(quality)?;
                continue;
            }
            let mut rest = phrase;
            while !rest.is_empty() {
                rest = &rest[self.detail(rest)?..];
            }
        }
        Ok(())
    }

    /// Reads the first thing that `words` say, and returns how many of them that took.
    fn detail(&mut self, words: &[String]) -> Result<usize, Problem> {
        let (first, next) = (words[0].as_str(), words.get(1).map_or("", String::as_str));
        if let Some(quality) = words::quality(first) {
            return self.grade(quality).map(|()| 1);
        }
        if let Some((length, id)) = self.option(words) {
            let after = words.get(length).and_then(|word| words::times(word).or(self.small(word)));
            let count = after.filter(|_| words.len() == length + 1);
            self.options.extend(id.map(|id| (id, count.or(Some(1)))));
            return Ok(length + usize::from(count.is_some()));
        }
        if first == "all" || count_in(first).is_some() {
            let bearers =
                words[1..].iter().take_while(|word| BEARERS.contains(&word.as_str())).count();
            let is_size = next == "men"
                && self.men.is_none()
                && words.get(2).is_none_or(|word| word != "with");
            if let Some((length, id)) = self.option(&words[1 + bearers..]).filter(|_| !is_size) {
                self.options.extend(id.map(|id| (id, count_in(first))));
                return Ok(1 + bearers + length);
            }
        }
        match count_in(first) {
            Some(number) => self.number(number, words),
            None if BEARERS.contains(&first)
                || MORE.contains(&first)
                || words::telling(&words[..1]).is_empty() =>
            {
                Ok(1)
            }
            None => Err(self.unknown(words)),
        }
    }

    fn small(&self, word: &str) -> Option<u32> {
        words::number(word).filter(|&number| number as usize <= self.known.entry.men[1].into())
    }

    /// Reads a number that counts no option.
    fn number(&mut self, number: u32, words: &[String]) -> Result<usize, Problem> {
        let next = words.get(1).map_or("", String::as_str);
        let has_size = self.men.is_some() || self.known.entry.vehicle.is_some() && number > 1;
        match (next, self.options.last_mut()) {
            ("pt", _) => self.points = Some(number),
            (more, _) if MORE.contains(&more) => self.extra_men = Some(number),
            ("men" | "crew", _) => self.men = Some(number),
            (word, _)
                if words::times(&words[0]).is_some()
                    && !word.is_empty()
                    && !BEARERS.contains(&word) =>
            {
                return Err(self.unknown(&words[1..]));
            }
            ("", Some((_, count @ Some(1)))) if words::times(&words[0]).is_some() => {
                *count = Some(number)
            }
            _ if !has_size && number as usize <= MOST_MEN => self.men = Some(number),
            ("", Some((_, count @ Some(1)))) if number <= self.men.unwrap_or(0) => {
                *count = Some(number)
            }
            _ if words::times(&words[0]).is_some() && number <= 1 => {}
            _ => self.points = Some(number),
        }
        Ok(if ["pt", "crew"].contains(&next) { 2 } else { 1 })
    }

    fn grade(&mut self, quality: Quality) -> Result<(), Problem> {
        match self.quality.replace(quality).filter(|&earlier| earlier != quality) {
            Some(earlier) => {
                Err(Problem::new(format!("it is both {} and {}", id_of(earlier), id_of(quality))))
            }
            None => Ok(()),
        }
    }

    /// The longest option that `words` start with. It has no id if the unit comes with it.
    fn option(&self, words: &[String]) -> Option<(usize, Option<&'c str>)> {
        let (known, index) = (self.known, self.index);
        let is_filler = |word: &String| BEARERS.contains(&word.as_str());
        (1..=words.len().min(LONGEST_NAME)).rev().find_map(|length| {
            let name = &words[..length];
            let id = match known.option(name) {
                Some(id) => Some(id),
                None if name.iter().all(is_filler) => return None,
                None if known.comes_with(name, index.catalogue) => None,
                None => {
                    let own = known.shortened_option(name).or_else(|| known.described_option(name));
                    Some(own.or_else(|| index.any_option(name))?)
                }
            };
            Some((length, id))
        })
    }

    fn unknown(&self, words: &[String]) -> Problem {
        let entry = self.known.entry;
        let may_be_meant = |grade: &&str| {
            self.quality.is_none() && words[0].starts_with(&grade[..1].to_lowercase())
        };
        let grades = words::GRADES.into_iter().filter(may_be_meant);
        let options = entry.options.values().map(|option| option.name.as_str());
        let problem = names::unknown("upgrade", &words.join(" "), options.chain(grades));
        Problem { cause: format!("{}: {}", entry.name, problem.cause), ..problem }
    }
}
