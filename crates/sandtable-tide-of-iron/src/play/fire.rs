//! Direct fire on the map: checking a shot, and carrying it out.

use arrayvec::ArrayVec;
use sandtable_core::{Refusal, Rule, Side};

use super::frame::PendingAttack;
use super::{Action, Board, Event, Expense, FireKind, Mover, PendingRoll, Referee, Task};
use crate::combat::{Fire, Mode, Shooter, Target, Volley, Working};
use crate::model::rules::*;
use crate::model::{Firer, Hex, MovingAction, STACK, Shot, Trait, Unit, UnitId, Weapons};

/// Checks that a unit on the map can be attacked.
pub(super) fn check_exposed(unit: &Unit) -> Result<(), Refusal> {
    TRANSPORT.require(unit.stands(), "A passenger cannot be attacked.")?;
    CONCEALMENT.require(!unit.concealed, "A concealed squad cannot be attacked.")
}

impl<'a> Board<'a> {
    /// `unit`, which may be an imagined one, aiming at `hex`.
    pub(super) fn shooter(
        self,
        unit: &Unit,
        weapons: Weapons,
        hex: Hex,
    ) -> Result<Shooter, Refusal> {
        TRANSPORT.require(unit.stands(), "A passenger cannot fire.")?;
        self.check_line_of_fire(unit, hex)?;
        Ok(Shooter { fighter: self.fighter(unit), weapons, distance: unit.hex.distance(hex) })
    }

    /// The attack that is being rolled. Only its rolls ask for it.
    pub(super) fn attack(self) -> &'a PendingAttack {
        self.state.attack.as_ref().expect("an attack is being rolled")
    }

    fn check_line_of_fire(self, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
        self.sight(unit.hex, hex).require()?;
        self.check_arc(unit, hex)
    }

    pub(super) fn check_arc(self, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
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
        working: Working,
    ) -> Result<Volley, Refusal> {
        let (hex, targets) = self.targets(lead, &shot.targets)?;
        let weapons = shot.firers.first().map(|firer| firer.weapons).unwrap_or_default();
        let shooter = self.shooter(lead, weapons, hex)?;
        let mut helpers = Vec::new();
        for firer in support {
            helpers.push(self.shooter(self.unit(firer.unit), firer.weapons, hex)?);
        }
        Volley::direct(self.rules(), mode, shot.attack, &shooter, &helpers, &targets, working)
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
        let (hex, mut targets) = (self.unit(ids[0]).hex, ArrayVec::new());
        for unit in ids.iter().map(|&id| self.unit(id)) {
            check_exposed(unit)?;
            H_MULTI.require(unit.hex == hex, "All the targets must be in one hex.")?;
            targets.push(self.target(unit, lead.hex));
        }
        Ok((hex, targets))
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
    pub fn check_concentrated_fire(
        self,
        side: Side,
        shot: &Shot,
        working: Working,
    ) -> Result<Volley, Refusal> {
        let lead = self.lead_firer(side, shot)?;
        let others = &shot.firers[1..];
        self.actor(side, lead.id)?;
        let cost = self.check_joining(side, others.iter().map(|firer| firer.unit))?;
        if !self.rules().switches.combine {
            return self.volley(lead, others, shot, Mode::Concentrated, working);
        }
        let volley = self.volley(lead, &[], shot, Mode::Concentrated, working)?;
        if let Some(&extra) = others.first() {
            let hex = self.unit(shot.targets[0]).hex;
            if self.extra_shots(extra, hex, shot.attack).next().is_none() {
                // Says why it cannot attack the first target.
                let own = Shot::new(extra, shot.targets[0], shot.attack);
                self.volley(self.unit(extra.unit), &[], &own, Mode::Concentrated, working)?;
            }
        }
        Ok(Volley { cost, ..volley })
    }

    /// Checks the shot of Fire and Movement, whether it comes before the move or after.
    pub fn check_moving_shot(self, side: Side, shot: &Shot) -> Result<Volley, Refusal> {
        let lead = self.lead_firer(side, shot)?;
        let its_turn = self.state.activation.as_ref().is_none_or(|active| active.unit == lead.id);
        FIRE_AND_MOVEMENT.require(its_turn, "The unit that moved is the one to fire.")?;
        Mover::check(self, self.actor(side, lead.id)?, MovingAction::FireAndMove)?;
        self.volley(lead, &shot.firers[1..], shot, Mode::FireAndMove, Working::Shown)
    }
}

impl Referee<'_> {
    pub(super) fn concentrated_fire(&mut self, side: Side, shot: &Shot) -> Result<(), Refusal> {
        let volley = self.board().check_concentrated_fire(side, shot, Working::Shown)?;
        let (lead, others) = (shot.firers[0].unit, &shot.firers[1..]);
        self.log.tell(CONCENTRATED_FIRE, || Event::Action {
            actor: lead,
            action: Action::ConcentratedFire,
        });
        self.begin(lead, None);
        self.pay(side, volley.cost, H_COMBINE, Expense::ExtraUnit);
        if let Some(&firer) = others.first().filter(|_| self.setup.rules.switches.combine) {
            let hex = self.state[shot.targets[0]].hex;
            self.then([Task::ExtraShot { firer, hex, attack: shot.attack }]);
        } else {
            others.iter().for_each(|firer| self.join_in(firer.unit, COMBINED_FIRE));
        }
        self.shoot(lead, TARGETING, FireKind::Direct, volley);
        Ok(())
    }

    pub(super) fn fire_before_moving(&mut self, side: Side, shot: &Shot) -> Result<(), Refusal> {
        let volley = self.board().check_moving_shot(side, shot)?;
        let id = shot.firers[0].unit;
        self.log
            .tell(FIRE_AND_MOVEMENT, || Event::Action { actor: id, action: Action::FireThenMove });
        self.begin(id, Some(MovingAction::FireAndMove));
        self.then([Task::OfferMove]);
        self.shoot(id, TARGETING, FireKind::Direct, volley);
        Ok(())
    }

    pub(super) fn fire_after_moving(&mut self, shot: &Shot) -> Result<(), Refusal> {
        let Unit { id, side, .. } = *self.board().active_unit();
        let volley = self.board().check_moving_shot(side, shot)?;
        self.answered();
        self.shoot(id, TARGETING, FireKind::Direct, volley);
        Ok(())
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

    pub(super) fn shoot(&mut self, id: UnitId, rule: Rule, kind: FireKind, volley: Volley) {
        self.has_fired(id);
        let Unit { side, hex: from, .. } = self.state[id];
        let hex = self.state[volley.defences[0].fighter.id].hex;
        self.log.count(SIGHT);
        self.log.tell(rule, || {
            let targets = volley.defences.iter().map(|defence| defence.fighter.id).collect();
            Event::Fire { actor: id, kind, from, hex, targets, attack: volley.attack }
        });
        self.attack(side, hex, volley);
    }

    /// Has `volley` rolled and its hits applied.
    pub(super) fn attack(&mut self, side: Side, hex: Hex, volley: Volley) {
        if volley.pool.dice > 0 {
            let fire = Fire::new(&volley);
            self.state.attack = Some(Box::new(PendingAttack { side, hex, volley, fire }));
            self.roll(PendingRoll::Attack);
        }
    }
}
