//! Bad folders, bad files and interrupted builds.

use std::fs;

use crate::support::{Project, failure, gyrfalcon};

#[test]
fn a_failed_build_says_why_and_leaves_the_index_whole() {
    let sample = Project::sample();
    let before = fs::read(&sample.db).unwrap();
    let (empty, notes) = (sample.folder.path().join("empty"), sample.folder.path().join("notes.txt"));
    fs::create_dir(&empty).unwrap();
    fs::write(&notes, "mine").unwrap();
    for (src, out, cause) in [
        (&empty, &sample.db, "holds no 1C dump"),
        (&empty.join("missing"), &sample.db, "cannot read the folder"),
        (&sample.src, &empty.join("missing/a.db"), "cannot write"),
        (&sample.src, &notes, "is not a gyrfalcon index"),
        (&sample.src, &empty, "is not a gyrfalcon index"),
    ] {
        let error = failure(gyrfalcon().arg("build").arg(src).arg("--out").arg(out).output().unwrap());
        assert!(error.contains(cause) && error.lines().count() == 1, "{error}");
    }
    assert!(fs::read(&sample.db).unwrap() == before);
    assert_eq!(fs::read_to_string(&notes).unwrap(), "mine");
    assert!(!sample.db.with_extension("db.building").exists());
    assert!(
        failure(sample.run(&["sql", "SELECT 1", "--db", notes.to_str().unwrap()])).contains("is not a gyrfalcon index")
    );
}

#[test]
fn a_bad_module_is_a_coverage_row() {
    let project = Project::copy_of("sample");
    let module = |name: &str| format!("Catalogs/Сорта/Commands/{name}/Ext/CommandModule.bsl");
    project.write(&module("Binary"), b"\x01\0\0\x02\xff");
    project.write(&module("Deep"), format!("А = {}1{};", "(".repeat(5000), ")".repeat(5000)));
    project.write(&module("Syntax"), "Процедура А()\nЕсли Тогда\nКонецПроцедуры\nПроцедура Б()\nА();\nКонецПроцедуры");
    project.write(&module("Huge"), "");
    fs::File::options().write(true).open(project.src.join(module("Huge"))).unwrap().set_len(65 << 20).unwrap();
    project.write("Catalogs/Сорта/Ext/ObjectModule.bin", b"\xff\xff\xff\x7f\0\x02\0\0");
    let project = project.built();
    assert_eq!(
        project.rows("SELECT issue, line FROM coverage WHERE rel_path LIKE 'Catalogs/%' ORDER BY rel_path"),
        ["unreadable|-", "too_deep|1", "too_large|-", "parse_error|2", "protected_module|-"]
    );
    assert_eq!(project.rows("SELECT line FROM calls WHERE callee LIKE '%Syntax.CommandModule.А'"), ["5"]);
}

#[test]
fn decomposed_names_are_composed() {
    let project = Project::copy_of("sample");
    project.write("CommonModules/Леи\u{306}ка/Ext/Module.bsl", "Процедура Лить() Экспорт КонецПроцедуры");
    assert_eq!(
        project.built().rows("SELECT rel_path FROM methods WHERE full_name = 'Лейка.Лить'"),
        ["CommonModules/Лейка/Ext/Module.bsl"]
    );
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::process::{Command, Stdio};

    use super::*;
    use crate::support::{PRODUCT, stdout};

    #[test]
    fn links_that_loop_or_dangle_do_not_stop_a_build() {
        let project = Project::copy_of("sample");
        symlink(&project.src, project.src.join("Catalogs/loop")).unwrap();
        symlink("nowhere", project.src.join("gone.bsl")).unwrap();
        let project = project.built();
        assert_eq!(project.rows("SELECT count(*) FROM modules"), ["4"]);
        assert_eq!(
            project.rows("SELECT issue, rel_path FROM coverage"),
            ["not_indexed|Catalogs/loop", "unreadable|gone.bsl"]
        );
    }

    #[test]
    fn a_write_that_fails_leaves_the_index_whole() {
        let sample = Project::sample();
        let before = fs::read(&sample.db).unwrap();
        let limited = "trap '' XFSZ; ulimit -f 40; exec \"$0\" build \"$1\" --out \"$2\"";
        let output = Command::new("sh")
            .args(["-c", limited])
            .args([&PRODUCT.program, &sample.src, &sample.db])
            .output()
            .unwrap();
        assert!(failure(output).contains("free disk space"));
        assert!(fs::read(&sample.db).unwrap() == before);
    }

    #[test]
    fn a_stopped_build_leaves_the_index_whole() {
        let sample = Project::sample();
        let (before, unfinished) = (fs::read(&sample.db).unwrap(), sample.db.with_extension("db.building"));
        (0..300).for_each(|n| sample.write(&format!("bulk/{n}.bsl"), "А(Б.В(1));\n".repeat(5000)));
        for (signal, leaves_file) in [("-INT", false), ("-KILL", true)] {
            let mut build = gyrfalcon()
                .arg("build")
                .arg(&sample.src)
                .arg("--out")
                .arg(&sample.db)
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            while !unfinished.exists() {
                assert!(build.try_wait().unwrap().is_none());
                std::thread::yield_now();
            }
            Command::new("sh").args(["-c", &format!("kill {signal} {}", build.id())]).status().unwrap();
            assert!(!build.wait().unwrap().success());
            assert!(fs::read(&sample.db).unwrap() == before);
            assert_eq!(unfinished.exists(), leaves_file);
        }
        fs::remove_dir_all(sample.src.join("bulk")).unwrap();
        stdout(sample.build());
        assert!(!unfinished.exists());
    }
}
