//! Copies a tree-sitter tree into our own.

use std::sync::LazyLock;

use tree_sitter::{Language, Tree};

use crate::characters::is_blank;
use crate::entry::{Entry, Kind, Span};
use crate::tree::{Problem, Syntax, SyntaxError};

/// The deepest nesting of statements and expressions that is read.
pub const MAX_DEPTH: usize = 256;

pub(crate) static LANGUAGE: LazyLock<Language> = LazyLock::new(gyrfalcon_grammar_bsl::language);

#[derive(Clone, Copy)]
enum Symbol {
    Node(Kind),
    Comment,
    Directive,
    /// Leaves no node; its children go to its parent.
    Transparent,
}

static SYMBOLS: LazyLock<Vec<Symbol>> = LazyLock::new(|| {
    let symbol = |id| match LANGUAGE.node_kind_for_id(id as u16).unwrap_or_default() {
        "comment" => Symbol::Comment,
        "directive" => Symbol::Directive,
        rule => Kind::of_rule(rule).map_or(Symbol::Transparent, Symbol::Node),
    };
    (0..LANGUAGE.node_kind_count()).map(symbol).collect()
});

/// A node whose children are being copied.
struct Open {
    /// Its place among the entries, unless it is transparent.
    entry: Option<usize>,
    is_arguments: bool,
    has_comma: bool,
    has_value: bool,
}

/// Appends the nodes of a tree that was parsed from `text[base..]`.
///
/// In a broken tree the bounds of a method mean nothing, so its children are hoisted.
pub(crate) fn append(tree: &Tree, text: &str, base: u32, syntax: &mut Syntax) {
    let is_broken = tree.root_node().has_error();
    let symbols = SYMBOLS.as_slice();
    let mut cursor = tree.walk();
    let mut open: Vec<Open> = Vec::new();
    let mut is_too_deep = false;
    loop {
        let node = cursor.node();
        let span = Span { start: base + node.start_byte() as u32, end: base + node.end_byte() as u32 };
        let mut entry = None;
        let symbol = match symbols.get(usize::from(node.kind_id())) {
            Some(Symbol::Node(Kind::Method)) if is_broken => Symbol::Transparent,
            Some(_) if is_broken && node.is_missing() => Symbol::Transparent,
            symbol => symbol.copied().unwrap_or(Symbol::Transparent),
        };
        match symbol {
            Symbol::Comment => syntax.comments.push(span),
            Symbol::Directive => syntax.directives.push(span),
            Symbol::Node(Kind::Skipped) => {
                if let Some(list) = open.last_mut().filter(|parent| parent.is_arguments) {
                    list.end_argument(span.start, syntax);
                    list.has_comma = true;
                }
            }
            Symbol::Node(kind) => {
                if let Some(parent) = open.last_mut() {
                    parent.has_value = true;
                }
                entry = Some(syntax.entries.len());
                syntax.entries.push(Entry { kind, span: trimmed(kind, span, text), size: 1 });
            }
            Symbol::Transparent => {}
        }
        let may_have_children = match symbol {
            Symbol::Node(kind) => !kind.is_leaf(),
            symbol => matches!(symbol, Symbol::Transparent),
        };
        if may_have_children && open.len() >= MAX_DEPTH {
            if !std::mem::replace(&mut is_too_deep, true) {
                syntax.errors.push(SyntaxError { offset: span.start, problem: Problem::TooDeep });
            }
        } else if may_have_children && cursor.goto_first_child() {
            let is_arguments = matches!(symbol, Symbol::Node(Kind::Arguments));
            open.push(Open { entry, is_arguments, has_comma: false, has_value: false });
            continue;
        }
        while !cursor.goto_next_sibling() {
            let Some(finished) = open.pop() else { return };
            finished.close(syntax);
            cursor.goto_parent();
        }
    }
}

impl Open {
    fn end_argument(&mut self, at: u32, syntax: &mut Syntax) {
        if !std::mem::take(&mut self.has_value) {
            syntax.entries.push(Entry { kind: Kind::Skipped, span: Span { start: at, end: at }, size: 1 });
        }
    }

    fn close(mut self, syntax: &mut Syntax) {
        let Some(at) = self.entry else { return };
        if self.has_comma {
            self.end_argument(syntax.entries[at].span.end.saturating_sub(1), syntax);
        }
        syntax.entries[at].size = (syntax.entries.len() - at) as u32;
    }
}

/// Leaves the mark before a name out of its span, with any blanks and comments between them.
fn trimmed(kind: Kind, span: Span, text: &str) -> Span {
    if !matches!(kind, Kind::Member | Kind::AnnotationName) {
        return span;
    }
    let after_mark = Span { start: span.start + 1, ..span };
    let token = after_mark.of(text);
    if token.as_bytes().first().is_some_and(|byte| byte.is_ascii_alphabetic() || matches!(byte, 0xd0 | 0xd1)) {
        return after_mark;
    }
    let name = token.rsplit(is_blank).next().unwrap_or(token);
    Span { start: span.end - name.len() as u32, ..span }
}
