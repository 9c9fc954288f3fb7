//! Runs the grammar over a module, and contains what an error costs.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::ControlFlow;

use gyrfalcon_grammar_bsl::Squeezed;
use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

use crate::directive::without_deleted;
use crate::entry::{Entry, Kind, Span};
use crate::lower::{self, LANGUAGE, MAX_DEPTH};
use crate::pieces::{self, Opening, Piece};
use crate::tree::{Node, Problem, Syntax, SyntaxError};

/// Error recovery is quadratic at worst. It gets this many progress reports, of about a hundred
/// parser steps each, on top of one for every eight bytes. A count keeps builds reproducible.
const RECOVERY_REPORTS: usize = 200;

/// Past this size a module is parsed in runs of methods, so that the parser's nodes stay in the cache.
const RUN_BYTES: usize = 48 << 10;

thread_local! {
    static PARSER: RefCell<Parser> = {
        let language = &*LANGUAGE;
        let mut parser = Parser::new();
        // It fails only for a grammar from another version of tree-sitter; then nothing parses, and says so.
        let _ = parser.set_language(language);
        RefCell::new(parser)
    };
}

/// Parses a module whose lines end in LF.
pub fn parse(text: &str) -> Syntax {
    let code = without_deleted(text);
    let mut syntax = Syntax::default();
    syntax.entries.reserve(text.len() / 24);
    syntax.entries.push(Entry { kind: Kind::Module, span: Span { start: 0, end: text.len() as u32 }, size: 1 });
    let mut start = 0;
    let mut copy = Cow::Borrowed(&*code);
    while start < code.len() {
        let run = Span { start: start as u32, end: pieces::end_of_run(&code, start + RUN_BYTES) as u32 };
        if !append_clean(&code, run, &mut syntax) {
            for piece in pieces::split(&code, run) {
                if !append_clean(&code, piece.span, &mut syntax)
                    && !append_joined(&code, &mut copy, piece.span, &mut syntax)
                {
                    append_broken(&code, &piece, &mut syntax);
                }
            }
        }
        start = run.end as usize;
    }
    syntax.entries[0].size = syntax.entries.len() as u32;
    let mismatched: Vec<_> = syntax.root(text).children().filter_map(wrong_end).collect();
    syntax.errors.extend(mismatched);
    syntax.errors.sort_by_key(|error| error.offset);
    syntax
}

fn run_parser(code: &str, mut should_stop: impl FnMut(&ParseState) -> bool) -> Option<Tree> {
    PARSER.with_borrow_mut(|parser| {
        let mut report =
            |state: &ParseState| if should_stop(state) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let options = ParseOptions::new().progress_callback(&mut report);
        let tree = parser.parse_custom_encoding::<Squeezed, _, _>(
            &mut |at, _| code.as_bytes().get(at..).unwrap_or_default(),
            None,
            Some(options),
        );
        parser.reset();
        tree
    })
}

/// Appends a stretch if it has no error.
fn append_clean(code: &str, span: Span, syntax: &mut Syntax) -> bool {
    crate::fast::append(code, span, syntax) || append_by_grammar(code, span, syntax)
}

pub(crate) fn append_by_grammar(code: &str, span: Span, syntax: &mut Syntax) -> bool {
    let Some(tree) = run_parser(span.of(code), ParseState::has_error).filter(|tree| !tree.root_node().has_error())
    else {
        return false;
    };
    let before = (syntax.entries.len(), syntax.comments.len(), syntax.directives.len(), syntax.errors.len());
    lower::append(&tree, code, span.start, syntax);
    // Headers may share a body only as the branches of a directive; otherwise the first lacks its end.
    let entries = &syntax.entries[before.0..];
    let is_unclosed = |(at, header): (usize, &Entry)| {
        let next = entries.get(at + header.size as usize).filter(|next| next.kind == Kind::Header);
        next.is_some_and(|next| {
            let directive = syntax.directives.partition_point(|line| line.start < header.span.end);
            syntax.directives.get(directive).is_none_or(|line| line.start > next.span.start)
        })
    };
    if entries.iter().enumerate().filter(|(_, entry)| entry.kind == Kind::Header).any(is_unclosed) {
        syntax.entries.truncate(before.0);
        syntax.comments.truncate(before.1);
        syntax.directives.truncate(before.2);
        syntax.errors.truncate(before.3);
        return false;
    }
    true
}

/// Appends a stretch if its only errors come of reading the branches of an `#Если` one after another.
fn append_joined(code: &str, copy: &mut Cow<str>, span: Span, syntax: &mut Syntax) -> bool {
    let first = syntax.directives.len();
    let overwritten = crate::branches::join(code, span, copy);
    if overwritten.is_empty() || !append_clean(copy, span, syntax) {
        return false;
    }
    syntax.directives.extend(overwritten);
    syntax.directives[first..].sort_by_key(|line| line.start);
    true
}

/// Appends what can be saved of a piece, and its error.
fn append_broken(code: &str, piece: &Piece, syntax: &mut Syntax) {
    let source = piece.span.of(code);
    let mut reports_left = RECOVERY_REPORTS + source.len() / 8;
    let mut last_sound = None;
    let tree = run_parser(source, |state| {
        if state.has_error() {
            last_sound.get_or_insert(state.current_byte_offset());
        }
        reports_left = reports_left.saturating_sub(1);
        reports_left == 0
    });
    let first = syntax.entries.len();
    if let Some(tree) = &tree {
        lower::append(tree, code, piece.span.start, syntax);
    }
    let at = tree.as_ref().map(first_error).or(last_sound).unwrap_or(0).min(source.trim_end().len());
    let mut error = SyntaxError { offset: piece.span.start + at as u32, problem: Problem::Unexpected };
    if let Some(opening) = piece.opening {
        if !piece.is_closed {
            error = SyntaxError { offset: opening.keyword.start, problem: Problem::UnclosedMethod };
        }
        let end = piece.span.start + source.trim_end().len() as u32;
        wrap_method(opening, Span { end, ..piece.span }, first, &mut syntax.entries);
    }
    syntax.errors.push(error);
}

/// Makes the entries from `first` on into a method, with a header even if none was parsed whole.
fn wrap_method(opening: Opening, span: Span, first: usize, entries: &mut Vec<Entry>) {
    let leaf = |kind, span| Entry { kind, span, size: 1 };
    let mut added = vec![leaf(Kind::Method, span)];
    let has = |kind| entries[first..].iter().any(|entry| entry.kind == kind);
    if !has(Kind::Header) || opening.export.is_some() && !has(Kind::Export) {
        entries[first..].iter_mut().filter(|entry| entry.kind == Kind::Header).for_each(|cut| cut.kind = Kind::Group);
        let end = opening.export.unwrap_or(opening.name).end;
        added.push(leaf(Kind::Header, Span { start: opening.keyword.start, end }));
        added.extend([leaf(opening.kind, opening.keyword), leaf(Kind::Name, opening.name)]);
        added.extend(opening.export.map(|span| leaf(Kind::Export, span)));
        added[1].size = added.len() as u32 - 1;
    }
    added[0].size = (added.len() + entries.len() - first) as u32;
    entries.splice(first..first, added);
}

/// Where the innermost node of the first error begins.
fn first_error(tree: &Tree) -> usize {
    let mut node = tree.root_node();
    for _ in 0..MAX_DEPTH {
        let Some(child) = node.children(&mut node.walk()).find(tree_sitter::Node::has_error) else { break };
        node = child;
    }
    node.start_byte()
}

fn wrong_end(method: Node) -> Option<SyntaxError> {
    let is_function = method.child(Kind::Header)?.child(Kind::Function).is_some();
    let end = method.child(if is_function { Kind::EndProcedure } else { Kind::EndFunction })?;
    Some(SyntaxError { offset: end.span().start, problem: Problem::WrongEnd })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Outline;

    fn shape(text: &str) -> String {
        let syntax = parse(text);
        assert_eq!(syntax.errors, [], "{text}");
        syntax.root(text).children().map(|node| format!("{node:?}")).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn statements_and_chains() {
        for (text, expected) in [
            (
                "А.Б(, 1,)[2]. // в\n Если = - -3",
                "(Assignment (Chain А Б (Arguments _ 1 _) (Index 2) Если) (Operation - - 3))",
            ),
            ("Выполнить Код; Выполнить(Код)", "(ExecuteStatement Выполнить Код) (Chain Выполнить (Arguments Код))"),
            ("Ждать = Ждать Ф()", "(Assignment Ждать (Operation Ждать (Chain Ф (Arguments))))"),
            ("raise(\"а\", , 1)", "(Raise (Arguments \"а\" _ 1))"),
            ("?(А, Б, New В).Г()", "(Chain (Ternary А Б (New В)) Г (Arguments))"),
        ] {
            assert_eq!(shape(text), expected);
        }
    }

    #[test]
    fn broken_code_is_refused() {
        for text in ["А = 1 Б = 2", "А.Б", "Если А КонецЕсли", "А = КонецЕсли;", "Ф(1", "А = \"б\nв\"", "Ф() = 1"]
        {
            assert_eq!(parse(text).errors.len(), 1, "{text}");
        }
    }

    #[test]
    fn an_error_costs_only_its_method() {
        for (broken, problem) in [
            ("Процедура Б() Экспорт\nЕсли (( Тогда\nКонецПроцедуры", Problem::Unexpected),
            ("Процедура Б(а б,, Экспорт\nКонецПроцедуры", Problem::Unexpected),
            ("Процедура Б() Экспорт\nХ = \"без конца;\nКонецПроцедуры", Problem::Unexpected),
            ("Процедура Б() Экспорт\nХ = 1;", Problem::UnclosedMethod),
            ("Процедура Б() Экспорт", Problem::UnclosedMethod),
            ("Процедура Б() Экспорт\nКонецФункции", Problem::WrongEnd),
        ] {
            let text = format!("Процедура А()\nКонецПроцедуры\n{broken}\n&НаСервере\nФункция В()\nА();\nКонецФункции");
            let syntax = parse(&text);
            assert_eq!(syntax.errors.iter().map(|error| error.problem).collect::<Vec<_>>(), [problem], "{broken}");
            let methods = Outline::new(&syntax, &text).methods;
            let names: Vec<_> = methods.iter().map(|method| (method.name, method.is_export)).collect();
            assert_eq!(names, [("А", false), ("Б", true), ("В", false)], "{broken}");
            assert_eq!(methods[2].annotations.len(), 1);
        }
    }

    #[test]
    fn squeezing_changes_no_token() {
        let text = "ПРОЦЕДУРА  ЕслиБы_2(Знач Ёж, ИначеЕслиz)\tЭкспорт // Тогда 字\n\t\tIf NotЫ And nOt Ґанок.Конец Then \
                    Ждать Ф(\"а  б\") ElsIf 1Или Новый\u{a0}Массив Тогда КонецЕсли\nКонецПроцедуры";
        let tokens = |tree: Tree| {
            let mut stack = vec![tree.root_node()];
            let mut nodes = Vec::new();
            while let Some(node) = stack.pop() {
                nodes.push((node.kind_id(), node.byte_range()));
                stack.extend(node.children(&mut node.walk()));
            }
            nodes
        };
        let plain = PARSER.with_borrow_mut(|parser| parser.parse(text, None)).unwrap();
        assert!(!plain.root_node().has_error());
        assert_eq!(tokens(run_parser(text, |_| false).unwrap()), tokens(plain));
    }

    #[test]
    fn absurd_nesting_is_reported() {
        let text = format!("А = {}1{};", "(".repeat(100_000), ")".repeat(100_000));
        assert_eq!(parse(&text).errors[0].problem, Problem::TooDeep);
    }
}
