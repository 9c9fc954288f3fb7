//! Binds a tool's arguments, runs its steps and shapes the answer.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use gyrfalcon_store::{Interrupt, Snapshot};
use rusqlite::types::{Value as SqlValue, ValueRef};
use rusqlite::{Connection, Row, Statement};

use super::answer::{Answer, Table, byte_len};
use super::more::{MORE, More};
use super::parameter::{JsonObject, Variables};
use super::template::{Action, Input, Step, Tool};
use super::{git_diff, practices};
use crate::database::{Limits, Pool, as_json, limited, with_untrusted};

const DEFAULT_BUDGET: usize = 8000;
/// For a caller who passes `limit`, and so has asked for that many rows.
const LARGEST_BUDGET: usize = 1 << 20;
/// The longest string or blob that a caller's own statement may make.
const UNTRUSTED_VALUE_BYTES: i32 = 16 << 20;
const DEFAULT_ROWS: u64 = 50;
/// The variable that counts the rows of the answer's tables so far. A step with `if=!found` runs only if there are none.
const FOUND: &str = "found";
/// A last column of this name gives a table's total, which spares counting the rows past the limit. After a table's
/// name, it is the variable that gives the total to later steps.
const TOTAL: &str = "_total";

/// Runs a tool. Whatever goes wrong is an answer too.
pub fn run(tool: &Tool, connection: &Connection, db: &Path, arguments: &JsonObject, cancel: &Interrupt) -> Answer {
    let attempt = || {
        let table_bytes = tool.header.budget.unwrap_or_default().max(LARGEST_BUDGET);
        let mut variables = tool.bind(arguments)?;
        variables.insert(FOUND.to_owned(), 0.into());
        let more = More::take(tool, &mut variables, has_limit(arguments))?;
        let mut answer = Answer::default();
        if variables.contains_key(MORE) && !has_limit(arguments) {
            answer.page_start = Some(more.as_ref().map_or(0, |more| more.skipped));
        }
        let mut call = Call { connection, table_bytes, budget: budget(tool, arguments), more, variables, answer };
        limited(connection, limits(tool), cancel, || call.run(tool, db))?;
        call.answer.fit(call.budget);
        anyhow::Ok(call.answer)
    };
    attempt().unwrap_or_else(|error| Answer::error(error.to_string()))
}

/// The bytes that the answer to a call may take.
pub fn budget(tool: &Tool, arguments: &JsonObject) -> usize {
    if has_limit(arguments) { LARGEST_BUDGET } else { tool.header.budget.unwrap_or(DEFAULT_BUDGET) }
}

fn has_limit(arguments: &JsonObject) -> bool {
    arguments.get("limit").is_some_and(|limit| !limit.is_null() && limit != "")
}

/// How long a call may run, and how large its values may be.
pub fn limits(tool: &Tool) -> Limits {
    let usual = Limits::default();
    Limits {
        time: tool.header.seconds.map_or(usual.time, Duration::from_secs),
        value_bytes: if tool.is_open_ended() { UNTRUSTED_VALUE_BYTES } else { usual.value_bytes },
    }
}

struct Call<'c> {
    connection: &'c Connection,
    /// A table stops growing at this size.
    table_bytes: usize,
    budget: usize,
    /// Set if the caller wants one table only.
    more: Option<More>,
    variables: Variables,
    answer: Answer,
}

impl Call<'_> {
    fn run(&mut self, tool: &Tool, db: &Path) -> Result<()> {
        let needs_snapshot = matches!(tool.header.input, Some(Input::GitDiff));
        let mut pin = self.connection.prepare_cached("SELECT 1 FROM index_meta")?;
        // While the rows of `pin` are open, every step reads the same generation of the index. A snapshot that was
        // current both before and after they were opened is of that generation too.
        let (_pinned, snapshot) = loop {
            let snapshot = needs_snapshot.then(|| Snapshot::open(db)).transpose()?;
            let mut pinned = pin.query([])?;
            pinned.next()?;
            if snapshot.as_ref().is_none_or(Snapshot::is_current) {
                break (pinned, snapshot);
            }
            Interrupt::current().check()?;
        };
        if let Some(snapshot) = &snapshot {
            git_diff::bind(snapshot, &mut self.variables)?;
        }
        if let Some(Input::Practices) = tool.header.input {
            practices::bind(self.connection, &mut self.variables)?;
        }
        // Whether a compact form is needed is known only when all other tables are there.
        let is_full_form = |step: &&Step| step.compacts.is_none();
        let compact_forms = tool.steps.iter().filter(|step| !is_full_form(step));
        for step in tool.steps.iter().filter(is_full_form).chain(compact_forms) {
            if self.is_wanted(step) && self.step(step)?.is_break() {
                return Ok(());
            }
        }
        if let Some(more) = self.more.as_ref().filter(|_| !self.answer.has_table()) {
            bail!("this answer has no table `{}`. Call it without `more` to see those that it has", more.table);
        }
        Ok(())
    }

    fn is_wanted(&self, step: &Step) -> bool {
        step.conditions.iter().all(|condition| self.holds(condition))
            && match (&self.more, step.compacts) {
                (Some(more), _) if step.action == Action::Table => more.is_of(step),
                (_, Some(long)) => self.answer.page_start.is_some() && self.answer.would_cut(long, self.budget),
                _ => true,
            }
    }

    fn holds(&self, condition: &str) -> bool {
        let name = condition.trim_start_matches('!');
        if name == FOUND && self.more.is_some() {
            // The other tables were not made, so nothing may be said about their being empty.
            return name == condition;
        }
        let is_set = !matches!(self.variables.get(name), None | Some(SqlValue::Null | SqlValue::Integer(0)));
        is_set == (name == condition)
    }

    fn number(&self, option: Option<&str>) -> Option<u64> {
        match self.variables.get(option?) {
            Some(SqlValue::Integer(number)) => u64::try_from(*number).ok(),
            _ => option?.parse().ok(),
        }
    }

    fn step(&mut self, step: &Step) -> Result<ControlFlow<()>> {
        let connection = self.connection;
        if let Some(name) = step.statement {
            let Some(SqlValue::Text(sql)) = self.variables.get(name).cloned() else { bail!("`{name}` must be text") };
            return with_untrusted(connection, &sql, |statement| {
                anyhow::ensure!(
                    statement.parameter_count() == 0,
                    "the query has a placeholder. Write the value into it"
                );
                self.apply(step, statement)
            });
        }
        let mut statement = connection.prepare_cached(step.sql)?;
        for position in 1..=statement.parameter_count() {
            let name = statement.parameter_name(position).context("a template has an unnamed placeholder")?;
            // A variable of a step that was skipped is NULL.
            let value = self.variables.get(&name[1..]).unwrap_or(&SqlValue::Null);
            statement.raw_bind_parameter(position, value)?;
        }
        self.apply(step, &mut statement)
    }

    fn apply(&mut self, step: &Step, statement: &mut Statement) -> Result<ControlFlow<()>> {
        match step.action {
            Action::Let => self.variables.extend(first_row(statement)?),
            Action::Fields => {
                let fields = first_row(statement)?.into_iter().filter(|(_, value)| *value != SqlValue::Null);
                fields.for_each(|(name, value)| self.answer.set(&name, as_json((&value).into())));
            }
            Action::Table => {
                let table = self.table(step, statement)?;
                self.variables
                    .insert(FOUND.to_owned(), ((self.number(Some(FOUND)).unwrap_or(0) + table.total) as i64).into());
                if let Some(name) = step.name {
                    self.variables.insert(format!("{name}{TOTAL}"), (table.total as i64).into());
                }
                match step.compacts {
                    _ if table.total == 0 && step.is_optional && self.more.is_none() => {}
                    Some(long) => self.answer.add_compact_table(long, step.name, table, step.share),
                    None => self.answer.add_shared_table(step.name, table, step.share),
                }
            }
            Action::Refuse => {
                let mut table = self.table(step, statement)?;
                let messages: Vec<_> = table.rows.iter_mut().map(|row| row.remove(0)).collect();
                let Some(message) = messages.first() else { return Ok(ControlFlow::Continue(())) };
                self.answer = Answer::error(message.as_str().unwrap_or_default());
                table.columns.remove(0);
                if !table.columns.is_empty() {
                    self.answer.add_table(step.name.or(Some("candidates")), table);
                }
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn table(&self, step: &Step, statement: &mut Statement) -> Result<Table> {
        let page = self.more.as_ref().filter(|more| more.is_of(step));
        let limit = page.map(|page| page.rows).or(self.number(step.limit)).unwrap_or(DEFAULT_ROWS);
        let offset = page.map(|page| page.skipped).or(self.number(step.offset)).unwrap_or(0);
        let mut table = Table { columns: column_names(statement), ..Table::default() };
        let has_total = step.statement.is_none() && table.columns.pop_if(|name| name == TOTAL).is_some();
        let mut rows = statement.raw_query();
        let mut seen = 0;
        let mut bytes = 0;
        while let Some(row) = rows.next()? {
            seen += 1;
            table.total = if has_total { row.get::<_, i64>(table.columns.len())? as u64 } else { seen };
            let is_full = table.rows.len() as u64 >= limit || bytes > self.table_bytes;
            if seen > offset && !is_full {
                let cells = cells(row, table.columns.len())?;
                bytes += byte_len(&cells);
                table.rows.push(cells);
            } else if is_full && has_total {
                break;
            }
        }
        table.truncated = table.total > offset + table.rows.len() as u64;
        Ok(table)
    }
}

/// A row as JSON values. Rows are never cut, so one that is larger than any answer is refused before it is copied.
fn cells(row: &Row, width: usize) -> Result<Vec<serde_json::Value>> {
    let values = (0..width).map(|at| row.get_ref(at)).collect::<Result<Vec<_>, _>>()?;
    let size = |value: &ValueRef| match value {
        ValueRef::Text(text) => text.len(),
        ValueRef::Blob(bytes) => 2 * bytes.len(),
        _ => 0,
    };
    let bytes: usize = values.iter().map(size).sum();
    if bytes > LARGEST_BUDGET {
        bail!(
            "a row is too big: it takes {bytes} bytes, and an answer holds {LARGEST_BUDGET}. Select a part with substr()"
        );
    }
    Ok(values.into_iter().map(as_json).collect())
}

fn column_names(statement: &Statement) -> Vec<String> {
    statement.column_names().into_iter().map(str::to_owned).collect()
}

/// Every column is NULL if there is no row.
fn first_row(statement: &mut Statement) -> Result<Vec<(String, SqlValue)>> {
    let names = column_names(statement);
    let mut rows = statement.raw_query();
    let row = rows.next()?;
    names
        .into_iter()
        .enumerate()
        .map(|(at, name)| Ok((name, row.map_or(Ok(SqlValue::Null), |row| row.get(at))?)))
        .collect()
}

/// Runs a tool on a warm connection, and once more if the index was rebuilt under it.
pub fn run_pooled(tool: &Tool, pool: &Pool, arguments: &JsonObject, cancel: &Interrupt) -> Answer {
    let attempt = || {
        let answer = pool.with(|connection| run(tool, connection, pool.path(), arguments, cancel));
        answer.unwrap_or_else(|error| Answer::error(error.to_string()))
    };
    let started = Instant::now();
    let build = pool.build_id().ok();
    let answer = attempt();
    let answer = if answer.is_error && pool.build_id().ok() != build { attempt() } else { answer };
    tracing::info!(tool = tool.name, index = ?pool.path(), took = ?started.elapsed(), is_error = answer.is_error, "call");
    if let Some(error) = answer.get("error") {
        tracing::debug!(tool = tool.name, %error, "the call's error");
    }
    answer
}
