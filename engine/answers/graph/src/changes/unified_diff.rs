//! Reads a unified diff, and rebuilds both versions of a file from it.

use gyrfalcon_schema::modules;
use gyrfalcon_store::{Error, Interrupt, Result, Snapshot};

use super::diff_paths;
use super::methods::{ChangedMethod, Version, compare, is_module};
use crate::place::Layout;

/// The methods that a unified diff adds, changes or removes. The index may hold either version.
pub fn methods_in_diff(snapshot: &Snapshot, diff: &str) -> Result<Vec<ChangedMethod>> {
    let layout = Layout::new(snapshot)?;
    let mut changes = Vec::new();
    for file in parse(diff)? {
        Interrupt::current().check()?;
        changes.extend(methods_in_file(snapshot, &layout, &file)?);
    }
    Ok(changes)
}

fn methods_in_file(snapshot: &Snapshot, layout: &Layout, file: &FileDiff) -> Result<Vec<ChangedMethod>> {
    let Some(any_path) = file.new_path.as_ref().or(file.old_path.as_ref()).filter(|path| is_module(path)) else {
        return Ok(Vec::new());
    };
    if file.is_binary {
        return Err(refuse(&format!("git took {any_path} for binary data. Use the `detect_changes` tool")));
    }
    let old_path = layout.rel_path(file.old_path.as_ref().unwrap_or(any_path))?;
    let new_path = layout.rel_path(any_path)?;
    let modules = snapshot.table(&modules::TABLE)?;
    let indexed = layout.module(new_path)?.or(layout.module(old_path)?);
    let indexed = indexed.map_or(Ok(None), |row| modules.long_text(row, modules::text))?;
    let [old_text, new_text] = file.versions(indexed.as_deref()).ok_or_else(|| {
        refuse(&format!(
            "the index holds neither version of {any_path}. Run `gyrfalcon update`, or pass `git diff -U1000000`"
        ))
    })?;
    let old = Version::new(layout, old_path, &old_text)?;
    let new = Version::new(layout, new_path, &new_text)?;
    let mut changes = compare(snapshot, &old, &new)?;
    if file.old_path == file.new_path {
        changes.extend(new.change_outside(&old));
    }
    Ok(changes)
}

fn refuse(cause: &str) -> Error {
    Error::refused(format!("changed_methods(): {cause}"))
}

/// One file of a diff. A path is `None` on the side where the file does not exist.
#[derive(Default)]
struct FileDiff<'d> {
    old_path: Option<String>,
    new_path: Option<String>,
    is_binary: bool,
    hunks: Vec<Hunk<'d>>,
}

/// `old` and `new` hold lines as the index counts them: git ends a line only at LF, and the index at a lone CR too.
#[derive(Default)]
struct Hunk<'d> {
    /// How many of git's lines of the old version lie before it, and in it.
    old_before: usize,
    old_count: usize,
    old: Vec<&'d str>,
    new: Vec<&'d str>,
}

fn parse(diff: &str) -> Result<Vec<FileDiff<'_>>> {
    let mut files = Vec::<FileDiff>::new();
    let mut has_header = false;
    let mut lines = diff.trim_start_matches('\u{feff}').lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(paths) = line.strip_prefix("diff --git ") {
            let path = diff_paths::of_git_header(paths);
            files.push(FileDiff { old_path: path.clone(), new_path: path, ..FileDiff::default() });
            has_header = true;
        } else if let Some(old) = line.strip_prefix("--- ")
            && let Some(new) = lines.next_if(|next| next.starts_with("+++ "))
        {
            match files.last_mut().filter(|file| has_header && (file.old_path.is_some() || file.new_path.is_some())) {
                Some(file) => {
                    file.old_path.take_if(|_| diff_paths::read(old).is_none());
                    file.new_path.take_if(|_| diff_paths::read(&new[4..]).is_none());
                }
                None => {
                    let [old_path, new_path] = diff_paths::of_file_lines(old, &new[4..]);
                    files.push(FileDiff { old_path, new_path, ..FileDiff::default() });
                }
            }
            has_header = false;
        } else if let Some(file) = files.last_mut() {
            if line.starts_with("@@") {
                file.hunks.push(Hunk::read(line, &mut lines)?);
            } else if has_header {
                file.read_header(line);
            }
        }
    }
    if files.is_empty() && !diff.trim().is_empty() {
        return Err(refuse("the text is not a unified diff. Pass the output of `git diff --no-color`"));
    }
    Ok(files)
}

impl<'d> Hunk<'d> {
    fn read(header: &str, lines: &mut impl Iterator<Item = &'d str>) -> Result<Self> {
        let range = |position: usize, sign: char| -> Option<(usize, usize)> {
            let text = header.split(' ').nth(position)?.strip_prefix(sign)?;
            let (start, count) = text.split_once(',').unwrap_or((text, "1"));
            Some((start.parse::<u32>().ok()? as usize, count.parse::<u32>().ok()? as usize))
        };
        let broken =
            || refuse(&format!("the hunk `{}` is cut or malformed. Pass the whole output of `git diff`", echo(header)));
        let ((start, old_count), (_, new_count)) = range(1, '-').zip(range(2, '+')).ok_or_else(broken)?;
        let old_before = if old_count == 0 { start } else { start.saturating_sub(1) };
        let mut hunk = Self { old_before, old_count, ..Self::default() };
        let mut left = [old_count, new_count];
        while left != [0, 0] {
            let line = lines.next().ok_or_else(broken)?;
            let sides = match line.bytes().next() {
                Some(b'-') => [true, false],
                Some(b'+') => [false, true],
                Some(b' ') | None => [true, true],
                Some(b'\\') => continue,
                Some(_) => return Err(broken()),
            };
            let text = line.get(1..).unwrap_or_default().trim_start_matches('\u{feff}');
            for ((side, left), is_in) in [&mut hunk.old, &mut hunk.new].into_iter().zip(&mut left).zip(sides) {
                if is_in {
                    *left = left.checked_sub(1).ok_or_else(broken)?;
                    side.extend(text.split('\r'));
                }
            }
        }
        Ok(hunk)
    }

    /// Finds the old or the new side of this hunk in a text, from the line `from` on. Of several matches, the one
    /// nearest to the line `expected` wins, and then the longer.
    fn locate(&self, text: &[&str], from: usize, expected: usize) -> Option<std::ops::Range<usize>> {
        let place = |side: &[&str], other: &[&str]| {
            let (drift, start) = if side.is_empty() {
                // An empty side fits anywhere, so it is put where git has it. Its distance is taken as the length of
                // the other side, which therefore wins if its text is found within that many lines.
                (other.iter().map(|line| line.trim().len()).sum(), Some(expected).filter(|&at| at <= text.len())?)
            } else {
                let starts = (from..text.len()).filter(|&at| text[at..].starts_with(side));
                starts.map(|at| (at.abs_diff(expected), at)).min()?
            };
            Some((drift, std::cmp::Reverse(side.len()), start))
        };
        let (_, length, start) = place(&self.old, &self.new).into_iter().chain(place(&self.new, &self.old)).min()?;
        Some(start..start + length.0)
    }
}

fn echo(line: &str) -> String {
    line.chars().take(60).collect()
}

impl FileDiff<'_> {
    fn read_header(&mut self, line: &str) {
        if let Some(path) = line.strip_prefix("rename from ").or(line.strip_prefix("copy from ")) {
            self.old_path = diff_paths::read(path);
        } else if let Some(path) = line.strip_prefix("rename to ").or(line.strip_prefix("copy to ")) {
            self.new_path = diff_paths::read(path);
        } else if line.starts_with("new file") {
            self.old_path = None;
        } else if line.starts_with("deleted file") {
            self.new_path = None;
        }
        self.is_binary |= line.starts_with("Binary files ") || line == "GIT binary patch";
    }

    /// The old text and the new. The indexed text fills in what lies between the hunks: it may be either version, or
    /// have some of the hunks and not others. `None` if it is something else.
    fn versions(&self, indexed: Option<&str>) -> Option<[String; 2]> {
        let fitted = |text: &str| {
            let text: Vec<&str> = text.lines().collect();
            let mut versions = [Vec::new(), Vec::new()];
            let mut copied = 0;
            let mut git_end = 0;
            for hunk in &self.hunks {
                let found = hunk.locate(&text, copied, copied + hunk.old_before.saturating_sub(git_end))?;
                for (version, side) in versions.iter_mut().zip([&hunk.old, &hunk.new]) {
                    version.extend(text[copied..found.start].iter().chain(side).copied());
                }
                copied = found.end;
                git_end = hunk.old_before + hunk.old_count;
            }
            Some(versions.map(|version| [&version[..], &text[copied..]].concat().join("\n")))
        };
        let has_one_side = self.old_path.is_none() || self.new_path.is_none();
        match self.hunks.as_slice() {
            [] if has_one_side => Some(Default::default()),
            // A hunk that begins the file is readable alone, however far it goes.
            [hunk] if hunk.old_before == 0 => {
                let alone = || [hunk.old.join("\n"), hunk.new.join("\n")];
                Some(indexed.filter(|_| !has_one_side).and_then(fitted).unwrap_or_else(alone))
            }
            _ => fitted(indexed?),
        }
    }
}
