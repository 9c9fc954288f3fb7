//! Seeded sequences of edits to every fixture. `GYRFALCON_SEED` picks other sequences.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use gyrfalcon_tests::workspace;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::equality::assert_as_rebuilt;
use super::update;
use crate::pushdown::{compare_with_plain, make_plain_copies};
use crate::support::{Project, copy_folder, corpus, stdout};

#[derive(Debug, Clone, Copy)]
enum Edit {
    ShiftLines,
    DropLine,
    RenameDeclared,
    RenameWord,
    ChangeCase,
    DropExport,
    Double,
    Cut,
    TakeAnothersText,
    Touch,
    Delete,
    Restore,
    RenameObject,
    DeleteFolder,
    RenameRoot,
    CopyRoot,
    DeleteRoot,
    RestoreAll,
}

use Edit::*;

#[rustfmt::skip]
const EDITS: [Edit; 22] = [
    ShiftLines, DropLine, DropLine, RenameDeclared, RenameDeclared, RenameDeclared, RenameWord, ChangeCase, DropExport,
    Double, Cut, TakeAnothersText, Touch, Delete, Restore, Restore, RenameObject, DeleteFolder, RenameRoot, CopyRoot,
    DeleteRoot, RestoreAll,
];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

fn pick<T: Clone>(items: &[T], at: Index) -> Option<T> {
    (!items.is_empty()).then(|| at.get(items).clone())
}

fn edited_text(edit: Edit, text: &str, at: Index) -> Option<String> {
    let word = |text: &str| text.chars().take_while(|c| c.is_alphanumeric()).collect::<String>();
    let declared = || {
        let starts = ["Процедура ", "Функция ", "Procedure ", "Function ", "<Name>", "<name>", " name=\""];
        let names = starts.iter().flat_map(|start| text.split(start).skip(1).map(word));
        pick(&names.filter(|name| !name.is_empty()).collect::<Vec<_>>(), at)
    };
    let mut lines: Vec<&str> = text.split('\n').collect();
    let line = at.index(lines.len());
    match edit {
        ShiftLines => lines.insert(1, ""),
        DropLine => drop(lines.remove(line)),
        Cut => lines.truncate(line),
        Double => lines.extend_from_within(line..),
        DropExport => return Some(text.replacen(" Экспорт", "", 1 + at.index(3))),
        RenameDeclared => return declared().map(|name| text.replace(&name, &format!("{name}2"))),
        ChangeCase => return declared().map(|name| text.replace(&name, &name.to_uppercase())),
        _ => {
            let words: Vec<_> = text.split('.').skip(1).map(word).filter(|word| !word.is_empty()).collect();
            return pick(&words, at).map(|word| text.replacen(&word, &format!("{word}2"), 1));
        }
    }
    Some(lines.join("\n"))
}

/// Returns the paths that it changed; `None` if there was nothing to apply it to.
fn apply(edit: Edit, src: &Path, original: &Path, [first, second]: [Index; 2]) -> Option<Vec<PathBuf>> {
    let files = files_in(src);
    let file = pick(&files, first)?;
    let renamed = |path: &Path| {
        let name = format!("{}2", path.file_stem()?.to_str()?);
        Some(path.with_file_name(name).with_extension(path.extension().unwrap_or_default())).filter(|new| !new.exists())
    };
    let root = || {
        let roots = files.iter().filter(|file| file.file_stem().is_some_and(|stem| stem == "Configuration"));
        pick(&roots.filter_map(|file| file.parent()).filter(|root| *root != src).collect::<Vec<_>>(), first)
    };
    let rename =
        |old: &Path| renamed(old).and_then(|new| fs::rename(old, &new).ok().map(|()| vec![old.to_owned(), new]));
    match edit {
        Touch => fs::File::options().write(true).open(&file).unwrap().set_modified(SystemTime::now()).unwrap(),
        Delete => fs::remove_file(&file).unwrap(),
        TakeAnothersText => {
            let alike: Vec<_> = files.iter().filter(|other| other.extension() == file.extension()).collect();
            fs::write(&file, fs::read(pick(&alike, second)?).unwrap()).unwrap();
        }
        Restore => {
            let from = pick(&files_in(original), first)?;
            let to = src.join(from.strip_prefix(original).unwrap());
            fs::create_dir_all(to.parent()?).unwrap();
            fs::write(&to, fs::read(from).unwrap()).unwrap();
            return Some(vec![to]);
        }
        RestoreAll => {
            copy_folder(original, src);
            return Some(vec![src.to_owned()]);
        }
        RenameObject => return Some([rename(&file)?, rename(&file.with_extension("")).unwrap_or_default()].concat()),
        RenameRoot => return rename(root()?),
        CopyRoot => {
            let copy = renamed(root()?)?;
            copy_folder(root()?, &copy);
            return Some(vec![copy]);
        }
        DeleteFolder | DeleteRoot => {
            let folder =
                if matches!(edit, DeleteRoot) { root() } else { file.parent().filter(|folder| *folder != src) }?;
            fs::remove_dir_all(folder).unwrap();
            return Some(vec![folder.to_owned()]);
        }
        _ => fs::write(&file, edited_text(edit, &fs::read_to_string(&file).ok()?, second)?).unwrap(),
    }
    Some(vec![file])
}

/// Edits a copy of a dump, and compares after every update. `None` for a folder that is no dump.
fn edit_at_random(original: &Path, steps: usize, salt: u8) -> Option<Project> {
    let project = Project::empty();
    copy_folder(original, &project.src);
    project.build().status.success().then_some(())?;
    let mut seed = [salt; 32];
    seed[0] = std::env::var("GYRFALCON_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut runner = TestRunner::new_with_rng(Config::default(), TestRng::from_seed(RngAlgorithm::ChaCha, &seed));
    let step = (prop::collection::vec((select(EDITS.to_vec()), any::<[Index; 2]>()), 1..5), 0..8);
    let mut story = original.display().to_string();
    for _ in 0..steps {
        let (edits, way) = step.new_tree(&mut runner).unwrap().current();
        let mut arguments = Vec::new();
        for (edit, picks) in edits {
            let paths = apply(edit, &project.src, original, picks).unwrap_or_default();
            story += &format!("\n{edit:?} {paths:?}");
            arguments.extend(paths.iter().filter(|_| way < 4).map(|path| path.to_str().unwrap().to_owned()));
        }
        if !files_in(&project.src).iter().any(|file| file.extension().is_some_and(|extension| extension == "bsl")) {
            copy_folder(original, &project.src);
            arguments.clear();
        }
        arguments.extend((way == 7).then(|| "--compact".to_owned()));
        story += &format!("\n{}", update(&project, &arguments.iter().map(String::as_str).collect::<Vec<_>>()));
        assert_as_rebuilt(&project, &story);
    }
    stdout(project.run(&["verify"]));
    Some(project)
}

#[test]
fn a_configuration_with_an_extension_stays_as_rebuilt() {
    edit_at_random(&workspace().join("tests/fixtures/apiary"), 40, 1).unwrap();
}

#[test]
fn types_stay_as_rebuilt_when_comments_and_returned_structures_change() {
    let project = edit_at_random(&workspace().join("tests/fixtures/vineyard"), 16, 1).unwrap();
    copy_folder(&workspace().join("tests/fixtures/vineyard"), &project.src);
    let path = "CommonModules/Погреб/Ext/Module.bsl";
    let original = fs::read_to_string(project.src.join(path)).unwrap();
    let seen_from_outside = "SELECT receiver_type FROM calls WHERE rel_path LIKE '%/Сбор/%'
        UNION ALL SELECT message FROM code_findings WHERE rel_path LIKE '%/Сбор/%'";
    update(&project, &[]);
    let before = project.rows(seen_from_outside);
    for (old, new) in [
        ("Год, Бочки", "Год, Бочки, Урожай"),
        ("2020, Новый Массив", "2020, Новый СписокЗначений"),
        ("Массив из СправочникОбъект.Лозы", "Массив"),
        ("Лоза - СправочникОбъект.Лозы", "Лоза - Произвольный"),
    ] {
        project.write(path, original.replace(old, new));
        update(&project, &[]);
        assert_as_rebuilt(&project, new);
        assert_ne!(project.rows(seen_from_outside), before, "{new}");
    }
}

#[test]
fn every_fixture_stays_as_rebuilt() {
    let mut fixtures: Vec<_> =
        fs::read_dir(workspace().join("tests/fixtures")).unwrap().map(|entry| entry.unwrap().path()).collect();
    fixtures.retain(|path| path.is_dir());
    fixtures.sort();
    assert!(fixtures.iter().zip(2..).filter_map(|(fixture, salt)| edit_at_random(fixture, 8, salt)).count() > 0);
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn a_real_dump_stays_as_rebuilt() {
    edit_at_random(&corpus("dtdemo"), 6, 1).unwrap();
}

#[test]
#[ignore = "needs GYRFALCON_CORPORA"]
fn a_vendor_update_is_as_rebuilt() {
    let old = corpus("ssl31");
    let new = corpus("ssl32");
    let project = Project { src: new, ..Project::of_dump(old) };
    update(&project, &["--src", project.src.to_str().unwrap()]);
    assert_as_rebuilt(&project, "ssl31 to ssl32");
}

#[test]
fn pushed_down_queries_equal_ordinary_ones_over_many_segments() {
    let module = |methods: usize, salt: usize| -> String {
        let method = |n| {
            format!("Процедура П{}() Экспорт\nЕсли А Тогда П{}(); КонецЕсли;\nКонецПроцедуры\n", n * salt, n % 9 * salt)
        };
        // Rows of a table that the comparison does not read keep the segment from being merged.
        (0..methods).map(method).collect::<String>() + &"#Область О\n#КонецОбласти\n".repeat(methods * methods * 5)
    };
    let project = Project::copy_of("sample");
    (0..3).for_each(|n| project.write(&format!("{n}.bsl"), module(12, n + 1)));
    let project = project.built();
    for (name, methods, salt) in [("а.bsl", 48, 2), ("1.bsl", 30, 3), (super::WEATHER, 3, 1)] {
        project.write(name, module(methods, salt));
        update(&project, &[]);
    }
    let verified = stdout(project.run(&["verify"]));
    assert!(verified.contains("segments 4"), "{verified}");
    let connection = project.open();
    make_plain_copies(&connection);
    compare_with_plain(&connection, "main.", 1500);
}
