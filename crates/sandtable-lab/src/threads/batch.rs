use std::iter;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use sandtable_core::{Bot, BySide, Counts, Lineup, Problem, Problems, Record, Selection, Tally};

use super::Workers;
use crate::guest::Guests;
use crate::play::{Detail, Played};
use crate::{AnyLab, Failure};

/// Games between two bots. Game `index` depends on the seed and that index alone.
#[derive(Clone)]
pub struct Batch {
    pub games: u64,
    pub seed: u64,
    pub bots: BySide<Bot>,
    /// A guest plays in the place of its side's bot.
    pub guests: Guests,
    /// `None` uses every core.
    pub threads: Option<NonZeroUsize>,
    /// Whether each game's record is wanted, which makes it much slower to play.
    pub records: bool,
}

/// What a batch came to. Everything is a count, so the order of the games cannot matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals<Rules = Tally> {
    pub wins: BySide<u64>,
    pub draws: u64,
    /// Decisions and rolls applied.
    pub inputs: u64,
    pub rules_applied: Rules,
}

impl Batch {
    /// Plays every game, and tells `finished` of each by its index, in any order and on any thread.
    /// The result, or the failure, is the same whatever the number of threads.
    pub fn run(
        &self,
        game: &dyn AnyLab,
        scenario: &str,
        rules: &Selection,
        finished: impl Fn(u64, Option<&Record>) -> Result<(), Problem> + Sync,
    ) -> Result<Totals, Failure> {
        let rulebook = game.rulebook_with(&rules.packs)?;
        let on = rulebook.select(rules).map_err(Problems::from)?;
        let setup = game.set_up(scenario, &on, &rules.packs)?;
        let sums = Mutex::new(Totals::<Counts>::default());
        let next = AtomicU64::new(0);
        let end = AtomicU64::new(self.games);
        let failures =
            Workers { threads: self.threads, background: false }.pool()?.broadcast(|_| {
                let mut runner =
                    setup.runner(if self.records { Detail::Record } else { Detail::Counts });
                let mut play = |index: u64| {
                    let game = || format!("game {}", index + 1);
                    let played = runner(Lineup::new(self.bots, self.seed, index), &self.guests);
                    let played =
                        played.map_err(|cause| Failure::Unfinished { game: game(), cause })?;
                    sums.lock().expect("adding cannot panic").add(&played);
                    finished(index, played.record.as_ref()).map_err(Failure::Machine)
                };
                let indexes = iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let mut indexes = indexes.take_while(|&index| index < end.load(Relaxed));
                let (index, failure) =
                    indexes.find_map(|index| Some((index, play(index).err()?)))?;
                // Earlier games still run to their end, so the first failure is always found.
                end.fetch_min(index, Relaxed);
                Some((index, failure))
            });
        match failures.into_iter().flatten().min_by_key(|(index, _)| *index) {
            Some((_, failure)) => Err(failure),
            None => Ok(sums.into_inner().expect("adding cannot panic").tallied()),
        }
    }
}

impl Totals<Counts> {
    fn add(&mut self, Played { outcome, rules_applied, .. }: &Played) {
        match outcome.winner.side() {
            Some(side) => self.wins[side] += 1,
            None => self.draws += 1,
        }
        self.inputs += outcome.inputs;
        self.rules_applied.add_all(rules_applied);
    }

    fn tallied(self) -> Totals {
        let Totals { wins, draws, inputs, rules_applied } = self;
        Totals { wins, draws, inputs, rules_applied: rules_applied.tally() }
    }
}
