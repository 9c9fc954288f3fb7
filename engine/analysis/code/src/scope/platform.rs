//! The types that the platform's data gives, for one receiver.

use gyrfalcon_dump::top_level;
use gyrfalcon_platform::api::{Alternative, TypeId, Types, ty};

use super::members::WITH_PREDEFINED;
use super::{Reached, Scope};
use crate::platform::Word;
use crate::types::{Collection, CollectionId, Openness, Origin, Trust, Type, Variant};

/// The types that share their columns with the table, the tree or the query that they are reached from.
fn family(id: TypeId) -> Option<TypeId> {
    match id {
        ty::ValueTable | ty::ValueTableRow | ty::ValueTableColumnCollection => Some(ty::ValueTable),
        ty::ValueTree | ty::ValueTreeRow | ty::ValueTreeRowCollection | ty::ValueTreeColumnCollection => {
            Some(ty::ValueTree)
        }
        ty::QueryResult | ty::QueryResultSelection | ty::QueryResultColumnsCollection => Some(ty::QueryResult),
        ty::FormDataCollection | ty::FormDataStructureAndCollection | ty::FormDataCollectionItem => {
            Some(ty::FormDataCollection)
        }
        ty::FormDataTree | ty::FormDataTreeItem | ty::FormDataTreeItemCollection => Some(ty::FormDataTree),
        _ => None,
    }
}

impl Scope<'_> {
    /// Like [`Variant::platform_type`], but it knows the module's own object, and which forms are ordinary.
    pub fn platform_type(&self, of: &Variant) -> Option<TypeId> {
        match of {
            Variant::This => self.platform_type(&self.this).filter(|&id| id != ty::Global),
            Variant::Form(_) if *of == self.this => {
                Some(if self.is_split { ty::ClientApplicationForm } else { ty::Form })
            }
            Variant::Form(form) if self.main_value(form).is_some() => Some(ty::Form),
            _ => of.platform_type(),
        }
    }

    pub fn built(&self, platform: TypeId, collection: Collection) -> Type {
        Variant::Built(platform, self.collections.add(collection)).into()
    }

    /// The type that the platform's data names, for a member of this receiver.
    pub fn bind(&self, types: Types, receiver: &Variant) -> Type {
        if types.is_unknown() {
            return Type::UNKNOWN;
        }
        let receiver = if *receiver == Variant::This { &self.this } else { receiver };
        let bound = |alternative| match (alternative, receiver) {
            (Alternative::Plain(id), Variant::Built(holder, columns))
                if family(id).is_some() && family(id) == family(*holder) =>
            {
                Variant::Built(id, *columns).into()
            }
            (Alternative::Plain(id), _) => id.into(),
            (Alternative::Own(id), _) => match (receiver.owner(), id.object_kind()) {
                (Some(owner), Some((kind, facet))) if owner.starts_with(kind) => {
                    Variant::of_object(top_level(owner).into(), facet).into()
                }
                _ => id.into(),
            },
            (Alternative::Collection(id, elements), _) => {
                self.built(id, Collection::of_elements(self.bind(elements, receiver)))
            }
            (Alternative::Receiver, _) => self.collections.copied(&receiver.clone().into()),
            (Alternative::Element, _) => self.indexed_or_element(receiver),
        };
        types.iter().map(bound).collect()
    }

    /// A property that the platform gives, or an item of a collection that has its items as properties.
    pub(super) fn platform_property(&self, of: &Variant, word: Word) -> Option<Reached> {
        let id = self.platform_type(of)?;
        if let Some(property) = id.property(word.key) {
            return Some(Reached { property: Some(property), ..self.bind(property.types(), of).into() });
        }
        let is_by_name = id.has_fields() && id.object_kind().is_none() && id != ty::FormDataStructureAndCollection;
        let is_unlisted = matches!(of, Variant::Platform(_) | Variant::FormItems(_) | Variant::Filter(_));
        (is_by_name && is_unlisted && !id.indexed().is_unknown()).then(|| self.bind(id.indexed(), of).into())
    }

    /// What an array or a map is known to hold.
    pub fn stored_element(&self, id: CollectionId) -> Type {
        match self.collections.element(id) {
            Some(element) if element.origin != Origin::Built && self.collections.openness(id) == Openness::Closed => {
                element
            }
            Some(element) => element.in_doubt(),
            None => Type::UNKNOWN,
        }
    }

    /// What a loop over a value gives.
    pub fn element(&self, of: &Variant) -> Type {
        let of = if *of == Variant::This { &self.this } else { of };
        match of {
            Variant::Rows(owner) | Variant::RecordSet(owner) | Variant::Movement { register: owner, .. } => {
                Variant::Row(owner.clone()).into()
            }
            Variant::Built(ty::Map | ty::FixedMap, id) => Variant::Built(ty::KeyAndValue, *id).into(),
            Variant::Built(platform, id) if platform.element().is_unknown() => self.stored_element(*id),
            Variant::Managers(kind) => TypeId::of_object(kind.name, "Manager").map_or(Type::UNKNOWN, Type::from),
            Variant::MetadataList(..) => ty::MetadataObject.into(),
            Variant::Movements(_) => Type::UNKNOWN,
            _ => {
                let types = self.platform_type(of).map(TypeId::element);
                let is_circular = |types: &Types| types.iter().any(|each| each == Alternative::Element);
                types.filter(|types| !is_circular(types)).map_or(Type::UNKNOWN, |types| self.bind(types, of))
            }
        }
    }

    /// What `[…]` gives, where the key is not a name that is written out.
    pub fn indexed(&self, of: &Variant) -> Type {
        match of {
            Variant::Built(ty::Map | ty::FixedMap, id) => self.stored_element(*id),
            Variant::Managers(_) | Variant::MetadataList(..) | Variant::Movements(_) => self.element(of),
            Variant::Manager(owner) if owner.split('.').next().is_some_and(|it| WITH_PREDEFINED.contains(&it)) => {
                // Code that computes the name is mostly written for any object, with branches that this one never takes.
                Type::from(Variant::Ref(owner.clone())).trusted(Trust::Stated)
            }
            _ => self.platform_type(of).map_or(Type::UNKNOWN, |id| self.bind(id.indexed(), of)),
        }
    }

    fn indexed_or_element(&self, of: &Variant) -> Type {
        match self.platform_type(of) {
            Some(id) if id.element().is_unknown() && id.indexed().iter().all(|each| each != Alternative::Element) => {
                self.bind(id.indexed(), of)
            }
            _ => self.element(of),
        }
    }
}
