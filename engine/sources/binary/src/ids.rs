//! The uuids by which the platform names its own types and the events of forms.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::braces::Uuid;

type Table = LazyLock<HashMap<Uuid, &'static str>>;

pub(crate) static TYPES: Table = LazyLock::new(|| parse(include_str!("../ids/types.txt")));
pub(crate) static EVENTS: Table = LazyLock::new(|| parse(include_str!("../ids/events.txt")));

/// Each line has Designer's name, and the uuids that stand for it.
fn parse(text: &'static str) -> HashMap<Uuid, &'static str> {
    let lines = text.lines().filter_map(|line| line.split_once(' '));
    lines.flat_map(|(name, ids)| ids.split(' ').filter_map(move |id| Some((Uuid::parse(id)?, name)))).collect()
}
