//! A unit as the board draws it and as its card describes it.

use sandtable_core::{Modifier, Side};
use serde::Serialize;
use ts_rs::TS;

use super::salvo::mounting_name;
use super::special_rules::{special_rules, stranding};
use crate::combat::shots;
use crate::model::words::{self, capitalised};
use crate::model::{
    Facing, Hull, Kind, Length, Mobility, Mount, Mounting, Order, Point, Quality, Trait, UnitId,
    Weapon, WeaponId, WeaponTrait, inches,
};
use crate::play::{Board, Model, Place};

#[derive(Clone, Debug, Serialize, TS)]
pub struct UnitCard {
    pub id: UnitId,
    pub name: String,
    pub side: Side,
    pub kind: Kind,
    pub place: Place,
    /// Its middle, if it is anywhere on the table.
    pub centre: Option<Point>,
    pub facing: Facing,
    pub figures: Vec<Figure>,
    pub vehicle: Option<VehicleLook>,
    pub order: Option<Order>,
    pub pins: u8,
    pub hidden: bool,
    pub mounted: bool,
    /// Whether it fires only into the arc that it faces.
    pub fixed: bool,
    /// Such as "Regular, 9 of 10 men, morale 9, 116 points".
    pub summary: String,
    pub weapons: Vec<WeaponLine>,
    /// Special rules and conditions.
    pub rules: Vec<Modifier>,
    /// What it stands to suffer when the turn ends.
    pub warning: Option<String>,
}

/// A man or a gun.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Figure {
    pub man: Option<u8>,
    pub at: Point,
    pub radius: Length,
    pub arm: Arm,
    pub leader: bool,
    pub role: String,
}

/// What a figure is drawn holding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Arm {
    None,
    Rifle,
    Smg,
    AutomaticRifle,
    MachineGun,
    Mortar,
    Flamethrower,
    AntiTank,
    Gun,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct VehicleLook {
    pub hull: Hull,
    pub mobility: Mobility,
    pub open: bool,
    pub mounts: Vec<(Mounting, Arm)>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct WeaponLine {
    pub name: String,
    /// Such as "24″, 1 shot".
    pub profile: String,
    pub range: Length,
}

impl UnitCard {
    pub fn of(board: Board, id: UnitId) -> UnitCard {
        let (profile, unit) = (board.profile(id), board.unit(id));
        let team_weapon = profile.team_weapon.map(|weapon| board.setup.weapon(weapon));
        let figure = |(index, &model): (usize, &Model)| Figure {
            man: model.man,
            at: model.at,
            radius: model.radius(),
            arm: match team_weapon.filter(|_| index == 0) {
                Some(weapon) => arm_of(weapon),
                None => board
                    .weapons_of(id, model)
                    .map(|it| arm_of(board.setup.weapon(it)))
                    .max()
                    .unwrap_or(Arm::None),
            },
            leader: model.man == Some(0),
            role: model.man.map_or(profile.name.clone(), |man| capitalised(&role(board, id, man))),
        };
        UnitCard {
            id,
            name: profile.name.clone(),
            side: profile.side,
            kind: profile.kind(),
            place: unit.place,
            centre: board.bodies(id).next().map(|_| board.centre(id)),
            facing: unit.facing,
            figures: unit
                .models
                .iter()
                .enumerate()
                .filter(|_| profile.vehicle.is_none())
                .map(figure)
                .collect(),
            vehicle: profile.vehicle.as_ref().zip(board.hull(id)).map(|(vehicle, hull)| {
                VehicleLook {
                    hull,
                    mobility: vehicle.mobility,
                    open: !board.troops(id).is_enclosed(),
                    mounts: vehicle
                        .mounts
                        .iter()
                        .map(|it| (it.mounting, arm_of(board.setup.weapon(it.weapon))))
                        .collect(),
                }
            }),
            order: board.order(id),
            pins: unit.pins,
            hidden: unit.hidden,
            mounted: board.is_mounted(id) || board.has(id, Trait::Bicycles),
            fixed: team_weapon.is_some_and(|weapon| weapon.is(WeaponTrait::Fixed)),
            summary: summary(board, id),
            weapons: weapons(board, id),
            rules: special_rules(board, id),
            warning: stranding(board, id),
        }
    }
}

fn arm_of(weapon: &Weapon) -> Arm {
    let is = |wanted| weapon.is(wanted);
    if is(WeaponTrait::Flame) {
        Arm::Flamethrower
    } else if is(WeaponTrait::Shaped) || is(WeaponTrait::AtRifle) {
        Arm::AntiTank
    } else if is(WeaponTrait::MachineGun) {
        Arm::MachineGun
    } else if !is(WeaponTrait::SmallArm) {
        if weapon.range == 0 { Arm::Mortar } else { Arm::Gun }
    } else if is(WeaponTrait::AutomaticRifle) {
        Arm::AutomaticRifle
    } else if is(WeaponTrait::Assault) || is(WeaponTrait::Pistol) {
        Arm::Smg
    } else {
        Arm::Rifle
    }
}

/// Such as "the leader with SMG" or "a man with rifle and panzerfaust".
pub fn role(board: Board, unit: UnitId, man: u8) -> String {
    let model = board.unit(unit).models.iter().find(|model| model.man == Some(man));
    let carried: Vec<&str> = model
        .into_iter()
        .flat_map(|&it| board.weapons_of(unit, it))
        .map(|it| &*board.setup.weapon(it).name)
        .collect();
    let who = if man == 0 { "the leader" } else { "a man" };
    if carried.is_empty() { who.into() } else { format!("{who} with {}", words::list(carried)) }
}

pub fn summary(board: Board, unit: UnitId) -> String {
    let (profile, troops) = (board.profile(unit), board.troops(unit));
    let quality = match troops.quality {
        Quality::Inexperienced => "Inexperienced",
        Quality::Regular => "Regular",
        Quality::Veteran => "Veteran",
    };
    let size = match (&profile.vehicle, board.men(unit)) {
        (Some(vehicle), _) if vehicle.seats > 0 => format!("{} seats, ", vehicle.seats),
        (Some(_), _) => String::new(),
        (None, men) if usize::from(men) < profile.men.len() => {
            format!("{men} of {} men, ", profile.men.len())
        }
        (None, men) => format!("{}, ", words::men(men)),
    };
    format!(
        "{quality}, {size}morale {}, damage value {}+, {} points",
        troops.morale, troops.damage_value, profile.points
    )
}

pub fn weapons(board: Board, unit: UnitId) -> Vec<WeaponLine> {
    let profile = board.profile(unit);
    let carried = board.unit(unit).models.iter().flat_map(|&model| board.weapons_of(unit, model));
    let all = (profile.team_weapon.into_iter().chain(carried).map(|weapon| (weapon, None)))
        .chain(profile.mounts().iter().map(|it| (it.weapon, Some(*it))));
    let mut counted: Vec<((WeaponId, Option<Mount>), u8)> = Vec::new();
    for weapon in all {
        match counted.iter_mut().find(|(other, _)| *other == weapon) {
            Some((_, count)) => *count += 1,
            None => counted.push((weapon, 1)),
        }
    }
    let line = |((id, mount), count): ((WeaponId, Option<Mount>), u8)| {
        let weapon = board.setup.weapon(id);
        let (shots, _) = shots(&board.ruleset(), &board.troops(unit), weapon, mount);
        let parts = [
            (weapon.range > 0).then(|| format!("{}″", weapon.range)),
            weapon.indirect.map(|[least, most]| format!("{least}–{most}″ indirect")),
            Some(words::counted(shots, "shot", "shots")),
            (weapon.pen > 0).then(|| format!("Pen +{}", weapon.pen)),
            (weapon.he > 0).then(|| format!("HE{}", weapon.he)),
        ];
        let name = format!("{}{}", mount.map_or("", |it| mounting_name(it.mounting)), weapon.name);
        WeaponLine {
            name: if count > 1 { format!("{count} × {name}") } else { capitalised(&name) },
            profile: parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
            range: inches(weapon.longest_range()),
        }
    };
    counted.into_iter().map(line).collect()
}
