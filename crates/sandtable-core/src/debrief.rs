//! How much of a game's losses the dice decided.
//!
//! A roll's luck is the [`LossCount`] after it, less the mean loss count over every way that it could have
//! fallen. Expected losses are actual losses less all the luck, so on average the two are equal.

use serde::Serialize;
use ts_rs::TS;

use crate::{
    BySide, CompleteGame, Input, Line, Log, Pending, Playthrough, Problem, Roll, Side, Tone,
    apply_stored, each_way, playthrough::read_input,
};

const MOST_SWINGS: usize = 6;
/// Less luck than this is a rounding error.
const LEAST_LUCK: f64 = 1e-9;

/// What a game has cost each side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LossCount {
    /// Counts from 1; 0 is the set-up.
    pub turn: u8,
    /// The losses so far, plus the mean of those still to come from the attack being rolled.
    pub losses: BySide<f64>,
}

/// What a game's losses are counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct LossScale {
    /// Such as "points".
    pub unit: &'static str,
    /// Such as "Turn".
    pub turn: &'static str,
    /// How losses are valued, in a sentence.
    pub method: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Debrief {
    pub scale: LossScale,
    /// From the first turn on. Losses during the set-up count in the first.
    pub turns: Vec<BySide<Losses>>,
    /// The greatest first.
    pub swings: Vec<Swing>,
}

/// What one side lost in one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct Losses {
    pub expected: f64,
    pub actual: f64,
}

/// A roll that moved the game far from what was to be expected.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Swing {
    /// Counts from 1.
    pub input: usize,
    pub turn: u8,
    pub favoured: Side,
    /// What it was worth to that side, in losses dealt or spared.
    pub worth: f64,
    /// The chance of a roll at least that good for it.
    pub chance: f64,
    /// The line that began the action.
    pub occasion: Option<String>,
    pub lines: Vec<Line>,
}

impl Debrief {
    /// Goes through `game` again from its start.
    pub fn of<G: CompleteGame>(game: &Playthrough<G>) -> Result<Debrief, Problem> {
        let loss_scale = G::LOSS_SCALE.ok_or_else(|| Problem::new("this game has no debrief"))?;
        let mut debrief = Debrief { scale: loss_scale, turns: Vec::new(), swings: Vec::new() };
        let setup = game.setup();
        let mut state = game.first_state()?;
        let (mut before, mut occasion) = (G::loss_count(setup, &state), None);
        for (step, input) in game.steps().iter().zip(1..) {
            let ways = match G::pending(setup, &state) {
                Pending::Roll(roll) => ways::<G>(setup, &state, &roll),
                _ => Vec::new(),
            };
            let taken: Input<G::Decision> = read_input::<G>(&step.input)?;
            apply_stored::<G>(setup, &mut state, &taken, &mut Log::off()).map_err(|_| {
                Problem::new("the rules have been corrected since this game, so it has no debrief")
            })?;
            let (after, turn) = (G::loss_count(setup, &state), before.turn.max(1));
            let luck = BySide::from_fn(|side| {
                ways.iter()
                    .map(|(way, chance)| (after.losses[side] - way[side]) * chance)
                    .sum::<f64>()
            });
            debrief.count(turn, before.losses, after.losses, luck);
            if let Some((favoured, worth, chance)) = swing(&ways, after.losses, luck) {
                let (occasion, lines) = (occasion.clone(), step.log.clone());
                debrief.swings.push(Swing {
                    input,
                    turn,
                    favoured,
                    worth,
                    chance,
                    occasion,
                    lines,
                });
            }
            let began =
                step.log.iter().rfind(|line| matches!(line.tone, Tone::Action | Tone::Heading));
            (before, occasion) = (after, began.map(|line| line.text.clone()).or(occasion));
        }
        debrief.swings.sort_by(|x, y| y.worth.total_cmp(&x.worth));
        debrief.swings.truncate(MOST_SWINGS);
        Ok(debrief)
    }

    fn count(&mut self, turn: u8, before: BySide<f64>, after: BySide<f64>, luck: BySide<f64>) {
        self.turns.resize(self.turns.len().max(turn.into()), BySide::default());
        for side in Side::BOTH {
            let losses = &mut self.turns[usize::from(turn) - 1][side];
            losses.actual += after[side] - before[side];
            losses.expected += after[side] - before[side] - luck[side];
        }
    }
}

/// The losses after each way that `roll` could fall, with its chance.
fn ways<G: CompleteGame>(
    setup: &G::Setup,
    state: &G::State,
    roll: &Roll,
) -> Vec<(BySide<f64>, f64)> {
    let ways = each_way::<G>(setup, state, roll);
    ways.map(|(chance, after)| (G::loss_count(setup, &after).losses, chance)).collect()
}

/// Whom a roll favoured, by how much, and the chance of one at least as good for them.
fn swing(
    ways: &[(BySide<f64>, f64)],
    losses: BySide<f64>,
    luck: BySide<f64>,
) -> Option<(Side, f64, f64)> {
    let favoured = if luck.b > luck.a { Side::A } else { Side::B };
    let lead = |losses: BySide<f64>| losses[!favoured] - losses[favoured];
    let as_good = ways.iter().filter(|(way, _)| lead(*way) >= lead(losses) - LEAST_LUCK);
    (lead(luck) > LEAST_LUCK).then(|| (favoured, lead(luck), as_good.map(|way| way.1).sum()))
}
