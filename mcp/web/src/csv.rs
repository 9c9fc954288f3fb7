//! All the rows of the console's query, as a file.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::extract::State;
use axum::response::Response;
use axum::routing::post;
use axum::{Json, Router};
use gyrfalcon_runtime::database::{Limits, limited, with_untrusted};
use gyrfalcon_runtime::output::{Format, write_rows};
use serde::Deserialize;
use tokio::sync::Mutex;

use crate::response::{Failure, json, typed};
use crate::site::Site;

const MOST_BYTES: usize = 256 << 20;
const TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
struct Request {
    query: String,
}

struct Downloads {
    site: Site,
    /// The size so far of each file that is being made, by its query.
    sizes: Mutex<HashMap<String, Weak<AtomicUsize>>>,
}

/// The file is made whole before it is sent, so that a failure cannot look like a short result.
struct Bounded {
    bytes: Vec<u8>,
    size: Arc<AtomicUsize>,
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let size = self.bytes.len() + bytes.len();
        if size > MOST_BYTES {
            let limit = MOST_BYTES >> 20;
            return Err(io::Error::other(format!("the rows take over {limit} MB. Use `gyrfalcon sql --format csv`")));
        }
        self.size.store(size, Ordering::Relaxed);
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn routes(site: Site) -> Router {
    Router::new()
        .route("/csv", post(download))
        .route("/csv/progress", post(progress))
        .with_state(Arc::new(Downloads { site, sizes: Mutex::default() }))
}

async fn download(State(downloads): State<Arc<Downloads>>, Json(request): Json<Request>) -> Result<Response, Failure> {
    // Without the mark, Excel reads Cyrillic in the system's code page.
    let mut file = Bounded { bytes: "\u{feff}".into(), size: Arc::default() };
    {
        let mut sizes = downloads.sizes.lock().await;
        sizes.retain(|_, size| size.strong_count() > 0);
        sizes.insert(request.query.clone(), Arc::downgrade(&file.size));
    }
    let bytes = downloads.site.read_slowly(move |connection, cancel| {
        let write =
            || with_untrusted(connection, &request.query, |statement| write_rows(statement, Format::Csv, &mut file));
        limited(connection, Limits { time: TIME_LIMIT, ..Limits::default() }, cancel, write)?;
        Ok(file.bytes)
    });
    Ok(typed("text/csv; charset=utf-8", bytes.await?))
}

/// The bytes of a query's file so far; `null` if it is not being made.
async fn progress(State(downloads): State<Arc<Downloads>>, Json(request): Json<Request>) -> Result<Response, Failure> {
    let size = downloads.sizes.lock().await.get(&request.query).and_then(Weak::upgrade);
    json(&size.map(|size| size.load(Ordering::Relaxed)))
}
