//! Names like one that was not found.

use gyrfalcon_navigate::{Thing, near};
use gyrfalcon_schema::{metadata, methods, modules};
use gyrfalcon_store::{Result, Snapshot};
use gyrfalcon_text::{equal, fold, starts_with};

use super::finding::{Among, Finding};
use super::letters;
use crate::platform::{self, Group};
use crate::source::Source;

const MOST_NAMES: usize = 3;
const LONGEST_NAME: usize = 256;

/// Adds to a finding what may have been meant.
pub(super) fn suggest(snapshot: &Snapshot, source: &Source, finding: &mut Finding) -> Result<()> {
    let Some((name, among)) = finding.miss.take().filter(|(name, _)| name.len() <= LONGEST_NAME) else { return Ok(()) };
    let candidates = candidates(snapshot, source, &name, among)?;
    if let Some(meant) =
        letters::in_one_alphabet(&name).iter().find(|meant| candidates.iter().any(|each| equal(each, meant)))
    {
        (finding.kind, finding.message) = ("lookalike", letters::explain(&name, meant));
        return Ok(());
    }
    let wanted = fold(&name);
    let most_edits = (wanted.chars().count() / 3).clamp(1, 4);
    let distance = |candidate: &str| {
        let candidate = fold(candidate);
        let extra = candidate.chars().count().abs_diff(wanted.chars().count());
        let edits = if extra > most_edits { extra } else { strsim::osa_distance(&candidate, &wanted) };
        (edits > 0 && (edits <= most_edits || candidate.contains(&wanted))).then_some(edits)
    };
    let mut close: Vec<_> = candidates.iter().filter_map(|candidate| Some((distance(candidate)?, candidate))).collect();
    close.sort();
    close.dedup();
    let names: Vec<_> = close.iter().take(MOST_NAMES).map(|(_, name)| format!("`{name}`")).collect();
    if !names.is_empty() {
        finding.message.push_str(&format!(" Did you mean {}?", names.join(" or ")));
    }
    Ok(())
}

/// Each version of the platform adds enumerations. A long name that begins or ends as theirs do, and is no slip
/// for a variable or a known one, may be such.
pub(super) fn may_be_enumeration(name: &str, variables: &[&str]) -> bool {
    fn words(name: &str) -> Vec<&str> {
        let starts: Vec<_> = name.match_indices(char::is_uppercase).map(|(at, _)| at).chain([name.len()]).collect();
        starts.windows(2).map(|pair| &name[pair[0]..pair[1]]).collect()
    }
    // The noun comes first in Russian and last in English.
    let noun = |name| if str::is_ascii(name) { words(name).pop() } else { words(name).first().copied() };
    let known = || {
        platform::names()
            .iter()
            .filter(|it| it.group == Group::Enumeration)
            .map(|it| if name.is_ascii() { it.english } else { it.russian })
    };
    let is_slip =
        |other: &str| other.len().abs_diff(name.len()) <= 4 && strsim::osa_distance(&fold(other), &fold(name)) <= 2;
    name.len() <= LONGEST_NAME
        && words(name).len() >= 3
        && known().filter(|other| noun(other) == noun(name)).count() >= 3
        && !variables.iter().copied().chain(known()).any(is_slip)
}

fn candidates(snapshot: &Snapshot, source: &Source, name: &str, among: Among) -> Result<Vec<String>> {
    let of_platform = |groups: &'static [Group]| {
        let names = platform::names().iter().filter(move |each| groups.contains(&each.group));
        names.map(|each| if name.is_ascii() { each.english } else { each.russian }.to_owned())
    };
    Ok(match among {
        Among::BareMethods => {
            let own = source.outline.methods.iter().map(|method| method.name.to_owned());
            own.chain(methods_of(snapshot, &source.place.name, false)?).chain(of_platform(&[Group::Function])).collect()
        }
        Among::Exports(module) if module.ends_with(".ManagerModule") => {
            methods_of(snapshot, &module, true)?.into_iter().chain(of_platform(&[Group::ManagerMethod])).collect()
        }
        Among::Exports(module) => methods_of(snapshot, &module, true)?,
        Among::Variables(mut names) => {
            names.extend(of_platform(&[Group::Property, Group::Enumeration]));
            names.extend(like(snapshot, name, "CommonModule.")?);
            names
        }
        Among::Metadata(prefix) => like(snapshot, name, &prefix)?,
    })
}

fn methods_of(snapshot: &Snapshot, module: &str, exports_only: bool) -> Result<Vec<String>> {
    let (modules, methods) = (snapshot.table(&modules::TABLE)?, snapshot.table(&methods::TABLE)?);
    let mut names = Vec::new();
    for module in modules.find(modules::name, module)? {
        for method in methods.referring(methods::module_id, modules.number(module?, modules::id)?.unwrap_or_default()) {
            let method = method?;
            if !exports_only || methods.flag(method, methods::is_export)? {
                names.extend(methods.text(method, methods::name)?);
            }
        }
    }
    Ok(names)
}

/// The own names of the metadata that is named like this under a prefix.
fn like(snapshot: &Snapshot, name: &str, prefix: &str) -> Result<Vec<String>> {
    let (table, mut names) = (snapshot.table(&metadata::TABLE)?, Vec::new());
    let parent = prefix.trim_end_matches('.').rsplit_once('.').map(|(parent, _)| parent);
    let mut rows = Vec::new();
    match parent {
        Some(parent) => {
            for row in table.find(metadata::full_name, parent)? {
                let id = table.number(row?, metadata::id)?.unwrap_or_default();
                rows.extend(table.referring(metadata::parent_id, id).collect::<Result<Vec<_>>>()?);
            }
        }
        None => rows = near(snapshot, Thing::Object, name)?,
    }
    for row in rows {
        if parent.is_some()
            || table.text(row, metadata::full_name)?.is_some_and(|full_name| starts_with(&full_name, prefix))
        {
            names.extend(table.text(row, metadata::name)?);
        }
    }
    Ok(names)
}
