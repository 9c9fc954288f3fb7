//! Builds the library that `with-library` embeds.

use std::env;
use std::error::Error;
use std::path::PathBuf;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_WITH_LIBRARY").is_some() {
        for sources in ["../../engine", "../../ext", "../../vendor"] {
            println!("cargo::rerun-if-changed={sources}");
        }
        println!("cargo::rustc-env=GYRFALCON_LIBRARY={}", build_library()?.display());
    }
    Ok(())
}

/// `cargo install` installs programs only, so the library travels inside the program. Cargo has no stable way to
/// hand one package's shared library to another, hence the second cargo, in a target folder of its own.
fn build_library() -> Result<PathBuf, Box<dyn Error>> {
    let target = env::var("TARGET")?;
    let profile = env::var("PROFILE")?;
    let folder = PathBuf::from(env::var("OUT_DIR")?).join("library");
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["build", "--locked", "--package", "gyrfalcon-ext", "--example", "gyrfalcon", "--features", "loadable"]);
    cargo.args(["--target", &target, "--target-dir"]).arg(&folder);
    if !cargo.args((profile == "release").then_some("--release")).status()?.success() {
        return Err("the loadable library did not build".into());
    }
    let name = match env::var("CARGO_CFG_TARGET_OS")?.as_str() {
        "windows" => "gyrfalcon.dll",
        "macos" => "libgyrfalcon.dylib",
        _ => "libgyrfalcon.so",
    };
    Ok(folder.join(target).join(profile).join("examples").join(name))
}
