//! A battle's stored text. It keeps how things stand as well as what was entered, so a release that
//! has corrected a rule loses at most the rest of the action that was in progress.

use sandtable_core::{Line, Problem, Refusal, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::replay::{self, Entry, Sheet};
use super::{Battle, MOST_ENTRIES};
use crate::model::{Setup, UnitId, rules};
use crate::play::Position;

const FORMAT: u32 = 1;
/// How many actions can be undone and read back, unless together they take more bytes than these.
const MOST_PAST: usize = 200;
const MOST_BYTES_OF_PAST: usize = 256 << 10;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    setup: Setup,
    seed: u32,
    throws: u32,
    past: Vec<Past>,
    base: Sheet,
    /// Read apart from the rest, since a later release may not understand them.
    entries: Value,
    /// What the entries led to, and what was reported of them.
    now: Sheet,
    lines: Vec<Line>,
}

/// An action that is over.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Past {
    /// How things stood before it. Of the units, it has only those that the action `changed`.
    before: Sheet,
    changed: Vec<UnitId>,
    entries: Value,
    pub lines: Vec<Line>,
}

impl Past {
    /// Its base and its entries, given the sheet that it led to.
    pub fn reopen(self, setup: &Setup, after: &Sheet) -> Result<(Sheet, Vec<Entry>), Problem> {
        let mut base = self.before;
        let mut units = after.position.units.to_vec();
        for (id, unit) in self.changed.into_iter().zip(base.position.units.iter()) {
            units.get_mut(id.index()).into_iter().for_each(|it| *it = unit.clone());
        }
        base.position.units = units.into();
        check(setup, &base)?;
        Ok((base, entries_in(self.entries)))
    }
}

impl Battle {
    pub fn text(&self) -> String {
        let stored = Stored {
            format: FORMAT,
            setup: self.setup.clone(),
            seed: self.seed,
            throws: self.throws,
            past: self.past.clone(),
            base: self.base.clone(),
            entries: json!(self.entries),
            now: Sheet::of(&self.now.state),
            lines: self.now.lines.clone(),
        };
        serde_json::to_string(&stored).expect("stored types are plain data")
    }

    pub fn open(stored: &str) -> Result<Battle, Problem> {
        let Stored { setup, seed, throws, past, base, entries, now, lines, .. } =
            read(stored).map_err(|problem| problem.at("the companion game"))?;
        let mut entries = entries_in(entries);
        let (moment, _) = replay::as_far_as_it_goes(&setup, &base, &mut entries);
        let has_strayed = Sheet::of(&moment.state) != now;
        let mut battle =
            Battle { setup, seed, throws, past, base, entries, now: moment, notice: None };
        if has_strayed {
            battle.entries.clear();
            battle.go_on_from(now, lines);
            battle.replay();
            let reason = "A rule has changed since this was stored. The units are as they were \
                          left; finish the action that was in progress by correcting them.";
            battle.notice = Some(Refusal { rule: rules::ORDER_BAG, reason: reason.into() });
        }
        Ok(battle)
    }

    pub(super) fn close_action(&mut self) {
        let lines = std::mem::take(&mut self.now.lines);
        self.go_on_from(Sheet::of(&self.now.state), lines);
    }

    /// Moves the action in progress into the past, as one that led to `sheet` and these `lines`.
    fn go_on_from(&mut self, sheet: Sheet, lines: Vec<Line>) {
        let mut before = std::mem::replace(&mut self.base, sheet);
        let units = self.setup.unit_ids().zip(before.position.units.iter().cloned());
        let differs = units.filter(|(id, unit)| *unit != self.base.position.units[id.index()]);
        let (changed, units): (_, Vec<_>) = differs.unzip();
        before.position.units = units.into();
        let entries = json!(std::mem::take(&mut self.entries));
        self.past.push(Past { before, changed, entries, lines });

        let mut bytes = 0;
        let kept = self.past.iter().rev().take(MOST_PAST).take_while(|past| {
            bytes += serde_json::to_string(past).map_or(0, |text| text.len());
            bytes <= MOST_BYTES_OF_PAST
        });
        let dropped = self.past.len() - kept.count();
        self.past.drain(..dropped);
    }
}

fn read(stored: &str) -> Result<Stored, Problem> {
    #[derive(Deserialize)]
    struct Head {
        format: u32,
    }
    let Head { format } = text::from_json(stored)?;
    if format != FORMAT {
        return Err(Problem::new(format!(
            "it has format {format}, and this release reads format {FORMAT}; open it with a newer \
             Sandtable"
        )));
    }
    let stored: Stored = text::from_json(stored)?;
    check(&stored.setup, &stored.base).and(check(&stored.setup, &stored.now)).map(|()| stored)
}

/// Anyone can edit an exported file.
fn check(setup: &Setup, Sheet { position, .. }: &Sheet) -> Result<(), Problem> {
    Position { turn: position.turn.max(1), ..position.clone() }.check(setup)
}

/// None, if they cannot be read.
fn entries_in(stored: Value) -> Vec<Entry> {
    let mut entries: Vec<Entry> = serde_json::from_value(stored).unwrap_or_default();
    entries.truncate(MOST_ENTRIES);
    entries
}
