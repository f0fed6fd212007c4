//! What every request passes through, so that nobody gets in where they do not belong.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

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

use crate::access::{Caller, Door, Pass, door, is_same_key};
use crate::api::Access;
use crate::error::{Error, Result};
use crate::limits::{LARGEST_REQUEST, Rates, SLOWEST_BODY, Sender};
use crate::lobby::Lobby;
use crate::routes::parse;

const POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; \
                      frame-ancestors 'none'";
const LONGEST_REJECTION: usize = 4096;
const TOO_LARGE: &str = "the file or request is too large";
const HOST_COOKIE: &str = "sandtable_host";
const COOKIE_SECONDS: u32 = 365 * 24 * 60 * 60;
const PROXY_HEADERS: [&str; 4] = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip"];

/// How a server that is open to others is reached, and how it knows its host.
#[derive(Clone)]
pub struct Hosting {
    /// Such as `https://club.example`, with no path.
    pub origin: String,
    pub host_key: String,
}

pub struct Guard {
    lobby: Arc<Lobby>,
    /// Without this, only this machine is served, and everyone on it is the host.
    hosting: Option<Hosting>,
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
pub async fn access(Extension(guard): Extension<Arc<Guard>>, headers: HeaderMap) -> Json<Access> {
    let origin = guard.hosting.as_ref().map(|hosting| hosting.origin.clone());
    Json(Access { is_host: guard.is_host(&headers), origin })
}

/// Trades the key in the host's link for a cookie, which scripts on the page cannot read.
pub async fn sign_in(
    Extension(guard): Extension<Arc<Guard>>,
    headers: HeaderMap,
    body: axum::body::Bytes,
) -> Result<Response> {
    let offered: String = parse(&body)?;
    let Some(Hosting { host_key, .. }) = &guard.hosting else {
        return Ok(Json(()).into_response());
    };
    if !is_same_key(host_key, &offered) {
        return Err(forbid("this is not the host's link; use the one that the server printed"));
    }
    let secure = if text(&headers, ORIGIN).starts_with("https:") { "; Secure" } else { "" };
    let cookie = format!(
        "{HOST_COOKIE}={host_key}; Path=/api; Max-Age={COOKIE_SECONDS}; HttpOnly; \
         SameSite=Strict{secure}"
    );
    Ok(([(SET_COOKIE, cookie)], Json(())).into_response())
}

impl Guard {
    pub fn new(lobby: Arc<Lobby>, hosting: Option<Hosting>) -> Arc<Guard> {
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
        let public = self.hosting.as_ref().map(|hosting| hosting.origin.as_str());
        if !host.parse().is_ok_and(|authority: Authority| is_ours(authority.host(), public)) {
            return Err(forbid(
                "the Host header must name this machine; to be reached by another name, \
                 start the server with --url",
            ));
        }
        if public.is_none() && PROXY_HEADERS.iter().any(|name| headers.contains_key(*name)) {
            return Err(forbid("behind a proxy, start the server with --url"));
        }
        let is_foreign = |origin: &HeaderValue| {
            *origin != format!("http://{host}") && public.is_none_or(|public| origin != public)
        };
        if headers.get(ORIGIN).is_some_and(is_foreign) {
            return Err(forbid(
                "the Origin header names another site, and only Sandtable's page may ask",
            ));
        }
        Ok(())
    }

    /// A stranger who asks for something public has no pass, and the host need not take turns.
    fn identify(&self, request: &Request) -> Result<(Option<Pass>, Option<Arc<Semaphore>>)> {
        let (headers, now) = (request.headers(), Instant::now());
        let door = door(request.method(), request.uri().path());
        // A link counts even in the host's own browser, since that is how the host takes a seat.
        let refusal = match (door, bearer(headers).filter(|key| !self.is_host_key(key))) {
            (Door::Link(id), Some(key)) => match Pass::by_link(&self.lobby.store, id, key) {
                Ok(pass @ Pass { caller: Caller::Guest(role), .. }) => {
                    let turns = self.rates.admit(Sender::Link(id.into(), role), now)?;
                    return Ok((Some(pass), Some(turns)));
                }
                other => other.err(),
            },
            _ if self.is_host(headers) => return Ok((Some(Pass::HOST), None)),
            (Door::Anyone, _) => None,
            (Door::Link(_), None) => Some(forbid("this game opens only by a link from its host")),
            (Door::Nobody, _) => Some(forbid("only this server's host may do that")),
        };
        let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
        let turns = self.rates.admit(Sender::Address(peer.map(|peer| peer.ip())), now)?;
        refusal.map_or(Ok((None, Some(turns))), Err)
    }

    fn is_host(&self, headers: &HeaderMap) -> bool {
        let cookies = text(headers, COOKIE).split(';').map(str::trim);
        let keys = cookies.filter_map(|it| it.strip_prefix(HOST_COOKIE)?.strip_prefix('='));
        self.hosting.is_none() || keys.chain(bearer(headers)).any(|key| self.is_host_key(key))
    }

    fn is_host_key(&self, key: &str) -> bool {
        self.hosting.as_ref().is_some_and(|hosting| is_same_key(&hosting.host_key, key))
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

fn forbid(message: &str) -> Error {
    Error::new(StatusCode::FORBIDDEN, message)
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
