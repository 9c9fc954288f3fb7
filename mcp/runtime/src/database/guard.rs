//! Limits on a statement, and what SQL from outside may do.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use gyrfalcon_store::{ErrorKind, Interrupt};
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::{Connection, ErrorCode, Statement};

use super::pool::HEAP_BYTES;
use super::sql_errors::explain;

/// How many steps of SQLite's machine pass between looks at the clock.
const STEPS_PER_CHECK: i32 = 2000;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// The longest string or blob that a statement may make.
    pub value_bytes: i32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(15), value_bytes: 130 << 20 }
    }
}

/// Runs work under limits that reach both SQLite's loops and our table functions.
pub fn limited<T>(
    connection: &Connection,
    limits: Limits,
    cancel: &Interrupt,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let interrupt = cancel.within(limits.time);
    let watched = interrupt.clone();
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, limits.value_bytes)?;
    connection.progress_handler(STEPS_PER_CHECK, Some(move || watched.check().is_err()))?;
    let result = interrupt.govern(work);
    connection.progress_handler(0, None::<fn() -> bool>)?;
    result.map_err(|error| name_the_limit(error, limits, &interrupt))
}

/// SQLite only says "interrupted", "too big" or "out of memory".
fn name_the_limit(error: anyhow::Error, limits: Limits, interrupt: &Interrupt) -> anyhow::Error {
    let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    match (interrupt.check(), code) {
        (Err(stop), _) if matches!(stop.kind(), ErrorKind::TimedOut) => anyhow!(
            "the time limit of {} s was reached. Narrow the query: add a filter, a join condition or a LIMIT",
            limits.time.as_secs_f64()
        ),
        (Err(stop), _) => stop.into(),
        (_, Some(ErrorCode::TooBig)) => {
            anyhow!("a value is too big: the limit is {} MiB. Ask for less at a time", limits.value_bytes >> 20)
        }
        (_, Some(ErrorCode::OutOfMemory)) => {
            anyhow!("the memory limit of {} MiB was reached. Sort or group fewer rows and columns", HEAP_BYTES >> 20)
        }
        _ => error,
    }
}

/// Prepares SQL that came from outside, and lets work run it. It must be one statement that only reads.
pub fn with_untrusted<T>(
    connection: &Connection,
    sql: &str,
    work: impl FnOnce(&mut Statement) -> Result<T>,
) -> Result<T> {
    let refusal = Arc::new(OnceLock::new());
    let noted = refusal.clone();
    connection.authorizer(Some(move |context: AuthContext| match forbidden(&context.action) {
        Some(reason) => {
            noted.get_or_init(|| reason);
            Authorization::Deny
        }
        None => Authorization::Allow,
    }))?;
    let mut sql_error = None;
    let result =
        match connection.prepare(sql) {
            Ok(statement) if statement.column_count() == 0 || !statement.readonly() => {
                Err(anyhow!("the query must be one SELECT"))
            }
            Ok(mut statement) => work(&mut statement),
            Err(rusqlite::Error::MultipleStatement) => {
                Err(anyhow!("only one statement runs at a time. Send each on its own"))
            }
            Err(
                rusqlite::Error::SqlInputError { msg, error, .. } | rusqlite::Error::SqliteFailure(error, Some(msg)),
            ) if error.code == ErrorCode::Unknown => Err(anyhow!("{}", sql_error.insert(msg))),
            Err(error) => Err(error.into()),
        };
    connection.authorizer(None::<fn(AuthContext) -> Authorization>)?;
    match (refusal.get(), sql_error) {
        (Some(reason), _) if result.is_err() => bail!("{reason} is not allowed: only a SELECT on this index may run"),
        (_, Some(message)) => bail!(explain(connection, sql, &message)),
        _ => result,
    }
}

fn forbidden(action: &AuthAction) -> Option<&'static str> {
    match action {
        AuthAction::Function { function_name } if function_name.eq_ignore_ascii_case("load_extension") => {
            Some("load_extension")
        }
        AuthAction::Select | AuthAction::Read { .. } | AuthAction::Function { .. } | AuthAction::Recursive => None,
        // SQLite asks this when a virtual table declares its columns. The connection cannot write in any case.
        AuthAction::Update { table_name: "sqlite_master", .. } => None,
        AuthAction::Attach { .. } | AuthAction::Detach { .. } => Some("ATTACH"),
        AuthAction::Pragma { .. } => Some("PRAGMA"),
        _ => Some("a statement that changes something"),
    }
}
