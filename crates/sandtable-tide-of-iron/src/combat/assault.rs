//! Rolling an assault and finding who won (TOI-ASLT-5, 6; TOI-H-VEH-ASSAULT).

use sandtable_core::odds::Procedure;
use sandtable_core::{Event, Log, Reading, Roll};

use super::{AssaultDice, Defence, Melee, Pool, RollEvent, RollResult};
use crate::model::STACK;
use crate::model::rules::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Attacker,
    Defender,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Attack,
    Cover,
    Defend,
    Allocate,
    /// The armour roll of one of a force's vehicles.
    Armour(Role, u8),
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Assault {
    stage: Stage,
    /// Hits that each force has taken, less those that cover and armour have cancelled so far.
    taken: [u8; 2],
    /// How many of them are on each of its vehicles.
    on_vehicles: [[u8; STACK]; 2],
}

impl Assault {
    pub fn new(melee: &Melee) -> Assault {
        let mut assault =
            Assault { stage: Stage::Attack, taken: [0; 2], on_vehicles: [[0; STACK]; 2] };
        assault.skip_empty_rolls(melee);
        assault
    }

    pub fn hits_on(&self, role: Role) -> u8 {
        self.taken[role as usize]
    }

    pub fn hits_on_vehicles(&self, role: Role) -> [u8; STACK] {
        self.on_vehicles[role as usize]
    }

    pub fn awaits_allocation(&self) -> bool {
        self.stage == Stage::Allocate
    }

    /// Puts one of the hits that `role` has taken on its vehicle `index`.
    pub fn allocate(&mut self, role: Role, index: usize) {
        self.on_vehicles[role as usize][index] += 1;
    }

    /// Goes on to the armour rolls.
    pub fn finish_allocating(&mut self, melee: &Melee) {
        self.advance();
        self.skip_empty_rolls(melee);
    }

    /// Whose dice are next.
    pub fn roller(&self) -> Role {
        match self.stage {
            Stage::Attack | Stage::Armour(Role::Attacker, _) => Role::Attacker,
            _ => Role::Defender,
        }
    }

    /// Whether the attacker scored more hits or emptied the hex (TOI-ASLT-6).
    pub fn attacker_wins(&self, melee: &Melee) -> bool {
        let defenders = &melee.forces[Role::Defender as usize];
        let (hits, on_vehicles) =
            (self.hits_on(Role::Defender), self.hits_on_vehicles(Role::Defender));
        let emptied = hits - on_vehicles.iter().sum::<u8>() >= defenders.figures
            && defenders
                .vehicles
                .iter()
                .zip(on_vehicles)
                .all(|(vehicle, hits)| hits >= vehicle.fatal_hits);
        emptied || hits > self.hits_on(Role::Attacker)
    }

    fn armour<'a>(&self, melee: &'a Melee, role: Role, index: u8) -> Option<&'a Defence> {
        let vehicle = melee.forces[role as usize].vehicles.get(usize::from(index))?;
        (self.on_vehicles[role as usize][usize::from(index)] > 0).then_some(&vehicle.armour)
    }

    /// The purpose, dice and need of this stage's roll.
    fn dice<'a>(&self, melee: &'a Melee) -> Option<(&'static str, &'a Pool, u8)> {
        let [attackers, defenders] = &melee.forces;
        let roll = match self.stage {
            Stage::Attack => ("assault", &attackers.pool, attackers.need),
            Stage::Cover if self.hits_on(Role::Defender) > 0 => {
                ("cover", &melee.cover, melee.cover_need)
            }
            Stage::Defend => ("defenders", &defenders.pool, defenders.need),
            Stage::Armour(role, index) => {
                let armour = self.armour(melee, role, index)?;
                ("armour", &armour.pool, armour.need)
            }
            _ => return None,
        };
        (roll.1.dice > 0).then_some(roll)
    }

    fn advance(&mut self) {
        self.stage = match self.stage {
            Stage::Attack => Stage::Cover,
            Stage::Cover => Stage::Defend,
            Stage::Defend => Stage::Allocate,
            Stage::Allocate => Stage::Armour(Role::Defender, 0),
            Stage::Armour(role, index) if usize::from(index) + 1 < STACK => {
                Stage::Armour(role, index + 1)
            }
            Stage::Armour(Role::Defender, _) => Stage::Armour(Role::Attacker, 0),
            Stage::Armour(Role::Attacker, _) | Stage::Done => Stage::Done,
        };
    }

    fn skip_empty_rolls(&mut self, melee: &Melee) {
        while self.stage != Stage::Done && self.dice(melee).is_none() {
            if self.awaits_allocation() {
                if melee.owners_allocate {
                    return;
                }
                self.allocate_figures_first(melee);
            }
            self.advance();
        }
    }

    fn allocate_figures_first(&mut self, melee: &Melee) {
        for (role, force) in melee.forces.iter().enumerate() {
            if !force.vehicles.is_empty() {
                self.on_vehicles[role][0] = self.taken[role].saturating_sub(force.figures);
            }
        }
    }
}

impl Procedure for Assault {
    type Context = Melee;
    type Event = RollEvent;

    fn roll(&self, melee: &Melee) -> Option<Roll> {
        self.dice(melee).map(|(purpose, pool, need)| Roll::new(purpose, None, pool.needing(need)))
    }

    fn resolve(&mut self, melee: &Melee, reading: Reading, log: &mut Log<RollEvent>) {
        self.read(melee, reading, log);
    }
}

impl Assault {
    /// Takes the reading of the pending roll.
    pub fn read(
        &mut self,
        melee: &Melee,
        reading: Reading,
        log: &mut Log<impl Event + From<RollEvent>>,
    ) {
        let successes = reading as u8;
        let mut report = |rule, dice, pool: &Pool| {
            let result = RollResult::AssaultRoll { actor: melee.lead, dice, successes };
            log.tell(rule, || RollEvent { result, modifiers: pool.modifiers().into() }.into());
        };
        let [on_attackers, on_defenders] = &mut self.taken;
        match self.stage {
            Stage::Attack => {
                report(ASSAULT_ROLLS, AssaultDice::Attackers, &melee.forces[0].pool);
                *on_defenders = successes;
            }
            Stage::Cover => {
                report(ASSAULT_COVER, AssaultDice::Cover, &melee.cover);
                *on_defenders = on_defenders.saturating_sub(successes);
            }
            Stage::Defend => {
                report(ASSAULT_DEFENDERS, AssaultDice::Defenders, &melee.forces[1].pool);
                *on_attackers = successes;
            }
            Stage::Armour(role, index) => {
                let (role, index) = (role as usize, usize::from(index));
                let hits = &mut self.on_vehicles[role][index];
                let armour = &melee.forces[role].vehicles[index].armour;
                let left = armour.resolve(None, *hits, successes, log);
                self.taken[role] -= *hits - left;
                *hits = left;
            }
            Stage::Allocate | Stage::Done => return,
        }
        self.advance();
        self.skip_empty_rolls(melee);
    }
}
