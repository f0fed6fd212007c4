//! The missions and tables on which two lists are matched.

use sandtable_core::{ListMatches, Mission, Scenario};

use crate::content::army;
use crate::content::catalogue::id_of;
use crate::model::rules::RULEBOOK;
use crate::model::{Battle, GAME_ID};

pub const LIST_MATCHES: ListMatches = ListMatches { missions, battlefield, armies };

const LOOKS: [&str; 3] = ["summer", "winter", "desert"];

fn missions() -> Vec<Mission> {
    Battle::ROLLED
        .map(|battle| Mission { id: id_of(battle), title: RULEBOOK.title(battle.rule()) })
        .into()
}

/// The zones and the deployment are rolled for, as players would (BA-MIS-2 and 3).
fn battlefield(mission: &str, seed: u32) -> String {
    let look = LOOKS[seed as usize % LOOKS.len()];
    toml::toml! {
        game = GAME_ID

        [mission]
        battle = mission
        zones = "roll"
        deployment = "roll"
        seed = seed

        [table]
        look = look
        seed = seed
    }
    .to_string()
}

fn armies() -> Vec<Scenario> {
    army::BUILT_IN.iter().map(|ready| Scenario { id: ready.id, text: ready.text }).collect()
}
