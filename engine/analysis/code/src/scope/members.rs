//! What follows a dot, when it is not a call.

use std::rc::Rc;

use foldhash::HashMap;
use gyrfalcon_dump::Kind;
use gyrfalcon_link::{Field, Object, object_of_type, standard_attribute_in_english};

use gyrfalcon_platform::api::{Member, ty};

use super::{Meaning, Scope};
use crate::platform::{Term, Word, key};
use crate::types::{CollectionId, Name, Origin, Trust, Type, Variant};

const REGISTERS: [&str; 4] =
    ["AccumulationRegister", "InformationRegister", "AccountingRegister", "CalculationRegister"];
/// The kinds whose managers have predefined items, and no other properties.
pub(super) const WITH_PREDEFINED: [&str; 4] =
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

/// What a name after a dot is looked for among.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Among {
    Fields,
    FormFields,
    FormAttributes,
    FormItems,
}

/// An owner's full name, and the key of its member's name.
pub(super) type MemberName = (Among, Name, u64);

/// Where a step of a chain leads.
#[derive(Clone, Default)]
pub(crate) struct Reached {
    pub value: Type,
    pub mention: Option<Mention>,
    /// The fields that a key or a column comes from.
    pub sources: Vec<Name>,
    /// The platform's property, if it is one.
    pub property: Option<Member>,
}

impl From<Type> for Reached {
    fn from(value: Type) -> Self {
        Self { value, ..Self::default() }
    }
}

impl From<Variant> for Reached {
    fn from(variant: Variant) -> Self {
        Type::from(variant).into()
    }
}

impl Mention {
    pub(super) fn leading_to<T: Into<Type>>(self, value: impl FnOnce(Name) -> T) -> Reached {
        let value = value(self.target.clone()).into().by(Origin::Metadata);
        Reached { mention: Some(self), ..value.into() }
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

    /// `None` if the name is not known to be a member.
    pub fn member(&self, of: &Variant, word: Word) -> Option<Reached> {
        let listed = self.declared_member(of, word).or_else(|| self.platform_property(of, word));
        listed.or_else(|| self.only_field_of_kind(of, word))
    }

    /// The field of a value such as `ДокументСсылка`, if only one object of its kind has a field of this name.
    fn only_field_of_kind(&self, of: &Variant, word: Word) -> Option<Reached> {
        let &Variant::Platform(id) = of else { return None };
        let (kind, _) = id.object_kind().filter(|(_, facet)| self.is_complete && matches!(*facet, "Ref" | "Object"))?;
        let namesakes = self.lookup.guess_path(word.text, 0);
        let is_of_kind = |name: &&String| name.split('.').next() == Some(kind) && name.split('.').count() == 4;
        let [only] = namesakes.iter().filter(is_of_kind).collect::<Vec<_>>()[..] else { return None };
        let is_shared = standard_attribute_in_english(word.text).is_some()
            || !self.object(None, "CommonAttribute", word.text).is_missing;
        let field = self.field(&gyrfalcon_dump::top_level(only).into(), word).filter(|_| !is_shared)?;
        Some(Reached { value: field.value.trusted(Trust::Stated), ..field })
    }

    /// The value of a member; unknown if there is none.
    pub fn member_value(&self, of: &Variant, word: Word) -> Type {
        self.member(of, word).map_or(Type::UNKNOWN, |reached| reached.value)
    }

    /// A member that the configuration or the code gives.
    fn declared_member(&self, of: &Variant, word: Word) -> Option<Reached> {
        match (of.plain(), word.term) {
            (Variant::This, _) => match self.own_meaning(word)? {
                Meaning::Attribute(reached) => Some(reached),
                Meaning::Variable(value) | Meaning::Global(value) => Some(value.into()),
                Meaning::Undeclared => None,
            },
            (Variant::Managers(kind), _) => Some(self.object(None, kind.name, word.text).leading_to(Variant::Manager)),
            (Variant::NestedManagers(kind, parent), _) => {
                Some(self.object(Some(parent), kind.name, word.text).leading_to(Variant::Manager))
            }
            (Variant::Manager(owner), _) if owner.starts_with("ExternalDataSource.") => word
                .collection()
                .filter(|kind| WITH_NESTED_MANAGERS.contains(&kind.name))
                .map(|kind| Variant::NestedManagers(kind, owner.clone()).into()),
            (Variant::Manager(owner), _) => self.manager_property(owner, word.text),
            (Variant::Object(owner), Term::Movements) if owner.starts_with("Document.") => {
                Some(Variant::Movements(Some(owner.clone())).into())
            }
            // A form holds the record sets in a structure of its own, with other methods.
            (Variant::FormData(owner), Term::Movements) if owner.starts_with("Document.") => {
                Some(Variant::Movements(None).into())
            }
            (Variant::Unknown | Variant::Platform(_) | Variant::Built(..), Term::Movements) => {
                Some(Variant::Movements(None).into())
            }
            (Variant::Unknown | Variant::Platform(_) | Variant::Built(..), Term::Priorities) => {
                Some(Variant::Priorities.into())
            }
            (Variant::Built(ty::FormTable, id), Term::CurrentData) => self.collections.element(*id).map(Reached::from),
            (Variant::Built(ty::KeyAndValue, id), Term::Value) => Some(self.stored_element(*id).into()),
            (Variant::Built(platform, id), _) if platform.has_fields() => {
                let mut field = self.collection_field(*id, word)?;
                if matches!(*platform, ty::Structure | ty::FixedStructure)
                    && let Some(original) = field.mention.take()
                {
                    // A structure holds a copy of the field, and takes a value of any type in its place.
                    field.sources.push(original.target);
                    field.value = self.as_selected(&field.value).in_doubt();
                }
                let is_column = !platform.indexed().is_unknown() && *platform != ty::FormDataStructureAndCollection;
                Some(if is_column { Reached { value: self.element(of), ..field } } else { field })
            }
            (Variant::Movements(document), _) => self.movement(document, word.text),
            (Variant::RecordSet(owner) | Variant::Movement { register: owner, .. }, Term::Filter) => {
                Some(Variant::Filter(owner.clone()).into())
            }
            (Variant::Filter(owner), _) => {
                self.field(owner, word).map(|field| Reached { value: ty::FilterItem.into(), ..field })
            }
            (Variant::Object(owner), Term::Value) if owner.starts_with("Constant.") => {
                Some(self.value_of(owner).into())
            }
            (
                Variant::Ref(owner)
                | Variant::Object(owner)
                | Variant::Record(owner)
                | Variant::Row(owner)
                | Variant::Owned(_, owner),
                _,
            ) => self.field(owner, word),
            (Variant::FormData(owner), _) => self.form_field(owner, word),
            (Variant::Form(form), _) => self.form_member(form, word),
            (Variant::FormItems(form), _) => self.form_item(form, word),
            (Variant::MetadataRoot, _) => {
                word.collection().filter(|kind| !kind.is_element).map(|kind| Variant::MetadataList(kind, None).into())
            }
            (Variant::MetadataObject(parent), _) => word
                .collection()
                .filter(|kind| LISTED.contains(&kind.name))
                .map(|kind| Variant::MetadataList(kind, Some(parent.clone())).into()),
            (Variant::MetadataList(kind, parent), _) => Some(self.listed(kind, parent.as_deref(), word.text)),
            (Variant::Library("SessionParameter", _), _) => {
                Some(self.object(None, "SessionParameter", word.text).leading_to(|name| self.value_of(&name)))
            }
            // Pictures and style items share their collections with the platform's own.
            (Variant::Library(kind, _), _) => {
                let value = if *kind == "CommonPicture" { ty::Picture.into() } else { Type::UNKNOWN };
                Some(Reached {
                    mention: Some(self.object(None, kind, word.text)).filter(|it| !it.is_missing),
                    ..value.into()
                })
            }
            _ => None,
        }
    }

    /// A key or a column.
    pub fn collection_field(&self, id: CollectionId, word: Word) -> Option<Reached> {
        let Some(field) = self.collections.field(id, word.key) else {
            return self.field(&self.collections.owner(id)?, word);
        };
        let value = if field.is_typed { field.value } else { field.value.in_doubt().by(Origin::Built) };
        Some(Reached { sources: field.sources, ..value.into() })
    }

    /// Looks for a member once in a module.
    pub(super) fn remembered_member(
        &self,
        name: MemberName,
        find: impl FnOnce() -> Option<Reached>,
    ) -> Option<Reached> {
        if let Some(known) = self.members.borrow().get(&name) {
            return known.clone();
        }
        let found = find();
        self.members.borrow_mut().insert(name, found.clone());
        found
    }

    pub fn listed(&self, kind: &Kind, parent: Option<&str>, name: &str) -> Reached {
        let mention = self.object(parent, kind.name, name);
        if mention.is_missing {
            mention.leading_to(|_| Variant::Platform(ty::MetadataObject))
        } else {
            mention.leading_to(Variant::MetadataObject)
        }
    }

    /// An attribute or tabular section of an object, or a field of a row.
    pub fn field(&self, owner: &Name, word: Word) -> Option<Reached> {
        self.remembered_member((Among::Fields, owner.clone(), word.key), || {
            let member = self.lookup.field(owner, word.text)?;
            let value = match member.kind.as_str() {
                "TabularSection" => Variant::Rows(member.full_name.as_str().into()).into(),
                "StandardAttribute" if word.term == Term::Ref && member.types.is_empty() => {
                    Variant::Ref(gyrfalcon_dump::top_level(owner).into()).into()
                }
                _ => self.of_types(&member.types),
            };
            Some(Mention { target: member.full_name.into(), is_missing: false }.leading_to(|_| value))
        })
    }

    /// An enum's value or a predefined item.
    pub(super) fn fixed_value(&self, owner: &Name, name: &str) -> Option<Reached> {
        let mention = Mention { target: self.lookup.value(owner, name)?.full_name.into(), is_missing: false };
        Some(mention.leading_to(|_| Variant::Ref(owner.clone())))
    }

    pub(super) fn manager_property(&self, owner: &Name, name: &str) -> Option<Reached> {
        self.fixed_value(owner, name).or_else(|| {
            let element = match owner.split('.').next()? {
                "Enum" => "EnumValue",
                kind => WITH_PREDEFINED.contains(&kind).then_some("Predefined")?,
            };
            let mention = Mention { target: format!("{owner}.{element}.{name}").into(), is_missing: true };
            self.exists(owner).then(|| mention.leading_to(|_| Variant::Unknown))
        })
    }

    fn movement(&self, document: &Option<Name>, name: &str) -> Option<Reached> {
        let mention = REGISTERS.iter().map(|kind| self.object(None, kind, name)).find(|it| !it.is_missing)?;
        Some(mention.leading_to(|register| Variant::Movement { register, document: document.clone() }))
    }

    /// The fields that an object or tabular section declares.
    pub fn fields(&self, owner: &Name) -> Rc<Fields> {
        let list = || Rc::new(self.names_in(owner).map(|name| (key(&name), name)).collect());
        self.fields.borrow_mut().entry(owner.clone()).or_insert_with(list).clone()
    }

    /// What the module is about: its object, that object's tabular sections, and what a register's dimensions refer to.
    pub fn subjects(&self) -> Vec<Name> {
        let Some(object) = self.source.place.object() else { return Vec::new() };
        let related = |name: String| {
            let field = self.lookup.first::<Field>(&[object, &name])?.value;
            match (field.kind.as_str(), &field.types[..]) {
                ("TabularSection", _) => Some(format!("{object}.TabularSection.{name}").into()),
                ("Dimension", [only]) if only.contains("Ref.") => object_of_type(only).map(Name::from),
                _ => None,
            }
        };
        std::iter::once(object.into()).chain(self.names_in(object).filter_map(related)).collect()
    }
}
