//! A table of an answer, laid out for a terminal.
//!
//! Names and paths in 1C are long, so a whole row seldom fits on a line. No cell is cut: what every row has in common
//! is said once, and the widest columns go on lines of their own under each row.

use gyrfalcon_runtime::output::{aligned, printable};
use gyrfalcon_runtime::tools::Table;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

pub const INDENT: &str = "    ";
/// The space between two columns.
const GAP: usize = 2;
/// In fewer rows than this, a repeated value is left in its column.
const LEAST_REPEATS: usize = 3;

struct Column {
    name: String,
    cells: Vec<String>,
}

impl Column {
    fn width(&self) -> usize {
        self.cells.iter().chain([&self.name]).map(|cell| printable(cell).width()).max().unwrap_or(0)
    }

    fn is_code(&self) -> bool {
        self.cells.iter().any(|cell| cell.contains('\n'))
    }

    fn is_repeated(&self) -> bool {
        self.cells.len() >= LEAST_REPEATS && self.cells.iter().all(|cell| *cell == self.cells[0])
    }
}

/// A heading with the count, then the rows.
pub fn lines(name: &str, table: &Table, width: usize) -> Vec<String> {
    let shown = table.rows.len();
    let count = if shown as u64 == table.total { shown.to_string() } else { format!("{shown} of {}", table.total) };
    let mut lines = vec![format!("{name} ({count})")];
    let mut columns = columns(table);
    if columns.is_empty() {
        return lines;
    }
    let is_varied = columns.iter().any(|column| !column.is_repeated());
    for column in columns.extract_if(.., |column| is_varied && column.is_repeated()) {
        lines.extend(labelled(&format!("every {}", column.name), &column.cells[0]));
    }

    let (grid, below) = split(&columns, width);
    let widths: Vec<_> = grid.iter().map(|column| column.width()).collect();
    let line = |cell: &dyn Fn(&Column) -> String| aligned(&grid.iter().map(|it| cell(it)).collect::<Vec<_>>(), &widths);
    lines.push(line(&|column| column.name.clone()));
    lines.push(aligned(&widths.iter().map(|&cells| "-".repeat(cells.min(width))).collect::<Vec<_>>(), &widths));
    for row in 0..shown {
        lines.push(line(&|column| printable(&column.cells[row].replace('\t', " "))));
        let filled = below.iter().filter(|column| !column.cells[row].is_empty());
        let fields = packed(filled.map(|it| labelled(&it.name, &it.cells[row])), width.saturating_sub(INDENT.len()));
        lines.extend(fields.iter().map(|line| format!("{INDENT}{line}").trim_end().to_owned()));
    }
    lines
}

/// The lines of several fields. Those of one line stand side by side while they fit.
fn packed(fields: impl Iterator<Item = Vec<String>>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut is_open = false;
    for field in fields {
        match (lines.last_mut(), field.as_slice()) {
            (Some(last), [only]) if is_open && last.width() + GAP + only.width() <= width => {
                last.push_str(&" ".repeat(GAP));
                last.push_str(only);
            }
            _ => {
                is_open = field.len() == 1;
                lines.extend(field);
            }
        }
    }
    lines
}

/// The columns that have something in them. A path and its line become `path:line`, which terminals can open.
fn columns(table: &Table) -> Vec<Column> {
    let column = |(at, name): (usize, &String)| {
        let cells = table.rows.iter().map(|row| row.get(at).map(cell_text).unwrap_or_default());
        Column { name: printable(name), cells: cells.collect() }
    };
    let mut columns: Vec<_> = table.columns.iter().enumerate().map(column).collect();
    columns.dedup_by(|lines, paths| {
        let is_place = paths.name == "rel_path" && lines.name == "line";
        if is_place {
            paths.name = "at".to_owned();
            for (path, line) in paths.cells.iter_mut().zip(&lines.cells).filter(|(_, line)| !line.is_empty()) {
                *path = format!("{path}:{line}");
            }
        }
        is_place
    });
    columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
    columns
}

/// The columns that stand side by side, and those that go under each row. The first one of plain text always stays.
fn split(columns: &[Column], width: usize) -> (Vec<&Column>, Vec<&Column>) {
    let widths: Vec<_> = columns.iter().map(Column::width).collect();
    let mut kept: Vec<_> = (0..columns.len()).filter(|&at| !columns[at].is_code()).collect();
    while kept.iter().map(|&at| widths[at] + GAP).sum::<usize>() > width + GAP {
        let Some(&widest) = kept.iter().skip(1).max_by_key(|&&at| widths[at]) else { break };
        kept.retain(|&at| at != widest);
    }
    let side =
        |is_kept: bool| (0..columns.len()).filter(|at| kept.contains(at) == is_kept).map(|at| &columns[at]).collect();
    (side(true), side(false))
}

/// `name: text`. A text of several lines is code, and follows the name as it was written.
pub fn labelled(name: &str, text: &str) -> Vec<String> {
    let keeping_tabs = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    if text.contains('\n') {
        [format!("{name}:")].into_iter().chain(text.lines().map(keeping_tabs)).collect()
    } else {
        vec![format!("{name}: {}", keeping_tabs(text))]
    }
}

/// NULL is empty, and a list has commas.
pub fn cell_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell_text).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
