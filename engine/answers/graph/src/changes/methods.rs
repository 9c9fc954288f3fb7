//! Which methods differ between two versions of a module.

use foldhash::HashMap;
use gyrfalcon_bsl::{Directive, Outline, parse};
use gyrfalcon_dump::is_ordinary_form;
use gyrfalcon_git::Change;
use gyrfalcon_schema::methods;
use gyrfalcon_store::{Result, Snapshot};
use gyrfalcon_text::{Lines, fold};
use serde::Serialize;

use crate::place::Layout;

/// A method that was added, changed or removed; or a change to the code that lies outside a module's methods.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ChangedMethod {
    /// Its full name; `None` for the code outside the methods.
    pub method: Option<String>,
    pub change: Change,
    pub rel_path: String,
    /// Its line in the new version; for a removed one, in the old.
    pub line: u32,
    /// `None` if the index does not have it.
    pub method_id: Option<u32>,
    pub module: String,
    /// Its own name.
    pub name: Option<String>,
    /// For a removed method, the added one that has the same body.
    pub renamed_to: Option<String>,
    /// For a changed method, whether its header is different.
    pub signature_changed: Option<bool>,
}

/// One version of a module.
pub(super) struct Version<'t> {
    rel_path: &'t str,
    module: String,
    methods: Vec<Method<'t>>,
    /// Where each is in `methods`.
    positions: HashMap<MethodKey, usize>,
    /// The lines of code outside the methods.
    outside: Vec<(u32, &'t str)>,
}

/// What stays the same for a method from one version to the next.
#[derive(Clone, PartialEq, Eq, Hash)]
struct MethodKey {
    folded_name: String,
    /// How many methods of that name come before it, as in the branches of an `#Если`.
    ordinal: usize,
}

struct Method<'t> {
    key: MethodKey,
    name: String,
    line: u32,
    text: &'t str,
    signature: String,
    /// `None` for an empty body, which says nothing of a rename.
    body_hash: Option<u64>,
}

/// Whether a file holds BSL code, going by its path.
pub(super) fn is_module(path: &str) -> bool {
    let lower = path.to_ascii_lowercase();
    is_ordinary_form(path) || [".bsl", ".os", "module.txt"].iter().any(|end| lower.ends_with(end))
}

/// The added and changed methods in the order of the new version, then the removed ones.
pub(super) fn compare(snapshot: &Snapshot, old: &Version, new: &Version) -> Result<Vec<ChangedMethod>> {
    let mut changes = Vec::new();
    let mut added = Vec::new();
    for method in &new.methods {
        match old.twin_of(method, new) {
            None => {
                added.push(method);
                changes.push(new.describe(snapshot, method, Change::Added)?);
            }
            Some(before) if before.text != method.text => {
                let signature_changed = Some(before.signature != method.signature);
                changes.push(ChangedMethod { signature_changed, ..new.describe(snapshot, method, Change::Changed)? });
            }
            Some(_) => {}
        }
    }
    for method in old.methods.iter().filter(|method| new.twin_of(method, old).is_none()) {
        let renamed = added.iter().find(|added| added.body_hash.is_some() && added.body_hash == method.body_hash);
        let renamed_to = renamed.map(|renamed| new.full_name(renamed));
        changes.push(ChangedMethod { renamed_to, ..old.describe(snapshot, method, Change::Removed)? });
    }
    Ok(changes)
}

impl<'t> Version<'t> {
    pub fn new(layout: &Layout, rel_path: &'t str, text: &'t str) -> Result<Self> {
        let syntax = parse(text);
        let lines = Lines::new(text);
        let module = layout.module_name(rel_path)?;
        let mut version =
            Self { rel_path, module, methods: Vec::new(), positions: HashMap::default(), outside: Vec::new() };
        let mut next_line = 1;
        for method in Outline::new(&syntax, text).methods {
            let span = method.span();
            let mut key = MethodKey { folded_name: fold(method.name), ordinal: 0 };
            while version.positions.contains_key(&key) {
                key.ordinal += 1;
            }
            version.positions.insert(key.clone(), version.methods.len());
            let annotations: Vec<_> = method.annotations.iter().map(|annotation| annotation.span.of(text)).collect();
            version.methods.push(Method {
                key,
                name: method.name.to_owned(),
                line: lines.line(method.keyword.span().start),
                text: span.of(text),
                signature: format!("{} {} {}", annotations.concat(), method.is_function, method.parameters_text()),
                body_hash: method.statements().next().map(|_| method.body_hash(&syntax, text)),
            });
            version.add_outside(text, &lines, next_line..lines.line(span.start));
            next_line = lines.line(span.end) + 1;
        }
        version.add_outside(text, &lines, next_line..lines.count() + 1);
        Ok(version)
    }

    fn add_outside(&mut self, text: &'t str, lines: &Lines, numbers: std::ops::Range<u32>) {
        let is_code = |(_, line): &(u32, &str)| {
            let is_region = matches!(Directive::parse(line), Some(Directive::Region(_) | Directive::EndRegion));
            !line.is_empty() && !line.starts_with("//") && !is_region
        };
        self.outside.extend(numbers.map(|number| (number, text[lines.range(number)].trim())).filter(is_code));
    }

    /// The method here that has the full name of one in another version.
    fn twin_of(&self, method: &Method, other: &Self) -> Option<&Method<'t>> {
        self.positions.get(&method.key).filter(|_| self.module == other.module).map(|&at| &self.methods[at])
    }

    fn full_name(&self, method: &Method) -> String {
        format!("{}.{}", self.module, method.name)
    }

    fn describe(&self, snapshot: &Snapshot, method: &Method, change: Change) -> Result<ChangedMethod> {
        let view = snapshot.table(&methods::TABLE)?;
        let mut namesakes = view.find(methods::method_key, format!("{}::{}", self.rel_path, method.key.folded_name))?;
        let method_id = namesakes.nth(method.key.ordinal).map_or(Ok(None), |row| view.number(row?, methods::id))?;
        Ok(ChangedMethod {
            method: Some(self.full_name(method)),
            method_id,
            name: Some(method.name.clone()),
            ..self.change_at(method.line, change)
        })
    }

    /// The first line of code outside the methods that differs from an old version's.
    pub fn change_outside(&self, old: &Self) -> Option<ChangedMethod> {
        let same = self.outside.iter().zip(&old.outside).take_while(|((_, new), (_, old))| new == old).count();
        let &(line, _) = self.outside.get(same).or(old.outside.get(same))?;
        Some(self.change_at(line, Change::Changed))
    }

    fn change_at(&self, line: u32, change: Change) -> ChangedMethod {
        ChangedMethod {
            method: None,
            change,
            rel_path: self.rel_path.to_owned(),
            line,
            method_id: None,
            module: self.module.clone(),
            name: None,
            renamed_to: None,
            signature_changed: None,
        }
    }
}
