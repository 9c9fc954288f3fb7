//! Collections that code builds: their keys, columns and elements.

use gyrfalcon_bsl::{Kind, Node, string_value};
use gyrfalcon_platform::api::{TypeId, ty};

use super::Inferrer;
use super::calls::Invocation;
use crate::platform::{Term, Word, is_name};
use crate::types::{Collection, CollectionId, Field, Openness, Origin, Trust, Type, Variant};

impl<'a> Inferrer<'a, '_> {
    /// `Новый X(…)` and `Новый(Тип, …)`.
    pub(super) fn construct(&mut self, node: Node<'a>) -> Type {
        let list = node.child(Kind::Arguments).into_iter().flat_map(Node::children);
        let arguments: Vec<Type> = list.map(|argument| self.value(argument)).collect();
        let scope = self.scope;
        let first = arguments.first().unwrap_or(const { &Type::UNDEFINED });
        let Some(name) = node.child(Kind::Name) else {
            return match (first.only(), self.text_of(first)) {
                (Variant::Built(ty::Type, id), _) => scope.stored_element(*id),
                (_, name) => name.map_or(Type::UNKNOWN, |name| scope.type_named(&name)),
            };
        };
        let word = self.word(name);
        if word.term == Term::Callback {
            self.give_to_handler(&arguments);
        }
        let Some(platform) = TypeId::find(word.key) else { return Type::UNKNOWN };
        let id = match (platform, first.only()) {
            (
                ty::Structure | ty::FixedStructure | ty::Array | ty::FixedArray | ty::Map | ty::FixedMap,
                Variant::Built(_, id),
            ) => scope.collections.copy(*id),
            (ty::Structure | ty::FixedStructure, _) => self.structure(&arguments),
            (ty::Array | ty::Map | ty::ValueTable | ty::ValueTree, _) => scope.collections.add(Collection::closed()),
            (ty::TypeDescription, Variant::Text(_)) => {
                let names = self.text_of(first).unwrap_or_default();
                let types = names.split(',').map(|name| scope.type_named(name.trim())).collect();
                scope.collections.add(Collection::of_elements(types))
            }
            _ => {
                arguments.iter().for_each(|argument| scope.collections.escape(argument));
                return platform.into();
            }
        };
        Variant::Built(platform, id).into()
    }

    /// The keys in a string, and a value for each.
    fn structure(&self, arguments: &[Type]) -> CollectionId {
        let collections = &self.scope.collections;
        let id = collections.add(Collection::closed());
        let Some((keys, values)) = arguments.split_first().filter(|(keys, _)| !keys.is_undefined()) else { return id };
        match self.text_of(keys) {
            Some(keys) => {
                for (at, name) in keys.split(',').map(str::trim).filter(|name| !name.is_empty()).enumerate() {
                    collections.insert(id, Field::new(name, values.get(at).cloned().unwrap_or(Type::UNDEFINED)));
                }
            }
            None => {
                collections.widen(id, Openness::Open);
                values.iter().for_each(|value| collections.escape(value));
            }
        }
        id
    }

    /// What a call adds to the collection that it is made on.
    pub(super) fn fill(&mut self, call: &Invocation<'_, 'a>) {
        match call.word.term {
            Term::Property => return self.read_into(call),
            Term::FillProperties if !call.is_ours() => return self.fill_properties(call),
            _ => {}
        }
        let collections = &self.scope.collections;
        for each in call.on.variants() {
            let &Variant::Built(platform, id) = each else { continue };
            match (platform, call.word.term) {
                (ty::Structure, Term::Insert) => {
                    self.add_field(id, call.argument(0), |name| Field::new(name, call.argument(1).clone()))
                }
                (ty::Array, Term::Add) => collections.add_element(id, call.argument(0)),
                (ty::Array | ty::Map, Term::Insert | Term::Set) => collections.add_element(id, call.argument(1)),
                (ty::ValueTableColumnCollection | ty::ValueTreeColumnCollection, Term::Add | Term::Insert) => {
                    let at = usize::from(call.word.term == Term::Insert);
                    let value = match call.argument(at + 1).only() {
                        Variant::Built(ty::TypeDescription, types) => collections.element(*types).unwrap_or_default(),
                        _ => Type::UNKNOWN,
                    };
                    // A column with no type holds what its rows are assigned.
                    let column = |name: &str| match value.has_unknown() {
                        true => Field::new(name, Type::UNDEFINED),
                        false => Field::typed(name, value.clone().by(Origin::Built).trusted(Trust::Stated)),
                    };
                    self.add_field(id, call.argument(at), column);
                }
                _ => {}
            }
        }
    }

    /// Adds a field for each string that a name may be. A computed name opens the collection.
    fn add_field(&self, id: CollectionId, name: &Type, field: impl Fn(&str) -> Field) {
        let collections = &self.scope.collections;
        for each in name.variants() {
            match each {
                Variant::Text(at) => {
                    collections.insert(id, field(string_value(self.inferred.literals[*at].text()).trim()))
                }
                _ => collections.widen(id, Openness::Open),
            }
        }
        if name.trust != Trust::Sure {
            collections.widen(id, Openness::Open);
        }
    }

    /// `Свойство("Ключ", Переменная)` assigns the variable.
    fn read_into(&mut self, call: &Invocation<'_, 'a>) {
        let Some(name) = call.list.children().nth(1).filter(|name| name.kind() == Kind::Name) else { return };
        let Some(slot) = self.variables.slot(self.inferred.word(name), name.span().start) else { return };
        let key = self.text_of(call.argument(0)).filter(|key| is_name(key));
        let value = key.map_or(Type::UNKNOWN, |key| call.on.map(|each| self.scope.member_value(each, Word::new(&key))));
        self.variables.assign(slot, value);
    }

    /// `А.Б = Значение` and `А[Б] = Значение`.
    pub(super) fn store(&mut self, target: Node<'a>, value: &Type) {
        let collections = &self.scope.collections;
        collections.escape(value);
        let steps: Vec<Node> = target.children().filter(|step| step.kind() != Kind::Arguments).collect();
        let [.., holder, last] = steps[..] else { return };
        for each in self.inferred.value(holder).variants() {
            match (each, last.kind()) {
                (Variant::Built(ty::Array | ty::Map, id), Kind::Index) => collections.add_element(*id, value),
                (Variant::Built(platform, id), Kind::Member) if platform.has_fields() => {
                    // Assigning makes no key, but an open collection evidently has this one.
                    let word = self.inferred.word(last);
                    let is_own = collections.field(*id, word.key).is_some();
                    let is_unlisted =
                        || collections.openness(*id) == Openness::Open && self.scope.member(each, word).is_none();
                    if is_own || is_unlisted() {
                        collections.insert(*id, Field::new(word.text, value.clone()));
                    }
                }
                // A column is renamed.
                (Variant::Platform(ty::ValueTableColumn | ty::ValueTreeColumn), Kind::Member) => {
                    steps.iter().for_each(|step| collections.escape(self.inferred.value(*step)));
                }
                _ => {}
            }
        }
    }

    /// What `ВыгрузитьКолонку` gives.
    pub(super) fn column_values(&self, table: &Type, name: &str) -> Option<Type> {
        let scope = self.scope;
        let row = Some(scope.element(table.only())).filter(|row| !row.has_unknown())?;
        let values = scope.member_value(row.only(), Word::new(name));
        Some(scope.built(ty::Array, Collection::of_elements(values)).trusted(table.trust))
    }
}
