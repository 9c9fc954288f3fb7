//! Uses of fields in exchange rules, in the settings of report schemas, and by their names alone.

use crate::support::Project;

const CONVERSION: &str = "ExchangePlans/Соседи/Templates/Конвертация/Ext/Template.txt";

fn uses(project: &Project, path: &str) -> Vec<String> {
    project.rows(&format!(
        "SELECT line, target, is_certain FROM metadata_references WHERE rel_path = '{path}' ORDER BY 1, 2"
    ))
}

#[test]
fn exchange_rules_name_the_fields_of_their_own_side() {
    let project = Project::copy_of("fixtures/posting").built();
    assert_eq!(
        uses(&project, CONVERSION),
        [
            "2|Document.Сбор|1",
            "4|Catalog.Сорта.Attribute.Метка|0",
            "4|Document.Сбор.Attribute.Сорт|0",
            "5|Document.Сбор.Attribute.Сорт|1",
            "6|Document.Сбор.TabularSection.Ящики|1",
            "7|Document.Сбор.TabularSection.Ящики|1",
            "7|Document.Сбор.TabularSection.Ящики.Attribute.Вес|1",
        ]
    );
    assert_eq!(
        uses(&project, &CONVERSION.replace("Конвертация", "Регистрация")),
        [
            "2|ExchangePlan.Соседи|1",
            "3|Document.Сбор|1",
            "4|ExchangePlan.Соседи.Attribute.Сорт|1",
            "5|Document.Сбор.TabularSection.Ящики|1",
            "5|Document.Сбор.TabularSection.Ящики.Attribute.Вес|1",
        ]
    );
}

#[test]
fn broken_rules_are_a_gap_and_other_texts_are_not() {
    for (text, gaps) in [("<ПравилаОбмена><Правило>", 1), ("<html><p>", 0), ("ПравилаОбмена", 0), ("", 0)]
    {
        let project = Project::copy_of("fixtures/posting");
        project.write(CONVERSION, text);
        let found = project.built().rows(&format!("SELECT issue FROM coverage WHERE rel_path = '{CONVERSION}'"));
        assert_eq!(found, vec!["parse_error"; gaps], "{text}");
    }
}

#[test]
fn settings_and_expressions_use_the_attributes_behind_a_schemas_fields() {
    let found = uses(&Project::copy_of("fixtures/posting").built(), "Reports/Сводка/Templates/Схема/Ext/Template.xml");
    assert_eq!(
        found.into_iter().skip_while(|row| !row.starts_with('5')).collect::<Vec<_>>(),
        [
            "5|AccumulationRegister.Урожай.Resource.Вес|1",
            "6|Catalog.Сорта.Attribute.СрокПолногоСозревания|1",
            "8|AccumulationRegister.Урожай.Dimension.Сорт|1",
            "8|Catalog.Сорта.Attribute.Метка|1",
            "9|AccumulationRegister.Урожай.Resource.Вес|1",
        ]
    );
}

#[test]
fn a_rare_name_or_a_telling_path_is_a_possible_use() {
    let module = "CommonModules/Амбар/Ext/Module.bsl";
    let project = Project::copy_of("fixtures/posting");
    project.write(
        module,
        r#"Процедура П(Нечто) Экспорт
            Нечто.СрокПолногоСозревания = 1;
            Нечто.Добавить("Сорт.Метка");
            А = Нечто.Сорт.Метка;
            А = "ВЫБРАТЬ Т.СрокПолногоСозревания ИЗ #Таблица КАК Т";
            А = Нечто.ЗначениеРеквизитаОбъекта(Нечто.Сорт, "Метка");
            А = Нечто.Метка + Нечто.КодСорта +  Нечто.Иное.Метка + Нечто.СрокПолногоСозревания();
        КонецПроцедуры
        Функция Ф() Экспорт
            Возврат Справочники.Сорта.СоздатьЭлемент().СрокПолногоСозревания;
        КонецФункции"#,
    );
    let sql = format!(
        "SELECT line, substr(target, 25), kind, access, is_certain, method FROM metadata_references
         WHERE rel_path = '{module}' AND target LIKE '%.Attribute.%' ORDER BY 1"
    );
    assert_eq!(
        project.built().rows(&sql),
        [
            "2|СрокПолногоСозревания|code|write|0|Амбар.П",
            "3|Метка|string|read|0|Амбар.П",
            "4|Метка|code|read|0|Амбар.П",
            "5|СрокПолногоСозревания|query|read|0|Амбар.П",
            "6|Метка|string|read|0|Амбар.П",
            "10|СрокПолногоСозревания|code|read|1|Амбар.Ф",
        ]
    );
}
