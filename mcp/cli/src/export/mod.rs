//! `gyrfalcon export`

mod fleet;
mod folder;
mod source;
mod sqlite;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use gyrfalcon_runtime::database;
use rusqlite::Connection;

use crate::options::Indexes;

/// Copy the tables into a form that needs no extension
#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    indexes: Indexes,
    /// The file to write; for csv and parquet, the folder
    #[arg(long)]
    out: PathBuf,
    /// sqlite is an ordinary database with indexes; csv is a file for each table and view; parquet is a folder for each
    /// project and version, and takes --index-dir
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// For csv and parquet: write only this table or view. May be repeated
    #[arg(long = "table", value_name = "NAME")]
    tables: Vec<String>,
    /// For csv: start each file with a byte order mark, which Excel needs to see UTF-8
    #[arg(long)]
    bom: bool,
    /// For parquet: the project's name [default: the name of its index, without .db]
    #[arg(long, value_name = "NAME", conflicts_with = "index_dir", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    project: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Sqlite,
    Csv,
    Parquet,
}

impl Export {
    pub fn run(self) -> Result<ExitCode> {
        ensure!(self.format == Format::Csv || !self.bom, "--bom needs --format csv");
        ensure!(self.format != Format::Sqlite || self.tables.is_empty(), "--table needs --format csv or parquet");
        ensure!(self.format == Format::Parquet || self.project.is_none(), "--project needs --format parquet");
        let projects = self.indexes.open()?;
        let write_one = |write: &dyn Fn(&Connection) -> Result<()>| {
            ensure!(!projects.path().is_dir(), "--index-dir needs --format parquet. For one index, pass --db");
            let source = database::open(projects.path())?;
            source::in_one_generation(&source, || write(&source))
        };
        let written = match self.format {
            Format::Sqlite => write_one(&|source| sqlite::write(source, &self.out)),
            Format::Csv => write_one(&|source| folder::write(source, &self.out, &self.tables, self.bom)),
            Format::Parquet => fleet::write(&projects, self.project.as_deref(), &self.out, &self.tables),
        };
        written.with_context(|| format!("cannot export to {}", self.out.display()))?;
        Ok(ExitCode::SUCCESS)
    }
}
