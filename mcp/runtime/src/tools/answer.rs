//! What a tool returns.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Value>>,
    /// The rows that matched, before any limit.
    pub total: u64,
    /// Whether more rows follow those shown.
    pub truncated: bool,
}

#[derive(Debug)]
enum Part {
    Field(String, Value),
    /// A table without a name puts `columns`, `rows`, `total` and `truncated` at the top level of the answer.
    Table(Option<&'static str>, Table),
}

/// One JSON object.
#[derive(Debug, Default)]
pub struct Answer {
    parts: Vec<Part>,
    pub is_error: bool,
}

impl Answer {
    /// A refusal: its cause and the next step.
    pub fn error(message: impl Into<String>) -> Self {
        Self { parts: vec![Part::Field("error".into(), message.into().into())], is_error: true }
    }

    /// A field's value.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.parts.iter().find_map(|part| match part {
            Part::Field(other, value) if other == name => Some(value),
            _ => None,
        })
    }

    /// Sets a field, in place of any that has its name.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.parts.retain(|part| !matches!(part, Part::Field(other, _) if other == name));
        self.parts.push(Part::Field(name.to_owned(), value.into()));
    }

    pub fn add_table(&mut self, name: Option<&'static str>, table: Table) {
        self.parts.push(Part::Table(name, table));
    }

    /// Drops rows from the end of the largest tables until the answer fits, and says so. Each table keeps a row.
    pub fn fit(&mut self, budget: usize) {
        let mut excess = byte_len(self).saturating_sub(budget);
        let tables =
            self.parts.iter_mut().filter_map(|part| if let Part::Table(_, table) = part { Some(table) } else { None });
        let mut tables: Vec<(usize, &mut Table)> = tables.map(|table| (byte_len(&table.rows), table)).collect();
        let mut is_cut = false;
        while excess > 0 {
            let Some((size, table)) =
                tables.iter_mut().filter(|(_, table)| table.rows.len() > 1).max_by_key(|(size, _)| *size)
            else {
                break;
            };
            let freed = byte_len(&table.rows.pop()) + 1;
            *size = size.saturating_sub(freed);
            excess = excess.saturating_sub(freed);
            table.truncated = true;
            is_cut = true;
        }
        if is_cut {
            self.set("cut", format!("Rows were left out to stay near {budget} bytes. Narrow the question, or pass `limit` for a longer answer."));
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

pub fn byte_len(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |bytes| bytes.len())
}

impl Serialize for Answer {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for part in &self.parts {
            match part {
                Part::Field(name, value) => object.serialize_entry(name, value)?,
                Part::Table(Some(name), table) => object.serialize_entry(name, table)?,
                Part::Table(None, table) => {
                    object.serialize_entry("columns", &table.columns)?;
                    object.serialize_entry("rows", &table.rows)?;
                    object.serialize_entry("total", &table.total)?;
                    object.serialize_entry("truncated", &table.truncated)?;
                }
            }
        }
        object.end()
    }
}
