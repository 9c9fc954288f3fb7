//! The lines that findings point at, and the comments that suppress them.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use gyrfalcon_diagnostics::Suppressions;
use gyrfalcon_text::Lines;
use rusqlite::{Connection, OptionalExtension};

use crate::definition::Severity;
use crate::finding::{Finding, shortened};

const LONGEST_LINE: usize = 200;

/// Keeps the last file, as findings come in the order of their files.
pub struct Sources<'a> {
    connection: &'a Connection,
    folder: &'a Path,
    rel_path: String,
    text: String,
    lines: Lines,
    suppressions: Suppressions,
}

impl<'a> Sources<'a> {
    pub fn new(connection: &'a Connection, folder: &'a Path) -> Self {
        Self {
            connection,
            folder,
            rel_path: String::new(),
            text: String::new(),
            lines: Lines::new(""),
            suppressions: Suppressions::default(),
        }
    }

    /// Gives a finding its line's text. Breaks if a comment suppresses it. `peers` are its check's other names.
    pub fn annotate(&mut self, finding: &mut Finding, peers: &[String]) -> Result<ControlFlow<()>> {
        if self.rel_path != finding.rel_path {
            self.text = self.read(&finding.rel_path)?.unwrap_or_default();
            self.rel_path = finding.rel_path.clone();
            self.lines = Lines::new(&self.text);
            self.suppressions = Suppressions::of(&self.text);
        }
        let Some(number) = finding.line.filter(|&line| line <= self.lines.count()) else {
            return Ok(ControlFlow::Continue(()));
        };
        finding.source = Some(shortened(self.text[self.lines.range(number)].trim(), LONGEST_LINE));
        let is_not_theirs = finding.severity != Severity::Error && self.suppressions.is_copied(number);
        if is_not_theirs || self.suppressions.silences(number, &finding.check_id, peers) {
            return Ok(ControlFlow::Break(()));
        }
        if self.suppressions.lacks_reason(number, &finding.check_id) {
            finding.message.push_str(" (the comment that would suppress this gives no reason)");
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
