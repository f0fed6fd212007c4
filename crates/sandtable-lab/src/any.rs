use std::sync::Arc;

use sandtable_core::{AnyGame, CompleteGame, Erased, Pack, Problems, Reckoning, Selection, Tour};

use crate::stage::{Stage, Staged};
use crate::{Batch, Failure, Totals, Watch};

/// Any game, as the lab can run it. [`Erased`] implements it for every [`CompleteGame`].
pub trait AnyLab: AnyGame {
    /// Plays `batch` on the scenario file `scenario`.
    fn simulate(
        &self,
        scenario: &str,
        rules: &Selection,
        batch: &Batch,
        watch: Watch,
    ) -> Result<Totals, Failure>;

    fn stage(
        &self,
        scenario: &str,
        on: &[&str],
        packs: &[Pack],
    ) -> Result<Box<dyn Stage>, Problems>;
    fn reckoning(&self) -> Option<Reckoning>;
    fn tour(&self) -> Option<Tour>;
}

impl<G: CompleteGame> AnyLab for Erased<G> {
    fn simulate(
        &self,
        scenario: &str,
        rules: &Selection,
        batch: &Batch,
        watch: Watch,
    ) -> Result<Totals, Failure> {
        let switches = G::RULEBOOK.select(rules).map_err(Problems::from)?;
        batch.run::<G>(&Arc::new(G::set_up_with(scenario, &switches, &rules.packs)?), watch)
    }

    fn stage(
        &self,
        scenario: &str,
        on: &[&str],
        packs: &[Pack],
    ) -> Result<Box<dyn Stage>, Problems> {
        Ok(Box::new(Staged::<G>(Arc::new(G::set_up_with(scenario, on, packs)?))))
    }

    fn reckoning(&self) -> Option<Reckoning> {
        G::RECKONING
    }

    fn tour(&self) -> Option<Tour> {
        G::TOUR
    }
}
