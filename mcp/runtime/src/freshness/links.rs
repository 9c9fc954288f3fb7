//! The places where a dump can change with no event: its own folder, which may be replaced, and the links in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Each link is looked at before every answer. With more, scanning the whole dump costs little more.
pub const MOST_LINKS: usize = 2000;

/// What a path leads to.
#[derive(PartialEq, Eq)]
struct Target {
    real: PathBuf,
    inode: u64,
    created: Option<SystemTime>,
    /// The size and time of a file; `None` for a folder, whose changes come as events.
    content: Option<(u64, Option<SystemTime>)>,
}

impl Target {
    fn of(path: &Path) -> Option<Self> {
        let entry = fs::metadata(path).ok()?;
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(&entry);
        #[cfg(not(unix))]
        let inode = 0;
        let content = (!entry.is_dir()).then(|| (entry.len(), entry.modified().ok()));
        Some(Self { real: path.canonicalize().ok()?, inode, created: entry.created().ok(), content })
    }
}

/// A folder to watch.
#[derive(Clone)]
pub struct Folder {
    pub real: PathBuf,
    /// Its path as a part of the dump.
    pub in_dump: PathBuf,
}

/// The dump's folder and every link in it, with what each led to when it was last looked at.
#[derive(Default)]
pub struct Links {
    targets: BTreeMap<PathBuf, Option<Target>>,
    /// None lies inside another.
    pub folders: Vec<Folder>,
}

/// What has happened behind the links.
#[derive(Default)]
pub struct Moved {
    pub files: Vec<PathBuf>,
    pub has_folders: bool,
}

impl Links {
    pub fn of(top: &Path) -> Self {
        let mut links = Self::default();
        let mut unread = vec![top.to_owned()];
        while let Some(path) = unread.pop().filter(|_| !links.are_too_many()) {
            let target = Target::of(&path);
            let overlaps = |real: &Path| {
                links.folders.iter().any(|known| real.starts_with(&known.real) || known.real.starts_with(real))
            };
            if let Some(folder) = target.as_ref().filter(|target| target.content.is_none() && !overlaps(&target.real)) {
                links.folders.push(Folder { real: folder.real.clone(), in_dump: path.clone() });
                unread.extend(links_below(&path));
            }
            links.targets.insert(path, target);
        }
        links
    }

    pub fn are_too_many(&self) -> bool {
        self.targets.len() > MOST_LINKS
    }

    /// Whether a path that an event named is a link that was not there before, or a folder that holds one.
    pub fn is_new_at(&self, path: &Path) -> bool {
        let found = if path.is_symlink() { vec![path.to_owned()] } else { links_below(path) };
        found.iter().any(|link| !self.targets.contains_key(link))
    }

    /// Looks at every link again.
    pub fn refresh(&mut self) -> Moved {
        let mut moved = Moved::default();
        let is_folder = |target: &Option<Target>| target.as_ref().is_some_and(|target| target.content.is_none());
        for (path, before) in &mut self.targets {
            let now = Target::of(path);
            if now == *before {
                continue;
            }
            if is_folder(before) || is_folder(&now) {
                moved.has_folders = true;
            } else {
                moved.files.push(path.clone());
            }
            *before = now;
        }
        moved
    }
}

/// Whether a file or folder of this name has nothing to do with an index.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && !matches!(name, ".gitignore" | ".gyrfalcon")
}

/// The links in a folder and below it. None is followed.
fn links_below(folder: &Path) -> Vec<PathBuf> {
    let mut links = Vec::new();
    let mut unread = vec![folder.to_owned()];
    while let Some(folder) = unread.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let is_skipped =
                || entry.file_name().to_str().is_some_and(|name| is_hidden(name) || name == "node_modules");
            match entry.file_type() {
                Ok(kind) if kind.is_file() || is_skipped() => {}
                Ok(kind) if kind.is_symlink() => links.push(entry.path()),
                Ok(kind) if kind.is_dir() => unread.push(entry.path()),
                _ => {}
            }
        }
    }
    links
}
