use sandtable_core::search::weigh;
use sandtable_core::testing::skirmish::{Decision, Setup, Skirmish, State};
use sandtable_core::{Bot, BySide, Content, Game, Hint, Lane, Search, Side, Stream};

/// The last turn, with side B to play and side A's sniper in `ruin`.
fn last_turn(ruin: u8) -> (Setup, State) {
    let setup = Skirmish::set_up("turns = 2", &[]).unwrap();
    let snipers = BySide { a: Some(ruin), b: Some(0) };
    (setup, State { snipers, turn: 1, winner: None, shooting: false })
}

fn scores(ruin: u8, nodes: u32) -> Vec<(Decision, Option<f32>)> {
    let (setup, state) = last_turn(ruin);
    let view = Skirmish::view(&setup, &state, Some(Side::B));
    let stream = &mut Stream::new(1, 0, Lane::Bot(Side::B));
    let weighed = weigh::<Skirmish>(&setup, &view, Side::B, nodes, &mut (), stream);
    weighed.into_iter().map(|it| (it.decision, it.score)).collect()
}

#[test]
fn the_search_finds_what_each_choice_is_worth() {
    let scores = scores(2, 40_000);
    assert_eq!(scores.len(), 4);
    assert_eq!(scores[3].0, Decision::Wait, "{scores:?}");
    // A search finds the sniper one time in three and shoots him one time in two, or else draws.
    let truth = 0.5 + 0.5 / 6.0;
    assert!((scores[0].1.unwrap() - truth).abs() < 0.015, "{scores:?}");
}

#[test]
fn the_search_cannot_tell_where_the_secret_is() {
    assert_eq!(scores(0, 500), scores(2, 500));
}

#[test]
fn the_smallest_budget_still_gives_an_answer() {
    assert_eq!(scores(0, 1).len(), 4);
}

#[test]
fn the_horizon_doubles_as_a_large_budget_is_quadrupled() {
    let search = Search { horizon: 3, small_budget: 500, ..Search::TO_THE_END };
    assert_eq!([1, 500, 2_000, 8_000].map(|nodes| search.horizon_for(nodes)), [3, 3, 6, 12]);
    assert_eq!(Search::TO_THE_END.horizon_for(100_000_000), u32::MAX);
}

#[test]
fn a_hint_gives_the_best_choice_first_in_the_prompts_words() {
    let (setup, state) = last_turn(1);
    let view = Skirmish::view(&setup, &state, Some(Side::B));
    let hint = Hint::of::<Skirmish>(&setup, &view, Side::B, &mut Stream::new(1, 0, Lane::Setup));
    assert!(hint.options[0].what.starts_with("Search("), "{hint:?}");
    assert!(hint.options.is_sorted_by(|better, worse| better.chance >= worse.chance));
}

#[test]
fn a_bot_is_written_as_it_is_read() {
    for name in ["random", "quick", "strong", "strong:500", "rush", "stand"] {
        let bot: Bot = name.parse().unwrap();
        assert_eq!(serde_json::json!(bot), name);
        assert_eq!(serde_json::from_value::<Bot>(name.into()).unwrap(), bot);
    }
    let refusal = |name: &str| name.parse::<Bot>().unwrap_err().to_string();
    for budget in ["strong:0", "strong:", "strong:-1", "strong:lots", "strong:999999999"] {
        assert!(refusal(budget).contains("whole number from 1"), "{budget}");
    }
    assert!(refusal("quick:5").contains("takes no budget"));
    assert!(refusal("strnog").contains("strong"));
}
