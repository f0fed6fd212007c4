//! The armies that the two sides of a challenge bring. Each is given as the answers to those
//! questions of the game's form that are about its side.

use sandtable_app::api::{Compose, GameInfo, Offer};
use sandtable_app::{App, Result};
use sandtable_core::{Answers, Control, Field, ListTerms, Problem, Selection, Side};

use super::api::ArmyLimit;

/// What each of the game's ready-made armies was built to.
const READY_MADE_POINTS: u32 = 1000;

/// A custom battle that has its mission and its table.
pub struct Muster<'a> {
    pub app: &'a App,
    pub game: &'a str,
    pub answers: &'a Answers,
    pub rules: &'a Selection,
    pub limit: ArmyLimit,
}

impl Muster<'_> {
    /// The battle with these armies. A ready-made one stands in for a side that has none yet.
    pub fn offer(&self, armies: &[(Side, &Answers)]) -> Result<Offer> {
        let mut answers = Answers::new();
        for side in Side::BOTH {
            match armies.iter().find(|(of, _)| *of == side) {
                Some((_, army)) => answers.extend(self.checked(Some(side), army)?),
                None => answers.extend(self.stand_in(side)?),
            }
        }
        answers.extend(self.checked(None, self.answers)?);
        self.app.compose(self.game, Compose { answers, rules: self.rules.clone() })
    }

    fn stand_in(&self, side: Side) -> Result<Option<(String, String)>> {
        Ok(self.questions(Some(side))?.find_map(|field| match &field.control {
            Control::Choice(choices) => Some((field.key.clone(), choices.first()?.0.clone())),
            _ => None,
        }))
    }

    /// Nobody may answer for the other's side, and an army is held to the limit.
    fn checked(&self, side: Option<Side>, answers: &Answers) -> Result<Answers> {
        let mut lists = Vec::new();
        for (key, answer) in answers {
            let asked = self.questions(side)?.find(|field| field.key == *key);
            let asked = asked.filter(|field| is_shown(field, answers));
            match asked.ok_or_else(|| Problem::new("that is not yours to answer").at(key))?.control
            {
                Control::List => lists.push(answer),
                Control::Choice(_) | Control::Seed | Control::File => {}
            }
        }
        if side.is_some() {
            self.check_army(answers, lists.first().map(|list| list.as_str()))?;
        }
        Ok(answers.clone())
    }

    fn check_army(&self, answers: &Answers, list: Option<&str>) -> Result<()> {
        let ArmyLimit { points, only_legal } = self.limit;
        let refuse = |cause: String| Err(Problem::new(cause).at("your army").into());
        let Some(list) = list else {
            if answers.is_empty() {
                return refuse("choose one".into());
            } else if points < READY_MADE_POINTS {
                return refuse(format!(
                    "a ready-made army counts as {READY_MADE_POINTS} points, and the limit is \
                     {points}; bring a list"
                ));
            }
            return Ok(());
        };
        let terms = ListTerms { rules: self.rules.clone(), ..ListTerms::default() };
        let opened = self.app.lists_of(self.game)?.open(list.as_bytes(), &terms)?;
        let cost = &opened.sheet["points"];
        if cost.as_i64().is_none_or(|cost| cost > points.into()) {
            return refuse(format!("it costs {cost} points, and the limit is {points}"));
        }
        if only_legal && opened.sheet["verdict"] != "legal" {
            let remarks = opened.remarks.join("\n");
            return refuse(format!("this challenge is for legal lists only\n{remarks}"));
        }
        Ok(())
    }

    fn questions(&self, side: Option<Side>) -> Result<impl Iterator<Item = &Field>> {
        let has_armies = |it: &&GameInfo| it.id == self.game && it.has_lists;
        let game = self.app.catalogue()?.iter().find(has_armies);
        let game = game.ok_or_else(|| Problem::new("it has no army lists").at("game"))?;
        Ok(game.form.iter().filter(move |field| side_of(field) == side))
    }
}

/// A question's key is its place in a scenario file, where the sides are `a` and `b`.
fn side_of(field: &Field) -> Option<Side> {
    match field.key.split_once('.')?.0 {
        "a" => Some(Side::A),
        "b" => Some(Side::B),
        _ => None,
    }
}

fn is_shown(field: &Field, answers: &Answers) -> bool {
    let is_met = |(key, among): &(String, Vec<String>)| {
        answers.get(key).is_some_and(|it| among.contains(it))
    };
    field.shown_for.as_ref().is_none_or(is_met)
}
