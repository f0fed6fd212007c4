//! Who is asking, and what they may ask for. Whatever is not listed here is for the host alone.

use axum::http::Method;
use subtle::ConstantTimeEq;

use crate::api::{Cause, Role};
use crate::error::{Error, Result};
use crate::lobby::new_id;
use crate::store::Store;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    Host,
    /// The holder of a link to the game that the request is about.
    Guest(Role),
}

/// What a request was let in on.
#[derive(Clone)]
pub struct Pass {
    pub caller: Caller,
    key: Option<String>,
}

impl Pass {
    pub const HOST: Pass = Pass { caller: Caller::Host, key: None };

    /// The pass of whoever holds `key`, which must be one of this game's.
    pub fn by_link(store: &Store, id: &str, key: &str) -> Result<Pass> {
        let link = store.links(id)?.into_iter().find(|link| is_same_key(&link.key, key));
        let why = "this link opens no game: it is mistyped, or the host has replaced the link \
                   or deleted the game";
        let link = link.ok_or_else(|| Error::shut_out(Cause::DeadLink, why))?;
        Ok(Pass { caller: Caller::Guest(link.role), key: Some(link.key) })
    }

    /// Checks that its link has not been replaced.
    pub fn confirm(&self, store: &Store, id: &str) -> Result<()> {
        self.key.as_ref().map_or(Ok(()), |key| Pass::by_link(store, id, key).map(drop))
    }
}

/// Who, besides the host, may make a request.
pub enum Door<'a> {
    Anyone,
    /// Whoever has a link to the game with this id.
    Link(&'a str),
    Nobody,
}

pub fn door<'a>(method: &Method, path: &'a str) -> Door<'a> {
    let parts: Vec<_> = path.split('/').skip(1).collect();
    match (method.as_str(), &parts[..]) {
        ("GET" | "HEAD", ["" | "index.html"] | ["assets", _])
        | ("GET", ["api", "access" | "catalogue"])
        | ("POST", ["api", "access"] | ["api", "reference", _]) => Door::Anyone,
        ("GET", ["api", "games", id, "summary" | "record" | "debrief"])
        | ("GET", ["api", "games", id, "pictures", _])
        | ("POST", ["api", "games", id, "open" | "decide" | "roll" | "undo" | "ask" | "hint"])
        | ("POST", ["api", "games", id, "events" | "orders" | "name" | "chat" | "concede"]) => {
            Door::Link(id)
        }
        _ => Door::Nobody,
    }
}

/// 128 random bits.
pub fn new_key() -> Result<String> {
    Ok(new_id()? + &new_id()?)
}

pub fn is_same_key(known: &str, offered: &str) -> bool {
    known.as_bytes().ct_eq(offered.as_bytes()).into()
}
