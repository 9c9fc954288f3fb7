//! The syntax tree: nodes in one array, each followed by its descendants.

use serde::{Deserialize, Serialize};

/// A range of bytes in a module's text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The text that the span covers.
    pub fn of(self, text: &str) -> &str {
        text.get(self.start as usize..self.end as usize).unwrap_or_default()
    }

    /// Whether the offset lies in the span.
    pub fn contains(self, offset: u32) -> bool {
        (self.start..self.end).contains(&offset)
    }
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $($rule:literal)|*,)*) => {
        /// What a node is. Each description lists the node's children.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Kind {
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            pub(crate) const ALL: &[Kind] = &[$(Kind::$kind),*];

            pub(crate) fn of_rule(rule: &str) -> Option<Kind> {
                match rule {
                    $($($rule => Some(Kind::$kind),)*)*
                    _ => None,
                }
            }
        }
    };
}

kinds! {
    /// Methods, `Variables` and statements.
    Module = ,
    /// One or more `Header`s, `Variables` and statements, then `EndProcedure` or `EndFunction`.
    Method = "method",
    /// `Annotation`s, `Async`?, `Procedure` or `Function`, `Name`, `Parameter`s, `Export`?
    Header = "header",
    /// `Val`?, `Name`, then the default: `Sign`? and a literal.
    Parameter = "parameter",
    /// `AnnotationName`, then names and literals.
    Annotation = "annotation",
    /// `Annotation`s, then each `Name` with its `Export`, if any.
    Variables = "variables",
    /// A `Name` or `Chain`, and the value.
    Assignment = "assignment",
    /// The condition, statements, `ElsIf`s, `Else`?
    If = "if",
    /// The condition and statements.
    ElsIf = "elsif",
    /// Statements.
    Else = "else",
    /// The condition and statements.
    While = "while",
    /// `Name`, the first value, the last value, statements.
    For = "for",
    /// `Name`, the collection, statements.
    ForEach = "for_each",
    /// Statements, then `Except`.
    Try = "try",
    /// Statements.
    Except = "except",
    /// The value, if any.
    Return = "return",
    /// Nothing, a value, or `Arguments`.
    Raise = "raise",
    /// `LabelName`.
    Goto = "goto",
    /// `LabelName`.
    Label = "label",
    /// `Выполнить X`: `Execute` and the code. With brackets it is a `Chain`.
    ExecuteStatement = "execute_statement",
    /// `Ждать X`: `Await` and the value. With brackets it is a `Chain`.
    AwaitStatement = "await_statement",
    /// The event and its handler.
    AddHandler = "add_handler",
    /// The event and its handler.
    RemoveHandler = "remove_handler",
    /// Operands among `Operator`, `Sign`, `Logical`, `Not` and `Await`, as written, with no precedence.
    Operation = "operation",
    /// A `Name`, `Ternary`, `Group` or `New`, then any of `Member`, `Index` and `Arguments`.
    Chain = "access" | "call",
    /// The key.
    Index = "index",
    /// One value or `Skipped` for each position.
    Arguments = "arguments",
    /// The type's `Name`, `Arguments`, or both.
    New = "new",
    /// The condition and both values.
    Ternary = "ternary",
    /// The value in brackets.
    Group = "group",
    Name = "name",
    /// A name after a dot. The span leaves the dot out.
    Member = "member",
    /// The span leaves the `&` out.
    AnnotationName = "annotation_name",
    LabelName = "label_name",
    /// With its quotes; see [`crate::string_value`].
    String = "string",
    Number = "number",
    Date = "date",
    /// `Истина`, `Ложь`, `Неопределено` or `Null`.
    Constant = "constant",
    /// An argument that was left out.
    Skipped = "comma",
    Operator = "operator",
    Sign = "sign",
    /// `И` or `Или`.
    Logical = "logical",
    Not = "not",
    Await = "await",
    Execute = "execute",
    Break = "break",
    Continue = "continue",
    Async = "async",
    Procedure = "procedure",
    Function = "function",
    EndProcedure = "end_procedure",
    EndFunction = "end_function",
    Val = "val",
    Export = "export",
}

impl Kind {
    /// Whether nodes of this kind never have children.
    pub fn is_leaf(self) -> bool {
        self as u8 >= Kind::Name as u8
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Entry {
    pub kind: Kind,
    pub span: Span,
    /// The node and its descendants.
    pub size: u32,
}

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
    pub offset: u32,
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
    #[inline]
    pub fn kind(self) -> Kind {
        self.entry.kind
    }

    #[inline]
    pub fn span(self) -> Span {
        self.entry.span
    }

    /// The node as written.
    #[inline]
    pub fn text(self) -> &'a str {
        self.entry.span.of(self.source)
    }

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
