//! What is wrong with the queries of a module, under the ids of the checks.

use gyrfalcon_query::{Fault, FaultKind, FullAnalysis};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct QueryFinding {
    pub offset: u32,
    pub check: QueryCheck,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum QueryCheck {
    MissingField,
    Invalid,
    ParameterNotSet,
    UnfilteredVirtualTable,
    JoinToSubquery,
    CompositeDereference,
    TopWithoutOrder,
    UnusedTemporaryTable,
}

impl QueryCheck {
    pub fn is_error(self) -> bool {
        matches!(self, Self::MissingField | Self::Invalid | Self::ParameterNotSet)
    }
}

impl QueryFinding {
    pub(super) fn new(offset: u32, check: QueryCheck, what: &str) -> Self {
        Self { offset, check, message: format!("In the query: {what}.") }
    }

    pub(super) fn of(fault: &Fault, offset: u32) -> Self {
        let check = match fault.kind {
            FaultKind::MissingColumn | FaultKind::MissingField => QueryCheck::MissingField,
            FaultKind::UnknownFunction | FaultKind::Ungrouped | FaultKind::Ambiguous | FaultKind::UnequalUnion => {
                QueryCheck::Invalid
            }
            FaultKind::UnfilteredVirtualTable => QueryCheck::UnfilteredVirtualTable,
            FaultKind::JoinToSubquery => QueryCheck::JoinToSubquery,
            FaultKind::CompositeDereference => QueryCheck::CompositeDereference,
            FaultKind::TopWithoutOrder => QueryCheck::TopWithoutOrder,
        };
        Self::new(offset, check, &fault.message)
    }
}

/// What may become of a literal before it runs.
#[derive(Clone, Copy)]
pub(super) struct Fate {
    /// Whether code may replace a part of it.
    pub may_be_rewritten: bool,
    /// Whether a dynamic list or a data set may run it, which adds parameters and an order of its own.
    pub may_be_composed: bool,
}

/// Whether a fault of a literal stays one, whatever code puts after the literal.
pub(super) fn outlasts_assembly(fault: &Fault, analysis: &FullAnalysis, fate: Fate) -> bool {
    // Code also holds SQL for other databases.
    let is_sure = !fate.may_be_rewritten && analysis.problems.is_empty() && !analysis.references.is_empty();
    let is_finished = || analysis.statements.last().is_some_and(|last| fault.span.start < last.span.start);
    match fault.kind {
        FaultKind::JoinToSubquery | FaultKind::CompositeDereference => !analysis.references.is_empty(),
        FaultKind::UnfilteredVirtualTable => is_sure && !fate.may_be_composed,
        FaultKind::MissingColumn | FaultKind::Ambiguous => is_sure,
        FaultKind::UnknownFunction => is_sure && !fate.may_be_composed,
        FaultKind::MissingField | FaultKind::Ungrouped | FaultKind::UnequalUnion | FaultKind::TopWithoutOrder => {
            is_sure && is_finished()
        }
    }
}
