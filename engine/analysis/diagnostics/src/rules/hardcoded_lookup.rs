//! `hardcoded-lookup`

use gyrfalcon_bsl::{Kind, Node};

use crate::module::Body;
use crate::nodes::Spellings;
use crate::report::{Report, quoted};
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "hardcoded-lookup",
    severity: Severity::Warning,
    standard: Some(697),
    peers: &["UsingFindElementByString"],
    means: Text {
        en: "Data is found by a name, a code or a number that is written in the code. Users can change those, and \
             another infobase may not have them.",
        ru: "Данные ищутся по наименованию, коду или номеру, записанному в коде. Пользователи могут их изменить, \
             а в другой базе их может не быть.",
    },
    fix: Text {
        en: "Use a predefined item, a constant or a setting.",
        ru: "Используйте предопределённый элемент, константу или настройку.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("hardcoded_lookup"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r#"
Функция ОсновнойСклад(Имя)
    Запасной = Catalogs.Склады.FindByCode(12);
                             //^^^^^^^^^^ hardcoded-lookup
    Другой = Справочники.Склады.НайтиПоНаименованию(Имя);
    Возврат Справочники.Склады.НайтиПоНаименованию("Основной");
                             //^^^^^^^^^^^^^^^^^^^ hardcoded-lookup
КонецФункции
"#;

const LOOKUPS: [Spellings; 3] =
    [["НайтиПоНаименованию", "FindByDescription"], ["НайтиПоКоду", "FindByCode"], ["НайтиПоНомеру", "FindByNumber"]];

fn check(body: &Body, report: &mut Report) {
    for call in body.calls.iter().filter(|call| LOOKUPS.iter().any(|name| call.is_method(*name))) {
        let is_written = |value: &Node| matches!(value.kind(), Kind::String | Kind::Number) && value.text() != "\"\"";
        if let Some(value) = call.argument(0).filter(is_written) {
            let code = quoted(value.text());
            report.about(call.name, &code, format!("The data is found by the literal {code}."));
        }
    }
}
