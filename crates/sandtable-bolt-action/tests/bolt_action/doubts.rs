//! What a scenario is allowed, but is warned of.

use sandtable_bolt_action::content::scenario::{BUILT_IN, doubts, read};

const EVEN: &str = "game = 'bolt-action'\na.army = 'us-1000'\nb.army = 'germany-1000'\n";
const HOUSE: &str = "{ kind = 'building', points = [[20, 20], [28, 20], [28, 26], [20, 26]] }";

fn said_of(scenario: &str) -> String {
    doubts(&read(scenario, &[]).unwrap()).to_string()
}

#[test]
fn a_piece_through_a_building_is_doubted_and_one_up_to_its_wall_is_not() {
    let through = "table.terrain[1]: it runs through a building, and has no effect inside";
    for (kind, points, doubt) in [
        ("hedge", "[10, 23], [40, 23]", through),
        ("wall", "[22, 23], [26, 23]", through),
        ("road", "[24, 0], [24, 48]", through),
        (
            "bunker",
            "[24, 22], [30, 22], [30, 28], [24, 28]",
            "table.terrain[1]: it overlaps a building",
        ),
        ("hedge", "[10, 23], [20.3, 23]", ""),
        ("wall", "[10, 20], [40, 20]", ""),
        ("building", "[28, 20], [34, 20], [34, 26], [28, 26]", ""),
        ("hill", "[15, 15], [35, 15], [35, 30], [15, 30]", ""),
    ] {
        let table =
            format!("table.terrain = [{HOUSE}, {{ kind = '{kind}', points = [{points}] }}]");
        assert_eq!(said_of(&format!("{EVEN}{table}")), doubt, "{kind} at {points}");
    }
}

#[test]
fn uneven_sides_are_doubted() {
    let squads = |count| "{ unit = 'us/infantry-squad', quality = 'regular' },".repeat(count);
    let battle = |a, b| {
        format!("game = 'bolt-action'\na.units = [{}]\nb.units = [{}]", squads(a), squads(b))
    };
    assert_eq!(said_of(&battle(4, 5)), "");
    assert_eq!(said_of(&battle(3, 4)), "the sides are uneven, at 180 points against 240");
    assert_eq!(said_of(&battle(4, 3)), "the sides are uneven, at 240 points against 180");
}

#[test]
fn no_built_in_or_generated_table_is_doubted() {
    let generated = (0..30).map(|seed| format!("{EVEN}table.seed = {seed}"));
    for scenario in BUILT_IN.iter().map(|it| it.text.to_owned()).chain(generated) {
        let said = said_of(&scenario);
        assert!(!said.contains("terrain"), "{said}\n{scenario}");
    }
}
