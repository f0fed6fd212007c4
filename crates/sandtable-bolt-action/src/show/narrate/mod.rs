//! The battle report.

mod facts;
mod happening;
mod news;

use sandtable_core::{Narration, Tone};
use serde::Serialize;
use ts_rs::TS;

pub use self::facts::facts;
use crate::model::{Event, Happening, Length, News, Point, Setup, UnitId};

/// What the board animates for a line of the report. Records keep these.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "cue", rename_all = "kebab-case")]
pub enum Cue {
    Acts { unit: UnitId },
    Moves { unit: UnitId, paths: Vec<Vec<Point>> },
    Fires { unit: UnitId, target: UnitId },
    Falls { at: Vec<Point> },
    Blast { at: Point, radius: Length },
}

pub fn narrate(setup: &Setup, event: &Event) -> Narration {
    let (text, tone, side, cue) = match event {
        Event::Battle(news) => {
            let (text, tone) = news::tell(setup, news);
            let cue = match *news {
                News::Barrage { at, radius, smoke: false } => Some(Cue::Blast { at, radius }),
                _ => None,
            };
            (text, tone, if let News::DieDrawn(side) = *news { Some(side) } else { None }, cue)
        }
        Event::Unit(unit, happening, _) => {
            let (text, side) =
                (happening::tell(setup, *unit, happening), setup.profile(*unit).side);
            (text, tone_of(happening), Some(side), cue_of(*unit, happening))
        }
    };
    Narration { text, tone, side, cue: cue.and_then(|cue| serde_json::to_value(cue).ok()) }
}

fn cue_of(unit: UnitId, happening: &Happening) -> Option<Cue> {
    Some(match *happening {
        Happening::Ordered(_) | Happening::OrderedToAssault(_) | Happening::CarriesOut(_) => {
            Cue::Acts { unit }
        }
        Happening::Moves { ref movement, .. } => {
            Cue::Moves { unit, paths: movement.paths.iter().map(|path| path.to_vec()).collect() }
        }
        Happening::OpensFire(target) | Happening::ToHit { target, .. } => {
            Cue::Fires { unit, target }
        }
        Happening::Casualties(ref at) => Cue::Falls { at: at.clone() },
        _ => return None,
    })
}

fn tone_of(happening: &Happening) -> Tone {
    use Happening as H;
    match happening {
        H::Ordered(_)
        | H::OrderedToAssault(_)
        | H::CarriesOut(_)
        | H::SpringsAmbush(_)
        | H::ReactionFire(_)
        | H::Stranded
        | H::Escapes => Tone::Action,
        H::Casualties(_)
        | H::Destroyed(_)
        | H::Captures
        | H::TakesMarker
        | H::LeavesTable
        | H::LeaderFalls
        | H::DamageResult(_)
        | H::Fubar { .. }
        | H::Demolishes(true) => Tone::Notable,
        _ => Tone::Detail,
    }
}
