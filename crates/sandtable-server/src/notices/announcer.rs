//! What the webhook is told, and when. It works from the database on a thread of its own, so no game
//! ever waits for it.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use sandtable_app::Result;
use sandtable_core::Side;

use super::plain_text::plain;
use super::{Webhook, is_seen, names};
use crate::club::api::Challenge;
use crate::live_games::LiveGames;
use crate::store::Turn;
use crate::{Server, lock};

// docs/club.md states these figures.
const ROUND: Duration = Duration::from_secs(5);
/// How long a move must have waited, with its player away.
const QUIET: Duration = Duration::from_secs(2 * 60);
/// Between two notices to one player about one game.
const REST: Duration = Duration::from_secs(30 * 60);
/// Between two messages. It doubles with each failure.
const GAP: Duration = Duration::from_secs(60);
const MOST_DOUBLINGS: u32 = 6;
/// So that setting a webhook does not announce every game that was ever left unfinished.
const OLDEST_TURN_SECONDS: i64 = 7 * 24 * 60 * 60;
/// A line has at most 200 characters, and Discord takes 2,000.
const MOST_LINES: usize = 8;

#[derive(Default)]
pub struct Announcer {
    /// Held for a whole round, so no request may take it.
    memory: Mutex<Memory>,
    /// Why the last post failed, and how many have in a row.
    trouble: Mutex<Option<(String, u32)>>,
}

#[derive(Default)]
struct Memory {
    /// The turn that each seat is in, and since when its player has been away from it.
    away: BTreeMap<Seat, (u32, Instant)>,
    told: BTreeMap<Seat, Instant>,
    posted: Option<Instant>,
}

type Seat = (String, Side);

impl Announcer {
    pub fn trouble(&self) -> Option<String> {
        lock(&self.trouble).as_ref().map(|(why, _)| why.clone())
    }

    /// Remembers how a post went.
    pub fn note(&self, posted: Result<(), String>) {
        let mut trouble = lock(&self.trouble);
        let failures = trouble.as_ref().map_or(0, |(_, failures)| *failures);
        *trouble = posted.err().map(|why| (why, failures.saturating_add(1)));
    }

    fn gap(&self) -> Duration {
        let failures = lock(&self.trouble).as_ref().map_or(0, |(_, failures)| *failures);
        GAP * (1 << failures.min(MOST_DOUBLINGS))
    }
}

impl Memory {
    fn due(&mut self, all: &LiveGames, now: Instant) -> Result<Vec<Turn>> {
        let mut turns = all.database.turns()?;
        turns.retain(|turn| {
            !turn.is_announced && turn.seconds_old < OLDEST_TURN_SECONDS && !is_seen(all, turn)
        });
        let since = |turn: &Turn| {
            let known = self.away.get(&seat(turn)).filter(|(number, _)| *number == turn.number);
            (seat(turn), known.copied().unwrap_or((turn.number, now)))
        };
        self.away = turns.iter().map(since).collect();
        self.told.retain(|_, told| now - *told < REST);
        turns.retain(|it| {
            now - self.away[&seat(it)].1 >= QUIET && !self.told.contains_key(&seat(it))
        });
        Ok(turns)
    }
}

pub fn announce_until_stopped(server: &Server) {
    while !server.games.stopping.is_cancelled() {
        // If the database fails, the players' own requests say so.
        let _ = server.announce(Instant::now());
        std::thread::sleep(ROUND);
    }
}

/// Posts all that is due at `now` as one message. What does not get through is due again.
pub fn announce(all: &LiveGames, origin: Option<&str>, now: Instant) -> Result<()> {
    let Some(webhook) = Webhook::stored(&all.database)? else { return Ok(()) };
    let mut memory = lock(&all.announcer.memory);
    let mut turns = memory.due(all, now)?;
    turns.truncate(MOST_LINES);
    let mut challenges = all.database.unannounced_challenges()?;
    challenges.truncate(MOST_LINES - turns.len());
    let is_too_soon = memory.posted.is_some_and(|last| now - last < all.announcer.gap());
    if is_too_soon || turns.len() + challenges.len() == 0 {
        return Ok(());
    }

    let names = names(all)?;
    let lines = turns.iter().map(about_turn);
    let lines = lines.chain(challenges.iter().map(|it| about_challenge(it, &names)));
    let lines = Vec::from_iter(lines.chain(origin.map(|origin| format!("{origin}/"))));
    let posted = webhook.post(&lines.join("\n"));
    memory.posted = Some(now);
    all.announcer.note(posted.clone());
    if let Err(why) = posted {
        tracing::warn!("{why}");
        return Ok(());
    }
    memory.told.extend(turns.iter().map(|turn| (seat(turn), now)));
    turns.iter().try_for_each(|turn| all.database.mark_turn_announced(turn))?;
    challenges.iter().try_for_each(|it| all.database.mark_challenge_announced(&it.id))
}

fn seat(turn: &Turn) -> Seat {
    (turn.game.clone(), turn.side)
}

// A line begins with our own words, since a name there could begin a list or a command.

fn about_turn(Turn { player, opponent, title, .. }: &Turn) -> String {
    format!("Your move, {}, against {} in {}", plain(player), plain(opponent), plain(title))
}

fn about_challenge(challenge: &Challenge, names: &BTreeMap<String, String>) -> String {
    let name = |id: &String| names.get(id).map_or("a member".into(), |name| plain(name));
    let opponent = challenge.opponent.as_ref().map_or("anyone".into(), name);
    let title = plain(&challenge.title);
    format!("A challenge from {} to {opponent}, for {title}", name(&challenge.challenger))
}
