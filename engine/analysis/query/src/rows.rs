//! Turns what a query names into rows.

use gyrfalcon_link::Linker;
use gyrfalcon_schema::{Issue, QueryState, ReferenceAccess, ReferenceKind, metadata_references, queries};
use gyrfalcon_store::Compressed;

use crate::names::Resolver;
use crate::{Analysis, ModuleText, analyse, analyse_in_module};

/// Where a query text lies.
#[derive(Debug, Clone, Copy)]
pub struct Site<'a> {
    /// The full name of the object, form, template or role that holds it.
    pub owner: &'a str,
    pub method_id: Option<u32>,
    pub loop_depth: u32,
    pub kind: ReferenceKind,
}

type LineOf<'a> = &'a dyn Fn(usize) -> u32;

/// Writes a query's rows. `line_of` gives the file's line for a byte offset in the text.
pub fn link(linker: &mut Linker, text: &str, site: &Site, line_of: LineOf) -> Analysis {
    let analysis = analyse(text, linker.lookup);
    push_query(linker, text, &analysis, site, line_of);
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
    let mut analysis = analyse_in_module(text, linker.lookup, module_text);
    analysis.references.iter_mut().for_each(|reference| reference.is_certain &= !(is_optional && reference.is_missing));
    push_query(linker, text, &analysis, site, line_of);
    analysis
}

/// Writes the references of a role's row restriction on an object, given by its full name.
pub fn link_restriction(linker: &mut Linker, text: &str, object: &str, site: &Site, line_of: LineOf) {
    let mut resolver = Resolver::new(text, linker.lookup);
    resolver.restriction(object);
    let analysis = resolver.finish();
    push_references(linker, text, &analysis, site, line_of);
    if let Some(problem) = analysis.problems.first() {
        let detail = "the restriction uses templates, which are not expanded, so it may name more than was found";
        linker.admit(Issue::UnparsedQuery, Some(line_of(problem.span.start)), Some(site.owner), detail);
    }
}

fn push_query(linker: &mut Linker, text: &str, analysis: &Analysis, site: &Site, line_of: LineOf) {
    let mistake = analysis.problems.iter().find(|problem| !problem.is_template);
    let (state, offset, cause) = match mistake.or(analysis.problems.first()) {
        _ if !analysis.is_statement => (QueryState::Fragment, 0, "this is a piece of a query"),
        Some(problem) if problem.is_template => (QueryState::Template, problem.span.start, &*problem.message),
        Some(problem) => (QueryState::Invalid, problem.span.start, &*problem.message),
        None => (QueryState::Complete, 0, ""),
    };
    let Site { owner, method_id, loop_depth, .. } = *site;
    linker.push(queries::Row { owner, method_id, line: line_of(0), text: &Compressed::new(text), state, loop_depth });
    push_references(linker, text, analysis, site, line_of);
    if state != QueryState::Complete {
        let detail = format!("{cause}, so it may name more tables and fields than were found");
        linker.admit(Issue::UnparsedQuery, Some(line_of(offset)), Some(owner), &detail);
    }
}

/// One row for each target on a line, the surest.
fn push_references(linker: &mut Linker, text: &str, analysis: &Analysis, site: &Site, line_of: LineOf) {
    let mut found: Vec<_> = analysis.references.iter().map(|each| (line_of(each.span.start), each)).collect();
    found.sort_by_key(|(line, each)| (*line, each.target.as_str(), !each.is_certain));
    found.dedup_by_key(|(line, each)| (*line, each.target.as_str()));
    for (line, reference) in found {
        linker.push(metadata_references::Row {
            target: &reference.target,
            referrer: site.owner,
            kind: site.kind,
            access: ReferenceAccess::Read,
            is_certain: reference.is_certain,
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
