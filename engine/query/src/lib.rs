//! Parses 1C's query language, and resolves its tables and fields.
