//! `gyrfalcon sql`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use gyrfalcon_runtime::database;
use gyrfalcon_runtime::output::{Format, write_rows};

use crate::options::{Index, Output};

/// Run one read-only SQL statement
#[derive(clap::Args)]
pub struct Sql {
    /// One SELECT
    #[arg(allow_hyphen_values = true)]
    query: String,
    #[command(flatten)]
    index: Index,
    /// How to print the rows; json is an array of objects
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: Output,
}

impl Sql {
    pub fn run(self) -> Result<ExitCode> {
        let connection = database::open(&self.index.path()?)?;
        database::with_untrusted(&connection, &self.query, |statement| {
            let mut out = self.output.open()?;
            write_rows(statement, self.format, &mut out)?;
            Ok(out.flush()?)
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
