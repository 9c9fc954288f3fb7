//! The members of a binary, each made when it is asked for.

use crate::binary::Binary;
use crate::braces::Value;
use crate::description::Description;
use crate::descriptor::Descriptor;
use crate::error::Result;
use crate::kinds::Part;
use crate::omission::Omission;
use crate::outline::{Located, Outline};
use crate::xml::Xml;
use crate::{form, parts, predefined};

/// One of the files that a dump of the binary would have.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Member<'c> {
    /// The full name of the object, form, command or template.
    pub owner: &'c str,
    pub part: Part,
    pub is_adopted: bool,
    /// The compressed size of the entry that it is made from.
    pub stored_bytes: usize,
}

/// A binary with the names of all its objects.
pub struct Contents {
    binary: Binary,
    outline: Outline,
}

impl Contents {
    /// Reads every description once, on all cores.
    pub fn of(binary: Binary) -> Result<Self> {
        Ok(Self { outline: Outline::read(&binary)?, binary })
    }

    /// The root's descriptor comes first.
    pub fn members(&self) -> impl Iterator<Item = Member<'_>> {
        self.outline.parts.iter().map(|located| Member {
            owner: &located.owner.full_name,
            part: located.part,
            is_adopted: located.is_adopted,
            stored_bytes: self.binary.archive.stored_bytes(&located.entry).unwrap_or_default(),
        })
    }

    /// What no member shows: the topics that are never read, and the objects that could not be named.
    pub fn omissions(&self) -> Vec<Omission> {
        let has_kind = |kind: &str| self.outline.parts.iter().any(|located| located.owner.kind.name == kind);
        [Omission::of_root(has_kind), self.outline.lost.clone()].concat()
    }

    /// The bytes of the member at a place among [`Contents::members`], and what had to be left out of them.
    pub fn read(&self, member: usize) -> Result<(Vec<u8>, Vec<Omission>)> {
        let archive = &self.binary.archive;
        let located = &self.outline.parts[member];
        let bytes = match located.part {
            Part::Module(_) => parts::module(archive.bytes(&located.entry)?)?,
            Part::OrdinaryForm => archive.bytes(&located.entry)?,
            Part::FormModule => form::module(&archive.text(&located.entry)?, &located.owner)?,
            Part::Schema => parts::schema(&archive.bytes(&located.entry)?, &located.owner)?,
            _ => return Ok(self.xml(located, member == 0)?.finish()),
        };
        Ok((bytes, Vec::new()))
    }

    fn xml(&self, located: &Located, is_root: bool) -> Result<Xml> {
        let text = self.binary.archive.text(&located.entry)?;
        let entry = Value::parse(&text)?;
        let owner = &located.owner;
        let names = &self.outline.names;
        match located.part {
            Part::Form => form::write(&entry, owner, names),
            Part::Predefined => predefined::write(&entry, owner, names),
            Part::Content => parts::exchange_content(&entry, owner, names),
            _ if is_root => {
                Descriptor::write(&Description::of_root(owner.kind, &entry)?, owner, &self.binary.uuid, names)
            }
            _ => Descriptor::write(&Description::of_entry(owner.kind, &entry)?, owner, &located.entry, names),
        }
    }
}
