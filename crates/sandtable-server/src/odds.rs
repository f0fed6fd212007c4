//! Questions about odds, which belong to no game in progress.

use sandtable_core::odds::Method;
use sandtable_core::questions::{Desk, Question, Sheet};
use sandtable_core::{Library, Pack, Rejection};
use serde_json::{Value, json};

use crate::api::Answered;
use crate::error::Result;

pub fn sheet(library: &Library, game: &str, packs: Vec<Pack>) -> Result<Sheet> {
    let game = library.game(game)?;
    let on = game.rulebook().select(&Default::default())?;
    Ok(game.oracle(&on, &packs)?.sheet()?)
}

pub fn answer(library: &Library, (question, packs): (Value, Vec<Pack>)) -> Result<Answered> {
    match Desk::new(library, packs).answer(&Question::new(question)?, &mut Method::Exact) {
        Ok(answer) => Ok(Answered::Answer(json!(answer))),
        Err(Rejection::Refused(refusal)) => Ok(Answered::Refusal(refusal)),
        Err(other) => Err(other.into()),
    }
}
