//! The first rows of the console's query. The rest are not counted, since that can take far longer than showing these.

use anyhow::{Result, ensure};
use axum::Json;
use axum::extract::State;
use axum::response::Response;
use gyrfalcon_runtime::database::{Limits, as_text, limited, with_untrusted};
use rusqlite::Statement;
use rusqlite::types::ValueRef;
use serde::{Deserialize, Serialize};

use crate::response::{Failure, json};
use crate::site::Site;

const MOST_ROWS: usize = 100_000;
const MOST_BYTES: usize = 64 << 20;
const LONGEST_VALUE_BYTES: i32 = 16 << 20;

#[derive(Deserialize)]
pub struct Request {
    query: String,
    rows: usize,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Cell {
    Null,
    /// As SQLite has it. JavaScript would round an integer past 2^53, and show 1.0 as 1.
    Number {
        digits: String,
    },
    Text(String),
}

#[derive(Default, Serialize)]
struct Rows {
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
    has_more: bool,
    /// Why the statement ended early, after these rows.
    stopped: Option<String>,
}

impl Rows {
    fn read(&mut self, statement: &mut Statement, most: usize) -> Result<()> {
        ensure!(statement.parameter_count() == 0, "the query has a placeholder. Write the value into it");
        self.columns = statement.column_names().into_iter().map(str::to_owned).collect();
        let mut bytes = 0;
        let mut rows = statement.raw_query();
        while let Some(row) = rows.next()? {
            self.has_more = self.rows.len() >= most || bytes > MOST_BYTES;
            if self.has_more {
                break;
            }
            let mut cells = Vec::new();
            for at in 0..self.columns.len() {
                let value = row.get_ref(at)?;
                let text = as_text(value).into_owned();
                bytes += size_of::<Cell>() + text.len();
                cells.push(match value {
                    ValueRef::Null => Cell::Null,
                    ValueRef::Integer(_) | ValueRef::Real(_) => Cell::Number { digits: text },
                    ValueRef::Text(_) | ValueRef::Blob(_) => Cell::Text(text),
                });
            }
            self.rows.push(cells);
        }
        Ok(())
    }
}

pub async fn first_rows(State(site): State<Site>, Json(request): Json<Request>) -> Result<Response, Failure> {
    let rows = site.read_slowly(move |connection, cancel| {
        let mut rows = Rows::default();
        let most = request.rows.min(MOST_ROWS);
        let limits = Limits { value_bytes: LONGEST_VALUE_BYTES, ..Limits::default() };
        let read = || with_untrusted(connection, &request.query, |statement| rows.read(statement, most));
        match limited(connection, limits, cancel, read) {
            Err(error) if rows.rows.is_empty() => return Err(error),
            Err(error) => rows.stopped = Some(error.to_string()),
            Ok(()) => {}
        }
        Ok(rows)
    });
    json(&rows.await?)
}
