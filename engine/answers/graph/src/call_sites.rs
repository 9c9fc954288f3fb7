//! The calls of one method in short: by module, and by their number of arguments.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use gyrfalcon_schema::{calls, methods, modules};
use gyrfalcon_store::{Held, Result, Row, RowStream, Snapshot, View, outputs, table_function};

use crate::seeds::{Methods, text_cell};

const MOST_LINES: usize = 8;
const MOST_CALLERS: usize = 4;

table_function! {
    /// The modules that call a method, those with the most calls first. It is far faster than grouping `calls`.
    #[name = "calling_modules"]
    #[example = "SELECT rel_path, sites, callers_text FROM calling_modules('Полив.Полить')"]
    pub struct CallingModules -> CallingModule {
        /// A name in any spelling, an id, or ids between commas.
        method: Methods,
    }
}

outputs! {
    /// The calls of a method from one module.
    pub struct CallingModule {
        /// The module's id.
        module_id: u32,
        /// The module's file.
        rel_path: String,
        /// The number of calls.
        sites: usize,
        /// The number of methods that make them. The module's body counts as one.
        methods: usize,
        /// The lines of the first eight calls, and `…` if there are more.
        lines_text: String,
        /// The first four callers as `Name:line`, and `…` if there are more.
        callers_text: String,
        /// The number of rows, known from the first one.
        total: usize,
    }
}

table_function! {
    /// The calls of a method by their number of arguments. It is far faster than grouping `calls`.
    #[name = "argument_counts"]
    #[example = "SELECT arg_count, sites FROM argument_counts('Полив.Полить')"]
    pub struct ArgumentCounts -> ArgumentCount {
        /// A name in any spelling, an id, or ids between commas.
        method: Methods,
    }
}

outputs! {
    /// The calls that pass one number of arguments.
    pub struct ArgumentCount {
        /// As in `calls`.
        arg_count: Option<u32>,
        /// The number of calls.
        sites: u32,
        /// How many of them use the result.
        result_used: u32,
    }
}

impl CallingModules {
    /// Modules with as many calls come in the order of their ids.
    pub fn run(self, snapshot: &Snapshot) -> Result<RowStream<'_, CallingModule>> {
        let calls = snapshot.table(&calls::TABLE)?;
        let callees = self.method.find_distinct(snapshot, Self::FUNCTION)?;
        let mut sites: Vec<(u32, Row)> = Vec::new();
        calls.for_each_edge(calls::callee_id, &callees, calls::module_id, |call, module| {
            sites.push((module.unwrap_or_default(), call));
            Ok(())
        })?;
        sites.sort_unstable();
        let mut groups: Vec<Range<usize>> = Vec::new();
        for group in sites.chunk_by(|a, b| a.0 == b.0) {
            let start = groups.last().map_or(0, |last| last.end);
            groups.push(start..start + group.len());
        }
        groups.sort_by_key(|group| Reverse(group.len()));
        let total = groups.len();
        let held = Held::items(&sites)?;
        Ok(RowStream::new(groups.into_iter().map(move |group| describe(calls, &sites[group], total)), held))
    }
}

/// Takes all the calls from one module, each with that module's id.
fn describe(calls: View, sites: &[(u32, Row)], total: usize) -> Result<CallingModule> {
    let modules = calls.snapshot().table(&modules::TABLE)?;
    let methods = calls.snapshot().table(&methods::TABLE)?;
    let module_id = sites.first().map_or(0, |&(module, _)| module);
    let place = |&(_, call): &(u32, Row)| {
        Ok((calls.number(call, calls::line)?.unwrap_or_default(), calls.number(call, calls::caller_id)?))
    };
    let mut places = sites.iter().map(place).collect::<Result<Vec<_>>>()?;
    places.sort_unstable();
    let lines_text = first_few(&places, MOST_LINES, ",", |(line, _)| Ok(line.to_string()))?;
    places.dedup_by_key(|(_, caller)| *caller);
    let callers_text = first_few(&places, MOST_CALLERS, ", ", |&(line, caller)| {
        let name = match caller {
            Some(method) => text_cell(methods, method, methods::name)?,
            None => text_cell(modules, module_id, modules::name)?,
        };
        Ok(format!("{name}:{line}"))
    })?;
    let rel_path = text_cell(modules, module_id, modules::rel_path)?;
    Ok(CallingModule {
        module_id,
        rel_path,
        sites: sites.len(),
        methods: places.len(),
        lines_text,
        callers_text,
        total,
    })
}

fn first_few<T>(items: &[T], most: usize, separator: &str, show: impl Fn(&T) -> Result<String>) -> Result<String> {
    let mut shown = items.iter().take(most).map(show).collect::<Result<Vec<_>>>()?;
    if items.len() > most {
        shown.push("…".to_owned());
    }
    Ok(shown.join(separator))
}

impl ArgumentCounts {
    /// The fewest arguments come first.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<ArgumentCount>> {
        let calls = snapshot.table(&calls::TABLE)?;
        let callees = self.method.find_distinct(snapshot, Self::FUNCTION)?;
        let mut counts = BTreeMap::new();
        calls.for_each_edge(calls::callee_id, &callees, calls::arg_count, |call, arg_count| {
            let count = counts.entry(arg_count).or_insert(ArgumentCount { arg_count, sites: 0, result_used: 0 });
            count.sites += 1;
            count.result_used += u32::from(calls.flag(call, calls::result_used)?);
            Ok(())
        })?;
        Ok(counts.into_values().collect())
    }
}
