//! One thing that a value may be.

use std::rc::Rc;
use std::sync::LazyLock;

use foldhash::HashMap;
use gyrfalcon_dump::Kind;
use gyrfalcon_platform::api::{Alternative, TypeId, key, ty};

/// A full name of metadata, or a module's name.
pub(crate) type Name = Rc<str>;

/// A collection of the module that is being resolved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct CollectionId(pub(super) u32);

/// One alternative of a type. Each name is a full name of metadata, but for a common module's.
#[derive(Debug, Clone, PartialEq)]
pub enum Variant {
    Unknown,
    /// `Неопределено`, or a variable before its first assignment.
    Undefined,
    /// A string literal, by its number in the method.
    Text(usize),
    /// A value of one of the platform's types.
    Platform(TypeId),
    /// The same, with what is known of its keys, columns or elements. A table and its rows share one collection.
    Built(TypeId, CollectionId),
    /// A system enumeration itself, whose properties are its values.
    Enumeration(TypeId),
    BackgroundJobs,
    /// An update handler's `ПриоритетыВыполнения`, or a row of it.
    Priorities,
    /// The module's own object, form or module.
    This,
    /// A common module.
    Module(Name),
    /// What `ОбщийМодуль("X")` gives: a common module or a manager, which may be absent by design.
    Optional(Rc<Variant>),
    /// A name that nothing declares.
    Undeclared(Name),
    Managers(&'static Kind),
    /// The managers of the tables or cubes of an external data source, or of a cube's dimension tables.
    NestedManagers(&'static Kind, Name),
    Manager(Name),
    Ref(Name),
    Object(Name),
    RecordSet(Name),
    /// A register's record manager.
    Record(Name),
    /// An object or a record as a form holds it: the fields, but not the methods.
    FormData(Name),
    /// A tabular section.
    Rows(Name),
    /// A row of a tabular section, or a record of a set.
    Row(Name),
    /// Any other type that has an object's fields, such as its selection.
    Owned(TypeId, Name),
    /// A record set's `Отбор`.
    Filter(Name),
    /// `Движения`, with the document if it is known.
    Movements(Option<Name>),
    /// `Движения.X`.
    Movement {
        register: Name,
        document: Option<Name>,
    },
    Form(Name),
    /// The items of a managed form.
    FormItems(Name),
    /// `Метаданные`.
    MetadataRoot,
    /// `Метаданные.Справочники`, or with a parent, `….Реквизиты`.
    MetadataList(&'static Kind, Option<Name>),
    MetadataObject(Name),
    /// A global collection whose properties are objects of a kind: `ПараметрыСеанса`, `БиблиотекаКартинок`.
    Library(&'static str, Option<TypeId>),
}

impl Variant {
    pub(crate) fn of_platform(id: TypeId) -> Self {
        if id == ty::Undefined { Self::Undefined } else { Self::Platform(id) }
    }

    /// The type that an object produces, by what follows its kind in the type's name: `Ref`, `RecordSet`.
    pub(crate) fn of_object(owner: Name, facet: &str) -> Self {
        match facet {
            "Ref" => Self::Ref(owner),
            "Object" | "ValueManager" => Self::Object(owner),
            "Manager" => Self::Manager(owner),
            "RecordSet" => Self::RecordSet(owner),
            "RecordManager" => Self::Record(owner),
            "Record" => Self::Row(owner),
            _ => facet_type(&owner, facet).map_or(Self::Unknown, |id| Self::Owned(id, owner)),
        }
    }

    /// The variant itself, without the mark of `ОбщийМодуль`.
    pub fn plain(&self) -> &Self {
        if let Self::Optional(inner) = self { inner } else { self }
    }

    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown | Self::Undefined | Self::Undeclared(_))
    }

    /// Whether it is a string, a number, a date or a Boolean.
    pub(crate) fn is_primitive(&self) -> bool {
        matches!(self, Self::Text(_) | Self::Platform(ty::String | ty::Number | ty::Date | ty::Boolean))
    }

    /// The object or tabular section whose type this is.
    pub(crate) fn owner(&self) -> Option<&Name> {
        match self.plain() {
            Self::Manager(owner)
            | Self::Ref(owner)
            | Self::Object(owner)
            | Self::RecordSet(owner)
            | Self::Record(owner)
            | Self::FormData(owner)
            | Self::Rows(owner)
            | Self::Row(owner)
            | Self::Owned(_, owner)
            | Self::Movement { register: owner, .. } => Some(owner),
            _ => None,
        }
    }

    /// The platform's type that gives it its members. A form is taken for a managed one.
    pub fn platform_type(&self) -> Option<TypeId> {
        match self.plain() {
            Self::Platform(id) | Self::Built(id, _) | Self::Enumeration(id) | Self::Owned(id, _) => Some(*id),
            Self::Library(_, id) => *id,
            Self::Text(_) => Some(ty::String),
            Self::BackgroundJobs => global_type("BackgroundJobs"),
            Self::Managers(kind) => global_type(kind.plural),
            Self::Manager(owner) => facet_type(owner, "Manager"),
            Self::Ref(owner) => facet_type(owner, "Ref"),
            Self::Object(owner) => facet_type(owner, "Object").or_else(|| facet_type(owner, "ValueManager")),
            Self::RecordSet(owner) | Self::Movement { register: owner, .. } => facet_type(owner, "RecordSet"),
            Self::Record(owner) => facet_type(owner, "RecordManager"),
            Self::FormData(_) => Some(ty::FormDataStructure),
            Self::Rows(_) => Some(ty::TabularSection),
            Self::Row(owner) if owner.contains("TabularSection.") => Some(ty::TabularSectionRow),
            Self::Row(owner) => facet_type(owner, "Record"),
            Self::Filter(_) => Some(ty::Filter),
            Self::Movements(_) => Some(ty::RegisterRecordsCollection),
            Self::Form(_) => Some(ty::ClientApplicationForm),
            Self::FormItems(_) => Some(ty::FormAllItems),
            Self::MetadataRoot => global_type("Metadata"),
            Self::MetadataList(..) => Some(ty::MetadataObjectCollection),
            Self::MetadataObject(_) => Some(ty::MetadataObject),
            _ => None,
        }
    }

    /// What stands for it where a type has too many variants: any string, any array, a reference of its kind.
    pub(crate) fn general(&self) -> Self {
        match self {
            Self::Text(_) | Self::Built(..) | Self::Ref(_) | Self::MetadataObject(_) | Self::MetadataList(..) => {
                self.platform_type().map_or(Self::Unknown, Self::Platform)
            }
            _ => self.clone(),
        }
    }
}

fn facet_type(owner: &str, facet: &str) -> Option<TypeId> {
    static TYPES: LazyLock<HashMap<(&str, &str), TypeId>> =
        LazyLock::new(|| TypeId::all().filter_map(|id| Some((id.object_kind()?, id))).collect());
    TYPES.get(&(owner.split('.').next()?, facet)).copied()
}

/// The type of one of the platform's global properties.
pub(crate) fn global_type(name: &str) -> Option<TypeId> {
    match ty::Global.property(key(name))?.types().iter().next()? {
        Alternative::Plain(id) => Some(id),
        _ => None,
    }
}
