//! The HTTP routes. **Internal:** they serve our own browser app and may change in any release.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::header::CONTENT_DISPOSITION;
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Json, Router, middleware};
use sandtable_core::{Problem, text};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};
use crate::lobby::Lobby;
use crate::session::Session;
use crate::store::Store;
use crate::{assets, catalogue, guard, odds};

const LARGEST_REQUEST: usize = 256 * 1024;
/// For requests that carry a record, a scenario file or data packs.
const LARGEST_UPLOAD: usize = 32 * 1024 * 1024;

type App = State<Arc<Lobby>>;

pub fn router(lobby: Arc<Lobby>) -> Router {
    let upload = DefaultBodyLimit::max(LARGEST_UPLOAD);
    Router::new()
        .route("/api/catalogue", get(list_catalogue))
        .route("/api/files", post(read_file).layer(upload))
        .route("/api/offers", post(offer).layer(upload))
        .route("/api/compose/{game}", post(compose).layer(upload))
        .route("/api/reference/{game}", post(reference).layer(upload))
        .route("/api/lists/{game}", get(stored_lists).post(save_list).layer(upload))
        .route("/api/lists/{game}/menu", post(list_menu).layer(upload))
        .route("/api/lists/{game}/open", post(open_list).layer(upload))
        .route("/api/lists/{game}/{id}", delete(delete_list))
        .route("/api/games", get(list_games).post(create_game).layer(upload))
        .route("/api/games/{id}", delete(delete_game))
        .route("/api/games/{id}/open", post(open))
        .route("/api/games/{id}/decide", post(decide))
        .route("/api/games/{id}/undo", post(undo))
        .route("/api/games/{id}/ask", post(ask))
        .route("/api/games/{id}/pictures/{inputs}", get(picture))
        .route("/api/games/{id}/record", get(record))
        .route("/api/games/{id}/debrief", get(debrief))
        .route("/api/odds", post(answer_odds).layer(upload))
        .route("/api/odds/{game}", post(odds_sheet).layer(upload))
        .fallback(assets::serve)
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn(guard::guard))
        .with_state(lobby)
}

async fn list_catalogue(app: App) -> Response {
    respond(app, |lobby| catalogue::list(&lobby.library, &lobby.packs).map_err(Error::internal))
        .await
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

async fn reference(app: App, Path(game): Path<String>, body: Bytes) -> Response {
    respond(app, move |lobby| Ok(lobby.library.game(&game)?.reference(&parse(&body)?)?)).await
}

async fn stored_lists(app: App, Path(game): Path<String>) -> Response {
    respond(app, move |lobby| lobby.stored_lists(&game)).await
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

async fn delete_list(app: App, Path((game, id)): Path<(String, String)>) -> Response {
    respond(app, move |lobby| lobby.delete_list(&game, &id)).await
}

async fn list_games(app: App) -> Response {
    respond(app, |lobby| lobby.store.list()).await
}

async fn create_game(app: App, body: Bytes) -> Response {
    respond(app, move |lobby| lobby.create(parse(&body)?)).await
}

async fn delete_game(app: App, Path(id): Path<String>) -> Response {
    respond(app, move |lobby| lobby.store.delete(&id)).await
}

async fn open(app: App, Path(id): Path<String>) -> Response {
    in_game(app, id, |game, store| game.open(store)).await
}

async fn decide(app: App, Path(id): Path<String>, body: Bytes) -> Response {
    in_game(app, id, move |game, store| game.decide(store, parse(&body)?)).await
}

async fn undo(app: App, Path(id): Path<String>, body: Bytes) -> Response {
    in_game(app, id, move |game, store| game.undo(store, parse(&body)?)).await
}

async fn ask(app: App, Path(id): Path<String>, body: Bytes) -> Response {
    in_game(app, id, move |game, _| game.answer(&parse(&body)?)).await
}

async fn picture(app: App, Path((id, inputs)): Path<(String, usize)>) -> Response {
    in_game(app, id, move |game, _| game.picture_after(inputs)).await
}

async fn record(app: App, Path(id): Path<String>) -> Response {
    let attachment = format!("attachment; filename=\"sandtable-{id}.json\"");
    let response = in_game(app, id, |game, _| Ok(game.record())).await;
    let header = response.status().is_success().then_some([(CONTENT_DISPOSITION, attachment)]);
    (header, response).into_response()
}

async fn debrief(app: App, Path(id): Path<String>) -> Response {
    in_game(app, id, |game, _| game.debrief()).await
}

async fn answer_odds(app: App, body: Bytes) -> Response {
    respond(app, move |lobby| odds::answer(&lobby.library, parse(&body)?)).await
}

async fn odds_sheet(app: App, Path(game): Path<String>, body: Bytes) -> Response {
    respond(app, move |lobby| odds::sheet(&lobby.library, &game, parse(&body)?)).await
}

async fn in_game<T: Serialize>(
    app: App,
    id: String,
    work: impl FnOnce(&mut Session, &Store) -> Result<T> + Send + 'static,
) -> Response {
    respond(app, move |lobby| lobby.with_game(&id, |game| work(game, &lobby.store))).await
}

/// Runs `work` off the async threads, since the disk and the bots both take time.
async fn respond<T: Serialize>(
    State(lobby): App,
    work: impl FnOnce(&Lobby) -> Result<T> + Send + 'static,
) -> Response {
    let done = tokio::task::spawn_blocking(move || work(&lobby).map(Json).into_response()).await;
    done.unwrap_or_else(|why| {
        Error::internal(format_args!("this is a fault in Sandtable: {why}")).into_response()
    })
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let parsed = match str::from_utf8(body) {
        Ok(json) => text::from_json(json),
        Err(_) => Err(Problem::new("it is not UTF-8")),
    };
    Ok(parsed.map_err(|problem| problem.at("the request"))?)
}
