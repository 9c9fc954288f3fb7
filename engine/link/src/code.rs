//! What a module tells other files.

use serde::{Deserialize, Serialize};

use crate::Declaration;

/// A module, under its name. It carries the id of its `modules` row.
#[derive(Serialize, Deserialize)]
pub struct Module {
    /// False for a protected or unreadable module, whose methods are not known.
    pub has_source: bool,
}

impl Declaration for Module {
    const SPACE: &str = "module";
}

/// A method, under its module's name and its own. It carries the id of its `methods` row.
#[derive(Serialize, Deserialize)]
pub struct Method {
    pub is_export: bool,
}

impl Declaration for Method {
    const SPACE: &str = "method";
}
