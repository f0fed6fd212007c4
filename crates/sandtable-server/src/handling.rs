//! What every handler does: read a body, work off the async threads, and reply.

use axum::Json;
use axum::response::{IntoResponse, Response};
use sandtable_app::{Error, Result};
use sandtable_core::{Problem, text};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub type Reply = crate::error::Result<Response>;

pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let json = str::from_utf8(body).map_err(|_| Problem::new("it is not UTF-8"));
    Ok(json.and_then(text::from_json).map_err(|problem| problem.at("the request"))?)
}

/// Runs `work` off the async threads, since the disk and the rules both take time.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(Error::fault()))
}

pub async fn reply<T: Serialize>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Reply {
    Ok(off_thread(|| Ok(Json(work()?).into_response())).await?)
}
