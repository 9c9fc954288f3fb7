//! Follows variables through assignments, branches and loops.

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_platform::api::ty;

use super::variables::Changes;
use super::{Inferrer, Sense};
use crate::environments::Environments;
use crate::scope::Meaning;
use crate::summary::remark_after;
use crate::types::{Origin, Trust, Type, Variant};

/// A loop's body is followed at most this often. What still changes then is unknown.
const MOST_ROUNDS: u32 = 3;

impl<'a> Inferrer<'a, '_> {
    /// Says whether every path through the statements ends in a jump.
    pub(super) fn block(&mut self, statements: impl Iterator<Item = Node<'a>>) -> bool {
        statements.fold(false, |_, statement| self.statement(statement))
    }

    fn statement(&mut self, node: Node<'a>) -> bool {
        let children = node.children();
        match node.kind() {
            Kind::Assignment => self.assignment(node),
            Kind::If => return self.branches(node),
            Kind::While => self.repeat(node, |inferrer| {
                let mut children = node.children();
                inferrer.next_value(&mut children);
                inferrer.block(children)
            }),
            Kind::For | Kind::ForEach => self.counted_loop(node),
            Kind::Try => return self.attempt(node),
            // What is left of a broken block.
            Kind::Except | Kind::Else | Kind::ElsIf => drop(self.block(children)),
            Kind::Header | Kind::Parameter | Kind::Annotation => {}
            Kind::Variables => {
                for name in children.filter(|child| child.kind() == Kind::Name) {
                    let word = self.word(name);
                    self.variables.declare(word, name.span().start, Type::UNDEFINED);
                }
            }
            Kind::Break | Kind::Continue => return self.jump(),
            Kind::ExecuteStatement | Kind::Label => {
                self.value(node);
                self.doubt_all();
            }
            kind => {
                self.value(node);
                return matches!(kind, Kind::Return | Kind::Raise) && !self.is_conditional(node);
            }
        }
        false
    }

    /// Whether an `#Если` inside the method decides that a node is compiled.
    fn is_conditional(&self, node: Node) -> bool {
        let conditions = &self.scope.source.conditions;
        conditions.at(node.span().start) != conditions.at(self.method.map_or(0, |it| it.keyword.span().start))
    }

    /// Code that is made at run time, or a jump to a label, may have changed any variable.
    pub(super) fn doubt_all(&mut self) {
        let count = self.variables.names.len();
        for slot in (0..count).filter(|_| self.allowance > 0).collect::<Vec<_>>() {
            let value = self.variables.held(slot).value.clone();
            self.scope.collections.escape(&value);
            self.variables.revise(slot, value.in_doubt().trusted(Trust::Guess));
        }
        self.allowance = self.allowance.saturating_sub(count);
    }

    fn jump(&mut self) -> bool {
        let Some((mark, ends)) = self.loops.last_mut().filter(|_| self.allowance > 0) else { return false };
        self.allowance = self.allowance.saturating_sub(self.variables.mark() - *mark);
        ends.push(self.variables.changes(*mark));
        true
    }

    fn branches(&mut self, node: Node<'a>) -> bool {
        let is_clause = |node: &Node| matches!(node.kind(), Kind::ElsIf | Kind::Else);
        let mut start = None;
        let mut ends = Vec::new();
        let mut has_else = false;
        for clause in std::iter::once(node).chain(node.children().filter(is_clause)) {
            let mut children = clause.children();
            has_else = clause.kind() == Kind::Else;
            let condition = if has_else { None } else { children.next() };
            condition.into_iter().for_each(|condition| drop(self.value(condition)));
            let start = *start.get_or_insert(self.variables.mark());
            let mark = self.variables.mark();
            condition.into_iter().for_each(|condition| self.assume(condition, true));
            if !self.block(children.filter(|child| !is_clause(child))) {
                self.allowance = self.allowance.saturating_sub(mark - start);
                ends.push(self.variables.changes(if self.allowance > 0 { start } else { mark }));
            }
            self.variables.undo(mark);
            condition.into_iter().for_each(|condition| self.assume(condition, false));
        }
        let start = start.unwrap_or_default();
        ends.extend((!has_else).then(|| self.variables.changes(start)));
        self.variables.undo(start);
        let leaves = ends.is_empty();
        self.variables.join(ends);
        leaves
    }

    fn attempt(&mut self, node: Node<'a>) -> bool {
        let mark = self.variables.mark();
        let body_leaves = self.block(node.children().filter(|child| child.kind() != Kind::Except));
        let body = self.variables.changes(mark);
        self.variables.undo(mark);
        self.variables.join(vec![body.clone(), Changes::new()]);
        let handler_leaves = node.child(Kind::Except).is_some_and(|handler| self.block(handler.children()));
        let handler = self.variables.changes(mark);
        self.variables.undo(mark);
        let ends = [(body, body_leaves), (handler, handler_leaves)].into_iter().filter(|(_, leaves)| !leaves);
        self.variables.join(ends.map(|(changes, _)| changes).collect());
        body_leaves && handler_leaves
    }

    /// Follows a loop's body until no variable that it reads from the round before gains a type.
    fn repeat(&mut self, node: Node<'a>, body: impl Fn(&mut Self) -> bool) {
        for round in 1.. {
            let mark = self.variables.mark();
            let first_read = self.reads.len();
            let start = self.variables.time;
            self.loops.push((mark, vec![Changes::new()]));
            let leaves = body(self);
            let mut ends = self.loops.pop().map(|(_, ends)| ends).unwrap_or_default();
            ends.extend((!leaves).then(|| self.variables.changes(mark)));
            self.variables.undo(mark);
            let mut carried: Vec<usize> =
                self.reads[first_read..].iter().filter(|read| read.1 <= start).map(|read| read.0).collect();
            carried.sort_unstable();
            carried.dedup();
            let before: Vec<Type> = carried.iter().map(|&slot| self.variables.held(slot).value.clone()).collect();
            self.variables.join(ends);
            self.reads.truncate(first_read);
            let times = carried.iter().map(|&slot| (slot, self.variables.held(slot).since));
            self.reads.extend(times.filter(|_| !self.loops.is_empty()));
            let is_changed = |(slot, old): &(usize, Type)| {
                let new = &self.variables.held(*slot).value;
                new.is_wider_than(old) || new.trust < old.trust || round == 1 && new != old
            };
            let changed: Vec<usize> =
                carried.into_iter().zip(before).filter(is_changed).map(|(slot, _)| slot).collect();
            if changed.is_empty() || round == MOST_ROUNDS || self.allowance == 0 {
                return;
            }
            self.allowance = self.allowance.saturating_sub(node.descendant_count());
            if round + 1 == MOST_ROUNDS {
                for slot in changed {
                    self.variables.revise(slot, self.variables.held(slot).value.clone().trusted(Trust::Guess));
                }
            }
        }
    }

    fn counted_loop(&mut self, node: Node<'a>) {
        let mut children = node.children();
        let variable = children.next().filter(|name| name.kind() == Kind::Name);
        let Some(first) = children.next() else { return };
        let collection = self.value(first);
        let element = if node.kind() == Kind::For {
            self.next_value(&mut children);
            ty::Number.into()
        } else {
            self.remarked(collection.map(|each| self.scope.element(each)), first)
        };
        self.repeat(node, |inferrer| {
            variable.into_iter().for_each(|name| inferrer.assign(name, element.clone()));
            inferrer.block(children.clone())
        });
    }

    /// A value, with the type in the comment after it. Such a comment may be prose, so it only fills what is unknown.
    fn remarked(&self, value: Type, node: Node) -> Type {
        let is_vague =
            |each: &Variant| each.is_unknown() || matches!(each, Variant::Platform(_)) && !each.is_primitive();
        let remark =
            value.variants().iter().any(is_vague).then(|| remark_after(node, self.scope.source.text)).flatten();
        let Some(remark) = remark.filter(|_| !value.is_undefined()) else { return value };
        let stated = self.scope.follow_comment(&remark, None);
        self.scope.collections.escape(&stated);
        self.scope.commented(value, stated)
    }

    fn assignment(&mut self, node: Node<'a>) {
        let mut sides = node.children();
        let Some(target) = sides.next() else { return };
        let is_variable = target.kind() == Kind::Name;
        if is_variable {
            // The platform declares the variable before it reads the right side.
            let word = self.word(target);
            let offset = target.span().start;
            if self.variables.slot(word, offset).is_none()
                && matches!(self.scope.meaning(word, self.has_context), Meaning::Undeclared)
            {
                self.variables.declare(word, offset, Type::UNDEFINED);
            }
        } else {
            self.value(target);
        }
        let value = sides.next().map_or(Type::UNKNOWN, |source| {
            let value = self.value(source);
            self.remarked(value, source)
        });
        if is_variable { self.assign(target, value) } else { self.store(target, &value) }
    }

    fn assign(&mut self, name: Node<'a>, mut value: Type) {
        let word = self.word(name);
        let offset = name.span().start;
        if matches!(value.only(), Variant::Undeclared(_)) {
            value = Type::UNKNOWN;
        }
        let mut slot = self.variables.slot(word, offset);
        if slot.is_none() && self.has_context {
            match self.scope.meaning(word, true) {
                Meaning::Attribute(reached) => {
                    self.scope.collections.escape(&value);
                    let fact = self.inferred.fact_mut(name);
                    (fact.value, fact.sense) = (reached.value, Sense::Attribute(reached.mention));
                    return;
                }
                Meaning::Variable(before) => slot = Some(self.variables.declare(word, offset, before)),
                Meaning::Global(_) | Meaning::Undeclared => {}
            }
        }
        let slot = slot.unwrap_or_else(|| self.variables.declare(word, offset, Type::UNDEFINED));
        if self.scope.summaries.variable(word.key).is_some() {
            value = self.scope.shared(value);
        }
        if self.is_conditional(name) {
            let before = self.variables.held(slot).value.clone();
            value = match self.scope.source.conditions.at(offset) {
                // `#Если Сервер И Не Сервер` is how code tells Designer a type.
                Environments::NONE => {
                    self.scope.collections.escape(&value);
                    self.scope.commented(before, value.trusted(Trust::Stated).by(Origin::Comment))
                }
                _ => before.merge(value),
            };
        }
        self.inferred.fact_mut(name).value = value.clone();
        self.variables.assign(slot, value);
    }
}
