//! Names like one that was not found.

use gyrfalcon_schema::{metadata, methods, modules};
use gyrfalcon_store::{Result, Row, Snapshot};
use gyrfalcon_text::fold_into;

use crate::resolve::Thing;

const MOST_NAMES: usize = 8;
const MOST_NAMESAKES: usize = 3;
const LONGEST_NAME: usize = 512;

/// A few rows whose own name is a short edit from the last part of `name`, or contains it. Closest first.
pub fn near(snapshot: &Snapshot, thing: Thing, name: &str) -> Result<Vec<Row>> {
    let view = snapshot.table(thing.table())?;
    let column = match thing {
        Thing::Method => methods::name,
        Thing::Module => modules::name,
        Thing::Object => metadata::name,
    };
    let written = crate::canonical(name);
    let wanted = gyrfalcon_text::fold(if thing == Thing::Module {
        &written
    } else {
        written.rsplit(['.', ':']).next().unwrap_or_default()
    });
    if wanted.is_empty() || wanted.len() > LONGEST_NAME {
        return Ok(Vec::new());
    }
    let most_edits = (wanted.chars().count() / 4).clamp(1, 3);
    let wanted_letters = letters(wanted.as_bytes());
    let (mut close, mut folded) = (Vec::new(), Vec::new());
    view.for_each_distinct(column, |candidate| {
        if candidate.len() + 2 * most_edits < wanted.len() {
            return;
        }
        folded.clear();
        fold_into(candidate, &mut folded);
        // Each edit loses at most one of the wanted letters, which rules most names out cheaply.
        if (wanted_letters & !letters(&folded)).count_ones() as usize > most_edits + 1 {
            return;
        }
        let text = String::from_utf8_lossy(&folded);
        let extra = text.len().abs_diff(wanted.len());
        let edits = (extra <= 2 * most_edits)
            .then(|| strsim::osa_distance(&text, &wanted))
            .filter(|&edits| edits <= most_edits);
        close.extend(
            edits
                .or_else(|| text.contains(&wanted).then_some(most_edits + extra))
                .map(|rank| (rank, candidate.to_owned())),
        );
    })?;
    close.sort();
    close.dedup_by(|(_, a), (_, b)| gyrfalcon_text::equal(a, b));
    let mut rows = Vec::new();
    for (_, candidate) in close.into_iter().take(MOST_NAMES) {
        rows.extend(view.find(column, candidate)?.take(MOST_NAMESAKES).collect::<Result<Vec<_>>>()?);
    }
    rows.truncate(MOST_NAMES);
    Ok(rows)
}

/// One bit for each letter that occurs, by its last byte.
fn letters(text: &[u8]) -> u128 {
    text.iter().filter(|&&byte| byte < 0xc0).fold(0, |bits, &byte| bits | 1 << (byte % 64 + byte / 128 * 64))
}
