//! What differs between two versions of an object's description.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use gyrfalcon_dump::Kind;
use gyrfalcon_dump::xml::{Document, Element};

/// What people read, and no code depends on.
const WORDING: [&str; 6] = ["Synonym", "Comment", "ToolTip", "Explanation", "Title", "Help"];

/// Whatever the old version has and the new one changes or lacks, as what follows the object's full name:
/// `.Attribute.Наценка`, or nothing for the object's own properties. A version that does not parse changes everything.
pub fn changed(old: &str, new: Option<&str>) -> Vec<String> {
    let (Some(old), Some(new)) = (hashes(old), new.and_then(hashes)) else { return vec![String::new()] };
    old.into_iter().filter(|(name, hash)| new.get(name) != Some(hash)).map(|(name, _)| name).collect()
}

/// A hash of each element's own properties, by what follows the object's full name.
fn hashes(text: &str) -> Option<BTreeMap<String, u64>> {
    let document = Document::parse(text).ok()?;
    let mut all = BTreeMap::new();
    let top = document.root();
    add(if top.name() == "MetaDataObject" { top.children().next()? } else { top }, String::new(), &mut all);
    Some(all)
}

fn add(element: Element, name: String, all: &mut BTreeMap<String, u64>) {
    let mut hasher = DefaultHasher::new();
    let children = element.children().filter(|child| child.name() != "ChildObjects");
    for child in children.chain(element.all("ChildObjects").flat_map(Element::children).filter(|it| !it.is_leaf())) {
        match own_name(child) {
            Some(own) => add(child, format!("{name}.{own}"), all),
            None => hash(child, &mut hasher),
        }
    }
    all.insert(name, hasher.finish());
}

/// `Attribute.Наценка`, if the element describes something under the object.
fn own_name(element: Element) -> Option<String> {
    let kind = Kind::named(element.name()).or_else(|| Kind::of_collection(element.name()))?;
    let name = element.find(&["Properties", "Name"]).or_else(|| element.child("name"))?;
    Some(format!("{}.{}", kind.name, name.text().trim()))
}

fn hash(element: Element, hasher: &mut DefaultHasher) {
    if !WORDING.iter().any(|word| word.eq_ignore_ascii_case(element.name())) {
        (element.name(), element.text().trim()).hash(hasher);
        element.children().for_each(|child| hash(child, hasher));
    }
}
