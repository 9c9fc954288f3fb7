//! Types, members and parameters, as small handles into the static tables.

use std::fmt;
use std::ops::Range;

use super::key;
use super::records::{AlternativeRecord, MemberKind, MemberRecord, ParameterRecord, Sides, Span, TypeRecord};

mod tables {
    use super::AlternativeRecord::{Collection, Element, Own, Plain, Receiver};
    use super::MemberKind::{Constructor, Event, Method, Property};
    use super::{AlternativeRecord, MemberRecord, ParameterRecord, Sides, Span, TypeRecord};

    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

/// The types that have an English name, under that name: `ty::Array`.
#[allow(non_upper_case_globals)]
pub mod ty {
    use super::TypeId;

    include!(concat!(env!("OUT_DIR"), "/constants.rs"));
}

fn range(span: Span) -> Range<usize> {
    span.0 as usize..span.1 as usize
}

fn text(span: Span) -> &'static str {
    &tables::TEXT[range(span)]
}

fn usual_spelling(span: Span) -> &'static str {
    text(span).split('/').next().unwrap_or_default()
}

/// Each Russian spelling with each English one.
fn spellings(russian: Span, english: Span) -> impl Iterator<Item = (&'static str, &'static str)> {
    text(russian).split('/').flat_map(move |russian| text(english).split('/').map(move |english| (russian, english)))
}

/// A type of the platform, or a system enumeration. The number differs between versions, so it must not be stored.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TypeId(u16);

impl TypeId {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..tables::TYPES.len() as u16).map(Self)
    }

    /// The type whose name, in either language, has this [`key`].
    pub fn find(key: u64) -> Option<Self> {
        let at = tables::TYPE_KEYS.binary_search_by_key(&key, |entry| entry.0).ok()?;
        Some(Self(tables::TYPE_KEYS[at].1))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::find(key(name))
    }

    /// A type that each object of a kind has: `CatalogRef` for `Catalog` and `Ref`.
    pub fn of_object(kind: &str, facet: &str) -> Option<Self> {
        let at = tables::OBJECT_TYPES.binary_search_by_key(&Some((kind, facet)), |&id| Self(id).object_kind()).ok()?;
        Some(Self(tables::OBJECT_TYPES[at]))
    }

    fn record(self) -> &'static TypeRecord {
        &tables::TYPES[usize::from(self.0)]
    }

    /// The Russian name.
    pub fn name(self) -> &'static str {
        usual_spelling(self.record().russian)
    }

    /// The English name, or the Russian one where we know no other.
    pub fn name_en(self) -> &'static str {
        usual_spelling(self.record().english)
    }

    /// Pairs of a Russian and an English name. The platform has renamed some types, and takes the old names too.
    pub fn spellings(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        spellings(self.record().russian, self.record().english)
    }

    /// `("Catalog", "Ref")` for `CatalogRef`.
    pub fn object_kind(self) -> Option<(&'static str, &'static str)> {
        let kind = Some(text(self.record().object_kind)).filter(|kind| !kind.is_empty())?;
        Some((kind, text(self.record().english).strip_prefix(kind)?))
    }

    /// Whether code names it to reach its values, which are its properties: `ВидСравнения.Равно`.
    pub fn is_enumeration(self) -> bool {
        self.record().is_enumeration
    }

    /// Whether every method and property that the platform gives it is listed.
    pub fn is_closed(self) -> bool {
        self.record().is_closed
    }

    /// Whether a value adds properties of its own: keys, columns or attributes.
    pub fn has_fields(self) -> bool {
        self.record().has_fields
    }

    /// Whether a module adds methods to it.
    pub fn has_exports(self) -> bool {
        self.record().has_exports
    }

    pub fn sides(self) -> Sides {
        self.record().sides
    }

    /// What `Для Каждого` gives.
    pub fn element(self) -> Types {
        Types(self.record().element)
    }

    /// What `[…]` gives.
    pub fn indexed(self) -> Types {
        Types(self.record().indexed)
    }

    pub fn members(self) -> impl Iterator<Item = Member> {
        (self.record().members.0..self.record().members.1).map(Member)
    }

    pub fn member(self, kind: MemberKind, key: u64) -> Option<Member> {
        let keys = &tables::MEMBER_KEYS[range(self.record().keys)];
        let first = keys.partition_point(|entry| entry.0 < key);
        let namesakes = keys[first..].iter().take_while(|entry| entry.0 == key);
        namesakes.map(|entry| Member(entry.1)).find(|member| member.kind() == kind)
    }

    pub fn method(self, key: u64) -> Option<Member> {
        self.member(MemberKind::Method, key)
    }

    pub fn property(self, key: u64) -> Option<Member> {
        self.member(MemberKind::Property, key)
    }

    pub fn event(self, key: u64) -> Option<Member> {
        self.member(MemberKind::Event, key)
    }

    /// All variants of `Новый` as one member. `None` does not mean that the type cannot be created.
    pub fn constructor(self) -> Option<Member> {
        self.members().next().filter(|member| member.kind() == MemberKind::Constructor)
    }

    /// Whether no value of this type can have the method.
    pub fn lacks_method(self, key: u64) -> bool {
        self.is_closed() && !self.has_exports() && self.method(key).is_none()
    }

    /// Whether no value of this type can have the property.
    pub fn lacks_property(self, key: u64) -> bool {
        self.is_closed() && !self.has_fields() && self.property(key).is_none()
    }
}

impl fmt::Debug for TypeId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name_en())
    }
}

/// A method, a property, an event or the constructor of a type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Member(u32);

impl Member {
    fn record(self) -> &'static MemberRecord {
        &tables::MEMBERS[self.0 as usize]
    }

    /// The Russian name. A constructor has its type's.
    pub fn name(self) -> &'static str {
        usual_spelling(self.record().russian)
    }

    /// The English name, or the Russian one where we know no other.
    pub fn name_en(self) -> &'static str {
        usual_spelling(self.record().english)
    }

    /// Pairs of a Russian and an English name.
    pub fn spellings(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        spellings(self.record().russian, self.record().english)
    }

    pub fn kind(self) -> MemberKind {
        self.record().kind
    }

    /// The result, or the property's value.
    pub fn types(self) -> Types {
        Types(self.record().types)
    }

    /// Whether it is a method that is listed with no result.
    pub fn is_procedure(self) -> bool {
        self.record().is_procedure
    }

    pub fn sides(self) -> Sides {
        self.record().sides
    }

    /// The fewest and the most arguments of any variant, if they may be checked. `u16::MAX` stands for any number.
    pub fn arity(self) -> Option<(u16, u16)> {
        self.record().arity
    }

    /// The parameters of the first variant.
    pub fn parameters(self) -> impl Iterator<Item = Parameter> {
        (self.record().parameters.0..self.record().parameters.1).map(Parameter)
    }

    /// The parameters of each variant: `(ИмяФайла, Кодировка?) or (Поток)`. Empty for a property.
    pub fn signature(self) -> String {
        text(self.record().variants).to_owned()
    }
}

impl MemberKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Method => "method",
            Self::Property => "property",
            Self::Constructor => "constructor",
            Self::Event => "event",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Parameter(u32);

impl Parameter {
    fn record(self) -> &'static ParameterRecord {
        &tables::PARAMETERS[self.0 as usize]
    }

    pub fn name(self) -> &'static str {
        text(self.record().name)
    }

    pub fn is_optional(self) -> bool {
        self.record().is_optional
    }

    pub fn types(self) -> Types {
        Types(self.record().types)
    }
}

/// The types that a value may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Types(Span);

/// One of the types that a value may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Alternative {
    /// For a type such as `CatalogRef`, that of any catalog.
    Plain(TypeId),
    /// Of the same object of metadata as the receiver.
    Own(TypeId),
    /// A collection, and its elements.
    Collection(TypeId, Types),
    /// The receiver's type, with its keys or columns.
    Receiver,
    /// The receiver's element or row.
    Element,
}

impl Types {
    pub fn is_unknown(self) -> bool {
        range(self.0).is_empty()
    }

    pub fn iter(self) -> impl Iterator<Item = Alternative> {
        tables::ALTERNATIVES[range(self.0)].iter().map(|record| match *record {
            AlternativeRecord::Plain(id) => Alternative::Plain(TypeId(id)),
            AlternativeRecord::Own(id) => Alternative::Own(TypeId(id)),
            AlternativeRecord::Collection(id, elements) => Alternative::Collection(TypeId(id), Types(elements)),
            AlternativeRecord::Receiver => Alternative::Receiver,
            AlternativeRecord::Element => Alternative::Element,
        })
    }
}

/// `Array of File, Undefined`. The receiver's own object is `*`, as in `CatalogRef.*`.
impl fmt::Display for Types {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (at, alternative) in self.iter().enumerate() {
            formatter.write_str(if at == 0 { "" } else { ", " })?;
            match alternative {
                Alternative::Plain(id) => write!(formatter, "{id:?}"),
                Alternative::Own(id) => write!(formatter, "{id:?}.*"),
                Alternative::Collection(id, elements) if elements.iter().count() > 1 => {
                    write!(formatter, "{id:?} of ({elements})")
                }
                Alternative::Collection(id, elements) => write!(formatter, "{id:?} of {elements}"),
                Alternative::Receiver => formatter.write_str("Self"),
                Alternative::Element => formatter.write_str("Element"),
            }?;
        }
        Ok(())
    }
}
