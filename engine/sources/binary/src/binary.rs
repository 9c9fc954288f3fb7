//! Opens a binary, and learns what it is from its main description alone.

use std::path::Path;

use crate::archive::Archive;
use crate::braces::{Tokens, Value};
use crate::description::Description;
use crate::error::{Error, Result};
use crate::kinds::{self, Kind};

const FORMAT_VERSIONS: &[usize] = &[216, 217];

/// A configuration, an extension, or an external processor or report.
pub struct Binary {
    pub(crate) archive: Archive,
    pub(crate) kind: &'static Kind,
    /// The entry with the main description.
    pub(crate) main: String,
    pub name: String,
    /// The one that its dump has.
    pub uuid: String,
    pub is_extension: bool,
}

impl Binary {
    pub fn open(path: &Path) -> Result<Self> {
        let archive = Archive::open(path)?;
        let main = main_entry(&archive)?;
        let text = archive.text(&main)?;
        let entry = Value::parse(&text)?;
        entry.expect_version(&[1, 2], "the main description")?;
        let kind = match entry[3][0].word() {
            "9cd510cd-abfc-11d4-9434-004095e12fc7" => &kinds::CONFIGURATION,
            "c3831ec8-d8d5-4f93-8a22-f9bfae07327f" => &kinds::EXTERNAL_PROCESSOR,
            "e41aff26-25cf-4bb6-b6c1-3f478a75f374" => &kinds::EXTERNAL_REPORT,
            _ => return Err(Error::NoRoot),
        };
        let root = Description::of_root(kind, &entry)?;
        let name = root.name.to_owned();
        let uuid = entry[1][0].word().to_owned();
        Ok(Self { kind, main, name, uuid, is_extension: root.is_adopted(), archive })
    }

    /// `Configuration`, `ExternalDataProcessor` or `ExternalReport`.
    pub fn kind(&self) -> &'static str {
        self.kind.name
    }
}

/// The entries `version` and `root` each hold one list. An extension has both lists in `configinfo`.
fn main_entry(archive: &Archive) -> Result<String> {
    let has = |name| archive.stored_bytes(name).is_some();
    let (text, version_at) = if has("configinfo") {
        (archive.text("configinfo")?, 1)
    } else if has("root") {
        (archive.text("version")? + archive.text("root")?.trim_start_matches('\u{feff}'), 0)
    } else {
        return Err(Error::NoRoot);
    };
    let mut tokens = Tokens::new(&text);
    Value::next_list(&mut tokens)?[version_at].expect_version(FORMAT_VERSIONS, "the file")?;
    let root = Value::next_list(&mut tokens)?;
    root.expect_version(&[2], "the file's root")?;
    Ok(root[1].word().chars().take(36).collect())
}
