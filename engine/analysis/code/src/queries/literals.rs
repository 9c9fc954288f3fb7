//! The analysis of each literal of a module, made once, in which the temporary tables of the other literals are known.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;
use gyrfalcon_bsl::{Kind, Node, string_value};
use gyrfalcon_link::Lookup;
use gyrfalcon_query::{Action, FullAnalysis, ModuleText, TemporaryTable, Trees, analyse_among, tables_made_by};
use gyrfalcon_text::equal;

use crate::platform::key;
use crate::source::Source;

/// How many texts may wait for each other's temporary tables.
const LONGEST_CHAIN: u32 = 24;
/// A name that more texts than this make a table of says nothing about its columns.
const MOST_MAKERS: usize = 16;
/// How many calls up a method may be that runs both a table's maker and its reader.
const HIGHEST_CALLER: usize = 3;

pub(super) struct Literals<'a> {
    source: &'a Source<'a>,
    lookup: &'a Lookup<'a>,
    /// By the literal's offset. `None` while it is being made.
    analyses: RefCell<HashMap<u32, Option<Rc<FullAnalysis>>>>,
    waiting: Cell<u32>,
    trees: Trees,
    /// The literals that make a temporary table, by the key of its name.
    makers: OnceCell<HashMap<u64, Vec<Node<'a>>>>,
    /// For each method, those of the module that call it.
    callers: OnceCell<Vec<Vec<usize>>>,
}

impl<'a> Literals<'a> {
    pub fn new(source: &'a Source<'a>, lookup: &'a Lookup<'a>) -> Self {
        Self {
            source,
            lookup,
            analyses: RefCell::default(),
            waiting: Cell::new(0),
            trees: Trees::default(),
            makers: OnceCell::new(),
            callers: OnceCell::new(),
        }
    }

    /// `None` for a literal that is asked about while it waits for the one that asks.
    pub fn analysis(&self, offset: u32, text: &str) -> Option<Rc<FullAnalysis>> {
        if let Some(known) = self.analyses.borrow().get(&offset) {
            return known.clone();
        }
        if self.waiting.get() >= LONGEST_CHAIN {
            return None;
        }
        self.analyses.borrow_mut().insert(offset, None);
        self.waiting.update(|count| count + 1);
        let analysis = Rc::new(self.analyse(text, offset, &self.source.around_queries));
        self.waiting.update(|count| count - 1);
        self.analyses.borrow_mut().insert(offset, Some(analysis.clone()));
        Some(analysis)
    }

    /// Analyses a text as if it stood at an offset.
    pub fn analyse(&self, text: &str, offset: u32, around: &ModuleText) -> FullAnalysis {
        let found = RefCell::new(HashMap::default());
        let table =
            |name: &str| found.borrow_mut().entry(key(name)).or_insert_with(|| self.table(name, offset)).clone();
        analyse_among(text, self.lookup, around, &table, &self.trees)
    }

    /// The table is the one that the method made earlier, or else one made by code that runs together with it.
    /// Any other of that name in the module only may be it.
    fn table(&self, name: &str, reader: u32) -> Option<TemporaryTable> {
        let makers = self.makers.get_or_init(|| self.find_makers()).get(&key(name))?;
        let method = self.source.method_at(reader);
        let others = || makers.iter().filter(|maker| maker.span().start != reader);
        let is_earlier =
            |maker: &&Node| maker.span().start < reader && self.source.method_at(maker.span().start) == method;
        let mut chosen: Vec<&Node> = others().filter(is_earlier).collect();
        if chosen.is_empty() && makers.len() <= MOST_MAKERS * MOST_MAKERS {
            let own = self.with_callers(method);
            let is_related =
                |maker: &&Node| !own.is_disjoint(&self.with_callers(self.source.method_at(maker.span().start)));
            chosen = others().filter(is_related).collect();
        }
        let is_guess = chosen.is_empty();
        if is_guess {
            chosen = others().collect();
        }
        if chosen.len() > MOST_MAKERS {
            return None;
        }
        let tables: Vec<_> = chosen.into_iter().flat_map(|maker| self.tables_of(*maker, name)).collect();
        TemporaryTable::one_of(&tables).map(|table| if is_guess { table.guessed() } else { table })
    }

    fn tables_of(&self, maker: Node<'a>, name: &str) -> Option<TemporaryTable> {
        let text = string_value(maker.text());
        let analysis = self.analysis(maker.span().start, &text)?;
        let makes_it = |action: &Action| matches!(action, Action::Make(span) if equal(&text[span.clone()], name));
        Some(analysis.statements.iter().rfind(|statement| makes_it(&statement.action))?.as_table())
    }

    fn find_makers(&self) -> HashMap<u64, Vec<Node<'a>>> {
        let mut makers = HashMap::<u64, Vec<Node>>::default();
        for literal in self.source.root().descendants().filter(|node| node.kind() == Kind::String) {
            for name in tables_made_by(literal.text()) {
                let same = makers.entry(key(name)).or_default();
                if same.last().is_none_or(|last| last.span() != literal.span()) {
                    same.push(literal);
                }
            }
        }
        makers
    }

    fn with_callers(&self, method: Option<usize>) -> BTreeSet<usize> {
        let callers = self.callers.get_or_init(|| self.find_callers());
        let mut all: BTreeSet<usize> = method.into_iter().collect();
        for _ in 0..HIGHEST_CALLER {
            let above: Vec<usize> = all.iter().flat_map(|at| &callers[*at]).copied().collect();
            all.extend(above);
        }
        all
    }

    fn find_callers(&self) -> Vec<Vec<usize>> {
        let methods = &self.source.outline.methods;
        let mut callers = vec![Vec::new(); methods.len()];
        for chain in self.source.root().descendants().filter(|node| node.kind() == Kind::Chain) {
            let mut steps = chain.children();
            if let (Some(name), Some(Kind::Arguments)) = (steps.next(), steps.next().map(Node::kind))
                && let Some(&callee) = self.source.methods_named(key(name.text())).first()
                && let Some(caller) = self.source.method_at(chain.span().start)
                && callers[callee].last() != Some(&caller)
            {
                callers[callee].push(caller);
            }
        }
        callers
    }
}
