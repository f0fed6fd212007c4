//! A platoon of a checked list: who is in it, and how full its slots are.

use sandtable_bolt_action::content::army::{Formation, Unit};
use sandtable_bolt_action::content::catalogue::Role;
use sandtable_bolt_action::model::words::capitalised;
use serde::Serialize;
use ts_rs::TS;

use crate::card::Card;
use crate::draft::Spot;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Outline {
    /// Its place among the draft's platoons; none if it was formed from units that are in none.
    pub index: Option<usize>,
    pub kind: String,
    pub name: String,
    pub points: i32,
    /// Indices into the sheet's units.
    pub members: Vec<usize>,
    /// Those that must be filled come first.
    pub slots: Vec<SlotUse>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SlotUse {
    /// Such as "Tanks or armoured cars".
    pub label: String,
    pub least: u8,
    pub most: u8,
    pub filled: usize,
}

impl Outline {
    /// `offered` are the roles that the nation has units for.
    pub(super) fn of(
        platoon: &Formation,
        units: &[Unit],
        spots: &[Spot],
        cards: &[Card],
        offered: &[Role],
    ) -> Outline {
        let card_of = |&member: &usize| {
            cards.iter().position(|card| card.spot == spots[units[member].offset])
        };
        let mut members: Vec<usize> = platoon.members.iter().filter_map(card_of).collect();
        members.sort_unstable();
        let mut slots = platoon.filled_slots(units);
        slots.sort_by_key(|(slot, _)| (slot.least == 0, slot.roles.first().copied()));
        let slots = slots.into_iter().filter_map(|(slot, filled)| {
            let (mut roles, least, most) = (slot.roles.clone(), slot.least, slot.most);
            roles.retain(|role| offered.contains(role));
            if roles.is_empty() && least > 0 {
                roles.clone_from(&slot.roles);
            }
            let label = capitalised(&Role::list(&roles, most.into()));
            (!roles.is_empty()).then_some(SlotUse { label, least, most, filled })
        });
        let spot = spots[platoon.offset];
        Outline {
            index: spot.platoon.filter(|_| spot.unit.is_none()),
            kind: platoon.kind.to_owned(),
            name: platoon.selector.name.clone(),
            points: members.iter().map(|&member| cards[member].points).fold(0, i32::saturating_add),
            members,
            slots: slots.collect(),
        }
    }
}
