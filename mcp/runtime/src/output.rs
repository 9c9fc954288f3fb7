//! A statement's rows, printed for people and for programs.

use std::borrow::Cow;
use std::io::Write;

use anyhow::Result;
use rusqlite::Statement;
use rusqlite::types::ValueRef;
use unicode_width::UnicodeWidthStr;

use crate::database::{as_json, as_text};
use crate::tools::JsonObject;

/// A table's columns are as wide as its first rows need; later rows are printed as they come.
const MEASURED_ROWS: usize = 1000;
const WIDEST_COLUMN: usize = 120;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

pub fn write_rows(statement: &mut Statement, format: Format, out: &mut dyn Write) -> Result<()> {
    let names: Vec<String> = statement.column_names().into_iter().map(str::to_owned).collect();
    match format {
        Format::Table => write_table(names, statement, out),
        Format::Csv => write_csv(&names, statement, out),
        Format::Json => write_json(names, statement, out),
    }
}

fn write_table(names: Vec<String>, statement: &mut Statement, out: &mut dyn Write) -> Result<()> {
    let count = names.len();
    let mut rows =
        statement.query_map([], |row| (0..count).map(|at| Ok(printable(&as_text(row.get_ref(at)?)))).collect())?;
    let first: Vec<Vec<String>> = rows.by_ref().take(MEASURED_ROWS).collect::<Result<_, _>>()?;
    let widest =
        |at: usize| first.iter().chain([&names]).map(|row| row[at].width()).max().unwrap_or(0).min(WIDEST_COLUMN);
    let widths: Vec<usize> = (0..count).map(widest).collect();
    let rule = widths.iter().map(|&width| "-".repeat(width)).collect();
    for row in [names, rule].into_iter().chain(first).map(Ok).chain(rows) {
        writeln!(out, "{}", aligned(&row?, &widths))?;
    }
    Ok(())
}

/// One line of a table. Widths are in a terminal's cells, so they hold for any script.
pub fn aligned(cells: &[impl AsRef<str>], widths: &[usize]) -> String {
    let pad = |(cell, width): (&str, &usize)| format!("{cell}{}  ", " ".repeat(width.saturating_sub(cell.width())));
    cells.iter().map(AsRef::as_ref).zip(widths).map(pad).collect::<String>().trim_end().to_owned()
}

/// Text from a dump must not move the cursor or recolour the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

fn write_csv(names: &[String], statement: &mut Statement, out: &mut dyn Write) -> Result<()> {
    // Spreadsheets in Russian locales split lines at `;`. The writer quotes any cell that holds its comment mark.
    let mut csv = csv::WriterBuilder::new().comment(Some(b';')).from_writer(out);
    let as_io = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => std::io::Error::other(format!("{other:?}")),
    };
    csv.write_record(names.iter().map(|name| csv_cell(name.as_str().into()).into_owned())).map_err(as_io)?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        let cells = (0..names.len()).map(|at| row.get_ref(at).map(csv_cell)).collect::<Result<Vec<_>, _>>()?;
        csv.write_record(cells.iter().map(|cell| cell.as_bytes())).map_err(as_io)?;
    }
    Ok(csv.flush()?)
}

/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
fn csv_cell(value: ValueRef<'_>) -> Cow<'_, str> {
    let text = as_text(value);
    let is_formula = matches!(value, ValueRef::Text(_)) && text.starts_with(['=', '+', '-', '@', '\t', '\r']);
    if is_formula { format!("'{text}").into() } else { text }
}

fn write_json(mut names: Vec<String>, statement: &mut Statement, out: &mut dyn Write) -> Result<()> {
    // An object cannot repeat a key, and a join often repeats a column's name.
    for at in 0..names.len() {
        if names[..at].contains(&names[at]) {
            names[at] = format!("{}:{}", names[at], at + 1);
        }
    }
    let mut rows = statement.query([])?;
    let mut lead = "[";
    while let Some(row) = rows.next()? {
        let cells = names.iter().enumerate().map(|(at, name)| Ok((name.clone(), as_json(row.get_ref(at)?))));
        write!(out, "{lead}{}", serde_json::Value::Object(cells.collect::<Result<JsonObject>>()?))?;
        lead = ",\n";
    }
    Ok(writeln!(out, "{}", if lead == "[" { "[]" } else { "]" })?)
}
