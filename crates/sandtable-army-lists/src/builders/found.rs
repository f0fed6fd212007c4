//! A unit as another builder describes it, and what it becomes in our list.

use enumset::EnumSet;
use sandtable_bolt_action::content::army::{Faults, Loadout, Unit, within_size};
use sandtable_bolt_action::content::catalogue::{Armament, Entry, answers_to, id_of, named};
use sandtable_bolt_action::model::{
    MOST_MEN, Mobility, Mounting, Nation, Quality, Trait, WeaponTrait, rules,
};
use sandtable_core::Problem;

use super::{stand_in, take_characteristic};
use crate::DraftUnit;
use crate::card::tally;
use crate::draft::with_count;
use crate::file::Reading;
use crate::index::{Index, Known, Match};
use crate::words::{self, has, name_words};

#[derive(Default)]
pub struct Found {
    pub name: String,
    /// The section or the categories that it is listed under.
    pub section: String,
    pub quality: Option<Quality>,
    pub points: i32,
    /// The file lists every man and weapon of it.
    pub is_whole: bool,
    /// Its size, if the file gives it.
    pub men: Option<usize>,
    /// Men on top of that size, or else on top of its least.
    pub more_men: usize,
    /// A weapon's id for each one that a man carries, the leader's first.
    pub carried: Vec<String>,
    /// Its team weapon and its chassis.
    pub profile: Loadout,
    /// Whatever else is said of it: options, variants and rules.
    pub notes: Vec<String>,
    /// The rules that the file prints with it.
    pub rules: Vec<String>,
    pub warnings: Vec<String>,
}

impl Found {
    /// Whether the file shows that it is no vehicle.
    pub fn is_on_foot(&self) -> bool {
        let has_men = self.is_whole && self.men.is_some();
        self.profile.damage_value.is_none() && (has_men || self.profile.team_weapon.is_some())
    }

    pub fn mount(&mut self, text: &str, weapon: &str, count: usize) {
        let said = name_words(text);
        let mounts = self.profile.mounts.get_or_insert_with(Armament::new);
        let places = [
            ("coaxial", Mounting::Coaxial),
            ("pintle", Mounting::Pintle),
            ("turret", Mounting::Turret),
            ("rear", Mounting::Rear),
        ];
        let place = places.into_iter().find(|(word, _)| has(&said, &[word]));
        let place = place.map_or(Mounting::Forward, |(_, place)| place);
        mounts.entry(place).or_default().extend(vec![weapon.to_owned(); count]);
    }

    pub fn chassis(&mut self, damage_value: &str, movement: &str, seats: &str) {
        let kinds = [
            ("halftrack", Mobility::HalfTrack),
            ("tracked", Mobility::Tracked),
            ("wheeled", Mobility::Wheeled),
        ];
        let movement = name_words(movement);
        self.profile.mobility =
            kinds.into_iter().find(|(word, _)| has(&movement, &[word])).map(|(_, kind)| kind);
        (self.profile.damage_value, self.profile.seats) =
            (super::first_number(damage_value), super::first_number(seats));
    }

    /// Adds it to a platoon of `reading`.
    pub fn enlist(
        mut self,
        reading: &mut Reading,
        platoon: Option<usize>,
        nation: Nation,
        index: &Index,
    ) -> Result<(), Problem> {
        let order = reading.draft.all_units().count();
        within_size(order + 1)?;
        self.notes.retain(|note| !take_characteristic(reading, note));
        let unit = self.adopt(nation, index).map_err(|problem| problem.at(&self.name))?;
        reading.draft.units_of(platoon).push(DraftUnit { order, ..unit });
        for warning in self.warnings {
            let warning = Problem::new(warning).at(&self.name);
            if !reading.warnings.contains(&warning) {
                reading.warnings.push(warning);
            }
        }
        Ok(())
    }

    fn adopt(&mut self, nation: Nation, index: &Index) -> Result<DraftUnit, Problem> {
        let points = u16::try_from(self.points)
            .map_err(|_| Problem::new(format!("no unit costs {} points", self.points)))?;
        let name = name_words(self.name.split('(').next().unwrap_or_default());
        let (is_vehicle, is_on_foot) = (self.profile.damage_value.is_some(), self.is_on_foot());
        let is_its_kind =
            |one: &Match| if one.known.entry.vehicle.is_some() { !is_on_foot } else { !is_vehicle };
        let named = index.units(nation, &name);
        let exact = named.first().filter(|_| named.len() == 1).copied().filter(is_its_kind);
        let similar = exact.or_else(|| index.unit_within(nation, &name)).filter(is_its_kind);
        let known =
            (similar.map(|one| one.known).or_else(|| stand_in::choose(self, nation, index)))
                .ok_or_else(|| Problem::new("our catalogue has nothing to stand in for it"))?;
        let (entry, described) = (known.entry, self.is_described(known.entry));
        if entry.vehicle.is_some() {
            self.notes.append(&mut self.carried);
        }
        let (options, traits) = self.read_notes(known, exact.is_some());
        let men = self.size(entry, exact.is_some());
        let mut unit = DraftUnit {
            unit: entry.id.clone(),
            quality: self.quality.map(id_of),
            options: similar
                .and_then(|one| one.variant)
                .into_iter()
                .map(String::from)
                .chain(options)
                .collect(),
            builder_points: Some(points),
            listed_as: Some(self.name.clone()),
            ..DraftUnit::default()
        };
        unit.options.dedup();
        let mut ours =
            DraftUnit { men: entry.vehicle.is_none().then_some(men as u8), ..unit.clone() };
        ours.options.extend(self.weapon_options(entry));
        unit.stand_in = (exact.is_none() && !described).then_some(true);
        if similar.is_some() && self.is_same(&ours, entry, traits, index) {
            return Ok(DraftUnit { stand_in: unit.stand_in, ..ours });
        }
        let inherited =
            if exact.is_some() || !described { entry.traits } else { entry.traits & Trait::Squad };
        unit.profile = Some(self.loadout(entry, men, inherited | traits, index));
        Ok(unit)
    }

    /// Whether the file says enough for the unit to owe `entry` no weapon and no armour.
    fn is_described(&self, entry: &Entry) -> bool {
        let Loadout { damage_value, mounts, team_weapon, .. } = &self.profile;
        match (&entry.vehicle, &entry.team_weapon) {
            (Some(_), _) => damage_value.is_some() && mounts.is_some(),
            (_, Some(own)) => team_weapon.is_some() || self.carried.contains(own),
            _ => team_weapon.is_some() || !self.carried.is_empty(),
        }
    }

    fn size(&mut self, entry: &Entry, is_ours: bool) -> usize {
        let [least, most] = entry.men.map(usize::from);
        let men = match self.men {
            _ if entry.vehicle.is_some() => return 0,
            Some(men @ 1..) if self.is_whole || !is_ours && men > 1 => men,
            // A roster may list only some of the men, or a whole team as one model.
            Some(men) if men < least && least < most => {
                self.warnings.push(format!("the file lists {men} of its first {least} men"));
                least
            }
            men => men.unwrap_or(least).max(least),
        };
        if men + self.more_men > MOST_MEN {
            self.warnings
                .push(format!("a unit has at most {MOST_MEN} men, so the rest are left out"));
        }
        (men + self.more_men).min(MOST_MEN)
    }

    /// The options and the rules that its notes name.
    fn read_notes(&mut self, known: &Known, is_ours: bool) -> (Vec<String>, EnumSet<Trait>) {
        let (mut options, mut traits) = (Vec::new(), EnumSet::new());
        for rule in &self.rules {
            let own = named::<Trait>("rule", rule).ok();
            traits.extend(own);
            let titles = rules::ALL.iter().copied().map(rules::short_title);
            // Our own entry has its rules already, whatever the file calls them.
            if own.is_none() && !is_ours && !answers_to(titles, rule) {
                self.warnings.push(no_rule(rule));
            }
        }
        for note in &self.notes {
            let said = name_words(note);
            let rule = named::<Trait>("rule", note).ok();
            traits.extend(rule);
            match known.option(&said).or_else(|| known.shortened_option(&said)) {
                Some(id) if !options.iter().any(|taken| taken == id) => options.push(id.to_owned()),
                None if rule.is_none()
                    && !words::telling(&said).is_empty()
                    && !known.is_called(&said) =>
                {
                    self.warnings.push(no_rule(note));
                }
                _ => {}
            }
        }
        let bought = options.iter().filter_map(|id| known.entry.options.get(id));
        traits.extend(bought.flat_map(|option| option.traits));
        (options, traits)
    }

    /// Its men's weapons as options of `entry`. One that `entry` lacks keeps its own id, and fails.
    fn weapon_options(&self, entry: &Entry) -> Vec<String> {
        let is_standard = |id: &String| {
            [&entry.weapon, &entry.team_weapon].contains(&&Some(id.clone()))
                || id == Loadout::UNARMED
        };
        let bought = tally(self.carried.iter().filter(|id| !is_standard(id)));
        let option = |weapon: &'_ String| {
            entry.options.iter().find(|(_, option)| option.weapon.as_ref() == Some(weapon))
        };
        bought
            .into_iter()
            .map(|(count, weapon)| with_count(count, option(weapon).map_or(weapon, |(id, _)| id)))
            .collect()
    }

    /// Whether `ours` is a legal unit with all that the file says of this one.
    fn is_same(
        &self,
        ours: &DraftUnit,
        entry: &Entry,
        traits: EnumSet<Trait>,
        index: &Index,
    ) -> bool {
        let mut faults = Faults::default();
        let Unit { kit, .. } = Unit::of(&ours.to_pick(0), entry, index.catalogue, &mut faults);
        let pen =
            |id: &str| index.catalogue.weapons.get(id).map(|weapon| (weapon.pen, weapon.range));
        let same_guns = self.profile.mounts.as_ref().is_none_or(|mounts| {
            mounts.values().flatten().map(|id| pen(id)).eq(kit.mounts.iter().map(|(_, id)| pen(id)))
        });
        faults.0.is_empty()
            && same_guns
            && kit.traits.is_superset(traits)
            && self.profile.damage_value.is_none_or(|value| kit.damage_value == Some(value))
            && self
                .profile
                .team_weapon
                .as_deref()
                .is_none_or(|id| kit.team_weapon.map(pen) == Some(pen(id)))
    }

    fn loadout(&self, entry: &Entry, men: usize, traits: EnumSet<Trait>, index: &Index) -> Loadout {
        let is_extra = |id: &&str| {
            index.catalogue.weapons.get(*id).is_some_and(|weapon| weapon.is(WeaponTrait::OneShot))
        };
        let own = self
            .carried
            .iter()
            .map(String::as_str)
            .filter(|id| entry.team_weapon.as_deref() != Some(id));
        let (extras, mut main): (Vec<&str>, Vec<&str>) = own.partition(is_extra);
        let usual = if entry.unarmed {
            Loadout::UNARMED
        } else {
            entry.weapon.as_deref().unwrap_or(Loadout::CREW)
        };
        main.resize(men, usual);
        let grouped = |ids: Vec<&str>| {
            let groups: Vec<String> =
                tally(ids).into_iter().map(|(count, id)| with_count(count, id)).collect();
            (!groups.is_empty()).then_some(groups)
        };
        Loadout {
            men: grouped(main),
            extras: grouped(extras),
            traits: Some(traits.iter().collect()),
            ..self.profile.clone()
        }
    }
}

fn no_rule(name: &str) -> String {
    format!("we have no rule for `{name}`, so it has no effect")
}
