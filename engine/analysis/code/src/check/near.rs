//! Names like one that was not found.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use gyrfalcon_diagnostics::syntax::letters;
use gyrfalcon_schema::{metadata, methods, modules};
use gyrfalcon_store::{Result, Row, Snapshot, View};
use gyrfalcon_text::{equal, fold};

use super::finding::{Among, Finding};
use crate::platform::{self, Group};
use crate::source::Source;

const MOST_NAMES: usize = 3;
const LONGEST_NAME: usize = 256;

/// Names to choose from, made ready for many comparisons.
#[derive(Default)]
struct Names {
    /// For each, its [`letter_set`] and its number of characters, which rule most of them out.
    outlines: Vec<(u128, usize)>,
    /// As written, and folded.
    spellings: Vec<(String, String)>,
}

impl<T: Into<String>> FromIterator<T> for Names {
    fn from_iter<I: IntoIterator<Item = T>>(written: I) -> Self {
        let mut names = Self::default();
        for name in written.into_iter().map(Into::into) {
            let folded = fold(&name);
            names.outlines.push((letter_set(&folded), folded.chars().count()));
            names.spellings.push((name, folded));
        }
        names
    }
}

/// A bit for each character, which some share, and another if it occurs again. An edit sets one at most, and clears one.
fn letter_set(folded: &str) -> u128 {
    let (once, twice) = folded.chars().fold((0u64, 0u64), |(once, twice), c| {
        let bit = 1 << (c as u32 % 32 + 32 * u32::from(c.is_ascii()));
        (once | bit, twice | once & bit)
    });
    u128::from(twice) << 64 | u128::from(once)
}

impl Names {
    /// Those that are a few edits from a folded name, or contain it, with their distances.
    fn close_to<'n>(&'n self, wanted: &'n str) -> impl Iterator<Item = (usize, &'n str)> {
        let letters = letter_set(wanted);
        let len = wanted.chars().count();
        let most_edits = (len / 3).clamp(1, 4);
        let is_near = move |own: u128, extra| {
            let are_few = |bits: u128| bits.count_ones() as usize <= most_edits;
            extra <= most_edits && are_few(letters & !own) && are_few(own & !letters)
        };
        let outlines = self.outlines.iter().map(move |&(own, own_len)| (own, own_len.abs_diff(len)));
        let likely =
            outlines.zip(&self.spellings).filter(move |&((own, extra), _)| letters & !own == 0 || is_near(own, extra));
        likely.filter_map(move |((own, extra), (name, folded))| {
            let edits = if folded.contains(wanted) {
                extra
            } else {
                is_near(own, extra).then(|| edits_between(folded, wanted)).filter(|&edits| edits <= most_edits)?
            };
            (edits > 0).then_some((edits, name.as_str()))
        })
    }
}

/// Names of one family often begin or end alike, and that part need not be compared.
fn edits_between(a: &str, b: &str) -> usize {
    let alike = |(x, y): (char, char)| (x == y).then_some(x.len_utf8());
    let start: usize = a.chars().zip(b.chars()).map_while(alike).sum();
    let a = &a[start..];
    let b = &b[start..];
    let end: usize = a.chars().rev().zip(b.chars().rev()).map_while(alike).sum();
    strsim::osa_distance(&a[..a.len() - end], &b[..b.len() - end])
}

/// The platform's names of one group, in one language.
fn of_platform(group: Group, is_english: bool) -> Arc<Names> {
    static LISTS: LazyLock<[(Group, [Arc<Names>; 2]); 4]> = LazyLock::new(|| {
        [Group::Function, Group::ManagerMethod, Group::Property, Group::Enumeration].map(|group| {
            let names = || platform::names().iter().filter(move |name| name.group == group);
            (
                group,
                [names().map(|name| name.russian).collect(), names().map(|name| name.english).collect()].map(Arc::new),
            )
        })
    });
    LISTS
        .iter()
        .find(|(each, _)| *each == group)
        .map(|(_, lists)| lists[usize::from(is_english)].clone())
        .unwrap_or_default()
}

/// Adds to each finding what may have been meant.
pub(super) fn suggest<'f>(
    snapshot: &Snapshot,
    source: &Source,
    findings: impl Iterator<Item = &'f mut Finding>,
) -> Result<()> {
    let mut lists = Lists { snapshot, source, read: HashMap::default() };
    for finding in findings {
        if let Some((name, among)) = finding.miss.take().filter(|(name, _)| name.len() <= LONGEST_NAME) {
            add_hint(finding, &name, &lists.among(among, name.is_ascii())?);
        }
    }
    Ok(())
}

/// Adds what may have been meant, if the finding brings its own list to choose from.
pub(crate) fn suggest_from_own_list(finding: &mut Finding) {
    if let Some((name, Among::Names(names))) = finding.miss.take().filter(|(name, _)| name.len() <= LONGEST_NAME) {
        add_hint(finding, &name, &[Arc::new(names.into_iter().collect())]);
    }
}

fn add_hint(finding: &mut Finding, name: &str, lists: &[Arc<Names>]) {
    let is_known = |meant: &&String| lists.iter().flat_map(|list| &list.spellings).any(|(each, _)| equal(each, meant));
    if let Some(meant) = letters::in_one_alphabet(name).iter().find(is_known) {
        (finding.kind, finding.message) = ("lookalike", letters::explain(name, meant));
        return;
    }
    let wanted = fold(name);
    let mut close: Vec<_> = lists.iter().flat_map(|list| list.close_to(&wanted)).collect();
    close.sort_unstable();
    close.dedup();
    let names: Vec<_> = close.iter().take(MOST_NAMES).map(|(_, name)| format!("`{name}`")).collect();
    if !names.is_empty() {
        finding.message.push_str(&format!(" Did you mean {}?", names.join(" or ")));
    }
}

/// Each version of the platform adds enumerations. A long name that begins or ends as theirs do, and is no slip
/// for a variable or a known one, may be such.
pub(super) fn may_be_enumeration(name: &str, variables: &[&str]) -> bool {
    fn words(name: &str) -> Vec<&str> {
        let starts: Vec<_> = name.match_indices(char::is_uppercase).map(|(at, _)| at).chain([name.len()]).collect();
        starts.windows(2).map(|pair| &name[pair[0]..pair[1]]).collect()
    }
    // The noun comes first in Russian and last in English.
    fn noun(name: &str) -> Option<&str> {
        if name.is_ascii() { words(name).pop() } else { words(name).first().copied() }
    }
    let enumerations = of_platform(Group::Enumeration, name.is_ascii());
    let known = || enumerations.spellings.iter().map(|(known, _)| known.as_str());
    let folded = fold(name);
    let letters = letter_set(&folded);
    let is_slip = |other: &str| {
        let other = Some(other).filter(|other| other.len().abs_diff(name.len()) <= 4).map(fold);
        other.is_some_and(|other| {
            (letter_set(&other) ^ letters).count_ones() <= 4 && edits_between(&other, &folded) <= 2
        })
    };
    name.len() <= LONGEST_NAME
        && words(name).len() >= 3
        && noun(name)
            .is_some_and(|own| known().filter(|other| other.contains(own) && noun(other) == Some(own)).count() >= 3)
        && !variables.iter().copied().chain(known()).any(is_slip)
}

/// The lists of names for one draft.
struct Lists<'a, 's> {
    snapshot: &'a Snapshot,
    source: &'a Source<'s>,
    /// The exports of each module that was asked about, and under `None` the draft's own module's methods.
    read: HashMap<Option<String>, Arc<Names>>,
}

impl Lists<'_, '_> {
    fn among(&mut self, among: Among, is_english: bool) -> Result<Vec<Arc<Names>>> {
        let platform = |group| of_platform(group, is_english);
        Ok(match among {
            Among::BareMethods => vec![self.methods(None)?, platform(Group::Function)],
            Among::Exports(module) if module.ends_with(".ManagerModule") => {
                vec![self.methods(Some(module))?, platform(Group::ManagerMethod)]
            }
            Among::Exports(module) => vec![self.methods(Some(module))?],
            Among::Variables(names) => vec![
                Arc::new(names.into_iter().collect()),
                platform(Group::Property),
                platform(Group::Enumeration),
                self.metadata("CommonModule")?,
            ],
            Among::Names(names) => vec![Arc::new(names.into_iter().collect())],
            Among::Metadata(prefix) => vec![self.metadata(prefix.trim_end_matches('.'))?],
        })
    }

    fn methods(&mut self, exporter: Option<String>) -> Result<Arc<Names>> {
        if let Some(known) = self.read.get(&exporter) {
            return Ok(known.clone());
        }
        let modules = self.snapshot.table(&modules::TABLE)?;
        let methods = self.snapshot.table(&methods::TABLE)?;
        let drafted = self.source.outline.methods.iter().filter(|_| exporter.is_none());
        let mut names: Vec<_> = drafted.map(|method| method.name.to_owned()).collect();
        for module in modules.find(modules::name, exporter.as_deref().unwrap_or(&self.source.place.name))? {
            let id = modules.number(module?, modules::id)?.unwrap_or_default();
            for method in methods.referring(methods::module_id, id) {
                let method = method?;
                if exporter.is_none() || methods.flag(method, methods::is_export)? {
                    names.extend(methods.text(method, methods::name)?);
                }
            }
        }
        Ok(self.read.entry(exporter).or_insert(Arc::new(names.into_iter().collect())).clone())
    }

    /// The own names of the objects of a kind, or of the elements of the object before the last dot.
    fn metadata(&self, prefix: &str) -> Result<Arc<Names>> {
        let table = self.snapshot.table(&metadata::TABLE)?;
        let Some((parent, _)) = prefix.rsplit_once('.') else {
            return self
                .snapshot
                .kept(&format!("names of {prefix}"), || names_of(table, table.find(metadata::kind, prefix)?));
        };
        let id_of = |row: Result<Row>| table.number(row?, metadata::id).map(Option::unwrap_or_default);
        let parents = table.find(metadata::full_name, parent)?.map(id_of).collect::<Result<Vec<_>>>()?;
        names_of(table, parents.into_iter().flat_map(|id| table.referring(metadata::parent_id, id))).map(Arc::new)
    }
}

fn names_of(table: View, rows: impl Iterator<Item = Result<Row>>) -> Result<Names> {
    rows.map(|row| table.text(row?, metadata::name).map(Option::unwrap_or_default)).collect()
}
