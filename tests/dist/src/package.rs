//! The release archive and the Python wheel.

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use gyrfalcon_xtask::{ProductFiles, run, workspace};
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::glibc::Glibc;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A path inside a package, and its bytes.
type Entry = (String, Vec<u8>);

/// Writes both packages beside the product, and returns their paths. `glibc` is the oldest that it runs on.
pub fn write(product: &ProductFiles, glibc: Option<Glibc>) -> Result<[PathBuf; 2]> {
    let folder = product.program.parent().context("the program has no folder")?;
    remove_wheels(folder)?;
    Ok([archive(product, folder)?, wheel(product, folder, glibc)?])
}

/// An earlier wheel may have another tag, and so would stay beside the new one.
fn remove_wheels(folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with("gyrfalcon-") && name.ends_with(".whl") {
            fs::remove_file(&path)?;
        }
    }
    Ok(())
}

fn entry(inside: &str, file: &Path) -> Result<Entry> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    Ok((format!("{inside}/{name}"), fs::read(file).with_context(|| format!("cannot read {}", file.display()))?))
}

fn archive(product: &ProductFiles, folder: &Path) -> Result<PathBuf> {
    let name = format!("gyrfalcon-{VERSION}-{OS}-{ARCH}");
    let files =
        [product.program.clone(), product.library.clone(), workspace().join("README.md"), workspace().join("LICENSE")];
    let staging = tempfile::tempdir_in(folder)?;
    let top = staging.path().join(&name);
    fs::create_dir_all(top.join("docs"))?;
    let pages = fs::read_dir(workspace().join("docs"))?.map(|page| Ok(("docs", page?.path())));
    for placed in files.into_iter().map(|file| anyhow::Ok(("", file))).chain(pages) {
        let (inside, file) = placed?;
        fs::copy(&file, top.join(inside).join(file.file_name().unwrap_or_default()))?;
    }
    // Windows has had tar since 2018; there it writes a zip for that extension.
    let path = folder.join(format!("{name}.{}", if cfg!(windows) { "zip" } else { "tar.gz" }));
    let flags = if cfg!(windows) { "-acf" } else { "-czf" };
    run(Command::new("tar").arg(flags).arg(&path).arg("-C").arg(staging.path()).arg(&name))?;
    Ok(path)
}

fn wheel(product: &ProductFiles, folder: &Path, glibc: Option<Glibc>) -> Result<PathBuf> {
    let platform = match (OS, ARCH) {
        ("windows", "x86_64") => "win_amd64".to_owned(),
        ("windows", _) => "win_arm64".to_owned(),
        ("macos", "aarch64") => "macosx_11_0_arm64".to_owned(),
        ("macos", _) => format!("macosx_11_0_{ARCH}"),
        _ => match glibc {
            Some(Glibc { major, minor }) => format!("manylinux_{major}_{minor}_{ARCH}"),
            None => format!("{OS}_{ARCH}"),
        },
    };
    let info = format!("gyrfalcon-{VERSION}.dist-info");
    let text = |name: &str, content: String| (format!("{info}/{name}"), content.into_bytes());
    let summary = "An embedded query engine for 1C:Enterprise configurations";
    let mut entries = vec![
        entry("gyrfalcon", &workspace().join("ext/python/gyrfalcon/__init__.py"))?,
        ("gyrfalcon/py.typed".to_owned(), Vec::new()),
        entry("gyrfalcon", &product.program)?,
        entry("gyrfalcon", &product.library)?,
        entry(&info, &workspace().join("LICENSE"))?,
        text(
            "METADATA",
            format!(
                "Metadata-Version: 2.1\nName: gyrfalcon\nVersion: {VERSION}\nSummary: {summary}\nLicense: MIT\nRequires-Python: >=3.8\n"
            ),
        ),
        text(
            "WHEEL",
            format!("Wheel-Version: 1.0\nGenerator: xtask\nRoot-Is-Purelib: false\nTag: py3-none-{platform}\n"),
        ),
        text("entry_points.txt", "[console_scripts]\ngyrfalcon = gyrfalcon:main\n".to_owned()),
    ];
    let line = |(name, bytes): &Entry| {
        format!("{name},sha256={},{}\n", URL_SAFE_NO_PAD.encode(Sha256::digest(bytes)), bytes.len())
    };
    entries.push(text("RECORD", format!("{}{info}/RECORD,,\n", entries.iter().map(line).collect::<String>())));

    let path = folder.join(format!("gyrfalcon-{VERSION}-py3-none-{platform}.whl"));
    let mut zip = ZipWriter::new(File::create(&path)?);
    for (name, bytes) in entries {
        let mode = if name == "gyrfalcon/gyrfalcon" { 0o755 } else { 0o644 };
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(3)).unix_permissions(mode))?;
        zip.write_all(&bytes)?;
    }
    zip.finish()?;
    Ok(path)
}
