//! The tantivy indexes inside the file: damage, threads, and the format before them.

use std::fs;

use gyrfalcon_tests::workspace;

use crate::support::{PRODUCT, Project, gyrfalcon, rows, stdout};

/// The bytes that one checksum covers.
const BLOCK: usize = 4096;
const METHODS: usize = 1500;
const TREES: [&str; 7] = ["Абрикос", "Вишня", "Груша", "Кизил", "Персик", "Слива", "Яблоня"];
/// The first two read the start and the middle of one file of lists. `джзт` is one of the words that [`orchard`] makes up.
const SEARCHES: [&str; 5] = [
    "SELECT full_name, score, matches FROM find('абрикос', 'code') LIMIT 5",
    "SELECT full_name, score, matches FROM find('джзт', 'code') LIMIT 5",
    "SELECT full_name, score, matches FROM find('полить грушу') LIMIT 5",
    "SELECT full_name, score, matches FROM find('обрезать пресик') LIMIT 5",
    "SELECT rel_path, score FROM help('урожай вишни')",
];

/// The sample, with a page of help and so many methods that their lists take several blocks.
fn orchard() -> Project {
    let project = Project::copy_of("sample");
    let mut rng = fastrand::Rng::with_seed(1);
    let method = |number: usize| {
        let tree = TREES[number % TREES.len()];
        let mut letter = || rng.char('б'..='п');
        let words: Vec<_> = (0..20).map(|_| format!("д{}{}т", letter(), letter())).collect();
        let words = words.join(" ");
        format!("// Обрезает дерево.\nПроцедура Полить{tree}{number}()\n\tСообщить(\"{words}\");\nКонецПроцедуры\n")
    };
    project.write("CommonModules/Погода/Ext/Module.bsl", (0..METHODS).map(method).collect::<String>());
    let page =
        "<html><body><h1>Сорта</h1><p>Урожай вишни собирают в июле, а урожай слив позже, в августе.</p></body></html>";
    project.write("Catalogs/Сорта/Ext/Help/ru.html", page);
    project.built()
}

fn answers(project: &Project) -> [Result<Vec<String>, String>; SEARCHES.len()] {
    let connection = PRODUCT.open(&project.db).map_err(|error| format!("{error:#}"));
    SEARCHES.map(|sql| rows(connection.as_ref()?, sql).map_err(|error| error.to_string()))
}

#[test]
fn damage_in_any_block_of_a_search_index_gives_the_right_answer_or_an_error() {
    let project = orchard();
    let right = answers(&project).map(Result::unwrap);
    assert!(right.iter().all(|rows| !rows.is_empty()), "{right:?}");
    let whole = fs::read(&project.db).unwrap();
    // The search indexes follow the columns, and each begins with the list of its files.
    let first = whole.windows(9).position(|bytes| bytes == b"meta.json").unwrap() / BLOCK * BLOCK;
    let mut rng = fastrand::Rng::with_seed(2);
    let mut noticed_by_tantivy = [false; SEARCHES.len()];
    let mut spared_another_word = false;
    for start in (first..whole.len()).step_by(BLOCK) {
        let at = rng.usize(start..whole.len().min(start + BLOCK));
        let mut flipped = whole.clone();
        // The rest of a region's last block is padding, so its first byte is changed too.
        flipped[start] ^= 1;
        flipped[at] ^= 2 << rng.u8(..7);
        for damaged in [&flipped, &whole[..at]] {
            fs::write(&project.db, damaged).unwrap();
            let answers = answers(&project);
            spared_another_word |= answers[0].is_ok() && answers[1].is_err();
            for (search, answer) in answers.into_iter().enumerate() {
                match answer {
                    Ok(rows) => assert_eq!(rows, right[search], "byte {at}"),
                    Err(error) => {
                        assert!(error.contains("is damaged"), "byte {at}: {error}");
                        noticed_by_tantivy[search] |= error.contains("its search index cannot be read");
                    }
                }
            }
        }
    }
    assert_eq!(noticed_by_tantivy, [true; SEARCHES.len()]);
    assert!(spared_another_word, "a search must check only the lists that it reads");
}

#[test]
fn any_number_of_threads_gives_the_same_rows() {
    let project = orchard();
    let with_threads = |threads| {
        let mut build = gyrfalcon();
        build.arg("build").arg(&project.src).arg("--out").arg(&project.db).args(["--threads", threads]);
        stdout(build.output().unwrap());
        answers(&project).map(Result::unwrap)
    };
    assert_eq!(with_threads("1"), with_threads("5"));
}

#[test]
fn an_update_builds_a_file_of_format_1_again() {
    let project = Project::sample();
    let search = "SELECT full_name, score FROM find('полить дерево')";
    let format = "SELECT value FROM index_meta WHERE key = 'format_version'";
    let built = project.rows(search);
    assert!(!built.is_empty());
    fs::copy(workspace().join("tests/formats/1/index.db"), &project.db).unwrap();
    assert_eq!(project.rows(format), ["1"]);
    stdout(project.run(&["update", "--src", project.src.to_str().unwrap()]));
    assert_eq!(project.rows(format), ["2"]);
    assert_eq!(project.rows(search), built);
}
