//! What a query text names, and what could not be understood in it.

use std::ops::Range;
use std::sync::Arc;

use gyrfalcon_schema::JoinKind;

use crate::problem::Problem;
use crate::tables::{Output, Selected, TemporaryTable};

#[derive(Debug, Clone, Default)]
pub struct FullAnalysis {
    /// In the order of the text.
    pub references: Vec<Reference>,
    pub problems: Vec<Problem>,
    /// Fields after a dot whose owner's type is not known, so that they may be any object's.
    pub unresolved: Vec<Range<usize>>,
    /// Names before a dot that are neither an alias nor a field of any source.
    pub unknown_aliases: Vec<Range<usize>>,
    /// The fields that the last query of the batch selects.
    pub columns: Vec<TracedColumn>,
    /// Whether the text starts as a query does. If not, it is a piece that code joins to others.
    pub is_statement: bool,
    /// Each statement of the batch, in order.
    pub statements: Vec<Statement>,
    /// What stands after each `ИЗ` and `СОЕДИНЕНИЕ`.
    pub sources: Vec<SourceUse>,
    /// Each `&Имя`, without its `&`.
    pub parameters: Vec<Range<usize>>,
    /// The temporary tables that it reads, and whose columns are not known.
    pub unknown_tables: Vec<Range<usize>>,
    /// What is wrong if the text runs as it stands.
    pub faults: Vec<Fault>,
}

/// A place that names a metadata object or one of its elements.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reference {
    /// A full name. A missing field is given as an `Attribute`.
    pub target: String,
    pub kind: TargetKind,
    /// The bytes of the name in the text.
    pub span: Range<usize>,
    pub is_certain: bool,
    /// Set only when the name can mean nothing else, and the dump does not have it.
    pub is_missing: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TargetKind {
    Table,
    Field,
    /// An enum's value or a predefined item.
    Value,
    /// An object named as a type, or as the owner of a value.
    Type,
}

/// Something that parses, but fails or costs too much when it runs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub span: Range<usize>,
    /// The end of a sentence that begins "In the query:".
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FaultKind {
    /// A column that a temporary table or a subquery lacks.
    MissingColumn,
    /// A name with no alias that all the sources lack.
    MissingField,
    /// A function, or a unit of time.
    UnknownFunction,
    Ungrouped,
    Ambiguous,
    UnequalUnion,
    UnfilteredVirtualTable,
    JoinToSubquery,
    CompositeDereference,
    TopWithoutOrder,
}

/// A field of a query's result.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TracedColumn {
    pub name: String,
    /// The full name of the attribute that it shows, if it is just one.
    pub target: Option<String>,
    /// As in `attribute_types`, if they are known.
    pub types: Vec<String>,
    /// The full names of the fields whose values it surely carries or sums up.
    pub origins: Vec<String>,
    /// The bytes of its alias, or of the whole field if it has none.
    pub span: Range<usize>,
}

impl TracedColumn {
    pub(crate) fn of(Selected { name, span, value }: &Selected) -> Self {
        Self {
            name: name.clone(),
            target: value.target().cloned(),
            types: if value.is_open { Vec::new() } else { value.types.clone() },
            origins: if value.is_guess { Vec::new() } else { value.origins.clone() },
            span: span.clone(),
        }
    }
}

/// One statement of a batch.
#[derive(Debug, Clone)]
pub struct Statement {
    pub span: Range<usize>,
    pub action: Action,
    pub(crate) output: Arc<Output>,
}

/// What a statement does. A temporary table is given by the bytes of its name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    Select,
    /// `ПОМЕСТИТЬ`.
    Make(Range<usize>),
    /// `ДОБАВИТЬ`.
    Append(Range<usize>),
    Drop,
}

impl Statement {
    /// The columns that are known, with no types where those are a guess.
    pub fn columns(&self) -> impl Iterator<Item = TracedColumn> {
        self.output.columns.iter().map(|selected| {
            let column = TracedColumn::of(selected);
            if selected.value.is_guess { TracedColumn { types: Vec::new(), ..column } } else { column }
        })
    }

    /// Whether it has no columns but [`Statement::columns`], under their own names or [`Statement::spare_names`].
    pub fn is_closed(&self) -> bool {
        self.output.is_listed()
    }

    /// The names that the platform may give to the columns that have no alias.
    pub fn spare_names(&self) -> &[String] {
        &self.output.spare_names
    }

    pub fn as_table(&self) -> TemporaryTable {
        TemporaryTable(self.output.clone())
    }
}

/// A table or a subquery that a query reads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceUse {
    /// A full name, or the name as written of a temporary table or a parameter. `None` for a subquery.
    pub name: Option<String>,
    pub span: Range<usize>,
    pub alias: Option<Range<usize>>,
    pub join_kind: Option<JoinKind>,
    /// In English: `Balance`, `SliceLast`.
    pub virtual_table: Option<&'static str>,
    pub has_parameters: bool,
    pub is_temporary: bool,
}
