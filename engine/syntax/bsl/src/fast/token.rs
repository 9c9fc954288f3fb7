//! The tokens that the shortcut tells apart.

use crate::entry::Kind;
use crate::keyword::Keyword;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    /// A token that the tree keeps.
    Leaf(Kind),
    /// One of `( ) [ ] , ; = ?`.
    Mark(u8),
    Var,
    If,
    Then,
    ElsIf,
    Else,
    EndIf,
    For,
    Each,
    In,
    To,
    While,
    Do,
    EndDo,
    Try,
    Except,
    EndTry,
    Return,
    Raise,
    New,
    /// Anything that is left to the grammar.
    Rare,
    End,
}

impl From<Keyword> for Token {
    fn from(keyword: Keyword) -> Self {
        match keyword {
            Keyword::Procedure => Self::Leaf(Kind::Procedure),
            Keyword::Function => Self::Leaf(Kind::Function),
            Keyword::EndProcedure => Self::Leaf(Kind::EndProcedure),
            Keyword::EndFunction => Self::Leaf(Kind::EndFunction),
            Keyword::Break => Self::Leaf(Kind::Break),
            Keyword::Continue => Self::Leaf(Kind::Continue),
            Keyword::And | Keyword::Or => Self::Leaf(Kind::Logical),
            Keyword::Not => Self::Leaf(Kind::Not),
            Keyword::True | Keyword::False | Keyword::Undefined | Keyword::Null => Self::Leaf(Kind::Constant),
            Keyword::Val => Self::Leaf(Kind::Val),
            Keyword::Export => Self::Leaf(Kind::Export),
            Keyword::Async => Self::Leaf(Kind::Async),
            Keyword::Await => Self::Leaf(Kind::Await),
            Keyword::Execute => Self::Leaf(Kind::Execute),
            Keyword::Var => Self::Var,
            Keyword::If => Self::If,
            Keyword::Then => Self::Then,
            Keyword::ElsIf => Self::ElsIf,
            Keyword::Else => Self::Else,
            Keyword::EndIf => Self::EndIf,
            Keyword::For => Self::For,
            Keyword::Each => Self::Each,
            Keyword::In => Self::In,
            Keyword::To => Self::To,
            Keyword::While => Self::While,
            Keyword::Do => Self::Do,
            Keyword::EndDo => Self::EndDo,
            Keyword::Try => Self::Try,
            Keyword::Except => Self::Except,
            Keyword::EndTry => Self::EndTry,
            Keyword::Return => Self::Return,
            Keyword::Raise => Self::Raise,
            Keyword::New => Self::New,
            Keyword::Goto | Keyword::AddHandler | Keyword::RemoveHandler => Self::Rare,
        }
    }
}
