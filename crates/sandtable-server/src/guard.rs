//! What every request passes through, so that nobody gets in where they do not belong.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use axum::body::{Bytes, to_bytes};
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
use sandtable_app::Error;
use sandtable_app::api::{Access, Cause};

use crate::access::{Asker, Audience, audience, is_member_key};
use crate::error::{HttpError, Result};
use crate::handling::parse;
use crate::host_key::{HostKey, is_token};
use crate::limits::{Body, LARGEST_UPLOAD, RateKey, Rates};
use crate::store::Database;

const POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; \
                      frame-ancestors 'none'";
const LONGEST_REJECTION: usize = 4096;
const TOO_LARGE: &str = "the file or request is too large";
const NEEDS_HOST: &str =
    "only this server's host may do that; `sandtable link` prints the host's link";
const NEEDS_MEMBER: &str = "only this server's host and its members may do that; \
                            `sandtable link` prints the host's link";
const NEEDS_LINK: &str =
    "this game opens only by a link from its host; `sandtable link` prints the host's own";
/// An earlier release kept the host's key in this cookie, which goes to every port, so it is expired.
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
    database: Arc<Database>,
    pub hosting: Hosting,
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
    let server = host_key.server_id();
    let access = Access { is_host, in_browser: false, server, origin: origin.clone() };
    let expiry = (text(&headers, COOKIE).contains(UNSAFE_COOKIE))
        .then(|| [(SET_COOKIE, format!("{UNSAFE_COOKIE}; Path=/api; Max-Age=0"))]);
    (expiry, Json(access)).into_response()
}

/// Trades the last part of a host's link for a token, which the browser keeps in place of the key.
pub async fn sign_in(guard: Extension<Arc<Guard>>, body: Bytes) -> Result<Json<String>> {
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
    pub fn new(database: Arc<Database>, hosting: Hosting) -> Arc<Guard> {
        Arc::new(Guard { database, hosting, rates: Rates::default() })
    }

    async fn admit(self: Arc<Self>, mut request: Request, next: Next) -> Result<Response> {
        self.check_sender(request.headers())?;
        let (asker, sender) = self.identify(&request)?;
        if let Some(asker) = asker {
            request.extensions_mut().insert(asker);
        }
        request.extensions_mut().insert(self.clone());
        let Some(sender) = sender else {
            return Ok(next.run(read_body(request, LARGEST_UPLOAD).await?).await);
        };
        let body = sender.body();
        let slots = self.rates.admit(sender, Instant::now())?;
        let (request, slot) = if body == Body::SMALL {
            (read_limited_body(request, body).await?, slots.acquire_owned().await)
        } else {
            // Only so many large bodies are held at once.
            let slot = slots.acquire_owned().await;
            (read_limited_body(request, body).await?, slot)
        };
        // In a task of its own, so that hanging up does not free a slot whose work goes on.
        let served = tokio::spawn(async { (next.run(request).await, slot).0 });
        Ok(served.await.map_err(|_| Error::fault())?)
    }

    /// Checking Host stops DNS rebinding, and checking Origin stops requests from other sites.
    fn check_sender(&self, headers: &HeaderMap) -> Result<()> {
        let host = text(headers, HOST);
        let public = self.hosting.origin.as_deref();
        if !host.parse().is_ok_and(|authority: Authority| is_ours(authority.host(), public)) {
            return Err(HttpError::denied(
                Cause::WrongAddress,
                "the Host header must name this machine; to be reached by another name, \
                 start the server with --url",
            ));
        }
        let is_foreign = |origin: &HeaderValue| {
            *origin != format!("http://{host}") && public.is_none_or(|public| origin != public)
        };
        if headers.get(ORIGIN).is_some_and(is_foreign) {
            return Err(HttpError::denied(
                Cause::WrongAddress,
                "the Origin header names another site, and only Sandtable's page may ask; \
                 behind a proxy, start the server with --url",
            ));
        }
        Ok(())
    }

    /// Who asks, unless it is a stranger, and out of whose allowance, unless it is the host.
    fn identify(&self, request: &Request) -> Result<(Option<Asker>, Option<RateKey>)> {
        let headers = request.headers();
        if self.is_host(headers) {
            return Ok((Some(Asker::Host), None));
        }
        let audience = audience(request.method(), request.uri().path());
        let known = match (audience, bearer(headers).filter(|key| !is_token(key))) {
            (Audience::HostOnly, _) => Err(needs_key(NEEDS_HOST)),
            (_, Some(key)) if is_member_key(key) => Asker::by_member_key(&self.database, key),
            (Audience::Link(id), Some(key)) => Asker::by_link(&self.database, id, key),
            (Audience::Link(_), None) => Err(needs_key(NEEDS_LINK)),
            (Audience::Members | Audience::Anyone, _) => Err(needs_key(NEEDS_MEMBER)),
        };
        let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
        let address = RateKey::Address(peer.map(|peer| peer.ip()));
        let sender = match (&known, audience) {
            (Ok(Asker::Guest { role, .. }), Audience::Link(id)) => RateKey::Link(id.into(), *role),
            (Ok(Asker::Member { id, .. }), Audience::Link(_)) => RateKey::Play(id.clone()),
            (Ok(Asker::Member { id, .. }), _) => RateKey::Work(id.clone()),
            (_, Audience::Anyone) => return Ok((None, Some(address))),
            _ => {
                self.rates.admit(address, Instant::now())?;
                return Err(known.err().unwrap_or_else(|| needs_key(NEEDS_HOST)));
            }
        };
        Ok((known.ok(), Some(sender)))
    }

    fn is_host(&self, headers: &HeaderMap) -> bool {
        bearer(headers).is_some_and(|offered| self.hosting.host_key.admits(offered))
    }
}

/// Only a name can be rebound, so an open server answers to any IP address.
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

fn needs_key(message: &str) -> HttpError {
    HttpError::denied(Cause::NeedsKey, message)
}

/// A body that a route left unread would reset the connection, and lose the reply with it.
async fn read_body(request: Request, limit: usize) -> Result<Request> {
    let (head, body) = request.into_parts();
    let too_large = |_| HttpError::new(StatusCode::PAYLOAD_TOO_LARGE, TOO_LARGE);
    Ok(Request::from_parts(head, to_bytes(body, limit).await.map_err(too_large)?.into()))
}

/// Only the host and members upload files, whatever a route allows.
async fn read_limited_body(request: Request, Body { bytes, time }: Body) -> Result<Request> {
    let too_slow =
        |_| HttpError::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to send");
    tokio::time::timeout(time, read_body(request, bytes)).await.map_err(too_slow)?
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
    HttpError::new(status, format_args!("{place}: {cause}")).into_response()
}
