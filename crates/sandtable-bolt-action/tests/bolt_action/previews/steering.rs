//! Moves go where they are sent, and a vehicle's reach is where they can.

use sandtable_bolt_action::BoltAction;
use sandtable_bolt_action::model::{INCH, Length, Order, Point, polygon};
use sandtable_bolt_action::plan::Planner;
use sandtable_bolt_action::play::Trip;
use sandtable_core::{Content, Lane, Stream};

use crate::umpire::*;

fn planner(game: &Game, order: Order) -> Planner<'_> {
    Planner::new(game.board(), Trip::ordered(A, order), false)
}

fn miss(planner: &Planner, goal: Point) -> Length {
    let movement = planner.search_toward(goal);
    movement.map_or(Length::MAX, |it| {
        planner.course().check(&it).unwrap();
        goal.distance(Point::centre_of(it.ends()))
    })
}

fn is_in(reach: &[Vec<Point>], at: Point) -> bool {
    reach.iter().filter(|outline| polygon::contains(outline, at)).count() % 2 == 1
}

/// A vehicle among a friend, a road and random obstacles by its own table edge.
fn thicket(vehicle: &str, is_coming_on: bool, stream: &mut Stream) -> Game {
    let mut layout = duel(vehicle, RIFLES, 40).a(RIFLES, stream.between(34, 40), 64);
    let road = [[30.0, 72.0], [30.0, 60.0], [stream.between(10, 50).into(), 40.0]];
    layout = layout.terrain("road", &road);
    for kind in ["building", "woods", "water", "building", "woods"] {
        let (x, y) = (stream.between(14, 44), stream.between(46, 66));
        // The vehicle's own place is kept clear.
        if is_coming_on || !((22..33).contains(&x) && y > 54) {
            layout = layout.area(kind, [x, y, x + 5, y + 4]);
        }
    }
    if is_coming_on { layout.placed(A, Place::FirstWave) } else { layout }.start()
}

#[test]
fn a_vehicle_gets_wherever_waypoints_could_take_it() {
    let mut stream = Stream::new(1, 0, Lane::Setup);
    let mut driven = 0;
    for case in 0..48 {
        let game = thicket(["m4-sherman", "m8-greyhound"][case % 2], case % 4 < 2, &mut stream);
        let planner = planner(&game, if case % 3 == 0 { Run } else { Advance });
        let Planner::Vehicle(driver) = &planner else { panic!("it is a vehicle") };
        for _ in 0..12 {
            let mut at =
                if case % 4 < 2 { point(stream.between(14, 48), 68) } else { point(30, 61) };
            let waypoints = [0; 3].map(|_| {
                let aside = stream.between(-7 * INCH, 7 * INCH);
                at = at + Point::new(aside, stream.between(-7 * INCH, 2 * INCH));
                at
            });
            let Some(steered) = driver.along(&waypoints) else { continue };
            let goal = Point::centre_of(steered.ends());
            let missed = miss(&planner, goal);
            assert!(missed <= INCH, "case {case}: {missed} short of {:?}", steered.paths);
            driven += 1;
        }
    }
    assert!(driven > 200, "only {driven} of the waypoints were legal");
}

#[test]
fn units_coming_on_go_round_a_house_by_their_edge() {
    for (unit, goal) in [("m4-sherman", 60.5), ("m8-greyhound", 59.0), (RIFLEMAN, 63.0)] {
        let layout = duel(unit, RIFLES, 40).area("building", [28, 65, 32, 69]);
        let game = layout.placed(A, Place::FirstWave).start();
        assert_eq!(miss(&planner(&game, Run), point(30, goal)), 0, "{unit}");
    }
}

#[test]
fn a_vehicles_reach_is_where_it_can_be_sent() {
    let mut stream = Stream::new(2, 0, Lane::Setup);
    let mut sorts = [0, 0];
    for case in 0..8 {
        let game = thicket(["m4-sherman", "m8-greyhound"][case % 2], false, &mut stream);
        let planner = planner(&game, if case < 4 { Run } else { Advance });
        let reach = planner.reach();
        let edges = || reach.iter().flat_map(|outline| polygon::edges(outline));
        for _ in 0..40 {
            let goal = point(stream.between(16, 44), stream.between(46, 71));
            if edges().any(|edge| edge.passes_within(INCH, goal)) {
                continue;
            }
            let is_inside = is_in(&reach, goal);
            assert_eq!(miss(&planner, goal) == 0, is_inside, "case {case}: {goal:?}");
            sorts[usize::from(is_inside)] += 1;
        }
    }
    assert!(sorts.iter().all(|&count| count > 20), "{sorts:?}");
}

#[test]
fn a_vehicle_sent_beyond_its_reach_stops_at_about_the_nearest_place_in_it() {
    let mut stream = Stream::new(3, 0, Lane::Setup);
    for case in 0..12 {
        let game = thicket(["m4-sherman", "m8-greyhound"][case % 2], false, &mut stream);
        let planner = planner(&game, if case < 8 { Run } else { Advance });
        let reach = planner.reach();
        let places = game.0.setup.table.grid(INCH).filter(|&it| is_in(&reach, it));
        let places: Vec<_> = places.filter(|&it| miss(&planner, it) == 0).collect();
        for _ in 0..15 {
            let goal = point(stream.between(10, 50), stream.between(38, 60));
            let least = places.iter().map(|it| it.distance(goal)).min().unwrap();
            let missed = miss(&planner, goal);
            assert!(missed <= least + INCH, "case {case}: {missed} from {goal:?}, not {least}");
        }
    }
}

#[test]
fn a_vehicles_reach_takes_in_ground_that_needs_a_pivot_on_the_way() {
    let game = duel("m8-greyhound", RIFLES, 40).area("building", [32, 58, 36, 66]).start();
    let planner = planner(&game, Run);
    let Planner::Vehicle(driver) = &planner else { panic!("it is a vehicle") };
    let round_the_corner = point(40, 54);
    let straight = driver.along(&[round_the_corner]);
    assert!(straight.is_none_or(|it| it.ends().all(|end| end != round_the_corner)));
    let reach = planner.reach();
    assert_eq!([round_the_corner, point(34, 60)].map(|at| is_in(&reach, at)), [true, false]);
}

#[test]
fn the_meeting_at_the_crossroads_has_two_roads_that_cross() {
    let text = BoltAction::SCENARIOS.iter().find(|it| it.id == "meeting-1000").unwrap().text;
    let setup = BoltAction::set_up(text, &[]).unwrap();
    let crossing = setup.pieces().iter().filter(|piece| piece.contains(setup.table.centre()));
    assert_eq!(crossing.count(), 2);
}
