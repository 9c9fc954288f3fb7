//! The syntax tree: nodes in one array, each followed by its descendants.

use serde::{Deserialize, Serialize};

use crate::entry::{Entry, Kind, Span};

/// What is wrong at a place in a module.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Problem {
    /// The grammar does not allow the text here.
    Unexpected,
    /// A method has no closing keyword.
    UnclosedMethod,
    /// A procedure is closed as a function, or the reverse.
    WrongEnd,
    /// Code is nested deeper than [`crate::MAX_DEPTH`]; what lies deeper is left out.
    TooDeep,
}

/// The first error in a method, or in a stretch between methods.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SyntaxError {
    /// Where it is in the module's text, in bytes.
    pub offset: u32,
    /// What is wrong there.
    pub problem: Problem,
}

/// A parsed module. It holds offsets only, so it is used together with the text it was made from.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Syntax {
    #[serde(with = "crate::pack")]
    pub(crate) entries: Vec<Entry>,
    /// Runs of comment lines, in order.
    pub comments: Vec<Span>,
    /// Preprocessor lines, in order.
    pub directives: Vec<Span>,
    /// Empty if the whole module parses.
    pub errors: Vec<SyntaxError>,
}

impl Syntax {
    /// The [`Kind::Module`] node.
    pub fn root<'a>(&'a self, text: &'a str) -> Node<'a> {
        const EMPTY: Entry = Entry { kind: Kind::Module, span: Span { start: 0, end: 0 }, size: 1 };
        let (entry, below) = self.entries.split_first().unwrap_or((&EMPTY, &[]));
        Node { entry, below, source: text }
    }
}

/// A node of a syntax tree.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    entry: &'a Entry,
    below: &'a [Entry],
    source: &'a str,
}

impl<'a> Node<'a> {
    /// What the node is.
    #[inline]
    pub fn kind(self) -> Kind {
        self.entry.kind
    }

    /// Where the node lies in the text.
    #[inline]
    pub fn span(self) -> Span {
        self.entry.span
    }

    /// The node as written.
    #[inline]
    pub fn text(self) -> &'a str {
        self.entry.span.of(self.source)
    }

    /// The nodes right below it, in the order of the text.
    #[inline]
    pub fn children(self) -> Children<'a> {
        Children { rest: self.below, source: self.source }
    }

    /// The first child of a kind.
    pub fn child(self, kind: Kind) -> Option<Node<'a>> {
        self.children().find(|child| child.kind() == kind)
    }

    /// Every node below this one, in the order of the text.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        (0..self.below.len()).filter_map(move |at| Children { rest: &self.below[at..], source: self.source }.next())
    }

    /// Its number among the nodes of the tree that has this root, in the order of the text. The root's is 0.
    #[inline]
    pub fn position_in(self, root: Node) -> usize {
        self.below.as_ptr().addr().wrapping_sub(root.below.as_ptr().addr()) / size_of::<Entry>()
    }

    /// The number of nodes below this one.
    pub fn descendant_count(self) -> usize {
        self.below.len()
    }
}

/// Writes the tree with its leaves' text: `(Chain А Б (Arguments 1))`.
impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.kind().is_leaf() {
            return f.write_str(if self.kind() == Kind::Skipped { "_" } else { self.text() });
        }
        write!(f, "({:?}", self.kind())?;
        self.children().try_for_each(|child| write!(f, " {child:?}"))?;
        f.write_str(")")
    }
}

/// The children of a node.
#[derive(Clone)]
pub struct Children<'a> {
    rest: &'a [Entry],
    source: &'a str,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let (entry, after) = self.rest.split_first()?;
        let (below, rest) = after.split_at_checked((entry.size as usize).saturating_sub(1))?;
        self.rest = rest;
        Some(Node { entry, below, source: self.source })
    }
}
