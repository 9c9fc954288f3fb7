//! Turns the queries of a module into rows.

use std::collections::BTreeMap;
use std::rc::Rc;

use gyrfalcon_link::Linker;
use gyrfalcon_query::{FullAnalysis, Site, Usage, write_rows};
use gyrfalcon_schema::{Issue, ReferenceAccess, ReferenceKind, metadata_references};
use gyrfalcon_text::Lines;

use super::module::Queries;
use crate::report;

/// Where the rows of a module's queries go.
pub(crate) struct QueryRows<'r, 'l> {
    pub linker: &'r mut Linker<'l>,
    pub lines: &'r Lines,
    /// The full name of what holds the module.
    pub owner: &'r str,
    pub method_ids: &'r [u32],
}

impl QueryRows<'_, '_> {
    /// Writes the rows of a literal.
    pub fn literal(self, queries: &Queries, site: report::Site, query: &report::Query) -> Rc<FullAnalysis> {
        let literal = queries.literal(site.offset, query.text, query.offset_of);
        let method_id = site.method.and_then(|at| self.method_ids.get(at)).copied();
        let place = Site { owner: self.owner, method_id, loop_depth: site.loop_depth, kind: ReferenceKind::Query };
        let usage = Usage {
            is_optional: query.is_optional,
            run_loop_depth: literal.run_loop_depth(),
            is_set: &|name| literal.is_set(name),
        };
        let line_of = |at| self.lines.line((query.offset_of)(at));
        write_rows(self.linker, query.text, &literal.analysis, &place, usage, &line_of);
        literal.analysis
    }

    /// Writes what belongs to no one literal, when the walk is over.
    pub fn finish(self, queries: &Queries) {
        for (offset, detail) in queries.open_runs() {
            self.linker.admit(Issue::UnparsedQuery, Some(self.lines.line(*offset)), Some(self.owner), detail);
        }
        let mut surest = BTreeMap::new();
        for (offset, reference) in queries.loose_references().iter().filter(|(_, it)| !it.is_missing) {
            let key = (self.lines.line(*offset), &reference.target, queries.method_at(*offset));
            *surest.entry(key).or_insert(false) |= reference.is_certain;
        }
        for ((line, target, method), is_certain) in surest {
            self.linker.push(metadata_references::Row {
                target,
                referrer: self.owner,
                kind: ReferenceKind::Query,
                access: ReferenceAccess::Read,
                is_certain,
                is_missing: false,
                method_id: method.and_then(|at| self.method_ids.get(at)).copied(),
                line,
            });
        }
    }
}
