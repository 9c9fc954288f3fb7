//! `grep`: the lines of all modules and other source files that match a pattern.

mod ahead;
mod fault;
mod file;
pub(crate) mod filter;
mod pattern;
mod rows;
mod scan;

use gyrfalcon_navigate::{Thing, resolve};
use gyrfalcon_schema::{modules, symbol_files};
use gyrfalcon_store::{Error, Function, LazyRows, Result, Row, Snapshot, View, outputs, table_function};
use gyrfalcon_text::fold;

pub use fault::expression_fault;
use file::File;
use filter::{FILTERS, Filters, code, grams_of};
use pattern::Pattern;
use rows::Lines;
use scan::{BATCH, Needs, Scan};

table_function! {
    /// The lines of code that match a text or a regular expression, in the order of paths and lines.
    #[name = "grep"]
    #[example = "SELECT rel_path, line, text, method FROM grep('НачатьТранзакцию')"]
    pub struct Grep -> MatchingLine {
        /// A regular expression in ripgrep's syntax. It matches within one line.
        pattern: String,
        /// 1 to tell capitals from small letters.
        case_sensitive: Option<bool>,
        /// Only this module, the modules of this object, or paths that have this text.
        module: Option<String>,
        /// 1 to take the pattern as plain text.
        literal: Option<bool>,
        /// Give only this many rows, and count all of them in `total`.
        most: Option<usize>,
        ..used
    }
}

outputs! {
    /// A line that matches.
    pub struct MatchingLine {
        /// The file.
        rel_path: String,
        /// The line.
        line: u32,
        /// The whole line.
        text: String,
        /// The full name of the method or symbol that it is in; NULL outside one.
        method: Option<String> as caseless,
        /// The column where the first match starts.
        col: u32,
        /// The root that it is in.
        root: Option<String> as caseless,
        /// The number of matching lines; NULL without `most`.
        total: Option<usize>,
    }
}

impl Grep {
    /// Searches as the rows are read, unless `most` asks for the total first.
    pub fn run(self, snapshot: &Snapshot) -> Result<LazyRows<'_, MatchingLine>> {
        let pattern = Pattern::new(&self.pattern, self.case_sensitive == Some(true), self.literal == Some(true))?;
        let scope = self.module.filter(|scope| !scope.trim().is_empty());
        let files = candidates(snapshot, &pattern, scope.as_deref())?;
        let needs = Needs {
            numbers: self.used.has(MatchingLine::line),
            text: self.used.has(MatchingLine::text),
            columns: self.used.has(MatchingLine::col),
        };
        let mut scan = Scan::new(snapshot, files, pattern, needs)?;
        let total = self.most.map(|most| scan.count(most)).transpose()?;
        Ok(LazyRows::new(Lines::new(scan, total)))
    }
}

/// The files that their filters do not rule out, in the order of their paths.
fn candidates<'s>(snapshot: &'s Snapshot, pattern: &Pattern, scope: Option<&str>) -> Result<Vec<File<'s>>> {
    let tables = [snapshot.table(&modules::TABLE)?, snapshot.table(&symbol_files::TABLE)?];
    let rows = match scope {
        Some(scope) => in_scope(Grep::FUNCTION, tables, scope.trim())?,
        None => [tables[0].scan().collect::<Result<_>>()?, tables[1].scan().collect::<Result<_>>()?],
    };
    let attached = |segment| snapshot.attachment(segment, FILTERS).map(Filters);
    let filters: Vec<_> = (0..snapshot.segment_count()).map(attached).collect();
    let mut files = Vec::new();
    for ((view, rows), is_module) in tables.into_iter().zip(rows).zip([true, false]) {
        for row in rows {
            let filter = filters[row.segment as usize].map(|filters| filters.of(is_module, row.index)).transpose()?;
            if filter.is_none_or(|filter| pattern.may_match(filter)) {
                files.push(File::new(view, row, is_module, filter.map_or(BATCH, |filter| filter.len() * 4))?);
            }
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}

/// The modules that may have every one of some words, each in any of its spellings, in the order of their paths.
/// `scope` is as `grep`'s `module`, and an error about it names `function`.
pub fn modules_with_words(
    snapshot: &Snapshot,
    function: &Function,
    scope: Option<&str>,
    words: &[Vec<String>],
) -> Result<Vec<Row>> {
    let view = snapshot.table(&modules::TABLE)?;
    let rows = match scope.map(str::trim).filter(|scope| !scope.is_empty()) {
        Some(scope) => {
            let [rows, _] = in_scope(function, [view, snapshot.table(&symbol_files::TABLE)?], scope)?;
            rows
        }
        None => view.scan().collect::<Result<_>>()?,
    };
    let grams = |spelling: &String| grams_of(&spelling.chars().map(code).collect::<Vec<_>>());
    let words: Vec<Vec<_>> = words.iter().map(|spellings| spellings.iter().map(grams).collect()).collect();
    let has_words = |filter: &[u8]| {
        words.iter().all(|spellings| spellings.iter().any(|grams| grams.iter().all(|gram| gram.may_be_in(filter))))
    };
    let mut found = Vec::new();
    for row in rows {
        let filters = snapshot.attachment(row.segment as usize, FILTERS).map(Filters);
        if filters.map(|filters| filters.of(true, row.index)).transpose()?.is_none_or(has_words) {
            found.push((view.text(row, modules::rel_path)?, row));
        }
    }
    found.sort();
    Ok(found.into_iter().map(|(_, row)| row).collect())
}

/// The modules that a name means, or else the files whose paths have it.
fn in_scope(function: &Function, [modules, others]: [View; 2], scope: &str) -> Result<[Vec<Row>; 2]> {
    let mut named = resolve(modules.snapshot(), Thing::Module, scope)?;
    // An object's name covers the modules of its forms and commands too.
    let object = gyrfalcon_navigate::canonical(scope);
    let mut objects = vec![object];
    for row in resolve(modules.snapshot(), Thing::Object, scope)? {
        let view = modules.snapshot().table(Thing::Object.table())?;
        objects.extend(view.text(row, gyrfalcon_schema::metadata::full_name)?);
    }
    for object in objects {
        named.extend(modules.find(modules::object, object)?.collect::<Result<Vec<_>>>()?);
    }
    named.sort_unstable();
    named.dedup();
    if !named.is_empty() {
        return Ok([named, Vec::new()]);
    }
    let part = fold(&scope.replace('\\', "/"));
    let by_path = |view: View, column| {
        let has_part = |row| Ok(view.text(row, column)?.is_some_and(|path| fold(&path).contains(&part)).then_some(row));
        let rows = view.scan();
        rows.filter_map(|row| row.and_then(has_part).transpose()).collect::<Result<Vec<_>>>()
    };
    let rows = [by_path(modules, modules::rel_path)?, by_path(others, symbol_files::rel_path)?];
    if rows.iter().all(Vec::is_empty) {
        let scope: String = scope.chars().take(200).collect();
        return Err(Error::refused(format!(
            "{}(): no module, object or path is called '{scope}'. Look for it with `find`, or leave `module` out",
            function.name
        )));
    }
    Ok(rows)
}
