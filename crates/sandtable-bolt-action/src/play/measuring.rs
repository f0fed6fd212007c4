//! Where units stand, and the ranges between them (BA-TURN-5).

use std::sync::OnceLock;

use super::{Board, Bodies, Enquiry, Footprint, Model, Place, Unit};
use crate::model::{Body, Bounds, Hull, Length, Point, ROUNDING, Trait, UnitId, sift};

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
            None => model.body(),
        }
    }

    /// Whose footprint ranges to a unit are measured to: its own, or its transport's.
    #[inline]
    fn bearer_of(self, unit: UnitId) -> UnitId {
        if let Place::Aboard(transport) = self.place(unit) { transport } else { unit }
    }

    #[inline]
    pub(super) fn footprint(self, unit: UnitId) -> &'a Footprint {
        let known = &self.position.units.measures().footprints[unit.index()];
        known.get().unwrap_or_else(|| self.measure_footprint(unit))
    }

    #[inline(never)]
    fn measure_footprint(self, unit: UnitId) -> &'a Footprint {
        self.position.units.measures().footprints[unit.index()].get_or_init(|| {
            match self.place(unit) {
                Place::Table | Place::Wrecked => match self.hull(unit) {
                    Some(hull) => Footprint::of_block(hull.corners()),
                    None => Footprint::of_bases(&self.unit(unit).models),
                },
                Place::Inside(room) => Footprint::of_block(self.building(room.building).corners()),
                _ => Footprint::nothing(),
            }
        })
    }

    /// The units and wrecks that take up ground whose bounds are `wanted`, with those bounds.
    #[inline]
    pub(super) fn units_where<F: Fn(Bounds) -> bool>(
        self,
        wanted: F,
    ) -> impl Iterator<Item = (UnitId, Bounds)> + use<'a, F> {
        let is_wanted = move |index, known: &OnceLock<Footprint>| {
            wanted(
                known.get().unwrap_or_else(|| self.measure_footprint(UnitId(index as u8))).bounds,
            )
        };
        let units = sift(&self.position.units.measures().footprints, is_wanted);
        units.map(|index| UnitId(index as u8)).map(move |it| (it, self.footprint(it).bounds))
    }

    /// What ranges to a unit are measured to: its models, its building or its transport.
    #[inline]
    pub fn bodies(self, unit: UnitId) -> Bodies<'a> {
        let unit = self.bearer_of(unit);
        self.footprint(unit).bodies(&self.unit(unit).models)
    }

    #[inline]
    pub fn bounds(self, unit: UnitId) -> Bounds {
        self.footprint(self.bearer_of(unit)).bounds
    }

    #[inline]
    pub fn centre(self, unit: UnitId) -> Point {
        self.footprint(self.bearer_of(unit)).centre
    }

    /// The distance from a unit to `body`; [`Length::MAX`] if the unit is not on the table.
    pub fn gap_to(self, unit: UnitId, body: Body) -> Length {
        self.gap_under(Length::MAX, unit, body)
    }

    /// The same, or `most` if that is less. Only a body that is nearer has to be measured.
    #[inline]
    fn gap_under(self, most: Length, unit: UnitId, body: Body) -> Length {
        self.bodies(unit).fold(most, |least, own| {
            let is_nearer = least == Length::MAX || own.is_within(least - 1, body);
            if is_nearer { own.gap(body) } else { least }
        })
    }

    pub fn gap(self, one: UnitId, other: UnitId) -> Length {
        self.bodies(other).fold(Length::MAX, |least, body| self.gap_under(least, one, body))
    }

    pub fn is_within(self, unit: UnitId, length: Length, body: Body) -> bool {
        self.bodies(unit).any(|own| own.is_within(length, body))
    }

    pub fn within(self, one: UnitId, length: Length, other: UnitId) -> bool {
        if let Some(table) = self.real_table() {
            let is_near = || table.is(Enquiry::Within(one.min(other), length, one.max(other)));
            return self.is_present(one) && self.is_present(other) && (one == other || is_near());
        }
        let bounds = self.bounds(one);
        let is_far = |other: Bounds| bounds.is_beyond(length.max(0) + ROUNDING, other);
        !is_far(self.bounds(other))
            && self.bodies(other).any(|it| !is_far(it.bounds()) && self.is_within(one, length, it))
    }

    /// The nearest of `others`.
    pub fn nearest(self, unit: UnitId, others: impl Iterator<Item = UnitId>) -> Option<UnitId> {
        others.min_by_key(|&other| self.gap(unit, other))
    }

    /// Whether another friendly unit with `wanted` is within `length`.
    pub fn friend_near(self, unit: UnitId, wanted: Trait, length: Length) -> bool {
        let mut others = self.fielded_with(self.side(unit), wanted);
        others.any(|other| other != unit && self.within(other, length, unit))
    }

    pub fn enemy_within(self, length: Length, unit: UnitId) -> bool {
        if let Some(table) = self.real_table() {
            return self.is_present(unit) && table.is(Enquiry::EnemyWithin(unit, length));
        }
        self.fielded(!self.side(unit)).any(|enemy| self.within(unit, length, enemy))
    }
}
