//! One thing that is wrong with a draft.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Severity {
    Error,
    /// Wrong unless the code has a reason that we cannot see.
    Warning,
}

pub(super) struct Finding {
    pub kind: &'static str,
    pub severity: Severity,
    pub offset: u32,
    pub message: String,
    /// A name that was not found, and where to look for names like it.
    pub miss: Option<(String, Among)>,
}

pub(super) enum Among {
    /// The draft's own methods, and the platform's functions.
    BareMethods,
    Exports(String),
    Variables(Vec<String>),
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
        Self { kind, severity, offset, message: message.into(), miss: None }
    }

    pub fn missing(self, name: &str, among: Among) -> Self {
        Self { miss: Some((name.to_owned(), among)), ..self }
    }

    /// A full name of metadata that the configuration lacks.
    pub fn of_metadata(kind: &'static str, severity: Severity, offset: u32, target: &str) -> Self {
        let (prefix, name) = target.rsplit_once('.').unwrap_or_default();
        let message = format!("The configuration has no `{}`.", gyrfalcon_dump::russian_name(target));
        let message = if name.is_ascii() { format!("The configuration has no `{target}`.") } else { message };
        Self::new(kind, severity, offset, message).missing(name, Among::Metadata(format!("{prefix}.")))
    }
}
