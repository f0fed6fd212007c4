//! Posting a message to Discord, Slack or anything that takes their form.
//!
//! Whoever knows a webhook's address can post to it, so no error, log or reply holds one.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::http::Uri;
use sandtable_app::Result;
use sandtable_core::Problem;
use serde_json::json;
use ureq::tls::TlsConfig;
use ureq::{Agent, Error, Proxy};

use crate::store::Database;

const PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_ADDRESS: usize = 2000;
/// Discord's flag for a message whose links get no previews.
const NO_EMBEDS: u32 = 1 << 2;

pub struct Webhook(Uri);

impl Webhook {
    pub fn parse(address: &str) -> Result<Webhook, Problem> {
        let webhook =
            address.parse().ok().filter(|_| address.len() <= LONGEST_ADDRESS).map(Webhook);
        let is_private = |it: &Webhook| match it.0.scheme_str() {
            Some("https") => !it.machine().is_empty(),
            Some("http") => it.is_on_this_machine(),
            _ => false,
        };
        webhook.filter(is_private).ok_or_else(|| {
            Problem::new("a webhook's address begins with https://; paste the whole of it")
        })
    }

    pub fn stored(database: &Database) -> Result<Option<Webhook>> {
        Ok(database.webhook()?.and_then(|address| Webhook::parse(&address).ok()))
    }

    pub fn machine(&self) -> &str {
        self.0.host().unwrap_or_default()
    }

    fn is_on_this_machine(&self) -> bool {
        let address = self.machine().trim_matches(['[', ']']).parse::<IpAddr>();
        self.machine() == "localhost" || address.is_ok_and(|address| address.is_loopback())
    }

    /// Fails with words for the host. Each service reads its own fields, and passes over the rest.
    pub fn post(&self, message: &str) -> Result<(), String> {
        let body = json!({
            "content": message, "allowed_mentions": { "parse": [] }, "flags": NO_EMBEDS,
            "text": message, "mrkdwn": false, "unfurl_links": false,
        });
        let request = self.agent().post(&self.0).content_type("application/json");
        let cause = match request.send(body.to_string()).map(|response| response.status()) {
            Ok(status) if status.is_success() => return Ok(()),
            Ok(status) => format!("answered {status}"),
            Err(Error::Timeout(_)) => {
                format!("did not answer within {} seconds", PATIENCE.as_secs())
            }
            Err(Error::HostNotFound) => "was not found".into(),
            Err(Error::Io(why)) if why.kind() != std::io::ErrorKind::InvalidData => {
                format!("could not be reached ({})", why.kind())
            }
            Err(_) => "gave no sound answer, or has a certificate that is not trusted".into(),
        };
        Err(format!("the webhook at {} {cause}", self.machine()))
    }

    fn agent(&self) -> Agent {
        #[expect(deprecated, reason = "the other provider, AWS-LC, is a far larger C build")]
        let ring = Arc::new(rustls::crypto::ring::default_provider());
        Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ring).build())
            .proxy(Proxy::try_from_env().filter(|_| !self.is_on_this_machine()))
            .timeout_global(Some(PATIENCE))
            // Only the address that the host gave is ever asked.
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent("Sandtable")
            .build()
            .into()
    }
}
