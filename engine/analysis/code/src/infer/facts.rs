//! What inference leaves for each node of a method.

use gyrfalcon_bsl::Node;
use gyrfalcon_platform::api::Member;

use crate::platform::Word;
use crate::scope::{Mention, Target};
use crate::types::{Type, Variant};

/// For a step of a chain, the value is what the chain gives up to there, with the call if brackets follow.
#[derive(Default)]
pub(crate) struct Fact<'a> {
    pub value: Type,
    /// The name, if the node is one, so that it is folded once.
    pub(super) word: Option<Word<'a>>,
    pub sense: Sense,
}

/// What a name turned out to be.
#[derive(Default)]
pub(crate) enum Sense {
    #[default]
    None,
    Variable,
    Attribute(Option<Mention>),
    /// A common module, or a name of the platform's.
    Global,
    Undeclared,
    /// A name after a dot, or in a string in square brackets.
    Member(MemberUse),
    /// As [`crate::scope::Scope::targets`] gives them.
    Call(Vec<(Variant, Target)>),
}

#[derive(Default)]
pub(crate) struct MemberUse {
    pub mentions: Vec<Mention>,
    /// Whether the variants of the receiver that lead to any mention all lead to the same ones.
    pub is_certain: bool,
    /// Whether it is a key or a column that holds the value of a field, so that assigning it writes no field.
    pub is_copy: bool,
    /// Whether any variant is known to have the member.
    pub is_found: bool,
    pub property: Option<Member>,
}

/// The types in one method, or in the statements outside methods.
pub(crate) struct Inferred<'a> {
    root: Node<'a>,
    /// The position of the first node that has a fact.
    first: usize,
    /// One for each node, and a last one that stays empty.
    facts: Vec<Fact<'a>>,
    /// The strings that [`Variant::Text`] numbers.
    pub literals: Vec<Node<'a>>,
    pub parameters: Vec<Type>,
    /// The keys of the names that the method asks a value about, as with `Свойство("X")`.
    pub tested: Vec<u64>,
    /// The variables in the order of the text, and where each begins.
    pub(super) variables: (Vec<&'a str>, Vec<u32>),
}

impl<'a> Inferred<'a> {
    /// Makes room for the nodes from one to another, and those below them.
    pub(super) fn new(root: Node<'a>, first: Node, last: Node) -> Self {
        let end = last.position_in(root) + last.descendant_count() + 1;
        let first = first.position_in(root);
        Self {
            root,
            first,
            facts: std::iter::repeat_with(Fact::default).take(end.saturating_sub(first) + 1).collect(),
            literals: Vec::new(),
            parameters: Vec::new(),
            tested: Vec::new(),
            variables: Default::default(),
        }
    }

    fn place(&self, node: Node) -> usize {
        node.position_in(self.root).wrapping_sub(self.first).min(self.facts.len() - 1)
    }

    pub fn fact(&self, node: Node) -> &Fact<'a> {
        &self.facts[self.place(node)]
    }

    pub(super) fn fact_mut(&mut self, node: Node) -> &mut Fact<'a> {
        let place = self.place(node);
        &mut self.facts[place]
    }

    pub fn value(&self, node: Node) -> &Type {
        &self.fact(node).value
    }

    pub fn word(&self, node: Node<'a>) -> Word<'a> {
        self.fact(node).word.unwrap_or_else(|| Word::new(node.text()))
    }

    /// The parameters and local variables that code at an offset sees.
    pub fn variables_at(&self, offset: u32) -> &[&'a str] {
        let (names, offsets) = &self.variables;
        &names[..offsets.partition_point(|&declared| declared <= offset)]
    }
}
