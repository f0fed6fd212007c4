//! The routes of one game, under `/api/games/{id}`. `access.rs` says which of them a link opens.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequestParts, Path, Query};
use axum::http::header::CONTENT_DISPOSITION;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Extension, Json, RequestPartsExt, Router};
use sandtable_core::Rejection;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::access::{Caller, Pass};
use crate::api::{Answered, Role, SavedGame};
use crate::error::Result;
use crate::follower::Follower;
use crate::lobby::{Lobby, off_thread};
use crate::routes::parse;
use crate::session::Session;
use crate::stopping::Stopping;
use crate::store::Store;

type Reply = Result<Response>;

pub fn router() -> Router<Arc<Lobby>> {
    Router::new()
        .route("/", delete(delete_game))
        .route("/links", get(links))
        .route("/links/{role}", post(replace_link))
        .route("/summary", get(summary))
        .route("/open", post(open))
        // Some tunnels hold back the reply to a GET until it ends.
        .route("/events", post(events))
        .route("/decide", post(|game: Game, body| game.act(body, Session::decide)))
        .route("/roll", post(|game: Game, body| game.act(body, Session::enter_roll)))
        .route("/undo", post(|game: Game, body| game.act(body, Session::undo)))
        .route("/orders", post(|game: Game, body| game.act(body, Session::give_orders)))
        .route("/name", post(|game: Game, body| game.act(body, Session::name)))
        .route("/chat", post(|game: Game, body| game.act(body, Session::say)))
        .route("/concede", post(|game: Game| game.change(Session::concede)))
        .route("/ask", post(ask))
        .route("/hint", post(hint))
        .route("/pictures/{passages}", get(picture))
        .route("/record", get(record))
        .route("/debrief", get(|game: Game| game.read(|game, store, _| game.debrief(store))))
}

/// The game that a request is about, and who asks.
struct Game {
    lobby: Arc<Lobby>,
    id: String,
    pass: Pass,
}

impl FromRequestParts<Arc<Lobby>> for Game {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, lobby: &Arc<Lobby>) -> Result<Game, Response> {
        #[derive(Deserialize)]
        struct Named {
            id: String,
        }
        let Path(Named { id }) = parts.extract().await.map_err(IntoResponse::into_response)?;
        let Extension(pass) = parts.extract().await.map_err(IntoResponse::into_response)?;
        Ok(Game { lobby: lobby.clone(), id, pass })
    }
}

impl Game {
    async fn reply<T: Serialize>(
        self,
        work: impl FnOnce(Game) -> Result<T> + Send + 'static,
    ) -> Reply {
        off_thread(move || Ok(Json(work(self)?).into_response())).await
    }

    async fn read<T: Serialize>(
        self,
        work: impl FnOnce(&Session, &Store, Caller) -> Result<T> + Send + 'static,
    ) -> Reply {
        self.reply(|Game { lobby, id, pass }| {
            lobby.read(&lobby.table(&id), |game, store| work(game, store, pass.caller))
        })
        .await
    }

    /// The reply says only that the change is on the disk. What came of it goes to the streams.
    async fn change(
        self,
        work: impl FnOnce(&mut Session, &Store, Caller) -> Result<()> + Send + 'static,
    ) -> Reply {
        self.reply(|Game { lobby, id, pass }| {
            lobby.change(&lobby.table(&id), |game, store| work(game, store, pass.caller))
        })
        .await
    }

    async fn act<R: DeserializeOwned + 'static>(
        self,
        body: Bytes,
        action: fn(&mut Session, &Store, Caller, R) -> Result<()>,
    ) -> Reply {
        self.change(move |game, store, caller| action(game, store, caller, parse(&body)?)).await
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Since {
    /// How many passages of the report the viewer has already watched.
    seen: Option<usize>,
}

async fn delete_game(game: Game) -> Reply {
    game.reply(|game| game.lobby.delete(&game.id)).await
}

async fn links(game: Game) -> Reply {
    game.reply(|game| game.lobby.store.links(&game.id)).await
}

async fn replace_link(game: Game, Path((_, role)): Path<(String, Role)>) -> Reply {
    game.reply(move |game| game.lobby.replace_link(&game.id, role)).await
}

async fn summary(game: Game) -> Reply {
    game.reply(|Game { lobby, id, pass }| {
        let whole = lobby.store.summary(&id)?;
        Ok(SavedGame {
            played_at: whole.played_at.filter(|_| pass.caller == Caller::Host),
            ..whole
        })
    })
    .await
}

async fn open(game: Game, Query(Since { seen }): Query<Since>) -> Reply {
    game.reply(move |Game { lobby, id, pass }| Ok(Follower::begin(lobby, &id, pass, seen)?.1)).await
}

async fn events(
    Game { lobby, id, pass }: Game,
    Extension(stopping): Extension<Stopping>,
    Query(Since { seen }): Query<Since>,
) -> Reply {
    let permit = lobby.streams.open(&id, pass.caller)?;
    off_thread(move || {
        let (follower, opened) = Follower::begin(lobby, &id, pass, seen)?;
        Ok(follower.into_events(&opened, permit, stopping))
    })
    .await
}

async fn ask(game: Game, body: Bytes) -> Reply {
    game.reply(move |Game { lobby, id, pass }| {
        let (now, viewer) =
            lobby.read(&lobby.table(&id), |game, _| Ok(game.moment_for(pass.caller)))?;
        match now.answer(viewer, &parse(&body)?) {
            Ok(answer) => Ok(Answered::Answer(answer)),
            Err(Rejection::Refused(refusal)) => Ok(Answered::Refusal(refusal)),
            Err(other) => Err(other.into()),
        }
    })
    .await
}

async fn hint(Game { lobby, id, pass }: Game) -> Reply {
    Ok(Json(lobby.hint(&id, pass.caller).await?).into_response())
}

async fn picture(game: Game, Path((_, passages)): Path<(String, usize)>) -> Reply {
    game.read(move |game, store, caller| game.picture_after(store, caller, passages)).await
}

async fn record(game: Game) -> Reply {
    let attachment = format!("attachment; filename=\"sandtable-{}.json\"", game.id);
    let record = game.read(Session::record).await?;
    Ok(([(CONTENT_DISPOSITION, attachment)], record).into_response())
}
