//! What the Linux files need of the system that runs them.

use std::fmt;
use std::path::Path;
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use gyrfalcon_xtask::ProductFiles;

/// The libraries that every Linux with glibc has, by how their names begin.
const SYSTEM_LIBRARIES: [&str; 8] =
    ["ld-linux", "libc.so", "libdl.so", "libgcc_s.so", "libm.so", "libpthread.so", "librt.so", "libutil.so"];

/// A version of glibc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Glibc {
    pub major: u32,
    pub minor: u32,
}

impl FromStr for Glibc {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut numbers = text.split('.').map(|number| number.parse().ok());
        let pair = numbers.next().flatten().zip(numbers.next().flatten());
        let (major, minor) = pair.with_context(|| format!("`{text}` is not a version of glibc, such as 2.28"))?;
        Ok(Self { major, minor })
    }
}

impl fmt::Display for Glibc {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// Fails unless both files run on that glibc.
pub fn check(product: &ProductFiles, promised: Glibc) -> Result<()> {
    let needed = needed(product)?;
    ensure!(
        needed <= promised,
        "the files need glibc {needed}, which is newer than {promised}. Build them as docs/install.md says"
    );
    Ok(())
}

/// The oldest glibc that runs both files. It fails if they need anything more of the system.
pub fn needed(product: &ProductFiles) -> Result<Glibc> {
    let of_file = |file: &Path| needed_by(&describe(file)?).with_context(|| file.display().to_string());
    Ok(of_file(&product.program)?.max(of_file(&product.library)?))
}

fn describe(file: &Path) -> Result<String> {
    let mut readelf = Command::new("readelf");
    readelf.args(["--wide", "--dynamic", "--version-info"]).arg(file).env("LC_ALL", "C");
    let output = readelf.output().context("cannot run readelf. Install binutils")?;
    ensure!(output.status.success(), "readelf failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Reads the lines `(NEEDED) Shared library: [libc.so.6]` and `Name: GLIBC_2.28  Flags: none`.
fn needed_by(description: &str) -> Result<Glibc> {
    let mut newest = None;
    for line in description.lines() {
        let word_after = |mark| line.split_once(mark).and_then(|(_, rest)| rest.split([' ', ']']).next());
        ensure!(
            !line.contains("(RPATH)") && !line.contains("(RUNPATH)"),
            "it looks for libraries in a folder of this machine"
        );
        if let Some(library) = word_after("Shared library: [") {
            let is_everywhere = SYSTEM_LIBRARIES.iter().any(|name| library.starts_with(name));
            ensure!(is_everywhere, "it needs {library}, which not every Linux has");
        }
        if let Some(version) = word_after("Name: GLIBC_") {
            newest = newest.max(Some(version.parse()?));
        }
    }
    newest.context("it names no version of glibc")
}

#[cfg(test)]
mod tests {
    use super::*;

    const PORTABLE: &str = "
        0x01 (NEEDED)  Shared library: [libc.so.6]
        0x10:   Name: GLIBC_2.2.5  Flags: none  Version: 2
        0x20:   Name: GLIBC_2.28  Flags: none  Version: 3
        0x30:   Name: GLIBC_2.9  Flags: none  Version: 4";

    #[test]
    fn the_newest_version_counts() {
        assert_eq!(needed_by(PORTABLE).unwrap(), Glibc { major: 2, minor: 28 });
    }

    #[test]
    fn any_other_need_is_refused() {
        let needs = [
            "0x01 (NEEDED)  Shared library: [libssl.so.3]",
            "0x1d (RUNPATH)  Library runpath: [/home/builder/lib]",
            "0x40:   Name: GLIBC_ABI_DT_RELR  Flags: none  Version: 5",
        ];
        for need in needs {
            assert!(needed_by(&format!("{PORTABLE}\n{need}")).is_err(), "{need}");
        }
        assert!(needed_by("There is no dynamic section in this file.").is_err());
    }
}
