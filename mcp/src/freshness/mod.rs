//! Whether an index still matches its sources.
