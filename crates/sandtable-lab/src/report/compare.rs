//! The report on one rule change.

use std::cmp::Reverse;

use sandtable_core::Side;
use sandtable_core::words::{capitalised, list};

use super::words::{self, amount, change, count, percent};
use super::{Cell, Chart, Mark, Report, Row, Section, Showing, columns};
use crate::Findings;
use crate::design::Changes;
use crate::findings::{Effect, Measure, Score};

pub fn report(findings: &Findings, subject: &Changes, effect: &Effect) -> Report {
    let mut sections =
        vec![results(subject, effect), score(subject, effect), costs(subject, effect)];
    sections.extend((!effect.flipped.is_empty()).then(|| switches(effect)));
    let uncounted = effect.flipped.iter().any(|switch| switch.came_up.times == 0);
    let notes = [
        followers(effect),
        Some(format!(
            "The games of a pair share a seed, and forces are not repriced. {} of the pairs played out \
             differently, and {} had a different result.",
            count(effect.pairs_diverged),
            count(effect.pairs_overturned)
        )),
        (uncounted && effect.pairs_diverged > 0).then(|| UNCOUNTED.into()),
    ];
    Report {
        verdict: effect.verdict.clone(),
        grounds: on_score(subject, effect)
            + &on_costs(subject, effect)
            + " "
            + &on_use(findings, effect),
        sections,
        notes: notes.into_iter().flatten().collect(),
        showings: vec![showing(subject, effect, "after")],
        ..Report::default()
    }
}

pub const UNCOUNTED: &str = "A rule is counted when the referee applies it. One that only alters \
     a profile, or what the bots choose to do, can change games without being counted.";

/// A sentence on the switches that were flipped with the one named, if any were.
pub fn followers(effect: &Effect) -> Option<String> {
    let (others, first) = (effect.change.followers(), effect.change.flips.first()?);
    let why = if first.on { "which it needs" } else { "which cannot be on without it" };
    let (turning, way) = (effect.change.headline(), first.direction());
    let also = format!("Turning {turning} also turns {way} {}, {why}.", list(&others));
    (!others.is_empty()).then_some(also)
}

fn on_score(subject: &Changes, effect: &Effect) -> String {
    let ([before, after], cell) =
        (effect.win_rate.map(percent), change(effect.estimate(), 100.0, 1));
    let (side, Cell { text, aside, .. }) = (&subject.sides.a, cell);
    format!(
        "The score of {side} goes from {before} to {after}: {text} percentage points, with a 95% \
         interval of {aside}."
    )
}

/// The verdict is about who wins, and a rule can change a game without changing that.
fn on_costs(subject: &Changes, effect: &Effect) -> String {
    let length = effect.turns.estimate().is_above(0.0);
    let length = length.map(|up| format!("games are {}", if up { "longer" } else { "shorter" }));
    let losses = Side::BOTH.into_iter().zip(&effect.losses).filter_map(|(side, losses)| {
        let more = if losses.estimate().is_above(0.0)? { "more" } else { "fewer" };
        Some(format!("{} loses {more} {}", subject.sides[side], subject.loss))
    });
    let clauses: Vec<String> = length.into_iter().chain(losses).collect();
    if clauses.is_empty() { String::new() } else { format!(" {}.", capitalised(&list(&clauses))) }
}

fn on_use(findings: &Findings, effect: &Effect) -> String {
    let (rule, used) =
        (if effect.change.is_preset { "changed rules" } else { "rule" }, effect.came_up);
    match used.times {
        _ if effect.flipped.is_empty() => "The two sets of rules are the same.".into(),
        _ if effect.never_came_up() => {
            format!("The {rule} never came up, so these games are no test of the change.")
        }
        0 => {
            let diverged = percent(effect.pairs_diverged as f64 / findings.games as f64);
            format!(
                "The referee never counted the {rule}, but {diverged} of pairs played out differently."
            )
        }
        _ => format!(
            "The {rule} came up in {} of games, {} times a game on average.",
            percent(used.share_of_games),
            amount(used.per_game)
        ),
    }
}

fn results(subject: &Changes, effect: &Effect) -> Section {
    let (a, b) = (&subject.sides.a, &subject.sides.b);
    let row = |(label, score): (&str, Score)| Row {
        mark: Some(Mark::Shares(score.shares())),
        ..Row::new(label, score.shares().map(|share| Cell::plain(percent(share))))
    };
    Section {
        title: "Who wins".into(),
        caption: String::new(),
        columns: columns(["Rules", &format!("{a} wins"), "Drawn", &format!("{b} wins")]),
        rows: ["Before", "After"].into_iter().zip(effect.results).map(row).collect(),
        chart: Some(Chart::shares([a.clone(), b.clone()])),
    }
}

fn score(subject: &Changes, effect: &Effect) -> Section {
    let ([before, after], estimate) = (effect.win_rate.map(percent), effect.estimate());
    let cells = [Cell::plain(before), Cell::plain(after), change(estimate, 100.0, 1)];
    let mark = Some(Mark::Interval { estimate, alone: None, favours: effect.favours });
    let (a, b) = (&subject.sides.a, &subject.sides.b);
    Section {
        title: "Score".into(),
        caption: "A draw counts half. The change is in percentage points, with its 95% interval."
            .into(),
        columns: columns(["Side", "Before", "After", "Change"]),
        rows: vec![Row { mark, ..Row::new(a, cells) }],
        chart: Some(Chart::forest(0.0, [effect.interval].into_iter(), [a, b])),
    }
}

fn costs(subject: &Changes, effect: &Effect) -> Section {
    let measure = |label: String, measure: &Measure, decimals: usize| {
        let [before, after] = measure.mean.map(|mean| Cell::plain(format!("{mean:.decimals$}")));
        Row::new(label, [before, after, change(measure.estimate(), 1.0, decimals)])
    };
    let losses = Side::BOTH.into_iter().zip(&effect.losses).map(|(side, losses)| {
        measure(
            format!("{} lost by {}", capitalised(&subject.loss), subject.sides[side]),
            losses,
            1,
        )
    });
    let length = measure(format!("{}s played", capitalised(&subject.turn)), &effect.turns, 2);
    Section {
        title: "Length and losses".into(),
        caption: "Means for a game, with a 95% interval for each change.".into(),
        columns: columns(["Measure", "Before", "After", "Change"]),
        rows: [length].into_iter().chain(losses).collect(),
        chart: None,
    }
}

fn switches(effect: &Effect) -> Section {
    let mut switches: Vec<_> = effect.flipped.iter().collect();
    switches.sort_by_key(|switch| Reverse(switch.came_up.times));
    let rows = switches.into_iter().map(|switch| {
        let turned = Cell::plain(if switch.on { "on" } else { "off" });
        let used = match switch.came_up.times {
            0 if effect.pairs_diverged > 0 => Cell::plain("never counted"),
            _ => words::came_up(switch.came_up),
        };
        Row { gloss: switch.title.clone(), ..Row::new(&switch.name, [turned, used]) }
    });
    Section {
        title: "How often each rule came up".into(),
        caption: "In the games where it was on, the commonest first.".into(),
        columns: columns(["Switch", "Turned", "Games it came up in"]),
        rows: rows.collect(),
        chart: None,
    }
}

pub fn showing(subject: &Changes, effect: &Effect, arm: &str) -> Showing {
    Showing {
        title: effect.change.in_full(),
        games: [("before".into(), "Before".into()), (arm.into(), "After".into())],
        reason: "The change overturned the result of these pairs",
        examples: Showing::examples(&effect.examples, |_, side| subject.sides[side].clone()),
    }
}
