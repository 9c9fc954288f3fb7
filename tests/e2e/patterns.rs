//! Code as SQL: `match_code`, `syntax`, `string_literals` and regular expressions.

use std::fs;

use gyrfalcon_tests::workspace;
use rusqlite::functions::FunctionFlags;

use crate::support::{Project, corpus, failure, rows};

const CODE: &str = r#"&НаСервере
Процедура Первая(А, Знач Б = 1) Экспорт
    Попытка
        А.Запрос.Выполнить().Выбрать();
    Исключение
        // Молчим.
    КонецПопытки;
    For Each В In А Do
        Try В.execute() Except Raise EndTry;
    EndDo;
    Если А = 1 + Б * 2 Или Не Б = б Тогда
        Г = Новый Массив;
        Г.Вставить("а ""б""
        |в", Б, , А);
        Б = б;
    КонецЕсли;
КонецПроцедуры
Функция Вторая()
    Если TRUE Тогда Возврат 1 Иначе Возврат 1 КонецЕсли;
КонецФункции"#;

fn with_code(code: &str) -> Project {
    let project = Project::copy_of("sample");
    project.write("CommonModules/Погода/Ext/Module.bsl", code);
    project.built()
}

#[test]
fn a_pattern_matches_by_shape() {
    let project = with_code(CODE);
    let check = |pattern: &str, columns: &str, expected: &[&str]| {
        let found = project.rows(&format!("SELECT {columns} FROM match_code('{pattern}', 'Погода')"));
        assert_eq!(found, expected, "{pattern}");
    };
    check("Попытка $$$ Исключение КонецПопытки", "line, col, end_line, method", &["3|5|7|Погода.Первая"]);
    check("Try $$$ Except $S EndTry", "captures", &[r#"{"S":"Raise"}"#]);
    check("$Q.Выполнить()", "json_extract(captures, '$.Q'), loop_depth, in_try", &["А.Запрос|0|1", "В|1|1"]);
    check("ВызватьИсключение", "line, in_try", &["9|0"]);
    check("$Q.$M().Выбрать()", "json_extract(captures, '$.M')", &["Выполнить"]);
    check("$A * $B", "text", &["Б * 2"]);
    check("$A + $B", "text", &["1 + Б * 2"]);
    check("1 + Б", "text", &[]);
    check("$A Or Not $B", "json_extract(captures, '$.B')", &["Б = б"]);
    check("$A = $A", "line", &["15"]);
    check("($A = $A)", "line", &["11"]);
    check("Новый Массив($$$)", "text", &["Новый Массив"]);
    check("$_.Вставить($$$, Б, $$$Rest)", "json_extract(captures, '$.Rest')", &[", А"]);
    check("$_.Вставить($_, $_, $_, $_)", "line", &[]);
    check("$X = Новый Массив; $$$; $Y = $Y", "line, end_line", &["12|15"]);
    check("$X = Новый $T; $X.Вставить($$$)", "line", &["12"]);
    check("Если $C Тогда $$$ КонецЕсли", "line", &["11"]);
    check("Если Истина Тогда $$$A Иначе $$$A КонецЕсли", "line", &["19"]);
    check("Процедура $N($$$) $$$ КонецПроцедуры", "method", &["Погода.Первая"]);
    check("&НаСервере Процедура $N($P, $$$) Экспорт $$$ КонецПроцедуры", "line", &["1"]);
    check("Функция $N($$$) Экспорт $$$ КонецФункции", "line", &[]);

    let answer = project.call("grep", &["pattern=$Q.Выполнить()", "code=true", "module=Погода", "limit=1"]);
    assert_eq!((&answer["total"], &answer["rows"][0][2]), (&2.into(), &"А.Запрос.Выполнить()".into()), "{answer}");
}

#[test]
fn trees_and_literals_are_rows() {
    let project = with_code(CODE);
    let literals = project.rows("SELECT line, method, value FROM string_literals('Погода')");
    assert_eq!(literals, ["13|Погода.Первая|а \"б\"\nв"]);
    assert_ne!(project.rows("SELECT count(*) FROM string_literals()"), ["0"]);
    let tree = project.rows("SELECT id, parent_id, kind, text, col FROM syntax('А = Б(1)') WHERE id > 2");
    assert_eq!(tree, ["3|2|Name|А|1", "4|2|Chain|Б(1)|5", "5|4|Name|Б|5", "6|4|Arguments|(1)|6", "7|6|Number|1|7"]);
    assert_eq!(project.rows("SELECT count(*) FROM syntax('А = = 1') WHERE kind = 'error'"), ["1"]);
}

#[test]
fn bad_and_explosive_input_is_refused_with_its_place() {
    let long_sum = vec!["А"; 50_000].join(" + ");
    let project = with_code(&format!("Процедура А()\n{}Б = {long_sum};\nКонецПроцедуры", "Б = 1;\n".repeat(400)));
    assert_eq!(project.rows("SELECT count(*) FROM match_code('$X + А', 'Погода')"), ["49999"]);
    for (select, cause) in [
        ("* FROM match_code('Ф($X) + * 2')", "is not BSL at character"),
        ("* FROM match_code('Если $X Тогда')", "is not BSL at"),
        ("* FROM match_code('Ф($$X)')", "at character 3, `$$X)`"),
        ("* FROM match_code('Ф(\"а)')", "at character 3"),
        ("* FROM match_code('$$$')", "no code but holes"),
        ("* FROM match_code('Ф()', 'Нигде')", "match_code(): no module"),
        ("* FROM match_code('$_ = 1; $$$; $A; $$$; $B; $$$; Возврат')", "`$$$` at character 27"),
        ("'а' REGEXP 'аб(в'", "unclosed group at character 3"),
        (r"'а' REGEXP '(\w{100}){900}'", "at character 10, `{900}`"),
        ("regexp_extract('а', '(а)', 2)", "from 0 to 1"),
        ("regexp('а')", "takes a pattern and a text"),
    ] {
        let error = failure(project.run(&["sql", &format!("SELECT {select}")]));
        assert!(error.contains(cause), "{select}: {error}");
    }
}

#[test]
fn regular_expressions_know_cyrillic_and_yield_to_the_host() {
    let connection = Project::sample().open();
    let sql = r"SELECT 'Ёж' REGEXP '^\w+$', 'ёж' REGEXP 'ЁЖ', 'ёж' REGEXP '(?i)ЁЖ', NULL REGEXP 'а', 12 REGEXP '2',
        regexp_extract('а.Бв', '\.(?<имя>\w+)', 'имя'), regexp_extract('а1', '\d'), regexp_extract('а', '(б)?', 1)";
    assert_eq!(rows(&connection, sql).unwrap(), ["1|0|1|-|1|Бв|1|-"]);
    connection.create_scalar_function("regexp", 2, FunctionFlags::SQLITE_UTF8, |_| Ok("host")).unwrap();
    assert_eq!(rows(&connection, "SELECT 'а' REGEXP 'б'").unwrap(), ["host"]);
}

#[test]
fn every_check_in_the_guide_runs() {
    let project = with_code(CODE);
    let guide = fs::read_to_string(workspace().join("docs/writing-checks.md")).unwrap();
    let checks: Vec<_> = guide.split("```sql\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(checks.len() >= 6);
    for (number, check) in checks.iter().enumerate() {
        project.write(&format!(".gyrfalcon/checks/{number}.sql"), check);
    }
    let output = project.run(&["check", project.src.join(".gyrfalcon/checks").to_str().unwrap()]);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("Module.bsl:3: error[no-empty-except]"));
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn empty_handlers_agree_with_a_count_by_text() {
    let project = Project::of_dump(corpus("tasks/src"));
    let handler = regex::Regex::new(r"(?im)^[^/|\n]*\bИсключение(\s|;|//.*)*КонецПопытки").unwrap();
    let texts = project.rows("SELECT text FROM modules");
    let count: usize = texts.iter().map(|text| handler.find_iter(text).count()).sum();
    let found = project.rows("SELECT count(*) FROM match_code('Попытка $$$ Исключение КонецПопытки')");
    assert_eq!((found, count), (vec!["45".to_owned()], 45));
}
