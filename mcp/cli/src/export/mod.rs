//! `gyrfalcon export`

mod folder;
mod sqlite;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use gyrfalcon_runtime::database;

use crate::options::Index;

/// Copy the tables into a form that needs no extension
#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    index: Index,
    /// The file to write; for csv, the folder
    #[arg(long)]
    out: PathBuf,
    /// sqlite is an ordinary database with indexes; csv is a file for each table and view
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// For csv: write only this table or view. May be repeated
    #[arg(long = "table", value_name = "NAME")]
    tables: Vec<String>,
    /// For csv: start each file with a byte order mark, which Excel needs to see UTF-8
    #[arg(long)]
    bom: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Sqlite,
    Csv,
}

impl Export {
    pub fn run(self) -> Result<ExitCode> {
        let has_csv_options = self.bom || !self.tables.is_empty();
        ensure!(self.format == Format::Csv || !has_csv_options, "--table and --bom need --format csv");
        let source = database::open(&self.index.path()?)?;
        // While this result is open, every table is read from the same generation.
        let mut pin = source.prepare("SELECT 1 FROM index_meta")?;
        let mut pinned = pin.query([])?;
        pinned.next()?;
        let written = match self.format {
            Format::Sqlite => sqlite::write(&source, &self.out),
            Format::Csv => folder::write(&source, &self.out, &self.tables, self.bom),
        };
        written.with_context(|| format!("cannot export to {}", self.out.display()))?;
        Ok(ExitCode::SUCCESS)
    }
}
