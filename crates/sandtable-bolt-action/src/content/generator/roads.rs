//! Road networks that look the same from both sides.

use sandtable_core::Stream;

use crate::model::{Point, Table};

const LEGS_A_CURVE: i64 = 5;

/// Each road's points. At least one runs from side A's edge to side B's.
pub fn network(table: &Table, stream: &mut Stream) -> Vec<Vec<Point>> {
    let mut planner = RoadPlanner { size: table.bounds().high, stream };
    match planner.stream.below(4) {
        0 => vec![planner.through_centre(40)],
        1 => vec![planner.through_centre(15), planner.lengthwise()],
        2 => planner.side_roads(),
        _ => {
            let mut roads = planner.side_roads();
            let junction = roads[0][LEGS_A_CURVE as usize + planner.stream.below(3) - 1];
            let bend = planner.near(40, 50, 0, 6);
            roads.push(planner.mirrored(curve(planner.at(50, 50), bend, junction)));
            roads
        }
    }
}

struct RoadPlanner<'s> {
    size: Point,
    stream: &'s mut Stream,
}

impl RoadPlanner<'_> {
    /// A point given in hundredths of the table's width and depth.
    fn at(&self, x: i32, y: i32) -> Point {
        Point::new(self.size.x * x / 100, self.size.y * y / 100)
    }

    /// As [`at`](Self::at), but up to `stray_x` and `stray_y` away.
    fn near(&mut self, x: i32, y: i32, stray_x: i32, stray_y: i32) -> Point {
        let x = self.stream.between(x - stray_x, x + stray_x);
        let y = self.stream.between(y - stray_y, y + stray_y);
        self.at(x, y)
    }

    /// `half`, which starts at the centre, and its twin, as one road.
    fn mirrored(&self, half: Vec<Point>) -> Vec<Point> {
        let twin = half[1..].iter().rev().map(|&point| self.size - point);
        twin.chain(half.iter().copied()).collect()
    }

    fn through_centre(&mut self, stray: i32) -> Vec<Point> {
        let end = self.near(50, 100, stray * 3 / 4, 0);
        let bend = Point::new(end.x, 0) + self.near(0, 68, 5, 5);
        self.mirrored(curve(self.at(50, 50), bend, end))
    }

    fn lengthwise(&mut self) -> Vec<Point> {
        let (bend, end) = (self.near(75, 50, 5, 12), self.near(100, 50, 0, 18));
        self.mirrored(curve(self.at(50, 50), bend, end))
    }

    /// A road across each flank.
    fn side_roads(&mut self) -> Vec<Vec<Point>> {
        let (middle, lean) = (self.near(24, 50, 5, 0), self.near(0, 25, 5, 0));
        let (start, end) = (self.near(24, 0, 10, 0), self.near(24, 100, 10, 0));
        let mut road = curve(start, middle - lean, middle);
        road.extend(&curve(middle, middle + lean, end)[1..]);
        let twin = road.iter().map(|&point| self.size - point).collect();
        vec![road, twin]
    }
}

/// A Bézier curve from `from` to `to`, drawn toward `bend`.
fn curve(from: Point, bend: Point, to: Point) -> Vec<Point> {
    let between = |one: Point, other: Point, step| one + (other - one).scaled(step, LEGS_A_CURVE);
    let point = |step| between(between(from, bend, step), between(bend, to, step), step);
    (0..=LEGS_A_CURVE).map(point).collect()
}
