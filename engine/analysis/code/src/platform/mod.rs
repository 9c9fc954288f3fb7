//! The platform's names that code may write with no receiver, in both languages.

mod terms;
mod word;

use std::sync::LazyLock;

use foldhash::HashSet;
use gyrfalcon_platform::api::{MemberKind, Sides, TypeId, ty};

pub(crate) use terms::Term;
pub(crate) use word::{Word, is_name, key};

/// Where a name can be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Function,
    Property,
    Enumeration,
    ManagerMethod,
    /// Of an object or a record set.
    ObjectMethod,
    ObjectProperty,
    FormMethod,
    FormProperty,
}

#[derive(Debug, Clone, Copy)]
pub struct Name {
    pub russian: &'static str,
    pub english: &'static str,
    pub group: Group,
    /// False only where we are sure that the thin client lacks it.
    pub on_client: bool,
    pub on_server: bool,
    /// The least and the most arguments, where every version of the platform agrees.
    pub arity: Option<(u16, u16)>,
}

static NAMES: LazyLock<Vec<Name>> = LazyLock::new(|| {
    let mut names = Vec::new();
    let mut seen = HashSet::default();
    let mut add = |(russian, english), group: Group, sides: Sides, arity| {
        if seen.insert((russian, english, group as u8)) {
            names.push(Name { russian, english, group, on_client: sides.client, on_server: sides.server, arity });
        }
    };
    for id in TypeId::all() {
        if id.is_enumeration() {
            id.spellings().for_each(|pair| add(pair, Group::Enumeration, id.sides(), None));
        }
        let Some((methods, properties)) = groups_of(id) else { continue };
        for member in id.members() {
            let group = match member.kind() {
                MemberKind::Method => methods,
                MemberKind::Property => properties,
                MemberKind::Constructor | MemberKind::Event => continue,
            };
            // The other groups join the members of many types, which differ in sides and arguments.
            let (sides, arity) = if id == ty::Global { (member.sides(), member.arity()) } else { (EVERYWHERE, None) };
            member.spellings().for_each(|pair| add(pair, group, sides, arity));
        }
    }
    names
});

const EVERYWHERE: Sides = Sides { client: true, server: true };

/// Every name. One that the platform spells in two ways in English occurs twice.
pub fn names() -> &'static [Name] {
    &NAMES
}

/// The groups of a type's methods and of its properties, if some module sees them with no receiver.
fn groups_of(id: TypeId) -> Option<(Group, Group)> {
    match (id, id.object_kind()) {
        (ty::Global, _) => Some((Group::Function, Group::Property)),
        (ty::ClientApplicationForm | ty::Form, _) => Some((Group::FormMethod, Group::FormProperty)),
        (_, Some((_, "Manager"))) => Some((Group::ManagerMethod, Group::ObjectProperty)),
        (_, Some((_, "Object" | "RecordSet" | "ValueManager"))) => Some((Group::ObjectMethod, Group::ObjectProperty)),
        _ => None,
    }
}
