//! The help of an index: counting it, refreshing it, and keeping extra sources beside the dump's own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use gyrfalcon_dump::{Role, SourceFile};
use gyrfalcon_help::{Facts, PageFile, pages_in, pages_of};
use gyrfalcon_schema::{MAIN_SOURCE, all_tables, files, help_pages, help_sources};
use gyrfalcon_store::{Batch, Result, Row, Snapshot, WriteLock, Writer};
use rayon::prelude::*;
use serde::Serialize;

use crate::{About, Error, Scope, UpdateOptions, attachments, fingerprint, update};

const LONGEST_ID: usize = 64;

/// What a folder's help holds.
#[derive(Debug, Serialize)]
pub struct Audit {
    /// The pages that were read, stubs and duplicates included.
    pub pages: usize,
    pub stubs: usize,
    /// The pages, stubs aside, whose text an earlier one has.
    pub duplicates: usize,
    pub characters: u64,
    /// Each file that cannot be read, and why.
    pub unreadable: Vec<String>,
    /// How the pages differ from those of the index, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Changes>,
}

/// Numbers of pages.
#[derive(Debug, Default, Serialize)]
pub struct Changes {
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
    pub unchanged: usize,
    /// Whether the index took in all other changes of the dump too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub whole_dump_updated: bool,
    /// Each file that cannot be read, and why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unreadable: Vec<String>,
}

fn refused(message: String) -> Error {
    gyrfalcon_store::Error::refused(message).into()
}

/// The id and folder of every source of an index, the dump first.
pub fn sources(snapshot: &Snapshot) -> Result<Vec<(String, PathBuf)>> {
    let view = snapshot.table(&help_sources::TABLE)?;
    let mut extra = Vec::new();
    for row in view.scan().collect::<Result<Vec<_>>>()? {
        let text = |column| view.text(row, column).map(Option::unwrap_or_default);
        extra.push((text(help_sources::source_id)?, text(help_sources::path)?.into()));
    }
    extra.sort();
    Ok([(MAIN_SOURCE.to_owned(), About::of(snapshot)?.source)].into_iter().chain(extra).collect())
}

/// The folder of a source.
pub fn folder_of(snapshot: &Snapshot, id: &str) -> Result<PathBuf, Error> {
    let sources = sources(snapshot)?;
    let ids = sources.iter().map(|(id, _)| id.as_str()).collect::<Vec<_>>().join(", ");
    let folder = sources.into_iter().find(|(each, _)| each == id).map(|(_, folder)| folder);
    folder.ok_or_else(|| refused(format!("{} has no help source '{id}'. It has: {ids}", snapshot.path().display())))
}

/// A source's rows, by their paths.
fn stored(snapshot: &Snapshot, id: &str) -> Result<HashMap<String, Row>> {
    let view = snapshot.table(&help_pages::TABLE)?;
    let with_path = |row| Ok((view.text(row, help_pages::rel_path)?.unwrap_or_default(), row));
    view.find(help_pages::source_id, id)?.map(|row| row.and_then(with_path)).collect()
}

fn unreadable(pages: &[(&PageFile, Facts)]) -> Vec<String> {
    let why = |(file, facts): &(&PageFile, Facts)| Some(format!("{}: {}", file.rel_path, facts.as_ref().err()?.detail));
    pages.iter().filter_map(why).collect()
}

fn read<'f>(files: impl IntoParallelIterator<Item = &'f PageFile>) -> Vec<(&'f PageFile, Facts)> {
    files.into_par_iter().map(|file| (file, file.read())).collect()
}

/// Counts a folder's help, and compares it with a source of an index. It writes nothing.
pub fn audit(folder: &Path, indexed: Option<(&Snapshot, &str)>) -> Result<Audit, Error> {
    let files = pages_in(folder)?;
    let all = read(&files);
    let pages: Vec<_> = all.iter().filter_map(|(file, facts)| Some((*file, facts.as_ref().ok()?))).collect();
    let mut texts: Vec<u64> =
        pages.iter().filter(|(_, page)| !page.is_stub()).map(|(_, page)| page.text_hash).collect();
    let whole = texts.len();
    texts.sort_unstable();
    texts.dedup();
    let compare = |(snapshot, id): (&Snapshot, &str)| -> Result<Changes> {
        let view = snapshot.table(&help_pages::TABLE)?;
        let mut old = stored(snapshot, id)?;
        let mut changes = Changes::default();
        for (file, page) in &pages {
            match old.remove(&file.rel_path).map(|row| view.value(row, help_pages::text_hash)).transpose()? {
                Some(hash) if hash.as_integer() == Some(page.text_hash as i64) => changes.unchanged += 1,
                Some(_) => changes.changed += 1,
                None => changes.added += 1,
            }
        }
        Ok(Changes { removed: old.len(), ..changes })
    };
    Ok(Audit {
        pages: pages.len(),
        stubs: pages.len() - whole,
        duplicates: whole - texts.len(),
        characters: pages.iter().map(|(_, page)| u64::from(page.chars)).sum(),
        unreadable: unreadable(&all),
        changes: indexed.map(compare).transpose()?,
    })
}

/// Reads again those of the dump's own pages whose size or time has changed.
///
/// Other files are left as they are, unless a page has come or gone: only an update of the whole dump can place that.
pub fn refresh_main(db: &Path) -> Result<Changes, Error> {
    let (mut changes, paths) = stale_pages(&Snapshot::open(db)?)?;
    if !paths.is_empty() {
        changes.whole_dump_updated = update(UpdateOptions::new(db, Scope::Named(&paths)))?.examined.is_none();
    }
    Ok(changes)
}

/// How the dump's pages differ from the index, and the paths of those whose size or time does.
fn stale_pages(snapshot: &Snapshot) -> Result<(Changes, Vec<PathBuf>), Error> {
    let view = snapshot.table(&files::TABLE)?;
    let pages = snapshot.table(&help_pages::TABLE)?;
    let folder = About::of(snapshot)?.source;
    // A dump that has gone must not pass for a folder with no pages.
    let dump = gyrfalcon_dump::discover(&folder).map_err(|cause| Error::NoSources(cause.to_string()))?;
    let mut old = stored(snapshot, MAIN_SOURCE)?;
    let mut changes = Changes::default();
    let mut paths = Vec::new();
    let is_help = |file: &&SourceFile| matches!(file.role, Role::Help { .. });
    let times: Vec<u64> = dump.files.iter().filter(is_help).map(fingerprint::time).collect();
    for (page, time) in pages_of(dump).into_iter().zip(times) {
        let hash = old.remove(&page.rel_path).map(|row| pages.value(row, help_pages::text_hash)).transpose()?;
        let has_same_text = || hash == page.read().ok().map(|page| (page.text_hash as i64).into());
        let size_and_time = [page.size, time].map(|number| (number as i64).into());
        match view.find(files::rel_path, page.rel_path.as_str())?.next().transpose()? {
            Some(row) if [view.value(row, files::size)?, view.value(row, files::modified)?] == size_and_time => {
                changes.unchanged += 1;
                continue;
            }
            Some(_) if has_same_text() => changes.unchanged += 1,
            Some(_) => changes.changed += 1,
            None => changes.added += 1,
        }
        paths.push(page.path);
    }
    paths.extend(old.keys().map(|rel_path| folder.join(rel_path)));
    Ok((Changes { removed: old.len(), ..changes }, paths))
}

/// Makes an extra source's pages those of a folder, in one commit. Only new and changed files are read.
pub fn sync(db: &Path, id: &str, folder: &Path) -> Result<Changes, Error> {
    check_id(id)?;
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let files = extra_pages(&folder)?;
    let (_lock, snapshot) = open_to_write(db)?;
    let view = snapshot.table(&help_pages::TABLE)?;
    let mut old = stored(&snapshot, id)?;
    let mut changes = Changes::default();
    let mut stale = Vec::new();
    let mut new = Vec::new();
    for file in &files {
        let row = old.remove(&file.rel_path);
        match row.map(|row| view.value(row, help_pages::extra_stamp)).transpose()? {
            Some(stamp) if stamp.as_integer() == Some(file.stamp() as i64) => {
                changes.unchanged += 1;
                continue;
            }
            Some(_) => changes.changed += 1,
            None => {}
        }
        stale.extend(row);
        new.push(file);
    }
    changes.removed = old.len();
    stale.extend(old.into_values());
    let new = read(new);
    changes.unreadable = unreadable(&new);
    changes.added = (new.len() - changes.unreadable.len()).saturating_sub(changes.changed);
    if changes.added + stale.len() > 0 || folder_of(&snapshot, id).ok().as_ref() != Some(&folder) {
        replace(&snapshot, id, &stale, rows(id, &folder, files.len(), &new))?;
    }
    Ok(changes)
}

/// Takes an extra source out of an index, in one commit. Its files are not touched.
pub fn remove(db: &Path, id: &str) -> Result<Changes, Error> {
    check_id(id)?;
    let (_lock, snapshot) = open_to_write(db)?;
    folder_of(&snapshot, id)?;
    let pages: Vec<Row> = stored(&snapshot, id)?.into_values().collect();
    replace(&snapshot, id, &pages, Batch::new(0))?;
    Ok(Changes { removed: pages.len(), ..Changes::default() })
}

/// Reads the extra sources of the index that a build replaces. Returns why each of the others is lost.
pub(crate) fn carry_over(old: &Path, writer: &mut Writer) -> Result<Vec<String>> {
    // There may be no index yet, or a damaged one, which a build is the cure for.
    let known = Snapshot::open(old).and_then(|snapshot| sources(&snapshot)).unwrap_or_default();
    let mut lost = Vec::new();
    for (id, folder) in known.into_iter().skip(1) {
        match extra_pages(&folder) {
            Ok(files) => writer.append(&[rows(&id, &folder, files.len(), &read(&files))])?,
            Err(cause) => lost.push(format!("{id}: {cause}")),
        }
    }
    Ok(lost)
}

fn check_id(id: &str) -> Result<(), Error> {
    let is_allowed = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    if id.eq_ignore_ascii_case(MAIN_SOURCE) {
        Err(refused(format!("'{MAIN_SOURCE}' is the help of the indexed dump. Pass another --source-id")))
    } else if !(1..=LONGEST_ID).contains(&id.chars().count()) || !id.chars().all(is_allowed) {
        Err(refused(format!("a source id is 1 to {LONGEST_ID} letters, digits, `_`, `-` and `.`. Pass another")))
    } else {
        Ok(())
    }
}

/// A folder with no pages is refused: an unmounted share looks like one.
fn extra_pages(folder: &Path) -> Result<Vec<PageFile>, Error> {
    let none = || refused(format!("{} has no help pages. Pass a dump, or a folder of HTML files", folder.display()));
    Some(pages_in(folder)?).filter(|files| !files.is_empty()).ok_or_else(none)
}

fn open_to_write(db: &Path) -> Result<(WriteLock, Snapshot), Error> {
    // Open it first, so that a wrong path is reported before a lock file is made beside it.
    if !About::of(&Snapshot::open(db)?)?.is_this_version {
        return Err(Error::OtherVersion(db.to_owned()));
    }
    let lock = WriteLock::acquire(db, "kb")?;
    let snapshot = lock.open()?;
    Ok((lock, snapshot))
}

/// The row of an extra source of help, and the rows of the pages that were read from it. No file of the dump owns them.
fn rows(source_id: &str, folder: &Path, files: usize, read: &[(&PageFile, Facts)]) -> Batch {
    let mut batch = Batch::new(0);
    let mut unreadable = 0;
    for (file, facts) in read {
        match facts {
            Ok(page) => batch.push(file.row(source_id, page)),
            Err(_) => unreadable += 1,
        }
    }
    batch.push(help_sources::Row {
        source_id,
        path: &folder.to_string_lossy(),
        pages: files as u32 - unreadable,
        unreadable,
    });
    batch
}

fn replace(snapshot: &Snapshot, id: &str, old_pages: &[Row], new_rows: Batch) -> Result<()> {
    let mut writer = Writer::extend(snapshot, &all_tables())?;
    let old_source = snapshot.table(&help_sources::TABLE)?.find(help_sources::source_id, id)?;
    writer.remove(&help_sources::TABLE, &old_source.collect::<Result<Vec<_>>>()?);
    writer.remove(&help_pages::TABLE, old_pages);
    writer.append(&[new_rows])?;
    attachments::attach(&mut writer, None)?;
    writer.commit().map(drop)
}
