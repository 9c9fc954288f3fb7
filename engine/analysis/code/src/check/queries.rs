//! Findings in the text of a query.

use std::rc::Rc;

use gyrfalcon_query::{FullAnalysis, TargetKind};

use super::collect::Collector;
use super::finding::{Finding, Severity};
use crate::queries::QueryCheck;
use crate::report::{Query, Site};

impl Collector<'_, '_> {
    pub fn check_query(&mut self, site: Site, query: &Query) -> Rc<FullAnalysis> {
        let literal = self.scope.queries.literal(site.offset, query.text, query.offset_of);
        let analysis = literal.analysis.clone();
        for reference in analysis.references.iter().filter(|reference| reference.is_missing) {
            let kind = match reference.kind {
                TargetKind::Field => "missing_query_field",
                TargetKind::Value if reference.target.starts_with("Enum.") => "missing_enum_value",
                TargetKind::Value => "missing_predefined_item",
                TargetKind::Table | TargetKind::Type => "missing_query_table",
            };
            if self.scope.is_complete {
                let offset = (query.offset_of)(reference.span.start);
                self.findings.push(Finding::of_metadata(
                    kind,
                    Severity::error_if(!query.is_guarded),
                    offset,
                    &reference.target,
                ));
            } else {
                self.skip("metadata that the index lacks, and the code may do without", Some(&reference.target));
            }
        }
        let is_whole = analysis.is_statement && !query.is_edited;
        for span in analysis.unknown_aliases.iter().filter(|_| is_whole && analysis.problems.is_empty()) {
            let name = &query.text[span.clone()];
            if !self.scope.source.around_queries.replaces(name) {
                let message = format!("In the query: no source has the alias or the field `{name}`.");
                self.findings.push(Finding::new(
                    "missing_query_alias",
                    Severity::Warning,
                    (query.offset_of)(span.start),
                    message,
                ));
            }
        }
        // Code also holds SQL for other databases, and sentences that begin like a query.
        let is_ours = !analysis.references.is_empty()
            || query.text.contains('\n') && !query.text.trim_start().starts_with(['s', 'S']);
        match analysis.problems.first() {
            _ if literal.is_broken() => {}
            Some(problem)
                if !problem.is_template
                    && is_whole
                    && is_ours
                    && !self.is_filled_in(query.text, problem.span.start) =>
            {
                let offset = (query.offset_of)(problem.span.start);
                let message = format!("In the query: {}", problem.message);
                self.findings.push(Finding::new("query_syntax", Severity::Warning, offset, message));
            }
            None if analysis.is_statement => {}
            _ => self.skip("queries that code completes", None),
        }
        analysis
    }

    /// Adds what shows only in whole texts, and where they are run.
    pub fn finish_queries(&mut self) {
        let queries = &self.scope.queries;
        for finding in queries.findings() {
            let kind = match finding.check {
                QueryCheck::MissingField => "missing_query_field",
                QueryCheck::Invalid => "invalid_query",
                QueryCheck::ParameterNotSet => "query_parameter_not_set",
                QueryCheck::UnfilteredVirtualTable => "virtual_table_unfiltered",
                QueryCheck::JoinToSubquery => "join_to_subquery",
                QueryCheck::CompositeDereference => "composite_dereference",
                QueryCheck::TopWithoutOrder => "top_without_order",
                QueryCheck::UnusedTemporaryTable => "unused_temp_table",
            };
            let severity = Severity::error_if(finding.check.is_error());
            self.findings.push(Finding::new(kind, severity, finding.offset, finding.message));
        }
        for _ in queries.open_runs() {
            self.skip("the columns and parameters of queries whose text is not known in full", None);
        }
    }

    /// Whether the module replaces a parameter of a query that does not parse, or a word where it stops parsing.
    fn is_filled_in(&self, text: &str, offset: usize) -> bool {
        fn words(text: &str) -> impl Iterator<Item = &str> {
            text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
        }
        let parameters = text.split('&').skip(1).flat_map(|rest| words(rest).next());
        let near = words(text.get(offset..).unwrap_or_default()).skip(1).take(1);
        parameters.chain(near).any(|word| self.scope.source.around_queries.replaces(word))
    }
}
