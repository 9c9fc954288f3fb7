//! What one method does with each of its names, in any order.

use gyrfalcon_bsl::{Kind, Node};

use crate::platform::{Term, Word, key};

#[derive(Clone, Copy)]
pub(super) enum Use<'a> {
    /// It is assigned this value.
    Bound(Node<'a>),
    /// It counts in a loop.
    Counts,
    /// A loop gives it the elements of this value.
    Walks(Node<'a>),
    /// `Вставить`, with a string and maybe a value.
    Key(Node<'a>, Option<Node<'a>>),
    /// `Колонки.Добавить`, with a string.
    Column(Node<'a>),
    /// `Добавить`, with one value.
    Element(Node<'a>),
    /// `ЗаполнитьЗначенияСвойств` fills it from this value.
    FilledFrom(Node<'a>),
    /// Something may be added to it unseen: it is handed on, or its key is computed.
    Escapes,
    Returned,
}

#[derive(Default)]
pub(super) struct Flows<'a> {
    pub returned: Vec<Node<'a>>,
    /// The keys of the names that it calls with no receiver, or gives to `Новый ОписаниеОповещения`.
    pub called: Vec<u64>,
    /// Whether it has `Выполнить` or `Вычислить`, which may do anything to any name.
    pub runs_code: bool,
    /// In the order of the names' keys.
    uses: Vec<(u64, Use<'a>)>,
}

impl<'a> Flows<'a> {
    pub fn of(method: Node<'a>) -> Self {
        let mut flows = Self::default();
        method.children().filter(|node| node.kind() != Kind::Header).for_each(|node| flows.read(node));
        flows.uses.sort_by_key(|&(key, _)| key);
        flows
    }

    pub fn uses(&self, key: u64) -> impl Iterator<Item = Use<'a>> {
        let from = self.uses.partition_point(|&(each, _)| each < key);
        self.uses[from..].iter().take_while(move |&&(each, _)| each == key).map(|&(_, found)| found)
    }

    /// Reads a node whose value is only looked at.
    fn read(&mut self, node: Node<'a>) {
        let mut children = node.children();
        match node.kind() {
            kind if kind.is_leaf() => return,
            Kind::Chain => return self.chain(node),
            Kind::Assignment | Kind::For | Kind::ForEach => {
                let Some((target, value)) = children.next().zip(children.next()) else { return };
                let found = match node.kind() {
                    Kind::Assignment => Use::Bound(value),
                    Kind::For => Use::Counts,
                    _ => Use::Walks(value),
                };
                self.hand_on(target, found);
                if node.kind() == Kind::Assignment { self.hand_on(value, Use::Escapes) } else { self.read(value) }
            }
            Kind::Return => {
                self.returned.extend(children.clone());
                return children.for_each(|value| self.hand_on(value, Use::Returned));
            }
            Kind::Arguments => return children.for_each(|value| self.hand_on(value, Use::Escapes)),
            Kind::New => self.called.extend(handler_named_by(node)),
            Kind::ExecuteStatement => self.runs_code = true,
            _ => {}
        }
        children.for_each(|child| self.read(child));
    }

    /// Reads a node whose value goes somewhere.
    fn hand_on(&mut self, node: Node<'a>, found: Use<'a>) {
        match node.kind() {
            Kind::Name => self.uses.push((key(node.text()), found)),
            Kind::Group | Kind::Ternary => node.children().for_each(|child| self.hand_on(child, found)),
            _ => self.read(node),
        }
    }

    fn chain(&mut self, chain: Node<'a>) {
        let mut steps = chain.children();
        let Some(head) = steps.next() else { return };
        match (head.kind(), steps.clone().next()) {
            (Kind::Name, Some(arguments)) if arguments.kind() == Kind::Arguments => {
                let word = Word::new(head.text());
                self.called.push(word.key);
                self.runs_code |= matches!(word.term, Term::Execute | Term::Eval);
                let mut given = arguments.children();
                if word.term == Term::FillProperties
                    && let (Some(target), Some(source), None) = (given.next(), given.next(), given.next())
                    && target.kind() == Kind::Name
                {
                    self.uses.push((key(target.text()), Use::FilledFrom(source)));
                }
                if word.leaves_arguments_alone() {
                    steps.next();
                    arguments.children().for_each(|argument| self.read(argument));
                }
            }
            (Kind::Name, _) => self.uses.extend(addition(steps.clone()).map(|found| (key(head.text()), found))),
            _ => self.hand_on(head, Use::Escapes),
        }
        steps.for_each(|step| self.read(step));
    }
}

/// The key of the name in `Новый ОписаниеОповещения("Имя", Модуль, Параметры)`.
fn handler_named_by(constructor: Node) -> Option<u64> {
    let mut arguments = constructor.child(Kind::Arguments)?.children();
    let name = arguments.next().filter(|name| name.kind() == Kind::String && arguments.nth(1).is_some())?;
    let is_callback = Word::new(constructor.child(Kind::Name)?.text()).term == Term::Callback;
    is_callback.then(|| key(name.text().trim_matches(['"', ' '])))
}

/// What the steps after a name add to the collection that it holds.
fn addition<'a>(mut steps: impl Iterator<Item = Node<'a>>) -> Option<Use<'a>> {
    let term = |step: Option<Node>| step.filter(|it| it.kind() == Kind::Member).map(|it| Word::new(it.text()).term);
    let called = |step: Option<Node<'a>>| step.filter(|it| it.kind() == Kind::Arguments).map(Node::children);
    let literal = |node: Option<Node<'a>>| node.filter(|it| it.kind() == Kind::String);
    match term(steps.next())? {
        Term::Insert => {
            let mut arguments = called(steps.next())?;
            Some(literal(arguments.next()).map_or(Use::Escapes, |name| Use::Key(name, arguments.next())))
        }
        Term::Add => called(steps.next())?.next().map(Use::Element),
        Term::Columns => match (steps.next(), called(steps.next())) {
            (None, _) => Some(Use::Escapes),
            (method, Some(mut arguments)) if matches!(term(method), Some(Term::Add | Term::Insert)) => {
                Some(literal(arguments.next()).map_or(Use::Escapes, Use::Column))
            }
            // A column may be renamed through it.
            (_, None) => Some(Use::Escapes),
            _ => None,
        },
        _ => None,
    }
}
