//! The types of an XDTO package.

use gyrfalcon_dump::xml::Element;
use gyrfalcon_link::Linker;
use gyrfalcon_schema::xdto_types;
use serde::{Deserialize, Serialize};

use crate::texts::unprefixed;

#[derive(Serialize, Deserialize)]
pub struct Package {
    namespace: Option<String>,
    types: Vec<Type>,
}

#[derive(Serialize, Deserialize)]
struct Type {
    name: String,
    is_object: bool,
    base: Option<String>,
    property_count: u32,
    line: u32,
}

pub fn read(top: Element) -> Package {
    let named = |element: Element| {
        Some(Type {
            name: element.attribute("name")?.into(),
            is_object: element.name() == "objectType",
            base: element.attribute("base").map(|base| unprefixed(&base).to_owned()),
            property_count: element.all("property").count() as u32,
            line: element.line(),
        })
    };
    let types = top.children().filter(|child| matches!(child.name(), "objectType" | "valueType"));
    Package { namespace: top.attribute("targetNamespace").map(Into::into), types: types.filter_map(named).collect() }
}

pub fn link(package: &Package, owner: &str, linker: &mut Linker) {
    for each in &package.types {
        linker.push(xdto_types::Row {
            package: owner,
            namespace: package.namespace.as_deref(),
            name: &each.name,
            kind: if each.is_object { "object" } else { "value" },
            base: each.base.as_deref(),
            property_count: each.property_count,
            line: each.line,
        });
    }
}
