//! One parsed module, and what it says without any other file.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use gyrfalcon_bsl::{Kind, Method, Node, Outline, Span, Syntax};
use gyrfalcon_dump::ModulePlace;
use gyrfalcon_link::code::{self as declared, ReturnType};
use gyrfalcon_platform::api::TypeId;
use gyrfalcon_query::ModuleText;
use gyrfalcon_schema::Interception;
use gyrfalcon_text::fold;

use crate::environments::{Conditions, side_of};
use crate::platform::{Term, Word, is_name, key};

pub(crate) struct Source<'a> {
    pub place: &'a ModulePlace,
    pub text: &'a str,
    pub around_queries: ModuleText<'a>,
    pub syntax: &'a Syntax,
    pub outline: Outline<'a>,
    pub conditions: Conditions,
    /// The indexes in the outline of the methods of each name.
    namesakes: HashMap<u64, Vec<usize>>,
    /// The keys of the words in its strings.
    spelled: OnceCell<HashSet<u64>>,
    /// By the key of each name that is assigned: the type after `Новый`, if that is all that it gets.
    constructed: OnceCell<HashMap<u64, Option<TypeId>>>,
}

impl<'a> Source<'a> {
    pub fn new(place: &'a ModulePlace, text: &'a str, syntax: &'a Syntax) -> Self {
        let outline = Outline::new(syntax, text);
        let mut namesakes = HashMap::<u64, Vec<usize>>::default();
        for (at, method) in outline.methods.iter().enumerate() {
            namesakes.entry(key(method.name)).or_default().push(at);
        }
        Self {
            place,
            text,
            around_queries: ModuleText::new(text),
            syntax,
            outline,
            conditions: Conditions::new(syntax, text),
            namesakes,
            spelled: OnceCell::new(),
            constructed: OnceCell::new(),
        }
    }

    pub fn root(&self) -> Node<'a> {
        self.syntax.root(self.text)
    }

    /// The statements outside methods.
    pub fn body(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.root().children().filter(|node| !matches!(node.kind(), Kind::Method | Kind::Variables))
    }

    /// The index in the outline of the method that an offset is in. Of headers that share a body, it is the first.
    pub fn method_at(&self, offset: u32) -> Option<usize> {
        let methods = &self.outline.methods;
        let at = methods.partition_point(|method| method.node.span().end <= offset);
        methods.get(at).filter(|method| method.node.span().contains(offset)).map(|_| at)
    }

    /// Whether a string that is a name or a list of names has the name with this key.
    pub fn spells(&self, name: u64) -> bool {
        let all = || {
            let strings = self.root().descendants().filter(|node| node.kind() == Kind::String);
            let items = strings
                .flat_map(|node| node.text().split(','))
                .map(|item| item.trim_matches(['"', '|', ' ', '\t', '\n']));
            items.filter(|item| is_name(item)).map(key).collect()
        };
        self.spelled.get_or_init(all).contains(&name)
    }

    /// The type of a name, if each assignment to it, with or without a dot before it, gives it a new value of that type.
    pub fn always_constructed(&self, name: u64) -> Option<TypeId> {
        let all = || {
            let mut types = HashMap::default();
            for assignment in self.root().descendants().filter(|node| node.kind() == Kind::Assignment) {
                let mut sides = assignment.children();
                let Some((target, value)) = sides.next().zip(sides.next()) else { continue };
                if value.kind() == Kind::Constant && Word::new(value.text()).term == Term::Undefined {
                    continue;
                }
                let made =
                    (value.kind() == Kind::New).then(|| TypeId::named(value.child(Kind::Name)?.text())).flatten();
                let known = types.entry(key(target.children().last().unwrap_or(target).text())).or_insert(made);
                *known = made.filter(|_| *known == made);
            }
            types
        };
        *self.constructed.get_or_init(all).get(&name)?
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
