//! `gyrfalcon sql`

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use gyrfalcon_runtime::database;
use gyrfalcon_runtime::output::{Format, write_rows};

use crate::options::Index;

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
}

impl Sql {
    pub fn run(self) -> Result<ExitCode> {
        let connection = database::open(&self.index.db)?;
        let mut out = BufWriter::new(std::io::stdout().lock());
        database::with_untrusted(&connection, &self.query, |statement| write_rows(statement, self.format, &mut out))?;
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}
