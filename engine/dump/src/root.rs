//! Roots: the configurations and extensions of a dump, and which of them see each other.

use std::collections::HashMap;
use std::path::Path;

use gyrfalcon_schema::{Format, RootKind};
use gyrfalcon_text::fold;

use crate::xml::Document;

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
    pub(crate) fn new(folder: &Path, rel_path: &str, kind: RootKind, format: Format) -> Self {
        let name = folder.file_name().map_or("root".into(), crate::discover::normalised);
        let rel_path = if rel_path.is_empty() { "." } else { rel_path }.to_owned();
        Self { name, kind, format, rel_path, version: None, vendor: None, purpose: None, name_prefix: None, base: None }
    }

    /// Reads `Configuration.xml`. If that is broken, the root is named after its folder, and the file is a gap later.
    pub(crate) fn designer(folder: &Path, rel_path: &str) -> Self {
        let mut root = Self::new(folder, rel_path, RootKind::Configuration, Format::Designer);
        let bytes = crate::discover::read_whole(&folder.join("Configuration.xml")).unwrap_or_default();
        let text = gyrfalcon_text::decode(&bytes).unwrap_or_default();
        let document = Document::parse(&text).ok();
        if let Some(properties) = document.as_ref().and_then(|xml| xml.root().find(&["Configuration", "Properties"])) {
            let property = |name| properties.child_text(name).map(str::to_owned);
            root.name = property("Name").unwrap_or(root.name);
            (root.version, root.vendor) = (property("Version"), property("Vendor"));
            (root.purpose, root.name_prefix) = (property("ConfigurationExtensionPurpose"), property("NamePrefix"));
            if root.purpose.is_some() || properties.child_text("ObjectBelonging") == Some("Adopted") {
                root.kind = RootKind::Extension;
            }
        }
        root
    }
}

/// Makes names unique, and gives each root that is not a configuration the nearest one as its base.
pub(crate) fn relate(roots: &mut [Root]) {
    let mut namesakes = HashMap::<String, usize>::new();
    roots.iter().for_each(|root| *namesakes.entry(fold(&root.name)).or_default() += 1);
    for at in 0..roots.len() {
        if roots[at].kind != RootKind::Configuration {
            roots[at].base = nearest_configuration(&roots[at], roots);
        }
        if namesakes[&fold(&roots[at].name)] > 1 {
            roots[at].name = format!("{} ({})", roots[at].name, roots[at].rel_path);
        }
    }
}

/// The configuration that shares the most folders with a root, unless two share as many.
fn nearest_configuration(root: &Root, roots: &[Root]) -> Option<usize> {
    let shared =
        |other: &Root| root.rel_path.split('/').zip(other.rel_path.split('/')).take_while(|(a, b)| a == b).count();
    let configurations = roots.iter().enumerate().filter(|(_, other)| other.kind == RootKind::Configuration);
    let most = configurations.clone().map(|(_, other)| shared(other)).max()?;
    let mut nearest = configurations.filter(|(_, other)| shared(other) == most).map(|(at, _)| at);
    nearest.next().filter(|_| nearest.next().is_none())
}
