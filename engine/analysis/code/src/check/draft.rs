//! A draft, placed in a module of an index.

use foldhash::HashMap;
use gyrfalcon_bsl::parse;
use gyrfalcon_link::{DeclarationIndex, Lookup, StoredDeclarations, code as declared};
use gyrfalcon_schema::RootKind;
use gyrfalcon_store::{Error, Function, Result, Snapshot};
use gyrfalcon_text::decode;

use super::memo::Memo;
use crate::locate::{Located, find, unplaced};
use crate::platform::key;
use crate::scope::Scope;
use crate::source::Source;
use crate::summary::Summaries;

const LONGEST_SOURCE: usize = 8 << 20;

/// Answers from the scope of a draft. An error names the function that asks.
pub(super) fn with_draft<T>(
    function: &Function,
    snapshot: &Snapshot,
    source: &str,
    module: Option<String>,
    answer: impl for<'a> FnOnce(&'a Scope<'a>) -> Result<T>,
) -> Result<T> {
    let text = source_text(function, source)?;
    let declaration_index = StoredDeclarations::new(snapshot)?;
    let roots = declaration_index.roots();
    let located = match module.filter(|module| !module.trim().is_empty()) {
        Some(module) => find(snapshot, roots, &module)?,
        None => {
            let root = roots.iter().position(|root| root.kind == RootKind::Configuration).unwrap_or_default();
            Located { place: unplaced(), root, method_count: 0 }
        }
    };
    let memo = Memo::new(&declaration_index);
    let syntax = parse(&text);
    let lookup = Lookup::new(&memo, located.root);
    let source = Source::new(&located.place, &text, &syntax);
    let summaries = Summaries::of(&source);
    let mut scope = Scope::new(&source, &summaries, &lookup, &[]);
    scope.is_fragment = is_fragment(&source, &lookup, located.method_count);
    let answered = answer(&scope)?;
    declaration_index.finish()?;
    Ok(answered)
}

/// The draft with plain line ends. An error names the function that asks.
pub(super) fn source_text(function: &Function, source: &str) -> Result<String> {
    let refuse = |cause: &str| Error::refused(format!("{}(): the source {cause}", function.name));
    if source.len() > LONGEST_SOURCE {
        return Err(refuse(&format!("is over {} MiB. Check it a few methods at a time", LONGEST_SOURCE >> 20)));
    }
    decode(source.as_bytes()).map_err(|_| refuse("holds binary data. Pass the code as text"))
}

/// A draft that has at most half of a module's methods adds to the module. A larger one replaces it.
fn is_fragment(source: &Source, lookup: &Lookup, indexed: usize) -> bool {
    let is_indexed = |name: &&str| lookup.first::<declared::Method>(&[&source.place.name, name]).is_some();
    // A lookup walks all of a name's declarations, even from the memo, so namesakes would cost their number squared.
    let mut known = HashMap::default();
    let names = source.outline.methods.iter().map(|method| method.name);
    let shared = names.filter(|name| *known.entry(key(name)).or_insert_with(|| is_indexed(name)));
    source.place.owner.is_some() && shared.take(indexed / 2 + 1).count() <= indexed / 2
}
