//! Whether an extension can have been made for a configuration.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use gyrfalcon_schema::Format;
use gyrfalcon_text::fold;

use crate::Kind;
use crate::source::{head, text_of};
use crate::xml::{Document, Element};

/// A configuration is not an extension's base if it lacks this many of the adopted objects and also the share below.
const LEAST_ABSENT: usize = 5;
/// That share. It leaves room for a newer version of the true base, which may have dropped a few objects.
const LEAST_ABSENT_SHARE: f64 = 1.0 / 3.0;

/// The objects that a root's descriptor lists.
pub(crate) struct Contents {
    folder: PathBuf,
    format: Format,
    objects: Vec<(&'static Kind, String)>,
    folded: HashSet<(&'static str, String)>,
    /// The adopted objects of a binary. Those of a dump are looked up in its files.
    adopted: HashSet<(&'static str, String)>,
}

impl Contents {
    pub fn read(folder: &Path, format: Format) -> Self {
        let descriptor = if format == Format::Edt { "Configuration/Configuration.mdo" } else { "Configuration.xml" };
        let text = text_of(&folder.join(descriptor)).unwrap_or_default();
        let objects = Document::parse(&text).map(|document| listed(document.root())).unwrap_or_default();
        let folded = objects.iter().map(|(kind, name)| (kind.name, fold(name))).collect();
        Self { folder: folder.to_owned(), format, objects, folded, adopted: HashSet::default() }
    }

    /// From the full names of a binary's objects, each with whether it is adopted.
    pub fn of_binary(members: &[(&str, bool)]) -> Self {
        let top_level = |(full_name, is_adopted): &(&str, bool)| {
            let (kind, name) = full_name.split_once('.').filter(|(_, name)| !name.contains('.'))?;
            Some((Kind::named(kind)?, name.to_owned(), *is_adopted))
        };
        let all: Vec<_> = members.iter().filter_map(top_level).collect();
        Self {
            folder: PathBuf::new(),
            format: Format::Binary,
            folded: all.iter().map(|(kind, name, _)| (kind.name, fold(name))).collect(),
            adopted: all.iter().filter(|each| each.2).map(|(kind, name, _)| (kind.name, name.clone())).collect(),
            objects: all.into_iter().map(|(kind, name, _)| (kind, name)).collect(),
        }
    }

    /// False if a configuration lacks so much of what this extension adopts that it must be another one.
    pub fn may_extend(&self, base: &Self) -> bool {
        let (shared, others): (Vec<_>, Vec<_>) =
            self.objects.iter().partition(|(kind, name)| base.folded.contains(&(kind.name, fold(name))));
        let enough = LEAST_ABSENT.max((shared.len() as f64 * LEAST_ABSENT_SHARE / (1.0 - LEAST_ABSENT_SHARE)) as usize);
        let mut absent = others.iter().filter(|(kind, name)| self.is_adopted(kind, name));
        base.objects.is_empty() || others.len() < enough || absent.nth(enough - 1).is_none()
    }

    fn is_adopted(&self, kind: &Kind, name: &str) -> bool {
        let path = match self.format {
            Format::Binary => return self.adopted.contains(&(kind.name, name.to_owned())),
            Format::Edt => format!("{}/{name}/{name}.mdo", kind.plural),
            Format::Flat => format!("{}.{name}.xml", kind.name),
            _ => format!("{}/{name}.xml", kind.plural),
        };
        head(&self.folder.join(path)).is_some_and(|head| head.contains("Belonging>Adopted<"))
    }
}

fn listed(top: Element) -> Vec<(&'static Kind, String)> {
    let is_name = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let in_designer =
        |child: Element| Some((Kind::named(child.name())?, Some(child.text().trim()).filter(is_name)?.to_owned()));
    let in_edt = |child: Element| {
        let (kind, name) =
            child.text().trim().split_once('.').filter(|_| Kind::of_collection(child.name()).is_some())?;
        Some((Kind::named(kind)?, Some(name).filter(is_name)?.to_owned()))
    };
    let children = top.children().flat_map(|object| object.all("ChildObjects")).flat_map(Element::children);
    children.filter_map(in_designer).chain(top.children().filter_map(in_edt)).collect()
}
