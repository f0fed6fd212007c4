//! A scenario's `[table]`.

use sandtable_core::Problems;
use serde::Deserialize;

use super::{Given, Reader};
use crate::army::Word;
use crate::geometry::{Point, inches};
use crate::setup::{Feature, Storeys, Table, Terrain};

/// BA-MIS-1.
const USUAL_SIZE: Point = Point::new(inches(72), inches(48));
const USUAL_STOREYS: Storeys = Storeys { floors: 1, openings: [2; 4] };

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TableFile {
    size: Option<Given<Vec<f64>>>,
    look: Option<Word>,
    terrain: Vec<PieceFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PieceFile {
    kind: Word,
    points: Vec<Given<Vec<f64>>>,
    floors: Option<u8>,
    openings: Option<[u8; 4]>,
}

impl TableFile {
    pub fn read(&self, reader: &mut Reader) -> Table {
        let size = self.size.as_ref().map_or(USUAL_SIZE, |size| reader.point(size));
        let look = self.look.as_ref().and_then(|word| reader.named("look", word));
        let features = self.terrain.iter().filter_map(|piece| piece.read(reader)).collect();
        Table { width: size.x, depth: size.y, look: look.unwrap_or_default(), features }
    }

    /// Adds the line to each problem that a set-up has with a piece of terrain.
    pub fn place(&self, problems: Problems, text: &str) -> Problems {
        let placed = problems.0.into_iter().map(|problem| {
            let number = problem.place.as_deref().and_then(|place| place.strip_prefix("terrain "));
            let index = number.and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
            match index.and_then(|index| self.terrain.get(index)) {
                Some(piece) => problem.at_line_of(text, piece.kind.span().start),
                None => problem,
            }
        });
        Problems(placed.collect())
    }
}

impl PieceFile {
    fn read(&self, reader: &mut Reader) -> Option<Feature> {
        let terrain: Option<Terrain> = reader.named("terrain", &self.kind);
        let points = self.points.iter().map(|point| reader.point(point)).collect();
        let has_storeys =
            terrain?.is_building() || self.floors.is_some() || self.openings.is_some();
        let storeys = has_storeys.then(|| Storeys {
            floors: self.floors.unwrap_or(USUAL_STOREYS.floors),
            openings: self.openings.unwrap_or(USUAL_STOREYS.openings),
        });
        Some(Feature { terrain: terrain?, points, storeys })
    }
}
