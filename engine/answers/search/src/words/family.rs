//! Word families: a stemmer keeps `отправка` apart from `отправить`, and names use both.

/// Each with the least number of letters that it must leave. Longer ones come first.
const SUFFIXES: &[(&str, usize)] = &[
    ("ическ", 4),
    ("ацион", 4),
    ("альн", 4),
    ("ост", 4),
    ("ыва", 3),
    ("ива", 4),
    ("ова", 3),
    ("ац", 4),
    ("ир", 5),
    ("ен", 3),
    ("ит", 3),
    ("ем", 3),
    ("им", 3),
    ("ов", 4),
    ("ок", 4),
    ("ек", 4),
    ("ец", 4),
    ("ющ", 4),
    ("н", 4),
    ("к", 4),
    ("а", 3),
    ("я", 3),
    ("у", 4),
    ("е", 4),
    ("и", 4),
    ("о", 4),
    ("й", 4),
    ("ь", 3),
    ("ion", 4),
];

/// Consonants that alternate at the end of a root.
const ALTERNATIONS: &[(&str, &str)] =
    &[("вл", "в"), ("пл", "п"), ("бл", "б"), ("мл", "м"), ("жд", "д"), ("щ", "ст"), ("ж", "з"), ("ш", "с"), ("ч", "т")];

/// Prefixes that often change only a verb's aspect.
const ASPECT_PREFIXES: &[&str] = &["с", "за", "по", "про", "у", "на", "от", "рас"];

/// What is left of a stem without its derivational suffixes.
pub(crate) fn root(stem: &str) -> String {
    let mut rest = stem;
    while let Some(shorter) =
        SUFFIXES.iter().find_map(|&(suffix, least)| rest.strip_suffix(suffix).filter(|r| r.chars().count() >= least))
    {
        rest = shorter;
    }
    let alternated = ALTERNATIONS.iter().find_map(|(from, to)| Some([rest.strip_suffix(from)?, to].concat()));
    alternated.unwrap_or_else(|| rest.to_owned())
}

/// For a word that names an action, the roots of its stem with an aspect prefix added or taken away.
pub(crate) fn aspect_twins(word: &str, stem: &str) -> Vec<String> {
    let endings = ["ть", "ться", "ние", "ния", "нию", "нии", "ция", "ции", "цию"];
    if !endings.iter().any(|ending| word.ends_with(ending)) {
        return Vec::new();
    }
    let bare = ASPECT_PREFIXES.iter().filter_map(|prefix| stem.strip_prefix(prefix)).map(root);
    let bare = bare.filter(|bare| bare.chars().count() >= 4);
    ASPECT_PREFIXES.iter().map(|prefix| root(&[prefix, stem].concat())).chain(bare).collect()
}
