//! The Lab page's routes, all under `/api/lab`.

mod folder;
mod runs;

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use sandtable_core::{ListTerms, Mission, Problems};
use sandtable_lab::report::{Showing, to_csv};
use sandtable_lab::{AnyLab, Findings, Plan, Report};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::folder::{prepare_folder, tighten_folder};
pub use self::runs::{Lab, RunSummary};
use crate::error::{Error, Result};
use crate::lobby::{Lobby, off_thread};
use crate::routes::{App, parse, respond};

type Bench = Extension<Arc<Lab>>;

/// What a game has ready for the lab.
#[derive(Serialize, TS)]
pub struct Stock {
    scenarios: Vec<Stocked>,
    armies: Vec<Stocked>,
    missions: Vec<Mission>,
}

#[derive(Serialize, TS)]
pub struct Stocked {
    title: String,
    text: String,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NewRun {
    game: String,
    plan: Plan,
}

#[derive(Serialize, TS)]
pub struct RunView {
    summary: RunSummary,
    /// The pairs that the report covers.
    pairs: u64,
    /// The report as HTML, once it covers any.
    report: Option<String>,
    showings: Vec<Showing>,
}

pub(crate) fn routes(lab: Arc<Lab>) -> Router<Arc<Lobby>> {
    Router::new()
        .route("/api/lab/stock/{game}", get(stock))
        .route("/api/lab/runs", get(list).post(start))
        .route("/api/lab/runs/{id}", get(view).delete(delete))
        .route("/api/lab/runs/{id}/cancel", post(cancel))
        .route("/api/lab/runs/{id}/resume", post(resume))
        .route("/api/lab/runs/{id}/files/{format}", get(download))
        .route("/api/lab/runs/{id}/games/{pair}/{arm}", get(record))
        .layer(Extension(lab))
}

async fn stock(app: App, lab: Bench, Path(game): Path<String>) -> Response {
    respond(app, move |_| Ok(Stock::of(lab.library.game(&game)?)?)).await
}

async fn list(app: App, lab: Bench) -> Response {
    respond(app, move |_| Ok(lab.list())).await
}

async fn start(app: App, Extension(lab): Bench, body: Bytes) -> Response {
    respond(app, move |_| {
        let NewRun { game, plan } = parse(&body)?;
        lab.start(&game, &plan)
    })
    .await
}

async fn view(app: App, lab: Bench, Path(id): Path<String>) -> Response {
    respond(app, move |_| {
        let (summary, results) = lab.look(&id)?;
        let pairs = results.as_ref().map_or(0, |results| results.pairs);
        let report = results.filter(|_| pairs > 0).as_ref().map(Report::of);
        let html = report.as_ref().map(Report::to_fragment);
        let showings = report.map(|report| report.showings).unwrap_or_default();
        Ok(RunView { summary, pairs, report: html, showings })
    })
    .await
}

async fn delete(app: App, lab: Bench, Path(id): Path<String>) -> Response {
    respond(app, move |_| lab.delete(&id)).await
}

async fn cancel(app: App, lab: Bench, Path(id): Path<String>) -> Response {
    respond(app, move |_| lab.cancel(&id)).await
}

async fn resume(app: App, Extension(lab): Bench, Path(id): Path<String>) -> Response {
    respond(app, move |_| lab.resume(&id)).await
}

async fn record(
    app: App,
    lab: Bench,
    Path((id, pair, arm)): Path<(String, u64, String)>,
) -> Response {
    respond(app, move |_| lab.record(&id, pair, &arm)).await
}

async fn download(lab: Bench, Path((id, format)): Path<(String, String)>) -> Result<Response> {
    off_thread(move || {
        let results = lab.look(&id)?.1.filter(|results| results.pairs > 0);
        let results = results.ok_or_else(|| Error::conflict("the run has no results yet"))?;
        let (kind, text) = match &*format {
            "html" => ("text/html; charset=utf-8", Report::of(&results).to_html()),
            "csv" => ("text/csv; charset=utf-8", to_csv(&Findings::of(&results))),
            "json" => ("application/json", results.to_json() + "\n"),
            _ => {
                return Err(Error::new(
                    StatusCode::NOT_FOUND,
                    "the formats are html, csv and json",
                ));
            }
        };
        let name = format!("attachment; filename=\"sandtable-lab-{id}.{format}\"");
        Ok(([(CONTENT_TYPE, kind.to_owned()), (CONTENT_DISPOSITION, name)], text).into_response())
    })
    .await
}

impl Stock {
    fn of(game: &dyn AnyLab) -> Result<Stock, Problems> {
        let mut stock = Stock { scenarios: Vec::new(), armies: Vec::new(), missions: Vec::new() };
        for scenario in game.scenarios() {
            let title = game.start(scenario.text, &Default::default())?.brief().title;
            stock.scenarios.push(Stocked { title, text: scenario.text.into() });
        }
        if let Some((lists, tour)) = game.lists().zip(game.tour()) {
            stock.missions = (tour.missions)();
            for army in (tour.armies)() {
                let title = lists.open(army.text.as_bytes(), &ListTerms::default())?.title;
                stock.armies.push(Stocked { title, text: army.text.into() });
            }
        }
        Ok(stock)
    }
}

impl From<sandtable_lab::Failure> for Error {
    fn from(failure: sandtable_lab::Failure) -> Error {
        match failure {
            sandtable_lab::Failure::Setup(problems) => problems.into(),
            other => Error::internal(other),
        }
    }
}
