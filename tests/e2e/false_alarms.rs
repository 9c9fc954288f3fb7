//! Ways of real configurations that look like faults, each beside the true fault that it resembles.

use crate::checks::{edit, findings, passing};
use crate::support::{Project, stdout};

const GARDEN: &str = "cf/CommonModules/мойСад/Ext/Module.bsl";
const FORM: &str = "cf/Catalogs/Сорта/Forms/Карточка/Ext/Form.xml";

/// The clean fixture, with statements added to a server method.
fn with_code(code: &str) -> Project {
    let project = passing();
    edit(&project, GARDEN, "ФоновыеЗадания.", &format!("{code}\nФоновыеЗадания."));
    project
}

fn errors(project: &Project) -> Vec<String> {
    let ids = "missing-method,broken-indirect-call,missing-object,missing-value,query-missing-table,query-missing-field,\
               missing-form-handler,missing-event-handler,missing-named-method,missing-data-path,broken-interceptor,unreadable-file";
    findings(project, &["--only", ids]).1
}

fn draft(project: &Project, code: &str) -> Vec<String> {
    project.rows(&format!("SELECT kind, severity FROM check_bsl('{code}', 'мойСад') WHERE severity != 'info'"))
}

#[test]
fn a_call_or_a_query_under_a_test_for_it_is_no_fault() {
    let project = with_code(
        r#"Если Дерево.Подписки().ПриЦветении Тогда МодульПолив.ПриЦветении(); МодульПолив.ПриЗаморозке(); КонецЕсли;
        Если ОбщегоНазначения.ПодсистемаСуществует("Теплицы") Тогда
            МодульПолив.Проветрить(); Текст = "ВЫБРАТЬ С.Тепло ИЗ Справочник.Сорта КАК С";
        КонецЕсли;
        Если ОбщегоНазначения.ПодсистемаСуществует("Склад") Тогда
            МодульПолив.Сложить(); Текст = "ВЫБРАТЬ С.Вес ИЗ Справочник.Сорта КАК С";
        КонецЕсли;"#,
    );
    assert_eq!(
        errors(&project.built()),
        [
            "broken-indirect-call Полив.ПриЗаморозке",
            "broken-indirect-call Полив.Сложить",
            "query-missing-field Catalog.Сорта.Attribute.Вес"
        ]
    );
}

#[test]
fn what_the_settings_exclude_is_not_missing() {
    let project = with_code("Документы.Сбор.Забытый();");
    edit(&project, GARDEN, "Сообщить(", "Справочники.Грядки.Выбрать(); Сообщить(");
    let project = project.built();
    let (catalog, method) = ("missing-object Catalog.Грядки", "missing-method Document.Сбор.ManagerModule.Забытый");
    for (exclude, expected) in [
        ("'cf/CommonModules/Полив*', 'Enums/'", &[method, catalog][..]),
        ("'Учет/', 'Сорта.xml', 'Help/'", &[method, catalog]),
        ("'**/Карточка/Ext/Form/Module.bsl', '**/Учет/**'", &[method, catalog]),
        ("'Documents/'", &[catalog]),
        ("", &[method, catalog]),
    ] {
        project.write(".gyrfalcon/config.toml", format!("exclude = [{exclude}]"));
        stdout(project.run(&["update"]));
        assert_eq!(errors(&project), expected, "{exclude}");
    }
}

#[test]
fn an_extension_is_not_checked_against_a_configuration_that_it_was_not_made_for() {
    for (foreign, base, expected) in [(4, "Сад", &["broken-interceptor Полив.Исчезнувшая"][..]), (5, "-", &[])]
    {
        let project = passing();
        project.write(
            "cfe/CommonModules/Полив/Ext/Module.bsl",
            "&После(\"Исчезнувшая\")\nПроцедура Кап_А()\nКонецПроцедуры",
        );
        for name in (0..foreign).map(|number| format!("Чужой{number}")) {
            let properties =
                format!("<Properties><ObjectBelonging>Adopted</ObjectBelonging><Name>{name}</Name></Properties>");
            project.write(
                &format!("cfe/Catalogs/{name}.xml"),
                format!("<MetaDataObject><Catalog>{properties}</Catalog></MetaDataObject>"),
            );
            edit(
                &project,
                "cfe/Configuration.xml",
                "<ChildObjects>",
                &format!("<ChildObjects><Catalog>{name}</Catalog>"),
            );
        }
        let project = project.built();
        assert_eq!(project.rows("SELECT base FROM roots WHERE name = 'Капли'"), [base]);
        assert_eq!(errors(&project), expected);
        assert_eq!(
            project.rows("SELECT 1 FROM coverage WHERE detail LIKE '%extension fits%'").len(),
            usize::from(base == "-")
        );
    }
}

#[test]
fn a_newer_platform_may_have_functions_that_we_do_not_list() {
    for (version, error_count, severity) in [("Version8_3_24", 1, "error"), ("Version8_10_1", 0, "warning")] {
        let project = with_code("ПредсказатьПогоду();");
        edit(
            &project,
            "cf/Configuration.xml",
            "</Name>",
            &format!("</Name><CompatibilityMode>{version}</CompatibilityMode>"),
        );
        let project = project.built();
        assert_eq!(errors(&project).len(), error_count);
        assert_eq!(project.rows("SELECT subject FROM coverage WHERE issue = 'unresolved_call'"), ["ПредсказатьПогоду"]);
        assert_eq!(draft(&project, "ПредсказатьПогоду();"), [format!("missing_method|{severity}")]);
    }
}

#[test]
fn an_event_that_a_form_no_longer_has_needs_no_handler() {
    let project = passing();
    let events =
        r#"<Event name="bf0ac0e1-bcbb-4dfe-8fc4-0b1923b461a6">Старый</Event><Event name="OnClose">Новый</Event>"#;
    edit(&project, FORM, "<Events>", &format!("<Events>{events}"));
    assert_eq!(errors(&project.built()), ["missing-form-handler Новый"]);
}

#[test]
fn only_a_query_of_ours_that_code_does_not_complete_is_faulted() {
    let project = passing().built();
    for (text, expected) in [
        ("ВЫБРАТЬ С.Влага ИЗ Справочник.Сорта КАК Сорт", "missing_query_alias|warning"),
        ("ВЫБРАТЬ Б.А ИЗ (ВЫБРАТЬ 1 КАК А) КАК В", "missing_query_alias|warning"),
        ("ВЫБРАТЬ Ссылка.Влага ИЗ Справочник.Сорта КАК Сорт", ""),
        ("ВЫБРАТЬ Сорт.Влага ИЗ ВТ КАК Т", ""),
        ("ВЫБРАТЬ Сорт.Влага ИЗ (ВЫБРАТЬ * ИЗ ВТ) КАК Т", ""),
        ("ВЫБРАТЬ С.Влага ИЗ Справочник.Сорта КАК Сорт\" + \"", ""),
        ("ВЫБРАТЬ 1 ИЗ РегистрНакопления.Урожай.Обороты(, , Месяц {(&Шаг)}, ) КАК У", ""),
        ("ВЫБРАТЬ С.Влага,\n| // и прочее\n|ИЗ Справочник.Сорта КАК С", "query_syntax|warning"),
        ("ВЫБРАТЬ С.Влага,\n| //ДляОпта С.Код\n|ИЗ Справочник.Сорта КАК С", ""),
        ("ВЫБРАТЬ С.Код\n|ИЗ Справочник.{0} КАК С", ""),
        ("ВЫБРАТЬ ВЫРАЗИТЬ(С.Ссылка КАК Справочник.Сорта).Ссылка.(Код) ИЗ Справочник.Сорта КАК С", ""),
        ("ВЫБРАТЬ 1 ИЗ Справочник.Сорта ГДЕ Код = 1 &Еще\"; СтрЗаменить(Текст, \"&Еще\", \"\"); Т = \"", ""),
        ("SELECT t.id\n|FROM garden..trees AS t (nolock)", ""),
    ] {
        assert_eq!(draft(&project, &format!("Текст = \"{text}\";")).concat(), expected, "{text}");
    }
}

#[test]
fn a_register_may_be_named_to_the_helper_that_writes_it() {
    let project = passing();
    let helper = "Процедура Отразить(Имя, Движения) Экспорт\nДвижения[Имя].Добавить();\nКонецПроцедуры\n";
    project.write("cf/CommonModules/Учет/Ext/Module.bsl", helper);
    project.write(
        "cf/AccumulationRegisters/Потери/Ext/RecordSetModule.bsl",
        "Процедура ВыполнитьПриход() Экспорт\nКонецПроцедуры",
    );
    let posting = "cf/Documents/Сбор/Ext/ObjectModule.bsl";
    edit(
        &project,
        posting,
        "Учет.Провести(Движения);",
        "Учет.Отразить(\"Урожай\", Движения);\nДвижения.Потери.ВыполнитьПриход();",
    );
    let project = project.built();
    assert_eq!(
        project.rows("SELECT register, line FROM posting_writes('Document.Сбор') ORDER BY line"),
        ["AccumulationRegister.Урожай|2", "AccumulationRegister.Потери|3"]
    );
    let unwritten = |from, to| {
        edit(&project, posting, from, to);
        stdout(project.build());
        findings(&project, &["--only", "unwritten-movement"]).1.len()
    };
    assert_eq!(unwritten("\"Урожай\"", "Режим"), 0);
    let summary = String::from_utf8(project.run(&["check"]).stderr).unwrap();
    assert!(summary.contains("unwritten-movement could not decide: 1"), "{summary}");
    let undecided = findings(&project, &["--only", "unwritten-movement", "--undecided"]);
    assert_eq!(undecided, (0, vec!["unwritten-movement AccumulationRegister.Урожай".to_owned()]));
    assert_eq!(unwritten("Учет.Отразить(Режим, Движения);", ""), 1);
}

#[test]
fn a_method_that_a_string_names_is_not_plainly_unused() {
    let project = with_code("Дерево.УстановитьДействие(\"Нажатие\", \"Подключаемый_Нажатие\");");
    let module = "cf/Catalogs/Сорта/Forms/Карточка/Ext/Form/Module.bsl";
    edit(&project, module, "Освежить()", "Освежить()\nКонецПроцедуры\nПроцедура Подключаемый_Нажатие()");
    project.write(
        "cf/Catalogs/Сорта/Ext/ObjectModule.bsl",
        "Процедура ОбработкаЗаполнения(Данные)\nДанные[1] = \"ЗаполнитьПоСбору\"; Данные.Вставить(\"ПередПоливом\");\nКонецПроцедуры\n\
         Процедура ЗаполнитьПоСбору() Экспорт\nКонецПроцедуры\nПроцедура ПередПоливом() Экспорт\nКонецПроцедуры",
    );
    assert_eq!(
        project.built().rows(
            "SELECT full_name, possible_call_count FROM unused_methods WHERE object = 'Catalog.Сорта' ORDER BY 1"
        ),
        ["Catalog.Сорта.Form.Карточка.Подключаемый_Нажатие|1", "Catalog.Сорта.ObjectModule.ПередПоливом|0"]
    );
}

#[test]
fn a_module_with_no_file_is_one_error_and_a_script_sees_no_configuration() {
    let project = with_code("Учет.Провести(1); Учет.Сверить();");
    std::fs::remove_dir_all(project.src.join("cf/CommonModules/Учет")).unwrap();
    project.write("tools/build.os", "Полив.Собрать();");
    project.write("tools/draft.bsl", "Полив.Разобрать();");
    assert_eq!(errors(&project.built()), ["missing-method Полив.Разобрать", "missing-method Учет"]);
}

#[test]
fn the_client_may_call_what_only_a_mobile_server_has() {
    let project = passing();
    let module = "cf/CommonModules/ПрогнозВызовСервера/Ext/Module.bsl";
    project
        .write(module, "#Если МобильныйАвтономныйСервер Тогда\nФункция БудетДождь() Экспорт\nКонецФункции\n#КонецЕсли");
    assert_eq!(findings(&project.built(), &["--only", "wrong-context"]).1, [""; 0]);
}

#[test]
fn a_document_lists_the_writers_of_its_registers_that_it_may_reach_by_a_computed_module() {
    let project = passing();
    let posting = "Режим.Провести(Движения); Учет.Отразить(\"Потери\", Движения);";
    edit(&project, "cf/Documents/Сбор/Ext/ObjectModule.bsl", "Учет.Провести(Движения);", posting);
    edit(
        &project,
        "cf/CommonModules/Учет/Ext/Module.bsl",
        "#КонецОбласти",
        "Процедура Отразить(А, Б) Экспорт\nКонецПроцедуры\n#КонецОбласти",
    );
    assert_eq!(
        project.built().rows("SELECT DISTINCT document, register, method, hop FROM posting_writes('Document.Сбор')"),
        ["Document.Сбор|AccumulationRegister.Урожай|Учет.ОтразитьУрожай|-"]
    );
}

#[test]
fn a_very_long_way_from_posting_is_no_path() {
    for (length, expected) in [(10, "10"), (11, "-")] {
        let project = passing();
        let step = |at| format!("Процедура Шаг{at}(Движения)\nШаг{}(Движения);\nКонецПроцедуры\n", at + 1);
        let steps: String = (2..length).map(step).collect();
        let first = "Процедура Провести(Движения) Экспорт\nШаг2(Движения);\nКонецПроцедуры\n";
        let last = format!("Процедура Шаг{length}(Движения)\nДвижения.Урожай.Добавить();\nКонецПроцедуры");
        project.write("cf/CommonModules/Учет/Ext/Module.bsl", [first, &steps, &last].concat());
        assert_eq!(project.built().rows("SELECT hop FROM posting_writes()"), [expected]);
    }
}

#[test]
fn the_server_and_the_client_may_each_have_a_global_method_and_variable() {
    let project = passing();
    let method = "Функция Сезон() Экспорт\nКонецФункции\n";
    edit(&project, "cf/CommonModules/Учет.xml", "<Global>false", "<Global>true");
    edit(&project, "cf/CommonModules/Учет/Ext/Module.bsl", "#КонецОбласти", &format!("{method}#КонецОбласти"));
    edit(
        &project,
        "cf/Catalogs/Сорта/Forms/Карточка/Ext/Form/Module.bsl",
        "Освежить()",
        "Освежить()\nСезон(); Память.Очистить();",
    );
    let project = project.built();
    let doubts = || {
        let absent =
            project.rows("SELECT wanted_module FROM calls WHERE receiver = 'Память' AND resolution = 'external'");
        [findings(&project, &["--only", "wrong-context"]).1, absent].concat()
    };
    assert_eq!(doubts(), ["wrong-context Учет.Сезон", "Память"]);
    project.write("cf/Ext/ManagedApplicationModule.bsl", format!("Перем Память Экспорт;\n{method}"));
    stdout(project.run(&["update"]));
    assert_eq!(doubts(), [""; 0]);
}

#[test]
fn a_helper_may_skip_an_undeclared_register_that_is_named_to_it() {
    for (code, count) in [("Полив.Полить(Движения, \"Потери\");", 0), ("Движения.Потери.Добавить();", 1)]
    {
        let project = passing();
        edit(&project, "cf/CommonModules/Учет/Ext/Module.bsl", "Движения.Урожай.Добавить();", code);
        assert_eq!(findings(&project.built(), &["--only", "undeclared-movement"]).1.len(), count, "{code}");
    }
}
