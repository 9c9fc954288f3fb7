//! A schema's fields, and paths through them such as `Товар.Артикул`, in an expression or a variant's settings.

use std::collections::BTreeSet;

use foldhash::HashMap;
use gyrfalcon_link::{Linker, Lookup, PathField};
use gyrfalcon_query::TracedColumn;
use gyrfalcon_schema::ReferenceKind;
use gyrfalcon_text::{equal, fold};

use super::{Field, Schema};
use crate::mentions::Use;
use crate::texts::Passage;

/// What stands before a parameter's name in a path.
pub const PARAMETERS: [&str; 2] = ["ПараметрыДанных", "DataParameters"];

type ByName<'s, T> = HashMap<String, Vec<&'s T>>;

struct Names<'s> {
    schema: &'s Schema,
    fields: ByName<'s, Field>,
    /// For each data set.
    columns: Vec<ByName<'s, TracedColumn>>,
}

/// What is known of the field or parameter that a path starts with.
#[derive(Default)]
struct Start {
    types: Vec<String>,
    /// The attributes that it shows.
    origins: BTreeSet<String>,
}

/// Writes the references of the paths. `columns` are those of each data set's query, in the order of the sets.
pub fn link(schema: &Schema, name: &str, columns: &[Vec<TracedColumn>], linker: &mut Linker) {
    let fields = by_name(&schema.fields, |field| &field.data_path);
    let columns = columns.iter().map(|columns| by_name(columns, |column| &column.name)).collect();
    let names = Names { schema, fields, columns };
    // Variants repeat the same few paths many times.
    let mut resolved: HashMap<&str, Vec<PathField>> = HashMap::default();
    let mut written = BTreeSet::new();
    for Passage { text, line } in &schema.paths {
        let used = resolved.entry(text).or_insert_with(|| names.resolve(text, linker.lookup));
        for PathField { full_name, is_certain } in
            used.iter().filter(|it| written.insert((*line, it.full_name.clone())))
        {
            let kind = ReferenceKind::ReportSchema;
            Use { target: full_name, referrer: name, kind, is_certain: *is_certain, is_missing: false, line: *line }
                .push(linker);
        }
    }
}

fn by_name<T>(items: &[T], name: impl Fn(&T) -> &str) -> ByName<'_, T> {
    let mut all = ByName::default();
    items.iter().for_each(|item| all.entry(fold(name(item))).or_default().push(item));
    all
}

impl Names<'_> {
    /// The attributes that a path shows or goes through.
    fn resolve(&self, path: &str, lookup: &Lookup) -> Vec<PathField> {
        // A field's own name may have dots, so the longest one counts.
        let splits = path.rmatch_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
        let mut starts =
            [(path, "")].into_iter().chain(splits).filter_map(|(head, rest)| Some((self.start(head)?, rest)));
        let Some((start, rest)) = starts.next() else { return Vec::new() };
        let mut used: Vec<_> =
            start.origins.into_iter().map(|full_name| PathField { full_name, is_certain: true }).collect();
        match rest {
            "" => {}
            _ if start.types.is_empty() => {
                let own = lookup.guess_path(path.strip_suffix(rest).unwrap_or_default().trim_end_matches('.'), 0);
                let guessed = lookup.guess_path(path, 0).into_iter().filter(|field| !own.contains(field));
                used.extend(guessed.map(|full_name| PathField { full_name, is_certain: false }));
            }
            _ => used.extend(lookup.follow_path(lookup.objects_of_types(&start.types), rest)),
        }
        used
    }

    /// `None` if the schema has no field or parameter of the name.
    fn start(&self, head: &str) -> Option<Start> {
        if let Some((_, name)) = head.split_once('.').filter(|(first, _)| PARAMETERS.iter().any(|it| equal(it, first)))
        {
            let parameter = self.schema.parameters.iter().find(|parameter| equal(&parameter.name, name))?;
            return Some(Start { types: parameter.types.clone(), ..Start::default() });
        }
        let fields = self.fields.get(&fold(head)).map_or(&[][..], Vec::as_slice);
        let mut start =
            Start { types: fields.iter().flat_map(|field| field.types.clone()).collect(), ..Start::default() };
        let mut exists = !fields.is_empty();
        for (set, columns) in self.schema.sets.iter().zip(&self.columns) {
            let own = fields.iter().find(|field| {
                field.data_set.as_ref().is_some_and(|name| *name == set.name || Some(name) == set.parent.as_ref())
            });
            // A query's columns are fields even if the schema does not list them.
            let is_listed = fields.iter().any(|field| field.data_set.is_some());
            let name = own.and_then(|field| field.field.as_deref()).or((!is_listed).then_some(head));
            for column in name.and_then(|name| columns.get(&fold(name))).into_iter().flatten() {
                exists = true;
                start.types.extend(column.types.iter().cloned());
                start.origins.extend(column.origins.iter().chain(&column.target).cloned());
            }
        }
        exists.then_some(start)
    }
}
