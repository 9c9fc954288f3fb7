//! Decides which `.cf`, `.cfe`, `.epf` and `.erf` files are read, and makes a root of each.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use gyrfalcon_binary::{Binary, Contents, Error, Part};
use gyrfalcon_schema::{Format, Issue, RootKind};
use gyrfalcon_text::equal;
use rayon::prelude::*;

use super::{DiscoverError, Dump, modified};
use crate::file_name::normalised;
use crate::layout::{Role, is_binary, is_vendors};
use crate::packed::{self, Opened, Packed};
use crate::recognise::Recognised;
use crate::relate::relate;
use crate::{Gap, SourceFile};

/// Which binary files in a folder are read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Binaries {
    /// None, unless the folder holds nothing else.
    #[default]
    IfAlone,
    /// All but a vendor's configuration, and those whose sources are in the folder.
    All,
}

pub(super) type RootFiles = (Recognised, Vec<SourceFile>);

/// Whether a file is a binary that the walk passed over, and that may be read.
fn is_candidate(file: &SourceFile) -> bool {
    let is_passed_over = matches!(&file.role, Role::Gap(gap) if gap.issue == Issue::NotIndexed);
    is_passed_over && is_binary(&file.rel_path) && !is_vendors(&file.rel_path) && file.path.is_file()
}

/// Adds a root for each binary among the roots' files. One that is not read stays where it is, and says why.
pub(super) fn expand(roots: &mut Vec<RootFiles>) {
    let (recognised, files): (Vec<_>, Vec<_>) = roots.iter_mut().map(|(root, files)| (&*root, files)).unzip();
    let candidates: Vec<&mut SourceFile> = files.into_iter().flatten().filter(|file| is_candidate(file)).collect();
    let open = |file: &mut SourceFile| {
        let failed = |cause| packed::gap(&cause);
        let root = Binary::open(&file.path).map_err(failed).and_then(|binary| {
            match recognised.iter().find(|root| is_source_of(root, &binary)) {
                Some(sources) => {
                    let detail = format!("it is not read, because its sources are in `{}`", sources.root.rel_path);
                    Err(Gap::new(Issue::NotIndexed, detail))
                }
                None => root_of(binary, file, &file.rel_path).map_err(failed),
            }
        });
        file.role = root.as_ref().map_or_else(|gap| Role::Gap(gap.clone()), |_| Role::Binary);
        root.ok()
    };
    let opened: Vec<RootFiles> = candidates.into_par_iter().filter_map(open).collect();
    // A binary that is read belongs to its own root.
    roots.iter_mut().for_each(|(_, files)| files.retain(|file| file.role != Role::Binary));
    // The root of loose files exists only while there are any.
    roots.retain(|(found, files)| found.root.format != Format::Loose || !files.is_empty());
    roots.extend(opened);
}

/// A binary that was named in place of a folder.
pub(super) fn named(path: &Path) -> Result<Dump, DiscoverError> {
    let name = normalised(path.file_name().unwrap_or_default());
    if !is_binary(&name) {
        return Err(DiscoverError::File(path.to_owned()));
    }
    let read = || -> Result<Dump, Error> {
        let top = std::path::absolute(path)?;
        let modified = modified(&fs::metadata(path)?);
        let file = SourceFile { path: top.clone(), rel_path: name, root: 0, role: Role::Binary, size: 0, modified };
        let (root, mut files) = root_of(Binary::open(path)?, &file, "")?;
        files.par_sort_unstable_by(|a, b| a.rel_path.cmp(&b.rel_path));
        Ok(Dump { folder: top, roots: relate(vec![root]), files })
    };
    read().map_err(|cause| DiscoverError::Binary { path: path.to_owned(), cause: cause.to_string() })
}

/// The first binary that was tried and could not be read.
pub(super) fn first_failure(roots: &[RootFiles]) -> Option<DiscoverError> {
    let failures = roots.iter().flat_map(|(_, files)| files).filter_map(|file| match &file.role {
        Role::Gap(gap) if gap.issue != Issue::NotIndexed && is_binary(&file.rel_path) => Some((file, gap)),
        _ => None,
    });
    let (file, gap) = failures.min_by_key(|(file, _)| &file.rel_path)?;
    Some(DiscoverError::Binary { path: file.path.clone(), cause: gap.detail.clone() })
}

/// Unrelated processors often keep the default name, and copies keep the uuid, so for them both must agree.
fn is_source_of(sources: &Recognised, binary: &Binary) -> bool {
    let is_extension = sources.root.kind == RootKind::Extension;
    sources.root.format != Format::Loose
        && equal(&sources.layout.whole, &format!("{}.{}", binary.kind(), binary.name))
        && is_extension == binary.is_extension
        && (!sources.layout.is_external() || sources.uuid.as_deref() == Some(&binary.uuid))
}

/// A binary's root, at `rel_path`. That is empty if the binary is itself what is indexed.
fn root_of(binary: Binary, file: &SourceFile, rel_path: &str) -> Result<RootFiles, Error> {
    let mut root = Recognised::binary(&binary, rel_path);
    let file_name = file.rel_path.rsplit('/').next().unwrap_or_default().to_owned();
    let main_file = format!("{}.xml", if root.layout.is_external() { &binary.name } else { "Configuration" });
    let opened = Arc::new(Opened { file_name, contents: Contents::of(binary)? });
    let packed = |role, member| Role::Packed(Box::new(role), Packed { binary: opened.clone(), member });

    let mut files = vec![SourceFile { role: packed(Role::Binary, None), size: 0, ..file.clone() }];
    let mut objects = Vec::new();
    for (at, member) in opened.contents.members().enumerate() {
        let inside = if at == 0 { main_file.clone() } else { packed::path_of(&member, &root.layout.whole) };
        let rel_path = if rel_path.is_empty() { inside } else { format!("{rel_path}/{inside}") };
        let role =
            if at == 0 { Some(Role::Descriptor(member.owner.to_owned())) } else { root.layout.placed(&rel_path) };
        files.extend(role.map(|role| SourceFile {
            path: file.path.clone(),
            rel_path,
            root: 0,
            role: packed(role, Some(at)),
            size: member.stored_bytes as u64,
            modified: file.modified,
        }));
        if at > 0 && member.part == Part::Descriptor {
            objects.push((member.owner, member.is_adopted));
        }
    }
    let descriptor = opened.contents.read(0).map(|(bytes, _)| bytes).unwrap_or_default();
    root.take_members(&String::from_utf8_lossy(&descriptor), &objects);
    Ok((root, files))
}
