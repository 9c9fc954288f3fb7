//! One thing that is wrong with a draft.

use gyrfalcon_diagnostics::words::missing_metadata;
use gyrfalcon_text::Lines;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    /// Wrong unless the code has a reason that we cannot see.
    Warning,
}

pub(crate) struct Finding {
    pub kind: &'static str,
    pub severity: Severity,
    pub offset: u32,
    pub message: String,
    /// The name that is at fault, if one is.
    pub target: Option<String>,
    /// A name that was not found, and where to look for names like it.
    pub miss: Option<(String, Among)>,
}

pub(crate) enum Among {
    /// The draft's own methods, and the platform's functions.
    BareMethods,
    Exports(String),
    Variables(Vec<String>),
    /// These names alone.
    Names(Vec<String>),
    /// The objects or elements whose full names begin with this.
    Metadata(String),
}

impl Severity {
    pub fn error_if(is_sure: bool) -> Self {
        if is_sure { Self::Error } else { Self::Warning }
    }

    pub fn as_str(self) -> &'static str {
        if self == Self::Error { "error" } else { "warning" }
    }
}

impl Finding {
    pub fn new(kind: &'static str, severity: Severity, offset: u32, message: impl Into<String>) -> Self {
        Self { kind, severity, offset, message: message.into(), target: None, miss: None }
    }

    pub fn about(self, target: &str) -> Self {
        Self { target: Some(target.to_owned()), ..self }
    }

    pub fn missing(self, name: &str, among: Among) -> Self {
        Self { miss: Some((name.to_owned(), among)), ..self }.about(name)
    }

    /// The id of the check that lists findings of this kind for a whole index.
    pub fn check_id(&self) -> String {
        match self.kind {
            "argument_count" | "procedure_as_value" => "wrong-arguments".to_owned(),
            "server_only" | "client_only" | "needs_form_context" => "wrong-context".to_owned(),
            "missing_query_field" => "query-missing-field".to_owned(),
            kind => kind.replace('_', "-"),
        }
    }

    /// A full name of metadata that the configuration lacks.
    pub fn of_metadata(kind: &'static str, severity: Severity, offset: u32, target: &str) -> Self {
        let (prefix, name) = target.rsplit_once('.').unwrap_or_default();
        let message = missing_metadata(target);
        Self::new(kind, severity, offset, message).missing(name, Among::Metadata(format!("{prefix}."))).about(target)
    }
}

/// The line of an offset, and its column in characters. Both start at 1.
pub(crate) fn position(text: &str, lines: &Lines, offset: u32) -> (u32, usize) {
    let line = lines.line(offset);
    (line, text.get(lines.range(line).start..offset as usize).map_or(0, |before| before.chars().count()) + 1)
}
