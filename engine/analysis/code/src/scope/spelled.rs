//! Names that are spelled in strings.

use gyrfalcon_dump::{Kind, top_level};
use gyrfalcon_text::fold;

use super::{Mention, Reached, Scope};
use crate::platform::{Term, Word, is_name};
use crate::types::Variant;

/// What follows a kind in the name of a type.
const TYPE_SUFFIXES: &str = "ссылка ref объект object наборзаписей recordset менеджерзаписи recordmanager \
    ключзаписи recordkey менеджерзначения valuemanager менеджер manager выборка selection список list запись record";

/// The parts of `А.Б.В`, if there are several and each is a name.
fn parts(text: &str) -> Option<Vec<&str>> {
    let text = text.trim();
    (text.contains('.') && text.split('.').all(is_name)).then(|| text.split('.').collect())
}

fn top_kind(word: &str) -> Option<&'static Kind> {
    Kind::find(word).filter(|kind| !kind.is_element)
}

impl Scope<'_> {
    /// What `ОбщийМодуль` or `МенеджерОбъектаПоПолномуИмени` gives for a name.
    pub(super) fn module_by_name(&self, name: &str, term: Term) -> Option<Variant> {
        if term == Term::CommonModule && is_name(name) {
            return Some(Variant::Module(self.common_module(name).map_or_else(|| name.into(), |module| module.name)));
        }
        let [kind, name] = parts(name)?[..] else { return None };
        Some(Variant::Manager(self.object(None, top_kind(kind).filter(|kind| kind.has_manager)?.name, name).target))
    }

    /// The receiver and the method's name in `Модуль.Метод`, `Справочники.X.Метод` or `Обработка.X.МодульОбъекта.Метод`.
    pub fn method_by_path<'t>(&self, path: &'t str) -> Option<(Variant, &'t str)> {
        let owner =
            |kind, name| Some(self.object(None, top_kind(kind).filter(|kind| kind.has_manager)?.name, name).target);
        Some(match parts(path)?[..] {
            [module, method] => (self.module_by_name(module, Term::CommonModule)?, method),
            [kind, module, method] if top_kind(kind).is_some_and(|kind| kind.name == "CommonModule") => {
                (self.module_by_name(module, Term::CommonModule)?, method)
            }
            [kind, name, method] => (Variant::Manager(owner(kind, name)?), method),
            [kind, name, module, method] => match fold(module).as_str() {
                "модульобъекта" | "objectmodule" => (Variant::Object(owner(kind, name)?), method),
                "модульменеджера" | "managermodule" => (Variant::Manager(owner(kind, name)?), method),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The deepest object or element that a full name in either language reaches, or the first that is missing.
    pub fn object_by_name(&self, text: &str) -> Option<Mention> {
        let parts = parts(text)?;
        let mut mention = self.object(None, top_kind(parts.first()?)?.name, parts.get(1)?);
        for pair in parts[2..].chunks(2).take_while(|_| parts.len() <= 12) {
            match (pair, Kind::find(pair[0])) {
                _ if mention.is_missing => break,
                ([_, name], Some(kind)) => mention = self.object(Some(&mention.target), kind.name, name),
                _ => {
                    let member = self.lookup.member(&mention.target, pair[0]);
                    mention.target = member.map_or(mention.target, |member| member.full_name.into());
                    break;
                }
            }
        }
        Some(mention)
    }

    /// The form that a name means, or its object for a default form such as `Справочник.X.ФормаСписка`.
    pub fn form_by_name(&self, on: &Variant, text: &str) -> Option<Mention> {
        if is_name(text) { self.element_of(on, "Form", text) } else { self.object_by_name(text) }
    }

    /// A form or template of the object that a value stands for.
    pub fn element_of(&self, on: &Variant, kind: &str, name: &str) -> Option<Mention> {
        let receiver = if *on == Variant::This { &self.this } else { on.plain() };
        let (Variant::Manager(owner) | Variant::Object(owner)) = receiver else { return None };
        (is_name(name) && self.exists(owner)).then(|| self.object(Some(top_level(owner)), kind, name))
    }

    /// The object in `СправочникСсылка.X`.
    pub fn type_by_name(&self, text: &str) -> Option<Mention> {
        let [kind, name] = parts(text)?[..] else { return None };
        let kind = fold(kind);
        let kind = TYPE_SUFFIXES.split(' ').find_map(|suffix| top_kind(kind.strip_suffix(suffix)?))?;
        kind.has_manager.then(|| self.object(None, kind.name, name))
    }

    /// What `ПредопределенноеЗначение` gives.
    pub fn predefined_by_name(&self, text: &str) -> Option<Reached> {
        let [kind, name, item] = parts(text)?[..] else { return None };
        let owner = self.object(None, top_kind(kind)?.name, name);
        if owner.is_missing || Word::new(item).term == Term::EmptyRef {
            return Some(owner.leading_to(Variant::Ref));
        }
        self.manager_property(&owner.target, item)
    }

    /// The subsystem in `А.Б`.
    pub fn subsystem_by_name(&self, text: &str) -> Option<Mention> {
        let nested =
            |parent: Option<Mention>, name| Some(self.object(parent.as_ref().map(|it| &*it.target), "Subsystem", name));
        text.split('.').all(is_name).then(|| text.split('.').take(16).fold(None, nested))?
    }
}
