//! Scratch dumps, and the product run on them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use gyrfalcon_tests::{Product, Profile, workspace};
use rusqlite::Connection;
use rusqlite::types::ValueRef;
use serde_json::Value;
use tempfile::TempDir;

/// Built on first use, so that the tests never run an old program.
pub static PRODUCT: LazyLock<Product> = LazyLock::new(|| Product::build(Profile::Dev).unwrap());

pub fn gyrfalcon() -> Command {
    let mut command = Command::new(&PRODUCT.program);
    command.env_remove("GYRFALCON_DB");
    command
}

/// The stock shell. CI installs it; elsewhere a test is skipped without it.
pub fn sqlite3() -> Option<Command> {
    let mut shell = Command::new("sqlite3");
    if Command::new(shell.get_program()).arg("-version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "sqlite3 is not installed");
        eprintln!("skipped: sqlite3 is not installed");
        return None;
    }
    shell.arg("-bail");
    Some(shell)
}

/// The shell's command that loads the library.
pub fn load() -> String {
    format!(".load '{}'", PRODUCT.library.display())
}

/// The stdout of a command that must succeed.
#[track_caller]
pub fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The stderr of a command that must fail with 2.
#[track_caller]
pub fn failure(output: Output) -> String {
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// A real dump under `GYRFALCON_CORPORA`. A test that needs one is `#[ignore]`d, so that it shows as skipped.
#[track_caller]
pub fn corpus(path: &str) -> PathBuf {
    let top = std::env::var_os("GYRFALCON_CORPORA").expect("GYRFALCON_CORPORA must name the folder of real dumps");
    let dump = Path::new(&top).join(path);
    assert!(dump.exists(), "{} is missing; docs/architecture.md says where to get it", dump.display());
    dump
}

/// A scratch folder with a dump in `src` and its index in `db`.
pub struct Project {
    pub folder: TempDir,
    pub src: PathBuf,
    pub db: PathBuf,
}

impl Project {
    pub fn empty() -> Self {
        let folder = tempfile::Builder::new().prefix("проба ").tempdir().unwrap();
        let (src, db) = (folder.path().join("выгрузка 1С"), folder.path().join("index.db"));
        fs::create_dir(&src).unwrap();
        Self { folder, src, db }
    }

    /// A copy of a folder of `tests/`, not yet indexed.
    pub fn copy_of(fixture: &str) -> Self {
        let project = Self::empty();
        copy_folder(&workspace().join("tests").join(fixture), &project.src);
        project
    }

    /// The sample configuration, indexed.
    pub fn sample() -> Self {
        Self::copy_of("sample").built()
    }

    /// An index of a dump that stays where it is.
    pub fn of_dump(src: PathBuf) -> Self {
        Self { src, ..Self::empty() }.built()
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.src.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn build(&self) -> Output {
        gyrfalcon().arg("build").arg(&self.src).arg("--out").arg(&self.db).output().unwrap()
    }

    #[track_caller]
    pub fn built(self) -> Self {
        stdout(self.build());
        self
    }

    /// Runs a command with this index as its `--db`.
    pub fn run(&self, arguments: &[&str]) -> Output {
        gyrfalcon().args(arguments).env("GYRFALCON_DB", &self.db).output().unwrap()
    }

    /// A tool's answer, refusals included.
    #[track_caller]
    pub fn call(&self, tool: &str, arguments: &[&str]) -> Value {
        let output = self.run(&[&["call", tool], arguments].concat());
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
    }

    /// A connection with the library loaded.
    pub fn open(&self) -> Connection {
        PRODUCT.open(&self.db).unwrap()
    }

    /// See [`rows`].
    #[track_caller]
    pub fn rows(&self, sql: &str) -> Vec<String> {
        rows(&self.open(), sql).unwrap()
    }
}

/// Each row as its cells joined with `|`, and NULL as `-`.
pub fn rows(connection: &Connection, sql: &str) -> rusqlite::Result<Vec<String>> {
    let cell = |value: ValueRef| match value {
        ValueRef::Null => "-".to_owned(),
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Real(number) => number.to_string(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => String::from_utf8_lossy(bytes).into_owned(),
    };
    let mut statement = connection.prepare(sql)?;
    let width = statement.column_count();
    statement
        .query_map([], |row| Ok((0..width).map(|at| cell(row.get_ref_unwrap(at))).collect::<Vec<_>>().join("|")))?
        .collect()
}

pub fn copy_folder(from: &Path, to: &Path) {
    gyrfalcon_tests::copy_folder(from, to).unwrap();
}
