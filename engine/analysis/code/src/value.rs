//! What the resolver knows about a value.

use std::rc::Rc;

use gyrfalcon_dump::Kind;

/// A full name of metadata, or a module's name.
pub(crate) type Name = Rc<str>;

/// A variable that may hold more different things than this holds an unknown one.
const MOST_ALTERNATIVES: usize = 12;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Value {
    Unknown,
    /// `Неопределено`, or a variable before its first assignment.
    Nothing,
    /// A string literal, by its number in the method.
    Text(usize),
    /// Any value of the platform's that has no variant of its own.
    Platform,
    Query,
    BackgroundJobs,
    /// An update handler's `ПриоритетыВыполнения`, or a row of it.
    Priorities,
    /// The module's own object, form or module.
    This,
    /// A common module.
    Module(Name),
    /// What `ОбщийМодуль("X")` gives: a common module or a manager, which may be absent by design.
    Optional(Rc<Value>),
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
    /// An object as a form holds it: the fields, but not the methods.
    FormData(Name),
    /// A tabular section, or a record set in a form.
    Rows(Name),
    Row(Name),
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
    /// The items of the module's own form.
    Items,
    Metadata,
    /// `Метаданные.Справочники`, or with a parent, `….Реквизиты`.
    MetadataList(&'static Kind, Option<Name>),
    MetadataObject(Name),
    /// A global collection whose properties are objects of a kind: `ПараметрыСеанса`, `БиблиотекаКартинок`.
    Library(&'static str),
    /// One of several, depending on the path that the code takes.
    Either(Rc<[Value]>),
}

impl Value {
    pub fn alternatives(&self) -> &[Value] {
        if let Self::Either(all) = self { all } else { std::slice::from_ref(self) }
    }

    /// The literals that it may be.
    pub fn texts(&self) -> impl Iterator<Item = usize> {
        self.alternatives().iter().filter_map(|each| if let Self::Text(at) = each { Some(*at) } else { None })
    }

    /// The value itself, without the mark of `ОбщийМодуль`.
    pub fn plain(&self) -> &Self {
        if let Self::Optional(inner) = self { inner } else { self }
    }

    /// What a variable holds after two paths meet.
    pub fn merge(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            (first, second) if first == second => first,
            (Self::Platform | Self::Query, Self::Unknown) | (Self::Unknown, Self::Platform | Self::Query) => {
                Self::Unknown
            }
            (first, second) => {
                let mut all = first.alternatives().to_vec();
                all.extend(second.alternatives().iter().filter(|each| !first.alternatives().contains(each)).cloned());
                if all.len() > MOST_ALTERNATIVES { Self::Unknown } else { Self::Either(all.into()) }
            }
        }
    }

    /// What a loop over it, or an index into it, gives.
    pub fn element(&self) -> Self {
        match self {
            Self::Rows(owner) | Self::RecordSet(owner) | Self::Movement { register: owner, .. } => {
                Self::Row(owner.clone())
            }
            _ => Self::Unknown,
        }
    }

    /// The value of a field or of a form's attribute that has these types.
    pub fn of_types(types: &[String]) -> Self {
        let [only] = types else { return Self::Unknown };
        let Some((kind, name)) = only.split_once('.') else {
            let is_platform = matches!(
                only.as_str(),
                "ValueTable" | "ValueTree" | "ValueList" | "ValueListType" | "DynamicList" | "SpreadsheetDocument"
            );
            return if is_platform { Self::Platform } else { Self::Unknown };
        };
        let owner = |suffix| kind.strip_suffix(suffix).map(|kind| Name::from(format!("{kind}.{name}")));
        (owner("Ref").map(Self::Ref))
            .or_else(|| owner("Object").map(Self::FormData))
            .or_else(|| owner("RecordManager").map(Self::Record))
            .or_else(|| owner("RecordSet").map(Self::Rows))
            .unwrap_or(Self::Unknown)
    }

    /// What `РеквизитФормыВЗначение` makes of it.
    pub fn out_of_form(&self) -> Self {
        match self {
            Self::FormData(owner) => Self::Object(owner.clone()),
            Self::Rows(owner) if owner.matches('.').count() == 1 => Self::RecordSet(owner.clone()),
            Self::Record(_) | Self::Platform => self.clone(),
            _ => Self::Unknown,
        }
    }
}
