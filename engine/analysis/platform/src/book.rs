//! `shcntx_ru.hbk`: a 1C container whose entry `FileStorage` is a ZIP of HTML pages.

use std::io::{Cursor, Read};

use gyrfalcon_dump::container::Container;

use crate::{Topic, page};

const MAX_PAGE_BYTES: u64 = 4 << 20;
const MAX_UNPACKED_BYTES: usize = 1 << 30;

/// Every topic, or the cause of the failure. A part of a book would make real names look unknown.
pub(crate) fn topics(book: &[u8]) -> Result<Vec<Topic>, String> {
    let container = Container::parse(book).map_err(|cause| cause.to_string())?;
    let storage = container.entry("FileStorage").map_err(|cause| cause.to_string())?;
    let storage = storage.ok_or("it has no entry FileStorage")?;
    let mut archive = zip::ZipArchive::new(Cursor::new(storage)).map_err(damaged)?;
    let mut topics = Vec::new();
    let mut bytes = Vec::new();
    let mut unpacked = 0;
    for at in 0..archive.len() {
        let file = archive.by_index(at).map_err(damaged)?;
        let path = String::from_utf8_lossy(file.name_raw()).into_owned();
        // `tables/` describes the query language's tables, whose names are not those of BSL.
        if !path.ends_with(".html") || path.starts_with("tables") {
            continue;
        }
        bytes.clear();
        unpacked += file.take(MAX_PAGE_BYTES + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 > MAX_PAGE_BYTES || unpacked > MAX_UNPACKED_BYTES {
            return Err("it unpacks to over 4 MiB for a page or 1 GiB in all".into());
        }
        topics.extend(page::topic(&path, &String::from_utf8_lossy(&bytes)));
    }
    if topics.is_empty() { Err("it holds no page of syntax help".into()) } else { Ok(topics) }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("it is damaged ({cause})")
}
