//! `cargo xtask dist`

mod glibc;
mod package;

use anyhow::{Result, ensure};
use clap::Parser;
use gyrfalcon_xtask::{ProductFiles, Profile};

use crate::glibc::Glibc;

/// Build the program, the loadable library, a release archive and a Python wheel into target/dist
#[derive(Parser)]
#[command(bin_name = "cargo xtask dist")]
struct Dist {
    /// Use the quick, unoptimised profile
    #[arg(long)]
    dev: bool,
    /// On Linux: fail if the files need a newer glibc than this, and tag the wheel for it
    #[arg(long, value_name = "VERSION")]
    glibc: Option<Glibc>,
}

fn main() -> Result<()> {
    let dist = Dist::parse();
    let has_glibc = cfg!(all(target_os = "linux", target_env = "gnu"));
    ensure!(has_glibc || dist.glibc.is_none(), "--glibc is for Linux with glibc");
    let product = ProductFiles::build(if dist.dev { Profile::Dev } else { Profile::Release })?.copy_to_dist()?;
    let glibc = match dist.glibc {
        Some(promised) => Some(glibc::check(&product, promised).map(|()| promised)?),
        None if has_glibc => glibc::needed(&product).inspect_err(|why| eprintln!("not manylinux: {why:#}")).ok(),
        None => None,
    };
    for path in package::write(&product, glibc)? {
        println!("{}", path.display());
    }
    Ok(())
}
