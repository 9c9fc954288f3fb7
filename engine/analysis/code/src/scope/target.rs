//! What a call leads to.

use gyrfalcon_link::{Found, code as declared};
use gyrfalcon_platform::api::Member;
use gyrfalcon_schema::{CallFault, Resolution};

use crate::environments::Environments;
use crate::types::Name;

/// A method of the configuration.
#[derive(Clone)]
pub(crate) struct Callee {
    pub id: u32,
    pub method: declared::Method,
    /// Its index in the outline, if it is in the source.
    pub own: Option<usize>,
    /// Where it is compiled, if that is known.
    pub environments: Option<Environments>,
    /// Whether the client may call it on the server.
    pub is_remote: bool,
}

#[derive(Clone)]
pub(crate) struct Target {
    pub callee: Option<Callee>,
    pub resolution: Resolution,
    pub reason: &'static str,
    pub fault: Option<CallFault>,
    /// The module that was searched.
    pub module: Option<Name>,
    /// The platform's method, if our data has it.
    pub member: Option<Member>,
    /// Whether the receiver's type is closed, and has no such method.
    pub is_lacking: bool,
}

impl Target {
    pub fn none(resolution: Resolution, reason: &'static str) -> Self {
        Self { callee: None, resolution, reason, fault: None, module: None, member: None, is_lacking: false }
    }

    pub fn open() -> Self {
        Self::none(Resolution::PlatformVar, "a method of a value whose type is not known")
    }

    pub(super) fn platform(member: Option<Member>) -> Self {
        Self { member, ..Self::none(Resolution::PlatformMethod, "a method of one of the platform's types") }
    }

    pub(super) fn found(callee: Callee, resolution: Resolution, reason: &'static str) -> Self {
        Self { callee: Some(callee), ..Self::none(resolution, reason) }
    }

    pub(super) fn searching(self, module: &Name) -> Self {
        Self { module: Some(module.clone()), ..self }
    }
}

/// One callee for all the definitions of a name: a call is right if it fits any of them.
pub(super) fn unite(mut definitions: impl Iterator<Item = (u32, declared::Method)>) -> Option<Callee> {
    let (id, mut method) = definitions.next()?;
    for (_, other) in definitions {
        method.is_export |= other.is_export;
        method.is_function |= other.is_function;
        method.condition |= other.condition;
        method.arity = method.arity.zip(other.arity).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1)));
        if method.side != other.side {
            method.side = declared::Side::BothNoContext;
        }
    }
    Some(Callee { id, method, own: None, environments: None, is_remote: false })
}

pub(super) fn unite_found(mut all: Vec<Found<declared::Method>>) -> Option<Callee> {
    all.sort_by_key(|found| !found.value.is_export);
    unite(all.into_iter().map(|found| (found.id, found.value)))
}
