//! Parses 1C's query language, and resolves its tables and fields.
//!
//! Each statement of a batch is parsed alone. One that does not parse is still read word by word, which finds
//! its tables and their fields, but never reports a name as missing.

mod aliases;
mod analysis;
mod brief;
mod clauses;
mod columns;
mod detect;
mod fields;
mod functions;
mod module_text;
mod names;
mod problem;
mod registers;
mod replaced;
mod resolve;
mod rows;
mod salvage;
mod select;
mod settings;
mod sources;
mod stored;
mod syntax;
mod tables;
mod tokens;
mod value;
mod views;

pub use aliases::result_aliases;
pub use analysis::{Action, Fault, FaultKind, FullAnalysis, Reference, SourceUse, Statement, TargetKind, TracedColumn};
pub use brief::{Analysis, Column};
pub use detect::{looks_like_query, tables_made_by};
pub use module_text::ModuleText;
pub use names::MadeElsewhere;
pub use problem::Problem;
pub use rows::{Site, Usage, link, link_in_full, link_in_module, link_restriction, write_rows};
pub use settings::TableSetting;
pub use stored::column_of_table;
pub use syntax::Trees;
pub use tables::TemporaryTable;

use gyrfalcon_link::Lookup;

use crate::names::Resolver;

/// What a query, a batch of them or a piece of one names.
pub fn analyse(text: &str, lookup: &Lookup) -> Analysis {
    analyse_in_module(text, lookup, &ModuleText::default())
}

/// Like [`analyse`], for a string in a module. A piece may use the aliases of the module's other strings, and a name
/// that its code replaces or goes on with is a placeholder, and so is not missing.
pub fn analyse_in_module(text: &str, lookup: &Lookup, module_text: &ModuleText) -> Analysis {
    analyse_alone(text, lookup, module_text).into()
}

fn analyse_alone(text: &str, lookup: &Lookup, module_text: &ModuleText) -> FullAnalysis {
    analyse_among(text, lookup, module_text, &|_| None, &Trees::default())
}

/// Like [`analyse_in_module`], where other texts make temporary tables, and may share statements with this one.
pub fn analyse_among(
    text: &str,
    lookup: &Lookup,
    module_text: &ModuleText,
    made_elsewhere: MadeElsewhere,
    trees: &Trees,
) -> FullAnalysis {
    let mut resolver = Resolver { made_elsewhere, ..Resolver::new(text, lookup) };
    resolver.found.parameters = tokens::parameters(text);
    resolver.found.is_statement = detect::starts_statement(text);
    for (at, span) in tokens::statements(text).enumerate() {
        if !detect::starts_statement(&text[span.clone()]) && (at == 0 || !resolver.found.is_statement) {
            resolver.salvage(span, module_text);
            continue;
        }
        let statement = text[span.clone()].trim_start();
        let start = span.end - statement.len();
        match &*trees.of(statement.trim_end()) {
            Ok(tree) => resolver.statement(tree.root(text, start), span),
            Err(offset) => {
                resolver.found.problems.push(tokens::explain(text, span.clone(), start + offset));
                resolver.salvage(span, module_text);
            }
        }
    }
    let mut analysis = resolver.finish();
    module_text::excuse(&mut analysis, text, module_text);
    analysis
}
