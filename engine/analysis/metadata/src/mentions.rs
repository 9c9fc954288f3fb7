//! Full names written in XML, and the rows of `metadata_references` that they give.

use gyrfalcon_dump::xml::Element;
use gyrfalcon_dump::{Kind, top_level};
use gyrfalcon_link::{Linker, Lookup, Object};
use gyrfalcon_schema::{ReferenceAccess, ReferenceKind, RootKind, metadata_references};
use serde::{Deserialize, Serialize};

/// A text that names metadata, perhaps with something after the name: `Catalog.X.EmptyRef`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Mention {
    written: String,
    line: u32,
    /// Whether the text can be nothing but a name, so that not finding it is a fault.
    is_name: bool,
}

impl Mention {
    /// A place where only a full name can stand.
    pub fn of(written: impl Into<String>, line: u32) -> Self {
        Self { written: written.into(), line, is_name: true }
    }

    /// A text that is written as full names are.
    pub fn if_name(text: &str, line: u32) -> Option<Self> {
        let text = text.trim();
        if let Some(name) =
            text.strip_prefix("style:").or_else(|| text.strip_prefix("Style.")).filter(|name| !name.is_empty())
        {
            // The platform's own colours and fonts are spelled like a configuration's.
            return Some(Self { is_name: false, ..Self::of(format!("StyleItem.{name}"), line) });
        }
        let kind = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        let is_shaped = text.starts_with(|c: char| c.is_ascii_uppercase()) && text.as_bytes().get(kind) == Some(&b'.');
        let is_platforms =
            matches!(&text[..kind], "Form" | "StdPicture" | "Item" | "Items" | "System" | "Web" | "Windows");
        (is_shaped && !is_platforms && !text.contains([' ', '\n', '/'])).then(|| Self::of(text, line))
    }

    /// An element's text if it names metadata. A value of a primitive type never does.
    pub fn in_text(element: Element) -> Option<Self> {
        let mention = Self::if_name(element.text(), element.line())?;
        let is_value = || matches!(element.name(), "Value" | "value" | "FillValue" | "TypesFilterValue");
        let is_string = || element.attribute("type").is_some_and(|name| name.ends_with("string"));
        if is_value() { (!is_string()).then(|| mention.optional()) } else { Some(mention) }
    }

    /// The same, but it gives no row unless its target exists.
    pub fn optional(self) -> Self {
        Self { is_name: false, ..self }
    }

    pub fn link(&self, referrer: &str, kind: ReferenceKind, linker: &mut Linker) {
        let Some((target, exists)) = target(&self.written, linker.lookup) else { return };
        if exists || self.is_name {
            let is_missing = !exists && is_surely_missing(&target, linker.lookup);
            Use { target: &target, referrer, kind, is_certain: true, is_missing, line: self.line }.push(linker);
        }
    }
}

pub fn link_all(mentions: &[Mention], referrer: &str, kind: ReferenceKind, linker: &mut Linker) {
    mentions.iter().for_each(|mention| mention.link(referrer, kind, linker));
}

/// A row of `metadata_references` that lies in no method.
pub struct Use<'a> {
    pub target: &'a str,
    pub referrer: &'a str,
    pub kind: ReferenceKind,
    pub is_certain: bool,
    pub is_missing: bool,
    pub line: u32,
}

impl Use<'_> {
    pub fn push(self, linker: &mut Linker) {
        let Self { target, referrer, kind, is_certain, is_missing, line } = self;
        let access = ReferenceAccess::Read;
        linker.push(metadata_references::Row {
            target,
            referrer,
            kind,
            access,
            is_certain,
            is_missing,
            method_id: None,
            line,
        });
    }
}

/// The full name that a text begins with, and whether the dump has it.
fn target(written: &str, lookup: &Lookup) -> Option<(String, bool)> {
    let exists = |name: &str| lookup.first::<Object>(&[name]).is_some();
    if exists(written) {
        return Some((written.to_owned(), true));
    }
    let parts: Vec<&str> = written.split('.').collect();
    let is_nested =
        |pair: &&[&str]| Kind::named(pair[0]).is_some_and(|kind| kind.is_element || kind.name == "Subsystem");
    let length = 2 + 2 * parts.get(2..)?.chunks_exact(2).take_while(is_nested).count();
    let name = parts[..length].join(".");
    let value = if let [_, _, item] = parts[..] { lookup.value(&name, item) } else { None };
    let found = exists(&name);
    let is_kind = || Kind::named(parts[0]).is_some_and(|kind| !kind.is_element);
    value.map(|value| (value.full_name, true)).or_else(|| (found || is_kind()).then_some((name, found)))
}

/// Whether a name that was not found cannot be somewhere that the index does not see.
pub fn is_surely_missing(target: &str, lookup: &Lookup) -> bool {
    let is_implied =
        || target.contains(".StandardAttribute.") && lookup.first::<Object>(&[top_level(target)]).is_some();
    sees_configuration(lookup) && !target.starts_with("Configuration.") && !is_implied() && !lookup.is_unread(target)
}

/// Whether the root is a configuration or has one as its base.
pub fn sees_configuration(lookup: &Lookup) -> bool {
    lookup.own_root().is_some_and(|root| root.kind == RootKind::Configuration || root.base.is_some())
}

pub fn is_extension(lookup: &Lookup) -> bool {
    lookup.own_root().is_some_and(|root| root.kind == RootKind::Extension)
}
