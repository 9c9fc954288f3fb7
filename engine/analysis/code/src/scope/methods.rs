//! Which method a call means.

use gyrfalcon_link::code as declared;
use gyrfalcon_platform::api::ty;
use gyrfalcon_schema::{CallFault, Resolution};

use super::ordinary::module_of;
use super::target::{Callee, Target, unite, unite_found};
use super::{APPLICATION_MODULES, Scope};
use crate::environments::Environments;
use crate::platform::{Group, Term, Word, key};
use crate::types::{Name, Variant};

/// The reason of a call that may be to a function which our list of the platform's lacks.
pub(crate) const NEWER_PLATFORM: &str =
    "not declared, but the configuration is for a platform newer than our list of its functions";

impl Scope<'_> {
    /// A method of this module, or of the base's module that it extends.
    pub fn own_method(&self, word: Word) -> Option<Target> {
        let own = self.source.methods_named(word.key);
        let definition =
            |&at: &usize| (self.method_ids.get(at).copied().unwrap_or_default(), self.source.signature(at));
        let (mut callee, reason) = match self.remembered(None, word, || unite(own.iter().map(definition))) {
            Some(callee) => (Callee { own: own.first().copied(), ..callee }, "declared in the same module"),
            None => (self.inherited_method(word.text)?, "declared in the module that this one extends"),
        };
        callee.environments =
            self.places_of(callee.method.side).map(|environments| environments & Environments(callee.method.condition));
        callee.is_remote = self.is_split || callee.method.side == declared::Side::Server;
        Some(Target::found(callee, Resolution::Local, reason))
    }

    fn remembered(&self, module: Option<&Name>, word: Word, find: impl FnOnce() -> Option<Callee>) -> Option<Callee> {
        self.definitions.borrow_mut().entry((module.cloned(), word.key)).or_insert_with(find).clone()
    }

    fn inherited_method(&self, name: &str) -> Option<Callee> {
        let may_inherit = self.is_fragment || self.is_extension();
        let mut all = may_inherit.then(|| self.lookup.all::<declared::Method>(&[&self.source.place.name, name]))?;
        all.retain(|found| self.is_inherited(found.root));
        unite_found(all)
    }

    /// The method that an interceptor in this module names, in the base.
    pub fn intercepted(&self, name: &str) -> Option<Callee> {
        let base = self.lookup.own_root()?.base?;
        let find = || {
            let mut all = self.lookup.all::<declared::Method>(&[&self.source.place.name, name]);
            all.retain(|found| found.root != self.lookup.root());
            all.sort_by_key(|found| found.root != base);
            unite(all.into_iter().map(|found| (found.id, found.value)))
        };
        self.intercepted.borrow_mut().entry(key(name)).or_insert_with(find).clone()
    }

    /// What a call with no receiver means.
    pub fn bare_method(&self, word: Word) -> Target {
        let find = || {
            self.own_method(word)
                .or_else(|| self.method_of_form_object(word).filter(|target| target.callee.is_some()))
                .or_else(|| self.context_method(word, true))
                .or_else(|| {
                    word.function().map(|_| Target {
                        member: ty::Global.method(word.key),
                        ..Target::none(Resolution::PlatformGlobal, "a global function of the platform")
                    })
                })
                .or_else(|| self.script_function(word))
                .or_else(|| self.global_method(word))
                .or_else(|| self.method_of_form_object(word))
                .unwrap_or_else(|| self.missing_globally())
        };
        self.bare_calls.borrow_mut().entry(word.key).or_insert_with(find).clone()
    }

    fn script_function(&self, word: Word) -> Option<Target> {
        let is_known = self.source.place.is_script() && ty::OneScript.method(word.key).is_some();
        is_known.then(|| Target::none(Resolution::PlatformGlobal, "a global function of OneScript"))
    }

    fn missing_globally(&self) -> Target {
        let has_unread_globals = || {
            let globals = self.global_modules.get().into_iter().flatten().map(String::as_str);
            globals.chain(APPLICATION_MODULES).any(|module| !self.lookup.has_source(module))
                || self.lookup.is_excluded("CommonModule")
        };
        match self.missing("declared neither in this module nor globally") {
            target if target.fault.is_none() => target,
            _ if self.runtime.is_newer => Target::none(Resolution::Unknown, NEWER_PLATFORM),
            _ if has_unread_globals() => {
                Target::none(Resolution::Unknown, "it may be in a global module that was not read")
            }
            target => target,
        }
    }

    fn context_method(&self, word: Word, is_bare: bool) -> Option<Target> {
        let member = || self.platform_type(&self.this)?.method(word.key);
        self.is_context_method(word, is_bare).then(|| Target::platform(member()))
    }

    /// With no receiver, a name that is also a global function's means that function; only `ПолучитьФорму` does not.
    fn is_context_method(&self, word: Word, is_bare: bool) -> bool {
        let is_own = !is_bare || word.function().is_none() || word.term == Term::GetForm;
        match self.this {
            Variant::Form(_) => word.is_in(Group::FormMethod) || !self.is_split && word.is_in(Group::ObjectMethod),
            Variant::Object(_) | Variant::RecordSet(_) => word.is_in(Group::ObjectMethod) && is_own,
            Variant::Manager(_) => word.is_in(Group::ManagerMethod) && is_own,
            Variant::Unknown => {
                is_own
                    && [Group::FormMethod, Group::ObjectMethod, Group::ManagerMethod].iter().any(|&it| word.is_in(it))
            }
            _ => false,
        }
    }

    /// An export of a global common module or of an application module.
    pub fn global_method(&self, word: Word) -> Option<Target> {
        let globals = self.global_modules.get_or_init(|| self.lookup.global_modules());
        let has_name = |module: &&String| self.lookup.first::<declared::Method>(&[module, word.text]).is_some();
        let in_globals =
            globals.iter().filter(has_name).map(|module| self.common_method(&module.as_str().into(), word));
        let in_application = APPLICATION_MODULES
            .iter()
            .filter_map(|&module| self.export(&module.into(), word, Resolution::CommonModule));
        let mut all: Vec<_> = in_globals.chain(in_application).filter(|target| target.callee.is_some()).collect();
        // The server and the client may each have a method of this name. Which one a call means depends on its place.
        let is_elsewhere = |target: &Target| {
            let environments = target.callee.as_ref().and_then(|callee| callee.environments).zip(self.environments);
            environments.is_some_and(|(there, here)| !there.has(here))
        };
        all.sort_by_key(is_elsewhere);
        let has_namesakes = all.len() > 1;
        let mut target = all.into_iter().next()?;
        if let Some(callee) = target.callee.as_mut().filter(|_| has_namesakes) {
            callee.environments = None;
        }
        Some(Target { reason: "exported by a global or application module", ..target })
    }

    /// An ordinary form shares the context of its object.
    fn method_of_form_object(&self, word: Word) -> Option<Target> {
        self.export(&module_of(&self.main).filter(|_| !self.is_split)?, word, Resolution::ObjectModule)
    }

    /// A miss in this module's own context.
    pub fn missing(&self, reason: &'static str) -> Target {
        if self.is_extension() && !self.is_complete {
            return Target::none(Resolution::External, "the extension's base is not in the dump");
        }
        let fault = self.is_closed.then_some(CallFault::MissingMethod);
        Target { fault, ..Target::none(Resolution::Unknown, reason) }
    }

    /// What a call on a value means.
    pub fn method(&self, on: &Variant, word: Word) -> Target {
        match on.plain() {
            Variant::Unknown | Variant::Undefined => Target::open(),
            Variant::This => (self.own_method(word))
                .or_else(|| self.method_of_form_object(word).filter(|target| target.callee.is_some()))
                .or_else(|| self.context_method(word, false))
                .unwrap_or_else(|| self.missing("not declared in this module")),
            Variant::Module(module) => self.common_method(module, word),
            Variant::Undeclared(name) => {
                let fault = self.is_closed.then_some(CallFault::MissingMethod);
                Target { fault, ..Target::none(Resolution::External, "no variable or module has this name") }
                    .searching(name)
            }
            Variant::Manager(owner) => self.owned_method(on, owner, ".ManagerModule", word, Group::ManagerMethod),
            Variant::Object(owner) if owner.starts_with("Constant.") => {
                self.owned_method(on, owner, ".ValueManagerModule", word, Group::ObjectMethod)
            }
            Variant::Object(owner) => self.owned_method(on, owner, ".ObjectModule", word, Group::ObjectMethod),
            Variant::RecordSet(owner) => self.owned_method(on, owner, ".RecordSetModule", word, Group::ObjectMethod),
            // Where the document is not known, the value is taken for a record set by its name alone.
            Variant::Movement { register, document } => {
                match self.owned_method(on, register, ".RecordSetModule", word, Group::ObjectMethod) {
                    target if target.fault.is_some() && document.is_none() => Target::open(),
                    target => target,
                }
            }
            Variant::Movements(None) => Target::open(),
            Variant::Form(form) => match self.owned_method(on, form, "", word, Group::FormMethod) {
                target if target.resolution != Resolution::Unknown => target,
                target => match self.main_value(form) {
                    Some(main @ (Variant::Object(_) | Variant::RecordSet(_))) => self.method(&main, word),
                    // The form has the methods of its main attribute, whatever that is.
                    Some(_) if word.is_in(Group::ObjectMethod) => Target::platform(None),
                    _ => target,
                },
            },
            _ => self.platform_method(on, word),
        }
    }

    /// A call on a value that has no module of its own, or whose object is not known.
    fn platform_method(&self, on: &Variant, word: Word) -> Target {
        let Some(id) = self.platform_type(on) else { return Target::platform(None) };
        match id.method(word.key) {
            None if id.has_exports() => Target::open(),
            member => Target { is_lacking: member.is_none() && id.is_closed(), ..Target::platform(member) },
        }
    }

    fn common_method(&self, name: &Name, word: Word) -> Target {
        let Some(module) = self.common_module(name) else {
            return Target::none(Resolution::External, "the module is not in the dump").searching(name);
        };
        let Some(mut target) = self.export(name, word, Resolution::CommonModule) else {
            return self.lacking(name, "the common module has no such method");
        };
        if let Some(callee) = &mut target.callee {
            let own = Environments::of_side(callee.method.side) & Environments(callee.method.condition);
            (callee.environments, callee.is_remote) =
                (module.environments.map(|environments| environments & own), module.server_call);
        }
        target
    }

    fn owned_method(&self, on: &Variant, owner: &Name, suffix: &str, word: Word, platform: Group) -> Target {
        let module = Name::from(format!("{owner}{suffix}"));
        let resolution =
            if platform == Group::ManagerMethod { Resolution::ObjectManager } else { Resolution::ObjectModule };
        let id = self.platform_type(on);
        let member = id.and_then(|id| id.method(word.key));
        let is_platform = member.is_some() || word.is_in(platform) && !id.is_some_and(|id| id.is_closed());
        match self.export(&module, word, resolution) {
            Some(target) if target.callee.is_some() || !is_platform => target,
            _ if !self.exists(owner) => {
                Target::none(Resolution::External, "the object is not in the dump").searching(&module)
            }
            _ if is_platform => Target::platform(member),
            // The source's own functions and its tables' methods, such as `НайтиПоПолю`, are in no list.
            _ if owner.starts_with("ExternalDataSource.") => Target::open(),
            _ => self.lacking(&module, "neither the module nor the platform has such a method"),
        }
    }

    /// `None` if the module does not declare the name at all.
    fn export(&self, module: &Name, word: Word, resolution: Resolution) -> Option<Target> {
        let is_own =
            !self.source.methods_named(word.key).is_empty() && gyrfalcon_text::equal(module, &self.source.place.name);
        let callee = match is_own {
            true => self.own_method(word)?.callee.map(|callee| Callee { environments: None, ..callee })?,
            false => self.remembered(Some(module), word, || unite_found(self.lookup.all(&[module, word.text])))?,
        };
        let target = match callee.method.is_export {
            true => Target::found(callee, resolution, "exported by the module that is named"),
            false => Target {
                fault: Some(CallFault::NotExported),
                ..Target::none(Resolution::Unknown, "the method is not exported")
            },
        };
        Some(target.searching(module))
    }

    /// A miss in a module that exists.
    fn lacking(&self, module: &Name, reason: &'static str) -> Target {
        let target = if !self.lookup.has_source(module) {
            Target::none(Resolution::External, "the module's source is not available")
        } else if !self.is_complete && self.is_extension() {
            Target::none(Resolution::External, "the extension's base is not in the dump")
        } else {
            Target {
                fault: Some(CallFault::MissingMethod),
                is_lacking: true,
                ..Target::none(Resolution::Unknown, reason)
            }
        };
        target.searching(module)
    }
}
