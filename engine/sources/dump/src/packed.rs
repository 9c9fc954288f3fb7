//! The files inside a binary. They have the paths of a Designer dump, below the binary's own.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gyrfalcon_binary::{Contents, Error, Member, Omission, Part};
use gyrfalcon_schema::Issue;

use crate::{Gap, Kind};

/// A binary whose members are being indexed.
pub(crate) struct Opened {
    pub file_name: String,
    pub contents: Contents,
}

/// Where in a binary a file's bytes come from.
#[derive(Clone)]
pub struct Packed {
    pub(crate) binary: Arc<Opened>,
    /// `None` for the binary itself, which holds only what no member shows.
    pub(crate) member: Option<usize>,
}

impl Packed {
    pub(crate) fn read(&self) -> Result<(Vec<u8>, Vec<Omission>), Gap> {
        let Opened { file_name, contents } = &*self.binary;
        let Some(member) = self.member else {
            let omissions = contents.omissions();
            // An update compares these bytes.
            return Ok((format!("{omissions:?}").into_bytes(), omissions));
        };
        contents.read(member).map_err(|cause| Gap { detail: format!("{file_name}: {cause}"), ..gap(&cause) })
    }
}

pub(crate) fn gap(cause: &Error) -> Gap {
    let issue = match cause {
        Error::UnknownLayout { .. } => Issue::NotDecoded,
        Error::TooLarge(_) => Issue::TooLarge,
        _ => Issue::Unreadable,
    };
    Gap::new(issue, cause)
}

/// A member's path in its binary. That of the root's own descriptor is the caller's to choose.
pub(crate) fn path_of(member: &Member, root: &str) -> String {
    let below_root = member.owner.strip_prefix(root).filter(|rest| rest.is_empty() || rest.starts_with('.'));
    let parts: Vec<&str> = below_root.unwrap_or(member.owner).split('.').filter(|part| !part.is_empty()).collect();
    let folder = |[kind, name]: &[&str; 2]| format!("{}/{name}/", Kind::named(kind).map_or(*kind, |kind| kind.plural));
    let folders: String = parts.as_chunks().0.iter().map(folder).collect();
    let file = match member.part {
        Part::Module(stem) => &format!("{stem}.bsl"),
        Part::Form => "Form.xml",
        Part::FormModule => "Form/Module.bsl",
        Part::OrdinaryForm => "Form.bin",
        Part::Predefined => "Predefined.xml",
        Part::Content => "Content.xml",
        Part::Schema => "Template.xml",
        _ => return format!("{}.xml", folders.trim_end_matches('/')),
    };
    format!("{folders}Ext/{file}")
}

// A file's role is what it is, wherever in the binary its bytes lie, so these leave the place out.
impl PartialEq for Packed {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Packed {}

impl Hash for Packed {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.binary.file_name, self.member)
    }
}
