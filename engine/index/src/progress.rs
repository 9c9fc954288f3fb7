//! Reporting how far a build has come.

/// A step of a build.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    Discover,
    Read,
    Link,
    Write,
    Compact,
}

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Discover => "discover",
            Self::Read => "read",
            Self::Link => "link",
            Self::Write => "write",
            Self::Compact => "compact",
        }
    }
}

pub trait Progress: Sync {
    /// A stage begins. `total` is its work in bytes of source, if that is known.
    fn begin(&self, stage: Stage, total: Option<u64>);
    fn advance(&self, bytes: u64);
}

/// Reports nothing.
pub struct Silent;

impl Progress for Silent {
    fn begin(&self, _: Stage, _: Option<u64>) {}
    fn advance(&self, _: u64) {}
}
