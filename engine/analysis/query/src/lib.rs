//! Parses 1C's query language, and resolves its tables and fields.
//!
//! Each statement of a batch is parsed alone. One that does not parse is still read word by word, which finds
//! its tables and their fields, but never reports a name as missing.

mod analysis;
mod detect;
mod fields;
mod module_text;
mod names;
mod replaced;
mod resolve;
mod rows;
mod salvage;
mod syntax;
mod tables;
mod tokens;

pub use analysis::{Analysis, Column, Problem, Reference, TargetKind};
pub use detect::looks_like_query;
pub use module_text::ModuleText;
pub use rows::{Site, link, link_in_module, link_restriction};

use gyrfalcon_link::Lookup;

use crate::names::Resolver;

/// What a query, a batch of them or a piece of one names.
pub fn analyse(text: &str, lookup: &Lookup) -> Analysis {
    analyse_in_module(text, lookup, &ModuleText::default())
}

/// Like [`analyse`], for a string in a module. A piece may use the aliases of the module's other strings, and a name
/// that its code replaces or goes on with is a placeholder, and so is not missing.
pub fn analyse_in_module(text: &str, lookup: &Lookup, module_text: &ModuleText) -> Analysis {
    let mut resolver = Resolver::new(text, lookup);
    resolver.found.is_statement = detect::starts_statement(text);
    for (at, span) in tokens::statements(text).enumerate() {
        if !detect::starts_statement(&text[span.clone()]) && (at == 0 || !resolver.found.is_statement) {
            resolver.salvage(span, module_text);
            continue;
        }
        match syntax::parse(text, span.clone()) {
            Ok(tree) => resolver.statement(tree.root(text)),
            Err(offset) => {
                resolver.found.problems.push(tokens::explain(text, span.clone(), offset));
                resolver.salvage(span, module_text);
            }
        }
    }
    let mut analysis = resolver.finish();
    module_text::excuse(&mut analysis, text, module_text);
    analysis
}
