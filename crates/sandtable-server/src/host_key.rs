//! The host's key, and the lesser credentials that stand in for it.
//!
//! A browser keeps a token, and is opened with a ticket. Both are signed with the key, so the
//! server stores neither, neither gives the key away, and a new key ends them all.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use sandtable_app::Result;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha512_256};

use crate::access::{is_same_key, new_key};

/// Long enough for a slow machine to start its browser.
const TICKET_LIFE: Duration = Duration::from_secs(5 * 60);
const TOKEN: &str = "browser.";
const TICKET: &str = "ticket.";

#[derive(Clone, Serialize, Deserialize)]
pub struct HostKey(pub String);

impl HostKey {
    /// A public name that tells this server from another at the same address.
    pub fn server_id(&self) -> String {
        self.signature("server")[..16].into()
    }

    /// A name for `secret` that tells nothing of it.
    pub(crate) fn disguise(&self, secret: &str) -> String {
        self.signature(&format!("disguise {secret}"))[..16].into()
    }

    /// Lets a browser sign in during the next few minutes, and is good for nothing else.
    pub fn ticket(&self, now: SystemTime) -> String {
        self.signed(&format!("{TICKET}{}", seconds(now + TICKET_LIFE)))
    }

    pub(crate) fn new_token(&self) -> Result<String> {
        Ok(self.signed(&format!("{TOKEN}{}", new_key()?)))
    }

    /// Whether a request that bears `offered` is the host's.
    pub(crate) fn admits(&self, offered: &str) -> bool {
        is_same_key(&self.0, offered) || self.verify(TOKEN, offered).is_some()
    }

    /// Whether `offered` may be traded for a token.
    pub(crate) fn signs_in(&self, offered: &str, now: SystemTime) -> bool {
        let expiry = self.verify(TICKET, offered).and_then(|text| text.parse::<u64>().ok());
        is_same_key(&self.0, offered) || expiry.is_some_and(|expiry| seconds(now) <= expiry)
    }

    fn signed(&self, text: &str) -> String {
        format!("{text}.{}", self.signature(text))
    }

    fn verify<'a>(&self, kind: &str, offered: &'a str) -> Option<&'a str> {
        let (text, signature) = offered.rsplit_once('.')?;
        text.strip_prefix(kind).filter(|_| is_same_key(&self.signature(text), signature))
    }

    /// SHA-512/256 cannot be extended, so hashing the key first makes a sound keyed hash.
    fn signature(&self, text: &str) -> String {
        let hash = Sha512_256::digest(format!("{}\n{text}", self.0));
        hash.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// Whether `offered` has the form of a browser's token, as opposed to a link's key.
pub fn is_token(offered: &str) -> bool {
    offered.starts_with(TOKEN)
}

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

#[test]
fn a_ticket_only_signs_in_and_only_for_a_while() {
    let key = HostKey("key".into());
    let at = |seconds| UNIX_EPOCH + Duration::from_secs(seconds);
    let ticket = key.ticket(at(1000));
    assert!(key.signs_in(&ticket, at(1300)));
    assert!(!key.signs_in(&ticket, at(1301)));
    assert!(!key.signs_in(&ticket.replacen("1300", "9300", 1), at(1301)));
    assert!(!HostKey("another".into()).signs_in(&ticket, at(1000)));
    assert!(!key.admits(&ticket));
}
