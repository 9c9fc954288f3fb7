//! Which language other than 1C's a file is in, by its extension.

/// The name of each language, with its extensions. `gyrfalcon-symbols` has a grammar under each name.
const EXTENSIONS: &[(&str, &[&str])] = &[
    ("python", &["py", "pyi", "pyw"]),
    ("javascript", &["js", "jsx", "mjs", "cjs"]),
    ("typescript", &["ts", "mts", "cts"]),
    ("tsx", &["tsx"]),
    ("rust", &["rs"]),
];

/// The language of a path: `python` for `tools/run.PY`. A build without the grammars knows none.
pub fn language_of(path: &str) -> Option<&'static str> {
    if !cfg!(feature = "languages") {
        return None;
    }
    let (_, extension) = path.rsplit_once('.')?;
    let is_listed = |extensions: &[&str]| extensions.iter().any(|each| each.eq_ignore_ascii_case(extension));
    EXTENSIONS.iter().find(|(_, extensions)| is_listed(extensions)).map(|(name, _)| *name)
}
