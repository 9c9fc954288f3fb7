//! The names behind the uuids by which descriptions refer to objects and types.

use std::sync::Arc;

use foldhash::HashMap;

use crate::braces::{Uuid, Value};
use crate::description::Description;
use crate::ids;
use crate::kinds::{self, Kind};

/// An object or an element.
#[derive(Clone)]
pub(crate) struct Named {
    pub kind: &'static Kind,
    pub full_name: Arc<str>,
}

impl Named {
    /// What a configuration holds is top-level: `Catalog.A`, not `Configuration.X.Catalog.A`.
    pub fn child(&self, kind: &'static Kind, name: &str) -> Self {
        let owner = if self.kind.name == "Configuration" { None } else { Some(&*self.full_name) };
        let parts: Vec<&str> = owner.into_iter().chain([kind.name, name]).collect();
        Self { kind, full_name: parts.join(".").into() }
    }

    pub fn name(&self) -> &str {
        self.full_name.rsplit('.').next().unwrap_or_default()
    }
}

/// A type that an object produces.
#[derive(Clone)]
pub(crate) struct Produced {
    pub by: Named,
    /// `Ref`, `Object`, `TabularSectionRow`…
    pub facet: &'static str,
}

impl Produced {
    /// `CatalogRef.A`, `DocumentTabularSection.A.B`, `Characteristic.A`.
    pub fn name(&self) -> String {
        let parts: Vec<&str> = self.by.full_name.split('.').collect();
        let family = match (parts[0], self.facet) {
            (_, "Characteristic") => "",
            (kind, "Object") => kind,
            (kind, _) => kind.strip_prefix("External").unwrap_or(kind),
        };
        let names: Vec<&str> = parts.iter().skip(1).step_by(2).copied().collect();
        format!("{family}{}.{}", self.facet, names.join("."))
    }
}

#[derive(Default)]
pub(crate) struct Names {
    objects: HashMap<Uuid, Named>,
    types: HashMap<Uuid, Produced>,
}

impl Names {
    pub fn add(&mut self, description: &Description, named: &Named) {
        let uuids = [Uuid::parse(description.uuid()), description.base_uuid()];
        self.objects.extend(uuids.into_iter().flatten().map(|uuid| (uuid, named.clone())));
        let Ok(record) = description.record() else { return };
        for &(at, facet) in named.kind.types {
            self.types.extend(record[at].uuid().map(|id| (id, Produced { by: named.clone(), facet })));
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.objects.extend(other.objects);
        self.types.extend(other.types);
    }

    /// What an external processor knows of the configuration that it was made in. Its `copyinfo` is
    /// `{4, {count, {uuid, _, depth, {class, "Name"}…}…}, {count, {type id, uuid, number}…}, …}`.
    pub fn from_copyinfo(copyinfo: &Value) -> Self {
        let mut names = Self::default();
        if copyinfo[0].number() != Some(4) {
            return names;
        }
        let configuration = Named { kind: &kinds::CONFIGURATION, full_name: "".into() };
        for object in copyinfo[1].rest(1) {
            let mut steps = object.counted(2).unwrap_or_default().iter().take(8);
            let named = steps.try_fold(configuration.clone(), |owner, step| {
                Some(owner.child(kinds::of_class(step[0].word(), owner.kind)?, step[1].name()?))
            });
            names.objects.extend(object[0].uuid().zip(named.filter(|named| !named.full_name.is_empty())));
        }
        for each in copyinfo[2].rest(1) {
            let produced = || {
                let by = names.object(&each[1])?.clone();
                Some(Produced { facet: by.kind.types.get(each[2].number()?)?.1, by })
            };
            if let Some((id, produced)) = each[0].uuid().zip(produced()) {
                names.types.insert(id, produced);
            }
        }
        names
    }

    pub fn object(&self, uuid: &Value) -> Option<&Named> {
        self.objects.get(&uuid.uuid()?)
    }

    /// A reference as Designer writes it: the object's full name, or the bare uuid if the object is gone.
    pub fn reference<'a>(&'a self, uuid: &Value<'a>) -> Option<&'a str> {
        uuid.uuid().map(|id| self.objects.get(&id).map_or(uuid.word(), |named| &named.full_name))
    }

    pub fn produced(&self, type_id: &Value) -> Option<&Produced> {
        self.types.get(&type_id.uuid()?)
    }

    pub fn type_name(&self, type_id: &Value) -> Option<String> {
        let of_platform = || Some((*ids::TYPES.get(&type_id.uuid()?)?).to_owned());
        self.produced(type_id).map(Produced::name).or_else(of_platform)
    }
}
