//! Which crate reads and links each kind of file.

use gyrfalcon_dump::{Gap, Role, SourceFile};
use gyrfalcon_link::{Declarations, Linker};
use serde::{Deserialize, Serialize};

use crate::symbols;

/// A file as it was read, alone.
#[derive(Serialize, Deserialize)]
pub(crate) enum Facts {
    Module(gyrfalcon_code::Facts),
    Help(gyrfalcon_help::Facts),
    Metadata(gyrfalcon_metadata::Facts),
    Source(Result<symbols::Facts, Gap>),
}

/// Depends on nothing but the file's path, role and bytes.
pub(crate) fn read(file: &SourceFile, bytes: Result<&[u8], Gap>, declarations: &mut Declarations) -> Facts {
    match file.role.unpacked() {
        Role::Module(place) if file.is_ordinary_form() => {
            Facts::Module(gyrfalcon_code::read_ordinary_form(place, bytes, declarations))
        }
        Role::Module(place) => Facts::Module(gyrfalcon_code::read(place, bytes, declarations)),
        Role::Help { owner, .. } => Facts::Help(gyrfalcon_help::read(owner, bytes)),
        Role::Source => Facts::Source(bytes.and_then(|bytes| symbols::read(&file.rel_path, bytes))),
        role => Facts::Metadata(gyrfalcon_metadata::read(role, bytes, declarations)),
    }
}

/// Depends on nothing but the facts, the file's role and what is looked up through the linker.
pub(crate) fn link(file: &SourceFile, facts: &Facts, linker: &mut Linker) {
    match (facts, file.role.unpacked()) {
        (Facts::Module(facts), Role::Module(place)) => gyrfalcon_code::link(place, facts, linker),
        (Facts::Help(facts), _) => gyrfalcon_help::link(file, facts, linker),
        (Facts::Source(Ok(facts)), _) => symbols::link(facts, linker),
        (Facts::Source(Err(gap)), _) => linker.admit_gap(gap, None),
        (Facts::Metadata(facts), role) => gyrfalcon_metadata::link(role, facts, linker),
        (Facts::Module(_), _) => {}
    }
}
