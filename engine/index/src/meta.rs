//! The rows that describe the whole index: `roots` and `index_meta`.

use gyrfalcon_dump::Dump;
use gyrfalcon_schema::{index_meta, roots};
use gyrfalcon_store::{Batch, FORMAT_VERSION};

use crate::git::GitState;

pub(crate) fn rows(dump: &Dump, counts: &[(&str, u64)]) -> Batch {
    let mut rows = Batch::new(0);
    for root in &dump.roots {
        rows.push(roots::Row {
            name: &root.name,
            kind: root.kind,
            format: root.format,
            rel_path: &root.rel_path,
            version: root.version.as_deref(),
            vendor: root.vendor.as_deref(),
            purpose: root.purpose.as_deref(),
            name_prefix: root.name_prefix.as_deref(),
            base: root.base.map(|base| dump.roots[base].name.as_str()),
        });
    }
    let git = GitState::of(&dump.folder);
    let mut fact = |key: &str, value: Option<&str>| rows.push(index_meta::Row { key, value });
    fact("format_version", Some(&FORMAT_VERSION.to_string()));
    fact("program_version", Some(env!("CARGO_PKG_VERSION")));
    fact("source_path", Some(&dump.folder.to_string_lossy()));
    fact("built_at", Some(&format!("{:.0}", jiff::Timestamp::now())));
    fact("git_commit", git.commit.as_deref());
    fact("git_branch", git.branch.as_deref());
    counts.iter().for_each(|(table, count)| fact(table, Some(&count.to_string())));
    rows
}
