//! `check_bsl`: the resolver's walk over a draft, against an index.

mod absent_library;
pub(crate) mod collect;
mod draft;
pub(crate) mod finding;
mod memo;
pub(crate) mod near;
mod queries;
mod syntax;
mod value_types;

use gyrfalcon_bsl::{Kind, Node, parse};
use gyrfalcon_store::{Result, Snapshot, outputs, table_function};
use gyrfalcon_text::Lines;

use self::collect::Collector;
use self::draft::{source_text, with_draft};
use self::finding::{Finding, position};
pub use self::value_types::{ValueType, ValueTypes};
use crate::locate::unplaced;
use crate::scope::Scope;
use crate::source::Source;

const MOST_FINDINGS: usize = 1000;
/// Near names are looked for only this many times in one draft.
pub(crate) const MOST_SUGGESTIONS: usize = 30;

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
        let is_deep = self.deep.unwrap_or_default();
        with_draft(Self::FUNCTION, snapshot, &self.source, self.module, |scope| Self::rows(snapshot, scope, is_deep))
    }

    fn rows<'a>(snapshot: &Snapshot, scope: &'a Scope<'a>, is_deep: bool) -> Result<Vec<Diagnostic>> {
        let source = scope.source;
        let lines = Lines::new(source.text);
        let help = gyrfalcon_platform::installed();
        let mut collector = Collector::run(scope, help.as_ref().ok().and_then(Option::as_deref));
        if let Err(cause) = &help {
            collector.skip("what only the platform's help knows", Some(&format!("newer names: {cause}")));
        }
        admit_context(scope, &mut collector);

        let root = scope.lookup.own_root().map_or("", |root| &root.name);
        let mut findings = syntax::all_findings(source, snapshot, root)?;
        findings.append(&mut collector.findings);
        findings.sort_by_key(|finding| finding.offset);
        findings
            .drain(MOST_FINDINGS.min(findings.len())..)
            .for_each(|_| collector.skip("findings past the first 1000, left out", None));
        absent_library::excuse(snapshot, &mut findings)?;
        near::suggest(snapshot, source, findings.iter_mut().filter(|each| each.miss.is_some()).take(MOST_SUGGESTIONS))?;
        let mut rows: Vec<_> = findings.into_iter().map(|finding| row(finding, source.text, &lines)).collect();
        rows.extend(totals(&collector));
        if is_deep {
            rows.extend(complexity(source, &lines));
        }
        Ok(rows)
    }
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
    let (line, column) = position(text, lines, finding.offset);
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
