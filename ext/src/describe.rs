//! The declarations themselves, as table functions.

use gyrfalcon_store::{Argument, Function, Result, Snapshot, outputs, table_function};

use crate::catalog::{Relation, ShownColumn, relations};

pub(crate) static FUNCTIONS: &[&Function] = &[DescribeTables::FUNCTION, DescribeColumns::FUNCTION];

table_function! {
    /// The tables and table functions, with what each is for.
    #[name = "describe_tables"]
    #[example = "SELECT name, row_count FROM describe_tables"]
    pub struct DescribeTables -> TableDescription {}
}

outputs! {
    /// A table or a table function.
    pub struct TableDescription {
        /// Its name.
        name: &'static str as caseless,
        /// table or function.
        kind: &'static str,
        /// A table's rows; NULL if this index was built before the table existed.
        row_count: Option<usize>,
        /// A function's arguments, optional ones in square brackets.
        arguments_text: Option<String>,
        /// What it is for.
        description: &'static str,
        /// A statement that uses it.
        example: String,
    }
}

impl DescribeTables {
    /// Lists the tables, then the functions.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<TableDescription>> {
        let describe = |relation: Relation| match relation {
            Relation::Table(table) => TableDescription {
                name: table.name,
                kind: "table",
                row_count: snapshot.table(table).ok().map(|view| view.len() as usize),
                arguments_text: None,
                description: table.description(),
                example: format!("SELECT * FROM {} LIMIT 5", table.name),
            },
            Relation::Function(function) => TableDescription {
                name: function.name,
                kind: "function",
                row_count: None,
                arguments_text: Some(function.arguments.iter().map(shown_argument).collect::<Vec<_>>().join(", ")),
                description: function.description,
                example: function.example.to_owned(),
            },
        };
        Ok(relations().map(describe).collect())
    }
}

fn shown_argument(argument: &Argument) -> String {
    if argument.is_required { argument.name.to_owned() } else { format!("[{}]", argument.name) }
}

table_function! {
    /// The columns of a table or table function, with what each means.
    #[name = "describe_columns"]
    #[example = "SELECT name, description FROM describe_columns('calls')"]
    pub struct DescribeColumns -> ColumnDescription {
        /// The name of a table or table function.
        table: String,
    }
}

outputs! {
    /// A column, or an argument of a function.
    pub struct ColumnDescription {
        /// Its name.
        name: String as caseless,
        /// INTEGER, REAL or TEXT; empty for an argument.
        r#type: &'static str,
        /// 1 if it is `COLLATE bsl`.
        is_caseless: bool,
        /// 1 if `SELECT *` leaves it out.
        is_hidden: bool,
        /// What it means.
        description: &'static str,
    }
}

impl DescribeColumns {
    /// Gives no rows for a name that is not known.
    pub fn run(self, _: &Snapshot) -> Result<Vec<ColumnDescription>> {
        let named = relations().filter(|relation| relation.name().eq_ignore_ascii_case(self.table.trim()));
        let describe = |column: ShownColumn| ColumnDescription {
            r#type: column.type_name(),
            name: column.name,
            is_caseless: column.is_caseless,
            is_hidden: column.is_hidden,
            description: column.description,
        };
        Ok(named.flat_map(Relation::columns).map(describe).collect())
    }
}
