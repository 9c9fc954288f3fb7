//! The search structures that go with a segment.

use std::path::Path;

use gyrfalcon_search::{VECTORS, check_dictionary, index_last_segment, read_dictionary};
use gyrfalcon_store::{Result, Writer};

/// Refuses a malformed dictionary before any work is done.
pub(crate) fn check(dictionary: Option<&Path>) -> Result<()> {
    dictionary.map_or(Ok(()), check_dictionary)
}

/// Closes the writer's segment, and attaches what is made from its rows.
pub(crate) fn attach(writer: &mut Writer, dictionary: Option<&Path>) -> Result<()> {
    let made = index_last_segment(&writer.preview()?)?;
    made.into_iter().try_for_each(|(name, bytes)| writer.attach(name, &bytes))?;
    dictionary.map_or(Ok(()), |path| writer.attach(VECTORS, &read_dictionary(path)?))
}
