//! What a name means with no dot before it, when it is not a local variable.

use gyrfalcon_link::code as declared;
use gyrfalcon_platform::api::{TypeId, ty};

use super::{Meaning, Reached, Scope};
use crate::platform::{Group, Term, Word, key};
use crate::types::{Origin, Trust, Type, Variant, global_type};

impl Scope<'_> {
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
            return Some(Meaning::Variable(self.shared(self.variable_type(word, assigned))));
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

    fn inherited_variable(&self, word: Word) -> Option<Meaning> {
        let may_inherit = self.is_fragment || self.is_extension();
        let all = may_inherit.then(|| self.lookup.all::<declared::Variable>(&[&self.source.place.name, word.text]))?;
        all.iter().any(|found| self.is_inherited(found.root)).then_some(Meaning::Variable(Type::UNKNOWN))
    }

    /// What a name means in any module.
    pub(super) fn global(&self, word: Word) -> Option<Type> {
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
