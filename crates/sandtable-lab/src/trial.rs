use sandtable_core::{BySide, Players, Problem, Problems, Record, Selection, names};

use crate::design::Subject;
use crate::seal::digest;
use crate::stage::{Outcome, Stage, Table};
use crate::{AnyLab, Design, Failure, Plan, sources};

/// A design that is ready to be played.
pub struct Trial {
    game: &'static dyn AnyLab,
    design: Design,
    rules: Selection,
    /// One for each arm. A match has none, since its table changes with every pair.
    stages: Vec<Box<dyn Stage>>,
}

/// The tables that one thread has in use: the first arm's, and the latest other arm's. Keeping one
/// for every arm of a ranking would multiply the memory that the bots' odds take.
#[derive(Default)]
pub(crate) struct Tables([Option<(usize, Table)>; 2]);

impl Trial {
    pub fn new(game: &'static dyn AnyLab, plan: &Plan) -> Result<Trial, Failure> {
        Trial::stage(game, Design::of(game, plan)?)
    }

    /// Refuses a design from a build that might not play its games the same way.
    pub fn reopen(game: &'static dyn AnyLab, design: &Design) -> Result<Trial, Failure> {
        let trial = Trial::stage(game, design.clone())?;
        if trial.design.engine != design.engine {
            let cause = format!(
                "the run was made by another build of Sandtable ({}), whose rules or bots may play \
                 differently; start a new run",
                design.version
            );
            return Err(Problems::from(Problem::new(cause)).into());
        }
        Ok(trial)
    }

    fn stage(game: &'static dyn AnyLab, design: Design) -> Result<Trial, Failure> {
        let mut stages = Vec::new();
        if let Subject::Compare(subject) | Subject::Rank(subject) = &design.subject {
            let on: Vec<&str> = design.rules.on.iter().map(String::as_str).collect();
            stages.push(game.stage(&subject.scenario, &on, &design.packs)?);
            for change in &subject.changes {
                let on = change.applied_to(&on);
                stages.push(stages[0].vary(&subject.scenario, &on, &design.packs)?);
            }
        }
        let mut trial = Trial { game, rules: design.selection(game.rulebook()), design, stages };
        let probe = |arm| trial.on_stage(0, arm, |stage| stage.fingerprint(trial.design.bots));
        let prints = [probe(0), probe(1)].into_iter().collect::<Result<Vec<_>, _>>();
        let prints = prints.map_err(|cause| Failure::Probe { cause })?;
        trial.design.engine = format!("{}-{}", sources::digest(), digest(&prints));
        Ok(trial)
    }

    pub fn design(&self) -> &Design {
        &self.design
    }

    /// Plays one game of the run again, and gives its record. `pair` counts from 1, and `arm` is
    /// one of the design's [`arms`](Design::arms).
    pub fn record(&self, pair: u64, arm: &str) -> Result<Record, Failure> {
        let (pairs, arms) = (self.design.games, self.design.arms());
        if !(1..=pairs).contains(&pair) {
            let cause = format!("there is no pair {pair}: the run has pairs 1 to {pairs}");
            return Err(Problems::from(Problem::new(cause)).into());
        }
        let arms: Vec<(usize, &str)> = arms.into_iter().enumerate().collect();
        let named = names::find("game of a pair", arm, &arms, |(_, name)| [*name]);
        let (index, arm) = (pair - 1, named.map_err(Problems::from)?.0);
        self.on_stage(index, arm, |stage| stage.record(self.players(index, arm)))
            .map_err(|cause| self.failure(index, arm, &cause))
    }

    pub(crate) fn play(
        &self,
        index: u64,
        arm: usize,
        in_use: &mut Tables,
    ) -> Result<Outcome, String> {
        let players = self.players(index, arm);
        let Some(stage) = self.stages.get(arm) else {
            return self.on_stage(index, arm, |stage| stage.table(true)(players));
        };
        let slot = &mut in_use.0[arm.min(1)];
        slot.take_if(|(of, _)| *of != arm);
        slot.get_or_insert_with(|| (arm, stage.table(false))).1(players)
    }

    pub(crate) fn failure(&self, index: u64, arm: usize, cause: &str) -> Failure {
        Failure::Pair { index, arm: self.design.arms()[arm].into(), cause: cause.into() }
    }

    fn players(&self, index: u64, arm: usize) -> Players {
        let Design { bots, seed, ref subject, .. } = self.design;
        let swapped = matches!(subject, Subject::Match(_)) && arm == 1;
        Players::new(if swapped { BySide { a: bots.b, b: bots.a } } else { bots }, seed, index)
    }

    fn on_stage<T>(
        &self,
        index: u64,
        arm: usize,
        work: impl FnOnce(&dyn Stage) -> Result<T, String>,
    ) -> Result<T, String> {
        match &self.design.subject {
            Subject::Match(lists) => {
                let stage =
                    lists.stage(self.game, (self.design.seed, index), arm == 1, &self.rules);
                work(&*stage.map_err(|problems| problems.to_string())?)
            }
            _ => work(&**self.stages.get(arm).ok_or("the run has no rule change")?),
        }
    }
}
