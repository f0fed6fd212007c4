use std::sync::Arc;

use sandtable_core::{AnyGame, Erased, Problems, Selection, Tactics};

use crate::{Batch, Failure, Totals, Watch};

/// Any game, as the lab can run it. [`Erased`] implements it for every [`Tactics`].
pub trait AnyLab: AnyGame {
    /// Plays `batch` on the scenario file `scenario`.
    fn simulate(
        &self,
        scenario: &str,
        rules: &Selection,
        batch: &Batch,
        watch: Watch,
    ) -> Result<Totals, Failure>;
}

impl<G: Tactics> AnyLab for Erased<G> {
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
}
