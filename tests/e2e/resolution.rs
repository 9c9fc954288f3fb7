//! Every way in which code is reached, and what code says about metadata.

use std::sync::LazyLock;

use crate::support::{Project, corpus};

pub static NURSERY: LazyLock<Project> = LazyLock::new(|| Project::copy_of("fixtures/nursery").built());

fn calls(columns: &str, filter: &str) -> Vec<String> {
    NURSERY.rows(&format!("SELECT line, {columns} FROM calls WHERE {filter} ORDER BY line, id"))
}

#[test]
fn a_variable_is_followed_along_each_path() {
    assert_eq!(
        calls("resolution, callee, confidence", "caller = 'Пути.ЧерезПеременную' AND kind = 'inferred'"),
        [
            "3|common_module|Уход.Полить|0.9",
            "7|common_module|Уход.Полить|0.6",
            "7|common_module|Капельница.Полить|0.6",
            "9|platform_method|-|0.9"
        ]
    );
}

#[test]
fn results_of_functions_and_of_managers_are_followed() {
    let object = "Catalog.Саженцы.ObjectModule.Пересадить";
    assert_eq!(
        calls("callee", "caller = 'Пути.ЧерезРезультат' AND kind = 'inferred' AND callee_id IS NOT NULL"),
        ["13|Уход.Далее".into(), "13|Уход.Полить".into(), format!("14|{object}"), format!("15|{object}")]
    );
    assert_eq!(calls("callee", "caller LIKE '%.ПересадитьНаСервере' AND kind = 'inferred'"), [format!("15|{object}")]);
}

#[test]
fn a_path_in_a_string_is_an_edge_unless_it_is_a_message() {
    assert_eq!(
        calls("callee, confidence, fault", "kind = 'by_name'"),
        [
            "19|Уход.Полить|0.9|-",
            "21|Catalog.Саженцы.ManagerModule.Обновить|0.9|-",
            "22|Капельница.Полить|0.5|-",
            "24|-|0|missing_method"
        ]
    );
}

#[test]
fn callbacks_and_idle_handlers_resolve_or_are_faults() {
    assert_eq!(
        calls("callee_name, resolution, fault", "kind = 'callback'"),
        [
            "3|Завершить|local|-",
            "3|Начать|local|not_exported",
            "4|Напомнить|common_module|-",
            "5|Забытый|unknown|missing_method"
        ]
    );
}

#[test]
fn what_has_no_target_says_why() {
    assert_eq!(calls("wanted_module, is_guarded, fault", "resolution = 'external'"), ["29|Метео|1|-", "31|Метео|0|-"]);
    assert_eq!(NURSERY.rows("SELECT caller_count, possible_call_count FROM methods WHERE name = 'Промыть'"), ["0|1"]);
    assert_eq!(
        NURSERY.rows("SELECT subject, line FROM coverage WHERE issue = 'dynamic_code' ORDER BY line"),
        ["Общее.ОбщийМодуль|2", "Пути.Необязательные|33"]
    );
}

#[test]
fn a_tabular_section_hides_a_common_module() {
    assert_eq!(
        calls("callee_name, resolution", "rel_path = 'cf/Catalogs/Саженцы/Ext/ObjectModule.bsl'"),
        [
            "2|Количество|platform_method",
            "3|Вставить|platform_method",
            "7|ПередЗаписью|local",
            "7|ЭтоНовый|platform_method"
        ]
    );
}

#[test]
fn flags_directives_and_conditions_say_where_code_runs() {
    assert_eq!(
        NURSERY.rows(
            "SELECT name, on_client, on_server FROM methods
             WHERE name IN ('Начать', 'ПересадитьНаСервере', 'ТолькоНаСервере', 'ВездеПоСвоему', 'Т_Полить') ORDER BY name"
        ),
        ["ВездеПоСвоему|1|1", "Начать|1|0", "ПересадитьНаСервере|0|1", "Т_Полить|0|1", "ТолькоНаСервере|0|1"]
    );
    assert_eq!(calls("on_client, on_server, fault", "caller = 'Общее.ВездеПоСвоему'"), ["16|0|1|-", "18|1|0|-"]);
    assert_eq!(calls("effect, loop_depth", "effect IN ('query', 'server_call')"), ["7|server_call|0", "41|query|1"]);
}

#[test]
fn events_are_entered_only_in_their_own_kind_of_module() {
    assert_eq!(
        NURSERY.rows("SELECT kind, event, bound_by FROM entry_points WHERE kind != 'interceptor' ORDER BY event"),
        [
            "object_event|BeforeWrite|Catalog.Саженцы",
            "object_event|Posting|Document.Посадка",
            "manager_event|PresentationGetProcessing|Catalog.Саженцы"
        ]
    );
}

#[test]
fn an_extension_intercepts_and_sees_its_base() {
    assert_eq!(
        NURSERY.rows("SELECT annotation, target_method, target_line, is_stale FROM extension_overrides ORDER BY line"),
        [
            "Around|Уход.Полить|1|-",
            "ChangeAndValidate|Уход.Норма|5|0",
            "ChangeAndValidate|Уход.Далее|9|1",
            "Before|Уход.Прополоть|-|-"
        ]
    );
    assert_eq!(calls("callee", "root = 'Теплица'"), ["3|Уход.Полить", "4|Уход.Отметить"]);
}

#[test]
fn an_extension_alone_has_no_faults() {
    let alone = Project::copy_of("fixtures/nursery/cfe").built();
    assert_eq!(alone.rows("SELECT resolution, fault FROM calls ORDER BY line"), ["platform_global|-", "external|-"]);
}

#[test]
fn uses_of_an_attribute_are_certain_only_where_they_can_mean_nothing_else() {
    assert_eq!(
        NURSERY.rows(
            "SELECT referrer, line, kind, access, is_certain FROM metadata_references
             WHERE target = 'Catalog.Саженцы.Attribute.Высота' ORDER BY line"
        ),
        [
            "Catalog.Саженцы|2|code|write|1",
            "Catalog.Саженцы|3|string|read|0",
            "Catalog.Саженцы.Form.Карточка|16|code|write|1",
            "CommonModule.Пути|39|query|read|1",
            "CommonModule.Пути|42|code|write|0",
        ]
    );
    assert_eq!(
        NURSERY.rows("SELECT target, is_certain FROM metadata_references WHERE is_missing AND line > 35 ORDER BY line"),
        ["Enum.Почвы.EnumValue.Торф|1", "Catalog.Лейки|0"]
    );
    assert_eq!(NURSERY.rows("SELECT name, may_be_created, line FROM missing_form_items"), ["Вес|0|6"]);
}

#[test]
fn only_lines_that_write_are_movements() {
    assert_eq!(
        NURSERY.rows(
            "SELECT document, method, line, is_posting FROM register_movements WHERE origin = 'code' ORDER BY line"
        ),
        ["Document.Посадка|Document.Посадка.ObjectModule.Posting|2|1", "-|Уход.Оприходовать|25|1", "-|Пути.Uses|46|0"]
    );
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn the_standard_library_has_its_known_callers() {
    let project = Project::of_dump(corpus("ssl31/src/cf"));
    for (method, sites) in [
        ("ОтправкаSMS.ОтправитьSMS", "5"),
        ("ОбщегоНазначения.ЗначениеРеквизитаОбъекта", "483"),
        ("УправлениеДоступом.ПриЧтенииНаСервере", "52"),
    ] {
        assert_eq!(project.rows(&format!("SELECT count(*) FROM calls WHERE callee = '{method}'")), [sites]);
    }
    assert_eq!(project.rows("SELECT count(callee_id) > 0.995 * count(*) FROM calls WHERE is_resolvable"), ["1"]);
}
