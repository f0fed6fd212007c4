//! Shooting, barrages and air strikes.

use sandtable_core::odds::Method;
use sandtable_core::questions::{Answer, Stage, needed, within};
use sandtable_core::{Dice, Problem, Reading, Refusal, Rejection};

use super::unit::Party;
use super::{Action, Command, Facing, MOST_DICE, MOST_MEN, OddsCalculator, OddsQuestion, outcome};
use crate::combat::{
    Attack, Exposure, Munition, Shellfire, Shot, ShotContext, ShotOdds, check_firing, reach, shots,
};
use crate::model::{
    Aircraft, Arc, Handful, INCH, Length, Mode, Mount, Mounting, Trait, WeaponId, WeaponTrait,
    rules,
};

const LONGEST_RANGE: f64 = 1000.0;
const MOST_HITS: u32 = 250;

impl OddsCalculator {
    pub(super) fn shoot(
        &self,
        question: &OddsQuestion,
        method: &mut Method,
    ) -> Result<Answer, Rejection> {
        let firer = self.party("attacker", &question.attacker, false)?;
        let target = self.party("target", &question.target, true)?;
        let fired = self.fired(question, &firer)?;
        let mut rules = self.rules;
        // Otherwise the leader is the last to fall, and exceptional damage changes nothing.
        rules.switches.exceptional_damage &=
            question.pick_leader || fired.iter().any(|shot| shot.mode == Mode::Scope);
        let context = ShotContext {
            rules: &rules,
            weapons: &self.weapons,
            firer: &firer.troops,
            advancing: question.order == Some(Command::Advance),
            target: &target.troops,
            exposure: exposure(question, &target),
        };
        let attack = Attack::new(context, &fired);
        too_many(attack.most_hits(), MOST_HITS, "or more possible hits")?;
        let mut odds = ShotOdds::default();
        odds.add(&attack, 1.0, method);
        let mut steps: Vec<Stage> = fired.iter().filter_map(|shot| self.wasted(shot)).collect();
        attack.volleys.iter().for_each(|volley| outcome::volley(self, &attack, volley, &mut steps));
        Ok(outcome::answer(&rules, &target.troops, odds, steps))
    }

    /// A shot for each kind of weapon, whether or not it is in range, so long as one is.
    fn fired(&self, question: &OddsQuestion, firer: &Party) -> Result<Vec<Shot>, Rejection> {
        if firer.weapons.is_empty() {
            return Err(Problem::new("it has no `weapons` to fire").at("attacker").into());
        }
        let (range, under) = (range(question)?, men_under(question)?);
        let turn = within("ranging_shot", question.ranging_shot.unwrap_or(1), 1..=u8::MAX)?;
        let order = question.order.unwrap_or(Command::Fire);
        // Only a Fire order keeps the range.
        let ranged_in = if order == Command::Fire { turn - 1 } else { 0 };
        let shot = |&(weapon, count): &(WeaponId, u8)| {
            let mut shot = self.aimed(question, firer, Shot::direct(weapon, count, range));
            shot.ranging = shot.ranging.saturating_sub(ranged_in).max(2);
            let shells = self.weapon(shot.weapon).shots.saturating_mul(count).max(1);
            if self.weapon(shot.weapon).he > 0 {
                shot.under_templates =
                    (1..=shells).map(|each| under.saturating_mul(each)).collect();
            }
            shot
        };
        let fired: Vec<Shot> = firer.weapons.iter().map(shot).collect();
        self.check_dice(firer, &fired)?;
        self.check_order(order, firer, &fired)?;
        Ok(fired)
    }

    /// `shot` as this firer takes it: scoped, mounted, lobbed and so on.
    fn aimed(&self, question: &OddsQuestion, firer: &Party, mut shot: Shot) -> Shot {
        let (on_vehicle, given) = (firer.troops.is_vehicle(), self.weapon(shot.weapon));
        let instead = match given {
            _ if question.scope && given.is(WeaponTrait::Rifle) => Some("sniper-rifle"),
            _ if on_vehicle && given.is(WeaponTrait::Flame) => Some("vehicle-flamethrower"),
            _ => None,
        };
        shot.weapon = instead.and_then(|id| self.find_weapon(id).ok()).unwrap_or(shot.weapon);
        let weapon = self.weapon(shot.weapon);
        let can = |mode| reach(weapon, mode).is_some();
        let wanted = [
            (Mode::Scope, question.scope),
            (Mode::Indirect, question.ranging_shot.is_some() || !can(Mode::Direct)),
            (Mode::He, question.he),
        ];
        let mode = wanted.into_iter().find(|&(mode, wanted)| wanted && can(mode));
        shot.mode = mode.map_or(Mode::Direct, |(mode, _)| mode);
        let team = weapon.is(WeaponTrait::Team);
        shot.no_loader = firer.no_loader && team && !on_vehicle;
        shot.mount = (on_vehicle || weapon.is(WeaponTrait::Flame) && !team).then_some(Mount {
            weapon: shot.weapon,
            mounting: Mounting::Turret,
            gyro_stabilized: firer.gyro_stabilized && !weapon.is(WeaponTrait::MachineGun),
        });
        shot
    }

    fn check_dice(&self, firer: &Party, fired: &[Shot]) -> Result<(), Problem> {
        let dice = |shot: &Shot| {
            let (each, _) = shots(&self.rules, &firer.troops, self.weapon(shot.weapon), shot.mount);
            u32::from(each) * u32::from(shot.count)
        };
        too_many(fired.iter().map(dice).sum(), MOST_DICE.into(), "dice to hit")
    }

    fn check_order(&self, order: Command, firer: &Party, fired: &[Shot]) -> Result<(), Refusal> {
        let advancing = order == Command::Advance;
        match order {
            Command::Run | Command::Assault => rules::RUN.refuse("A unit that runs cannot shoot."),
            Command::Rally => rules::RALLY.refuse("A unit that rallies cannot shoot."),
            Command::Down => rules::DOWN.refuse("A unit that is Down cannot shoot."),
            Command::Fire | Command::Advance | Command::Ambush => {
                check_firing(firer.troops.traits, advancing)
            }
        }?;
        let fires = |mode| fired.iter().any(|shot| shot.mode == mode);
        rules::SNIPER
            .require(!advancing || !fires(Mode::Scope), "A scope needs a Fire or Ambush order.")?;
        rules::AMBUSH.require(
            order != Command::Ambush || !fires(Mode::Indirect),
            "Indirect fire needs a Fire or Advance order.",
        )?;
        let reaches = |shot: &Shot| {
            reach(self.weapon(shot.weapon), shot.mode).is_some_and(|it| shot.range <= *it.end())
        };
        let handy = |shot: &Shot| self.weapon(shot.weapon).suits_a_horseman(shot.range);
        rules::CAVALRY.require(
            !firer.troops.has(Trait::Cavalry) || fired.iter().all(handy),
            "Horsemen shoot only pistols and carbines, within 6″.",
        )?;
        rules::WEAPONS.require(fired.iter().any(reaches), "The target is out of range.")
    }

    /// Why `shot` rolls no dice, if it rolls none.
    fn wasted(&self, shot: &Shot) -> Option<Stage> {
        let reach = reach(self.weapon(shot.weapon), shot.mode)?;
        let (rule, why) = match shot.mode {
            _ if reach.contains(&shot.range) => return None,
            _ if shot.range > *reach.end() => (rules::WEAPONS, "out of range"),
            Mode::Scope => (rules::SNIPER, "a scoped shot this close misses"),
            _ => (rules::INDIRECT, "misses inside its least range"),
        };
        Some(
            Stage::note("to hit", rule, why)
                .by(outcome::weapons(self, &[(shot.weapon, shot.count)])),
        )
    }

    /// What a barrage or an aircraft that has arrived does to one unit.
    pub(super) fn strike(
        &self,
        question: &OddsQuestion,
        method: &mut Method,
    ) -> Result<Answer, Rejection> {
        let target = self.party("target", &question.target, true)?;
        let (under, exposure) = (men_under(question)?, exposure(question, &target));
        let shell = |he| Munition::shell(he, true, under);
        let mut rules = self.rules;
        rules.switches.exceptional_damage &= question.pick_leader;
        let attack = |face: Reading| {
            let (munition, pins) = match (question.action, Shellfire::of(&target.troops, face)) {
                (Action::Barrage, Shellfire::Hit { he }) => (shell(he), None),
                (Action::Barrage, Shellfire::Pins(pins)) => {
                    (Munition::hail(Handful::exactly(0), 0), Some((pins, rules::FIRE_FOR_EFFECT)))
                }
                _ => {
                    let aircraft = rules.tables.aircraft[Aircraft::kind(face)];
                    (aircraft.munition(shell), Some((aircraft.pins, rules::AIRCRAFT)))
                }
            };
            Attack::automatic(rules, &munition, pins, target.troops, exposure)
        };
        let mut odds = ShotOdds::default();
        for (face, chance) in method.roll(&Dice::Face, 1.0) {
            odds.add(&attack(face), chance, method);
        }
        let (roll, rule, results): (_, _, &[(Reading, &'static str)]) = match question.action {
            Action::Barrage => {
                ("fire for effect", rules::FIRE_FOR_EFFECT, &[(1, "on 1 to 5"), (6, "on a 6")])
            }
            _ => (
                "aircraft",
                rules::AIRCRAFT,
                &[(1, "on 1 or 2"), (3, "on 3 or 4"), (5, "on 5 or 6")],
            ),
        };
        let mut steps = Vec::new();
        for &(face, faces) in results {
            let attack = attack(face);
            steps.push(Stage::note(roll, rule, faces));
            outcome::volley(self, &attack, &attack.volleys[0], &mut steps);
        }
        Ok(outcome::answer(&rules, &target.troops, odds, steps))
    }
}

/// Rounded up to the table's unit, so that a hair beyond a weapon's range is beyond it.
fn range(question: &OddsQuestion) -> Result<Length, Problem> {
    const ROUNDING: f64 = 1e-6;
    let inches = needed("range", question.range)?;
    if !(0.0..=LONGEST_RANGE).contains(&inches) {
        let cause = format!("{inches:?} is beyond the limits of 0 to {LONGEST_RANGE} inches");
        return Err(Problem::new(cause).at("range"));
    }
    Ok((inches * f64::from(INCH) - ROUNDING).ceil() as Length)
}

fn men_under(question: &OddsQuestion) -> Result<u8, Problem> {
    within("under_template", question.under_template.unwrap_or(1), 1..=MOST_MEN)
}

fn exposure(question: &OddsQuestion, target: &Party) -> Exposure {
    let arc = match question.facing {
        Facing::Front => Arc::Front,
        Facing::Side => Arc::Left,
        Facing::Rear => Arc::Rear,
    };
    let Party { hidden, medic_near, .. } = *target;
    Exposure { cover: question.cover, arc, hidden, medic_near, ..Exposure::OPEN }
}

fn too_many(count: u32, most: u32, what: &str) -> Result<(), Problem> {
    let problem = || Problem::new(format!("that is {count} {what}; the limit is {most}"));
    if count <= most { Ok(()) } else { Err(problem().at("attacker.weapons")) }
}
