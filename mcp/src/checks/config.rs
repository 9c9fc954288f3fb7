//! `.gyrfalcon/config.toml`

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::Severity;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// By check id.
    pub severity: BTreeMap<String, Severity>,
    pub ours: OursConfig,
    /// These two say which files are indexed.
    #[serde(rename = "include")]
    _include: IgnoredAny,
    #[serde(rename = "exclude")]
    _exclude: IgnoredAny,
}

/// An object is ours if any of these says so. If all are empty, everything is.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OursConfig {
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
        let config = crate::changes::read(path).and_then(|text| Ok(toml::from_str(&text)?));
        config.with_context(|| format!("cannot read {}", path.display()))
    }
}
