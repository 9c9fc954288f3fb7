//! Walks a folder, on all cores, for roots and the files worth reading.

use std::ffi::OsStr;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use gyrfalcon_schema::{Format, Issue};
use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::layout::{Layout, Role};
use crate::recognise::{self, Recognised};
use crate::root::{self, Root};
use crate::{Gap, Kind, SourceFile};

const MAX_FOLDER_DEPTH: usize = 128;

/// Everything that was found under a folder.
pub struct Dump {
    /// The folder, as an absolute path.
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
        "{0} holds no 1C dump: there is no Configuration.xml, Configuration.mdo or .bsl file in or below it. \
         In Designer, use Configuration > Dump configuration to files, and pass that folder"
    )]
    Empty(PathBuf),
}

pub(crate) fn normalised(name: &OsStr) -> String {
    let name = name.to_string_lossy();
    // Nothing below U+0300 or in the Russian alphabet combines, which spares nearly every name the tables.
    let is_plain = name.chars().all(|c| c < '\u{300}' || ('\u{400}'..='\u{45f}').contains(&c));
    if is_plain || is_nfc(&name) { name.into_owned() } else { name.nfc().collect() }
}

pub fn discover(folder: &Path) -> Result<Dump, DiscoverError> {
    let failed = |cause| DiscoverError::Folder { path: folder.to_owned(), cause };
    let real = fs::canonicalize(folder).map_err(failed)?;
    fs::read_dir(folder).map_err(failed)?;
    let top = std::path::absolute(folder).map_err(failed)?;
    let loose = Recognised::loose(&real);
    let followed = std::slice::from_ref(&real);
    let mut found =
        Walk { path: top.clone(), rel_path: String::new(), layout: &loose.layout, followed, depth: 0 }.run();
    if !found.files.is_empty() {
        found.roots.push((loose, found.files));
    }
    if found.roots.iter().flat_map(|(_, files)| files).all(|file| matches!(file.role, Role::Gap(_))) {
        return Err(DiscoverError::Empty(folder.to_owned()));
    }
    found.roots.sort_by(|(a, _), (b, _)| (&a.root.rel_path, &a.root.name).cmp(&(&b.root.rel_path, &b.root.name)));
    let (mut recognised, mut files) = (Vec::new(), extensions_beside(&real));
    for (root, own) in found.roots {
        files.extend(own.into_iter().map(|file| SourceFile { root: recognised.len(), ..file }));
        recognised.push(root);
    }
    files.par_sort_unstable_by(|a, b| (&a.rel_path, &a.path).cmp(&(&b.rel_path, &b.path)));
    Ok(Dump { folder: top, roots: root::relate(recognised), files })
}

/// Extensions are often kept next to the configuration's folder, where a user may think that they are indexed.
fn extensions_beside(top: &Path) -> Vec<SourceFile> {
    let beside = |name: &str| {
        let path = top.parent()?.join(name);
        let detail =
            "the extensions in this folder lie outside the indexed one; index the parent folder to include them";
        let role = Role::Gap(Gap::new(Issue::NotIndexed, detail));
        let is_left_out = path != top && recognise::holds_root(&path, 2);
        is_left_out.then(|| SourceFile { path, rel_path: format!("../{name}"), root: 0, role, size: 0, modified: 0 })
    };
    if recognise::holds_root(top, 0) { ["cfe", "ext"].into_iter().filter_map(beside).collect() } else { Vec::new() }
}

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
    let is_link = |path: &Path| folder.join(path).is_symlink();
    if affects_roots(&rel_path) || full.is_dir() || path.ancestors().filter(|path| *path != Path::new("")).any(is_link)
    {
        return Classified::Rescan;
    }
    if rel_path.split('/').any(|name| name.starts_with('.')) {
        return Classified::NotIndexed;
    }
    let holds = |root: &Root| {
        root.rel_path == "." || rel_path.strip_prefix(&root.rel_path).is_some_and(|rest| rest.starts_with('/'))
    };
    let depth = |root: &Root| (root.format != Format::Loose, root.rel_path != ".", root.rel_path.len());
    let root = roots.iter().enumerate().filter(|(_, root)| holds(root)).max_by_key(|(_, root)| depth(root));
    let layout = root.map_or_else(|| Recognised::loose(folder).layout, |(_, root)| recognise::layout_of(folder, root));
    let walk = Walk { path: full, rel_path, layout: &layout, followed: &[], depth: 0 };
    let folder_of = |rel_path: &str| rel_path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
    let may_be_external = walk.rel_path.ends_with(".xml") && may_hold_externals(&layout, &folder_of(&walk.rel_path));
    match (layout.role(&walk.rel_path), root) {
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
            let file = walk.file(|path| fs::metadata(path)).files.pop();
            file.map_or(Classified::NotIndexed, |file| Classified::File(SourceFile { root, ..file }))
        }
    }
}

/// Whether a file's name alone shows that it takes part in making a root. [`classify`] knows the other cases.
pub fn affects_roots(rel_path: &str) -> bool {
    let mut names = rel_path.rsplit('/');
    let name = names.next().unwrap_or_default();
    matches!(name, "Configuration.xml" | "Configuration.mdo" | "PROJECT.PMF" | ".project")
        || name.ends_with(".mdo") && names.nth(1).is_some_and(|folder| recognise::external_kind(folder).is_some())
}

/// Whether a folder is no part of its root's own layout, so that its XML files may be external processors.
fn may_hold_externals(layout: &Layout, folder: &str) -> bool {
    let first = layout.inside(folder).unwrap_or_default().split('/').next().unwrap_or_default();
    let is_own = match first {
        "" => layout.format == Format::Flat,
        _ => first == "Ext" || Kind::of_collection(first).is_some() && recognise::external_kind(first).is_none(),
    };
    !is_own || layout.format == Format::Loose
}

#[derive(Default)]
struct Found {
    /// Files of the root that the walk is in, if any.
    files: Vec<SourceFile>,
    roots: Vec<(Recognised, Vec<SourceFile>)>,
}

impl Found {
    fn file(file: SourceFile) -> Self {
        Self { files: vec![file], roots: Vec::new() }
    }

    fn merge(mut self, other: Self) -> Self {
        self.files.extend(other.files);
        self.roots.extend(other.roots);
        self
    }
}

/// One path of the walk.
struct Walk<'a> {
    path: PathBuf,
    rel_path: String,
    /// That of the root that the walk is in.
    layout: &'a Layout,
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
        entries.retain(|(name, _)| !name.starts_with('.'));
        let names = entries.iter().map(|(name, _)| name.as_str());
        let own_root = recognise::root_in(&self.path, &self.rel_path, names, self.layout);
        let layout = own_root.as_ref().map_or(self.layout, |root| &root.layout);
        let externals =
            if may_hold_externals(layout, &self.rel_path) { self.externals(&mut entries) } else { Found::default() };
        let visit = |(name, entry): (String, DirEntry)| self.visit(&name, &entry, layout);
        let mut found = if entries.len() < 8 {
            entries.into_iter().map(visit).fold(externals, Found::merge)
        } else {
            entries.into_par_iter().map(visit).reduce(Found::default, Found::merge).merge(externals)
        };
        found.roots.extend(own_root.map(|root| (root, std::mem::take(&mut found.files))));
        found
    }

    /// Takes each external processor's descriptor and folder out of the entries, and walks them as a root.
    fn externals(&self, entries: &mut Vec<(String, DirEntry)>) -> Found {
        let recognise = |(name, entry): &(String, DirEntry)| {
            let stem = name.strip_suffix(".xml")?;
            Some((stem.to_owned(), Recognised::external(&entry.path(), &self.below(stem))?))
        };
        let mut all = Found::default();
        for (stem, root) in entries.iter().filter_map(recognise).collect::<Vec<_>>() {
            let own = entries.extract_if(.., |(name, _)| *name == stem || name.strip_suffix(".xml") == Some(&stem));
            let found =
                own.map(|(name, entry)| self.visit(&name, &entry, &root.layout)).fold(Found::default(), Found::merge);
            all.roots.extend(found.roots);
            all.roots.push((root, found.files));
        }
        all
    }

    fn below(&self, name: &str) -> String {
        if self.rel_path.is_empty() { name.to_owned() } else { [&self.rel_path, "/", name].concat() }
    }

    fn visit(&self, name: &str, entry: &DirEntry, layout: &Layout) -> Found {
        let (path, rel_path) = (entry.path(), self.below(name));
        let below = Walk { path, rel_path, layout, followed: self.followed, depth: self.depth + 1 };
        match entry.file_type() {
            Ok(kind) if kind.is_dir() => below.run(),
            Ok(kind) if kind.is_symlink() && below.path.is_dir() => below.follow(),
            Ok(kind) if kind.is_symlink() => below.file(|path| fs::metadata(path)),
            _ => below.file(|_| entry.metadata()),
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

    fn file(&self, stat: impl FnOnce(&Path) -> io::Result<fs::Metadata>) -> Found {
        let Some(role) = self.layout.role(&self.rel_path) else { return Found::default() };
        match stat(&self.path) {
            Ok(file) if file.is_file() => {
                let modified = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
                Found::file(self.source(role, file.len(), modified.map_or(0, |since| since.as_nanos() as u64)))
            }
            Ok(_) => self.gap(Issue::Unreadable, "it is not a regular file"),
            Err(cause) => self.gap(Issue::Unreadable, format!("the file cannot be read: {cause}")),
        }
    }

    fn gap(&self, issue: Issue, detail: impl ToString) -> Found {
        Found::file(self.source(Role::Gap(Gap::new(issue, detail)), 0, 0))
    }

    fn source(&self, role: Role, size: u64, modified: u64) -> SourceFile {
        SourceFile { path: self.path.clone(), rel_path: self.rel_path.clone(), root: 0, role, size, modified }
    }
}
