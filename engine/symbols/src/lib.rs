//! Symbols of the other languages in a repository.
