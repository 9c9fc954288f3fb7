//! All the rows of the console's query, as a file.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use gyrfalcon_runtime::database::{Limits, limited, with_untrusted};
use gyrfalcon_runtime::output::{Format, write_rows};
use serde::Deserialize;

use crate::response::{Failure, typed};
use crate::site::Site;

const MOST_BYTES: usize = 256 << 20;
const TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
pub struct Request {
    query: String,
}

/// The file is made whole before it is sent, so that a failure cannot look like a short result.
struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_BYTES {
            let limit = MOST_BYTES >> 20;
            return Err(io::Error::other(format!("the rows take over {limit} MB. Use `gyrfalcon sql --format csv`")));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub async fn download(State(site): State<Arc<Site>>, Json(request): Json<Request>) -> Result<Response, Failure> {
    let pool = site.pool.clone();
    let file = site.workers.run_slow(move |cancel| {
        // Without the mark, Excel reads Cyrillic in the system's code page.
        let mut file = Bounded("\u{feff}".into());
        pool.with(|connection| {
            let write = || {
                with_untrusted(connection, &request.query, |statement| write_rows(statement, Format::Csv, &mut file))
            };
            limited(connection, Limits { time: TIME_LIMIT, ..Limits::default() }, cancel, write)
        })??;
        anyhow::Ok(file.0)
    });
    Ok(typed("text/csv; charset=utf-8", file.await??))
}
