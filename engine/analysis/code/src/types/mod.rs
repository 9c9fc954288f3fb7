//! The one model of a type: a set of variants, with where it came from and how far it is trusted.

mod collection;
mod variant;

use std::rc::Rc;

pub(crate) use collection::{Collection, Collections, Field, Openness};
use gyrfalcon_platform::api::{TypeId, ty};
pub use variant::{CollectionId, Variant};
pub(crate) use variant::{Name, global_type};

/// A value that may be more different things than this is unknown.
pub(crate) const MOST_VARIANTS: usize = 12;

/// What a value may be. `Неопределено` is listed only where there is nothing else, since it has no members to offer.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Type {
    variants: Variants,
    pub(crate) origin: Origin,
    pub(crate) trust: Trust,
}

#[derive(Debug, Clone, PartialEq)]
enum Variants {
    One(Variant),
    Many(Rc<[Variant]>),
}

impl Default for Variants {
    fn default() -> Self {
        Self::One(Variant::Unknown)
    }
}

/// What told a type.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Platform,
    Metadata,
    Event,
    Comment,
    Flow,
    Method,
    Built,
    Helper,
    Query,
}

/// What follows if a type lacks a member.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trust {
    /// Nothing: the value may well be something else.
    Guess,
    /// A warning: a comment or the known callers say so.
    Stated,
    /// An error.
    #[default]
    Sure,
}

impl Origin {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Platform => "platform",
            Self::Metadata => "metadata",
            Self::Event => "event",
            Self::Comment => "comment",
            Self::Flow => "flow",
            Self::Method => "method",
            Self::Built => "built",
            Self::Helper => "helper",
            Self::Query => "query",
        }
    }
}

impl From<Variant> for Type {
    fn from(variant: Variant) -> Self {
        Self { variants: Variants::One(variant), origin: Origin::Platform, trust: Trust::Sure }
    }
}

impl From<TypeId> for Type {
    fn from(id: TypeId) -> Self {
        Variant::of_platform(id).into()
    }
}

impl FromIterator<Type> for Type {
    /// What any one of the types may be.
    fn from_iter<I: IntoIterator<Item = Type>>(all: I) -> Self {
        all.into_iter().fold(Self::UNDEFINED, Self::merge)
    }
}

impl Type {
    pub(crate) const UNKNOWN: Self =
        Self { variants: Variants::One(Variant::Unknown), origin: Origin::Platform, trust: Trust::Sure };
    pub(crate) const UNDEFINED: Self =
        Self { variants: Variants::One(Variant::Undefined), origin: Origin::Platform, trust: Trust::Sure };

    /// The things that the value may be. There is at least one.
    pub fn variants(&self) -> &[Variant] {
        match &self.variants {
            Variants::One(only) => std::slice::from_ref(only),
            Variants::Many(all) => all,
        }
    }

    /// What the value is; [`Variant::Unknown`] if it may be several things.
    pub fn only(&self) -> &Variant {
        match &self.variants {
            Variants::One(only) => only,
            Variants::Many(_) => &Variant::Unknown,
        }
    }

    /// Whether nothing at all is known.
    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self.variants, Variants::One(Variant::Unknown))
    }

    pub(crate) fn is_undefined(&self) -> bool {
        matches!(self.variants, Variants::One(Variant::Undefined))
    }

    /// Whether the value may be something that is not listed.
    pub(crate) fn has_unknown(&self) -> bool {
        self.variants().iter().any(Variant::is_unknown)
    }

    /// The literals that it may be.
    pub(crate) fn texts(&self) -> impl Iterator<Item = usize> {
        self.variants().iter().filter_map(|each| if let Variant::Text(at) = each { Some(*at) } else { None })
    }

    pub(crate) fn by(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// The same, trusted no further than this.
    pub(crate) fn trusted(self, trust: Trust) -> Self {
        Self { trust: self.trust.min(trust), ..self }
    }

    /// Replaces each variant with a type.
    pub(crate) fn map(&self, mut change: impl FnMut(&Variant) -> Self) -> Self {
        match &self.variants {
            Variants::One(only) => change(only),
            Variants::Many(all) => all.iter().map(change).collect(),
        }
        .trusted(self.trust)
    }

    /// The variants that pass a test; `Неопределено` if none does.
    pub(crate) fn filter(&self, keep: impl Fn(&Variant) -> bool) -> Self {
        self.map(|each| if keep(each) { each.clone().into() } else { Self::UNDEFINED }).by(self.origin)
    }

    /// The type outside the method whose literals it names.
    pub(crate) fn without_texts(&self) -> Self {
        if self.texts().next().is_none() {
            return self.clone();
        }
        self.map(|each| if let Variant::Text(_) = each { ty::String.into() } else { each.clone().into() })
            .by(self.origin)
    }

    /// The type of a place that other code may have written to. A plain value there is often only a placeholder.
    pub(crate) fn in_doubt(self) -> Self {
        match self.variants() {
            [Variant::Undefined] => Self::UNKNOWN,
            all if all.iter().all(Variant::is_primitive) => self.trusted(Trust::Guess),
            _ => self.trusted(Trust::Stated),
        }
    }

    /// What a variable holds after two paths meet.
    pub(crate) fn merge(self, other: Self) -> Self {
        if self.is_undefined() {
            return other;
        }
        if other.is_undefined() {
            return self;
        }
        let (trust, origin) =
            if other.trust < self.trust { (other.trust, other.origin) } else { (self.trust, self.origin) };
        let is_new = |each: &&Variant| !self.variants().contains(each);
        if !other.variants().iter().any(|each| is_new(&each)) {
            return Self { trust, origin, ..self };
        }
        let mut all: Vec<Variant> =
            self.variants().iter().chain(other.variants().iter().filter(is_new)).cloned().collect();
        if all.len() > MOST_VARIANTS {
            all = all.iter().map(Variant::general).fold(Vec::new(), |mut distinct, each| {
                distinct.extend((!distinct.contains(&each)).then_some(each));
                distinct
            });
        }
        // Beside an unknown variant, only one that can give an edge, a reference or a string is of use.
        if all.contains(&Variant::Unknown) {
            all.retain(|each| !matches!(each, Variant::Platform(_)));
        }
        let variants = match all.len() {
            1 => Variants::One(all.remove(0)),
            2..=MOST_VARIANTS => Variants::Many(all.into()),
            _ => Variants::default(),
        };
        Self { variants, origin, trust }
    }

    /// Whether it has a kind of variant that another type lacks. Collections of one type count as the same.
    pub(crate) fn is_wider_than(&self, other: &Self) -> bool {
        let is_alike = |a: &Variant, b: &Variant| match (a, b) {
            (Variant::Built(a, _), Variant::Built(b, _)) => a == b,
            _ => a == b,
        };
        self.variants().iter().any(|each| !other.variants().iter().any(|old| is_alike(each, old)))
    }
}
