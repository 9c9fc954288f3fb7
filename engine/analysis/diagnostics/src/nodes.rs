//! Questions about a piece of a syntax tree that several rules ask.

use std::iter::once;

use foldhash::HashMap;
use gyrfalcon_bsl::{Kind, Node, string_value};
use gyrfalcon_text::{equal, fold_into};
use xxhash_rust::xxh3::xxh3_64;

/// A name of the platform's, in Russian and in English.
pub(crate) type Spellings = [&'static str; 2];

pub(crate) const TRUE: Spellings = ["Истина", "True"];
pub(crate) const UNDEFINED: Spellings = ["Неопределено", "Undefined"];
pub(crate) const OR: Spellings = ["Или", "Or"];
pub(crate) const INSERT: Spellings = ["Вставить", "Insert"];
pub(crate) const BEGIN: Spellings = ["НачатьТранзакцию", "BeginTransaction"];
pub(crate) const COMMIT: Spellings = ["ЗафиксироватьТранзакцию", "CommitTransaction"];
pub(crate) const ROLLBACK: Spellings = ["ОтменитьТранзакцию", "RollbackTransaction"];

/// Whether two names are one. Russian and English letters have the same length in either case.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    a.len() == b.len() && equal(a, b)
}

pub(crate) fn is(word: &str, spellings: Spellings) -> bool {
    spellings.iter().any(|spelling| is_same_name(word, spelling))
}

pub(crate) fn is_constant(node: Node, spellings: Spellings) -> bool {
    node.kind() == Kind::Constant && is(node.text(), spellings)
}

pub(crate) fn is_literal(node: Node) -> bool {
    matches!(node.kind(), Kind::String | Kind::Number | Kind::Date | Kind::Constant)
}

/// A node and everything below it.
pub(crate) fn whole(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    once(node).chain(node.descendants())
}

/// Whether a variable of this name occurs in the node.
pub(crate) fn mentions(node: Node, name: &str) -> bool {
    whole(node).any(|each| each.kind() == Kind::Name && is_same_name(each.text(), name))
}

pub(crate) fn has_call(node: Node) -> bool {
    whole(node).any(|each| each.kind() == Kind::Arguments)
}

/// The two sides of an assignment.
pub(crate) fn sides(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let mut children = node.children();
    (node.kind() == Kind::Assignment).then(|| children.next().zip(children.next())).flatten()
}

/// The links of a chain. Any other node is its own only link.
pub(crate) fn links(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_chain = node.kind() == Kind::Chain;
    once(node).filter(move |_| !is_chain).chain(node.children().take_while(move |_| is_chain))
}

/// Whether statements stand right below a node of this kind.
pub(crate) fn is_block(kind: Kind) -> bool {
    use Kind::{ElsIf, Else, Except, For, ForEach, If, Method, Module, Try, While};
    matches!(kind, Module | Method | If | ElsIf | Else | While | For | ForEach | Try | Except)
}

pub(crate) fn is_loop(kind: Kind) -> bool {
    matches!(kind, Kind::While | Kind::For | Kind::ForEach)
}

/// The statements of a block. Of an `Если` or a `Попытка`, they are those of its first branch.
pub(crate) fn statements(block: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    use Kind::{ElsIf, Else, EndFunction, EndProcedure, Except, Header, Method, Variables};
    let heading = match block.kind() {
        Kind::If | Kind::ElsIf | Kind::While => 1,
        Kind::ForEach => 2,
        Kind::For => 3,
        _ => 0,
    };
    block.children().skip(heading).filter(|child| {
        !matches!(child.kind(), ElsIf | Else | Except | Header | Method | Variables | EndProcedure | EndFunction)
    })
}

/// The blocks of a compound statement: itself, then each `ИначеЕсли`, `Иначе` or `Исключение`.
pub(crate) fn branches(statement: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let later = statement.children().filter(|child| matches!(child.kind(), Kind::ElsIf | Kind::Else | Kind::Except));
    once(statement).filter(|it| is_block(it.kind())).chain(later)
}

/// Whether control can pass from a statement to the one after it.
pub(crate) fn can_complete(statement: Node) -> bool {
    match statement.kind() {
        Kind::Return | Kind::Raise | Kind::Break | Kind::Continue | Kind::Goto => false,
        Kind::If if statement.child(Kind::Else).is_none() => true,
        Kind::If | Kind::Try => branches(statement).any(|branch| statements(branch).all(can_complete)),
        Kind::While if statement.children().next().is_some_and(|test| is_constant(test, TRUE)) => {
            statements(statement).any(has_break)
        }
        _ => true,
    }
}

/// Whether a statement holds a `Прервать` of the loop around it.
fn has_break(statement: Node) -> bool {
    statement.kind() == Kind::Break
        || !is_loop(statement.kind()) && branches(statement).flat_map(statements).any(has_break)
}

/// A hash of code that layout, comments and the case of names do not change.
pub(crate) fn fingerprint<'a>(nodes: impl IntoIterator<Item = Node<'a>>) -> u64 {
    let mut bytes = Vec::new();
    for node in nodes.into_iter().flat_map(whole) {
        bytes.push(node.kind() as u8);
        match node.kind() {
            Kind::String => bytes.extend(string_value(node.text()).as_bytes()),
            kind if kind.is_leaf() => fold_into(node.text(), &mut bytes),
            _ => bytes.extend(node.descendant_count().to_le_bytes()),
        }
        bytes.push(0xff);
    }
    xxh3_64(&bytes)
}

/// For each piece of code that repeats an earlier one, the positions of the first and of the repeat.
pub(crate) fn repeats<'a>(pieces: &[impl AsRef<[Node<'a>]>]) -> Vec<(usize, usize)> {
    let size = |piece: &[Node]| piece.iter().map(|node| node.descendant_count() + 1).sum::<usize>();
    let mut by_size: Vec<_> = pieces.iter().map(|piece| size(piece.as_ref())).zip(0..).collect();
    by_size.sort_unstable();
    let mut found = Vec::new();
    for group in by_size.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
        let mut firsts = HashMap::default();
        for &(_, at) in group {
            let piece: &[Node] = pieces[at].as_ref();
            let first = *firsts.entry(fingerprint(piece.iter().copied())).or_insert(at);
            found.extend((first != at).then_some((first, at)));
        }
    }
    found
}

/// A name with brackets after it.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    chain: Node<'a>,
    /// The number of links before the name.
    depth: usize,
    pub name: Node<'a>,
    pub arguments: Node<'a>,
}

impl<'a> Call<'a> {
    /// The calls that are links of a chain. Those in its arguments are not among them.
    pub fn in_chain(chain: Node<'a>) -> impl Iterator<Item = Self> {
        let pairs = links(chain).zip(links(chain).skip(1)).enumerate();
        pairs.filter_map(move |(depth, (name, arguments))| {
            let is_call = arguments.kind() == Kind::Arguments && matches!(name.kind(), Kind::Name | Kind::Member);
            is_call.then_some(Self { chain, depth, name, arguments })
        })
    }

    /// The call that a statement or a value ends with.
    pub fn of(node: Node<'a>) -> Option<Self> {
        Self::in_chain(node).last().filter(|call| call.arguments.span().end == node.span().end)
    }

    pub fn has_receiver(self) -> bool {
        self.depth > 0
    }

    /// Whether it has this name and no receiver.
    pub fn is_global(self, spellings: Spellings) -> bool {
        !self.has_receiver() && is(self.name.text(), spellings)
    }

    /// Whether it has this name and a receiver.
    pub fn is_method(self, spellings: Spellings) -> bool {
        self.has_receiver() && is(self.name.text(), spellings)
    }

    /// The links before its name.
    pub fn receiver(self) -> impl Iterator<Item = Node<'a>> {
        self.chain.children().take(self.depth)
    }

    pub fn argument(self, position: usize) -> Option<Node<'a>> {
        argument(self.arguments, position)
    }
}

/// The argument at a position from 0, unless it is left out.
pub(crate) fn argument(arguments: Node<'_>, position: usize) -> Option<Node<'_>> {
    arguments.children().nth(position).filter(|argument| argument.kind() != Kind::Skipped)
}

/// Whether a statement is a call of a global procedure.
pub(crate) fn is_call_of(statement: Node, spellings: Spellings) -> bool {
    Call::of(statement).is_some_and(|call| call.is_global(spellings))
}

/// Whether a global procedure or function is called anywhere in a node.
pub(crate) fn has_call_of(node: Node, spellings: Spellings) -> bool {
    whole(node).filter(|each| each.kind() == Kind::Chain).flat_map(Call::in_chain).any(|call| call.is_global(spellings))
}

/// Whether a node is `Новый` of a type.
pub(crate) fn is_new(node: Node, spellings: Spellings) -> bool {
    node.kind() == Kind::New && node.child(Kind::Name).is_some_and(|name| is(name.text(), spellings))
}

/// The names in the `Перем` lines of a method or a module.
pub(crate) fn declared_variables(owner: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let lists = owner.children().filter(|child| child.kind() == Kind::Variables);
    lists.flat_map(Node::children).filter(|child| child.kind() == Kind::Name)
}
