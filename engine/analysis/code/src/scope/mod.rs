//! What names mean in one module. Nothing here reports anything or depends on the order of the code.

mod comments;
mod describe;
mod events;
mod follow;
mod forms;
mod helpers;
mod lacks;
mod members;
mod methods;
mod names;
mod ordinary;
mod platform;
mod queries;
mod results;
mod spelled;
mod target;
mod type_names;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;
use gyrfalcon_dump::top_level;
use gyrfalcon_link::code::{self as declared, ArgumentUse, Side};
use gyrfalcon_link::{CommonModuleFlags, Form, Lookup, Object, Runtime};
use gyrfalcon_platform::api::ty;
use gyrfalcon_schema::{Format, RootKind};

pub(crate) use helpers::requested_fields;
pub(crate) use members::{Mention, Reached};
pub(crate) use methods::NEWER_PLATFORM;
pub(crate) use target::{Callee, Target};

use crate::environments::{Environments, side_of};
use crate::platform::key;
use crate::queries::Queries;
use crate::source::Source;
use crate::summary::Summaries;
use crate::types::{Collections, Name, Type, Variant};

pub(crate) const APPLICATION_MODULES: [&str; 3] = [
    "Configuration.ManagedApplicationModule",
    "Configuration.OrdinaryApplicationModule",
    "Configuration.ExternalConnectionModule",
];

/// What a bare name is, when it is not a local variable.
#[derive(Clone)]
pub(crate) enum Meaning {
    /// An attribute of the form or object. Assigning to it makes no variable.
    Attribute(Reached),
    /// A variable of a module.
    Variable(Type),
    /// A common module, or a name of the platform's.
    Global(Type),
    Undeclared,
}

/// A common module's flags.
#[derive(Clone)]
pub(crate) struct CommonModule {
    pub name: Name,
    pub environments: Option<Environments>,
    pub server_call: bool,
}

/// A module's name, if one is given, and the key of a method's name.
type MethodName = (Option<Name>, u64);

pub(crate) struct Scope<'a> {
    pub source: &'a Source<'a>,
    pub summaries: &'a Summaries,
    pub lookup: &'a Lookup<'a>,
    /// The ids of the source's methods; empty for a draft.
    pub method_ids: &'a [u32],
    /// What `ЭтотОбъект` is.
    pub this: Variant,
    /// Whether every name that the module can see is known, so that any other is a mistake.
    pub is_closed: bool,
    /// Whether the whole configuration is in the index, so that what it lacks does not exist.
    pub is_complete: bool,
    /// Whether the indexed module of this name adds to the source, as it does to a draft of one method.
    pub is_fragment: bool,
    /// Whether methods are split between client and server, as in a managed form or a command.
    pub is_split: bool,
    pub runtime: Runtime,
    pub queries: Queries<'a>,
    /// What an ordinary form's main attribute holds.
    main: Variant,
    environments: Option<Environments>,
    pub collections: Collections,
    /// What functions give, by their modules and names; and what links in comments point to, by their paths.
    results: RefCell<HashMap<MethodName, Type>>,
    /// How many of those are being followed, one inside another.
    depth: Cell<u32>,
    /// How many values of their summaries are.
    nested_values: Cell<u32>,
    argument_uses: RefCell<HashMap<MethodName, ArgumentUse>>,
    /// By the key of a type's name.
    named_types: RefCell<HashMap<u64, Type>>,
    members: RefCell<HashMap<members::MemberName, Option<Reached>>>,
    form_events: OnceCell<HashMap<u64, Vec<gyrfalcon_link::FormEvent>>>,
    meanings: RefCell<HashMap<(u64, bool), Meaning>>,
    modules: RefCell<HashMap<u64, Option<CommonModule>>>,
    bare_calls: RefCell<HashMap<u64, Target>>,
    /// By the module, or `None` for this one, and the name's key.
    definitions: RefCell<HashMap<MethodName, Option<Callee>>>,
    /// The base's methods, by the keys of their names. A look-up walks all namesakes, so it is made once.
    intercepted: RefCell<HashMap<u64, Option<Callee>>>,
    fields: RefCell<HashMap<Name, Rc<members::Fields>>>,
    global_variables: OnceCell<Vec<u64>>,
    global_modules: OnceCell<Vec<String>>,
}

impl<'a> Scope<'a> {
    pub fn new(
        source: &'a Source<'a>,
        summaries: &'a Summaries,
        lookup: &'a Lookup<'a>,
        method_ids: &'a [u32],
    ) -> Self {
        let root = lookup.own_root();
        let whole = root.and_then(|root| root.base).and_then(|base| lookup.roots().get(base)).or(root);
        let mut scope = Self {
            source,
            summaries,
            lookup,
            method_ids,
            this: Variant::Unknown,
            is_closed: false,
            is_complete: whole.is_some_and(|root| root.kind == RootKind::Configuration && root.format != Format::Loose),
            is_fragment: false,
            is_split: false,
            runtime: lookup.first::<Runtime>(&[]).map(|found| found.value).unwrap_or_default(),
            queries: Queries::new(source, lookup),
            main: Variant::Unknown,
            environments: None,
            collections: Collections::default(),
            results: RefCell::default(),
            depth: Cell::new(0),
            nested_values: Cell::new(0),
            argument_uses: RefCell::default(),
            named_types: RefCell::default(),
            members: RefCell::default(),
            form_events: OnceCell::new(),
            meanings: RefCell::default(),
            modules: RefCell::default(),
            bare_calls: RefCell::default(),
            definitions: RefCell::default(),
            intercepted: RefCell::default(),
            fields: RefCell::default(),
            global_variables: OnceCell::new(),
            global_modules: OnceCell::new(),
        };
        match &source.place.owner {
            Some(owner) => scope.enter(owner),
            None => scope.is_split = scope.has_directives(),
        }
        scope
    }

    fn has_directives(&self) -> bool {
        self.source.outline.methods.iter().any(|method| side_of(method) != Side::Unstated)
    }

    fn enter(&mut self, owner: &str) {
        let place = self.source.place;
        let managed = Environments::SERVERS | Environments::CLIENTS & !Environments::THICK_ORDINARY;
        self.is_closed = self.is_complete && self.exists(top_level(owner)) && !self.lookup.is_unread(owner);
        (self.this, self.environments) = match place.module_type.as_str() {
            "CommonModule" => (
                Variant::Module(place.name.as_str().into()),
                self.common_module(&place.name).and_then(|it| it.environments),
            ),
            "FormModule" => {
                let is_read = self.lookup.first::<Form>(&[owner]).is_some();
                self.is_closed &= is_read;
                let main = if is_read { None } else { self.main_value(owner) };
                self.is_split = is_read || main.is_none() && self.has_directives();
                self.main = main.unwrap_or_else(|| Variant::Object(top_level(owner).into()));
                (Variant::Form(owner.into()), Some(if self.is_split { managed } else { Environments::THICK }))
            }
            "CommandModule" => {
                self.is_split = true;
                (Variant::Platform(ty::Global), Some(managed))
            }
            "ObjectModule" | "ValueManagerModule" => (Variant::Object(owner.into()), Some(Environments::DATA)),
            "RecordSetModule" => (Variant::RecordSet(owner.into()), Some(Environments::DATA)),
            "ManagerModule" => (Variant::Manager(owner.into()), Some(Environments::DATA)),
            "ManagedApplicationModule" => (Variant::Platform(ty::Global), Some(managed & Environments::CLIENTS)),
            "OrdinaryApplicationModule" => (Variant::Platform(ty::Global), Some(Environments::THICK_ORDINARY)),
            "ApplicationModule" => (Variant::Platform(ty::Global), Some(Environments::CLIENTS)),
            "ExternalConnectionModule" => (Variant::Platform(ty::Global), Some(Environments::EXTERNAL)),
            _ => (Variant::Platform(ty::Global), Some(Environments::SERVERS)),
        };
    }

    /// Where a method of this module with such a directive is compiled, before `#Если`; `None` if that is not known.
    pub fn places_of(&self, side: Side) -> Option<Environments> {
        match side {
            Side::Unstated if self.is_split => Some(Environments::SERVERS),
            Side::Unstated => self.environments,
            // An ordinary form ignores directives.
            _ if self.is_form() && !self.is_split => self.environments,
            _ => Some(self.environments.unwrap_or(Environments::ALL) & Environments::of_side(side)),
        }
    }

    /// Where the statements outside methods are compiled.
    pub fn body_places(&self) -> Option<Environments> {
        self.environments
    }

    pub fn is_form(&self) -> bool {
        matches!(self.this, Variant::Form(_))
    }

    pub fn common_module(&self, name: &str) -> Option<CommonModule> {
        let find = || {
            let declared = self.lookup.first::<Object>(&["CommonModule", name]).map(|found| found.value.name);
            if declared.is_none() && self.lookup.first::<declared::Module>(&[name]).is_none()
                || self.source.place.is_script()
            {
                return None;
            }
            // An extension's copy of a module leaves the flags to the base.
            let flags = self.lookup.all::<CommonModuleFlags>(&[name]);
            let environments =
                flags.iter().fold(Environments::NONE, |all, found| all | Environments::of_flags(&found.value));
            Some(CommonModule {
                name: declared.as_deref().unwrap_or(name).into(),
                environments: (environments != Environments::NONE).then_some(environments),
                server_call: flags.iter().any(|found| found.value.server_call),
            })
        };
        self.modules.borrow_mut().entry(key(name)).or_insert_with(find).clone()
    }

    /// Whether code that is compiled in these environments may be meant for the thick client alone.
    pub fn may_be_thick(&self, environments: Environments) -> bool {
        self.runtime.is_ordinary && environments.has(Environments::THICK)
    }

    fn is_extension(&self) -> bool {
        self.lookup.own_root().is_some_and(|root| root.kind == RootKind::Extension)
    }

    /// Whether a root's module of the same name shares its names with this one.
    fn is_inherited(&self, root: usize) -> bool {
        self.is_fragment || root != self.lookup.root()
    }
}
