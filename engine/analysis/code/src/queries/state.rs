//! What the variables of a method hold, as far as queries care.

use std::rc::Rc;

use super::text::Text;

/// More variables than this are not followed.
const MOST_VARIABLES: usize = 256;

/// The number that stands for any query that the method did not make itself.
pub(super) const FOREIGN: usize = 0;

/// The form in which code holds the rows of a query.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Result,
    Selection,
    Table,
}

#[derive(Clone)]
pub(super) enum Held<'a> {
    Text(Text<'a>),
    /// An array of texts, as their sum with a gap before each.
    List(Text<'a>),
    /// What `Выполнить` gave at an offset.
    Rows(u32, Shape),
    /// A query, with the numbers of the `Новый Запрос` that may have made it.
    Query {
        objects: Rc<[usize]>,
        text: Text<'a>,
    },
}

impl<'a> Held<'a> {
    pub fn unknown() -> Self {
        Self::Text(Text::unknown())
    }

    pub fn into_text(self) -> Text<'a> {
        if let Self::Text(text) = self { text } else { Text::unknown() }
    }

    /// What tells its text from any other.
    fn address(&self) -> Option<usize> {
        match self {
            Self::Text(text) | Self::List(text) | Self::Query { text, .. } => Some(text.address()),
            Self::Rows(..) => None,
        }
    }

    /// The same after unseen code has had it.
    pub fn edited(self) -> Self {
        match self {
            Self::Text(text) => Self::Text(text.edited()),
            Self::List(text) => Self::List(text.edited()),
            Self::Rows(..) => Self::unknown(),
            Self::Query { objects, text } => Self::Query { objects, text: text.edited() },
        }
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Text(one), Self::Text(other)) => Self::Text(one.or(other)),
            (Self::Rows(run, shape), Self::Rows(other, same)) if (run, shape) == (other, same) => {
                Self::Rows(run, shape)
            }
            (Self::List(one), Self::List(other)) => Self::List(one.or(other)),
            (Self::Query { objects, text }, Self::Query { objects: others, text: other }) => {
                let more = others.iter().filter(|each| !objects.contains(each));
                Self::Query { objects: objects.iter().chain(more).copied().collect(), text: text.or(other) }
            }
            (query @ Self::Query { .. }, _) | (_, query @ Self::Query { .. }) => {
                query.or(Self::Query { objects: Rc::new([FOREIGN]), text: Text::unknown() })
            }
            _ => Self::unknown(),
        }
    }
}

/// The variables at one place, by the keys of their names. Any other holds something unknown.
#[derive(Clone, Default)]
pub(super) struct State<'a> {
    variables: Vec<(u64, Held<'a>)>,
    /// Whether no path leads here.
    pub is_dead: bool,
}

impl<'a> State<'a> {
    pub fn dead() -> Self {
        Self { variables: Vec::new(), is_dead: true }
    }

    pub fn get(&self, key: u64) -> Option<&Held<'a>> {
        self.variables.iter().find(|(each, _)| *each == key).map(|(_, held)| held)
    }

    pub fn set(&mut self, key: u64, held: Held<'a>) {
        self.variables.retain(|(each, _)| *each != key);
        if self.variables.len() < MOST_VARIABLES && !matches!(&held, Held::Text(text) if text.is_unknown()) {
            self.variables.push((key, held));
        }
    }

    /// Whether a variable of an earlier state holds something else by now.
    pub fn has_changed(&self, earlier: &Self) -> bool {
        let is_same = |key, held: &Held| self.get(key).is_some_and(|now| now.address() == held.address());
        !earlier.variables.iter().all(|(key, held)| is_same(*key, held))
    }

    /// The state where two paths meet.
    pub fn or(self, mut other: Self) -> Self {
        if self.is_dead || other.is_dead {
            return if self.is_dead { other } else { self };
        }
        let mut variables = Vec::with_capacity(self.variables.len());
        for (key, held) in self.variables {
            let at = other.variables.iter().position(|(each, _)| *each == key);
            variables.push((key, held.or(at.map_or_else(Held::unknown, |at| other.variables.remove(at).1))));
        }
        variables.extend(other.variables.into_iter().map(|(key, held)| (key, held.or(Held::unknown()))));
        variables.truncate(MOST_VARIABLES);
        Self { variables, is_dead: false }
    }
}
