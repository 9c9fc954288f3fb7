//! The declarations themselves, as table functions.

use gyrfalcon_store::{Argument, Function, Output, Value, records};

use crate::catalog::{Relation, relations};

pub(crate) static FUNCTIONS: &[&Function] = &[&DESCRIBE_TABLES, &DESCRIBE_COLUMNS];

static DESCRIBE_TABLES: Function = Function {
    name: "describe_tables",
    description: "The tables and table functions, with what each is for.",
    example: "SELECT name, row_count FROM describe_tables",
    arguments: &[],
    outputs: &[
        Output::caseless_text("name", "Its name."),
        Output::text("kind", "table or function."),
        Output::integer("row_count", "A table's rows; NULL if this index was built before the table existed."),
        Output::text("arguments_text", "A function's arguments, optional ones in square brackets."),
        Output::text("description", "What it is for."),
        Output::text("example", "A statement that uses it."),
    ],
    run: |snapshot, _| {
        let describe = |relation: Relation| {
            let (kind, rows, arguments, example) = match relation {
                Relation::Table(table) => {
                    let rows = snapshot.table(table).ok().map(|view| view.len() as i64);
                    ("table", rows, None, format!("SELECT * FROM {} LIMIT 5", table.name))
                }
                Relation::Function(function) => {
                    let show = |each: &Argument| {
                        if each.is_required { each.name.to_owned() } else { format!("[{}]", each.name) }
                    };
                    let arguments = function.arguments.iter().map(show).collect::<Vec<_>>().join(", ");
                    ("function", None, Some(arguments), function.example.to_owned())
                }
            };
            vec![
                relation.name().into(),
                kind.into(),
                rows.into(),
                arguments.into(),
                relation.description().into(),
                example.into(),
            ]
        };
        Ok(records(relations().map(describe).collect()))
    },
};

static DESCRIBE_COLUMNS: Function = Function {
    name: "describe_columns",
    description: "The columns of a table or table function, with what each means.",
    example: "SELECT name, description FROM describe_columns('calls')",
    arguments: &[Argument::required("table", "The name of a table or table function.")],
    outputs: &[
        Output::caseless_text("name", "Its name."),
        Output::text("type", "INTEGER, REAL or TEXT; empty for an argument."),
        Output::integer("is_caseless", "1 if it is `COLLATE bsl`."),
        Output::integer("is_hidden", "1 if `SELECT *` leaves it out."),
        Output::text("description", "What it means."),
    ],
    run: |_, arguments| {
        let name = arguments.text(0).unwrap_or_default();
        let columns = relations()
            .filter(|relation| relation.name().eq_ignore_ascii_case(name.trim()))
            .flat_map(Relation::columns);
        let describe = |column: crate::ShownColumn| -> Vec<Value> {
            let (name, flags) = (column.name.as_str(), [column.is_caseless, column.is_hidden]);
            vec![name.into(), column.type_name().into(), flags[0].into(), flags[1].into(), column.description.into()]
        };
        Ok(records(columns.map(describe).collect()))
    },
};
