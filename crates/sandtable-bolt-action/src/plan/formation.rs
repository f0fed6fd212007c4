//! Arranging men round a point: in a chain, in the cover that the point is in, along the wall that
//! it is behind.

use std::sync::LazyLock;

use crate::model::{Body, Bounds, Cover, Facing, Going, INCH, Length, Piece, Point, Segment};
use crate::play::{Board, LATTICE, MAN_RADIUS, Model, links, overlaps};

/// A point this near a wall or a hedge means "line it".
const BESIDE_A_WALL: Length = 2 * INCH;
const ALONG_A_WALL: Length = 1150;
/// Spacing that keeps the men of a suggested formation from bunching up.
const SHOULDER_ROOM: Length = INCH / 10;
/// How much further a man would go to be in cover, or to stay on the right side of a wall.
const WORTH_OF_COVER: Length = 3 * INCH;

static LATTICE_LENGTHS: LazyLock<Vec<Length>> =
    LazyLock::new(|| LATTICE.iter().map(|step| step.distance(Point::default())).collect());

/// The cover that a unit sent to a point is meant to use.
pub struct Shelter<'a> {
    area: Option<&'a Piece>,
    walls: Vec<&'a Piece>,
}

impl<'a> Shelter<'a> {
    pub fn at(board: Board<'a>, goal: Point) -> Shelter<'a> {
        let near = Bounds::of([goal]).grown(BESIDE_A_WALL);
        let covering =
            || board.pieces_where(|it| it.meets(near)).filter(|it| it.0.cover != Cover::None);
        let is_wall = |piece: &Piece| {
            piece.terrain.going == Going::Obstacle
                && piece.is_near(BESIDE_A_WALL, Segment(goal, goal))
        };
        Shelter {
            area: covering()
                .find(|(terrain, it)| !terrain.is_building() && it.contains(goal))
                .map(|(_, it)| it),
            walls: covering().map(|(_, it)| it).filter(|it| is_wall(it)).collect(),
        }
    }

    pub fn is_none(&self) -> bool {
        self.area.is_none() && self.walls.is_empty()
    }

    /// Places for `men` round `goal`, best first.
    pub fn slots(&self, goal: Point, men: usize) -> Vec<Point> {
        let lattice = LATTICE.iter().take(36 + 5 * men).map(|&step| goal + step);
        if self.is_none() {
            return lattice.collect();
        }
        let crosses = |slot: Point| self.walls.iter().any(|wall| wall.meets(Segment(goal, slot)));
        let penalty = |slot: Point| {
            let outside = self.area.is_some_and(|area| !area.contains(slot));
            WORTH_OF_COVER * (Length::from(outside) + Length::from(crosses(slot)))
        };
        let lining =
            self.walls.iter().flat_map(|wall| wall.legs()).flat_map(|leg| line_of_men(leg, goal));
        let lining = lining.filter(|&slot| goal.is_within(8 * INCH, slot) && !crosses(slot));
        let mut slots: Vec<(Length, Point)> = Vec::with_capacity(128);
        slots.extend(lining.map(|it| ((goal.distance(it) + penalty(it)) / 2 - BESIDE_A_WALL, it)));
        slots.extend(lattice.zip(&*LATTICE_LENGTHS).map(|(it, length)| (length + penalty(it), it)));
        // A cost and an index as one number, which sorts far more quickly than the pair.
        let key = |(index, it): (usize, &(Length, Point))| i64::from(it.0) << 32 | index as i64;
        let mut order: Vec<i64> = slots.iter().enumerate().map(key).collect();
        order.sort_unstable();
        order.into_iter().map(|key| slots[key as u32 as usize].1).collect()
    }
}

/// Places touching a stretch of wall, on the side that `goal` is on.
fn line_of_men(wall: Segment, goal: Point) -> impl Iterator<Item = Point> {
    let across = Facing::of(wall.1 - wall.0).unwrap_or(Facing::UP).right();
    let back = across.step(
        if across.measure(goal - wall.0) < 0 { -1 } else { 1 } * (MAN_RADIUS + SHOULDER_ROOM),
    );
    (MAN_RADIUS / 2..wall.length())
        .step_by(ALONG_A_WALL as usize)
        .map(move |along| wall.0.toward(wall.1, along) + back)
}

/// Gives each model the best slot that it can reach, stand on, and link to those already placed
/// from. Models are served in `order`, and one that cannot link up yet waits for the chain to grow.
/// `is_near` is a quick test that a slot must pass first.
pub fn gather<T>(
    models: &[Model],
    mut order: Vec<usize>,
    slots: &[Point],
    is_near: impl Fn(usize, Point) -> bool,
    can_stand: impl Fn(Body) -> bool,
    reach: impl Fn(usize, Point) -> Option<T>,
) -> Option<Vec<T>> {
    let mut openings = vec![Opening::default(); slots.len()];
    let mut placed: Vec<(Point, Length)> = Vec::with_capacity(models.len());
    let mut ways: Vec<Option<T>> = models.iter().map(|_| None).collect();
    while !order.is_empty() {
        let mut place = |model: usize| {
            let radius = models[model].radius();
            let mut near = slots.iter().zip(&mut openings).filter(|it| is_near(model, *it.0));
            near.find_map(|(&centre, known)| {
                let opening = if radius == MAN_RADIUS { known } else { &mut Opening::default() };
                let fits = opening.fits((centre, radius), &placed, &can_stand);
                Some(((centre, radius), fits.then(|| reach(model, centre))??))
            })
        };
        let (turn, (base, way)) =
            order.iter().enumerate().find_map(|(turn, &model)| Some((turn, place(model)?)))?;
        ways[order.remove(turn)] = Some(way);
        placed.push(base);
    }
    ways.into_iter().collect()
}

/// What is known so far of one slot, for bases of one size.
#[derive(Clone, Default)]
struct Opening {
    /// How many of the placed models it has been compared with.
    compared: u8,
    is_linked: bool,
    has_room: Option<bool>,
}

impl Opening {
    fn fits(
        &mut self,
        base: (Point, Length),
        placed: &[(Point, Length)],
        can_stand: impl Fn(Body) -> bool,
    ) -> bool {
        let (centre, radius) = base;
        if self.has_room == Some(false) {
            return false;
        }
        for &other in &placed[self.compared.into()..] {
            self.is_linked |= links(other, base);
            if overlaps(other, (centre, radius + SHOULDER_ROOM)) {
                self.has_room = Some(false);
            }
        }
        self.compared = placed.len() as u8;
        (self.is_linked || placed.is_empty())
            && *self.has_room.get_or_insert_with(|| can_stand(Body::Round { centre, radius }))
    }
}
