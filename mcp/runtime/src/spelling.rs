//! What may have been meant by a name that does not exist.

/// Names that are less alike than this, from 0 to 1, are not taken for a slip of the hand.
const LEAST_LIKENESS: f64 = 0.8;
const LONGEST_NAME: usize = 64;

/// From 0 to 1, without regard to the case of the wrong name.
pub(crate) fn likeness(name: &str, wrong: &str) -> f64 {
    let wrong: String = wrong.chars().take(LONGEST_NAME).flat_map(char::to_lowercase).collect();
    strsim::jaro_winkler(name, &wrong)
}

/// A question to append to a refusal, as in " Did you mean `find`?". It is empty if no name is near.
pub fn did_you_mean<'n>(wrong: &str, names: impl IntoIterator<Item = &'n str>) -> String {
    let scored = names.into_iter().map(|name| (likeness(name, wrong), name));
    let nearest = scored.filter(|(score, _)| *score >= LEAST_LIKENESS).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map_or_else(String::new, |(_, name)| format!(" Did you mean `{name}`?"))
}
