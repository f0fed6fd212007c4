//! Placing HE templates (BA-HE-2).

use sandtable_core::Side;
use serde::Serialize;
use smallvec::SmallVec;
use ts_rs::TS;

use crate::model::{Body, Facing, Length, Point, UnitId, inches};
use crate::play::{Board, MAN_RADIUS, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Template {
    pub centre: Point,
    pub radius: Length,
}

impl Template {
    fn touches(self, body: Body) -> bool {
        body.is_within(self.radius, Body::point(self.centre))
    }

    fn touches_man_at(self, point: Point) -> bool {
        point.is_within(self.radius + MAN_RADIUS, self.centre)
    }
}

impl Board<'_> {
    /// Where the men of a unit on the table stand.
    pub fn men_at(self, unit: UnitId) -> Vec<Point> {
        let state = self.unit(unit);
        let men =
            state.models.iter().filter(|model| model.man.is_some() && state.place == Place::Table);
        men.map(|model| model.at).collect()
    }

    /// The template of a shell of size `he` that `side` lands on `target`.
    pub fn template(self, side: Side, he: u8, target: UnitId) -> Template {
        self.best_template(side, he, target, &self.men_at(target))
    }

    /// The place that covers most of `men` without touching one of `side`'s own models.
    fn best_template(self, side: Side, he: u8, target: UnitId, men: &[Point]) -> Template {
        let radius = inches(he) / 2;
        let near = self.bounds(target).grown(2 * radius);
        let friends = self.fielded(side).filter(|&unit| {
            unit != target && self.place(unit) == Place::Table && self.bounds(unit).meets(near)
        });
        let friends: Vec<Body> = friends
            .flat_map(|unit| self.bodies(unit))
            .filter(|it| it.bounds().meets(near))
            .collect();
        let templates = centres(men, radius + MAN_RADIUS).map(|centre| Template { centre, radius });
        let centre = men.first().copied().unwrap_or_else(|| self.centre(target));
        let (mut best, mut most) = (Template { centre, radius }, None);
        for template in templates {
            let covered = Some(men.iter().filter(|&&man| template.touches_man_at(man)).count());
            if covered > most && !friends.iter().any(|&friend| template.touches(friend)) {
                (best, most) = (template, covered);
            }
            if most == Some(men.len()) {
                break;
            }
        }
        best
    }

    /// The men of `target` under one of `side`'s `shells` of size `he`, under two, and so on.
    pub fn men_under_templates(
        self,
        side: Side,
        he: u8,
        shells: u8,
        target: UnitId,
    ) -> SmallVec<[u8; 4]> {
        if let Some(table) = self.real_table() {
            return (1..=shells).map(|templates| table.men_under(target, he, templates)).collect();
        }
        let mut untouched = self.men_at(target);
        let all = untouched.len();
        let cover_more = |_| {
            let template = self.best_template(side, he, target, &untouched);
            untouched.retain(|&man| !template.touches_man_at(man));
            (all - untouched.len()).max(1) as u8
        };
        (0..shells).map(cover_more).collect()
    }

    /// How many hits `template` scores on `unit`.
    pub fn hits_under(self, template: Template, unit: UnitId) -> u8 {
        match self.hull(unit) {
            Some(hull) => template.touches(hull.into()).into(),
            None => {
                self.men_at(unit).into_iter().filter(|&man| template.touches_man_at(man)).count()
                    as u8
            }
        }
    }
}

/// Every centre worth trying for a circle of radius `reach`: a best one always has two men on its
/// rim, or holds just one.
fn centres(men: &[Point], reach: Length) -> impl Iterator<Item = Point> {
    let pairs = men
        .iter()
        .enumerate()
        .flat_map(|(index, &one)| men[..index].iter().map(move |&other| (one, other)));
    let through = pairs.filter(move |(one, other)| one.is_within(2 * reach, *other)).flat_map(
        move |(one, other)| {
            let middle = Point::centre_of([one, other]);
            let half = i64::from(one.distance(other) / 2);
            // A little short, so that rounding never leaves a man just outside.
            let aside =
                ((i64::from(reach).pow(2) - half * half).max(0).isqrt() as Length - 20).max(0);
            let step = Facing::of(other - one).unwrap_or(Facing::UP).right().step(aside);
            [middle, middle + step, middle - step]
        },
    );
    men.iter().copied().chain(through)
}
