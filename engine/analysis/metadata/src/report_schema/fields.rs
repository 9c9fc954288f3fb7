//! Paths through a schema's fields, such as `Товар.Артикул` in an expression or a variant's settings.

use foldhash::HashMap;
use gyrfalcon_link::{Linker, object_of_type};
use gyrfalcon_query::Column;
use gyrfalcon_schema::ReferenceKind;
use gyrfalcon_text::fold;

use super::{Field, Schema};
use crate::mentions::Use;
use crate::texts::Passage;

type ByName<'s, T> = HashMap<String, Vec<&'s T>>;

/// Writes the references of the paths. `columns` are those of each data set's query, in the order of the sets.
pub fn link(schema: &Schema, name: &str, columns: &[Vec<Column>], linker: &mut Linker) {
    let fields = by_name(&schema.fields, |field| &field.data_path);
    let columns: Vec<_> = columns.iter().map(|columns| by_name(columns, |column| &column.name)).collect();
    for Passage { text, line } in &schema.paths {
        let Some((mut types, rest)) = start(schema, &fields, &columns, text) else { continue };
        let mut is_certain = true;
        for segment in rest.split('.') {
            let lookup = linker.lookup;
            let plain = lookup.plain_types(&types);
            let members: Vec<_> =
                plain.iter().filter_map(|name| lookup.field(&object_of_type(name)?, segment)).collect();
            is_certain &= plain.len() == 1;
            for member in &members {
                let kind = ReferenceKind::ReportSchema;
                Use { target: &member.full_name, referrer: name, kind, is_certain, is_missing: false, line: *line }
                    .push(linker);
            }
            types = members.into_iter().flat_map(|member| member.types).collect();
        }
    }
}

fn by_name<T>(items: &[T], name: impl Fn(&T) -> &str) -> ByName<'_, T> {
    let mut all = ByName::default();
    items.iter().for_each(|item| all.entry(fold(name(item))).or_default().push(item));
    all
}

/// The types of the field that a path starts with, and the rest of the path. The query has a row for the field itself.
fn start<'p>(
    schema: &Schema,
    fields: &ByName<Field>,
    columns: &[ByName<Column>],
    path: &'p str,
) -> Option<(Vec<String>, &'p str)> {
    // A field's own name may have dots, so the longest one counts.
    let mut splits = path.rmatch_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
    if fields.contains_key(&fold(path)) {
        return None;
    }
    splits.find_map(|(head, rest)| {
        let fields = fields.get(&fold(head)).map_or(&[][..], Vec::as_slice);
        let mut types: Vec<String> = fields.iter().flat_map(|field| field.types.clone()).collect();
        for (set, columns) in schema.sets.iter().zip(columns) {
            let own = fields.iter().find(|field| {
                field.data_set.as_ref().is_some_and(|name| *name == set.name || Some(name) == set.parent.as_ref())
            });
            // A query's columns are fields even if the schema does not list them.
            let name = own.and_then(|field| field.field.as_deref()).or(fields.is_empty().then_some(head));
            let named = name.and_then(|name| columns.get(&fold(name))).into_iter().flatten();
            types.extend(named.flat_map(|column| column.types.clone()));
        }
        (!types.is_empty()).then_some((types, rest))
    })
}
