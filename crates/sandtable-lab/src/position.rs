//! A position to change by hand and to study. It is stored as a record with no inputs.

use std::ops::Range;

use sandtable_core::{
    Adjustment, Bot, Brief, BySide, CompleteGame, Dials, Heading, Hint, Lane, Log, Pending,
    Picture, Players, Playthrough, Problem, Record, Setting, Side, Snapshot, Stream, Subject,
    apply, each_way,
};
use serde::Serialize;
use ts_rs::TS;

use crate::play::MOST_INPUTS;

pub trait AnyPosition {
    /// Refuses, naming the rule, what could not be.
    fn adjust(&mut self, subject: &Subject, adjustment: Adjustment) -> Result<(), Problem>;
    fn show(&self, subject: &Subject) -> Result<ShownPosition, Problem>;
    /// What `side` should do if the next action is its own.
    fn hint(&self, side: Side) -> Result<Hint, Problem>;
    /// Has the lab's population play these games to their ends. A game depends only on its number.
    fn play_out(&self, games: Range<u32>) -> Result<Endings, Problem>;
}

#[derive(Serialize, TS)]
pub struct ShownPosition {
    pub game: &'static str,
    /// The text of a record that begins here.
    pub record: String,
    pub brief: Brief,
    pub picture: Picture,
    pub subjects: Vec<Heading>,
    /// Those of the subject that was asked about.
    pub settings: Vec<Setting>,
    pub is_movable: bool,
}

#[derive(Debug, Default, PartialEq, Serialize, TS)]
pub struct Endings {
    pub wins: BySide<u32>,
    pub draws: u32,
}

pub(crate) struct Position<G: CompleteGame> {
    game: Playthrough<G>,
}

impl<G: CompleteGame> Position<G> {
    /// The last position of `record` between two actions. If the set-up is not over, bots finish it.
    pub fn of(record: Record) -> Result<Self, Problem> {
        let Record { setup, start, mut inputs, .. } = record;
        let is_over = |game: &Playthrough<G>| game.pending().winner().is_some();
        let game = loop {
            inputs.truncate(inputs.iter().rposition(|it| it.has_position()).map_or(0, |it| it + 1));
            let (game, _) = Playthrough::<G>::begin(&setup, start.as_ref())?.follow(&inputs)?;
            if !is_over(&game) || inputs.pop().is_none() {
                break game;
            }
        };
        let mut players = Players::<G>::new(BySide::from_fn(|_| Bot::Quick), 0, 0);
        let (mut state, mut cache) = (game.state().clone(), G::Cache::default());
        while !G::can_arrange(game.setup(), &state) {
            let input = players.next_input(game.setup(), &state, &mut cache).ok_or_else(|| {
                Problem::new("this battle is over, so there is no position in it to change")
            })?;
            apply::<G>(game.setup(), &mut state, &input, &mut Log::off()).map_err(fault)?;
        }
        let start = Snapshot::of::<G>(game.setup(), &state);
        Ok(Position { game: Playthrough::begin(&setup, Some(&start))? })
    }
}

fn fault(why: impl std::fmt::Display) -> Problem {
    Problem::new(format!("the computer could not play on from this position: {why}"))
}

impl<G: CompleteGame> AnyPosition for Position<G> {
    fn adjust(&mut self, subject: &Subject, adjustment: Adjustment) -> Result<(), Problem> {
        let (setup, mut state) = (self.game.setup(), self.game.state().clone());
        let mut dials = Dials::adjusting(adjustment);
        G::arrange(setup, &mut state, subject, &mut dials)?;
        dials.finish()?;
        let start = Snapshot::of::<G>(setup, &state);
        // On its own, so that a refusal is not placed in a file that the player has never seen.
        start.restore::<G>(setup)?;
        self.game = Playthrough::begin(&serde_json::json!(setup), Some(&start))?;
        Ok(())
    }

    fn show(&self, subject: &Subject) -> Result<ShownPosition, Problem> {
        let (setup, state) = (self.game.setup(), self.game.state());
        let mut dials = Dials::default();
        G::arrange(setup, &mut state.clone(), subject, &mut dials)?;
        Ok(ShownPosition {
            game: G::ID,
            record: self.game.record().to_json(),
            brief: G::brief(setup),
            picture: Picture::of::<G>(setup, state, None),
            subjects: G::subjects(setup, state),
            settings: dials.settings,
            is_movable: dials.is_movable,
        })
    }

    fn hint(&self, side: Side) -> Result<Hint, Problem> {
        let (setup, state) = (self.game.setup(), self.game.state());
        // Where a draw decides who acts, suppose that it goes this side's way.
        let mut ways = vec![state.clone()];
        if let Pending::Roll(roll) = G::pending(setup, state) {
            ways.extend(each_way::<G>(setup, state, &roll).map(|(_, drawn)| drawn));
        }
        let state = ways.into_iter().find(|it| G::pending(setup, it) == Pending::Decision(side));
        let name = &G::brief(setup).sides[side];
        let state =
            state.ok_or_else(|| Problem::new(format!("{name} cannot have the next action")))?;
        let view = G::view(setup, &state, Some(side));
        Ok(Hint::of::<G>(setup, &view, side, &mut Stream::new(0, 0, Lane::Bot(side))))
    }

    fn play_out(&self, games: Range<u32>) -> Result<Endings, Problem> {
        let (setup, mut cache, mut endings) =
            (self.game.setup(), G::Cache::default(), Endings::default());
        for index in games {
            let mut players = Players::<G>::new(BySide::from_fn(|_| Bot::MIXED), 0, index.into());
            let mut state = self.game.state().clone();
            players.play_out(setup, &mut state, &mut cache, MOST_INPUTS as u32).map_err(fault)?;
            let winner =
                G::pending(setup, &state).winner().ok_or_else(|| fault("it does not end"))?;
            *winner.side().map_or(&mut endings.draws, |side| &mut endings.wins[side]) += 1;
        }
        Ok(endings)
    }
}
