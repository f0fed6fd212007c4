//! Which aims may be fired together (BA-SHOOT-2, BA-VEH-1).

use sandtable_core::Refusal;

use super::Stance;
use crate::model::{Aim, Battery, Mounting, Trait, UnitId, WeaponTrait, rules};
use crate::play::{Board, all_different};

/// Everything that one unit fires in one go.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct FirePlan {
    pub firer: UnitId,
    pub stance: Stance,
    pub aims: Vec<Aim>,
}

impl Board<'_> {
    /// As many of `wanted` as can be fired together, earlier ones first.
    pub fn combine(
        self,
        firer: UnitId,
        stance: Stance,
        wanted: impl IntoIterator<Item = Aim>,
    ) -> Vec<Aim> {
        let mut plan = FirePlan { firer, stance, aims: Vec::new() };
        for aim in wanted {
            plan.aims.push(aim);
            // The last rifleman may be needed as a loader, which only the full check notices.
            let crowded = plan.aims.len() > 1
                && plan.aims.iter().any(|it| matches!(it.battery, Battery::Man(_)));
            if self.check_combination(&plan).is_err() || crowded && self.check_plan(&plan).is_err()
            {
                plan.aims.pop();
            }
        }
        plan.aims
    }

    /// Everything that can fire at `target`, keeping one-shot weapons back.
    pub fn usual_aims(self, firer: UnitId, stance: Stance, target: UnitId) -> Vec<Aim> {
        let lasting = |aim: &Aim| !self.battery_is(firer, aim.battery, WeaponTrait::OneShot);
        self.combine(firer, stance, self.aims_at(firer, stance, target).into_iter().filter(lasting))
    }

    pub fn check_plan(self, plan: &FirePlan) -> Result<(), Refusal> {
        self.check_stance(plan.firer, plan.stance)?;
        rules::SHOOTING
            .require(!plan.aims.is_empty(), "Name at least one weapon and its target.")?;
        self.check_combination(plan)?;
        for &aim in &plan.aims {
            self.check_target(plan.firer, plan.stance, aim.target)?;
            self.check_aim(plan, aim, &self.sighting(plan.firer, aim.target))?;
        }
        Ok(())
    }

    fn check_combination(self, FirePlan { firer, aims, .. }: &FirePlan) -> Result<(), Refusal> {
        let (firer, batteries) = (*firer, self.batteries(*firer));
        let owned = aims.iter().all(|aim| batteries.contains(&aim.battery));
        rules::ONE_TARGET.require(owned, "It has no such weapon left.")?;
        rules::ONE_TARGET.require(
            all_different(aims.iter().map(|aim| aim.battery)),
            "A weapon fires only once.",
        )?;

        let together = aims.iter().filter(|aim| match aim.battery {
            Battery::Main => true,
            Battery::Man(_) => self.battery_is(firer, aim.battery, WeaponTrait::Flame),
            Battery::Mount(_) => false,
        });
        let mut targets = together.map(|aim| aim.target);
        let first = targets.next();
        rules::ONE_TARGET.require(
            targets.all(|it| Some(it) == first),
            "A flamethrower shares its squad's target.",
        )?;

        let mounts = self.profile(firer).mounts();
        let fires =
            |index: usize| aims.iter().any(|aim| aim.battery == Battery::Mount(index as u8));
        let main_gun = mounts.iter().position(|mount| mount.mounting == Mounting::Turret);
        let fires_with_main_gun = |mounting: Mounting| {
            let mut mounts = mounts.iter().enumerate();
            main_gun.is_some_and(fires)
                && mounts.any(|(index, it)| it.mounting == mounting && fires(index))
        };
        rules::ARCS.require(
            !fires_with_main_gun(Mounting::Coaxial),
            "Fire the main gun or the co-axial machine gun, not both.",
        )?;
        rules::ONE_MAN_TURRET.require(
            !(self.has(firer, Trait::OneManTurret) && fires_with_main_gun(Mounting::Rear)),
            "Fire the main gun or the rear machine gun, not both.",
        )?;
        if aims.len() > 1 {
            rules::CRAMPED.require(
                !self.has(firer, Trait::OneWeaponAtATime),
                "Its crew can work only one weapon.",
            )?;
            rules::TRANSPORT.require(
                !self.is_empty_transport(firer),
                "An empty transport fires only one weapon.",
            )?;
        }
        Ok(())
    }
}
