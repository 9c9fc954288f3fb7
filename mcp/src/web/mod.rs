//! The web page's server: the embedded files, and the routes that answer its questions.

mod csv;
mod findings;

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::{Path, State};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use include_dir::{Dir, include_dir};

use crate::database::Pool;
use crate::server::Workers;
use crate::tools::{self, JsonObject, Profile, Tool};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../sql/page");

const WORKERS: usize = 4;
const JSON: &str = "application/json";
/// Nothing but our own files may load or run, whatever text a dump holds.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Site {
    pool: Arc<Pool>,
    workers: Workers,
    templates: Vec<Tool>,
    findings: findings::Kept,
}

/// A refusal in plain text.
struct Failure(anyhow::Error);

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (StatusCode::BAD_REQUEST, typed("text/plain; charset=utf-8", format!("{:#}", self.0))).into_response()
    }
}

pub fn router(pool: Arc<Pool>) -> Result<Router> {
    let parse = |file: &'static include_dir::File| {
        let name = file.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        Tool::parse(name, file.contents_utf8().unwrap_or_default()).with_context(|| format!("sql/page/{name}.sql"))
    };
    let templates = TEMPLATES.files().map(parse).collect::<Result<_>>()?;
    let site = Site { pool, workers: Workers::new(WORKERS), templates, findings: findings::Kept::default() };
    let routes = Router::new().route("/api/{template}", post(ask)).route("/findings", post(findings::grouped));
    let routes = routes.route("/stale", post(stale));
    Ok(routes.route("/csv", post(csv::download)).fallback(get(file)).with_state(Arc::new(site)))
}

fn typed(content_type: &'static str, body: impl IntoResponse) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, body).into_response()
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
    let stale = site.workers.run(move |_| crate::freshness::check(pool.path())).await?;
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
