//! The files that are not worth their cost.

use tree_sitter::Tree;

const MAX_BYTES: usize = 1 << 20;
const MAX_GENERATED_BYTES: usize = 64 << 10;
const LONG_LINE: usize = 1000;
const HEAD_LINES: usize = 5;
const GENERATED_MARKS: [&str; 4] = ["@generated", "do not edit", "auto-generated", "automatically generated"];
const MAX_TREE_DEPTH: u32 = 1000;
pub(crate) const MAX_SYMBOL_DEPTH: u32 = 32;

/// Why a file has no outline.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the file is over the limit of {} MiB for other languages, and is not indexed", MAX_BYTES >> 20)]
    Large,
    #[error("the file is minified, with most of it in lines of over {LONG_LINE} bytes, and is not indexed")]
    Minified,
    #[error("the file is marked as generated and is over {} KiB, so it is not indexed", MAX_GENERATED_BYTES >> 10)]
    Generated,
    #[error("the file nests over {MAX_TREE_DEPTH} expressions or {MAX_SYMBOL_DEPTH} symbols deep, and is not indexed")]
    Deep,
    #[error("a fault in gyrfalcon's grammar for this language lost the file: {0}")]
    Grammar(String),
}

pub(crate) fn admit_text(text: &str) -> Result<(), Refusal> {
    let is_marked = |line: &str| GENERATED_MARKS.iter().any(|mark| line.to_ascii_lowercase().contains(mark));
    if text.len() > MAX_BYTES {
        Err(Refusal::Large)
    } else if text.lines().map(str::len).filter(|&length| length > LONG_LINE).sum::<usize>() > text.len() / 2 {
        Err(Refusal::Minified)
    } else if text.len() > MAX_GENERATED_BYTES && text.lines().take(HEAD_LINES).any(is_marked) {
        Err(Refusal::Generated)
    } else {
        Ok(())
    }
}

/// Refuses a tree too deep to query in good time, and gives the line of its first error.
pub(crate) fn admit_tree(tree: &Tree) -> Result<Option<u32>, Refusal> {
    let mut cursor = tree.walk();
    let mut depth = 0;
    let mut error_line = None;
    loop {
        let node = cursor.node();
        if error_line.is_none() && (node.is_error() || node.is_missing()) {
            error_line = Some(node.start_position().row as u32 + 1);
        }
        let may_matter = node.has_error() || node.descendant_count() as u32 + depth > MAX_TREE_DEPTH;
        if may_matter && cursor.goto_first_child() {
            depth += 1;
            if depth > MAX_TREE_DEPTH {
                return Err(Refusal::Deep);
            }
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                // A missing token that the grammar hides is an error of no node.
                return Ok(error_line.or(tree.root_node().has_error().then_some(1)));
            }
            depth -= 1;
        }
    }
}
