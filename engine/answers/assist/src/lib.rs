//! Platform help, standards and completions for those who write BSL.

mod completions;
mod help;
mod members;
pub mod practices;
mod ranking;
mod scaffold;
mod site;
pub mod standards;
mod usage;

use std::io;
use std::path::Path;

pub use completions::{Completion, Completions};
pub use help::{HelpStatus, HelpTopic, PlatformHelp, PlatformHelpStatus};
pub use members::{PlatformMember, PlatformMembers, PlatformType, PlatformTypes};
pub use scaffold::{EmptyMethod, Scaffold};
pub use usage::{UsageIds, UsageKind, UsageOf, UsageVerdict};

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] = &[
    Completions::FUNCTION,
    UsageOf::FUNCTION,
    Scaffold::FUNCTION,
    PlatformHelp::FUNCTION,
    PlatformHelpStatus::FUNCTION,
    PlatformMembers::FUNCTION,
    PlatformTypes::FUNCTION,
    standards::Standards::FUNCTION,
    standards::StandardClauses::FUNCTION,
    practices::Practices::FUNCTION,
];

/// The text of an article or a practices file, however it was saved.
fn read_text(path: &Path) -> io::Result<String> {
    const MAX_BYTES: u64 = 4 << 20;
    match path.metadata()? {
        file if !file.is_file() => Err(io::Error::other("it is not a regular file")),
        file if file.len() > MAX_BYTES => Err(io::Error::other(format!("it is over {} MiB", MAX_BYTES >> 20))),
        _ => gyrfalcon_text::decode(&std::fs::read(path)?).map_err(io::Error::other),
    }
}
