//! The HTTP routes. **Internal:** they serve our own browser app and may change in any release.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, Uri};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::{any, get, post};
use axum::{Extension, Json, Router};
use sandtable_app::api::Cause;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use crate::access::Asker;
use crate::error::HttpError;
use crate::guard::{self, Guard, Hosting};
use crate::handling::{Reply, off_thread, parse, reply};
use crate::limits::{LARGEST_REQUEST, LARGEST_UPLOAD};
use crate::live_games::LiveGames;
use crate::{assets, club, game_routes, lab_routes, notices};

/// Nearly all that gzip can save, for a fraction of the time. Event streams are never compressed.
const COMPRESSION: CompressionLevel = CompressionLevel::Precise(4);

type Games = State<Arc<LiveGames>>;
/// A stranger is nobody.
type Who = Option<Extension<Asker>>;

/// A route added here is for the host alone, until `access.rs` says otherwise.
pub fn router(games: Arc<LiveGames>, hosting: Hosting) -> Router {
    Router::new()
        .route("/api/{*path}", any(answer))
        .route("/api/catalogue", get(catalogue))
        .route("/api/reference/{game}", post(reference))
        .route("/api/games", game_routes::all())
        .nest("/api/club", club::router())
        .nest("/api/lab", lab_routes::router(games.app.clone()))
        // A layer covers only the routes above it, and the innermost limit counts.
        .layer(DefaultBodyLimit::max(LARGEST_UPLOAD))
        .route("/api/access", get(guard::access).post(guard::sign_in))
        .route("/api/notices", post(notices))
        .nest("/api/games/{id}", game_routes::one())
        .fallback(assets::serve)
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(from_fn_with_state(Guard::new(games.database.clone(), hosting), guard::guard))
        .layer(CompressionLayer::new().quality(COMPRESSION))
        .with_state(games)
}

/// The routes that both hosts have, which `sandtable_app::routes` lists.
async fn answer(
    all: Games,
    asker: Extension<Asker>,
    method: Method,
    uri: Uri,
    body: Bytes,
) -> Reply {
    // Not decoded, so that the app reads the very parts that the guard has judged.
    let path = uri.path().strip_prefix("/api/").unwrap_or_default().to_owned();
    let json = all.work_for(&asker, move |all, asker| {
        all.app_of(asker)?.answer(method.as_str(), &path, &body)
    });
    Ok(([(CONTENT_TYPE, "application/json")], json.await?).into_response())
}

async fn catalogue(all: Games) -> Reply {
    Ok(off_thread(move || Ok(Json(all.app.catalogue()?).into_response())).await?)
}

/// Reading a pack is work, so strangers may choose only among those that the server was started with.
async fn reference(all: Games, asker: Who, Path(game): Path<String>, body: Bytes) -> Reply {
    if let Some(asker) = asker {
        return all.reply_to(&asker, move |all, _| all.app.reference(&game, &parse(&body)?)).await;
    }
    if !all.app.has_packs_of(&game, &parse(&body)?)? {
        let why = "only this server's host and its members may add a data pack";
        return Err(HttpError::denied(Cause::NeedsKey, why));
    }
    reply(move || all.app.reference(&game, &parse(&body)?)).await
}

async fn notices(all: Games, asker: Who, guard: Extension<Arc<Guard>>, body: Bytes) -> Reply {
    reply(move || notices::waiting(&all, &guard.hosting.host_key, asker.as_deref(), parse(&body)?))
        .await
}
