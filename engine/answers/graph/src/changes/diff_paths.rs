//! The paths in a diff's headers. Their prefixes are `a/` and `b/` only by default, so a path is what both sides share.

/// How many spaces of a `diff --git` line are tried as the gap between its two paths.
const MOST_SPACES: usize = 256;

/// The path in `OLD NEW`, the rest of a `diff --git` line. For a renamed file it is wrong, and later lines say so.
pub fn of_git_header(both: &str) -> Option<String> {
    let gaps = both.match_indices(' ').take(MOST_SPACES);
    gaps.filter_map(|(at, _)| shared_end(&read(&both[..at])?, &read(&both[at + 1..])?)).max_by_key(String::len)
}

/// The paths in a `---` and a `+++` line, when no `diff --git` line has given them.
pub fn of_file_lines(old: &str, new: &str) -> [Option<String>; 2] {
    let [old, new] = [old, new].map(read);
    if let Some(shared) = old.as_ref().zip(new.as_ref()).and_then(|(old, new)| shared_end(old, new)) {
        return [Some(shared.clone()), Some(shared)];
    }
    let without = |path: Option<String>, prefix| path.map(|path| path.strip_prefix(prefix).unwrap_or(&path).to_owned());
    [without(old, "a/"), without(new, "b/")]
}

/// A path as it is written, prefix and all; `None` for the side on which there is no file.
pub fn read(text: &str) -> Option<String> {
    let text = text.split('\t').next().unwrap_or_default();
    let path = text.strip_prefix('"').map_or_else(|| text.to_owned(), unquote);
    (path != "/dev/null").then_some(path)
}

/// The folders and the file name that two paths end with.
fn shared_end(old: &str, new: &str) -> Option<String> {
    let pairs = old.rsplit('/').zip(new.rsplit('/'));
    let mut names: Vec<&str> = pairs.take_while(|(old, new)| old == new).map(|(name, _)| name).collect();
    names.reverse();
    (!names.is_empty()).then(|| names.join("/"))
}

/// Git writes a path with unusual bytes, Cyrillic by default, as a C string.
fn unquote(quoted: &str) -> String {
    let mut bytes = Vec::new();
    let mut rest = quoted.as_bytes();
    loop {
        let (byte, length) = match *rest {
            [] | [b'"', ..] => return String::from_utf8_lossy(&bytes).into_owned(),
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => ((a & 7) << 6 | (b & 7) << 3 | c & 7, 4),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', byte, ..] => (byte, 2),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
