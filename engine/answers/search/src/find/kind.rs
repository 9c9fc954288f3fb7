//! The kinds of rows that `find` can be asked for.

use gyrfalcon_store::{FromArgument, Value};

use crate::collection::DocumentKind;

/// What [`Find`] looks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    /// Anything that has a name.
    #[default]
    Any,
    /// Metadata objects, their elements, and types in other languages.
    Object,
    /// Methods, and functions in other languages.
    Method,
    /// BSL modules.
    Module,
    /// Functions and types in other languages.
    Symbol,
    /// Methods and symbols, by the words of their bodies.
    Code,
}

impl FromArgument for Kind {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        match value.to_text().unwrap_or_default().trim().to_ascii_lowercase().as_str() {
            "" | "any" => Ok(Self::Any),
            "object" => Ok(Self::Object),
            "method" => Ok(Self::Method),
            "module" => Ok(Self::Module),
            "symbol" => Ok(Self::Symbol),
            "code" => Ok(Self::Code),
            _ => Err("any, object, method, module, symbol or code"),
        }
    }
}

impl Kind {
    #[inline]
    pub(super) fn has(self, document_kind: DocumentKind) -> bool {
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
