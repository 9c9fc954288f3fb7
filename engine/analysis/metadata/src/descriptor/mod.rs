//! Objects and their elements. Every kind is read in the same way, so one that we do not know still has its rows.

mod declare;
mod defaults;
mod kinds;
mod properties;
mod read;
mod rows;
mod standard;

use gyrfalcon_dump::xml::Element;
pub use kinds::link_exchange_content;
pub use read::{read, read_predefined};
pub use rows::{link, link_properties_of};
use serde::{Deserialize, Serialize};

use crate::mentions::Mention;
use crate::texts::{either, trimmed};
use crate::types::Types;

/// An object or an element: a row of `metadata`. A file's nodes come parents first.
#[derive(Default, Serialize, Deserialize)]
pub struct Node {
    full_name: String,
    /// Its parent's place among the file's nodes, if it is in this file.
    parent: Option<usize>,
    synonym: Option<String>,
    uuid: Option<String>,
    line: u32,
    is_adopted: bool,
    types: Types,
    properties: Vec<Property>,
    /// The items of its `Content`.
    content: Vec<Listed>,
    mentions: Vec<Mention>,
    /// The full name and line of each child that it lists, and that another file should describe.
    listed: Vec<(String, u32)>,
}

#[derive(Serialize, Deserialize)]
pub struct Property {
    pub name: String,
    pub value: String,
    pub line: u32,
}

/// An object in the content of a subsystem, an option, an exchange plan or a common attribute.
#[derive(Serialize, Deserialize)]
pub struct Listed {
    object: String,
    /// `Use`, `DontUse`, `Auto`, `Allow` or `Deny`.
    setting: Option<String>,
    line: u32,
}

impl Listed {
    pub fn read(item: Element) -> Option<Self> {
        let name =
            item.children().find(|child| matches!(child.name(), "Metadata" | "metadata" | "mdObject")).unwrap_or(item);
        let setting = either(item, &["Use", "use", "AutoRecord", "autoRecord"]).map(str::to_owned);
        Some(Self { object: trimmed(name)?.to_owned(), setting, line: name.line() })
    }
}

impl Node {
    fn name(&self) -> &str {
        self.full_name.rsplit('.').next().unwrap_or_default()
    }

    fn kind(&self) -> &str {
        self.full_name.rsplit('.').nth(1).unwrap_or_default()
    }

    /// The full name of what it lies under.
    fn owner(&self) -> Option<&str> {
        self.full_name.rsplitn(3, '.').nth(2)
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &Property> {
        self.properties.iter().filter(move |property| property.name == name)
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.properties.iter().find(|property| property.name == name).map(|property| property.value.as_str())
    }

    fn is(&self, name: &str) -> bool {
        self.get(name) == Some("true")
    }

    /// Whether it holds data in each of its owner's items or rows.
    fn is_field(&self) -> bool {
        let kind = self.kind();
        let is_listed = matches!(kind, "Dimension" | "Resource" | "Field" | "Column");
        self.parent.is_some() && (is_listed || kind.ends_with("Attribute") || kind.ends_with("AccountingFlag"))
    }
}
