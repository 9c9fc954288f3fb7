//! Calls, as the syntax tree has them.

use gyrfalcon_bsl::{Kind, Node};

/// One call in a chain such as `А.Б().В(Г)`.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    chain: Node<'a>,
    /// The number of the chain's steps before the name.
    position: usize,
    /// The name of the method.
    pub name: Node<'a>,
    /// The brackets.
    pub arguments: Node<'a>,
}

impl<'a> Invocation<'a> {
    /// The calls of one chain, from left to right.
    pub(crate) fn all_in(chain: Node<'a>) -> impl Iterator<Item = Self> {
        let pairs = chain.children().zip(chain.children().skip(1)).enumerate();
        pairs.filter(|(_, (_, next))| next.kind() == Kind::Arguments).map(move |(position, (name, arguments))| Self {
            chain,
            position,
            name,
            arguments,
        })
    }

    /// The steps before the method's name; none for a bare call.
    pub fn receiver(self) -> Vec<Node<'a>> {
        self.chain.children().take(self.position).collect()
    }

    /// The variable that the method is called on, if the receiver is no more than that.
    pub fn variable(self) -> Option<&'a str> {
        self.chain.children().next().filter(|head| self.position == 1 && head.kind() == Kind::Name).map(Node::text)
    }

    /// Whether it has no receiver.
    pub fn is_bare(self) -> bool {
        self.position == 0
    }

    /// An argument, from 0.
    pub fn argument(self, position: usize) -> Option<Node<'a>> {
        self.arguments.children().nth(position)
    }
}

/// Every call below a node.
pub fn invocations(node: Node<'_>) -> impl Iterator<Item = Invocation<'_>> {
    node.descendants().filter(|node| node.kind() == Kind::Chain).flat_map(Invocation::all_in)
}

/// The names of a method's parameters, in order.
pub fn parameter_names(method: Node<'_>) -> impl Iterator<Item = &str> {
    let header = method.child(Kind::Header).into_iter().flat_map(Node::children);
    header.filter(|node| node.kind() == Kind::Parameter).map(|it| it.child(Kind::Name).map_or("", Node::text))
}
