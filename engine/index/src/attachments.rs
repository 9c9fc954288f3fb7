//! The search structures that go with a segment.

use std::path::Path;

use gyrfalcon_store::{Result, Writer};

/// Closes the writer's segment, and attaches what is made from its rows.
pub(crate) fn attach(writer: &mut Writer, _dictionary: Option<&Path>) -> Result<()> {
    writer.close_segment()
}
