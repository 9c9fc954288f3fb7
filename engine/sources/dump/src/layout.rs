//! What a file is, from its path inside its root.

use gyrfalcon_schema::{Format, Issue};

use crate::Gap;
use crate::kinds::{Kind, top_level};
use crate::packed::Packed;

const SCRIPT: &str = "ScriptModule";

/// What a file holds.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    Module(ModulePlace),
    /// The XML that describes an object, with the full name that its path gives.
    Descriptor(String),
    /// A file that adds to the description of the object, form or template with the full name `owner`.
    Part {
        owner: String,
        part: Part,
    },
    /// A page of user help, with its language's code.
    Help {
        owner: String,
        language: String,
    },
    /// Code in a language other than BSL.
    Source,
    /// A path that cannot be read at all.
    Gap(Gap),
    /// A file or folder of a dump that the settings exclude.
    LeftOut(LeftOut),
    /// A binary that is read. Its members are files of their own.
    Binary,
    /// A file with one of the other roles, inside a binary.
    Packed(Box<Role>, Packed),
}

impl Role {
    /// What the file holds, whether it lies on disk or in a binary.
    pub fn unpacked(&self) -> &Self {
        if let Self::Packed(role, _) = self { role } else { self }
    }
}

/// What the index would know if a path were not excluded.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum LeftOut {
    /// Everything whose full name is this, or begins with this and a dot.
    Under(String),
    /// The methods of the module of this name.
    Module(String),
}

/// What a file beside a descriptor says about its owner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// A managed form's attributes, items and commands.
    Form,
    /// A form's conditional appearance or a list attribute's settings, which EDT keeps apart.
    FormAppearance,
    Rights,
    Predefined,
    /// An exchange plan's content.
    Content,
    Schedule,
    /// A business process's route.
    Flowchart,
    /// A template that may be a report schema.
    Template,
    /// A text template, which may hold exchange rules.
    Text,
    /// An XDTO package's types.
    Package,
    /// A command interface or the home page.
    Interface,
    /// The vendors' support rules.
    Support,
}

/// Where a module belongs.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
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
        let own_name = parts.next().unwrap_or_default();
        let kind = parts.next().unwrap_or_default();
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
        let module_type = if rel_path[name.len()..].eq_ignore_ascii_case(".os") { SCRIPT } else { "LooseModule" };
        Self { name: name.to_owned(), owner: None, module_type: module_type.to_owned() }
    }

    /// Whether it is run by OneScript, and so sees no configuration.
    pub fn is_script(&self) -> bool {
        self.module_type == SCRIPT
    }

    /// The top-level object that it belongs to.
    pub fn object(&self) -> Option<&str> {
        self.owner.as_deref().map(top_level)
    }
}

/// How one root names its files.
#[derive(Debug, Clone)]
pub(crate) struct Layout {
    pub format: Format,
    /// The root's folder; empty for the indexed folder itself.
    pub rel_path: String,
    /// The full name of the root as an object: `Configuration.X`, `ExternalReport.X`.
    pub whole: String,
}

impl Layout {
    /// The rest of a path from the indexed folder, if it lies in the root's folder.
    pub fn inside<'p>(&self, rel_path: &'p str) -> Option<&'p str> {
        if self.rel_path.is_empty() { Some(rel_path) } else { rel_path.strip_prefix(&self.rel_path)?.strip_prefix('/') }
    }

    pub fn is_external(&self) -> bool {
        !self.whole.starts_with("Configuration.")
    }

    /// The role of a path from the indexed folder, if the layout has a place for it.
    pub fn placed(&self, rel_path: &str) -> Option<Role> {
        let Some(path) = self.inside(rel_path) else {
            // Designer puts an external processor's descriptor beside its folder.
            return Some(Role::Descriptor(self.whole.clone()));
        };
        let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
        let (stem, extension) = file.rsplit_once('.')?;
        let (folders, extension): (Vec<_>, _) =
            (folders.split_terminator('/').collect(), extension.to_ascii_lowercase());
        match self.format {
            Format::Edt => self.in_edt(&folders, stem, &extension),
            _ if folders.is_empty() => self.in_flat(stem, &extension),
            Format::Flat => self.in_split(&folders, stem, &extension),
            _ => self.in_designer(&folders, stem, &extension),
        }
    }

    /// What is lost with a path, if other files may name it.
    pub fn left_out(&self, rel_path: &str, is_folder: bool) -> Option<LeftOut> {
        if !is_folder {
            return match self.placed(rel_path)? {
                Role::Descriptor(owner) => Some(LeftOut::Under(owner)),
                Role::Part { owner, part: Part::Predefined } => Some(LeftOut::Under(format!("{owner}.Predefined"))),
                Role::Module(place) => Some(LeftOut::Module(place.name)),
                _ => None,
            };
        }
        let folders: Vec<&str> = self.inside(rel_path)?.split('/').collect();
        match folders[..] {
            ["Ext" | "Configuration"] => Some(LeftOut::Under("Configuration".to_owned())),
            [ref owner @ .., "Ext"] | [ref owner @ .., "Ext", "Form"] => self.owner(owner).map(LeftOut::Under),
            // The name that any object in a kind's folder would have, without its own.
            _ if folders.len() % 2 == 1 => {
                Some(LeftOut::Under(self.owner(&[&folders[..], &[""]].concat())?.strip_suffix('.')?.to_owned()))
            }
            _ => self.owner(&folders).map(LeftOut::Under),
        }
    }

    /// Tools that kept flat dumps in git made a folder of each dot: `Catalog/A/Form/B/Form/Module.bsl`. They repeat the
    /// last name where it would be a file at the top: `Catalog/A/A.xml`.
    fn in_split(&self, folders: &[&str], stem: &str, extension: &str) -> Option<Role> {
        let is_repeated = folders.len() == 2 && folders[1] == stem;
        let name = folders.join(".");
        self.in_flat(&if is_repeated { name } else { format!("{name}.{stem}") }, extension)
    }

    fn in_designer(&self, folders: &[&str], stem: &str, extension: &str) -> Option<Role> {
        match (folders, extension) {
            ([owner @ .., "Ext", "Help"], "html") if owner.len() % 2 == 0 => Some(help(self.owner(owner)?, stem)),
            ([owner @ .., "Ext", "Form"], "bsl" | "bin") if stem == "Module" => Some(module(&self.owner(owner)?, stem)),
            ([owner @ .., "Ext"], _) if owner.len() % 2 == 0 => beside(stem, extension, || self.owner(owner)),
            ([_, ..], "xml") => self.owner(&[folders, &[stem]].concat()).map(Role::Descriptor),
            _ => None,
        }
    }

    fn in_edt(&self, folders: &[&str], stem: &str, extension: &str) -> Option<Role> {
        let folders = folders.strip_prefix(&["Configuration"]).unwrap_or(folders);
        match (folders, extension) {
            ([owner @ .., "Help"], "html") if owner.len() % 2 == 0 => Some(help(self.owner(owner)?, stem)),
            ([list @ .., "ExtInfo"], "dcss") if stem == "ListSettings" => {
                Some(Role::Part { owner: self.owner(list)?, part: Part::FormAppearance })
            }
            // An extension keeps a copy of the base's form in `BaseForm`: an odd folder, so it has no owner.
            (_, "mdo") => self.owner(folders).map(Role::Descriptor),
            (_, "xml") => None,
            _ => beside(stem, extension, || self.owner(folders)),
        }
    }

    /// A flat dump spells the folders with dots: `Catalog.A.Form.B.Form.Module.txt`.
    fn in_flat(&self, stem: &str, extension: &str) -> Option<Role> {
        let parts: Vec<&str> = stem.split('.').collect();
        let owner = |parts: &[&str]| match parts {
            ["Configuration"] => Some(self.whole.clone()),
            [kind, _, ..] if Kind::find(kind).is_some_and(|kind| !kind.is_element && kind.name != "Configuration") => {
                join_pairs(parts, |word| Kind::find(word).map(|kind| kind.name.to_owned()))
            }
            _ => None,
        };
        match (parts.as_slice(), extension) {
            ([rest @ .., "Help", language], "html") => Some(help(owner(rest)?, language)),
            ([rest @ .., "Form", "Module"], "txt" | "bsl" | "bin") => Some(module(&owner(rest)?, "Module")),
            (_, "form") => Some(module(&owner(&parts)?, "Module")),
            (_, "xml") if owner(&parts).is_some() => owner(&parts).map(Role::Descriptor),
            ([rest @ .., "Template"], "txt") => beside("Template", extension, || owner(rest)),
            ([rest @ .., last], _) => beside(last, if extension == "txt" { "bsl" } else { extension }, || owner(rest)),
            _ => None,
        }
    }

    /// `Catalogs/A/Forms/B` as `Catalog.A.Form.B`.
    fn owner(&self, folders: &[&str]) -> Option<String> {
        if folders.is_empty() {
            return Some(self.whole.clone());
        }
        let is_loose = self.format == Format::Loose;
        let known = |folder: &str| Kind::of_collection(folder).map(|kind| kind.name.to_owned());
        let name = join_pairs(folders, |folder| known(folder).or_else(|| singular(folder).filter(|_| !is_loose)))?;
        let is_element = Kind::of_collection(folders[0]).is_some_and(|kind| kind.is_element);
        if self.is_external() {
            is_element.then(|| format!("{}.{name}", self.whole))
        } else {
            (!is_element).then_some(name)
        }
    }
}

/// The role of a file that the layout has no place for.
pub(crate) fn unplaced(rel_path: &str) -> Option<Role> {
    match rel_path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "bsl" | "os" => Some(Role::Module(ModulePlace::loose(rel_path))),
        _ if is_binary(rel_path) => Some(Role::Gap(Gap::new(
            Issue::NotIndexed,
            if is_vendors(rel_path) {
                "it is the vendor's configuration, and no part of this one; name it to `gyrfalcon build` to index it apart"
            } else {
                "a binary configuration, extension or processor is not read; build with --binaries to index it"
            },
        ))),
        _ => gyrfalcon_text::language_of(rel_path).map(|_| Role::Source),
    }
}

/// Whether a path is that of a configuration, an extension, a processor or a report in one file.
pub(crate) fn is_binary(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["cf", "cfe", "epf", "erf"].iter().any(|each| extension.eq_ignore_ascii_case(each))
}

/// Whether a binary is the copy of its vendor's configuration that a dump keeps.
pub(crate) fn is_vendors(rel_path: &str) -> bool {
    rel_path
        .rsplit('/')
        .take(2)
        .any(|name| name.split('.').any(|part| part.eq_ignore_ascii_case("ParentConfigurations")))
}

/// The role of a file in its owner's own folder.
fn beside(stem: &str, extension: &str, owner: impl FnOnce() -> Option<String>) -> Option<Role> {
    let part = match (stem, extension) {
        (_, "bsl" | "bin") if stem.ends_with("Module") => return Some(module(&owner()?, stem)),
        ("Form", "bin" | "oform") => return Some(module(&owner()?, "Module")),
        ("Form", "xml" | "form") => Part::Form,
        ("ConditionalAppearance", "dcssca") => Part::FormAppearance,
        ("Rights", "xml" | "rights") => Part::Rights,
        ("Predefined", "xml") => Part::Predefined,
        ("Content", "xml") => Part::Content,
        ("Schedule", "xml" | "schedule") => Part::Schedule,
        ("Flowchart", "xml" | "scheme") => Part::Flowchart,
        ("Template", "xml" | "dcs") => Part::Template,
        ("Template", "txt") => Part::Text,
        ("Package", "bin" | "xdto") => Part::Package,
        ("CommandInterface" | "MainSectionCommandInterface" | "HomePageWorkArea", "xml" | "cmi" | "hpwa") => {
            Part::Interface
        }
        ("ParentConfigurations", "bin") => Part::Support,
        _ => return None,
    };
    Some(Role::Part { owner: owner()?, part })
}

fn module(owner: &str, stem: &str) -> Role {
    Role::Module(ModulePlace::new(owner, stem))
}

fn help(owner: String, language: &str) -> Role {
    Role::Help { owner, language: language.to_owned() }
}

fn join_pairs(parts: &[&str], kind: impl Fn(&str) -> Option<String>) -> Option<String> {
    let (pairs, []) = parts.as_chunks::<2>() else { return None };
    let mut joined = String::with_capacity(parts.iter().map(|part| part.len() + 1).sum());
    for [word, name] in pairs {
        joined.extend([&kind(word)?, ".", name, "."]);
    }
    joined.pop();
    Some(joined)
}

/// The kind that a folder or an element stands for if we do not know it: `NewThings` gives `NewThing`.
pub fn singular(plural: &str) -> Option<String> {
    if !plural.starts_with(|c: char| c.is_ascii_uppercase()) || !plural.bytes().all(|byte| byte.is_ascii_alphanumeric())
    {
        return None;
    }
    plural.strip_suffix("ies").map(|stem| format!("{stem}y")).or_else(|| plural.strip_suffix('s').map(str::to_owned))
}
