use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use sandtable_core::{
    Bot, BySide, Game, Input, Log, Players, Playthrough, Problem, Problems, Record, Rejection,
    Tactics, apply,
};

use crate::Totals;

/// No real game comes near this many inputs, so one that reaches it will never finish.
const MOST_INPUTS: u64 = 200_000;

/// Games between two bots. Game `index` depends on the seed and that index alone.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub games: u64,
    pub seed: u64,
    pub bots: BySide<Bot>,
    /// `None` uses every core.
    pub threads: Option<NonZeroUsize>,
}

/// Keeps the record of the game with the given index.
pub type Save<'a> = &'a (dyn Fn(u64, &Record) -> Result<(), Problem> + Sync);

/// What the caller wants to hear of each game. Games finish in any order, on any thread.
#[derive(Clone, Copy, Default)]
pub struct Watch<'a> {
    pub finished: Option<&'a (dyn Fn() + Sync)>,
    /// Games are much slower to play when their records are wanted.
    pub save: Option<Save<'a>>,
}

/// Why a batch was abandoned.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Failure {
    /// The scenario or the choice of rules is at fault.
    #[error(transparent)]
    Setup(#[from] Problems),
    /// A record could not be saved, or threads could not be started.
    #[error(transparent)]
    Machine(Problem),
    /// The rules or a bot are at fault. `index` counts from 0.
    #[error("game {} could not be finished: {cause}", index + 1)]
    Game { index: u64, cause: String },
}

impl Batch {
    /// Plays every game. The result, or the failure, is the same whatever the number of threads.
    pub fn run<G: Tactics>(&self, setup: &Arc<G::Setup>, watch: Watch) -> Result<Totals, Failure> {
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|why| {
            Failure::Machine(Problem::new(format!("cannot start the threads: {why}")))
        })?;
        let (next, end) = (AtomicU64::new(0), AtomicU64::new(self.games));
        let shares = pool.broadcast(|_| {
            let mut worker = Worker::<G>::new(self, setup, watch);
            loop {
                let index = next.fetch_add(1, Relaxed);
                if index >= end.load(Relaxed) {
                    return Ok(worker.totals);
                }
                if let Err(failure) = worker.play(index) {
                    // Earlier games still run to their end, so the first failure is always found.
                    end.fetch_min(index, Relaxed);
                    return Err((index, failure));
                }
            }
        });
        match shares.iter().filter_map(|share| share.as_ref().err()).min_by_key(|failed| failed.0) {
            Some((_, failure)) => Err(failure.clone()),
            None => Ok(shares.into_iter().flatten().fold(Totals::default(), Totals::merge)),
        }
    }
}

/// One thread's share of a batch.
struct Worker<'a, G: Tactics> {
    batch: &'a Batch,
    setup: &'a Arc<G::Setup>,
    watch: Watch<'a>,
    memo: G::Memo,
    totals: Totals,
}

impl<'a, G: Tactics> Worker<'a, G> {
    fn new(batch: &'a Batch, setup: &'a Arc<G::Setup>, watch: Watch<'a>) -> Self {
        Worker { batch, setup, watch, memo: G::Memo::default(), totals: Totals::default() }
    }

    fn play(&mut self, index: u64) -> Result<(), Failure> {
        let failed = |cause| Failure::Game { index, cause };
        let mut players = Players::new(self.batch.bots, self.batch.seed, index);
        let mut table = Table::<G>::new(self.setup, self.watch.save.is_some());
        let mut log = Log::tallying();
        let mut inputs = 0;
        while let Some(input) = players.next_input::<G>(self.setup, table.state(), &mut self.memo) {
            inputs += 1;
            if inputs > MOST_INPUTS {
                return Err(failed(format!("it was still going after {MOST_INPUTS} inputs")));
            }
            table
                .apply(self.setup, &input, &mut log)
                .map_err(|why| failed(format!("input {inputs}, {input:?}, was rejected: {why}")))?;
        }
        if let (Table::Recorded(game), Some(save)) = (&table, self.watch.save) {
            save(index, &game.record()).map_err(Failure::Machine)?;
        }
        let winner = G::pending(self.setup, table.state()).winner();
        self.totals.add_result(winner.expect("inputs run out only when the game is over"));
        self.totals.inputs += inputs;
        self.totals.add_rules(log.tally());
        self.watch.finished.inspect(|finished| finished());
        Ok(())
    }
}

/// A game being played, with its history only if that is wanted.
enum Table<G: Game> {
    Bare(G::State),
    Recorded(Playthrough<G>),
}

impl<G: Game> Table<G> {
    fn new(setup: &Arc<G::Setup>, recorded: bool) -> Self {
        if recorded {
            Table::Recorded(Playthrough::new(setup.clone()))
        } else {
            Table::Bare(G::start(setup))
        }
    }

    fn state(&self) -> &G::State {
        match self {
            Table::Bare(state) => state,
            Table::Recorded(game) => game.state(),
        }
    }

    fn apply(
        &mut self,
        setup: &G::Setup,
        input: &Input<G::Decision>,
        log: &mut Log<G::Event>,
    ) -> Result<(), Rejection> {
        match self {
            Table::Bare(state) => apply::<G>(setup, state, input, log),
            Table::Recorded(game) => {
                apply::<G>(setup, &mut game.state().clone(), input, log)?;
                game.apply(input).map(drop)
            }
        }
    }
}
