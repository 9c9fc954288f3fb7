//! Where the platform keeps its help.

use std::env::var_os;
use std::path::{Path, PathBuf};

use crate::HelpError;

const BOOK: &str = "shcntx_ru.hbk";
/// Below the product's folder come an architecture, on Linux, and a version.
const DEPTH: usize = 2;

/// The book that `GYRFALCON_PLATFORM_BIN` points at, or else that of the newest installation.
pub(crate) fn book() -> Result<Option<PathBuf>, HelpError> {
    let Some(chosen) = var_os("GYRFALCON_PLATFORM_BIN").filter(|value| !value.is_empty()).map(PathBuf::from) else {
        return Ok(newest(product_folders()));
    };
    let chosen = std::path::absolute(&chosen).unwrap_or(chosen);
    let found = if chosen.is_file() { Some(chosen.clone()) } else { newest(vec![chosen.clone()]) };
    found.map(Some).ok_or(HelpError::Misplaced(chosen))
}

fn product_folders() -> Vec<PathBuf> {
    let shared = ["ProgramFiles", "ProgramW6432", "ProgramFiles(x86)"].into_iter().filter_map(var_os);
    let personal = var_os("LOCALAPPDATA").map(|folder| Path::new(&folder).join("Programs"));
    let parents = shared.map(PathBuf::from).chain(personal).chain(cfg!(unix).then(|| "/opt".into()));
    parents.flat_map(|parent| ["1cv8", "1cv8t", "1cv8_x64", "1cv8_x86", "1C"].map(|name| parent.join(name))).collect()
}

fn newest(folders: Vec<PathBuf>) -> Option<PathBuf> {
    let books = folders.iter().flat_map(|folder| books_in(folder, DEPTH));
    books.max_by_key(|book| (version(book), book.clone()))
}

fn books_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    if !folder.is_dir() {
        return Vec::new();
    }
    match [folder.join(BOOK), folder.join("bin").join(BOOK)].into_iter().find(|book| book.is_file()) {
        Some(book) => vec![book],
        None if depth == 0 => Vec::new(),
        None => {
            folder.read_dir().into_iter().flatten().flatten().flat_map(|e| books_in(&e.path(), depth - 1)).collect()
        }
    }
}

/// The numbers of the nearest folder that is named like `8.3.24.1548`.
fn version(book: &Path) -> Option<Vec<u32>> {
    book.iter().rev().find_map(|part| part.to_str()?.split('.').map(|number| number.parse().ok()).collect())
}
