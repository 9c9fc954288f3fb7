//! `check_bsl`: the resolver's walk over a draft, against an index.

mod collect;
mod finding;
mod memo;
mod near;
mod queries;
mod syntax;

use foldhash::HashMap;
use gyrfalcon_bsl::{Kind, Node, parse};
use gyrfalcon_link::{DeclarationIndex, Lookup, StoredDeclarations, code as declared};
use gyrfalcon_schema::RootKind;
use gyrfalcon_store::{Error, Function, Result, Snapshot, outputs, table_function};
use gyrfalcon_text::{Lines, decode};

use self::collect::Collector;
use self::finding::Finding;
use crate::locate::{Located, find, unplaced};
use crate::platform::key;
use crate::scope::Scope;
use crate::source::Source;

const LONGEST_SOURCE: usize = 8 << 20;
const MOST_FINDINGS: usize = 1000;
/// Near names are looked for only this many times in one draft.
const MOST_SUGGESTIONS: usize = 30;

table_function! {
    /// Problems in code before it is saved. Rows of severity `info` say how many calls were checked and skipped, and
    /// what was not checked.
    #[name = "check_bsl"]
    #[example = "SELECT * FROM check_bsl('ОбщегоНазначения.ЗначениеРеквизитаОбъекта(1)') WHERE severity != 'info'"]
    pub struct CheckBsl -> Diagnostic {
        /// BSL code: a whole module, some methods or some statements.
        source: String,
        /// The module that the code is for, by name or path. It gives attributes and context.
        module: Option<String>,
        /// 1 to add each method's complexity.
        deep: Option<bool>,
    }
}

table_function! {
    /// Only the broken structure that `check_bsl` finds. It looks nothing up.
    #[name = "syntax_errors"]
    #[example = "SELECT * FROM syntax_errors('Если Истина Тогда')"]
    pub struct SyntaxErrors -> Diagnostic {
        /// BSL code: a whole module, some methods or some statements.
        source: String,
    }
}

outputs! {
    /// A problem in a draft, or a total of what was checked.
    pub struct Diagnostic {
        /// What is wrong: syntax, missing_method, argument_count… For a total, what it counts.
        kind: &'static str,
        /// error, warning, or info for a total.
        severity: &'static str,
        /// From 1.
        line: Option<u32>,
        /// In characters, from 1.
        col: Option<usize>,
        /// The same in plain words.
        message: String,
        /// For a total, the number.
        count: Option<u32>,
    }
}

impl SyntaxErrors {
    /// Reads nothing from the index.
    pub fn run(self, _: &Snapshot) -> Result<Vec<Diagnostic>> {
        let text = source_text(Self::FUNCTION, &self.source)?;
        let syntax = parse(&text);
        let lines = Lines::new(&text);
        let findings = syntax::findings(&Source::new(&unplaced(), &text, &syntax));
        Ok(findings.into_iter().take(MOST_FINDINGS).map(|finding| row(finding, &text, &lines)).collect())
    }
}

impl CheckBsl {
    /// Gives the problems in the order of the text, then the totals.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<Diagnostic>> {
        let text = source_text(Self::FUNCTION, &self.source)?;
        let declaration_index = StoredDeclarations::new(snapshot)?;
        let located = match self.module.filter(|module| !module.trim().is_empty()) {
            Some(module) => find(snapshot, declaration_index.roots(), &module)?,
            None => {
                let root = declaration_index
                    .roots()
                    .iter()
                    .position(|root| root.kind == RootKind::Configuration)
                    .unwrap_or_default();
                Located { place: unplaced(), root, method_count: 0 }
            }
        };
        let memo = memo::Memo::new(&declaration_index);
        let syntax = parse(&text);
        let lines = Lines::new(&text);
        let lookup = Lookup::new(&memo, located.root);
        let source = Source::new(&located.place, &text, &syntax);
        let mut scope = Scope::new(&source, &lookup, &[]);
        scope.is_fragment = is_fragment(&source, &lookup, located.method_count);
        let help = gyrfalcon_platform::installed();
        let mut collector = Collector::run(&scope, help.as_ref().ok().and_then(Option::as_deref));
        if let Err(cause) = &help {
            collector.skip("what only the platform's help knows", Some(&format!("newer names: {cause}")));
        }
        admit_context(&scope, &mut collector);

        let root = declaration_index.roots().get(located.root).map_or("", |root| &root.name);
        let mut findings = syntax::all_findings(&source, snapshot, root)?;
        findings.append(&mut collector.findings);
        findings.sort_by_key(|finding| finding.offset);
        findings
            .drain(MOST_FINDINGS.min(findings.len())..)
            .for_each(|_| collector.skip("findings past the first 1000, left out", None));
        near::suggest(
            snapshot,
            &source,
            findings.iter_mut().filter(|each| each.miss.is_some()).take(MOST_SUGGESTIONS),
        )?;
        let mut rows: Vec<_> = findings.into_iter().map(|finding| row(finding, &text, &lines)).collect();
        rows.extend(totals(&collector));
        if self.deep.unwrap_or_default() {
            rows.extend(complexity(&source, &lines));
        }

        declaration_index.finish()?;
        Ok(rows)
    }
}

/// The draft with plain line ends. An error names the function that asks.
fn source_text(function: &Function, source: &str) -> Result<String> {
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

fn admit_context(scope: &Scope, collector: &mut Collector) {
    if scope.source.root().descendant_count() == 0 {
        collector.skip("anything: the source has no code", None);
    }
    if scope.source.place.owner.is_none() {
        collector.skip("attributes, and where code without a directive runs: `module` was not given", None);
    }
    if !scope.is_complete {
        collector.skip("what the configuration lacks: the index does not hold a whole one", None);
    }
}

fn row(finding: Finding, text: &str, lines: &Lines) -> Diagnostic {
    let line = lines.line(finding.offset);
    let column =
        text.get(lines.range(line).start..finding.offset as usize).map_or(0, |before| before.chars().count()) + 1;
    Diagnostic {
        kind: finding.kind,
        severity: finding.severity.as_str(),
        line: Some(line),
        col: Some(column),
        message: finding.message,
        count: None,
    }
}

fn total(kind: &'static str, line: Option<u32>, message: String, count: u32) -> Diagnostic {
    Diagnostic { kind, severity: "info", line, col: None, message, count: Some(count) }
}

fn totals(collector: &Collector) -> Vec<Diagnostic> {
    let checked = collector.checked_calls;
    let skipped = collector.skipped_calls;
    let mut rows = vec![
        total("checked_calls", None, format!("calls checked: {checked}"), checked),
        total("skipped_calls", None, format!("calls skipped: {skipped}"), skipped),
    ];
    for (what, unchecked) in &collector.unchecked {
        let names = unchecked.names.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
        let message = if names.is_empty() { (*what).to_owned() } else { format!("{what}, such as {names}") };
        rows.push(total("not_checked", None, message, unchecked.count));
    }
    rows
}

fn complexity<'a>(source: &'a Source, lines: &'a Lines) -> impl Iterator<Item = Diagnostic> + 'a {
    fn nesting(node: Node) -> u32 {
        let is_block = matches!(node.kind(), Kind::If | Kind::While | Kind::For | Kind::ForEach | Kind::Try);
        u32::from(is_block) + node.children().map(nesting).max().unwrap_or_default()
    }
    source.outline.methods.iter().map(|method| {
        let (first, last) = (lines.line(method.keyword.span().start), lines.line(method.span().end));
        let (name, complexity, parameters) = (method.name, method.complexity(), method.parameters.len());
        let (length, depth) = (last.saturating_sub(first) + 1, nesting(method.node));
        let message =
            format!("{name}: complexity {complexity}, lines {length}, nesting {depth}, parameters {parameters}");
        total("complexity", Some(first), message, complexity)
    })
}
