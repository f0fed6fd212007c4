use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

use crate::error::{HttpError, Result};

/// The browser app, as build.rs left it.
#[derive(Embed)]
#[folder = "$OUT_DIR/web/dist"]
struct Bundle;

pub async fn serve(method: Method, uri: Uri) -> Result<Response> {
    // Every file but the page itself has a hash of its contents in its name.
    let (name, caching) = match uri.path().trim_start_matches('/') {
        "" | "index.html" => ("index.html", "no-cache"),
        name => (name, "max-age=31536000, immutable"),
    };
    let file = Bundle::get(name).filter(|_| method.is_safe()).ok_or_else(|| {
        HttpError::new(StatusCode::NOT_FOUND, format_args!("{method} {}: no such page", uri.path()))
    })?;
    let headers = [(CONTENT_TYPE, file.metadata.mimetype()), (CACHE_CONTROL, caching)];
    Ok((headers, file.data).into_response())
}
