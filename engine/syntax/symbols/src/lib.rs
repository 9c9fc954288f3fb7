//! The functions, types and imports in a file of Python, JavaScript, TypeScript or Rust. It knows nothing of 1C.
//!
//! `docs/languages.md` says how to add a language.

mod captures;
mod language;
mod limits;
mod outline;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use language::Language;
pub use limits::Refusal;

/// What a file declares.
#[derive(Debug, Serialize, Deserialize)]
pub struct Outline {
    /// In the order of their positions, each before those inside it.
    pub symbols: Vec<Symbol>,
    /// The line of the first syntax error. Symbols near an error may be missing.
    pub error_line: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Symbol {
    /// The name of the capture in the language's query.
    pub kind: String,
    pub name: String,
    /// Its name after those of the symbols around it.
    pub full_name: String,
    /// The symbol around it, as an index into [`Outline::symbols`].
    pub parent: Option<usize>,
    pub depth: u32,
    pub signature: String,
    /// The line of its header, below any attributes.
    pub line: u32,
    pub end_line: u32,
    /// The bytes of its docstring, or of the comments right above it.
    pub doc: Option<Range<u32>>,
    /// Its bytes, from its first attribute.
    pub span: Range<u32>,
}

impl Language {
    /// Reads a text whose lines end in LF.
    pub fn outline(&self, text: &str) -> Result<Outline, Refusal> {
        limits::admit_text(text)?;
        let (tree, query) = self.parse(text)?;
        let error_line = limits::admit_tree(&tree)?;
        Ok(Outline { symbols: outline::symbols(captures::collect(query, &tree, text), text)?, error_line })
    }
}
