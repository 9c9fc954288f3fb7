//! What comments add to the types that code shows, and where their links lead.

use gyrfalcon_dump::Kind;
use gyrfalcon_link::code::{ParameterTypes, ReturnType};
use gyrfalcon_text::equal;

use super::Scope;
use super::follow::Home;
use crate::platform::{Word, key};
use crate::types::{Collection, CollectionId, Name, Openness, Origin, Trust, Type, Variant};

/// Below this many levels of fields, a comment's type replaces the code's instead of adding to it.
const DEEPEST_JOIN: u32 = 2;

/// Whether two variants are one type, of which either may know more.
fn are_one_type(code: &Variant, stated: &Variant) -> bool {
    let is_general = |each: &Variant| matches!(each, Variant::Platform(_) | Variant::Built(..));
    (is_general(code) || is_general(stated))
        && code.platform_type().is_some_and(|id| Some(id) == stated.platform_type())
}

impl Scope<'_> {
    /// A comment stands in for what the code does not show, and adds to the rest. It never closes a type.
    pub fn commented(&self, code: Type, comment: Type) -> Type {
        self.join(code, comment, 0)
    }

    fn join(&self, code: Type, comment: Type, depth: u32) -> Type {
        if comment.variants().iter().all(Variant::is_unknown) {
            return code;
        }
        if code.variants().iter().all(Variant::is_unknown) || depth >= DEEPEST_JOIN {
            return comment;
        }
        let is_whole = !code.has_unknown() && code.trust != Trust::Guess;
        let enriched = |shown: &Variant| match (shown, comment.variants().iter().find(|it| are_one_type(shown, it))) {
            _ if shown.is_unknown() => Type::UNDEFINED,
            (Variant::Built(platform, id), Some(Variant::Built(_, stated))) => {
                self.built(*platform, self.joined(*id, *stated, is_whole, depth))
            }
            // The paths that the code does not show may give more keys.
            (Variant::Built(platform, id), _) if !is_whole => {
                let copy = self.collections.copy(*id);
                self.collections.widen(copy, Openness::Open);
                Variant::Built(*platform, copy).into()
            }
            (Variant::Platform(_), Some(stated @ Variant::Built(..))) => stated.clone().into(),
            (Variant::Platform(_), Some(stated)) if stated != shown => {
                Type::from(stated.clone()).trusted(Trust::Stated)
            }
            _ => shown.clone().into(),
        };
        let added = comment.filter(|stated| !code.variants().iter().any(|shown| are_one_type(shown, stated)));
        let shown: Type = code.variants().iter().map(enriched).collect();
        let trust = if is_whole { code.trust.min(shown.trust) } else { Trust::Stated };
        let mut all = shown.merge(added);
        (all.trust, all.origin) = (trust, if is_whole { code.origin } else { Origin::Comment });
        all
    }

    fn joined(&self, shown: CollectionId, stated: CollectionId, is_whole: bool, depth: u32) -> Collection {
        let collections = &self.collections;
        let join = |code: Type, comment: Type| {
            let value = self.join(code, comment, depth + 1);
            collections.escape(&value);
            value
        };
        let mut fields = collections.fields(shown);
        for field in collections.fields(stated) {
            match fields.iter_mut().find(|known| known.key == field.key) {
                Some(known) if known.is_typed => {}
                Some(known) => known.value = join(std::mem::take(&mut known.value), field.value),
                None => fields.push(field),
            }
        }
        let element = match (collections.element(shown), collections.element(stated)) {
            (Some(code), Some(comment)) => Some(join(code, comment).by(Origin::Built)),
            (code, comment) => code.or(comment),
        };
        let openness = match (collections.openness(shown), collections.openness(stated)) {
            (Openness::Closed, _) if is_whole => Openness::Closed,
            (_, stated) => stated.max(Openness::Documented),
        };
        Collection { fields, element, owner: collections.owner(shown), openness, ..Collection::default() }
    }

    /// What `см. …` points to: a function's result, a method's parameter, a form or a field.
    pub(super) fn linked(&self, path: &str, home: Home) -> Type {
        // The key differs from that of a function with the link's name.
        self.remembered_type((home.cloned(), !key(path)), || {
            let names: Vec<&str> = path.split('.').take(8).collect();
            let kind = Kind::find(names[0]).filter(|kind| !kind.is_element && names.len() > 1);
            match (kind, self.common_module(names[0]).filter(|_| names.len() > 1)) {
                (_, Some(module)) => self.in_module(Some(&module.name), &names[1..]),
                (Some(kind), _) => self.in_object(kind, &names[1..]).unwrap_or_default(),
                (None, None) => self.in_module(home, &names),
            }
        })
    }

    /// A function's name, or a method's with that of its parameter.
    fn in_module(&self, home: Home, names: &[&str]) -> Type {
        let method = Word::new(names.first().copied().unwrap_or_default());
        let own = self.source.methods_named(method.key).first();
        let own_name = || Name::from(self.source.place.name.as_str());
        let module = match home {
            Some(module) if own.is_none() || !equal(module, &self.source.place.name) => Some(module.clone()),
            None if own.is_none() => Some(own_name()),
            _ => None,
        };
        match (names, &module, own) {
            ([_], ..) => self.function_result(module.as_ref(), method, &ReturnType::Unknown),
            ([_, name], Some(module), _) => {
                let typed = self.lookup.first::<ParameterTypes>(&[module, method.text]).map(|found| found.value.0);
                let found = typed.iter().flatten().find(|(each, _)| equal(each, name));
                found.map_or(Type::UNKNOWN, |(_, written)| self.follow_comment(written, Some(module)))
            }
            ([_, name], None, Some(&at)) => {
                let position = self.source.outline.methods[at].parameters.iter().position(|it| equal(it.name, name));
                position
                    .map_or(Type::UNKNOWN, |it| self.follow_comment(&self.summaries.methods[at].parameters[it], None))
            }
            _ => Type::UNKNOWN,
        }
    }

    fn in_object(&self, kind: &Kind, names: &[&str]) -> Option<Type> {
        let (name, rest) = names.split_first()?;
        let object = Some(self.object(None, kind.name, name)).filter(|it| !it.is_missing)?.target;
        let (first, rest): (Type, _) = match rest {
            _ if kind.name == "CommonForm" => (Variant::Form(object).into(), rest),
            _ if kind.name == "CommonModule" => return Some(self.in_module(Some(&Name::from(*name)), rest)),
            [word, form, rest @ ..] if Kind::find(word).is_some_and(|kind| kind.name == "Form") => {
                let form = Some(self.object(Some(&object), "Form", form)).filter(|it| !it.is_missing)?;
                (Variant::Form(form.target).into(), rest)
            }
            [field, after @ ..] => match self.field(&object, Word::new(field)) {
                Some(field) => (field.value, after),
                None => return Some(self.in_module(Some(&format!("{object}.ManagerModule").into()), rest)),
            },
            [] => return None,
        };
        let step = |value: Type, name: &&str| match value.only() {
            Variant::Rows(section) => self.member_value(&Variant::Row(section.clone()), Word::new(name)),
            holder => self.member_value(holder, Word::new(name)),
        };
        Some(rest.iter().fold(first, step))
    }
}
