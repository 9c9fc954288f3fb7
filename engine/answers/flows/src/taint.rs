//! What is known of a value: which parts of it come from which parameters of its method.

use gyrfalcon_platform::api::key;

/// A key, a column or a property, as a hash of its name.
pub(crate) type Field = u32;

/// Any element of a collection, and any field whose name is computed.
pub(crate) const ELEMENT: Field = 1;
/// A value keeps this many origins. With the length of a path, it bounds the work on any method.
const MOST_TAINTS: usize = 48;

pub(crate) fn field(name: &str) -> Field {
    key(name) as Field | 2
}

/// Up to three fields, the outermost first. Zeros fill the rest.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Path([Field; 3]);

impl Path {
    fn fields(self) -> impl Iterator<Item = Field> {
        self.0.into_iter().take_while(|&field| field != 0)
    }

    fn is_empty(self) -> bool {
        self.0[0] == 0
    }

    /// `None` if it would be too long.
    fn then(mut self, field: Field) -> Option<Self> {
        *self.0.iter_mut().find(|slot| **slot == 0)? = field;
        Some(self)
    }

    fn under(self, field: Field) -> Option<Self> {
        let [first, second, third] = self.0;
        (third == 0).then_some(Self([field, first, second]))
    }
}

/// A parameter, or a field in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    /// From 0.
    pub parameter: usize,
    pub path: Path,
}

impl Origin {
    fn holds(self, other: Self) -> bool {
        self.parameter == other.parameter && self.path.fields().zip(other.path.0).all(|(a, b)| a == b)
    }
}

/// How a value is made of its origin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// It is the origin, so its fields are the origin's.
    Same,
    /// It is a string that has the origin's text in it, and so has no fields.
    Text,
    /// It was read from the origin's text, as JSON is, and so were all its fields.
    Parsed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Taint {
    /// Where in the value.
    at: Path,
    origin: Origin,
    shape: Shape,
}

/// The default is a value that owes nothing to the parameters.
#[derive(Clone, Default)]
pub(crate) struct Value(Vec<Taint>);

impl Value {
    pub fn parameter(parameter: usize) -> Self {
        let origin = Origin { parameter, path: Path::default() };
        Self(vec![Taint { at: Path::default(), origin, shape: Shape::Same }])
    }

    pub fn is_clean(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.0)
    }

    pub fn merge(&mut self, other: &Self) {
        for taint in &other.0 {
            if self.0.len() < MOST_TAINTS && !self.0.contains(taint) {
                self.0.push(*taint);
            }
        }
    }

    fn mapped(&self, change: impl Fn(Taint) -> Option<Taint>) -> Self {
        Self(self.0.iter().copied().filter_map(change).collect())
    }

    /// The origins of the value itself, and not of its fields.
    pub fn origins(&self) -> impl Iterator<Item = Origin> {
        self.0.iter().filter(|taint| taint.at.is_empty()).map(|taint| taint.origin)
    }

    /// The origins that a field would be, if the value is a parameter or a part of one.
    pub fn origins_of_field(&self, field: Field) -> Vec<Origin> {
        self.mapped(|taint| (taint.at.is_empty() && taint.shape == Shape::Same).then_some(taint))
            .get(field)
            .origins()
            .collect()
    }

    pub fn get(&self, field: Field) -> Self {
        self.mapped(|taint| match (taint.at.0, taint.shape) {
            ([0, ..], Shape::Same) => {
                Some(Taint { origin: Origin { path: taint.origin.path.then(field)?, ..taint.origin }, ..taint })
            }
            ([0, ..], Shape::Parsed) => Some(taint),
            ([first, second, third], _) => (first == field).then_some(Taint { at: Path([second, third, 0]), ..taint }),
        })
    }

    pub fn at(&self, path: Path) -> Self {
        path.fields().fold(self.clone(), |value, field| value.get(field))
    }

    /// A value that has this one as a field.
    pub fn inside(&self, field: Field) -> Self {
        self.mapped(|taint| Some(Taint { at: taint.at.under(field)?, ..taint }))
    }

    pub fn forget(&mut self, field: Field) {
        self.0.retain(|taint| taint.at.0[0] != field);
    }

    /// What is made of the value's text. A collection's text says nothing of what is in it.
    pub fn made_into(&self, shape: Shape) -> Self {
        self.mapped(|taint| taint.at.is_empty().then_some(Taint { shape, ..taint }))
    }

    /// A value that has all the origins of this one in every field.
    pub fn blurred(&self) -> Self {
        self.mapped(|taint| Some(Taint { at: Path::default(), shape: Shape::Parsed, ..taint }))
    }

    pub fn without(&self, checked: &[Origin]) -> Self {
        self.mapped(|taint| (!checked.iter().any(|origin| origin.holds(taint.origin))).then_some(taint))
    }

    /// A callee's result in its caller's terms.
    pub fn given(&self, arguments: &[Self]) -> Self {
        let mut result = Self::default();
        for taint in &self.0 {
            let Some(argument) = arguments.get(taint.origin.parameter) else { continue };
            let mut part = argument.at(taint.origin.path);
            if taint.shape != Shape::Same {
                part = part.made_into(taint.shape);
            }
            let outward = taint.at.0.into_iter().rev().filter(|&field| field != 0);
            result.merge(&outward.fold(part, |part, field| part.inside(field)));
        }
        result
    }
}
