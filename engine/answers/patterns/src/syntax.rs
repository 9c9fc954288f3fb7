//! `syntax`: a syntax tree as rows.

use gyrfalcon_bsl::{Span, parse};
use gyrfalcon_store::{Error, Held, Interrupt, Result, Snapshot, outputs, table_function};

use crate::stored::Positions;

const LONGEST_SOURCE: usize = 32 << 20;

table_function! {
    /// The syntax tree of some BSL, each node before its children. After them comes a row of the kind `Error` for
    /// each syntax error.
    #[name = "syntax"]
    #[example = "SELECT id, parent_id, kind, text FROM syntax('Сумма = Цена * 2;')"]
    pub struct SyntaxTree -> SyntaxNode {
        /// The code, such as `modules.text` or `methods.body`.
        source: String,
        ..used
    }
}

outputs! {
    /// A node of a syntax tree.
    pub struct SyntaxNode {
        /// From 1, in the order of the text.
        id: usize,
        /// NULL for the first row, which is the whole source.
        parent_id: Option<usize>,
        /// Method, Header, Parameter, Assignment, If, ForEach, Try, Chain, Arguments, Operation, Name, String and so on.
        kind: String as caseless,
        /// The node as written.
        text: String,
        /// Its first line in the source.
        line: u32,
        /// The column where it starts, from 1.
        col: usize,
        /// Its last line.
        end_line: u32,
        /// The number of nodes above it.
        depth: usize,
    }
}

impl SyntaxTree {
    /// Reads nothing from the index.
    pub fn run(self, _: &Snapshot) -> Result<Vec<SyntaxNode>> {
        if self.source.len() > LONGEST_SOURCE {
            let limit = LONGEST_SOURCE >> 20;
            return Err(Error::refused(format!("syntax(): the source is over {limit} MiB. Pass one method's `body`")));
        }
        let source = &self.source.replace("\r\n", "\n").replace('\r', "\n");
        let shown = if self.used.has(SyntaxNode::text) { source.as_str() } else { "" };
        let syntax = parse(source);
        let interrupt = Interrupt::current();
        let mut positions = Positions::new(source);
        let mut held = Held::default();
        let mut rows = Vec::new();
        let mut add = |kind: String, span: Span, parent_id: Option<usize>, depth: usize| -> Result<()> {
            interrupt.check()?;
            held.add(size_of::<SyntaxNode>() + span.of(shown).len())?;
            let (line, col) = positions.of(span.start);
            let end_line = positions.lines.line(span.end.saturating_sub(1).max(span.start));
            let text = span.of(shown).to_owned();
            rows.push(SyntaxNode { id: rows.len() + 1, parent_id, kind, text, line, col, end_line, depth });
            Ok(())
        };
        let root = syntax.root(source);
        // The nodes above the current one: each one's id, and that of its last descendant.
        let mut above = Vec::<(usize, usize)>::new();
        for (node, id) in std::iter::once(root).chain(root.descendants()).zip(1..) {
            while above.pop_if(|parent| parent.1 < id).is_some() {}
            add(format!("{:?}", node.kind()), node.span(), above.last().map(|parent| parent.0), above.len())?;
            above.push((id, id + node.descendant_count()));
        }
        for error in &syntax.errors {
            add("Error".to_owned(), Span { start: error.offset, end: error.offset }, Some(1), 1)?;
        }
        Ok(rows)
    }
}
