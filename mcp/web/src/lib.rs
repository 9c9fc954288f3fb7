//! The web page's server: the embedded files, and the routes that answer its questions.

mod console;
mod csv;
mod excerpt;
mod findings;
mod response;
mod site;
mod templates;

use std::sync::Arc;

use anyhow::Result;
use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use gyrfalcon_dump::KINDS;
use gyrfalcon_runtime::database::Pool;
use gyrfalcon_server::Workers;
use include_dir::{Dir, include_dir};

use crate::response::{Failure, json, typed};
use crate::site::Site;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

const WORKERS: usize = 4;

/// The routes of the page for one index.
pub fn router(pool: Arc<Pool>) -> Result<Router> {
    let site = Site { pool, workers: Workers::new(WORKERS) };
    // A scan cannot be stopped, so scans wait for a worker of their own and never keep a view waiting.
    let scanner = Site { workers: Workers::new(1), ..site.clone() };
    Ok(Router::new()
        .route("/stale", post(stale).with_state(scanner))
        .route("/kinds", post(kinds))
        .route("/console", post(console::first_rows))
        .route("/excerpt", post(excerpt::lines))
        .with_state(site.clone())
        .merge(templates::routes(site.clone())?)
        .merge(findings::routes(site.clone()))
        .merge(csv::routes(site))
        .fallback(get(file)))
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
async fn stale(State(site): State<Site>) -> Result<Response, Failure> {
    let pool = site.pool.clone();
    json(&site.workers.run(move |_| gyrfalcon_runtime::freshness::check(pool.path())).await?)
}

/// Each kind of metadata in its four spellings.
async fn kinds() -> Result<Response, Failure> {
    json(&Vec::from_iter(KINDS.iter().map(|kind| [kind.name, kind.russian, kind.plural, kind.russian_plural])))
}
