//! Properties, fields and types.

use gyrfalcon_store::{Column, table};

use crate::{files, metadata};

table! {
    /// The properties of objects and elements, by Designer's names; a list has a row for each item.
    /// An object's main properties always have a row. Any other has none while it is empty, false, 0 or the default.
    metadata_properties<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its row of `metadata`.
        metadata_id: u32 = Column::reference(&metadata::TABLE);
        /// Its full name.
        full_name = Column::via(metadata_id, metadata::full_name);
        /// Its English name: Hierarchical, Posting, BasedOn, Comment.
        property: &'a str = Column::caseless_text().indexed();
        /// Its value; a flag is `true` or `false`.
        value: &'a str = Column::caseless_text().may_spell_numbers();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// The fields of each object and tabular section: its own, the standard ones and common attributes.
    object_attributes<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its row of `metadata`.
        metadata_id: u32 = Column::reference(&metadata::TABLE);
        /// Its full name.
        full_name = Column::via(metadata_id, metadata::full_name);
        /// The full name of the object that has it.
        object: &'a str = Column::caseless_text().indexed();
        /// The name of its tabular section; NULL for the object's own.
        tabular_section: Option<&'a str> = Column::caseless_text();
        /// Its own name.
        name = Column::via(metadata_id, metadata::name);
        /// Attribute, Dimension, Resource, StandardAttribute, CommonAttribute…
        kind = Column::via(metadata_id, metadata::kind);
        /// What users see.
        synonym = Column::via(metadata_id, metadata::synonym);
        /// Its types, sorted and joined with commas. `attribute_types` has them as rows.
        type_text: Option<&'a str> = Column::caseless_text();
        /// A string's length; 0 is unlimited.
        length: Option<u32> = Column::integer();
        /// A number's digits in all.
        precision: Option<u32> = Column::integer();
        /// A number's digits after the point.
        scale: Option<u32> = Column::integer();
        /// Date, Time or DateTime.
        date_fractions: Option<&'a str> = Column::text();
        /// 1 for a string of fixed length.
        is_fixed_length: Option<bool> = Column::integer();
        /// 1 for a number that may not be negative.
        is_non_negative: Option<bool> = Column::integer();
        /// The file that describes it.
        rel_path = Column::via(metadata_id, metadata::rel_path);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The line where its description starts.
        line = Column::via(metadata_id, metadata::line);
    }
}

table! {
    /// One row for each type of a field, constant, session parameter, defined type or characteristic.
    attribute_types<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its row of `metadata`.
        metadata_id: u32 = Column::reference(&metadata::TABLE);
        /// Its full name.
        full_name = Column::via(metadata_id, metadata::full_name);
        /// `String`, `CatalogRef.Валюты`, or a set: `DefinedType.X`, `CatalogRef`, `AnyRef`.
        r#type: &'a str = Column::caseless_text().indexed();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line where its description starts.
        line = Column::via(metadata_id, metadata::line);
    }
}

table! {
    /// The predefined items of catalogs and charts.
    predefined_items<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its row of `metadata`.
        metadata_id: u32 = Column::reference(&metadata::TABLE);
        /// Its full name.
        full_name = Column::via(metadata_id, metadata::full_name);
        /// The full name of the catalog or chart.
        object: &'a str = Column::caseless_text().indexed();
        /// Its own name.
        name = Column::via(metadata_id, metadata::name);
        /// The name of the item that it lies under.
        parent: Option<&'a str> = Column::caseless_text();
        /// Its code.
        code: Option<&'a str> = Column::text().may_spell_numbers();
        /// Its description.
        description = Column::via(metadata_id, metadata::synonym);
        /// 1 for a folder.
        is_folder: bool = Column::integer();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line where its description starts.
        line = Column::via(metadata_id, metadata::line);
    }
}

table! {
    /// The objects that each subsystem includes itself.
    subsystem_content<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its full name: `Subsystem.A.Subsystem.B`.
        subsystem: &'a str = Column::caseless_text().indexed();
        /// The object's full name.
        object: &'a str = Column::caseless_text().indexed();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// One row for each functional option.
    functional_options<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its row of `metadata`.
        metadata_id: u32 = Column::reference(&metadata::TABLE);
        /// Its full name.
        full_name = Column::via(metadata_id, metadata::full_name);
        /// Its own name.
        name = Column::via(metadata_id, metadata::name);
        /// The constant or field that holds its value.
        location: Option<&'a str> = Column::caseless_text();
        /// 1 if it is read in privileged mode.
        is_privileged: bool = Column::integer();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line where its description starts.
        line = Column::via(metadata_id, metadata::line);
    }
}

table! {
    /// What each functional option turns on and off.
    functional_option_content<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The option's full name.
        option: &'a str = Column::caseless_text().indexed();
        /// The full name of the object or element.
        object: &'a str = Column::caseless_text().indexed();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// The objects whose changes each exchange plan registers.
    exchange_plan_content<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The plan's full name.
        exchange_plan: &'a str = Column::caseless_text().indexed();
        /// The object's full name.
        object: &'a str = Column::caseless_text().indexed();
        /// 1 if changes are registered automatically.
        auto_record: bool = Column::integer();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// The rights that each role's file lists, granted or denied. What it leaves out follows the role's properties
    /// SetForNewObjects and SetForAttributesByDefault.
    role_rights<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its full name: `Role.ПолныеПрава`.
        role: &'a str = Column::caseless_text().indexed();
        /// The full name of the object or element.
        object: &'a str = Column::caseless_text().indexed();
        /// Its English name: Read, Update, View, Use.
        right_name: &'a str = Column::caseless_text();
        /// 1 if it is granted, 0 if denied.
        granted: bool = Column::integer();
        /// Its row restriction; several are parted by an empty line.
        condition: Option<&'a str> = Column::text();
        /// The fields that the restrictions name.
        restricted_fields_text: Option<&'a str> = Column::text();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// The templates that a role's row restrictions may use. Their text stays in the file.
    restriction_templates<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The role's full name.
        role: &'a str = Column::caseless_text().indexed();
        /// Its name, with its parameters.
        name: &'a str = Column::caseless_text();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// The named types of XDTO packages.
    xdto_types<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The package's full name.
        package: &'a str = Column::caseless_text().indexed();
        /// The package's namespace.
        namespace: Option<&'a str> = Column::text();
        /// Its name.
        name: &'a str = Column::caseless_text();
        /// object or value.
        kind: &'a str = Column::text();
        /// The type that it extends, without a prefix.
        base: Option<&'a str> = Column::caseless_text();
        /// The number of its own properties.
        property_count: u32 = Column::integer();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}
