//! Searches batches of files on all cores.

use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use gyrfalcon_schema::{methods, modules, symbol_files, symbols};
use gyrfalcon_store::{Arguments, ColumnId, Interrupt, Result, Row, Table, Value, View};

use super::pattern::Pattern;

/// Less work than this, in compressed bytes, is not worth a thread.
const WORK_FOR_THREAD: usize = 32 << 10;

/// Where a table of files keeps its text and its methods.
struct Columns {
    id: ColumnId,
    path: ColumnId,
    root: ColumnId,
    text: ColumnId,
    members: &'static Table,
    /// The members' reference to the file, full name, start and length.
    member: [ColumnId; 4],
}

static MODULES: Columns = Columns {
    id: modules::id,
    path: modules::rel_path,
    root: modules::root,
    text: modules::text,
    members: &methods::TABLE,
    member: [methods::module_id, methods::full_name, methods::body_start, methods::body_len],
};

static OTHER_FILES: Columns = Columns {
    id: symbol_files::id,
    path: symbol_files::rel_path,
    root: symbol_files::root,
    text: symbol_files::text,
    members: &symbols::TABLE,
    member: [symbols::symbol_file_id, symbols::full_name, symbols::body_start, symbols::body_len],
};

pub(super) struct File<'s> {
    view: View<'s>,
    row: Row,
    columns: &'static Columns,
    pub path: String,
    /// About its compressed size.
    pub weight: usize,
}

impl<'s> File<'s> {
    pub fn new(view: View<'s>, row: Row, is_module: bool, weight: usize) -> Result<Self> {
        let columns = if is_module { &MODULES } else { &OTHER_FILES };
        Ok(Self { view, row, columns, path: view.text(row, columns.path)?.unwrap_or_default(), weight })
    }

    /// The bytes and row of each method or symbol, by their starts.
    fn members(&self) -> Result<Vec<(Range<usize>, Row)>> {
        let (view, [key, _, start, len]) = (self.view.snapshot().table(self.columns.members)?, self.columns.member);
        let with_span = |row: Result<Row>| {
            let row = row?;
            let start = view.number(row, start)?.unwrap_or(0) as usize;
            Ok((start..start + view.number(row, len)?.unwrap_or(0) as usize, row))
        };
        let id = self.view.number(self.row, self.columns.id)?.unwrap_or(0);
        let mut members = view.referring(key, id).map(with_span).collect::<Result<Vec<_>>>()?;
        members.sort_by_key(|(span, _)| span.start);
        Ok(members)
    }
}

/// The outputs that the statement reads.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Wanted {
    path: bool,
    line: bool,
    text: bool,
    method: bool,
    column: bool,
    root: bool,
}

impl Wanted {
    pub fn of(arguments: &Arguments) -> Self {
        let [path, line, text, method, column, root] =
            ["rel_path", "line", "text", "method", "col", "root"].map(|output| arguments.uses(output));
        Self { path, line, text, method, column, root }
    }
}

/// Some rows, and the number of all.
type Hits = (Vec<Vec<Value>>, usize);

pub(super) struct Scan {
    pub pattern: Pattern,
    pub wanted: Wanted,
    pub interrupt: Interrupt,
}

impl Scan {
    /// The first `most` rows of the files. Threads end with the call: a host may unload the library at any time after.
    pub fn rows(&self, files: &[File], most: usize) -> Result<Hits> {
        static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        let threads = (files.iter().map(|file| file.weight).sum::<usize>() / WORK_FOR_THREAD).min(*CORES);
        let next = AtomicUsize::new(0);
        let work = || {
            let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            taken.map_while(|at| Some((at, self.file(files.get(at)?, most)))).collect::<Vec<_>>()
        };
        let mut done = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..threads.min(files.len())).filter_map(spawn).collect();
            let mut done = work();
            for helper in helpers {
                done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            done
        });
        done.sort_unstable_by_key(|(at, _)| *at);
        let (mut rows, mut total) = (Vec::new(), 0);
        for (_, hits) in done {
            let (found, count) = hits?;
            rows.extend(found.into_iter().take(most - rows.len()));
            total += count;
        }
        Ok((rows, total))
    }

    fn file(&self, file: &File, most: usize) -> Result<Hits> {
        self.interrupt.check()?;
        let text = file.view.long_text(file.row, file.columns.text)?.unwrap_or_default();
        let mut lines = self.pattern.lines(&text);
        let shown: Vec<_> = lines.by_ref().take(most).collect();
        let count = shown.len() + lines.count();
        if shown.is_empty() || self.wanted == Wanted::default() {
            return Ok((vec![Vec::new(); shown.len()], count));
        }
        Ok((self.describe(file, &text, shown)?, count))
    }

    fn describe(&self, file: &File, text: &str, lines: Vec<Range<usize>>) -> Result<Vec<Vec<Value>>> {
        let wanted = &self.wanted;
        let members = if wanted.method { file.members()? } else { Vec::new() };
        let mut names = file.view.snapshot().table(file.columns.members)?.reader(file.columns.member[1])?;
        let root = if wanted.root { file.view.value(file.row, file.columns.root)? } else { Value::Null };
        let (mut counted, mut number) = (0, 1);
        let row = |line: Range<usize>| {
            number += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..line.start]).count();
            counted = line.start;
            let begun = &members[..members.partition_point(|(span, _)| span.start < line.end)];
            let innermost = begun.iter().rev().find(|(span, _)| span.end > line.start);
            let line = &text[line];
            Ok(vec![
                wanted.path.then_some(&*file.path).into(),
                number.into(),
                wanted.text.then_some(line).into(),
                innermost.map(|&(_, row)| names.get(row).cloned()).transpose()?.unwrap_or_default(),
                wanted.column.then(|| self.pattern.column(line)).into(),
                root.clone(),
            ])
        };
        lines.into_iter().map(row).collect()
    }
}
