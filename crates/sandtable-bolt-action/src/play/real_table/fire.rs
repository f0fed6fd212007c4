//! Shots that the players have measured for themselves.

use sandtable_core::Refusal;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Crowd, Enquiry, Finding, not_asked};
use crate::combat::{Attack, Firing, Munition, Volley};
use crate::model::{
    Aim, Battery, Cover, Happening, Kind, Length, MOST_MEN, Mode, News, Order, Report, UnitId,
    WeaponTrait, rules,
};
use crate::play::{
    Board, DecisionPoint, FirePlan, PendingRoll, Purpose, Referee, Stance, Task, all_different,
    one_die,
};

/// One unit's fire at one target, as the players see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Engagement {
    pub target: UnitId,
    pub range: Length,
    pub cover: Cover,
    pub goes_down: bool,
    /// With none named, all that can fire does, but for one-shot weapons.
    pub weapons: Vec<(Battery, Mode)>,
    /// The men who are at another range than the rest, or have no shot.
    pub men: Vec<(u8, Option<Length>)>,
    /// Nobody is beside the squad's team weapons to load them.
    pub no_loader: bool,
}

impl Board<'_> {
    /// The units that may shoot in answer to `question`, and on what occasion.
    pub fn firers(self, question: &DecisionPoint) -> Vec<(UnitId, Stance)> {
        match *question {
            DecisionPoint::Shoot { unit, stance } => vec![(unit, stance)],
            DecisionPoint::FriendlyFire(unit) => vec![(unit, Stance::Fubar)],
            DecisionPoint::Charged { unit, target } if self.may_fire_on_charge(unit, target) => {
                vec![(target, Stance::Against(unit))]
            }
            DecisionPoint::Move(trip) if !matches!(trip.purpose, Purpose::Regroup(_)) => {
                self.ambushers(trip.unit).map(|it| (it, Stance::Against(trip.unit))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The units that `firer` may name on this occasion.
    pub fn targets(self, firer: UnitId, stance: Stance) -> Vec<UnitId> {
        let side = if stance == Stance::Fubar { self.side(firer) } else { !self.side(firer) };
        match stance {
            Stance::Against(mover) => vec![mover],
            _ => self.fielded(side).filter(|&unit| unit != firer).collect(),
        }
    }

    /// Whether `target` goes Down, if that was settled when the shot was declared.
    pub(super) fn declared_reaction(self, target: UnitId) -> Option<bool> {
        let declared = self.real_table()?.engagements.iter().find(|it| it.target == target)?;
        (!self.can_escape(target)).then_some(declared.goes_down)
    }

    /// The weapons that are named, and then whatever else can fire where none are.
    fn plan_of(
        self,
        firer: UnitId,
        stance: Stance,
        engagements: &[Engagement],
    ) -> Result<FirePlan, Refusal> {
        let named = engagements.iter().flat_map(|&Engagement { target, ref weapons, .. }| {
            weapons.iter().map(move |&(battery, mode)| Aim { battery, target, mode })
        });
        let mut plan = FirePlan { firer, stance, aims: named.collect() };
        if !plan.aims.is_empty() {
            self.check_plan(&plan)?;
        }
        for target in engagements.iter().filter(|it| it.weapons.is_empty()).map(|it| it.target) {
            let ways = self.ways_to_aim(firer, stance, target)?;
            let (possible, refused): (Vec<_>, _) = ways.into_iter().partition(|it| it.1.is_none());
            if let (true, Some((_, Some(refusal)))) = (possible.is_empty(), refused.first()) {
                return Err(refusal.clone());
            }
            let mut usual: Vec<Aim> = possible.into_iter().map(|(aim, _)| aim).collect();
            usual.retain(|aim| !self.battery_is(firer, aim.battery, WeaponTrait::OneShot));
            let is_ranging =
                self.unit(firer).ranging.as_ref().is_some_and(|it| it.target == target);
            usual.sort_by_key(|aim| {
                aim.mode != Mode::Scope && !(aim.mode == Mode::Indirect && is_ranging)
            });
            plan.aims = self.combine(firer, stance, plan.aims.into_iter().chain(usual));
            rules::ONE_TARGET.require(
                plan.aims.iter().any(|aim| aim.target == target),
                "Choose the weapons that fire at it.",
            )?;
        }
        self.check_plan(&plan).map(|()| plan)
    }

    /// As [`side_effects`](Board::side_effects), on a real table.
    pub(in crate::play) fn told_side_effects(
        self,
        firing: &Firing,
        attack: &Attack,
        volley: &Volley,
    ) -> Vec<Task> {
        let (effect, target) = (&volley.effect, attack.target.unit);
        let indoors = attack.exposure.cover.is_indoors() && !attack.target.is_vehicle();
        let splashes = effect.he > 0 && !attack.target.is_vehicle() && !self.is_salvo(volley);
        match (self.real_table(), firing.burst_on, attack.firer) {
            _ if indoors && effect.flame => vec![Task::SetAlight(target)],
            (_, Some(floor), _) => {
                let munition = Munition::shell(effect.he, false, 1);
                let strike = |unit| Task::Strike { unit, munition: munition.clone(), pins: None };
                self.crowd(Crowd::OnFloor(target, floor)).into_iter().map(strike).collect()
            }
            (Some(table), _, Some(firer)) if splashes && !indoors => {
                let splash = |unit| {
                    let is_vehicle = self.kind(unit) == Kind::Vehicle;
                    let men = if is_vehicle { 1 } else { table.men_under(unit, effect.he, 1) };
                    let munition = Munition::shell(effect.he, effect.indirect, men);
                    Task::Splash { firer, unit, munition }
                };
                self.crowd(Crowd::UnderTemplate(target)).into_iter().map(splash).collect()
            }
            _ => Vec::new(),
        }
    }

    fn building_party(self, unit: UnitId) -> Vec<UnitId> {
        let own = self.is_fielded(unit).then_some(unit);
        own.into_iter().chain(self.crowd(Crowd::InBuildingWith(unit))).collect()
    }
}

impl Referee<'_> {
    pub(super) fn fire_as_told(
        &mut self,
        question: &DecisionPoint,
        firer: UnitId,
        engagements: &[Engagement],
    ) -> Result<(), Refusal> {
        let board = self.board();
        let Some((_, stance)) = board.firers(question).into_iter().find(|it| it.0 == firer) else {
            return not_asked();
        };
        let targets = board.targets(firer, stance);
        let is_sound = |it: &Engagement| {
            targets.contains(&it.target)
                && Enquiry::Cover(it.target).admits(board, &Finding::Cover(it.cover))
                && it.men.len() <= MOST_MEN
        };
        rules::SHOOTING.require(
            all_different(engagements.iter().map(|it| it.target))
                && engagements.iter().all(is_sound),
            "Name each target once, in cover that it can have.",
        )?;
        if let DecisionPoint::Move(trip) = *question {
            self.table_mut().next_scene();
            self.step_out(trip.unit, None);
        } else {
            self.table_mut().next_scene_in_place();
        }
        self.note(firer, engagements);
        let plan = self.board().plan_of(firer, stance, engagements)?;
        match *question {
            DecisionPoint::Charged { unit, .. } => {
                return self.reaction_fire(firer, unit, &plan.aims);
            }
            DecisionPoint::Move(trip) => {
                self.ask(self.side(trip.unit), question.clone());
                self.set_order(firer, Order::Fire);
                self.log.unit(rules::AMBUSH, firer, Happening::SpringsAmbush(trip.unit));
            }
            DecisionPoint::FriendlyFire(_) => self.set_order(firer, Order::Fire),
            _ => {}
        }
        self.open_fire(plan);
        Ok(())
    }

    fn note(&mut self, firer: UnitId, engagements: &[Engagement]) {
        let table = self.table_mut();
        table.engagements = engagements.into();
        for &Engagement { target, range, cover, .. } in engagements {
            table.tell(Enquiry::Range(firer, target), Finding::Range(Some(range)));
            table.tell(Enquiry::Cover(target), Finding::Cover(cover));
        }
    }

    /// Brings down the building that `unit` is in.
    pub(in crate::play) fn collapse_on(&mut self, unit: UnitId) {
        self.bury(self.board().building_party(unit));
    }

    pub(in crate::play) fn roll_to_set_alight(&mut self, unit: UnitId) {
        let dice = one_die(self.setup.tables.needs.ignite);
        self.roll("building catches fire", None, dice, PendingRoll::SetAlight(unit));
    }

    pub(in crate::play) fn set_alight(&mut self, unit: UnitId, ignites: bool) {
        self.log.news(rules::HE_INDOORS, News::CatchesFire(ignites));
        if ignites {
            self.smoke_out(self.board().building_party(unit), Default::default());
        }
    }
}
