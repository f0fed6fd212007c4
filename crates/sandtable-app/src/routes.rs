//! Every request that needs no game in memory, for both hosts. Who may make it is the host's affair.

use std::str::FromStr;

use sandtable_core::{Problem, text};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{App, Error, ErrorKind, Result};

impl App {
    /// The reply in JSON. `path` is what follows `/api/`.
    pub fn answer(&self, method: &str, path: &str, body: &[u8]) -> Result<String> {
        match (method, &Vec::from_iter(path.split('/'))[..]) {
            ("GET", ["catalogue"]) => json(self.catalogue()?),
            ("POST", ["files"]) => json(self.read_file(body)?),
            ("POST", ["offers"]) => json(self.offer(parse(body)?)?),
            ("POST", ["compose", game]) => json(self.compose(game, parse(body)?)?),
            ("POST", ["reference", game]) => json(self.reference(game, &parse(body)?)?),
            ("POST", ["numbers", game]) => json(self.numbers(game, parse(body)?)?),

            ("POST", ["odds"]) => json(self.odds(parse(body)?)?),
            ("POST", ["odds", game]) => json(self.odds_sheet(game, parse(body)?)?),

            ("GET", ["lists", game]) => json(self.store.lists(game)?),
            ("POST", ["lists", game]) => json(self.save_list(game, parse(body)?)?),
            ("POST", ["lists", game, "menu"]) => json(self.list_menu(game, parse(body)?)?),
            ("POST", ["lists", game, "open"]) => json(self.open_list(game, parse(body)?)?),
            ("DELETE", ["lists", game, id, at]) => json(self.delete_list(game, id, number(at)?)?),

            ("GET", ["packs", game]) => json(self.packs(game)?),
            ("POST", ["packs", game]) => json(self.save_pack(game, parse(body)?)?),
            ("DELETE", ["packs", game, id, at]) => json(self.delete_pack(game, id, number(at)?)?),

            ("GET", ["scenarios", game]) => json(self.scenarios(game)?),
            ("POST", ["scenarios", game]) => json(self.save_scenario(game, parse(body)?)?),
            ("DELETE", ["scenarios", game, id, at]) => {
                json(self.delete_scenario(game, id, number(at)?)?)
            }

            ("GET", ["companions", game]) => json(self.companions(game)?),
            ("POST", ["companions", game]) => json(self.start_companion(game, parse(body)?)?),
            ("GET", ["companions", game, id]) => json(self.open_companion(game, id)?),
            ("POST", ["companions", game, id, "enter"]) => {
                json(self.enter_in_companion(game, id, parse(body)?)?)
            }
            ("DELETE", ["companions", game, id, at]) => {
                json(self.delete_companion(game, id, number(at)?)?)
            }

            ("POST", ["editor", "open"]) => json(self.open_scenario(parse(body)?)?),
            ("GET", ["editor", game, "blank"]) => json(self.blank_scenario(game)?),
            ("POST", ["editor", game, "palette"]) => json(self.palette(game, parse(body)?)?),
            ("POST", ["editor", game, "judge"]) => json(self.judge_scenario(game, parse(body)?)?),
            ("POST", ["editor", game, "side"]) => json(self.side_of_list(game, parse(body)?)?),

            ("POST", ["workshop", "rules"]) => json(self.rules_in(parse(body)?)?),
            ("POST", ["workshop", game, "menus"]) => json(self.menus(game, parse(body)?)?),
            ("POST", ["workshop", game, "edit"]) => json(self.edit_pack(game, parse(body)?)?),
            ("POST", ["workshop", game, "review"]) => json(self.review_pack(game, parse(body)?)?),
            ("POST", ["workshop", game, "odds"]) => json(self.typical_odds(game, parse(body)?)?),

            ("POST", ["position"]) => json(self.arrange(parse(body)?)?),
            ("POST", ["position", "hint"]) => json(self.position_hint(parse(body)?)?),
            ("POST", ["position", "play-out"]) => json(self.play_out(parse(body)?)?),

            ("GET", ["archive"]) => json(self.contents()?),
            ("POST", ["archive", "export"]) => json(self.export(parse(body)?)?),
            ("POST", ["archive", "import"]) => json(self.import(parse(body)?)?),

            ("GET", ["lab", "stock", game]) => json(self.built_ins(game)?),
            _ => Err(no_such_route(method, path)),
        }
    }
}

pub fn no_such_route(method: &str, path: &str) -> Error {
    Error::new(ErrorKind::NotFound, format_args!("{method} /api/{path}: there is no such route"))
}

/// Reads a request's body.
pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let json = str::from_utf8(body).map_err(|_| Problem::new("it is not UTF-8"));
    Ok(json.and_then(text::from_json).map_err(|problem| problem.at("the request"))?)
}

/// Reads a part of a request's address.
pub fn number<T: FromStr>(part: &str) -> Result<T> {
    Ok(part.parse().map_err(|_| Problem::new(format!("`{part}` is not a number")))?)
}

pub fn json(reply: impl Serialize) -> Result<String> {
    serde_json::to_string(&reply).map_err(Error::internal)
}
