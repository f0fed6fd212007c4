//! Fortifications and obstacles (TOI-FORT-1 to 7).

use sandtable_core::{Refusal, Rule};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::rules::*;
use super::{Hex, Switches, Terrain};

const MOST_FORTIFICATIONS: u8 = 3;

/// Something that one squad can occupy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Fortification {
    Pillbox,
    Trench,
    Entrenchment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Marker {
    Pillbox,
    Trench,
    Entrenchment,
    Wire,
    TankTrap,
    Minefield,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PlacedMarker {
    pub marker: Marker,
    pub hex: Hex,
}

/// The markers in one hex: a count of each kind, two bits apiece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Markers(u16);

impl Fortification {
    /// Strongest first.
    pub const ALL: [Fortification; 3] = [Self::Pillbox, Self::Trench, Self::Entrenchment];

    pub fn marker(self) -> Marker {
        Marker::ALL[self as usize]
    }

    /// Whether the rules for entrenchments apply to it.
    pub fn is_dug(self) -> bool {
        self != Fortification::Pillbox
    }
}

impl Marker {
    pub const ALL: [Marker; 6] = [
        Self::Pillbox,
        Self::Trench,
        Self::Entrenchment,
        Self::Wire,
        Self::TankTrap,
        Self::Minefield,
    ];

    pub fn fortification(self) -> Option<Fortification> {
        Fortification::ALL.get(self as usize).copied()
    }

    pub fn rule(self) -> Rule {
        [PILLBOX, TRENCH, ENTRENCHMENT, WIRE, TANK_TRAP, MINEFIELD][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["pillbox", "trench", "entrenchment", "razor wire", "tank trap", "minefield"][self as usize]
    }

    /// Why a unit that this has stopped can go no further.
    pub fn stops(self) -> &'static str {
        match self {
            Marker::Wire => "Razor wire stops it on the way.",
            Marker::TankTrap => "A tank trap stops it on the way.",
            _ => "Entering or leaving a minefield stops it on the way.",
        }
    }

    /// Whether only the house rule on tank traps lets this stand in `terrain`.
    pub fn is_trap_in_shallows(self, terrain: Terrain) -> bool {
        self == Marker::TankTrap && terrain == Terrain::SHALLOW_STREAM
    }

    fn shift(self) -> u16 {
        2 * self as u16
    }
}

/// One of each marker given, with no check of the rules of placement.
impl FromIterator<Marker> for Markers {
    fn from_iter<I: IntoIterator<Item = Marker>>(markers: I) -> Markers {
        Markers(markers.into_iter().fold(0, |bits, marker| bits | 1 << marker.shift()))
    }
}

impl Markers {
    pub fn to_bytes(self) -> [u8; 2] {
        self.0.to_le_bytes()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self, marker: Marker) -> u8 {
        (self.0 >> marker.shift() & 0b11) as u8
    }

    pub fn has(self, marker: Marker) -> bool {
        self.count(marker) > 0
    }

    pub fn iter(self) -> impl Iterator<Item = Marker> {
        let copies = move |marker| std::iter::repeat_n(marker, self.count(marker).into());
        Marker::ALL.into_iter().flat_map(copies)
    }

    /// These markers and one more, if it may be placed with them in `terrain`.
    pub fn with(
        self,
        marker: Marker,
        terrain: Terrain,
        switches: &Switches,
    ) -> Result<Markers, Refusal> {
        let rule = marker.rule();
        let wades = switches.traps && marker.is_trap_in_shallows(terrain);
        rule.require(!terrain.is_water() || wades, "That cannot be placed in water.")?;
        if marker.fortification().is_some() {
            let firm = !matches!(terrain, Terrain::BUILDING | Terrain::BRIDGE);
            rule.require(firm, "That cannot be placed in a building or on a bridge.")?;
            let built: u8 = Fortification::ALL.iter().map(|built| self.count(built.marker())).sum();
            PILLBOX.require(
                built < MOST_FORTIFICATIONS,
                "A hex holds three fortifications at most.",
            )?;
        } else {
            rule.require(!self.has(marker), "The hex already has one.")?;
        }
        Ok(Markers(self.0 + (1 << marker.shift())))
    }

    pub fn without(self, marker: Marker) -> Markers {
        Markers(self.0 - (u16::from(self.has(marker)) << marker.shift()))
    }
}
