//! Some lines of a file that the index has read: a module from the index, and any other file from the dump.

use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use axum::Json;
use axum::extract::State;
use axum::response::Response;
use gyrfalcon_runtime::database::source_folder;
use gyrfalcon_runtime::files::read_text;
use gyrfalcon_text::Lines;
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

use crate::response::{Failure, json};
use crate::site::Site;

#[derive(Deserialize)]
pub struct Request {
    path: String,
    first_line: u32,
    count: usize,
}

#[derive(Serialize)]
struct Excerpt<'t> {
    lines: Vec<&'t str>,
    /// Those of the whole file.
    total: u32,
}

pub async fn lines(State(site): State<Site>, Json(request): Json<Request>) -> Result<Response, Failure> {
    let Request { path, first_line, count } = request;
    let text = site.read(move |connection, _| text_of(connection, &path)).await?;
    let all = Lines::new(&text);
    let lines = text[all.range(first_line).start..].lines().take(count).collect();
    json(&Excerpt { lines, total: all.count() })
}

/// The path comes from the request, so nothing is opened unless the index lists it.
fn text_of(connection: &Connection, path: &str) -> Result<String> {
    let stored =
        "SELECT text FROM modules WHERE rel_path = ?1 UNION ALL SELECT text FROM symbol_files WHERE rel_path = ?1";
    if let Some(text) =
        connection.prepare_cached(stored)?.query_row([path], |row| row.get::<_, Option<String>>(0)).optional()?
    {
        return text.with_context(|| format!("{path} has no source text."));
    }
    // What the index passed over, such as a link, is listed with no size.
    let is_listed =
        connection.prepare_cached("SELECT 1 FROM files WHERE rel_path = ?1 AND size > 0")?.exists([path])?;
    let is_below = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    ensure!(is_listed && is_below, "{path} is not a file that the index has read.");
    let file = source_folder(connection)?.join(path);
    read_text(&file).with_context(|| {
        format!("{path} cannot be shown. The index keeps only the text of modules, so the dump must hold this file")
    })
}
