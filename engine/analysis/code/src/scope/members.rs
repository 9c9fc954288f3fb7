//! What follows a dot, when it is not a call.

use std::rc::Rc;

use foldhash::HashMap;
use gyrfalcon_dump::Kind;
use gyrfalcon_link::{Field, FormAttribute, MemberNames, Object};

use super::{Meaning, Scope};
use crate::platform::{Term, Word, key};
use crate::value::{Name, Value};

const REGISTERS: [&str; 4] =
    ["AccumulationRegister", "InformationRegister", "AccountingRegister", "CalculationRegister"];
/// The kinds whose managers have predefined items, and no other properties.
const WITH_PREDEFINED: [&str; 4] =
    ["Catalog", "ChartOfAccounts", "ChartOfCalculationTypes", "ChartOfCharacteristicTypes"];
/// The parts of an external data source that have managers of their own.
const WITH_NESTED_MANAGERS: [&str; 3] = ["Table", "Cube", "DimensionTable"];
/// The elements that every dump lists in full.
const LISTED: [&str; 9] =
    ["Attribute", "Dimension", "Resource", "TabularSection", "Form", "Template", "Command", "EnumValue", "Subsystem"];

/// The names of an object's fields, by their keys.
pub(crate) type Fields = HashMap<u64, String>;

/// A use of a metadata object or element.
#[derive(Clone)]
pub(crate) struct Mention {
    pub target: Name,
    pub is_missing: bool,
}

/// Where a step of a chain leads.
#[derive(Clone)]
pub(crate) struct Reached {
    pub value: Value,
    pub mention: Option<Mention>,
}

impl From<Value> for Reached {
    fn from(value: Value) -> Self {
        Self { value, mention: None }
    }
}

impl Mention {
    fn leading_to(self, value: impl FnOnce(Name) -> Value) -> Reached {
        Reached { value: value(self.target.clone()), mention: Some(self) }
    }
}

impl Scope<'_> {
    /// The object or element of a kind, spelled as it is declared.
    pub fn object(&self, parent: Option<&str>, kind: &str, name: &str) -> Mention {
        let prefix = parent.map_or_else(|| kind.to_owned(), |parent| format!("{parent}.{kind}"));
        let declared = self.lookup.first::<Object>(&[&prefix, name]).map(|found| found.value.name);
        Mention {
            target: format!("{prefix}.{}", declared.as_deref().unwrap_or(name)).into(),
            is_missing: declared.is_none(),
        }
    }

    pub fn exists(&self, full_name: &str) -> bool {
        self.lookup.first::<Object>(&[full_name]).is_some()
    }

    pub fn member(&self, of: &Value, word: Word) -> Reached {
        let reached = match (of.plain(), word.term) {
            (Value::This, _) => match self.own_meaning(word) {
                Some(Meaning::Attribute(reached)) => Some(reached),
                Some(Meaning::Variable(value) | Meaning::Global(value)) => Some(value.into()),
                _ => None,
            },
            (Value::Managers(kind), _) => Some(self.object(None, kind.name, word.text).leading_to(Value::Manager)),
            (Value::NestedManagers(kind, parent), _) => {
                Some(self.object(Some(parent), kind.name, word.text).leading_to(Value::Manager))
            }
            (Value::Manager(owner), _) if owner.starts_with("ExternalDataSource.") => word
                .collection()
                .filter(|kind| WITH_NESTED_MANAGERS.contains(&kind.name))
                .map(|kind| Value::NestedManagers(kind, owner.clone()).into()),
            (Value::Manager(owner), _) => self.manager_property(owner, word.text),
            (Value::Object(owner) | Value::FormData(owner), Term::Movements) if owner.starts_with("Document.") => {
                Some(Value::Movements(Some(owner.clone())).into())
            }
            (Value::Unknown | Value::Either(_), Term::Movements) => Some(Value::Movements(None).into()),
            (Value::Unknown | Value::Platform, Term::Priorities) => Some(Value::Priorities.into()),
            (Value::Movements(document), _) => self.movement(document, word.text),
            (Value::RecordSet(owner) | Value::Movement { register: owner, .. }, Term::Filter) => {
                Some(Value::Filter(owner.clone()).into())
            }
            (Value::Filter(owner), _) => {
                self.field(owner, word).map(|field| Reached { value: Value::Platform, ..field })
            }
            (
                Value::Ref(owner)
                | Value::Object(owner)
                | Value::FormData(owner)
                | Value::Record(owner)
                | Value::Row(owner),
                _,
            ) => self.field(owner, word),
            (Value::Form(form), _) => (self.form_attribute(form, word.text).map(Reached::from))
                .or_else(|| self.ordinary_member(form, &self.main_value(form)?, word)),
            (Value::Items, _) => Some(Value::Platform.into()),
            (Value::Metadata, _) => {
                word.collection().filter(|kind| !kind.is_element).map(|kind| Value::MetadataList(kind, None).into())
            }
            (Value::MetadataObject(parent), _) => word
                .collection()
                .filter(|kind| LISTED.contains(&kind.name))
                .map(|kind| Value::MetadataList(kind, Some(parent.clone())).into()),
            (Value::MetadataList(kind, parent), _) => Some(self.listed(kind, parent.as_deref(), word.text)),
            (Value::Library(kind), _) => {
                // Pictures and style items share their collections with the platform's own.
                let mention =
                    Some(self.object(None, kind, word.text)).filter(|it| !it.is_missing || *kind == "SessionParameter");
                Some(Reached { value: Value::Unknown, mention })
            }
            _ => None,
        };
        reached.unwrap_or(Value::Unknown.into())
    }

    pub fn listed(&self, kind: &Kind, parent: Option<&str>, name: &str) -> Reached {
        let mention = self.object(parent, kind.name, name);
        if mention.is_missing {
            mention.leading_to(|_| Value::Platform)
        } else {
            mention.leading_to(Value::MetadataObject)
        }
    }

    /// An attribute or tabular section of an object, or a field of a row.
    pub(super) fn field(&self, owner: &str, word: Word) -> Option<Reached> {
        let member = self.lookup.field(owner, word.text)?;
        let value = match member.kind.as_str() {
            "TabularSection" => Value::Rows(member.full_name.as_str().into()),
            "StandardAttribute" if word.term == Term::Ref => Value::Ref(gyrfalcon_dump::top_level(owner).into()),
            _ => Value::of_types(&member.types),
        };
        Some(Reached { value, mention: Some(Mention { target: member.full_name.into(), is_missing: false }) })
    }

    /// An enum's value or a predefined item.
    pub(super) fn fixed_value(&self, owner: &Name, name: &str) -> Option<Reached> {
        let mention = Mention { target: self.lookup.value(owner, name)?.full_name.into(), is_missing: false };
        Some(mention.leading_to(|_| Value::Ref(owner.clone())))
    }

    pub(super) fn manager_property(&self, owner: &Name, name: &str) -> Option<Reached> {
        self.fixed_value(owner, name).or_else(|| {
            let element = match owner.split('.').next()? {
                "Enum" => "EnumValue",
                kind => WITH_PREDEFINED.contains(&kind).then_some("Predefined")?,
            };
            let mention = Mention { target: format!("{owner}.{element}.{name}").into(), is_missing: true };
            self.exists(owner).then(|| mention.leading_to(|_| Value::Unknown))
        })
    }

    fn movement(&self, document: &Option<Name>, name: &str) -> Option<Reached> {
        let mention = REGISTERS.iter().map(|kind| self.object(None, kind, name)).find(|it| !it.is_missing)?;
        Some(mention.leading_to(|register| Value::Movement { register, document: document.clone() }))
    }

    pub(super) fn form_attribute(&self, form: &str, name: &str) -> Option<Value> {
        let all = self.lookup.all::<FormAttribute>(&[form, name]);
        let typed = all.iter().find(|found| !found.value.types.is_empty()).or(all.first())?;
        Some(Value::of_types(&typed.value.types))
    }

    /// The fields that an object or tabular section declares.
    pub fn fields(&self, owner: &Name) -> Rc<Fields> {
        let list = || Rc::new(self.field_names(owner).map(|name| (key(&name), name)).collect());
        self.fields.borrow_mut().entry(owner.clone()).or_insert_with(list).clone()
    }

    fn field_names(&self, owner: &str) -> impl Iterator<Item = String> {
        self.lookup.all::<MemberNames>(&[owner]).into_iter().flat_map(|found| found.value.fields)
    }

    /// What the module is about: its object, that object's tabular sections, and what a register's dimensions refer to.
    pub fn subjects(&self) -> Vec<Name> {
        let Some(object) = self.source.place.object() else { return Vec::new() };
        let related = |name: String| {
            let field = self.lookup.first::<Field>(&[object, &name])?.value;
            match (field.kind.as_str(), Value::of_types(&field.types)) {
                ("TabularSection", _) => Some(format!("{object}.TabularSection.{name}").into()),
                ("Dimension", Value::Ref(target)) => Some(target),
                _ => None,
            }
        };
        std::iter::once(object.into()).chain(self.field_names(object).filter_map(related)).collect()
    }
}
