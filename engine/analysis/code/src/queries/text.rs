//! A string as the recipe by which code builds it.

use std::rc::Rc;

use gyrfalcon_bsl::Node;

/// A recipe with more steps on top of each other than this is not followed.
const MOST_STEPS: u32 = 200;

/// A recipe with its number of steps. Most texts are unknown, and those have neither.
#[derive(Clone)]
pub(super) struct Text<'a>(Option<Rc<(Recipe<'a>, u32)>>);

pub(super) enum Recipe<'a> {
    Unknown,
    Literal(Node<'a>),
    /// What the platform or a library gives, such as `Символы.ПС`.
    Fixed(&'static str),
    /// The method's parameter at a position.
    Parameter(usize),
    /// The result of a function of the module, by its place in the outline.
    Call(usize, Vec<Text<'a>>),
    Sum(Vec<Text<'a>>),
    /// One or the other, depending on the path that the code takes.
    Either(Text<'a>, Text<'a>),
    Replace {
        within: Text<'a>,
        pattern: Text<'a>,
        with: Text<'a>,
    },
    /// `СтрШаблон`: the template, then the values.
    Template(Vec<Text<'a>>),
    /// What stands before each item of a list.
    Gap,
    /// `СтрСоединить`.
    Joined {
        list: Text<'a>,
        separator: Text<'a>,
    },
    /// A text that unseen code has had the chance to change.
    Edited(Text<'a>),
}

impl<'a> Text<'a> {
    pub fn new(recipe: Recipe<'a>) -> Self {
        let below = match &recipe {
            Recipe::Unknown => return Self::unknown(),
            Recipe::Call(_, parts) | Recipe::Sum(parts) | Recipe::Template(parts) => {
                parts.iter().map(Self::steps).max().unwrap_or_default()
            }
            Recipe::Either(one, other) | Recipe::Joined { list: one, separator: other } => {
                one.steps().max(other.steps())
            }
            Recipe::Replace { within, pattern, with } => within.steps().max(pattern.steps()).max(with.steps()),
            Recipe::Edited(text) => text.steps(),
            _ => 0,
        };
        if below < MOST_STEPS { Self(Some(Rc::new((recipe, below + 1)))) } else { Self::unknown() }
    }

    pub fn unknown() -> Self {
        Self(None)
    }

    fn steps(&self) -> u32 {
        self.0.as_ref().map_or(0, |text| text.1)
    }

    pub fn recipe(&self) -> &Recipe<'a> {
        self.0.as_ref().map_or(const { &Recipe::Unknown }, |text| &text.0)
    }

    /// What tells this recipe from an equal one, for as long as it lives.
    pub fn address(&self) -> usize {
        self.0.as_ref().map_or(0, |text| Rc::as_ptr(text).addr())
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.recipe(), Recipe::Unknown)
    }

    /// Whether it is put together from other texts.
    pub fn is_built(&self) -> bool {
        self.steps() > 1
    }

    pub fn or(self, other: Self) -> Self {
        if self.address() == other.address() {
            return self;
        }
        Self::new(Recipe::Either(self, other))
    }

    pub fn edited(self) -> Self {
        if matches!(self.recipe(), Recipe::Unknown | Recipe::Edited(_)) {
            self
        } else {
            Self::new(Recipe::Edited(self))
        }
    }
}
