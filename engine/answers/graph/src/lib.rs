//! Walks the call graph, and maps a diff to methods.

mod call_counts;
mod call_sites;
mod changed;
pub mod changes;
mod gap_counts;
mod paths;
mod place;
mod posting;
mod reach;
mod reachable;
mod reached;
mod seeds;
mod walk;

pub use call_counts::{CallCount, CallCounts};
pub use call_sites::{ArgumentCount, ArgumentCounts, CallingModule, CallingModules};
pub use changed::{ChangedMethodRow, ChangedMethods, UnifiedDiff};
pub use gap_counts::{GapCount, GapCounts};
pub use paths::{CallPath, PathStep};
pub use place::{Owner, OwnerOf};
pub use posting::{PostingQueries, PostingQuery, PostingRegister, PostingRegisters, PostingWrite, PostingWrites};
pub use reach::{BlastRadius, CallDirection, Callees, Callers};
pub use reached::ReachedMethod;
pub use seeds::{IdList, Methods};

/// The table functions of this crate.
pub static FUNCTIONS: &[&gyrfalcon_store::Function] = &[
    Callers::FUNCTION,
    Callees::FUNCTION,
    CallPath::FUNCTION,
    CallCounts::FUNCTION,
    CallingModules::FUNCTION,
    ArgumentCounts::FUNCTION,
    GapCounts::FUNCTION,
    BlastRadius::FUNCTION,
    ChangedMethods::FUNCTION,
    OwnerOf::FUNCTION,
    PostingWrites::FUNCTION,
    PostingQueries::FUNCTION,
    PostingRegisters::FUNCTION,
];
