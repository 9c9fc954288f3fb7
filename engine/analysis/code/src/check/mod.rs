//! `check_bsl`: the resolver's walk over a draft, against an index.

mod collect;
mod finding;
mod letters;
mod memo;
mod near;
mod queries;
pub(crate) mod structure;
mod syntax;

use foldhash::HashMap;
use gyrfalcon_bsl::{Kind, Node, parse};
use gyrfalcon_link::{DeclarationIndex, Lookup, StoredDeclarations, code as declared};
use gyrfalcon_schema::RootKind;
use gyrfalcon_store::{Argument, Arguments, Error, Function, Output, Records, Result, Snapshot, Value, records};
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

const SOURCE: Argument = Argument::required("source", "BSL code: a whole module, some methods or some statements.");
const OUTPUTS: &[Output] = &[
    Output::text("kind", "What is wrong: syntax, missing_method, argument_count… For a total, what it counts."),
    Output::text("severity", "error, warning, or info for a total."),
    Output::integer("line", "From 1."),
    Output::integer("col", "In characters, from 1."),
    Output::text("message", "The same in plain words."),
    Output::integer("count", "For a total, the number."),
];

pub(crate) static CHECK_BSL: Function = Function {
    name: "check_bsl",
    description: "Problems in code before it is saved. Rows of severity `info` say how many calls were checked and \
                  skipped, and what was not checked.",
    example: "SELECT * FROM check_bsl('ОбщегоНазначения.ЗначениеРеквизитаОбъекта(1)') WHERE severity != 'info'",
    arguments: &[
        SOURCE,
        Argument::optional(
            "module",
            "The module that the code is for, by name or path. It gives attributes and context.",
        ),
        Argument::optional("deep", "1 to add each method's complexity."),
    ],
    outputs: OUTPUTS,
    run: check,
};

pub(crate) static SYNTAX_ERRORS: Function = Function {
    name: "syntax_errors",
    description: "Only the broken structure that `check_bsl` finds. It looks nothing up.",
    example: "SELECT * FROM syntax_errors('Если Истина Тогда')",
    arguments: &[SOURCE],
    outputs: OUTPUTS,
    run: |_, arguments| {
        let (text, place) = (source_text(arguments)?, unplaced());
        let syntax = parse(&text);
        let (findings, lines) = (syntax::findings(&Source::new(&place, &text, &syntax)), Lines::new(&text));
        Ok(records(findings.into_iter().take(MOST_FINDINGS).map(|finding| row(finding, &text, &lines)).collect()))
    },
};

fn source_text(arguments: &Arguments) -> Result<String> {
    let (name, text) = (arguments.function.name, arguments.text(0).unwrap_or_default());
    if text.len() > LONGEST_SOURCE {
        let limit = LONGEST_SOURCE >> 20;
        return Err(Error::refused(format!(
            "{name}(): the source is over {limit} MiB. Check it a few methods at a time"
        )));
    }
    decode(text.as_bytes())
        .map_err(|_| Error::refused(format!("{name}(): the source holds binary data. Pass the code as text")))
}

fn check<'s>(snapshot: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let (text, is_deep) = (source_text(arguments)?, arguments.boolean(2)?.unwrap_or_default());
    let declaration_index = StoredDeclarations::new(snapshot)?;
    let located = match arguments.text(1).filter(|module| !module.trim().is_empty()) {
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
    let (syntax, lines, lookup) = (parse(&text), Lines::new(&text), Lookup::new(&memo, located.root));
    let source = Source::new(&located.place, &text, &syntax);
    let mut scope = Scope::new(&source, &lookup, &[]);
    scope.is_fragment = is_fragment(&source, &lookup, located.method_count);
    let help = gyrfalcon_platform::installed();
    let mut collector = Collector::run(&scope, help.as_ref().ok().and_then(Option::as_deref));
    if let Err(cause) = &help {
        collector.skip("what only the platform's help knows", Some(&format!("newer names: {cause}")));
    }
    admit_context(&scope, &mut collector);

    let mut findings = syntax::findings(&source);
    findings.append(&mut collector.findings);
    findings.sort_by_key(|finding| finding.offset);
    findings
        .drain(MOST_FINDINGS.min(findings.len())..)
        .for_each(|_| collector.skip("findings past the first 1000, left out", None));
    near::suggest(snapshot, &source, findings.iter_mut().filter(|each| each.miss.is_some()).take(MOST_SUGGESTIONS))?;
    let mut rows: Vec<_> = findings.into_iter().map(|finding| row(finding, &text, &lines)).collect();
    rows.extend(totals(&collector));
    if is_deep {
        rows.extend(complexity(&source, &lines));
    }

    declaration_index.finish()?;
    Ok(records(rows))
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

fn row(finding: Finding, text: &str, lines: &Lines) -> Vec<Value> {
    let line = lines.line(finding.offset);
    let column =
        text.get(lines.range(line).start..finding.offset as usize).map_or(0, |before| before.chars().count()) + 1;
    vec![
        finding.kind.into(),
        finding.severity.as_str().into(),
        line.into(),
        column.into(),
        finding.message.into(),
        Value::Null,
    ]
}

fn total(kind: &str, line: Option<u32>, message: String, count: u32) -> Vec<Value> {
    vec![kind.into(), "info".into(), line.into(), Value::Null, message.into(), count.into()]
}

fn totals(collector: &Collector) -> Vec<Vec<Value>> {
    let (checked, skipped) = (collector.checked_calls, collector.skipped_calls);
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

fn complexity<'a>(source: &'a Source, lines: &'a Lines) -> impl Iterator<Item = Vec<Value>> + 'a {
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
