//! The mistakes that types show: members that a value lacks, or has only on the other side.

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_diagnostics::words::wrong_count;
use gyrfalcon_platform::api::{Member, MemberKind, Sides, TypeId, ty};
use gyrfalcon_schema::{CallFault, ReferenceAccess, Resolution};

use super::Walker;
use super::calls::{Invocation, is_server_call};
use super::faults::count_fault;
use crate::environments::Environments;
use crate::infer::MemberUse;
use crate::platform::{Group, Term, Word};
use crate::report::{Notice, Problem};
use crate::scope::{Mention, Target, requested_fields};
use crate::types::{Origin, Trust, Type, Variant};

impl<'a> Walker<'a, '_> {
    pub(super) fn check_property(&mut self, on: &Type, word: Word, found: &MemberUse, offset: u32) {
        let scope = self.scope;
        if found.is_found {
            if let Some(property) = found.property {
                self.check_sides(offset, word.text, self.own_sides(on, &[property]), on.trust);
            }
            return self.check_dereference(on, word, offset, found);
        }
        let what = match on.variants()[0] {
            Variant::Built(ty::Structure | ty::FixedStructure, _) => "key",
            Variant::Built(platform, _) if platform.has_fields() => "column",
            Variant::Enumeration(_) => "value",
            _ => "property",
        };
        let trust = scope.lacks_property(on, word);
        self.missing(offset, on, word, what, trust, || {
            scope.member_names(on, MemberKind::Property, word.text.is_ascii())
        });
        let has_fields = on.only().owner().is_some() || *on.only() == Variant::This;
        if trust == Trust::Guess && has_fields && !word.is_in(Group::ObjectProperty) && !word.is_in(Group::FormProperty)
        {
            let what = "fields that the object or form does not declare: misspelled, or added by code";
            self.notice(offset, Notice::Unconfirmed { what, name: word.text });
        }
    }

    /// A dot on a reference reads the whole object, which only the server can do.
    fn check_dereference(&mut self, on: &Type, word: Word, offset: u32, found: &MemberUse) {
        let is_reference = |each: &Variant| matches!(each, Variant::Ref(owner) if !owner.starts_with("Enum."));
        // Comments often call a form's data a reference, and `.Ссылка` is how code takes either.
        let is_either = word.term == Term::Ref && on.trust != Trust::Sure;
        if found.mentions.is_empty() || is_either || !on.variants().iter().all(is_reference) {
            return;
        }
        let name = word.text;
        if self.is_only_on_client(offset) {
            let message = format!("`{name}` cannot be read from a reference on the client. Read it on the server.");
            self.problem(offset, "server_only", on.trust, name, message);
        } else if self.frame.loop_depth > 0 {
            let message =
                format!("In a loop, reading `{name}` from a reference loads the whole object. Select it in a query.");
            self.problem(offset, "dot_on_reference", on.trust.min(Trust::Stated), name, message);
        }
    }

    /// A member is looked for when the line runs, so in code for both sides it may be meant for one.
    fn is_only_on_client(&self, offset: u32) -> bool {
        let is_remote =
            |here: Environments| here.has(Environments::REMOTE) && !here.on_server() && !self.scope.may_be_thick(here);
        self.has_one_side() && self.site(offset).environments.is_some_and(is_remote)
    }

    /// Where any of some members is available. A value that is itself on the wrong side is reported where it is made.
    fn own_sides(&self, on: &Type, members: &[Member]) -> Sides {
        let types = || on.variants().iter().filter_map(|each| self.scope.platform_type(each)).map(TypeId::sides);
        Sides {
            client: members.iter().any(|member| member.sides().client) || types().any(|sides| !sides.client),
            server: members.iter().any(|member| member.sides().server) || types().any(|sides| !sides.server),
        }
    }

    fn check_sides(&mut self, offset: u32, name: &str, sides: Sides, trust: Trust) {
        let is_only_on_server = || {
            self.site(offset)
                .environments
                .is_some_and(|here| here.has(Environments::SERVER) && !here.has(Environments::CLIENTS))
        };
        let (kind, side) = match sides {
            Sides { client: false, .. } if self.is_only_on_client(offset) => ("server_only", "client"),
            Sides { server: false, .. } if self.has_one_side() && is_only_on_server() => ("client_only", "server"),
            _ => return,
        };
        // A value that cannot be here at all is not what its comment says.
        if trust == Trust::Sure {
            let message = format!("`{name}` is not available on the {side}, where this code runs.");
            self.problem(offset, kind, trust, name, message);
        }
    }

    pub(super) fn check_call(
        &mut self,
        call: Invocation<'a, '_>,
        word: Word,
        targets: &[(Variant, Target)],
        arguments: &[&Type],
    ) {
        let scope = self.scope;
        let offset = call.name.span().start;
        let this = Variant::This.into();
        let on = call.receiver.map_or(&this, |receiver| receiver.value);
        let Some((_, first)) = targets.first() else { return };
        if first.is_lacking {
            let is_reported = first.fault.is_some() && on.variants().len() == 1;
            if !is_reported && !self.is_optional_call(word) {
                let names = || scope.member_names(on, MemberKind::Method, word.text.is_ascii());
                self.missing(offset, on, word, "method", on.trust, names);
            }
        } else if first.resolution == Resolution::PlatformMethod {
            let members: Option<Vec<Member>> = targets.iter().map(|(_, target)| target.member).collect();
            self.check_platform_call(call, word, on, &members.unwrap_or_default());
        } else if is_server_call(first, self.site(offset)) && self.is_only_on_client(offset) {
            let result = Some(self.inferred.value(call.name)).filter(|_| call.result_used);
            arguments.iter().copied().chain(result).for_each(|value| self.check_crossing(offset, word, value));
        }
        match (word.term, arguments) {
            (Term::AttributeValue | Term::AttributeValues, [reference, list, ..]) => self.requested(reference, list),
            (Term::AttributeValueOfEach | Term::AttributeValuesOfEach, [references, list, ..]) => {
                self.requested(&references.map(|each| scope.element(each)), list)
            }
            (Term::UnloadColumn | Term::Total, [name, ..]) => self.column(on, name),
            (Term::Type, [name]) if first.resolution == Resolution::PlatformGlobal => {
                self.type_in_string(call.arguments, name)
            }
            _ => {}
        }
    }

    /// A call is right if it fits the method of any variant.
    fn check_platform_call(&mut self, call: Invocation, word: Word, on: &Type, members: &[Member]) {
        // A comment that names the wrong collection is likelier than a wrong call.
        let trust = if on.origin == Origin::Comment { Trust::Guess } else { on.trust };
        let Some(first) = members.first() else { return };
        let offset = call.name.span().start;
        let name = word.text;
        if members.iter().all(|member| count_fault(call.arguments, member.arity()).is_some()) {
            let message =
                wrong_count(name, first.arity().unwrap_or_default(), call.arguments.children().count() as u32);
            self.problem(offset, "argument_count", trust, name, message);
        } else if call.result_used && members.iter().all(|member| member.is_procedure()) {
            let message = format!("`{name}` is a procedure, so it has no value to use.");
            self.problem(offset, "procedure_as_value", trust.min(Trust::Stated), name, message);
        }
        let sides = self.own_sides(on, members);
        self.check_sides(offset, name, sides, on.trust);
    }

    fn check_crossing(&mut self, offset: u32, word: Word, value: &Type) {
        let stays = |each: &Variant| {
            matches!(each, Variant::Object(_) | Variant::RecordSet(_) | Variant::Record(_))
                || matches!(
                    each.platform_type(),
                    Some(ty::ValueTable | ty::ValueTree | ty::ValueTableRow | ty::QueryResult)
                )
        };
        if value.trust == Trust::Sure && value.variants().iter().all(stays) {
            let type_text = self.scope.describe_all(value.variants()).unwrap_or_default();
            let message = format!(
                "`{type_text}` cannot pass between the client and the server, as it would through `{}`.",
                word.text
            );
            self.problem(offset, "value_cannot_cross", Trust::Stated, word.text, message);
        }
    }

    /// The fields that `ЗначениеРеквизитаОбъекта` and its kin are asked for.
    fn requested(&mut self, reference: &Type, list: &Type) {
        let (scope, &Variant::Text(at)) = (self.scope, list.only()) else { return };
        let text = self.literals[at].value.clone();
        let offsets = gyrfalcon_bsl::string_offsets(self.literals[at].written);
        let is_one_object = matches!(reference.only(), Variant::Ref(_)) && reference.trust != Trust::Guess;
        for path in requested_fields(&text).unwrap_or_default() {
            let offset =
                self.literals[at].site.offset + offsets.in_literal(path.as_ptr().addr() - text.as_ptr().addr()) as u32;
            let mut holder = reference.clone();
            for word in path.split('.').map(Word::new) {
                let field =
                    |each: &Variant| if let Variant::Ref(owner) = each { scope.field(owner, word) } else { None };
                let found: Vec<_> = holder.variants().iter().filter_map(field).collect();
                let is_certain = holder.variants().len() == 1 && holder.trust != Trust::Guess;
                found.iter().for_each(|it| {
                    self.mention_in_code(offset, it.mention.as_ref(), ReferenceAccess::Read, is_certain)
                });
                if found.is_empty() && holder.variants().iter().all(|each| matches!(each, Variant::Ref(_))) {
                    let trust = scope.lacks_property(&holder, word).min(list.trust);
                    self.missing(offset, &holder, word, "field", trust, || {
                        scope.member_names(&holder, MemberKind::Property, false)
                    });
                }
                holder = found.into_iter().map(|it| it.value).collect::<Type>().trusted(holder.trust);
            }
            self.literals[at].is_taken |= is_one_object;
        }
    }

    /// The column that a method of a table names in a string.
    fn column(&mut self, table: &Type, name: &Type) {
        let (scope, &Variant::Text(at)) = (self.scope, name.only()) else { return };
        let text = self.literals[at].value.clone();
        let offset = self.literals[at].site.offset;
        let row = scope.element(table.only()).trusted(table.trust);
        let word = Word::new(text.trim());
        match scope.member(row.only(), word) {
            Some(column) => {
                let sources = column.sources.into_iter().map(|target| Mention { target, is_missing: false });
                for mention in column.mention.into_iter().chain(sources) {
                    self.mention_in_code(offset, Some(&mention), ReferenceAccess::Read, table.trust != Trust::Guess);
                }
            }
            None => {
                let trust = scope.lacks_property(&row, word).min(name.trust);
                self.missing(offset, table, word, "column", trust, || {
                    scope.member_names(&row, MemberKind::Property, false)
                });
            }
        }
    }

    /// `Тип("…")` of one of the platform's types. Those of objects are references to metadata.
    fn type_in_string(&mut self, arguments: Node, name: &Type) {
        let (Some(node), &Variant::Text(at)) = (arguments.child(Kind::String), name.only()) else { return };
        let text = self.literals[at].value.clone();
        if crate::platform::is_name(&text) && TypeId::named(&text).is_none() {
            self.unknown_type(node.span().start, &text);
        }
    }

    fn unknown_type(&mut self, offset: u32, name: &str) {
        let trust = if self.scope.runtime.is_newer { Trust::Stated } else { Trust::Sure };
        let spelled = |id: TypeId| if name.is_ascii() { id.name_en() } else { id.name() }.to_owned();
        if let Some(problem) =
            self.judged(offset, "unknown_type", trust, name, format!("The platform has no type `{name}`."))
        {
            let among = self.listed(|| TypeId::all().filter(|id| !id.is_enumeration()).map(spelled).collect());
            self.notice(offset, Notice::Problem(Problem { among, ..problem }));
        }
    }

    pub(super) fn check_constructor(&mut self, node: Node, word: Word, offset: u32) {
        let Some(id) = TypeId::find(word.key) else { return self.unknown_type(offset, word.text) };
        let constructor = id.constructor();
        let sides = constructor.map_or(id.sides(), Member::sides);
        // The compiler needs the type on each side that the code is for.
        if sides.client {
            self.check_sides(offset, word.text, sides, Trust::Sure);
        } else {
            self.server_only(offset, word.text);
        }
        let Some(arity) = constructor.and_then(Member::arity) else { return };
        let list = node.child(Kind::Arguments);
        if list
            .map_or((arity.0 > 0).then_some(CallFault::TooFewArguments), |list| count_fault(list, Some(arity)))
            .is_some()
        {
            let message = wrong_count(word.text, arity, list.map_or(0, |list| list.children().count() as u32));
            self.problem(offset, "argument_count", Trust::Sure, word.text, message);
        }
    }
}
