//! How much longer than the straight line the quickest way to a goal is, from each station.

use std::cell::OnceCell;

use super::terrain_grid::{Site, TerrainGrid};
use crate::model::{Bounds, Edge, Going, INCH, Length, Setup};
use crate::play::Gait;

/// A way is made of steps between stations that are at most this far apart.
const STEP: Length = 7 * INCH;
/// What a step through bad ground takes beyond its length, since the whole move is then slow.
const SLOWED: Length = 3 * INCH;
/// A step that cannot be taken counts so many times its length, so that there is always some way.
const BARRED: Length = 8;
/// About the usual step.
const BAND: Length = 3 * INCH;
/// Detours are kept in this unit.
const TENTH: Length = INCH / 10;

#[derive(Clone, Copy)]
pub enum Goal {
    Station(usize),
    Edge(Edge),
}

/// For each goal and gait, the detour from each station. Roads can make it negative.
pub struct Detours {
    by_goal: Vec<[OnceCell<Box<[i16]>>; 3]>,
    /// For each station and gait, the stations that are a step away and what that step takes.
    steps: Vec<[OnceCell<Box<[Step]>>; 3]>,
}

type Step = (u16, Length);

impl Detours {
    pub fn on(grid: &TerrainGrid) -> Detours {
        Detours {
            by_goal: vec![Default::default(); grid.stations.len() + Edge::ALL.len()],
            steps: vec![Default::default(); grid.stations.len()],
        }
    }

    /// In tenths of an inch.
    #[inline]
    pub fn to(&self, goal: Goal, gait: Gait, setup: &Setup, grid: &TerrainGrid) -> &[i16] {
        let index = match goal {
            Goal::Station(station) => Edge::ALL.len() + station,
            Goal::Edge(edge) => edge as usize,
        };
        let steps = |from: usize| {
            &self.steps[from][gait as usize].get_or_init(|| steps_from(from, gait, setup, grid))[..]
        };
        self.by_goal[index][gait as usize].get_or_init(|| search(goal, &steps, setup, grid))
    }
}

fn steps_from(from: usize, gait: Gait, setup: &Setup, grid: &TerrainGrid) -> Box<[Step]> {
    let at = grid.stations[from].at;
    let near = grid.sites_in(Bounds::of([at]).grown(STEP)).filter(|it| at.is_within(STEP, it.at));
    let step = |site: Site| {
        let length = at.distance(site.at);
        let (going, is_by_road) = match gait {
            Gait::Foot => (grid.going(setup, from, site.station), false),
            _ => {
                let drive = grid.drive(setup, from, site.station);
                (drive.going, drive.is_by_road)
            }
        };
        let takes = match (going, gait) {
            (Going::Open, Gait::Wheels) if is_by_road => length / 2,
            (Going::Open, _) => length,
            (Going::Impassable, _) | (_, Gait::Wheels) => BARRED * length,
            _ => 5 * length / 4 + SLOWED,
        };
        (site.station as u16, takes)
    };
    near.map(step).collect()
}

/// Dijkstra's search, outward from the goal.
#[cold]
fn search<'a>(
    goal: Goal,
    steps: &dyn Fn(usize) -> &'a [Step],
    setup: &Setup,
    grid: &TerrainGrid,
) -> Box<[i16]> {
    let area = match goal {
        Goal::Station(station) => Bounds::of([grid.stations[station].at]),
        Goal::Edge(edge) => edge.strip(&setup.table, 0),
    };
    let straight = |station: usize| {
        let at = grid.stations[station].at;
        at.distance(area.clamp(at))
    };
    let mut lengths = vec![Length::MAX; grid.stations.len()];
    // Stations wait in bands of length, which is quicker than a heap. One that is later found a
    // shorter way within its band is simply taken again.
    let mut bands: Vec<Vec<(u16, Length)>> = Vec::new();
    let file = |bands: &mut Vec<Vec<_>>, station: u16, length: Length| {
        let band = (length / BAND) as usize;
        bands.resize_with(bands.len().max(band + 1), Vec::new);
        bands[band].push((station, length));
    };
    for site in grid.sites_in(area.grown(STEP / 2)) {
        lengths[site.station] = straight(site.station);
        file(&mut bands, site.station as u16, lengths[site.station]);
    }
    let mut band = 0;
    while let Some(waiting) = bands.get_mut(band) {
        let Some((from, length)) = waiting.pop() else {
            band += 1;
            continue;
        };
        let from = usize::from(from);
        // No way leads through a building.
        if length > lengths[from] || length > 0 && grid.stations[from].building.is_some() {
            continue;
        }
        for &(to, takes) in steps(from) {
            if length + takes < lengths[usize::from(to)] {
                lengths[usize::from(to)] = length + takes;
                file(&mut bands, to, length + takes);
            }
        }
    }
    let detour = |(station, &length): (usize, &Length)| match length {
        Length::MAX => 0,
        _ => ((length - straight(station)) / TENTH).min(i16::MAX.into()) as i16,
    };
    lengths.iter().enumerate().map(detour).collect()
}
