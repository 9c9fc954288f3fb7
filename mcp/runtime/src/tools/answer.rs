//! What a tool returns.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::room::{Claim, allot};

/// What `more` and `compacts` call the table that has no name.
pub(super) const UNNAMED: &str = "rows";
const TOTALS: &str = "totals";
const CUT: &str = "cut";
/// The bytes that are kept for the field `cut`.
const CUT_BYTES: usize = 200;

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
    Table(Section),
}

/// A table in its place in an answer.
#[derive(Debug)]
struct Section {
    /// A table without a name puts `columns`, `rows`, `total` and `truncated` at the top level of the answer.
    name: Option<&'static str>,
    table: Table,
    share: usize,
}

impl Section {
    fn name(&self) -> &'static str {
        self.name.unwrap_or(UNNAMED)
    }
}

/// One JSON object.
#[derive(Debug, Default)]
pub struct Answer {
    parts: Vec<Part>,
    pub is_error: bool,
    /// Set if `more` gives the rest of a table: the number of rows that this call has skipped.
    pub(super) page_start: Option<u64>,
}

impl Answer {
    /// A refusal: its cause and the next step.
    pub fn error(message: impl Into<String>) -> Self {
        Self { parts: vec![Part::Field("error".into(), message.into().into())], is_error: true, page_start: None }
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
        self.unset(name);
        self.parts.push(Part::Field(name.to_owned(), value.into()));
    }

    fn unset(&mut self, name: &str) {
        self.parts.retain(|part| !matches!(part, Part::Field(other, _) if other == name));
    }

    pub fn add_table(&mut self, name: Option<&'static str>, table: Table) {
        self.add_shared_table(name, table, 1);
    }

    /// `share` is the table's part of the budget, against that of the others.
    pub(super) fn add_shared_table(&mut self, name: Option<&'static str>, table: Table, share: usize) {
        self.parts.push(Part::Table(Section { name, table, share }));
    }

    /// Puts a shorter form before the table `long`, which from then on is only a sample with the least share.
    pub(super) fn add_compact_table(&mut self, long: &str, name: Option<&'static str>, table: Table, share: usize) {
        let at = self.parts.iter().position(|part| matches!(part, Part::Table(section) if section.name() == long));
        self.sections_mut().filter(|section| section.name() == long).for_each(|section| section.share = 1);
        self.parts.insert(at.unwrap_or(self.parts.len()), Part::Table(Section { name, table, share }));
    }

    fn sections(&self) -> impl Iterator<Item = &Section> {
        self.parts.iter().filter_map(|part| if let Part::Table(section) = part { Some(section) } else { None })
    }

    fn sections_mut(&mut self) -> impl Iterator<Item = &mut Section> {
        self.parts.iter_mut().filter_map(|part| if let Part::Table(section) = part { Some(section) } else { None })
    }

    pub(super) fn has_table(&self) -> bool {
        self.sections().next().is_some()
    }

    /// Whether a table lacks rows, or will once the answer is fitted to a budget.
    pub(super) fn would_cut(&self, name: &str, budget: usize) -> bool {
        let is_cut = |section: &Section, shown| section.table.truncated || shown < section.table.rows.len();
        self.sections().zip(self.rows_within(budget)).any(|(it, shown)| it.name() == name && is_cut(it, shown))
    }

    /// How many rows each table can show. Where `more` cannot give the rest, each table keeps one; otherwise only
    /// the table with the greatest share does.
    fn rows_within(&self, budget: usize) -> Vec<usize> {
        let size = byte_len(self);
        if size <= budget {
            return self.sections().map(|section| section.table.rows.len()).collect();
        }
        let main = self.main_section(|section| !section.table.rows.is_empty()).map(Section::name);
        let claim = |section: &Section| Claim {
            rows: section.table.rows.iter().map(|row| byte_len(row) + 1).collect(),
            share: section.share,
            keeps_a_row: self.page_start.is_none() || main == Some(section.name()),
        };
        let claims: Vec<_> = self.sections().map(claim).collect();
        let without_rows = size.saturating_sub(claims.iter().flat_map(|claim| &claim.rows).sum());
        allot(&claims, budget.saturating_sub(without_rows + CUT_BYTES))
    }

    /// The first of the tables that pass a test and have the greatest share.
    fn main_section(&self, test: impl Fn(&Section) -> bool) -> Option<&Section> {
        self.sections().filter(|section| test(section)).min_by_key(|section| std::cmp::Reverse(section.share))
    }

    /// Leaves out the last rows of tables until the answer fits, and says how to get them.
    pub fn fit(&mut self, budget: usize) {
        let is_paged = self.page_start.is_some();
        let lacks_rows = is_paged && self.sections().any(|section| section.table.truncated);
        if byte_len(self) <= budget && !lacks_rows {
            return;
        }
        if is_paged {
            self.unset(CUT);
            self.lead_with_totals();
        }
        let counts = self.rows_within(budget);
        let mut is_cut = false;
        for (Section { table, .. }, shown) in self.sections_mut().zip(counts) {
            if shown < table.rows.len() {
                table.rows.truncate(shown);
                table.truncated = true;
                is_cut = true;
            }
        }
        let advice = match (self.page_start, self.main_section(|section| section.table.truncated)) {
            (Some(start), Some(section)) => format!(
                "Rows were left out. For a table's next rows, repeat the call with its name and the rows seen so far: \
                 `more={}:{}`.",
                section.name(),
                start + section.table.rows.len() as u64
            ),
            _ if is_cut => format!(
                "Rows were left out to stay near {budget} bytes. Narrow the question, or pass `limit` for a longer answer."
            ),
            _ => return,
        };
        self.set(CUT, advice);
    }

    /// Says before the first of several tables how many rows each has in all.
    fn lead_with_totals(&mut self) {
        self.unset(TOTALS);
        let filled = self.sections().filter(|section| section.table.total > 0);
        let totals: Vec<_> = filled.map(|section| format!("{} {}", section.name(), section.table.total)).collect();
        let first = self.parts.iter().position(|part| matches!(part, Part::Table(_)));
        if let Some(at) = first.filter(|_| totals.len() > 1) {
            self.parts.insert(at, Part::Field(TOTALS.to_owned(), totals.join(", ").into()));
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
                Part::Table(Section { name: Some(name), table, .. }) => object.serialize_entry(name, table)?,
                Part::Table(Section { name: None, table, .. }) => {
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
