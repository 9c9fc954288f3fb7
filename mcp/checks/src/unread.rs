//! The files that no check saw, or saw only in part. A passed gate says nothing about them.

use anyhow::Result;
use rusqlite::Connection;

use crate::report::printable;

const NAMED_FILES: usize = 5;
const IS_BINARY: &str =
    "rel_path LIKE '%.cf' OR rel_path LIKE '%.cfe' OR rel_path LIKE '%.epf' OR rel_path LIKE '%.erf'";

/// One sentence for each kind of gap that the index has, with the first files of that kind.
pub(crate) fn caveats(connection: &Connection) -> Result<Vec<String>> {
    let kinds = [
        (
            "Files that were not read in full, and so not checked in full",
            "issue IN ('parse_error', 'unreadable', 'too_large', 'too_deep')".to_owned(),
        ),
        ("Binary files that were not read, and so not checked", format!("issue = 'not_indexed' AND ({IS_BINARY})")),
        ("Binary files, or files in them, that hold something that is not read", "issue = 'not_decoded'".to_owned()),
        ("Modules that have no source text, and so were not checked", "issue = 'protected_module'".to_owned()),
        (
            "Places that are left out of the index, or name something that is",
            format!("issue = 'not_indexed' AND NOT ({IS_BINARY})"),
        ),
    ];
    let mut caveats = Vec::new();
    for (kind, condition) in kinds {
        let mut files =
            connection.prepare(&format!("SELECT DISTINCT +rel_path FROM coverage WHERE {condition} ORDER BY 1"))?;
        let files: Vec<String> = files.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        if !files.is_empty() {
            let named = printable(&files[..files.len().min(NAMED_FILES)].join(", "));
            let more = if files.len() > NAMED_FILES { ", …" } else { "" };
            caveats.push(format!("{kind}: {} ({named}{more}). `SELECT * FROM coverage` says why.", files.len()));
        }
    }
    Ok(caveats)
}
