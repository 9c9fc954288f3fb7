//! One file on its way from bytes to rows.

use std::borrow::Cow;

use gyrfalcon_dump::{Gap, Omission, SourceFile};
use gyrfalcon_link::{DeclarationIndex, Declarations, Linker, Lookup};
use gyrfalcon_metadata::omissions;
use gyrfalcon_schema::{Issue, declarations, files};
use gyrfalcon_store::Batch;

use crate::{fingerprint, readers};

/// A file that has been read.
pub(crate) struct Unit<'d> {
    pub file: Cow<'d, SourceFile>,
    pub id: u32,
    /// See [`files::modified`].
    modified: u64,
    /// The hash of its bytes, or why there is none.
    pub content: Result<u64, Box<Gap>>,
    pub declared: Declarations,
}

impl<'d> Unit<'d> {
    /// Also returns the file's facts, serialised.
    pub fn read(file: Cow<'d, SourceFile>, id: u32) -> (Self, Vec<u8>) {
        let modified = fingerprint::time_as_of_now(&file);
        let (bytes, omitted) = file.read_with_omissions();
        let mut declared = Declarations::default();
        let facts = readers::read(&file, bytes.as_deref().map_err(Clone::clone), &mut declared);
        omissions::declare(&omitted, &mut declared);
        declared.shrink_to_fit();
        let unit = Self {
            file,
            id,
            modified,
            content: bytes.map(|bytes| fingerprint::content(&bytes)).map_err(Box::new),
            declared,
        };
        (unit, postcard::to_stdvec(&(facts, omitted)).unwrap_or_default())
    }

    /// Every row that the file owns. Its entities must have their ids by now.
    pub fn link(&self, facts: &[u8], declaration_index: &dyn DeclarationIndex) -> Batch {
        let lookup = Lookup::new(declaration_index, self.file.root);
        let mut linker = Linker::new(&lookup, self.id, &self.declared);
        match postcard::from_bytes::<(_, Vec<Omission>)>(facts) {
            Ok((facts, omitted)) => {
                readers::link(&self.file, &facts, &mut linker);
                omissions::link(&omitted, &mut linker);
            }
            Err(cause) => {
                linker.admit(Issue::Unreadable, None, None, &format!("a fault in gyrfalcon lost this file: {cause}"))
            }
        }
        let mut rows = linker.into_rows();
        for item in &self.declared.items {
            let (entity, entity_id) = item.entity.map(|entity| (entity as u32, item.id)).unzip();
            rows.push(declarations::Row { key: item.key.0, entity, entity_id, value: self.declared.value(item) });
        }
        rows.push(files::Row {
            id: self.id,
            root: &declaration_index.roots()[self.file.root].name,
            rel_path: &self.file.rel_path,
            size: self.file.size,
            modified: self.modified,
            content_hash: self.content.as_ref().ok().copied(),
            placement: fingerprint::placement(&self.file, declaration_index.roots()),
            dependencies: &lookup.into_dependencies().into_iter().flat_map(u32::to_le_bytes).collect::<Vec<u8>>(),
        });
        rows
    }
}
