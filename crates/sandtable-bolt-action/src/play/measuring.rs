//! Where units stand, and the ranges between them (BA-TURN-5).

use super::{Board, Bodies, Enquiry, Model, Place, Unit};
use crate::model::{Body, Bounds, Hull, Length, Point, Trait, UnitId};

impl<'a> Board<'a> {
    /// A vehicle's hull where it stands.
    #[inline]
    pub fn hull(self, unit: UnitId) -> Option<Hull> {
        let (length, width) = self.profile(unit).vehicle.as_ref()?.size();
        let Unit { models, facing, .. } = self.unit(unit);
        Some(Hull { centre: models.first()?.at, facing: *facing, length, width })
    }

    #[inline]
    pub fn body_of(self, unit: UnitId, model: Model) -> Body {
        match model.man.is_none().then(|| self.hull(unit)).flatten() {
            Some(hull) => hull.into(),
            None => Body::Round { centre: model.at, radius: model.radius() },
        }
    }

    /// What ranges to a unit are measured to: its models, its building or its transport.
    #[inline]
    pub fn bodies(self, unit: UnitId) -> Bodies<'a> {
        let unit = if let Place::Aboard(transport) = self.place(unit) { transport } else { unit };
        match self.place(unit) {
            Place::Table | Place::Wrecked => match self.hull(unit) {
                Some(hull) => Bodies::block(hull.corners()),
                None => Bodies::bases(&self.unit(unit).models),
            },
            Place::Inside(room) => Bodies::block(self.building(room.building).corners()),
            _ => Bodies::bases(&[]),
        }
    }

    pub fn bounds(self, unit: UnitId) -> Bounds {
        self.bodies(unit).bounds()
    }

    pub fn centre(self, unit: UnitId) -> Point {
        self.bodies(unit).centre()
    }

    /// The distance from a unit to `body`; [`Length::MAX`] if the unit is not on the table.
    pub fn gap_to(self, unit: UnitId, body: Body) -> Length {
        self.bodies(unit).map(|own| own.gap(body)).min().unwrap_or(Length::MAX)
    }

    pub fn gap(self, one: UnitId, other: UnitId) -> Length {
        let own = self.bodies(one);
        let gaps = self.bodies(other).filter_map(|body| own.clone().map(|it| it.gap(body)).min());
        gaps.min().unwrap_or(Length::MAX)
    }

    pub fn is_within(self, unit: UnitId, length: Length, body: Body) -> bool {
        self.bodies(unit).any(|own| own.is_within(length, body))
    }

    pub fn within(self, one: UnitId, length: Length, other: UnitId) -> bool {
        if let Some(table) = self.real_table() {
            let is_near = || table.is(Enquiry::Within(one.min(other), length, one.max(other)));
            return self.is_present(one) && self.is_present(other) && (one == other || is_near());
        }
        let (own, mut theirs) = (self.bodies(one), self.bodies(other));
        let reach = own.bounds().grown(length.max(0));
        theirs.any(|body| {
            reach.meets(body.bounds()) && own.clone().any(|it| it.is_within(length, body))
        })
    }

    /// The nearest of `others`.
    pub fn nearest(self, unit: UnitId, others: impl Iterator<Item = UnitId>) -> Option<UnitId> {
        others.min_by_key(|&other| self.gap(unit, other))
    }

    /// Whether another friendly unit with `wanted` is within `length`.
    pub fn friend_near(self, unit: UnitId, wanted: Trait, length: Length) -> bool {
        (self.fielded(self.side(unit))).any(|other| {
            other != unit && self.has(other, wanted) && self.within(other, length, unit)
        })
    }

    pub fn enemy_within(self, length: Length, unit: UnitId) -> bool {
        if let Some(table) = self.real_table() {
            return self.is_present(unit) && table.is(Enquiry::EnemyWithin(unit, length));
        }
        self.fielded(!self.side(unit)).any(|enemy| self.within(unit, length, enemy))
    }
}
