//! Runs the grammar over one statement, and copies its tree into a flat array.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use gyrfalcon_grammar_query::{Words, language};
use tree_sitter::{ParseOptions, ParseState, Parser};

use super::entry::{Entry, Kind};

/// The deepest nesting that is read as a tree.
const MAX_DEPTH: usize = 100;

/// How many progress reports, of about a hundred parser steps each, error recovery may take.
const RECOVERY_REPORTS: usize = 20;

static KINDS: LazyLock<Vec<Option<Kind>>> = LazyLock::new(|| {
    let language = language();
    let kind = |id: u16| {
        Some(match language.node_kind_for_id(id).filter(|_| language.node_kind_is_named(id))? {
            "query" => Kind::Query,
            "drop" => Kind::Drop,
            "field" => Kind::Field,
            "alias" => Kind::Alias,
            "into" => Kind::Into,
            "from" => Kind::From,
            "source" => Kind::Source,
            "ordering" => Kind::Ordering,
            "extension" => Kind::Extension,
            "characteristics" => Kind::Characteristics,
            "name" | "path" => Kind::Path,
            "members" => Kind::Members,
            "parameter" => Kind::Parameter,
            "type" => Kind::Type,
            "call" => Kind::Call,
            "arguments" => Kind::Arguments,
            "comma" => Kind::Comma,
            "cast" => Kind::Cast,
            "group" => Kind::Group,
            "case" => Kind::Case,
            "result" => Kind::Result,
            "all" => Kind::All,
            "nested" => Kind::Nested,
            "literal" => Kind::Literal,
            "constant" => Kind::Constant,
            "count" => Kind::Count,
            "periods" | "locking" => Kind::Inert,
            _ => Kind::Other,
        })
    };
    (0..language.node_kind_count() as u16).map(kind).collect()
});

thread_local! {
    static PARSER: RefCell<Parser> = {
        let language = language();
        let mut parser = Parser::new();
        // It fails only for a grammar from another version of tree-sitter; then nothing parses, and says so.
        let _ = parser.set_language(&language);
        RefCell::new(parser)
    };
}

/// The nodes of a statement, or the offset in it near which it stops making sense.
pub(super) fn parse(source: &[u8]) -> Result<Vec<Entry>, usize> {
    let mut reports_left = RECOVERY_REPORTS + source.len() / 64;
    let mut lost_at = None;
    let mut report = |state: &ParseState| {
        if state.has_error() {
            lost_at.get_or_insert(state.current_byte_offset());
            reports_left = reports_left.saturating_sub(1);
        }
        if reports_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let tree = PARSER.with_borrow_mut(|parser| {
        let options = ParseOptions::new().progress_callback(&mut report);
        let mut read = |at: usize, _| source.get(at..).unwrap_or_default();
        let tree = parser.parse_custom_encoding::<Words, _, _>(&mut read, None, Some(options));
        parser.reset();
        tree
    });
    match tree {
        Some(tree) if !tree.root_node().has_error() => flatten(&tree),
        Some(tree) => Err(first_error(&tree)),
        None => Err(lost_at.unwrap_or_default()),
    }
}

fn flatten(tree: &tree_sitter::Tree) -> Result<Vec<Entry>, usize> {
    let kinds = &*KINDS;
    let mut cursor = tree.walk();
    let mut entries: Vec<Entry> = Vec::with_capacity(tree.root_node().descendant_count());
    let mut open = Vec::new();
    loop {
        let node = cursor.node();
        if let Some(&Some(kind)) = kinds.get(usize::from(node.kind_id())) {
            entries.push(Entry { kind, span: node.byte_range(), descendants: 0 });
            if open.len() == MAX_DEPTH {
                return Err(node.start_byte());
            }
            if cursor.goto_first_child() {
                open.push(entries.len());
                continue;
            }
        }
        while !cursor.goto_next_sibling() {
            let Some(first_child) = open.pop() else { return Ok(entries) };
            entries[first_child - 1].descendants = entries.len() - first_child;
            cursor.goto_parent();
        }
    }
}

/// The parser either skips a few tokens from the wrong one on, or gives up what it read before it.
fn first_error(tree: &tree_sitter::Tree) -> usize {
    let mut node = tree.root_node();
    for _ in 0..MAX_DEPTH {
        let Some(child) = node.children(&mut node.walk()).find(tree_sitter::Node::has_error) else { break };
        node = child;
    }
    if node.is_error() && node.child_count() > 3 { node.end_byte() } else { node.start_byte() }
}
