//! The rows that describe the whole index: `roots` and `index_meta`.

use std::path::{Path, PathBuf};

use gyrfalcon_dump::{Binaries, Root};
use gyrfalcon_git::GitState;
use gyrfalcon_schema::{SOURCE_FROM_INDEX, SOURCE_PATH, index_fact, source_folder, way_to_source};
use gyrfalcon_schema::{all_tables, calls, coverage, files, index_meta, metadata, methods, modules, roots};
use gyrfalcon_store::{Batch, BuildId, FORMAT_VERSION, Result, Snapshot, Table, Writer};
use jiff::Timestamp;

const PROGRAM_VERSION: &str = env!("CARGO_PKG_VERSION");

static COUNTED: [&Table; 6] =
    [&files::TABLE, &modules::TABLE, &methods::TABLE, &calls::TABLE, &metadata::TABLE, &coverage::TABLE];

/// A row of `index_meta`.
pub(crate) type Fact = (&'static str, Option<String>);

/// What an index says about itself.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    pub build_id: BuildId,
    pub generation: u64,
    /// Where the dump is now: see [`source_folder`].
    pub source: PathBuf,
    /// The word vectors that it was built with.
    pub dictionary: Option<PathBuf>,
    /// Which binary files it was built to read.
    pub binaries: Binaries,
    /// When it was built or last updated.
    pub updated_at: Option<Timestamp>,
    /// The repository's state at that time.
    pub git: GitState,
    /// Whether this program would have written the same rows, and so may add to them.
    pub is_this_version: bool,
}

impl About {
    pub fn of(snapshot: &Snapshot) -> Result<Self> {
        let fact = |key| index_fact(snapshot, key);
        Ok(Self {
            build_id: snapshot.build_id(),
            generation: snapshot.generation(),
            source: source_folder(snapshot)?,
            dictionary: fact("dictionary_path")?.map(PathBuf::from),
            binaries: fact("binaries")?.map_or(Binaries::IfAlone, |_| Binaries::All),
            updated_at: fact("updated_at")?.and_then(|time| time.parse().ok()),
            git: GitState { commit: fact("git_commit")?, branch: fact("git_branch")? },
            is_this_version: snapshot.format_version() == FORMAT_VERSION
                && fact("program_version")?.as_deref() == Some(PROGRAM_VERSION)
                && snapshot.has_layout(&all_tables()),
        })
    }
}

/// The rows of the main tables.
pub(crate) fn counts(writer: &Writer) -> Vec<(&'static str, u64)> {
    COUNTED.iter().map(|table| (table.name, writer.live_rows(table))).collect()
}

fn now() -> Option<String> {
    Some(format!("{:.0}", Timestamp::now()))
}

/// The facts that updates leave alone.
pub(crate) fn facts_of_build(dictionary: Option<&Path>, binaries: Binaries) -> Vec<Fact> {
    let dictionary = dictionary.and_then(|path| std::path::absolute(path).ok());
    vec![
        ("format_version", Some(FORMAT_VERSION.to_string())),
        ("program_version", Some(PROGRAM_VERSION.to_owned())),
        ("built_at", now()),
        ("dictionary_path", dictionary.map(|path| path.to_string_lossy().into_owned())),
        ("binaries", (binaries == Binaries::All).then(|| "all".to_owned())),
    ]
}

fn facts_of_place(index: &Path, folder: &Path) -> [Fact; 2] {
    [(SOURCE_PATH, Some(folder.to_string_lossy().into_owned())), (SOURCE_FROM_INDEX, way_to_source(index, folder))]
}

/// Whether the index or its dump lies elsewhere than when the index was last written.
pub(crate) fn has_moved(snapshot: &Snapshot, folder: &Path) -> Result<bool> {
    for (key, now) in facts_of_place(snapshot.path(), folder) {
        if index_fact(snapshot, key)? != now {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The facts that every update writes again.
pub(crate) fn facts(index: &Path, folder: &Path, counts: &[(&'static str, u64)]) -> Vec<Fact> {
    let git = GitState::of(folder);
    let mut facts = vec![("updated_at", now()), ("git_commit", git.commit), ("git_branch", git.branch)];
    facts.extend(facts_of_place(index, folder));
    facts.extend(counts.iter().map(|(table, count)| (*table, Some(count.to_string()))));
    facts
}

pub(crate) fn rows(all: &[Root], facts: &[Fact]) -> Batch {
    let mut rows = Batch::new(0);
    for root in all {
        rows.push(roots::Row {
            name: &root.name,
            kind: root.kind,
            format: root.format,
            rel_path: &root.rel_path,
            version: root.version.as_deref(),
            vendor: root.vendor.as_deref(),
            purpose: root.purpose.as_deref(),
            name_prefix: root.name_prefix.as_deref(),
            base: root.base.map(|base| all[base].name.as_str()),
        });
    }
    facts.iter().for_each(|(key, value)| rows.push(index_meta::Row { key, value: value.as_deref() }));
    rows
}

/// Replaces the roots and the facts of the generation that a writer extends.
pub(crate) fn rewrite(writer: &mut Writer, snapshot: &Snapshot, folder: &Path, all: &[Root]) -> Result<()> {
    let facts = facts(snapshot.path(), folder, &counts(writer));
    for (key, _) in &facts {
        let old = snapshot.table(&index_meta::TABLE)?.find(index_meta::key, *key)?;
        writer.remove(&index_meta::TABLE, &old.collect::<Result<Vec<_>>>()?);
    }
    writer.remove(&roots::TABLE, &snapshot.table(&roots::TABLE)?.scan().collect::<Result<Vec<_>>>()?);
    writer.append(&[rows(all, &facts)])
}
