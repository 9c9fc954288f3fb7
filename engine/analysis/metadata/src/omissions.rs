//! What the reader of a binary file had to leave out.

use gyrfalcon_dump::Omission;
use gyrfalcon_link::{Declarations, Excluded, Linker};
use gyrfalcon_schema::Issue;

/// Keeps a use of something that was left out from being called a use of something missing.
pub fn declare(omissions: &[Omission], declarations: &mut Declarations) {
    for omission in omissions.iter().filter(|omission| omission.hides_members) {
        declarations.declare(&[&omission.subject], &Excluded);
    }
}

pub fn link(omissions: &[Omission], linker: &mut Linker) {
    for omission in omissions {
        let issue = if omission.is_damage { Issue::Unreadable } else { Issue::NotDecoded };
        linker.admit(issue, None, Some(&omission.subject), &omission.detail);
    }
}
