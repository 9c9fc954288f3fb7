//! Limits on a statement, and what SQL from outside may do.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use gyrfalcon_store::Interrupt;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::{Connection, Statement};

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
    // SQLite only says "interrupted".
    result.map_err(|error| interrupt.check().err().map_or(error, Into::into))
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
    let result = match connection.prepare(sql) {
        Ok(statement) if statement.column_count() == 0 || !statement.readonly() => {
            Err(anyhow!("the query must be one SELECT"))
        }
        Ok(mut statement) => work(&mut statement),
        Err(rusqlite::Error::MultipleStatement) => {
            Err(anyhow!("only one statement runs at a time. Send each on its own"))
        }
        Err(rusqlite::Error::SqlInputError { msg, .. }) => {
            Err(anyhow!("{msg}. The `schema` tool lists the tables and their columns"))
        }
        Err(error) => Err(error.into()),
    };
    connection.authorizer(None::<fn(AuthContext) -> Authorization>)?;
    match refusal.get() {
        Some(reason) if result.is_err() => bail!("{reason} is not allowed: only a SELECT on this index may run"),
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
