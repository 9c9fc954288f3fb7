//! XML as a tree of elements known by their local names, so that namespace prefixes change nothing.
//!
//! Only the five predefined entities and character references are expanded; a DTD is never read.

use std::borrow::Cow;

use gyrfalcon_schema::Issue;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;

use crate::Gap;

/// The deepest nesting of elements that is read.
pub const MAX_DEPTH: usize = 256;

/// Elements in one array, each followed by its descendants.
pub struct Document<'t> {
    entries: Vec<Entry<'t>>,
}

struct Entry<'t> {
    name: &'t str,
    attributes: &'t str,
    text: Cow<'t, str>,
    line: u32,
    /// The element and its descendants.
    size: u32,
}

impl<'t> Document<'t> {
    /// Parses decoded text.
    pub fn parse(text: &'t str) -> Result<Self, Gap> {
        Self::parse_elements(text).map_err(|gap| explained(text).unwrap_or(gap))
    }

    fn parse_elements(text: &'t str) -> Result<Self, Gap> {
        let mut reader = Reader::from_str(text);
        let mut entries = Vec::<Entry>::with_capacity(text.len() / 64);
        let mut open = Vec::<usize>::new();
        let mut line = 1;
        let mut counted = 0;
        loop {
            let mut start = reader.buffer_position() as usize;
            // Text is kept only in an element without children, so elsewhere blanks need no event of their own.
            let is_in_leaf = open.last().is_some_and(|&at| at + 1 == entries.len());
            reader.config_mut().trim_text_start = !is_in_leaf;
            if !is_in_leaf {
                let rest = text.as_bytes().get(start..).unwrap_or_default();
                start += rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r')).count();
            }
            let event = reader.read_event();
            let mut line_here = || {
                line +=
                    memchr::memchr_iter(b'\n', text.as_bytes().get(counted..start).unwrap_or_default()).count() as u32;
                counted = start;
                line
            };
            let broken = |line, cause: &dyn std::fmt::Display| Gap {
                issue: Issue::ParseError,
                line: Some(line),
                detail: format!("the XML is broken, so nothing in it is indexed: {cause}"),
            };
            let content = match event {
                Err(cause) => return Err(broken(line_here(), &cause)),
                Ok(ref event @ (Event::Start(ref tag) | Event::Empty(ref tag))) => {
                    let raw = text.get(start + 1..start + 1 + tag.len()).unwrap_or_default();
                    let (name, attributes) =
                        raw.split_at_checked(raw.len().saturating_sub(tag.attributes_raw().len())).unwrap_or_default();
                    if name.starts_with('<') || open.is_empty() && !entries.is_empty() {
                        return Err(broken(line_here(), &"a tag is out of place"));
                    }
                    if open.len() >= MAX_DEPTH {
                        return Err(broken(line_here(), &format!("elements are nested over {MAX_DEPTH} deep")));
                    }
                    if let Some(&parent) = open.last() {
                        entries[parent].text = Cow::Borrowed("");
                    }
                    open.extend(matches!(event, Event::Start(_)).then_some(entries.len()));
                    entries.push(Entry {
                        name: local(name),
                        attributes,
                        text: Cow::Borrowed(""),
                        line: line_here(),
                        size: 1,
                    });
                    continue;
                }
                Ok(Event::End(_)) => {
                    if let Some(at) = open.pop() {
                        entries[at].size = (entries.len() - at) as u32;
                    }
                    continue;
                }
                Ok(Event::Eof) if entries.is_empty() => return Err(broken(1, &"it has no element")),
                Ok(Event::Eof) if !open.is_empty() => return Err(broken(line_here(), &"it is cut short")),
                Ok(Event::Eof) => return Ok(Self { entries }),
                Ok(Event::Text(content)) => content.into_inner(),
                Ok(Event::CData(content)) => content.into_inner(),
                Ok(Event::GeneralRef(_)) => {
                    expanded(text.get(start..reader.buffer_position() as usize).unwrap_or_default())
                }
                Ok(_) => continue,
            };
            if let Some(leaf) = entries.last_mut().filter(|_| is_in_leaf) {
                leaf.text += content;
            }
        }
    }

    pub fn root(&self) -> Element<'_> {
        Element { entries: &self.entries[..self.entries[0].size as usize] }
    }
}

/// A plainer cause of a failure than the parser's own.
fn explained(text: &str) -> Option<Gap> {
    let (line, detail) = match text.lines().position(|line| line.starts_with("<<<<<<<")) {
        Some(at) => {
            (at as u32 + 1, "the file has merge-conflict marks, so nothing in it is indexed; resolve the conflict")
        }
        None if text.trim().is_empty() => (1, "the file is empty; dump the object again"),
        None => return None,
    };
    Some(Gap { issue: Issue::ParseError, line: Some(line), detail: detail.to_owned() })
}

fn local(name: &str) -> &str {
    name.bytes().position(|byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
}

/// An entity that is not predefined stays as written.
fn expanded(text: &str) -> Cow<'_, str> {
    unescape(text).unwrap_or(Cow::Borrowed(text))
}

#[derive(Clone, Copy)]
pub struct Element<'d> {
    /// Its own entry, then its descendants'.
    entries: &'d [Entry<'d>],
}

impl<'d> Element<'d> {
    /// The name without its prefix.
    pub fn name(self) -> &'d str {
        self.entries[0].name
    }

    /// The line of its start tag.
    pub fn line(self) -> u32 {
        self.entries[0].line
    }

    /// Its text as written, blanks included. Empty if it has children.
    pub fn text(self) -> &'d str {
        &self.entries[0].text
    }

    /// An attribute, by its name without a prefix.
    pub fn attribute(self, name: &str) -> Option<Cow<'d, str>> {
        self.attributes().find(|(each, _)| *each == name).map(|(_, value)| value)
    }

    /// Every attribute, by its name without a prefix. Declarations of namespaces are left out.
    pub fn attributes(self) -> impl Iterator<Item = (&'d str, Cow<'d, str>)> {
        let mut attributes = Attributes::new(self.entries[0].attributes, 0);
        attributes.with_checks(false);
        attributes.map_while(Result::ok).filter(|each| !each.key.0.starts_with("xmlns")).map(|each| {
            let value = match each.value {
                Cow::Borrowed(value) => expanded(value),
                owned => owned,
            };
            (local(each.key.0), value)
        })
    }

    pub fn is_leaf(self) -> bool {
        self.entries.len() == 1
    }

    pub fn children(self) -> impl Iterator<Item = Element<'d>> + Clone {
        let mut rest = &self.entries[1..];
        std::iter::from_fn(move || rest.split_off(..rest.first()?.size as usize).map(|entries| Element { entries }))
    }

    /// Every element below this one, in the order of the text.
    pub fn descendants(self) -> impl Iterator<Item = Element<'d>> {
        (1..self.entries.len())
            .map(move |at| Element { entries: &self.entries[at..at + self.entries[at].size as usize] })
    }

    /// The children with a name.
    pub fn all(self, name: &str) -> impl Iterator<Item = Element<'d>> + Clone {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn child(self, name: &str) -> Option<Element<'d>> {
        self.all(name).next()
    }

    /// The element at the end of a path of first children.
    pub fn find(self, path: &[&str]) -> Option<Element<'d>> {
        path.iter().try_fold(self, |element, name| element.child(name))
    }

    /// A child's trimmed text, unless it is empty.
    pub fn child_text(self, name: &str) -> Option<&'d str> {
        Some(self.child(name)?.text().trim()).filter(|text| !text.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prefixes_are_ignored_and_only_predefined_entities_expand() {
        let text =
            "<!DOCTYPE a [<!ENTITY e \"x\">]>\n<p:a q:id='1&amp;2'>\n<b/><c>&lt;&#1071;&e;<![CDATA[&]]></c></p:a>";
        let document = Document::parse(text).unwrap();
        let root = document.root();
        assert_eq!((root.name(), root.attribute("id").as_deref()), ("a", Some("1&2")));
        assert_eq!((root.child_text("c"), root.child("c").unwrap().line()), (Some("<Я&e;&"), 3));
    }

    #[test]
    fn broken_documents_are_gaps() {
        for text in ["", "plain text", "<a><b></a>", "<a><b>", &"<a>".repeat(1000)] {
            assert!(Document::parse(text).is_err(), "{text}");
        }
    }
}
