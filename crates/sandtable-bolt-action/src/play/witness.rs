//! What the table tells the rules that are stated as data.

use sandtable_core::own_rules::{Changes, Test};
use sandtable_core::{Refusal, Side};

use super::{Board, Place};
use crate::combat::{Approach, Given, Troops, Witness};
use crate::model::own_rules::{At, Detail, OwnRules};
use crate::model::{Action, Going, INCH, Length, Piece, Segment, TerrainEffects, UnitId};

/// A model this near a wall or a hedge is lining it.
const LINING: Length = INCH + INCH / 2;

impl Witness for Board<'_> {
    #[inline]
    fn own_rules(&self) -> &OwnRules {
        self.setup.compiled_rules()
    }

    fn turn(&self) -> u8 {
        self.position.turn
    }

    fn vouches(&self, troops: &Troops, detail: Detail, test: &Test) -> bool {
        let (unit, profile) = (troops.unit, self.profile(troops.unit));
        let exposure = || self.is_fielded(unit).then(|| self.exposure(unit));
        match detail {
            Detail::Entry => test.id(Some(&profile.entry)),
            Detail::Role => test.id(Some(&profile.role)),
            Detail::Mobility => test.is(profile.vehicle.as_ref().map(|it| it.mobility as usize)),
            Detail::Weapons => {
                let carried =
                    self.unit(unit).models.iter().flat_map(|&it| self.weapons_of(unit, it));
                let mounted = profile.mounts().iter().map(|mount| mount.weapon);
                let mut weapons = carried.chain(mounted).chain(profile.team_weapon);
                weapons.any(|weapon| self.setup.weapon(weapon).passes(test))
            }
            Detail::GyroStabilized => profile.mounts().iter().any(|mount| mount.gyro_stabilized),
            Detail::Men => test.number(troops.men),
            Detail::Unarmed => test.number(self.unarmed(unit)),
            Detail::Terrain => self.is_in_terrain(unit, test),
            Detail::Hidden => test.flag(self.unit(unit).hidden),
            Detail::MedicNear => test.flag(exposure().is_some_and(|it| it.medic_near)),
            Detail::KempeitaiNear => test.flag(exposure().is_some_and(|it| it.kempeitai_near)),
        }
    }

    fn under_template(&self, side: Side, he: u8, target: &Troops) -> u8 {
        match self.place(target.unit) {
            Place::Table => self.men_under_templates(side, he, 1, target.unit)[0],
            _ => 1,
        }
    }
}

impl Board<'_> {
    pub fn witness(&self) -> &dyn Witness {
        self
    }

    /// What the rules do to the unit's morale checks, as things stand.
    pub fn nerve(self, unit: UnitId) -> Changes {
        match self.own_rules().has(At::MoraleCheck) {
            true => self.witness().nerve(&self.troops(unit)),
            false => Changes::default(),
        }
    }

    /// Whether a rule that a player wrote might change the unit's fire at some enemy, as things stand.
    #[inline]
    pub fn has_own_rule_of_fire(self, unit: UnitId) -> bool {
        let is_own = |rule| self.setup.own_rules.iter().any(|own| own.id == rule);
        let is_touched = |enemy| {
            self.witness().may_change_fire([&self.troops(unit), &self.troops(enemy)]).any(is_own)
        };
        self.setup.has_own_rules() && self.fielded(!self.side(unit)).any(is_touched)
    }

    /// What the rules do to the unit's move.
    #[inline]
    pub(super) fn move_changes(self, unit: UnitId, given: Given) -> Changes {
        match self.own_rules().has(At::Move) {
            true => self.witness().on_order(At::Move, &self.troops(unit), given, |_, _| false),
            false => Changes::default(),
        }
    }

    /// Refuses an order that a rule forbids. None binds a unit that is not on the table.
    pub(super) fn check_own_rules(self, action: Action) -> Result<(), Refusal> {
        let Action { unit, assault, .. } = action;
        if !self.setup.has_own_rules() || !self.is_fielded(unit) {
            return Ok(());
        }
        if self.own_rules().has(At::OrderTest) || self.own_rules().has(At::Move) {
            self.order_context(action).check_allowed(&self)?;
        }
        let Some(target) = assault.filter(|_| self.own_rules().has(At::Melee)) else {
            return Ok(());
        };
        // Outdoors, whether the defender has a position depends on a charge that is yet to be made.
        let sides = [&self.troops(unit), &self.troops(target)];
        let approach = self.shelter(target).map_or(Approach::Open, |_| Approach::Building);
        self.witness().check_melee(sides, approach)
    }

    /// A unit is in each kind of terrain that holds at least half of its models.
    fn is_in_terrain(self, unit: UnitId, test: &Test) -> bool {
        if let Some(table) = self.real_table().filter(|_| self.is_fielded(unit)) {
            return table.is_in_terrain(unit, test);
        }
        let holds = |(terrain, piece): (TerrainEffects, &Piece), at| match terrain.going {
            Going::Obstacle if terrain.is_line() => piece.is_near(LINING, Segment(at, at)),
            _ => piece.contains(at),
        };
        let mut kinds = Vec::new();
        match self.place(unit) {
            Place::Inside(room) => {
                let building = self.building(room.building);
                return test.id(Some(building.id_and_name(building.terrain).0));
            }
            Place::Table => {
                for at in self.unit(unit).points() {
                    let here = self.pieces().filter(|&piece| holds(piece, at));
                    let mut here: Vec<_> = here.map(|(now, it)| it.id_and_name(now).0).collect();
                    here.sort_unstable();
                    here.dedup();
                    kinds.extend(here);
                }
            }
            _ => {}
        }
        kinds.sort_unstable();
        let models = self.unit(unit).models.len();
        let mut most = kinds.chunk_by(PartialEq::eq).filter(|it| 2 * it.len() >= models).peekable();
        if most.peek().is_none() { test.id(None) } else { most.any(|it| test.id(Some(it[0]))) }
    }
}
