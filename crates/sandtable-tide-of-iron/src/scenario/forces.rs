//! Reading a scenario's two sides, and working out the suggested set-up.

use sandtable_core::{Problem, Side, names};

use super::ground::{hex_list, marker_list, marker_path};
use super::{Faults, SideText, UnitText};
use crate::cards::{CardId, Operation};
use crate::decision::{Deployment, Placement};
use crate::hex::{Direction, Hex};
use crate::map::Map;
use crate::markers::Marker;
use crate::play::deployment::{self, Culprit};
use crate::rules::SQUADS;
use crate::ruleset::{NationId, Ruleset};
use crate::setup::Setup;
use crate::unit::{Figure, Figures, Kind, MOST_UNITS, Specialization, UnitId};

/// Low enough, too, that a side's figures can be counted in a byte.
const MOST_UNITS_A_SIDE: usize = MOST_UNITS / 2 - 4;

/// What a side brings to the battle.
#[derive(Clone, Debug, Default)]
pub struct Force {
    pub nation: NationId,
    pub zone: Vec<Hex>,
    /// Includes `zone`.
    pub marker_zone: Vec<Hex>,
    /// Each deck's index in the data, and its distinct cards.
    pub decks: Vec<(usize, Vec<CardId>)>,
    pub operations: Vec<Operation>,
    /// What the squads that start on the map are built from.
    pub figures: Figures,
    pub specializations: Vec<Specialization>,
    pub concealed: usize,
    pub markers: Vec<Marker>,
    pub suggestion: Deployment,
}

/// A unit as the scenario lists it.
#[derive(Clone, Debug)]
pub struct Recruit {
    pub name: String,
    pub side: Side,
    pub kind: Kind,
    /// For a reinforcement, the first round in which it can act.
    pub round: Option<u8>,
    pub enters: Vec<Hex>,
    pub aboard: Option<UnitId>,
}

/// Fills in `setup`'s forces and roster from its scenario.
pub fn muster(setup: &mut Setup, faults: &mut Faults) -> Result<(), Faults> {
    for side in Side::BOTH {
        let text = setup.scenario.side(side);
        setup.forces[side] = read_force(text, key(side), &setup.map, &setup.rules, faults);
    }
    let [a, b] = Side::BOTH.map(|side| &setup.forces[side].marker_zone);
    if let Some(shared) = a.iter().find(|hex| b.contains(hex)) {
        faults.add("b.zone", format!("hex {shared} is in both sides' zones"));
    }
    faults.finish()?;
    for side in Side::BOTH {
        enlist(setup, side, faults);
    }
    faults.finish()?;
    for side in Side::BOTH {
        suggest(setup, side, faults);
    }
    faults.finish()
}

fn key(side: Side) -> &'static str {
    if side == Side::A { "a" } else { "b" }
}

fn index_of<T>(
    kind: &str,
    name: &str,
    items: &[T],
    id: impl Fn(&T) -> &str,
) -> Result<usize, Problem> {
    let numbered: Vec<(usize, &str)> = items.iter().map(id).enumerate().collect();
    Ok(names::find(kind, name, &numbered, |(_, id)| [*id])?.0)
}

fn read_force(
    text: &SideText,
    side: &str,
    map: &Map,
    rules: &Ruleset,
    faults: &mut Faults,
) -> Force {
    let (data, path) = (&rules.data, |field: &str| format!("{side}.{field}"));
    let nation =
        faults.keep(&path("nation"), index_of("nation", &text.nation, &data.nations, |it| &it.id));
    let mut force = Force { nation: nation.unwrap_or(0) as NationId, ..Force::default() };
    if text.actions == 0 {
        faults.add(path("actions"), "a side needs at least one action a turn");
    }
    if !(1..=MOST_UNITS_A_SIDE).contains(&text.units.len()) {
        faults.add(path("units"), format!("a side has from 1 to {MOST_UNITS_A_SIDE} units"));
    }
    force.zone = faults.keep(&path("zone"), hex_list(map, &text.zone)).unwrap_or_default();
    let further = faults.keep(&path("marker_zone"), hex_list(map, &text.marker_zone));
    force.marker_zone = [force.zone.clone(), further.unwrap_or_default()].concat();
    for zone in [&mut force.zone, &mut force.marker_zone] {
        zone.sort();
        zone.dedup();
    }
    for name in &text.decks {
        let Some(deck) =
            faults.keep(&path("decks"), index_of("deck", name, &data.decks, |it| &it.id))
        else {
            continue;
        };
        if force.decks.iter().any(|(listed, _)| *listed == deck) {
            faults.add(path("decks"), format!("the deck `{name}` is listed twice"));
        }
        let cards = (0..).zip(&data.cards).filter(|(_, card)| {
            names::normalise(&card.deck) == names::normalise(&data.decks[deck].id)
        });
        force.decks.push((deck, cards.map(|(id, _)| id).collect()));
    }
    for name in &text.operations {
        let card =
            names::find("operations card", name, &data.operations, |card| [card.id.as_str()]);
        force.operations.extend(faults.keep(&path("operations"), card).map(|card| card.effect));
    }
    force
}

fn enlist(setup: &mut Setup, side: Side, faults: &mut Faults) {
    let (first, units) = (setup.roster.len(), &setup.scenario.side(side).units);
    let path = |index: usize| format!("{}.units.{index}", key(side));
    for (index, text) in units.iter().enumerate() {
        let Some(recruit) = faults.keep(&path(index), read_recruit(setup, side, text)) else {
            continue;
        };
        if recruit.round.is_none() {
            let force = &mut setup.forces[side];
            force.figures = text.figures.iter().fold(force.figures, Figures::with);
            force.specializations.extend(text.specialization);
            force.concealed += usize::from(text.concealed);
        }
        setup.roster.push(recruit);
    }
    if setup.roster.len() - first < units.len() {
        return;
    }
    for (index, text) in units.iter().enumerate() {
        let Some(name) = &text.aboard else { continue };
        let carrier = find_carrier(setup, first, first + index, name);
        setup.roster[first + index].aboard = faults.keep(&path(index), carrier);
    }
}

fn read_recruit(setup: &Setup, side: Side, text: &UnitText) -> Result<Recruit, Problem> {
    let kind = read_kind(&setup.rules, setup.forces[side].nation, text)?;
    let name = text.name.clone().unwrap_or_else(|| default_name(setup, side, kind));
    if name.trim().is_empty()
        || setup.roster.iter().any(|other| other.side == side && other.name == name)
    {
        return Err(Problem::new(format!("the name `{name}` is empty or already taken")));
    }
    let enters = hex_list(&setup.map, &text.enters)?;
    match text.round {
        None if !enters.is_empty() => Err(Problem::new("a unit with `enters` needs a `round`")),
        None => Ok(()),
        Some(round) => check_reinforcement(setup, text, kind, round, &enters),
    }?;
    Ok(Recruit { name, side, kind, round: text.round, enters, aboard: None })
}

fn read_kind(rules: &Ruleset, nation: NationId, text: &UnitText) -> Result<Kind, Problem> {
    if let Some(name) = &text.vehicle {
        let for_squads =
            text.specialization.is_some() || text.fortification.is_some() || text.concealed;
        if !text.figures.is_empty() || text.aboard.is_some() || for_squads {
            let cause = "a vehicle has no `figures`, `specialization`, `fortification`, `aboard` or `concealed`";
            return Err(Problem::new(cause));
        }
        return Ok(Kind::Vehicle(
            index_of("vehicle", name, &rules.data.vehicles, |it| &it.id)? as u8
        ));
    }
    let mut figures = text.figures;
    loop {
        match rules.check_squad(nation, figures, text.specialization) {
            Ok(()) => return Ok(Kind::Squad(figures, text.specialization)),
            // A squad written for the base game leaves behind what the house rule has no room for.
            Err(refusal) if refusal.rule == crate::rules::H_HOLES => {
                figures = figures.iter().skip(1).collect::<Figures>();
            }
            Err(refusal) if figures.is_empty() && refusal.rule == SQUADS => {
                return Err(Problem::new("a unit needs `figures` or a `vehicle`"));
            }
            Err(refusal) => return Err(Problem::new(refusal.to_string())),
        }
    }
}

/// A call sign for a squad, or a number after its type for a vehicle.
fn default_name(setup: &Setup, side: Side, kind: Kind) -> String {
    let alike = |other: &&Recruit| {
        other.side == side
            && if kind.is_vehicle() { other.kind == kind } else { !other.kind.is_vehicle() }
    };
    let earlier = setup.roster.iter().filter(alike).count();
    let call_signs = &setup.nation(side).call_signs;
    match (setup.rules.vehicle(kind), call_signs.get(earlier)) {
        (Some(vehicle), _) => format!("{} #{}", vehicle.name, earlier + 1),
        (None, Some(call_sign)) => format!("{call_sign} squad"),
        (None, None) => format!("Squad #{}", earlier + 1),
    }
}

fn check_reinforcement(
    setup: &Setup,
    text: &UnitText,
    kind: Kind,
    round: u8,
    enters: &[Hex],
) -> Result<(), Problem> {
    let (map, rounds) = (&setup.map, setup.scenario.rounds);
    if !(1..=rounds).contains(&round) {
        return Err(Problem::new(format!("a reinforcement's `round` is from 1 to {rounds}")));
    }
    if text.at.is_some() || text.fortification.is_some() || text.concealed || text.facing.is_some()
    {
        return Err(Problem::new(
            "a reinforcement has no `at`, `facing`, `fortification` or `concealed`",
        ));
    }
    if enters.is_empty() != text.aboard.is_some() {
        return Err(Problem::new("a reinforcement needs either `enters` or `aboard`"));
    }
    if let Some(inner) =
        enters.iter().find(|hex| hex.neighbours().iter().all(|&next| map.contains(next)))
    {
        return Err(Problem::new(format!("hex {inner} is not on the edge of the map")));
    }
    match enters.iter().any(|&hex| setup.can_stand(kind, hex)) || enters.is_empty() {
        true => Ok(()),
        false => Err(Problem::new(format!("the unit cannot stand in hex {}", enters[0]))),
    }
}

fn find_carrier(
    setup: &Setup,
    first: usize,
    passenger: usize,
    name: &str,
) -> Result<UnitId, Problem> {
    let index = first + index_of("vehicle name", name, &setup.roster[first..], |it| &it.name)?;
    let (id, carrier) = (UnitId(index as u8), &setup.roster[index]);
    let seats = setup.rules.vehicle(carrier.kind).map_or(0, |vehicle| vehicle.carries);
    if setup.roster.iter().filter(|other| other.aboard == Some(id)).count() >= seats.into() {
        return Err(Problem::new(format!("`{name}` has no room for this squad")));
    }
    if carrier.round != setup.roster[passenger].round {
        return Err(Problem::new(format!("a passenger's `round` must be that of `{name}`")));
    }
    Ok(id)
}

/// Sets out the side as the scenario has it, finding hexes for the units that it leaves unplaced.
fn suggest(setup: &mut Setup, side: Side, faults: &mut Faults) {
    let (text, table) = (setup.scenario.side(side), format!("{}.markers", key(side)));
    let mut markers = marker_list(&setup.map, &text.markers, &table, faults);
    setup.forces[side].markers = markers.iter().map(|placed| placed.marker).collect();
    markers.retain(|placed| !placed.is_left_off(&setup.map, &setup.rules));
    let listed = || {
        setup
            .recruits(side)
            .zip(&text.units)
            .enumerate()
            .filter(|(_, ((_, it), _))| it.round.is_none())
    };
    let mut taken: Vec<Hex> = listed().filter_map(|(_, (_, text))| text.at).collect();
    let mut units = Vec::new();
    for (_, ((id, recruit), text)) in listed() {
        let hex = text.at.or_else(|| free_hex(setup, recruit, &taken)).unwrap_or_default();
        taken.extend((text.at.is_none() && recruit.aboard.is_none()).then_some(hex));
        units.push(Placement {
            unit: id,
            hex,
            facing: text.facing.unwrap_or_else(|| setup.towards_enemy(side, hex)),
            figures: recruit.kind.figures(),
            specialization: text.specialization,
            fortification: text.fortification,
            aboard: recruit.aboard,
            concealed: text.concealed,
        });
    }
    let mut suggestion = Deployment { units, markers };
    suggestion.seat_passengers();
    for (culprit, refusal) in deployment::faults(setup, side, &suggestion) {
        let (path, hex) = match culprit {
            Culprit::Marker(placed) => (marker_path(&table, placed.marker), placed.hex),
            Culprit::Unit(id, hex) => {
                let index = listed()
                    .find(|(_, ((listed, _), _))| *listed == id)
                    .map_or(0, |(index, _)| index);
                (format!("{}.units.{index}", key(side)), hex)
            }
        };
        faults.keep::<()>(
            &path,
            Err(Problem::new(refusal.to_string()).at(format_args!("hex {hex}"))),
        );
    }
    setup.forces[side].suggestion = suggestion;
}

/// The emptiest hex of the zone, then the nearest to the enemy, then the best covered.
fn free_hex(setup: &Setup, recruit: &Recruit, taken: &[Hex]) -> Option<Hex> {
    let enemy = setup.enemy_centre(recruit.side);
    let barred = |hex| {
        recruit.kind.has(Figure::Mortar)
            && setup.map.tile(hex).terrain == crate::map::Terrain::Building
    };
    let zone = setup.forces[recruit.side].zone.iter().copied();
    zone.filter(|&hex| setup.can_stand(recruit.kind, hex)).min_by_key(|&hex| {
        let cover = setup.rules.data.terrain[setup.map.tile(hex).terrain].cover;
        (
            taken.iter().filter(|&&other| other == hex).count(),
            barred(hex),
            i32::from(hex.distance(enemy)) - i32::from(cover),
        )
    })
}

impl Setup {
    /// The middle of the enemy's zone, or of the map if the enemy has none.
    fn enemy_centre(&self, side: Side) -> Hex {
        let zone = &self.forces[!side].zone;
        let mean = |part: fn(&Hex) -> i8, whole: usize| {
            let sum: usize = zone.iter().map(|hex| part(hex) as usize).sum();
            sum.checked_div(zone.len()).unwrap_or(whole / 2) as i8
        };
        Hex {
            row: mean(|hex| hex.row, self.map.rows),
            column: mean(|hex| hex.column, self.map.columns),
        }
    }

    /// The facing that a unit of `side` set down in `hex` is offered.
    pub fn towards_enemy(&self, side: Side, hex: Hex) -> Direction {
        hex.facing_towards(self.enemy_centre(side))
    }
}
