//! `platform_members` and `platform_types`: our data on the platform's API, as rows.

use gyrfalcon_platform::api::{Alternative, Member, MemberKind, TypeId, Types};
use gyrfalcon_store::{Error, Result, Snapshot, outputs, table_function};

table_function! {
    /// The methods, properties, constructors and events of the platform's types. It needs no 1C installed.
    /// An error if the type is unknown, or if only its name is known.
    #[name = "platform_members"]
    #[example = "SELECT name, signature, type_text FROM platform_members('Массив')"]
    pub struct PlatformMembers -> PlatformMember {
        /// A type or a system enumeration in either language, or Global. All types if it is left out.
        r#type: Option<String>,
    }
}

outputs! {
    /// A member of a type of the platform.
    pub struct PlatformMember {
        /// Its type, in English.
        r#type: &'static str as caseless,
        /// Its Russian name.
        name: &'static str as caseless,
        /// Its English name, or the Russian one again if that is not known.
        name_en: &'static str as caseless,
        /// method, property, constructor or event.
        kind: &'static str,
        /// The parameters of each variant; `?` marks an optional one and `...` any more. NULL for a property.
        signature: Option<String>,
        /// The types of its result or value; `*` is the same object of metadata. NULL if unknown, and for a procedure.
        type_text: Option<String>,
        /// 0 if thin, web and mobile clients are known to lack it.
        on_client: bool,
        /// 0 if the server is known to lack it.
        on_server: bool,
        /// 1 if these rows are all that the platform gives the type.
        is_closed: bool,
    }
}

table_function! {
    /// The platform's types and system enumerations. It needs no 1C installed.
    #[name = "platform_types"]
    #[example = "SELECT name, name_en FROM platform_types WHERE is_closed AND kind = 'type'"]
    pub struct PlatformTypes -> PlatformType {}
}

outputs! {
    /// A type of the platform.
    pub struct PlatformType {
        /// Its Russian name.
        name: &'static str as caseless,
        /// Its English name, or the Russian one again if that is not known.
        name_en: &'static str as caseless,
        /// type or enumeration.
        kind: &'static str,
        /// How many of its members are listed.
        members: usize,
        /// 1 if those are all that the platform gives it.
        is_closed: bool,
        /// The types of its elements, if it is a collection and they are known.
        element_text: Option<String>,
        /// 0 if thin, web and mobile clients are known to lack it.
        on_client: bool,
        /// 0 if the server is known to lack it.
        on_server: bool,
    }
}

impl PlatformMembers {
    /// Reads nothing from the index.
    pub fn run(self, _: &Snapshot) -> Result<Vec<PlatformMember>> {
        let types = match &self.r#type {
            Some(written) => vec![listed_type(written)?],
            None => TypeId::all().collect(),
        };
        Ok(types.into_iter().flat_map(|id| id.members().map(move |member| row(id, member))).collect())
    }
}

impl PlatformTypes {
    /// Reads nothing from the index.
    pub fn run(self, _: &Snapshot) -> Result<Vec<PlatformType>> {
        let row = |id: TypeId| PlatformType {
            name: id.name(),
            name_en: id.name_en(),
            kind: if id.is_enumeration() { "enumeration" } else { "type" },
            members: id.members().count(),
            is_closed: id.is_closed(),
            element_text: type_text(id, id.element()),
            on_client: id.sides().client,
            on_server: id.sides().server,
        };
        Ok(TypeId::all().map(row).collect())
    }
}

/// Takes a type as other tables write it too: `CatalogRef.Валюты`, `Array of String`.
fn listed_type(written: &str) -> Result<TypeId> {
    let name = written.trim().split(['.', ' ']).next().unwrap_or_default();
    match TypeId::named(name) {
        Some(id) if id.is_closed() || id.members().any(|member| member.kind() != MemberKind::Constructor) => Ok(id),
        Some(_) => Err(Error::refused(format!(
            "`{name}` is a type of the platform, but its members are not listed. With 1C installed, platform_help has them"
        ))),
        None => Err(Error::refused(format!("no type of the platform is named `{name}`. platform_types lists them"))),
    }
}

fn row(owner: TypeId, member: Member) -> PlatformMember {
    PlatformMember {
        r#type: owner.name_en(),
        name: member.name(),
        name_en: member.name_en(),
        kind: member.kind().as_str(),
        signature: (member.kind() != MemberKind::Property).then(|| member.signature()),
        type_text: type_text(owner, member.types()),
        on_client: member.sides().client,
        on_server: member.sides().server,
        is_closed: owner.is_closed(),
    }
}

/// The types by name, with the owner and its elements in place of the placeholders for them. `None` if any is unknown.
pub(crate) fn type_text(owner: TypeId, types: Types) -> Option<String> {
    let text = |alternative| match alternative {
        Alternative::Plain(id) => Some(id.name_en().to_owned()),
        Alternative::Own(id) => Some(format!("{}.*", id.name_en())),
        Alternative::Receiver if owner.object_kind().is_some() => Some(format!("{}.*", owner.name_en())),
        Alternative::Receiver => Some(owner.name_en().to_owned()),
        Alternative::Element => type_text(owner, owner.element()),
        Alternative::Collection(id, elements) => Some(match type_text(owner, elements) {
            Some(elements) => format!("{} of {elements}", id.name_en()),
            None => id.name_en().to_owned(),
        }),
    };
    let texts: Vec<_> = types.iter().map(text).collect::<Option<_>>()?;
    (!texts.is_empty()).then(|| texts.join(", "))
}
