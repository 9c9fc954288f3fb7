//! Roots: the configurations and extensions of a dump.

use gyrfalcon_schema::{Format, RootKind};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Root {
    /// Unique in its dump.
    pub name: String,
    pub kind: RootKind,
    pub format: Format,
    /// `.` for the indexed folder itself.
    pub rel_path: String,
    pub version: Option<String>,
    pub vendor: Option<String>,
    pub purpose: Option<String>,
    pub name_prefix: Option<String>,
    /// The root that it is resolved against, as an index among the dump's roots.
    pub base: Option<usize>,
}

impl Root {
    /// Its name as its own files give it, without what makes it unique.
    pub fn own_name(&self) -> &str {
        self.name.strip_suffix(&format!(" ({})", self.rel_path)).unwrap_or(&self.name)
    }

    pub(crate) fn folders(&self) -> impl Iterator<Item = &str> {
        self.rel_path.split('/').filter(|name| *name != ".")
    }
}
