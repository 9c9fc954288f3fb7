//! What is known of the keys, columns and elements of values. All the variables that hold one value share it, and it
//! only grows: a key that a method inserts anywhere counts everywhere in that method.

use std::cell::RefCell;

use gyrfalcon_platform::api::ty;

use super::variant::{CollectionId, Name, Variant};
use super::{Origin, Type};
use crate::platform::key;

/// A collection with more keys or columns than this is open, and the rest are not kept.
const MOST_FIELDS: usize = 512;
/// A key that is filled from more fields than this names only the first ones.
const MOST_SOURCES: usize = 16;
/// A copy of a copy, this many times over, is open and empty.
const MOST_COPIES: u8 = 16;

/// Whether a collection may have fields that are not listed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Openness {
    Closed,
    /// A comment lists them, and comments go stale.
    Documented,
    #[default]
    Open,
}

/// A key or a column.
#[derive(Clone)]
pub(crate) struct Field {
    pub key: u64,
    pub name: Name,
    pub value: Type,
    /// Whether the type is declared, so that assignments do not change it.
    pub is_typed: bool,
    /// The fields of the configuration that it comes from. A use of this one is a use of those.
    pub sources: Vec<Name>,
}

#[derive(Clone, Default)]
pub(crate) struct Collection {
    pub fields: Vec<Field>,
    /// The elements of an array, the values of a map, or the types that a `Тип` or an `ОписаниеТипов` stands for.
    pub element: Option<Type>,
    /// The elements of an array, each in its place, as the results of a batch of queries are.
    pub items: Vec<Type>,
    /// The object or tabular section whose fields it has too.
    pub owner: Option<Name>,
    pub openness: Openness,
    /// The collection that it is a copy of, and the number of copies between it and the first.
    pub base: Option<(CollectionId, u8)>,
}

#[derive(Default)]
pub(crate) struct Collections(RefCell<Vec<Collection>>);

impl Field {
    pub fn new(name: &str, value: Type) -> Self {
        Self { key: key(name), name: name.into(), value, is_typed: false, sources: Vec::new() }
    }

    pub fn typed(name: &str, value: Type) -> Self {
        Self { is_typed: !value.has_unknown(), ..Self::new(name, value) }
    }
}

impl Collection {
    pub fn closed() -> Self {
        Self { openness: Openness::Closed, ..Self::default() }
    }

    pub fn of_elements(element: Type) -> Self {
        Self { element: Some(element), ..Self::closed() }
    }
}

impl Collections {
    pub fn add(&self, collection: Collection) -> CollectionId {
        let mut all = self.0.borrow_mut();
        all.push(collection);
        CollectionId(all.len() as u32 - 1)
    }

    /// A collection with all that another has. What is added to it does not reach the other.
    pub fn copy(&self, id: CollectionId) -> CollectionId {
        let copies = self.0.borrow()[id.0 as usize].base.map_or(1, |(_, copies)| copies + 1);
        let copy = Collection { base: Some((id, copies)), ..Collection::closed() };
        self.add(if copies > MOST_COPIES { Collection::default() } else { copy })
    }

    /// The type with a copy of each of its collections.
    pub fn copied(&self, value: &Type) -> Type {
        if !value.variants().iter().any(|each| matches!(each, Variant::Built(..))) {
            return value.clone();
        }
        let copy = |each: &Variant| match each {
            Variant::Built(platform, id) => Variant::Built(*platform, self.copy(*id)).into(),
            other => other.clone().into(),
        };
        value.map(copy).by(value.origin)
    }

    /// The first answer of a collection, or of those that it is a copy of.
    fn find<T>(&self, id: CollectionId, ask: impl FnMut(&Collection) -> Option<T>) -> Option<T> {
        let all = self.0.borrow();
        let line =
            std::iter::successors(Some(&all[id.0 as usize]), |it| it.base.map(|(base, _)| &all[base.0 as usize]));
        line.into_iter().find_map(ask)
    }

    pub fn field(&self, id: CollectionId, key: u64) -> Option<Field> {
        self.find(id, |collection| collection.fields.iter().find(|field| field.key == key).cloned())
    }

    pub fn fields(&self, id: CollectionId) -> Vec<Field> {
        let mut fields: Vec<Field> = Vec::new();
        self.find(id, |collection| {
            let nearer = fields.len();
            for field in &collection.fields {
                if !fields[..nearer].iter().any(|known| known.key == field.key) {
                    fields.push(field.clone());
                }
            }
            None::<()>
        });
        fields
    }

    pub fn owner(&self, id: CollectionId) -> Option<Name> {
        self.find(id, |collection| collection.owner.clone())
    }

    pub fn element(&self, id: CollectionId) -> Option<Type> {
        self.find(id, |collection| collection.element.clone())
    }

    /// The item at the place that `pick` gives for their number.
    pub fn item(&self, id: CollectionId, pick: impl Fn(usize) -> Option<usize>) -> Option<Type> {
        self.find(id, |it| if it.items.is_empty() { None } else { it.items.get(pick(it.items.len())?).cloned() })
    }

    pub fn openness(&self, id: CollectionId) -> Openness {
        let mut widest = Openness::Closed;
        self.find(id, |collection| {
            widest = widest.max(collection.openness);
            None::<()>
        });
        widest
    }

    /// Adds a field, or widens the type of the one that has its name.
    pub fn insert(&self, id: CollectionId, mut field: Field) {
        self.escape(&field.value);
        field.value = field.value.without_texts();
        match self.field(id, field.key) {
            Some(known) if known.is_typed && field.sources.is_empty() => return,
            Some(mut known) => {
                if !known.is_typed {
                    known.value = known.value.merge(field.value);
                }
                field.sources.retain(|source| !known.sources.contains(source));
                known.sources.extend(field.sources.into_iter().take(MOST_SOURCES.saturating_sub(known.sources.len())));
                field = known;
            }
            None => {}
        }
        let collection = &mut self.0.borrow_mut()[id.0 as usize];
        match collection.fields.iter().position(|known| known.key == field.key) {
            Some(at) => collection.fields[at] = field,
            None if collection.fields.len() < MOST_FIELDS => collection.fields.push(field),
            None => collection.openness = Openness::Open,
        }
    }

    pub fn add_element(&self, id: CollectionId, value: &Type) {
        self.escape(value);
        let element = self.element(id).unwrap_or(Type::UNDEFINED).merge(value.without_texts());
        self.0.borrow_mut()[id.0 as usize].element = Some(element.by(Origin::Built));
    }

    pub fn widen(&self, id: CollectionId, openness: Openness) {
        let collection = &mut self.0.borrow_mut()[id.0 as usize];
        collection.openness = collection.openness.max(openness);
    }

    /// Notes that code which is not seen gets hold of a value, and so may add to it.
    pub fn escape(&self, value: &Type) {
        for each in value.variants() {
            match each {
                Variant::Built(
                    ty::FixedStructure
                    | ty::QueryResult
                    | ty::QueryResultSelection
                    | ty::ValueTableRow
                    | ty::ValueTreeRow,
                    _,
                ) => {}
                Variant::Built(_, id) => self.widen(*id, Openness::Open),
                _ => {}
            }
        }
    }
}
