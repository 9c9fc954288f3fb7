//! The rows that every node has, whatever its kind.

use gyrfalcon_dump::{russian_name, top_level};
use gyrfalcon_link::{CommonAttribute, Entity, Linker, Lookup, Object, standard_attribute_in_russian};
use gyrfalcon_schema::{
    Belonging, Issue, ReferenceKind, attribute_types, metadata, metadata_properties, object_attributes,
    predefined_items,
};

use super::declare::CommonTypes;
use super::{Node, Property, kinds};
use crate::types::Types;
use crate::{mentions, support};

pub fn link(nodes: &[Node], linker: &mut Linker) {
    let ids = linker.ids(Entity::Metadata);
    let mut supports: Vec<Option<&str>> = Vec::with_capacity(nodes.len());
    for (at, (node, &id)) in nodes.iter().zip(&ids).enumerate() {
        let inherited =
            || node.parent.filter(|_| node.kind() == "StandardAttribute").and_then(|parent| supports[parent]);
        let support = node.uuid.as_deref().map_or_else(inherited, |uuid| support::state(uuid, linker.lookup));
        supports.push(support);
        let parent_id = node.parent.map(|parent| ids[parent]).or_else(|| parent_elsewhere(node, at == 0, linker));
        linker.push(metadata::Row {
            id,
            parent_id,
            kind: node.kind(),
            name: node.name(),
            full_name: &node.full_name,
            full_name_ru: &in_russian(node),
            synonym: node.synonym.as_deref(),
            uuid: node.uuid.as_deref(),
            line: node.line,
            belonging: if node.is_adopted { Belonging::Adopted } else { Belonging::Own },
            support,
        });
        match node.kind() {
            "Predefined" => link_predefined(node, id, linker),
            _ => link_properties(id, &node.properties, linker),
        }
        link_types(node, id, linker);
        mentions::link_all(&node.mentions, &node.full_name, ReferenceKind::Property, linker);
        if node.owner().is_none() && !node.is_adopted && nodes.get(at + 1).is_some_and(Node::is_field) {
            link_common_attributes(&node.full_name, linker);
        }
        kinds::link(nodes, at, id, linker);
        admit_absent_children(node, linker);
        if node.kind() == "Configuration" && !mentions::sees_configuration(linker.lookup) {
            let detail = "the index holds no configuration that this extension fits, so what it takes from its base is not checked";
            linker.admit(Issue::NotIndexed, None, Some(&node.full_name), detail);
        }
    }
}

fn admit_absent_children(node: &Node, linker: &mut Linker) {
    for (child, line) in &node.listed {
        if own_id(child, linker.lookup).is_none() && !linker.lookup.is_unread(child) {
            linker.admit(
                Issue::NotIndexed,
                Some(*line),
                Some(child),
                "it is listed here, but the dump has no file that describes it",
            );
        }
    }
}

/// The id of an object of the root that is looking.
fn own_id(full_name: &str, lookup: &Lookup) -> Option<u32> {
    lookup.first::<Object>(&[full_name]).filter(|found| found.root == lookup.root()).map(|found| found.id)
}

fn parent_elsewhere(node: &Node, is_first: bool, linker: &mut Linker) -> Option<u32> {
    let owner = node.owner()?;
    let id = own_id(owner, linker.lookup);
    if id.is_none() && is_first && !linker.lookup.is_unread(owner) {
        linker.admit(
            Issue::NoOwner,
            None,
            Some(&node.full_name),
            &format!("the dump does not describe its owner, {owner}"),
        );
    }
    id
}

fn in_russian(node: &Node) -> String {
    let name = russian_name(&node.full_name);
    let object_kind = node.full_name.split('.').next().unwrap_or_default();
    let standard =
        (node.kind() == "StandardAttribute").then(|| standard_attribute_in_russian(object_kind, node.name())).flatten();
    standard.and_then(|russian| Some([name.strip_suffix(node.name())?, russian].concat())).unwrap_or(name)
}

fn link_properties(metadata_id: u32, properties: &[Property], linker: &mut Linker) {
    for Property { name, value, line } in properties {
        linker.push(metadata_properties::Row { metadata_id, property: name, value, line: *line });
    }
}

/// Adds properties to an object that another file describes.
pub fn link_properties_of(full_name: &str, properties: &[Property], linker: &mut Linker) {
    if let Some(id) = own_id(full_name, linker.lookup) {
        link_properties(id, properties, linker);
    }
}

fn link_predefined(node: &Node, metadata_id: u32, linker: &mut Linker) {
    let object = node.owner().unwrap_or_default();
    let is_folder = node.is("IsFolder");
    linker.push(predefined_items::Row {
        metadata_id,
        object,
        parent: node.get("Parent"),
        code: node.get("Code"),
        is_folder,
    });
}

fn link_types(node: &Node, metadata_id: u32, linker: &mut Linker) {
    let owner = node.owner().unwrap_or_default();
    let is_standard = node.kind() == "StandardAttribute";
    let recorders =
        (is_standard && node.types.is_empty()).then(|| Types::of(linker.lookup.recorder_types(owner), node.line));
    let types = recorders.as_ref().unwrap_or(&node.types);
    if node.kind() != "EventSubscription" {
        types.with_lines().for_each(|(name, _)| linker.push(attribute_types::Row { metadata_id, r#type: name }));
    }
    if !is_standard {
        types.mentions().for_each(|mention| mention.link(&node.full_name, ReferenceKind::Type, linker));
    }
    if node.is_field() {
        let (object, section) =
            owner.split_once(".TabularSection.").map_or((owner, None), |(object, name)| (object, Some(name)));
        link_attribute(metadata_id, object, section, types, linker);
    } else if let Some(value) =
        types.text().filter(|_| top_level(&node.full_name) == node.full_name && node.kind() != "EventSubscription")
    {
        linker.push(metadata_properties::Row { metadata_id, property: "Type", value: &value, line: node.line });
        link_qualifiers(metadata_id, types, node.line, linker);
    }
}

/// The qualifiers of what is no field, and so has no row of `object_attributes`.
fn link_qualifiers(metadata_id: u32, types: &Types, line: u32, linker: &mut Linker) {
    let numbers = [
        ("Length", types.string.map(|string| string.length)),
        ("Precision", types.number.map(|number| number.precision)),
        ("Scale", types.number.map(|number| number.scale)),
    ];
    let qualifiers = numbers.map(|(name, value)| (name, value.map(|value| value.to_string())));
    for (property, value) in qualifiers.into_iter().chain([("DateFractions", types.date_fractions.clone())]) {
        value.iter().for_each(|value| linker.push(metadata_properties::Row { metadata_id, property, value, line }));
    }
}

fn link_attribute(metadata_id: u32, object: &str, tabular_section: Option<&str>, types: &Types, linker: &mut Linker) {
    linker.push(object_attributes::Row {
        metadata_id,
        object,
        tabular_section,
        type_text: types.text().as_deref(),
        length: types.string.map(|string| string.length),
        precision: types.number.map(|number| number.precision),
        scale: types.number.map(|number| number.scale),
        date_fractions: types.date_fractions.as_deref(),
        is_fixed_length: types.string.map(|string| string.is_fixed),
        is_non_negative: types.number.map(|number| number.is_non_negative),
    });
}

fn link_common_attributes(object: &str, linker: &mut Linker) {
    let lookup = linker.lookup;
    for attribute in
        lookup.all::<CommonAttribute>(&[]).iter().filter(|found| lookup.has_common_attribute(object, &found.value))
    {
        let name = attribute.value.name.as_str();
        let row =
            lookup.all::<Object>(&["CommonAttribute", name]).into_iter().find(|found| found.root == attribute.root);
        if let Some((row, types)) = row.zip(lookup.first::<CommonTypes>(&[name])) {
            link_attribute(row.id, object, None, &types.value.0, linker);
        }
    }
}
