//! The web page's server: the embedded files, and the routes that answer its questions.

mod csv;
mod findings;
mod response;
mod site;

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::{Path, State};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use gyrfalcon_runtime::database::Pool;
use gyrfalcon_runtime::tools::{self, JsonObject, Profile, Tool};
use gyrfalcon_server::Workers;
use include_dir::{Dir, include_dir};

use crate::findings::Findings;
use crate::response::{Failure, JSON, typed};
use crate::site::Site;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sql/page");

const WORKERS: usize = 4;

/// The routes of the page for one index.
pub fn router(pool: Arc<Pool>) -> Result<Router> {
    let parse = |file: &'static include_dir::File| {
        let name = file.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        Tool::parse(name, file.contents_utf8().unwrap_or_default()).with_context(|| format!("sql/page/{name}.sql"))
    };
    let templates = TEMPLATES.files().map(parse).collect::<Result<_>>()?;
    let site = Arc::new(Site { pool, workers: Workers::new(WORKERS), templates });
    let findings = Arc::new(Findings::new(site.clone()));
    Ok(Router::new()
        .route("/api/{template}", post(ask))
        .route("/findings", post(findings::grouped).with_state(findings))
        .route("/stale", post(stale))
        .route("/csv", post(csv::download))
        .fallback(get(file))
        .with_state(site))
}

async fn file(uri: Uri) -> Response {
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    let content_type = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    FILES
        .get_file(path)
        .map_or_else(|| StatusCode::NOT_FOUND.into_response(), |file| typed(content_type, file.contents()))
}

/// Scans the dump, and says why the index may not match it; `null` if it does.
async fn stale(State(site): State<Arc<Site>>) -> Result<Response, Failure> {
    let pool = site.pool.clone();
    let stale = site.workers.run(move |_| gyrfalcon_runtime::freshness::check(pool.path())).await?;
    Ok(typed(JSON, serde_json::to_string(&stale)?))
}

/// Runs one of the page's templates, or the `sql` tool.
async fn ask(
    State(site): State<Arc<Site>>,
    Path(name): Path<String>,
    Json(arguments): Json<JsonObject>,
) -> Result<Response, Failure> {
    let workers = site.workers.clone();
    let answer = workers.run(move |cancel| {
        let own = site.templates.iter().find(|template| template.name == name);
        let tool = if name == "sql" {
            tools::find(&name, Profile::All)?
        } else {
            own.context("the page has no such template")?
        };
        anyhow::Ok(tools::run_pooled(tool, &site.pool, &arguments, cancel))
    });
    Ok(typed(JSON, answer.await??.to_json()))
}
