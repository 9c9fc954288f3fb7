//! `find`, and `grep` against ripgrep.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::Result;
use rusqlite::Connection;

use crate::measure;

/// Names, typos, words and tasks, with their kinds.
const QUERIES: &[(&str, &str)] = &[
    ("ЗначениеРеквизитаОбъекта", "any"),
    ("ПриСозданииНаСервере", "method"),
    ("СообщитьПользоватлею", "any"),
    ("cdthyenmvfccbd", "method"),
    ("ЭтоПолноправныйПольз", "any"),
    ("валюта", "any"),
    ("файл", "any"),
    ("курсов валюты", "object"),
    ("работа с файлами", "module"),
    ("удаление временного каталога", "method"),
    ("проверка проведенности документов", "any"),
    ("убрать повторы из массива", "method"),
    ("послать письмо с вложением", "any"),
    ("запустить долгую процедуру, чтобы интерфейс не зависал", "method"),
    ("как получить данные объекта по ссылке", "any"),
    ("check if the user has a role", "any"),
    ("кукарямба жщшыв", "any"),
    ("блокировка данных в транзакции", "code"),
    ("чтение XML из строки", "code"),
    ("запись в журнал регистрации при ошибке", "code"),
];
const ROUNDS: usize = 5;

const PATTERNS: &[(&str, &str)] = &[
    ("rare literal", "СформироватьСуммуПрописью"),
    ("rare phrase", "Не удалось загрузить курсы"),
    ("absent literal", "ТакогоИмениНигдеНет"),
    ("common literal", "НачатьТранзакцию"),
    ("very common literal", "Если"),
    ("one letter", "е"),
    ("regex with literals", r"Запрос\.Текст\s*=\s*СтрЗаменить"),
    ("whole word", r"\bИНН\b"),
    ("regex with no literal", r"\d{4}-\d{2}-\d{2}"),
];

pub fn run(setup: &super::Setup) -> Result<()> {
    let connection = setup.product.open(setup.db)?;
    find(&connection)?;
    println!("\n| grep, ignoring case | Lines | ms | ripgrep, ms | Times faster |\n|---|---|---|---|---|");
    // The first pass brings the files and the index into the page cache.
    ripgrep(setup, PATTERNS[0].1);
    grep(&connection, PATTERNS[PATTERNS.len() - 1].1)?;
    for (name, pattern) in PATTERNS {
        let ((lines, ours), theirs) = (grep(&connection, pattern)?, ripgrep(setup, pattern));
        let baseline = theirs.map_or("not found | ".to_owned(), |theirs| format!("{theirs:.0} | {:.1}", theirs / ours));
        println!("| {name}: `{pattern}` | {lines} | {ours:.1} | {baseline} |");
    }
    Ok(())
}

fn milliseconds(started: Instant) -> f64 {
    started.elapsed().as_secs_f64() * 1e3
}

/// Times the statement of the `find` tool on a warm connection.
fn find(connection: &Connection) -> Result<()> {
    let mut times = Vec::new();
    for round in 0..=ROUNDS {
        for (query, kind) in QUERIES {
            let text = if *kind == "code" { "excerpt" } else { "summary" };
            let sql =
                format!("SELECT full_name, score, rel_path, line, {text} FROM find('{query}', '{kind}') LIMIT 21");
            let started = Instant::now();
            measure::rows(connection, &sql)?;
            times.extend((round > 0).then(|| (milliseconds(started), query)));
        }
    }
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    let percentile = |percent: usize| times[times.len() * percent / 100 - 1];
    println!("| find, {} queries | ms | Query |\n|---|---|---|", QUERIES.len());
    for (name, percent) in [("median", 50), ("95th percentile (the goal is 20 ms)", 95), ("slowest", 100)] {
        println!("| {name} | {:.1} | {} |", percentile(percent).0, percentile(percent).1);
    }
    Ok(())
}

/// The number of lines, and the milliseconds to read all their cells.
fn grep(connection: &Connection, pattern: &str) -> Result<(i64, f64)> {
    let sql = "SELECT count(*), count(rel_path), count(line), count(text), count(method) FROM grep(?1)";
    let started = Instant::now();
    Ok((connection.query_row(sql, [pattern], |row| row.get(0))?, milliseconds(started)))
}

fn ripgrep(setup: &super::Setup, pattern: &str) -> Option<f64> {
    let mut command = Command::new("rg");
    command.args(["--ignore-case", "--line-number", "--no-ignore", "--glob", "*.bsl", "--regexp", pattern]);
    let started = Instant::now();
    let status = command.arg(setup.dump).stdout(Stdio::null()).status().ok()?;
    matches!(status.code(), Some(0 | 1)).then(|| milliseconds(started))
}
