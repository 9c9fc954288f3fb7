//! Uses of fields through copies of their values, through alternatives, and in a form's paths.

use crate::support::Project;

const COMMON: &str = "CommonModules/Сбор/Ext/Module.bsl";
const FORM: &str = "Catalogs/Лозы/Forms/Карточка/Ext/Form/Module.bsl";

/// Holds the certain uses of a field against the lines of some modules that end in `// read` or `// write`.
#[track_caller]
fn assert_certain(field: &str, modules: &[(&str, &str)]) {
    let project = Project::copy_of("fixtures/vineyard");
    modules.iter().for_each(|(path, code)| project.write(path, code));
    let project = project.built();
    for (path, code) in modules {
        let marked = |(line, number): (&str, u32)| {
            ["read", "write"].iter().find(|it| line.ends_with(&format!("// {it}"))).map(|it| format!("{number}|{it}"))
        };
        let sql = format!(
            "SELECT DISTINCT line, access FROM metadata_references
             WHERE target = '{field}' AND rel_path = '{path}' AND is_certain ORDER BY 1"
        );
        assert_eq!(project.rows(&sql), code.lines().zip(1..).filter_map(marked).collect::<Vec<_>>(), "{path}");
    }
}

#[test]
fn a_key_that_holds_a_copy_of_a_field_reads_it() {
    let code = r#"Процедура П(А) Экспорт
        Сорт = Справочники.Сорта.НайтиПоКоду(А);
        Поля = Погреб.ЗначенияРеквизитовОбъекта(Сорт, "Сахар"); // read
        А = Поля.Сахар; // read
        Поля.Сахар = 0; // read
        Копия = Новый Структура("Сахар");
        А = Копия.Сахар;
        ЗаполнитьЗначенияСвойств(Копия, Сорт, , "Сахар");
        А = Копия.Сахар;
        ЗаполнитьЗначенияСвойств(Копия, Сорт);
        А = Копия.Сахар; // read
        Выборка = Погреб.ВыбратьСсылкиДляОбработки(А, "Справочник.Сорта");
        Выборка.Ссылка.ПолучитьОбъект().Сахар = 1; // write
    КонецПроцедуры"#;
    assert_certain("Catalog.Сорта.Attribute.Сахар", &[(COMMON, code)]);
}

#[test]
fn a_copy_stays_one_in_the_result_of_a_function() {
    let library = r#"// Параметры:
        //  Сорт - СправочникСсылка.Сорта
        Функция Поля(Сорт) Экспорт
            Возврат Новый ФиксированнаяСтруктура(Погреб.ЗначенияРеквизитовОбъекта(Сорт, "Сахар")); // read
        КонецФункции"#;
    let code = r#"Функция Лучший()
        Запрос = Новый Запрос("ВЫБРАТЬ С.Сахар КАК Сладость ИЗ Справочник.Сорта КАК С"); // read
        Выборка = Запрос.Выполнить().Выбрать();
        Итог = Новый Структура("Сладость, Строки", 0, Выборка);
        ЗаполнитьЗначенияСвойств(Итог, Выборка);
        Возврат Итог;
    КонецФункции
    Процедура П(А) Экспорт
        А = Погреб.Поля(А).Сахар; // read
        А = Лучший().Сладость; // read
        А = Лучший().Строки.Сладость; // read
    КонецПроцедуры"#;
    assert_certain(
        "Catalog.Сорта.Attribute.Сахар",
        &[("CommonModules/Погреб/Ext/Module.bsl", library), (COMMON, code)],
    );
}

#[test]
fn the_only_alternative_with_a_field_uses_it() {
    let code = r#"Процедура П(А) Экспорт
        Сорт = Справочники.Сорта.НайтиПоКоду(А);
        Взвесить(Сорт);
        Б = ?(А, Сорт, А).Сахар; // read
        Б = А.Сахар;
    КонецПроцедуры
    Процедура Взвесить(Что) Экспорт
        Б = Что.Сахар; // read
    КонецПроцедуры"#;
    assert_certain("Catalog.Сорта.Attribute.Сахар", &[(COMMON, code)]);
    let rivals = "Б = ?(А, Справочники.Сорта.ПустаяСсылка(), Справочники.Лозы.ПустаяСсылка()).Наименование;";
    let rivals = format!("Процедура П(А) {rivals} КонецПроцедуры");
    assert_certain("Catalog.Сорта.StandardAttribute.Description", &[(COMMON, &rivals)]);
}

#[test]
fn a_form_uses_the_fields_on_its_paths_and_in_its_handlers_parameters() {
    let code = r#"&НаКлиенте
    Процедура П(А)
        А = Новый ПолеКомпоновкиДанных("Объект.Грозди.Вес"); // read
        А = "Объект.Грозди.Вес" + А;
        А = "Другой.Грозди.Вес";
        А = Новый ОписаниеОповещения("Готово", ЭтотОбъект, Новый Структура("Гроздь", Элементы.Грозди.ТекущиеДанные));
    КонецПроцедуры
    &НаКлиенте
    Процедура Готово(Ответ, Дополнение) Экспорт
        Дополнение.Гроздь.Вес = 1; // write
        Ответ.Гроздь.Вес = 1;
    КонецПроцедуры"#;
    assert_certain("Catalog.Лозы.TabularSection.Грозди.Attribute.Вес", &[(FORM, code)]);
}

#[test]
fn a_computed_list_of_fields_gives_those_of_the_object() {
    let library = r#"Функция Поля(Имя) Экспорт
            Имена = "Цвет, " + Имя;
            Возврат Погреб.ЗначенияРеквизитовОбъекта(Справочники.Сорта[Имя], Имена);
        КонецФункции"#;
    let code = r#"Процедура П(А) Экспорт
        Сорт = Справочники.Сорта[А];
        Б = Погреб.ЗначенияРеквизитовОбъекта(Сорт, А).Сахар; // read
        Б = Погреб.ЗначенияРеквизитовОбъекта(Сорт, Новый Структура("Сахар")).Сахар; // read
        Б = Погреб.ЗначенияРеквизитовОбъекта(Сорт, Новый Структура("Сахар", "Родитель.Код")).Сахар;
        Б = Погреб.ЗначенияРеквизитовОбъекта(А, А).Сахар;
        Б = Погреб.Поля(А).Сахар; // read
    КонецПроцедуры"#;
    assert_certain(
        "Catalog.Сорта.Attribute.Сахар",
        &[("CommonModules/Погреб/Ext/Module.bsl", library), (COMMON, code)],
    );
}

#[test]
fn any_object_of_a_kind_uses_the_field_that_only_one_of_them_has() {
    const SORTS: &str = include_str!("../fixtures/vineyard/Catalogs/Сорта.xml");
    const VINES: &str = include_str!("../fixtures/vineyard/Catalogs/Лозы.xml");
    let sorts = SORTS.replace(">Цвет<", ">ЦветЯгод<");
    let code = "// Параметры:
        //  Элемент - СправочникОбъект
        //  Запись - ДокументОбъект
        Процедура П(Элемент, Запись, А) Экспорт
            Элемент.ЦветЯгод = 1; // write
            Запись.ЦветЯгод = А.ЦветЯгод;
        КонецПроцедуры";
    let field = "Catalog.Сорта.Attribute.ЦветЯгод";
    assert_certain(field, &[("Catalogs/Сорта.xml", &sorts), (COMMON, code)]);
    let rival = VINES.replace(">Сорт<", ">ЦветЯгод<");
    let unmarked = code.replace("// write", "");
    assert_certain(field, &[("Catalogs/Сорта.xml", &sorts), ("Catalogs/Лозы.xml", &rival), (COMMON, &unmarked)]);
}

#[test]
fn the_librarys_initial_filling_writes_the_fields_of_its_object() {
    let code = "Процедура ПриНачальномЗаполненииЭлементов(КодыЯзыков, Элементы, ТабличныеЧасти) Экспорт
        Элементы.Добавить().Сахар = 1; // write
        ТабличныеЧасти.Добавить().Сахар = 1;
    КонецПроцедуры
    Процедура ПриНачальномЗаполненииЭлемента(Объект, Данные, Параметры) Экспорт
        Объект.Сахар = 1; // write
    КонецПроцедуры";
    assert_certain("Catalog.Сорта.Attribute.Сахар", &[("Catalogs/Сорта/Ext/ManagerModule.bsl", code)]);
}
