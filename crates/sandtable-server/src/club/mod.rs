//! The club's routes, under `/api/club`. `access.rs` says which of them are the host's.

pub mod api;
mod armies;
mod challenges;
mod members;

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::routing::{delete, get, post};
use axum::{Extension, Router};
use sandtable_app::{Error, Result};

use self::api::Settings;
pub(crate) use self::members::seated;
use crate::access::Asker;
use crate::handling::{parse, reply};
use crate::live_games::LiveGames;
use crate::notices::Webhook;

type Games = State<Arc<LiveGames>>;
type Who = Extension<Asker>;
type Id = Path<String>;

pub fn router() -> Router<Arc<LiveGames>> {
    let join = |all: Games, body: Bytes| reply(move || members::join(&all, parse(&body)?));
    let view = |all: Games, who: Who| reply(move || members::view(&all, who.member()?));
    let rename = |all: Games, who: Who, body: Bytes| {
        reply(move || members::rename(&all, who.member()?, parse(&body)?))
    };
    let own_key = |all: Games, who: Who| reply(move || members::renew_key(&all, who.member()?));

    let issue = |all: Games, who: Who, body: Bytes| {
        all.reply_to(&who, move |all, who| challenges::issue(all, who.member()?, parse(&body)?))
    };
    let read = |all: Games, who: Who, id: Id| {
        all.reply_to(&who, move |all, who| challenges::read(all, who.member()?, &id))
    };
    let accept = |all: Games, who: Who, id: Id, body: Bytes| {
        all.reply_to(&who, move |all, who| {
            challenges::accept(all, who.member()?, &id, parse(&body)?)
        })
    };
    let dismiss =
        |all: Games, who: Who, id: Id| reply(move || challenges::dismiss(&all, who.member()?, &id));

    let open = |all: Games| reply(move || all.database.renew_members_key());
    let close = |all: Games| reply(move || all.database.forget_members_key());
    let renew_key = |all: Games, id: Id| reply(move || members::renew_key(&all, &id));
    let remove = |all: Games, id: Id| reply(move || members::remove(&all, &id));
    let hook = |all: Games, body: Bytes| reply(move || set_webhook(&all, Some(parse(&body)?)));
    let unhook = |all: Games| reply(move || set_webhook(&all, None));

    Router::new()
        .route("/", get(view))
        .route("/join", post(join))
        .route("/name", post(rename))
        .route("/key", post(own_key))
        .route("/challenges", post(issue))
        .route("/challenges/{id}", get(read).post(accept).delete(dismiss))
        .route("/settings", get(|all: Games| reply(move || settings(&all))))
        .route("/link", post(open).delete(close))
        .route("/members/{id}", delete(remove))
        .route("/members/{id}/key", post(renew_key))
        .route("/webhook", post(hook).delete(unhook))
        .route("/webhook/test", post(|all: Games| reply(move || test_webhook(&all))))
}

fn settings(all: &LiveGames) -> Result<Settings> {
    Ok(Settings {
        key: all.database.members_key()?,
        members: members::with_room(all)?,
        webhook: Webhook::stored(&all.database)?.map(|webhook| webhook.machine().into()),
        trouble: all.announcer.trouble(),
    })
}

fn set_webhook(all: &LiveGames, address: Option<String>) -> Result<()> {
    let address = address.as_deref().map(str::trim);
    address.map(Webhook::parse).transpose()?;
    all.database.set_webhook(address)?;
    all.announcer.note(Ok(()));
    Ok(())
}

fn test_webhook(all: &LiveGames) -> Result<()> {
    let webhook = Webhook::stored(&all.database)?;
    let webhook = webhook.ok_or_else(|| Error::conflict("no webhook is set"))?;
    let posted = webhook.post("Sandtable will say here whose move it is.");
    all.announcer.note(posted.clone());
    posted.map_err(Error::conflict)
}
