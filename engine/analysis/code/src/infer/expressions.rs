//! The types of names, chains and operations.

use std::borrow::Cow;

use gyrfalcon_bsl::{Children, Kind, Node, string_value};
use gyrfalcon_platform::api::ty;

use super::{Inferrer, MemberUse, Sense};
use crate::platform::{Term, Word, is_name};
use crate::scope::{Meaning, Mention};
use crate::summary::plain_type;
use crate::types::{Trust, Type, Variant};

impl<'a> Inferrer<'a, '_> {
    pub(super) fn next_value(&mut self, children: &mut Children<'a>) -> Type {
        children.next().map_or(Type::UNKNOWN, |node| self.value(node))
    }

    /// Infers a node, and keeps its type.
    pub(super) fn value(&mut self, node: Node<'a>) -> Type {
        let mut children = node.children();
        let value = match node.kind() {
            Kind::Name => self.name(node, false),
            Kind::Chain => self.chain(node),
            Kind::String => self.literal(node),
            Kind::New => self.construct(node),
            Kind::Group => self.next_value(&mut children),
            Kind::Ternary => self.ternary(node),
            Kind::Operation => self.operation(node),
            _ => {
                children.for_each(|child| drop(self.value(child)));
                plain_type(node).map_or(Type::UNKNOWN, Type::from)
            }
        };
        self.inferred.fact_mut(node).value = value.clone();
        value
    }

    /// A literal keeps its number when a loop is followed again.
    fn literal(&mut self, node: Node<'a>) -> Type {
        if let known @ Variant::Text(_) = self.inferred.value(node).only() {
            return known.clone().into();
        }
        self.inferred.literals.push(node);
        Variant::Text(self.inferred.literals.len() - 1).into()
    }

    /// The string that a value is, if it is one literal.
    pub(super) fn text_of(&self, value: &Type) -> Option<Cow<'a, str>> {
        let Variant::Text(at) = value.only() else { return None };
        Some(string_value(self.inferred.literals[*at].text()))
    }

    fn name(&mut self, node: Node<'a>, is_head: bool) -> Type {
        let word = self.word(node);
        let (value, sense) = match self.variables.slot(word, node.span().start) {
            Some(slot) => {
                let held = self.variables.held(slot);
                self.reads.extend((!self.loops.is_empty()).then_some((slot, held.since)));
                (held.value.clone(), Sense::Variable)
            }
            None => match self.scope.meaning(word, self.has_context) {
                Meaning::Variable(value) => (value, Sense::Variable),
                Meaning::Attribute(reached) => (reached.value, Sense::Attribute(reached.mention)),
                Meaning::Global(value) => (value, Sense::Global),
                Meaning::Undeclared => (self.scope.undeclared(word, is_head).into(), Sense::Undeclared),
            },
        };
        // A helper takes a document's record sets as a parameter of this name.
        let is_movements = word.term == Term::Movements
            && matches!(sense, Sense::Variable)
            && !matches!(value.only(), Variant::Movements(_))
            && (value.is_unknown() || value.trust != Trust::Sure);
        self.inferred.fact_mut(node).sense = sense;
        match is_movements {
            true => Variant::Movements(None).into(),
            // Loops and jumps were not followed to their ends.
            false if self.allowance == 0 => value.trusted(Trust::Guess),
            false => value,
        }
    }

    fn chain(&mut self, chain: Node<'a>) -> Type {
        let mut steps = chain.children().peekable();
        let mut value = Type::UNKNOWN;
        while let Some(step) = steps.next() {
            let is_word = matches!(step.kind(), Kind::Name | Kind::Member);
            let arguments = steps.next_if(|next| is_word && next.kind() == Kind::Arguments);
            value = match (step.kind(), arguments) {
                (Kind::Member, Some(arguments)) => self.call(Some(&value), step, arguments),
                (_, Some(arguments)) => self.call(None, step, arguments),
                (Kind::Name, None) => self.name(step, true),
                (Kind::Member, None) => {
                    let word = self.word(step);
                    self.member(&value, word, step)
                }
                (Kind::Index, None) => self.index(&value, step),
                _ => self.value(step),
            };
            self.inferred.fact_mut(step).value = value.clone();
        }
        value
    }

    fn member(&mut self, of: &Type, word: Word, step: Node<'a>) -> Type {
        let mut found = MemberUse { is_certain: true, ..MemberUse::default() };
        let mut value = Type::UNDEFINED;
        for each in of.variants() {
            let Some(reached) = self.scope.member(each, word) else {
                // A variant that cannot have the member is not the one that the code means.
                if of.variants().len() == 1 || self.scope.lacks_property(&each.clone().into(), word) != Trust::Sure {
                    value = value.merge(Type::UNKNOWN);
                }
                continue;
            };
            let is_first = found.mentions.is_empty();
            let before = found.mentions.len();
            found.is_copy |= !reached.sources.is_empty();
            let sources = reached.sources.into_iter().map(|target| Mention { target, is_missing: false });
            let mut known = 0;
            for mention in reached.mention.into_iter().chain(sources) {
                if found.mentions.iter().any(|other| other.target == mention.target) {
                    known += 1;
                } else if of.variants().len() == 1 || !mention.is_missing {
                    found.mentions.push(mention);
                }
            }
            let is_same = found.mentions.len() == before && (known == 0 || known == before);
            found.is_certain &= is_first || is_same;
            found.is_found = true;
            found.property = reached.property.filter(|_| of.variants().len() == 1);
            value = value.merge(reached.value);
        }
        found.is_certain &= of.trust != Trust::Guess;
        self.inferred.fact_mut(step).sense = Sense::Member(found);
        if value.is_undefined() { Type::UNKNOWN } else { value.trusted(of.trust) }
    }

    fn index(&mut self, of: &Type, step: Node<'a>) -> Type {
        let key = self.next_value(&mut step.children());
        let is_by_name = step.child(Kind::String).is_some() || matches!(of.only(), Variant::Movements(_));
        let is_map = |each: &Variant| matches!(each.platform_type(), Some(ty::Map | ty::FixedMap));
        match self.text_of(&key).filter(|name| is_by_name && is_name(name)) {
            Some(name) if !of.variants().iter().any(is_map) => self.member(of, Word::new(&name), step),
            _ => {
                self.inferred.fact_mut(step).sense = Sense::None;
                self.batch_item(of, step).unwrap_or_else(|| of.map(|each| self.scope.indexed(each)))
            }
        }
    }

    fn ternary(&mut self, node: Node<'a>) -> Type {
        let mut children = node.children();
        let Some(condition) = children.next() else { return Type::UNKNOWN };
        self.value(condition);
        let mut arm = |is_true| {
            let narrowed = self.narrow(self.tests(&[condition], is_true));
            let value = self.next_value(&mut children);
            self.widen(narrowed);
            value
        };
        arm(true).merge(arm(false))
    }

    fn operation(&mut self, node: Node<'a>) -> Type {
        if node.child(Kind::Logical).is_some() {
            self.logical(node);
            return ty::Boolean.into();
        }
        let mut operands =
            node.children().filter(|child| !matches!(child.kind(), Kind::Operator | Kind::Sign | Kind::Not));
        let first = operands.next().map_or(Type::UNKNOWN, |first| self.value(first));
        let may_be_date = operands.fold(false, |may_be_date, operand| {
            let value = self.value(operand);
            may_be_date || value.only().platform_type() != Some(ty::Number)
        });
        // The first operand decides, but the difference of two dates is a number.
        let is_difference = || may_be_date && node.children().any(|it| it.kind() == Kind::Sign && it.text() == "-");
        match (plain_type(node), first.only().platform_type()) {
            (Some(id), _) => id.into(),
            (None, Some(ty::Date)) if is_difference() => Type::UNKNOWN,
            (None, Some(id @ (ty::String | ty::Number | ty::Date))) => Type::from(id).trusted(first.trust),
            _ => Type::UNKNOWN,
        }
    }
}
