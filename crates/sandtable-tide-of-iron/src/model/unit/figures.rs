//! The figures on a squad's base.

use std::ops::Index;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Holes in a squad's base (TOI-UNIT-1).
pub const HOLES: u8 = 4;

/// Ordered from the cheapest to lose to the dearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Figure {
    Regular,
    Elite,
    Officer,
    Mortar,
    MachineGun,
}

/// How many there are of each figure. Written as a list.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS,
)]
#[serde(try_from = "Vec<Figure>", into = "Vec<Figure>")]
#[ts(as = "Vec<Figure>")]
pub struct Figures([u8; 5]);

impl Figure {
    pub const ALL: [Figure; 5] =
        [Self::Regular, Self::Elite, Self::Officer, Self::Mortar, Self::MachineGun];

    pub fn is_crew(self) -> bool {
        matches!(self, Figure::Mortar | Figure::MachineGun)
    }

    pub fn name(self) -> &'static str {
        ["regular", "elite", "officer", "mortar crew", "machine gun crew"][self as usize]
    }

    pub fn with_article(self) -> String {
        format!(
            "{} {}",
            if matches!(self, Figure::Elite | Figure::Officer) { "an" } else { "a" },
            self.name()
        )
    }
}

impl Figures {
    pub fn has(self, figure: Figure) -> bool {
        self[figure] > 0
    }

    pub fn has_crew(self) -> bool {
        self.has(Figure::MachineGun) || self.has(Figure::Mortar)
    }

    /// Whether there is nothing here to op fire with (TOI-AREA-2).
    pub fn has_only_mortars(self) -> bool {
        self.has(Figure::Mortar) && self.count() == self[Figure::Mortar]
    }

    /// Whether it has any figure that is not a crew.
    pub fn has_riflemen(self) -> bool {
        self.has(Figure::Regular) || self.has(Figure::Elite) || self.has(Figure::Officer)
    }

    pub fn count(self) -> u8 {
        self.0.iter().sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; 5]
    }

    pub fn with(mut self, figure: Figure) -> Figures {
        self.0[figure as usize] += 1;
        self
    }

    pub fn without(mut self, figure: Figure) -> Option<Figures> {
        self.0[figure as usize] = self[figure].checked_sub(1)?;
        Some(self)
    }

    /// What is left without `others`, if they are all here.
    pub fn without_all(mut self, others: Figures) -> Option<Figures> {
        for (count, taken) in self.0.iter_mut().zip(others.0) {
            *count = count.checked_sub(taken)?;
        }
        Some(self)
    }

    /// Each kind of figure that is present, once.
    pub fn kinds(self) -> impl DoubleEndedIterator<Item = Figure> + Clone {
        Figure::ALL.into_iter().filter(move |&figure| self.has(figure))
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Figure> {
        self.kinds().flat_map(move |figure| std::iter::repeat_n(figure, self[figure].into()))
    }
}

impl Index<Figure> for Figures {
    type Output = u8;

    fn index(&self, figure: Figure) -> &u8 {
        &self.0[figure as usize]
    }
}

impl FromIterator<Figure> for Figures {
    fn from_iter<I: IntoIterator<Item = Figure>>(figures: I) -> Figures {
        figures.into_iter().fold(Figures::default(), Figures::with)
    }
}

impl TryFrom<Vec<Figure>> for Figures {
    type Error = &'static str;

    fn try_from(figures: Vec<Figure>) -> Result<Figures, Self::Error> {
        let fits = figures.len() <= HOLES.into();
        fits.then(|| figures.into_iter().collect()).ok_or("a squad has four figures at most")
    }
}

impl From<Figures> for Vec<Figure> {
    fn from(figures: Figures) -> Vec<Figure> {
        figures.iter().rev().collect()
    }
}
