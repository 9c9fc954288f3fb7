//! A node's properties, under Designer's names.

use gyrfalcon_dump::Kind;
use gyrfalcon_dump::xml::Element;

use super::{Listed, Node, Property};
use crate::mentions::Mention;
use crate::texts::{capitalised, is_localised, localised, plain, trimmed, unprefixed};
use crate::types::Types;

/// What has a column of its own, belongs to a format, or only lists the files of children.
#[rustfmt::skip]
const NOT_PROPERTIES: &[&str] = &[
    "Name", "Synonym", "ObjectBelonging", "ExtendedConfigurationObject", "ProducedTypes", "ContainedObjects", "Help",
    "Subsystems", "ParentSubsystem", "Tables", "Cubes", "DimensionTables", "ParentCube", "ParentDataSource",
    "UsedMobileApplicationFunctionalities", "RequiredMobileApplicationPermissions", "RequiredMobileApplicationPermissions8315",
    "AllowedIncomingShareRequestTypes",
];

/// Properties whose text is free, however much it looks like a full name.
#[rustfmt::skip]
const FREE_TEXT: &[&str] = &[
    "Comment", "Description", "Key", "Mask", "Namespace", "RootURL", "Template", "Vendor", "Version", "DescriptorFileName",
    "NameInDataSource", "ExpressionInDataSource", "ExternalIntegrationServiceChannelName", "DefaultStyle",
];

/// What an extension may add to in an adopted object without saying so.
const ADDED_TO: &[&str] = &[
    "extension",
    "comment",
    "content",
    "type",
    "source",
    "registerRecords",
    "owners",
    "basedOn",
    "registeredDocuments",
];

/// Reads the children of the element that holds a node's properties, but for those that are nodes themselves.
pub fn read(node: &mut Node, holder: Element, is_node: impl Fn(Element) -> bool) {
    let is_configuration = node.kind() == "Configuration";
    // EDT copies every property of an adopted object, and lists apart those that the extension controls.
    let controlled = holder.child("extension").filter(|_| node.is_adopted && !is_configuration);
    let is_copy = |name| controlled.is_some_and(|list| list.child(name).is_none()) && !ADDED_TO.contains(&name);
    for element in holder.children().filter(|element| !is_copy(element.name())) {
        if element.is_leaf() && element.text().is_empty() || is_node(element) {
            continue;
        }
        let name = capitalised(element.name());
        let lists_objects = is_configuration && Kind::of_collection(&name).is_some();
        if !lists_objects && !NOT_PROPERTIES.contains(&name.as_str()) {
            read_one(node, holder, element, name);
        }
    }
}

fn read_one(node: &mut Node, holder: Element, element: Element, name: String) {
    let line = element.line();
    match name.as_str() {
        "Type" | "Source" if !element.is_leaf() => node.types = Types::read(element),
        "CommandParameterType" => {
            let types = Types::read(element);
            node.mentions.extend(types.mentions());
            types.with_lines().for_each(|(value, line)| push(node, &name, value, line));
        }
        // EDT's block of an extension reuses the names of properties for their states.
        "Extension" => {
            let types = element.all("typeExtension").map(Types::read).find(|types| !types.is_empty());
            node.types = types.unwrap_or_else(|| std::mem::take(&mut node.types));
        }
        // Each format has its own way to write a colour, a font or a border.
        "Value" if node.kind() == "StyleItem" => mention_all(node, element),
        "Predefined" if !element.is_leaf() => {}
        "Content" if node.kind() != "FilterCriterion" => match Listed::read(element) {
            Some(item) => node.content.push(item),
            None => node.content.extend(element.children().filter_map(Listed::read)),
        },
        "XDTOReturningValueType" | "XDTOValueType" => {
            push(node, &name, element.child_text("name").unwrap_or_else(|| unprefixed(element.text().trim())), line);
        }
        _ if is_localised(element) => {
            if node.get(&name).is_none() {
                push(node, &name, &localised(holder, element.name()).unwrap_or_default(), line);
            }
        }
        _ => {
            values(element, &name).into_iter().for_each(|value| push(node, &name, value.text(), value.line()));
            if !FREE_TEXT.contains(&name.as_str()) {
                mention_all(node, element);
            }
        }
    }
}

/// The elements that hold a plain property's value, or each item of a list.
fn values<'d>(element: Element<'d>, name: &str) -> Vec<Element<'d>> {
    let is_item =
        |child: Element| child.is_leaf() && matches!(child.name(), "Item" | "Field" | "Object" | "Value" | "value");
    match name {
        _ if element.is_leaf() => vec![element],
        "Picture" => element.children().filter(|child| matches!(child.name(), "Ref" | "picture")).collect(),
        "XDTOPackages" => element.descendants().filter(|child| matches!(child.name(), "Value" | "value")).collect(),
        _ if element.children().all(is_item) => element.children().collect(),
        _ => Vec::new(),
    }
}

fn push(node: &mut Node, name: &str, value: &str, line: u32) {
    let value = match (name, value.trim()) {
        (_, "") => return,
        ("UsePurposes", "PersonalComputer") => "PlatformApplication".to_owned(),
        ("UsePurposes", "MobileDevice") => "MobilePlatformApplication".to_owned(),
        (_, version) if name.ends_with("CompatibilityMode") && version.starts_with("8.") => {
            format!("Version{}", version.replace('.', "_"))
        }
        (_, value) => plain(value),
    };
    node.properties.push(Property { name: name.to_owned(), value, line });
}

fn mention_all(node: &mut Node, property: Element) {
    // A choice parameter's name, such as `Filter.Owner`, is a path among the chosen object's fields.
    let is_text = |element: &Element| matches!(element.name(), "Name" | "name" | "content" | "Comment" | "comment");
    for element in [property].into_iter().chain(property.descendants()) {
        if element.name().starts_with("Characteristic") {
            node.mentions.extend(element.attribute("from").and_then(|from| Mention::if_name(&from, element.line())));
        }
        if trimmed(element).is_some() && (element.line() == property.line() || !is_text(&element)) {
            node.mentions.extend(Mention::in_text(element));
        }
    }
}
