//! Walks a folder, on all cores, for roots and the files worth reading.

mod binaries;
mod classify;

use std::collections::LinkedList;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use gyrfalcon_schema::{Format, Issue};
use rayon::prelude::*;

use crate::file_name::normalised;
use crate::layout::{Layout, Role, unplaced};
use crate::recognise::{self, Recognised};
use crate::relate::relate;
use crate::root::Root;
use crate::selection::{CONFIG, GITIGNORE, Scope, Selection, is_dependency_folder};
use crate::{Gap, Kind, SourceFile};
pub use binaries::Binaries;
pub use classify::{Classified, affects_roots, classify};

const MAX_FOLDER_DEPTH: usize = 128;

/// Everything that was found under a folder.
pub struct Dump {
    /// The folder, or the binary that was named in place of one, as an absolute path.
    pub folder: PathBuf,
    /// In the order of their paths.
    pub roots: Vec<Root>,
    /// In the order of their paths.
    pub files: Vec<SourceFile>,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DiscoverError {
    #[error("cannot read the folder {path}: {cause}. Pass the folder that holds the dump")]
    Folder { path: PathBuf, cause: io::Error },
    #[error(
        "{0} holds no 1C dump: there is no Configuration.xml, Configuration.mdo or source file in or below it, \
         outside what .gitignore, {CONFIG} and the rule on build folders leave out. \
         In Designer, use Configuration > Dump configuration to files, and pass that folder"
    )]
    Empty(PathBuf),
    #[error("cannot use {path}: {cause}. Correct the file; `include` and `exclude` are lists of globs")]
    Config { path: PathBuf, cause: String },
    #[error("cannot read {path}: {cause}")]
    Binary { path: PathBuf, cause: String },
    #[error("{0} is a file, but no .cf, .cfe, .epf or .erf. Pass one of those, or the folder that holds a dump")]
    File(PathBuf),
}

/// Finds what a folder holds, or one binary.
pub fn discover(folder: &Path) -> Result<Dump, DiscoverError> {
    discover_with(folder, Binaries::default())
}

/// Like [`discover`], with a choice of the binaries to read.
pub fn discover_with(folder: &Path, binaries: Binaries) -> Result<Dump, DiscoverError> {
    if folder.is_file() {
        return binaries::named(folder);
    }
    let failed = |cause| DiscoverError::Folder { path: folder.to_owned(), cause };
    let real = fs::canonicalize(folder).map_err(failed)?;
    fs::read_dir(folder).map_err(failed)?;
    let top = std::path::absolute(folder).map_err(failed)?;
    let loose = Recognised::loose(&real);
    let followed = std::slice::from_ref(&real);
    let selection = Selection::read(&top).map_err(|cause| DiscoverError::Config { path: top.join(CONFIG), cause })?;
    let layout = &loose.layout;
    let scope = &Scope::top(&selection);
    let mut found = Walk { path: top.clone(), rel_path: String::new(), layout, scope, followed, depth: 0 }.run();
    if !found.files.is_empty() {
        found.close(loose);
    }
    if binaries == Binaries::All || found.has_only_gaps() {
        binaries::expand(&mut found.roots);
    }
    if found.has_only_gaps() {
        return Err(binaries::first_failure(&found.roots).unwrap_or_else(|| DiscoverError::Empty(folder.to_owned())));
    }
    found.roots.sort_by(|(a, _), (b, _)| (&a.root.rel_path, &a.root.name).cmp(&(&b.root.rel_path, &b.root.name)));
    let mut recognised = Vec::new();
    let mut files = Vec::new();
    for (root, mut own) in found.roots {
        own.iter_mut().for_each(|file| file.root = recognised.len());
        // The longer list stays where it is.
        if own.len() > files.len() {
            std::mem::swap(&mut files, &mut own);
        }
        files.append(&mut own);
        recognised.push(root);
    }
    files.extend(extensions_beside(&real));
    files.extend(selection.summary().map(|detail| left_out(top.join(CONFIG), CONFIG.to_owned(), &detail)));
    files.par_sort_unstable_by(|a, b| (&a.rel_path, &a.path).cmp(&(&b.rel_path, &b.path)));
    Ok(Dump { folder: top, roots: relate(recognised), files })
}

/// In nanoseconds since 1970.
fn modified(file: &fs::Metadata) -> u64 {
    let since = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    since.map_or(0, |since| since.as_nanos() as u64)
}

/// Extensions are often kept next to the configuration's folder, where a user may think that they are indexed.
fn extensions_beside(top: &Path) -> Vec<SourceFile> {
    let beside = |name: &str| {
        let path = top.parent()?.join(name);
        let detail =
            "the extensions in this folder lie outside the indexed one; index the parent folder to include them";
        let is_left_out = path != top && recognise::holds_root(&path, 2);
        is_left_out.then(|| left_out(path, format!("../{name}"), detail))
    };
    if recognise::holds_root(top, 0) { ["cfe", "ext"].into_iter().filter_map(beside).collect() } else { Vec::new() }
}

fn left_out(path: PathBuf, rel_path: String, detail: &str) -> SourceFile {
    SourceFile { path, rel_path, root: 0, role: Role::Gap(Gap::new(Issue::NotIndexed, detail)), size: 0, modified: 0 }
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir())
}

fn folder_of(rel_path: &str) -> &str {
    rel_path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Whether a folder is one of a dump's own. Nothing but `exclude` keeps the dump's files there out of the index.
fn is_dump_folder(layout: &Layout, folder: &str) -> bool {
    let first = layout.inside(folder).unwrap_or_default().split('/').next().unwrap_or_default();
    layout.format != Format::Loose && (matches!(first, "" | "Configuration") || !may_hold_externals(layout, folder))
}

/// Whether a folder is no part of its root's own layout, so that its XML files may be external processors.
fn may_hold_externals(layout: &Layout, folder: &str) -> bool {
    let first = layout.inside(folder).unwrap_or_default().split('/').next().unwrap_or_default();
    let is_own = match first {
        "" => layout.format == Format::Flat,
        _ if layout.format == Format::Flat => Kind::named(first).is_some(),
        _ => first == "Ext" || Kind::of_collection(first).is_some() && recognise::external_kind(first).is_none(),
    };
    !is_own || layout.format == Format::Loose
}

#[derive(Default)]
struct Found {
    /// Files of the root that the walk is in, if any. A list is handed up through the folders without being copied.
    files: LinkedList<SourceFile>,
    roots: Vec<(Recognised, Vec<SourceFile>)>,
}

impl Found {
    fn file(file: SourceFile) -> Self {
        Self { files: [file].into(), roots: Vec::new() }
    }

    fn has_only_gaps(&self) -> bool {
        self.roots.iter().flat_map(|(_, files)| files).all(|file| matches!(file.role, Role::Gap(_) | Role::LeftOut(_)))
    }

    /// Makes the files found so far those of a root.
    fn close(&mut self, root: Recognised) {
        self.roots.push((root, std::mem::take(&mut self.files).into_iter().collect()));
    }

    fn merge(mut self, mut other: Self) -> Self {
        self.files.append(&mut other.files);
        self.roots.extend(other.roots);
        self
    }
}

/// One path of the walk.
struct Walk<'a> {
    path: PathBuf,
    rel_path: String,
    /// The layout of the root that the walk is in.
    layout: &'a Layout,
    /// The ignore rules in force in the folder itself, or in the file's folder.
    scope: &'a Scope<'a>,
    /// The real paths of the top folder and of each link that led here.
    followed: &'a [PathBuf],
    depth: usize,
}

impl Walk<'_> {
    fn run(&self) -> Found {
        if self.depth > MAX_FOLDER_DEPTH {
            return self.gap(
                Issue::TooDeep,
                format!("folders are nested over {MAX_FOLDER_DEPTH} deep, and this one is not read"),
            );
        }
        let entries = match fs::read_dir(&self.path).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Ok(entries) => entries,
            Err(cause) => return self.gap(Issue::Unreadable, format!("the folder cannot be read: {cause}")),
        };
        let mut entries: Vec<_> = entries.into_iter().map(|entry| (normalised(&entry.file_name()), entry)).collect();
        let has_rules = entries.iter().any(|(name, _)| name == GITIGNORE);
        let scope = &if has_rules { self.scope.with_gitignore(&self.path, &self.rel_path) } else { self.scope.clone() };
        entries.retain(|(name, _)| !name.starts_with('.'));
        let excluded: Vec<_> = entries.extract_if(.., |(name, entry)| self.excludes(name, entry)).collect();
        let names = entries.iter().map(|(name, _)| name.as_str());
        let own_root = recognise::root_in(&self.path, &self.rel_path, names, self.layout);
        let layout = own_root.as_ref().map_or(self.layout, |root| &root.layout);
        let externals = if may_hold_externals(layout, &self.rel_path) {
            self.externals(&mut entries, scope)
        } else {
            Found::default()
        };
        let visit = |(name, entry): (String, DirEntry)| self.visit(&name, &entry, layout, scope);
        let mut found = if entries.len() < 8 {
            entries.into_iter().map(visit).fold(externals, Found::merge)
        } else {
            entries.into_par_iter().map(visit).reduce(Found::default, Found::merge).merge(externals)
        };
        found.files.extend(excluded.iter().filter_map(|(name, entry)| self.stand_in(name, entry, layout)));
        if let Some(root) = own_root {
            found.close(root);
        }
        found
    }

    /// Takes each external processor's descriptor and folder out of the entries, and walks them as a root.
    fn externals(&self, entries: &mut Vec<(String, DirEntry)>, scope: &Scope) -> Found {
        let recognise = |(name, entry): &(String, DirEntry)| {
            let stem = name.strip_suffix(".xml")?;
            Some((stem.to_owned(), Recognised::external(&entry.path(), &self.below(stem))?))
        };
        let mut all = Found::default();
        for (stem, root) in entries.iter().filter_map(recognise).collect::<Vec<_>>() {
            let own = entries.extract_if(.., |(name, _)| *name == stem || name.strip_suffix(".xml") == Some(&stem));
            let mut found = own
                .map(|(name, entry)| self.visit(&name, &entry, &root.layout, scope))
                .fold(Found::default(), Found::merge);
            found.close(root);
            all.roots.extend(found.roots);
        }
        all
    }

    fn below(&self, name: &str) -> String {
        if self.rel_path.is_empty() { name.to_owned() } else { [&self.rel_path, "/", name].concat() }
    }

    fn excludes(&self, name: &str, entry: &DirEntry) -> bool {
        self.scope.selection.has_excludes() && self.scope.selection.excludes(&self.below(name), is_folder(entry))
    }

    /// Makes a stand-in for an excluded path, so that a use of its object is not reported as a use of a missing one.
    fn stand_in(&self, name: &str, entry: &DirEntry, layout: &Layout) -> Option<SourceFile> {
        let rel_path = self.below(name);
        let role =
            Role::LeftOut(layout.left_out(&rel_path, is_folder(entry)).filter(|_| layout.format != Format::Loose)?);
        Some(SourceFile { path: entry.path(), rel_path, root: 0, role, size: 0, modified: 0 })
    }

    fn visit(&self, name: &str, entry: &DirEntry, layout: &Layout, scope: &Scope) -> Found {
        let path = entry.path();
        let rel_path = self.below(name);
        let below = Walk { path, rel_path, layout, scope, followed: self.followed, depth: self.depth + 1 };
        match entry.file_type() {
            Ok(kind) if kind.is_dir() => below.enter(|walk| walk.run()),
            Ok(kind) if kind.is_symlink() && below.path.is_dir() => below.enter(|walk| walk.follow()),
            Ok(kind) if kind.is_symlink() => below.file(|path| fs::metadata(path)),
            _ => below.file(|_| entry.metadata()),
        }
    }

    /// Walks a folder unless it is ignored. If the ignored folder holds a dump, that is reported as a gap.
    fn enter(self, walk: impl FnOnce(Walk) -> Found) -> Found {
        let scope = &self.scope.enter(&self.rel_path);
        let name = self.rel_path.rsplit('/').next().unwrap_or_default();
        if !scope.is_closed(&self.rel_path) || is_dump_folder(self.layout, &self.rel_path) {
            walk(Walk { scope, ..self })
        } else if !is_dependency_folder(name) && recognise::holds_root(&self.path, 2) {
            let detail =
                format!("it holds a dump, but is ignored or a build folder; name it under `include` in {CONFIG}");
            self.gap(Issue::NotIndexed, detail)
        } else {
            Found::default()
        }
    }

    /// Follows a link to a folder, unless that would go round in a circle or read files twice.
    fn follow(self) -> Found {
        let Ok(real) = fs::canonicalize(&self.path) else {
            return self.gap(Issue::Unreadable, "the link cannot be followed");
        };
        if self.followed.iter().any(|seen| real.starts_with(seen) || seen.starts_with(&real)) {
            return self.gap(
                Issue::NotIndexed,
                "the link leads into or above a folder that is already indexed, and is not followed",
            );
        }
        Walk { followed: &[self.followed, &[real]].concat(), ..self }.run()
    }

    /// The file's role, if it is indexed.
    fn role(&self) -> Option<Role> {
        let placed = self.layout.placed(&self.rel_path);
        if placed.is_some() && is_dump_folder(self.layout, folder_of(&self.rel_path)) {
            return placed;
        }
        let role = placed.or_else(|| unplaced(&self.rel_path));
        role.filter(|role| self.scope.takes(&self.rel_path, *role == Role::Source))
    }

    fn file(self, stat: impl FnOnce(&Path) -> io::Result<fs::Metadata>) -> Found {
        let Some(role) = self.role() else { return Found::default() };
        match stat(&self.path) {
            Ok(file) if file.is_file() => {
                let Self { path, rel_path, .. } = self;
                Found::file(SourceFile { path, rel_path, root: 0, role, size: file.len(), modified: modified(&file) })
            }
            Ok(_) => self.gap(Issue::Unreadable, "it is not a regular file"),
            Err(cause) => self.gap(Issue::Unreadable, format!("the file cannot be read: {cause}")),
        }
    }

    fn gap(&self, issue: Issue, detail: impl ToString) -> Found {
        let role = Role::Gap(Gap::new(issue, detail));
        let (path, rel_path) = (self.path.clone(), self.rel_path.clone());
        Found::file(SourceFile { path, rel_path, root: 0, role, size: 0, modified: 0 })
    }
}
