//! Picks the entry that takes the place of a unit that our catalogue lacks.

use sandtable_bolt_action::content::catalogue::Role;
use sandtable_bolt_action::model::Nation;

use super::found::Found;
use crate::index::{Index, Known};
use crate::words::{has, name_words};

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
    (&["at", "hunter"], Role::AtTeam),
    (&["engineer"], Role::Engineers),
];

/// The entry with its team weapon, or else of its likeliest role, that is nearest in price.
pub fn choose<'i, 'c>(
    found: &Found,
    nation: Nation,
    index: &'i Index<'c>,
) -> Option<&'i Known<'c>> {
    let said = name_words(&format!("{} {}", found.name, found.section));
    let is_on_foot = found.is_on_foot() || has(&said, &["squad", "team"]);
    let suits = |role: &Role| !is_on_foot || !matches!(role, Role::Transport | Role::Tank);
    let role = match (found.profile.damage_value, found.profile.seats) {
        (Some(_), Some(1..)) => Role::Transport,
        (Some(_), _) => Role::Tank,
        _ => (ROLES.iter().find(|(words, role)| has(&said, words) && suits(role)))
            .map_or(Role::Squad, |(_, role)| *role),
    };
    let team_weapon = &found.profile.team_weapon;
    index.list(nation).min_by_key(|Known { entry, .. }| {
        let price = entry.points.of(found.quality.unwrap_or_default()).unwrap_or(i16::MAX);
        (
            team_weapon.is_some() && entry.team_weapon != *team_weapon,
            entry.role != role,
            entry.role != role && entry.role != Role::Squad,
            has(&said, &["at"]) != entry.id.contains("at-gun"),
            i32::from(price).abs_diff(found.points),
        )
    })
}
