//! Finds a pattern among the terms of a module, by backtracking.

use gyrfalcon_bsl::{Kind, Span};

use crate::pattern::{Part, Pattern};
use crate::terms::{TermId, Terms, heading_of, is_same_leaf};

/// The comparisons that one module may take. Several `$$$` with little between them can need more than any limit.
const STEPS: u64 = 2_000_000;
const STEPS_FOR_TERM: u64 = 200;

pub(crate) struct Match {
    pub span: Span,
    /// Its first term.
    pub term: TermId,
    /// One for each of the pattern's names.
    pub captures: Vec<Span>,
}

/// The search has used up its steps.
pub(crate) struct Exhausted;

/// Parts that must match terms, and what must match after that.
#[derive(Clone, Copy)]
struct Goal<'g> {
    parts: &'g [Part],
    terms: &'g [TermId],
    /// The last goal is the pattern's own, which need not use up its terms.
    then: Option<&'g Goal<'g>>,
}

struct Matcher<'a> {
    code: &'a Terms<'a>,
    captures: Vec<Option<Vec<TermId>>>,
    steps_left: u64,
    /// How many terms the last match left over.
    unused: usize,
}

/// All matches in the order of the text, those inside others included.
pub(crate) fn find(pattern: &Pattern, code: &Terms) -> Result<Vec<Match>, Exhausted> {
    let steps_left = STEPS + STEPS_FOR_TERM * u64::from(code.count());
    let mut matcher = Matcher { code, captures: vec![None; pattern.names.len()], steps_left, unused: 0 };
    let mut found = Vec::new();
    for id in 0..code.count() {
        let kind = code.get(id).kind;
        if let [only] = pattern.parts.as_slice() {
            if only.kind() == Some(kind) {
                found.extend(matcher.at(pattern, &[id])?);
            }
        } else if let Some(heading) = heading_of(kind) {
            let children = code.children(id);
            for start in heading..children.len() {
                found.extend(matcher.at(pattern, &children[start..])?);
            }
        }
    }
    found.sort_by_key(|each| (each.span.start, each.span.end));
    Ok(found)
}

/// A hole stands for no branch of a statement, and for no word of a header.
fn fits_hole(kind: Kind) -> bool {
    use Kind::{ElsIf, Else, EndFunction, EndProcedure, Except, Export, Header, Val};
    !matches!(kind, ElsIf | Else | Except | Header | EndProcedure | EndFunction | Export | Val)
}

impl Matcher<'_> {
    fn at(&mut self, pattern: &Pattern, terms: &[TermId]) -> Result<Option<Match>, Exhausted> {
        if !self.solve(Goal { parts: &pattern.parts, terms, then: None })? {
            return Ok(None);
        }
        let code = self.code;
        let span = |terms: &[TermId]| match terms.first().zip(terms.last()) {
            Some((&first, &last)) => Span { start: code.get(first).span.start, end: code.get(last).span.end },
            None => Span::default(),
        };
        let captures = self.captures.iter_mut().map(|capture| span(&capture.take().unwrap_or_default())).collect();
        Ok(Some(Match { span: span(&terms[..terms.len() - self.unused]), term: terms[0], captures }))
    }

    fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(Exhausted)?;
        Ok(())
    }

    /// A failure leaves the captures as they were. The recursion is as deep as the pattern is long.
    fn solve(&mut self, goal: Goal) -> Result<bool, Exhausted> {
        self.spend(1)?;
        let code = self.code;
        let Some((part, parts)) = goal.parts.split_first() else {
            self.unused = goal.terms.len();
            return goal.then.map_or(Ok(true), |&next| Ok(goal.terms.is_empty() && self.solve(next)?));
        };
        let after = |taken: usize| Goal { parts, terms: &goal.terms[taken..], then: goal.then };
        if let Part::Hole { capture, is_many: true, .. } = *part {
            for taken in 0..=goal.terms.len() {
                let is_short = parts.is_empty() && taken < goal.terms.len();
                if !is_short && self.capture(capture, &goal.terms[..taken], after(taken))? {
                    return Ok(true);
                }
                if goal.terms.get(taken).is_some_and(|&next| !fits_hole(code.get(next).kind)) {
                    break;
                }
                self.spend(1)?;
            }
            return Ok(false);
        }
        let Some(&term) = goal.terms.first() else { return Ok(false) };
        let kind = code.get(term).kind;
        match part {
            &Part::Hole { capture, is_member, .. } => {
                let fits = fits_hole(kind) && kind != Kind::Skipped && is_member == (kind == Kind::Member);
                Ok(fits && self.capture(capture, &goal.terms[..1], after(1))?)
            }
            _ if part.kind() != Some(kind) => Ok(false),
            Part::Leaf(_, spellings) => {
                let is_same = spellings.iter().any(|spelling| is_same_leaf(kind, spelling, code.text(term)));
                Ok(is_same && self.solve(after(1))?)
            }
            Part::Branch(Kind::Header, parts) => {
                let is_asked = |child: &TermId| {
                    let kind = code.get(*child).kind;
                    !matches!(kind, Kind::Annotation | Kind::Async | Kind::Export)
                        || parts.iter().any(|part| part.kind() == Some(kind))
                };
                let terms: Vec<_> = code.children(term).iter().copied().filter(is_asked).collect();
                self.solve(Goal { parts, terms: &terms, then: Some(&after(1)) })
            }
            Part::Branch(_, parts) => self.solve(Goal { parts, terms: code.children(term), then: Some(&after(1)) }),
        }
    }

    /// Gives terms to a name, or compares them with those that it has, and goes on.
    fn capture(&mut self, name: Option<usize>, terms: &[TermId], next: Goal) -> Result<bool, Exhausted> {
        let Some(name) = name else { return self.solve(next) };
        self.spend(terms.len())?;
        if let Some(known) = &self.captures[name] {
            let is_same =
                known.len() == terms.len() && known.iter().zip(terms).all(|(&a, &b)| self.code.are_same(a, b));
            return Ok(is_same && self.solve(next)?);
        }
        self.captures[name] = Some(terms.to_vec());
        let is_solved = self.solve(next)?;
        if !is_solved {
            self.captures[name] = None;
        }
        Ok(is_solved)
    }
}
