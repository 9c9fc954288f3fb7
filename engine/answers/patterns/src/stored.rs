//! Parses the stored text of modules on all cores, a batch at a time, as a statement asks for rows.

use gyrfalcon_bsl::{Outline, Syntax, parse};
use gyrfalcon_schema::modules;
use gyrfalcon_store::{Held, Interrupt, OutputRow, Result, Row, RowStream, Snapshot};
use gyrfalcon_text::Lines;
use rayon::prelude::*;

const MODULES_FOR_CORE: usize = 32;

pub(crate) struct Module<'a> {
    pub text: &'a str,
    pub syntax: &'a Syntax,
    pub rel_path: String,
    pub root: String,
    pub object: Option<String>,
    name: String,
    outline: Outline<'a>,
}

impl Module<'_> {
    /// The full name of the method around an offset.
    pub fn method_at(&self, offset: u32) -> Option<String> {
        let methods = &self.outline.methods;
        let method = methods[..methods.partition_point(|method| method.span().start <= offset)].last()?;
        method.span().contains(offset).then(|| format!("{}.{}", self.name, method.name))
    }
}

/// Lines and columns. A column is counted on from the one before, since a text may be one long line.
pub(crate) struct Positions<'a> {
    text: &'a str,
    pub lines: Lines,
    /// The last offset, and its column.
    last: (usize, usize),
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, lines: Lines::new(text), last: (0, 1) }
    }

    pub fn of(&mut self, offset: u32) -> (u32, usize) {
        let line = self.lines.line(offset);
        let start = self.lines.range(line).start;
        let offset = offset as usize;
        let (from, col) = if (start..=offset).contains(&self.last.0) { self.last } else { (start, 1) };
        self.last = (offset, col + self.text.get(from..offset).map_or(0, |between| between.chars().count()));
        (line, self.last.1)
    }
}

/// The rows that `read` gives for each of some modules, in their order. A module with no text gives none.
pub(crate) fn rows_of<'s, R: OutputRow + Send + 's>(
    snapshot: &'s Snapshot,
    rows: Vec<Row>,
    read: impl Fn(&Module) -> Result<Vec<R>> + Sync + 's,
) -> Result<RowStream<'s, R>> {
    let interrupt = Interrupt::current();
    let held = Held::items(&rows)?;
    let one = move |&row: &Row| -> Result<(Vec<R>, Held)> {
        interrupt.check()?;
        let view = snapshot.table(&modules::TABLE)?;
        let text = &view.long_text(row, modules::text)?.unwrap_or_default();
        let syntax = &parse(text);
        let found = read(&Module {
            text,
            syntax,
            rel_path: view.text(row, modules::rel_path)?.unwrap_or_default(),
            root: view.text(row, modules::root)?.unwrap_or_default(),
            object: view.text(row, modules::object)?,
            name: view.text(row, modules::name)?.unwrap_or_default(),
            outline: Outline::new(syntax, text),
        })?;
        let held = Held::bytes(found.iter().map(|row| size_of::<R>() + row.owned_bytes()).sum())?;
        Ok((found, held))
    };
    let batches: Vec<_> = rows.chunks(MODULES_FOR_CORE * rayon::current_num_threads()).map(<[Row]>::to_vec).collect();
    let by_module = batches.into_iter().flat_map(move |batch| batch.par_iter().map(&one).collect::<Vec<_>>());
    let found = by_module.flat_map(|module| {
        let (found, held, error) = match module {
            Ok((found, held)) => (found, held, None),
            Err(error) => (Vec::new(), Held::default(), Some(Err(error))),
        };
        // A module's memory is counted until its last row is read.
        let counted = move |row| {
            let _ = &held;
            Ok(row)
        };
        found.into_iter().map(counted).chain(error)
    });
    Ok(RowStream::new(found, held))
}
