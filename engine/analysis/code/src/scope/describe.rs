//! Types in words, and the members that they have.

use std::borrow::Cow;

use gyrfalcon_link::MemberNames;
use gyrfalcon_platform::api::{MemberKind, ty};

use super::Scope;
use crate::platform::Word;
use crate::types::{CollectionId, Type, Variant};

/// `CatalogRef.Валюты` for `Catalog.Валюты` and `Ref`; `CatalogTabularSection.Валюты.Коды` for a tabular section.
fn of_owner(owner: &str, facet: &str) -> Cow<'static, str> {
    let mut parts = owner.split('.');
    let kind = parts.next().unwrap_or_default();
    let names: Vec<&str> = parts.step_by(2).collect();
    format!("{kind}{facet}.{}", names.join(".")).into()
}

impl Scope<'_> {
    /// The type as `attribute_types` writes types; `None` if the value may be something unknown.
    pub fn describe(&self, value: &Type) -> Option<Cow<'static, str>> {
        if value.has_unknown() { None } else { self.describe_all(value.variants()) }
    }

    /// Those of the variants that are known, in order of their names.
    pub fn describe_all(&self, variants: &[Variant]) -> Option<Cow<'static, str>> {
        if let [only] = variants {
            return self.describe_variant(only);
        }
        let mut names: Vec<_> = variants.iter().filter_map(|each| self.describe_variant(each)).collect();
        names.sort_unstable();
        names.dedup();
        (!names.is_empty()).then(|| names.join(", ").into())
    }

    fn describe_variant(&self, variant: &Variant) -> Option<Cow<'static, str>> {
        Some(match variant.plain() {
            Variant::Unknown | Variant::Undefined | Variant::Undeclared(_) => return None,
            Variant::This if self.this == Variant::Unknown => ty::Global.name_en().into(),
            Variant::This => return self.describe_variant(&self.this),
            Variant::Module(name) => format!("CommonModule.{name}").into(),
            Variant::Manager(owner) => of_owner(owner, "Manager"),
            Variant::Ref(owner) => of_owner(owner, "Ref"),
            Variant::Object(owner) if owner.starts_with("Constant.") => of_owner(owner, "ValueManager"),
            Variant::Object(owner) => of_owner(owner, "Object"),
            Variant::RecordSet(owner) | Variant::Movement { register: owner, .. } => of_owner(owner, "RecordSet"),
            Variant::Record(owner) => of_owner(owner, "RecordManager"),
            Variant::Rows(owner) => of_owner(owner, "TabularSection"),
            Variant::Row(owner) if owner.contains("TabularSection.") => of_owner(owner, "TabularSectionRow"),
            Variant::Row(owner) => of_owner(owner, "Record"),
            Variant::Owned(id, owner) => of_owner(owner, id.object_kind()?.1),
            Variant::Priorities => ty::ValueTable.name_en().into(),
            Variant::Managers(kind) | Variant::NestedManagers(kind, _) => format!("{}Manager", kind.plural).into(),
            other => match (self.platform_type(other), other) {
                (Some(id), _) => id.name_en().into(),
                (None, Variant::Library(kind, _)) => format!("{kind}s").into(),
                (None, Variant::BackgroundJobs) => "BackgroundJobsManager".into(),
                (None, _) => "ConfigurationMetadataObject".into(),
            },
        })
    }

    /// The keys or columns of a value, each with its type in words.
    pub fn described_fields(&self, value: &Type) -> Vec<(String, Option<String>)> {
        let described = |each: &Variant, name: String| {
            let type_text = self.describe(&self.member_value(each, Word::new(&name))).map(Cow::into_owned);
            (name, type_text)
        };
        value
            .variants()
            .iter()
            .flat_map(|each| self.field_names(each).into_iter().map(move |name| described(each, name)))
            .collect()
    }

    fn field_names(&self, of: &Variant) -> Vec<String> {
        match of {
            Variant::Built(platform, id) if platform.has_fields() => self.column_names(*id),
            _ => Vec::new(),
        }
    }

    pub fn column_names(&self, id: CollectionId) -> Vec<String> {
        let own = self.collections.fields(id).into_iter().map(|field| field.name.to_string());
        own.chain(self.collections.owner(id).iter().flat_map(|owner| self.names_in(owner))).collect()
    }

    /// The names of a value's methods, or of its properties and fields, to choose near ones from.
    pub fn member_names(&self, value: &Type, kind: MemberKind, in_english: bool) -> Vec<String> {
        let members = value.variants().iter().filter_map(|each| self.platform_type(each)).flat_map(|id| id.members());
        let listed = members.filter(|member| member.kind() == kind);
        let mut names: Vec<String> =
            listed.map(|it| if in_english { it.name_en() } else { it.name() }.to_owned()).collect();
        if kind == MemberKind::Method {
            return names;
        }
        names.extend(value.variants().iter().flat_map(|each| self.field_names(each)));
        let plain = value.variants().iter().map(|each| if *each == Variant::This { &self.this } else { each });
        for owner in plain.filter(|each| !matches!(each, Variant::Rows(_))).filter_map(Variant::owner) {
            names.extend(self.names_in(owner));
        }
        names
    }

    pub fn names_in(&self, owner: &str) -> impl Iterator<Item = String> + use<> {
        self.lookup.all::<MemberNames>(&[owner]).into_iter().flat_map(|found| found.value.fields)
    }
}
