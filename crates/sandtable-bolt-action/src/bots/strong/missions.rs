//! How near each side is to what its kind of battle asks of it.

use sandtable_core::Side;

use super::appraisal::{Fact, Facts};
use super::board::{Board, Token, Way, sign};
use super::objectives::{Presences, sated, sway};
use crate::bots::span;
use crate::geometry::{Length, Point};
use crate::setup::{Battle, Edge};

/// Adds the comparisons to `facts`, but for those that come of appraising objectives.
pub fn compare(board: &Board, perils: &[f32], presences: &Presences, facts: &mut Facts) {
    let field = board.commander.field;
    let battle = field.battle();
    let mut add = |fact: Fact, side: Side, value: f32| facts[fact as usize] += sign(side) * value;
    let per_unit = 1.0 / (field.setup.units.len() as f32).sqrt();
    let units = || board.tokens.iter().zip(perils).filter(|it| it.0.contests);

    if matches!(battle, Battle::SeekAndDestroy | Battle::Breakthrough | Battle::Envelopment) {
        let score = field.score();
        for side in Side::BOTH {
            add(Fact::Score, side, per_unit * f32::from(score[side]));
            add(Fact::Ahead, side, f32::from(score[side] >= score[!side] + battle.margin()));
        }
        for (token, peril) in units() {
            add(Fact::Peril, token.side, per_unit * peril.min(1.0));
            add(Fact::Frailty, token.side, per_unit / token.figure.men);
            if let Some(edge) = field.exit_edge(token.figure.unit) {
                let depth = span(field.setup.table.depth);
                add(
                    Fact::BreakingThrough,
                    token.side,
                    per_unit * board.reach(token, way_off(board, token, edge)),
                );
                add(
                    Fact::Progress,
                    token.side,
                    per_unit * (1.0 - span(gap_to(board, token, edge)) / depth),
                );
            }
        }
        add(Fact::Attacker, Side::A, f32::from(battle == Battle::Envelopment));
    }
    if battle == Battle::TopSecret {
        let carrier = field.position.objectives.first().and_then(|it| it.carrier);
        if let Some((token, peril)) = units().find(|it| Some(it.0.figure.unit) == carrier) {
            let way = way_off(board, token, Edge::of(token.side));
            add(Fact::Ahead, token.side, 1.0);
            add(Fact::BreakingThrough, token.side, token.obedience * board.reach(token, way));
            add(Fact::Progress, token.side, 1.0 / (1.0 + way.moves));
            add(Fact::Peril, token.side, peril.min(1.0));
        }
    }
    if matches!(battle, Battle::TopSecret | Battle::Demolition) {
        for (goal, sides) in board.goals.iter().zip(presences) {
            // The marker is anyone's to take, and a base the enemy's.
            for side in Side::BOTH.into_iter().filter(|&side| goal.holder != Some(side)) {
                let own = sides[side];
                add(Fact::Sway, side, own.takes * sway(sides, side));
                add(Fact::Nearness, side, own.takes * own.nearness);
                add(Fact::OnTheSpot, side, own.nearness * sated(own.survivors));
            }
        }
    }
}

fn gap_to(board: &Board, token: &Token, edge: Edge) -> Length {
    (token.figure.at.y - foot_of(board, token, edge).y).abs() - token.figure.radius / 2
}

fn way_off(board: &Board, token: &Token, edge: Edge) -> Way {
    // Even from the very edge, leaving takes an order.
    board.way_to(token, foot_of(board, token, edge), gap_to(board, token, edge).max(1))
}

fn foot_of(board: &Board, token: &Token, edge: Edge) -> Point {
    edge.strip(&board.commander.field.setup.table, 0).clamp(token.figure.at)
}
