//! What a git working tree changes since a commit.
//!
//! Git only says which files changed. Both versions of a module are decoded and compared whole, so neither its
//! encoding, nor line ends that git does not count, nor the age of the index can move a change to another method.

use std::collections::hash_map::{Entry, HashMap};

use gyrfalcon_dump::container::Container;
use gyrfalcon_dump::{MAX_FILE_BYTES, is_ordinary_form};
use gyrfalcon_git::{Blobs, Change, ChangedFile, Repository};
use gyrfalcon_store::{Error, Interrupt, Result, Snapshot};
use gyrfalcon_text::decode;
use serde::Serialize;

use super::elements;
use super::methods::{ChangedMethod, Version, compare, is_module};
use crate::place::Layout;

/// Both versions of all changed modules together.
const MOST_MODULE_BYTES: usize = 120 << 20;

/// Why one file could not be read. It stops no other.
type Gap = Box<dyn std::error::Error>;

/// How a working tree differs from a commit.
#[derive(Debug)]
pub struct TreeChanges {
    /// In the order of their paths.
    pub files: Vec<FileChange>,
    pub methods: Vec<ChangedMethod>,
}

/// A file that was added, changed or removed.
#[derive(Debug, Serialize)]
pub struct FileChange {
    /// From the indexed folder, with `/`.
    pub path: String,
    pub change: Change,
    /// Why the code in it could not be compared.
    pub gap: Option<String>,
    /// For an object's description, what it changes or loses, as what follows the object's full name:
    /// `.Attribute.Наценка`, or the empty string for the object's own properties.
    pub elements: Vec<String>,
}

impl TreeChanges {
    /// Lists the files that differ from the commit `base`, and opens none.
    pub fn files_only(repository: &Repository, base: &str) -> Result<Self> {
        let files = repository.changed_files(base).map_err(refused)?;
        Ok(Self { files: files.iter().map(FileChange::unread).collect(), methods: Vec::new() })
    }

    /// Also compares the modules and the descriptions among those files. The index may be of any age.
    pub fn compare(snapshot: &Snapshot, repository: &Repository, base: &str) -> Result<Self> {
        let layout = Layout::new(snapshot)?;
        let mut reader = Reader { repository, blobs: HashMap::new() };
        let mut changes = Self { files: Vec::new(), methods: Vec::new() };
        let mut module_bytes = 0;
        for file in repository.changed_files(base).map_err(refused)? {
            Interrupt::current().check()?;
            let mut listed = FileChange { elements: reader.changed_elements(&file), ..FileChange::unread(&file) };
            match reader.module_texts(&file) {
                Ok(Some(texts)) => {
                    module_bytes += texts.old.len() + texts.new.len();
                    check_size(module_bytes)?;
                    let old = Version::new(&layout, &file.path, &texts.old)?;
                    let new = Version::new(&layout, &file.path, &texts.new)?;
                    changes.methods.extend(compare(snapshot, &old, &new)?);
                    if file.change == Change::Changed {
                        changes.methods.extend(new.change_outside(&old));
                    }
                }
                Ok(None) => {}
                Err(gap) => listed.gap = Some(gap.to_string()),
            }
            changes.files.push(listed);
        }
        Ok(changes)
    }
}

impl FileChange {
    fn unread(file: &ChangedFile) -> Self {
        Self {
            path: file.path.clone(),
            change: file.change,
            gap: file.gap.as_ref().map(ToString::to_string),
            elements: Vec::new(),
        }
    }
}

fn refused(cause: gyrfalcon_git::Error) -> Error {
    Error::refused(cause.to_string())
}

fn check_size(module_bytes: usize) -> Result<()> {
    if module_bytes > MOST_MODULE_BYTES {
        return Err(Error::refused(format!(
            "the changed modules hold over {} MiB. Pass a nearer `since`, or `scope` = files",
            MOST_MODULE_BYTES >> 20
        )));
    }
    Ok(())
}

/// A module's code in both versions. It is empty in one that lacks the file.
struct ModuleTexts {
    old: String,
    new: String,
}

/// Reads old versions from git, and new ones from the folder.
struct Reader<'r> {
    repository: &'r Repository<'r>,
    /// By submodule.
    blobs: HashMap<String, Blobs>,
}

impl Reader<'_> {
    /// `None` for a file that is no module, or whose code is the same.
    fn module_texts(&mut self, file: &ChangedFile) -> Result<Option<ModuleTexts>, Gap> {
        if file.path.to_ascii_lowercase().ends_with("module.bin") {
            return Err("the module is shipped without its source".into());
        }
        if !is_module(&file.path) {
            return Ok(None);
        }
        let code = |bytes: Option<Vec<u8>>| bytes.map_or(Ok(String::new()), |bytes| module_code(&file.path, &bytes));
        let old = code(self.old_bytes(file)?)?;
        let new = code(self.new_bytes(file)?)?;
        Ok((old != new).then_some(ModuleTexts { old, new }))
    }

    /// Nothing for a new file, or one that describes no object.
    fn changed_elements(&mut self, file: &ChangedFile) -> Vec<String> {
        let is_edt = file.path.ends_with(".mdo");
        let may_describe = is_edt || file.path.ends_with(".xml") && !file.path.contains("/Ext/");
        if !may_describe {
            return Vec::new();
        }
        let text = |bytes: Result<Option<Vec<u8>>, Gap>| decode(&bytes.ok()??).ok();
        let old = text(self.old_bytes(file)).filter(|old| is_edt || old.contains("MetaDataObject"));
        old.map(|old| elements::changed(&old, text(self.new_bytes(file)).as_deref())).unwrap_or_default()
    }

    fn old_bytes(&mut self, file: &ChangedFile) -> Result<Option<Vec<u8>>, Gap> {
        let Some(id) = &file.old_blob else { return Ok(None) };
        let blobs = match self.blobs.entry(file.submodule.clone()) {
            Entry::Occupied(started) => started.into_mut(),
            Entry::Vacant(place) => place.insert(self.repository.blobs(&file.submodule)?),
        };
        Ok(Some(blobs.read(id, MAX_FILE_BYTES)?))
    }

    fn new_bytes(&self, file: &ChangedFile) -> Result<Option<Vec<u8>>, Gap> {
        if file.change == Change::Removed {
            return Ok(None);
        }
        Ok(Some(gyrfalcon_dump::read_file(&self.repository.folder().join(&file.path))?))
    }
}

/// The text of a module's file, or of the module inside an ordinary form.
fn module_code(path: &str, bytes: &[u8]) -> Result<String, Gap> {
    if is_ordinary_form(path) {
        let module = Container::parse(bytes)?.entry("module")?;
        return Ok(decode(&module.unwrap_or_default())?);
    }
    Ok(decode(bytes)?)
}
