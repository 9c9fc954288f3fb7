//! How the layout of a kind of metadata is written down.

/// One of the files that Designer writes for an object.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    Descriptor,
    /// With its file's stem: `ObjectModule`.
    Module(&'static str),
    /// A managed form's attributes, items and commands.
    Form,
    FormModule,
    /// The container with an ordinary form's layout and module.
    OrdinaryForm,
    Predefined,
    /// An exchange plan's content.
    Content,
    /// A template that is a report schema.
    Schema,
}

/// Which list of a description the positions count in.
#[derive(Clone, Copy)]
pub(crate) enum Record {
    /// The outermost one that is not a list of children.
    Outer,
    /// A tabular section's: the second item of that one.
    Inner,
    /// The one that holds the header.
    Holder,
}

/// How a value becomes a property.
#[derive(Clone, Copy)]
pub(crate) enum Reading {
    Flag,
    /// A number or a text, as it is.
    Plain,
    /// A code, and the word for each one that is known.
    Choice(&'static [(usize, &'static str)]),
    /// A word that is known to be right only if the values here and at some other positions are all 1.
    IfAllSet(&'static [usize], &'static str),
    /// The uuid of an object.
    Object,
    Objects,
    /// The uuid of a common module, with a method's name after it.
    Method,
    /// An event's English and Russian names, joined with `_`.
    Event,
    Types,
    /// `80324` for 8.3.24.
    Version,
    /// A namespace and a name.
    XdtoType,
    /// The objects that have a common attribute, or do not.
    Uses,
}

/// Designer's name of a property, its position, and how it is read.
pub(crate) type Property = (&'static str, usize, Reading);

pub(crate) struct Kind {
    pub name: &'static str,
    pub record: Record,
    /// The record's versions that are known to have these positions. None if no position is used.
    pub versions: &'static [usize],
    /// The position of each type's id and the end of the type's name, in the order that numbers them in `copyinfo`.
    pub types: &'static [(usize, &'static str)],
    pub properties: &'static [Property],
    /// The suffix of each entry that holds a part.
    pub parts: &'static [(&'static str, Part)],
    /// The position of the standard attributes' settings.
    pub standard_at: Option<usize>,
    /// The code of each standard attribute.
    pub standard: &'static [(&'static str, &'static str)],
}

impl Kind {
    /// A kind of which only the header, the type that follows it and the children are read.
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            record: Record::Outer,
            versions: &[],
            types: &[],
            properties: &[],
            parts: &[],
            standard_at: None,
            standard: &[],
        }
    }

    pub fn standard_attribute(&self, code: &str) -> Option<&'static str> {
        self.standard.iter().find(|(each, _)| *each == code).map(|(_, name)| *name)
    }
}
