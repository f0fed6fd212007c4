//! Saying where something is, as a player would point it out.

use sandtable_core::Side;

use crate::model::{Battle, Edge, Going, INCH, Length, Point, Segment, Terrain, in_inches};
use crate::play::{Board, CAPTURE_RANGE, Objective};

/// A unit whose middle is this near a wall or a hedge is lining it.
const LINING: Length = 2 * INCH;

/// Side B's edge is north.
const NINTHS: [[&str; 3]; 3] = [
    ["north-west", "north", "north-east"],
    ["west", "centre", "east"],
    ["south-west", "south", "south-east"],
];

/// Such as "in the woods", "by the wall" or "in the open".
pub fn ground(board: Board, at: Point) -> &'static str {
    let named = board.pieces().filter_map(|(terrain, piece)| {
        let is_there = match terrain.going() {
            Going::Obstacle => piece.is_near(LINING, Segment(at, at)),
            _ => piece.contains(at),
        };
        let name = match terrain {
            Terrain::Woods => "in the woods",
            Terrain::Rough => "in the rough ground",
            Terrain::Crops => "in the crops",
            Terrain::Ruins => "in the ruins",
            Terrain::Trench => "in the trench",
            Terrain::Hill => "on the hill",
            Terrain::Water => "at the water",
            Terrain::Building => "in the building",
            Terrain::Bunker => "in the bunker",
            Terrain::Road => "on the road",
            Terrain::Wall => "by the wall",
            Terrain::Hedge => "by the hedge",
            Terrain::TankTraps => "by the tank traps",
        };
        is_there.then_some((terrain.cover(), name))
    });
    named.max_by_key(|it| it.0).map_or("in the open", |it| it.1)
}

/// Such as "north-west" or "centre": which ninth of the table a point is in.
pub fn region(board: Board, at: Point) -> &'static str {
    let table = &board.setup.table;
    let third = |along: Length, whole: Length| (3 * along / whole).clamp(0, 2) as usize;
    NINTHS[third(at.y, table.depth)][third(at.x, table.width)]
}

/// The nearest of the eight winds to `step`.
pub fn compass(step: Point) -> &'static str {
    // 5/12 is nearly the tangent of half a wind.
    let third = |along: Length, across: Length| match 12 * along.abs() > 5 * across.abs() {
        true => (1 + along.signum()) as usize,
        false => 1,
    };
    NINTHS[third(step.y, step.x)][third(step.x, step.y)]
}

/// Such as "in the woods, 20″ from the west edge and 7″ from the south".
pub fn spot(board: Board, at: Point) -> String {
    let nearer = |along: Length, whole: Length, [low, high]: [Edge; 2]| {
        let (gap, edge) = if 2 * along <= whole { (along, low) } else { (whole - along, high) };
        format!("{}″ from the {}", (gap + INCH / 2) / INCH, edge.name())
    };
    let table = &board.setup.table;
    let across = nearer(at.x, table.width, [Edge::Left, Edge::Right]);
    let along = nearer(at.y, table.depth, [Edge::Far, Edge::Near]);
    format!("{}, {across} edge and {along}", ground(board, at))
}

/// Such as "north, ending in the woods".
pub fn heading(board: Board, from: Point, to: Point) -> String {
    format!("{}, ending {}", compass(to - from), ground(board, to))
}

/// What a position does for the mission, for a unit whose nearest model would be `gap` from a point.
pub fn objective_near(board: Board, side: Side, gap: impl Fn(Point) -> Length) -> Option<String> {
    let gaps = board.position.objectives.iter().map(|it| (gap(board.whereabouts(it)), it));
    let (gap, objective) = gaps.min_by_key(|it| it.0)?;
    let name = objective_name(board, side, objective);
    Some(match gap <= CAPTURE_RANGE && board.battle() != Battle::TopSecret {
        true => format!("It would be at {name}."),
        false => format!("It would be {} from {name}.", in_inches(gap.max(0))),
    })
}

fn objective_name(board: Board, side: Side, objective: &Objective) -> String {
    let region = region(board, objective.at);
    match (board.battle(), objective.holder) {
        (Battle::TopSecret, _) => "the marker".into(),
        (Battle::Demolition, holder) if holder == Some(side) => "your base".into(),
        (Battle::Demolition, _) => "the enemy’s base".into(),
        (_, None) => format!("the objective in the {region}"),
        (_, holder) if holder == Some(side) => format!("your objective in the {region}"),
        _ => format!("the enemy’s objective in the {region}"),
    }
}
