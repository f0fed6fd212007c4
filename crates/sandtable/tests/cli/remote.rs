//! Remote play of the real games: their secrets, standing orders and table dice.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Player, Server, first_choice};

/// A server on which every game has the same dice, so that two can be compared.
struct Club {
    server: Server,
    data: TempDir,
}

impl Club {
    fn new() -> Club {
        let data = TempDir::new().unwrap();
        Club { server: Server::start("serve --port 0", data.path()), data }
    }

    fn game(&self, scenario: &str) -> [Player; 3] {
        let players = Player::remote(&self.server.host, scenario).unwrap();
        let database = rusqlite::Connection::open(self.data.path().join("sandtable.db")).unwrap();
        database.execute("UPDATE games SET seed = 1944", []).unwrap();
        players
    }
}

/// Takes the first choice of whoever is asked, until `stop` holds for their update or nobody is.
fn play_until(players: &[Player], mut stop: impl FnMut(&Player, &Value) -> bool) {
    loop {
        let opened = players[..2].iter().map(|player| (player, player.open().unwrap()));
        match opened.into_iter().find(|(_, update)| first_choice(update).is_some()) {
            Some((player, update)) if !stop(player, &update) => {
                player.decide(&update, first_choice(&update).unwrap()).unwrap()
            }
            _ => return,
        };
    }
}

/// All that `player` can get from the server, but for the revision, which is scrambled.
fn all_told(player: &Player, queries: &[Value]) -> Vec<Value> {
    let mut opened = player.post("open?seen=0", Value::Null).unwrap();
    opened["update"]["revision"].take();
    let passages = 0..=opened["update"]["log"].as_array().unwrap().len() + 1;
    let routes =
        passages.map(|it| format!("pictures/{it}")).chain(["record", "debrief"].map(String::from));
    let mut told: Vec<_> = routes.map(|it| json!(player.try_to("GET", &it, Value::Null))).collect();
    told.extend(queries.iter().map(|query| player.post("ask", query.clone()).unwrap()));
    told.push(opened);
    told
}

#[test]
fn nobody_else_can_tell_by_which_edge_a_unit_outflanks() {
    let club = Club::new();
    let told = |edge: &str| {
        let players = club.game("meeting-1000");
        play_until(&players, |_, update| {
            update["viewer"] == "a" && update["picture"]["scene"]["task"]["task"] == "muster"
        });
        let update = players[0].open().unwrap();
        let unit = &update["picture"]["scene"]["task"]["units"][0];
        let muster = json!({ "muster": { "reserves": [[unit, edge]], "aboard": [] } });
        players[0].decide(&update, &muster).unwrap();
        play_until(&players, |_, update| update["picture"]["scene"]["task"]["task"] == "order");
        players.map(|player| all_told(&player, &[json!({ "ask": "unit", "unit": unit })]))
    };
    let (left, right) = (told("left"), told("right"));
    assert!(left[0] != right[0], "the side that outflanks knows");
    assert!(left[1..] == right[1..]);
}

#[test]
fn nobody_else_can_tell_what_is_concealed_nor_whether_a_set_up_or_an_order_was_changed() {
    let club = Club::new();
    let told = |is_changed: bool| {
        let [a, b, spectator] = club.game("fortified-line");
        play_until(&[a.clone(), b.clone()], |_, update| update["viewer"] == "b");
        let mut events = a.events();
        events.next();
        let mut set_up = first_choice(&b.open().unwrap()).unwrap()["deploy"].clone();
        let decide = |decision| b.decide(&b.open().unwrap(), &decision).unwrap();
        if is_changed {
            let units = set_up["units"].as_array_mut().unwrap();
            let mut concealed: Vec<_> =
                units.iter_mut().filter(|it| it["concealed"] == true).collect();
            let [.., one, other] = &mut concealed[..] else { panic!("too few are concealed") };
            for secret in ["figures", "specialization"] {
                std::mem::swap(&mut one[secret], &mut other[secret]);
            }
            let order = json!({ "orders": { "units": [one["unit"]], "order": "never" } });
            decide(json!({ "arrange": set_up }));
            decide(order);
        }
        let while_waiting = all_told(&a, &[]);
        decide(json!({ "deploy": set_up }));
        let mut next_event = events.next().unwrap();
        next_event["revision"].take();
        (
            all_told(&b, &[]),
            [while_waiting, vec![next_event], all_told(&a, &[]), all_told(&spectator, &[])],
        )
    };
    let (changed, as_suggested) = (told(true), told(false));
    assert!(changed.0 != as_suggested.0, "the side that conceals knows");
    for (index, (one, other)) in changed.1.iter().zip(&as_suggested.1).enumerate() {
        assert!(one == other, "part {index} differs");
    }
}

/// Plays a game in which both sides give `order` for every occasion that takes it. Returns the
/// rules of the reactions that they were asked about all the same, and the record's decisions.
fn under_orders(club: &Club, scenario: &str, order: Option<&str>) -> (BTreeSet<String>, String) {
    let players = club.game(scenario);
    let occasions = players[0].post("open", Value::Null).unwrap()["occasions"].take();
    let given = occasions.as_array().unwrap().iter().filter_map(|occasion| {
        let order = if occasion["id"] == "other" { order.and(Some("suggested")) } else { order };
        Some((occasion["id"].as_str().unwrap().to_owned(), json!(order?)))
    });
    let given = Value::Object(given.collect());
    players[..2].iter().for_each(|player| _ = player.post("orders", given.clone()).unwrap());
    assert_eq!(players[2].open().unwrap()["orders"], json!({}));
    let mut asked = BTreeSet::new();
    play_until(&players, |_, update| {
        let prompt = &update["picture"]["prompt"];
        asked.extend((prompt["reaction"] == true).then(|| prompt["rule"].to_string()));
        false
    });
    let record = players[0].get("record").unwrap();
    let inputs =
        record["inputs"].as_array().unwrap().iter().map(|step| &step["input"]["decision"][1]);
    (asked, json!(Vec::from_iter(inputs)).to_string())
}

#[test]
fn standing_orders_answer_every_reaction_as_they_say() {
    let club = Club::new();
    let (asked, as_suggested) = under_orders(&club, "bulge", None);
    assert!(!asked.is_empty());
    assert_eq!(under_orders(&club, "bulge", Some("suggested")), (BTreeSet::new(), as_suggested));
    for (order, goes_down) in [("always", true), ("never", false)] {
        let (asked, decisions) = under_orders(&club, "bulge", Some(order));
        assert_eq!((asked, decisions.contains(",\"down\",")), (BTreeSet::new(), goes_down));
    }
    let (asked, decisions) = under_orders(&club, "crossroads", Some("never"));
    assert!(
        asked.is_empty() && decisions.contains("hold-fire") && !decisions.contains("{\"op-fire\"")
    );
}

#[test]
fn a_player_is_shown_what_their_standing_orders_answered_in_their_absence() {
    let club = Club::new();
    let [a, b, _] = club.game("bulge");
    b.post("orders", json!({ "BA-SHOOT-3": "always" })).unwrap();
    let mut seen = 0;
    play_until(&[a, b.clone()], |_, update| {
        if update["viewer"] == "b" {
            let back = b.post(&format!("open?seen={seen}"), Value::Null).unwrap()["update"].take();
            let passages = back["log"].as_array().unwrap().len();
            assert_eq!(back["frames"].as_array().unwrap().len(), passages - seen);
            seen = passages;
        }
        false
    });
    let record = b.get("record").unwrap();
    let mut inputs = record["inputs"].as_array().unwrap().iter();
    assert!(inputs.any(|step| step["input"]["decision"] == json!(["b", "down"])));
}

#[test]
fn the_record_of_a_conceded_game_replays_as_won() {
    let club = Club::new();
    let players = club.game("bulge");
    play_until(&players, |_, update| update["viewer"] == "b");
    players[0].post("concede", Value::Null).unwrap();
    let record = players[2].get("record").unwrap().to_string();
    let replayed = crate::json(crate::sandtable("replay -").write_stdin(record));
    assert_eq!((&replayed["finished"], &replayed["winner"]), (&json!(true), &json!("b")));
}

#[test]
fn both_games_can_be_played_through_with_real_dice() {
    let club = Club::new();
    for scenario in ["bulge", "crossroads"] {
        let seating =
            json!({ "seats": { "a": "person", "b": { "computer": "quick" } }, "table_dice": true });
        let new = json!({ "source": { "scenario": scenario }, "seating": seating });
        let made = club.server.host.request("POST /api/games", &new).unwrap();
        let player = club.server.game(made["id"].as_str().unwrap());
        for thrown in 0.. {
            let update = player.play_on().unwrap();
            let Some(outcomes) = update["throw"]["outcomes"].as_array() else { break };
            let labels: BTreeSet<_> =
                outcomes.iter().map(|it| it["label"].as_str().unwrap()).collect();
            assert!(labels.len() == outcomes.len() && !labels.contains("Pile 1"), "{labels:?}");
            let rolled = json!({ "reading": outcomes[thrown % outcomes.len()]["reading"] });
            player
                .post("roll", json!({ "revision": update["revision"], "rolled": rolled }))
                .unwrap();
        }
        let replayed = crate::json(
            crate::sandtable("replay -").write_stdin(player.get("record").unwrap().to_string()),
        );
        assert_eq!(replayed["finished"], true);
    }
}
