//! The results of queries, as collections of their columns.

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_platform::api::ty;

use super::Inferrer;
use super::calls::Invocation;
use crate::queries::{QueryResult, Results, Shape, index_from_end};
use crate::types::{Collection, Field, Openness, Origin, Type, Variant};

impl<'a> Inferrer<'a, '_> {
    /// What a call gives if it runs a query whose text is known, or is to a function of the module that does.
    pub(super) fn query_result(&self, call: &Invocation<'_, 'a>, name: Node<'a>) -> Option<Type> {
        let queries = &self.scope.queries;
        if let [(_, target)] = call.targets
            && let Some(callee) = &target.callee
        {
            let (result, shape) = queries.returned_by(callee.own?)?;
            return Some(self.table_of(result, shape));
        }
        let results = call.arguments.is_empty().then(|| queries.results(call.word.key, name.span().start))??;
        let value = match results {
            Results::One(result) => self.table_of(result, Shape::Result),
            Results::Batch(results) => {
                let items = results.iter().map(|result| self.table_of(result, Shape::Result)).collect();
                self.scope.built(ty::Array, Collection { items, ..Collection::of_elements(ty::QueryResult.into()) })
            }
        };
        Some(value.by(Origin::Query))
    }

    fn table_of(&self, result: &QueryResult, shape: Shape) -> Type {
        let fields = result.columns.iter().map(|column| Field {
            sources: column.origins.iter().map(|origin| origin.as_str().into()).collect(),
            ..Field::typed(&column.name, self.scope.of_types(&column.types).by(Origin::Query))
        });
        let platform = match shape {
            Shape::Result => ty::QueryResult,
            Shape::Selection => ty::QueryResultSelection,
            Shape::Table => ty::ValueTable,
        };
        // The function may have added columns to a table.
        let openness = if result.is_closed && shape != Shape::Table { Openness::Closed } else { Openness::Open };
        let columns = Collection { fields: fields.collect(), openness, ..Collection::default() };
        self.scope.built(platform, columns).by(Origin::Query)
    }

    /// One result of a batch: `Пакет[2]`, `Пакет[Пакет.ВГраница()]` or `Пакет[Пакет.Количество() - 1]`.
    pub(super) fn batch_item(&self, batch: &Type, index: Node<'a>) -> Option<Type> {
        let &Variant::Built(ty::Array, id) = batch.only() else { return None };
        let key = index.children().next()?;
        let item = self.scope.collections.item(id, |count| match key.kind() {
            Kind::Number => key.text().parse().ok(),
            _ => {
                let (array, back) = index_from_end(key)?;
                count.checked_sub(back).filter(|_| self.inferred.value(array).only() == batch.only())
            }
        });
        item.map(|item| item.trusted(batch.trust))
    }
}
