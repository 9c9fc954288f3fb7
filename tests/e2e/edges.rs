//! Calls that are easy to lose, and calls that only look broken.

use crate::support::Project;

fn case(name: &str) -> Project {
    Project::copy_of(&format!("cases/dumps/{name}"))
}

#[test]
fn an_overriding_form_handler_continues_the_base_handler() {
    let project = case("ext-proceed-in-event").built();
    let sql = "SELECT callee FROM calls WHERE callee_name = 'ПродолжитьВызов'";
    assert_eq!(project.rows(sql), ["Catalog.Лодки.Form.Ф.ПриОткрытии"]);
}

#[test]
fn a_table_of_an_external_source_has_a_manager_and_a_record_set() {
    let project = case("eds-table-manager-call");
    project.write(
        "ExternalDataSources/Порт/Tables/Рейсы/Ext/RecordSetModule.bsl",
        "Процедура Сверить() Экспорт\nКонецПроцедуры",
    );
    project.write(
        "CommonModules/Работа/Ext/Module.bsl",
        r#"Процедура Начать() Экспорт
            ВнешниеИсточникиДанных.Порт.Таблицы.Рейсы.Освежить();
            Рейсы = ExternalDataSources.Порт.Tables["Рейсы"];
            Рейсы.СоздатьНаборЗаписей().Сверить();
            Рейсы.НайтиПоПолю("Номер", 1);
        КонецПроцедуры"#,
    );
    let project = project.built();
    assert_eq!(
        project.rows("SELECT callee FROM calls WHERE callee_id IS NOT NULL ORDER BY line"),
        [
            "ExternalDataSource.Порт.Table.Рейсы.ManagerModule.Освежить",
            "ExternalDataSource.Порт.Table.Рейсы.RecordSetModule.Сверить"
        ]
    );
    assert_eq!(project.rows("SELECT callee_name FROM calls WHERE fault IS NOT NULL"), [""; 0]);
}

#[test]
fn a_report_schema_calls_a_global_module_by_a_bare_name() {
    let project = case("dcs-global-call").built();
    assert_eq!(project.rows("SELECT handler, is_missing FROM handler_bindings"), ["Узлы|0"]);
    assert_eq!(project.rows("SELECT full_name FROM unused_methods"), [""; 0]);
}

#[test]
fn an_ordinary_form_binds_handlers_in_its_encoded_blocks() {
    let project = case("ordinary-nested-control-handler").built();
    let sql = "SELECT item, handler FROM handler_bindings ORDER BY 2";
    assert_eq!(project.rows(sql), ["Груз|ВесПриИзменении", "Длина|ДлинаПриИзменении"]);
    assert_eq!(project.rows("SELECT full_name FROM unused_methods"), [""; 0]);
}

#[test]
fn a_late_bound_call_is_not_broken_where_the_code_tests_for_it() {
    let project = case("dcs-global-call");
    project.write(
        "CommonModules/Мера/Ext/Module.bsl",
        r#"Процедура Начать(Настройки, Общее) Экспорт
            Отчет = Отчеты.Сводка.Создать();
            Если Настройки.События.ПодФлагом Тогда
                Отчет.ПодФлагом();
                Отчет.ПодЧужимФлагом();
            КонецЕсли;
            Отчет.ПодФлагом();
            Если Общее.ПодсистемаСуществует("Нет") Тогда
                Отчет.БезПодсистемы();
                Общее.ОбщийМодуль("Мера").Начать();
            КонецЕсли;
            Если Отчет.ВУсловии() Тогда
                Отчет.ВУсловии();
            КонецЕсли;
            Если Не Настройки.События.ПослеВыхода Тогда
                Возврат;
            КонецЕсли;
            Отчет.ПослеВыхода();
        КонецПроцедуры"#,
    );
    assert_eq!(
        project.built().rows("SELECT line, callee_name FROM calls WHERE fault IS NOT NULL ORDER BY line"),
        ["5|ПодЧужимФлагом", "7|ПодФлагом", "12|ВУсловии", "13|ВУсловии"]
    );
}

#[test]
fn a_verdict_has_a_caveat_when_most_calls_were_skipped() {
    let project = case("dcs-global-call").built();
    let check = |body: &str| {
        project.call("check_bsl", &[&format!("source=Процедура П(А)\n{body}\nКонецПроцедуры"), "module=Мера"])
    };
    let unchecked = check("А.Первый(); А.Второй(); Б = Узлы(1);");
    assert_eq!(unchecked["verdict"], "no_problems_found");
    assert!(unchecked["caveat"].as_str().unwrap().contains("2 of its 3 calls"), "{unchecked}");
    assert_eq!(check("Б = СтрДлина(А);").get("caveat"), None);
}
