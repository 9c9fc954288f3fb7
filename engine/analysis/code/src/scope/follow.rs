//! Works out the types that summaries describe, in this module and in others.

use gyrfalcon_link::code::{Filled, MethodResult, ReturnType, Step};
use gyrfalcon_platform::api::ty;

use super::{Meaning, MethodName, Scope};
use crate::platform::{Term, Word};
use crate::summary::{FROZEN, helper_of, run_offset};
use crate::types::{Collection, Field, Name, Openness, Origin, Trust, Type, Variant};

/// The most functions, links and defined types that one type is followed through.
const DEEPEST: u32 = 12;
/// The most values, one inside another, that are followed through all of those. Each takes room on the host's stack.
const MOST_NESTED_VALUES: u32 = 96;

/// Stands for a module's name where the types of the source's variables are remembered, apart from its functions'.
const OWN_VARIABLES: &str = "#variables";

/// The module that a summary is of; `None` for the source.
pub(super) type Home<'h> = Option<&'h Name>;

/// What `ЭтотОбъект` is in a module.
fn this_of(module: &Name) -> Variant {
    match module.rsplit_once('.') {
        None => Variant::Module(module.clone()),
        Some((owner, "ManagerModule")) => Variant::Manager(owner.into()),
        Some((owner, "ObjectModule" | "ValueManagerModule")) => Variant::Object(owner.into()),
        Some((owner, "RecordSetModule")) => Variant::RecordSet(owner.into()),
        Some(_) if module.contains("Form.") => Variant::Form(module.clone()),
        Some(_) => Variant::Unknown,
    }
}

impl Scope<'_> {
    /// Works a type out, unless too many are being worked out already.
    pub(super) fn nested(&self, find: impl FnOnce() -> Type) -> Type {
        let depth = self.depth.get();
        if depth >= DEEPEST {
            return Type::UNKNOWN;
        }
        self.depth.set(depth + 1);
        let found = find();
        self.depth.set(depth);
        found
    }

    /// Works a type out once in a module, and gives a copy. One that depends on itself is unknown there.
    pub(super) fn remembered_type(&self, name: MethodName, find: impl FnOnce() -> Type) -> Type {
        if let Some(known) = self.results.borrow().get(&name) {
            return self.collections.copied(known);
        }
        if self.depth.get() >= DEEPEST {
            return Type::UNKNOWN;
        }
        self.results.borrow_mut().insert(name.clone(), Type::UNKNOWN);
        let found = self.nested(find);
        self.results.borrow_mut().insert(name, found.clone());
        self.collections.copied(&found)
    }

    /// What a function gives. `released` is what an index of the first release has in place of a [`MethodResult`].
    pub fn function_result(&self, home: Home, word: Word, released: &ReturnType) -> Type {
        self.remembered_type((home.cloned(), word.key), || {
            let found: Type = match home {
                None => self.source.methods_named(word.key).iter().map(|&at| self.own_result(at)).collect(),
                Some(module) => match &self.lookup.all::<MethodResult>(&[module, word.text])[..] {
                    [] => self.follow(released, home),
                    all => all.iter().map(|found| self.follow(&found.value.0, home)).collect(),
                },
            };
            match found.origin {
                _ if found.is_undefined() => Type::UNKNOWN,
                Origin::Comment => found,
                _ => found.by(Origin::Method),
            }
        })
    }

    /// What a variable of this module is assigned. That may be read from the variable itself: `Х = ЭтаФорма.Х.Родитель`.
    pub(super) fn variable_type(&self, word: Word, assigned: &ReturnType) -> Type {
        self.remembered_type((Some(OWN_VARIABLES.into()), word.key), || self.follow(assigned, None))
    }

    fn own_result(&self, at: usize) -> Type {
        self.follow(&self.summaries.methods[at].result, None)
    }

    /// The type that code shows.
    pub fn follow(&self, written: &ReturnType, home: Home) -> Type {
        self.follow_as(written, home, Openness::Closed)
    }

    /// The type that a comment states.
    pub fn follow_comment(&self, written: &ReturnType, home: Home) -> Type {
        self.follow_as(written, home, Openness::Documented).by(Origin::Comment).trusted(Trust::Stated)
    }

    /// `listed` is the openness of a collection whose fields are listed here.
    fn follow_as(&self, written: &ReturnType, home: Home, listed: Openness) -> Type {
        let around = self.nested_values.get();
        if around >= MOST_NESTED_VALUES {
            return Type::UNKNOWN;
        }
        self.nested_values.set(around + 1);
        let found = self.follow_parts(written, home, listed);
        self.nested_values.set(around);
        found
    }

    fn follow_parts(&self, written: &ReturnType, home: Home, listed: Openness) -> Type {
        match written {
            ReturnType::Unknown | ReturnType::Platform => Type::UNKNOWN,
            ReturnType::Nothing => Type::UNDEFINED,
            ReturnType::Named(name) => self.type_named(name),
            ReturnType::Any(all) => all.iter().map(|each| self.follow_as(each, home, listed)).collect(),
            ReturnType::Link(path) => self.linked(path, home),
            ReturnType::Chain(steps) => match steps.split_first() {
                Some((first, rest)) => self.after(self.first_step(first, home), rest),
                None => Type::UNKNOWN,
            },
            ReturnType::After(head, steps) => self.after(self.follow_as(head, home, listed), steps),
            ReturnType::Filled(filled) => self.filled(filled, home, listed),
            ReturnType::FilledFrom(both) => {
                let value = self.collections.copied(&self.follow_as(&both[0], home, listed));
                if value.variants().iter().any(|each| matches!(each, Variant::Built(..))) {
                    self.fill_properties(&value, &self.follow_as(&both[1], home, listed), |_| true);
                }
                value
            }
            ReturnType::Commented(both) => {
                self.commented(self.follow(&both[0], home), self.follow_comment(&both[1], home))
            }
        }
    }

    fn first_step(&self, step: &Step, home: Home) -> Type {
        let word = Word::new(&step.name);
        let literal = step.literal.as_deref();
        let Some(module) = home else {
            return match step.is_call {
                true => self.result(&Variant::This, word, &self.bare_method(word), literal),
                false => match self.meaning(word, true) {
                    Meaning::Attribute(reached) => reached.value,
                    Meaning::Variable(value) | Meaning::Global(value) => value,
                    Meaning::Undeclared => Type::UNKNOWN,
                },
            };
        };
        let this = this_of(module);
        match (step.is_call, word.function()) {
            (false, _) if word.term == Term::This => this.into(),
            (false, _) => {
                let own =
                    matches!(this, Variant::Object(_) | Variant::Form(_)).then(|| self.member(&this, word)).flatten();
                own.map(|reached| reached.value).or_else(|| self.global(word)).unwrap_or_default()
            }
            (true, Some(_)) if word.term == Term::PredefinedValue => {
                literal.and_then(|text| self.predefined_by_name(text)).unwrap_or_default().value
            }
            (true, Some(_)) => match literal.and_then(|text| self.form_by_name(&this, text)) {
                Some(form) if !form.is_missing && form.target.contains("Form.") => Variant::Form(form.target).into(),
                _ => ty::Global.method(word.key).map_or(Type::UNKNOWN, |it| self.bind(it.types(), &Variant::Unknown)),
            },
            (true, None) => match this.platform_type().and_then(|id| id.method(word.key)) {
                Some(_) => self.result(&this, word, &self.method(&this, word), literal),
                None => self
                    .looked_up(word, literal)
                    .unwrap_or_else(|| self.function_result(home, word, &ReturnType::Unknown)),
            },
        }
    }

    fn after(&self, head: Type, steps: &[Step]) -> Type {
        steps.iter().fold(head, |value, step| {
            let word = Word::new(&step.name);
            if let Some(term) = helper_of(step) {
                return self.after_helper(term, &value, step.literal.as_deref());
            }
            if let Some(rows) = run_offset(step).and_then(|offset| self.open_result_of_run(word.key, offset)) {
                return rows;
            }
            match step.name.as_str() {
                FROZEN => self.frozen(&value),
                "" => value.map(|each| self.element(each)),
                "[]" => value.map(|each| self.indexed(each)),
                _ if step.is_call && word.term == Term::Unload && step.literal.is_some() => {
                    self.as_table_or_tree(&self.results(&value, word, &self.targets(&value, word), None), &value)
                }
                _ if step.is_call => self.results(&value, word, &self.targets(&value, word), step.literal.as_deref()),
                _ => value.map(|each| self.member_value(each, word)),
            }
        })
    }

    fn after_helper(&self, term: Term, first: &Type, second: Option<&str>) -> Type {
        let unlisted = || if term == Term::AttributeValue { Type::UNKNOWN } else { ty::Structure.into() };
        let value = self.helper_result(term, first, second).unwrap_or_else(unlisted);
        // The helper is known by its name alone.
        value.trusted(Trust::Stated)
    }

    fn frozen(&self, original: &Type) -> Type {
        let id = match original.only() {
            Variant::Built(ty::Structure | ty::FixedStructure, id) => self.collections.copy(*id),
            _ => self.collections.add(Collection::default()),
        };
        self.collections.widen(id, Openness::Open);
        Variant::Built(ty::FixedStructure, id).into()
    }

    fn filled(&self, filled: &Filled, home: Home, listed: Openness) -> Type {
        let base = self.follow_as(&filled.base, home, listed);
        let is_new = matches!(filled.base, ReturnType::Named(_)) || listed == Openness::Documented;
        let follow = |written| self.follow_as(written, home, listed);
        let fields: Vec<Field> = filled.fields.iter().map(|(name, value)| Field::new(name, follow(value))).collect();
        let element = filled.element.as_ref().map(follow);
        let fill = |each: &Variant| {
            let (platform, id) = match each {
                Variant::Built(platform, id) => (*platform, self.collections.copy(*id)),
                Variant::Platform(id) if !each.is_primitive() => {
                    let has_keys = matches!(
                        *id,
                        ty::Structure | ty::FixedStructure | ty::ValueTable | ty::ValueTree | ty::ValueTableRow
                    );
                    (
                        *id,
                        self.collections.add(if is_new && has_keys {
                            Collection::closed()
                        } else {
                            Collection::default()
                        }),
                    )
                }
                _ if filled.is_open && (each.is_primitive() || each.is_unknown()) => {
                    return Type::from(each.clone()).in_doubt();
                }
                _ => return each.clone().into(),
            };
            self.collections.widen(id, if filled.is_open { Openness::Open } else { listed });
            fields.iter().for_each(|field| self.collections.insert(id, field.clone()));
            let has_elements = matches!(platform, ty::Array | ty::FixedArray | ty::Map | ty::FixedMap);
            if let Some(element) = element.as_ref().filter(|_| has_elements) {
                self.collections.add_element(id, element);
            }
            Variant::Built(platform, id).into()
        };
        base.map(fill).by(base.origin)
    }
}
