//! Set-up, the three phases and the end of the game.

use sandtable_core::{Content, Winner};

use sandtable_core::testing::coverage::Watched;

use crate::scenarios::{SMALL, built_in};
use crate::table::*;

const OBJECTIVES: &str = "rounds = 2\nobjectives = [{ hex = 'A1', command = 2, victory = 1 }, \
    { hex = 'A3', command = 3, side = 'b' }, { hex = 'H1', victory = 1 }]";

fn deploy(game: &mut Battle) {
    let side = game.to_decide();
    game.decide(Decision::Deploy(game.board().draft(side).clone()));
}

#[test]
fn the_defender_sets_up_first_from_what_the_scenario_gives() {
    covers!(SET_UP, HEAVY_WEAPON);
    let mut game = Watched(Battle::new(built_in("fortified-line", "base")));
    let suggested = game.board().draft(game.to_decide()).clone();
    let changed = |change: fn(&mut Deployment)| {
        let mut deployment = suggested.clone();
        change(&mut deployment);
        Decision::Deploy(deployment)
    };
    assert_eq!(game.to_decide(), Side::B);
    game.forbids(SET_UP, changed(|it| it.units[3].hex = hex("A1")));
    game.forbids(SET_UP, changed(|it| it.units.truncate(3)));
    game.forbids(SET_UP, changed(|it| it.units[3].figures = figures("eeee").unwrap()));
    game.forbids(SET_UP, changed(|it| it.markers.push(it.markers[0])));
    game.forbids(CONCEALMENT, changed(|it| it.units[4].hex = hex("M7")));
    game.forbids(CONCEALMENT, changed(|it| it.units[3].concealed = true));
    game.forbids(
        HEAVY_WEAPON,
        changed(|it| it.units[0].specialization = it.units[4].specialization.take()),
    );
    game.decide(changed(|it| {
        (it.units[2].figures, it.units[3].figures) = (it.units[3].figures, it.units[2].figures)
    }));
    game.has(UnitId(16), "N12 orrr entrenchment")
        .saw(SET_UP)
        .asks(Side::A, |it| it == DecisionPoint::SetUp);
}

#[test]
fn each_side_draws_two_cards_and_may_watch_before_round_one() {
    covers!(ROUND);
    let mut game = Watched(Battle::new(
        TideOfIron::set_up(&SMALL.replace("zone =", "decks = ['morale']\nzone ="), &[]).unwrap(),
    ));
    deploy(&mut game);
    deploy(&mut game);
    game.roll("card", &[0]).roll("card", &[0]).roll("card", &[0]).roll("card", &[0]);
    game.decide(Decision::Overwatch(vec![A1]))
        .decide(Decision::Overwatch(vec![]))
        .has(A1, "op-fire")
        .saw(ROUND);
    assert_eq!((game.state.round, game.state.cards.len()), (1, 4));
}

#[test]
fn sides_alternate_until_one_runs_out_and_the_other_takes_the_rest() {
    covers!(TURNS, FATIGUE_UNIT, COMMAND_PHASE, FRESH);
    let mut game = base().a("A1 r").a("A2 r").a("A3 r").a("A4 r").b("H1 r").start();
    let rest = |ids: &[u8]| Decision::Fatigue(ids.iter().copied().map(UnitId).collect());
    game.forbids(TURNS, Decision::Done).forbids(TURNS, rest(&[0, 1, 2, 3])).decide(rest(&[0]));
    game.forbids(FRESH, advance(A1, "B1")).forbids(FRESH, rest(&[5])).decide(rest(&[1, 2]));
    game.asks(Side::B, |it| it == DecisionPoint::Action).decide(rest(&[5, 9]));
    game.decide(rest(&[3, 4])).saw(TURNS).saw(FATIGUE_UNIT).saw(COMMAND_PHASE);
}

#[test]
fn objectives_are_kept_when_empty_and_pay_only_their_own_side() {
    covers!(CONTROL, INCOME, VICTORY);
    let mut game = base().scenario(OBJECTIVES).a("A1 r").a("A3 r").start();
    game.next_round().saw(CONTROL).saw(INCOME);
    assert_eq!(game.state.points.a, Points { command: 4, initiative: 0, victory: 1 });
    game.state[A1].hex = hex("C5");
    game.next_round().saw(VICTORY);
    assert_eq!((game.state.points.a.victory, game.pending()), (2, Pending::Over(Winner::A)));
}

#[test]
fn the_defender_wins_a_tie() {
    let mut game = base().scenario(OBJECTIVES).a("A1 r").b("H1 r").start();
    assert_eq!(game.next_round().next_round().pending(), Pending::Over(Winner::B));
}

#[test]
fn key_objectives_win_at_the_end_or_at_once() {
    let start = |at_once, unit| {
        let top = format!(
            "rounds = 2\nvictory = {{ hold = 1, at_once = {at_once} }}\nobjectives = [{{ hex = 'A1', key = true }}]"
        );
        base().scenario(&top).a(unit).start()
    };
    assert_eq!(start(true, "A1 r").next_round().pending().winner(), Some(Winner::A));
    assert_eq!(start(false, "A1 r").next_round().pending().winner(), None);
    assert_eq!(start(false, "A1 r").next_round().next_round().pending().winner(), Some(Winner::A));
    assert_eq!(start(true, "A2 r").next_round().next_round().pending().winner(), Some(Winner::B));
}

#[test]
fn a_side_with_nothing_left_loses_at_once() {
    let mut game = base().a("M10 sherman").start();
    game.decide(fire(A1, UnitId(9))).rolls("attack", 8, 4, 4);
    assert_eq!(game.pending(), Pending::Over(Winner::A));
}

#[test]
fn the_larger_pile_takes_the_initiative_and_a_tie_passes_it() {
    covers!(INITIATIVE);
    let mut game = base().start();
    game.idle_until(|it| it == DecisionPoint::Spend).forbids(INITIATIVE, Decision::Bid(3));
    game.decide(Decision::Bid(1))
        .decide(Decision::Bid(1))
        .saw(INITIATIVE)
        .asks(Side::B, |it| it == DecisionPoint::Action);
    game.idle_until(|it| it == DecisionPoint::Spend)
        .decide(Decision::Bid(1))
        .decide(Decision::Bid(0));
    assert_eq!((game.state.initiative, game.state.points.b.initiative), (Side::B, 2));
}

#[test]
fn units_recover_a_step_or_fully_with_an_officer() {
    covers!(STATUS_PHASE);
    let mut game =
        base().a("A1 r pinned").a("A2 r disrupted").a("A3 o disrupted").b("H1 r op-fire").start();
    game.idle_until(|it| it == DecisionPoint::Overwatch)
        .has(A1, "ready fresh")
        .has(A2, "pinned")
        .has(A3, "ready")
        .has(B1, "fresh");
    game.decide(Decision::Overwatch(vec![]))
        .forbids(SUPPRESSED, Decision::Overwatch(vec![A2]))
        .saw(STATUS_PHASE);
}

#[test]
fn squads_in_one_hex_transfer_figures() {
    covers!(TRANSFERS);
    let mut game = base().a("A1 rrrr").a("A1 o").a("A1 rr medic").start();
    let transfer = |from, to, figure, exchange| Decision::Transfer { from, to, figure, exchange };
    game.idle_until(|it| it == DecisionPoint::Transfers)
        .forbids(TRANSFERS, transfer(A1, A3, Figure::Regular, None));
    game.forbids(SQUADS, transfer(A2, A1, Figure::Officer, None));
    game.decide(transfer(A2, A1, Figure::Officer, Some(Figure::Regular)))
        .has(A1, "orrr")
        .has(A2, "r")
        .saw(TRANSFERS);
}

#[test]
fn reinforcements_arrive_fresh_at_the_edge_with_their_passengers() {
    let later = "{ vehicle = 'gmc', name = 'Truck', round = 2, enters = 'A1-A2' }, { figures = ['elite'], round = 2, aboard = 'Truck' },";
    let mut game = Watched(Battle::new(
        TideOfIron::set_up(&SMALL.replacen("units = [", &format!("units = [{later}"), 1), &[])
            .unwrap(),
    ));
    deploy(&mut game);
    deploy(&mut game);
    let arrive = |at| Decision::Reinforce { unit: A1, hex: hex(at), facing: Direction::East };
    game.next_round().has(A1, "waiting").idle_until(|it| it == DecisionPoint::Reinforce);
    game.forbids(STATUS_PHASE, arrive("A3"))
        .decide(arrive("A2"))
        .has(A1, "A2 fresh")
        .has(A2, "A2 fresh");
    assert_eq!((game.state.round, game.state[A2].place), (2, Place::Aboard(A1)));
}
