//! Turning a plan on the table into an [`Attack`]: what the target has going for it.

use smallvec::SmallVec;

use super::{FirePlan, Stance};
use crate::combat::{Attack, Exposure, Shot, ShotContext};
use crate::model::{Arc, Battery, Cover, INCH, Kind, Length, Order, Point, Trait, UnitId, inches};
use crate::play::{Board, Place, Sighting};

const KEMPEITAI_RANGE: Length = 6 * INCH;

impl Board<'_> {
    /// What `plan` does to `target` as things stand now, if any of it can still fire.
    pub fn attack(self, plan: &FirePlan, target: UnitId) -> Option<Attack> {
        self.attack_along(plan, &self.sighting(plan.firer, target))
    }

    /// The same, for a caller who has the lines of fire already.
    pub fn attack_along(self, plan: &FirePlan, sighting: &Sighting) -> Option<Attack> {
        let target = sighting.target;
        if !self.is_fielded(plan.firer) || !self.is_fielded(target) {
            return None;
        }
        let mut shots = SmallVec::<[Shot; 4]>::new();
        for &aim in &plan.aims {
            if aim.target == target {
                shots.extend(self.shooters(plan, aim, sighting).unwrap_or_default());
            } else {
                shots.extend(self.stray_rocket(plan.firer, aim));
            }
        }
        if shots.is_empty() && !self.is_real() {
            return None;
        }
        let attack = self.attack_with(plan, target, sighting.cover(), &shots);
        if attack.volleys.is_empty() { None } else { Some(attack) }
    }

    /// The same again if the target reacts by going Down, when it can.
    pub fn attack_if_down(self, plan: &FirePlan, sighting: &Sighting) -> Option<Attack> {
        let mut position = self.can_go_down(sighting.target).then(|| self.position.clone())?;
        position.units.edit(self.die_holder(sighting.target).index()).order = Some(Order::Down);
        Board { position: &position, ..self }.attack_along(plan, sighting)
    }

    pub(super) fn attack_with(
        self,
        plan: &FirePlan,
        target: UnitId,
        cover: Cover,
        shots: &[Shot],
    ) -> Attack {
        let side = self.side(plan.firer);
        let men_under = |he, shells| self.men_under_templates(side, he, shells, target);
        self.in_context(plan, target, cover, |context| Attack::new(context, shots, men_under))
    }

    /// Calls `with` on all that the dice know of the fire of `plan` at `target`.
    pub(super) fn in_context<T>(
        self,
        plan: &FirePlan,
        target: UnitId,
        cover: Cover,
        with: impl FnOnce(ShotContext) -> T,
    ) -> T {
        // A man who picks his own target is judged from where he stands.
        let lone = plan.aims.iter().find_map(|aim| match aim.battery {
            Battery::Man(man) if aim.target == target && self.place(plan.firer) == Place::Table => {
                self.unit(plan.firer).models.iter().find(|model| model.man == Some(man))
            }
            _ => None,
        });
        let from = lone.map_or_else(|| self.centre(plan.firer), |model| model.at);
        let troops = self.troops(target);
        // Loose men face no way in particular.
        let faces = troops.kind != Kind::Infantry || troops.is_team || troops.has(Trait::GunShield);
        let arc = if faces { self.arc_toward(target, from) } else { Arc::Front };
        with(ShotContext {
            rules: &self.ruleset(),
            witness: &self,
            weapons: &self.setup.weapons,
            firer: &self.troops(plan.firer),
            order: match plan.stance {
                // A unit with no die is reacting to an assault.
                Stance::Against(_) if self.order(plan.firer).is_some() => Order::Ambush,
                Stance::LateAmbush => Order::Ambush,
                stance => stance.order(),
            },
            target: &troops,
            exposure: Exposure { cover, arc, ..self.exposure(target) },
        })
    }

    /// The arc of a vehicle that `point` is in. Other units have only a front and a rear.
    pub fn arc_toward(self, unit: UnitId, point: Point) -> Arc {
        if let Some(table) = self.real_table() {
            return table.arc(unit);
        }
        let state = self.unit(unit);
        match (self.hull(unit), state.models.first()) {
            (Some(hull), _) => hull.arc_of(point),
            (_, Some(gun))
                if state.place == Place::Table && !state.facing.covers(point - gun.at) =>
            {
                Arc::Rear
            }
            _ => Arc::Front,
        }
    }

    /// What a unit has going for it, wherever the fire comes from.
    pub fn exposure(self, unit: UnitId) -> Exposure {
        let is_on_duty = |medic: UnitId| {
            !self.unit(medic).leader_dead
                && self.order(medic) != Some(Order::Down)
                && self.within(medic, inches(self.tables().ranges.medic), unit)
        };
        let shelter = self.shelter(unit).or_else(|| self.told_shelter(unit));
        Exposure {
            cover: shelter.unwrap_or_default(),
            arc: Arc::Front,
            hidden: self.unit(unit).hidden,
            medic_near: self.fielded_with(self.side(unit), Trait::Medic).any(is_on_duty),
            kempeitai_near: self.has(unit, Trait::Green)
                && self.friend_near(unit, Trait::Kempeitai, KEMPEITAI_RANGE),
            bonus_without_officer: self.bonus_without_officer(unit),
            floors: match (self.place(unit), self.real_table()) {
                (Place::Inside(room), _) => (room.floor, self.floors(room.building) - 1),
                (_, Some(table)) if shelter.is_some() => table.floors(unit),
                _ => (0, 0),
            },
        }
    }
}
