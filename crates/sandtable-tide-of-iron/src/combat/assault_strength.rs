//! The dice on each side of an assault (TOI-ASLT-1 to 4, 8, and the house rules on assaults).

use std::slice::from_ref;

use arrayvec::ArrayVec;
use sandtable_core::Refusal;
use sandtable_core::own_rules::Changes;

use super::cover::{self, Threat};
use super::facts::Engagement;
use super::pool::{HOPELESS_NEED, NO_CHANCE, NO_DICE, check_worthwhile};
use super::{Defence, Fighter, Outcome, Pool, Shooter, Target, Working, firepower, suffer};
use crate::model::own_rules::Point;
use crate::model::rules::*;
use crate::model::{
    Attack, Condition, Figure, Fortification, Ruleset, STACK, Specialization, TOP_LEVEL, Trait,
    UnitId, Weapons,
};

const POINTS: [Point; 2] = [Point::AssaultFirepower, Point::AssaultHit];

/// Everything about an assault that is settled before the dice: the context of
/// [`Assault`](super::Assault).
#[derive(Clone, Debug, PartialEq)]
pub struct Melee {
    /// The unit that leads the assault.
    pub lead: UnitId,
    /// The attackers, then the defenders.
    pub forces: [AssaultForce; 2],
    pub cover: Pool,
    pub cover_need: u8,
    /// Whether engineers destroy an entrenchment (TOI-H-ENG-ASSAULT).
    pub wrecks_entrenchment: bool,
    /// Whether the procedure pauses for the owners to put hits on vehicles. Otherwise figures take
    /// them first, and the first vehicle takes the rest.
    pub owners_allocate: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AssaultForce {
    pub pool: Pool,
    pub need: u8,
    pub figures: u8,
    pub vehicles: ArrayVec<AssaultVehicle, STACK>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AssaultVehicle {
    pub armour: Defence,
    /// The fewest hits that destroy it.
    pub fatal_hits: u8,
}

impl Melee {
    /// An assault by `lead` on `defenders`, who share a hex.
    pub fn new(
        rules: &Ruleset,
        lead: &Fighter,
        supporters: &[Fighter],
        defenders: &[Target],
        working: Working,
    ) -> Result<Melee, Refusal> {
        check(rules, lead, supporters, defenders)?;
        let attackers = || std::iter::once(lead).chain(supporters);
        let charge = Engagement { lead, supporters: supporters.len(), defenders, charging: true };
        let stand = Engagement { charging: false, ..charge };
        let mut attack = AssaultForce::new(working);
        for (index, fighter) in attackers().enumerate() {
            attack.add(
                rules,
                fighter,
                attacking(rules, fighter, index > 0, defenders, working)?,
                working,
            );
            check_allowed(rules, Engagement { lead: fighter, ..charge })?;
        }
        let [dice, roll] = attack.settle(rules, charge);
        check_worthwhile(&dice, attack.pool.dice == 0, NO_DICE)?;
        check_worthwhile(&roll, attack.need >= HOPELESS_NEED, NO_CHANCE)?;
        let mut defence = AssaultForce::new(working);
        for target in defenders {
            // A defender that would be halved twice adds nothing, but still takes hits.
            let mut pool = defending(rules, target, working).unwrap_or_else(|_| Pool::new(working));
            if let Err(ban) =
                check_allowed(rules, Engagement { defenders: from_ref(target), ..stand })
            {
                pool.remove(ban.rule, "holds its fire", u8::MAX);
            }
            defence.add(rules, &target.fighter, pool, working);
        }
        defence.settle(rules, stand);
        let any = |specialization| attackers().any(|fighter| fighter.kind.is(specialization));
        let engineers = rules.switches.eng_assault && any(Specialization::Engineer);
        let cuts = [
            (H_ENG_ASSAULT, "engineers", u8::from(engineers) * rules.data.cover.engineers),
            (
                FLAMETHROWER,
                "flamethrower",
                u8::from(any(Specialization::Flamethrower)) * rules.data.cover.flamethrower,
            ),
        ];
        let mut cover = defenders_cover(rules, lead, defenders, working);
        cover.change(cuts, &stand.changes(rules, Point::AssaultCover));
        let dug_in =
            |target: &Target| target.fighter.fortification.is_some_and(Fortification::is_dug);
        Ok(Melee {
            lead: lead.id,
            forces: [attack, defence],
            cover,
            cover_need: rules.data.needs.defence,
            wrecks_entrenchment: engineers && defenders.iter().any(dug_in),
            owners_allocate: false,
        })
    }
}

impl AssaultForce {
    fn new(working: Working) -> AssaultForce {
        AssaultForce { pool: Pool::new(working), need: 0, figures: 0, vehicles: ArrayVec::new() }
    }

    /// Applies the rules that are stated as data. Returns what they did to the dice and to the roll.
    fn settle(&mut self, rules: &Ruleset, side: Engagement) -> [Changes; 2] {
        let [dice, roll] = POINTS.map(|point| side.changes(rules, point));
        self.pool.change([], &dice);
        self.need = self.pool.aim(rules.data.needs.assault, &roll);
        [dice, roll]
    }

    fn add(&mut self, rules: &Ruleset, fighter: &Fighter, dice: Pool, working: Working) {
        self.pool.join(dice);
        self.figures += fighter.kind.figures().count();
        if fighter.kind.is_vehicle() {
            let rear =
                rules.switches.veh_assault.then(|| cover::armour(rules, fighter, true, working));
            let fatal =
                |&hits: &u8| suffer(rules, fighter, Attack::Normal, hits) == Outcome::Removed;
            self.vehicles.push(AssaultVehicle {
                armour: Defence::new(rules, *fighter, rear.unwrap_or_else(|| Pool::new(working))),
                fatal_hits: (1..u8::MAX).find(fatal).unwrap_or(u8::MAX),
            });
        }
    }
}

/// Refuses a unit that a rule forbids to fight.
fn check_allowed(rules: &Ruleset, unit: Engagement) -> Result<(), Refusal> {
    POINTS.iter().try_for_each(|&point| unit.changes(rules, point).check())
}

fn check(
    rules: &Ruleset,
    lead: &Fighter,
    supporters: &[Fighter],
    defenders: &[Target],
) -> Result<(), Refusal> {
    ASSAULT.require(!defenders.is_empty(), "There is no enemy there to assault.")?;
    STACKING.require(defenders.len() <= STACK, "A hex holds three units at most.")?;
    let heavy = defenders.iter().any(|target| rules.has_trait(target.fighter.kind, Trait::Heavy));
    ASSAULT
        .require(!heavy || rules.switches.veh_assault, "A heavy vehicle cannot be assaulted.")?;
    ASSAULT_SUPPORT.require(
        supporters.len() <= rules.data.other.supporters.into(),
        "That is too many supporters.",
    )?;
    let ground = defenders[0].fighter.ground;
    ASSAULT_IN_SMOKE
        .require(supporters.is_empty() || !ground.smoke, "An assault into smoke has no support.")?;
    let walled = defenders.iter().any(|target| target.fighter.is_in_building_or_pillbox());
    for fighter in std::iter::once(lead).chain(supporters) {
        SUPPRESSED.require(
            !fighter.condition.is_suppressed(),
            "A pinned or disrupted squad cannot assault.",
        )?;
        HEAVY_WEAPON
            .require(!fighter.kind.figures().has_crew(), "A heavy weapon squad cannot assault.")?;
        let cliff = fighter.ground.level.abs_diff(ground.level) == TOP_LEVEL;
        ASSAULT.require(!cliff, "An assault cannot cross a cliff.")?;
        if fighter.kind.is_vehicle() {
            ASSAULT.require(rules.switches.veh_assault, "Only squads can assault.")?;
            H_VEH_ASSAULT
                .require(rules.is_armed(fighter.kind), "An unarmed vehicle cannot assault.")?;
            H_VEH_ASSAULT.require(!walled, "A vehicle cannot assault a building or pillbox.")?;
        }
    }
    Ok(())
}

/// A unit's firepower against infantry, which is what everyone uses in an assault.
fn assault_firepower(
    rules: &Ruleset,
    fighter: &Fighter,
    rule: sandtable_core::Rule,
    label: &'static str,
    working: Working,
) -> Pool {
    let mut pool = Pool::new(working);
    if let Some(vehicle) = rules.vehicle(fighter.kind) {
        pool.add(rule, label, vehicle.guns.as_ref().map_or(0, |guns| guns.infantry.firepower));
        if rules.switches.veh_assault {
            pool.remove(
                H_VEH_ASSAULT,
                "vehicle in an assault",
                rules.data.firepower.vehicle_in_assault,
            );
        }
    } else {
        let figures = fighter.kind.figures();
        let dice = |it| figures[it] * rules.figure(fighter.nation, it).infantry.firepower;
        pool.add(rule, label, Figure::ALL.into_iter().map(dice).sum());
    }
    pool
}

fn attacking(
    rules: &Ruleset,
    fighter: &Fighter,
    supports: bool,
    defenders: &[Target],
    working: Working,
) -> Result<Pool, Refusal> {
    let (rule, label) =
        if supports { (ASSAULT_SUPPORT, "supporter") } else { (ASSAULT, "firepower") };
    let (mut pool, extra) =
        (assault_firepower(rules, fighter, rule, label, working), &rules.data.firepower);
    firepower::hindrances(fighter, &mut pool)?;
    if defenders[0].fighter.ground.smoke {
        pool.halve(ASSAULT_IN_SMOKE, "halved by smoke")?;
    }
    if supports {
        pool.halve(ASSAULT_SUPPORT, "halved in support")?;
    }
    if fighter.kind.is(Specialization::Flamethrower) {
        pool.add(FLAMETHROWER, "flamethrower", extra.flamethrower);
    }
    let at_vehicle = defenders.iter().any(|target| target.fighter.kind.is_vehicle());
    if rules.switches.eng_assault && at_vehicle && fighter.kind.is(Specialization::Engineer) {
        pool.add(H_ENG_ASSAULT, "engineers against a vehicle", extra.engineers_against_vehicles);
    }
    Ok(pool)
}

fn defending(
    rules: &Ruleset,
    Target { fighter, flank }: &Target,
    working: Working,
) -> Result<Pool, Refusal> {
    let mut pool = assault_firepower(rules, fighter, ASSAULT_DEFENDERS, "defender", working);
    match fighter.condition {
        Condition::Disrupted => pool.remove(ASSAULT_DEFENDERS, "disrupted", u8::MAX),
        Condition::Pinned if !fighter.officer => {
            pool.halve(ASSAULT_DEFENDERS, "halved while pinned")?
        }
        Condition::Heavy => pool.halve(DAMAGE, "halved for heavy damage")?,
        _ => {}
    }
    if *flank && rules.has_trait(fighter.kind, Trait::Heavy) {
        pool.halve(H_VEH_ASSAULT, "halved, taken in the flank")?;
    }
    if fighter.ground.smoke {
        pool.halve(ASSAULT_IN_SMOKE, "halved by smoke")?;
    }
    Ok(pool)
}

/// The hex once, every occupied fortification, and a medic (TOI-ASLT-4).
fn defenders_cover(
    rules: &Ruleset,
    lead: &Fighter,
    defenders: &[Target],
    working: Working,
) -> Pool {
    let lead = Shooter { fighter: *lead, weapons: Weapons::All, distance: 1 };
    let threat = Threat { lead: Some(&lead), ..Threat::default() };
    let mut pool = Pool::new(working);
    let fighters = || defenders.iter().map(|target| &target.fighter);
    // A squad, if there is one, since some cover is for squads alone.
    let squad = fighters().find(|fighter| !fighter.kind.is_vehicle());
    cover::ground(rules, squad.unwrap_or(&defenders[0].fighter), &mut pool);
    for target in defenders {
        cover::fortification(rules, target, &threat, &mut pool);
    }
    if squad.is_some_and(|squad| squad.medic) {
        pool.add(MEDIC, "medic", rules.data.cover.medic);
    }
    pool
}
