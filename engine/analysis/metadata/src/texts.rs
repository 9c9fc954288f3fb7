//! Texts for people, which come in several languages, and texts in the query language.

use gyrfalcon_dump::xml::Element;
use gyrfalcon_text::Lines;
use serde::{Deserialize, Serialize};

/// Whether an element holds text in a language: Designer's list of `item`s, or one of EDT's `key` and `value`.
pub fn is_localised(element: Element) -> bool {
    element
        .children()
        .next()
        .is_some_and(|first| first.name() == "key" || first.name() == "item" && first.child("lang").is_some())
}

/// The text of a parent's property, in any case of its name: in Russian if there is that, or else in the first language.
pub fn localised(parent: Element, name: &str) -> Option<String> {
    let mut first = None;
    for property in parent.children().filter(|child| child.name().eq_ignore_ascii_case(name)) {
        for version in property.all("item").chain([property]) {
            let text =
                version.child_text("content").or_else(|| version.child_text("value")).or_else(|| trimmed(version));
            if text.is_some() && version.child_text("lang").or_else(|| version.child_text("key")) == Some("ru") {
                return text.map(plain);
            }
            first = first.or(text);
        }
    }
    first.map(plain)
}

/// An element's text, unless it is blank.
pub fn trimmed(element: Element<'_>) -> Option<&str> {
    Some(element.text().trim()).filter(|text| !text.is_empty())
}

/// The trimmed text of the first child with one of the names.
pub fn either<'d>(parent: Element<'d>, names: &[&str]) -> Option<&'d str> {
    parent.children().find(|child| names.contains(&child.name())).and_then(trimmed)
}

/// EDT writes the carriage returns of a text as character references.
pub fn plain(text: &str) -> String {
    if text.contains('\r') { text.replace('\r', "") } else { text.to_owned() }
}

/// A name without its namespace prefix.
pub fn unprefixed(name: &str) -> &str {
    name.rsplit_once(':').map_or(name, |(_, local)| local)
}

/// EDT's name of a property as Designer's.
pub fn capitalised(name: &str) -> String {
    let length = if name.starts_with("http") || name.starts_with("xdto") { 4 } else { 1 };
    name.split_at_checked(length).map_or_else(|| name.to_owned(), |(head, rest)| head.to_ascii_uppercase() + rest)
}

/// A text of many lines, with the line where it starts.
#[derive(Clone, Serialize, Deserialize)]
pub struct Passage {
    pub text: String,
    pub line: u32,
}

impl Passage {
    pub fn read(element: Element) -> Option<Self> {
        trimmed(element).map(|_| Self { text: plain(element.text()), line: element.line() })
    }

    /// Gives the file's line for an offset in the text.
    pub fn lines(&self) -> impl Fn(usize) -> u32 {
        let lines = Lines::new(&self.text);
        move |offset| self.line + lines.line(offset as u32) - 1
    }
}
