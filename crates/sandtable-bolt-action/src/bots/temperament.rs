//! What sets the three styles apart.

use sandtable_core::Style;

#[derive(Clone, Copy)]
pub struct Temperament {
    /// How much the harm that a unit may suffer counts, against the harm that it does.
    pub caution: f32,
    /// How much a good place to shoot from next turn counts.
    pub ardour: f32,
    /// How much the mission counts.
    pub zeal: f32,
    /// A unit that has a target shoots from where it stands, come what may.
    pub holds_ground: bool,
    /// It goes Down and escapes when shot at.
    pub evades: bool,
}

impl From<Style> for Temperament {
    fn from(style: Style) -> Temperament {
        let quick =
            Temperament { caution: 1.0, ardour: 1.0, zeal: 1.0, holds_ground: false, evades: true };
        match style {
            Style::Quick => quick,
            Style::Rush => Temperament { caution: 0.0, zeal: 20.0, evades: false, ..quick },
            Style::Stand => Temperament { holds_ground: true, evades: false, ..quick },
        }
    }
}
