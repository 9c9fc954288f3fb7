//! Follows every text of a module to where it is run or handed over, and reads it whole there.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;
use gyrfalcon_bsl::{Kind, Method, Node, Span, string_offsets, string_value};
use gyrfalcon_query::{FullAnalysis, ModuleText, Reference, looks_like_query};
use gyrfalcon_text::starts_with;

use super::findings::{QueryCheck, QueryFinding};
use super::literals::Literals;
use super::notes::Notes;
use super::results::{Reading, Results};
use super::spell::Speller;
use super::spelling::{Place, Spelling};
use super::state::Shape;
use super::text::Text;
use super::trace::{Trace, Tracer};
use super::words::Verb;
use crate::platform::key;
use crate::source::Source;

/// What following a module's texts has shown.
#[derive(Default)]
pub(super) struct Followed {
    /// By the offset of the name of the call that runs the query.
    pub results: HashMap<u32, Results>,
    /// For each function that returns the rows of one run and nothing else, that run.
    pub returned_rows: HashMap<usize, (u32, Shape)>,
    pub notes: Notes,
    pub findings: Vec<QueryFinding>,
    /// The offset of each run whose text is not known in full, and why.
    pub open_runs: Vec<(u32, &'static str)>,
    /// The references in pieces that show no sign of a query by themselves, with their offsets.
    pub loose_references: Vec<(u32, Reference)>,
}

pub(super) struct Follower<'a, 's> {
    pub source: &'a Source<'a>,
    literals: &'s Literals<'a>,
    pub speller: Speller<'a, 's>,
    pub followed: Followed,
    /// The parameters that some run does not set.
    pub unset: Vec<(Place, String)>,
    /// The whole texts of the method that have been read.
    read: HashMap<String, Rc<FullAnalysis>>,
}

pub(super) fn follow<'a>(source: &'a Source<'a>, literals: &Literals<'a>) -> Followed {
    let methods = &source.outline.methods;
    let shared: Rc<[u64]> = source.variables().into_iter().map(|(name, _)| key(name)).collect();
    let traces: Vec<OnceCell<Trace>> = methods.iter().map(|_| OnceCell::new()).collect();
    let trace_of = |at: usize| traces[at].get_or_init(|| trace_method(source, &shared, &methods[at]));
    let result_of = |at: usize| {
        let trace = trace_of(at);
        let result = trace.result.clone().unwrap_or_else(Text::unknown);
        if trace.is_obscure { result.edited() } else { result }
    };
    let speller = Speller::new(&result_of);
    let mut follower = Follower {
        source,
        literals,
        speller,
        followed: Followed::default(),
        unset: Vec::new(),
        read: HashMap::default(),
    };
    for (at, method) in source.outline.bodies() {
        if has_queries(method.node) {
            let trace = trace_of(at);
            follower.method(trace);
            if let [Some(rows), others @ ..] = &trace.returned_rows[..]
                && others.iter().all(|other| *other == Some(*rows))
                && !trace.is_obscure
            {
                follower.followed.returned_rows.insert(at, *rows);
            }
        }
    }
    let body = || source.root().children().filter(|node| node.kind() != Kind::Method);
    if body().any(has_queries) {
        let mut tracer = Tracer::new(source, shared.clone(), is_obscure(source, source.root().span()));
        tracer.block(body());
        follower.method(&tracer.trace);
    }
    follower.finish()
}

/// Whether code has a literal that selects, or runs a query.
fn has_queries(code: Node) -> bool {
    const SELECT: [&str; 4] = ["ВЫБРАТЬ", "выбрать", "SELECT", "select"];
    code.descendants().any(|node| match node.kind() {
        Kind::String => SELECT.iter().any(|word| node.text().contains(word)) || starts_with(node.text(), "\"выбрать"),
        Kind::Member => node.text().starts_with(['В', 'в', 'E', 'e']) && Verb::of(node.text()).runs(),
        _ => false,
    })
}

fn is_obscure(source: &Source, span: Span) -> bool {
    let lines = &source.syntax.directives;
    let inside = lines[lines.partition_point(|line| line.start < span.start)..].iter();
    let is_region = |line: &str| {
        let word = line.trim_start_matches(['#', ' ', '\t']);
        ["Область", "КонецОбласти", "Region", "EndRegion"].iter().any(|region| starts_with(word, region))
    };
    !source.is_sound(span)
        || !inside.take_while(|line| line.start < span.end).all(|line| is_region(line.of(source.text)))
}

fn trace_method<'a>(source: &'a Source<'a>, shared: &Rc<[u64]>, method: &Method<'a>) -> Trace<'a> {
    let mut tracer = Tracer::new(source, shared.clone(), is_obscure(source, method.node.span()));
    for (position, parameter) in method.parameters.iter().enumerate() {
        tracer.declare_parameter(parameter.name, position);
    }
    tracer.block(method.statements());
    tracer.trace
}

impl<'a> Follower<'a, '_> {
    fn method(&mut self, trace: &Trace<'a>) {
        self.read.clear();
        for (&offset, run) in &trace.runs {
            self.run(offset, run, trace);
        }
        for (&offset, text) in &trace.handed {
            for way in self.speller.spell(text).all.iter() {
                if self.has_pieces(way) {
                    self.read(way, offset);
                }
            }
        }
        for text in &trace.stored {
            for literal in self.speller.spell(text).all.iter().flat_map(Spelling::literals) {
                self.followed.notes.of(literal).is_stored = true;
            }
        }
    }

    /// Whether a text is made of literals that do not say all by themselves.
    fn has_pieces(&self, text: &Spelling) -> bool {
        let is_piece = |literal: u32| {
            let value = string_value(self.speller.literals[&literal].text());
            if !looks_like_query(&value) {
                return value.contains(char::is_lowercase);
            }
            self.literals.analysis(literal, &value).is_some_and(|it| !it.is_statement || !it.problems.is_empty())
        };
        let mut literals: Vec<u32> = text.literals().collect();
        literals.sort_unstable();
        literals.dedup();
        literals.len() > 1 && looks_like_query(&text.text) && literals.into_iter().any(is_piece)
    }

    /// Analyses a text that is run or handed over at an offset.
    pub fn read(&mut self, text: &Spelling, offset: u32) -> Reading {
        let trimmed = text.without_unknown_ends().map(|trimmed| {
            let analysis = self.analysis(&trimmed, offset);
            (trimmed, analysis)
        });
        let parses = |it: &Rc<FullAnalysis>| it.statements.last().is_some_and(|last| last.columns().next().is_some());
        let trimmed = trimmed.filter(|(_, analysis)| analysis.as_ref().is_some_and(parses));
        trimmed.unwrap_or_else(|| (text.clone(), self.analysis(text, offset)))
    }

    fn analysis(&mut self, text: &Spelling, offset: u32) -> Option<Rc<FullAnalysis>> {
        let is_whole = |literal: &u32| string_value(self.speller.literals[literal].text()).len() == text.text.len();
        let analysis = match text.only_literal().filter(is_whole) {
            _ if text.literals().next().is_none() => return None,
            Some(literal) => self.literals.analysis(literal, &text.text)?,
            None => {
                let analyse = || Rc::new(self.literals.analyse(&text.text, offset, &ModuleText::default()));
                let analysis = self.read.entry(text.text.clone()).or_insert_with(analyse).clone();
                if analysis.is_statement {
                    self.followed.notes.add_text(text, &analysis);
                }
                analysis
            }
        };
        analysis.is_statement.then_some(analysis)
    }

    /// The offset in the module.
    pub fn offset_of(&self, Place { literal, at }: Place) -> u32 {
        literal + string_offsets(self.speller.literals[&literal].text()).in_literal(at) as u32
    }

    fn finish(mut self) -> Followed {
        for (place, name) in std::mem::take(&mut self.unset) {
            if self.followed.notes.of(place.literal).is_set(key(&name)) == Some(false) {
                let what = format!("the parameter `&{name}` is never set; give it a value with УстановитьПараметр");
                self.followed.findings.push(QueryFinding::new(
                    self.offset_of(place),
                    QueryCheck::ParameterNotSet,
                    &what,
                ));
            }
        }
        for &literal in &self.speller.rewritten {
            self.followed.notes.of(literal).is_rewritten = true;
        }
        for (&literal, note) in self.followed.notes.0.iter().filter(|(_, note)| !note.references.is_empty()) {
            let written = self.speller.literals[&literal].text();
            if !looks_like_query(&string_value(written)) {
                let offsets = string_offsets(written);
                let placed = |it: &Reference| (literal + offsets.in_literal(it.span.start) as u32, it.clone());
                self.followed.loose_references.extend(note.references.values().map(placed));
            }
        }
        self.followed
    }
}
