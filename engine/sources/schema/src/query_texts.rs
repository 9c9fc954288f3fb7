//! Texts in the query language.

use gyrfalcon_store::{Column, Compressed, Table, table};

use crate::{files, methods, words};

pub(crate) static QUERY_TABLES: &[&Table] = &[&queries::TABLE];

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
        /// The number of loops around it in its method.
        loop_depth: u32 = Column::integer();
    }
}
