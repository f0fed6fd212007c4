use sandtable_core::testing::skirmish::Skirmish;
use sandtable_core::{Game, Pack, Problem};
use serde_json::json;

fn pack(body: &str) -> Pack {
    Pack { name: "ours.toml".into(), text: format!("game = 'Skirmish'\n{body}") }
}

#[test]
fn tables_merge_by_key_and_lists_by_id() {
    let mut data = json!({ "dice": [1, 2], "cars": [{ "id": "jeep", "seats": 3, "speed": 9 }] });
    let body = "dice = [3]\ncars = [{ id = 'bus', seats = 40 }, { id = 'jeep', seats = 4 }]";
    pack(body).apply("skirmish", &mut data, |_| Ok(())).unwrap();
    let cars = json!([{ "id": "jeep", "seats": 4, "speed": 9 }, { "id": "bus", "seats": 40 }]);
    assert_eq!(data, json!({ "dice": [3], "cars": cars }));
}

#[test]
fn a_problem_gets_the_line_of_its_field() {
    let mut data = json!({ "cars": [{ "id": "jeep" }, { "id": "bus" }] });
    let refuse = |_: &_| Err::<(), _>(Problem::new("too many").at("cars[1].seats").into());
    let problems = pack("[[cars]]\nid = 'bus'\nseats = 400").apply("skirmish", &mut data, refuse);
    assert_eq!(problems.unwrap_err().to_string(), "ours.toml, line 4, cars[1].seats: too many");
}

#[test]
fn a_game_that_takes_no_packs_says_so() {
    let problems =
        Skirmish::set_up_with(Skirmish::SCENARIOS[0].text, &[], &[pack("")]).unwrap_err();
    assert_eq!(problems.to_string(), "ours.toml: Skirmish takes no data packs");
}
