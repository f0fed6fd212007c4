//! Direct fire on the map: who can shoot at what, and carrying the attack out.

use arrayvec::ArrayVec;
use sandtable_core::{Refusal, Rule, Side};
use smallvec::SmallVec;

use super::frame::Attacking;
use super::{Board, Mover, Question, Referee, Rolling, Task};
use crate::combat::{Attack, Band, Fire, Mode, STACK, Shooter, Target, Volley, Weapons};
use crate::data::Trait;
use crate::decision::{Firer, MovingAction, Shot};
use crate::event::Event;
use crate::hex::Hex;
use crate::rules::*;
use crate::unit::{Figure, Status, Unit, UnitId};

impl<'a> Board<'a> {
    /// `unit`, which may be an imagined one, aiming at `hex`.
    fn shooter(self, unit: &Unit, weapons: Weapons, hex: Hex) -> Result<Shooter, Refusal> {
        TRANSPORT.require(unit.stands(), "A passenger cannot fire.")?;
        self.sight(unit.hex, hex).require()?;
        self.check_arc(unit, hex)?;
        Ok(Shooter { fighter: self.fighter(unit), weapons, distance: unit.hex.distance(hex) })
    }

    pub fn check_arc(self, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
        let rules = self.rules();
        let fixed = rules.switches.arc
            && rules.has_facing(unit.kind)
            && !rules.has_trait(unit.kind, Trait::Turret);
        H_ARC.require(
            !fixed || unit.hex.has_in_front(unit.facing, hex),
            "With no turret, it fires only to its front.",
        )
    }

    /// The attack that `lead` would make with the targets and `support` of a shot.
    pub fn volley(
        self,
        lead: &Unit,
        support: &[Firer],
        shot: &Shot,
        mode: Mode,
    ) -> Result<Volley, Refusal> {
        let (hex, targets) = self.targets(lead, &shot.targets)?;
        let weapons = shot.firers.first().map(|firer| firer.weapons).unwrap_or_default();
        let shooter = self.shooter(lead, weapons, hex)?;
        let support: SmallVec<[Shooter; 4]> = (support.iter())
            .map(|firer| self.shooter(self.unit(firer.unit), firer.weapons, hex))
            .collect::<Result<_, _>>()?;
        Volley::direct(self.rules(), mode, shot.attack, &shooter, &support, &targets)
    }

    fn targets(
        self,
        lead: &Unit,
        ids: &[UnitId],
    ) -> Result<(Hex, ArrayVec<Target, STACK>), Refusal> {
        let valid = self.units_of(!lead.side, ids.iter().copied()).is_ok();
        TARGETING.require(
            valid && (1..=STACK).contains(&ids.len()),
            "An attack needs an enemy unit as its target.",
        )?;
        let hex = self.unit(ids[0]).hex;
        let target = |&id: &UnitId| {
            let unit = self.unit(id);
            TRANSPORT.require(unit.stands(), "A passenger cannot be attacked.")?;
            CONCEALMENT.require(!unit.concealed, "A concealed squad cannot be attacked.")?;
            H_MULTI.require(unit.hex == hex, "All the targets must be in one hex.")?;
            Ok(self.target(unit, lead.hex))
        };
        Ok((hex, ids.iter().map(target).collect::<Result<_, _>>()?))
    }

    /// The lead firer of `shot`, whose firers must all be different units of `side`.
    pub fn lead_firer(self, side: Side, shot: &Shot) -> Result<&'a Unit, Refusal> {
        self.units_of(side, shot.firers.iter().map(|firer| firer.unit))?;
        match shot.firers.first() {
            Some(lead) => Ok(self.unit(lead.unit)),
            None => TARGETING.refuse("An attack needs a unit to make it."),
        }
    }

    /// Checks Concentrated Fire. Under TOI-H-COMBINE the volley is the lead firer's alone.
    pub fn check_concentrated_fire(self, side: Side, shot: &Shot) -> Result<Volley, Refusal> {
        let lead = self.lead_firer(side, shot)?;
        let others = &shot.firers[1..];
        self.actor(side, lead.id)?;
        let cost = self.check_joining(side, others.iter().map(|firer| firer.unit))?;
        if !self.rules().switches.combine {
            return self.volley(lead, others, shot, Mode::Concentrated);
        }
        let volley = self.volley(lead, &[], shot, Mode::Concentrated)?;
        if let Some(&extra) = others.first() {
            let hex = self.unit(shot.targets[0]).hex;
            if self.extra_shots(extra, hex, shot.attack).next().is_none() {
                // Says why it cannot attack the first target.
                let own = Shot::new(extra, shot.targets[0], shot.attack);
                self.volley(self.unit(extra.unit), &[], &own, Mode::Concentrated)?;
            }
        }
        Ok(Volley { cost, ..volley })
    }

    /// Checks the units that join Concentrated Fire, and returns what they cost in command points.
    pub(super) fn check_joining(
        self,
        side: Side,
        ids: impl Iterator<Item = UnitId>,
    ) -> Result<u8, Refusal> {
        let mut count = 0;
        for unit in ids.map(|id| self.unit(id)) {
            COMBINED_FIRE
                .require(unit.status == Status::Fresh, "Only fresh units can join an attack.")?;
            SUPPRESSED.require(
                !unit.condition.is_suppressed(),
                "A pinned or disrupted squad cannot join an attack.",
            )?;
            count += 1;
        }
        if count == 0 || !self.rules().switches.combine {
            return Ok(0);
        }
        let cost = self.rules().data.other.combined_fire_cost;
        H_COMBINE.require(count == 1, "Only one extra unit can join an attack.")?;
        H_COMBINE.require(
            self.state.points[side].command >= cost.into(),
            "That costs a command point.",
        )?;
        Ok(cost)
    }

    /// The attacks on `hex` that are open to the extra unit of TOI-H-COMBINE, one for each target.
    pub fn extra_shots(
        self,
        firer: Firer,
        hex: Hex,
        attack: Attack,
    ) -> impl Iterator<Item = (Shot, Volley)> {
        let unit = self.unit(firer.unit);
        self.units_at(hex).filter_map(move |target| {
            let attack = if target.kind.is_vehicle() { Attack::Normal } else { attack };
            let shot = Shot::new(firer, target.id, attack);
            self.volley(unit, &[], &shot, Mode::Concentrated).ok().map(|volley| (shot, volley))
        })
    }

    pub fn check_extra_shot(self, id: UnitId, hex: Hex, shot: &Shot) -> Result<Volley, Refusal> {
        let lead = self.lead_firer(self.unit(id).side, shot)?;
        H_COMBINE
            .require(lead.id == id && shot.firers.len() == 1, "The extra unit fires by itself.")?;
        let volley = self.volley(lead, &[], shot, Mode::Concentrated)?;
        H_COMBINE.require(
            self.unit(shot.targets[0]).hex == hex,
            "The extra unit fires at the same hex.",
        )?;
        Ok(volley)
    }

    /// The ways in which `unit` can pick its weapons that differ in `mode`.
    pub fn weapon_choices(
        self,
        unit: &Unit,
        mode: Mode,
    ) -> impl Iterator<Item = Weapons> + Clone + use<> {
        let figures = unit.kind.figures();
        let mixed = figures.kinds().any(|figure| !figure.is_crew());
        let (guns, rapid) = (figures.has(Figure::MachineGun), mode == Mode::Overwatch);
        // Without the bonus for steady fire, nobody would choose to give up rapid fire for nothing.
        let steady = !rapid || self.rules().switches.mg_fp;
        [
            (Weapons::Rapid, guns && rapid),
            (Weapons::All, !guns || mixed || steady),
            (Weapons::MachineGuns, guns && mixed && steady),
        ]
        .into_iter()
        .filter_map(|(weapons, differs)| differs.then_some(weapons))
    }

    /// The kinds of attack that differ against `target`.
    pub fn attack_choices(self, target: &Unit) -> &'static [Attack] {
        match target.kind.is_vehicle() || self.rules().switches.suppress {
            true => &[Attack::Normal],
            false => &[Attack::Normal, Attack::Suppressive],
        }
    }

    /// Rules out a squad's hopeless targets, which are most of them, before any dice are counted.
    fn may_reach(self, unit: &Unit, target: &Unit) -> bool {
        let (rules, nation) = (self.rules(), self.setup.forces[unit.side].nation);
        let direct = unit.kind.figures().kinds().filter(|&figure| figure != Figure::Mortar);
        let longest = direct.map(|figure| {
            let values = rules.figure(nation, figure);
            if target.kind.is_vehicle() { values.vehicle.range } else { values.infantry.range }
        });
        longest.max().is_none_or(|range| {
            let from_above = range.max(rules.data.firepower.anti_tank.range) + 1;
            Band::of(unit.hex.distance(target.hex), from_above).is_some()
        })
    }

    /// Every unsupported attack that `unit` could make on `target` alone.
    pub fn shots_at(
        self,
        unit: &'a Unit,
        target: &'a Unit,
        mode: Mode,
    ) -> impl Iterator<Item = (Shot, Volley)> {
        let in_sight = self.sees(unit.hex, target.hex) && self.may_reach(unit, target);
        let attacks = if in_sight { self.attack_choices(target) } else { &[] };
        attacks.iter().flat_map(move |&attack| {
            self.weapon_choices(unit, mode).filter_map(move |weapons| {
                let shot = Shot::new(Firer { unit: unit.id, weapons }, target.id, attack);
                self.volley(unit, &[], &shot, mode).ok().map(|volley| (shot, volley))
            })
        })
    }

    /// The same, on every enemy.
    pub fn shots(self, unit: &'a Unit, mode: Mode) -> impl Iterator<Item = (Shot, Volley)> {
        self.exposed(!unit.side).flat_map(move |target| self.shots_at(unit, target, mode))
    }

    /// Checks the shot of Fire and Movement, whether it comes before the move or after.
    pub fn check_moving_shot(self, side: Side, shot: &Shot) -> Result<Volley, Refusal> {
        let lead = self.lead_firer(side, shot)?;
        let its_turn = self.state.activation.as_ref().is_none_or(|active| active.unit == lead.id);
        FIRE_AND_MOVEMENT.require(its_turn, "The unit that moved is the one to fire.")?;
        Mover::new(self, self.actor(side, lead.id)?, MovingAction::FireAndMove)?;
        self.volley(lead, &shot.firers[1..], shot, Mode::FireAndMove)
    }
}

impl Referee<'_> {
    pub(super) fn concentrated_fire(&mut self, side: Side, shot: &Shot) -> Result<(), Refusal> {
        let volley = self.board().check_concentrated_fire(side, shot)?;
        let (lead, others) = (shot.firers[0].unit, &shot.firers[1..]);
        self.log.tell(CONCENTRATED_FIRE, || Event::Acts(lead, "concentrates its fire"));
        self.begin(lead, None);
        self.pay(side, volley.cost, H_COMBINE, "to bring in an extra unit");
        if let Some(&firer) = others.first().filter(|_| self.setup.rules.switches.combine) {
            let hex = self.state[shot.targets[0]].hex;
            self.then([Task::ExtraShot { firer, hex, attack: shot.attack }]);
        } else {
            others.iter().for_each(|firer| self.join_in(firer.unit, COMBINED_FIRE));
        }
        self.shoot(lead, TARGETING, "fires at", volley);
        Ok(())
    }

    pub(super) fn fire_before_moving(&mut self, side: Side, shot: &Shot) -> Result<(), Refusal> {
        let volley = self.board().check_moving_shot(side, shot)?;
        let id = shot.firers[0].unit;
        self.log.tell(FIRE_AND_MOVEMENT, || Event::Acts(id, "fires, ready to move"));
        self.begin(id, Some(MovingAction::FireAndMove));
        self.then([Task::OfferMove]);
        self.shoot(id, TARGETING, "fires at", volley);
        Ok(())
    }

    pub(super) fn fire_after_moving(&mut self, shot: &Shot) -> Result<(), Refusal> {
        let Unit { id, side, .. } = *self.board().active_unit();
        let volley = self.board().check_moving_shot(side, shot)?;
        self.answered();
        self.shoot(id, TARGETING, "fires at", volley);
        Ok(())
    }

    /// The second attack of TOI-H-COMBINE, whose target is chosen once the first is over.
    pub(super) fn extra_shot(&mut self, firer: Firer, hex: Hex, attack: Attack) {
        let mut shots: ArrayVec<_, STACK> = self.board().extra_shots(firer, hex, attack).collect();
        self.fatigue(firer.unit);
        match shots.pop() {
            None => {
                self.log.tell(H_COMBINE, || Event::Unit(firer.unit, "has nothing left to fire at"))
            }
            Some((_, volley)) if shots.is_empty() => {
                self.shoot(firer.unit, H_COMBINE, "joins in and fires at", volley)
            }
            Some(_) => self.ask(self.state[firer.unit].side, Question::ExtraShot { firer, hex }),
        }
    }

    pub(super) fn aim_extra_shot(
        &mut self,
        id: UnitId,
        hex: Hex,
        shot: &Shot,
    ) -> Result<(), Refusal> {
        let volley = self.board().check_extra_shot(id, hex, shot)?;
        self.answered();
        self.shoot(id, H_COMBINE, "joins in and fires at", volley);
        Ok(())
    }

    /// Fatigues a unit that adds its fire to the active unit's.
    pub(super) fn join_in(&mut self, id: UnitId, rule: Rule) {
        self.log.tell(rule, || Event::Unit(id, "adds its fire"));
        self.has_fired(id);
        self.fatigue(id);
    }

    pub(super) fn has_fired(&mut self, id: UnitId) {
        self.reveal(id);
        let active_side = self.board().active_unit().side == self.state[id].side;
        let activation = self.activation();
        if active_side {
            activation.fired.insert(id)
        } else {
            activation.reacted.insert(id)
        };
    }

    pub(super) fn shoot(&mut self, id: UnitId, rule: Rule, how: &'static str, volley: Volley) {
        self.has_fired(id);
        let Unit { side, hex: from, .. } = self.state[id];
        let at = self.state[volley.defences[0].fighter.id].hex;
        self.log.count(SIGHT);
        self.log.tell(rule, || {
            let targets = volley.defences.iter().map(|defence| defence.fighter.id).collect();
            Event::Fires { unit: id, how, from, at, targets, attack: volley.attack }
        });
        self.attack(Some(side), at, volley);
    }

    /// Has `volley` rolled and its hits applied.
    pub(super) fn attack(&mut self, side: Option<Side>, hex: Hex, volley: Volley) {
        if volley.pool.dice > 0 {
            let fire = Fire::new(&volley);
            self.roll(Rolling::Attack(Box::new(Attacking { side, hex, volley, fire })));
        }
    }
}
