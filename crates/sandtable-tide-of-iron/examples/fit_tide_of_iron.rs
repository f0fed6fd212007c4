//! Fits the weights of `strong`'s evaluation to games between bots, and prints them as Rust.
//!
//! `cargo run --release --example fit_tide_of_iron [GAMES]`, with so many games of each scenario.

use sandtable_core::Content;
use sandtable_core::testing::fit::{Sample, fit, positions};
use sandtable_tide_of_iron::play::Board;
use sandtable_tide_of_iron::{Features, TideOfIron, WEIGHTS};

const USUAL_GAMES: u64 = 800;

fn main() {
    let games = std::env::args().nth(1).map_or(USUAL_GAMES, |it| it.parse().expect("a number"));
    let rules = TideOfIron::RULEBOOK.select(&Default::default()).expect("the default rules");
    let mut samples = WEIGHTS.map(|_| Vec::new());
    for scenario in TideOfIron::SCENARIOS {
        let setup = &TideOfIron::set_up(scenario.text, &rules).expect("a built-in scenario");
        // Only one built-in scenario is won on points, so it is played as often as the rest together.
        let times = if setup.scenario.victory.hold.is_none() { 3 } else { 1 };
        let cache = &mut Default::default();
        for index in 0..times * games {
            let (seen, winner) = positions::<TideOfIron, _>(setup, index, cache, |state, cache| {
                (state.round > 0).then(|| Features::of(Board { setup, state }, cache))
            });
            let result = f32::from(u8::from(winner.side() != Some(setup.scenario.defender)));
            for Features { kind, values, urgency } in seen {
                let terms = values.iter().flat_map(|it| [it * (1.0 - urgency), it * urgency]);
                samples[kind].push(Sample { terms: terms.collect(), result });
            }
        }
    }
    for (weights, error) in samples.iter().map(|samples| fit(samples)) {
        eprintln!("mean squared error {error:.4}");
        println!("{:.2?},", weights.chunks(2).collect::<Vec<_>>());
    }
}
