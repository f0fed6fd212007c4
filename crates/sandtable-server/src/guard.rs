//! What every request passes through, so that nobody gets in where they do not belong.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use axum::body::to_bytes;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{
    AUTHORIZATION, CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, COOKIE, HOST, ORIGIN,
    REFERRER_POLICY, SET_COOKIE, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use tokio::sync::Semaphore;

use crate::access::{Caller, Door, Pass, door};
use crate::api::{Access, Cause};
use crate::error::{Error, Result};
use crate::host_key::{HostKey, is_token};
use crate::limits::{LARGEST_REQUEST, Rates, SLOWEST_BODY, Sender};
use crate::lobby::Lobby;
use crate::routes::parse;

const POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; \
                      frame-ancestors 'none'";
const LONGEST_REJECTION: usize = 4096;
const TOO_LARGE: &str = "the file or request is too large";
const NEEDS_HOST: &str =
    "only this server's host may do that; `sandtable link` prints the host's link";
const NEEDS_LINK: &str =
    "this game opens only by a link from its host; `sandtable link` prints the host's own";
/// Sandtable sets no cookie, since browsers send one to every port. This one holds the host's key.
const UNSAFE_COOKIE: &str = "sandtable_host=";

/// How the server is reached, and how it knows its host.
#[derive(Clone)]
pub struct Hosting {
    /// Such as `https://club.example`, with no path. Without it, only this machine is answered.
    pub origin: Option<String>,
    pub host_key: HostKey,
    /// The file that leads the host's browser here, which is removed once a browser has come.
    pub opening_page: Option<PathBuf>,
    /// For tests: each game's luck then follows from this and from how many were created before it.
    pub test_seed: Option<u64>,
}

pub struct Guard {
    lobby: Arc<Lobby>,
    hosting: Hosting,
    rates: Rates,
}

pub async fn guard(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let place = format!("{} {}", request.method(), request.uri().path());
    let mut response = match guard.admit(request, next).await {
        Ok(response) => errors_as_json(&place, response).await,
        Err(error) => error.into_response(),
    };
    let headers = response.headers_mut();
    headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

/// Tells the app whether it is the host's, and where others reach it.
pub async fn access(Extension(guard): Extension<Arc<Guard>>, headers: HeaderMap) -> Response {
    let Hosting { origin, host_key, .. } = &guard.hosting;
    let is_host = guard.is_host(&headers);
    let access = Access { is_host, server: host_key.server_id(), origin: origin.clone() };
    let expiry = (text(&headers, COOKIE).contains(UNSAFE_COOKIE))
        .then(|| [(SET_COOKIE, format!("{UNSAFE_COOKIE}; Path=/api; Max-Age=0"))]);
    (expiry, Json(access)).into_response()
}

/// Trades the last part of a host's link for a token, which the browser keeps in place of the key.
pub async fn sign_in(
    Extension(guard): Extension<Arc<Guard>>,
    body: axum::body::Bytes,
) -> Result<Json<String>> {
    let Hosting { host_key, opening_page, .. } = &guard.hosting;
    if !host_key.signs_in(&parse::<String>(&body)?, SystemTime::now()) {
        return Err(needs_key("that host's link is mistyped, out of date or another server's"));
    }
    if let Some(page) = opening_page {
        let _ = std::fs::remove_file(page);
    }
    Ok(Json(host_key.new_token()?))
}

impl Guard {
    pub fn new(lobby: Arc<Lobby>, hosting: Hosting) -> Arc<Guard> {
        Arc::new(Guard { lobby, hosting, rates: Rates::default() })
    }

    async fn admit(self: Arc<Self>, mut request: Request, next: Next) -> Result<Response> {
        self.check_sender(request.headers())?;
        let (pass, turns) = self.identify(&request)?;
        if let Some(pass) = pass {
            request.extensions_mut().insert(pass);
        }
        request.extensions_mut().insert(self);
        let Some(turns) = turns else { return Ok(next.run(request).await) };
        let request = read_small_body(request).await?;
        let turn = turns.acquire_owned().await;
        // In a task of its own, so that hanging up does not free a turn whose work goes on.
        let served = tokio::spawn(async { (next.run(request).await, turn).0 });
        served.await.map_err(|_| Error::fault())
    }

    /// Host stops a page whose own name has been pointed at this machine; Origin stops the others.
    fn check_sender(&self, headers: &HeaderMap) -> Result<()> {
        let host = text(headers, HOST);
        let public = self.hosting.origin.as_deref();
        if !host.parse().is_ok_and(|authority: Authority| is_ours(authority.host(), public)) {
            return Err(Error::shut_out(
                Cause::WrongAddress,
                "the Host header must name this machine; to be reached by another name, \
                 start the server with --url",
            ));
        }
        let is_foreign = |origin: &HeaderValue| {
            *origin != format!("http://{host}") && public.is_none_or(|public| origin != public)
        };
        if headers.get(ORIGIN).is_some_and(is_foreign) {
            return Err(Error::shut_out(
                Cause::WrongAddress,
                "the Origin header names another site, and only Sandtable's page may ask; \
                 behind a proxy, start the server with --url",
            ));
        }
        Ok(())
    }

    /// A stranger who asks for something public has no pass, and the host need not take turns.
    fn identify(&self, request: &Request) -> Result<(Option<Pass>, Option<Arc<Semaphore>>)> {
        let (headers, now) = (request.headers(), Instant::now());
        let door = door(request.method(), request.uri().path());
        if self.is_host(headers) {
            return Ok((Some(Pass::HOST), None));
        }
        let link_key = bearer(headers).filter(|key| !is_token(key));
        let refusal = match (door, link_key) {
            (Door::Link(id), Some(key)) => match Pass::by_link(&self.lobby.store, id, key) {
                Ok(pass @ Pass { caller: Caller::Guest(role), .. }) => {
                    let turns = self.rates.admit(Sender::Link(id.into(), role), now)?;
                    return Ok((Some(pass), Some(turns)));
                }
                other => other.err(),
            },
            (Door::Anyone, _) => None,
            (Door::Link(_), None) => Some(needs_key(NEEDS_LINK)),
            (Door::Nobody, _) => Some(needs_key(NEEDS_HOST)),
        };
        let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
        let turns = self.rates.admit(Sender::Address(peer.map(|peer| peer.ip())), now)?;
        refusal.map_or(Ok((None, Some(turns))), Err)
    }

    fn is_host(&self, headers: &HeaderMap) -> bool {
        bearer(headers).is_some_and(|offered| self.hosting.host_key.admits(offered))
    }
}

/// An address cannot be pointed elsewhere as a name can, so an open server answers to any.
fn is_ours(name: &str, public: Option<&str>) -> bool {
    let public_name = public.and_then(|origin| origin.parse::<axum::http::Uri>().ok());
    match name.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(address) => address.is_loopback() || public.is_some(),
        Err(_) => [Some("localhost"), public_name.as_ref().and_then(|uri| uri.host())]
            .into_iter()
            .any(|ours| ours.is_some_and(|ours| ours.eq_ignore_ascii_case(name))),
    }
}

fn text(headers: &HeaderMap, name: HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    text(headers, AUTHORIZATION).strip_prefix("Bearer ")
}

fn needs_key(message: &str) -> Error {
    Error::shut_out(Cause::NeedsKey, message)
}

/// Only the host uploads files, whatever a route allows.
async fn read_small_body(request: Request) -> Result<Request> {
    let (head, body) = request.into_parts();
    match tokio::time::timeout(SLOWEST_BODY, to_bytes(body, LARGEST_REQUEST)).await {
        Ok(Ok(bytes)) => Ok(Request::from_parts(head, bytes.into())),
        Ok(Err(_)) => Err(Error::new(StatusCode::PAYLOAD_TOO_LARGE, TOO_LARGE)),
        Err(_) => Err(Error::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to send")),
    }
}

/// Gives axum's own rejections, such as an oversized body, the same form as ours.
async fn errors_as_json(place: &str, response: Response) -> Response {
    let status = response.status();
    let is_json = response.headers().get(CONTENT_TYPE).is_some_and(|is| is == "application/json");
    if !status.is_client_error() || is_json {
        return response;
    }
    let body = to_bytes(response.into_body(), LONGEST_REJECTION).await.unwrap_or_default();
    let cause = match status {
        StatusCode::PAYLOAD_TOO_LARGE => TOO_LARGE.into(),
        _ if body.is_empty() => status.to_string().into(),
        _ => String::from_utf8_lossy(&body),
    };
    Error::new(status, format_args!("{place}: {cause}")).into_response()
}
