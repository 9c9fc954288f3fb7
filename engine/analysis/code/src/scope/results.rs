//! What a call gives.

use std::rc::Rc;

use gyrfalcon_link::code::ReturnType;

use super::{Meaning, Scope, Target};
use crate::platform::{Term, Word};
use crate::value::Value;

/// The most functions that one result is followed through.
const DEEPEST_RESULT: u32 = 6;

impl Scope<'_> {
    /// The result of a call whose first argument may be a literal. A call with no receiver is on [`Value::This`].
    pub fn result(&self, on: &Value, word: Word, target: &Target, literal: Option<&str>, depth: u32) -> Value {
        let by_name = match word.term {
            Term::CommonModule | Term::ManagerByName => literal.and_then(|name| self.module_by_name(name, word.term)),
            _ => None,
        };
        match (by_name, &target.callee) {
            (Some(module), _) => Value::Optional(Rc::new(module)),
            (None, Some(callee)) => match callee.own {
                Some(at) => self.follow(self.source.return_type(at), &Value::This, depth + 1),
                None => self.follow(&callee.method.returns, on, depth + 1),
            },
            (None, None) => self.platform_result(on, word, literal).unwrap_or(Value::Unknown),
        }
    }

    fn platform_result(&self, on: &Value, word: Word, literal: Option<&str>) -> Option<Value> {
        let receiver = if *on == Value::This { &self.this } else { on.plain() };
        Some(match (receiver, word.term) {
            (Value::Manager(owner), Term::CreateObject) => Value::Object(owner.clone()),
            (Value::Manager(owner), Term::CreateRecordSet) => Value::RecordSet(owner.clone()),
            (Value::Manager(owner), Term::CreateRecord) => Value::Record(owner.clone()),
            (Value::Manager(owner), Term::FindRef | Term::EmptyRef) => Value::Ref(owner.clone()),
            (Value::Ref(owner), Term::GetObject | Term::Copy) | (Value::Object(owner), Term::Copy) => {
                Value::Object(owner.clone())
            }
            (Value::Ref(owner) | Value::Object(owner) | Value::RecordSet(owner), Term::Metadata) => {
                Value::MetadataObject(owner.clone())
            }
            (Value::Rows(_) | Value::RecordSet(_) | Value::Movement { .. }, Term::Add | Term::Get) => {
                receiver.element()
            }
            (Value::Priorities, Term::Add) => Value::Priorities,
            (Value::Rows(_), Term::Find) => receiver.element(),
            (Value::Movements(_), Term::Find) => self.member(receiver, Word::new(literal?)).value,
            (Value::MetadataList(kind, parent), Term::Find) => self.listed(kind, parent.as_deref(), literal?).value,
            (Value::Form(form), Term::AttributeToValue) => self.form_attribute(form, literal?)?.out_of_form(),
            (Value::Query, Term::Execute) | (Value::Items, Term::Add | Term::Find) => Value::Platform,
            (_, Term::GetForm) => self
                .form_by_name(on, literal?)
                .filter(|it| !it.is_missing && it.target.contains("Form."))
                .map(|form| Value::Form(form.target))?,
            (_, Term::GetCommonForm) if *on == Value::This => Some(self.object(None, "CommonForm", literal?))
                .filter(|it| !it.is_missing)
                .map(|form| Value::Form(form.target))?,
            (_, Term::PredefinedValue) if *on == Value::This => self.predefined_by_name(literal?)?.value,
            _ => return None,
        })
    }

    /// The value of a return type. `this` is the module or object that it was found in.
    pub(super) fn follow(&self, return_type: &ReturnType, this: &Value, depth: u32) -> Value {
        let steps = match return_type {
            ReturnType::Chain(steps) if depth <= DEEPEST_RESULT => steps,
            ReturnType::Platform => return Value::Platform,
            _ => return Value::Unknown,
        };
        let mut value = this.clone();
        for (at, step) in steps.iter().enumerate() {
            let word = Word::new(&step.name);
            value = match (at, step.is_call) {
                (_, true) => self.result(&value, word, &self.method(&value, word), step.literal.as_deref(), depth),
                (0, _) if word.term == Term::This => value,
                (0, _) if *this == Value::This => match self.meaning(word, true) {
                    Meaning::Attribute(reached) => reached.value,
                    Meaning::Variable(value) | Meaning::Global(value) => value,
                    Meaning::Undeclared => Value::Unknown,
                },
                (0, _) => self.global(word).unwrap_or(Value::Unknown),
                _ => self.member(&value, word).value,
            };
        }
        value
    }
}
