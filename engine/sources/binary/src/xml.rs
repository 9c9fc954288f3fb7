//! Writes the XML of one member, and collects what had to be left out of it.

use std::hash::{DefaultHasher, Hash, Hasher};

use quick_xml::escape::{escape, partial_escape};

use crate::braces::Value;
use crate::omission::Omission;

#[derive(Default)]
pub(crate) struct Xml {
    text: String,
    open: Vec<&'static str>,
    omissions: Vec<Omission>,
}

impl Xml {
    pub fn open(&mut self, tag: &'static str, attributes: &[(&str, &str)]) {
        self.start_tag(tag, attributes);
        self.text.push('\n');
        self.open.push(tag);
    }

    pub fn close(&mut self) {
        self.text.extend(["</", self.open.pop().unwrap_or_default(), ">\n"]);
    }

    pub fn leaf(&mut self, tag: &str, text: &str) {
        self.leaf_with(tag, &[], text);
    }

    pub fn leaf_with(&mut self, tag: &str, attributes: &[(&str, &str)], text: &str) {
        self.start_tag(tag, attributes);
        self.text.extend([&partial_escape(text), "</", tag, ">\n"]);
    }

    /// A text in several languages, given as languages and texts in turn.
    pub fn localised<'v>(&mut self, tag: &'static str, values: impl IntoIterator<Item = &'v Value<'v>>) {
        let texts: Vec<_> = values.into_iter().filter_map(Value::text).collect();
        if texts.is_empty() {
            return;
        }
        self.open(tag, &[]);
        for [language, text] in texts.as_chunks::<2>().0 {
            self.open("item", &[]);
            self.leaf("lang", language);
            self.leaf("content", text);
            self.close();
        }
        self.close();
    }

    pub fn omit(&mut self, omission: Omission) {
        if self.omissions.last() != Some(&omission) {
            self.omissions.push(omission);
        }
    }

    /// Closes what is open. The omissions leave a mark in the bytes, so that an update sees a change in them alone.
    pub fn finish(mut self) -> (Vec<u8>, Vec<Omission>) {
        if !self.omissions.is_empty() {
            let mut hasher = DefaultHasher::new();
            self.omissions.hash(&mut hasher);
            self.text.push_str(&format!("<!-- {} -->\n", hasher.finish()));
        }
        while !self.open.is_empty() {
            self.close();
        }
        (self.text.into_bytes(), self.omissions)
    }

    fn start_tag(&mut self, tag: &str, attributes: &[(&str, &str)]) {
        self.text.extend(["<", tag]);
        for (name, value) in attributes {
            self.text.extend([" ", name, "=\"", &escape(*value), "\""]);
        }
        self.text.push('>');
    }
}
