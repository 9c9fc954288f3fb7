//! Turns a panic into an SQL error. We run inside other people's processes, which a panic that reached C would end.

use std::panic::{AssertUnwindSafe, catch_unwind};

const FAULT: &str =
    "a fault in gyrfalcon stopped this query. Run `gyrfalcon verify`, and report it if the index is whole";

#[inline]
pub fn catch_panic<T>(work: impl FnOnce() -> rusqlite::Result<T>) -> rusqlite::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(sql_error(FAULT)))
}

/// Runs the engine's part of a callback.
#[inline]
pub fn guarded<T>(work: impl FnOnce() -> gyrfalcon_store::Result<T>) -> rusqlite::Result<T> {
    catch_panic(|| work().map_err(sql_error))
}

/// An error that SQLite reports as `SQLITE_ERROR`, with this message.
#[cold]
pub fn sql_error(message: impl ToString) -> rusqlite::Error {
    let code = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_ERROR);
    // rusqlite drops a message that has a NUL in it.
    rusqlite::Error::SqliteFailure(code, Some(message.to_string().replace('\0', "\u{2400}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let outcome = guarded::<()>(|| panic!("on purpose"));
        assert_eq!(outcome.unwrap_err().to_string(), FAULT);
    }
}
