//! The help files under a folder: those of a dump, or else any HTML files.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use gyrfalcon_dump::{DiscoverError, Dump, Role, SourceFile, discover};
use gyrfalcon_schema::help_pages;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Facts, Page};

/// A help file that has not been read yet.
pub struct PageFile {
    pub path: PathBuf,
    pub rel_path: String,
    pub size: u64,
    /// Nanoseconds since 1970.
    pub modified: u64,
    root: String,
    version: Option<String>,
    object: Option<String>,
    language: Option<String>,
}

/// In the order of their paths.
pub fn pages_in(folder: &Path) -> Result<Vec<PageFile>, DiscoverError> {
    match discover(folder) {
        Err(DiscoverError::Empty(_)) => Ok(loose_pages(folder)),
        dump => dump.map(pages_of),
    }
}

/// The help files of a dump.
pub fn pages_of(dump: Dump) -> Vec<PageFile> {
    let page = |file: SourceFile| {
        let (Role::Help { owner, language }, root) = (file.role, dump.roots.get(file.root)?) else { return None };
        let SourceFile { path, rel_path, size, modified, .. } = file;
        let (root, version) = (root.name.clone(), root.version.clone());
        Some(PageFile { path, rel_path, size, modified, root, version, object: Some(owner), language: Some(language) })
    };
    dump.files.into_iter().filter_map(page).collect()
}

fn loose_pages(folder: &Path) -> Vec<PageFile> {
    let root = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let page = |entry: ignore::DirEntry| {
        let extension = entry.path().extension()?.to_ascii_lowercase();
        let file = std::fs::metadata(entry.path()).ok().filter(|file| file.is_file());
        let file = file.filter(|_| extension == "html" || extension == "htm")?;
        let parts = entry.path().strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy());
        let rel_path = parts.collect::<Vec<_>>().join("/");
        let modified = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let size = file.len();
        let modified = modified.unwrap_or_default().as_nanos() as u64;
        let path = entry.into_path();
        let root = root.clone();
        Some(PageFile { path, rel_path, size, modified, root, version: None, object: None, language: None })
    };
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).hidden(true).sort_by_file_path(Path::cmp).build().flatten().filter_map(page).collect()
}

impl PageFile {
    /// What changes when the page's row may, in 63 bits.
    pub fn stamp(&self) -> u64 {
        xxh3_64(format!("{} {} {} {:?}", self.size, self.modified, self.root, self.version).as_bytes()) >> 1
    }

    pub fn read(&self) -> Facts {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy().replace('.', " ");
        let owner = self.object.as_ref().unwrap_or(&stem);
        let role = Role::Help { owner: owner.clone(), language: self.language.clone().unwrap_or_default() };
        let path = self.path.clone();
        let rel_path = self.rel_path.clone();
        let file = SourceFile { path, rel_path, root: 0, role, size: self.size, modified: self.modified };
        crate::read(owner, file.read().as_deref().map_err(Clone::clone))
    }

    /// The row of a page of an extra source.
    pub fn row<'a>(&'a self, source_id: &'a str, page: &'a Page) -> help_pages::Row<'a> {
        let row = page.row(source_id, &self.root, &self.rel_path, self.object.as_deref(), self.language.as_deref());
        help_pages::Row { extra_version: self.version.as_deref(), extra_stamp: Some(self.stamp()), ..row }
    }
}
