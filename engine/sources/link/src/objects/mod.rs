//! What metadata tells code and queries.

mod by_name;
mod members;
mod standard;
mod types;

pub use by_name::{NamedField, PathField};
pub use members::{
    CommonAttribute, CommonAttributeUse, Excluded, Field, GlobalModule, MemberNames, Recorder, Unread, ValueTypes,
};
use serde::{Deserialize, Serialize};
pub use standard::{standard_attribute_in_english, standard_attribute_in_russian};
pub use types::{object_of_type, reference_type};

pub use crate::member::Member;
use crate::{Declaration, Lookup};

/// A metadata object or element, under its full name. It carries the id of its `metadata` row.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Object {
    /// Its own name as declared.
    pub name: String,
    /// Whether an extension borrows it from its base.
    pub is_adopted: bool,
}

impl Declaration for Object {
    const SPACE: &str = "object";
}

/// A common module's flags, under its name.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct CommonModuleFlags {
    /// Whether its exports are called without the module's name.
    pub is_global: bool,
    /// Whether it is compiled for the managed application's client.
    pub client: bool,
    /// Whether it is compiled for the ordinary application's client.
    pub ordinary_client: bool,
    /// Whether it is compiled for the server.
    pub server: bool,
    /// Whether it is compiled for an external connection.
    pub external_connection: bool,
    /// Whether the client may call its server methods.
    pub server_call: bool,
    /// Whether it runs without checks of access rights.
    pub is_privileged: bool,
}

impl Declaration for CommonModuleFlags {
    const SPACE: &str = "common module";
}

/// A managed form whose XML was read, under its full name. Without it, the form's attributes are not known.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Form {
    /// The name of its main attribute.
    pub main_attribute: Option<String>,
}

impl Declaration for Form {
    const SPACE: &str = "form";
}

/// A form's attribute, under the form's full name and its own name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FormAttribute {
    /// As in `attribute_types`: `CatalogObject.Валюты`, `DynamicList`.
    pub types: Vec<String>,
}

impl Declaration for FormAttribute {
    const SPACE: &str = "form attribute";
}

/// An ordinary form, under its full name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct OrdinaryForm {
    /// False if its layout was not recognised.
    pub has_attributes: bool,
    /// The name of its main attribute.
    pub main_attribute: Option<String>,
}

impl Declaration for OrdinaryForm {
    const SPACE: &str = "ordinary form";
}

/// An ordinary form's attribute, under the form's full name and its own name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct OrdinaryAttribute {
    /// What a [`GeneratedType`] may be declared under.
    pub type_id: Option<String>,
}

impl Declaration for OrdinaryAttribute {
    const SPACE: &str = "ordinary attribute";
}

/// A type that holds an object's data, under the type's id. Each has the object's full name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum GeneratedType {
    /// One object, such as `CatalogObject.Валюты`.
    Object(String),
    /// A set of a register's records.
    RecordSet(String),
    /// One record of an information register.
    RecordManager(String),
    /// A list of objects or records.
    List(String),
}

impl Declaration for GeneratedType {
    const SPACE: &str = "generated type";
}

/// What a configuration is run on, under no name. It is declared only if one of these holds.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Runtime {
    /// Whether it starts as an ordinary application, whose client is always the thick one.
    pub is_ordinary: bool,
    /// Whether it is for a platform later than [`Runtime::KNOWN_VERSION`].
    pub is_newer: bool,
}

impl Runtime {
    /// The latest platform whose global names we list.
    pub const KNOWN_VERSION: [u32; 3] = [8, 5, 1];
}

impl Declaration for Runtime {
    const SPACE: &str = "runtime";
}

/// A form's item, under the form's full name and its own name. Ask [`Lookup::has_form_item`]: companions are left out.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FormItem;

impl Declaration for FormItem {
    const SPACE: &str = "form item";
}

/// What a [`FormItem`] is. It is declared in that one's place; an index of the first release lacks it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FormItemKind {
    /// Designer's name: `InputField`, `UsualGroup`, `Table`.
    pub kind: String,
    /// What a table shows: `Объект.Товары`.
    pub data_path: Option<String>,
}

impl Declaration for FormItemKind {
    const SPACE: &str = FormItem::SPACE;
}

/// The names and types of the columns that a form gives a table, under the form's full name and the table's path.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FormColumns(pub Vec<(String, Vec<String>)>);

impl Declaration for FormColumns {
    const SPACE: &str = "form columns";
}

/// The handlers that a managed form binds, under its full name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FormEvents(pub Vec<FormEvent>);

/// One handler of a form or of its item.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FormEvent {
    /// The name of the method in the form's module.
    pub method: String,
    /// The event in English; `None` for a command.
    pub event: Option<String>,
    /// The item; `None` for the form's own event.
    pub item: Option<String>,
}

impl Declaration for FormEvents {
    const SPACE: &str = "form events";
}

/// What the platform adds to an item's name to name its companions.
#[rustfmt::skip]
pub const COMPANION_SUFFIXES: [&str; 12] = [
    "РасширеннаяПодсказка", "КонтекстноеМеню", "КоманднаяПанель", "СтрокаПоиска", "СостояниеПросмотра", "УправлениеПоиском",
    "ExtendedTooltip", "ContextMenu", "CommandBar", "SearchString", "ViewStatus", "SearchControl",
];

impl Lookup<'_> {
    /// Whether a form has an item, or the name is that of an item's tooltip, context menu or other companion.
    pub fn has_form_item(&self, form: &str, name: &str) -> bool {
        // A table's search string has companions too.
        std::iter::successors(Some(name), |name| companion_of(name))
            .take(3)
            .any(|name| self.first::<FormItem>(&[form, name]).is_some())
    }
}

fn companion_of(name: &str) -> Option<&str> {
    COMPANION_SUFFIXES.iter().find_map(|suffix| {
        let (item, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
        gyrfalcon_text::equal(end, suffix).then_some(item)
    })
}
