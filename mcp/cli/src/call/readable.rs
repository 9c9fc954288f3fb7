//! A tool's answer for people: a line for each field, then tables and code.

use gyrfalcon_runtime::output::printable;
use gyrfalcon_runtime::tools::{JsonObject, Table};
use serde::Deserialize;
use serde_json::Value;

use super::table::{self, INDENT, cell_text, labelled};

/// The keys of a table that is the answer itself.
const TABLE_KEYS: [&str; 4] = ["columns", "rows", "total", "truncated"];

/// Nothing of the answer is left out. Tables keep within `width` where their cells allow.
pub fn text(answer: &Value, width: usize) -> String {
    let lines = answer.as_object().map(|fields| object_lines(fields, width)).unwrap_or_default();
    lines.join("\n")
}

/// Lines that are set apart from those around them by an empty one.
#[derive(Default)]
struct Paragraphs {
    lines: Vec<String>,
    /// Whether the next field goes on with the last paragraph.
    is_open: bool,
}

impl Paragraphs {
    fn add(&mut self, paragraph: Vec<String>) {
        if !self.lines.is_empty() {
            self.lines.push(String::new());
        }
        self.lines.extend(paragraph);
        self.is_open = false;
    }

    /// Fields of one line stay together.
    fn add_field(&mut self, field: Vec<String>) {
        let is_one_line = field.len() == 1;
        if self.is_open && is_one_line {
            self.lines.extend(field);
        } else {
            self.add(field);
        }
        self.is_open = is_one_line;
    }
}

fn object_lines(fields: &JsonObject, width: usize) -> Vec<String> {
    let own_table = Table::deserialize(fields).ok();
    let mut paragraphs = Paragraphs::default();
    let mut empty_tables = Vec::new();
    for (key, value) in fields {
        let name = printable(key);
        if let Some(table) = own_table.as_ref().filter(|_| TABLE_KEYS.contains(&key.as_str())) {
            if key == "rows" {
                paragraphs.add(table::lines("rows", table, width));
            }
            continue;
        }
        match (Table::deserialize(value), value) {
            (Ok(table), _) if table.total == 0 => empty_tables.push(name),
            (Ok(table), _) if table.rows.is_empty() => paragraphs.add_field(table::lines(&name, &table, width)),
            (Ok(table), _) => paragraphs.add(table::lines(&name, &table, width)),
            (_, Value::Object(inner)) => paragraphs.add(nested(&name, [inner], width)),
            (_, Value::Array(items)) if items.iter().any(Value::is_object) => {
                paragraphs.add(nested(&name, items.iter().filter_map(Value::as_object), width));
            }
            _ => paragraphs.add_field(labelled(&name, &cell_text(value))),
        }
    }
    if !empty_tables.is_empty() {
        paragraphs.add(vec![format!("no rows in: {}", empty_tables.join(", "))]);
    }
    paragraphs.lines
}

fn nested<'o>(name: &str, objects: impl IntoIterator<Item = &'o JsonObject>, width: usize) -> Vec<String> {
    let mut inner = Paragraphs::default();
    objects.into_iter().for_each(|object| inner.add(object_lines(object, width.saturating_sub(INDENT.len()))));
    let indented = inner.lines.iter().map(|line| format!("{INDENT}{line}").trim_end().to_owned());
    [format!("{name}:")].into_iter().chain(indented).collect()
}
