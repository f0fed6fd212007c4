//! What the bots do in set positions on a bare table, side A to move.

use sandtable_bolt_action::model::{
    Battery, DamageResult, Decision, INCH, Order, Point, Setup, UnitId,
};
use sandtable_bolt_action::play::{Objective, Position, State};
use sandtable_bolt_action::{BoltAction, Fact};
use sandtable_core::testing::bot_game;
use sandtable_core::{
    Bot, BySide, Content, Game, Input, Lane, Log, Player, Side, Storage, Stream, Tactics,
};

use crate::lists::picks;
use crate::umpire::{A, B, Layout, Place, RIFLES, Trait, duel};

const SQUAD: &str = "infantry-squad 10";
const OURS: UnitId = UnitId(0);
const THEIRS: UnitId = UnitId(1);

struct Scene {
    setup: Setup,
    state: State,
}

impl Scene {
    /// American units then German ones, each in a rank that starts at its point, in inches.
    fn new(ours: &str, theirs: &str, at: &[(i32, i32)], arrange: fn(&mut Position)) -> Scene {
        Scene::in_mission("battle = 'hold-until-relieved'", [ours, theirs], at, arrange)
    }

    fn in_mission(
        mission: &str,
        [ours, theirs]: [&str; 2],
        at: &[(i32, i32)],
        arrange: fn(&mut Position),
    ) -> Scene {
        let text = format!(
            "game = 'bolt-action'\nmission = {{ {mission} }}\n\
             a = {{ nation = 'us', units = {} }}\nb = {{ nation = 'germany', units = {} }}",
            picks(ours),
            picks(theirs)
        );
        Scene::of(BoltAction::set_up(&text, &[]).unwrap(), at, arrange)
    }

    fn of(setup: Setup, at: &[(i32, i32)], arrange: fn(&mut Position)) -> Scene {
        let mut position = Position { turn: 2, ..Position::new(&setup) };
        for (unit, &(x, y)) in position.units.iter_mut().zip(at) {
            unit.stand_at((0..).map(|man| Point::new(x * INCH + man * 1200, y * INCH)));
        }
        arrange(&mut position);
        let mut state = BoltAction::restore(&setup, position).unwrap();
        BoltAction::resolve(&setup, &mut state, 0, &mut Log::off());
        Scene { setup, state }
    }

    fn make(&mut self, decision: &Decision) {
        BoltAction::decide(&self.setup, &mut self.state, decision, &mut Log::off()).unwrap();
    }

    fn play(&mut self, bot: Bot, side: Side) -> Decision {
        let view = BoltAction::view(&self.setup, &self.state, Some(side));
        let mut stream = Stream::new(0, 0, Lane::Bot(side));
        let decision = Player::<BoltAction>::new(bot, &mut stream).decide(
            &self.setup,
            &view,
            side,
            &mut Default::default(),
            &mut stream,
        );
        self.make(&decision);
        decision
    }

    fn quick(&mut self) -> Decision {
        self.play(Bot::Quick, Side::A)
    }

    fn holder(&self) -> Option<Side> {
        self.state.position.objectives[0].holder
    }
}

fn order(order: Order) -> Decision {
    Decision::Order { unit: OURS, order }
}

fn last_turn_by_an_objective(position: &mut Position) {
    position.turn = 7;
    position.objectives = vec![Objective::at(Point::new(33 * INCH, 24 * INCH))];
}

#[test]
fn quick_gives_up_a_shot_to_take_an_objective_in_the_last_turn() {
    let mut scene =
        Scene::new(SQUAD, "heer-infantry-squad", &[(30, 36), (10, 30)], last_turn_by_an_objective);
    assert_eq!(scene.quick(), order(Order::Run));
    scene.quick();
    assert_eq!(scene.holder(), Some(Side::A));
}

#[test]
fn stand_takes_the_shot_instead() {
    let mut scene =
        Scene::new(SQUAD, "heer-infantry-squad", &[(30, 36), (10, 30)], last_turn_by_an_objective);
    assert_eq!(scene.play(Bot::Stand, Side::A), order(Order::Fire));
}

#[test]
fn quick_rallies_a_badly_pinned_squad() {
    let mut scene =
        Scene::new(SQUAD, "heer-infantry-squad", &[(30, 36), (30, 16)], |it| it.units[0].pins = 6);
    assert_eq!(scene.quick(), order(Order::Rally));
}

#[test]
fn quick_assaults_a_crew_that_lies_down_on_the_objective() {
    let mut scene = Scene::new(SQUAD, "medium-mortar", &[(28, 34), (32, 24)], |it| {
        last_turn_by_an_objective(it);
        it.units[1].order = Some(Order::Down);
    });
    assert_eq!(scene.quick(), Decision::Assault { unit: OURS, target: THEIRS });
}

#[test]
fn a_tank_gives_its_gun_to_armour_and_its_machine_gun_to_men() {
    let mut scene = Scene::new(
        "sherman",
        "panzer-iv; heer-infantry-squad",
        &[(30, 40), (22, 16), (32, 24)],
        |_| {},
    );
    scene.make(&order(Order::Fire));
    let Decision::Shoot(aims) = scene.quick() else { panic!("it held its fire") };
    assert_eq!(aims.len(), 2);
    for aim in aims {
        assert_eq!(aim.target == THEIRS, aim.battery == Battery::Mount(0), "{aim:?}");
    }
}

/// Side A's lead in one thing that `strong` counts, once side B has acted.
fn lead(fact: Fact, layout: Layout) -> f32 {
    let game = layout.turn(2).ordered(B, Order::Fire).start();
    BoltAction::appraise(&game.0.setup, &game.0.state, &mut Default::default()).unwrap().facts
        [fact as usize]
}

#[test]
fn bots_count_every_order_test_and_re_roll() {
    type Change = fn(Layout) -> Layout;
    let obeys = |unsure: Change| {
        // The commissar has acted, and is out of range unless he is moved up.
        let layout = || {
            let layout = duel(RIFLES, "tiger-i", 15).a("commissar", 5, 70);
            layout.set(UnitId(2), |it| it.order = Some(Order::Down))
        };
        36.0 * lead(Fact::YetToAct, unsure(layout())) / lead(Fact::YetToAct, layout())
    };
    let cases: [(Change, f32); 4] = [
        (|it| it.with(A, Trait::Shirkers), 30.0),
        (|it| it.placed(A, Place::Reserve), 26.0),
        (|it| it.switch("tiger-fear", true).with(B, Trait::TigerFear), 26.0),
        (
            |it| {
                it.with(A, Trait::Shirkers)
                    .set(UnitId(2), |it| it.stand_at([Point::new(30 * INCH, 64 * INCH)]))
            },
            35.0,
        ),
    ];
    for (unsure, in_36) in cases {
        assert!((obeys(unsure) - in_36).abs() < 1e-3, "{} for {in_36}", obeys(unsure));
    }
}

#[test]
fn bots_rate_a_gun_by_the_damage_table_in_force() {
    let fire = |result: DamageResult| {
        let layout = duel("heavy-at-gun", "ho-ki", 20).refit(move |draft| {
            draft.tables.full_damage.fill(result);
            draft.tables.superficial_damage.fill(result);
        });
        lead(Fact::Fire, layout)
    };
    // It hits on 3+ and damages on 2+. The bots count a pin as 0.07 of a kill.
    let pin = 0.07;
    let ratio = fire(DamageResult::KnockedOut) / fire(DamageResult::CrewStunned);
    assert!((ratio - (5.0 / 6.0 + pin) / pin).abs() < 1e-2, "{ratio}");
}

#[test]
fn quick_spends_a_suicide_team_on_a_tank_but_not_on_a_car() {
    let decision = |vehicle| {
        let mut scene = Scene::new("suicide-at-team", vehicle, &[(30, 36), (30, 29)], |it| {
            it.units[1].order = Some(Order::Fire);
        });
        scene.quick()
    };
    let assault = Decision::Assault { unit: OURS, target: THEIRS };
    assert_eq!(decision("panther"), assault);
    assert_ne!(decision("car"), assault);
}

#[test]
fn quick_mounts_tank_riders_who_have_far_to_go() {
    let units = "tank-rider-squad; t-34-76";
    let at = [(4, 46), (7, 42), (60, 1)];
    let mut scene = Scene::new(units, "heer-infantry-squad", &at, |it| {
        it.objectives = vec![Objective::at(Point::new(60 * INCH, 10 * INCH))];
    });
    scene.make(&order(Order::Run));
    scene.quick();
    assert_eq!(scene.state.position.units[0].place, Place::Aboard(UnitId(1)));
}

#[test]
fn quick_sends_an_officer_for_the_marker_only_when_time_is_short() {
    let carrier = |turns: u8| {
        let mission = format!("battle = 'top-secret', turns = {turns}");
        let armies = ["platoon-commander; infantry-squad", "heer-infantry-squad"];
        let mut scene = Scene::in_mission(&mission, armies, &[(36, 33), (36, 46), (2, 1)], |it| {
            it.objectives = vec![Objective::at(Point::new(36 * INCH, 24 * INCH))];
            it.units[1].order = Some(Order::Fire);
        });
        if matches!(scene.quick(), Decision::Order { order, .. } if order.moves()) {
            scene.quick();
        }
        scene.state.position.objectives[0].carrier
    };
    assert_eq!(carrier(7), Some(OURS));
    assert_eq!(carrier(12), None);
}

#[test]
fn quick_closes_in_for_kills_until_it_is_winning() {
    let distance = |arrange| {
        let armies = [SQUAD, "light-mortar; platoon-commander; platoon-commander"];
        let at = [(30, 46), (30, 3), (2, 1), (68, 1)];
        let mut scene = Scene::in_mission("battle = 'seek-and-destroy'", armies, &at, arrange);
        if matches!(scene.quick(), Decision::Order { order, .. } if order.moves()) {
            scene.quick();
        }
        scene.state.board(&scene.setup).gap(OURS, THEIRS) / INCH
    };
    let level = distance(|_| {});
    let winning = distance(|it| {
        for unit in it.units.iter_mut().skip(2) {
            unit.place = Place::Destroyed;
            unit.models.clear();
        }
    });
    assert!(level < 34 && winning > 36, "{level} and {winning}");
}

#[test]
fn quick_keeps_most_officers_alive_for_three_turns_and_lays_some_smoke() {
    let (mut officers, mut lost, mut screens) = (0, 0, 0);
    for scenario in BoltAction::SCENARIOS {
        let setup = &BoltAction::set_up(scenario.text, &[]).unwrap();
        for seed in 0..8 {
            let game = bot_game::<BoltAction>(setup, BySide::from_fn(|_| Bot::Quick), seed);
            let game: Vec<_> = game.take_while(|it| it.1.position.turn <= 3).collect();
            let board = game[game.len() - 1].1.board(setup);
            for unit in setup.unit_ids().filter(|&it| setup.profile(it).command.is_some()) {
                officers += 1;
                lost += u32::from(!board.is_in_play(unit));
            }
            let smokes =
                game.iter().filter(|it| matches!(it.0, Input::Decision(_, Decision::Smoke(_))));
            screens += smokes.count();
        }
    }
    assert!(3 * lost < officers, "{lost} of {officers}");
    assert!(screens >= 8, "{screens}");
}
