//! One file of a dump, and its bytes.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use gyrfalcon_binary::Omission;
use gyrfalcon_schema::Issue;

use crate::layout::{Part, Role};
use crate::{Gap, MAX_FILE_BYTES};

/// How much of a file is read to learn what it is.
const HEAD_BYTES: u64 = 8 << 10;
const LFS_POINTER: &[u8] = b"version https://git-lfs";

#[derive(Debug, Clone)]
pub struct SourceFile {
    /// As the file system spells it. For a file inside a binary, that of the binary.
    pub path: PathBuf,
    /// From the dump's folder, with `/`, in NFC.
    pub rel_path: String,
    /// An index into [`crate::Dump::roots`].
    pub root: usize,
    pub role: Role,
    pub size: u64,
    /// Nanoseconds since 1970.
    pub modified: u64,
}

impl SourceFile {
    /// What the file's reader needs of it: a template that can be no report schema or rules gives nothing.
    pub fn read(&self) -> Result<Vec<u8>, Gap> {
        match &self.role {
            Role::Gap(gap) => Err(gap.clone()),
            Role::LeftOut(_) => Ok(Vec::new()),
            Role::Packed(_, packed) => packed.read().map(|(bytes, _)| bytes),
            Role::Part { part: Part::Template, .. } if is_other_template(&self.path) => Ok(Vec::new()),
            Role::Part { part: Part::Text, .. } if is_plain_text(&self.path) => Ok(Vec::new()),
            _ => read_whole(&self.path),
        }
    }

    /// Like [`SourceFile::read`], with what had to be left out of a file that is made from a binary.
    pub fn read_with_omissions(&self) -> (Result<Vec<u8>, Gap>, Vec<Omission>) {
        let Role::Packed(_, packed) = &self.role else { return (self.read(), Vec::new()) };
        packed.read().map_or_else(|gap| (Err(gap), Vec::new()), |(bytes, omissions)| (Ok(bytes), omissions))
    }

    /// Whether it is a container that holds a form's module and layout.
    pub fn is_ordinary_form(&self) -> bool {
        crate::is_ordinary_form(&self.rel_path)
    }
}

fn is_other_template(path: &Path) -> bool {
    head(path).is_some_and(|head| !head.contains("DataCompositionSchema"))
}

fn is_plain_text(path: &Path) -> bool {
    head(path).is_some_and(|head| !head.trim_start().starts_with('<'))
}

/// The ASCII characters at a file's start, whatever its encoding.
pub(crate) fn head(path: &Path) -> Option<String> {
    let mut bytes = Vec::with_capacity(HEAD_BYTES as usize);
    // Opening a pipe would wait for ever.
    File::open(Some(path).filter(|path| path.is_file())?).ok()?.take(HEAD_BYTES).read_to_end(&mut bytes).ok()?;
    bytes.retain(|&byte| byte != 0 && byte.is_ascii());
    String::from_utf8(bytes).ok()
}

/// The text of a small file that says something about a root.
pub(crate) fn text_of(path: &Path) -> Option<String> {
    gyrfalcon_text::decode(&read_whole(Some(path).filter(|path| path.is_file())?).ok()?).ok()
}

fn read_whole(path: &Path) -> Result<Vec<u8>, Gap> {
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
    if bytes.starts_with(LFS_POINTER) {
        let detail = "the file is a Git LFS pointer, not the content; run `git lfs pull` and index again";
        return Err(Gap::new(Issue::Unreadable, detail));
    }
    Ok(bytes)
}
