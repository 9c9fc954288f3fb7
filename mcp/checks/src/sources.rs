//! The lines that findings point at, and the comments that suppress them.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use gyrfalcon_text::Lines;
use rusqlite::{Connection, OptionalExtension};

use crate::finding::{Finding, shortened};

const LONGEST_LINE: usize = 200;

/// Keeps the last file, as findings come in the order of their files.
pub struct Sources<'a> {
    connection: &'a Connection,
    folder: &'a Path,
    rel_path: String,
    text: String,
    lines: Lines,
}

impl<'a> Sources<'a> {
    pub fn new(connection: &'a Connection, folder: &'a Path) -> Self {
        Self { connection, folder, rel_path: String::new(), text: String::new(), lines: Lines::new("") }
    }

    /// Gives a finding its line's text. Breaks if a comment suppresses it.
    pub fn annotate(&mut self, finding: &mut Finding) -> Result<ControlFlow<()>> {
        if self.rel_path != finding.rel_path {
            self.text = self.read(&finding.rel_path)?.unwrap_or_default();
            self.rel_path = finding.rel_path.clone();
            self.lines = Lines::new(&self.text);
        }
        let Some(number) = finding.line.filter(|&line| line <= self.lines.count()) else {
            return Ok(ControlFlow::Continue(()));
        };
        let line = |number| self.text[self.lines.range(number)].trim();
        finding.source = Some(shortened(line(number), LONGEST_LINE));
        let is_preamble = |line: &&str| ["//", "&", "<!--"].iter().any(|start| line.starts_with(start));
        let above = (1..number).rev().map(line).take_while(is_preamble);
        match [line(number)].into_iter().chain(above).filter_map(|line| has_reason(line, &finding.check_id)).max() {
            Some(true) => return Ok(ControlFlow::Break(())),
            Some(false) => finding.message.push_str(" (the comment that would suppress this gives no reason)"),
            None => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    /// A module's text is in the index. Of other files, only those that were indexed are opened.
    fn read(&self, rel_path: &str) -> Result<Option<String>> {
        let mut module = self.connection.prepare_cached("SELECT text FROM modules WHERE rel_path = ?1")?;
        if let Some(text) = module.query_row([rel_path], |row| row.get(0)).optional()? {
            return Ok(text);
        }
        let is_indexed =
            self.connection.prepare_cached("SELECT 1 FROM files WHERE rel_path = ?1")?.exists([rel_path])?;
        Ok(is_indexed.then(|| gyrfalcon_runtime::files::read_text(&self.folder.join(rel_path)).ok()).flatten())
    }
}

/// For a line with `// gyrfalcon:ignore ID,ID reason` that names the check, whether the reason is there.
fn has_reason(line: &str, check_id: &str) -> Option<bool> {
    let (before, after) = line.split_once("gyrfalcon:")?;
    let code = before.trim_end().strip_suffix("//").or(before.trim_end().strip_suffix("<!--"))?;
    // After an odd number of quotes the `//` is inside a string, and no comment. A line that begins with `|` continues
    // a query text, which has comments of its own.
    if code.matches('"').count() % 2 == 1 && !code.starts_with('|') {
        return None;
    }
    let list = after.trim_start().strip_prefix("ignore ")?.trim().replace(", ", ",");
    let (ids, reason) = list.split_once([' ', '\t', ':']).unwrap_or((&list, ""));
    ids.split(',').any(|id| id == check_id).then(|| reason.contains(char::is_alphanumeric))
}
