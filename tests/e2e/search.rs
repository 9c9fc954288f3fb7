//! `find`, `grep`, `help` and `gyrfalcon kb`.

use std::fs;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::support::{Project, failure, gyrfalcon, stdout};

const BEES: &str = "CommonModules/Пасека/Ext/Module.bsl";
const BEES_TEXT: &str = "#Область ПрограммныйИнтерфейс

// Отправляет пчеловоду письмо о роении.
//
// Параметры:
//  Улей - Строка - номер на прилётной доске.
Процедура ОтправитьПисьмоПчеловоду(Улей) Экспорт
	Термометр = ИзмеритьТемпературу(Улей);
КонецПроцедуры

// Устарела. Взвешивает мёд.
Функция ВзвеситьМёдБезмен() Экспорт
	Возврат 0;
КонецФункции

// Взвешивает мёд.
Функция ВзвеситьМёдВесы() Экспорт
	Возврат 1;
КонецФункции

#КонецОбласти

Процедура УдалитьРамку()
	Сообщить(\"Рамка (старая) убрана\");
КонецПроцедуры

Функция ИзмеритьТемпературу(Улей)
	Возврат 35;
КонецФункции
";
const GRAFTING: &str = "<html><head><title>Лишнее</title><style>p { color: red }</style></head><body>
<h1>Прививка&nbsp;яблонь</h1><script>if (a < b) alert('сценарий')</script><!-- черновик -->
<p>Черенок <b>привива</b>ют весной, пока не распустились почки <img alt='a > b' src=x.png>&laquo;подвоя&raquo;.</body>";
const CATALOG_HELP: &str = "Catalogs/Сорта/Ext/Help/ru.html";

fn apiary() -> Project {
    let project = Project::copy_of("sample");
    project.write(BEES, BEES_TEXT);
    project.write("Catalogs/Сорта/Ext/ObjectModule.bsl", "Процедура УдалитьРамку()\nКонецПроцедуры\n");
    project.write(CATALOG_HELP, GRAFTING);
    project
}

fn first(project: &Project, arguments: &str) -> Vec<String> {
    project.rows(&format!("SELECT full_name, reason FROM find({arguments}) LIMIT 1"))
}

fn error(project: &Project, sql: &str) -> String {
    crate::support::rows(&project.open(), sql).unwrap_err().to_string()
}

fn kb(project: &Project, arguments: &[&str]) -> Value {
    serde_json::from_str(&stdout(project.run(&[&["kb"], arguments].concat()))).unwrap()
}

#[test]
fn find_reaches_a_name_however_it_is_asked_for() {
    let project = apiary().built();
    let ways = [
        ("отправитьписьмопчеловоду", "exact name"),
        ("Пасека.ОтправитьПисьмоПчеловоду", "exact name"),
        ("JnghfdbnmGbcmvjGxtkjdjle", "spelling"),
        ("ОтправитьПсиьмоПчеловоду", "typo"),
        ("ОтправитьПисьмоПче", "prefix"),
        ("отправка письма", "name"),
        ("jnghfdrf gbcmvf", "name"),
        ("письмопчеловоду", "name"),
        ("\"отправка\" +(письма)*", "name"),
        ("роение", "text"),
        ("прилетная доска", "text"),
        ("send an email", "meaning"),
    ];
    for (query, reason) in ways {
        assert_eq!(
            first(&project, &format!("'{query}'")),
            [format!("Пасека.ОтправитьПисьмоПчеловоду|{reason}")],
            "{query}"
        );
    }
    assert_eq!(first(&project, "'ВзвеситьМедВесы'"), ["Пасека.ВзвеситьМёдВесы|spelling"]);
    assert_eq!(first(&project, "'сортов', 'object'"), ["Catalog.Сорта|name"]);
    assert_eq!(first(&project, "'Пасека', 'module'"), ["Пасека|exact name"]);
}

#[test]
fn find_prefers_live_api_keeps_namesakes_and_finds_no_nonsense() {
    let project = apiary().built();
    let honey = project.rows("SELECT full_name FROM find('взвесить мед')");
    assert_eq!(honey, ["Пасека.ВзвеситьМёдВесы", "Пасека.ВзвеситьМёдБезмен"]);
    assert_eq!(project.rows("SELECT count(DISTINCT rel_path) FROM find('УдалитьРамку') WHERE score > 10"), ["2"]);
    for nothing in ["'жщшыв кукарямба'", "'qzxv'", "'?!'", "'send an email', 'any', 0", "'роение', 'object'"]
    {
        assert_eq!(first(&project, nothing), [""; 0], "{nothing}");
    }
    let miss = project.call("find", &["query=кукарямба"]);
    assert_eq!((&miss["total"], miss["hint"].is_string()), (&json!(0), true));
    let cut = project.call("find", &["query=взвесить мед", "limit=1"]);
    assert_eq!((&cut["total"], &cut["truncated"]), (&json!(2), &json!(true)));
}

#[test]
fn a_word_of_a_name_answers_one_word_of_a_query() {
    let project = apiary().built();
    let signals = |query| project.rows(&format!("SELECT full_name, score, meaning FROM find('{query}') LIMIT 1"));
    assert!(signals("выкинуть рамку")[0].contains("УдалитьРамку"));
    assert_eq!(signals("выкинуть выбросить рамку"), signals("выкинуть рамку"));
}

#[test]
fn a_private_method_named_by_its_words_beats_a_public_one_that_mentions_them() {
    let project = apiary();
    let public = "#Область ПрограммныйИнтерфейс\n// Измеряет температуру.\nПроцедура Осмотреть() Экспорт\nКонецПроцедуры\n#КонецОбласти\n";
    project.write(BEES, [BEES_TEXT, public].concat());
    let found = project.built().rows("SELECT full_name FROM find('температуру измерить') LIMIT 2");
    assert_eq!(found, ["Пасека.ИзмеритьТемпературу", "Пасека.Осмотреть"]);
}

#[test]
fn find_searches_bodies_and_returns_them() {
    let project = apiary().built();
    assert_eq!(first(&project, "'термометр'"), [""; 0]);
    let found =
        project.rows("SELECT full_name, line, end_line, excerpt_line, body = excerpt FROM find('термометры', 'code')");
    assert_eq!(found, ["Пасека.ОтправитьПисьмоПчеловоду|7|9|7|1"]);
    assert!(project.call("find", &["query=термометр", "kind=code"]).to_string().contains("ИзмеритьТемпературу(Улей)"));
}

#[test]
fn bad_queries_name_their_cause() {
    let project = apiary().built();
    let cases = [
        ("find('  ')", "the query is empty"),
        ("help('')", "the query is empty"),
        ("find(printf('%.3000c', 'a'))", "over the limit"),
        ("find('a', 'table')", "any, object, method"),
        ("help('a', 'other')", "no source 'other'"),
        ("grep('')", "the pattern is empty"),
        ("grep('Сообщить(')", "unclosed group at character 9, `(`"),
        ("grep('(\\w{900}){900}')", "too large. Use a smaller count at character 10"),
        ("grep(printf('%.5000c', 'a'))", "over the limit"),
        ("grep('a\\nb')", "line end"),
        ("grep('a', 0, 'НетТакого')", "no module, object or path"),
    ];
    for (call, cause) in cases {
        let message = error(&project, &format!("SELECT * FROM {call}"));
        assert!(message.contains(cause), "{call}: {message}");
    }
}

#[test]
fn grep_names_the_method_of_each_line() {
    let project = apiary().built();
    let hits = project.rows("SELECT line, method, col FROM grep('\\bулей\\b', 0, 'Пасека')");
    let (send, measure) = ("Пасека.ОтправитьПисьмоПчеловоду", "Пасека.ИзмеритьТемпературу");
    assert_eq!(hits, ["6|-|5".to_owned(), format!("7|{send}|36"), format!("8|{send}|34"), format!("27|{measure}|29")]);
    assert_eq!(project.rows("SELECT count(*) FROM grep('улей', 1)"), ["0"]);
    let cut = project.call("grep", &["pattern=улей", "limit=1"]);
    assert_eq!((&cut["total"], &cut["truncated"]), (&json!(4), &json!(true)));
    let literal = project.call("grep", &["pattern=Рамка (старая)"]);
    assert_eq!((&literal["total"], literal["note"].is_string()), (&json!(1), true));
}

/// 40 modules of 60 methods, all about honey. Each has three lines and a comment of its own length.
fn many_hives() -> Project {
    let project = Project::empty();
    for hive in 0..40 {
        let method = |at: usize| {
            let noise: String = (0..at % 17 * 9).map(|word| format!(" с{}", (word + at * 61 + hive) * 7919)).collect();
            format!("Процедура СобратьМед{at}()\n// воск{noise}\nКонецПроцедуры\n")
        };
        project.write(&format!("Улей{hive:02}.bsl"), (0..60).map(method).collect::<String>());
    }
    project.built()
}

#[test]
fn long_answers_have_each_row_once() {
    let project = many_hives();
    let all = "SELECT count(*), count(DISTINCT id), max(rank), min(matches), max(matches) FROM";
    for query in ["'мед', 'method'", "'собрать воск', 'code'"] {
        assert_eq!(project.rows(&format!("{all} find({query})")), ["2400|2400|2400|2400|2400"], "{query}");
    }
    let expected = project.rows("SELECT rel_path, line + 1, full_name FROM methods ORDER BY 1, 2");
    assert_eq!(project.rows("SELECT rel_path, line, method FROM grep('воск')"), expected);
    assert_eq!(project.rows("SELECT rel_path, line, method FROM grep('воск', 0, NULL, 0, 1000)"), expected[..1000]);
    assert_eq!(project.rows("SELECT DISTINCT total FROM grep('воск', 0, NULL, 0, 1000)"), ["2400"]);
    assert_eq!(project.rows("SELECT rel_path, line, method FROM grep('воск') LIMIT 700"), expected[..700]);
}

const PIECES: &[&str] =
    &["Улей", "улей", "МЁД", "мед", "Соты_1", "Kelvin", "\u{212a}elvin", "ᲀоск", "Воск", " ", ".", "(", "«", "\t", "ß"];
const OPERATORS: &[&str] =
    &["|", ".*", "\\s+", "\\b", "^", "$", "[её]", "(улей|воск)", "(соты)?", "\\w{2}", "[^а]", "(.d+)?"];

#[test]
fn grep_finds_what_a_plain_scan_finds() {
    let config = Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new(config);
    let piece = || prop::sample::select(PIECES);
    let line = prop::collection::vec(piece(), 0..6).prop_map(|pieces| pieces.concat());
    let texts = prop::collection::vec(prop::collection::vec(line, 1..6).prop_map(|lines| lines.join("\n")), 60);
    let (texts, project) = (texts.new_tree(&mut runner).unwrap().current(), Project::empty());
    texts.iter().enumerate().for_each(|(at, text)| project.write(&format!("{at:02}.bsl"), text));
    let project = project.built();
    let connection = project.open();
    let part =
        prop_oneof![3 => piece().prop_map(regex::escape), 1 => prop::sample::select(OPERATORS).prop_map(String::from)];
    let outcome = runner.run(&(prop::collection::vec(part, 1..4), any::<bool>()), |(parts, is_case_sensitive)| {
        let pattern = parts.concat();
        let regex = regex::RegexBuilder::new(&pattern).case_insensitive(!is_case_sensitive).build().unwrap();
        let mut expected = Vec::new();
        for (at, text) in texts.iter().enumerate() {
            let hits = text.lines().zip(1..).filter(|(line, _)| regex.is_match(line));
            expected.extend(hits.map(|(line, number)| format!("{at:02}.bsl|{number}|{line}")));
        }
        let sql = format!("SELECT rel_path, line, text FROM grep('{pattern}', {is_case_sensitive})");
        prop_assert_eq!(crate::support::rows(&connection, &sql).unwrap(), expected);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn an_updated_index_searches_as_a_rebuilt_one() {
    let project = apiary().built();
    project.write(BEES, BEES_TEXT.replace("Пчеловоду", "Пасечнику").replace("Термометр", "Градусник"));
    project.write("CommonModules/Омшаник/Ext/Module.bsl", "Процедура ОтправитьУлейНаЗимовку() Экспорт\nКонецПроцедуры");
    project.write(CATALOG_HELP, GRAFTING.replace("весной", "осенью"));
    fs::remove_file(project.src.join("Catalogs/Сорта/Ext/ObjectModule.bsl")).unwrap();
    let answers = || {
        let finds =
            ["'отправка'", "'ОтправитьПисьмоПчеловоду'", "'УдалитьРамку'", "'термометр', 'code'", "'улей', 'code'"];
        let finds = finds.map(|arguments| format!("SELECT full_name, score, reason, line FROM find({arguments})"));
        let others = ["* FROM grep('улей|рамк')", "* FROM help('осень')", "* FROM help('весной')"];
        finds
            .into_iter()
            .chain(others.map(|rest| format!("SELECT {rest}")))
            .map(|sql| project.rows(&sql))
            .collect::<Vec<_>>()
    };
    let before = answers();
    stdout(project.run(&["update"]));
    let updated = answers();
    stdout(project.run(&["update", "--compact"]));
    let compacted = answers();
    stdout(project.build());
    assert_ne!(before, updated);
    assert_eq!((updated, compacted), (answers(), answers()));
}

#[test]
fn a_dictionary_adds_meaning_and_outlives_updates() {
    let project = apiary();
    let dictionary = project.folder.path().join("words.vec");
    let build = |vectors: &[u8]| {
        fs::write(&dictionary, vectors).unwrap();
        gyrfalcon()
            .arg("build")
            .arg(&project.src)
            .arg("--out")
            .arg(&project.db)
            .arg("--dict")
            .arg(&dictionary)
            .output()
            .unwrap()
    };
    let malformed: [(&[u8], &str); 5] = [
        (b"", "no vectors"),
        (b"bee 1 0\nwasp 1\n", "line 2 has 1 numbers instead of 2"),
        (b"bee 1 NaN\n", "line 1 has a value that is not a number"),
        (b"5 2\nbee 1 0\n", "cut short"),
        (b"1 2\nbee \xff\xfe\x80\n", "line 2 is not UTF-8"),
    ];
    for (vectors, cause) in malformed {
        let message = failure(build(vectors));
        assert!(message.contains(cause) && message.contains("words.vec"), "{message}");
    }
    stdout(build(
        "\u{feff}4 3\r\nбортник 1 0.1 0\r\nпчеловод 1 0 0\r\nнектар 0 1 0\r\nпатока_NOUN 0 1 0.1\r\n".as_bytes(),
    ));
    assert_eq!(first(&project, "'бортники'"), ["Пасека.ОтправитьПисьмоПчеловоду|meaning"]);
    assert_eq!(first(&project, "'бортники', 'any', 0"), [""; 0]);
    project.write("CommonModules/Кухня/Ext/Module.bsl", "Процедура СваритьПатоку() Экспорт\nКонецПроцедуры");
    stdout(project.run(&["update", "--compact"]));
    assert_eq!(first(&project, "'нектар'"), ["Кухня.СваритьПатоку|meaning"]);
}

#[test]
fn help_is_plain_text_with_twins_merged_and_stubs_counted() {
    let project = apiary();
    project.write("Catalogs/Сорта/Forms/ФормаСписка/Ext/Help/ru.html", GRAFTING);
    project.write("Documents/СборУрожая/Ext/Help/ru.html", "<p>Черенок</p>");
    project.write("Documents/СборУрожая/Ext/Help/en.html", [0u8; 64]);
    let project = project.built();
    let page = project.rows(&format!("SELECT object, title, text FROM help_pages WHERE rel_path = '{CATALOG_HELP}'"));
    let text = "Прививка яблонь\nЧеренок прививают весной, пока не распустились почки «подвоя».";
    assert_eq!(page, [format!("Catalog.Сорта|Прививка яблонь|{text}")]);
    assert_eq!(project.rows("SELECT title FROM help_pages WHERE is_stub"), ["Сбор урожая"]);
    assert_eq!(project.rows("SELECT issue FROM coverage WHERE rel_path LIKE '%en.html'"), ["unreadable"]);
    let found = project.rows("SELECT rel_path, alternate_sources_text FROM help('Когда прививают черенок?')");
    assert_eq!(found, [format!("{CATALOG_HELP}|main:Catalogs/Сорта/Forms/ФормаСписка/Ext/Help/ru.html")]);
    assert_eq!(project.call("kb_1c", &["query=черенок"])["total"], 1);
    assert!(project.call("kb_1c", &["query=сценарий"])["searched"].as_str().unwrap().starts_with("2 pages"));

    let bytes = fs::read(&project.db).unwrap();
    let audit = kb(&project, &["audit"]);
    assert_eq!([&audit["pages"], &audit["stubs"], &audit["duplicates"], &audit["changes"]["unchanged"]], [3, 1, 1, 3]);
    assert_eq!(fs::read(&project.db).unwrap(), bytes);
}

#[test]
fn kb_refresh_reads_changed_help_and_says_when_it_read_more() {
    let project = apiary();
    project.write("Documents/СборУрожая/Ext/Help/ru.html", "<p>Заглушка</p>");
    project.write("Documents/СборУрожая/Ext/Help/en.html", "<p>A stub</p>");
    let project = project.built();
    project.write(CATALOG_HELP, GRAFTING.replace("весной", "поздней осенью"));
    project.write(BEES, "");
    let counts = json!({"source_id": "main", "added": 0, "changed": 1, "removed": 0, "unchanged": 2});
    assert_eq!(kb(&project, &["refresh"]), counts);
    assert_eq!(project.rows("SELECT object FROM help('осенью')"), ["Catalog.Сорта"]);
    assert_eq!(first(&project, "'ВзвеситьМёдВесы'").len(), 1);

    fs::remove_file(project.src.join("Documents/СборУрожая/Ext/Help/en.html")).unwrap();
    let counts = kb(&project, &["refresh"]);
    assert_eq!((&counts["removed"], &counts["whole_dump_updated"]), (&json!(1), &json!(true)));
    assert_eq!(project.rows("SELECT count(*) FROM help_pages"), ["2"]);
}

#[test]
fn extra_help_sources_last_while_they_are_reachable() {
    let project = apiary().built();
    let folder = project.folder.path().join("памятки");
    let sync = ["sync", "--source-id", "notes", "--src", folder.to_str().unwrap()];
    let sources = || project.rows("SELECT source_id, rel_path FROM help('окулировка')");
    fs::create_dir(&folder).unwrap();
    assert!(failure(project.run(&[&["kb"], &sync[..]].concat())).contains("has no help pages"));
    fs::write(folder.join("глазок.html"), "<p>Окулировку делают летом, когда кора легко отходит от древесины.")
        .unwrap();
    assert_eq!(kb(&project, &sync)["added"], 1);
    assert_eq!(kb(&project, &sync)["unchanged"], 1);
    stdout(project.run(&["update", "--compact"]));
    assert_eq!(sources(), ["notes|глазок.html"]);
    stdout(project.build());
    assert_eq!(sources(), ["notes|глазок.html"]);
    assert_eq!(project.rows("SELECT * FROM help('окулировка', 'main')"), [""; 0]);

    assert!(failure(project.run(&["kb", "remove", "--source-id", "main"])).contains("indexed dump"));
    assert_eq!(kb(&project, &["remove", "--source-id", "notes"])["removed"], 1);
    assert_eq!(sources(), [""; 0]);
    assert!(failure(project.run(&["kb", "remove", "--source-id", "notes"])).contains("no help source 'notes'"));

    kb(&project, &sync);
    fs::remove_dir_all(&folder).unwrap();
    let rebuilt = project.build();
    assert!(rebuilt.status.success() && String::from_utf8_lossy(&rebuilt.stderr).contains("notes"));
    assert_eq!(sources(), [""; 0]);
}
