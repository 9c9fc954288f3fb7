//! Paths through a schema's fields, such as `Товар.Артикул` in an expression or a variant's settings.

use gyrfalcon_link::{Linker, object_of_type};
use gyrfalcon_query::Column;
use gyrfalcon_schema::ReferenceKind;
use gyrfalcon_text::equal;

use super::{Field, Schema};
use crate::mentions::Use;
use crate::texts::Passage;

/// Writes the references of the paths. `columns` are those of each data set's query, in the order of the sets.
pub fn link(schema: &Schema, name: &str, columns: &[Vec<Column>], linker: &mut Linker) {
    for Passage { text, line } in &schema.paths {
        let Some((mut types, rest)) = start(schema, columns, text) else { continue };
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

/// The types of the field that a path starts with, and the rest of the path. The query has a row for the field itself.
fn start<'p>(schema: &Schema, columns: &[Vec<Column>], path: &'p str) -> Option<(Vec<String>, &'p str)> {
    // A field's own name may have dots, so the longest one counts.
    let mut splits = path.rmatch_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
    if schema.fields.iter().any(|field| equal(&field.data_path, path)) {
        return None;
    }
    splits.find_map(|(head, rest)| {
        let fields: Vec<&Field> = schema.fields.iter().filter(|field| equal(&field.data_path, head)).collect();
        let mut types: Vec<String> = fields.iter().flat_map(|field| field.types.clone()).collect();
        for (set, columns) in schema.sets.iter().zip(columns) {
            let own = fields.iter().find(|field| {
                field.data_set.as_ref().is_some_and(|name| *name == set.name || Some(name) == set.parent.as_ref())
            });
            // A query's columns are fields even if the schema does not list them.
            let name = own.and_then(|field| field.field.as_deref()).or(fields.is_empty().then_some(head));
            types.extend(
                columns
                    .iter()
                    .filter(|column| name.is_some_and(|name| equal(&column.name, name)))
                    .flat_map(|column| column.types.clone()),
            );
        }
        (!types.is_empty()).then_some((types, rest))
    })
}
