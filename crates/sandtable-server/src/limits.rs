//! How much anyone may ask of the server. docs/hosting.md states these figures.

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
/// How long a guest may take to send a body.
pub const SLOWEST_BODY: Duration = Duration::from_secs(20);
/// How long a connection may go without a request. An open stream is a request being answered.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(120);
/// How long requests may go on once the server is asked to stop. Windows allows five seconds in all.
pub const SHUTDOWN_GRACE: Duration = Duration::from_secs(3);
/// Each connection is an open file, and the usual allowance is as low as 256.
pub const OPEN_FILES: u64 = 10_000;

/// 50 requests a second, after a burst of 200.
const REQUEST_INTERVAL: Duration = Duration::from_millis(20);
const REQUEST_BURST: u32 = 200;
const REQUESTS_AT_ONCE: usize = 4;
const SENDERS_REMEMBERED: usize = 4096;

const STREAMS_A_SEAT: usize = 8;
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

/// Each thread holds megabytes, so a backlog must queue rather than start more. Searches and the
/// drawing of updates can take a core's worth each, and the rest are for requests.
pub fn working_threads() -> usize {
    2 * cores() + 12
}

/// Whose allowance a request comes out of. A club shares an address, so a link has its own.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum RateKey {
    Link(String, Role),
    Address(Option<IpAddr>),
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
        let fresh = || Bucket { full_at: now, slots: Semaphore::new(REQUESTS_AT_ONCE).into() };
        let bucket = senders.entry(sender).or_insert_with(fresh);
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
pub struct Streams(Mutex<Vec<Weak<(String, Caller)>>>);

/// The game and the caller of an event stream, which counts as open until this is dropped.
pub type StreamPermit = Arc<(String, Caller)>;

impl Streams {
    pub fn open(&self, id: &str, caller: Caller) -> Result<StreamPermit> {
        let mut open = lock(&self.0);
        open.retain(|stream| stream.strong_count() > 0);
        let callers = || open.iter().filter_map(Weak::upgrade).filter(|other| other.1 == caller);
        let alike = callers().filter(|other| other.0 == id).count();
        let is_full = match caller {
            Caller::Guest(Role::Spectator) => {
                let watching = callers().count();
                alike >= STREAMS_A_GAME_FOR_SPECTATORS || watching >= STREAMS_FOR_ALL_SPECTATORS
            }
            _ => alike >= STREAMS_A_SEAT,
        };
        if is_full || open.len() >= STREAMS_IN_ALL {
            let why = "too many pages are following games here; close one and try again";
            return Err(HttpError::new(StatusCode::TOO_MANY_REQUESTS, why));
        }
        let permit = Arc::new((id.to_owned(), caller));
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
