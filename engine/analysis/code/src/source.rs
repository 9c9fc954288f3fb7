//! One parsed module, and what it says without any other file.

use std::cell::OnceCell;

use foldhash::HashMap;
use gyrfalcon_bsl::{Kind, Method, Node, Outline, Span, Syntax};
use gyrfalcon_dump::ModulePlace;
use gyrfalcon_link::code::{self as declared, ReturnType};
use gyrfalcon_query::ModuleText;
use gyrfalcon_schema::Interception;
use gyrfalcon_text::fold;

use crate::environments::{Conditions, side_of};
use crate::flows::Flows;
use crate::platform::key;

pub(crate) struct Source<'a> {
    pub place: &'a ModulePlace,
    pub text: &'a str,
    pub around_queries: ModuleText<'a>,
    pub syntax: &'a Syntax,
    pub outline: Outline<'a>,
    pub conditions: Conditions,
    /// The indexes in the outline of the methods of each name.
    namesakes: HashMap<u64, Vec<usize>>,
    /// For each method, filled by [`Source::return_type`].
    pub return_types: Vec<OnceCell<ReturnType>>,
    flows: Vec<OnceCell<Flows<'a>>>,
}

impl<'a> Source<'a> {
    pub fn new(place: &'a ModulePlace, text: &'a str, syntax: &'a Syntax) -> Self {
        let outline = Outline::new(syntax, text);
        let mut namesakes = HashMap::<u64, Vec<usize>>::default();
        for (at, method) in outline.methods.iter().enumerate() {
            namesakes.entry(key(method.name)).or_default().push(at);
        }
        let return_types = vec![OnceCell::new(); outline.methods.len()];
        let flows = vec![OnceCell::new(); outline.methods.len()];
        Self {
            place,
            text,
            around_queries: ModuleText::new(text),
            syntax,
            outline,
            conditions: Conditions::new(syntax, text),
            namesakes,
            return_types,
            flows,
        }
    }

    pub fn root(&self) -> Node<'a> {
        self.syntax.root(self.text)
    }

    pub fn methods_named(&self, key: u64) -> &[usize] {
        self.namesakes.get(&key).map_or(&[], Vec::as_slice)
    }

    /// Whether a stretch has no syntax error.
    pub fn is_sound(&self, span: Span) -> bool {
        let errors = &self.syntax.errors;
        errors
            .get(errors.partition_point(|error| error.offset < span.start))
            .is_none_or(|error| error.offset > span.end)
    }

    /// The names that `Перем` declares outside methods, each with whether it is exported.
    pub fn variables(&self) -> Vec<(&'a str, bool)> {
        let mut variables: Vec<(&str, bool)> = Vec::new();
        for node in self.root().children().filter(|node| node.kind() == Kind::Variables).flat_map(Node::children) {
            match (node.kind(), variables.last_mut()) {
                (Kind::Name, _) => variables.push((node.text(), false)),
                (Kind::Export, Some((_, is_export))) => *is_export = true,
                _ => {}
            }
        }
        variables
    }

    /// What a method tells its callers, but for its result.
    pub fn signature(&self, at: usize) -> declared::Method {
        let method = &self.outline.methods[at];
        let arity = u16::try_from(method.required_count()).ok().zip(u16::try_from(method.parameters.len()).ok());
        declared::Method {
            is_export: method.is_export,
            is_function: method.is_function,
            arity: arity.filter(|_| self.is_sound(method.node.span())),
            side: side_of(method),
            condition: self.conditions.at(method.keyword.span().start).0,
            returns: ReturnType::Unknown,
        }
    }

    /// Headers that share a body share these.
    pub fn flows(&self, at: usize) -> &Flows<'a> {
        let node = self.outline.methods[at].node;
        let first = self.outline.methods.partition_point(|method| method.node.span().start < node.span().start);
        self.flows[first].get_or_init(|| Flows::of(node))
    }
}

/// How a method intercepts others: each annotation's kind, its target's name and its offset.
pub(crate) fn interceptions<'m>(method: &'m Method) -> impl Iterator<Item = (Interception, &'m str, u32)> {
    method.annotations.iter().filter_map(|annotation| {
        let target = annotation.argument.as_deref()?.trim();
        let kind = match fold(annotation.name).as_str() {
            "перед" | "before" => Interception::Before,
            "после" | "after" => Interception::After,
            "вместо" | "around" => Interception::Around,
            "изменениеиконтроль" | "changeandvalidate" => Interception::ChangeAndValidate,
            _ => return None,
        };
        Some((kind, target, annotation.span.start))
    })
}
