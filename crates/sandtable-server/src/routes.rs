//! The HTTP routes. **Internal:** they serve our own browser app and may change in any release.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Extension, Json, Router, middleware};
use sandtable_core::{Problem, Selection, text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use crate::access::{Caller, Pass};
use crate::api::Cause;
use crate::error::{Error, Result};
use crate::guard::{Guard, Hosting};
use crate::lab::{self, Lab};
use crate::limits::{LARGEST_REQUEST, LARGEST_UPLOAD, LONGEST_PAGE, USUAL_PAGE};
use crate::lobby::{Lobby, off_thread};
use crate::stopping::Stopping;
use crate::{assets, catalogue, game_routes, guard, odds};

/// Nearly all that gzip can save, for a fraction of the time. Event streams are never compressed.
const COMPRESSION: CompressionLevel = CompressionLevel::Precise(4);

pub type App = State<Arc<Lobby>>;

/// A route added here is for the host alone, until `access.rs` says otherwise.
pub fn router(lobby: Arc<Lobby>, lab: Arc<Lab>, hosting: Hosting, stopping: Stopping) -> Router {
    let upload = DefaultBodyLimit::max(LARGEST_UPLOAD);
    Router::new()
        .route("/api/access", get(guard::access).post(guard::sign_in))
        .route("/api/catalogue", get(list_catalogue))
        .route("/api/files", post(read_file).layer(upload))
        .route("/api/offers", post(offer).layer(upload))
        .route("/api/compose/{game}", post(compose).layer(upload))
        .route("/api/reference/{game}", post(reference).layer(upload))
        .route("/api/lists/{game}", get(stored_lists).post(save_list).layer(upload))
        .route("/api/lists/{game}/menu", post(list_menu).layer(upload))
        .route("/api/lists/{game}/open", post(open_list).layer(upload))
        .route("/api/lists/{game}/{id}/{revision}", delete(delete_list))
        .route("/api/games", get(list_games).post(create_game).layer(upload))
        .nest("/api/games/{id}", game_routes::router())
        .route("/api/odds", post(answer_odds).layer(upload))
        .route("/api/odds/{game}", post(odds_sheet).layer(upload))
        .merge(lab::routes(lab).layer(upload))
        .fallback(assets::serve)
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(Extension(stopping))
        .layer(middleware::from_fn_with_state(Guard::new(lobby.clone(), hosting), guard::guard))
        .layer(CompressionLayer::new().quality(COMPRESSION))
        .with_state(lobby)
}

async fn list_catalogue(State(lobby): App) -> Result<Response> {
    off_thread(move || Ok(Json(lobby.catalogue()?).into_response())).await
}

async fn read_file(app: App, body: Bytes) -> Response {
    respond(app, move |lobby| Ok(catalogue::read_file(&lobby.library, &body)?)).await
}

async fn offer(app: App, body: Bytes) -> Response {
    respond(app, move |lobby| Ok(catalogue::offer(&lobby.library, parse(&body)?)?)).await
}

async fn compose(app: App, Path(game): Path<String>, body: Bytes) -> Response {
    respond(app, move |lobby| Ok(catalogue::compose(&lobby.library, &game, parse(&body)?)?)).await
}

/// Reading a pack is work, so others may choose only among those that the server was started with.
async fn reference(
    app: App,
    pass: Option<Extension<Pass>>,
    Path(game): Path<String>,
    body: Bytes,
) -> Response {
    respond(app, move |lobby| {
        let game = lobby.library.game(&game)?;
        let rules: Selection = parse(&body)?;
        let mut served = lobby.packs.get(game.id()).into_iter().flatten();
        let is_host = pass.is_some_and(|pass| pass.caller == Caller::Host);
        if !is_host && !rules.packs.iter().all(|pack| served.any(|ours| ours == pack)) {
            let why = "only this server's host may add a data pack";
            return Err(Error::shut_out(Cause::NeedsKey, why));
        }
        Ok(game.reference(&rules)?)
    })
    .await
}

async fn stored_lists(app: App, Path(game): Path<String>) -> Response {
    respond(app, move |lobby| lobby.store.lists(&game)).await
}

async fn save_list(app: App, Path(game): Path<String>, body: Bytes) -> Response {
    respond(app, move |lobby| lobby.save_list(&game, parse(&body)?)).await
}

async fn list_menu(app: App, Path(game): Path<String>, body: Bytes) -> Response {
    respond(app, move |lobby| Ok(lobby.lists_of(&game)?.menu(&parse(&body)?)?)).await
}

async fn open_list(app: App, Path(game): Path<String>, body: Bytes) -> Response {
    respond(app, move |lobby| lobby.open_list(&game, parse(&body)?)).await
}

async fn delete_list(
    app: App,
    Path((game, id, revision)): Path<(String, String, u32)>,
) -> Response {
    respond(app, move |lobby| lobby.store.delete_list(&game, &id, revision)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Page {
    skip: Option<usize>,
    take: Option<usize>,
}

async fn list_games(app: App, Query(Page { skip, take }): Query<Page>) -> Response {
    respond(app, move |lobby| match take.unwrap_or(USUAL_PAGE) {
        take @ ..=LONGEST_PAGE => lobby.store.list(skip.unwrap_or(0), take),
        _ => {
            Err(Problem::new(format!("a page has at most {LONGEST_PAGE} games")).at("take").into())
        }
    })
    .await
}

async fn create_game(app: App, body: Bytes) -> Response {
    respond(app, move |lobby| lobby.create(parse(&body)?)).await
}

async fn answer_odds(app: App, body: Bytes) -> Response {
    respond(app, move |lobby| odds::answer(&lobby.library, parse(&body)?)).await
}

async fn odds_sheet(app: App, Path(game): Path<String>, body: Bytes) -> Response {
    respond(app, move |lobby| odds::sheet(&lobby.library, &game, parse(&body)?)).await
}

pub async fn respond<T: Serialize>(
    State(lobby): App,
    work: impl FnOnce(&Lobby) -> Result<T> + Send + 'static,
) -> Response {
    off_thread(move || Ok(Json(work(&lobby)?).into_response())).await.into_response()
}

pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let parsed = match str::from_utf8(body) {
        Ok(json) => text::from_json(json),
        Err(_) => Err(Problem::new("it is not UTF-8")),
    };
    Ok(parsed.map_err(|problem| problem.at("the request"))?)
}
