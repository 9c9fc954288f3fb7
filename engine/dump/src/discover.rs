//! Walks a folder, on all cores, for roots and the files worth reading.

use std::ffi::OsStr;
use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use gyrfalcon_schema::{Format, Issue, RootKind};
use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::layout::{self, ModulePlace, Role};
use crate::root::{self, Root};
use crate::{Gap, MAX_FILE_BYTES};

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

#[derive(Debug, Clone)]
pub struct SourceFile {
    /// As the file system spells it.
    pub path: PathBuf,
    /// From the dump's folder, with `/`, in NFC.
    pub rel_path: String,
    /// An index into [`Dump::roots`].
    pub root: usize,
    pub role: Role,
    pub size: u64,
    /// Nanoseconds since 1970.
    pub modified: u64,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DiscoverError {
    #[error("cannot read the folder {path}: {cause}. Pass the folder that holds the dump")]
    Folder { path: PathBuf, cause: io::Error },
    #[error(
        "{0} holds no 1C dump: there is no Configuration.xml and no .bsl file in or below it. \
         In Designer, use Configuration > Dump configuration to files, and pass that folder"
    )]
    Empty(PathBuf),
}

impl SourceFile {
    pub fn read(&self) -> Result<Vec<u8>, Gap> {
        match &self.role {
            Role::Gap(gap) => Err(gap.clone()),
            _ => read_whole(&self.path),
        }
    }
}

pub(crate) fn read_whole(path: &Path) -> Result<Vec<u8>, Gap> {
    let unreadable = |cause| Gap::new(Issue::Unreadable, format!("the file cannot be read: {cause}"));
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    if size > MAX_FILE_BYTES {
        let detail =
            format!("the file has {size} bytes, over the limit of {} MiB, and is not read", MAX_FILE_BYTES >> 20);
        return Err(Gap::new(Issue::TooLarge, detail));
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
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
    let mut found = Walk {
        path: top.clone(),
        rel_path: String::new(),
        root: None,
        followed: std::slice::from_ref(&real),
        depth: 0,
    }
    .run();
    if !found.files.is_empty() {
        found.roots.push((Root::new(&real, "", RootKind::External, Format::Loose), found.files));
    }
    if found.roots.iter().flat_map(|(_, files)| files).all(|file| matches!(file.role, Role::Gap(_))) {
        return Err(DiscoverError::Empty(folder.to_owned()));
    }
    found.roots.sort_by(|(a, _), (b, _)| a.rel_path.cmp(&b.rel_path));
    let (mut roots, mut files) = (Vec::new(), Vec::new());
    for (root, own) in found.roots {
        files.extend(own.into_iter().map(|file| SourceFile { root: roots.len(), ..file }));
        roots.push(root);
    }
    root::relate(&mut roots);
    files.par_sort_unstable_by(|a, b| (&a.rel_path, &a.path).cmp(&(&b.rel_path, &b.path)));
    Ok(Dump { folder: top, roots, files })
}

#[derive(Default)]
struct Found {
    /// Files of the root that the walk is in, if any.
    files: Vec<SourceFile>,
    roots: Vec<(Root, Vec<SourceFile>)>,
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
    root: Option<&'a Root>,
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
        let own_root = self.is_designer_root(&entries).then(|| Root::designer(&self.path, &self.rel_path));
        let visit = |entry: DirEntry| self.visit(&entry, own_root.as_ref().or(self.root));
        let mut found = if entries.len() < 8 {
            entries.into_iter().map(visit).fold(Found::default(), Found::merge)
        } else {
            entries.into_par_iter().map(visit).reduce(Found::default, Found::merge)
        };
        found.roots.extend(own_root.map(|root| (root, std::mem::take(&mut found.files))));
        found
    }

    /// An object may be called Configuration too, but then it lies in a kind's folder of another root.
    fn is_designer_root(&self, entries: &[DirEntry]) -> bool {
        let is_kind_folder = || self.rel_path.rsplit('/').next().and_then(crate::Kind::of_collection).is_some();
        entries.iter().any(|entry| entry.file_name() == "Configuration.xml")
            && !(self.root.is_some() && is_kind_folder())
    }

    fn visit(&self, entry: &DirEntry, root: Option<&Root>) -> Found {
        let name = normalised(&entry.file_name());
        if name.starts_with('.') {
            return Found::default();
        }
        let rel_path = if self.rel_path.is_empty() { name } else { format!("{}/{name}", self.rel_path) };
        let below = Walk { path: entry.path(), rel_path, root, followed: self.followed, depth: self.depth + 1 };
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
        let Some(role) = self.role() else { return Found::default() };
        match stat(&self.path) {
            Ok(file) if file.is_file() => {
                let modified = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
                Found::file(self.source(role, file.len(), modified.map_or(0, |since| since.as_nanos() as u64)))
            }
            Ok(_) => self.gap(Issue::Unreadable, "it is not a regular file"),
            Err(cause) => self.gap(Issue::Unreadable, format!("the file cannot be read: {cause}")),
        }
    }

    fn role(&self) -> Option<Role> {
        let placed = self.root.and_then(|root| {
            let inside = self
                .rel_path
                .strip_prefix(&root.rel_path)
                .map_or(self.rel_path.as_str(), |rest| rest.trim_start_matches('/'));
            layout::in_designer(inside, &root.name)
        });
        let is_code = || self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bsl"));
        placed.or_else(|| is_code().then(|| Role::Module(ModulePlace::loose(&self.rel_path))))
    }

    fn gap(&self, issue: Issue, detail: impl ToString) -> Found {
        Found::file(self.source(Role::Gap(Gap::new(issue, detail)), 0, 0))
    }

    fn source(&self, role: Role, size: u64, modified: u64) -> SourceFile {
        SourceFile { path: self.path.clone(), rel_path: self.rel_path.clone(), root: 0, role, size, modified }
    }
}
