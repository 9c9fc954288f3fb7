//! The platform's API with no 1C installed.

use crate::support::{Project, failure};

#[test]
fn members_are_listed_for_a_type_in_any_spelling() {
    let project = Project::sample();
    let member = |type_name: &str, name: &str| {
        project.rows(&format!(
            "SELECT type, name_en, kind, signature, type_text, on_client, on_server
             FROM platform_members('{type_name}') WHERE name = '{name}'"
        ))
    };
    assert_eq!(member("массив", "вграница"), ["Array|UBound|method|()|Number|1|1"]);
    assert_eq!(
        member("ValueTable", "НайтиСтроки"),
        ["ValueTable|FindRows|method|(ПараметрыОтбора)|Array of ValueTableRow|0|1"]
    );
    assert_eq!(member("СправочникОбъект.Сорта", "Ссылка"), ["CatalogObject|Ref|property|-|CatalogRef.*|0|1"]);
    assert_eq!(member("Запрос", "Запрос"), ["Query|Query|constructor|(ТекстЗапроса?)|Query|0|1"]);
    assert_eq!(member("CatalogObject", "ПриЗаписи"), ["CatalogObject|OnWrite|event|(Отказ: Boolean)|-|0|1"]);
    assert_eq!(member("ВидСравнения", "Равно"), ["ComparisonType|Equal|property|-|ComparisonType|1|1"]);
    assert_eq!(
        project.rows("SELECT (SELECT count(*) FROM platform_members) = (SELECT sum(members) FROM platform_types)"),
        ["1"]
    );
}

#[test]
fn a_type_with_no_list_is_an_error_and_not_an_empty_answer() {
    let project = Project::sample();
    let ask = |name: &str| failure(project.run(&["sql", &format!("SELECT * FROM platform_members('{name}')")]));
    assert!(ask("Словарь").contains("no type of the platform is named `Словарь`"));
    assert!(ask("Дендрограмма").contains("its members are not listed"));
}

#[test]
fn only_a_script_sees_the_functions_of_onescript() {
    let project = Project::empty();
    let code = "Путь = ОбъединитьПути(ТекущийКаталог(), \"вывод\");\nSleep(10);";
    project.write("сборка.os", code);
    project.write("модуль.bsl", code);
    assert_eq!(
        project.built().rows("SELECT rel_path, resolution, count(*) FROM calls GROUP BY 1, 2"),
        ["модуль.bsl|unknown|3", "сборка.os|platform_global|3"]
    );
}

#[test]
fn rare_names_of_the_platform_are_no_missing_methods() {
    let project = Project::sample();
    let problems = |module: &str, call: &str| {
        project.rows(&format!(
            "SELECT kind FROM check_bsl('Процедура Проба() {call}; КонецПроцедуры', '{module}') WHERE severity != 'info'"
        ))
    };
    let of_document = "Документ.СборУрожая.МодульОбъекта";
    assert!(problems("Погода", "А = ПолучитьИнформациюОСетевыхАдаптерах()").is_empty());
    assert!(problems(of_document, "УстановитьКомментарийВерсииИсторииДанных(\"сверка\")").is_empty());
    assert_eq!(problems(of_document, "УстановитьКомментарийВерсии(\"сверка\")"), ["missing_method"]);
}
