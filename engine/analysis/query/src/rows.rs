//! Turns what a query names into rows.

use gyrfalcon_link::Linker;
use gyrfalcon_schema::{
    Issue, QueryState, ReferenceAccess, ReferenceKind, metadata_references, queries, query_columns, query_parameters,
    query_sources,
};
use gyrfalcon_store::Compressed;
use gyrfalcon_text::equal;

use crate::names::Resolver;
use crate::{Action, Analysis, FullAnalysis, ModuleText, analyse_alone};

/// Where a query text lies.
#[derive(Debug, Clone, Copy)]
pub struct Site<'a> {
    /// The full name of the object, form, template or role that holds it.
    pub owner: &'a str,
    pub method_id: Option<u32>,
    pub loop_depth: u32,
    pub kind: ReferenceKind,
}

/// What the code around a text does with it.
#[derive(Clone, Copy)]
pub struct Usage<'a> {
    /// Whether it runs only if something absent exists, so that what it misses is no fault.
    pub is_optional: bool,
    /// The most loops around a place that runs it. `None` if none is seen.
    pub run_loop_depth: Option<u32>,
    /// Whether a parameter has a value when it runs. `None` if that cannot be told.
    pub is_set: &'a dyn Fn(&str) -> Option<bool>,
}

impl Usage<'_> {
    const UNKNOWN: Self = Self { is_optional: false, run_loop_depth: None, is_set: &|_| None };
}

type LineOf<'a> = &'a dyn Fn(usize) -> u32;

/// Writes a query's rows. `line_of` gives the file's line for a byte offset in the text.
pub fn link(linker: &mut Linker, text: &str, site: &Site, line_of: LineOf) -> Analysis {
    link_in_full(linker, text, site, line_of).into()
}

/// Like [`link`], and returns all that was found.
pub fn link_in_full(linker: &mut Linker, text: &str, site: &Site, line_of: LineOf) -> FullAnalysis {
    let analysis = analyse_alone(text, linker.lookup, &ModuleText::default());
    write_rows(linker, text, &analysis, site, Usage::UNKNOWN, line_of);
    analysis
}

/// Like [`link`], for a string in a module. See [`analyse_in_module`]. One that `is_optional` runs only if something
/// absent exists, so what it misses is no fault.
pub fn link_in_module(
    linker: &mut Linker,
    text: &str,
    site: &Site,
    line_of: LineOf,
    module_text: &ModuleText,
    is_optional: bool,
) -> Analysis {
    let analysis = analyse_alone(text, linker.lookup, module_text);
    write_rows(linker, text, &analysis, site, Usage { is_optional, ..Usage::UNKNOWN }, line_of);
    analysis.into()
}

/// Writes the references of a role's row restriction on an object, given by its full name.
pub fn link_restriction(linker: &mut Linker, text: &str, object: &str, site: &Site, line_of: LineOf) {
    let mut resolver = Resolver::new(text, linker.lookup);
    resolver.restriction(object);
    let analysis = resolver.finish();
    push_references(linker, text, &analysis, site, false, line_of);
    if let Some(problem) = analysis.problems.first() {
        let detail = "the restriction uses templates, which are not expanded, so it may name more than was found";
        linker.admit(Issue::UnparsedQuery, Some(line_of(problem.span.start)), Some(site.owner), detail);
    }
}

/// Writes the rows of a text that has been analysed.
pub fn write_rows(
    linker: &mut Linker,
    text: &str,
    analysis: &FullAnalysis,
    site: &Site,
    usage: Usage,
    line_of: LineOf,
) {
    let mistake = analysis.problems.iter().find(|problem| !problem.is_template);
    let (state, offset, cause) = match mistake.or(analysis.problems.first()) {
        _ if !analysis.is_statement => (QueryState::Fragment, 0, "this is a piece of a query"),
        Some(problem) if problem.is_template => (QueryState::Template, problem.span.start, &*problem.message),
        Some(problem) => (QueryState::Invalid, problem.span.start, &*problem.message),
        None => (QueryState::Complete, 0, ""),
    };
    let Site { owner, method_id, loop_depth, .. } = *site;
    let query_id = linker.next_sibling(&queries::TABLE);
    linker.push(queries::Row {
        owner,
        method_id,
        line: line_of(0),
        text: &Compressed::new(text),
        state,
        loop_depth,
        run_loop_depth: usage.run_loop_depth,
    });
    push_references(linker, text, analysis, site, usage.is_optional, line_of);
    push_sources(linker, query_id, text, analysis, line_of);
    push_columns(linker, query_id, text, analysis, line_of);
    push_parameters(linker, query_id, text, analysis, usage, line_of);
    if state != QueryState::Complete {
        let detail = format!("{cause}, so it may name more tables and fields than were found");
        linker.admit(Issue::UnparsedQuery, Some(line_of(offset)), Some(owner), &detail);
    } else if let Some(table) = analysis.unknown_tables.first() {
        let detail =
            "a query reads a temporary table that is made elsewhere, so the fields behind its columns are not known";
        linker.admit(Issue::UnresolvedReference, Some(line_of(table.start)), Some(owner), detail);
    }
}

fn push_sources(linker: &mut Linker, query_id: u32, text: &str, analysis: &FullAnalysis, line_of: LineOf) {
    for source in &analysis.sources {
        linker.push(query_sources::Row {
            query_id,
            source: source.name.as_deref(),
            alias: source.alias.clone().map(|alias| &text[alias]),
            join_kind: source.join_kind,
            virtual_table: source.virtual_table,
            has_parameters: source.has_parameters,
            is_temporary: source.is_temporary,
            line: line_of(source.span.start),
        });
    }
}

fn push_columns(linker: &mut Linker, query_id: u32, text: &str, analysis: &FullAnalysis, line_of: LineOf) {
    for (each, statement) in analysis.statements.iter().zip(1..) {
        let into_table = match &each.action {
            Action::Make(name) | Action::Append(name) => Some(&text[name.clone()]),
            Action::Select | Action::Drop => None,
        };
        for (column, position) in each.output.columns.iter().zip(1..) {
            let value = &column.value;
            let origin = if let [only] = &value.origins[..] { Some(only.as_str()) } else { None };
            linker.push(query_columns::Row {
                query_id,
                statement,
                position: Some(position).filter(|_| each.output.starred.is_empty()),
                name: &column.name,
                type_text: (!value.is_open && !value.types.is_empty()).then(|| value.types.join(", ")).as_deref(),
                origin: origin.filter(|_| !value.is_guess),
                into_table,
                line: line_of(column.span.start),
            });
        }
        let starred = each.output.starred.iter().map(|(table, span)| (Some(table.owner.as_str()), span.start));
        let is_cut = each.output.is_open && each.action != Action::Drop && analysis.is_statement;
        let first_word = each.span.end - text[each.span.clone()].trim_start().len();
        for (origin, offset) in starred.chain(is_cut.then_some((None, first_word))) {
            let (name, line) = ("*", line_of(offset));
            let (position, type_text) = (None, None);
            linker.push(query_columns::Row {
                query_id,
                statement,
                position,
                name,
                type_text,
                origin,
                into_table,
                line,
            });
        }
    }
}

fn push_parameters(
    linker: &mut Linker,
    query_id: u32,
    text: &str,
    analysis: &FullAnalysis,
    usage: Usage,
    line_of: LineOf,
) {
    let mut names: Vec<_> = analysis.parameters.iter().map(|span| (&text[span.clone()], span.start)).collect();
    names.sort_by(|a, b| gyrfalcon_text::compare(a.0, b.0));
    names.dedup_by(|a, b| equal(a.0, b.0));
    names.sort_unstable_by_key(|(_, offset)| *offset);
    for (name, offset) in names {
        linker.push(query_parameters::Row { query_id, name, is_set: (usage.is_set)(name), line: line_of(offset) });
    }
}

/// One row for each target on a line, the surest.
fn push_references(
    linker: &mut Linker,
    text: &str,
    analysis: &FullAnalysis,
    site: &Site,
    is_optional: bool,
    line_of: LineOf,
) {
    let mut found: Vec<_> = analysis.references.iter().map(|each| (line_of(each.span.start), each)).collect();
    found.sort_by_key(|(line, each)| (*line, each.target.as_str(), !each.is_certain));
    found.dedup_by_key(|(line, each)| (*line, each.target.as_str()));
    for (line, reference) in found {
        linker.push(metadata_references::Row {
            target: &reference.target,
            referrer: site.owner,
            kind: site.kind,
            access: ReferenceAccess::Read,
            is_certain: reference.is_certain && !(is_optional && reference.is_missing),
            is_missing: reference.is_missing,
            method_id: site.method_id,
            line,
        });
    }
    let mut unresolved: Vec<_> =
        analysis.unresolved.iter().map(|span| (line_of(span.start), &text[span.clone()])).collect();
    unresolved.dedup();
    for (line, name) in unresolved {
        let detail = "a query reads this field of a value whose type is not known, so it may be any object's";
        linker.admit(Issue::UnresolvedReference, Some(line), Some(name), detail);
    }
}
