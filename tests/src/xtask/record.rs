//! Records what a release offers, stores and answers, for the tests of every later one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use gyrfalcon_tests::release::{Exchange, surface};
use gyrfalcon_tests::{Product, copy_folder, run, workspace};

/// The folders of `tests/` that make up the recorded dump.
const SOURCES: [&str; 5] =
    ["fixtures/apiary", "fixtures/shop", "fixtures/nursery", "fixtures/checks/failing", "sample"];

/// Added to a module after the build, so that the stored index has a second segment and removed rows.
const EDIT: (&str, &str) = (
    "sample/CommonModules/Погода/Ext/Module.bsl",
    "\n// Узнает, выпадет ли снег до полива.\nФункция БудетСнег() Экспорт\n\tВозврат БудетДождь();\nКонецФункции\n",
);

#[derive(clap::Args)]
pub struct Record {
    /// The release's folder with the program and the library
    dist: PathBuf,
    /// Where to write, such as tests/formats/2
    folder: PathBuf,
}

impl Record {
    pub fn run(self) -> Result<()> {
        let product = gyrfalcon_tests::Product::in_folder(&self.dist);
        let db = self.folder.join("release.db");
        ensure!(!db.exists(), "{} is already recorded, and a release's record never changes", self.folder.display());
        fs::create_dir_all(&self.folder)?;

        let scratch = tempfile::Builder::new().prefix("dump").tempdir()?;
        self.store_files(&product, scratch.path(), &db)?;
        // The answers are those of a user who has the index and no sources.
        scratch.close()?;

        write_lines(&self.folder.join("surface.txt"), surface(&product, &db)?)?;
        let mut answers = Vec::new();
        for arguments in questions()? {
            answers.push(serde_json::to_string(&Exchange::run(&product, &db, arguments)?)?);
        }
        write_lines(&self.folder.join("answers.jsonl"), answers)
    }

    /// Writes an index, a baseline and a practices file.
    fn store_files(&self, product: &Product, dump: &Path, db: &Path) -> Result<()> {
        let tests = workspace().join("tests");
        for source in SOURCES {
            copy_folder(&tests.join(source), &dump.join(source.trim_start_matches("fixtures/")))?;
        }
        let gyrfalcon = |arguments: &[&str]| {
            let mut command = Command::new(&product.program);
            command.args(arguments).env("GYRFALCON_DB", db);
            command
        };
        run(gyrfalcon(&["build"]).arg(dump))?;
        run(gyrfalcon(&["kb", "sync", "--source-id", "manual", "--src"]).arg(copy_of_help(dump)?))?;
        let (edited, addition) = EDIT;
        fs::write(dump.join(edited), fs::read_to_string(dump.join(edited))? + addition)?;
        run(&mut gyrfalcon(&["update"]))?;
        run(gyrfalcon(&["check", "--write-baseline"]).arg(self.folder.join("baseline.json")))?;
        run(gyrfalcon(&["practices", "add", "--rule"]).arg(tests.join("formats/rule.json")))?;
        run(&mut gyrfalcon(&["practices", "discover"]))?;
        fs::copy(dump.join(".gyrfalcon/project-practices.json"), self.folder.join("practices.json"))?;
        Ok(())
    }
}

/// The index keeps the path of a help source, so the pages are read from the scratch folder.
fn copy_of_help(dump: &Path) -> Result<PathBuf> {
    let folder = dump.join(".manual");
    copy_folder(&workspace().join("tests/formats/help"), &folder)?;
    Ok(folder)
}

/// The command lines of `tests/formats/questions.txt`.
fn questions() -> Result<Vec<Vec<String>>> {
    let text = fs::read_to_string(workspace().join("tests/formats/questions.txt"))?;
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let arguments = |line: &str| match line.starts_with("SELECT") {
        true => ["sql", "--format", "json", line].map(str::to_owned).to_vec(),
        false => ["call"].into_iter().chain(line.split(" | ")).chain(["--assume-fresh"]).map(str::to_owned).collect(),
    };
    Ok(lines.map(arguments).collect())
}

fn write_lines(path: &Path, lines: impl IntoIterator<Item = String>) -> Result<()> {
    Ok(fs::write(path, lines.into_iter().map(|line| line + "\n").collect::<String>())?)
}
