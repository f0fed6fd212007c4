use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use ts_rs::TS;

use crate::model::{
    Arc, Body, Edge, Facing, INCH, Kind, Length, Order, Point, Profile, Room, Shell, UnitId,
    is_default,
};

/// BA-TURN-6.
pub const MAN_RADIUS: Length = INCH / 2;
pub const GUN_RADIUS: Length = 5 * INCH / 4;

/// A unit as it is now.
#[derive(Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub place: Place,
    /// The gun or hull, then the men who are left. Their points mean something only on the table.
    pub models: SmallVec<[Model; 12]>,
    pub facing: Facing,
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: Option<Order>,
    /// It holds a die from Snap to Action and has yet to use it.
    #[serde(skip)]
    pub snapped: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pins: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub leader_dead: bool,
    /// Green troops who have made their roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blooded: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub promoted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dismounted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub immobilised: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub turret_jammed: Option<Arc>,
    /// It has fired a pintle weapon this turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hatch_open: bool,
    /// It came on this turn and is or was a passenger, in a battle that units may leave (BA-MIS-8).
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrived_aboard: bool,
    /// A bit for each of a vehicle's weapons that is used up; bit 0 for a team's weapon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub strikes_called: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ranging: Option<Ranging>,
    /// The shell that it waits in Ambush with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loaded: Option<Shell>,
    /// The blank wall that it has loopholed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loophole: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    /// Which of the profile's men this is; `None` for a gun or a hull.
    #[serde(default, skip_serializing_if = "is_default")]
    pub man: Option<u8>,
    pub at: Point,
    /// A bit for each of his weapons that is used up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    Undeployed,
    /// Moves on in turn 1, with no test.
    FirstWave,
    Reserve,
    /// The edge is a secret, and `None` in the enemy's view.
    Outflanking(Option<Edge>),
    Table,
    Inside(Room),
    Aboard(UnitId),
    /// Off the table by choice, to score.
    Left,
    Destroyed,
    /// Destroyed, and still in the way.
    Wrecked,
}

impl Place {
    pub fn is_waiting_to_arrive(self) -> bool {
        matches!(self, Place::FirstWave | Place::Reserve | Place::Outflanking(_))
    }

    pub fn is_destroyed(self) -> bool {
        matches!(self, Place::Destroyed | Place::Wrecked)
    }
}

/// How far indirect fire has found its target (BA-IND-1).
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ranging {
    pub target: UnitId,
    /// What the next shot needs.
    pub need: u8,
    /// A shell has hit, so sight no longer matters.
    pub zeroed: bool,
    /// Where the target's models were when it was last fired at.
    pub marks: Vec<Point>,
}

/// Written out because a derived one would copy the models one at a time.
impl Clone for Unit {
    #[inline]
    fn clone(&self) -> Unit {
        Unit { models: SmallVec::from_slice(&self.models), ranging: self.ranging.clone(), ..*self }
    }
}

impl Unit {
    pub fn new(profile: &Profile) -> Unit {
        let machine = (profile.kind() != Kind::Infantry).then_some(None);
        let men = (0..profile.men.len() as u8).map(Some);
        let model = |man| Model { man, at: Point::default(), spent: 0 };
        Unit {
            place: Place::Undeployed,
            models: machine.into_iter().chain(men).map(model).collect(),
            facing: Edge::of(profile.side).inward(),
            order: None,
            snapped: false,
            pins: 0,
            leader_dead: false,
            blooded: false,
            promoted: false,
            dismounted: false,
            hidden: false,
            immobilised: false,
            turret_jammed: None,
            hatch_open: false,
            arrived_aboard: false,
            spent: 0,
            strikes_called: 0,
            ranging: None,
            loaded: None,
            loophole: None,
        }
    }

    /// The men who are left, as indexes into the profile.
    #[inline]
    pub fn men(&self) -> impl Iterator<Item = u8> + Clone {
        self.models.iter().filter_map(|model| model.man)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + Clone {
        self.models.iter().map(|model| model.at)
    }

    pub fn stand_at(&mut self, points: impl IntoIterator<Item = Point>) {
        self.place = Place::Table;
        self.models.iter_mut().zip(points).for_each(|(model, point)| model.at = point);
    }

    /// Takes the models off the table, forgetting where they stood.
    pub fn lift_to(&mut self, place: Place) {
        self.place = place;
        self.models.iter_mut().for_each(|model| model.at = Point::default());
    }
}

impl Model {
    /// Of a man's or a gun's base.
    #[inline]
    pub fn radius(self) -> Length {
        if self.man.is_some() { MAN_RADIUS } else { GUN_RADIUS }
    }

    /// A man's or a gun's base.
    #[inline]
    pub fn body(self) -> Body {
        Body::Round { centre: self.at, radius: self.radius() }
    }

    /// The centre and radius of a man's or a gun's base.
    #[inline]
    pub fn base(&self) -> (Point, Length) {
        (self.at, self.radius())
    }
}
