//! What a file declares.

use std::cell::RefCell;
use std::ops::Range;

use gyrfalcon_schema::{metadata, methods, modules};
use gyrfalcon_store::Table;
use gyrfalcon_text::fold_into;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

/// A fact that other files may look up by name.
///
/// Leave out whatever changes with an ordinary edit, such as a line: a changed declaration makes every
/// file that looked it up link again. Refer to the row by its id instead.
pub trait Declaration: Serialize + DeserializeOwned {
    /// Keeps this type's names apart from those of every other.
    const SPACE: &str;
}

/// A 63-bit hash of a declaration's space and folded names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u64);

impl Key {
    pub(crate) const BITS: u32 = 63;

    /// What a file depends on if it looked at the list of roots.
    pub const ROOTS: Self = Self(0);

    /// The names are joined with dots, so `["A", "B"]` and `["A.B"]` are one key.
    pub fn of<D: Declaration>(names: &[&str]) -> Self {
        Self::in_space(D::SPACE, names)
    }

    fn in_space(space: &str, names: &[&str]) -> Self {
        thread_local!(static SCRATCH: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
        SCRATCH.with_borrow_mut(|bytes| {
            bytes.clear();
            bytes.extend(space.as_bytes());
            for name in names {
                bytes.push(b'.');
                fold_into(name, bytes);
            }
            Self(xxh3_64(bytes) >> 1)
        })
    }

    /// What a file's list of dependencies keeps. A collision there only links one file more.
    pub fn short(self) -> u32 {
        self.0 as u32
    }
}

/// A table whose rows other files refer to, so that their ids are given before linking and survive updates.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Entity {
    /// A row of `modules`.
    Module,
    /// A row of `methods`.
    Method,
    /// A row of `metadata`.
    Metadata,
}

impl Entity {
    /// In the order of their stored numbers.
    pub const ALL: [Self; 3] = [Self::Module, Self::Method, Self::Metadata];

    /// The table that holds such rows.
    pub fn table(self) -> &'static Table {
        match self {
            Self::Module => &modules::TABLE,
            Self::Method => &methods::TABLE,
            Self::Metadata => &metadata::TABLE,
        }
    }
}

/// One declaration of a file.
#[derive(Debug, Clone)]
pub struct Declared {
    /// What it is looked up by.
    pub key: Key,
    /// The kind of row that it stands for, if any.
    pub entity: Option<Entity>,
    /// The entity's id, once it is given.
    pub id: u32,
    pub(crate) value: Range<u32>,
}

/// Everything that one file declares, in order.
#[derive(Debug, Clone, Default)]
pub struct Declarations {
    /// In the order in which they were declared.
    pub items: Vec<Declared>,
    pub(crate) values: Vec<u8>,
}

impl Declarations {
    /// Declares a value under names. Any number of declarations, from any files, may share them.
    pub fn declare<D: Declaration>(&mut self, names: &[&str], value: &D) {
        self.push(None, names, value);
    }

    /// Declares a value that stands for a row. [`crate::Linker::ids`] gives the rows' ids in this order.
    pub fn declare_entity<D: Declaration>(&mut self, entity: Entity, names: &[&str], value: &D) {
        self.push(Some(entity), names, value);
    }

    fn push<D: Declaration>(&mut self, entity: Option<Entity>, names: &[&str], value: &D) {
        let start = self.values.len() as u32;
        // Writing plain data to a vector cannot fail.
        if postcard::to_io(value, &mut self.values).is_ok() {
            self.items.push(Declared {
                key: Key::of::<D>(names),
                entity,
                id: 0,
                value: start..self.values.len() as u32,
            });
        }
    }

    /// The encoded value of one of the items.
    pub fn value(&self, item: &Declared) -> &[u8] {
        &self.values[item.value.start as usize..item.value.end as usize]
    }

    /// Frees spare capacity, since a build holds the declarations of all files at once.
    pub fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
        self.values.shrink_to_fit();
    }
}
