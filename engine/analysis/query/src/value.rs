//! What is known of an expression: its types, and the fields that it comes from.

use gyrfalcon_link::{Member, reference_type};

/// A column that is made of more fields than this names only the first ones.
const MOST_ORIGINS: usize = 16;

#[derive(Debug, Clone, Default)]
pub(crate) struct Value {
    /// As in `attribute_types`, or the full name of a tabular section. NULL, which any column may hold, is left out.
    pub types: Vec<String>,
    /// Whether it may have other types too.
    pub is_open: bool,
    /// The full names of the fields whose values it carries or sums up.
    pub origins: Vec<String>,
    /// Whether it is its one origin, unchanged.
    pub is_plain: bool,
    /// Whether it comes from a table that only may be the one that is read.
    pub is_guess: bool,
}

impl Value {
    pub fn unknown() -> Self {
        Self { is_open: true, ..Self::default() }
    }

    pub fn of_type(name: &str) -> Self {
        Self::of_types(vec![name.to_owned()])
    }

    pub fn of_types(types: Vec<String>) -> Self {
        Self { is_open: types.is_empty(), types, ..Self::default() }
    }

    pub fn reference_to(object: &str) -> Self {
        Self::of_types(vec![reference_type(object)])
    }

    pub fn of_member(member: Member) -> Self {
        let types = if member.kind == "TabularSection" { vec![member.full_name.clone()] } else { member.types };
        Self { origins: vec![member.full_name], is_plain: true, ..Self::of_types(types) }
    }

    /// The attribute that it is, if it is just one.
    pub fn target(&self) -> Option<&String> {
        self.origins.first().filter(|_| self.is_plain && !self.is_guess)
    }

    /// Widens this to what may be either value.
    pub fn merge(&mut self, other: Self) {
        if self.types != other.types {
            self.types.extend(other.types);
            self.types.sort_unstable();
            self.types.dedup();
        }
        for origin in other.origins {
            if self.origins.len() < MOST_ORIGINS && !self.origins.contains(&origin) {
                self.origins.push(origin);
            }
        }
        self.is_open |= other.is_open;
        self.is_guess |= other.is_guess;
        self.is_plain = false;
    }
}

/// What a name is in a table.
pub(crate) enum Field {
    Member(Member),
    /// A field that is no element of metadata.
    Derived(Value),
    Absent,
    Unknown,
}

impl Field {
    pub fn of_type(name: &str) -> Self {
        Self::Derived(Value::of_type(name))
    }

    pub fn is_found(&self) -> bool {
        matches!(self, Self::Member(_) | Self::Derived(_))
    }
}
