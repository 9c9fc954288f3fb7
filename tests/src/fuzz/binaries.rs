//! Reads binaries that were changed at random. A changed byte seldom survives inflating, so most rounds change the
//! text of entries and pack the file again.

use std::fs;
use std::io::Read;
use std::panic::catch_unwind;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use fastrand::Rng;
use flate2::read::DeflateDecoder;
use gyrfalcon_binary::container::Container;
use gyrfalcon_binary::{Binary, Contents};

use super::mutate::mutate;
use super::sources::build;
use crate::containers::{Entries, Width, binary};
use crate::{Product, files_in};

const PATIENCE: Duration = Duration::from_secs(20);
/// A whole build costs as much as many readings, so only some rounds end with one.
const ROUNDS_FOR_A_BUILD: u64 = 64;
const NUMBERS: [&str; 7] = ["0", "1", "2", "-1", "255", "4294967296", "18446744073709551615"];

#[derive(Debug, Default)]
pub struct Readings {
    pub files: u64,
    pub refused_files: u64,
    pub members: u64,
    pub refused_members: u64,
}

/// Runs one round for each seed, on every binary in a folder. A file that causes a failure is left in `scratch`.
pub fn mutate_binaries(
    product: &Product,
    folder: &Path,
    scratch: &Path,
    seeds: impl Iterator<Item = u64>,
) -> Result<Readings> {
    let mut originals = Vec::new();
    for file in files_in(folder)?.into_iter().filter(|file| Binary::open(file).is_ok()) {
        let bytes = fs::read(file)?;
        originals.push((entries(&bytes), bytes));
    }
    ensure!(!originals.is_empty(), "{} has no binary", folder.display());
    let changed = scratch.join("binaries");
    fs::create_dir_all(&changed)?;
    fs::write(changed.join("whole.cf"), &originals[0].1)?;
    let mut readings = Readings::default();
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        for (number, (entries, bytes)) in originals.iter().enumerate() {
            let path = changed.join(format!("{number}.cf"));
            let repacked = entries.as_ref().filter(|_| rng.u8(..4) > 0).map(|entries| repack(&mut rng, entries));
            fs::write(&path, repacked.unwrap_or_else(|| mutate(&mut rng, bytes, bytes)))?;
            read(&path, &mut readings).with_context(|| format!("seed {seed}, in {}", path.display()))?;
        }
        if seed % ROUNDS_FOR_A_BUILD == 0 {
            build(product, &changed, &scratch.join("fuzz.db")).with_context(|| format!("seed {seed}"))?;
        }
    }
    Ok(readings)
}

/// The inflated entries of a 32-bit file.
fn entries(bytes: &[u8]) -> Option<Entries> {
    let container = Container::parse(bytes).ok()?;
    let inflate = |name: &str| {
        let mut data = Vec::new();
        DeflateDecoder::new(&*container.entry(name).ok()??).read_to_end(&mut data).ok()?;
        Some((name.to_owned(), data))
    };
    Some(container.names().filter_map(inflate).collect::<Entries>()).filter(|entries| !entries.is_empty())
}

fn repack(rng: &mut Rng, original: &Entries) -> Vec<u8> {
    let mut entries = original.clone();
    for _ in 0..=rng.usize(..=original.len() / 2) {
        let other = &original[rng.usize(..original.len())].1;
        let data = &mut entries[rng.usize(..original.len())].1;
        match rng.u8(..8) {
            0 => data.clone_from(other),
            1..=3 => *data = mutate(rng, data, other),
            _ => change_number(rng, data),
        }
    }
    binary(&entries, if rng.bool() { Width::Wide } else { Width::Narrow })
}

/// Changes a count, a code or a version, and leaves the text well formed.
fn change_number(rng: &mut Rng, data: &mut Vec<u8>) {
    let is_digit_alone = |three: &[u8]| matches!(three, [b'{' | b',', b'0'..=b'9', b',' | b'}']);
    let from = rng.usize(..=data.len());
    if let Some(at) = data[from..].windows(3).position(is_digit_alone).map(|at| from + at + 1) {
        data.splice(at..=at, NUMBERS[rng.usize(..NUMBERS.len())].bytes());
    }
}

fn read(path: &Path, readings: &mut Readings) -> Result<()> {
    let started = Instant::now();
    let members = catch_unwind(|| {
        let contents = Binary::open(path).and_then(Contents::of).ok()?;
        Some((0..contents.members().count()).map(|member| contents.read(member).is_ok()).collect::<Vec<_>>())
    });
    let members = members.map_err(|_| anyhow!("the reader panicked"))?;
    ensure!(started.elapsed() < PATIENCE, "the reader took {:?}", started.elapsed());
    readings.files += 1;
    readings.refused_files += u64::from(members.is_none());
    for is_read in members.unwrap_or_default() {
        readings.members += 1;
        readings.refused_members += u64::from(!is_read);
    }
    Ok(())
}
