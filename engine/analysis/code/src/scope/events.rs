//! The types that the platform gives the parameters of handlers.

use gyrfalcon_link::code::Subscribed;
use gyrfalcon_link::{Form, FormEvent, FormEvents};
use gyrfalcon_platform::api::ty;

use super::Scope;
use crate::platform::{Term, Word, key};
use crate::source::interceptions;
use crate::types::{Collection, Name, Origin, Trust, Type, Variant};

impl Scope<'_> {
    /// The types of a method's first parameters, if it handles an event. Code may call it too, with anything.
    pub fn event_parameters(&self, at: usize) -> Vec<Type> {
        let method = &self.source.outline.methods[at];
        let name = interceptions(method).next().map_or(method.name, |(_, target, _)| target);
        let each_binding: Vec<Vec<Type>> = match &self.this {
            _ if method.parameters.is_empty() => Vec::new(),
            Variant::Form(form) => {
                let events = self.form_events(form).get(&key(name)).into_iter().flatten();
                events.map(|event| self.form_event_parameters(form, event)).collect()
            }
            Variant::Module(module) if method.is_export && !method.is_function => {
                let subscriptions = self.lookup.all::<Subscribed>(&[module, name]);
                subscriptions.iter().map(|found| self.subscription_parameters(&found.value)).collect()
            }
            Variant::Manager(owner) if method.is_export => {
                vec![self.library_parameters(owner, name).unwrap_or_else(|| self.parameters_of(&self.this, key(name)))]
            }
            this => vec![self.parameters_of(this, key(name))],
        };
        let count = each_binding.iter().map(Vec::len).min().unwrap_or_default();
        let at_position = |at: usize| each_binding.iter().map(|types| types[at].clone()).collect::<Type>();
        (0..count).map(|at| at_position(at).by(Origin::Event).trusted(Trust::Stated)).collect()
    }

    /// What the standard library gives a method that it calls by name in a manager's module.
    fn library_parameters(&self, owner: &Name, method: &str) -> Option<Vec<Type>> {
        match Word::new(method).term {
            Term::FillItems => {
                let columns = Collection { owner: Some(owner.clone()), ..Collection::default() };
                Some(vec![ty::Array.into(), self.built(ty::ValueTable, columns)])
            }
            Term::FillItem => Some(vec![Variant::Object(owner.clone()).into()]),
            _ => None,
        }
    }

    fn parameters_of(&self, holder: &Variant, event: u64) -> Vec<Type> {
        let event = self.platform_type(holder).and_then(|id| id.event(event));
        event.into_iter().flat_map(|event| event.parameters()).map(|it| self.bind(it.types(), holder)).collect()
    }

    fn form_events(&self, form: &str) -> &foldhash::HashMap<u64, Vec<FormEvent>> {
        self.form_events.get_or_init(|| {
            let mut by_method = foldhash::HashMap::<u64, Vec<FormEvent>>::default();
            for event in self.lookup.all::<FormEvents>(&[form]).into_iter().flat_map(|found| found.value.0) {
                by_method.entry(key(&event.method)).or_default().push(event);
            }
            by_method
        })
    }

    fn form_event_parameters(&self, form: &Name, binding: &FormEvent) -> Vec<Type> {
        let Some(event) = binding.event.as_deref() else { return vec![ty::FormCommand.into()] };
        if let Some(item) = &binding.item {
            let item = self.member_value(&Variant::FormItems(form.clone()), Word::new(item));
            let mut parameters = self.parameters_of(item.only(), key(event));
            parameters.splice(..parameters.len().min(1), [item]);
            return parameters;
        }
        let mut parameters = self.parameters_of(&self.this, key(event));
        let names = ty::ClientApplicationForm.event(key(event)).into_iter().flat_map(|event| event.parameters());
        for (value, _) in parameters.iter_mut().zip(names).filter(|(_, it)| it.name() == "ТекущийОбъект") {
            let main = self.lookup.first::<Form>(&[form]).and_then(|found| found.value.main_attribute);
            let data = main.and_then(|name| self.form_attribute(form, Word::new(&name)));
            *value = data.map_or(Type::UNKNOWN, |data| self.out_of_form(&data));
        }
        parameters
    }

    fn subscription_parameters(&self, subscription: &Subscribed) -> Vec<Type> {
        let source = self.of_types(&subscription.sources);
        let general =
            source.variants().first().and_then(Variant::platform_type).map_or(Variant::Unknown, Variant::Platform);
        let rest = self.parameters_of(
            if source.variants().len() == 1 { source.only() } else { &general },
            key(&subscription.event),
        );
        std::iter::once(source).chain(rest).collect()
    }
}
