//! Mortars, artillery, drift and smoke (TOI-AREA-1, 2; TOI-CARD-3, 4; TOI-FORT-6; TOI-H-SMOKE).

use arrayvec::ArrayVec;
use sandtable_core::{Refusal, Side};
use smallvec::SmallVec;

use super::frame::{PendingAttack, Shell};
use super::{Action, Board, Event, Expense, FireKind, PendingRoll, Referee, Smoke, Task};
use crate::combat::{Shooter, Target, Volley, Working, drift_distance};
use crate::model::rules::*;
use crate::model::{
    Attack, CardId, Direction, Effect, Figure, Hex, Marker, STACK, Status, Terrain, Unit, UnitId,
    Weapons,
};

impl Board<'_> {
    /// Everything in `hex` that an area attack strikes.
    fn under_fire(self, hex: Hex) -> ArrayVec<Target, STACK> {
        let mut targets = ArrayVec::new();
        for unit in self.units_at(hex).filter(|unit| !unit.concealed).take(STACK) {
            targets.push(self.target(unit, hex));
        }
        targets
    }

    pub fn mortar_volley(
        self,
        ids: &[UnitId],
        hex: Hex,
        attack: Attack,
        working: Working,
    ) -> Result<Volley, Refusal> {
        let mut mortars = SmallVec::<[Shooter; 2]>::new();
        for unit in ids.iter().map(|&id| self.unit(id)) {
            TRANSPORT.require(unit.stands(), "A passenger cannot fire.")?;
            let distance = unit.hex.distance(hex);
            mortars.push(Shooter { fighter: self.fighter(unit), weapons: Weapons::All, distance });
        }
        let level = self.setup.map.tile(hex).level;
        Volley::mortars(self.rules(), attack, &mortars, level, &self.under_fire(hex), working)
    }

    /// Checks a mortar's attack. Under TOI-H-COMBINE the volley is the lead mortar's alone.
    pub fn check_bombard(
        self,
        side: Side,
        id: UnitId,
        hex: Hex,
        attack: Attack,
        support: &[UnitId],
        working: Working,
    ) -> Result<Volley, Refusal> {
        let mut ids = SmallVec::<[UnitId; 4]>::new();
        ids.push(id);
        support.iter().for_each(|&it| ids.push(it));
        self.units_of(side, ids.iter().copied())?;
        self.actor(side, id)?;
        self.setup.map.require(hex)?;
        let cost = self.check_joining(side, support.iter().copied())?;
        let volley = if self.rules().switches.combine {
            support.iter().try_for_each(|&extra| {
                self.mortar_volley(&[extra], hex, attack, Working::Skipped).map(drop)
            })?;
            self.mortar_volley(&[id], hex, attack, working)?
        } else {
            self.mortar_volley(&ids, hex, attack, working)?
        };
        MORTAR.require(self.is_spotted(side, hex), "No unfatigued unit can see that hex.")?;
        Ok(Volley { cost, ..volley })
    }

    /// Whether `side` has a unit that can spot for a mortar's attack on `hex`.
    fn is_spotted(self, side: Side, hex: Hex) -> bool {
        let spots = |unit: &Unit| unit.status != Status::Fatigued && self.sees(unit.hex, hex);
        self.setup.map.contains(hex) && self.standing(side).any(spots)
    }

    /// The attack that `unit` would make, with no working, if it may bombard `hex`.
    pub fn bombardment(
        self,
        unit: &Unit,
        hex: Hex,
        attack: Attack,
        support: &[UnitId],
    ) -> Option<Volley> {
        // The commonest refusal is the last that a player is given, and the quickest to find.
        if !self.is_spotted(unit.side, hex) {
            return None;
        }
        self.check_bombard(unit.side, unit.id, hex, attack, support, Working::Skipped).ok()
    }

    /// Whether `unit` may fire smoke at `hex`, which is quicker to find than why it may not.
    pub fn can_fire_smoke(self, unit: &Unit, hex: Hex) -> bool {
        self.is_spotted(unit.side, hex) && self.check_mortar_smoke(unit, hex).is_ok()
    }

    pub fn check_mortar_smoke(self, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
        MORTAR.require(self.rules().switches.smoke, "Mortars have no smoke.")?;
        let helped = unit.kind.figures().has_riflemen();
        H_SMOKE.require(helped, "A mortar needs another figure in its squad to fire smoke.")?;
        self.check_bombard(unit.side, unit.id, hex, Attack::Normal, &[], Working::Skipped).map(drop)
    }

    pub fn check_call_for_fire(self, side: Side, hex: Hex) -> Result<(), Refusal> {
        self.setup.map.require(hex)?;
        ARTILLERY.require(
            self.standing(side).any(|unit| self.sees(unit.hex, hex)),
            "No friendly unit can see that hex.",
        )
    }

    /// The hex of each enemy that the guns could be laid on.
    pub fn fire_mission_targets(self, side: Side) -> impl Iterator<Item = Hex> {
        let hexes = self.exposed(!side).map(|enemy| enemy.hex);
        hexes.filter(move |&hex| self.check_call_for_fire(side, hex).is_ok())
    }

    pub fn fire_mission_hexes(self, side: Side) -> impl Iterator<Item = Hex> {
        self.setup.map.hexes().filter(move |&hex| self.check_call_for_fire(side, hex).is_ok())
    }

    /// Where a shot aimed at `aim` lands, unless it drifts off the map.
    pub fn drifted(self, aim: Hex, direction: Direction, distance: u8) -> Option<Hex> {
        let hex = aim.steps(direction, distance);
        self.setup.map.contains(hex).then_some(hex)
    }

    /// The attack that `card` makes on `hex`, if it is one that attacks.
    pub fn artillery_volley(
        self,
        card: CardId,
        hex: Hex,
        working: Working,
    ) -> Result<Volley, Refusal> {
        let Effect::Artillery { dice, attack, .. } = self.setup.card(card).effect else {
            return ARTILLERY.refuse("That card makes no attack.");
        };
        Volley::artillery(self.rules(), attack, dice, &self.under_fire(hex), working)
    }
}

impl Referee<'_> {
    pub(super) fn bombard(
        &mut self,
        side: Side,
        id: UnitId,
        hex: Hex,
        attack: Attack,
        support: &[UnitId],
    ) -> Result<(), Refusal> {
        let volley = self.board().check_bombard(side, id, hex, attack, support, Working::Shown)?;
        self.log.tell(CONCENTRATED_FIRE, || Event::Action {
            actor: id,
            action: Action::ConcentratedFire,
        });
        self.begin(id, None);
        self.pay(side, volley.cost, H_COMBINE, Expense::ExtraMortar);
        match support.first() {
            Some(&unit) if self.setup.rules.switches.combine => {
                self.then([Task::ExtraMortar { unit, hex, attack }])
            }
            _ => support.iter().for_each(|&unit| self.join_in(unit, COMBINED_FIRE)),
        }
        self.fire_mortar(id, hex, volley);
        Ok(())
    }

    pub(super) fn extra_mortar(&mut self, id: UnitId, hex: Hex, attack: Attack) {
        self.fatigue(id);
        if let Ok(volley) = self.board().mortar_volley(&[id], hex, attack, Working::Shown) {
            self.fire_mortar(id, hex, volley);
        }
    }

    fn fire_mortar(&mut self, actor: UnitId, hex: Hex, volley: Volley) {
        self.has_fired(actor);
        let Unit { side, hex: from, .. } = self.state[actor];
        self.log.tell(MORTAR, || {
            let targets = volley.defences.iter().map(|defence| defence.fighter.id).collect();
            Event::Fire { actor, kind: FireKind::Mortar, from, hex, targets, attack: volley.attack }
        });
        self.attack(side, hex, volley);
    }

    pub(super) fn make_smoke(&mut self, side: Side, id: UnitId, hex: Hex) -> Result<(), Refusal> {
        let unit = self.board().actor(side, id)?;
        if !unit.kind.has(Figure::Mortar) {
            return self.engineers_lay_smoke(id, hex);
        }
        self.board().check_mortar_smoke(unit, hex)?;
        self.log.tell(CONCENTRATED_FIRE, || Event::Action {
            actor: id,
            action: Action::ConcentratedFire,
        });
        self.begin(id, None);
        self.has_fired(id);
        self.log.tell(H_SMOKE, || Event::FireSmoke { actor: id, hex });
        let drift = self.setup.rules.data.other.mortar_smoke_drift;
        self.launch(Shell { side, hex, drift, card: None });
        Ok(())
    }

    pub(super) fn call_fire(&mut self, side: Side, card: CardId, hex: Hex) -> Result<(), Refusal> {
        self.board().check_call_for_fire(side, hex)?;
        self.answered();
        let effect = self.setup.card(card).effect;
        let drift = effect.fire_mission().map_or(0, |(_, drift)| drift);
        self.log.tell(ARTILLERY, || Event::CallFire { side, hex });
        let card = matches!(effect, Effect::Artillery { .. }).then_some(card);
        self.launch(Shell { side, hex, drift, card });
        Ok(())
    }

    fn launch(&mut self, shell: Shell) {
        if shell.drift > 0 {
            self.roll(PendingRoll::DriftDirection(shell))
        } else {
            self.land(shell)
        }
    }

    pub(super) fn resolve_drift_direction(&mut self, shell: Shell, face: u8) {
        let direction = Direction::ALL[usize::from(face - 1)];
        self.log.tell(DRIFT, || Event::DriftDirection { direction });
        self.roll(PendingRoll::DriftDistance(shell, direction));
    }

    pub(super) fn resolve_drift_distance(&mut self, shell: Shell, direction: Direction, face: u8) {
        let distance = drift_distance(shell.drift, face);
        let hex = self.board().drifted(shell.hex, direction, distance);
        self.log.tell(DRIFT, || Event::Drift { aim: shell.hex, distance, hex });
        if let Some(hex) = hex {
            self.land(Shell { hex, ..shell });
        }
    }

    fn land(&mut self, Shell { side, hex, card, .. }: Shell) {
        let Some(card) = card else { return self.place_smoke(hex) };
        if matches!(self.setup.card(card).effect, Effect::Artillery { wide: true, .. }) {
            for hex in hex.neighbours().into_iter().rev().filter(|&it| self.setup.map.contains(it))
            {
                self.then([Task::Shell { side, card, hex }]);
            }
        }
        self.then([Task::Shell { side, card, hex }]);
    }

    /// One hex under an artillery card's fire. No dice are rolled where there is nothing to harm.
    pub(super) fn shell(&mut self, side: Side, card: CardId, hex: Hex) {
        let markers = self.board().markers(hex);
        self.log.tell(ARTILLERY, || Event::Shelling { hex });
        let volley = match self.board().artillery_volley(card, hex, Working::Shown) {
            Ok(volley) => volley,
            Err(refusal) => return self.log.tell(refusal.rule, || Event::ShellingFails { hex }),
        };
        if self.setup.rules.switches.traps && markers.has(Marker::TankTrap) && volley.pool.dice > 0
        {
            self.roll(PendingRoll::TankTrap { side, hex, dice: volley.pool.dice });
        }
        if !volley.defences.is_empty() || markers.has(Marker::Wire) {
            self.attack(side, hex, volley);
        }
    }

    /// Enough successes in an area attack cut the wire (TOI-FORT-3).
    pub(super) fn cut_wire(&mut self, PendingAttack { hex, volley, fire, .. }: &PendingAttack) {
        let enough =
            volley.rule == AREA_ATTACK && fire.successes >= self.setup.rules.data.hits.obstacle;
        if enough && self.board().markers(*hex).has(Marker::Wire) {
            self.remove_marker(*hex, Marker::Wire);
            self.log.tell(WIRE, || Event::MarkerDestroyed { marker: Marker::Wire, hex: *hex });
        }
    }

    pub(super) fn resolve_tank_trap(&mut self, hex: Hex, hits: u8) {
        if hits >= self.setup.rules.data.hits.obstacle {
            self.remove_marker(hex, Marker::TankTrap);
            self.log.tell(H_TRAPS, || Event::MarkerDestroyed { marker: Marker::TankTrap, hex });
        } else {
            self.log.tell(H_TRAPS, || Event::TankTrapHolds { hex });
        }
    }

    pub(super) fn place_smoke(&mut self, hex: Hex) {
        if self.setup.map.tile(hex).terrain == Terrain::BUILDING {
            return self.log.tell(SMOKE, || Event::SmokeLost { hex });
        }
        let until = (self.state.round + self.setup.rules.data.other.smoke_rounds).saturating_sub(1);
        self.state.smoke.retain(|smoke| smoke.hex != hex);
        self.state.smoke.push(Smoke { hex, until });
        self.log.tell(SMOKE, || Event::Smoke { hex });
    }
}
