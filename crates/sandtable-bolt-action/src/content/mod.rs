//! Turns data files, army lists and scenarios into a set-up.

pub mod army;
pub mod catalogue;
pub mod generator;
pub mod scenario;
mod tour;
mod variant;

pub(crate) use self::tour::TOUR;
pub(crate) use self::variant::vary;
