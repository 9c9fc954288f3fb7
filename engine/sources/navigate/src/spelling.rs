//! The many ways people write one name.

use gyrfalcon_dump::Kind;
use gyrfalcon_text::equal;

const MODULE_TYPES: [(&str, &str); 11] = [
    ("МодульОбъекта", "ObjectModule"),
    ("МодульМенеджера", "ManagerModule"),
    ("МодульНабораЗаписей", "RecordSetModule"),
    ("МодульМенеджераЗначения", "ValueManagerModule"),
    ("МодульКоманды", "CommandModule"),
    ("МодульСеанса", "SessionModule"),
    ("МодульПриложения", "ManagedApplicationModule"),
    ("МодульУправляемогоПриложения", "ManagedApplicationModule"),
    ("МодульОбычногоПриложения", "OrdinaryApplicationModule"),
    ("МодульВнешнегоСоединения", "ExternalConnectionModule"),
    ("Модуль", "Module"),
];

/// Type names that stand for their object: `СправочникСсылка.Валюты`.
const TYPE_SUFFIXES: [&str; 8] =
    ["Ссылка", "Объект", "Менеджер", "НаборЗаписей", "Ref", "Object", "Manager", "RecordSet"];

/// A name or a path as the platform's full English name: `Справочники/Валюты` gives `Catalog.Валюты`.
///
/// What is not a kind stays as it is, so a bare name comes back unchanged.
pub fn canonical(text: &str) -> String {
    let text = [".bsl", ".xml", ".mdo"].iter().fold(text.trim(), |text, end| text.strip_suffix(end).unwrap_or(text));
    let parts: Vec<&str> =
        text.split(['.', '/', '\\']).map(str::trim).filter(|part| !part.is_empty() && *part != "Ext").collect();
    let spell = |(at, &part): (usize, &&str)| {
        let module = MODULE_TYPES.iter().find(|(russian, _)| equal(russian, part)).map(|(_, english)| *english);
        let kind =
            || Kind::find(part).or_else(|| TYPE_SUFFIXES.iter().find_map(|end| Kind::find(part.strip_suffix(end)?)));
        let translated = if at + 1 < parts.len() { kind().map(|kind| kind.name).filter(|_| at % 2 == 0) } else { None };
        translated.or(module.filter(|_| at > 0)).unwrap_or(part).to_owned()
    };
    parts.iter().enumerate().map(spell).collect::<Vec<_>>().join(".")
}

#[cfg(test)]
mod tests {
    use super::canonical;

    #[test]
    fn spellings_meet() {
        for (written, expected) in [
            ("справочники.Валюты", "Catalog.Валюты"),
            ("СправочникСсылка.Валюты", "Catalog.Валюты"),
            ("Catalogs\\Валюты\\Ext\\ObjectModule.bsl", "Catalog.Валюты.ObjectModule"),
            ("Документ.Задачи.Реквизит.Роль", "Document.Задачи.Attribute.Роль"),
            ("Документ.Заказ.МодульМенеджера", "Document.Заказ.ManagerModule"),
            (" Задачи ", "Задачи"),
        ] {
            assert_eq!(canonical(written), expected);
        }
    }
}
