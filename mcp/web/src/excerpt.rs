//! Some lines of a file that the index has read: a module from the index, and any other file from the dump.

use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use axum::Json;
use axum::extract::State;
use axum::response::Response;
use gyrfalcon_runtime::database::source_folder;
use gyrfalcon_runtime::files::read_text;
use gyrfalcon_schema::{methods, modules};
use gyrfalcon_store::Snapshot;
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
struct Excerpt {
    lines: Vec<String>,
    /// Those of the whole file.
    total: u32,
}

impl Request {
    /// The wanted lines of a text that begins in the line `text_line`.
    fn cut(&self, text: &str, text_line: u32) -> Vec<String> {
        let start = Lines::new(text).range(self.first_line.saturating_sub(text_line - 1)).start;
        text[start..].lines().take(self.count).map(str::to_owned).collect()
    }
}

pub async fn lines(State(site): State<Site>, Json(request): Json<Request>) -> Result<Response, Failure> {
    let db = site.pool.path().to_owned();
    let excerpt = site.read(move |connection, _| {
        if let Some(excerpt) = of_module(&Snapshot::open(&db)?, &request)? {
            return Ok(excerpt);
        }
        let text = text_of(connection, &request.path)?;
        Ok(Excerpt { lines: request.cut(&text, 1), total: Lines::new(&text).count() })
    });
    json(&excerpt.await?)
}

/// Decompresses only what lies between the ends of the methods around the wanted lines. `None` if the file is no module.
fn of_module(snapshot: &Snapshot, request: &Request) -> Result<Option<Excerpt>> {
    let modules = snapshot.table(&modules::TABLE)?;
    let Some(module) = modules.find(modules::rel_path, request.path.as_str())?.next().transpose()? else {
        return Ok(None);
    };
    let methods = snapshot.table(&methods::TABLE)?;
    let mut span = 0..u32::MAX;
    let mut span_line = 1;
    for method in methods.referring(methods::module_id, modules.number(module, modules::id)?.unwrap_or_default()) {
        let method = method?;
        let number = |column| methods.number(method, column).map(Option::unwrap_or_default);
        let end = number(methods::body_start)? + number(methods::body_len)?;
        let end_line = number(methods::end_line)?;
        if end_line < request.first_line {
            span.start = end;
            span_line = end_line;
        } else if (end_line - request.first_line) as usize > request.count {
            span.end = end;
            break;
        }
    }
    let text = modules.excerpt(module, modules::text, span)?;
    let text = text.with_context(|| format!("{} has no source text.", request.path))?;
    let total = modules.number(module, modules::lines)?.unwrap_or_default();
    Ok(Some(Excerpt { lines: request.cut(&text, span_line), total }))
}

/// The path comes from the request, so nothing is opened unless the index lists it.
fn text_of(connection: &Connection, path: &str) -> Result<String> {
    let stored = "SELECT text FROM symbol_files WHERE rel_path = ?1";
    if let Some(text) = connection.query_row(stored, [path], |row| row.get::<_, Option<String>>(0)).optional()? {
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
