//! The last line of a file that is wholly ours: the version that wrote it, and a hash of the rest.

use anyhow::{Result, ensure};
use xxhash_rust::xxh3::xxh3_64;

use crate::change::Edit;

const MARK: &str = "gyrfalcon-stamp";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What opens and closes a comment.
pub type Comment = (&'static str, &'static str);

struct Stamp<'t> {
    version: &'t str,
    hash: &'t str,
    is_edited: bool,
}

impl<'t> Stamp<'t> {
    fn of(text: &'t str) -> Option<Self> {
        let line = text.lines().rfind(|line| line.contains(MARK))?;
        let mut words = line.split_whitespace().skip(2);
        let version = words.next()?;
        let written = words.next()?;
        Some(Self { version, hash: written, is_edited: hash(&text.replacen(line, "", 1)) != written })
    }
}

/// Line ends, and blank lines at the end, are an editor's doing and not the user's.
fn hash(body: &str) -> String {
    format!("{:016x}", xxh3_64(body.replace("\r\n", "\n").trim_end().as_bytes()))
}

/// Writes a body with its stamp, or removes the file if there is no body. A file that the user has edited needs `force`.
pub fn replace(old: Option<&str>, body: Option<String>, (open, close): Comment, force: bool) -> Result<Edit> {
    let backs_up = old.is_some_and(|old| Stamp::of(old).is_none_or(|stamp| stamp.is_edited));
    ensure!(!backs_up || force, "it was edited, or is not ours; --force overrides that and keeps a backup");
    Ok(match (old, body) {
        (None, None) => Edit::Keep,
        (Some(_), None) => Edit::Remove { backs_up },
        (Some(old), Some(body)) if !backs_up && !is_outdated(old, Some(&body)) => Edit::Keep,
        (_, Some(body)) => {
            let text = format!("{}\n\n{open} {MARK} {VERSION} {}{close}\n", body.trim_end(), hash(&body));
            Edit::Write { text, backs_up }
        }
    })
}

/// Whether a stamped file was written by another version, or with a body other than this one. Later edits do not count.
pub fn is_outdated(text: &str, body: Option<&str>) -> bool {
    Stamp::of(text).is_some_and(|stamp| stamp.version != VERSION || body.is_some_and(|body| hash(body) != stamp.hash))
}
