//! Builds indexes of dumps whose files were changed at random. A bad file is a `coverage` row, never a failure.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use fastrand::Rng;

use super::mutate::mutate;
use crate::{Product, copy_folder, files_in};

const LARGEST_SEED: u64 = 200_000;
const PATIENCE: Duration = Duration::from_secs(120);

/// Which files are changed.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Sources {
    /// Modules, with the queries in them
    Code,
    /// XML of every kind, and help
    Xml,
    /// Ordinary forms, protected modules and support files
    Binary,
    All,
}

impl Sources {
    fn includes(self, file: &Path) -> bool {
        match (self, file.extension().and_then(|extension| extension.to_str()).unwrap_or_default()) {
            (Self::All, _) | (Self::Code, "bsl" | "os" | "txt") | (Self::Binary, "bin" | "oform") => true,
            (Self::Xml, extension) => {
                matches!(extension, "xml" | "mdo" | "form" | "rights" | "dcs" | "html" | "xdto" | "scheme")
            }
            _ => false,
        }
    }
}

/// Runs one round for each seed, and returns the number of changed files that were read.
/// On a failure the dump that caused it is left in `scratch`.
pub fn mutate_sources(
    product: &Product,
    dump: &Path,
    which: Sources,
    scratch: &Path,
    seeds: impl Iterator<Item = u64>,
) -> Result<u64> {
    let (copy, db) = (scratch.join("dump"), scratch.join("fuzz.db"));
    copy_folder(dump, &copy)?;
    let is_seed =
        |file: &PathBuf| which.includes(file) && fs::metadata(file).is_ok_and(|file| file.len() <= LARGEST_SEED);
    let originals = files_in(&copy)?
        .into_iter()
        .filter(is_seed)
        .map(|file| Ok((fs::read(&file)?, file)))
        .collect::<Result<Vec<_>>>()?;
    ensure!(!originals.is_empty(), "{} has no file of that kind", dump.display());
    let mut inputs = 0;
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        for (bytes, file) in &originals {
            // Some files stay whole, so that the changed ones have something to resolve against.
            let (is_changed, other) = (rng.u8(..3) > 0, &originals[rng.usize(..originals.len())].0);
            fs::write(file, if is_changed { mutate(&mut rng, bytes, other) } else { bytes.clone() })?;
            inputs += u64::from(is_changed);
        }
        build(product, &copy, &db).map_err(|error| error.context(format!("seed {seed}, in {}", copy.display())))?;
        let sql = "SELECT min(rel_path || ': ' || detail) FROM coverage WHERE detail LIKE '%fault in gyrfalcon%'";
        if let Some(fault) = product.open(&db)?.query_row(sql, [], |row| row.get::<_, Option<String>>(0))? {
            bail!("seed {seed}, in {}: {fault}", copy.display());
        }
    }
    Ok(inputs)
}

pub(super) fn build(product: &Product, dump: &Path, db: &Path) -> Result<()> {
    let mut child =
        Command::new(&product.program).arg("build").arg(dump).arg("--out").arg(db).stderr(Stdio::piped()).spawn()?;
    let started = Instant::now();
    while child.try_wait()?.is_none() {
        if started.elapsed() > PATIENCE {
            child.kill()?;
            bail!("the build hangs");
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "the build failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}
