//! The Lab page's routes, under `/api/lab`.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use sandtable_app::lab::{RunQueue, RunSummary};
use sandtable_app::{App, Result};
use sandtable_lab::Progress;

use crate::handling::{Reply, off_thread, parse, reply};
use crate::lab_runner::LabRunner;
use crate::lock;

type Lab = State<LabRunner>;

pub fn router<S>(app: Arc<App>) -> Router<S> {
    let list = |lab: Lab| reply(move || Ok(lock(&lab.runs).list()));
    let view = |lab: Lab, id: Path<String>| reply(move || Ok(lab.run(&id)?.view()));
    Router::new()
        .route("/runs", get(list).post(start))
        .route("/runs/{id}", get(view).delete(|lab, id| change(lab, id, RunQueue::delete)))
        .route("/runs/{id}/cancel", post(|lab, id| change(lab, id, RunQueue::cancel)))
        .route("/runs/{id}/resume", post(|lab, id| change(lab, id, RunQueue::resume)))
        .route("/runs/{id}/confirm", post(confirm))
        .route("/runs/{id}/files/{format}", get(download))
        .route("/runs/{id}/games/{pair}/{arm}", get(record))
        .with_state(LabRunner::start(app))
}

async fn start(lab: Lab, body: Bytes) -> Reply {
    reply(move || queue(&lab, lab.app.plan_run(parse(&body)?)?)).await
}

async fn confirm(lab: Lab, id: Path<String>) -> Reply {
    reply(move || queue(&lab, lab.app.plan_check(&lab.run(&id)?)?)).await
}

fn queue(lab: &LabRunner, progress: Progress) -> Result<RunSummary> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    lab.change(|runs| runs.add(progress, now.as_millis() as u64))
}

async fn change(lab: Lab, id: Path<String>, work: fn(&mut RunQueue, &str) -> Result<()>) -> Reply {
    reply(move || lab.change(|runs| work(runs, &id))).await
}

async fn record(lab: Lab, Path((id, pair, arm)): Path<(String, u64, String)>) -> Reply {
    reply(move || lab.app.record_of_run(lab.run(&id)?, pair, &arm)).await
}

async fn download(lab: Lab, Path((id, format)): Path<(String, String)>) -> Reply {
    let name = format!("attachment; filename=\"sandtable-lab-{id}.{format}\"");
    let (kind, text) = off_thread(move || lab.run(&id)?.export(&format)).await?;
    Ok(([(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, &name)], text).into_response())
}
