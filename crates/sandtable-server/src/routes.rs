//! The HTTP routes. **Internal:** they serve our own browser app and may change in any release.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, Uri};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::{any, get, post};
use axum::{Extension, Router};
use sandtable_app::api::Cause;
use sandtable_app::{App, Caller};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use crate::access::Credential;
use crate::error::HttpError;
use crate::guard::{self, Guard, Hosting};
use crate::handling::{Reply, off_thread, parse, reply};
use crate::limits::{LARGEST_REQUEST, LARGEST_UPLOAD};
use crate::live_games::LiveGames;
use crate::{assets, game_routes, lab_routes};

/// Nearly all that gzip can save, for a fraction of the time. Event streams are never compressed.
const COMPRESSION: CompressionLevel = CompressionLevel::Precise(4);

type AppState = State<Arc<App>>;

/// A route added here is for the host alone, until `access.rs` says otherwise.
pub fn router(games: Arc<LiveGames>, hosting: Hosting) -> Router {
    Router::new()
        .route("/api/{*path}", any(answer))
        .route("/api/reference/{game}", post(reference))
        .route("/api/games", game_routes::all().with_state(games.clone()))
        .nest("/api/lab", lab_routes::router(games.app.clone()))
        // A layer covers only the routes above it, and the innermost limit counts.
        .layer(DefaultBodyLimit::max(LARGEST_UPLOAD))
        .route("/api/access", get(guard::access).post(guard::sign_in))
        .nest("/api/games/{id}", game_routes::one().with_state(games.clone()))
        .fallback(assets::serve)
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(from_fn_with_state(Guard::new(games.database.clone(), hosting), guard::guard))
        .layer(CompressionLayer::new().quality(COMPRESSION))
        .with_state(games.app.clone())
}

/// The routes that both hosts have, which `sandtable_app::routes` lists.
async fn answer(app: AppState, method: Method, uri: Uri, body: Bytes) -> Reply {
    // Not decoded, so that the app reads the very parts that the guard has judged.
    let path = uri.path().strip_prefix("/api/").unwrap_or_default().to_owned();
    let json = off_thread(move || app.answer(method.as_str(), &path, &body)).await?;
    Ok(([(CONTENT_TYPE, "application/json")], json).into_response())
}

/// Reading a pack is work, so others may choose only among those that the server was started with.
async fn reference(
    app: AppState,
    credential: Option<Extension<Credential>>,
    Path(game): Path<String>,
    body: Bytes,
) -> Reply {
    let is_host = credential.is_some_and(|it| it.caller == Caller::Host);
    if !is_host && !app.has_packs_of(&game, &parse(&body)?)? {
        let why = "only this server's host may add a data pack";
        return Err(HttpError::denied(Cause::NeedsKey, why));
    }
    reply(move || app.reference(&game, &parse(&body)?)).await
}
