use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use sandtable_core::{Bot, BySide, CompleteGame, Log, Players, Problem, Problems, Record};

use crate::play::{play_out, play_recorded};
use crate::{Totals, Workers};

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

/// Why a batch or a trial was abandoned.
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
    /// Likewise, in the game that `arm` names of a trial's pair.
    #[error("game {}:{arm} could not be finished: {cause}", index + 1)]
    Pair { index: u64, arm: String, cause: String },
    /// Likewise, in a game played before a trial starts.
    #[error("a trial game could not be finished: {cause}")]
    Probe { cause: String },
}

impl Batch {
    /// Plays every game. The result, or the failure, is the same whatever the number of threads.
    pub fn run<G: CompleteGame>(
        &self,
        setup: &Arc<G::Setup>,
        watch: Watch,
    ) -> Result<Totals, Failure> {
        let pool = Workers { threads: self.threads, background: false }.pool()?;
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
struct Worker<'a, G: CompleteGame> {
    batch: &'a Batch,
    setup: &'a Arc<G::Setup>,
    watch: Watch<'a>,
    memo: G::Memo,
    totals: Totals,
}

impl<'a, G: CompleteGame> Worker<'a, G> {
    fn new(batch: &'a Batch, setup: &'a Arc<G::Setup>, watch: Watch<'a>) -> Self {
        Worker { batch, setup, watch, memo: G::Memo::default(), totals: Totals::default() }
    }

    fn play(&mut self, index: u64) -> Result<(), Failure> {
        let failed = |cause| Failure::Game { index, cause };
        let players = Players::new(self.batch.bots, self.batch.seed, index);
        let (setup, memo, log) = (self.setup, &mut self.memo, &mut Log::tallying());
        let ending = match self.watch.save {
            Some(save) => {
                let (ending, game) =
                    play_recorded::<G>(setup, players, memo, log).map_err(failed)?;
                save(index, &game.record()).map_err(Failure::Machine)?;
                ending
            }
            None => play_out::<G>(setup, players, memo, log, |_, _, _| {}).map_err(failed)?,
        };
        self.totals.add_result(ending.winner);
        self.totals.inputs += ending.inputs;
        self.totals.add_rules(log.tally());
        self.watch.finished.inspect(|finished| finished());
        Ok(())
    }
}
