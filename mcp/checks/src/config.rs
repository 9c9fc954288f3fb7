//! `.gyrfalcon/config.toml`

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::definition::Severity;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// By check id.
    pub severity: BTreeMap<String, Severity>,
    #[serde(rename = "ours")]
    pub ownership: OwnershipConfig,
    /// These two say which files are indexed.
    #[serde(rename = "include")]
    _include: IgnoredAny,
    #[serde(rename = "exclude")]
    _exclude: IgnoredAny,
}

/// An object is ours if any of these says so. If all are empty, everything is.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OwnershipConfig {
    pub prefixes: Vec<String>,
    pub subsystems: Vec<String>,
    pub support: Vec<Support>,
}

/// The words of `metadata.support`, and `none` for its NULL.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Support {
    None,
    Locked,
    Editable,
    Off,
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        let config = gyrfalcon_runtime::files::read_text(path).and_then(|text| Ok(toml::from_str(&text)?));
        config.with_context(|| format!("cannot read {}", path.display()))
    }
}
