//! Properties of measuring and of sight.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sandtable_bolt_action::model::{Body, Facing, Hull, INCH, Point, sift};

use crate::umpire::{A, B, Layout, RIFLES};

fn points() -> impl Strategy<Value = Point> {
    (0..72 * INCH, 0..72 * INCH).prop_map(|(x, y)| Point::new(x, y))
}

fn bodies() -> impl Strategy<Value = Body> {
    let hull = |(centre, heading)| {
        Body::from(Hull { centre, facing: Facing::compass(heading), length: 4500, width: 2000 })
    };
    let base = |centre| Body::Round { centre, radius: INCH / 2 };
    prop_oneof![points().prop_map(base), (points(), 0..24usize).prop_map(hull)]
}

fn rectangles() -> impl Strategy<Value = [u8; 4]> {
    (1..55u8, 20..45u8, 2..15u8, 2..6u8).prop_map(|(x, y, wide, deep)| [x, y, x + wide, y + deep])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1944),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_whole_range_is_measured_exactly_on_the_slant(from in points(), m in 2..200i32, n in 1..200i32) {
        let (to, range) = (from + Point::new(m * m - n * n, 2 * m * n), m * m + n * n);
        prop_assert_eq!(from.distance(to), range);
        prop_assert!(from.is_within(range, to) && !from.is_within(range - 1, to));
    }

    #[test]
    fn a_gap_is_the_same_from_either_end_and_is_the_least_range_that_reaches(one in bodies(), other in bodies()) {
        let gap = one.gap(other);
        prop_assert_eq!(gap, other.gap(one));
        prop_assert!(one.is_within(gap, other) && !one.is_within(gap - 1, other));
    }

    #[test]
    fn a_distance_is_the_least_whole_length_that_reaches(from in points(), to in points()) {
        let distance = from.distance(to);
        prop_assert!(from.is_within(distance, to) && !from.is_within(distance - 1, to));
    }

    #[test]
    fn sifting_finds_what_a_filter_does(wanted in prop::collection::vec(any::<bool>(), 0..200)) {
        prop_assert!(sift(&wanted, |_, &it| it).eq((0..wanted.len()).filter(|&it| wanted[it])));
    }

    #[test]
    fn a_step_toward_a_point_never_overshoots_its_length(from in points(), goal in points(), length in 0..24 * INCH) {
        prop_assert!(from.is_within(length, from.toward(goal, length)));
    }

    #[test]
    fn sight_between_men_is_mutual(
        (a, b) in (1..60u8, 1..60u8),
        (woods, hill, building) in (rectangles(), rectangles(), rectangles()),
        (depth, tank) in (18..52u8, 2..70u8),
    ) {
        let layout = Layout::default().a(RIFLES, a, 60).b(RIFLES, b, depth).a("sherman", tank, 54);
        let game = layout.area("woods", woods).area("hill", hill).area("building", building).start();
        prop_assert_eq!(game.board().sees(A, B), game.board().sees(B, A));
    }
}
