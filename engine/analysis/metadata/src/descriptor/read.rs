//! The tree of nodes in a descriptor or a list of predefined items.

use gyrfalcon_dump::xml::Element;
use gyrfalcon_dump::{Gap, Kind, singular};
use gyrfalcon_link::Declarations;
use gyrfalcon_schema::Issue;

use super::{Node, Property, declare, defaults, properties, standard};
use crate::texts::{capitalised, either, localised, trimmed};
use crate::types::Types;

/// Reads a descriptor. `path_name` is the full name that its path gives; its own kind and name replace the last pair.
pub fn read(top: Element, path_name: &str, declarations: &mut Declarations) -> Result<Vec<Node>, Gap> {
    let object = if top.name() == "MetaDataObject" {
        top.children().next()
    } else {
        Some(top).filter(|top| top.child("name").is_some())
    };
    let mut reader = Reader::default();
    if let Some(object) = object {
        reader.add(object, object.name(), path_name.rsplitn(3, '.').nth(2), None);
    }
    if reader.nodes.is_empty() {
        return Err(Gap::new(Issue::ParseError, "the XML describes no named metadata object"));
    }
    declare::declare(&reader.nodes, declarations);
    object.into_iter().for_each(|object| declare::generated_types(object, &reader.nodes[0], declarations));
    Ok(reader.nodes)
}

/// Reads Designer's `Predefined.xml`.
pub fn read_predefined(top: Element, owner: &str, declarations: &mut Declarations) -> Vec<Node> {
    let mut reader = Reader::default();
    reader.add_predefined(top, owner, None, None);
    declare::declare(&reader.nodes, declarations);
    reader.nodes
}

#[derive(Default)]
struct Reader {
    nodes: Vec<Node>,
}

impl Reader {
    fn add(&mut self, element: Element, kind: &str, owner: Option<&str>, parent: Option<usize>) {
        let (holder, is_edt) = element.child("Properties").map_or((element, true), |properties| (properties, false));
        let Some(name) = either(holder, &["Name", "name"]) else { return };
        let full_name = owner.map_or_else(|| [kind, name].join("."), |owner| [owner, kind, name].join("."));
        let mut node = Node {
            full_name: full_name.clone(),
            parent,
            synonym: localised(holder, "Synonym"),
            uuid: element.attribute("uuid").map(Into::into),
            line: element.line(),
            is_adopted: either(holder, &["ObjectBelonging", "objectBelonging"]) == Some("Adopted"),
            ..Node::default()
        };
        properties::read(&mut node, holder, |child| is_edt && inline_kind(child).is_some());
        defaults::settle(&mut node, is_edt);
        node.properties.extend(other_synonyms(holder, node.synonym.as_deref()));
        node.listed = listed(element, &node);
        let at = self.nodes.len();
        let standard = standard::attributes(&node, at, holder);
        self.nodes.push(node);
        self.nodes.extend(standard);

        // What a configuration holds is top-level: EDT describes languages inside it.
        let (owner, parent) = if kind == "Configuration" { (None, None) } else { (Some(full_name.as_str()), Some(at)) };
        for child in element.all("ChildObjects").flat_map(Element::children).filter(|child| !child.is_leaf()) {
            self.add(child, child.name(), owner, parent);
        }
        for child in element.children().filter(|_| is_edt) {
            match inline_kind(child) {
                Some(kind) => self.add(child, &kind, owner, parent),
                None if child.name() == "predefined" => self.add_predefined(child, &full_name, parent, None),
                None => {}
            }
        }
    }

    fn add_predefined(&mut self, list: Element, owner: &str, parent: Option<usize>, folder: Option<&str>) {
        for item in list.children() {
            let name = either(item, &["Name", "name"])
                .filter(|_| matches!(item.name(), "Item" | "items" | "content" | "childItems"));
            if let Some(name) = name {
                self.nodes.push(Node { parent, ..predefined(item, owner, name, folder) });
                self.add_predefined(item, owner, parent, Some(name));
            } else if item.name() == "ChildItems" {
                self.add_predefined(item, owner, parent, folder);
            }
        }
    }
}

/// The synonyms that `metadata` does not show, as properties: `Synonym.en`.
fn other_synonyms(holder: Element, shown: Option<&str>) -> Vec<Property> {
    let versions = holder.all("Synonym").flat_map(Element::children).chain(holder.all("synonym"));
    let property = |version: Element| {
        let text = either(version, &["content", "value"]).filter(|text| Some(*text) != shown)?;
        Some(Property {
            name: format!("Synonym.{}", either(version, &["lang", "key"])?),
            value: text.to_owned(),
            line: version.line(),
        })
    };
    versions.filter_map(property).collect()
}

/// The children that an element only names.
fn listed(element: Element, node: &Node) -> Vec<(String, u32)> {
    let is_configuration = node.kind() == "Configuration";
    let below = |kind: &str, name: &str| {
        if is_configuration { [kind, name].join(".") } else { [&node.full_name, kind, name].join(".") }
    };
    let in_designer = |child: Element| Some((below(child.name(), trimmed(child)?), child.line()));
    let in_edt = |child: Element| {
        let is_list = matches!(child.name(), "subsystems" | "tables" | "cubes" | "dimensionTables");
        let name =
            trimmed(child).filter(|_| is_list || is_configuration && Kind::of_collection(child.name()).is_some())?;
        Some((if name.contains('.') { name.to_owned() } else { below("Subsystem", name) }, child.line()))
    };
    element
        .all("ChildObjects")
        .flat_map(Element::children)
        .filter_map(in_designer)
        .chain(element.children().filter_map(in_edt))
        .collect()
}

fn predefined(item: Element, owner: &str, name: &str, folder: Option<&str>) -> Node {
    let code = either(item, &["Code", "code"]).or_else(|| item.child("code")?.child_text("value"));
    let facts = [("Code", code), ("Parent", folder), ("IsFolder", either(item, &["IsFolder", "isFolder"]))];
    let property = |(name, value): (&str, Option<&str>)| {
        Some(Property { name: name.to_owned(), value: value?.to_owned(), line: item.line() })
    };
    Node {
        full_name: [owner, "Predefined", name].join("."),
        synonym: either(item, &["Description", "description"]).map(str::to_owned),
        uuid: item.attribute("id").map(Into::into),
        line: item.line(),
        is_adopted: either(item, &["ExtensionState"]).is_some_and(|state| state.starts_with("Adopted"))
            || item.child("extension").is_some(),
        types: item.child("Type").or_else(|| item.child("type")).map(Types::read).unwrap_or_default(),
        properties: facts.into_iter().filter_map(property).collect(),
        ..Node::default()
    }
}

/// The kind of the node that a child of an EDT element describes, if it does.
fn inline_kind(child: Element) -> Option<String> {
    child.child("name")?;
    match (child.name(), Kind::of_collection(child.name())) {
        ("standardAttributes", _) => None,
        ("tableFields", _) => Some("Field".to_owned()),
        (_, Some(kind)) => Some(kind.name.to_owned()),
        (other, None) => child.attribute("uuid").and_then(|_| singular(&capitalised(other))),
    }
}
