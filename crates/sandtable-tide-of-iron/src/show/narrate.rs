//! The battle report.

use sandtable_core::{Narration, Side, Tone};
use serde::Serialize;
use ts_rs::TS;

use super::{capitalised, count, list};
use crate::combat::Attack;
use crate::event::Event;
use crate::hex::Hex;
use crate::setup::Setup;
use crate::unit::{Order, UnitId};

/// What the board animates beside a line. Records keep these, so the JSON never changes.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Cue {
    Move { unit: UnitId, path: Vec<Hex> },
    Fire { from: Hex, at: Hex },
    Blast { hex: Hex },
    Hit { unit: UnitId },
}

impl Order {
    pub fn name(self) -> &'static str {
        ["as usual", "ask every time", "always fire", "fire at close range only", "never fire"]
            [self as usize]
    }
}

pub fn narrate(setup: &Setup, event: &Event) -> Narration {
    let (side, tone, text) = (of_units(setup, event).or_else(|| of_sides(setup, event)))
        .unwrap_or_else(|| (None, Tone::Detail, of_the_field(event)));
    let text = if tone == Tone::Heading { text } else { text + "." };
    Narration { text, tone, side, cue: cue(event).map(|cue| serde_json::json!(cue)) }
}

fn cue(event: &Event) -> Option<Cue> {
    Some(match *event {
        Event::Moved { unit, from, ref trail } => {
            Cue::Move { unit, path: [from].iter().chain(trail).copied().collect() }
        }
        Event::Fires { from, at, .. } => Cue::Fire { from, at },
        Event::Shelled(hex) => Cue::Blast { hex },
        Event::Becomes(unit, _) | Event::Loses(unit, _) => Cue::Hit { unit },
        _ => return None,
    })
}

/// Events whose subject is a unit.
fn of_units(setup: &Setup, event: &Event) -> Option<(Option<Side>, Tone, String)> {
    use Tone::{Action, Detail, Notable};
    let (unit, tone, deed) = match *event {
        Event::Acts(unit, deed) => (unit, Action, deed.into()),
        Event::Unit(unit, deed) => (unit, Detail, deed.into()),
        Event::Notable(unit, deed) | Event::Removed(unit, deed) => (unit, Notable, deed.into()),
        Event::UnitAt(unit, deed, hex) => (unit, Detail, format!("{deed} {hex}")),
        Event::UnitWith(unit, deed, other) => {
            (unit, Detail, format!("{deed} {}", setup.name(other)))
        }
        Event::UnitAnd(unit, deed, marker) => (unit, Detail, format!("{deed} {}", marker.name())),
        Event::Moved { unit, from, ref trail } => {
            (unit, Detail, format!("moves from {from} to {}", trail.last()?))
        }
        Event::Turned(unit, facing) => (unit, Detail, format!("turns to face {}", facing.name())),
        Event::Fires { unit, how, at, targets, attack, .. } => {
            let names = list(targets.iter().map(|target| setup.name(target)));
            let target = if names.is_empty() { at.to_string() } else { format!("{names} in {at}") };
            let declared = attack == Attack::Suppressive && !setup.rules.switches.suppress;
            (unit, Detail, format!("{how} {target}{}", if declared { ", to suppress" } else { "" }))
        }
        Event::Defended { unit, cancelled, hits, .. } => {
            (unit, Detail, format!("cancels {cancelled}, leaving {}", count(hits, "hit")))
        }
        Event::Becomes(unit, condition) => (unit, Notable, format!("is {}", condition.name())),
        Event::Loses(unit, figure) => (unit, Notable, format!("loses {}", figure.with_article())),
        Event::Transfers { from, to, figure } => {
            (from, Detail, format!("hands {} to {}", figure.with_article(), setup.name(to)))
        }
        _ => return None,
    };
    Some((Some(setup.roster[unit.index()].side), tone, format!("{} {deed}", setup.name(unit))))
}

/// Events about a side, or the course of the game.
fn of_sides(setup: &Setup, event: &Event) -> Option<(Option<Side>, Tone, String)> {
    use Tone::{Action, Detail, Heading, Notable};
    let (side, tone, deed) = match *event {
        Event::Round { round, .. } => return Some((None, Heading, format!("Round {round}"))),
        Event::Phase(name) => return Some((None, Heading, name.into())),
        Event::Ordered(units, order) => {
            let side = setup.roster[units.iter().next()?.index()].side;
            let who = if units.iter().nth(2).is_some() {
                count(units.iter().count(), "unit")
            } else {
                list(units.iter().map(|id| setup.name(id)))
            };
            return Some((
                Some(side),
                Detail,
                format!("Op Fire orders for {who}: {}", order.name()),
            ));
        }
        Event::Over { winner, how } => (winner.side()?, Heading, format!("wins {how}")),
        Event::Turn { side, actions: 0 } => {
            (side, Action, "takes all its remaining actions".into())
        }
        Event::Turn { side, actions } => {
            (side, Action, format!("has {}", count(actions, "action")))
        }
        Event::Side(side, deed) => (side, Detail, deed.into()),
        Event::AssaultEnds { attacker, won, scored, taken } => {
            let result = if won { "wins the assault" } else { "is thrown back" };
            (
                attacker,
                Notable,
                format!("{result}, scoring {} and taking {taken}", count(scored, "hit")),
            )
        }
        Event::Takes { side, objective } => {
            (side, Notable, format!("takes {}", setup.scenario.objectives[objective].title()))
        }
        Event::Income { side, command, victory } => {
            let gains = [(command, "command point"), (victory, "victory point")];
            let gains = gains
                .into_iter()
                .filter(|(points, _)| *points > 0)
                .map(|(points, noun)| count(points, noun));
            (side, Detail, format!("gains {}", list(gains)))
        }
        Event::Pays { side, points, what } => {
            (side, Detail, format!("pays {} {what}", count(points, "command point")))
        }
        Event::Initiative { side, piles } => (
            side,
            Detail,
            format!("has the initiative, with piles of {} to {}", piles[side], piles[!side]),
        ),
        Event::Draws(side, card) => {
            let card = setup.card(card);
            let plus = if card.plus { ", which earns another draw" } else { "" };
            (side, Detail, format!("draws {}{plus}", card.title))
        }
        Event::Plays(side, card) => (side, Action, format!("plays {}", setup.card(card).title)),
        _ => return None,
    };
    Some((Some(side), tone, format!("{} {deed}", setup.side_name(side))))
}

fn of_the_field(event: &Event) -> String {
    match *event {
        Event::Rolled { label, successes, .. } => {
            format!("{label}: {}", count(successes, "success"))
        }
        Event::At(what, hex) => format!("{what} {hex}"),
        Event::Shelled(hex) => format!("Shells fall on {hex}"),
        Event::Drifts(direction) => format!("Any drift will be to the {}", direction.name()),
        Event::Cleared(marker, hex) => {
            format!("{} at {hex} is destroyed", capitalised(&format!("the {}", marker.name())))
        }
        _ => String::new(),
    }
}
