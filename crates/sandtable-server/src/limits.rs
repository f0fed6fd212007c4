//! How much anyone may ask of the server. docs/hosting.md and docs/club.md state these figures.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use sandtable_app::Caller;
use sandtable_app::api::Role;
use tokio::sync::Semaphore;

use crate::error::{HttpError, Result};
use crate::lock;

pub const LARGEST_REQUEST: usize = 256 * 1024;
/// For the host's requests that carry a record, a scenario file or data packs.
pub const LARGEST_UPLOAD: usize = 64 * 1024 * 1024;
/// How long a connection may go without a request. An open stream is a request being answered.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(120);
/// How long requests may go on once the server is asked to stop. Windows allows five seconds in all.
pub const SHUTDOWN_GRACE: Duration = Duration::from_secs(3);
/// Each connection is an open file, and the usual allowance is as low as 256.
pub const OPEN_FILES: u64 = 10_000;

pub const MOST_MEMBERS: usize = 100;
pub const GAMES_A_MEMBER: u32 = 100;
pub const LISTS_A_MEMBER: u32 = 200;
pub const CHALLENGES_A_MEMBER: u32 = 5;
pub const LARGEST_CHALLENGE: usize = 1 << 20;
/// For each member.
pub const BYTES_OF_GAMES: i64 = 128 << 20;
/// For each member's lists, packs, scenarios and companion games together.
pub const BYTES_OF_THINGS: i64 = 16 << 20;

/// 50 requests a second, after a burst of 200.
const REQUEST_INTERVAL: Duration = Duration::from_millis(20);
const REQUEST_BURST: u32 = 200;
const REQUESTS_AT_ONCE: usize = 4;
const WORK_AT_ONCE_A_MEMBER: usize = 2;
const SENDERS_REMEMBERED: usize = 4096;

const STREAMS_A_SEAT: usize = 8;
const STREAMS_A_MEMBER: usize = 8;
const STREAMS_A_GAME_FOR_SPECTATORS: usize = 50;
const STREAMS_FOR_ALL_SPECTATORS: usize = 200;
const STREAMS_IN_ALL: usize = 800;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// One core is left for everything else, if there are more than two.
pub fn searches_at_once() -> usize {
    (cores() - 1).max(2)
}

/// More than one member can ask for, so that nobody can keep the others waiting.
pub fn background_threads() -> usize {
    cores() + 2 * WORK_AT_ONCE_A_MEMBER
}

/// Each thread holds megabytes, so a backlog must queue rather than start more. Searches and the
/// drawing of updates can take a core's worth each, and the rest are for requests.
pub fn working_threads() -> usize {
    2 * cores() + 12
}

/// Whose allowance a request comes out of. A club shares an address, so a link has its own.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum RateKey {
    Link(String, Role),
    /// A member's requests in their games.
    Play(String),
    /// A member's other requests, which may be slow and must not hold up their moves.
    Work(String),
    Address(Option<IpAddr>),
}

/// How large a request's body may be, and how long it may take to send.
#[derive(Clone, Copy, PartialEq)]
pub struct Body {
    pub bytes: usize,
    pub time: Duration,
}

impl Body {
    pub const SMALL: Body = Body { bytes: LARGEST_REQUEST, time: Duration::from_secs(20) };
    /// Room for the largest army list, in Base64.
    const MEMBERS_FILE: Body = Body { bytes: 8 << 20, time: Duration::from_secs(60) };
}

impl RateKey {
    pub fn body(&self) -> Body {
        if matches!(self, RateKey::Work(_)) { Body::MEMBERS_FILE } else { Body::SMALL }
    }

    fn slots(&self) -> usize {
        if matches!(self, RateKey::Work(_)) { WORK_AT_ONCE_A_MEMBER } else { REQUESTS_AT_ONCE }
    }
}

#[derive(Default)]
pub struct Rates(Mutex<BTreeMap<RateKey, Bucket>>);

struct Bucket {
    /// When the whole burst will be available again.
    full_at: Instant,
    slots: Arc<Semaphore>,
}

impl Rates {
    /// Counts a request, and returns the slots that the sender's requests must share, so that
    /// a burst of slow ones cannot take every thread.
    pub fn admit(&self, sender: RateKey, now: Instant) -> Result<Arc<Semaphore>> {
        let mut senders = lock(&self.0);
        if senders.len() >= SENDERS_REMEMBERED {
            senders.retain(|_, it| it.full_at > now || Arc::strong_count(&it.slots) > 1);
        }
        let fresh =
            |it: &RateKey| Bucket { full_at: now, slots: Semaphore::new(it.slots()).into() };
        let bucket = senders.entry(sender).or_insert_with_key(fresh);
        let full_at = now.max(bucket.full_at) + REQUEST_INTERVAL;
        if full_at - now > REQUEST_INTERVAL * REQUEST_BURST {
            return Err(HttpError::new(
                StatusCode::TOO_MANY_REQUESTS,
                "too many requests; slow down",
            ));
        }
        bucket.full_at = full_at;
        Ok(bucket.slots.clone())
    }
}

#[derive(Default)]
pub struct Streams(Mutex<Vec<Weak<OpenStream>>>);

pub struct OpenStream {
    pub game: String,
    pub caller: Caller,
    pub member: Option<String>,
}

/// An event stream counts as open until this is dropped.
pub type StreamPermit = Arc<OpenStream>;

impl Streams {
    pub fn is_open(&self, game: &str, caller: Caller) -> bool {
        lock(&self.0)
            .iter()
            .filter_map(Weak::upgrade)
            .any(|it| it.caller == caller && it.game == game)
    }

    pub fn open(&self, stream: OpenStream) -> Result<StreamPermit> {
        let OpenStream { game, caller, member } = &stream;
        let mut open = lock(&self.0);
        open.retain(|stream| stream.strong_count() > 0);
        let others = || open.iter().filter_map(Weak::upgrade);
        let callers = || others().filter(|other| other.caller == *caller);
        let alike = callers().filter(|other| other.game == *game).count();
        let is_full = match caller {
            Caller::Guest(Role::Spectator) => {
                let watching = callers().count();
                alike >= STREAMS_A_GAME_FOR_SPECTATORS || watching >= STREAMS_FOR_ALL_SPECTATORS
            }
            _ if member.is_some() => {
                others().filter(|other| other.member == *member).count() >= STREAMS_A_MEMBER
            }
            _ => alike >= STREAMS_A_SEAT,
        };
        if is_full || open.len() >= STREAMS_IN_ALL {
            let why = "too many pages are following games here; close one and try again";
            return Err(HttpError::new(StatusCode::TOO_MANY_REQUESTS, why));
        }
        let permit = Arc::new(stream);
        open.push(Arc::downgrade(&permit));
        Ok(permit)
    }
}

#[test]
fn a_sender_has_a_burst_and_then_a_steady_rate_of_its_own() {
    let (rates, start) = (Rates::default(), Instant::now());
    let admitted = |role, seconds| {
        let now = start + Duration::from_secs(seconds);
        (0..999).filter(|_| rates.admit(RateKey::Link("game".into(), role), now).is_ok()).count()
    };
    let counts = [(Role::A, 0), (Role::A, 1), (Role::B, 1), (Role::A, 60)];
    assert_eq!(counts.map(|(role, seconds)| admitted(role, seconds)), [200, 50, 200, 200]);
}

#[test]
fn a_senders_requests_share_four_slots() {
    let (rates, now) = (Rates::default(), Instant::now());
    let slot =
        |role| rates.admit(RateKey::Link("game".into(), role), now).unwrap().try_acquire_owned();
    let taken = [Role::A; 5].map(slot);
    assert_eq!(taken.iter().flatten().count(), 4);
    assert!(slot(Role::B).is_ok());
}
