//! Event packs: the limits that an organiser sets (BA-FORCE-2).

mod file;
mod subject;

use sandtable_bolt_action::content::army::{Army, Fault, Unit};
use sandtable_bolt_action::content::catalogue::{Catalogue, Role};
use sandtable_bolt_action::model::rules::EVENT_LIMITS;

pub use self::file::built_in;
use self::subject::Subject;

/// Each number is the most that a list may have.
#[derive(Debug, Default)]
pub struct EventPack {
    pub name: Option<String>,
    /// Whether there is a pack, and not at most a limit of points.
    is_given: bool,
    pub points: Option<u32>,
    order_dice: Option<u32>,
    platoons: Option<u32>,
    vehicles: Option<u32>,
    /// A damage value.
    heaviest_armour: Option<u32>,
    /// The ids of the kinds of platoon that it forbids.
    pub barred_platoons: Vec<String>,
    platoon_caps: Vec<(String, u32)>,
    only_roles: Option<Vec<Role>>,
    /// A ban is a cap of 0.
    caps: Vec<(Subject, u32)>,
}

impl EventPack {
    /// Such as "the limits of Club Cup (750 points)", unless it sets none.
    pub fn description(&self) -> Option<String> {
        if !self.is_given {
            return self.points.map(|points| format!("a limit of {points} points"));
        }
        let points = self.points.map_or(String::new(), |points| format!(" ({points} points)"));
        Some(format!("the limits of {}{points}", self.called()))
    }

    fn called(&self) -> &str {
        self.name.as_deref().unwrap_or("the event")
    }

    /// Every limit that `army` breaks, but for its kinds of platoon, which [`Army`] checks.
    pub fn faults(&self, army: &Army, catalogue: &Catalogue) -> Vec<Fault> {
        let event = self.called();
        let mut faults = Vec::new();
        for (what, most, has) in self.totals(army, catalogue) {
            if has > most as usize {
                let message =
                    format!("too many {what}: {event} allows {most}, and the list has {has}");
                faults.push(Fault { rule: Some(EVENT_LIMITS), message, offset: 0 });
            }
        }
        for unit in &army.units {
            faults.extend(self.objections(unit, catalogue).into_iter().map(|objection| Fault {
                rule: Some(EVENT_LIMITS),
                message: format!("{}: {event} {objection}", unit.title()),
                offset: unit.offset,
            }));
        }
        faults
    }

    /// What it limits in a whole army, with the limit and how many `army` has.
    fn totals(&self, army: &Army, catalogue: &Catalogue) -> Vec<(String, u32, usize)> {
        let vehicles = army.units.iter().filter(|unit| unit.entry.vehicle.is_some()).count();
        let plain = [
            ("points", self.points, army.points().max(0) as usize),
            ("order dice", self.order_dice, army.order_dice()),
            ("platoons", self.platoons, army.platoons.len()),
            ("vehicles", self.vehicles, vehicles),
        ];
        let plain =
            plain.into_iter().filter_map(|(what, most, has)| Some((what.into(), most?, has)));
        let platoons = self.platoon_caps.iter().map(|(kind, most)| {
            let has = army.platoons.iter().filter(|platoon| platoon.kind == kind).count();
            (format!("{}s", catalogue.platoons[kind].name), *most, has)
        });
        let capped = self.caps.iter().filter(|(_, most)| *most > 0).map(|(subject, most)| {
            let has = army.units.iter().map(|unit| subject.count(unit, catalogue)).sum();
            (subject.plural(), *most, has)
        });
        plain.chain(platoons).chain(capped).collect()
    }

    /// What it has against one unit, each worded to follow the event's name.
    fn objections(&self, unit: &Unit, catalogue: &Catalogue) -> Vec<String> {
        let mut all = Vec::new();
        if let Some((most, has)) = self.heaviest_armour.zip(unit.kit.damage_value)
            && u32::from(has) > most
        {
            all.push(format!("allows damage value {most}, and it has {has}"));
        }
        if let Some(roles) = &self.only_roles
            && !roles.iter().any(|&role| unit.has_role(role))
        {
            all.push(format!("allows only {}", Role::list(roles, 2)));
        }
        let banned = self.caps.iter().filter(|(_, most)| *most == 0).map(|(subject, _)| subject);
        let taken = banned.filter(|subject| subject.count(unit, catalogue) > 0);
        all.extend(taken.map(|subject| format!("bans {}", subject.banned())));
        all
    }
}
