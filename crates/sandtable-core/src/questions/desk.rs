use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Answer, Oracle, field_name, needed};
use crate::odds::Method;
use crate::{AnyGame, Library, Pack, Problem, Problems, Rejection, Rulebook, Selection, text};

/// Enough for any real file; beyond it, prepared rules are thrown away rather than hoarded.
const MOST_ORACLES: usize = 256;

/// A question, with the fields that every game shares taken out of it.
#[derive(Clone, Debug)]
pub struct Question {
    pub game: String,
    /// It has no data packs: those belong to the [`Desk`].
    pub rules: Selection,
    pub fields: Value,
}

impl Question {
    pub fn new(whole: Value) -> Result<Question, Problem> {
        let Value::Object(mut fields) = whole else {
            let cause = "a question is a table of fields; for several, write one to a line";
            return Err(Problem::new(cause));
        };
        let game = take(&mut fields, "game")?;
        let rules = Selection {
            preset: take(&mut fields, "rules")?,
            with: take(&mut fields, "with")?.unwrap_or_default(),
            without: take(&mut fields, "without")?.unwrap_or_default(),
            packs: Vec::new(),
        };
        Ok(Question { game: needed("game", game)?, rules, fields: fields.into() })
    }

    /// Gives `value` to the field at `path`, such as `target.men`.
    pub fn set(&mut self, path: &str, value: Value) -> Result<(), Problem> {
        let mut field = &mut self.fields;
        for step in path.split('.').map(field_name) {
            if field.is_null() {
                *field = Map::new().into();
            }
            let Value::Object(fields) = field else {
                return Err(Problem::new(format!("there is no `{step}` in that field")).at(path));
            };
            let key = fields.keys().find(|key| field_name(key) == step).cloned().unwrap_or(step);
            field = fields.entry(key).or_insert(Value::Null);
        }
        *field = value;
        Ok(())
    }

    /// Lays the preset and switches of `flags` over the question's own.
    pub fn overrule(&mut self, rulebook: Rulebook, flags: &Selection) -> Result<(), Problem> {
        let rules = &mut self.rules;
        rules.preset = flags.preset.clone().or(rules.preset.take());
        for name in flags.with.iter().chain(&flags.without) {
            let rule = rulebook.switch(name)?.rule;
            let differs = |own: &String| !rulebook.switch(own).is_ok_and(|own| own.rule == rule);
            rules.with.retain(differs);
            rules.without.retain(differs);
        }
        rules.with.extend_from_slice(&flags.with);
        rules.without.extend_from_slice(&flags.without);
        Ok(())
    }
}

fn take<T: for<'a> Deserialize<'a>>(
    fields: &mut Map<String, Value>,
    name: &str,
) -> Result<Option<T>, Problem> {
    let value = fields.remove(name).or_else(|| {
        let key = fields.keys().find(|key| key.eq_ignore_ascii_case(name))?.clone();
        fields.remove(&key)
    });
    let Some(value) = value else { return Ok(None) };
    (Option::deserialize(&value))
        .or_else(|_| text::from_value(&value).map_err(|problem| problem.at(name)))
}

type Key = (String, Option<String>, Vec<String>, Vec<String>);

/// Sends questions to their games, preparing each set of rules only once.
pub struct Desk<'a, G: ?Sized + 'static> {
    library: &'a Library<G>,
    packs: Vec<Pack>,
    oracles: BTreeMap<Key, Rc<dyn Oracle>>,
}

impl<'a, G: AnyGame + ?Sized> Desk<'a, G> {
    pub fn new(library: &'a Library<G>, packs: Vec<Pack>) -> Self {
        Desk { library, packs, oracles: BTreeMap::new() }
    }

    pub fn oracle(&mut self, question: &Question) -> Result<Rc<dyn Oracle>, Problem> {
        let Selection { preset, with, without, .. } = question.rules.clone();
        let key = (question.game.clone(), preset, with, without);
        if let Some(oracle) = self.oracles.get(&key) {
            return Ok(oracle.clone());
        }
        let game = self.library.game(&question.game).map_err(|problem| problem.at("game"))?;
        let on = game.rulebook().select(&question.rules)?;
        let in_one = |problems: Problems| Problem::new(problems.to_string());
        let oracle: Rc<dyn Oracle> = game.oracle(&on, &self.packs).map_err(in_one)?.into();
        if self.oracles.len() == MOST_ORACLES {
            self.oracles.clear();
        }
        self.oracles.insert(key, oracle.clone());
        Ok(oracle)
    }

    pub fn answer(
        &mut self,
        question: &Question,
        method: &mut Method,
    ) -> Result<Answer, Rejection> {
        self.oracle(question)?.answer(&question.fields, method)
    }
}
