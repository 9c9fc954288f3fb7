//! What a query reads from, and the table that it gives.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use gyrfalcon_link::{Lookup, Member, Object};
use gyrfalcon_text::{equal, fold};

use crate::stored::Stored;
use crate::value::{Field, Value};

/// A column of a result.
#[derive(Debug, Clone)]
pub(crate) struct Selected {
    pub name: String,
    /// The bytes of its alias, or of the whole field if it has none.
    pub span: Range<usize>,
    pub value: Value,
}

/// The result of a query.
#[derive(Debug, Clone, Default)]
pub(crate) struct Output {
    pub columns: Vec<Selected>,
    /// The tables whose fields it takes with `*`, each with the place of the `*`.
    pub starred: Vec<(Stored, Range<usize>)>,
    /// Whether it may have columns that are not known.
    pub is_open: bool,
    /// The names that the platform may give to the columns that have no alias.
    pub spare_names: Vec<String>,
    /// The places of the columns after the first [`Output::SCANNED`], by their folded names.
    later: HashMap<String, usize>,
}

impl Output {
    const SCANNED: usize = 64;

    pub fn unknown() -> Self {
        Self { is_open: true, ..Self::default() }
    }

    pub fn push(&mut self, column: Selected) {
        if self.columns.len() >= Self::SCANNED {
            self.later.entry(fold(&column.name)).or_insert(self.columns.len());
        }
        self.columns.push(column);
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let is_named = |column: &Selected| column.name.len() == name.len() && equal(&column.name, name);
        let late = || (!self.later.is_empty()).then(|| self.later.get(&fold(name)).copied())?;
        self.columns.iter().take(Self::SCANNED).position(is_named).or_else(late)
    }

    pub fn column(&self, name: &str) -> Option<&Value> {
        Some(&self.columns.get(self.position(name)?)?.value)
    }

    /// Whether [`Output::columns`] are all that it has.
    pub fn is_listed(&self) -> bool {
        !self.is_open && self.starred.is_empty()
    }

    /// Takes every field of a table, for a `*` at a place.
    pub fn take_all(&mut self, table: &Table, span: &Range<usize>) {
        let starred: Vec<&Stored> = match table {
            Table::Stored(stored) => vec![stored],
            Table::Result(output) => {
                self.is_open |= output.is_open;
                self.spare_names.extend(output.spare_names.iter().cloned());
                self.spare_names.sort_unstable();
                self.spare_names.dedup();
                for column in &output.columns {
                    if self.position(&column.name).is_none() {
                        self.push(Selected { span: span.clone(), ..column.clone() });
                    } else {
                        // The platform numbers the namesake.
                        self.is_open = true;
                    }
                }
                output.starred.iter().map(|(stored, _)| stored).collect()
            }
            Table::Constants | Table::Unknown => return self.is_open = true,
        };
        for stored in starred {
            if self.starred.iter().all(|(each, _)| !each.is_same(stored)) {
                self.starred.push((stored.clone(), span.clone()));
            }
        }
    }

    fn field(&self, lookup: &Lookup, name: &str) -> Field {
        if let Some(value) = self.column(name) {
            return Field::Derived(value.clone());
        }
        // With `*` beside other fields, the platform numbers the names that repeat.
        let may_be_numbered = !self.starred.is_empty() && name.ends_with(|c: char| c.is_ascii_digit());
        let is_possible = self.is_open || may_be_numbered || self.spare_names.iter().any(|spare| equal(spare, name));
        let mut fields = self.starred.iter().map(|(stored, _)| stored.field(lookup, name));
        let starred = fields.find(|field| !matches!(field, Field::Absent));
        starred.unwrap_or(if is_possible { Field::Unknown } else { Field::Absent })
    }
}

/// What a query reads from.
#[derive(Debug, Clone)]
pub(crate) enum Table {
    Stored(Stored),
    /// The table that has every constant as a field.
    Constants,
    Result(Arc<Output>),
    Unknown,
}

impl Table {
    /// Whether it surely has no field of a name.
    pub fn lacks(&self, lookup: &Lookup, name: &str) -> bool {
        let is_known = |stored: &Stored| {
            let has_base = || lookup.own_root().is_some_and(|root| root.base.is_some());
            let object = lookup.first::<Object>(&[&stored.owner]);
            object.is_some_and(|it| !it.value.is_adopted || has_base()) && !lookup.is_unread(&stored.owner)
        };
        matches!(self.field(lookup, name), Field::Absent)
            && match self {
                Self::Stored(stored) => is_known(stored),
                Self::Result(output) => output.starred.iter().all(|(stored, _)| is_known(stored)),
                Self::Constants | Self::Unknown => false,
            }
    }

    pub fn field(&self, lookup: &Lookup, name: &str) -> Field {
        match self {
            Self::Stored(stored) => stored.field(lookup, name),
            Self::Constants => lookup.first::<Object>(&["Constant", name]).map_or(Field::Unknown, |found| {
                let full_name = format!("Constant.{}", found.value.name);
                Field::Member(Member { kind: "Constant".to_owned(), types: lookup.value_types(&full_name), full_name })
            }),
            Self::Result(output) => output.field(lookup, name),
            Self::Unknown => Field::Unknown,
        }
    }
}

/// The columns of a temporary table that another text makes.
#[derive(Debug, Clone)]
pub struct TemporaryTable(pub(crate) Arc<Output>);

impl TemporaryTable {
    /// What a table holds if any one of these made it. Nothing proves that it lacks a column, and a column that
    /// they fill from different fields only may come from each.
    pub fn one_of<'m>(makers: impl IntoIterator<Item = &'m Self>) -> Option<Self> {
        let mut makers = makers.into_iter();
        let mut all = Output { is_open: true, ..Output::clone(&makers.next()?.0) };
        let mut is_alone = true;
        for column in makers.inspect(|_| is_alone = false).flat_map(|maker| &maker.0.columns) {
            let Some(at) = all.position(&column.name) else {
                all.push(column.clone());
                continue;
            };
            let known = &mut all.columns[at].value;
            if known.origins != column.value.origins || known.types != column.value.types {
                known.merge(column.value.clone());
                known.is_guess = true;
            }
        }
        all.starred.retain(|_| is_alone);
        Some(Self(Arc::new(all)))
    }

    /// The same, where it only may be the table that is read.
    pub fn guessed(mut self) -> Self {
        let output = Arc::make_mut(&mut self.0);
        output.columns.iter_mut().for_each(|column| column.value.is_guess = true);
        output.starred.clear();
        self
    }
}
