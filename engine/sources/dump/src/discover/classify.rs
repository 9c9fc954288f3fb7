//! What the walk would make of one path, without the walk.

use std::fs;
use std::path::Path;

use gyrfalcon_schema::Format;

use super::{Walk, folder_of, may_hold_externals, normalised};
use crate::layout::is_binary;
use crate::recognise::{self, Recognised};
use crate::selection::{CONFIG, GITIGNORE, Scope, Selection};
use crate::{Root, SourceFile};

/// What a walk would make of one path.
#[derive(Debug)]
pub enum Classified {
    File(SourceFile),
    /// No file is there, or none that is indexed.
    NotIndexed,
    /// Only a new walk can tell: it is a folder, lies behind a link, or may change the roots.
    Rescan,
}

/// Classifies a path from the dump's folder, spelled as the file system does, given the roots that a walk found.
pub fn classify(folder: &Path, roots: &[Root], path: &Path) -> Classified {
    let rel_path = path.iter().map(normalised).collect::<Vec<_>>().join("/");
    let full = folder.join(path);
    // A binary is a root, and only reading it tells what lies in it.
    if folder.is_file() || rel_path.split('/').any(is_binary) {
        return Classified::Rescan;
    }
    let Ok(selection) = Selection::read(folder) else { return Classified::Rescan };
    let is_link = |path: &Path| folder.join(path).is_symlink();
    if affects_roots(&rel_path) || full.is_dir() || path.ancestors().filter(|path| *path != Path::new("")).any(is_link)
    {
        return Classified::Rescan;
    }
    let holds = |root: &Root| {
        root.rel_path == "." || rel_path.strip_prefix(&root.rel_path).is_some_and(|rest| rest.starts_with('/'))
    };
    let depth = |root: &Root| (root.format != Format::Loose, root.rel_path != ".", root.rel_path.len());
    let root = roots.iter().enumerate().filter(|(_, root)| holds(root)).max_by_key(|(_, root)| depth(root));
    let layout = root.map_or_else(|| Recognised::loose(folder).layout, |(_, root)| recognise::layout_of(folder, root));
    let Some(scope) = &scope_of(folder, path, &selection) else {
        // An excluded file of a dump has a stand-in, unless a folder above it does.
        let may_stand_in = selection.excludes(&rel_path, false) && layout.left_out(&rel_path, false).is_some();
        return if may_stand_in { Classified::Rescan } else { Classified::NotIndexed };
    };
    let walk = Walk { path: full, rel_path, layout: &layout, scope, followed: &[], depth: 0 };
    let may_be_external = walk.rel_path.ends_with(".xml") && may_hold_externals(&layout, folder_of(&walk.rel_path));
    match (walk.role(), root) {
        _ if may_be_external && !walk.rel_path.ends_with("ConfigDumpInfo.xml") => Classified::Rescan,
        (None, _) => Classified::NotIndexed,
        // The root of loose files exists only while there are any.
        (Some(_), None) => Classified::Rescan,
        (Some(_), Some((_, root))) if !walk.path.exists() => {
            if root.format == Format::Loose {
                Classified::Rescan
            } else {
                Classified::NotIndexed
            }
        }
        (Some(_), Some((root, _))) => {
            let file = walk.file(|path| fs::metadata(path)).files.pop_back();
            file.map_or(Classified::NotIndexed, |file| Classified::File(SourceFile { root, ..file }))
        }
    }
}

/// The scope that the walk has in a file's folder; `None` if the file or a folder above it is hidden or excluded.
fn scope_of<'s>(folder: &Path, path: &Path, selection: &'s Selection) -> Option<Scope<'s>> {
    let mut scope = Scope::top(selection);
    let mut at = folder.to_owned();
    let mut rel_path = String::new();
    let mut names = path.iter().peekable();
    while let Some(name) = names.next() {
        scope = scope.with_gitignore(&at, &rel_path);
        at.push(name);
        let name = normalised(name);
        let is_folder = names.peek().is_some();
        rel_path.extend([if rel_path.is_empty() { "" } else { "/" }, &name]);
        if name.starts_with(['.', '/', '\\']) || selection.excludes(&rel_path, is_folder) {
            return None;
        }
        if is_folder {
            scope = scope.enter(&rel_path);
        }
    }
    Some(scope)
}

/// Whether a file's name alone shows that it takes part in making a root. [`classify`] knows the other cases.
pub fn affects_roots(rel_path: &str) -> bool {
    let mut names = rel_path.rsplit('/');
    let name = names.next().unwrap_or_default();
    matches!(name, "Configuration.xml" | "Configuration.mdo" | "PROJECT.PMF" | ".project" | GITIGNORE)
        || rel_path == CONFIG
        || name.ends_with(".mdo") && names.nth(1).is_some_and(|folder| recognise::external_kind(folder).is_some())
}
