//! Fits the weights by which `strong` judges a position, and prints `data/appraisal.toml`.
//!
//! `cargo run --release --example fit_appraisal [BATTLE...] > appraisal.toml` refits the kinds of
//! battle that are named, or all, and keeps the rest as they are.
//!
//! `quick` plays itself, now and then deciding at random so that poor positions are seen too. Each
//! position is then fitted to a blend of the appraisals that follow it and the result, which is far
//! less noisy than the result alone: temporal-difference learning. That, and weights that change as
//! the turns go by, are beyond `sandtable_core::testing::fit`.

mod regression;

use std::ops::RangeInclusive;

use enumset::EnumSet;
use sandtable_bolt_action::BoltAction;
use sandtable_bolt_action::appraisal::{Appraisal, ByStage, Claim, Fact, STAGES, Weights};
use sandtable_bolt_action::content::army;
use sandtable_bolt_action::content::catalogue::id_of;
use sandtable_bolt_action::model::{Battle, Setup};
use sandtable_bolt_action::play::Board;
use sandtable_core::{Bot, BySide, Content, Game, Lane, Log, Players, Side, Stream, apply};

use self::regression::Regression;

const STARTER_GAMES: u64 = 6_000;
/// Other battles are fought on so many tables, each by small armies and by large.
const TABLES: u64 = 10;
const SMALL_GAMES: u64 = 80;
const LARGE_GAMES: u64 = 50;
/// One decision in so many is made at random.
const WHIM: usize = 25;
/// How much of a position's target comes from beyond the next turn's positions.
const FAR_SIGHT: f32 = 0.35;
const ROUNDS: usize = 12;
/// The least weight of any kind of unit, so that none is thought better dead.
const LEAST_WORTH: f64 = 0.15;

/// A game's positions between activations, and how it ended, as leads of side A.
struct Played {
    positions: Vec<Appraisal>,
    result: f32,
    holders: Vec<f32>,
    /// The share of the next position's target that a position takes for its own.
    carry: f32,
}

fn main() {
    let named: Vec<String> = std::env::args().skip(1).collect();
    let known: Vec<String> = Battle::all().map(id_of).collect();
    if let Some(unknown) = named.iter().find(|it| !known.contains(it)) {
        eprintln!("there is no battle \"{unknown}\"; the battles are {}", known.join(", "));
        std::process::exit(2);
    }
    println!("# Written by the example fit_appraisal. Each row is for {STAGES:?} turns to go.");
    for (battle, name) in Battle::all().zip(&known) {
        let is_wanted = named.is_empty() || named.contains(name);
        let weights = if is_wanted { fit(&games(name)) } else { Weights::of(battle).clone() };
        println!("\n[{name}]");
        print_rows("claims", &weights.claims);
        print_rows("facts", &weights.facts);
    }
}

fn print_rows<T: serde::Serialize>(key: &str, rows: &[(T, ByStage)]) {
    println!("{key} = [");
    for (name, weights) in rows {
        let name = serde_json::to_string(name).expect("a name");
        println!("  [{name}, [{}]],", weights.map(|it| format!("{it:.3}")).join(", "));
    }
    println!("]");
}

/// The games of each set-up.
fn games(battle: &str) -> Vec<Vec<Played>> {
    let starter = BoltAction::SCENARIOS[0].text;
    let set_up = |text: &str| BoltAction::set_up(text, &[]).unwrap_or_else(|why| panic!("{why}"));
    if battle == "starter" {
        return vec![play(&set_up(starter), 0, STARTER_GAMES)];
    }
    let starter: toml::Table = starter.parse().expect("a built-in scenario");
    let mut played = Vec::new();
    for seed in 0..TABLES {
        let rolled =
            if battle == "envelopment" { "" } else { "deployment = 'roll'\nzones = 'roll'" };
        let mission = format!(
            "game = 'bolt-action'\ntable.seed = {seed}\n[mission]\nbattle = '{battle}'\nseed = {seed}\n"
        );
        let mut stream = Stream::new(seed, 0, Lane::Setup);
        let [a, b] = [(); 2].map(|()| stream.pick(army::BUILT_IN).expect("an army").id);
        played.push(play(
            &set_up(&format!("a.army = '{a}'\nb.army = '{b}'\n{mission}{rolled}")),
            seed,
            LARGE_GAMES,
        ));

        let mut small: toml::Table =
            format!("table.size = [48, 36]\n{mission}").parse().expect("a scenario");
        let sides = if seed % 2 == 0 { ["a", "b"] } else { ["b", "a"] };
        small.extend(
            ["a", "b"].into_iter().zip(sides).map(|(to, from)| (to.into(), starter[from].clone())),
        );
        played.push(play(&set_up(&small.to_string()), seed, SMALL_GAMES));
    }
    played
}

fn play(setup: &Setup, seed: u64, games: u64) -> Vec<Played> {
    let mut cache = Default::default();
    let lead = |side: Option<Side>| side.map_or(0.0, |it| if it == Side::A { 1.0 } else { -1.0 });
    let game = |index| {
        let mut quick = Players::new(BySide::from_fn(|_| Bot::Quick), seed, index);
        let mut random = Players::new(BySide::from_fn(|_| Bot::Random), seed, index);
        let mut stream = Stream::new(seed, index, Lane::Setup);
        let (mut state, mut positions) = (BoltAction::start(setup), Vec::new());
        loop {
            let is_whim = state.question().is_some() && stream.below(WHIM) == 0;
            let players = if is_whim { &mut random } else { &mut quick };
            let Some(input) = players.next_input::<BoltAction>(setup, &state, &mut cache) else {
                break;
            };
            apply::<BoltAction>(setup, &mut state, &input, &mut Log::off()).expect("a legal input");
            if BoltAction::at_rest(&state) && state.position.winner.is_none() {
                positions.push(Appraisal::of(Board { setup, position: &state.position }, &cache));
            }
        }
        let (board, position) = (Board { setup, position: &state.position }, &state.position);
        let result = lead(position.winner.and_then(|it| it.side()));
        // An army that is wiped out would have lost every objective.
        let is_rout =
            Side::BOTH.into_iter().any(|side| board.army(side).all(|it| !board.is_in_play(it)));
        let holders =
            position.objectives.iter().map(|it| if is_rout { result } else { lead(it.holder) });
        let carry = FAR_SIGHT.powf(f32::from(position.turn) / positions.len().max(1) as f32);
        Played { positions, result, holders: holders.collect(), carry }
    };
    (0..games).map(game).collect()
}

/// The weights that make sense. Left free, a fit would learn such things as that vehicles lose
/// battles, from armies that have many and few men.
fn limits(fact: Fact) -> RangeInclusive<f64> {
    match fact {
        Fact::Squads | Fact::Teams | Fact::Officers | Fact::Vehicles => LEAST_WORTH..=f64::MAX,
        Fact::Pinned | Fact::Pins | Fact::Peril | Fact::Frailty => f64::MIN..=0.0,
        Fact::Absent | Fact::Attacker => f64::MIN..=f64::MAX,
        _ => 0.0..=f64::MAX,
    }
}

fn fit(set_ups: &[Vec<Played>]) -> Weights {
    let games = || {
        set_ups
            .iter()
            .enumerate()
            .flat_map(|(set_up, games)| games.iter().map(move |it| (set_up, it)))
    };
    let mut weights = Weights::default();
    let mut claims =
        Regression::new(EnumSet::<Claim>::all().iter().map(|_| 0.0..=f64::MAX), set_ups.len());
    for round in 0..ROUNDS {
        for (set_up, game) in games() {
            for (index, &end) in game.holders.iter().enumerate() {
                let samples =
                    game.positions.iter().filter_map(|it| Some((it.stage, *it.claims.get(index)?)));
                claims.add_game(set_up, samples, end, if round == 0 { 1.0 } else { game.carry });
            }
        }
        claims.step();
    }
    weights.claims = claims.rows(EnumSet::all());
    let mut facts = Regression::new(EnumSet::all().iter().map(limits), set_ups.len());
    for round in 0..ROUNDS {
        for (set_up, game) in games() {
            let samples = game.positions.iter().map(|it| (it.stage, it.facts(&weights)));
            facts.add_game(set_up, samples, game.result, if round == 0 { 1.0 } else { game.carry });
        }
        facts.step();
    }
    weights.facts = facts.rows(EnumSet::all());

    let errors = games().flat_map(|(_, game)| {
        game.positions.iter().map(|it| (2.0 * it.score(&weights) - 1.0 - game.result).powi(2))
    });
    let (count, sum) = errors.fold((0, 0.0), |(count, sum), it| (count + 1, sum + f64::from(it)));
    eprintln!(
        "{} games, {count} positions, mean squared error {:.4}",
        games().count(),
        sum / f64::from(count)
    );
    weights
}
