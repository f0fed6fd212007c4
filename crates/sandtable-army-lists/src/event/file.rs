//! Reads an event pack, and looks up the names in it.

use std::collections::BTreeMap;

use sandtable_bolt_action::content::army::Word;
use sandtable_bolt_action::content::catalogue::{Catalogue, named};
use sandtable_core::{ListTerms, Problem, names, text};
use serde::Deserialize;

use super::EventPack;
use super::subject::{Subject, UnitNames};

const LARGEST_KIB: usize = 64;
const LONGEST_NAME: usize = 200;
const MOST_BANNED: usize = 1000;

/// Each built-in pack's id and text.
const BUILT_IN: &[(&str, &str)] = &[
    ("tournament", include_str!("../../data/events/tournament.toml")),
    ("tank-war", include_str!("../../data/events/tank-war.toml")),
    ("combat-patrol", include_str!("../../data/events/combat-patrol.toml")),
];

/// Each built-in pack's id and name.
pub fn built_in() -> Vec<(&'static str, String)> {
    let name = |text| text::from_toml::<File>(text).ok()?.name;
    BUILT_IN.iter().map(|&(id, text)| (id, name(text).unwrap_or(id.into()))).collect()
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    name: Option<String>,
    points: Option<u32>,
    order_dice: Option<u32>,
    platoons: Option<u32>,
    #[serde(alias = "heaviest_armor")]
    heaviest_armour: Option<u32>,
    vehicles: Option<u32>,
    only_platoons: Option<Vec<Word>>,
    only_roles: Option<Vec<Word>>,
    banned: Vec<Word>,
    banned_platoons: Vec<Word>,
    banned_weapons: Vec<Word>,
    most: Most,
}

type Caps = BTreeMap<Word, u32>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Most {
    qualities: Caps,
    roles: Caps,
    traits: Caps,
    weapons: Caps,
    units: Caps,
    platoons: Caps,
}

impl EventPack {
    pub fn of(terms: &ListTerms, catalogue: &Catalogue) -> Result<EventPack, Problem> {
        let text = match terms.event.as_deref() {
            None => "",
            Some(text) if text.contains(['=', '\n']) => text,
            Some(id) => names::find("event", id, BUILT_IN, |(id, _)| [*id])?.1,
        };
        if text.len() > LARGEST_KIB << 10 {
            return Err(Problem::new(format!("it is larger than {LARGEST_KIB} KiB")));
        }
        let file: File = text::from_toml(text)?;
        if file.name.as_ref().is_some_and(|name| name.chars().count() > LONGEST_NAME) {
            return Err(
                Problem::new(format!("it has at most {LONGEST_NAME} letters")).under("name")
            );
        }
        if let Some(word) = file.banned.get(MOST_BANNED) {
            let cause = format!("at most {MOST_BANNED} units can be banned");
            return Err(Problem::new(cause).at_line_of(text, word.span().start));
        }
        if file.only_platoons.iter().chain(&file.only_roles).any(Vec::is_empty) {
            return Err(Problem::new(
                "an empty `only_platoons` or `only_roles` would allow no list",
            ));
        }
        let platoon = |word| look_up(word, text, |name| Ok(catalogue.selector(name)?.0.to_owned()));
        let platoon_caps = capped(&file.banned_platoons, &file.most.platoons)
            .map(|(word, most)| Ok((platoon(word)?, most)));
        let mut platoon_caps: Vec<_> = platoon_caps.collect::<Result<_, Problem>>()?;
        let banned = platoon_caps.extract_if(.., |(_, most)| *most == 0);
        let mut barred_platoons: Vec<String> = banned.map(|(kind, _)| kind).collect();
        if let Some(words) = &file.only_platoons {
            let only = words.iter().map(platoon).collect::<Result<Vec<_>, _>>()?;
            barred_platoons
                .extend(catalogue.platoons.keys().filter(|id| !only.contains(id)).cloned());
        }
        let role = |word| look_up(word, text, |name| named("role", name));
        let only_roles = file.only_roles.as_ref().map(|words| words.iter().map(role).collect());
        Ok(EventPack {
            points: terms.points.or(file.points),
            order_dice: file.order_dice,
            platoons: file.platoons,
            vehicles: file.vehicles,
            heaviest_armour: file.heaviest_armour,
            barred_platoons,
            platoon_caps,
            only_roles: only_roles.transpose()?,
            caps: file.caps(text, catalogue)?,
            name: file.name.filter(|name| !name.trim().is_empty()),
            is_given: terms.event.is_some(),
        })
    }
}

impl File {
    fn caps(&self, text: &str, catalogue: &Catalogue) -> Result<Vec<(Subject, u32)>, Problem> {
        type Find<'f> = &'f dyn Fn(&str) -> Result<Subject, Problem>;
        let units = UnitNames::of(catalogue);
        let kinds: [(&[Word], &Caps, Find); 5] = [
            (&[], &self.most.qualities, &|name| named("quality", name).map(Subject::Quality)),
            (&[], &self.most.roles, &|name| named("role", name).map(Subject::Role)),
            (&[], &self.most.traits, &|name| named("trait", name).map(Subject::Trait)),
            (&self.banned_weapons, &self.most.weapons, &|name| Subject::weapon(name, catalogue)),
            (&self.banned, &self.most.units, &|name| units.find(name)),
        ];
        let mut all = Vec::new();
        for (banned, caps, find) in kinds {
            for (word, most) in capped(banned, caps) {
                let cap = (look_up(word, text, find)?, most);
                all.extend((!all.contains(&cap)).then_some(cap));
            }
        }
        Ok(all)
    }
}

fn capped<'f>(banned: &'f [Word], caps: &'f Caps) -> impl Iterator<Item = (&'f Word, u32)> {
    banned.iter().map(|word| (word, 0)).chain(caps.iter().map(|(word, most)| (word, *most)))
}

fn look_up<T>(
    word: &Word,
    text: &str,
    find: impl Fn(&str) -> Result<T, Problem>,
) -> Result<T, Problem> {
    find(word.get_ref()).map_err(|problem| problem.at_line_of(text, word.span().start))
}
