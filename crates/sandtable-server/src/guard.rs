//! What every request passes through, so that no other web page can use the server.

use std::net::IpAddr;

use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::error::{Error, Result};

const POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; \
                      frame-ancestors 'none'";
const LONGEST_REJECTION: usize = 4096;

pub async fn guard(request: Request, next: Next) -> Response {
    let place = format!("{} {}", request.method(), request.uri().path());
    let mut response = match check_sender(request.headers()) {
        Ok(()) => errors_as_json(&place, next.run(request).await).await,
        Err(error) => error.into_response(),
    };
    let headers = response.headers_mut();
    headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

/// Host stops a page whose own name has been pointed at this machine; Origin stops the others.
fn check_sender(headers: &HeaderMap) -> Result<()> {
    let forbid = |message| Err(Error::new(StatusCode::FORBIDDEN, message));
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    if !host.parse().is_ok_and(|authority: Authority| is_loopback(authority.host())) {
        return forbid("the Host header must name this machine, such as 127.0.0.1 or localhost");
    }
    if headers.get(ORIGIN).is_some_and(|origin| *origin != format!("http://{host}")) {
        return forbid("the Origin header names another site, and only Sandtable's page may ask");
    }
    Ok(())
}

fn is_loopback(name: &str) -> bool {
    name.eq_ignore_ascii_case("localhost")
        || name.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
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
        StatusCode::PAYLOAD_TOO_LARGE => "the file or request is too large".into(),
        _ if body.is_empty() => status.to_string().into(),
        _ => String::from_utf8_lossy(&body),
    };
    Error::new(status, format_args!("{place}: {cause}")).into_response()
}
