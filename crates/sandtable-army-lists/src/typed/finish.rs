//! Makes a unit of all that its rows have said.

use sandtable_bolt_action::content::catalogue::{Entry, id_of};
use sandtable_bolt_action::model::Nation;
use sandtable_core::Problem;

use super::unit::Said;
use crate::DraftUnit;
use crate::draft::with_count;

impl Said<'_, '_> {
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

    /// People count a spotter among a team's men, or give the crew that a gun has before its upgrade.
    fn crew(&mut self, men: u32) -> u32 {
        let Entry { name, men: [least, most], options, .. } = self.known.entry;
        let mut taken = self.options.iter().filter_map(|(id, _)| options.get(id));
        let crew = u32::from(*most) + taken.clone().map(|one| u32::from(one.crew)).sum::<u32>();
        let has_spotter = taken.any(|option| option.spotter);
        if least == most
            && men != crew
            && (men == u32::from(*most) || has_spotter && men == crew + 1)
        {
            let spotter = if has_spotter { " and a spotter" } else { "" };
            self.warnings
                .push(format!("{name}: its {men} men are taken for a crew of {crew}{spotter}"));
            return crew;
        }
        men
    }

    fn size(&mut self) -> Result<Option<u8>, Problem> {
        let Entry { name, men: [least, most], vehicle, .. } = self.known.entry;
        let men = self.men.or(self.extra_men.map(|extra| extra.saturating_add((*least).into())));
        let men = men.map(|men| self.crew(men));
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
