//! What shells and flame do beyond their target: other units under the template, other floors,
//! fire, and ranging in.

use crate::combat::{Attack, Exposure, Firing, Munition, Volley};
use crate::model::{Room, UnitId, WeaponTrait};
use crate::play::{Board, Place, Referee, Task};

impl Board<'_> {
    pub(in crate::play) fn is_salvo(self, volley: &Volley) -> bool {
        volley
            .weapons
            .iter()
            .any(|(it, _)| self.setup.weapon(*it).is(WeaponTrait::MultipleLauncher))
    }

    /// What a volley that hit does to anything but its target.
    fn side_effects(self, firing: &Firing, attack: &Attack, volley: &Volley) -> Vec<Task> {
        if self.is_real() {
            return self.told_side_effects(firing, attack, volley);
        }
        let effect = &volley.effect;
        match (self.place(attack.target.unit), firing.burst_on, attack.firer) {
            (Place::Inside(room), ..) if effect.flame => vec![Task::Ignite(room.building)],
            (Place::Inside(room), Some(floor), _) => {
                // It has already burst, so it strikes as direct fire would.
                let munition = Munition::shell(effect.he, false, 1);
                let occupant = self.occupant(Room { floor, ..room });
                occupant
                    .map(|unit| Task::Strike { unit, munition, pins: None })
                    .into_iter()
                    .collect()
            }
            (Place::Table, _, Some(firer))
                if effect.he > 0 && !attack.target.is_vehicle() && !self.is_salvo(volley) =>
            {
                let template = self.template(attack.side, effect.he, attack.target.unit);
                let splash = |unit| {
                    let men = self.hits_under(template, unit);
                    let munition = Munition::shell(effect.he, effect.indirect, men);
                    (men > 0).then_some(Task::Splash { firer, unit, munition })
                };
                let others = self.fielded(!attack.side).filter(|&it| it != attack.target.unit);
                others.filter_map(splash).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Referee<'_> {
    pub(super) fn spill_over(&mut self, firing: &Firing, attack: &Attack) {
        let board = self.board();
        let blasts = || firing.blasts(attack);
        let tasks =
            blasts().flat_map(|volley| board.side_effects(firing, attack, volley)).collect();
        let ranged = attack.volleys.iter().any(|it| it.effect.indirect && !board.is_salvo(it));
        self.push_all(tasks);
        if let Some(firer) = attack.firer.filter(|_| ranged) {
            self.range_in(firer, attack.target.unit, blasts().any(|it| it.effect.indirect));
        }
    }

    /// Strikes a unit that was under a template meant for another, in the cover that it has from
    /// the firer.
    pub fn splash(&mut self, firer: UnitId, unit: UnitId, munition: &Munition) {
        let board = self.board();
        if board.is_fielded(unit) {
            let exposure = Exposure {
                cover: board.sighting(firer, unit).cover(),
                arc: board.arc_toward(unit, board.centre(firer)),
                ..board.exposure(unit)
            };
            let (rules, target) = (board.ruleset(), board.troops(unit));
            let attack = Attack::automatic(rules, &board, munition, None, target, exposure);
            self.begin_attack(attack);
        }
    }
}
