use crate::{Bot, BySide, CompleteGame, Input, Log, Players, apply};

/// Plays a game between `bots`, and gives each input with the state that it led to.
pub fn bot_game<G: CompleteGame>(
    setup: &G::Setup,
    bots: BySide<Bot>,
    seed: u64,
) -> impl Iterator<Item = (Input<G::Decision>, G::State)> {
    let mut players = Players::<G>::new(bots, seed, 0);
    let (mut state, mut cache) = (G::start(setup), G::Cache::default());
    std::iter::from_fn(move || {
        let input = players.next_input(setup, &state, &mut cache)?;
        apply::<G>(setup, &mut state, &input, &mut Log::tallying()).expect("bots play legally");
        Some((input, state.clone()))
    })
}
