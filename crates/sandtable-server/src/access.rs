//! Who is asking, and what they may ask for. Whatever is not listed here is for the host alone.

use axum::http::Method;
use sandtable_app::api::{Cause, Role};
use sandtable_app::{Caller, Error, ErrorKind};
use subtle::ConstantTimeEq;

use crate::club::seated;
use crate::error::{HttpError, Result};
use crate::store::{Database, HOST, Holding};

const MEMBER_KEY: &str = "member.";

/// Who made a request. A stranger is none of these.
#[derive(Clone)]
pub enum Asker {
    Host,
    Member {
        id: String,
        key: String,
    },
    /// Only ever in a request about the game whose link has `key`.
    Guest {
        role: Role,
        key: String,
    },
}

impl Asker {
    /// Whoever holds `key`, which must be one of this game's.
    pub fn by_link(store: &Database, game: &str, key: &str) -> Result<Asker> {
        let why = "this link opens no game: it is mistyped, or the host has replaced the link \
                   or deleted the game";
        let role =
            store.role_of(game, key)?.ok_or_else(|| HttpError::denied(Cause::DeadLink, why))?;
        Ok(Asker::Guest { role, key: key.into() })
    }

    pub fn by_member_key(store: &Database, key: &str) -> Result<Asker> {
        let id = key.split('.').nth(1).unwrap_or_default();
        if !store.key_of_member(id)?.is_some_and(|known| is_same_key(&known, key)) {
            let why = "this personal link no longer works: it is mistyped or has been replaced, or \
                       the host has removed the member";
            return Err(HttpError::denied(Cause::NeedsKey, why));
        }
        Ok(Asker::Member { id: id.into(), key: key.into() })
    }

    /// Their id in the club, of which the host is a member too.
    pub fn member(&self) -> Result<&str, Error> {
        match self {
            Asker::Host => Ok(HOST),
            Asker::Member { id, .. } => Ok(id),
            Asker::Guest { .. } => Err(Error::new(ErrorKind::Forbidden, "that is for members")),
        }
    }

    /// What they are in `game`. For a member, a game that is not theirs does not exist.
    pub fn caller_in(&self, store: &Database, game: &str) -> Result<Caller> {
        match self {
            Asker::Guest { role, .. } => Ok(Caller::Guest(*role)),
            // Damage must not keep the host from a game.
            Asker::Host => match store.holding(game, HOST) {
                Ok(Some(Holding::Seat(side))) => Ok(seated(side)),
                _ => Ok(Caller::Host),
            },
            Asker::Member { id, .. } => match store.holding(game, id)? {
                Some(Holding::Whole) => Ok(Caller::Host),
                Some(Holding::Seat(side)) => Ok(seated(side)),
                None => Err(Error::no_such_game().into()),
            },
        }
    }

    /// Checks that their key has not been replaced, nor their part in `game` ended.
    pub fn confirm(&self, store: &Database, game: &str) -> Result<()> {
        match self {
            Asker::Host => Ok(()),
            Asker::Member { key, .. } => {
                Asker::by_member_key(store, key)?.caller_in(store, game).map(drop)
            }
            Asker::Guest { key, .. } => Asker::by_link(store, game, key).map(drop),
        }
    }
}

/// Who may make a request, as well as the host.
#[derive(Clone, Copy)]
pub enum Audience<'a> {
    Anyone,
    /// Whoever has a link to the game with this id, and the members whose game it is.
    Link(&'a str),
    /// Each of them, about their own things.
    Members,
    HostOnly,
}

pub fn audience<'a>(method: &Method, path: &'a str) -> Audience<'a> {
    let parts: Vec<_> = path.split('/').skip(1).collect();
    match (method.as_str(), &parts[..]) {
        ("GET" | "HEAD", ["" | "index.html"] | ["assets", _])
        | ("GET", ["api", "access" | "catalogue"])
        | (
            "POST",
            ["api", "access" | "notices"] | ["api", "reference", _] | ["api", "club", "join"],
        ) => Audience::Anyone,

        ("GET", ["api", "games", id, "summary" | "record" | "debrief"])
        | ("GET", ["api", "games", id, "pictures", _])
        | ("POST", ["api", "games", id, "hint", _] | ["api", "games", id, "coach"])
        | ("POST", ["api", "games", id, "open" | "decide" | "roll" | "undo" | "ask" | "hint"])
        | ("POST", ["api", "games", id, "events" | "orders" | "name" | "chat" | "concede"]) => {
            Audience::Link(id)
        }

        // The app answers these from a store that has nothing but the member's own.
        (_, ["api", "files" | "offers" | "compose" | "numbers" | "odds" | "position", ..])
        | (_, ["api", "lists" | "packs" | "scenarios" | "companions" | "archive", ..])
        | (_, ["api", "editor" | "workshop", ..])
        | ("GET" | "POST", ["api", "games"])
        | ("DELETE", ["api", "games", _])
        | ("POST", ["api", "games", _, "branch"])
        | ("GET", ["api", "games", _, "positions", _] | ["api", "club"])
        | ("POST", ["api", "club", "name" | "key" | "challenges"])
        | ("GET" | "POST" | "DELETE", ["api", "club", "challenges", _]) => Audience::Members,

        _ => Audience::HostOnly,
    }
}

pub fn entropy() -> Result<u64, Error> {
    getrandom::u64().map_err(|why| Error::internal(format_args!("no random numbers: {why}")))
}

/// 64 random bits.
pub fn new_id() -> Result<String, Error> {
    Ok(format!("{:016x}", entropy()?))
}

/// 128 random bits.
pub fn new_key() -> Result<String, Error> {
    Ok(new_id()? + &new_id()?)
}

/// It names its member, so that it can be found without comparing keys in the database.
pub fn new_member_key(member: &str) -> Result<String, Error> {
    Ok(format!("{MEMBER_KEY}{member}.{}", new_key()?))
}

pub fn is_member_key(offered: &str) -> bool {
    offered.starts_with(MEMBER_KEY)
}

pub fn is_same_key(known: &str, offered: &str) -> bool {
    known.as_bytes().ct_eq(offered.as_bytes()).into()
}
