use crate::questions::Oracle;
use crate::{BySide, Game, Ledger, Pack, Problem, Problems, Reckoning, Toll, Tour};

/// What a game offers to those who study it: odds, the debrief and the lab. All of it is optional.
pub trait Analysis: Game {
    /// What [`toll`](Self::toll) counts, if the game has a debrief.
    const RECKONING: Option<Reckoning> = None;
    /// Where army lists meet, if the game has [`lists`](crate::AnyGame::lists) and a [`ledger`](Self::ledger).
    const TOUR: Option<Tour> = None;

    /// What the game has cost so far. Only those who study finished games ask, so it may see all.
    fn toll(_setup: &Self::Setup, _state: &Self::State) -> Toll {
        Toll { turn: 0, losses: BySide::default() }
    }

    /// What keeps account of each unit through one game, from its start.
    fn ledger(_setup: &Self::Setup) -> Option<Box<dyn Ledger<Self>>> {
        None
    }

    /// What answers questions about odds under these rules.
    fn oracle(_on: &[&str], _packs: &[Pack]) -> Result<Box<dyn Oracle>, Problems> {
        Err(Problem::new(format!("{} answers no questions about odds", Self::ID)).into())
    }
}
