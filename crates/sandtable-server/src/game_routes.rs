//! The routes under `/api/games`. `access.rs` says which of them a link opens.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequestParts, Path, Query, State};
use axum::http::header::CONTENT_DISPOSITION;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, delete, get, post};
use axum::{Extension, Json, RequestPartsExt, Router};
use sandtable_app::api::{Link, Opened, Role};
use sandtable_app::{Caller, Follower, Result, Session};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::access::{Asker, new_key};
use crate::coaching;
use crate::error::HttpError;
use crate::events::EventStream;
use crate::handling::{Reply, off_thread, parse, reply};
use crate::limits::OpenStream;
use crate::live_games::{LiveGame, LiveGames};

type Games = Arc<LiveGames>;

pub fn all() -> MethodRouter<Games> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Page {
        skip: Option<usize>,
        take: Option<usize>,
    }
    let list = |all: State<Games>, asker: Extension<Asker>, it: Query<Page>| {
        reply(move || all.app_of(&asker)?.list_games(it.skip, it.take))
    };
    get(list).post(|all: State<Games>, asker: Extension<Asker>, body: Bytes| {
        all.reply_to(&asker, move |all, asker| all.create(asker, parse(&body)?))
    })
}

pub fn one() -> Router<Games> {
    Router::new()
        .route("/", delete(delete_game))
        .route("/links", get(|it: GameRequest| reply(move || it.all.database.links(&it.game.id))))
        .route("/links/{role}", post(replace_link))
        .route("/summary", get(summary))
        .route("/open", post(|it: GameRequest, Query(since)| reply(move || Ok(it.open(since)?.1))))
        // Some tunnels hold back the reply to a GET until it ends.
        .route("/events", post(events))
        .route("/decide", action(Session::decide))
        .route("/roll", action(Session::enter_roll))
        .route("/undo", action(Session::undo))
        .route("/orders", action(Session::give_orders))
        .route("/name", action(Session::name))
        .route("/chat", action(Session::say))
        .route("/concede", post(|it: GameRequest| reply(move || it.change(Session::concede))))
        .route("/ask", post(ask))
        .route("/hint", post(|it| hint(it, None)))
        .route("/hint/{passages}", post(past_hint))
        .route("/coach", post(coach))
        .route("/branch", post(branch))
        .route("/positions/{passages}", get(position))
        .route("/pictures/{passages}", get(picture))
        .route("/record", get(record))
        .route("/debrief", get(|it: GameRequest| it.read(|game, _| game.debrief())))
}

/// The game that a request is about, and who asks. There is none for a member whose game it is not.
pub struct GameRequest {
    pub all: Games,
    pub game: Arc<LiveGame>,
    pub asker: Asker,
    caller: Caller,
}

impl FromRequestParts<Games> for GameRequest {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, all: &Games) -> Result<Self, Response> {
        #[derive(Deserialize)]
        struct Named {
            id: String,
        }
        let Path(Named { id }) = parts.extract().await.map_err(IntoResponse::into_response)?;
        let Extension::<Asker>(asker) =
            parts.extract().await.map_err(IntoResponse::into_response)?;
        let caller = asker.caller_in(&all.database, &id).map_err(HttpError::into_response)?;
        let game = all.get(&id);
        if let (Asker::Member { id, .. }, Caller::Host) = (&asker, caller) {
            all.charge_to(id, &game);
        }
        Ok(GameRequest { all: all.clone(), game, asker, caller })
    }
}

impl GameRequest {
    async fn read<T: Serialize>(
        self,
        work: impl FnOnce(&Session, Caller) -> Result<T> + Send + 'static,
    ) -> Reply {
        let GameRequest { all, game, caller, .. } = self;
        reply(move || all.with_session(&game, |it| work(it, caller))).await
    }

    fn change<T>(&self, work: impl FnOnce(&mut Session, Caller) -> Result<T>) -> Result<T> {
        self.all.change(&self.game, |session| work(session, self.caller))
    }

    fn open(&self, Since { seen }: Since) -> Result<(Follower, Opened)> {
        let draw = self.change(|game, caller| Follower::open(game, caller, seen))?;
        Ok(draw())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Since {
    /// How many passages of the report the viewer has already watched.
    seen: Option<usize>,
}

/// The reply says only that the change is on the disk. What came of it goes to the streams.
fn action<R: DeserializeOwned + 'static>(
    act: fn(&mut Session, Caller, R) -> Result<()>,
) -> MethodRouter<Games> {
    post(move |it: GameRequest, body: Bytes| {
        reply(move || it.change(|game, caller| act(game, caller, parse(&body)?)))
    })
}

async fn delete_game(GameRequest { all, game, asker, .. }: GameRequest) -> Reply {
    reply(move || {
        all.app_of(&asker)?.store.delete(&game.id)?;
        all.forget_if_deleted(&game.id);
        game.changed.send_replace(());
        Ok(())
    })
    .await
}

/// Whoever holds the old link is put out at once.
async fn replace_link(it: GameRequest, Path((_, role)): Path<(String, Role)>) -> Reply {
    reply(move || {
        let link = Link { role, key: new_key()? };
        it.all.database.replace_link(&it.game.id, &link)?;
        it.game.changed.send_replace(());
        Ok(link)
    })
    .await
}

async fn summary(GameRequest { all, game, asker, caller }: GameRequest) -> Reply {
    let seat = match (asker, caller) {
        (Asker::Host | Asker::Member { .. }, Caller::Guest(role)) => role.side(),
        _ => None,
    };
    reply(move || Ok(all.app.summary(&game.id, caller)?.seen_from(seat))).await
}

async fn events(request: GameRequest, Query(since): Query<Since>) -> Reply {
    let member =
        if let Asker::Member { id, .. } = &request.asker { Some(id.clone()) } else { None };
    let stream = OpenStream { game: request.game.id.clone(), caller: request.caller, member };
    let _permit = request.all.streams.open(stream)?;
    let changes = request.game.changed.subscribe();
    let response = off_thread(move || {
        let (follower, opened) = request.open(since)?;
        Ok(EventStream { request, follower, changes, _permit }.into_response(&opened))
    });
    Ok(response.await?)
}

async fn ask(GameRequest { all, game, caller, .. }: GameRequest, body: Bytes) -> Reply {
    reply(move || {
        let answer = all.with_session(&game, |it| Ok(it.previewer(caller)))?;
        answer(&parse(&body)?)
    })
    .await
}

async fn hint(
    GameRequest { all, game, caller, .. }: GameRequest,
    passages: Option<usize>,
) -> Reply {
    Ok(Json(all.hint(game, caller, passages).await?).into_response())
}

async fn past_hint(it: GameRequest, Path((_, passages)): Path<(String, usize)>) -> Reply {
    hint(it, Some(passages)).await
}

async fn coach(GameRequest { all, game, .. }: GameRequest) -> Reply {
    reply(move || coaching::ask(&all, &game)).await
}

async fn branch(GameRequest { all, game, asker, caller }: GameRequest, body: Bytes) -> Reply {
    all.reply_to(&asker, move |all, asker| {
        all.branch(&all.app_of(asker)?, &game, caller, parse(&body)?)
    })
    .await
}

async fn position(it: GameRequest, Path((_, passages)): Path<(String, usize)>) -> Reply {
    it.read(move |game, caller| game.position(caller, passages)).await
}

async fn picture(it: GameRequest, Path((_, passages)): Path<(String, usize)>) -> Reply {
    it.read(move |game, caller| game.picture_after(caller, passages)).await
}

async fn record(it: GameRequest) -> Reply {
    let attachment = format!("attachment; filename=\"sandtable-{}.json\"", it.game.id);
    Ok(([(CONTENT_DISPOSITION, attachment)], it.read(Session::record).await?).into_response())
}
