//! What the description of every object and element has: a header with its name, a record, and lists of children.

use crate::braces::{Uuid, Value};
use crate::error::{Error, Result};
use crate::kinds::{self, Kind, Record};

const HEADER_VERSIONS: &[usize] = &[0, 1, 2, 3];
/// How deep in its record a header may lie.
const HEADER_DEPTH: usize = 4;

pub(crate) struct Description<'v> {
    pub kind: &'static Kind,
    /// `{version, {_, 0, uuid}, "Name", {synonyms}, "Comment", adopted, …}`
    pub header: &'v Value<'v>,
    pub name: &'v str,
    /// The types that follow the header, if any do.
    pub pattern: Option<&'v Value<'v>>,
    /// Positions in it mean something only if its version is known.
    record: &'v Value<'v>,
    collections: Vec<&'v Value<'v>>,
}

/// The children of one class.
pub(crate) struct Collection<'v> {
    pub class: &'v str,
    pub kind: Option<&'static Kind>,
    /// Each is a description, or the name of the entry that holds one.
    pub items: &'v [Value<'v>],
}

impl<'v> Description<'v> {
    /// From an entry: `{1, record, count, collections…}`.
    pub fn of_entry(kind: &'static Kind, entry: &'v Value<'v>) -> Result<Self> {
        Self::new(kind, &entry[1], entry.rest(2))
    }

    /// From an item of a collection: `{record, count, collections…}`.
    pub fn of_item(kind: &'static Kind, item: &'v Value<'v>) -> Result<Self> {
        Self::new(kind, &item[0], item.rest(1))
    }

    /// From the main entry: `{version, {uuid}, count, {class, section}…}`. The first section holds the record.
    pub fn of_root(kind: &'static Kind, entry: &'v Value<'v>) -> Result<Self> {
        let mut root = Self::of_entry(kind, &entry[3][1])?;
        for section in entry.rest(4).iter().map(|pair| &pair[1]) {
            // One section keeps its collections a level deeper.
            let values = section.items().iter().chain(section[1].items());
            root.collections.extend(values.filter(|value| is_collection(value)));
        }
        Ok(root)
    }

    fn new(kind: &'static Kind, outer: &'v Value<'v>, rest: &'v [Value<'v>]) -> Result<Self> {
        let unnamed = || Error::Damaged(format!("the description of one {} has no valid name", kind.name));
        let (holder, at) = find_header(outer, HEADER_DEPTH).ok_or_else(unnamed)?;
        Ok(Self {
            kind,
            header: &holder[at],
            name: holder[at][2].name().ok_or_else(unnamed)?,
            pattern: Some(&holder[at + 1]).filter(|next| next[0].is("Pattern")),
            record: match kind.record {
                Record::Outer => outer,
                Record::Inner => &outer[1],
                Record::Holder => holder,
            },
            collections: rest.iter().filter(|value| is_collection(value)).collect(),
        })
    }

    /// The record, if its positions are known.
    pub fn record(&self) -> Result<&'v Value<'v>> {
        let (kind, name) = (self.kind.name, self.name);
        self.header.expect_version(HEADER_VERSIONS, format_args!("the header of {kind} {name}"))?;
        if !self.kind.versions.is_empty() {
            self.record.expect_version(self.kind.versions, format_args!("{kind} {name}"))?;
        }
        Ok(self.record)
    }

    pub fn uuid(&self) -> &'v str {
        self.header[1][2].word()
    }

    pub fn is_adopted(&self) -> bool {
        self.header[5].word() == "1"
    }

    /// The uuid that an adopted object has in the base. It follows the pairs that list the controlled properties.
    pub fn base_uuid(&self) -> Option<Uuid> {
        self.header.rest(7).get(self.header[6].number()?.checked_mul(2)?)?.uuid()
    }

    /// The collections that have items.
    pub fn collections(&self) -> impl Iterator<Item = Collection<'v>> {
        self.collections.iter().map(|list| {
            let class = list[0].word();
            Collection { class, kind: kinds::of_class(class, self.kind), items: list.rest(2) }
        })
    }
}

fn is_collection(value: &Value) -> bool {
    value[0].uuid().is_some() && !value.rest(2).is_empty()
}

/// The list that holds the first header, and the header's position in it.
fn find_header<'v>(list: &'v Value<'v>, depth: usize) -> Option<(&'v Value<'v>, usize)> {
    let is_header = |value: &Value| value[1][2].uuid().is_some() && matches!(value[2], Value::Quoted(_));
    list.items().iter().enumerate().find_map(|(at, value)| {
        if is_header(value) { Some((list, at)) } else { find_header(value, depth.checked_sub(1)?) }
    })
}
