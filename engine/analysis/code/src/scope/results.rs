//! The targets of a call on a value, and what it gives.

use std::rc::Rc;

use gyrfalcon_link::code::ArgumentUse;
use gyrfalcon_platform::api::ty;
use gyrfalcon_schema::Resolution;

use super::{Scope, Target};
use crate::platform::{Term, Word};
use crate::types::{Collection, Name, Origin, Trust, Type, Variant};

impl Scope<'_> {
    /// The variants that have a method of the configuration by this name, if any does. Otherwise those that may have
    /// one of the platform's, or one target that says why there is none.
    pub fn targets(&self, on: &Type, word: Word) -> Vec<(Variant, Target)> {
        let mut all: Vec<_> = on.variants().iter().map(|each| (each.clone(), self.method(each, word))).collect();
        if all.iter().any(|(_, target)| target.callee.is_some()) {
            all.retain(|(_, target)| target.callee.is_some());
            return all;
        }
        let is_lacking = all.iter().all(|(_, target)| target.is_lacking);
        all.retain(|(_, target)| is_lacking || !target.is_lacking);
        let is_agreed = all.windows(2).all(|pair| pair[0].1.resolution == pair[1].1.resolution);
        // A type that is not sure explains only the calls that fit it.
        let is_explained = || {
            on.trust == Trust::Sure
                || all.iter().any(|(each, target)| {
                    target.member.is_some() || matches!(each, Variant::Optional(_) | Variant::Priorities)
                })
        };
        if is_agreed && is_explained() {
            all
        } else {
            vec![(Variant::Unknown, Target { is_lacking, ..Target::open() })]
        }
    }

    /// What a call on a value gives, where its first argument may be a literal.
    pub fn results(&self, on: &Type, word: Word, targets: &[(Variant, Target)], literal: Option<&str>) -> Type {
        let result: Type = targets.iter().map(|(each, target)| self.result(each, word, target, literal)).collect();
        let has_others =
            targets.len() < on.variants().len() && targets.iter().any(|(_, target)| target.callee.is_some());
        if has_others { result.merge(Type::UNKNOWN) } else { result }.trusted(on.trust)
    }

    /// A call with no receiver is on [`Variant::This`].
    pub(super) fn result(&self, on: &Variant, word: Word, target: &Target, literal: Option<&str>) -> Type {
        match (self.looked_up(word, literal), &target.callee) {
            (Some(module), _) => module,
            (None, Some(callee)) if !callee.method.is_function || word.term == Term::Proceed => Type::UNKNOWN,
            (None, Some(callee)) => self.function_result(self.home_of(target).as_ref(), word, &callee.method.returns),
            (None, None) => self
                .particular_result(on, word, literal)
                .or_else(|| Some(self.bind(target.member?.types(), on)))
                .unwrap_or_default(),
        }
    }

    /// What `ОбщийМодуль("X")` and its kin give.
    pub(super) fn looked_up(&self, word: Word, literal: Option<&str>) -> Option<Type> {
        let name = literal.filter(|_| matches!(word.term, Term::CommonModule | Term::ManagerByName))?;
        Some(Type::from(Variant::Optional(Rc::new(self.module_by_name(name, word.term)?))).by(Origin::Helper))
    }

    /// The module that declares a callee; `None` if the source does.
    fn home_of(&self, target: &Target) -> Option<Name> {
        let is_elsewhere = target.callee.as_ref().is_some_and(|callee| callee.own.is_none());
        is_elsewhere.then(|| target.module.clone().unwrap_or_else(|| self.source.place.name.as_str().into()))
    }

    /// What a method of the configuration does to its arguments.
    pub fn argument_use(&self, word: Word, target: &Target) -> ArgumentUse {
        let Some(module) = self.home_of(target) else {
            let &[at] = self.source.methods_named(word.key) else { return ArgumentUse::default() };
            return self.summaries.methods[at].arguments;
        };
        // An extension may intercept the method, but it keeps to what callers expect.
        let find =
            || self.lookup.first::<ArgumentUse>(&[&module, word.text]).map(|found| found.value).unwrap_or_default();
        *self.argument_uses.borrow_mut().entry((Some(module.clone()), word.key)).or_insert_with(find)
    }

    /// The results that depend on the configuration, or on a string.
    fn particular_result(&self, on: &Variant, word: Word, literal: Option<&str>) -> Option<Type> {
        let receiver = if *on == Variant::This { &self.this } else { on.plain() };
        let is_external = |owner: &Name| owner.starts_with("ExternalDataSource.");
        let variant = match (receiver, word.term) {
            (_, Term::Other) => return None,
            (Variant::Manager(owner), Term::CreateObject) if is_external(owner) => Variant::Object(owner.clone()),
            (Variant::Manager(owner), Term::CreateRecordSet) => Variant::RecordSet(owner.clone()),
            (Variant::Manager(owner), Term::CreateRecord) => Variant::Record(owner.clone()),
            (Variant::Manager(owner), Term::Get) if owner.starts_with("Constant.") => {
                return Some(self.value_of(owner));
            }
            (Variant::Ref(owner) | Variant::Object(owner) | Variant::RecordSet(owner), Term::Metadata) => {
                Variant::MetadataObject(owner.clone())
            }
            (
                Variant::Rows(owner) | Variant::RecordSet(owner) | Variant::Movement { register: owner, .. },
                Term::Unload,
            ) => {
                return Some(
                    self.built(ty::ValueTable, Collection { owner: Some(owner.clone()), ..Collection::default() }),
                );
            }
            (
                Variant::Built(ty::QueryResult | ty::FormDataCollection | ty::FormDataStructureAndCollection, id),
                Term::Unload,
            ) => Variant::Built(ty::ValueTable, self.collections.copy(*id)),
            (Variant::Platform(ty::QueryResult), Term::Unload) => {
                return Some(self.built(ty::ValueTable, Collection::default()));
            }
            (Variant::Built(ty::Map | ty::FixedMap, id), Term::Get) => return Some(self.stored_element(*id)),
            (Variant::Built(ty::FormTable, id), Term::CurrentData) => return self.collections.element(*id),
            (Variant::Priorities, Term::Add) => Variant::Priorities,
            (Variant::Movements(_) | Variant::FormItems(_), Term::Find) => {
                return Some(self.member_value(receiver, Word::new(literal?)));
            }
            (Variant::MetadataList(kind, parent), Term::Find) => {
                return Some(self.listed(kind, parent.as_deref(), literal?).value);
            }
            (Variant::Form(form), Term::AttributeToValue) => {
                return Some(self.out_of_form(&self.form_attribute(form, Word::new(literal?))?));
            }
            (_, Term::GetForm) => {
                let form =
                    self.form_by_name(on, literal?).filter(|it| !it.is_missing && it.target.contains("Form."))?;
                Variant::Form(form.target)
            }
            (_, Term::GetCommonForm) if *on == Variant::This => {
                Variant::Form(Some(self.object(None, "CommonForm", literal?)).filter(|it| !it.is_missing)?.target)
            }
            (_, Term::PredefinedValue) if *on == Variant::This => {
                return Some(self.predefined_by_name(literal?)?.value);
            }
            _ => return None,
        };
        Some(variant.into())
    }

    /// What `Выгрузить` gives with an argument, from what it gives with none.
    pub fn as_table_or_tree(&self, table: &Type, receiver: &Type) -> Type {
        let is_query = receiver.variants().iter().any(|each| each.platform_type() == Some(ty::QueryResult));
        table.map(|each| match each {
            Variant::Built(ty::ValueTable, id) if is_query => {
                Type::from(each.clone()).merge(Variant::Built(ty::ValueTree, *id).into())
            }
            _ => each.clone().into(),
        })
    }

    /// Whether a call is to the platform, and our data has the method.
    pub fn is_known_platform_call(targets: &[(Variant, Target)]) -> bool {
        targets.iter().all(|(_, target)| target.member.is_some() || target.resolution == Resolution::PlatformGlobal)
    }
}
