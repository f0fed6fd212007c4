//! Putting a ranged attack together: direct fire, mortars, artillery or mines.

use sandtable_core::own_rules::Changes;
use sandtable_core::{Modifier, Modifiers, Refusal, Rule};
use smallvec::SmallVec;

use super::cover::{self, Threat};
use super::firepower::{self, Part};
use super::pool::{HOPELESS_NEED, NO_DICE, check_worthwhile};
use super::salvo::{self, Salvo, aim, check_support};
use super::{Band, Fighter, Mode, Pool, Shooter, Target, Working, byte};
use crate::model::own_rules::Point;
use crate::model::rules::*;
use crate::model::{Attack, Figure, Ruleset, STACK, Trait, UnitId};

/// Everything about an attack that is settled before the dice: the context of [`Fire`](super::Fire).
#[derive(Clone, Debug, PartialEq)]
pub struct Volley {
    /// The rule under which the attack dice are rolled.
    pub rule: Rule,
    /// The unit that leads the attack, unless it is by artillery or mines.
    pub firer: Option<UnitId>,
    pub attack: Attack,
    pub pool: Pool,
    pub need: u8,
    /// How many of the dice, the first ones rolled, count against vehicles.
    pub vehicle_dice: u8,
    /// Command points that the attack costs.
    pub cost: u8,
    /// At most [`STACK`], and nearly always one.
    pub defences: SmallVec<[Defence; 1]>,
}

/// One unit under attack, and the dice that it rolls.
#[derive(Clone, Debug, PartialEq)]
pub struct Defence {
    pub fighter: Fighter,
    pub pool: Pool,
    pub need: u8,
    pub thick_armour: bool,
}

impl Defence {
    pub(super) fn new(rules: &Ruleset, fighter: Fighter, pool: Pool) -> Defence {
        let thick_armour = rules.has_trait(fighter.kind, Trait::ThickArmour);
        Defence { fighter, pool, need: rules.data.needs.defence, thick_armour }
    }

    /// What `target` rolls against a ranged attack.
    #[inline]
    pub fn against(rules: &Ruleset, target: &Target, threat: &Threat) -> Defence {
        let mut defence =
            Defence::new(rules, target.fighter, cover::defence_dice(rules, target, threat));
        let changes = threat.changes(rules, Point::Defence, std::slice::from_ref(target));
        if !changes.is_empty() {
            defence.need = defence.pool.aim(defence.need, &changes);
            defence.thick_armour &= defence.need < HOPELESS_NEED;
        }
        defence
    }

    pub fn thick_armour_note(&self) -> Option<Modifier> {
        self.thick_armour.then(|| THICK_ARMOUR.remark("thick armour turns a die to 6"))
    }

    /// Successes cancelled when `rolled` of the dice come up, thick armour included (TOI-UNIT-8).
    pub(super) fn cancels(&self, rolled: u8) -> u8 {
        rolled + u8::from(self.thick_armour && rolled < self.pool.dice)
    }
}

impl Volley {
    /// Direct fire by `lead` at one or more units in a hex, with `support` adding half.
    pub fn direct(
        rules: &Ruleset,
        mode: Mode,
        attack: Attack,
        lead: &Shooter,
        support: &[Shooter],
        targets: &[Target],
        working: Working,
    ) -> Result<Volley, Refusal> {
        let salvo = Salvo::direct(rules, mode, attack, lead, support, targets, working)?;
        Ok(Volley::new(rules, TARGETING, salvo, targets))
    }

    /// An area attack by one or more mortar squads on a hex at `level` (TOI-AREA-2).
    pub fn mortars(
        rules: &Ruleset,
        attack: Attack,
        mortars: &[Shooter],
        level: u8,
        targets: &[Target],
        working: Working,
    ) -> Result<Volley, Refusal> {
        let helpers = mortars.len() as u8 - 1;
        let mut threat =
            Threat { helpers, working, ..Threat::area(rules, attack, mortars.first()) };
        let (mut pool, mut band, mut vehicle_dice) = (Pool::new(working), Band::Close, 0u8);
        for (index, shooter) in mortars.iter().enumerate() {
            let part = if index == 0 { Part::Lead } else { Part::Support };
            let each = |at_vehicle| {
                firepower::mortar_weapon(rules, shooter.fighter.nation, attack, at_vehicle)
                    .firepower
            };
            let reach =
                Threat { lead: Some(shooter), ..threat }.changes(rules, Point::Range, targets);
            let (dice, its_band) =
                mortar(rules, shooter, part, each(false), level, &reach, working)?;
            pool.join(dice);
            if targets.iter().any(|it| it.fighter.kind.is_vehicle()) {
                let (dice, _) =
                    mortar(rules, shooter, part, each(true), level, &reach, Working::Skipped)?;
                vehicle_dice = vehicle_dice.saturating_add(dice.dice);
            }
            band = band.max(its_band);
        }
        threat.band = Some(band);
        let changes = threat.changes(rules, Point::Firepower, targets);
        pool.change([], &changes);
        let vehicle_dice = byte(changes.number(vehicle_dice.into(), &mut Modifiers::new()));
        let on_vehicles =
            !targets.is_empty() && targets.iter().all(|it| it.fighter.kind.is_vehicle());
        check_worthwhile(&changes, pool.dice == 0 || on_vehicles && vehicle_dice == 0, NO_DICE)?;
        MORTAR.require(pool.dice > 0, NO_DICE)?;
        check_support(rules, &threat, &mortars[1..], targets)?;
        pool.note(RANGE, band.name());
        let need = aim(rules, &mut pool, band.need(rules), &threat, targets)?;
        let salvo = Salvo { threat, pool, need, cost: 0 };
        let mut volley = Volley::new(rules, AREA_ATTACK, salvo, targets);
        if volley.defences.iter().any(|defence| defence.fighter.kind.is_vehicle()) {
            volley.vehicle_dice = vehicle_dice.min(volley.pool.dice);
        }
        Ok(volley)
    }

    /// An area attack by guns off the map (TOI-CARD-3). Only a player's own rule can refuse it.
    pub fn artillery(
        rules: &Ruleset,
        attack: Attack,
        dice: u8,
        targets: &[Target],
        working: Working,
    ) -> Result<Volley, Refusal> {
        let mut pool = Pool::new(working);
        pool.add(ARTILLERY, "artillery", dice);
        let threat =
            Threat { artillery_dice: Some(dice), working, ..Threat::area(rules, attack, None) };
        let changes = threat.changes(rules, Point::Firepower, targets);
        pool.change([], &changes);
        check_worthwhile(&changes, pool.dice == 0, NO_DICE)?;
        let need = aim(rules, &mut pool, rules.data.needs.artillery, &threat, targets)?;
        Ok(Volley::new(rules, AREA_ATTACK, Salvo { threat, pool, need, cost: 0 }, targets))
    }

    /// Normal hits with no defence, whatever the switches (TOI-FORT-5).
    pub fn mines(rules: &Ruleset, victim: Fighter) -> Volley {
        let mut pool = Pool::new(Working::Shown);
        pool.add(MINEFIELD, "mines", rules.data.firepower.mines);
        Volley {
            rule: MINEFIELD,
            firer: None,
            attack: Attack::Normal,
            need: rules.data.needs.mines,
            vehicle_dice: pool.dice,
            pool,
            cost: 0,
            defences: [Defence::new(rules, victim, Pool::new(Working::Shown))].into(),
        }
    }

    pub(super) fn new(rules: &Ruleset, rule: Rule, salvo: Salvo, targets: &[Target]) -> Volley {
        let Salvo { threat, mut pool, need, cost } = salvo;
        let attack = threat.attack;
        let on_squad = |target: &Target| !target.fighter.kind.is_vehicle();
        if rules.switches.suppress && targets.iter().any(on_squad) {
            pool.note(H_SUPPRESS, "suppressive");
        }
        let spares_vehicles = attack == Attack::Suppressive && !rules.switches.suppress;
        let mut defences = SmallVec::new();
        for target in targets.iter().filter(|it| on_squad(it) || !spares_vehicles).take(STACK) {
            defences.push(Defence::against(rules, target, &threat));
        }
        let firer = threat.lead.map(|lead| lead.fighter.id);
        Volley { rule, firer, attack, vehicle_dice: pool.dice, pool, need, cost, defences }
    }

    /// The successes to expect, in sixths.
    pub fn strength(&self) -> u16 {
        salvo::strength(self.pool.dice, self.need)
    }
}

fn mortar(
    rules: &Ruleset,
    shooter: &Shooter,
    part: Part,
    each: u8,
    level: u8,
    reach: &Changes,
    working: Working,
) -> Result<(Pool, Band), Refusal> {
    let Shooter { fighter, distance, .. } = shooter;
    let crews = fighter.kind.figures()[Figure::Mortar];
    MORTAR.require(crews > 0, "It has no mortar.")?;
    MORTAR.require(
        !fighter.is_in_building_or_pillbox(),
        "A mortar cannot fire from a building or pillbox.",
    )?;
    MORTAR.require(
        *distance >= rules.data.other.mortar_minimum_range,
        "That is too close for a mortar.",
    )?;
    let mut pool = Pool::new(working);
    pool.add(MORTAR, "mortar", crews * each);
    let range = rules.figure(fighter.nation, Figure::Mortar).infantry.range;
    let band =
        firepower::band(rules, *distance, range, fighter.ground.level > level, reach, &mut pool)?;
    firepower::halvings(rules, fighter, Mode::Concentrated, part, &mut pool)?;
    Ok((pool, band))
}
