//! Everything that SQL can name, and its DDL.

use gyrfalcon_store::{BuildId, ColumnId, Function, SqlType, Table};

/// A table or a table function.
#[derive(Clone, Copy)]
pub enum Relation {
    Table(&'static Table),
    Function(&'static Function),
}

/// A column as SQL sees it.
pub struct ShownColumn {
    pub name: String,
    pub description: &'static str,
    /// `None` for an argument, which takes any type.
    pub sql_type: Option<SqlType>,
    pub is_caseless: bool,
    pub is_hidden: bool,
}

/// The table functions that every index declares.
const FIRST_FUNCTIONS: &str = "blast_radius call_path callees callers changed_methods check_bsl completions \
    describe_columns describe_tables find grep help near_names owner_of platform_help platform_help_status \
    posting_writes practices resolve scaffold split_arguments standard_clauses standards syntax_errors usage";

/// The functions that are newer than the first release. An index that does not declare them gets them all the same.
pub(crate) fn later_functions() -> impl Iterator<Item = &'static Function> {
    relations().filter_map(|relation| match relation {
        Relation::Function(function) if FIRST_FUNCTIONS.split(' ').all(|name| name != function.name) => Some(function),
        _ => None,
    })
}

pub fn relations() -> impl Iterator<Item = Relation> {
    let functions = [
        gyrfalcon_graph::FUNCTIONS,
        gyrfalcon_search::FUNCTIONS,
        gyrfalcon_patterns::FUNCTIONS,
        gyrfalcon_flows::FUNCTIONS,
        gyrfalcon_code::FUNCTIONS,
        gyrfalcon_diagnostics::FUNCTIONS,
        gyrfalcon_assist::FUNCTIONS,
        gyrfalcon_navigate::FUNCTIONS,
        crate::describe::FUNCTIONS,
    ];
    gyrfalcon_schema::public_tables()
        .map(Relation::Table)
        .chain(functions.into_iter().flatten().copied().map(Relation::Function))
}

/// The statements that put every relation into the SQLite pages of a new index.
///
/// Functions are declared there too: an eponymous table would bind to `main` even when written `old.callers(…)`.
pub fn create_statements(build: BuildId) -> impl Iterator<Item = String> {
    relations()
        .map(move |relation| format!("CREATE VIRTUAL TABLE \"{0}\" USING gyrfalcon({0}, {build})", relation.name()))
}

/// Whether the SQLite pages of an index declare a relation. SQLite cannot be asked while it connects a table.
pub(crate) fn declares(pages: &[u8], relation: &str) -> bool {
    let call = format!("USING gyrfalcon({relation},");
    pages.windows(call.len()).any(|window| window == call.as_bytes())
}

/// The columns of a table that SQL shows, in its order.
pub(crate) fn shown_ids(table: &'static Table) -> impl Iterator<Item = ColumnId> {
    table.column_ids().filter(|&column| !table.column(column).is_internal)
}

impl Relation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Table(table) => table.name,
            Self::Function(function) => function.name,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Table(table) => table.description(),
            Self::Function(function) => function.description,
        }
    }

    /// For a function, its outputs and then its arguments.
    pub fn columns(self) -> Vec<ShownColumn> {
        match self {
            Self::Table(table) => shown_ids(table)
                .map(|id| ShownColumn {
                    name: table.column(id).name().to_owned(),
                    description: table.column(id).description(),
                    sql_type: Some(table.sql_type(id)),
                    is_caseless: table.is_caseless(id),
                    is_hidden: table.column(id).is_hidden,
                })
                .collect(),
            Self::Function(function) => {
                let outputs = function.outputs.iter().map(|output| ShownColumn {
                    name: output.name.to_owned(),
                    description: output.description,
                    sql_type: Some(output.sql_type),
                    is_caseless: output.is_caseless,
                    is_hidden: false,
                });
                let arguments = function.arguments.iter().map(|argument| ShownColumn {
                    name: format!("arg_{}", argument.name),
                    description: argument.description,
                    sql_type: None,
                    is_caseless: false,
                    is_hidden: true,
                });
                outputs.chain(arguments).collect()
            }
        }
    }

    /// The statement that declares its columns to SQLite.
    pub(crate) fn declaration(self) -> String {
        let declare = |column: &ShownColumn| {
            let hidden = if column.is_hidden { " HIDDEN" } else { "" };
            let collation = if column.is_caseless { " COLLATE bsl" } else { "" };
            format!("\"{}\" {}{hidden}{collation}", column.name, column.type_name())
        };
        format!("CREATE TABLE x({})", self.columns().iter().map(declare).collect::<Vec<_>>().join(", "))
    }
}

impl ShownColumn {
    pub fn type_name(&self) -> &'static str {
        match self.sql_type {
            Some(SqlType::Integer) => "INTEGER",
            Some(SqlType::Real) => "REAL",
            Some(SqlType::Text) => "TEXT",
            None => "",
        }
    }
}
