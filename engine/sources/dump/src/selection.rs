//! Which paths are left out: by `.gyrfalcon/config.toml`, by `.gitignore` files, and as build or dependency folders.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use serde::de::IgnoredAny;
use unicode_normalization::UnicodeNormalization;

pub(crate) const CONFIG: &str = ".gyrfalcon/config.toml";
pub(crate) const GITIGNORE: &str = ".gitignore";
const MAX_RULES_BYTES: u64 = 1 << 20;
const BUILD_FOLDERS: [&str; 4] = ["build", "dist", "target", "__pycache__"];
const DEPENDENCY_FOLDERS: [&str; 5] = ["node_modules", "bower_components", "oscript_modules", "site-packages", "venv"];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Config {
    include: Vec<String>,
    exclude: Vec<String>,
    // The checks read these two.
    #[serde(rename = "severity")]
    _severity: IgnoredAny,
    #[serde(rename = "ours")]
    _ours: IgnoredAny,
}

/// The user's own choice of paths.
pub(crate) struct Selection {
    config: Config,
    include: Gitignore,
    exclude: Gitignore,
}

impl Selection {
    /// Reads the configuration file of the indexed folder, if it has one.
    pub fn read(folder: &Path) -> Result<Self, String> {
        let text = rules_text(&folder.join(CONFIG))?;
        let mut config: Config = toml::from_str(&text).map_err(|cause| cause.to_string().trim_end().to_owned())?;
        for glob in config.include.iter_mut().chain(&mut config.exclude) {
            *glob = glob.replace('\\', "/");
            *glob = glob.strip_prefix("./").map_or_else(|| glob.clone(), |rest| format!("/{rest}"));
        }
        let compile = |globs: &[String]| {
            let mut builder = GitignoreBuilder::new(".");
            builder.allow_unclosed_class(false);
            globs.iter().try_for_each(|glob| builder.add_line(None, glob).map(drop))?;
            builder.build()
        };
        let [include, exclude] =
            [&config.include, &config.exclude].map(|globs| compile(globs).map_err(|e| e.to_string()));
        Ok(Self { include: include?, exclude: exclude?, config })
    }

    /// What the choice leaves out, in words; `None` if there is no choice.
    pub fn summary(&self) -> Option<String> {
        let Config { include, exclude, .. } = &self.config;
        let parts = [("paths that match", exclude), ("files of other languages that do not match", include)];
        let parts = parts.iter().filter(|(_, globs)| !globs.is_empty());
        let parts: Vec<_> = parts.map(|(what, globs)| format!("{what} {}", globs.join(" or "))).collect();
        (!parts.is_empty()).then(|| format!("these are left out: {}", parts.join("; ")))
    }

    /// Tests one path alone: the folders above it are tested on the way down.
    pub fn excludes(&self, rel_path: &str, is_folder: bool) -> bool {
        self.exclude.matched(rel_path, is_folder).is_ignore()
    }

    pub fn has_excludes(&self) -> bool {
        !self.exclude.is_empty()
    }

    fn includes(&self, rel_path: &str) -> bool {
        self.include.matched_path_or_any_parents(rel_path, false).is_ignore()
    }

    /// For each `include` glob that spells a folder's path out, what it has after that path.
    fn after<'s>(&'s self, folder: &'s str) -> impl Iterator<Item = &'s str> {
        let rests =
            self.config.include.iter().filter_map(move |glob| glob.trim_start_matches('/').strip_prefix(folder));
        rests.filter(|rest| rest.is_empty() || rest.starts_with('/')).map(|rest| rest.trim_start_matches('/'))
    }
}

/// A missing file has no rules.
fn rules_text(path: &Path) -> Result<String, String> {
    match path.metadata() {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(String::new()),
        Ok(file) if !file.is_file() || file.len() > MAX_RULES_BYTES => Err("it is not a file of up to 1 MiB".into()),
        _ => {
            let bytes = std::fs::read(path).map_err(|cause| cause.to_string())?;
            Ok(gyrfalcon_text::decode(&bytes).map_err(|cause| cause.to_string())?.nfc().collect())
        }
    }
}

/// The rules of one `.gitignore`, and of those above it.
struct Rules {
    /// The length of its folder's path with the slash.
    prefix: usize,
    own: Gitignore,
    outer: Option<Arc<Rules>>,
}

/// What is in force in one folder.
#[derive(Clone)]
pub(crate) struct Scope<'s> {
    pub selection: &'s Selection,
    rules: Option<Arc<Rules>>,
    /// Whether the folder, or one above it, is ignored.
    is_ignored: bool,
}

impl<'s> Scope<'s> {
    /// The indexed folder itself is never ignored, whatever the folders above it say.
    pub fn top(selection: &'s Selection) -> Self {
        Self { selection, rules: None, is_ignored: false }
    }

    /// Adds the `.gitignore` of this scope's folder. As in git, a line or a file that cannot be read ignores nothing.
    pub fn with_gitignore(&self, folder: &Path, rel_path: &str) -> Self {
        let text = rules_text(&folder.join(GITIGNORE)).unwrap_or_default();
        let mut builder = GitignoreBuilder::new(".");
        if text.is_empty() {
            return self.clone();
        }
        for line in text.lines() {
            builder.add_line(None, line).ok();
        }
        let prefix = rel_path.len() + usize::from(!rel_path.is_empty());
        let rules = builder.build().ok().map(|own| Arc::new(Rules { prefix, own, outer: self.rules.clone() }));
        Self { rules: rules.or_else(|| self.rules.clone()), ..*self }
    }

    /// The scope of a folder in this one.
    pub fn enter(&self, rel_path: &str) -> Self {
        let name = rel_path.rsplit('/').next().unwrap_or_default();
        let is_usual = || BUILD_FOLDERS.contains(&name) || is_dependency_folder(name);
        let is_ignored = self.is_ignored || self.git_ignores(rel_path, true).unwrap_or_else(is_usual);
        let ends_spelling = |rest: &str| {
            rest.split('/').next().is_none_or(|next| next.is_empty() || next.contains(['*', '?', '[', '{']))
        };
        Self { is_ignored: is_ignored && !self.selection.after(rel_path).any(ends_spelling), ..self.clone() }
    }

    /// Whether nothing in this scope's folder is wanted, a dump's own files aside.
    pub fn is_closed(&self, rel_path: &str) -> bool {
        self.is_ignored && self.selection.after(rel_path).next().is_none()
    }

    /// Whether a file of this scope's folder, which is no part of a dump, is wanted.
    pub fn takes(&self, rel_path: &str, is_other_language: bool) -> bool {
        let is_narrowed = is_other_language && !self.selection.include.is_empty();
        let is_ignored = || self.is_ignored || self.git_ignores(rel_path, false) == Some(true);
        self.selection.includes(rel_path) || !is_narrowed && !is_ignored()
    }

    /// Whether a path is ignored, as decided by the nearest `.gitignore` that has a rule for it.
    fn git_ignores(&self, rel_path: &str, is_folder: bool) -> Option<bool> {
        let outward = std::iter::successors(self.rules.as_deref(), |rules| rules.outer.as_deref());
        let mut verdicts =
            outward.filter_map(|rules| Some(rules.own.matched(rel_path.get(rules.prefix..)?, is_folder)));
        verdicts.find(|verdict| !verdict.is_none()).map(|verdict| verdict.is_ignore())
    }
}

pub(crate) fn is_dependency_folder(name: &str) -> bool {
    DEPENDENCY_FOLDERS.contains(&name)
}
