//! Every roll that the game asks for, and where its reading goes.

use sandtable_core::odds::Procedure;
use sandtable_core::{Dice, Reading, Roll};

use super::{Board, Frame, PendingRoll, Referee};
use crate::combat::rapid_fire_roll;

impl Board<'_> {
    pub(super) fn roll_for(self, rolling: &PendingRoll) -> Roll {
        let needs = &self.rules().data.needs;
        let owner = |id| self.unit(id).side;
        let one_die = |need| Dice::Successes { dice: 1, need };
        match *rolling {
            PendingRoll::Attack => {
                let attacking = self.attack();
                let defender = attacking.fire.defender(&attacking.volley);
                let side = defender.map_or(attacking.side, |defence| owner(defence.fighter.id));
                let roll = attacking.fire.roll(&attacking.volley);
                Roll { side: Some(side), ..roll.expect("a finished attack is not kept") }
            }
            PendingRoll::Fight => self.fight().roll(),
            PendingRoll::Bog(id, test) => {
                let (_, hex) = self.bog_place(id, test);
                Roll::new("bog", owner(id), self.bog_roll(self.unit(id), hex))
            }
            PendingRoll::RapidFire(id) => {
                let dice = rapid_fire_roll(self.rules(), self.unit(id).kind.figures());
                Roll::new("rapid fire", owner(id), dice.expect("the rules call for the roll"))
            }
            PendingRoll::Heal { medic, .. } => {
                Roll::new("medic", owner(medic), one_die(needs.medic))
            }
            PendingRoll::Contact(side, card) => {
                let mission = self.setup.card(card).effect.fire_mission();
                Roll::new("contact", side, one_die(mission.map_or(0, |(contact, _)| contact)))
            }
            PendingRoll::DriftDirection(shell) => {
                Roll::new("drift direction", shell.side, Dice::Face)
            }
            PendingRoll::DriftDistance(shell, _) => Roll::new("drift", shell.side, Dice::Face),
            PendingRoll::TankTrap { side, dice, .. } => {
                let dice = Dice::Successes { dice: dice.into(), need: needs.artillery };
                Roll::new("tank trap", side, dice)
            }
            PendingRoll::Draw { side, deck } => {
                Roll::new("card", side, Dice::Draw { piles: self.piles(side, deck) })
            }
        }
    }
}

impl Referee<'_> {
    pub(super) fn resolve(&mut self, reading: Reading) {
        let Some(Frame::Roll(rolling)) = self.state.stack.pop() else { return };
        let (count, passed) = (reading as u8, reading > 0);
        match rolling {
            PendingRoll::Attack => self.resolve_attack(reading),
            PendingRoll::Fight => self.resolve_fight(reading),
            PendingRoll::Bog(id, test) => self.resolve_bog(id, test, passed),
            PendingRoll::RapidFire(id) => self.resolve_rapid_fire(id, passed),
            PendingRoll::Heal { medic, patient } => self.resolve_heal(medic, patient, passed),
            PendingRoll::Contact(side, card) => self.resolve_contact(side, card, passed),
            PendingRoll::DriftDirection(shell) => self.resolve_drift_direction(shell, count),
            PendingRoll::DriftDistance(shell, direction) => {
                self.resolve_drift_distance(shell, direction, count)
            }
            PendingRoll::TankTrap { hex, .. } => self.resolve_tank_trap(hex, count),
            PendingRoll::Draw { side, deck } => self.resolve_draw(side, deck, reading.into()),
        }
        self.run();
    }

    fn resolve_attack(&mut self, reading: Reading) {
        let Some(mut attacking) = self.state.attack.take() else { return };
        attacking.fire.read(&attacking.volley, reading, self.log);
        if attacking.fire.is_over() {
            return self.apply_attack(&attacking);
        }
        self.state.attack = Some(attacking);
        self.roll(PendingRoll::Attack);
    }
}
