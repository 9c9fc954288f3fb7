//! What a language's query finds in a tree.

use std::collections::BTreeMap;
use std::ops::Range;

use tree_sitter::{Node, Query, QueryCursor, StreamingIterator, Tree};

pub(crate) type Span = Range<usize>;

pub(crate) struct Definition<'q> {
    pub kind: &'q str,
    pub span: Span,
    pub name: Span,
    /// Where its signature ends.
    pub body_start: usize,
}

/// Spans that do not overlap, as their ends under their starts.
pub(crate) type Spans = BTreeMap<usize, usize>;

#[derive(Default)]
pub(crate) struct Captures<'q> {
    pub definitions: Vec<Definition<'q>>,
    /// Words before a definition that belong to its signature: `export`.
    pub modifiers: Spans,
    pub attributes: Spans,
    pub comments: Spans,
    pub docstrings: Spans,
}

pub(crate) fn collect<'q>(query: &'q Query, tree: &Tree, text: &str) -> Captures<'q> {
    let span = |node: Node| {
        let written = text.get(node.byte_range()).unwrap_or_default();
        node.start_byte()..node.start_byte() + written.trim_end().len()
    };
    let mut found = Captures::default();
    let mut cursor = QueryCursor::new();
    let mut matches = cursor.matches(query, tree.root_node(), text.as_bytes());
    while let Some(each) = matches.next() {
        let mut definition = None;
        let mut name = None;
        let mut body = None;
        for capture in each.captures() {
            let (node, Span { start, end }) = (capture.node, span(capture.node));
            match query.capture_names()[capture.index as usize] {
                "name" => name = Some(start..end).filter(|name| !name.is_empty()),
                "body" => body = Some(node),
                "modifier" => found.modifiers.extend([(start, end)]),
                "attribute" => found.attributes.extend([(start, end)]),
                "comment" => found.comments.extend([(start, end)]),
                "docstring" => found.docstrings.extend([(start, end)]),
                helper if helper.starts_with('_') => {}
                kind => definition = Some((kind, node)),
            }
        }
        if let Some(((kind, node), name)) = definition.zip(name) {
            let body_start = body.or(node.child_by_field_name("body")).map_or(span(node).end, |body| body.start_byte());
            found.definitions.push(Definition { kind, span: span(node), name, body_start });
        }
    }
    found.definitions.sort_by_key(|each| (each.span.start, std::cmp::Reverse(each.span.end), each.name.start));
    found.definitions.dedup_by_key(|each| each.name.clone());
    found
}
