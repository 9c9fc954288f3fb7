//! Walks the tree of objects once, for their names and their parts.

use foldhash::HashSet;
use rayon::prelude::*;

use crate::archive::Archive;
use crate::binary::Binary;
use crate::braces::Value;
use crate::container::MAGIC;
use crate::description::Description;
use crate::error::{Error, Result};
use crate::form;
use crate::kinds::{Kind, Part, Reading};
use crate::names::{Named, Names};
use crate::omission::Omission;

/// Only subsystems nest, and real ones less than ten deep.
const MAX_LEVELS: usize = 32;

/// A part of an object, and the entry that holds it.
pub(crate) struct Located {
    pub owner: Named,
    pub part: Part,
    pub entry: String,
    pub is_adopted: bool,
}

/// An object that has an entry of its own, and has not been looked at yet.
struct Pending {
    owner: Named,
    kind: &'static Kind,
    entry: String,
}

#[derive(Default)]
pub(crate) struct Outline {
    /// The root's descriptor comes first.
    pub parts: Vec<Located>,
    pub names: Names,
    /// The objects that could not even be named.
    pub lost: Vec<Omission>,
    pending: Vec<Pending>,
}

impl Outline {
    pub fn read(binary: &Binary) -> Result<Self> {
        let archive = &binary.archive;
        let mut outline = Self::default();
        if archive.stored_bytes("copyinfo").is_some() {
            outline.names = Names::from_copyinfo(&Value::parse(&archive.text("copyinfo")?)?);
        }
        let text = archive.text(&binary.main)?;
        let root = Named { kind: binary.kind, full_name: format!("{}.{}", binary.kind.name, binary.name).into() };
        outline.add_described(archive, &Description::of_root(binary.kind, &Value::parse(&text)?)?, root, &binary.main);

        let mut seen = HashSet::default();
        for _ in 0..MAX_LEVELS {
            let mut level = std::mem::take(&mut outline.pending);
            // An object that lists itself, or is listed twice, is read once.
            level.retain(|pending| seen.insert(pending.entry.clone()));
            let found: Vec<_> = level.par_iter().map(|pending| Self::of_pending(archive, pending)).collect();
            for (pending, found) in level.iter().zip(found) {
                match found {
                    Ok(found) => outline.merge(found),
                    Err(cause) => outline.lose(pending, &cause),
                }
            }
        }
        if !outline.pending.is_empty() {
            return Err(Error::TooLarge(format!("the tree of objects is over the limit of {MAX_LEVELS} levels")));
        }
        // Two objects of one name would have the same paths.
        let mut placed = HashSet::default();
        outline.parts.retain(|located| placed.insert((located.owner.full_name.clone(), located.part)));
        Ok(outline)
    }

    fn of_pending(archive: &Archive, pending: &Pending) -> Result<Self> {
        let text = archive.text(&pending.entry)?;
        let entry = Value::parse(&text)?;
        let description = Description::of_entry(pending.kind, &entry)?;
        if description.uuid() != pending.entry {
            return Err(Error::Damaged(format!("the entry {} describes another object", pending.entry)));
        }
        let mut outline = Self::default();
        let named = pending.owner.child(pending.kind, description.name);
        outline.add_described(archive, &description, named, &pending.entry);
        Ok(outline)
    }

    fn merge(&mut self, other: Self) {
        self.parts.extend(other.parts);
        self.names.merge(other.names);
        self.pending.extend(other.pending);
    }

    /// Any name of its kind may be the lost object's.
    fn lose(&mut self, pending: &Pending, cause: &Error) {
        let any = pending.owner.child(pending.kind, "");
        let detail = format!("one {} is not read, and its name is not known: {cause}", pending.kind.name);
        let subject = any.full_name.trim_end_matches('.').to_owned();
        self.lost.push(Omission { subject, detail, hides_members: true, is_damage: true });
    }

    fn add_described(&mut self, archive: &Archive, description: &Description, named: Named, entry: &str) {
        let is_adopted = description.is_adopted();
        self.parts.push(Located { owner: named.clone(), part: Part::Descriptor, entry: entry.to_owned(), is_adopted });
        self.add(archive, description, named);
    }

    fn add(&mut self, archive: &Archive, description: &Description, named: Named) {
        self.names.add(description, &named);
        for &(suffix, part) in named.kind.parts {
            let entry = format!("{}.{suffix}", description.uuid());
            let is_adopted = description.is_adopted();
            let locate = |part| Located { owner: named.clone(), part, entry: entry.clone(), is_adopted };
            self.parts.extend(parts_in(archive, &entry, part, description).into_iter().map(locate));
        }
        for collection in description.collections() {
            let Some(kind) = collection.kind else { continue };
            for item in collection.items {
                if item.uuid().is_some() {
                    self.pending.push(Pending { owner: named.clone(), kind, entry: item.word().to_owned() });
                } else if let Ok(child) = Description::of_item(kind, item) {
                    // One that cannot be read fails its owner's descriptor later.
                    self.add(archive, &child, named.child(kind, child.name));
                }
            }
        }
    }
}

/// The files that an entry gives. As in a dump, a form's empty module is none. An entry that cannot be read keeps its
/// files, so that each says why.
fn parts_in(archive: &Archive, entry: &str, part: Part, description: &Description) -> Vec<Part> {
    match part {
        _ if archive.stored_bytes(entry).is_none() => Vec::new(),
        Part::Schema if !is_schema(description) => Vec::new(),
        Part::Form => match archive.bytes(entry) {
            Ok(body) if body.starts_with(MAGIC) => vec![Part::OrdinaryForm],
            Ok(body) if str::from_utf8(&body).is_ok_and(form::has_empty_module) => vec![Part::Form],
            _ => vec![Part::Form, Part::FormModule],
        },
        part => vec![part],
    }
}

fn is_schema(template: &Description) -> bool {
    let (Ok(record), &[(_, at, Reading::Choice(types))]) = (template.record(), template.kind.properties) else {
        return false;
    };
    record[at].number().is_some_and(|code| types.contains(&(code, "DataCompositionSchema")))
}
