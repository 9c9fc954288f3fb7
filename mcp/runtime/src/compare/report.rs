//! The plan of a vendor update as one HTML file that needs nothing else.

use std::collections::HashSet;
use std::fmt::Write;

use anyhow::Result;
use quick_xml::escape::escape;
use rusqlite::Connection;

use super::attached::Comparison;
use crate::database::as_text;

const HEAD: &str = include_str!("report.html");

const COUNTS: &str = "
    SELECT kind, sum(state = 'conflict'), sum(state = 'merges'), sum(state = 'ours'), sum(state = 'same'), sum(state = 'theirs')
    FROM upgrade GROUP BY kind";
const COUNT_LABELS: &[&str] = &["Вид", "Конфликт", "Объединяется", "Только у нас", "Одинаково", "Только у поставщика"];

const ROWS: &str = "
    SELECT kind, name, our_change, their_change, rel_path || coalesce(':' || line, '') FROM upgrade_rows WHERE state = ";
const ROW_LABELS: &[&str] = &["Вид", "Имя", "У нас", "У поставщика", "Место"];
const SECTIONS: [(&str, &str); 3] =
    [("conflict", "Конфликты"), ("merges", "Объединяется автоматически"), ("ours", "Изменено только у нас")];

pub fn html_report(comparison: &Comparison) -> Result<String> {
    let connection = &comparison.connection;
    let mut page = HEAD.to_owned();
    write_table(connection, COUNTS, COUNT_LABELS, &mut page)?;
    writeln!(page, "<p>Не сравнивалось: {}.</p>", escape(comparison.not_compared()?))?;
    writeln!(page, "<h2>Тексты конфликтов</h2>")?;
    write_conflicts(connection, &mut page)?;
    for (state, title) in SECTIONS {
        writeln!(page, "<h2>{title}</h2>")?;
        write_table(connection, &format!("{ROWS}'{state}'"), ROW_LABELS, &mut page)?;
    }
    Ok(page)
}

fn write_table(connection: &Connection, sql: &str, labels: &[&str], page: &mut String) -> Result<()> {
    write!(page, "<table><tr><th>{}</th></tr>", labels.join("</th><th>"))?;
    let mut statement = connection.prepare(sql)?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        page.push_str("\n<tr>");
        for at in 0..labels.len() {
            write!(page, "<td>{}</td>", escape(as_text(row.get_ref(at)?)))?;
        }
        page.push_str("</tr>");
    }
    Ok(writeln!(page, "</table>")?)
}

fn write_conflicts(connection: &Connection, page: &mut String) -> Result<()> {
    let mut statement =
        connection.prepare("SELECT name, rel_path, old_text, new_text, our_text FROM conflicts ORDER BY name")?;
    for conflict in statement.query_map([], |row| row.try_into())? {
        let (name, rel_path, old, new, ours): (String, String, String, String, String) = conflict?;
        writeln!(page, "<details open><summary>{} <small>{}</small></summary><div>", escape(name), escape(rel_path))?;
        let old_lines: HashSet<_> = old.lines().collect();
        for (label, text) in [("У нас", &ours), ("Было у поставщика", &old), ("Стало у поставщика", &new)]
        {
            write!(page, "<section><h3>{label}</h3><pre>")?;
            for line in text.lines() {
                match old_lines.contains(line) {
                    true => writeln!(page, "{}", escape(line))?,
                    false => writeln!(page, "<mark>{}</mark>", escape(line))?,
                }
            }
            writeln!(page, "</pre></section>")?;
        }
        writeln!(page, "</div></details>")?;
    }
    Ok(())
}
