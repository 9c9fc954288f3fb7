//! Writing merged modules into a folder of their own.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gyrfalcon_index::About;
use gyrfalcon_store::Snapshot;
use gyrfalcon_text::encode_like;

use super::attached::Comparison;

/// A text saved as Designer saves modules, for when our own file cannot be read.
const DESIGNER_STYLE: &[u8] = b"\xef\xbb\xbf\r\n";

/// The files by which a folder is known to be a dump.
const DUMP_MARKS: [&str; 3] = ["Configuration.xml", "ConfigDumpInfo.xml", "DT-INF"];

/// Writes every module that holds edits of ours, under its path in our dump. Returns how many there are.
pub fn write_merged(comparison: &Comparison, folder: &Path) -> Result<usize> {
    let mut sources = Vec::new();
    for (_, db) in comparison.indexes.sides() {
        sources.push(About::of(&Snapshot::open(db)?)?.source);
    }
    check_outside_dumps(folder, &sources)?;
    let our_source = sources.last().context("no index is compared")?;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;

    let mut count = 0;
    let mut statement = comparison.connection.prepare("SELECT rel_path, text FROM merged_modules")?;
    for module in statement.query_map([], |row| row.try_into())? {
        let (rel_path, text): (String, String) = module?;
        let is_plain = Path::new(&rel_path).components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(is_plain, "the index has the path {rel_path}, which leaves its folder. Build the index again");
        // An ordinary form keeps its module inside a container, so the text is written beside that name.
        let is_text_file = rel_path.to_lowercase().ends_with(".bsl");
        let path = folder.join(if is_text_file { rel_path.clone() } else { format!("{rel_path}.bsl") });
        let original = is_text_file.then(|| gyrfalcon_dump::read_file(&our_source.join(&rel_path)).ok()).flatten();
        let bytes = encode_like(original.as_deref().unwrap_or(DESIGNER_STYLE), &text);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
        count += 1;
    }
    Ok(count)
}

fn check_outside_dumps(folder: &Path, sources: &[PathBuf]) -> Result<()> {
    let absolute = std::path::absolute(folder)?;
    let existing = absolute.ancestors().find_map(|ancestor| ancestor.canonicalize().ok()).unwrap_or_default();
    let is_indexed =
        sources.iter().filter_map(|source| source.canonicalize().ok()).any(|dump| existing.starts_with(dump));
    let is_dump = existing.ancestors().any(|ancestor| DUMP_MARKS.iter().any(|mark| ancestor.join(mark).exists()));
    ensure!(
        !is_indexed && !is_dump,
        "{} is inside a dump, and gyrfalcon never writes into one. Give --merged a folder outside it",
        folder.display()
    );
    ensure!(
        !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()),
        "{} is not empty, and may hold conflicts that you have resolved. Give --merged a new folder",
        folder.display()
    );
    Ok(())
}
