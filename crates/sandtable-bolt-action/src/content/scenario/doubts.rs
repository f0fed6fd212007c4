//! What no rule forbids in a scenario, but is more likely a slip than a plan.

use sandtable_core::{Problem, Problems, Side, path};

use crate::model::{Piece, Point, Setup, polygon};

pub fn doubts(setup: &Setup) -> Problems {
    Problems(uneven_sides(setup).into_iter().chain(through_buildings(setup)).collect())
}

/// One side has over a quarter more points than the other.
fn uneven_sides(setup: &Setup) -> Option<Problem> {
    let [a, b] = Side::BOTH.map(|side| setup.points_of(side));
    (4 * a.max(b) > 5 * a.min(b))
        .then(|| Problem::new(format!("the sides are uneven, at {a} points against {b}")))
}

/// Each obstacle, road or building that runs through a building. One that only meets its wall does not.
fn through_buildings(setup: &Setup) -> Vec<Problem> {
    let pieces = Vec::from_iter(setup.table.features.iter().map(Piece::of));
    let buildings = pieces.iter().enumerate().filter(|(_, piece)| piece.terrain.is_building());
    let insides = Vec::from_iter(buildings.map(|(index, piece)| (index, piece, inside_of(piece))));
    let doubt = |(index, piece): (usize, &Piece)| {
        let (_, building, _) = insides.iter().find(|(other, building, inside)| {
            building.bounds.meets(piece.bounds)
                && match piece.terrain.is_line() {
                    true => piece.legs().any(|leg| polygon::meets(inside, leg)),
                    false => {
                        piece.terrain.is_building()
                            && *other < index
                            && polygon::gap(&inside_of(piece), inside) == 0
                    }
                }
        })?;
        let (name, _) = building.id_and_name(building.terrain);
        let cause = match piece.terrain.is_line() {
            true => format!("it runs through a {name}, and has no effect inside"),
            false => format!("it overlaps a {name}"),
        };
        Some(Problem::new(cause).under(path!["table", "terrain", index]))
    };
    pieces.iter().enumerate().filter_map(doubt).collect()
}

/// A building without the outer fifth of it, which a piece may clip when it is drawn up to a wall.
fn inside_of(building: &Piece) -> [Point; 4] {
    let centre = building.bounds.centre();
    building.corners().map(|corner| centre + (corner - centre).scaled(4, 5))
}
