//! What a change does to methods and to metadata: from a unified diff, or from a git working tree.

mod diff_paths;
mod elements;
mod methods;
mod unified_diff;
mod working_tree;

pub use gyrfalcon_git::Change;
pub use methods::ChangedMethod;
pub use unified_diff::methods_in_diff;
pub use working_tree::{FileChange, TreeChanges};
