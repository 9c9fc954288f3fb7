//! A syntax tree in the shape that patterns need, where whatever a hole can stand for is one node.
//!
//! The parser leaves chains and operations flat. Here `А.Б(1)` is `((А Б) (1))`, and `А + Б * В` is `(А (Б В *) +)`.
//! Such a tree is as deep as a chain is long, so nothing may recurse over it. Each term follows its descendants.

use gyrfalcon_bsl::{Keyword, Kind, Node, Span, string_value};
use gyrfalcon_text::equal;

/// A position in [`Terms`].
pub(crate) type TermId = u32;

/// What stands around a term in its method.
#[derive(Clone, Copy, Default)]
pub(crate) struct Surroundings {
    pub loop_depth: u16,
    pub in_try: bool,
}

pub(crate) struct Term {
    pub kind: Kind,
    pub span: Span,
    pub surroundings: Surroundings,
    /// Its first descendant, or itself.
    first: TermId,
    /// Where its children are in [`Terms::links`].
    links: (u32, u32),
}

pub(crate) struct Terms<'a> {
    pub source: &'a str,
    terms: Vec<Term>,
    links: Vec<TermId>,
    /// The terms that have no parent yet.
    open: Vec<TermId>,
}

/// How many children of a block come before its statements; `None` if it has no statements.
pub(crate) fn heading_of(kind: Kind) -> Option<usize> {
    match kind {
        Kind::Module | Kind::Method | Kind::Else | Kind::Try | Kind::Except => Some(0),
        Kind::If | Kind::ElsIf | Kind::While => Some(1),
        Kind::ForEach => Some(2),
        Kind::For => Some(3),
        _ => None,
    }
}

/// Whether two leaves of one kind mean the same, whatever their case and the language of a keyword.
pub(crate) fn is_same_leaf(kind: Kind, a: &str, b: &str) -> bool {
    match kind {
        Kind::String => equal(&string_value(a), &string_value(b)),
        Kind::Constant | Kind::Logical => Keyword::of(a) == Keyword::of(b),
        Kind::Name | Kind::Member | Kind::AnnotationName | Kind::LabelName => equal(a, b),
        Kind::Number | Kind::Date | Kind::Operator | Kind::Sign => a == b,
        _ => true,
    }
}

/// How tightly a mark binds; `None` for an operand.
fn precedence(node: Node, is_prefix: bool) -> Option<u8> {
    Some(match (node.kind(), node.text()) {
        (Kind::Logical, word) if equal(word, "И") || equal(word, "And") => 2,
        (Kind::Logical, _) => 1,
        (Kind::Not, _) => 3,
        (Kind::Sign | Kind::Operator | Kind::Await, _) if is_prefix => 7,
        (Kind::Sign | Kind::Operator, "+" | "-") => 5,
        (Kind::Operator, "*" | "/" | "%") => 6,
        (Kind::Operator, _) => 4,
        _ => return None,
    })
}

impl<'a> Terms<'a> {
    pub fn new(root: Node, source: &'a str) -> Self {
        let size = root.descendant_count() * 5 / 4;
        let mut terms =
            Self { source, terms: Vec::with_capacity(size), links: Vec::with_capacity(size), open: Vec::new() };
        terms.add(root, Surroundings::default());
        terms
    }

    pub fn count(&self) -> TermId {
        self.terms.len() as TermId
    }

    #[inline]
    pub fn get(&self, id: TermId) -> &Term {
        &self.terms[id as usize]
    }

    pub fn text(&self, id: TermId) -> &'a str {
        self.get(id).span.of(self.source)
    }

    #[inline]
    pub fn children(&self, id: TermId) -> &[TermId] {
        let (start, end) = self.get(id).links;
        &self.links[start as usize..end as usize]
    }

    /// The number of terms in it, itself included.
    pub fn size(&self, id: TermId) -> u32 {
        id - self.get(id).first + 1
    }

    /// Whether two terms are the same code.
    pub fn are_same(&self, a: TermId, b: TermId) -> bool {
        let is_same = |(a, b): (TermId, TermId)| {
            let kind = self.get(a).kind;
            kind == self.get(b).kind && self.size(a) == self.size(b) && is_same_leaf(kind, self.text(a), self.text(b))
        };
        self.size(a) == self.size(b) && (self.get(a).first..=a).zip(self.get(b).first..=b).all(is_same)
    }

    fn add(&mut self, node: Node, around: Surroundings) {
        let base = self.open.len();
        match node.kind() {
            Kind::Chain if node.descendant_count() > 0 => {
                for link in node.children() {
                    self.add(link, around);
                    if self.open.len() > base + 1 {
                        self.join(Kind::Chain, base, around);
                    }
                }
            }
            Kind::Operation if node.descendant_count() > 0 => self.add_operation(node, around),
            kind => {
                for (position, child) in node.children().enumerate() {
                    let is_repeated = kind == Kind::While
                        || matches!(kind, Kind::For | Kind::ForEach) && Some(position) >= heading_of(kind);
                    let loop_depth = around.loop_depth + u16::from(is_repeated);
                    let in_try = around.in_try || kind == Kind::Try && child.kind() != Kind::Except;
                    self.add(child, Surroundings { loop_depth, in_try });
                }
                // `Новый Массив` is `Новый Массив()`.
                if kind == Kind::New && node.child(Kind::Arguments).is_none() {
                    let end = node.span().end;
                    self.close(Kind::Arguments, Span { start: end, end }, self.open.len(), around);
                }
                self.close(kind, node.span(), base, around);
            }
        }
    }

    /// An operation's children are its one or two operands, and then its mark.
    fn add_operation(&mut self, node: Node, around: Surroundings) {
        let base = self.open.len();
        let apply = |terms: &mut Self, (mark, _, operands): (Node, u8, usize)| {
            let first = terms.open.len().saturating_sub(operands).max(base);
            terms.add(mark, around);
            terms.join(Kind::Operation, first, around);
        };
        let mut waiting = Vec::<(Node, u8, usize)>::new();
        let mut is_prefix = true;
        for child in node.children() {
            let Some(strength) = precedence(child, is_prefix) else {
                self.add(child, around);
                is_prefix = false;
                continue;
            };
            while let Some(stronger) = waiting.pop_if(|mark| !is_prefix && mark.1 >= strength) {
                apply(self, stronger);
            }
            waiting.push((child, strength, if is_prefix { 1 } else { 2 }));
            is_prefix = true;
        }
        waiting.into_iter().rev().for_each(|mark| apply(self, mark));
    }

    /// Closes a term that spans just its children.
    fn join(&mut self, kind: Kind, base: usize, around: Surroundings) {
        let spans = self.open[base..].iter().map(|&child| self.get(child).span);
        let span = spans.reduce(|a, b| Span { start: a.start.min(b.start), end: a.end.max(b.end) });
        self.close(kind, span.unwrap_or_default(), base, around);
    }

    /// Makes the open terms from `base` on the children of a new one.
    fn close(&mut self, kind: Kind, span: Span, base: usize, surroundings: Surroundings) {
        let id = self.count();
        let first = self.open.get(base).map_or(id, |&child| self.get(child).first);
        let start = self.links.len() as u32;
        self.links.extend_from_slice(&self.open[base..]);
        self.open.truncate(base);
        self.terms.push(Term { kind, span, surroundings, first, links: (start, self.links.len() as u32) });
        self.open.push(id);
    }
}
