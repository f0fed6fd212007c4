//! What every handler does: read a body, work off the async threads, and reply.

use axum::Json;
use axum::response::{IntoResponse, Response};
pub use sandtable_app::routes::parse;
use sandtable_app::{Error, Result};
use serde::Serialize;

pub type Reply = crate::error::Result<Response>;

/// Runs `work` off the async threads, since the disk and the rules both take time.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(Error::fault()))
}

pub async fn reply<T: Serialize>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Reply {
    Ok(off_thread(|| Ok(Json(work()?).into_response())).await?)
}
