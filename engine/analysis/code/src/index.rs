//! Turns what a walk finds into rows.

use std::rc::Rc;

use foldhash::HashSet;
use gyrfalcon_link::Linker;
use gyrfalcon_query::FullAnalysis;
use gyrfalcon_schema::{
    Issue, MovementOrigin, ReferenceAccess, Resolution, calls, code_findings, metadata_references, missing_form_items,
    register_movements,
};
use gyrfalcon_text::Lines;

use crate::check::MOST_SUGGESTIONS;
use crate::check::collect::Collector;
use crate::check::finding::{Finding, position};
use crate::check::near::suggest_from_own_list;
use crate::environments::Environments;
use crate::infer::Inferred;
use crate::queries::QueryRows;
use crate::report::{Call, Notice, Query, Reference, Sink, Site};
use crate::scope::Scope;
use crate::types::{Name, Type};

struct Rows<'a, 'r, 'l> {
    scope: &'a Scope<'a>,
    lines: &'a Lines,
    linker: &'r mut Linker<'l>,
    module_id: u32,
    /// One row says it for a line, however often the line names the target.
    references: HashSet<(u32, Name, ReferenceAccess, bool)>,
    movements: HashSet<(u32, String)>,
    missing_items: Vec<(Site, String)>,
    may_create_items: bool,
    /// Words what is wrong as it would for a draft.
    collector: Collector<'a, 'a>,
    parameter_types: Vec<Vec<Type>>,
}

/// Writes the calls, references, queries, movements and findings of a module. Gives the types of each method's parameters.
pub(crate) fn write<'a>(scope: &'a Scope<'a>, lines: &'a Lines, module_id: u32, linker: &mut Linker) -> Vec<Vec<Type>> {
    let mut rows = Rows {
        scope,
        lines,
        linker,
        module_id,
        references: Default::default(),
        movements: Default::default(),
        missing_items: Default::default(),
        may_create_items: Default::default(),
        collector: Collector::new(scope, None),
        parameter_types: vec![Vec::new(); scope.source.outline.methods.len()],
    };
    crate::walk::walk(scope, &mut rows, None);
    rows.query_rows().finish(&scope.queries);
    if scope.source.place.owner.is_some() {
        rows.collector.finish_queries();
    }
    crate::by_name::write(scope.source, lines, rows.linker);
    for (site, name) in &rows.missing_items {
        let form = rows.referrer();
        let method_id = rows.method_id(*site);
        let line = lines.line(site.offset);
        rows.linker.push(missing_form_items::Row {
            form,
            name,
            may_be_created: rows.may_create_items,
            method_id,
            line,
        });
    }
    let mut findings = std::mem::take(&mut rows.collector.findings);
    findings.sort_by_key(|finding| finding.offset);
    for (at, mut finding) in findings.into_iter().enumerate() {
        if at < MOST_SUGGESTIONS {
            suggest_from_own_list(&mut finding);
        }
        rows.finding(&finding);
    }
    rows.parameter_types
}

impl<'a, 'l> Rows<'a, '_, 'l> {
    fn query_rows(&mut self) -> QueryRows<'_, 'l> {
        QueryRows { owner: self.referrer(), linker: self.linker, lines: self.lines, method_ids: self.scope.method_ids }
    }

    fn finding(&mut self, finding: &Finding) {
        let source = self.scope.source;
        let (line, col) = position(source.text, self.lines, finding.offset);
        self.linker.push(code_findings::Row {
            check_id: &finding.check_id(),
            severity: finding.severity.as_str(),
            line,
            col: col as u32,
            method_id: source.method_at(finding.offset).and_then(|at| self.scope.method_ids.get(at).copied()),
            target: finding.target.as_deref(),
            message: &finding.message,
        });
    }

    fn method_id(&self, site: Site) -> Option<u32> {
        self.scope.method_ids.get(site.method?).copied()
    }

    fn referrer(&self) -> &'a str {
        let place = self.scope.source.place;
        place.owner.as_deref().unwrap_or(&place.name)
    }
}

impl Sink for Rows<'_, '_, '_> {
    fn method(&mut self, index: usize, inferred: &Inferred) {
        self.parameter_types[index].clone_from(&inferred.parameters);
    }

    fn call(&mut self, site: Site, call: &Call) {
        let line = self.lines.line(site.offset);
        let target = call.target;
        if target.resolution == Resolution::Unknown {
            let subject =
                call.receiver.map_or_else(|| call.name.to_owned(), |receiver| format!("{receiver}.{}", call.name));
            self.linker.admit(Issue::UnresolvedCall, Some(line), Some(&subject), target.reason);
        }
        self.linker.push(calls::Row {
            module_id: self.module_id,
            caller_id: self.method_id(site),
            line,
            receiver: call.receiver,
            receiver_type: call.receiver_type,
            callee_name: call.name,
            callee_id: target.callee.as_ref().map(|callee| callee.id),
            kind: call.kind,
            resolution: target.resolution,
            is_resolvable: target.resolution.is_resolvable(),
            confidence: call.confidence,
            reason: call.reason,
            arg_count: call.arguments.map(|(_, count)| count),
            result_used: call.result_used,
            loop_depth: site.loop_depth,
            on_client: site.environments.map(Environments::on_client),
            on_server: site.environments.map(Environments::on_server),
            fault: call.fault,
            effect: call.effect,
            is_guarded: call.is_guarded,
            wanted_module: target.module.as_deref().filter(|_| target.callee.is_none()),
            args_start: call.arguments.map_or(site.offset, |(span, _)| span.start + 1),
            args_len: call.arguments.map(|(span, _)| span.end.saturating_sub(span.start + 2)),
        });
    }

    fn reference(&mut self, site: Site, &Reference { mention, kind, access, is_certain, .. }: &Reference) {
        let line = self.lines.line(site.offset);
        let is_outdone = !is_certain && self.references.contains(&(line, mention.target.clone(), access, true));
        if !is_outdone && self.references.insert((line, mention.target.clone(), access, is_certain)) {
            self.linker.push(metadata_references::Row {
                target: &mention.target,
                referrer: self.referrer(),
                kind,
                access,
                is_certain,
                is_missing: mention.is_missing,
                method_id: self.method_id(site),
                line,
            });
        }
    }

    fn query(&mut self, site: Site, query: &Query) -> Rc<FullAnalysis> {
        let queries = &self.scope.queries;
        self.query_rows().literal(queries, site, query)
    }

    fn notice(&mut self, site: Site, notice: Notice) {
        let line = self.lines.line(site.offset);
        match notice {
            Notice::Movement { register, document, is_posting }
                if self.movements.insert((line, register.to_owned())) =>
            {
                let origin = MovementOrigin::Code;
                let method_id = self.method_id(site);
                self.linker.push(register_movements::Row { document, register, origin, is_posting, method_id, line });
            }
            Notice::Dynamic(detail) => {
                let source = self.scope.source;
                let method = site.method.map(|at| format!("{}.{}", source.place.name, source.outline.methods[at].name));
                self.linker.admit(
                    Issue::DynamicCode,
                    Some(line),
                    Some(method.as_ref().unwrap_or(&source.place.name)),
                    detail,
                );
            }
            Notice::MissingItem(name) => self.missing_items.push((site, name.to_owned())),
            Notice::ItemsMayBeCreated => self.may_create_items = true,
            // The other findings of a draft have rows of their own: faults in `calls`, and missing references.
            Notice::Problem(_) | Notice::Undeclared { .. } | Notice::ServerOnly(_)
                if self.scope.source.place.owner.is_some() =>
            {
                self.collector.notice(site, notice)
            }
            _ => {}
        }
    }

    fn wants_guesses(&self) -> bool {
        true
    }
}
