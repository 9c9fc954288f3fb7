//! A pattern, compiled to match single lines and to rule texts out by their filters.

use std::ops::Range;

use gyrfalcon_store::{Error, Result};
use regex::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look, Repetition};

use super::fault::expression_fault;
use super::filter::{GAP, Gram, code, grams_of};

const LONGEST_PATTERN: usize = 4000;
const LARGEST_PROGRAM: usize = 4 << 20;
const CACHE_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub(super) struct Pattern {
    /// Runs over a whole text, never crosses a line's end, and finds at least the lines that match.
    finder: Regex,
    /// Runs on each line that was found, if `finder` leaves an assertion out.
    judge: Option<Regex>,
    needs: Need,
}

impl Pattern {
    pub fn new(written: &str, is_case_sensitive: bool, is_literal: bool) -> Result<Self> {
        let refuse = |cause: &str| Error::refused(format!("grep(): {cause}"));
        if written.is_empty() {
            return Err(refuse("the pattern is empty. Pass a text or a regular expression"));
        }
        if written.chars().count() > LONGEST_PATTERN {
            return Err(refuse(&format!("the pattern is over the limit of {LONGEST_PATTERN} characters. Shorten it")));
        }
        let source = if is_literal { regex::escape(written) } else { written.to_owned() };
        let mut parser = regex_syntax::ParserBuilder::new();
        let hir =
            parser.case_insensitive(!is_case_sensitive).multi_line(true).build().parse(&source).map_err(|_| {
                let cause = expression_fault(&source);
                refuse(&format!(
                    "the pattern is not a valid regular expression: {cause}. For plain text, set `literal`"
                ))
            })?;
        if has_line_end(&hir) {
            return Err(refuse("the pattern has a line end, and a match lies within one line. Search for one line"));
        }
        let compile = |expression: &str, ignores_case: bool| {
            let mut builder = RegexBuilder::new(expression);
            builder.case_insensitive(ignores_case).multi_line(true).size_limit(LARGEST_PROGRAM);
            builder.dfa_size_limit(CACHE_BYTES).build().map_err(|error| match error {
                regex::Error::CompiledTooBig(_) => refuse(&expression_fault(&source)),
                _ => refuse("the regular expression is nested too deeply. Use fewer groups"),
            })
        };
        let exact = compile(&source, !is_case_sensitive)?;
        let finder = compile(&within_line(&hir).to_string(), false)?;
        let needs_judge = hir.properties().look_set().iter().any(|look| !is_line_edge(look));
        Ok(Self { finder, judge: needs_judge.then_some(exact), needs: Need::of(&hir) })
    }

    pub fn may_match(&self, filter: &[u8]) -> bool {
        !filter.is_empty() && self.needs.is_met(filter)
    }

    /// The bytes of each line that matches, without its end.
    pub fn lines<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let bytes = text.as_bytes();
        let mut next = 0;
        std::iter::from_fn(move || {
            while next < bytes.len() {
                let at = self.finder.shortest_match_at(text, next)?;
                let start = memchr::memrchr(b'\n', &bytes[next..at]).map_or(next, |end| next + end + 1);
                let end = memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |end| at + end);
                next = end + 1;
                if start < bytes.len() && self.judge.as_ref().is_none_or(|judge| judge.is_match(&text[start..end])) {
                    return Some(start..end);
                }
            }
            None
        })
    }

    /// The column, from 1, of the first match in a line.
    pub fn column(&self, line: &str) -> usize {
        let start = self.judge.as_ref().unwrap_or(&self.finder).find(line).map_or(0, |found| found.start());
        line[..start].chars().count() + 1
    }
}

fn is_line_edge(look: Look) -> bool {
    matches!(look, Look::StartLF | Look::EndLF)
}

/// Whether every match would have a line end.
fn has_line_end(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.contains(&b'\n'),
        HirKind::Repetition(repetition) => repetition.min > 0 && has_line_end(&repetition.sub),
        HirKind::Capture(capture) => has_line_end(&capture.sub),
        HirKind::Concat(parts) => parts.iter().any(has_line_end),
        HirKind::Alternation(parts) => parts.iter().all(has_line_end),
        _ => false,
    }
}

/// The expression with no way to match a line end, and without word boundaries, which stop a DFA on Cyrillic.
fn within_line(hir: &Hir) -> Hir {
    match hir.kind() {
        HirKind::Literal(literal) if literal.0.contains(&b'\n') => Hir::fail(),
        HirKind::Class(class) => {
            let mut class = unicode(class);
            class.difference(&ClassUnicode::new([ClassUnicodeRange::new('\n', '\n')]));
            Hir::class(Class::Unicode(class))
        }
        HirKind::Look(look) if !is_line_edge(*look) => Hir::empty(),
        HirKind::Repetition(repetition) => {
            // A group keeps `(a+)?` from being printed as the lazy `a+?`.
            let mut sub = within_line(&repetition.sub);
            if matches!(sub.kind(), HirKind::Repetition(_)) {
                sub = Hir::capture(regex_syntax::hir::Capture { index: 1, name: None, sub: Box::new(sub) });
            }
            Hir::repetition(Repetition { sub: Box::new(sub), ..*repetition })
        }
        HirKind::Capture(capture) => within_line(&capture.sub),
        HirKind::Concat(parts) => Hir::concat(parts.iter().map(within_line).collect()),
        HirKind::Alternation(parts) => Hir::alternation(parts.iter().map(within_line).collect()),
        _ => hir.clone(),
    }
}

/// The parser lets a class of bytes have ASCII only.
fn unicode(class: &Class) -> ClassUnicode {
    match class {
        Class::Unicode(class) => class.clone(),
        Class::Bytes(class) => class.to_unicode_class().unwrap_or_else(ClassUnicode::empty),
    }
}

/// What a text must have: all of the grams, and one need of each choice.
#[derive(Clone, Default)]
struct Need {
    grams: Vec<Gram>,
    choices: Vec<Vec<Need>>,
}

impl Need {
    fn of(hir: &Hir) -> Self {
        Self::after(Vec::new(), hir)
    }

    fn after(mut codes: Vec<u8>, hir: &Hir) -> Self {
        let mut need = Self::default();
        need.add(hir, &mut codes);
        need.flush(&mut codes);
        need
    }

    /// `codes` are those that every match has just before `hir`.
    fn add(&mut self, hir: &Hir, codes: &mut Vec<u8>) {
        match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => {}
            HirKind::Literal(literal) => codes.extend(String::from_utf8_lossy(&literal.0).chars().map(code)),
            HirKind::Class(class) => match only_code(class) {
                Some(code) => codes.push(code),
                None => self.flush(codes),
            },
            HirKind::Capture(capture) => self.add(&capture.sub, codes),
            HirKind::Concat(parts) => parts.iter().for_each(|part| self.add(part, codes)),
            HirKind::Repetition(repetition) => {
                if repetition.min > 0 {
                    self.add(&repetition.sub, codes);
                }
                self.flush(codes);
            }
            HirKind::Alternation(parts) => {
                let lead = &codes[codes.len().saturating_sub(5)..];
                self.choices.push(parts.iter().map(|part| Self::after(lead.to_vec(), part)).collect());
                self.flush(codes);
            }
        }
    }

    fn flush(&mut self, codes: &mut Vec<u8>) {
        self.grams.extend(grams_of(codes));
        codes.clear();
    }

    fn is_met(&self, filter: &[u8]) -> bool {
        self.grams.iter().all(|gram| gram.may_be_in(filter))
            && self.choices.iter().all(|choice| choice.iter().any(|need| need.is_met(filter)))
    }
}

/// The code that all characters of a small class share.
fn only_code(class: &Class) -> Option<u8> {
    let class = unicode(class);
    let mut codes = class.iter().flat_map(|range| range.start()..=range.end()).map(code);
    let first = codes.next().unwrap_or(GAP);
    (codes.by_ref().take(64).all(|code| code == first) && codes.next().is_none()).then_some(first)
}
