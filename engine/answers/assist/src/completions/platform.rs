//! The completions that the platform gives: from an installed help first, then from our own data.

use gyrfalcon_code::Variant;
use gyrfalcon_dump::ModulePlace;
use gyrfalcon_platform::api::{Member, MemberKind, TypeId, ty};
use gyrfalcon_text::starts_with;

use super::List;
use crate::members::type_text;
use crate::usage::Sides;

impl List<'_> {
    /// What may follow `Новый`.
    pub(super) fn add_constructors(&mut self) {
        for id in TypeId::all() {
            id.constructor().into_iter().for_each(|member| self.add_member(member, "type", Some(member.signature())));
        }
    }

    /// What may be written with no receiver: the members of the module's own object or form, then the global names.
    pub(super) fn add_platform_names(&mut self) {
        let place = self.site.place.as_ref();
        if let Some(context) = place.and_then(context_type).filter(|_| !self.site.lacks_context) {
            self.add_members_of(context);
        }
        self.add_from_help("");
        self.add_members_of(ty::Global);
        if place.is_some_and(ModulePlace::is_script) {
            self.add_members_of(ty::OneScript);
        }
        for id in TypeId::all().filter(|id| id.is_enumeration()) {
            self.add_either([id.name(), id.name_en()], "platform", None, Some(id.sides().into()));
        }
    }

    pub(super) fn add_platform_members(&mut self, receiver: &Variant) {
        // An enumeration has its values as properties, but one of those values has none.
        let has_members = |id: &TypeId| !id.is_enumeration() || matches!(receiver, Variant::Enumeration(_));
        if let Some(id) = receiver.platform_type().filter(has_members) {
            self.add_from_help(id.name());
            self.add_members_of(id);
        }
    }

    fn add_members_of(&mut self, id: TypeId) {
        for member in id.members() {
            let types = type_text(id, member.types());
            match (member.kind(), types) {
                (MemberKind::Method, Some(types)) => {
                    self.add_member(member, "platform", Some(format!("{}: {types}", member.signature())));
                }
                (MemberKind::Method, None) => self.add_member(member, "platform", Some(member.signature())),
                (MemberKind::Property, types) => self.add_member(member, "platform", types),
                (MemberKind::Constructor | MemberKind::Event, _) => {}
            }
        }
    }

    /// Adds the first of a member's spellings that fits what is typed.
    fn add_member(&mut self, member: Member, kind: &'static str, detail: Option<String>) {
        let fits = |names: &[&str; 2]| names.iter().any(|name| starts_with(name, self.prefix));
        if let Some(names) = member.spellings().map(<[_; 2]>::from).find(fits) {
            self.add_either(names, kind, detail, Some(member.sides().into()));
        }
    }

    /// A damaged help only makes the list shorter; `platform_help_status` says why.
    fn add_from_help(&mut self, type_name: &str) {
        let Ok(Some(help)) = gyrfalcon_platform::installed() else { return };
        // `<Имя реквизита>` stands for names that the configuration gives.
        for topic in help.members(type_name).filter(|topic| !topic.name.starts_with('<')) {
            let sides = topic.on_client.zip(topic.on_server).map(|(client, server)| Sides { client, server });
            self.add_either([&topic.name, &topic.name_en], "platform", Some(topic.syntax.clone()), sides);
        }
    }
}

/// The type whose members a module sees with no receiver.
fn context_type(place: &ModulePlace) -> Option<TypeId> {
    match place.module_type.strip_suffix("Module")? {
        "Form" => Some(ty::ClientApplicationForm),
        facet => TypeId::of_object(place.owner.as_deref()?.split('.').next()?, facet),
    }
}
