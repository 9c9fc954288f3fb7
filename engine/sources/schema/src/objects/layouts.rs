//! What forms and report schemas are made of.

use gyrfalcon_store::{Column, table};

use crate::{files, words};

words! {
    FormElementKind {
        Attribute = "attribute",
        Column = "column",
        Item = "item",
        Command = "command",
        Parameter = "parameter",
    }
}

table! {
    /// The attributes, columns, items, commands and parameters of managed forms. An item's tooltip, context menu or other
    /// companion has no row while it is empty and has its default name.
    form_elements<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The form's full name.
        form: &'a str = Column::caseless_text().indexed();
        /// attribute, column, item, command or parameter.
        kind: FormElementKind = Column::text();
        /// Its name.
        name: &'a str = Column::caseless_text();
        /// The item that it lies in, or a column's table.
        parent: Option<&'a str> = Column::caseless_text();
        /// An item's kind (InputField, Table, ContextMenu), or the types of an attribute, column or parameter.
        type_text: Option<&'a str> = Column::caseless_text();
        /// What an item shows, a button's command, or a dynamic list's main table.
        data_path: Option<&'a str> = Column::caseless_text().may_spell_numbers();
        /// Its own title.
        title: Option<&'a str> = Column::caseless_text().may_spell_numbers();
        /// 1 for the form's main attribute.
        is_main: bool = Column::integer();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// The data sets of report schemas. Their query texts are in `queries`.
    dcs_data_sets<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The template's full name.
        schema: &'a str = Column::caseless_text().indexed();
        /// Its name.
        name: &'a str = Column::caseless_text();
        /// query, object or union.
        kind: &'a str = Column::text();
        /// The union that it is part of.
        parent: Option<&'a str> = Column::caseless_text();
        /// The name under which code passes the data of an object set.
        object_name: Option<&'a str> = Column::caseless_text();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// The fields of report schemas.
    dcs_fields<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The template's full name.
        schema: &'a str = Column::caseless_text().indexed();
        /// Its data set; NULL for a calculated field or a total.
        data_set: Option<&'a str> = Column::caseless_text();
        /// field, calculated or total.
        kind: &'a str = Column::text();
        /// Its name in settings.
        data_path: &'a str = Column::caseless_text().may_spell_numbers();
        /// Its name in the data set.
        field: Option<&'a str> = Column::caseless_text();
        /// Its title.
        title: Option<&'a str> = Column::caseless_text().may_spell_numbers();
        /// How a calculated field or a total is computed.
        expression: Option<&'a str> = Column::text().may_spell_numbers();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// The parameters of report schemas.
    dcs_parameters<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The template's full name.
        schema: &'a str = Column::caseless_text().indexed();
        /// Its name.
        name: &'a str = Column::caseless_text();
        /// Its title.
        title: Option<&'a str> = Column::caseless_text().may_spell_numbers();
        /// Its types.
        type_text: Option<&'a str> = Column::caseless_text();
        /// How it is computed.
        expression: Option<&'a str> = Column::text().may_spell_numbers();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}
