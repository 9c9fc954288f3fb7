//! A configuration's help pages as plain text.
