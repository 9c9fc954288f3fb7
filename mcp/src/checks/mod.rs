//! SQL checks, their baselines and their reports.
