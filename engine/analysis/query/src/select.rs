//! The faults of one `ВЫБРАТЬ` that show only when all its clauses have been read.

use gyrfalcon_link::standard_attribute_in_english;
use gyrfalcon_text::equal;

use crate::analysis::FaultKind;
use crate::clauses::{Clause, Select, Touch};
use crate::fields::Source;
use crate::names::Resolver;
use crate::stored::REF;
use crate::tables::{Output, Table};
use crate::tokens::is;
use crate::value::Field;

impl<'t> Resolver<'t, '_> {
    pub(crate) fn check_select(&mut self, select: &Select<'t>, sources: &[Source<'t>], output: &Output) {
        if select.is_grouped && !select.has_nested {
            self.check_grouping(select, output);
        }
        for (at, source) in sources.iter().enumerate() {
            let (Some(written), Table::Stored(stored)) = (source.unfiltered, &source.table) else { continue };
            let is_dimension =
                |name| matches!(stored.field(self.lookup, name), Field::Member(member) if member.kind == "Dimension");
            let mut conditions = select.touches.iter().filter(|it| it.clause == Clause::Where && it.source == Some(at));
            // A whole slice is often what is wanted, and only a condition on a dimension means the same inside it.
            if stored.view.is_totals() || stored.view.is_slice() && conditions.any(|it| is_dimension(it.name.text)) {
                let message = format!("`{}` has no parameters, so it is computed for the whole register", written.text);
                self.fault(FaultKind::UnfilteredVirtualTable, written.span(), message);
            }
        }
    }

    /// A field counts as grouped if any grouping expression names it, its source's reference or its alias.
    fn check_grouping(&mut self, select: &Select<'t>, output: &Output) {
        let in_clause = |clause| select.touches.iter().filter(move |touch| touch.clause == clause);
        let grouped: Vec<&Touch> = in_clause(Clause::Group).collect();
        let is_alias = |touch: &&Touch| touch.source.is_none() && output.position(touch.name.text).is_some();
        if grouped.iter().any(is_alias) {
            return;
        }
        for field in in_clause(Clause::Fields).filter(|field| field.source.is_some()) {
            let name = field.name.text;
            let covers = |key: &&Touch| {
                let is_twin = || {
                    standard_attribute_in_english(name)
                        .is_some_and(|it| Some(it) == standard_attribute_in_english(key.name.text))
                };
                key.source.is_none_or(|_| key.source == field.source)
                    && (equal(key.name.text, name) || is(key.name.text, REF) || is_twin())
            };
            if !grouped.iter().any(covers) {
                let message = format!("`{name}` is selected, but is neither grouped nor inside an aggregate");
                return self.fault(FaultKind::Ungrouped, field.name.span(), message);
            }
        }
    }
}
