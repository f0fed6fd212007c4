//! A unit as another builder describes it, and what it becomes in our list.

use enumset::EnumSet;

use crate::army::{Faults, Loadout, Unit};
use crate::catalogue::{Armament, Entry, Role, id_of, named};
use crate::lists::DraftUnit;
use crate::lists::card::tally;
use crate::lists::draft::with_count;
use crate::lists::file::Reading;
use crate::lists::index::{Index, Known};
use crate::lists::words::{self, has, name_words};
use crate::setup::{MOST_MEN, Mobility, Mounting, Nation, Quality, Trait, WeaponTrait};

/// What a word in a unit's name or section says of its role. The first that applies counts.
const ROLES: &[(&[&str], Role)] = &[
    (&["transport", "tow", "truck"], Role::Transport),
    (&["tank", "armour", "vehicle", "panzer"], Role::Tank),
    (&["commander"], Role::PlatoonCommander),
    (&["medic"], Role::Medic),
    (&["observer"], Role::Observer),
    (&["sniper"], Role::Sniper),
    (&["mortar"], Role::Mortar),
    (&["mmg", "hmg"], Role::MachineGun),
    (&["artillery", "gun", "howitzer"], Role::Gun),
    (&["at"], Role::AtTeam),
    (&["engineer"], Role::Engineers),
];

#[derive(Default)]
pub struct Found {
    pub name: String,
    /// The section or the categories that it is listed under.
    pub section: String,
    pub quality: Option<Quality>,
    pub points: u16,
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
    pub warnings: Vec<String>,
}

/// The id of the weapon that `text` mentions last, taking the longest name.
pub fn weapon_in(text: &str, index: &Index) -> Option<String> {
    let said = name_words(text.split(" instead ").next().unwrap_or(text));
    let ends = index.weapons.iter().filter_map(|(name, id)| {
        Some((
            said.windows(name.len()).rposition(|window| window == name)? + name.len(),
            name.len(),
            *id,
        ))
    });
    ends.max().map(|(.., id)| id.to_owned())
}

impl Found {
    pub fn mount(&mut self, text: &str, weapon: String) {
        let said = name_words(text);
        let mounts = self.profile.mounts.get_or_insert_with(Armament::new);
        let places = [
            ("coaxial", Mounting::Coaxial),
            ("pintle", Mounting::Pintle),
            ("turret", Mounting::Turret),
            ("rear", Mounting::Rear),
        ];
        let place = places.into_iter().find(|(word, _)| has(&said, &[word]));
        mounts.entry(place.map_or(Mounting::Forward, |(_, place)| place)).or_default().push(weapon);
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
    ) {
        let order = reading.draft.all_units().count();
        let unit = self.adopt(nation, index).map(|unit| DraftUnit { order, ..unit });
        reading.draft.units_of(platoon).extend(unit);
        let placed = |warning| sandtable_core::Problem::new(warning).at(&self.name);
        reading.warnings.extend(self.warnings.iter().map(placed));
    }

    fn adopt(&mut self, nation: Nation, index: &Index) -> Option<DraftUnit> {
        let name = name_words(self.name.split('(').next().unwrap_or_default());
        let named = index.units(nation, &name);
        let exact = named.first().filter(|_| named.len() == 1).copied();
        let is_vehicle = self.profile.damage_value.is_some();
        let similar = exact
            .or_else(|| index.unit_within(nation, &name))
            .filter(|one| !is_vehicle || one.known.entry.vehicle.is_some());
        let known = similar.map(|one| one.known).or_else(|| self.stand_in(nation, index))?;
        let (entry, described) = (
            known.entry,
            is_vehicle || self.profile.team_weapon.is_some() || !self.carried.is_empty(),
        );
        if entry.vehicle.is_some() {
            std::mem::take(&mut self.carried)
                .into_iter()
                .for_each(|weapon| self.notes.push(weapon));
        }
        let (options, traits) = self.read_notes(known);
        let least = usize::from(entry.men[0]);
        let men = (self.men.unwrap_or(least).max(least) + self.more_men).min(MOST_MEN);
        let mut unit = DraftUnit {
            unit: entry.id.clone(),
            quality: self.quality.map(id_of),
            options: similar
                .and_then(|one| one.variant)
                .into_iter()
                .map(String::from)
                .chain(options)
                .collect(),
            builder_points: Some(self.points),
            listed_as: Some(self.name.clone()),
            ..DraftUnit::default()
        };
        unit.options.dedup();
        let mut ours =
            DraftUnit { men: entry.vehicle.is_none().then_some(men as u8), ..unit.clone() };
        ours.options.extend(self.weapon_options(entry));
        unit.stand_in = (exact.is_none() && !described).then_some(true);
        if similar.is_some() && self.is_same(&ours, entry, traits, index) {
            return Some(DraftUnit { stand_in: unit.stand_in, ..ours });
        }
        let inherited =
            if exact.is_some() || !described { entry.traits } else { entry.traits & Trait::Squad };
        unit.profile = Some(self.loadout(entry, men, inherited | traits, index));
        Some(unit)
    }

    /// The entry of the likeliest role that is nearest in price.
    fn stand_in<'i, 'c>(&self, nation: Nation, index: &'i Index<'c>) -> Option<&'i Known<'c>> {
        let said = name_words(&format!("{} {}", self.name, self.section));
        let role = match (self.profile.damage_value, self.profile.seats) {
            (Some(_), Some(1..)) => Role::Transport,
            (Some(_), _) => Role::Tank,
            _ => ROLES
                .iter()
                .find(|(words, _)| has(&said, words))
                .map_or(Role::Squad, |(_, role)| *role),
        };
        index.list(nation).min_by_key(|Known { entry, .. }| {
            let price = entry.points.of(self.quality.unwrap_or_default()).unwrap_or(i16::MAX);
            (
                entry.role != role,
                entry.role != role && entry.role != Role::Squad,
                has(&said, &["at"]) != entry.id.contains("at-gun"),
                i32::from(price).abs_diff(self.points.into()),
            )
        })
    }

    /// The options and the rules that its notes name.
    fn read_notes(&mut self, known: &Known) -> (Vec<String>, EnumSet<Trait>) {
        let (mut options, mut traits) = (Vec::new(), EnumSet::new());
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
                    self.warnings
                        .push(format!("we have no rule for `{note}`, so it has no effect"));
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
