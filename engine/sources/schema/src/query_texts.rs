//! Texts in the query language.

use gyrfalcon_store::{Column, Compressed, Table, table};

use crate::{files, methods, words};

pub(crate) static QUERY_TABLES: &[&Table] =
    &[&queries::TABLE, &query_sources::TABLE, &query_columns::TABLE, &query_parameters::TABLE];

words! {
    /// How much of a query text was understood.
    QueryState {
        Complete = "complete",
        /// Code fills it in or goes on with it.
        Template = "template",
        /// It does not start as a query does.
        Fragment = "fragment",
        Invalid = "invalid",
    }
}

words! {
    /// How a source is joined to those before it.
    JoinKind {
        Inner = "inner",
        Left = "left",
        Right = "right",
        Full = "full",
    }
}

table! {
    /// One row for each query text: in a string literal, a dynamic list or a report schema.
    queries<'a> {
        /// Its id.
        id = Column::serial();
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The full name of the object, form or template that holds it.
        owner: &'a str = Column::caseless_text().indexed();
        /// The method that it is in; NULL outside one.
        method_id: Option<u32> = Column::reference(&methods::TABLE);
        /// That method's full name.
        method = Column::via(method_id, methods::full_name);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line where it starts.
        line: u32 = Column::integer();
        /// The text.
        text: &'a Compressed = Column::compressed();
        /// complete; template, if code fills it in; fragment, if it is a piece of one; or invalid.
        state: QueryState = Column::text();
        /// The number of loops around the place where it is written.
        loop_depth: u32 = Column::integer();
        /// The most loops around a place in its module that runs it; NULL if no such place is seen.
        run_loop_depth: Option<u32> = Column::integer();
    }
}

table! {
    /// One row for each table or subquery after ИЗ or СОЕДИНЕНИЕ, in the statements that parse.
    query_sources<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The query text.
        query_id: u32 = Column::sibling(&queries::TABLE);
        /// The full name of an object or a tabular section, or else the name as written. NULL for a subquery.
        source: Option<&'a str> = Column::caseless_text().indexed();
        /// Its alias.
        alias: Option<&'a str> = Column::caseless_text();
        /// inner, left, right or full; NULL if it is not joined.
        join_kind: Option<JoinKind> = Column::text();
        /// In English: Balance, Turnovers, SliceLast, Changes… NULL for the object's own table.
        virtual_table: Option<&'a str> = Column::text();
        /// 1 if it is given at least one parameter.
        has_parameters: bool = Column::integer();
        /// 1 for a temporary table.
        is_temporary: bool = Column::integer();
        /// The id of the method that the text is in; NULL outside one.
        method_id = Column::via(query_id, queries::method_id);
        /// That method's full name.
        method = Column::via(query_id, queries::method);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line of its name.
        line: u32 = Column::integer();
    }
}

table! {
    /// One row for each column that a statement gives. A row named `*` stands for those that are not listed: all of
    /// the table in `origin`, or if that is NULL, unknown ones.
    query_columns<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The query text.
        query_id: u32 = Column::sibling(&queries::TABLE);
        /// The statement's number in its text, from 1.
        statement: u32 = Column::integer();
        /// The column's number, from 1; NULL beside a `*` on a table of the database.
        position: Option<u32> = Column::integer();
        /// Its alias, or the name that the platform gives it.
        name: &'a str = Column::caseless_text();
        /// Its types, as in `attribute_types`; NULL if they are not all known.
        type_text: Option<&'a str> = Column::caseless_text();
        /// The full name of the field whose values it carries or sums up, if there is just one.
        origin: Option<&'a str> = Column::caseless_text().indexed();
        /// The temporary table that the statement fills; NULL for a result.
        into_table: Option<&'a str> = Column::caseless_text();
        /// The id of the method that the text is in; NULL outside one.
        method_id = Column::via(query_id, queries::method_id);
        /// That method's full name.
        method = Column::via(query_id, queries::method);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line of its alias.
        line: u32 = Column::integer();
    }
}

table! {
    /// One row for each parameter that a query text names.
    query_parameters<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The query text.
        query_id: u32 = Column::sibling(&queries::TABLE);
        /// Without its `&`.
        name: &'a str = Column::caseless_text();
        /// 1 if the code that runs the text sets it, 0 if it never does; NULL if that cannot be told.
        is_set: Option<bool> = Column::integer();
        /// The id of the method that the text is in; NULL outside one.
        method_id = Column::via(query_id, queries::method_id);
        /// That method's full name.
        method = Column::via(query_id, queries::method);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The first line that names it.
        line: u32 = Column::integer();
    }
}
