//! What a file's nodes tell other files.

use std::collections::BTreeMap;

use gyrfalcon_dump::ordinary::short_id;
use gyrfalcon_dump::xml::Element;
use gyrfalcon_link::code::Subscribed;
use gyrfalcon_link::{
    CommonAttribute, CommonAttributeUse, CommonModuleFlags, Declaration, Declarations, Entity, Field, GeneratedType,
    GlobalModule, MemberNames, Object, Recorder, Runtime, ValueTypes,
};
use gyrfalcon_link::{NamedField, object_of_type};
use gyrfalcon_query::TableSetting;
use serde::{Deserialize, Serialize};

use super::{Node, standard};
use crate::report_schema::SchemaTemplate;
use crate::types::Types;

/// A common attribute's types with their qualifiers, under its name.
#[derive(Serialize, Deserialize)]
pub struct CommonTypes(pub Types);

impl Declaration for CommonTypes {
    const SPACE: &str = "common attribute types";
}

pub fn declare(nodes: &[Node], declarations: &mut Declarations) {
    let mut members = BTreeMap::<&str, MemberNames>::new();
    for node in nodes {
        let kind = node.kind();
        let name = node.name();
        let object = Object { name: name.to_owned(), is_adopted: node.is_adopted };
        declarations.declare_entity(Entity::Metadata, &[&node.full_name], &object);
        match node.owner() {
            Some(owner) if node.is_field() || kind == "TabularSection" => {
                declarations.declare(&[owner, name], &Field { kind: kind.to_owned(), types: node.types.names() });
                if kind != "StandardAttribute" {
                    declare_by_name(node, owner, declarations);
                    let names = members.entry(owner).or_default();
                    names.fields.push(name.to_owned());
                    names.short_ids.push(node.uuid.as_deref().and_then(short_id).unwrap_or_default());
                }
            }
            Some(owner) if matches!(kind, "EnumValue" | "Predefined") => {
                members.entry(owner).or_default().values.push(name.to_owned())
            }
            _ => declare_by_kind(node, declarations),
        }
        for property in TableSetting::names_for(&node.full_name).iter().filter(|_| !node.is_adopted) {
            let value = node.get(property).unwrap_or_default().to_owned();
            declarations.declare(&[&node.full_name, property], &TableSetting(value));
        }
        if node.is_adopted {
            // Without its base, an extension cannot tell which of them the object has.
            for (name, types) in standard::possible(node) {
                declarations.declare(&[&node.full_name, name], &Field { kind: "StandardAttribute".to_owned(), types });
            }
        }
    }
    members.iter().for_each(|(owner, names)| declarations.declare(&[owner], names));
}

fn declare_by_name(field: &Node, owner: &str, declarations: &mut Declarations) {
    let referent = match &field.types.names()[..] {
        [only] if only.contains("Ref.") => object_of_type(only),
        _ => None,
    };
    if !field.is_adopted {
        declarations.declare(&[field.name()], &NamedField { owner: owner.to_owned(), referent });
    }
}

fn declare_by_kind(node: &Node, declarations: &mut Declarations) {
    if node.owner().is_none() && !node.types.is_empty() && node.kind() != "EventSubscription" {
        declarations.declare(&[&node.full_name], &ValueTypes(node.types.names()));
    }
    match node.kind() {
        "CommonModule" if !node.is_adopted || node.properties.iter().any(|property| property.value == "true") => {
            declarations.declare(&[node.name()], &module_flags(node));
            if node.is("Global") {
                declarations.declare(&[], &GlobalModule(node.name().to_owned()));
            }
        }
        "Document" => {
            node.all("RegisterRecords")
                .for_each(|register| declarations.declare(&[&register.value], &Recorder(node.full_name.clone())));
        }
        "Configuration" if !node.is_adopted => {
            let versions = ["CompatibilityMode", "ConfigurationExtensionCompatibilityMode"].map(|name| node.get(name));
            let is_newer = versions.into_iter().flatten().any(|text| version(text).gt(Runtime::KNOWN_VERSION));
            let is_ordinary = node.get("DefaultRunMode") == Some("OrdinaryApplication");
            if is_newer || is_ordinary {
                declarations.declare(&[], &Runtime { is_ordinary, is_newer });
            }
        }
        "EventSubscription" => {
            if let Some((handler, event)) = node.get("Handler").zip(node.get("Event")) {
                let subscribed = Subscribed { event: event.to_owned(), sources: node.types.names() };
                declarations.declare(&[handler.strip_prefix("CommonModule.").unwrap_or(handler)], &subscribed);
            }
        }
        "CommonAttribute" => declare_common_attribute(node, declarations),
        "Template" | "CommonTemplate" if node.get("TemplateType") == Some("DataCompositionSchema") => {
            declarations.declare(&[&node.full_name], &SchemaTemplate);
        }
        _ => {}
    }
}

/// The numbers in `Version8_3_24` or `8.3.24`.
fn version(text: &str) -> impl Iterator<Item = u32> {
    text.trim_start_matches("Version").split(['_', '.']).map_while(|number| number.parse().ok())
}

/// Ordinary forms name the types of their attributes by these ids.
pub fn generated_types(object: Element, node: &Node, declarations: &mut Declarations) {
    for each in object.all("InternalInfo").chain(object.all("producedTypes")).flat_map(Element::children) {
        let category = each.attribute("category");
        let generated = match category.as_deref().unwrap_or(each.name()) {
            "Object" | "objectType" => GeneratedType::Object,
            "RecordSet" | "recordSetType" => GeneratedType::RecordSet,
            "RecordManager" | "recordManagerType" => GeneratedType::RecordManager,
            "List" | "listType" => GeneratedType::List,
            _ => continue,
        };
        if let Some(id) = each.attribute("typeId").as_deref().or(each.child_text("TypeId")) {
            declarations.declare(&[id], &generated(node.full_name.clone()));
        }
    }
}

fn declare_common_attribute(node: &Node, declarations: &mut Declarations) {
    let name = node.name();
    if !node.is_adopted {
        let is_automatic = node.get("AutoUse") == Some("Use");
        let attribute = CommonAttribute { name: name.to_owned(), types: node.types.names(), is_automatic };
        declarations.declare(&[name], &attribute);
        declarations.declare(&[], &attribute);
        let names = node.types.names.iter().map(|(name, _)| (name.clone(), 0)).collect();
        declarations.declare(&[name], &CommonTypes(Types { names, ..node.types.clone() }));
    }
    for item in &node.content {
        if let Some(setting @ ("Use" | "DontUse")) = item.setting.as_deref() {
            declarations.declare(&[&item.object, name], &CommonAttributeUse(setting == "Use"));
        }
    }
}

pub fn module_flags(node: &Node) -> CommonModuleFlags {
    CommonModuleFlags {
        is_global: node.is("Global"),
        client: node.is("ClientManagedApplication"),
        ordinary_client: node.is("ClientOrdinaryApplication"),
        server: node.is("Server"),
        external_connection: node.is("ExternalConnection"),
        server_call: node.is("ServerCall"),
        is_privileged: node.is("Privileged"),
    }
}
