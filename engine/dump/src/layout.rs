//! What a file is, from its path inside its root.

use crate::Gap;
use crate::kinds::{Kind, top_level};

/// What a file holds.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    Module(ModulePlace),
    /// The XML that describes an object, with the full name that its path gives.
    Descriptor(String),
    /// A path that cannot be read at all.
    Gap(Gap),
}

/// Where a module belongs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ModulePlace {
    /// What its methods' full names begin with.
    pub name: String,
    /// The full name of its object, form or command; `None` for a file outside the layout.
    pub owner: Option<String>,
    /// `CommonModule`, `FormModule`, or the file's stem: `ObjectModule`, `ManagerModule`, `SessionModule`…
    pub module_type: String,
}

impl ModulePlace {
    /// The module of an owner whose file has a stem.
    pub fn new(owner: &str, stem: &str) -> Self {
        let mut parts = owner.rsplit('.');
        let (own_name, kind) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let (name, module_type) = match (kind, stem) {
            ("CommonModule", "Module") => (own_name.to_owned(), "CommonModule".to_owned()),
            ("Form" | "CommonForm", "Module") => (owner.to_owned(), "FormModule".to_owned()),
            (_, "Module") => (format!("{owner}.Module"), format!("{kind}Module")),
            ("Configuration", _) => (format!("Configuration.{stem}"), stem.to_owned()),
            _ => (format!("{owner}.{stem}"), stem.to_owned()),
        };
        Self { name, owner: Some(owner.to_owned()), module_type }
    }

    /// A module that belongs to no object, named after its path.
    pub fn loose(rel_path: &str) -> Self {
        let name = rel_path.rsplit_once('.').map_or(rel_path, |(stem, _)| stem);
        Self { name: name.to_owned(), owner: None, module_type: "LooseModule".to_owned() }
    }

    /// The top-level object that it belongs to.
    pub fn object(&self) -> Option<&str> {
        self.owner.as_deref().map(top_level)
    }
}

/// The role of a file of a hierarchical Designer dump. `configuration` is the root's own name.
pub(crate) fn in_designer(path: &str, configuration: &str) -> Option<Role> {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = file.rsplit_once('.')?;
    let folders: Vec<&str> = folders.split_terminator('/').collect();
    let whole = || format!("Configuration.{configuration}");
    match (folders.as_slice(), extension.to_ascii_lowercase().as_str()) {
        ([], "xml") if stem == "Configuration" => Some(Role::Descriptor(whole())),
        (["Ext"], "xml") => None,
        ([folder], "xml") => full_name(&[folder, stem]).map(Role::Descriptor),
        ([owner @ .., "Ext"] | [owner @ .., "Ext", "Form"], "bsl" | "bin") if stem.ends_with("Module") => {
            let owner = if owner.is_empty() { whole() } else { full_name(owner)? };
            Some(Role::Module(ModulePlace::new(&owner, stem)))
        }
        _ => None,
    }
}

/// `Catalogs/A/Forms/B` as `Catalog.A.Form.B`.
fn full_name(folders: &[&str]) -> Option<String> {
    let (pairs, []) = folders.as_chunks::<2>() else { return None };
    let pair = |[folder, name]: &[&str; 2]| Kind::of_collection(folder).map(|kind| format!("{}.{name}", kind.name));
    Some(pairs.iter().map(pair).collect::<Option<Vec<_>>>()?.join("."))
}
