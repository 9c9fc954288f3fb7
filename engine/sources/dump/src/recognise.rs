//! Tells which folders are roots, and reads what a root says about itself.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use gyrfalcon_binary::Binary;
use gyrfalcon_schema::{Format, RootKind};

use crate::base::Contents;
use crate::file_name::normalised;
use crate::layout::Layout;
use crate::source::{head, text_of};
use crate::xml::{Document, Element};
use crate::{Kind, Root};

const DESIGNER_ROOT: &str = "Configuration.xml";
const EDT_ROOT: &str = "Configuration/Configuration.mdo";
const EXTERNAL_KINDS: [&str; 2] = ["ExternalDataProcessor", "ExternalReport"];

/// A root, with what only the walk needs of it.
pub(crate) struct Recognised {
    pub root: Root,
    pub layout: Layout,
    folder: PathBuf,
    contents: OnceLock<Contents>,
    /// The uuid in its descriptor.
    pub uuid: Option<String>,
    /// The name of its EDT project.
    pub project: Option<String>,
    /// The EDT project that it extends.
    pub base_project: Option<String>,
}

/// The root whose own folder holds entries with these names. A broken descriptor still makes one, named after the
/// folder, and is a gap later.
pub(crate) fn root_in<'n>(
    folder: &Path,
    rel_path: &str,
    mut names: impl Iterator<Item = &'n str> + Clone,
    outer: &Layout,
) -> Option<Recognised> {
    let has = |name: &str| names.clone().any(|each| each == name);
    // An object may be called Configuration too, but then it lies in a kind's folder of another root.
    let is_kind_folder =
        || outer.format != Format::Loose && rel_path.rsplit('/').next().and_then(Kind::of_collection).is_some();
    if has(DESIGNER_ROOT) && !is_kind_folder() {
        let is_dotted =
            |name: &str| name.matches('.').count() > 1 && name.split('.').next().and_then(Kind::named).is_some();
        let is_flat = !has("Languages") && (has("Language") || names.any(is_dotted));
        let format = if is_flat { Format::Flat } else { Format::Designer };
        return Some(Recognised::new(folder, rel_path, "Configuration", format).described(&folder.join(DESIGNER_ROOT)));
    }
    if has("Configuration") && !is_kind_folder() && folder.join(EDT_ROOT).exists() {
        let found = Recognised::new(folder, rel_path, "Configuration", Format::Edt);
        return Some(found.described(&folder.join(EDT_ROOT)).in_project(folder));
    }
    let kind = external_kind(folder.parent()?.file_name()?.to_str()?)?;
    let descriptor = folder.join(format!("{}.mdo", folder.file_name()?.to_str()?));
    let found = descriptor.exists().then(|| Recognised::new(folder, rel_path, kind, Format::Edt))?;
    Some(found.described(&descriptor).in_project(folder.parent()?.parent()?))
}

/// Whether a configuration or an extension lies in a folder, or at most the given number of levels below it.
pub(crate) fn holds_root(folder: &Path, depth: usize) -> bool {
    let below =
        || fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| holds_root(&entry.path(), depth - 1));
    folder.join(DESIGNER_ROOT).is_file() || folder.join(EDT_ROOT).is_file() || depth > 0 && below()
}

/// The kind of the external processors that an EDT folder holds.
pub(crate) fn external_kind(folder: &str) -> Option<&'static str> {
    EXTERNAL_KINDS.into_iter().find(|kind| folder.strip_suffix('s') == Some(kind))
}

/// The kind of external processor that a Designer file describes.
fn described_external(path: &Path) -> Option<&'static str> {
    let head = head(path)?;
    let tag =
        head.split_once("MetaDataObject")?.1.split('<').find(|tag| tag.contains("uuid") || tag.contains("External"))?;
    let name = tag.split([' ', '>', '\t', '\r', '\n']).next()?.rsplit(':').next()?;
    EXTERNAL_KINDS.into_iter().find(|kind| *kind == name)
}

/// The layout of a root that an earlier walk found.
pub(crate) fn layout_of(top: &Path, root: &Root) -> Layout {
    let folder = top.join(&root.rel_path);
    let external = match (root.kind, root.format) {
        (RootKind::External, Format::Edt) => {
            folder.parent().and_then(|parent| external_kind(parent.file_name()?.to_str()?))
        }
        (RootKind::External, Format::Designer) => described_external(&top.join(format!("{}.xml", root.rel_path))),
        _ => None,
    };
    Layout {
        format: root.format,
        rel_path: if root.rel_path == "." { String::new() } else { root.rel_path.clone() },
        whole: format!("{}.{}", external.unwrap_or("Configuration"), root.own_name()),
    }
}

impl Recognised {
    /// The root of the files that lie in no other.
    pub fn loose(top: &Path) -> Self {
        let mut found = Self::new(top, "", "Configuration", Format::Loose);
        found.root.kind = RootKind::External;
        found
    }

    /// The external processor that a Designer file describes, if it does. Its folder is at `rel_path`.
    pub fn external(descriptor: &Path, rel_path: &str) -> Option<Self> {
        let kind = described_external(descriptor)?;
        Some(Self::new(&descriptor.with_extension(""), rel_path, kind, Format::Designer).described(descriptor))
    }

    /// A binary's root. Its members are laid out as Designer would dump them.
    pub fn binary(binary: &Binary, rel_path: &str) -> Self {
        let mut found = Self::new(Path::new(&binary.name), rel_path, binary.kind(), Format::Designer);
        found.root.format = Format::Binary;
        if binary.is_extension {
            found.root.kind = RootKind::Extension;
        }
        found
    }

    /// Learns the rest about a binary's root from its descriptor, and from its objects and whether each is adopted.
    pub fn take_members(&mut self, descriptor: &str, objects: &[(&str, bool)]) {
        self.take_descriptor(descriptor);
        self.contents = Contents::of_binary(objects).into();
    }

    fn new(folder: &Path, rel_path: &str, kind: &str, format: Format) -> Self {
        let name = folder.file_name().map_or("root".into(), normalised);
        let layout = Layout { format, rel_path: rel_path.to_owned(), whole: format!("{kind}.{name}") };
        let root = Root {
            name,
            kind: if layout.is_external() { RootKind::External } else { RootKind::Configuration },
            format,
            rel_path: if rel_path.is_empty() { "." } else { rel_path }.to_owned(),
            version: None,
            vendor: None,
            purpose: None,
            name_prefix: None,
            base: None,
        };
        Self {
            root,
            layout,
            folder: folder.to_owned(),
            contents: OnceLock::new(),
            uuid: None,
            project: None,
            base_project: None,
        }
    }

    pub fn contents(&self) -> &Contents {
        self.contents.get_or_init(|| Contents::read(&self.folder, self.root.format))
    }

    fn described(mut self, descriptor: &Path) -> Self {
        self.take_descriptor(&text_of(descriptor).unwrap_or_default());
        self
    }

    fn take_descriptor(&mut self, text: &str) {
        self.uuid = text.split_once(" uuid=\"").and_then(|(_, rest)| Some(rest.split_once('"')?.0.to_owned()));
        // The list of objects that follows the properties is long, and is where merges go wrong.
        let end = "</Properties>";
        let properties =
            text.find("<Properties>").zip(text.find(end)).and_then(|(from, to)| text.get(from..to + end.len()));
        if let Ok(document) = Document::parse(properties.unwrap_or(text)) {
            let top = document.root();
            self.take_properties(top.children().find_map(|object| object.child("Properties")).unwrap_or(top));
        }
    }

    fn take_properties(&mut self, properties: Element) {
        let property = |name: &str| {
            let found = properties.children().find(|each| each.name().eq_ignore_ascii_case(name))?;
            Some(found.text().trim().to_owned()).filter(|text| !text.is_empty())
        };
        let root = &mut self.root;
        if let Some(name) = property("Name") {
            self.layout.whole = format!("{}.{name}", self.layout.whole.split('.').next().unwrap_or_default());
            root.name = name;
        }
        (root.version, root.vendor) = (property("Version"), property("Vendor"));
        (root.purpose, root.name_prefix) = (property("ConfigurationExtensionPurpose"), property("NamePrefix"));
        if root.purpose.is_some() || property("ObjectBelonging").is_some_and(|word| word == "Adopted") {
            root.kind = RootKind::Extension;
            // EDT leaves the first purpose out.
            root.purpose.get_or_insert_with(|| "Patch".to_owned());
        }
    }

    /// Reads the EDT project around a `src` folder.
    fn in_project(mut self, src: &Path) -> Self {
        let Some(folder) = src.parent() else { return self };
        let description = text_of(&folder.join(".project")).unwrap_or_default();
        let name = Document::parse(&description).ok().and_then(|xml| xml.root().child_text("name").map(str::to_owned));
        self.project = name.or_else(|| folder.file_name().map(normalised));
        // A manifest folds long lines.
        let manifest = text_of(&folder.join("DT-INF/PROJECT.PMF")).unwrap_or_default().replace("\n ", "");
        self.base_project =
            manifest.lines().find_map(|line| Some(line.strip_prefix("Base-Project:")?.trim().to_owned()));
        if self.base_project.is_some() && self.root.kind == RootKind::Configuration {
            self.root.kind = RootKind::Extension;
        }
        self
    }
}
