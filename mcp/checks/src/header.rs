//! The `-- key: value` lines that begin a check's file.

const KEYS: [&str; 10] =
    ["id", "severity", "standard", "peers", "needs", "means", "description", "fix", "means-ru", "fix-ru"];

/// The lines of all the comments before a file's first statement, whether `--` or `/* */`.
fn leading_comments(text: &str) -> Vec<&str> {
    let mut comments = Vec::new();
    let mut rest = text.trim_start();
    loop {
        if let Some((block, after)) = rest.strip_prefix("/*").and_then(|rest| rest.split_once("*/")) {
            comments.extend(block.lines().map(|line| line.trim_start().strip_prefix('*').unwrap_or(line)));
            rest = after.trim_start();
        } else if let Some(comment) = rest.strip_prefix("--") {
            let (line, after) = comment.split_once('\n').unwrap_or((comment, ""));
            comments.push(line);
            rest = after.trim_start();
        } else {
            return comments;
        }
    }
}

/// The pairs in the comments that begin a file. An indented line goes on with the pair on the line before.
pub(crate) fn header(text: &str) -> Vec<(String, String)> {
    let mut pairs = Vec::<(String, String)>::new();
    for line in leading_comments(text) {
        let is_key = |key: &str| KEYS.contains(&key);
        let pair = line.split_once([':', '=']).map(|(key, value)| (key.trim().to_ascii_lowercase(), value.trim()));
        match (pair, pairs.last_mut()) {
            (Some((key, value)), _) if is_key(&key) => {
                let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                pairs.push((key, unquoted.unwrap_or(value).to_owned()));
            }
            (_, Some((_, value))) if line.starts_with("  ") && !line.trim().is_empty() => {
                value.extend([" ", line.trim()])
            }
            _ => {}
        }
    }
    pairs
}

/// A built-in check's file without some keys of its header.
pub(crate) fn without_keys(text: &str, keys: [&str; 2]) -> String {
    let mut is_dropped = false;
    let is_kept = |line: &&str| {
        let key = line.strip_prefix("-- ").and_then(|rest| rest.split_once(':')).map(|(key, _)| key);
        is_dropped = key.is_some_and(|key| keys.contains(&key)) || is_dropped && line.starts_with("--  ");
        !is_dropped
    };
    text.split_inclusive('\n').filter(is_kept).collect()
}
