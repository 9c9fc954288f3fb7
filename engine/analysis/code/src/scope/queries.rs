//! The results of queries, as collections of their columns.

use gyrfalcon_platform::api::ty;

use super::Scope;
use crate::queries::{QueryResult, Results, Shape};
use crate::types::{Collection, Field, Openness, Origin, Type, Variant};

impl Scope<'_> {
    /// What a call gives if it runs a query whose text is known, by the key and the offset of its name.
    pub fn result_of_run(&self, name: u64, offset: u32) -> Option<Type> {
        let value = match self.queries.results(name, offset)? {
            Results::One(result) => self.table_of(result, Shape::Result),
            Results::Batch(results) => {
                let items = results.iter().map(|result| self.table_of(result, Shape::Result)).collect();
                self.built(ty::Array, Collection { items, ..Collection::of_elements(ty::QueryResult.into()) })
            }
        };
        Some(value.by(Origin::Query))
    }

    /// The same in a summary, which does not see all that its method does with the rows, and so leaves them open.
    pub(super) fn open_result_of_run(&self, name: u64, offset: u32) -> Option<Type> {
        let value = self.result_of_run(name, offset)?;
        let &Variant::Built(ty::QueryResult, id) = value.only() else { return None };
        self.collections.widen(id, Openness::Open);
        Some(value)
    }

    pub fn table_of(&self, result: &QueryResult, shape: Shape) -> Type {
        let fields = result.columns.iter().map(|column| Field {
            sources: column.origins.iter().map(|origin| origin.as_str().into()).collect(),
            ..Field::typed(&column.name, self.of_types(&column.types).by(Origin::Query))
        });
        let platform = match shape {
            Shape::Result => ty::QueryResult,
            Shape::Selection => ty::QueryResultSelection,
            Shape::Table => ty::ValueTable,
        };
        // The function may have added columns to a table.
        let openness = if result.is_closed && shape != Shape::Table { Openness::Closed } else { Openness::Open };
        let columns = Collection { fields: fields.collect(), openness, ..Collection::default() };
        self.built(platform, columns).by(Origin::Query)
    }
}
