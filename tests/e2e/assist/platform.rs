//! The platform's help, from books that these tests build.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::{isolated, run};
use crate::support::{Project, failure, stdout};

const NO_BLOCK: usize = 0x7fff_ffff;

fn page(title: &str, chapters: &[(&str, &str)]) -> String {
    let chapters = chapters.iter().map(|(name, body)| format!("<p class=\"V8SH_chapter\">{name}:</p>{body}"));
    format!("<html><body><h1 class=\"V8SH_pagetitle\">{title}</h1>{}</body></html>", chapters.collect::<String>())
}

/// The heading of one parameter, or of a run of them.
fn rubric(name: &str, is_required: bool) -> String {
    let need = if is_required { "обязательный" } else { "необязательный" };
    format!(
        "<div class=\"V8SH_rubric\"> <p style=\"margin-top: 2px\">&lt;{name}&gt; ({need})</div>Тип: Произвольный. <br>"
    )
}

/// Appends a document as a chain of small blocks, with a gap after each, and returns its offset.
fn chain(book: &mut Vec<u8>, document: &[u8]) -> u32 {
    let (start, blocks) = (book.len() as u32, document.chunks(100));
    let count = blocks.len();
    for (at, block) in blocks.enumerate() {
        let next = if at + 1 == count { NO_BLOCK } else { book.len() + 31 + block.len() + 3 };
        let size = if at == 0 { document.len() } else { 0 };
        write!(book, "\r\n{size:08x} {:08x} {next:08x} \r\n", block.len()).unwrap();
        book.extend([block, b"gap"].concat());
    }
    start
}

/// A book in which the global function `Взвесить` has a description.
pub(super) fn book(description: &str) -> Vec<u8> {
    let parameters = "<div class=\"V8SH_rubric\"><p>&lt;Груз&gt; (обязательный)</div>Тип: Число.<br>\
        <div class=\"V8SH_rubric\"><p>&lt;Тара&gt; (необязательный)</div>";
    let weigh = [
        ("Синтаксис", "Взвесить(&lt;Груз&gt;, &lt;Тара&gt;)"),
        ("Параметры", parameters),
        ("Описание", description),
        ("Доступность", "<p>Сервер, толстый клиент.</p>"),
    ];
    let add = [("Синтаксис", "Добавить()"), ("Описание", "<p>Кладет <b>элемент</b> в конец.</p>")];
    let template = [
        ("Синтаксис", "СтрШаблон(&lt;Шаблон&gt;, &lt;Значение1-Значение10&gt;)"),
        ("Параметры", &(rubric("Шаблон", true) + &rubric("Значение1-Значение10", false))),
    ];
    let mix = [("Синтаксис", "Смешать(&lt;Сорт1-Сорт3&gt;)"), ("Параметры", &rubric("Сорт1-Сорт3", true))];
    let pile = [("Синтаксис", "Сложить(&lt;Плод1-ПлодN&gt;)"), ("Параметры", &rubric("Плод1-ПлодN", true))];
    let pages = [
        ("objects/Global context/methods/c1/Template.html", page("Глобальный контекст.СтрШаблон", &template)),
        ("objects/Global context/methods/c1/Mix.html", page("Глобальный контекст.Смешать", &mix)),
        ("objects/Global context/methods/c1/Pile.html", page("Глобальный контекст.Сложить", &pile)),
        ("objects/Global context/properties/Barn.html", page("Глобальный контекст.Амбар (Global context.Barn)", &[])),
        ("objects/c3/Query.html", page("Запрос (Query)", &[])),
        ("objects/c3/Query/properties/Text.html", page("Запрос.Текст (Query.Text)", &[])),
        ("objects/c4/Barrow.html", page("Тачка (Barrow)", &[])),
        ("objects/c4/Barrow/methods/Roll.html", page("Тачка.Катить (Barrow.Roll)", &[])),
        ("objects/c5/Ripeness.html", page("Спелость (Ripeness)", &[("Значения", "<a href=\"Ripe.html\">Спелый</a>")])),
        ("objects/c5/Ripeness/properties/Ripe.html", page("Спелость.Спелый (Ripeness.Ripe)", &[])),
        (
            "objects/Global context/methods/c1/Weigh.html",
            page("Глобальный контекст.Взвесить (Global context.Weigh)", &weigh),
        ),
        ("objects/c2/Array.html", page("Массив (Array)", &[])),
        ("objects/c2/Array/methods/Add.html", page("Массив.Добавить (Array.Add)", &add)),
    ];
    let mut storage = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, html) in pages {
        storage.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        storage.write_all(html.as_bytes()).unwrap();
    }
    let name: Vec<u8> =
        [0; 20].into_iter().chain("FileStorage\0\0".encode_utf16().flat_map(u16::to_le_bytes)).collect();
    let mut book = [&b"\xff\xff\xff\x7f"[..], &[0; 12]].concat();
    let list = chain(&mut book, &[0; 12]) as usize + 31;
    let record = [chain(&mut book, &name), chain(&mut book, &storage.finish().unwrap().into_inner()), NO_BLOCK as u32];
    book[list..list + 12].copy_from_slice(record.map(u32::to_le_bytes).as_flattened());
    book
}

pub(super) fn install(bin: &Path, book: &[u8]) {
    fs::create_dir_all(bin).unwrap();
    fs::write(bin.join("shcntx_ru.hbk"), book).unwrap();
}

fn first(project: &Project, columns: &str, query: &str) -> Value {
    let sql = format!("SELECT {columns} FROM platform_help('{query}') LIMIT 1");
    serde_json::from_str::<Value>(&stdout(run(project, &["sql", &sql, "--format", "json"]))).unwrap()[0].clone()
}

#[test]
fn topics_are_found_by_name_and_by_words() {
    let project = Project::sample();
    install(&project.folder.path().join("bin"), &book("Узнает массу."));
    assert_eq!(
        first(&project, "full_name, syntax, on_client, on_server", "WEIGH"),
        json!({"full_name": "Взвесить", "syntax": "Взвесить(<Груз>, <Тара>)", "on_client": 0, "on_server": 1})
    );
    assert_eq!(first(&project, "kind", "массив")["kind"], "type");
    assert_eq!(first(&project, "description", "добавить элементы в массив")["description"], "Кладет элемент в конец.");
    assert_eq!(first(&project, "kind", "полить сад"), Value::Null);
}

/// The lines of a draft that get a finding of a kind, with the help installed.
fn lines_with(kind: &str, statements: &[&str]) -> Value {
    let project = Project::sample();
    install(&project.folder.path().join("bin"), &book("Узнает массу."));
    let draft = format!("Процедура Проба() {}\nКонецПроцедуры", statements.join("\n"));
    let sql = format!("SELECT group_concat(line) AS lines FROM check_bsl('{draft}', 'Погода') WHERE kind = '{kind}'");
    serde_json::from_str::<Value>(&stdout(run(&project, &["sql", &sql, "--format", "json"]))).unwrap()[0]["lines"]
        .take()
}

#[test]
fn a_run_of_parameters_in_the_help_counts_as_many() {
    let calls = [
        "А = СтрШаблон(\"%1 %2\", 1, 2);",
        "А = Смешать(1, 2, 3);",
        "А = Сложить(1, 2, 3, 4, 5);",
        "А = Смешать(1, 2, 3, 4);",
        "А = Сложить();",
    ];
    assert_eq!(lines_with("argument_count", &calls), "4,5");
}

#[test]
fn only_a_property_or_an_enumeration_of_the_help_is_a_value() {
    let reads = ["А = Амбар;", "А = Спелость.Спелый;", "Запрос.Текст = 1;", "Тачка.Катить();", "А = Взвесить;"];
    assert_eq!(lines_with("undefined_variable", &reads), "3,4,5");
}

#[test]
fn the_cache_is_reused_until_the_book_changes() {
    let project = Project::sample();
    let (bin, cache) = (project.folder.path().join("bin"), project.folder.path().join("cache"));
    let cached = || fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
    let modified = |path: &Path| path.metadata().unwrap().modified().unwrap();
    let description = || first(&project, "description", "Взвесить")["description"].take();
    install(&bin, &book("ab"));
    assert_eq!(description(), "ab");
    let (written, path) = (modified(&cached()), bin.join("shcntx_ru.hbk"));
    assert_eq!((description(), modified(&cached())), (json!("ab"), written));

    let installed = modified(&path);
    install(&bin, &book("ba"));
    fs::File::options().write(true).open(&path).unwrap().set_modified(installed).unwrap();
    assert_eq!(description(), "ba");
    fs::write(cached(), "damaged cache").unwrap();
    assert_eq!(description(), "ba");
}

#[test]
fn the_newest_installation_is_chosen() {
    let project = Project::sample();
    for version in ["88.3.9.2000", "88.3.24.1"] {
        install(&project.folder.path().join("1cv8").join(version).join("bin"), &book(version));
    }
    let mut command = isolated(&project);
    // Windows sets a new process's `ProgramFiles` from this one.
    command.env_remove("GYRFALCON_PLATFORM_BIN").env("ProgramW6432", project.folder.path());
    let found = stdout(command.args(["sql", "SELECT description FROM platform_help('Weigh')"]).output().unwrap());
    assert!(found.contains("88.3.24.1"), "{found}");
}

#[test]
fn a_missing_or_damaged_book_is_named() {
    let (project, whole) = (Project::sample(), book("Узнает массу."));
    let ask = || failure(run(&project, &["sql", "SELECT * FROM platform_help('Массив')"]));
    assert!(ask().contains("GYRFALCON_PLATFORM_BIN"));
    let mut flipped = whole.clone();
    flipped[340..350].iter_mut().for_each(|byte| *byte ^= 0x55);
    for damaged in [&[][..], b"not a book", &whole[..whole.len() / 2], &flipped] {
        install(&project.folder.path().join("bin"), damaged);
        assert!(ask().contains("cannot read the platform's help"));
    }
}
