//! The referee's enquiries about the table, in words.

use sandtable_core::words::either;

use super::replay::Enquired;
use super::{Ask, Choice, Form, Input, Pick, Picked};
use crate::model::words::{self, capitalised};
use crate::model::{Arc, Cover, INCH, Length, UnitId, in_inches};
use crate::play::{Board, Crowd, Enquiry, Finding};

pub fn ask(board: Board, Enquired { enquiry, rule, why, .. }: &Enquired) -> Ask {
    let ask =
        Ask { title: question(board, enquiry), rule: *rule, why: why.clone(), ..Ask::default() };
    if let Enquiry::Which(crowd) = *enquiry {
        let options = named(board, board.candidates(crowd));
        let (suggested, most) = (Vec::new(), options.len());
        let pick = Pick { of: Picked::Units, options, suggested, least: 0, most };
        return Ask { form: Some(Form::Pick(pick)), ..ask };
    }
    let choice =
        |finding: Finding| Choice::new(label(board, enquiry, &finding), Input::Tell(finding));
    let choices = enquiry.findings(board).into_iter().map(choice).collect();
    Ask { choices, ..ask }
}

pub fn named(board: Board, units: impl IntoIterator<Item = UnitId>) -> Vec<(u8, String)> {
    units.into_iter().map(|unit| (unit.0, board.profile(unit).name.clone())).collect()
}

fn question(board: Board, enquiry: &Enquiry) -> String {
    use Enquiry as E;
    let of = |unit: UnitId| &board.profile(unit).name;
    match *enquiry {
        E::Within(one, length, other) => {
            format!("Is {} within {} of {}?", of(one), in_inches(length), of(other))
        }
        E::EnemyWithin(unit, length) => {
            format!("Is any enemy within {} of {}?", in_inches(length), of(unit))
        }
        E::InReach(unit, target) => format!("Could {} reach {}?", of(unit), of(target)),
        E::IsNearest(unit, target) => {
            format!("Is {} the nearest enemy that {} can see?", of(target), of(unit))
        }
        E::Fears(unit, length, tank) => format!(
            "Does {} see {} within {}, without firing at it on a Fire order?",
            of(unit),
            of(tank),
            in_inches(length)
        ),
        E::Stranded(unit) => format!(
            "Is {} nearer to an enemy than to a friend? Empty transports do not count.",
            of(unit)
        ),
        E::Afloat(unit) => format!("Is {} in deep water?", of(unit)),
        E::Slipped(unit, length) => format!(
            "Is all of {} now {} or more from where it was when it was last shelled?",
            of(unit),
            in_inches(length)
        ),
        E::InTerrain(unit, ref ids) if ids.is_empty() => {
            format!("Is at least half of {} in terrain of any one kind?", of(unit))
        }
        E::InTerrain(unit, ref ids) => {
            let kinds = either(ids.iter().map(|id| id.replace('-', " ")));
            format!("Is at least half of {} in this terrain: {kinds}?", of(unit))
        }
        E::Range(firer, target) => format!("How far is {} from {} now?", of(target), of(firer)),
        E::Cover(unit) => format!("What cover has {}?", of(unit)),
        E::Arc(unit) => format!("From which side is {} attacked?", of(unit)),
        E::Floors(unit) => format!("Which floor is {} on?", of(unit)),
        E::UnderTemplates { unit, he, templates: 1 } => {
            format!("How many men of {} does a {he}″ template touch?", of(unit))
        }
        E::UnderTemplates { unit, he, templates } => {
            format!("How many men of {} do {templates} templates of {he}″ touch in all?", of(unit))
        }
        E::Which(crowd) => format!("Which {}?", crowd_in_words(board, crowd)),
    }
}

fn crowd_in_words(board: Board, crowd: Crowd) -> String {
    let of = |unit: UnitId| &board.profile(unit).name;
    match crowd {
        Crowd::UnderTemplate(unit) => {
            format!("other units does the template on {} touch", of(unit))
        }
        Crowd::UnderRockets(unit, length) => {
            format!("other units are within {} of the template on {}", in_inches(length), of(unit))
        }
        Crowd::UnderBarrage(_, length) => {
            format!("units are within {} of the marker", in_inches(length))
        }
        Crowd::Near(unit, length) => {
            format!("other units are within {} of {}", in_inches(length), of(unit))
        }
        Crowd::InBuildingWith(unit) => format!("other units are in the building with {}", of(unit)),
        Crowd::OnFloor(unit, floor) => {
            format!("unit is on {} of the building that {} is in", words::floor(floor), of(unit))
        }
        Crowd::InPath(tank, target) => {
            format!("other units does {} drive over on its way to {}", of(tank), of(target))
        }
        Crowd::AtBase(length) => {
            format!("units are within {} of their enemy’s base", in_inches(length))
        }
    }
}

pub fn label(board: Board, enquiry: &Enquiry, finding: &Finding) -> String {
    match (finding, enquiry) {
        (Finding::Is(is_so), _) => if *is_so { "Yes" } else { "No" }.into(),
        (&Finding::Range(Some(range)), &Enquiry::Range(firer, target)) => {
            let mut bands = board.range_bands(firer, target).into_iter();
            bands.find(|band| range <= band[1]).map(band).unwrap_or_default()
        }
        (Finding::Range(_), _) => "Out of range or sight".into(),
        (Finding::Cover(cover), _) => match cover {
            Cover::None => "Open",
            Cover::Soft => "Soft",
            Cover::Hard => "Hard",
            Cover::Building => "Building",
            Cover::Bunker => "Bunker",
        }
        .into(),
        (Finding::Arc(arc), _) => match arc {
            Arc::Front => "Front",
            Arc::Left => "Left",
            Arc::Right => "Right",
            Arc::Rear => "Rear",
        }
        .into(),
        (Finding::Floors(_, 0), _) => "The only floor".into(),
        (&Finding::Floors(floor, top), _) => {
            format!("{} of {}", capitalised(words::floor(floor)), top + 1)
        }
        (Finding::Men(men), _) => men.to_string(),
        (Finding::Units(_), _) => String::new(),
    }
}

fn band([least, most]: [Length; 2]) -> String {
    format!("{}–{}", f64::from(least) / f64::from(INCH), in_inches(most))
}
