//! All that the page shows. Its TypeScript types are generated from these.

use sandtable_core::{BySide, Line, Modifier, Refusal, Rule, Side};
use serde::Serialize;
use ts_rs::TS;

use super::{Battle, Input, enquiries, prompts, reminders, roster};
use crate::model::{Battery, Cover, Length, Mode, Order, UnitId};
use crate::play::{Condition, Place};
use crate::show::{self, WeaponLine};

/// How many of the latest lines of the report are shown.
const REPORTED: usize = 150;

#[derive(Debug, Serialize, TS)]
#[ts(rename = "CompanionScreen")]
pub struct Screen {
    pub progress: String,
    /// 0 while the table is being set up.
    pub turn: u8,
    pub last_turn: u8,
    /// The mission, in words.
    pub briefing: String,
    pub mission: Rule,
    pub sides: BySide<SideSheet>,
    pub tallies: Vec<Tally>,
    pub units: Vec<UnitSheet>,
    pub ask: Ask,
    pub report: Vec<Line>,
    /// How many of the report's last lines are of the latest action.
    pub latest: usize,
    pub notice: Option<Refusal>,
    pub can_undo: bool,
    pub can_abandon: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct SideSheet {
    pub name: String,
    pub score: u16,
    pub banked: u16,
    /// Its order dice in the bag.
    pub dice: u16,
    pub rules: Vec<Modifier>,
}

/// Something that scores, which the players count.
#[derive(Debug, Serialize, TS)]
pub struct Tally {
    pub award: u8,
    pub side: Side,
    pub label: String,
    pub count: usize,
}

#[derive(Debug, Serialize, TS)]
pub struct UnitSheet {
    pub id: UnitId,
    pub name: String,
    pub side: Side,
    pub summary: String,
    pub in_play: bool,
    pub on_table: bool,
    pub place: Place,
    pub places: Vec<(Place, String)>,
    pub order: Option<Order>,
    pub pins: u8,
    /// Each man that it began with, and whether he is left.
    pub men: Vec<(String, bool)>,
    pub conditions: Vec<(Condition, String, bool)>,
    /// What its next indirect shot may need, if it fires so.
    pub ranging_needs: Vec<u8>,
    pub ranging: Option<(UnitId, u8)>,
    pub weapons: Vec<WeaponLine>,
    /// Special rules and conditions.
    pub rules: Vec<Modifier>,
}

/// What the players are asked.
#[derive(Debug, Default, Serialize, TS)]
pub struct Ask {
    /// Who answers, if anyone in particular.
    pub side: Option<Side>,
    pub title: String,
    pub rule: Option<Rule>,
    pub detail: String,
    /// The working of a roll, or the rules to bear in mind.
    pub why: Vec<Modifier>,
    pub form: Option<Form>,
    pub choices: Vec<Choice>,
}

#[derive(Debug, Serialize, TS)]
pub struct Choice {
    pub label: String,
    pub hint: Option<String>,
    pub input: Input,
}

/// A way to answer that takes more than a button.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    /// What the dice may show.
    Dice(Vec<Choice>),
    Orders(Vec<Orderable>),
    Fire(Vec<Firer>),
    Pick(Pick),
    /// Where each unit starts.
    Muster,
    Score,
}

#[derive(Debug, Serialize, TS)]
pub struct Orderable {
    pub unit: UnitId,
    /// Each order, with the reason if it seems not to be allowed.
    pub orders: Vec<(Order, Option<Refusal>)>,
    pub can_assault: bool,
    /// For an officer who has his order already.
    pub resumes: Option<Input>,
}

#[derive(Debug, Serialize, TS)]
pub struct Firer {
    pub unit: UnitId,
    /// What it would be doing, if it is reacting and so may hold its fire.
    pub reaction: Option<String>,
    pub weapons: Vec<(Battery, Mode, String)>,
    /// The men who measure for themselves.
    pub men: Vec<(u8, String)>,
    pub has_loaders: bool,
    pub can_split: bool,
    pub targets: Vec<Target>,
}

#[derive(Debug, Serialize, TS)]
pub struct Target {
    pub unit: UnitId,
    pub ranges: Vec<(Length, String)>,
    pub covers: Vec<(Cover, String)>,
    pub can_go_down: bool,
}

/// Some of a list of units or men.
#[derive(Debug, Serialize, TS)]
#[ts(rename = "Picking")]
pub struct Pick {
    pub of: Picked,
    pub options: Vec<(u8, String)>,
    pub suggested: Vec<u8>,
    pub least: usize,
    pub most: usize,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Picked {
    Snap,
    Keep,
    Remove,
    /// A crowd that was enquired after.
    Units,
}

impl Choice {
    pub(super) fn new(label: impl Into<String>, input: impl Into<Input>) -> Choice {
        Choice { label: label.into(), hint: None, input: input.into() }
    }
}

impl Battle {
    pub fn screen(&self) -> Screen {
        let (board, now) = (self.board(), &self.now);
        let (score, bag) = (board.score(), board.bag());
        let all = self.past.iter().flat_map(|past| &past.lines).chain(&now.lines);
        let mut report: Vec<Line> = all.rev().take(REPORTED).cloned().collect();
        report.reverse();
        let latest = match self.past.last() {
            Some(last) if self.entries.is_empty() => last.lines.len() + now.lines.len(),
            _ => now.lines.len(),
        };
        Screen {
            progress: show::progress(board),
            turn: board.position.turn,
            last_turn: board.last_turn(),
            briefing: show::brief(&self.setup).summary,
            mission: board.battle().rule(),
            sides: BySide::from_fn(|side| SideSheet {
                name: self.setup.forces[side].name.clone(),
                score: score[side],
                banked: board.position.banked[side],
                dice: bag[side],
                rules: reminders::of_side(board, side),
            }),
            tallies: roster::tallies(board),
            units: self.setup.unit_ids().map(|unit| roster::unit(board, unit)).collect(),
            ask: match &now.enquiry {
                Some(enquired) => enquiries::ask(board, enquired),
                None => prompts::ask(board, &now.state),
            },
            latest: latest.min(report.len()),
            report,
            notice: self.notice.clone(),
            can_undo: !self.entries.is_empty() || !self.past.is_empty(),
            can_abandon: now.enquiry.is_none() && now.state.can_abandon(),
        }
    }
}
