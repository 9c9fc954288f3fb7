//! The types in comments, in the form that linking follows.

use gyrfalcon_bsl::Node;
use gyrfalcon_bsl::doc::{Entry, TypeList};
use gyrfalcon_link::code::{Filled, ReturnType, Step};
use gyrfalcon_platform::api::{TypeId, ty};
use gyrfalcon_text::starts_with;

use crate::platform::{Term, Word, is_name};
use crate::types::MOST_VARIANTS;

/// What a comment adds to the code.
pub(super) fn commented(code: ReturnType, comment: ReturnType) -> ReturnType {
    if comment == ReturnType::Unknown { code } else { ReturnType::Commented(Box::new([code, comment])) }
}

pub(super) fn any(mut all: Vec<ReturnType>) -> ReturnType {
    all.retain(|each| *each != ReturnType::Nothing);
    all.dedup();
    match all.len() {
        0 => ReturnType::Nothing,
        1 => all.remove(0),
        _ if all.iter().all(|each| *each == ReturnType::Unknown) => ReturnType::Unknown,
        _ => ReturnType::Any(all),
    }
}

/// The step from a collection to its element.
pub(super) fn element_step() -> Step {
    Step { name: String::new(), is_call: false, literal: None }
}

/// The type in the comment after a value or a name, which may be followed by `;`, `Цикл` or `Экспорт`.
pub(crate) fn remark_after(node: Node, text: &str) -> Option<ReturnType> {
    let rest = text.get(node.span().end as usize..)?;
    let rest = rest.trim_start_matches([' ', '\t']).trim_start_matches(char::is_alphabetic);
    let remark = rest.trim_start_matches([' ', '\t', ';']).strip_prefix("//")?.lines().next()?;
    TypeList::of_remark(remark).filter(names_types).map(|list| of_list(&list))
}

/// The types of a parameter, a field or a result. A later line counts only if it names types: it may be prose.
pub(super) fn of_lists(lists: &[TypeList]) -> ReturnType {
    let Some((first, rest)) = lists.split_first() else { return ReturnType::Unknown };
    any(std::iter::once(first).chain(rest.iter().filter(|list| names_types(list))).map(of_list).collect())
}

fn names_types(list: &TypeList) -> bool {
    list.names
        .iter()
        .all(|name| name.contains('.') || TypeId::named(name).is_some() || Word::new(name).term == Term::Arbitrary)
}

fn of_list(list: &TypeList) -> ReturnType {
    with_fields(list, &list.fields)
}

fn with_fields(list: &TypeList, fields: &[Entry]) -> ReturnType {
    // An extension adds members to the type beside it, and our data has them there already.
    let is_extension = |name: &str| starts_with(name, "Расширение") || name.contains("Extension");
    let names = list.names.iter().filter(|name| !is_extension(name));
    let Some(inner) = list.elements.as_deref() else {
        let all = names.map(|name| named(name)).chain(list.link.map(|path| ReturnType::Link(path.to_owned())));
        let base =
            Some(any(all.collect())).filter(|_| list.link.is_some() || !list.names.iter().all(|it| is_extension(it)));
        return filled(base.unwrap_or_default(), fields, None);
    };
    let holder = |name: &&str| match (TypeId::named(name), inner.link) {
        (Some(ty::Array | ty::FixedArray), _) => filled(named(name), &[], Some(with_fields(inner, fields))),
        (Some(ty::Map | ty::FixedMap), _) => {
            let value = fields.iter().find(|field| Word::new(field.name).term == Term::Value);
            filled(named(name), &[], value.map(|field| of_lists(&field.types)))
        }
        (Some(ty::ValueTableRow), Some(path)) => {
            ReturnType::After(Box::new(ReturnType::Link(path.to_owned())), vec![element_step()])
        }
        _ => named(name),
    };
    // Each name has its own copy of the elements, so their number is kept small.
    if list.names.len() > MOST_VARIANTS / 4 { ReturnType::Unknown } else { any(names.map(holder).collect()) }
}

pub(super) fn named(name: &str) -> ReturnType {
    match TypeId::named(name) {
        Some(ty::Undefined) => ReturnType::Nothing,
        Some(id) => ReturnType::Named(id.name_en().to_owned()),
        None if name.contains('.') => ReturnType::Named(name.to_owned()),
        None => ReturnType::Unknown,
    }
}

fn filled(base: ReturnType, fields: &[Entry], element: Option<ReturnType>) -> ReturnType {
    if base == ReturnType::Unknown || fields.is_empty() && element.is_none() {
        return base;
    }
    // `* <Имя> - Тип` stands for any number of fields.
    let is_open = !fields.iter().all(|field| is_name(field.name));
    let fields = fields.iter().filter(|field| is_name(field.name));
    let fields = fields.map(|field| (field.name.to_owned(), of_lists(&field.types))).collect();
    ReturnType::Filled(Box::new(Filled { base, fields, element, is_open }))
}
