//! The kinds of rows that `find` can be asked for.

use gyrfalcon_store::{Arguments, Result};

use crate::collection::DocumentKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Any,
    Object,
    Method,
    Module,
    Symbol,
    Code,
}

impl Kind {
    pub fn of(arguments: &Arguments) -> Result<Self> {
        Ok(match arguments.text(1).unwrap_or_default().trim().to_ascii_lowercase().as_str() {
            "" | "any" => Self::Any,
            "object" => Self::Object,
            "method" => Self::Method,
            "module" => Self::Module,
            "symbol" => Self::Symbol,
            "code" => Self::Code,
            _ => return Err(arguments.refuse(1, "any, object, method, module, symbol or code")),
        })
    }

    #[inline]
    pub fn has(self, document_kind: DocumentKind) -> bool {
        let own = match document_kind {
            DocumentKind::Page => return false,
            DocumentKind::MainObject | DocumentKind::MinorObject | DocumentKind::Element | DocumentKind::TypeSymbol => {
                Self::Object
            }
            DocumentKind::Module => Self::Module,
            _ => Self::Method,
        };
        match self {
            Self::Any | Self::Code => true,
            Self::Symbol => matches!(document_kind, DocumentKind::FunctionSymbol | DocumentKind::TypeSymbol),
            _ => self == own,
        }
    }
}
