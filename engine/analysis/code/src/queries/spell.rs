//! Turns a recipe into the strings that it may give.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use gyrfalcon_bsl::{Node, string_value};

use super::spelling::{Origin, Place, Spelling};
use super::text::{Recipe, Text};

/// Of more ways to build a text than this, only the one that takes every branch and the one that takes none are read.
const MOST_WAYS: usize = 8;
const LONGEST_TEXT: usize = 1 << 20;
/// How many bytes may be copied to spell the texts of one module.
const MOST_WORK: usize = 64 << 20;
const DEEPEST_CALL: usize = 4;
/// What marks the start of an item while a list is spelled. No literal holds it.
const GAP: &str = "\0";

#[derive(Clone)]
pub(super) struct Ways {
    pub all: Rc<[Spelling]>,
    /// Whether there are more.
    pub is_sample: bool,
}

impl Ways {
    fn one(spelling: Spelling) -> Self {
        Self { all: Rc::new([spelling]), is_sample: false }
    }

    fn ends(&self) -> impl Iterator<Item = &Spelling> {
        self.all.first().into_iter().chain(self.all.last())
    }
}

/// The arguments of the function that is being spelled, and what has been spelled with them.
#[derive(Default)]
struct Frame<'a> {
    arguments: Vec<Ways>,
    depth: usize,
    known: HashMap<usize, (Text<'a>, Ways)>,
}

pub(super) struct Speller<'a, 's> {
    /// What a function of the module returns.
    result_of: &'s dyn Fn(usize) -> Text<'a>,
    /// Each literal that has been met, by its offset.
    pub literals: HashMap<u32, Node<'a>>,
    /// The literals in which code replaces something, or may.
    pub rewritten: HashSet<u32>,
    work_left: usize,
}

impl<'a, 's> Speller<'a, 's> {
    pub fn new(result_of: &'s dyn Fn(usize) -> Text<'a>) -> Self {
        Self { result_of, literals: HashMap::default(), rewritten: HashSet::default(), work_left: MOST_WORK }
    }

    pub fn spell(&mut self, text: &Text<'a>) -> Ways {
        self.in_frame(text, &mut Frame::default())
    }

    fn in_frame(&mut self, text: &Text<'a>, frame: &mut Frame<'a>) -> Ways {
        if let Some((_, ways)) = frame.known.get(&text.address()) {
            return ways.clone();
        }
        let ways = if self.work_left == 0 { Ways::one(Spelling::hole()) } else { self.follow(text.recipe(), frame) };
        self.spend(&ways);
        frame.known.insert(text.address(), (text.clone(), ways.clone()));
        ways
    }

    fn spend(&mut self, ways: &Ways) {
        const PER_STEP: usize = 64;
        self.work_left = self.work_left.saturating_sub(ways.all.iter().map(|way| way.text.len() + PER_STEP).sum());
    }

    fn follow(&mut self, recipe: &Recipe<'a>, frame: &mut Frame<'a>) -> Ways {
        match recipe {
            Recipe::Literal(node) => {
                let literal = node.span().start;
                self.literals.insert(literal, *node);
                Ways::one(Spelling::new(&string_value(node.text()), Origin::Literal(Place { literal, at: 0 })))
            }
            Recipe::Fixed(text) => Ways::one(Spelling::new(text, Origin::Fixed)),
            Recipe::Gap => Ways::one(Spelling::new(GAP, Origin::Fixed)),
            Recipe::Parameter(at) => frame.arguments.get(*at).cloned().unwrap_or_else(|| Ways::one(Spelling::hole())),
            Recipe::Call(method, arguments) if frame.depth < DEEPEST_CALL => {
                let arguments = self.each(arguments, frame);
                let mut inner = Frame { arguments, depth: frame.depth + 1, known: HashMap::default() };
                self.in_frame(&(self.result_of)(*method), &mut inner)
            }
            Recipe::Unknown | Recipe::Call(..) => Ways::one(Spelling::hole()),
            Recipe::Sum(parts) => combine(&self.each(parts, frame), |parts| {
                let mut sum = Spelling::default();
                parts.iter().try_for_each(|part| (sum.text.len() <= LONGEST_TEXT).then(|| sum.push(part)))?;
                Some(sum)
            }),
            Recipe::Either(one, other) => either(&self.in_frame(one, frame), &self.in_frame(other, frame)),
            Recipe::Replace { within, pattern, with } => {
                let parts = [within, pattern, with].map(|part| self.in_frame(part, frame));
                combine(&parts, |parts| self.replace(parts[0], parts[1], parts[2]))
            }
            Recipe::Template(parts) => combine(&self.each(parts, frame), |parts| fill(parts.first()?, &parts[1..])),
            Recipe::Joined { list, separator } => {
                let parts = [list, separator].map(|part| self.in_frame(part, frame));
                combine(&parts, |parts| {
                    let nothing = Spelling::default();
                    let gaps = parts[0].text.match_indices(GAP);
                    parts[0]
                        .with(gaps.map(|(at, _)| (at..at + 1, if at == 0 { &nothing } else { parts[1] })), LONGEST_TEXT)
                })
            }
            Recipe::Edited(text) => combine(&[self.in_frame(text, frame)], |parts| Some(self.edit(parts[0]))),
        }
    }

    fn each(&mut self, texts: &[Text<'a>], frame: &mut Frame<'a>) -> Vec<Ways> {
        texts.iter().map(|text| self.in_frame(text, frame)).collect()
    }

    fn edit(&mut self, text: &Spelling) -> Spelling {
        self.rewritten.extend(text.literals());
        let mut edited = text.clone();
        edited.is_edited = true;
        edited
    }

    fn replace(&mut self, within: &Spelling, pattern: &Spelling, with: &Spelling) -> Option<Spelling> {
        if !pattern.is_exact() || pattern.text.is_empty() {
            return Some(self.edit(within));
        }
        let found = within.text.match_indices(&pattern.text).map(|(at, text)| at..at + text.len());
        let noted = found.inspect(|range| self.rewritten.extend(within.place(range.start).map(|place| place.literal)));
        within.with(noted.map(|range| (range, with)), LONGEST_TEXT)
    }
}

/// Puts values in place of `%1` to `%10`.
fn fill(template: &Spelling, values: &[&Spelling]) -> Option<Spelling> {
    let mark = |(at, _): (usize, &str)| {
        let rest = &template.text[at + 1..];
        let digits = if rest.starts_with("10") && values.len() >= 10 { 2 } else { 1 };
        let number: usize = rest.get(..digits)?.parse().ok()?;
        Some((at..at + 1 + digits, *values.get(number.checked_sub(1)?)?))
    };
    template.with(template.text.match_indices('%').filter_map(mark), LONGEST_TEXT)
}

fn either(one: &Ways, other: &Ways) -> Ways {
    let new = other.all.iter().filter(|way| !one.all.contains(way));
    let all: Vec<&Spelling> = one.all.iter().chain(new).collect();
    if all.len() <= MOST_WAYS && !one.is_sample && !other.is_sample {
        return Ways { all: all.into_iter().cloned().collect(), is_sample: false };
    }
    Ways { all: one.all.first().into_iter().chain(other.all.last()).cloned().collect(), is_sample: true }
}

/// Makes a text from each choice of one way for every part. One that cannot be made is unknown.
fn combine(parts: &[Ways], mut make: impl FnMut(&[&Spelling]) -> Option<Spelling>) -> Ways {
    let count = parts.iter().fold(1usize, |count, part| count.saturating_mul(part.all.len()));
    let is_sample = count > MOST_WAYS || parts.iter().any(|part| part.is_sample);
    let choices: Vec<Vec<&Spelling>> = if is_sample {
        (0..2).map(|end| parts.iter().filter_map(|part| part.ends().nth(end)).collect()).collect()
    } else {
        let choice = |mut number: usize| {
            let pick = |part: &'_ Ways| {
                let at = number % part.all.len();
                number /= part.all.len();
                at
            };
            parts.iter().map(pick).zip(parts).map(|(at, part)| &part.all[at]).collect()
        };
        (0..count).map(choice).collect()
    };
    let mut all: Vec<Spelling> = Vec::new();
    for made in choices.iter().map(|choice| make(choice).unwrap_or_else(Spelling::hole)) {
        if !all.contains(&made) {
            all.push(made);
        }
    }
    Ways { all: all.into(), is_sample }
}
