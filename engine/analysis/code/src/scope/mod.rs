//! What names mean in one module. Nothing here reports anything or depends on the order of the code.

mod comments;
mod describe;
mod events;
mod follow;
mod forms;
mod lacks;
mod members;
mod methods;
mod ordinary;
mod platform;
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
use gyrfalcon_platform::api::{TypeId, ty};
use gyrfalcon_schema::{Format, RootKind};

pub(crate) use members::{Mention, Reached};
pub(crate) use methods::NEWER_PLATFORM;
pub(crate) use target::{Callee, Target};

use crate::environments::{Environments, side_of};
use crate::platform::{Group, Term, Word, key};
use crate::queries::Queries;
use crate::source::Source;
use crate::summary::Summaries;
use crate::types::{Collections, Name, Origin, Trust, Type, Variant, global_type};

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

    /// What a bare name means. A form's method without context does not see the form.
    pub fn meaning(&self, word: Word, has_context: bool) -> Meaning {
        let slot = (word.key, has_context);
        if let Some(meaning) = self.meanings.borrow().get(&slot) {
            return meaning.clone();
        }
        // A variable may be assigned from itself.
        self.meanings.borrow_mut().insert(slot, Meaning::Variable(Type::UNKNOWN));
        let own = has_context.then(|| self.own_meaning(word)).flatten();
        let meaning = own
            .or_else(|| self.global(word).map(Meaning::Global))
            .unwrap_or_else(|| self.last_meaning(word, has_context));
        self.meanings.borrow_mut().insert(slot, meaning.clone());
        meaning
    }

    pub fn own_meaning(&self, word: Word) -> Option<Meaning> {
        if let Some(assigned) = self.summaries.variable(word.key) {
            return Some(Meaning::Variable(self.shared(self.follow(assigned, None))));
        }
        let reached = match (&self.this, word.term) {
            (Variant::Form(_), Term::This) if self.is_main(word) => {
                return Some(Meaning::Variable(self.main.clone().into()));
            }
            (_, Term::This) => return Some(Meaning::Global(Variant::This.into())),
            (Variant::Form(form), _) if !self.is_split => self.ordinary_member(form, &self.main, word),
            (Variant::Form(form), Term::Items) => {
                return Some(Meaning::Global(Variant::FormItems(form.clone()).into()));
            }
            (Variant::Form(form), _) => self.form_attribute(form, word).map(Reached::from),
            (Variant::Object(owner), Term::Movements) if owner.starts_with("Document.") => {
                self.member(&self.this, word)
            }
            (Variant::Object(owner), _) => self.field(owner, word),
            (Variant::RecordSet(_), Term::Filter) => self.member(&self.this, word),
            (Variant::Manager(owner), _) => self.fixed_value(owner, word.text),
            _ => None,
        };
        reached.map(Meaning::Attribute).or_else(|| self.inherited_variable(word))
    }

    /// The type of a module's variable that is assigned a value. Any method may change either at any call.
    pub fn shared(&self, value: Type) -> Type {
        self.collections.escape(&value);
        let is_ours =
            |each: &Variant| matches!(each.plain(), Variant::Module(_) | Variant::Manager(_) | Variant::Object(_));
        if value.variants().iter().all(is_ours) { value } else { value.in_doubt() }
    }

    /// In an ordinary form `ЭтотОбъект` is the main attribute, and only `ЭтаФорма` is the form.
    fn is_main(&self, word: Word) -> bool {
        let is_object = || ["ЭтотОбъект", "ThisObject"].iter().any(|name| gyrfalcon_text::equal(word.text, name));
        !self.is_split && matches!(self.main, Variant::Object(_) | Variant::RecordSet(_)) && is_object()
    }

    /// Whether code that is compiled in these environments may be meant for the thick client alone.
    pub fn may_be_thick(&self, environments: Environments) -> bool {
        self.runtime.is_ordinary && environments.has(Environments::THICK)
    }

    fn inherited_variable(&self, word: Word) -> Option<Meaning> {
        let may_inherit = self.is_fragment || self.is_extension();
        let all = may_inherit.then(|| self.lookup.all::<declared::Variable>(&[&self.source.place.name, word.text]))?;
        all.iter().any(|found| self.is_inherited(found.root)).then_some(Meaning::Variable(Type::UNKNOWN))
    }

    fn is_extension(&self) -> bool {
        self.lookup.own_root().is_some_and(|root| root.kind == RootKind::Extension)
    }

    /// Whether a root's module of the same name shares its names with this one.
    fn is_inherited(&self, root: usize) -> bool {
        self.is_fragment || root != self.lookup.root()
    }

    /// What a name means in any module.
    fn global(&self, word: Word) -> Option<Type> {
        let library = |kind| Variant::Library(kind, global_type(word.text));
        let platform = |_| {
            Type::from(match (word.term, word.collection().filter(|kind| kind.has_manager)) {
                (_, Some(kind)) => Variant::Managers(kind),
                (Term::Metadata, _) => Variant::MetadataRoot,
                (Term::BackgroundJobs, _) => Variant::BackgroundJobs,
                (Term::SessionParameters, _) => library("SessionParameter"),
                (Term::Pictures, _) => library("CommonPicture"),
                (Term::PaletteColors, _) => library("PaletteColor"),
                (Term::StyleItems, _) => library("StyleItem"),
                _ => match ty::Global.property(word.key) {
                    Some(property) => return self.bind(property.types(), &Variant::Unknown),
                    None => TypeId::find(word.key).map_or(Variant::Unknown, Variant::Enumeration),
                },
            })
        };
        let module = self.common_module(word.text).map(|module| Type::from(Variant::Module(module.name)));
        module.map(|module| module.by(Origin::Metadata)).or_else(|| word.property().map(platform))
    }

    /// Whether a name that nothing declares may be something that the index lacks.
    pub fn may_be_unseen(&self, word: Word) -> bool {
        !self.is_closed && [Group::FormProperty, Group::ObjectProperty].iter().any(|&it| word.is_in(it))
            || self.lookup.is_excluded(&format!("CommonModule.{}", word.text))
    }

    /// What to take a name for that nothing declares. `is_head` says that a dot follows it.
    pub fn undeclared(&self, word: Word, is_head: bool) -> Variant {
        // Where attributes are known and only the base is not, the name is one of the base's modules.
        let is_module = self.is_closed || matches!(self.this, Variant::Module(_) | Variant::Manager(_));
        match self.may_be_unseen(word) {
            true if word.term == Term::Movements => Variant::Movements(None),
            false if is_head && is_module => Variant::Undeclared(word.text.into()),
            _ => Variant::Unknown,
        }
    }

    fn last_meaning(&self, word: Word, has_context: bool) -> Meaning {
        let is_property = match self.this {
            Variant::Form(_) => word.is_in(Group::FormProperty) || !self.is_split && word.is_in(Group::ObjectProperty),
            Variant::Object(_) | Variant::RecordSet(_) | Variant::Manager(_) => word.is_in(Group::ObjectProperty),
            _ => false,
        };
        let globals = self.global_variables.get_or_init(|| {
            self.lookup.all::<declared::GlobalVariable>(&[]).iter().map(|found| key(&found.value.0)).collect()
        });
        let is_of_script = self.source.place.is_script() && ty::OneScript.property(word.key).is_some();
        if is_property && has_context {
            // The platform lists what an object of this kind may have. One that lacks it has a variable of that name.
            let property = self.platform_property(&self.this, word);
            Meaning::Variable(property.map_or(Type::UNKNOWN, |reached| reached.value.trusted(Trust::Stated)))
        } else if is_of_script || globals.contains(&word.key) {
            Meaning::Variable(Type::UNKNOWN)
        } else {
            Meaning::Undeclared
        }
    }
}
