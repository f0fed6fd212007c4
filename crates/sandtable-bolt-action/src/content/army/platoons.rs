//! Whether an army's units make legal platoons (BA-FORCE-1, BA-FORCE-3, BA-2E-22).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use sandtable_core::Rule;

use super::{Faults, Unit, seating};
use crate::content::catalogue::{Catalogue, Role, Selector, Slot};
use crate::model::rules::{EVENT_LIMITS, PLATOON_SLOTS, RIFLE_PLATOONS};

/// A platoon and the units in it.
#[derive(Clone, Debug)]
pub struct Formation<'c> {
    /// The catalogue's id for its kind.
    pub kind: &'c str,
    pub selector: &'c Selector,
    /// Indices into the army's units.
    pub members: Vec<usize>,
    /// Where in the list's text it starts.
    pub offset: usize,
}

impl<'c> Formation<'c> {
    /// A command vehicle is an ordinary one to a platoon that has no slot for it.
    pub(super) fn role_of(&self, unit: &Unit) -> Role {
        if self.selector.takes(unit.role()) { unit.role() } else { unit.entry.role }
    }

    /// The members that need a slot. The company commander is the army's, wherever the list puts him.
    fn slotted(&self, units: &[Unit]) -> Vec<usize> {
        let has_slot = |index: &usize| match self.role_of(&units[*index]) {
            Role::Transport => false,
            Role::CompanyCommander => self.selector.takes(Role::CompanyCommander),
            _ => true,
        };
        self.members.iter().copied().filter(has_slot).collect()
    }

    /// Each of its slots, with how many units are in it.
    pub fn filled_slots(&self, units: &[Unit]) -> Vec<(&'c Slot, usize)> {
        let seats = seating::seat(std::slice::from_ref(self), &self.slotted(units), units);
        self.selector.slots.values().map(|slot| (slot, seating::filled(&seats, slot))).collect()
    }

    pub(super) fn check_allowed(&self, barred: &[String], faults: &mut Faults) {
        if barred.iter().any(|kind| kind == self.kind) {
            let message = format!("{}: the event allows no such platoon", self.selector.name);
            faults.breaks(EVENT_LIMITS, self.offset, message);
        }
    }

    /// Checks its slots and transports. `rule` is the one that sets them.
    pub(super) fn check(
        &self,
        units: &[Unit],
        catalogue: &Catalogue,
        rule: Rule,
        faults: &mut Faults,
    ) {
        let name = &self.selector.name;
        let mut fault =
            |offset, cause: String| faults.breaks(rule, offset, format!("{name}: {cause}"));
        let role = |index: &usize| self.role_of(&units[*index]);
        let slotted = self.slotted(units);
        let seats = seating::seat(std::slice::from_ref(self), &slotted, units);

        for slot in self.selector.slots.values() {
            let (least, has) = (usize::from(slot.least), seating::filled(&seats, slot));
            if has < least {
                let what = Role::list(&slot.roles, least);
                fault(self.offset, format!("it needs at least {least} {what}, and has {has}"));
            }
        }
        let mut unseated = BTreeMap::<Role, Vec<usize>>::new();
        for index in
            slotted.iter().filter(|&&index| seats.iter().all(|seat| seat.unit != Some(index)))
        {
            unseated.entry(role(index)).or_default().push(*index);
        }
        for (over, extra) in unseated {
            let has = slotted.iter().filter(|index| role(index) == over).count();
            let room = has - extra.len();
            let unit = &units[extra[0]];
            let cause = match room {
                0 => self.why_no_place(&unit.entry.name, over, catalogue),
                _ => format!("it has room for {room} {}, and has {has}", Role::list(&[over], room)),
            };
            fault(unit.offset, cause);
        }
        if let Some(cause) = too_many_transports(&self.members, units) {
            fault(self.offset, format!("it {cause}"));
        }
        let walking = board(&self.members, &transports(&self.members, units), units).walking;
        if self.selector.all_ride && walking > 0 {
            fault(self.offset, format!("everyone must ride, and {walking} men have no seat"));
        }
    }

    /// Why it can seat none of `role`, of which `unit` is one.
    fn why_no_place(&self, unit: &str, role: Role, catalogue: &Catalogue) -> String {
        let shared = self.selector.slots.values().find(|slot| slot.roles.contains(&role));
        if let Some(Slot { roles, most, .. }) = shared.filter(|slot| slot.most > 0) {
            let what = Role::list(roles, usize::from(*most));
            return format!("it has room for {most} {what}, so there is none left for the {unit}");
        }
        let mut homes = homes_of(role, catalogue);
        homes.retain(|name| *name != self.selector.name && self.kind != Selector::REINFORCED);
        match homes.is_empty() {
            true => format!("it has no place for the {unit}"),
            false => format!(
                "it has no place for the {unit}; move it to a platoon that has ({})",
                homes.join(" or ")
            ),
        }
    }
}

/// The names of the kinds of platoon that take `role`.
pub(super) fn homes_of(role: Role, catalogue: &Catalogue) -> Vec<&str> {
    let homes = catalogue.selectors().filter(|(_, kind)| kind.takes(role));
    homes.map(|(_, kind)| kind.name.as_str()).collect()
}

pub(super) fn transports(members: &[usize], units: &[Unit]) -> Vec<usize> {
    members.iter().copied().filter(|&index| units[index].role() == Role::Transport).collect()
}

/// How many transports `members` may have: one for each unit of men.
pub(super) fn transport_allowance(members: &[usize], units: &[Unit]) -> usize {
    members.iter().filter(|&&index| units[index].entry.vehicle.is_none()).count()
}

pub(super) fn too_many_transports(members: &[usize], units: &[Unit]) -> Option<String> {
    let (room, has) = (transport_allowance(members, units), transports(members, units).len());
    let what = Role::list(&[Role::Transport], room);
    (has > room).then(|| match room {
        0 => "has no unit of men, and needs one for each transport".into(),
        _ => format!("has room for {room} {what}, one a unit of men, and has {has}"),
    })
}

pub(super) struct Boarding {
    /// The transports that carry anyone.
    pub used: Vec<usize>,
    pub walking: usize,
}

/// Puts each unit of `members` that is on foot, the largest first, whole into one of `transports`.
pub(super) fn board(members: &[usize], transports: &[usize], units: &[Unit]) -> Boarding {
    let mut parties: Vec<usize> = members.iter().map(|&index| units[index].men_on_foot()).collect();
    parties.sort_by_key(|&men| Reverse(men));
    let mut room: Vec<(usize, usize)> =
        transports.iter().map(|&one| (one, units[one].seats().into())).collect();
    let mut boarding = Boarding { used: Vec::new(), walking: 0 };
    for men in parties.into_iter().filter(|&men| men > 0) {
        let fitting = room.iter_mut().filter(|(_, free)| *free >= men);
        match fitting.min_by_key(|(one, free)| (!boarding.used.contains(one), *free)) {
            Some((one, free)) => {
                *free -= men;
                boarding.used.extend((!boarding.used.contains(one)).then_some(*one));
            }
            None => boarding.walking += men,
        }
    }
    boarding
}

pub(super) fn allows_rifles(barred: &[String]) -> bool {
    barred.iter().all(|kind| kind != Selector::RIFLE)
}

/// Checks every platoon, and the army's mix of them. `offset` is where the list starts.
pub(super) fn check_army(
    platoons: &[Formation],
    units: &[Unit],
    catalogue: &Catalogue,
    barred: &[String],
    offset: usize,
) -> Faults {
    let mut faults = Faults::default();
    let of_kind = |kind: &str| platoons.iter().filter(|platoon| platoon.kind == kind).count();
    let (rifles, rifle) = (of_kind(Selector::RIFLE), &catalogue.platoons[Selector::RIFLE].name);
    if rifles == 0 && allows_rifles(barred) {
        let message = format!("an army needs at least 1 {rifle}, and has 0");
        faults.breaks(RIFLE_PLATOONS, offset, message);
    }
    for (kind, Selector { name, .. }) in &catalogue.platoons {
        if of_kind(kind) > rifles.max(1) && allows_rifles(barred) {
            let message = format!("{} × {name} outnumber {rifles} × {rifle}", of_kind(kind));
            faults.breaks(RIFLE_PLATOONS, offset, message);
        }
    }
    let seniors: Vec<_> =
        units.iter().filter(|unit| unit.role() == Role::CompanyCommander).collect();
    if let Some(second) = seniors.get(1) {
        let message =
            format!("an army has room for 1 company commander, and has {}", seniors.len());
        faults.breaks(RIFLE_PLATOONS, second.offset, message);
    }
    for platoon in platoons {
        platoon.check(units, catalogue, PLATOON_SLOTS, &mut faults);
        platoon.check_allowed(barred, &mut faults);
    }
    faults
}
