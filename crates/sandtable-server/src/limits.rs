//! How much anyone may ask of the server. docs/hosting.md states these figures.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::StatusCode;

use crate::access::Caller;
use crate::api::Role;
use crate::error::{Error, Result};
use crate::lock;

pub const LARGEST_REQUEST: usize = 256 * 1024;
/// For the host's requests that carry a record, a scenario file or data packs.
pub const LARGEST_UPLOAD: usize = 32 * 1024 * 1024;
/// How long a guest may take to send a body.
pub const SLOWEST_BODY: Duration = Duration::from_secs(20);

/// 50 requests a second, after a burst of 200.
const REQUEST_INTERVAL: Duration = Duration::from_millis(20);
const REQUEST_BURST: u32 = 200;
const SENDERS_REMEMBERED: usize = 4096;

const STREAMS_A_SEAT: usize = 8;
const STREAMS_A_GAME_FOR_SPECTATORS: usize = 50;
const STREAMS_FOR_ALL_SPECTATORS: usize = 200;
const STREAMS_IN_ALL: usize = 800;

/// One core is left for everything else, if there are more than two.
pub fn searches_at_once() -> usize {
    std::thread::available_parallelism().map_or(0, |cores| cores.get() - 1).max(2)
}

/// Whose allowance a request comes out of. A club shares an address, so a link has its own.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Sender {
    Link(String, Role),
    Address(Option<IpAddr>),
}

/// For each sender, when its whole burst will be available again.
#[derive(Default)]
pub struct Rates(Mutex<BTreeMap<Sender, Instant>>);

impl Rates {
    pub fn admit(&self, sender: Sender, now: Instant) -> Result<()> {
        let mut rested = lock(&self.0);
        if rested.len() >= SENDERS_REMEMBERED {
            rested.retain(|_, at| *at > now);
        }
        let at = rested.entry(sender).or_insert(now);
        let next = now.max(*at) + REQUEST_INTERVAL;
        if next - now > REQUEST_INTERVAL * REQUEST_BURST {
            return Err(Error::new(StatusCode::TOO_MANY_REQUESTS, "too many requests; slow down"));
        }
        *at = next;
        Ok(())
    }
}

/// The game and the caller of each open event stream.
#[derive(Default)]
pub struct Streams(Arc<Mutex<Vec<(String, Caller)>>>);

/// Counts as an open stream until it is dropped.
pub struct StreamPermit(Streams, (String, Caller));

impl Streams {
    pub fn open(&self, id: &str, caller: Caller) -> Result<StreamPermit> {
        let (mut open, this) = (lock(&self.0), (id.to_owned(), caller));
        let alike = open.iter().filter(|other| **other == this).count();
        let is_full = match caller {
            Caller::Guest(Role::Spectator) => {
                let watching = open.iter().filter(|other| other.1 == caller).count();
                alike >= STREAMS_A_GAME_FOR_SPECTATORS || watching >= STREAMS_FOR_ALL_SPECTATORS
            }
            _ => alike >= STREAMS_A_SEAT,
        };
        if is_full || open.len() >= STREAMS_IN_ALL {
            let why = "too many pages are following games here; close one and try again";
            return Err(Error::new(StatusCode::TOO_MANY_REQUESTS, why));
        }
        open.push(this.clone());
        Ok(StreamPermit(Streams(self.0.clone()), this))
    }
}

impl Drop for StreamPermit {
    fn drop(&mut self) {
        let mut open = lock(&self.0.0);
        if let Some(index) = open.iter().position(|other| *other == self.1) {
            open.swap_remove(index);
        }
    }
}

#[test]
fn a_sender_has_a_burst_and_then_a_steady_rate_of_its_own() {
    let (rates, start) = (Rates::default(), Instant::now());
    let admitted = |role, seconds| {
        let now = start + Duration::from_secs(seconds);
        (0..999).filter(|_| rates.admit(Sender::Link("game".into(), role), now).is_ok()).count()
    };
    let counts = [(Role::A, 0), (Role::A, 1), (Role::B, 1), (Role::A, 60)];
    assert_eq!(counts.map(|(role, seconds)| admitted(role, seconds)), [200, 50, 200, 200]);
}
