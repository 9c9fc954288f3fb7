//! The three-way merge of lines, which is diffy's.

use diffy::{ConflictStyle, MergeOptions};

/// diffy reports conflicts only as marked text. Marks this long are not mistaken for lines of the module.
const MARK_LENGTH: usize = 97;

/// One thing in each of the three versions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Versions<T> {
    /// The vendor's version that ours began as.
    pub old: T,
    /// The vendor's next version.
    pub new: T,
    /// Our version.
    pub ours: T,
}

impl<T> Versions<T> {
    /// Applies a function to each version.
    pub fn map<'a, U>(&'a self, mut each: impl FnMut(&'a T) -> U) -> Versions<U> {
        Versions { old: each(&self.old), new: each(&self.new), ours: each(&self.ours) }
    }
}

impl Versions<String> {
    /// The three texts between git's conflict marks.
    pub(crate) fn marked(&self) -> String {
        format!("<<<<<<< ours\n{}||||||| old\n{}=======\n{}>>>>>>> new\n", self.ours, self.old, self.new)
    }
}

/// A stretch of merged text.
pub(crate) enum Hunk {
    Clean(String),
    Conflict(Versions<String>),
}

/// Each text must be empty or end with a line end.
pub(crate) fn merge_lines(texts: Versions<&str>) -> Vec<Hunk> {
    let mut options = MergeOptions::new();
    options.set_conflict_style(ConflictStyle::Diff3).set_conflict_marker_length(MARK_LENGTH);
    match options.merge(texts.old, texts.ours, texts.new) {
        Ok(clean) => vec![Hunk::Clean(clean)],
        Err(marked) => read_marks(&marked),
    }
}

fn read_marks(marked: &str) -> Vec<Hunk> {
    let mut hunks = Vec::new();
    let mut conflict = Versions::<String>::default();
    let mut since_mark = String::new();
    for line in marked.split_inclusive('\n') {
        match mark_of(line) {
            Some(b'<') => hunks.push(Hunk::Clean(std::mem::take(&mut since_mark))),
            Some(b'|') => conflict.ours = std::mem::take(&mut since_mark),
            Some(b'=') => conflict.old = std::mem::take(&mut since_mark),
            Some(b'>') => {
                conflict.new = std::mem::take(&mut since_mark);
                hunks.push(Hunk::Conflict(std::mem::take(&mut conflict)));
            }
            _ => since_mark.push_str(line),
        }
    }
    hunks.push(Hunk::Clean(since_mark));
    hunks
}

/// The character that a line repeats for exactly the length of a mark.
fn mark_of(line: &str) -> Option<u8> {
    let first = line.bytes().next()?;
    (line.bytes().take_while(|&byte| byte == first).count() == MARK_LENGTH).then_some(first)
}

/// The merged text, or as the error, the text with its conflicts marked.
pub(crate) fn merge_text(texts: Versions<&str>) -> Result<String, String> {
    let mut text = String::new();
    let mut is_clean = true;
    for hunk in merge_lines(texts) {
        match hunk {
            Hunk::Clean(lines) => text.push_str(&lines),
            Hunk::Conflict(conflict) => {
                text.push_str(&conflict.marked());
                is_clean = false;
            }
        }
    }
    if is_clean { Ok(text) } else { Err(text) }
}

pub(crate) fn with_last_line_end(text: &str) -> String {
    if text.is_empty() || text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") }
}
