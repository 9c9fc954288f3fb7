//! A parsed module as rules see it. What several of them need is collected once.

use std::cell::OnceCell;

use foldhash::HashSet;
use gyrfalcon_bsl::{Directive, Kind, Method, Node, Outline, Span, Syntax};
use gyrfalcon_platform::api::key;

use crate::configuration::Sides;
use crate::nodes::{Call, Spellings, declared_variables, is, is_block, is_same_name, statements, whole};
use crate::setting::{Handler, Setting};

const COMPILATION_DIRECTIVES: [(Spellings, Sides); 5] = [
    (["НаКлиенте", "AtClient"], Sides::CLIENT),
    (["НаСервере", "AtServer"], Sides::SERVER),
    (["НаСервереБезКонтекста", "AtServerNoContext"], Sides::SERVER),
    (["НаКлиентеНаСервере", "AtClientAtServer"], Sides::BOTH),
    (["НаКлиентеНаСервереБезКонтекста", "AtClientAtServerNoContext"], Sides::BOTH),
];

pub(crate) struct Module<'a> {
    pub text: &'a str,
    pub syntax: &'a Syntax,
    pub outline: &'a Outline<'a>,
    pub setting: &'a Setting,
    /// The start of each `#Если`, `#ИначеЕсли`, `#Иначе` and `#КонецЕсли`, with how many `#Если` are open after it.
    conditions: Vec<(u32, u32)>,
    variables: OnceCell<HashSet<u64>>,
    methods: OnceCell<HashSet<u64>>,
}

impl<'a> Module<'a> {
    pub fn new(text: &'a str, syntax: &'a Syntax, outline: &'a Outline<'a>, setting: &'a Setting) -> Self {
        let mut conditions = Vec::new();
        let mut depth = 0u32;
        for line in &syntax.directives {
            depth = match Directive::parse(line.of(text)) {
                Some(Directive::If(_)) => depth + 1,
                Some(Directive::ElsIf(_) | Directive::Else) => depth,
                Some(Directive::EndIf) => depth.saturating_sub(1),
                _ => continue,
            };
            conditions.push((line.start, depth));
        }
        Self { text, syntax, outline, setting, conditions, variables: OnceCell::new(), methods: OnceCell::new() }
    }

    pub fn root(&self) -> Node<'a> {
        self.syntax.root(self.text)
    }

    /// The methods that have no syntax error, then the statements outside methods if the module has none.
    pub fn bodies(&'a self) -> impl Iterator<Item = Body<'a>> {
        let sharing = self.outline.methods.chunk_by(|a, b| a.node.span() == b.node.span());
        let sound = sharing.filter(|headers| self.is_sound(headers[0].node.span()));
        let rest = self.syntax.errors.is_empty().then_some(&[][..]);
        sound.chain(rest).map(|headers| Body::new(self, headers))
    }

    fn is_sound(&self, span: Span) -> bool {
        let errors = &self.syntax.errors;
        let next = errors.get(errors.partition_point(|error| error.offset < span.start));
        next.is_none_or(|error| error.offset > span.end)
    }

    /// Whether the preprocessor may cut the code between two offsets, so that the tree does not show what runs.
    pub fn is_cut_between(&self, start: u32, end: u32) -> bool {
        let next = self.conditions.get(self.conditions.partition_point(|(at, _)| *at < start));
        next.is_some_and(|(at, _)| *at < end)
    }

    pub fn is_cut(&self, node: Node) -> bool {
        self.is_cut_between(node.span().start, node.span().end)
    }

    /// Whether a node stands under an `#Если`.
    pub fn is_conditional(&self, node: Node) -> bool {
        let above = &self.conditions[..self.conditions.partition_point(|(at, _)| *at < node.span().start)];
        above.last().is_some_and(|(_, depth)| *depth > 0)
    }

    /// Whether `Перем` declares the name outside methods.
    pub fn has_variable(&self, name: &str) -> bool {
        let all = || declared_variables(self.root()).map(|name| key(name.text())).collect();
        self.variables.get_or_init(all).contains(&key(name))
    }

    /// Whether the module has a method of this name, which would hide a global one.
    pub fn has_method(&self, name: &str) -> bool {
        let all = || self.outline.methods.iter().map(|method| key(method.name)).collect();
        self.methods.get_or_init(all).contains(&key(name))
    }
}

/// Where each compilation directive of a method puts it.
pub(crate) fn compilation_directives<'m>(method: &'m Method) -> impl Iterator<Item = Sides> + 'm {
    method.annotations.iter().filter_map(|annotation| {
        COMPILATION_DIRECTIVES.iter().find(|(name, _)| is(annotation.name, *name)).map(|(_, sides)| *sides)
    })
}

/// The statements of one method, or those of the module outside its methods.
pub(crate) struct Body<'a> {
    pub module: &'a Module<'a>,
    /// Several if the branches of an `#Если` give one body different headers; none outside methods.
    pub headers: &'a [Method<'a>],
    /// The method's node, or the module's.
    pub node: Node<'a>,
    /// In the order of their chains.
    pub calls: Vec<Call<'a>>,
    /// Every node but the leaves and chains, in the order of the text.
    inner: Vec<Node<'a>>,
}

impl<'a> Body<'a> {
    fn new(module: &'a Module<'a>, headers: &'a [Method<'a>]) -> Self {
        let node = headers.first().map_or_else(|| module.root(), |method| method.node);
        let mut calls = Vec::new();
        let mut inner = Vec::new();
        for each in statements(node).flat_map(whole) {
            match each.kind() {
                Kind::Chain => calls.extend(Call::in_chain(each)),
                kind if !kind.is_leaf() && kind != Kind::Arguments => inner.push(each),
                _ => {}
            }
        }
        Self { module, headers, node, calls, inner }
    }

    /// Its method, if it has exactly one header.
    pub fn method(&self) -> Option<&'a Method<'a>> {
        self.headers.first().filter(|_| self.headers.len() == 1)
    }

    /// The statements or expressions of a kind, at any depth. For chains there is [`Body::calls`].
    pub fn nodes(&self, kind: Kind) -> impl Iterator<Item = Node<'a>> {
        self.inner.iter().copied().filter(move |node| node.kind() == kind)
    }

    /// Itself and every node in it that has statements.
    pub fn blocks(&self) -> impl Iterator<Item = Node<'a>> {
        [self.node].into_iter().chain(self.inner.iter().copied().filter(|node| is_block(node.kind())))
    }

    /// The calls of one of the platform's global functions.
    pub fn global_calls(&self, name: Spellings) -> impl Iterator<Item = Call<'a>> {
        let named = self.calls.iter().copied().filter(move |call| call.is_global(name));
        named.filter(|call| !self.module.has_method(call.name.text()))
    }

    /// Whether `Перейти` may lead somewhere in it, so that its blocks do not show what runs when.
    pub fn has_labels(&self) -> bool {
        self.nodes(Kind::Label).next().is_some()
    }

    /// Whether it runs code from a string, which may use any of its variables.
    pub fn has_dynamic_code(&self) -> bool {
        let runs = |call: &Call| call.is_global(["Выполнить", "Execute"]) || call.is_global(["Вычислить", "Eval"]);
        self.calls.iter().any(runs) || self.nodes(Kind::ExecuteStatement).next().is_some()
    }

    pub fn has_parameter(&self, name: &str) -> bool {
        self.headers.iter().flat_map(|method| &method.parameters).any(|parameter| is_same_name(parameter.name, name))
    }

    /// Whether the method has the name in a `Перем` of its own.
    pub fn declares(&self, name: &str) -> bool {
        !self.headers.is_empty() && declared_variables(self.node).any(|each| is_same_name(each.text(), name))
    }

    /// Where it is compiled, `#Если` aside.
    pub fn sides(&self) -> Sides {
        let stated = self.method().and_then(|method| compilation_directives(method).next());
        stated.unwrap_or(self.module.setting.sides)
    }

    /// The events that its method handles.
    pub fn handled_events(&self) -> impl Iterator<Item = &'a Handler> {
        let handlers = &self.module.setting.handlers;
        self.method().and_then(|method| handlers.get(&key(method.name))).into_iter().flatten()
    }
}
