//! What the build script does not hold of the data.

use std::collections::HashMap;

use gyrfalcon_dump::KINDS;

use super::{Alternative, MemberKind, TypeId, Types, key, ty};

fn has(types: Types, wanted: Alternative) -> bool {
    types.iter().any(|alternative| match alternative {
        Alternative::Collection(_, elements) => has(elements, wanted),
        other => other == wanted,
    })
}

#[test]
fn every_spelling_finds_its_type_and_member_in_any_case() {
    for id in TypeId::all() {
        for name in id.spellings().flat_map(<[_; 2]>::from) {
            assert_eq!(TypeId::named(&name.to_uppercase()), Some(id), "{name}");
        }
        for member in id.members() {
            for (russian, english) in member.spellings() {
                assert_eq!(id.member(member.kind(), key(&russian.to_uppercase())), Some(member), "{id:?}.{russian}");
                assert!(id.member(member.kind(), key(english)).is_some(), "{id:?}.{english}");
            }
        }
    }
}

/// Two members with one English name are a slip, unless the platform renamed one and they give the same.
#[test]
fn an_english_name_means_one_thing_in_a_type() {
    for id in TypeId::all() {
        let mut seen = HashMap::new();
        for member in id.members() {
            let Some(other) = seen.insert((member.kind(), key(member.name_en())), member) else { continue };
            assert_eq!(other.types(), member.types(), "{id:?}: {} and {}", other.name(), member.name());
        }
    }
}

/// English code would get a false error for a member that has only its Russian name.
#[test]
fn a_closed_type_is_whole_in_english() {
    let closed = TypeId::all().filter(|id| id.is_closed());
    let names = closed.flat_map(|id| id.members().map(move |member| (id, member.name_en())));
    let russian: Vec<_> = names.filter(|(_, name)| !name.is_ascii()).collect();
    assert_eq!(russian, []);
}

#[test]
fn a_name_does_not_hide_a_letter_of_the_other_alphabet() {
    let is_mixed = |word: &str| {
        let letters: Vec<_> = word.chars().collect();
        letters.windows(2).any(|pair| pair.iter().all(|c| c.is_lowercase()) && pair[0].is_ascii() != pair[1].is_ascii())
    };
    let names = TypeId::all().flat_map(|id| id.spellings().chain(id.members().flat_map(|member| member.spellings())));
    let mixed: Vec<_> = names.flat_map(<[_; 2]>::from).filter(|name| is_mixed(name)).collect();
    assert_eq!(mixed, [""; 0]);
}

#[test]
fn elements_are_not_defined_by_themselves() {
    for id in TypeId::all() {
        assert!(!has(id.element(), Alternative::Element), "{id:?}");
    }
}

#[test]
fn every_member_exists_on_some_side() {
    for id in TypeId::all() {
        for member in id.members() {
            assert!(member.sides().client || member.sides().server, "{id:?}.{}", member.name());
        }
    }
}

#[test]
fn each_kind_with_managers_has_their_types() {
    for kind in KINDS.iter().filter(|kind| kind.has_manager) {
        let manager = TypeId::of_object(kind.name, "Manager").map(TypeId::name);
        assert_eq!(manager, Some(format!("{}Менеджер", kind.russian).as_str()));
        assert!(ty::Global.property(key(kind.plural)).is_some(), "{}", kind.plural);
    }
    for (kind, _) in TypeId::all().filter_map(TypeId::object_kind) {
        assert!(KINDS.iter().any(|known| known.name == kind), "{kind}");
    }
}

#[test]
fn only_a_closed_type_lacks_a_member() {
    assert!(ty::Array.lacks_method(key("Длина")));
    assert!(ty::Array.lacks_property(key("Количество")));
    assert!(ty::Structure.lacks_method(key("Получить")));
    assert!(!ty::Structure.lacks_property(key("Сорт")));
    assert!(!ty::CatalogObject.lacks_method(key("Полить")));
    assert!(!ty::FormField.lacks_method(key("Полить")));
}

#[test]
fn variants_and_marks_give_the_number_of_arguments() {
    let arity = |id: TypeId, name| id.method(key(name)).unwrap().arity();
    assert_eq!(arity(ty::Structure, "Insert"), Some((1, 2)));
    assert_eq!(arity(ty::Global, "Date"), Some((1, 6)));
    assert_eq!(arity(ty::Global, "Max"), None);
    assert_eq!(ty::Structure.constructor().unwrap().arity(), None);
    assert_eq!(ty::HTTPConnection.constructor().unwrap().arity(), Some((1, u16::MAX)));
}

#[test]
fn a_type_overrides_its_parts_and_binds_their_placeholders() {
    let parameters = |id: TypeId| id.event(key("ПередЗаписью")).unwrap().parameters().count();
    assert_eq!((parameters(ty::CatalogObject), parameters(ty::DocumentObject)), (1, 3));
    assert_eq!(ty::TaskRef.method(key("GetObject")).unwrap().types().to_string(), "TaskObject.*");
    let of_calculation =
        ty::CalculationRegisterRecordSet.member(MemberKind::Method, key("ПолучитьФактическийПериодДействия"));
    assert!(of_calculation.is_some());
}
