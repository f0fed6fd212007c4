//! Reads one part of a row term by term, once its counts stand before what they count.

use std::ops::Range;

use sandtable_core::{Problem, names};

use super::details::{Part, count_of};
use super::terms::{Gear, Link, Placed, Term};
use super::{Bought, Count, Group, Said, Who};
use crate::typed::rows::Layout;
use crate::words::{self, Words};

/// What was read last.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Name,
    Size,
    Men,
    Gear,
    Other,
}

/// One part of a row, as it is being read.
struct Clause<'s, 'i, 'c> {
    said: &'s mut Said<'i, 'c>,
    words: &'s Words,
    part: Part,
    last: Last,
    /// What has come since.
    link: Option<Link>,
    /// The group that the next weapon would go to.
    bearer: Option<usize>,
    /// The row is about that group, so a comma does not end it.
    is_model: bool,
}

pub fn read<'c>(
    said: &mut Said<'_, 'c>,
    words: &Words,
    part: Part,
    terms: &[Placed<'c>],
) -> Result<(), Problem> {
    let last = if part == Part::AfterName { Last::Name } else { Last::Other };
    let mut clause = Clause { said, words, part, last, link: None, bearer: None, is_model: false };
    let mut rest = terms;
    while !rest.is_empty() {
        rest = &rest[clause.item(rest)?..];
    }
    Ok(())
}

impl<'c> Clause<'_, '_, 'c> {
    /// Reads the first thing that `terms` say, and returns how many of them that took.
    fn item(&mut self, terms: &[Placed<'c>]) -> Result<usize, Problem> {
        let ahead: Vec<Term> = terms.iter().take(3).map(|(term, _)| *term).collect();
        let (taken, last) = match ahead[..] {
            [Term::Link(link), ..] => {
                if link != Link::Comma || self.link.is_none_or(|it| it == Link::Open) {
                    self.link = Some(link);
                }
                if link == Link::Comma && !self.is_model {
                    self.bearer = None;
                }
                return Ok(1);
            }
            [Term::Grade(quality), ..] => (self.said.grade(quality).map(|()| 1)?, Last::Other),
            [Term::Number(price), Term::Points, ..] | [Term::Points, Term::Number(price), ..] => {
                return Ok(self.price(price, 2));
            }
            [Term::Points, Term::Link(Link::Open), Term::Number(price)] => {
                return Ok(self.price(price, 3));
            }
            [Term::Free, ..] => return Ok(self.price(0, 1)),
            [Term::Each, ..] => {
                self.said.is_priced_each |= self.last != Last::Gear && self.said.points.is_some();
                return Ok(1);
            }
            [Term::Nickname, ..] => {
                self.said.nickname = Some(self.words.typed(terms[0].1.clone()).into());
                return Ok(1);
            }
            [Term::Arm, ..] if self.part != Part::Below => {
                let arm = self.words.typed(terms[0].1.clone());
                self.said.warn(format!("`{arm}` changes nothing for it"));
                return Ok(1);
            }
            _ => self.counted(terms)?,
        };
        (self.last, self.link) = (last, None);
        Ok(taken)
    }

    /// Reads men or an upgrade, with any count before them, or else a number that stands alone.
    fn counted(&mut self, terms: &[Placed<'c>]) -> Result<(usize, Last), Problem> {
        let term = |at: usize| terms.get(at).map(|(term, _)| *term);
        let mut at = usize::from(term(0) == Some(Term::Extra));
        let count = match term(at) {
            Some(Term::All) => Count::All,
            other => other.and_then(count_of).map_or(Count::Unstated, Count::Is),
        };
        at += usize::from(count != Count::Unstated);
        // Between them may stand "extra" and the grade: "2 additional Veteran men".
        let before_grade = at + usize::from(term(at) == Some(Term::Extra));
        let is_extra = term(0) == Some(Term::Extra) || before_grade > at;
        at = before_grade;
        if let (Some(Term::Grade(quality)), Some(Term::Man(_))) = (term(at), term(at + 1)) {
            self.said.grade(quality)?;
            at += 1;
        }
        let is_unnamed = self.part == Part::BeforeName && term(at) != Some(Term::Man(Who::Men));
        let is_builders = self.said.context.layout != Layout::Typed;
        let is_armed_next = matches!(term(at + 2), Some(Term::Link(Link::With) | Term::Gear(_)));
        let (length, last) = match (term(at), term(at + 1), count) {
            _ if is_unnamed && at == 1 => return self.number(&terms[0]).map(|last| (1, last)),
            (Some(Term::Gear(gear)), Some(Term::Man(who)), _)
                if who != Who::Leader || count == Count::Unstated && !is_armed_next =>
            {
                let who = if who == Who::Men { Who::Soldier } else { who };
                self.men(if is_extra { Who::Extra } else { who }, count)?;
                match (who, gear) {
                    (Who::Loader, Gear::Option(id)) => self.said.loaded.push(id),
                    _ => self.gear(gear, Count::Unstated, &terms[at].1, true),
                }
                (2, Last::Men)
            }
            (Some(Term::Gear(gear)), _, Count::Is(men))
                if self.is_size(&terms[0], men, gear, &terms[at].1) =>
            {
                self.said.men = Some(men);
                (0, Last::Size)
            }
            (Some(Term::Gear(gear)), ..) => {
                self.gear(gear, count, &terms[at].1, false);
                (1, Last::Gear)
            }
            (Some(Term::Man(_) | Term::Itself), ..) => {
                let is_title = |it: &&Placed| matches!(it.0, Term::Man(_) | Term::Itself);
                let title: Vec<Term> =
                    terms[at..].iter().take_while(is_title).map(|it| it.0).collect();
                (title.len(), self.titled(&title, count, is_extra, &terms[at].1)?)
            }
            (Some(Term::Link(Link::With)), Some(Term::Gear(gear)), Count::All | Count::Is(_)) => {
                if count == Count::All || is_builders {
                    self.gear(gear, count, &terms[at + 1].1, false);
                    (2, Last::Gear)
                } else {
                    (0, self.men(if is_extra { Who::Extra } else { Who::Men }, count)?)
                }
            }
            (Some(Term::Unknown | Term::Arm), ..) => (1, self.unknown(count, &terms[at].1)?),
            (_, _, Count::Is(_)) if is_extra => (0, self.men(Who::Extra, count)?),
            (_, _, Count::Is(_)) => return self.number(&terms[0]).map(|last| (1, last)),
            _ => return Err(self.left_over(&terms[0].1)),
        };
        Ok((at + length, last))
    }

    /// Whether `number` is the unit's size and not a count of `gear`: "Regular 10 LMG".
    fn is_size(&self, number: &Placed, men: u32, gear: Gear, span: &Range<usize>) -> bool {
        let said = &*self.said;
        let is_one = |id| said.option(id).is_some_and(|it| !it.per_man) && men > said.limit(id);
        matches!((number.0, gear), (Term::Number(_), Gear::Option(id)) if is_one(id))
            && !self.words.is_plural(span.end - 1)
            && self.link.is_none()
            && said.men.is_none()
            && said.groups.is_empty()
            && said.is_squad()
            && said.sizes().contains(&men)
    }

    /// Reads words for men, such as "squad leader" or the unit's own name.
    fn titled(
        &mut self,
        title: &[Term],
        count: Count,
        is_extra: bool,
        span: &Range<usize>,
    ) -> Result<Last, Problem> {
        let named =
            title.iter().filter_map(|it| if let Term::Man(who) = it { Some(*who) } else { None });
        let is_one = matches!(count, Count::Unstated | Count::Is(1));
        let who = match named.max() {
            _ if is_extra => Who::Extra,
            Some(who) => who,
            None if self.part == Part::Below && self.is_second_unit(span, is_one) => {
                return Err(self.left_over(span));
            }
            None if self.said.is_led_alone() && self.part == Part::Below && is_one => Who::Leader,
            None if is_one && (self.part != Part::Below || !self.said.is_squad()) => {
                return Ok(self.last);
            }
            None if self.said.is_vehicle() => return Err(self.left_over(span)),
            None => Who::Soldier,
        };
        self.men(who, count)
    }

    /// Whether the unit's name, on a row below it, may as well start another of the same.
    fn is_second_unit(&self, span: &Range<usize>, is_one: bool) -> bool {
        let is_typed = self.said.context.layout == Layout::Typed;
        let is_whole =
            self.said.found.is_some_and(|it| it.known.is_called(&self.words[span.clone()]));
        words::has(self.words, &["squad"]) && !words::has(self.words, &["leader"])
            || is_typed && is_whole && (is_one || !self.said.is_squad())
    }

    fn men(&mut self, who: Who, count: Count) -> Result<Last, Problem> {
        let count = match count {
            Count::Is(count) => count,
            Count::Unstated => 1,
            // "All men with SMGs".
            Count::All => {
                self.said.is_all_next = true;
                return Ok(Last::Men);
            }
        };
        let is_joined = matches!(self.link, Some(Link::And | Link::Plus | Link::With));
        let adds = match self.last {
            Last::Name | Last::Other if self.said.is_led_alone() => is_joined,
            Last::Name | Last::Other | Last::Size => {
                self.link == Some(Link::Plus) && self.said.groups.is_empty()
            }
            _ => false,
        };
        let who = if adds && [Who::Men, Who::Soldier].contains(&who) { Who::Extra } else { who };
        self.is_model |= self.part == Part::Below && self.last == Last::Other && who != Who::Men;
        self.bearer = Some(self.said.groups.len());
        let is_below = self.part == Part::Below;
        self.said.groups.push(Group { who, count, is_joined, is_below, gear: Vec::new() });
        Ok(Last::Men)
    }

    /// `is_title` if the men are named after it, as an LMG gunner is.
    fn gear(&mut self, gear: Gear<'c>, count: Count, span: &Range<usize>, is_title: bool) {
        let count = if std::mem::take(&mut self.said.is_all_next) { Count::All } else { count };
        let bearer = self.bearer.filter(|&bearer| is_title || self.goes_to(bearer, gear));
        self.bearer = bearer;
        self.is_model |= self.part == Part::Below && bearer.is_some() && self.last == Last::Men;
        let typed = self.words.typed(span.clone()).to_owned();
        let mut bought = Bought { gear, count, is_loose: bearer.is_none(), typed };
        if let Some(group) = bearer.map(|bearer| &mut self.said.groups[bearer]) {
            // "LMG Gunner: LMG".
            if group.gear.contains(&gear) && gear != Gear::Other {
                return;
            }
            group.gear.push(gear);
            let men = group.count;
            if count == Count::Unstated {
                bought.count = Count::Is(if is_title { men } else { self.share(gear, men, span) });
            }
        }
        self.said.bought.push(bought);
    }

    /// Whether `gear` is carried by the men just named.
    fn goes_to(&self, bearer: usize, gear: Gear) -> bool {
        let group = &self.said.groups[bearer];
        let is_second_weapon = self.said.is_main_weapon(gear)
            && group.gear.iter().any(|&own| own != gear && self.said.is_main_weapon(own));
        match self.link {
            _ if self.is_model => true,
            _ if is_second_weapon => false,
            Some(Link::With) => true,
            Some(Link::Open) | None if group.who == Who::Men => self.part == Part::Below,
            Some(Link::Open) | None => true,
            Some(Link::And | Link::Plus | Link::Comma) => !group.gear.is_empty(),
        }
    }

    /// How many of `gear` there are in "10 men with an LMG" and in "2 men with SMGs".
    fn share(&mut self, gear: Gear, men: u32, span: &Range<usize>) -> u32 {
        let is_typed = self.said.context.layout == Layout::Typed;
        let is_whole_unit = men >= *self.said.sizes().start() && men > 2 && is_typed;
        let Gear::Option(id) = gear else { return men };
        let is_per_man = self.said.option(id).is_some_and(|option| option.per_man);
        if !is_whole_unit || is_per_man || self.words.is_plural(span.end - 1) {
            return men;
        }
        if men > self.said.limit(id) {
            return 1;
        }
        let typed = self.words.typed(span.clone());
        self.said.warn(format!("`{typed}` is taken to be for each of {men} men"));
        men
    }

    /// Reads a number that counts no men and no upgrade.
    fn number(&mut self, (term, span): &Placed) -> Result<Last, Problem> {
        let said = &mut *self.said;
        let number = count_of(*term).unwrap_or_default();
        let is_added = matches!(self.link, Some(Link::Plus | Link::And));
        let has_size = said.men.is_some() || said.groups.iter().any(|it| it.who != Who::Leader);
        let is_small = number <= *said.sizes().end() || number < said.least_price();
        let is_count = self.part == Part::BeforeName
            || matches!(term, Term::Times { .. }) && self.part != Part::Size;
        if is_count {
            let is_ours =
                said.count.is_none() && self.last != Last::Gear && self.part != Part::Below;
            // A builder writes "1x Regular".
            match (is_ours, number) {
                (true, _) => said.count = Some(number),
                (false, 1) => {}
                (false, _) if self.part == Part::BeforeName && said.men.is_none() => {
                    said.men = Some(number);
                }
                (false, _) => return Err(self.left_over(span)),
            }
            return Ok(self.last);
        }
        // Easy Army follows the grade with the price, which for a mob could pass for its size.
        let is_in_price_column = said.context.layout == Layout::EasyArmy
            && self.part == Part::AfterName
            && said.quality.is_some()
            && said.points.is_none();
        match self.last {
            // The price of an upgrade: "LMG +15".
            Last::Gear if self.link == Some(Link::Plus) || self.part == Part::Below => {}
            Last::Size if is_added && is_small => said.men = said.men.map(|men| men + number),
            Last::Name | Last::Men | Last::Other if is_added && is_small => {
                return self.men(Who::Men, Count::Is(number));
            }
            // "Infantry Squad 2".
            Last::Name
                if self.link.is_none() && said.is_squad() && number < *said.sizes().start() => {}
            _ if said.is_vehicle() && number <= 1 => {}
            _ if is_in_price_column => said.points = Some(number),
            _ if self.part == Part::Size || is_small && !has_size && !said.is_vehicle() => {
                let is_last = self.part == Part::AfterName && span.end == self.words.len();
                // Shirkers and unarmed men cost less than the unit's usual price.
                if is_last
                    && said.found.is_some()
                    && number.saturating_mul(3) >= said.least_price() * 2
                {
                    said.warn(format!("`{number}` is taken for its men, and not for its price"));
                }
                said.men = Some(number);
                return Ok(Last::Size);
            }
            _ if said.points.is_none()
                && number > *said.sizes().end().min(&9)
                && number.saturating_mul(2) >= said.least_price() =>
            {
                said.points = Some(number)
            }
            _ if number == 0 && said.points.is_none() => said.points = Some(0),
            _ => return Err(self.left_over(span)),
        }
        Ok(Last::Other)
    }

    /// The parts of a unit may have prices too, and the greatest is the whole.
    fn price(&mut self, price: u32, taken: usize) -> usize {
        let said = &mut *self.said;
        let follows_part = [Last::Gear, Last::Men].contains(&self.last);
        let is_part = self.link == Some(Link::Plus) && self.last != Last::Name
            || follows_part
                && said.found.is_some()
                && price.saturating_mul(3) < said.least_price() * 2
            || self.part == Part::Below && (said.points.is_some() || self.is_model);
        if !is_part {
            said.points = said.points.max(Some(price));
            self.last = Last::Other;
        }
        self.link = None;
        taken
    }

    /// A unit that we do not know may have anything, and a builder has rules that we lack.
    fn unknown(&mut self, count: Count, span: &Range<usize>) -> Result<Last, Problem> {
        let typed = self.words.typed(span.clone());
        let said = &mut *self.said;
        let is_trusted = said.context.layout != Layout::Typed && said.points.is_some();
        let Some(known) = said.found.map(|found| found.known).filter(|_| !is_trusted) else {
            said.bought.push(Bought {
                gear: Gear::Unknown,
                count,
                is_loose: true,
                typed: typed.into(),
            });
            return Ok(Last::Gear);
        };
        let options = &known.entry.options;
        let meant = known.shortened_options(&self.words[span.clone()]);
        if meant.len() > 1 {
            let all: Vec<&str> = meant.iter().map(|id| options[id].name.as_str()).collect();
            return Err(said.problem(format!("`{typed}` could be {}; say which", all.join(" or "))));
        }
        let grades = words::GRADES.into_iter().filter(|_| said.quality.is_none());
        let choices = options.values().map(|option| option.name.as_str()).chain(grades);
        let problem = names::unknown("upgrade", typed, choices);
        Err(Problem { kind: problem.kind, ..said.problem(problem.cause) })
    }

    fn left_over(&self, span: &Range<usize>) -> Problem {
        let typed = self.words.typed(span.clone());
        let is_number = typed.contains(|letter: char| letter.is_numeric());
        let help = if is_number { "; say what it counts, such as men or pts" } else { "" };
        self.said.problem(format!("`{typed}` is left over{help}"))
    }
}
