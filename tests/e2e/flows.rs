//! Text from the client on its way to code, queries and command lines.

use serde_json::Value;

use crate::checks::passing;
use crate::support::{Project, failure, stdout};

const ENTRY: &str = "cf/CommonModules/ПрогнозВызовСервера/Ext/Module.bsl";
const HELPERS: &str = r#"
Процедура Исполнить(Данные) Экспорт
    Выполнить(Данные.Код);
КонецПроцедуры
Функция Обернуть(Текст) Экспорт
    Возврат СтрШаблон("(%1)", Текст);
КонецФункции
Функция Забыть(Текст) Экспорт
    Возврат "1";
КонецФункции
Процедура Проверить(Имя) Экспорт
    Если Метаданные.ОбщиеМодули.Найти(СтрРазделить(Имя, ".")[0]) = Неопределено Тогда ВызватьИсключение "Нет"; КонецЕсли;
КонецПроцедуры
Процедура Кружить(Текст) Экспорт
    Кружить(Текст + "1");
    Вычислить(Текст);
КонецПроцедуры
Процедура Недоступная(Текст) Экспорт
    Выполнить(Текст);
КонецПроцедуры"#;

/// The body of a method of the parameter `А`, and the kind of its flow.
const CASES: &[(&str, Option<&str>)] = &[
    ("Выполнить А", Some("code")),
    ("Б = Вычислить(Учет.Обернуть(А))", Some("code")),
    ("Учет.Исполнить(А)", Some("code")),
    ("Учет.Кружить(А)", Some("code")),
    (r#"Учет.Исполнить(Новый Структура("Имя, Код", 1, А))"#, Some("code")),
    (r#"Б = ""; В = ""; Для Каждого Г Из А Цикл В = Б; Б = Г.Ключ; КонецЦикла; Выполнить(В)"#, Some("code")),
    (r#"Если А = "1" Тогда Возврат; КонецЕсли; Выполнить(А)"#, Some("code")),
    (r#"З = New Query; З.Text = StrReplace("ВЫБРАТЬ &П", "&П", А); З.Execute()"#, Some("query")),
    (r#"М = Новый Массив; М.Добавить(А); З = Новый Запрос(СтрСоединить(М)); З.Выполнить()"#, Some("query")),
    (r#"ЗапуститьПриложение("ping " + СокрЛП(А))"#, Some("command")),
    (r#"А = "1"; Выполнить(А)"#, None),
    ("Выполнить(Учет.Забыть(А))", None),
    (r#"Выполнить("Б = " + Формат(Число(А), "ЧГ="))"#, None),
    ("Выполнить(А.Метаданные().Имя)", None),
    ("Б = Новый Структура; Б.Вставить(А); Выполнить(А)", None),
    ("Б = Метаданные.НайтиПоТипу(ТипЗнч(А)); Выполнить(А.Код)", None),
    ("Б = А.ПолучитьОбъект(); Выполнить(А.Код)", None),
    (r#"Если ВРег(А) = ВРег("а") Тогда Выполнить(А); КонецЕсли"#, None),
    (r#"Выполнить(СтрЗаменить(А, """", "") + СтрЗаменить(А, Символ(34), ""))"#, None),
    ("Учет.Проверить(А); Выполнить(А)", None),
    (r#"Если СтрРазделить("а,б", ",").Найти(А) <> Неопределено Тогда Выполнить(А); КонецЕсли"#, None),
    (r#"Если А <> "а" И А <> "б" Тогда Возврат; КонецЕсли; Выполнить(А)"#, None),
    (r#"Учет.Исполнить(Новый Структура("Имя, Код", А, "1"))"#, None),
    (r#"А.Вставить("Код", "1"); Учет.Исполнить(А)"#, None),
    (r#"З = Новый Запрос("ВЫБРАТЬ &П"); З.УстановитьПараметр("П", А); З.Выполнить()"#, None),
];

fn project() -> Project {
    let project = passing();
    let method =
        |(at, (body, _)): (usize, &(&str, _))| format!("Процедура М{at}(А) Экспорт\n{body};\nКонецПроцедуры\n");
    project.write(ENTRY, CASES.iter().enumerate().map(method).collect::<String>());
    project.write("cf/CommonModules/Учет/Ext/Module.bsl", HELPERS);
    project.built()
}

#[test]
fn text_is_followed_until_something_makes_it_harmless() {
    let project = project();
    let flows = project.rows("SELECT source, kind FROM flows()");
    for (at, (body, kind)) in CASES.iter().enumerate() {
        let source = format!("ПрогнозВызовСервера.М{at}|");
        let found: Vec<_> = flows.iter().filter_map(|flow| flow.strip_prefix(&source)).collect();
        assert_eq!(found, kind.as_slice(), "{body}");
    }
    assert_eq!(flows.len(), CASES.iter().filter(|(_, kind)| kind.is_some()).count());
    assert!(failure(project.run(&["sql", "SELECT * FROM flows('x')"])).contains("code, query or command"));
}

#[test]
fn a_finding_shows_its_path() {
    let project = project();
    let report = |format| stdout(project.run(&["check", "--only", "code-injection", "--format", format]));
    let path = "ПрогнозВызовСервера.М2(А) → Учет.Исполнить(Данные) → Выполнить";
    assert!(report("text").contains(&format!("via {ENTRY}:8: Учет.Исполнить(Данные)")));
    let sarif: Value = serde_json::from_str(&report("sarif")).unwrap();
    let mut results = sarif["runs"][0]["results"].as_array().unwrap().iter();
    let result = results.find(|result| result["message"]["text"].as_str().unwrap().ends_with(path)).unwrap();
    let steps = result["codeFlows"][0]["threadFlows"][0]["locations"].as_array().unwrap();
    let lines: Vec<_> =
        steps.iter().map(|step| step["location"]["physicalLocation"]["region"]["startLine"].clone()).collect();
    assert_eq!(lines, [7, 8, 3]);
}
