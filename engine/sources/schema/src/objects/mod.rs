//! Metadata objects and their elements.

mod behaviour;
mod data;
mod layouts;

pub use behaviour::*;
pub use data::*;
use gyrfalcon_store::{Column, Table, table};
pub use layouts::*;

use crate::{files, words};

pub(crate) static METADATA_TABLES: &[&Table] = &[
    &metadata::TABLE,
    &metadata_properties::TABLE,
    &object_attributes::TABLE,
    &attribute_types::TABLE,
    &predefined_items::TABLE,
    &subsystem_content::TABLE,
    &functional_options::TABLE,
    &functional_option_content::TABLE,
    &exchange_plan_content::TABLE,
    &role_rights::TABLE,
    &restriction_templates::TABLE,
    &xdto_types::TABLE,
    &common_modules::TABLE,
    &event_subscriptions::TABLE,
    &subscription_sources::TABLE,
    &scheduled_jobs::TABLE,
    &http_services::TABLE,
    &web_services::TABLE,
    &handler_bindings::TABLE,
    &form_elements::TABLE,
    &dcs_data_sets::TABLE,
    &dcs_fields::TABLE,
    &dcs_parameters::TABLE,
];

words! {
    /// Whether an extension made an object or took it from its base.
    Belonging {
        Own = "own",
        Adopted = "adopted",
    }
}

table! {
    /// One row for each metadata object and each element under it.
    metadata<'a> {
        /// Its id. It lasts until the next full build.
        id: u32 = Column::id();
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The object or element that it lies under; NULL for a top-level object.
        parent_id: Option<u32> = Column::reference(&metadata::TABLE);
        /// The root that it belongs to.
        root = Column::via(file_id, files::root);
        /// The platform's English name of its kind: Catalog, Attribute, Form.
        kind: &'a str = Column::caseless_text().indexed();
        /// Its own name.
        name: &'a str = Column::caseless_text().name_map();
        /// The platform's full English name: `Catalog.Валюты.Attribute.Наценка`.
        full_name: &'a str = Column::caseless_text().indexed();
        /// The full name with Russian kinds: `Справочник.Валюты.Реквизит.Наценка`.
        full_name_ru: &'a str = Column::caseless_text().indexed();
        /// What users see: in Russian if there is that, or else in the first language.
        synonym: Option<&'a str> = Column::caseless_text().may_spell_numbers();
        /// Its UUID, which a rename keeps.
        uuid: Option<&'a str> = Column::text().indexed();
        /// The file that describes it.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line where its description starts.
        line: u32 = Column::integer();
        /// own, or adopted by an extension from its base.
        belonging: Belonging = Column::text();
        /// locked, editable, or off (taken off support); NULL if no vendor supports it.
        support: Option<&'a str> = Column::text();
    }
}
