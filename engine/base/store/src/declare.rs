//! Table declarations. The writer, the reader, the planner and the manual all work from these.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::Result;
use crate::read::{Row, Test, View};
use crate::value::Value;

/// Declares a table as a module with `TABLE`, a [`ColumnId`] for each column, and a `Row` to write.
///
/// A column with a Rust type is a field of `Row`; the others are filled in or derived.
/// The doc comments are the descriptions that users read.
#[macro_export]
macro_rules! table {
    (
        $(#[doc = $doc:literal])+
        $table:ident $(<$life:lifetime>)? {
            $($(#[doc = $column_doc:literal])+ $column:ident $(: $type:ty)? = $how:expr;)+
        }
    ) => {
        $(#[doc = $doc])+
        #[allow(non_upper_case_globals, non_camel_case_types)]
        pub mod $table {
            #[allow(unused_imports)]
            use super::*;

            enum Position {
                $($column),+
            }

            $($(#[doc = $column_doc])+ pub const $column: $crate::ColumnId = $crate::ColumnId(Position::$column as u16);)+

            static COLUMNS: [$crate::Column; [$(Position::$column),+].len()] =
                [$($how.called(stringify!($column), concat!($($column_doc),+))),+];

            pub static TABLE: $crate::Table = $crate::Table::new(stringify!($table), concat!($($doc),+), &COLUMNS);

            /// The stored cells of one row.
            pub struct Row $(<$life>)? {
                $($(pub $column: $type,)?)+
            }

            impl $(<$life>)? $crate::Record for Row $(<$life>)? {
                const WIDTH: usize = [$($(stringify!($type),)?)+].len();

                fn table() -> &'static $crate::Table {
                    &TABLE
                }

                fn write(&self, batch: &mut $crate::Batch) {
                    $($(<$type as $crate::Cell>::write(&self.$column, batch);)?)+
                }
            }
        }
    };
}

/// A column's position in its table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ColumnId(pub u16);

/// A table's name and columns, as [`table!`] declares them. It holds no rows: [`View`] reads those.
pub struct Table {
    /// Its name in SQL and in the file.
    pub name: &'static str,
    description: &'static str,
    /// Its columns, in the order of their [`ColumnId`]s.
    pub columns: &'static [Column],
    slot: OnceLock<usize>,
}

impl Table {
    /// Declares a table. [`table!`] calls this for you.
    pub const fn new(name: &'static str, description: &'static str, columns: &'static [Column]) -> Self {
        Self { name, description, columns, slot: OnceLock::new() }
    }

    /// What the manual says about it.
    pub fn description(&self) -> &'static str {
        self.description.trim()
    }

    /// One of its columns. The id must be this table's own.
    pub fn column(&self, column: ColumnId) -> &'static Column {
        &self.columns[usize::from(column.0)]
    }

    /// The ids of all its columns, in order.
    pub fn column_ids(&self) -> impl Iterator<Item = ColumnId> + use<> {
        (0..self.columns.len() as u16).map(ColumnId)
    }

    /// The column that [`Column::owner`] declared.
    pub fn owner(&self) -> Option<ColumnId> {
        self.column_ids().find(|&column| matches!(self.column(column).source, Source::Stored(_, Fill::Owner)))
    }

    /// The column that a derived one takes its values from, or the column itself.
    pub(crate) fn origin(&self, column: ColumnId) -> &'static Column {
        match self.via(column) {
            Some((_, target, there)) => target.origin(there),
            None => self.column(column),
        }
    }

    /// For a looked-up column: its key, the table the key refers to, and the column there.
    pub(crate) fn via(&self, column: ColumnId) -> Option<(ColumnId, &'static Table, ColumnId)> {
        let Source::Via { key, column } = self.column(column).source else { return None };
        Some((key, self.column(key).refers?, column))
    }

    /// The type that SQL shows for a column. A looked-up column has that of its origin.
    pub fn sql_type(&self, column: ColumnId) -> SqlType {
        self.origin(column).sql_type
    }

    /// Whether the column compares without case.
    pub fn is_caseless(&self, column: ColumnId) -> bool {
        self.origin(column).is_caseless
    }

    /// See [`Column::may_spell_numbers`].
    pub fn may_spell_numbers(&self, column: ColumnId) -> bool {
        self.origin(column).may_spell_numbers
    }

    /// A small number that no other table has, for look-ups by array.
    pub(crate) fn slot(&self) -> usize {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        *self.slot.get_or_init(|| NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The type of a column's values in SQL.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SqlType {
    /// `INTEGER`, booleans included.
    Integer,
    /// `REAL`.
    Real,
    /// `TEXT`.
    Text,
}

/// Makes a computed column's value.
pub type Compute = fn(View<'_>, Row) -> Result<Value>;

/// Turns a test of a computed column into one of another column that at least the same rows pass.
pub type Narrow = fn(&Test) -> Option<(ColumnId, Test)>;

#[derive(Clone, Copy)]
pub(crate) enum Source {
    Stored(Encoding, Fill),
    Via { key: ColumnId, column: ColumnId },
    Computed(Compute),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Integer,
    Hundredths,
    Dictionary,
    Compressed,
    Bytes,
}

/// Where a stored cell comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fill {
    Record,
    Owner,
    Serial,
    /// The record gives the place of a row among those that its batch has for the table referred to.
    Sibling,
}

/// How a column is stored or derived. Start from a constructor and add options: `Column::text().indexed()`.
#[derive(Clone, Copy)]
pub struct Column {
    name: &'static str,
    description: &'static str,
    /// Left out of `SELECT *`.
    pub is_hidden: bool,
    /// Serves the store or other columns, and does not show in SQL at all.
    pub is_internal: bool,
    pub(crate) source: Source,
    pub(crate) sql_type: SqlType,
    pub(crate) is_caseless: bool,
    pub(crate) is_indexed: bool,
    may_spell_numbers: bool,
    pub(crate) is_id: bool,
    pub(crate) has_name_map: bool,
    pub(crate) refers: Option<&'static Table>,
    pub(crate) narrow: Option<Narrow>,
}

impl Column {
    const fn new(source: Source, sql_type: SqlType) -> Self {
        Self {
            name: "",
            description: "",
            is_hidden: false,
            is_internal: false,
            source,
            sql_type,
            is_caseless: false,
            is_indexed: false,
            may_spell_numbers: false,
            is_id: false,
            has_name_map: false,
            refers: None,
            narrow: None,
        }
    }

    const fn stored(encoding: Encoding, sql_type: SqlType) -> Self {
        Self::new(Source::Stored(encoding, Fill::Record), sql_type)
    }

    /// Marks free text that may read as a number, such as `01` or `1.0`. SQL then compares it by itself, row by row.
    pub const fn may_spell_numbers(self) -> Self {
        Self { may_spell_numbers: true, ..self }
    }

    /// A whole number from 0 to 2^63 - 1, or a boolean.
    pub const fn integer() -> Self {
        Self::stored(Encoding::Integer, SqlType::Integer)
    }

    /// A real number, written as a whole number of hundredths.
    pub const fn hundredths() -> Self {
        Self::stored(Encoding::Hundredths, SqlType::Real)
    }

    /// Text in a dictionary, compared byte by byte.
    pub const fn text() -> Self {
        Self::stored(Encoding::Dictionary, SqlType::Text)
    }

    /// Text in a dictionary, compared without case.
    pub const fn caseless_text() -> Self {
        Self::text().caseless()
    }

    /// Long text, written as [`crate::Compressed`].
    pub const fn compressed() -> Self {
        Self::stored(Encoding::Compressed, SqlType::Text)
    }

    /// Bytes for the engine's own use.
    pub const fn bytes() -> Self {
        Self::stored(Encoding::Bytes, SqlType::Text).internal()
    }

    /// The row's id, chosen by the writer. A row that replaces another may keep its id.
    pub const fn id() -> Self {
        Self { is_id: true, ..Self::integer().indexed() }
    }

    /// The row's id, counted by the store.
    pub const fn serial() -> Self {
        Self { source: Source::Stored(Encoding::Integer, Fill::Serial), ..Self::id() }
    }

    /// The id of a row of another table. Its index is the adjacency list from that table to this one.
    pub const fn reference(table: &'static Table) -> Self {
        Self { refers: Some(table), ..Self::integer().indexed() }
    }

    /// A reference to a row of the same [`crate::Batch`] whose id is [serial](Self::serial). It is written as
    /// [`crate::Batch::next_sibling`] gave it, and read as the id.
    pub const fn sibling(table: &'static Table) -> Self {
        Self { source: Source::Stored(Encoding::Integer, Fill::Sibling), ..Self::reference(table) }
    }

    /// A reference that the store fills with the owner of the [`crate::Batch`].
    pub const fn owner(table: &'static Table) -> Self {
        Self { source: Source::Stored(Encoding::Integer, Fill::Owner), ..Self::reference(table).internal() }
    }

    /// A column of the row that `key` refers to. It takes no space, and is searched and sorted through the key.
    pub const fn via(key: ColumnId, column: ColumnId) -> Self {
        Self::new(Source::Via { key, column }, SqlType::Text)
    }

    /// A value made on demand.
    pub const fn computed(sql_type: SqlType, compute: Compute) -> Self {
        Self::new(Source::Computed(compute), sql_type)
    }

    /// Keeps the rows in the order of this column too, for look-ups, ranges, `ORDER BY` and `GROUP BY`.
    pub const fn indexed(self) -> Self {
        Self { is_indexed: true, ..self }
    }

    /// Adds an FST over the folded values, for exact, prefix and fuzzy look-ups.
    pub const fn name_map(self) -> Self {
        Self { has_name_map: true, ..self.caseless().indexed() }
    }

    /// Compares the values without case.
    pub const fn caseless(self) -> Self {
        Self { is_caseless: true, ..self }
    }

    /// Leaves the column out of `SELECT *`.
    pub const fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    /// Keeps the column out of SQL altogether.
    pub const fn internal(self) -> Self {
        Self { is_internal: true, ..self }
    }

    /// Lets tests of a computed column use another column's index.
    pub const fn narrowed(self, narrow: Narrow) -> Self {
        Self { narrow: Some(narrow), ..self }
    }

    #[doc(hidden)]
    pub const fn called(self, name: &'static str, description: &'static str) -> Self {
        Self { name, description, ..self }
    }

    /// Its name in SQL.
    pub fn name(&self) -> &'static str {
        self.name.trim_start_matches("r#")
    }

    /// What the manual says about it.
    pub fn description(&self) -> &'static str {
        self.description.trim()
    }

    /// The table whose ids this column holds.
    pub fn refers(&self) -> Option<&'static Table> {
        self.refers
    }

    /// Whether it is the table's id.
    pub fn is_id(&self) -> bool {
        self.is_id
    }
}
