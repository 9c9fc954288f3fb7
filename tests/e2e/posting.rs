//! Posting through shared code that computes the names of managers, modules and registers.

use std::fs;

use crate::checks::edit;
use crate::support::{Project, gyrfalcon, stdout};

const DISPATCHER: &str = "CommonModules/Учет/Ext/Module.bsl";
const MECHANISM: &str = "CommonModules/Амбар/Ext/Module.bsl";

fn edited(edits: &[(&str, &str, &str)]) -> Project {
    let project = Project::copy_of("fixtures/posting");
    for (path, old, new) in edits {
        let text = fs::read_to_string(project.src.join(path)).unwrap();
        assert!(text.contains(old), "{old}");
        project.write(path, text.replacen(old, new, 1));
    }
    project.built()
}

fn states(project: &Project) -> Vec<String> {
    project.rows("SELECT substr(register, 22), state, confidence FROM posting_registers('Document.Сбор')")
}

fn unwritten(project: &Project) -> String {
    String::from_utf8(project.run(&["check", "--only", "unwritten-movement"]).stdout).unwrap()
}

#[test]
fn a_document_reaches_the_mechanisms_that_it_lists_and_no_others() {
    let project = edited(&[]);
    assert_eq!(
        project.rows("SELECT document, substr(register, 22), state, query, writer, loader FROM posting_registers()"),
        [
            "Document.Орошение|Полив|posted|Document.Орошение.ManagerModule.ДанныеДокументаДляПроведения:7\
             |AccumulationRegister.Полив.ManagerModule.ОтразитьДвижения:8|-",
            "Document.Сбор|Полив|unwritten|-|-|-",
            "Document.Сбор|Потери|posted|Амбар.ДобавитьПотери:9|Амбар.ОтразитьДвижения:3|Учет.Загрузить:28",
            "Document.Сбор|Тара|possible|-|Амбар.ОтразитьДвижения:4|Учет.Загрузить:28",
            "Document.Сбор|Урожай|posted|Document.Сбор.ManagerModule.ТекстУрожай:16|Амбар.ОтразитьДвижения:2|Учет.Загрузить:28",
        ]
    );
    assert_eq!(
        project.rows("SELECT path_text, confidence, reason FROM posting_writes(NULL, 'AccumulationRegister.Урожай')"),
        [
            "Document.Сбор.ObjectModule.ОбработкаПроведения:2 > Учет.Провести:10 > Учет.Отразить:15 > Амбар.ОтразитьДвижения\
          |0.9|the module of a mechanism that the document lists"
        ]
    );
    let findings = unwritten(&project);
    assert_eq!(findings.matches(" declares ").count(), 1, "{findings}");
    assert!(findings.contains("Document.Сбор declares AccumulationRegister.Полив"), "{findings}");
    assert_eq!(project.rows("SELECT line FROM posting_writes('Document.Сбор', 'AccumulationRegister.Полив')"), [""; 0]);
}

#[test]
fn a_register_that_only_shared_code_writes_has_a_row_though_it_is_not_declared() {
    let project = Project::copy_of("fixtures/orchard").built();
    for arguments in ["", "'Document.Сбор'", "NULL, 'AccumulationRegister.Потери'"] {
        let sql = format!(
            "SELECT document, register, state, writer FROM posting_registers({arguments}) WHERE NOT is_declared"
        );
        assert_eq!(
            project.rows(&sql),
            ["Document.Сбор|AccumulationRegister.Потери|possible|Амбар.Отразить:3"],
            "{sql}"
        );
    }
}

#[test]
fn a_handler_of_all_documents_gives_none_of_them_an_undeclared_register() {
    let project = Project::copy_of("fixtures/orchard");
    edit(&project, "cf/Documents/Сбор/Ext/ObjectModule.bsl", "Амбар.Отразить(Движения);", "");
    let subscription = "cf/EventSubscriptions/ПроверкаСбора.xml";
    edit(&project, subscription, "<Type>cfg:DocumentObject.Сбор</Type>", "<TypeSet>cfg:DocumentObject</TypeSet>");
    edit(&project, subscription, "BeforeWrite", "Posting");
    edit(&project, subscription, "ПроверитьСбор", "Отразить");
    let project = project.built();
    let rows = |function| {
        project.rows(&format!("SELECT substr(register, 22) FROM {function}('Document.Сбор') WHERE hop = 0 ORDER BY 1"))
    };
    assert_eq!(rows("posting_writes"), ["Потери", "Урожай"]);
    assert_eq!(rows("posting_registers"), ["Урожай"]);
}

#[test]
fn a_query_that_posting_never_calls_has_no_path() {
    assert_eq!(
        edited(&[]).rows("SELECT substr(register, 22), line, hop FROM posting_queries('Document.Сбор') ORDER BY 1"),
        ["Полив|25|-", "Потери|9|3", "Урожай|16|3"]
    );
}

#[test]
fn an_alias_writes_the_field_of_its_register() {
    let sql = "SELECT substr(target, 22), line FROM metadata_references WHERE access = 'write' AND kind = 'query'
               AND rel_path = 'Documents/Сбор/Ext/ManagerModule.bsl' ORDER BY line";
    assert_eq!(edited(&[]).rows(sql), ["Урожай.Resource.Вес|16", "Урожай.Dimension.Сорт|17", "Полив.Resource.Вес|25"]);
}

#[test]
fn a_module_is_less_sure_the_less_is_known_of_its_name() {
    let named = edited(&[(DISPATCHER, "Имена = Механизмы()", "Имена = Новый Структура(\"Хранение\", \"Амбар\")")]);
    assert_eq!(states(&named)[3], "Урожай|posted|0.8");
    let unlisted = edited(&[("Documents/Сбор/Ext/ManagerModule.bsl", "Механизмы.Добавить(\"Хранение\");", "")]);
    assert_eq!(states(&unlisted)[0], "Полив|possible|0.5");
    let unnamed = edited(&[(DISPATCHER, "Имена[Ключ]", "Ключ")]);
    assert_eq!(states(&unnamed)[3], "Урожай|possible|0.4");
}

#[test]
fn a_common_module_may_stand_in_for_a_manager() {
    let replace = "Процедура ПереназначитьМодульПолученияДанныхДокумента(Модуль) Экспорт
        Если ТипЗнч(Модуль) = Тип(\"ДокументМенеджер.Сбор\") Тогда Модуль = ОбщегоНазначения.ОбщийМодуль(\"Амбар\"); КонецЕсли;
        КонецПроцедуры
        Процедура ЗарегистрироватьУчетныеМеханизмы(Механизмы) Экспорт Механизмы.Добавить(\"Вода\"); КонецПроцедуры
        Процедура ДобавитьПотери";
    let project = edited(&[(MECHANISM, "Процедура ДобавитьПотери", replace)]);
    assert_eq!(states(&project)[..2], ["Полив|possible|0.9", "Потери|unwritten|-"]);
}

#[test]
fn a_name_that_cannot_be_told_leaves_the_case_open() {
    let project = edited(&[(MECHANISM, "\"Урожай\"", "\"Тара\" + Таблицы.Окончание")]);
    assert_eq!(states(&project), ["Полив|unknown|-", "Потери|posted|0.9", "Тара|possible|0.9", "Урожай|possible|0.6"]);
    assert!(!unwritten(&project).contains(" declares "));
}

#[test]
fn a_module_that_names_a_register_and_makes_any_record_set_may_write_it() {
    let closing = |method: &str| {
        let code = format!(
            "Процедура {method}() Экспорт Переписать(Метаданные.РегистрыНакопления.Полив.Имя); КонецПроцедуры
            Процедура Переписать(Имя) РегистрыНакопления[Имя].СоздатьНаборЗаписей().Записать(); КонецПроцедуры
            Функция"
        );
        edited(&[("CommonModules/ОбщегоНазначения/Ext/Module.bsl", "Функция", &code)])
    };
    let project = closing("ЗакрытьМесяц");
    let sql = "SELECT state, writer FROM posting_registers('Document.Сбор', 'AccumulationRegister.Полив')";
    assert_eq!(project.rows(sql), ["unknown|ОбщегоНазначения.ЗакрытьМесяц:1"]);
    assert!(!unwritten(&project).contains("Document.Сбор declares AccumulationRegister.Полив"));
    assert_eq!(closing("ОбработатьДанныеДляПереходаНаНовуюВерсию").rows(sql), ["unwritten|-"]);
}

#[test]
fn record_sets_that_a_method_makes_itself_may_be_for_another_recorder() {
    let with_sets = |sets: &str| {
        let code = format!(
            "Учет.Провести(ЭтотОбъект); Отразить(Отказ); КонецПроцедуры
            Процедура Отразить(Другой)
            {sets}
            РегистрыНакопления.Полив.ОтразитьДвижения(Другой, Движения);"
        );
        states(&edited(&[("Documents/Сбор/Ext/ObjectModule.bsl", "Учет.Провести(ЭтотОбъект);", &code)])).remove(0)
    };
    assert_eq!(with_sets(""), "Полив|posted|1");
    let made = "Перем Движения; Движения = Новый Структура; Движения.Вставить(\"Полив\", Другой);";
    assert_eq!(with_sets(made), "Полив|possible|0.5");
}

#[test]
fn a_line_that_only_marks_a_set_clears_it() {
    let project =
        edited(&[(MECHANISM, "Учет.Загрузить(Таблицы, Движения, \"Тара\")", "Движения.Тара.Записывать = Истина")]);
    assert_eq!(states(&project)[2], "Тара|cleared|0.9");
}

#[test]
fn a_sure_way_beats_a_shorter_one_through_a_background_job() {
    let job = "ФоновыеЗадания.Выполнить(\"Амбар.ОтразитьДвижения\");";
    let handler = "Documents/Сбор/Ext/ObjectModule.bsl";
    let sql = "SELECT hop, runs_in FROM posting_registers('Document.Сбор', 'AccumulationRegister.Урожай')";
    assert_eq!(edited(&[(handler, "Учет.", &format!("{job} Учет."))]).rows(sql), ["3|-"]);
    assert_eq!(edited(&[(handler, "Учет.Провести(ЭтотОбъект);", job)]).rows(sql), ["1|background"]);
}

#[test]
fn movements_lead_with_the_registers_and_end_with_update_handlers() {
    let project = edited(&[]);
    let answer = stdout(project.run(&["call", "movements", "document=Сбор"]));
    assert!(answer.find("registers") < answer.find("declared"), "{answer}");
    let registers = &project.call("movements", &["document=Сбор"])["registers"]["rows"];
    assert_eq!(registers[1][1], "AccumulationRegister.Урожай");
    assert_eq!(registers[1][6], "…");
    let writes = &project.call("movements", &["register=Полив"])["writes"]["rows"];
    assert_eq!(writes[2][8], "update");
}

#[test]
fn an_index_of_the_first_release_has_writers_and_says_that_it_lacks_queries() {
    let db = gyrfalcon_tests::workspace().join("tests/formats/1/release.db");
    let arguments = ["call", "movements", "document=Откачка", "--assume-fresh", "--db"];
    let answer = stdout(gyrfalcon().args(arguments).arg(db).output().unwrap());
    assert!(answer.contains("\"posted\"") && answer.contains("too old to have queries"), "{answer}");
}
