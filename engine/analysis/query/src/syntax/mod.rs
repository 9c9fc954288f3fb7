//! The trees of statements. A shortcut parses ordinary, correct ones, and the grammar all others.

mod entry;
mod fast;
mod grammar;

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use self::entry::Entry;
pub(crate) use self::entry::Kind;
use crate::tokens::Token;

/// Nodes, each followed by its descendants. The first is the whole statement.
pub(crate) struct Tree(Vec<Entry>);

impl Tree {
    /// `start` is where the statement stands in the text.
    pub fn root<'n, 't>(&'n self, text: &'t str, start: usize) -> Children<'n, 't> {
        Children { rest: self.0.get(1..).unwrap_or_default(), text, start }
    }
}

/// A statement's tree, or the offset in it near which it stops making sense.
type Parsed = Result<Tree, usize>;

/// The statements that have been parsed, so that one that is a part of many texts is parsed once.
#[derive(Default)]
pub struct Trees(RefCell<HashMap<Box<str>, Rc<Parsed>>>);

impl Trees {
    pub(crate) fn of(&self, statement: &str) -> Rc<Parsed> {
        let known = self.0.borrow().get(statement).cloned();
        known.unwrap_or_else(|| {
            let parsed = Rc::new(parse(statement));
            self.0.borrow_mut().insert(statement.into(), parsed.clone());
            parsed
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'n, 't> {
    pub kind: Kind,
    pub token: Token<'t>,
    pub children: Children<'n, 't>,
}

impl Node<'_, '_> {
    /// The nodes of each argument in a list.
    pub fn split(self) -> Vec<Vec<Self>> {
        let nodes: Vec<Self> = self.children.iter().collect();
        nodes.split(|node| node.kind == Kind::Comma).map(<[Self]>::to_vec).collect()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Children<'n, 't> {
    rest: &'n [Entry],
    text: &'t str,
    start: usize,
}

impl<'n, 't> Children<'n, 't> {
    pub fn iter(mut self) -> impl Iterator<Item = Node<'n, 't>> {
        std::iter::from_fn(move || {
            let (entry, after) = self.rest.split_first()?;
            let (below, rest) = after.split_at_checked(entry.descendants)?;
            self.rest = rest;
            let start = self.start + entry.span.start;
            let token = Token { text: self.text.get(start..self.start + entry.span.end)?, start };
            Some(Node { kind: entry.kind, token, children: Children { rest: below, ..self } })
        })
    }

    pub fn first(self) -> Option<Node<'n, 't>> {
        self.iter().next()
    }

    pub fn find(self, kind: Kind) -> Option<Node<'n, 't>> {
        self.iter().find(|child| child.kind == kind)
    }
}

fn parse(statement: &str) -> Parsed {
    fast::parse(statement).map_or_else(|| grammar::parse(statement.as_bytes()), Ok).map(Tree)
}
