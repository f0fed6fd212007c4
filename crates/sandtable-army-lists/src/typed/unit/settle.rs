//! Chooses among the readings of a unit's rows, once they are all read.

use sandtable_bolt_action::content::catalogue::{answers_to, id_of};
use sandtable_core::{Problem, names};

use super::{Block, Bought, Context, Count, MOST_READINGS, Said};
use crate::DraftUnit;
use crate::builders::Unknown;
use crate::draft::with_count;
use crate::index::Fit;
use crate::typed::rows::Layout;
use crate::words::{has, name_words};

pub struct Finished {
    pub unit: DraftUnit,
    pub copies: u32,
    pub warnings: Vec<String>,
}

/// One unit that the rows could be.
struct Outcome<'i, 'c> {
    said: Said<'i, 'c>,
    unit: DraftUnit,
    copies: u32,
    /// What we would charge for one.
    price: i32,
}

impl<'i, 'c> Block<'_, 'i, 'c> {
    pub fn finish(mut self) -> Result<Finished, Problem> {
        let mut outcomes = Vec::new();
        let mut first = None;
        for said in std::mem::take(&mut self.readings) {
            if said.found.is_none() {
                return self.unknown(said);
            }
            match self.outcomes(said) {
                Ok(all) => outcomes.extend(all),
                Err(problem) => first = first.or(Some(problem)),
            }
        }
        if let Some(problem) = first.filter(|_| outcomes.is_empty()) {
            return Err(problem);
        }
        let Outcome { mut said, mut unit, mut copies, price } = self.choose(outcomes)?;
        if let Some(found) =
            said.found.filter(|_| self.candidates > 1 || self.fit >= Some(Fit::Shortened))
        {
            said.warnings.insert(0, format!("`{}` is taken to mean {}", self.name, found.name()));
        }
        unit.points = said.price_of_one(copies, Some(price)).and_then(|it| it.try_into().ok());
        let is_each =
            unit.points.map(i64::from) == said.points.map(i64::from) && said.points.is_some();
        if is_each && copies > 1 && !said.is_priced_each && self.row.cells.count.is_none() {
            said.warn(format!("there are {copies} of it, and its price is taken to be for each"));
        }
        let country = said.context.index.catalogue.nations.get(&said.context.nation);
        let free = country.and_then(|country| country.free_unit.as_ref());
        if unit.points == Some(0) && free.is_some_and(|free| free.unit == unit.unit) {
            // The national rule adds it.
            (copies, said.warnings) = (copies.saturating_sub(1), Vec::new());
        }
        Ok(Finished { unit: self.with_fields(unit, &said)?, copies, warnings: said.warnings })
    }

    fn outcomes(&self, mut said: Said<'i, 'c>) -> Result<Vec<Outcome<'i, 'c>>, Problem> {
        let mut sizes = said.possible_sizes()?;
        let copies = self.copies(&mut said, &mut sizes)?;
        if sizes.iter().any(|size| said.sizes().contains(size)) {
            sizes.retain(|size| said.sizes().contains(size));
        }
        let Some(entry) = said.entry() else { return Ok(Vec::new()) };
        let sizes =
            if sizes.is_empty() { vec![None] } else { sizes.into_iter().map(Some).collect() };
        let outcome = |men| {
            let mut said = said.clone();
            let (unit, price) = said.unit(entry, men)?;
            Ok(Outcome { said, unit, copies, price })
        };
        sizes.into_iter().map(outcome).collect()
    }

    /// How many such units there are. The count beside the name may turn out to be of its men.
    fn copies(&self, said: &mut Said, sizes: &mut Vec<u32>) -> Result<u32, Problem> {
        let Some(count) = said.count.filter(|&count| count != 1) else { return Ok(1) };
        if count == 0 {
            return Err(said.problem("there are none of it; take the line out".into()));
        }
        let words = name_words(self.name);
        let says_squad = has(&words, &["squad", "team"]);
        let says_squads = says_squad && self.is_plural;
        let (least, most) = said.sizes().into_inner();
        // A builder never lists two units as one, and a Qty column may hold either number.
        let is_builders = said.context.layout == Layout::Roster && said.points.is_some();
        let could_be_men = (least..=most).contains(&count) && !says_squads && said.found.is_some();
        if could_be_men && is_builders && sizes.iter().all(|&size| size == count) {
            *sizes = vec![count];
            return Ok(1);
        }
        if !could_be_men || !sizes.is_empty() {
            return Ok(count);
        }
        if said.is_squad() && (!says_squad || self.row.cells.count.is_some()) {
            *sizes = vec![count];
            return Ok(1);
        }
        let is_priced_as_one =
            said.points.is_some_and(|it| it < said.least_price().saturating_mul(count));
        match (said.is_squad() || self.row.cells.count.is_some(), is_priced_as_one) {
            (true, true) => {
                *sizes = vec![count];
                Ok(1)
            }
            (true, false) if said.points.is_none() || said.is_squad() => Err(said.problem(format!(
                "{count} could be the number of men or of units; write `{count} men`, or `{count}x` and their size"
            ))),
            _ => Ok(count),
        }
    }

    /// The only outcome, or the only one at the stated price, or the one that usually has that name.
    fn choose(&self, mut all: Vec<Outcome<'i, 'c>>) -> Result<Outcome<'i, 'c>, Problem> {
        let is_at_price = |it: &Outcome| {
            it.said.price_of_one(it.copies, Some(it.price)).map(i64::from) == Some(it.price.into())
        };
        let has_grade = |it: &Outcome| it.said.has_grade() == Some(true);
        let is_usual = |it: &Outcome| {
            let short = it.said.entry().and_then(|entry| entry.short.as_deref());
            short.is_some_and(|short| name_words(short) == name_words(self.name))
        };
        let tests: [&dyn Fn(&Outcome) -> bool; 3] = [&is_at_price, &is_usual, &has_grade];
        for suits in tests {
            if all.iter().any(suits) {
                all.retain(suits);
            }
        }
        let found = || all.iter().flat_map(|it| it.said.found);
        let mut names: Vec<String> = found().map(|it| it.name().into()).collect();
        if names.windows(2).any(|pair| pair[0] == pair[1]) {
            // Two entries may share a variant, such as Horses.
            names = found().map(|it| it.known.entry.name.clone()).collect();
        }
        match &all[..] {
            [_] => Ok(all.remove(0)),
            [one, other] if names[0] == names[1] => {
                let [fewer, more] = [one, other].map(|it| it.unit.men.unwrap_or_default());
                Err(one.said.problem(format!(
                    "it could have {fewer} men or {more}; give its whole size first, as `{more} men`"
                )))
            }
            _ => Err(self.ambiguous(names)),
        }
    }

    pub(super) fn ambiguous(&self, mut names: Vec<String>) -> Problem {
        names.dedup();
        if names.len() > MOST_READINGS {
            names.splice(MOST_READINGS.., ["others".into()]);
        }
        Problem::new(format!("`{}` could be {}; say which", self.name, names.join(" or ")))
    }

    /// With a price it gets a stand-in. Without one it stays as typed, for the player to resolve.
    fn unknown(&self, mut said: Said) -> Result<Finished, Problem> {
        let Context { index, nation, .. } = said.context;
        let mut sizes = said.possible_sizes()?;
        let copies = self.copies(&mut said, &mut sizes)?;
        let men = sizes.last().map(|&men| u8::try_from(men).unwrap_or(u8::MAX));
        let count = |it: &Bought| match it.count {
            Count::Is(count) => u8::try_from(count).unwrap_or(u8::MAX),
            Count::All => men.unwrap_or(1),
            Count::Unstated => 1,
        };
        let upgrades = said.bought.iter().map(|it| (count(it), it.typed.clone()));
        let name = names::shortened(self.name).to_owned();
        let Some(points) = said.price_of_one(copies, None) else {
            let unit = DraftUnit {
                // With a slash it would be taken for another nation's.
                unit: name.replace('/', "-"),
                quality: said.quality.map(id_of),
                men,
                options: upgrades.map(|(count, typed)| with_count(count, &typed)).collect(),
                ..DraftUnit::default()
            };
            return Ok(Finished { unit, copies, warnings: said.warnings });
        };
        let too_dear = |_| Problem::new(format!("no unit costs {points} points"));
        let points = points.try_into().map_err(too_dear)?;
        let (section, quality) = (self.section.to_owned(), said.quality);
        let unknown = Unknown { name, section, quality, men, points, upgrades: upgrades.collect() };
        let (unit, warnings) = unknown.stand_in(nation, index)?;
        let warnings = warnings.into_iter().map(|warning| format!("{}: {warning}", self.name));
        said.warnings.extend(warnings);
        Ok(Finished { unit, copies, warnings: said.warnings })
    }

    /// Adds what the row's braces say. If they give the entry, the row's name is the builder's.
    fn with_fields(&self, unit: DraftUnit, said: &Said) -> Result<DraftUnit, Problem> {
        let Some(fields) = self.fields.clone() else { return Ok(unit) };
        let is_renamed = !fields.unit.is_empty()
            && !said.entry().is_some_and(|entry| answers_to([entry.name.as_str()], self.name));
        let listed = fields.profile.as_ref().and_then(|profile| profile.men.as_ref());
        let count =
            |group: &String| group.split_once(' ').and_then(|it| it.0.parse().ok()).unwrap_or(1);
        let listed = listed.map(|groups| groups.iter().map(count).fold(0, u8::saturating_add));
        if let Some((listed, men)) = listed.zip(unit.men).filter(|(listed, men)| listed != men) {
            return Err(said.problem(format!("it has {men} men, but its profile lists {listed}")));
        }
        let name = self.row.text().split([':', '\t']).next().unwrap_or_default().trim();
        Ok(DraftUnit {
            unit: unit.unit,
            name: fields.name.or(unit.name),
            quality: fields.quality.or(unit.quality),
            men: fields.men.or(unit.men.filter(|_| listed.is_none())),
            options: [unit.options, fields.options].concat(),
            points: unit.points.filter(|&it| Some(it) != fields.builder_points.map(i32::from)),
            listed_as: fields.listed_as.or(is_renamed.then(|| name.into())),
            ..fields
        })
    }
}

impl Said<'_, '_> {
    /// The stated price is for all the copies, unless it says "each" or is `ours` for one.
    fn price_of_one(&self, copies: u32, ours: Option<i32>) -> Option<u32> {
        let points = self.points?;
        let is_for_one = self.is_priced_each || ours.map(i64::from) == Some(points.into());
        Some(if is_for_one { points } else { points / copies })
    }
}
