//! Telling players that it is their move: their browsers ask, and a webhook is told.

mod announcer;
mod plain_text;
mod webhook;

use std::collections::BTreeMap;

use sandtable_app::{Caller, Result};
use sandtable_core::Problem;

pub use self::announcer::{Announcer, announce, announce_until_stopped};
pub use self::plain_text::is_invisible;
pub use self::webhook::Webhook;
use crate::access::Asker;
use crate::club::api::{HeldLink, Notice};
use crate::club::seated;
use crate::host_key::HostKey;
use crate::live_games::LiveGames;
use crate::store::{Holding, Turn};

const MOST_LINKS: usize = 100;

/// What waits for `asker`, and for the holder of `links`. A dead link has nothing.
pub fn waiting(
    all: &LiveGames,
    signer: &HostKey,
    asker: Option<&Asker>,
    links: Vec<HeldLink>,
) -> Result<Vec<Notice>> {
    if links.len() > MOST_LINKS {
        return Err(Problem::new(format!("ask about at most {MOST_LINKS} links")).into());
    }
    let database = &all.database;
    let mut turns = Vec::new();
    for HeldLink { id, key } in links {
        if let Some(side) = database.role_of(&id, &key)?.and_then(|role| role.side()) {
            turns.extend(database.turn(&id, side)?);
        }
    }
    if matches!(asker, Some(Asker::Host)) {
        turns.extend(database.turns()?.into_iter().filter(|turn| turn.is_hosts));
    }
    let mut notices = Vec::new();
    if let Some(member) = asker.and_then(|asker| asker.member().ok()) {
        for (id, holding) in database.holdings(member)? {
            if let Holding::Seat(side) = holding {
                turns.extend(database.turn(&id, side)?);
            }
        }
        let names = names(all)?;
        let challenges = database.challenges()?.into_iter();
        for it in challenges.filter(|it| it.opponent.is_some() && it.is_open_to(member)) {
            let challenger = names.get(&it.challenger).map_or("A member", String::as_str);
            let text = format!("{challenger} challenges you: {}", it.title);
            notices.push(Notice { id: it.id, game: None, text, is_seen: false });
        }
    }
    for turn in turns {
        // A turn's number would tell how many secret decisions came before it.
        let id = signer.disguise(&format!("{} {} {}", turn.game, turn.side, turn.number));
        if notices.iter().all(|notice| notice.id != id) {
            let text = format!("Your move against {}: {}", turn.opponent, turn.title);
            notices.push(Notice { id, is_seen: is_seen(all, &turn), game: Some(turn.game), text });
        }
    }
    Ok(notices)
}

/// A page that is hidden gives up its stream, so a seat that has one is on somebody's screen.
fn is_seen(all: &LiveGames, turn: &Turn) -> bool {
    let is_open = |caller| all.streams.is_open(&turn.game, caller);
    is_open(seated(turn.side)) || (turn.is_hosts && is_open(Caller::Host))
}

/// By id.
fn names(all: &LiveGames) -> Result<BTreeMap<String, String>> {
    Ok(all.database.members()?.into_iter().map(|member| (member.id, member.name)).collect())
}
