//! What each line of the battle report says, for programs.

use sandtable_core::Facts;
use serde_json::{Map, Value, json};

use crate::model::Setup;
use crate::play::Event;

/// An event's own fields, with a card given by its id. No event holds a secret of the enemy's.
pub fn facts(setup: &Setup, event: &Event) -> Facts {
    let mut fields: Map<String, Value> =
        serde_json::from_value(json!(event)).expect("an event is a table of fields");
    fields.retain(|_, value| !value.is_null());
    let [actor, target] =
        ["actor", "target"].map(|field| Some(fields.remove(field)?.as_u64()? as u16));
    let kind = fields.remove("event").unwrap_or_default();
    let kind = kind.as_str().expect("an event is tagged with its kind");
    let facts = Facts { actor, target, result: fields.into_iter().collect(), ..Facts::new(kind) };
    match *event {
        Event::Draw { card, .. } | Event::Play { card, .. } => {
            facts.with("card", &setup.card(card).id)
        }
        Event::Fire { targets, .. } if targets.iter().count() == 1 => {
            Facts { target: targets.iter().next().map(|unit| unit.0.into()), ..facts }
        }
        _ => facts,
    }
}
