use crate::questions::Calculator;
use crate::{BySide, Game, Ledger, ListMatches, LossCount, LossScale, Pack, Problem, Problems};

/// What a game offers to those who study it: odds, the debrief and the lab. All of it is optional.
pub trait Analysis: Game {
    /// What [`loss_count`](Self::loss_count) counts, if the game has a debrief.
    const LOSS_SCALE: Option<LossScale> = None;
    /// Where army lists meet, if the game has [`lists`](crate::AnyGame::lists) and a [`ledger`](Self::ledger).
    const LIST_MATCHES: Option<ListMatches> = None;

    /// What the game has cost so far. Only those who study finished games ask, so it may see all.
    fn loss_count(_setup: &Self::Setup, _state: &Self::State) -> LossCount {
        LossCount { turn: 0, losses: BySide::default() }
    }

    /// What keeps account of each unit through one game, from its start.
    fn ledger(_setup: &Self::Setup) -> Option<Box<dyn Ledger<Self>>> {
        None
    }

    /// What answers questions about odds under these rules.
    fn calculator(_on: &[&str], _packs: &[Pack]) -> Result<Box<dyn Calculator>, Problems> {
        Err(Problem::new(format!("{} answers no questions about odds", Self::ID)).into())
    }
}
