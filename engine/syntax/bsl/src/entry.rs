//! What the tree stores of one node: its kind and its span.

use serde::{Deserialize, Serialize};

/// A range of bytes in a module's text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// The offset of its first byte.
    pub start: u32,
    /// The offset after its last byte.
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
    /// The name of a variable, method, parameter or type.
    Name = "name",
    /// A name after a dot. The span leaves the dot out.
    Member = "member",
    /// The span leaves the `&` out.
    AnnotationName = "annotation_name",
    /// The name of a label.
    LabelName = "label_name",
    /// With its quotes; see [`crate::string_value`].
    String = "string",
    /// A number, without its sign.
    Number = "number",
    /// A date in single quotes.
    Date = "date",
    /// `Истина`, `Ложь`, `Неопределено` or `Null`.
    Constant = "constant",
    /// An argument that was left out.
    Skipped = "comma",
    /// An arithmetic or comparison operator between two operands.
    Operator = "operator",
    /// `+` or `-` before an operand.
    Sign = "sign",
    /// `И` or `Или`.
    Logical = "logical",
    /// `Не`.
    Not = "not",
    /// `Ждать`.
    Await = "await",
    /// `Выполнить`.
    Execute = "execute",
    /// `Прервать`.
    Break = "break",
    /// `Продолжить`.
    Continue = "continue",
    /// `Асинх`.
    Async = "async",
    /// The keyword `Процедура`.
    Procedure = "procedure",
    /// The keyword `Функция`.
    Function = "function",
    /// `КонецПроцедуры`.
    EndProcedure = "end_procedure",
    /// `КонецФункции`.
    EndFunction = "end_function",
    /// `Знач`.
    Val = "val",
    /// `Экспорт`.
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
