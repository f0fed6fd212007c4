//! What a side is asked, with buttons enough to finish a game without touching the board.

use sandtable_core::{Choice, Prompt, Reaction, Side};

use super::{count, describe, list, set_up, subsets};
use crate::combat::{Mode, Opening};
use crate::model::rules::*;
use crate::model::{CardPhase, Decision, Hold, Order, Shot, Status, UnitId, UnitSet};
use crate::play::{Board, DecisionPoint, Trigger};

pub fn prompt(
    board: Board<'_>,
    side: Side,
    question: DecisionPoint,
    suggested: Decision,
) -> Prompt<Decision> {
    let (text, detail) = wording(board, side, question);

    let mut decisions = alternatives(board, side, question);
    decisions.retain(|decision| *decision != suggested);
    decisions.insert(0, suggested.clone());
    // The suggestion comes first, unless it is a bid: those are in order of size, after the cards.
    decisions.sort_by_key(|it| if let Decision::Bid(points) = *it { Some(points) } else { None });
    decisions.dedup();
    let button = |decision| {
        let is_suggested = decision == suggested;
        button(board, side, question, decision).suggested(is_suggested)
    };
    let mut choices: Vec<_> = decisions.into_iter().map(button).collect();
    choices.sort_by_key(|choice| choice.refusal.is_some());
    let prompt = Prompt::new(question.rule(), text, detail).with(choices);
    let own_turn = board.side_to_act().is_none_or(|active| active == side);
    if own_turn { prompt } else { prompt.as_reaction() }
}

pub fn reactions() -> Vec<Reaction<Decision>> {
    let holds = [Hold::ThisTime, Hold::UntilClose, Hold::ThisAction];
    let declining = || holds.map(Decision::HoldFire).into();
    vec![
        Reaction { rule: OP_FIRE, title: "Op fire at a mover", declining: declining() },
        Reaction { rule: H_OP_RETURN, title: "Return fire", declining: declining() },
    ]
}

/// `decision` as an answer to `question`, which says what declining means here.
pub fn button(
    board: Board<'_>,
    side: Side,
    question: DecisionPoint,
    decision: Decision,
) -> Choice<Decision> {
    let choice = describe::choice(board, side, decision);
    let label = match (question, &choice.decision) {
        (DecisionPoint::MoveOn, Decision::Done) => "Stay here",
        (DecisionPoint::Shoot, Decision::Done) => "Do not fire",
        (DecisionPoint::Assault, Decision::Done) => "Do not assault",
        (DecisionPoint::Transfers, Decision::Done) => "No more transfers",
        (DecisionPoint::Action, Decision::Done) => "Play no more cards this round",
        (DecisionPoint::OpFire(trigger), Decision::OpFire(Shot { firers, .. }))
            if let [lead] = firers[..] =>
        {
            let watching = watching(board, side, trigger);
            let joinable = watching.contains(lead.unit) && !watching.without(lead.unit).is_empty();
            let more = if joinable { ". Others may join: pick it on the map" } else { "" };
            return Choice { hint: choice.hint + more, ..choice };
        }
        _ => return choice,
    };
    Choice { label: label.into(), ..choice }
}

fn wording(board: Board<'_>, side: Side, question: DecisionPoint) -> (String, String) {
    let (name, points) = (|id| board.setup.name(id), board.state.points);
    let active = || name(board.activation().unit);
    let (text, detail) = match question {
        DecisionPoint::SetUp => {
            let how = "Pick a unit or marker to move it within the pale zone, or to change a squad's figures.";
            let detail =
                set_up::shortfall(board, side).map_or(how.into(), |it| format!("{it} {how}"));
            return ("Set up your force, or accept it as it is".into(), detail);
        }
        DecisionPoint::Action if board.fresh_units(side).next().is_none() => {
            ("Play a card, or end your Action Phase".into(), "None of your units is fresh.")
        }
        DecisionPoint::Action => (
            action_text(board, side),
            "Pick a unit on the map to move or attack with it, or take the suggestion.",
        ),
        DecisionPoint::MoveOn => {
            (format!("Where does {} go now?", active()), "Pick a hex on the map, or stay.")
        }
        DecisionPoint::Shoot => (
            format!("Pick a target for {}", active()),
            "It has moved, so it fires at half firepower.",
        ),
        DecisionPoint::ExtraShot { firer, .. } => (
            format!("Pick a target for {}", name(firer.unit)),
            "It fires at the same hex, with a roll of its own.",
        ),
        DecisionPoint::Assault => (
            format!("Pick a hex for {} to assault", active()),
            "Pick it on the map to choose the supporters.",
        ),
        DecisionPoint::OpFire(trigger) => return op_fire_wording(board, side, trigger),
        DecisionPoint::Hits(losses) => (
            format!("Share out {}", count(losses.hits, "hit")),
            "Each hit on a squad removes one figure, a whole crew included.",
        ),
        DecisionPoint::Permission(_, vehicle) => (
            format!("May {} take hits?", name(vehicle)),
            "It would roll its armour against them, sparing the enemy's figures.",
        ),
        DecisionPoint::Reveal => (
            "Your concealed squad's hex is assaulted".into(),
            "If it stays out of the fight and the attacker wins, it is revealed and retreats.",
        ),
        DecisionPoint::Retreat(unit) => {
            (format!("{} must retreat", name(unit)), "Pick an adjacent hex.")
        }
        DecisionPoint::Occupy => (
            format!("The assault is won. Move into {}?", board.fight().hex),
            "Moving in draws no Op Fire.",
        ),
        DecisionPoint::Target(card) => (
            format!("Aim {}", board.setup.card(card).title),
            "Pick any hex that one of your units can see. Drift may carry the shot onto friends.",
        ),
        DecisionPoint::Spend => {
            let (own, enemy) = (points[side].initiative, points[!side].initiative);
            let tie = if board.state.initiative == side { "the enemy" } else { "you" };
            let detail = format!(
                "The larger initiative pile acts first next round: yours is {own}, the enemy's {enemy}, and a tie goes to {tie}. What you keep pays for cards later."
            );
            let text = match points[side].command {
                0 => "Play a Command Phase card?".into(),
                command => format!("Spend or keep {}", count(command, "command point")),
            };
            return (text, detail);
        }
        DecisionPoint::Deck => (
            "Draw a strategy card".into(),
            "Cards are face up, in the bar above the map. Playing one costs command points (CP).",
        ),
        DecisionPoint::Overwatch => (
            "Put units in Op Fire mode?".into(),
            "A unit in Op Fire mode gives up its action this round, to fire on enemies that move. Pick any on the map.",
        ),
        DecisionPoint::Transfers => {
            ("Move figures between squads?".into(), "Squads that share a hex may exchange figures.")
        }
        DecisionPoint::Reinforce => {
            ("Reinforcements arrive".into(), "Pick the hex where each comes on.")
        }
    };
    (text, detail.into())
}

fn op_fire_wording(board: Board<'_>, side: Side, trigger: Trigger) -> (String, String) {
    let targets = list(board.op_fire_targets(trigger).map(|unit| board.setup.name(unit.id)));
    let (text, price) = match trigger {
        Trigger::Movement => (
            format!("{targets} is moving through {}. Op fire?", board.active_unit().hex),
            "Firing fatigues a unit, unless it is rapid fire.",
        ),
        Trigger::Firing => {
            (format!("{targets} fired. Return fire?"), "Firing back fatigues a unit.")
        }
    };
    let more = match watching(board, side, trigger).iter().count() {
        0 | 1 => "Pick a unit on the map to change when it asks.",
        _ => {
            "Others in Op Fire mode may join in at half firepower: pick the lead unit on the map, then the rest."
        }
    };
    (text, format!("{price} {more}"))
}

/// The units in Op Fire mode that could answer `trigger`, and so combine their fire.
fn watching(board: Board<'_>, side: Side, trigger: Trigger) -> UnitSet {
    let firers = board.op_shots(side, trigger).into_iter().map(|it| it.firer().unit);
    firers.filter(|&id| board.unit(id).status == Status::OpFire).collect()
}

fn action_text(board: Board<'_>, side: Side) -> String {
    let fresh = board.fresh_units(side).count();
    match board.actions_left(side) {
        usize::MAX if fresh == 1 => "The enemy is done: act with your last fresh unit".into(),
        usize::MAX => format!("The enemy is done: act with your {fresh} fresh units"),
        actions => format!("Act with a fresh unit ({} left this turn)", count(actions, "action")),
    }
}

fn alternatives(board: Board<'_>, side: Side, question: DecisionPoint) -> Vec<Decision> {
    let fire = |it: Opening| Decision::Fire(it.shot());
    let or_done =
        |decisions: &mut dyn Iterator<Item = Decision>| decisions.chain([Decision::Done]).collect();
    match question {
        DecisionPoint::SetUp => {
            let suggestion = board.setup.private_suggestion(side);
            (board.draft(side) != suggestion)
                .then(|| Decision::Arrange(suggestion.clone()))
                .into_iter()
                .collect()
        }
        DecisionPoint::Action => actions(board, side),
        DecisionPoint::MoveOn => vec![Decision::Done],
        DecisionPoint::Shoot => {
            or_done(&mut board.shots(board.active_unit(), Mode::FireAndMove).map(fire))
        }
        DecisionPoint::ExtraShot { firer, hex } => {
            let shots = |&attack| {
                board.extra_shots(firer, hex, attack).filter(move |it| it.attack == attack)
            };
            board.rules().attacks().iter().flat_map(shots).map(fire).collect()
        }
        DecisionPoint::Assault => {
            let unit = board.active_unit();
            or_done(&mut board.assault_targets(unit).map(|hex| Decision::Assault {
                unit: unit.id,
                hex,
                support: vec![],
            }))
        }
        DecisionPoint::OpFire(trigger) => op_fire(board, side, trigger),
        DecisionPoint::Hits(losses) => {
            board.hit_choices(losses).map(|hit| Decision::TakeHits(vec![hit])).collect()
        }
        DecisionPoint::Permission(..) => vec![Decision::Permit(true), Decision::Permit(false)],
        DecisionPoint::Reveal => subsets(board.hidden_defenders().map(|unit| unit.id).collect())
            .map(Decision::Reveal)
            .collect(),
        DecisionPoint::Retreat(unit) => {
            board.retreats(board.unit(unit)).map(Decision::Retreat).collect()
        }
        DecisionPoint::Occupy => {
            subsets(board.occupiers().map(|unit| unit.id).collect()).map(Decision::Occupy).collect()
        }
        DecisionPoint::Target(_) | DecisionPoint::Reinforce => vec![],
        DecisionPoint::Spend => {
            let bids = (0..=board.state.points[side].command).map(Decision::Bid);
            cards(board, side, CardPhase::Command)
                .chain(bids.take(MOST_BIDS))
                .chain([Decision::Bid(board.state.points[side].command)])
                .collect()
        }
        DecisionPoint::Deck => board
            .open_decks(side)
            .map(|deck| Decision::Draw { deck: board.deck(side, deck).id.clone() })
            .collect(),
        DecisionPoint::Overwatch => vec![Decision::Overwatch(vec![])],
        DecisionPoint::Transfers => or_done(&mut board.transfers(side)),
    }
}

/// Every bid up to this is offered, and then the whole purse.
const MOST_BIDS: usize = 12;

/// The cards that can be played, and, greyed out, those of this phase that cannot.
fn cards(board: Board<'_>, side: Side, phase: CardPhase) -> impl Iterator<Item = Decision> {
    let plays: Vec<_> = board.plays(side, phase).collect();
    let idle = board.hand(side).filter(|&card| {
        board.setup.card(card).phase == phase && plays.iter().all(|it| it.0 != card)
    });
    let idle: Vec<_> = idle.map(|card| (card, None)).collect();
    plays.into_iter().chain(idle).map(move |(card, unit)| board.card_play(card, unit))
}

fn actions(board: Board<'_>, side: Side) -> Vec<Decision> {
    let fresh: Vec<UnitId> = board.fresh_units(side).map(|unit| unit.id).collect();
    let finish = match fresh.len() {
        0 => Some(Decision::Done),
        all => (all > 1 && all <= board.actions_left(side)).then_some(Decision::Fatigue(fresh)),
    };
    cards(board, side, CardPhase::Action).chain(finish).collect()
}

fn op_fire(board: Board<'_>, side: Side, trigger: Trigger) -> Vec<Decision> {
    let mut shots = board.op_shots(side, trigger);
    shots.retain(|it| board.unit(it.firer().unit).order != Order::Never);
    shots.sort_by_key(|it| std::cmp::Reverse(it.strength()));
    let shots = shots.into_iter().map(|it| Decision::OpFire(it.shot()));
    let longer = [Hold::UntilClose, Hold::ThisAction].map(Decision::HoldFire);
    let longer = longer.into_iter().filter(|_| trigger == Trigger::Movement);
    // Holding comes first, so that a long list of shots cannot push it out of sight.
    [Decision::HoldFire(Hold::ThisTime)].into_iter().chain(shots).chain(longer).collect()
}
