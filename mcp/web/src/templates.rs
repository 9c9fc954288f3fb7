//! The page's queries in `sql/page/`. A view gets the first rows of each table, and asks for a whole table when the
//! reader sorts, filters or pages past them.

use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::post;
use axum::{Json, Router};
use gyrfalcon_runtime::database::views;
use gyrfalcon_runtime::tools::{self, JsonObject, Profile, Tool};
use include_dir::{Dir, include_dir};

use crate::response::{Failure, json};
use crate::site::Site;

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../sql/page");

/// Views that an older index lacks, each before those that it reads.
const NEWER_VIEWS: [&str; 3] = ["subsystem_sizes", "subsystem_objects", "effective_rights"];
const BROKEN_INTERCEPTORS: &str = include_str!("../../../sql/checks/broken-interceptor.sql");

const WHOLE_TABLE_ROWS: &str = "1000000";
const WHOLE_TABLE_BYTES: usize = 128 << 20;
const WHOLE_TABLE_SECONDS: u64 = 60;

/// Each template's name and text.
static TEXTS: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    let named = |file: &'static include_dir::File| {
        Some((file.path().file_stem()?.to_str()?, with_shared_sql(file.contents_utf8()?)))
    };
    FOLDER.files().filter_map(named).collect()
});

/// Writes a view's or a check's own statement where a template reads it by name, so that it runs on any index.
fn with_shared_sql(template: &str) -> String {
    let views = views();
    let newer = NEWER_VIEWS.iter().filter_map(|wanted| views.iter().copied().find(|(name, _)| name == wanted));
    let check = ("broken_interceptors", BROKEN_INTERCEPTORS.trim_end().trim_end_matches(';'));
    newer.chain([check]).fold(template.to_owned(), |text, (name, select)| {
        text.replace(&format!("FROM {name} "), &format!("FROM ({select}\n) "))
    })
}

fn template(name: &str) -> Result<Tool> {
    let (name, text) = TEXTS.iter().find(|(known, _)| *known == name).context("the page has no such template")?;
    Tool::parse(name, text).with_context(|| format!("sql/page/{name}.sql"))
}

struct Templates {
    site: Site,
    parsed: Vec<Tool>,
}

pub fn routes(site: Site) -> Result<Router> {
    let parsed = TEXTS.iter().map(|(name, _)| template(name)).collect::<Result<_>>()?;
    Ok(Router::new()
        .route("/api/{template}", post(first_rows))
        .route("/api/{template}/{table}", post(whole_table))
        .with_state(Arc::new(Templates { site, parsed })))
}

/// Runs one of the page's templates, or the `sql` tool.
async fn first_rows(
    State(templates): State<Arc<Templates>>,
    Path(name): Path<String>,
    Json(arguments): Json<JsonObject>,
) -> Result<Response, Failure> {
    let Site { pool, workers } = templates.site.clone();
    let answer = workers.run(move |cancel| {
        let own = templates.parsed.iter().find(|template| template.name == name);
        let tool = if name == "sql" {
            tools::find(&name, Profile::All)?
        } else {
            own.context("the page has no such template")?
        };
        anyhow::Ok(tools::run_pooled(tool, &pool, &arguments, cancel))
    });
    json(&answer.await??)
}

/// Runs a template without its other tables, and with all the rows of this one.
async fn whole_table(
    State(templates): State<Arc<Templates>>,
    Path((name, table)): Path<(String, String)>,
    Json(arguments): Json<JsonObject>,
) -> Result<Response, Failure> {
    let mut tool = template(&name)?;
    tool.steps.retain(|step| step.name.is_none_or(|name| name == table));
    tool.steps.iter_mut().filter(|step| step.name.is_some()).for_each(|step| step.limit = Some(WHOLE_TABLE_ROWS));
    tool.header.budget = Some(WHOLE_TABLE_BYTES);
    tool.header.seconds = Some(WHOLE_TABLE_SECONDS);
    let Site { pool, workers } = templates.site.clone();
    json(&workers.run_slow(move |cancel| tools::run_pooled(&tool, &pool, &arguments, cancel)).await?)
}
