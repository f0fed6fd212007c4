//! Finds the name in a row that starts a unit.

use std::ops::Range;

use sandtable_bolt_action::content::catalogue::answers_to;
use sandtable_bolt_action::model::MOST_MEN;
use sandtable_core::Problem;

use super::Context;
use super::terms::is_keyword;
use crate::DraftUnit;
use crate::index::{Fit, Match};
use crate::typed::headings::is_section;
use crate::typed::rows::Row;
use crate::words::{self, BREAK, Words, has, is_filler};

/// No unit or option has a name of more words.
pub const LONGEST_NAME: usize = 14;

pub struct Head<'i, 'c> {
    /// Where the details that stand before the name start, after any label.
    pub lead: usize,
    pub name: Range<usize>,
    /// The units that it could be. With none, we do not know the name.
    pub found: Vec<Match<'i, 'c>>,
    pub fit: Option<Fit>,
    /// The fields of an army file that the row ends with.
    pub fields: Option<DraftUnit>,
}

impl<'i, 'c> Head<'i, 'c> {
    pub fn of(row: &Row, context: Context<'i, 'c>) -> Result<Self, Problem> {
        let words = &row.words;
        let fields = row.fields.as_deref().map(fields).transpose()?;
        if let Some(given) = fields.as_ref().filter(|given| !given.unit.is_empty()) {
            let entry = context.index.catalogue.any_entry(Some(context.nation), &given.unit)?;
            let mut all = context.index.list(entry.nation.unwrap_or(context.nation));
            let known = all.find(|known| known.entry.id == entry.id);
            let found = Vec::from_iter(known.map(|known| Match { known, variant: None }));
            let end = (0..words.len()).find(|&at| [":", "\t"].contains(&words.typed_word(at)));
            let name = 0..end.unwrap_or(words.len());
            return Ok(Head { lead: 0, name, found, fit: Some(Fit::Exact), fields });
        }
        let plain = Head::at(words, 0, context);
        // "HQ: Platoon Commander", "Squad 2 - Rangers".
        let label = words.phrase_end(0);
        let is_label = is_section(&words[..label]) && !plain.is_exact()
            || is_section(&words[..label]) && words.typed_word(label) == ":";
        let labelled = is_label.then(|| Head::at(words, (label + 1).min(words.len()), context));
        let is_unit = |head: &Head| {
            let is_kit = || is_upgrade(&words[head.name.clone()], &plain.found, context);
            head.is_known() && (!plain.is_known() || head.is_exact() && !is_kit())
                || !plain.is_known() && !head.name.is_empty() && words.typed_word(label) == ":"
        };
        Ok(Head { fields, ..labelled.filter(is_unit).unwrap_or(plain) })
    }

    /// The name of a unit that a platoon's heading goes on to, if it does.
    pub fn later_in<'r>(row: &'r Row, context: Context<'i, 'c>) -> Option<&'r str> {
        let words = &row.words;
        let platoon = words.iter().position(|word| word == "platoon")?;
        let starts =
            (platoon..words.len()).filter(|&at| [":", ","].contains(&words.typed_word(at)));
        let mut heads = starts.take(LONGEST_NAME).map(|at| Head::at(words, at + 1, context));
        let is_unit = |head: &Head| head.is_exact() && words.at(head.name.end) != "platoon";
        heads.find(is_unit).map(|head| words.typed(head.name))
    }

    /// The longest known name wins, even if its first words could be a count or a grade.
    fn at(words: &Words, lead: usize, context: Context<'i, 'c>) -> Self {
        let mut starts = vec![lead];
        while let Some(&last) = starts.last().filter(|&&last| last < words.len()) {
            match words.quotation(last).filter(|&end| end < words.phrase_end(last)) {
                _ if is_lead(words, last) => starts.push(last + 1),
                Some(end) if end > last => starts.push(end),
                _ => break,
            }
        }
        starts.truncate(LONGEST_NAME);
        let first = starts.iter().copied().find(|&at| !is_lead(words, at)).unwrap_or(words.len());
        // No name starts with more than two words that could be details.
        starts.retain(|&start| start + 2 >= first);
        let mut named: Vec<Named> =
            starts.iter().filter_map(|&start| longest_name(words, start, context)).collect();
        // "Veteran Squad, SMG" is no SMG Squad.
        if let Some(whole) = named.iter().position(|it| is_before_upgrade(words, it, context)) {
            named.truncate(whole + 1);
        }
        let best = named.into_iter().min_by_key(|(name, ..)| std::cmp::Reverse(name.end));
        let ends = |(name, _, found): &Named<'i, 'c>| !runs_on(words, name, &found[0], context);
        let best = best.map(|named| qualified(words, named, context)).filter(ends);
        if let Some((name, fit, found)) =
            best.or_else(|| after_arm(words, first, context).filter(ends))
        {
            let is_in_doubt = is_number(words.at(name.end - 1)) && words.is_plural(name.end - 1);
            let typed = words.typed(name.clone());
            let found = if is_in_doubt { found } else { as_written(typed, found) };
            return Head { lead, name, found, fit: Some(fit), fields: None };
        }
        let is_detail = |&at: &usize| {
            let word = words.at(at);
            [BREAK, "with"].contains(&word)
                || words::quality(word).is_some()
                || words::times(word).is_some()
                || words::number(word).is_some() && ["men", "pt"].contains(&words.at(at + 1))
        };
        let end = (first..words.len()).find(is_detail).unwrap_or(words.len());
        Head { lead, name: first..end, found: Vec::new(), fit: None, fields: None }
    }

    pub fn is_known(&self) -> bool {
        !self.found.is_empty()
    }

    pub fn is_exact(&self) -> bool {
        self.fit == Some(Fit::Exact)
    }

    pub fn is_squad(&self) -> bool {
        self.found.iter().any(|found| found.known.is_squad())
    }

    pub fn is_all_of(&self, row: &Row) -> bool {
        self.name.end == row.words.len()
    }

    /// Whether the name is exactly one that we know, and goes on after `word`.
    pub fn has_word(&self, row: &Row, word: &str) -> bool {
        self.is_exact()
            && has(&row.words[self.name.clone()], &[word])
            && row.words.at(self.name.end - 1) != word
    }
}

fn fields(braces: &str) -> Result<DraftUnit, Problem> {
    let wrong = |why: toml::de::Error| Problem::new(format!("in the braces, {}", why.message()));
    let value: toml::Value = braces.parse().map_err(wrong)?;
    let mut table: toml::Table = value.try_into().map_err(wrong)?;
    table.entry("unit").or_insert("".into());
    table.try_into().map_err(wrong)
}

/// Whether the word at `at` may stand before a name.
fn is_lead(words: &Words, at: usize) -> bool {
    let word = words.at(at);
    let is_count = |number| number as usize <= MOST_MEN;
    // "US Veteran Infantry Squad".
    let is_before_grade = || {
        words::quality(words.at(at + 1)).is_some()
            && at + 2 < words.len()
            && !is_lead(words, at + 2)
    };
    [BREAK, "men", "pt", "a", "an", "free"].contains(&word)
        || words::nation(word).is_some() && is_before_grade()
        || words::quality(word).is_some()
        || words::times(word).is_some()
        || words::is_ordinal(word)
        || words::number(word).is_some_and(|number| is_count(number) || words.at(at + 1) == "pt")
}

type Named<'i, 'c> = (Range<usize>, Fit, Vec<Match<'i, 'c>>);

fn longest_name<'i, 'c>(
    words: &Words,
    start: usize,
    context: Context<'i, 'c>,
) -> Option<Named<'i, 'c>> {
    let is_small = |word| words::number(word).is_some_and(|it| it as usize <= MOST_MEN);
    if [BREAK, "men", "pt"].contains(&words.at(start)) || words::times(words.at(start)).is_some() {
        return None;
    }
    let starts_grade =
        |&at: &usize| words.at(at) == BREAK && words::quality(words.at(at + 1)).is_some();
    let latest = words.len().min(start + LONGEST_NAME);
    (start + 1..=(start..latest).find(starts_grade).unwrap_or(latest)).rev().find_map(|end| {
        let name = &words[start..end];
        let last = words.at(end - 1);
        let is_price = words::number(last).is_some() && words.at(end) == "pt";
        if is_price || is_filler(last) && !["squad", "team", "unit", "men", "war"].contains(&last) {
            return None;
        }
        let (fit, mut found) = context.index.best_fit(context.nation, name)?;
        // "KV-1s" may be the plural, or the KV-1S.
        if is_number(last) && words.is_plural(end - 1) {
            let lettered = context.index.best_fit(context.nation, &[name, &["s".into()]].concat());
            found.extend(lettered.filter(|it| it.0 == Fit::Exact).into_iter().flat_map(|it| it.1));
        }
        let is_graded = |word| words::quality(word).is_some();
        if name.iter().all(|word| is_graded(word) || ["men", BREAK].contains(&word.as_str())) {
            return None;
        }
        let is_in_one_piece = !has(name, &[BREAK, "with"])
            && !has(&name[..name.len() - 1], &["squad", "team"])
            && !is_graded(words.at(start))
            && !is_graded(last);
        let is_spelt = |own: &str| {
            answers_to([own], words.typed(start..end)) && !has_list_marks(words, start..end, own)
        };
        let is_listed = |it: &Match| it.known.entry.names().chain([it.name()]).any(is_spelt);
        let is_taken = match fit {
            // The catalogue's own spelling is a name whatever it holds.
            _ if found.iter().any(is_listed) => true,
            _ if is_small(words.at(start))
                || last == "men" && end - start > 1 && is_small(words.at(end - 2)) =>
            {
                false
            }
            Fit::Exact => !parts_details(words, start..end),
            Fit::Whole | Fit::Shortened => is_in_one_piece && !name.iter().all(|it| is_number(it)),
            Fit::AnyMark => {
                let is_called_mark = has(name, &["mk", "ausf"]);
                is_in_one_piece
                    && (is_called_mark || !name.iter().any(|it| is_small(it) || it == "r"))
            }
        };
        is_taken.then_some((start..end, fit, found))
    })
}

/// Whether `phrase` is a weapon, or an option of one of `found`.
fn is_upgrade(phrase: &[String], found: &[Match], context: Context) -> bool {
    let is_option = |it: &Match| it.known.option_called(phrase).is_some();
    context.index.weapon(phrase).is_some()
        || !has(phrase, &["squad"]) && found.iter().any(is_option)
}

/// Whether the name is exactly one that we know, and the next phrase is an upgrade for it.
fn is_before_upgrade(words: &Words, (name, fit, found): &Named, context: Context) -> bool {
    *fit == Fit::Exact
        && words.at(name.end) == BREAK
        && is_upgrade(&words[name.end + 1..words.phrase_end(name.end + 1)], found, context)
}

/// The name that follows an arm of service or an upgrade: "Airborne Medic", "Command Panther".
fn after_arm<'i, 'c>(
    words: &Words,
    first: usize,
    context: Context<'i, 'c>,
) -> Option<Named<'i, 'c>> {
    const LONGEST: usize = 3;
    (first + 1..words.phrase_end(first).min(first + LONGEST + 1)).find_map(|start| {
        let (name, fit, found) = longest_name(words, start, context)?;
        let (before, known) = (&words[first..start], found[0].known);
        let is_option = known.shortened_option(before).is_some_and(|id| {
            let option = &known.entry.options[id];
            option.weapon.is_none() && option.more_mounts.is_empty()
        });
        let is_arm = super::Said::new(Some(found[0]), context).is_arm_of_service(before);
        (fit < Fit::Shortened && (is_option || is_arm)).then_some((name, fit, found))
    })
}

fn is_number(word: &str) -> bool {
    words::number(word).is_some()
}

/// Whether a comma or a tab parts `span`, where `name` has none: "Tiger, I".
fn has_list_marks(words: &Words, span: Range<usize>, name: &str) -> bool {
    let is_mark = |at| [",", ";", "\t", "|", ":"].contains(&words.typed_word(at));
    span.into_iter().any(|at| is_mark(at) && !name.contains(words.typed_word(at)))
}

/// Whether a break in `span` comes before a number or a grade's initial, which is then no part
/// of the name: "Tiger, 2". In brackets, a number is: "T-34 (85)".
fn parts_details(words: &Words, span: Range<usize>) -> bool {
    span.clone().filter(|&at| words.at(at) == BREAK).any(|at| {
        let next = words.at(at + 1);
        let is_bracketed = words.typed_word(at) == "(";
        next == "men"
            || !is_bracketed && (is_number(next) || ["i", "r", "v"].contains(&next))
            || at + 1 < span.end && words.phrase_end(at + 1) > span.end && !is_bracketed
    })
}

/// Adds the next phrase to a name, if it says which unit is meant: "Observer (air)", "Stuart, M5".
fn qualified<'i, 'c>(
    words: &Words,
    (name, fit, found): Named<'i, 'c>,
    context: Context<'i, 'c>,
) -> Named<'i, 'c> {
    if words.at(name.end) != BREAK {
        return (name, fit, found);
    }
    let end = words.phrase_end(name.end + 1);
    let phrase = &words[name.end + 1..end];
    // "M4A3 (76)" has a calibre, and "Squad (10)" a size.
    let is_calibre = words.typed_word(name.end) == "("
        && matches!(phrase, [only] if words::number(only).is_some_and(|it| it as usize > MOST_MEN));
    let is_detail = phrase.len() > LONGEST_NAME
        || phrase.iter().any(|word| is_keyword(word))
        || phrase.iter().all(|word| is_number(word) || word.len() == 1 || is_filler(word))
        || context.index.weapon(phrase).is_some()
        || found.iter().any(|it| it.known.option_called(phrase).is_some());
    if is_detail && !is_calibre {
        return (name, fit, found);
    }
    match context.index.best_fit(context.nation, &words[name.start..end]) {
        Some((fit, narrower)) if fit != Fit::AnyMark => (name.start..end, fit, narrower),
        _ => (name, fit, found),
    }
}

/// Whether the name goes on in words that we do not know, as "Sherman Jumbo" and "Matilda I" do.
fn runs_on<'i, 'c>(
    words: &Words,
    name: &Range<usize>,
    found: &Match<'i, 'c>,
    context: Context<'i, 'c>,
) -> bool {
    let next = words.at(name.end);
    let entry = found.known.entry;
    if next.is_empty() || next == BREAK || ["squad", "team"].contains(&words.at(name.end - 1)) {
        return false;
    }
    match words::number(next) {
        Some(number)
            if words.phrase_end(name.end) == name.end + 1 || !is_counted(words, name.end) =>
        {
            let is_size =
                (entry.men[0].into()..=entry.men[1].into()).contains(&number) && number > 0;
            let mut prices = entry.qualities().filter_map(|quality| entry.points.of(quality));
            !is_size && !prices.any(|price| i64::from(price) == i64::from(number))
        }
        Some(_) => false,
        None => !super::Said::new(Some(*found), context).starts_detail(words, name.end),
    }
}

/// Whether the number at `at` is followed by what it counts.
fn is_counted(words: &Words, at: usize) -> bool {
    let next = words.at(at + 1);
    words::quality(next).is_none() && !is_number(next) && words::times(next).is_none()
}

/// Synonyms can make two names alike, and then the one that is spelt as typed is meant.
fn as_written<'i, 'c>(typed: &str, found: Vec<Match<'i, 'c>>) -> Vec<Match<'i, 'c>> {
    let only = |is: &dyn Fn(&Match) -> bool| {
        let kept: Vec<Match> = found.iter().filter(|it| is(it)).copied().collect();
        (kept.len() == 1).then_some(kept)
    };
    only(&|it| answers_to([it.name()], typed))
        .or_else(|| only(&|it| it.variant.is_none() && answers_to(it.known.entry.names(), typed)))
        .unwrap_or(found)
}
