//! What metadata tells code.

use serde::{Deserialize, Serialize};

use crate::Declaration;

/// A metadata object or element, under its full name. It carries the id of its `metadata` row.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Object {
    pub is_adopted: bool,
}

impl Declaration for Object {
    const SPACE: &str = "object";
}
