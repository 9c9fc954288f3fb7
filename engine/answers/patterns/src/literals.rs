//! `string_literals`: the strings in code.

use gyrfalcon_bsl::{Kind, Node, string_value};
use gyrfalcon_search::modules_with_words;
use gyrfalcon_store::{Result, RowStream, Snapshot, outputs, table_function};

use crate::stored::{Module, Positions, rows_of};

table_function! {
    /// The string literals in code, in the order of paths and lines.
    #[name = "string_literals"]
    #[example = "SELECT rel_path, line, value FROM string_literals() WHERE value LIKE 'http%'"]
    pub struct StringLiterals -> StringLiteral {
        /// Only this module, the modules of this object, or paths that have this text.
        module: Option<String>,
    }
}

outputs! {
    /// A string in code.
    pub struct StringLiteral {
        /// The file.
        rel_path: String,
        /// The line of its opening quote.
        line: u32,
        /// The full name of the method that it is in; NULL outside one.
        method: Option<String> as caseless,
        /// The string as the program sees it: with no `|` marks, and with doubled quotes as one.
        value: String,
        /// The column of its opening quote, from 1.
        col: usize,
        /// The top-level object that its module belongs to.
        object: Option<String> as caseless,
        /// The root that it is in.
        root: String as caseless,
    }
}

impl StringLiterals {
    /// Parses as the rows are read.
    pub fn run(self, snapshot: &Snapshot) -> Result<RowStream<'_, StringLiteral>> {
        let rows = modules_with_words(snapshot, Self::FUNCTION, self.module.as_deref(), &[])?;
        rows_of(snapshot, rows, |module| Ok(literals(module)))
    }
}

fn literals(module: &Module) -> Vec<StringLiteral> {
    let mut positions = Positions::new(module.text);
    let row = |node: Node| {
        let (line, col) = positions.of(node.span().start);
        StringLiteral {
            rel_path: module.rel_path.clone(),
            line,
            method: module.method_at(node.span().start),
            value: string_value(node.text()).into_owned(),
            col,
            object: module.object.clone(),
            root: module.root.clone(),
        }
    };
    module.syntax.root(module.text).descendants().filter(|node| node.kind() == Kind::String).map(row).collect()
}
