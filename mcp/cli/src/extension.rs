//! `gyrfalcon extension`

use std::env::consts::DLL_SUFFIX;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

#[cfg(feature = "with-library")]
const EMBEDDED: Option<&[u8]> = Some(include_bytes!(env!("GYRFALCON_LIBRARY")));
#[cfg(not(feature = "with-library"))]
const EMBEDDED: Option<&[u8]> = None;

/// Print the path of the SQLite extension, for `.load`
#[derive(clap::Args)]
pub struct Extension {}

impl Extension {
    pub fn run(self) -> Result<ExitCode> {
        let program = std::env::current_exe().context("cannot tell where this program is")?;
        let folder = program.parent().unwrap_or(&program);
        let library = match EMBEDDED {
            Some(bytes) => unpack(bytes, folder)?,
            None => beside(folder)?,
        };
        // The sqlite3 shell reads backslashes as escapes, and Windows takes either kind.
        writeln!(std::io::stdout(), "{}", library.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn library_in(folder: &Path) -> PathBuf {
    folder.join(format!("libgyrfalcon{DLL_SUFFIX}"))
}

fn beside(folder: &Path) -> Result<PathBuf> {
    let path = library_in(folder);
    ensure!(
        path.is_file(),
        "{} is missing. Copy it there from the release archive, or run `cargo install` with `--features with-library`",
        path.display()
    );
    Ok(path)
}

/// Writes the library beside the program, unless it is there already.
fn unpack(bytes: &[u8], folder: &Path) -> Result<PathBuf> {
    let path = library_in(folder);
    if !std::fs::read(&path).is_ok_and(|present| present == bytes) {
        let write = || -> std::io::Result<()> {
            let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
            file.write_all(bytes)?;
            file.persist(&path).map(drop).map_err(Into::into)
        };
        write().with_context(|| {
            format!(
                "cannot write {}; close the programs that have it loaded, and check the folder's permissions",
                path.display()
            )
        })?;
    }
    Ok(path)
}
