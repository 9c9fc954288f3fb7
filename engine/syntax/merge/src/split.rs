//! A module as its methods, and the frame that is left when each is replaced by one line.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use gyrfalcon_bsl::{Outline, parse};
use gyrfalcon_text::fold;

/// Begins the line that stands for a method in a frame. Decoded text never holds it.
const STAND_IN: char = '\0';

pub(crate) struct SplitModule<'t> {
    pub frame: String,
    /// By the line that stands for each.
    pub methods: HashMap<String, MethodText<'t>>,
}

pub(crate) struct MethodText<'t> {
    pub name: String,
    /// Whole lines, from the comment above it to its closing keyword.
    pub text: &'t str,
}

impl<'t> SplitModule<'t> {
    pub fn new(text: &'t str) -> Self {
        let syntax = parse(text);
        let mut frame = String::new();
        let mut methods = HashMap::new();
        let mut namesakes = HashMap::<String, usize>::new();
        let mut copied = 0;
        for method in Outline::new(&syntax, text).methods {
            let span = method.span();
            let start = method.doc.map_or(span.start, |doc| doc.start.min(span.start));
            let lines = whole_lines(text, start as usize..span.end as usize);
            // A second header of one body, or a method that shares a line, stays with the method before it.
            if lines.start < copied {
                continue;
            }
            // Both branches of an `#Если` may define a name, so namesakes are numbered.
            let name = fold(method.name);
            let number = namesakes.entry(name.clone()).or_default();
            *number += 1;
            let stand_in = format!("{STAND_IN}{name} {number}\n");
            frame.push_str(&text[copied..lines.start]);
            frame.push_str(&stand_in);
            copied = lines.end;
            methods.insert(stand_in, MethodText { name: method.name.to_owned(), text: &text[lines] });
        }
        frame.push_str(&text[copied..]);
        Self { frame, methods }
    }

    pub fn stand_ins(&self) -> impl Iterator<Item = &str> {
        stand_ins(&self.frame)
    }

    pub fn text_of(&self, stand_in: &str) -> &'t str {
        self.methods.get(stand_in).map_or("", |method| method.text)
    }

    pub fn names(&self) -> HashSet<&str> {
        self.stand_ins().collect()
    }
}

pub(crate) fn is_stand_in(line: &str) -> bool {
    line.starts_with(STAND_IN)
}

pub(crate) fn stand_ins(frame: &str) -> impl Iterator<Item = &str> {
    frame.split_inclusive('\n').filter(|line| is_stand_in(line))
}

/// Widens a range to the lines that it touches.
pub(crate) fn whole_lines(text: &str, range: Range<usize>) -> Range<usize> {
    let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[range.end..].find('\n').map_or(text.len(), |at| range.end + at + 1);
    start..end
}

pub(crate) fn parses(text: &str) -> bool {
    parse(text).errors.is_empty()
}
