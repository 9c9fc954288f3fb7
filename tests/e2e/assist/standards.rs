//! The baseline, and imported articles.

use std::fs;
use std::path::Path;

use super::{call, column, run};
use crate::support::{Project, failure, stdout};

const ARTICLE: &str = "---\nlevel: 1\n---\n###### #std436\n\n# Полив по расписанию\n\nВступление.\n\n###### 1.\n\n\
    Поливайте `#!bsl утром`.\n\n<!-- diagnostic-backlinks:start clause=1 -->\n<div>ссылки</div>\n\
    <!-- diagnostic-backlinks:end clause=1 -->\n\n###### 1.1.\n\nКроме засухи.\n\n###### 10.\n\nЗимой не нужно.\n\n\
    ###### Источники\n\n- адрес\n";

#[test]
fn the_baseline_is_whole_and_searched_in_both_languages() {
    let project = Project::sample();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/answers/assist/src/standards");
    let mut written = fs::read_to_string(folder.join("baseline.txt")).unwrap();
    for entry in fs::read_dir(folder.join("rules")).unwrap() {
        written.push_str(&fs::read_to_string(entry.unwrap().path()).unwrap());
    }
    let count = written.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())).count();
    assert!(count >= 1300);
    assert_eq!(project.rows("SELECT count(DISTINCT rule_id) FROM standards"), [count.to_string()]);
    for query in ["query=запросы в цикле", "query=queries in a loop", "rule_id=NO-QUERY-IN-LOOP"] {
        let answer = call(&project, "standards_1c", &[query]);
        assert_eq!(column(&answer["rules"], "check_id")[0], "costly-call-in-loop", "{answer}");
    }
    let missed = call(&project, "standards_1c", &["query=квантовая телепортация"]);
    assert_eq!(missed["found"], 0);
    assert!(missed["note"].as_str().unwrap().contains("standards import"));
    assert!(call(&project, "standards_1c", &["view=article"])["error"].as_str().unwrap().contains("article_id"));
}

#[test]
fn every_rule_has_a_clause_and_names_only_checks_that_exist() {
    let project = Project::sample();
    assert_eq!(project.rows("SELECT count(*) FROM standards WHERE clause_id NOT GLOB '[0-9]*'"), ["0"]);
    assert_eq!(project.rows("SELECT standard, clause_id FROM standards WHERE rule_id = 'no-auto-order'"), ["412|3"]);
    let listed = stdout(run(&project, &["check", "--list"]));
    for check in project.rows("SELECT DISTINCT check_id FROM standards WHERE check_id IS NOT NULL") {
        assert!(listed.contains(check.as_str()), "there is no check {check}");
    }
}

#[test]
fn an_import_is_addressed_by_article_and_clause() {
    let project = Project::sample();
    let import = || run(&project, &["standards", "import", project.src.to_str().unwrap()]);
    assert!(failure(import()).contains("holds no articles"));
    project.write("docs/std/436.md", format!("\u{feff}{}", ARTICLE.replace('\n', "\r\n")));
    assert!(stdout(import()).contains("1 articles with 4 clauses"));

    let article = call(&project, "standards_1c", &["view=article", "article_id=#std436"]);
    assert_eq!(article["title"], "Полив по расписанию");
    assert_eq!(
        column(&article["clauses"], "text"),
        ["Вступление.", "Поливайте `утром`.", "Кроме засухи.", "Зимой не нужно."]
    );
    let clause = call(&project, "standards_1c", &["view=clause", "article_id=436", "clause_id=1."]);
    assert_eq!(column(&clause["clauses"], "clause_id"), ["1", "1.1"]);
    assert_eq!(call(&project, "standards_1c", &["article_id=436", "clause_id=7"])["clauses_text"], "0, 1, 1.1, 10");
    assert_eq!(column(&call(&project, "standards_1c", &["query=засуха"])["clauses"], "clause_id"), ["1.1"]);

    project.write("docs/std/437.md", "no title");
    assert!(failure(import()).contains("437.md"));
    fs::write(project.folder.path().join("cache/standards.bin"), "damaged corpus").unwrap();
    assert!(call(&project, "standards_1c", &["query=засуха"])["error"].as_str().unwrap().contains("standards import"));
}
