//! Reads one unit from the words of its row, in whatever order they come.

use sandtable_core::{Problem, names};

use super::rows::initial;
use crate::catalogue::{Entry, id_of};
use crate::lists::DraftUnit;
use crate::lists::draft::with_count;
use crate::lists::index::{Index, Known, Match};
use crate::lists::words::{self, BREAK, name_words};
use crate::setup::{MOST_MEN, Nation, Quality};

/// No unit or option has a name of more words.
const LONGEST_NAME: usize = 10;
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

/// What a row has said so far about its unit.
#[derive(Clone)]
pub struct Said<'i, 'c> {
    index: &'i Index<'c>,
    known: &'i Known<'c>,
    quality: Option<Quality>,
    men: Option<u32>,
    extra_men: Option<u32>,
    points: Option<u32>,
    /// How many such units there are.
    pub copies: u32,
    /// Each option's id and count. No count means that every man has it.
    options: Vec<(&'c str, Option<u32>)>,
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
            said.quality = words[start..end].iter().find_map(|word| words::quality(word));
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
        let options = variant.map(|id| (id, Some(1))).into_iter().collect();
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
                None => Some(known.shortened_option(name).or_else(|| index.any_option(name))?),
            };
            Some((length, id))
        })
    }

    fn unknown(&self, words: &[String]) -> Problem {
        let entry = self.known.entry;
        let grades =
            ["Inexperienced", "Regular", "Veteran"].into_iter().filter(|_| self.quality.is_none());
        let options = entry.options.values().map(|option| option.name.as_str());
        let problem = names::unknown("upgrade", &words.join(" "), options.chain(grades));
        Problem::new(format!("{}: {}", entry.name, problem.cause))
    }

    /// The unit, once everything has been said of it.
    pub fn finish(&mut self, nation: Nation) -> Result<DraftUnit, Problem> {
        let entry = self.known.entry;
        let men = self.size()?;
        if self.quality.is_none() && entry.qualities().count() > 1 {
            let usual = entry.qualities().next().map(id_of).unwrap_or_default();
            self.warnings.push(format!("{}: no grade is given, so it is {usual}", entry.name));
        }
        let size = men.unwrap_or(entry.men[0]);
        let mut options: Vec<(&str, u8)> = Vec::new();
        for &(id, count) in &self.options {
            let count = count.map_or(size, |count| count.try_into().unwrap_or(u8::MAX));
            let option = entry.options.get(id);
            let per_man = option.is_some_and(|option| option.per_man);
            if per_man && ![0, 1, size].contains(&count) {
                let cause =
                    format!("{}: `{id}` is for all {size} men or none, not {count}", entry.name);
                return Err(Problem::new(cause));
            }
            // A variant may be named both as the unit and as its upgrade.
            let repeated =
                option.is_some_and(|option| option.short.is_some()) && options.contains(&(id, 1));
            if count > 0 && !repeated {
                options.push((id, if per_man { 1 } else { count }));
            }
        }
        add_implied(entry, &mut options);
        Ok(DraftUnit {
            unit: if entry.nation == Some(nation) { entry.id.clone() } else { entry.full_id() },
            quality: self.quality.map(id_of),
            men,
            options: options.into_iter().map(|(id, count)| with_count(count, id)).collect(),
            points: self.points.and_then(|points| (points / self.copies.max(1)).try_into().ok()),
            ..DraftUnit::default()
        })
    }

    fn size(&mut self) -> Result<Option<u8>, Problem> {
        let Entry { name, men: [least, most], vehicle, .. } = self.known.entry;
        let men = self.men.or(self.extra_men.map(|extra| extra.saturating_add((*least).into())));
        match men {
            Some(2..) if vehicle.is_some() => {
                self.warnings
                    .push(format!("{name}: a vehicle has no men, so the number is ignored"));
            }
            None if least < most => {
                self.warnings.push(format!("{name}: no number of men is given, so it has {least}"))
            }
            _ => {}
        }
        let too_many = |_| Problem::new(format!("{name}: no unit has {} men", men.unwrap_or(0)));
        men.filter(|_| vehicle.is_none()).map(u8::try_from).transpose().map_err(too_many)
    }
}

/// Adds what an option is an upgrade of: the LMG under a Vickers K, the Marder III under its Ausf M.
fn add_implied<'c>(entry: &'c Entry, options: &mut Vec<(&'c str, u8)>) {
    for (id, count) in options.clone() {
        let Some(option) = entry.options.get(id) else { continue };
        let Some(replaced) = &option.instead_of else { continue };
        let base = entry.options.iter().find(|(base_id, base)| match &option.needs[..] {
            [] => base.main_weapon() == Some(replaced),
            [only] => {
                only == *base_id && (base.short.is_none() || option.name.contains(&base.name))
            }
            _ => false,
        });
        if let Some((base, _)) =
            base.filter(|(base, _)| options.iter().all(|(taken, _)| taken != base))
        {
            options.insert(0, (base, count));
        }
    }
}

fn count_in(word: &str) -> Option<u32> {
    words::times(word).or(words::number(word))
}

fn is_ordinal(word: &str) -> bool {
    ["st", "nd", "rd", "th"]
        .iter()
        .any(|end| word.strip_suffix(end).is_some_and(|number| number.parse::<u8>().is_ok()))
}
