//! The results of queries, as collections of their columns.

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_platform::api::ty;

use super::Inferrer;
use crate::platform::Word;
use crate::queries::{QueryResult, Results, index_from_end};
use crate::types::{Collection, Field, Openness, Origin, Type, Variant};

impl<'a> Inferrer<'a, '_> {
    /// What a call gives if it runs a query whose text is known.
    pub(super) fn query_result(&self, word: Word, name: Node<'a>) -> Option<Type> {
        let value = match self.scope.queries.results(word.key, name.span().start)? {
            Results::One(result) => self.table_of(result),
            Results::Batch(results) => {
                let items = results.iter().map(|result| self.table_of(result)).collect();
                self.scope.built(ty::Array, Collection { items, ..Collection::of_elements(ty::QueryResult.into()) })
            }
        };
        Some(value.by(Origin::Query))
    }

    fn table_of(&self, result: &QueryResult) -> Type {
        let fields = result.columns.iter().map(|column| Field {
            sources: column.origins.iter().map(|origin| origin.as_str().into()).collect(),
            ..Field::typed(&column.name, self.scope.of_types(&column.types).by(Origin::Query))
        });
        let openness = if result.is_closed { Openness::Closed } else { Openness::Open };
        let columns = Collection { fields: fields.collect(), openness, ..Collection::default() };
        self.scope.built(ty::QueryResult, columns).by(Origin::Query)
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
