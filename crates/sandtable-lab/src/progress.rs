//! How far a run has got. It can stop, be stored and go on at any game.

use std::iter;
use std::ops::Range;

use sandtable_core::{Problem, text};
use serde::{Deserialize, Serialize};

use crate::checksum::{digest, verified, with_checksum};
use crate::tally::{Merge, Tally};
use crate::{Design, Outcome, Results, Shard};

/// A ranking plays a block of seeds under each arm in turn, so that the bots' remembered odds are
/// used again. Blocks start small, so that there is soon something to show, and then grow.
const BLOCKS: Range<u64> = 10..500;

/// Its size does not depend on the number of games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Of the blocks that are complete.
    results: Results,
    played: u64,
    /// The first arm's games in the block being played.
    firsts: Vec<Outcome>,
    /// The pairs of that block so far.
    open: Tally,
}

/// One game to play. It and its [`Outcome`] are plain data, so a worker need share no memory.
#[derive(Serialize, Deserialize)]
pub struct Job {
    /// Its place among all the games of the shard.
    pub(crate) number: u64,
    /// Its pair.
    pub(crate) index: u64,
    pub(crate) arm: usize,
    block: Range<u64>,
}

impl Progress {
    pub fn start(design: &Design, shard: Shard) -> Result<Progress, Problem> {
        shard.check(design.games)?;
        let results = Results { design: design.clone(), shard, pairs: 0, tally: Tally::default() };
        Ok(Progress { results, played: 0, firsts: Vec::new(), open: Tally::default() })
    }

    /// Of the pairs that every arm has played.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// A name that every stage of this run and shard has, and no other run's.
    pub fn run_digest(&self) -> String {
        digest(&(&self.results.design, self.results.shard))
    }

    /// The content of a checkpoint.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&with_checksum(self)).expect("it is plain data")
    }

    pub fn parse(json: &str) -> Result<Progress, Problem> {
        verified(&text::from_json(json)?)
    }

    /// In single games, like [`total`](Self::total).
    pub fn played(&self) -> u64 {
        self.played
    }

    pub fn total(&self) -> u64 {
        let span = self.results.span();
        (span.end - span.start).saturating_mul(self.results.design.arms().len() as u64)
    }

    /// The games still to play, in the order in which they are counted.
    pub(crate) fn jobs(&self) -> impl Iterator<Item = Job> + Send + use<> {
        let span = self.results.span();
        let arms = self.results.design.arms().len();
        let block_at = move |start: u64| {
            let grown = (start - span.start).clamp(BLOCKS.start, BLOCKS.end);
            (start < span.end)
                .then(|| start..span.end.min(start + if arms > 2 { grown } else { 1 }))
        };
        let first = block_at(span.start + self.results.pairs);
        let blocks = iter::successors(first, move |block| block_at(block.end));
        let games = blocks.flat_map(move |block| {
            let Range { start, end } = block;
            (0..arms).flat_map(move |arm| (start..end).map(move |index| (index, arm, start..end)))
        });
        let numbered = (self.results.pairs * arms as u64..).zip(games);
        let played = self.played;
        let jobs = numbered.map(|(number, (index, arm, block))| Job { number, index, arm, block });
        jobs.skip_while(move |job| job.number < played)
    }

    pub(crate) fn count(&mut self, Job { index, arm, block, .. }: Job, outcome: Outcome) {
        self.played += 1;
        if arm == 0 {
            return self.firsts.push(outcome);
        }
        let Results { design, pairs, tally, .. } = &mut self.results;
        self.open.add(design, index, arm, [&self.firsts[(index - block.start) as usize], &outcome]);
        if index + 1 == block.end && arm + 1 == design.arms().len() {
            tally.merge(std::mem::take(&mut self.open));
            *pairs += block.end - block.start;
            self.firsts.clear();
        }
    }
}
