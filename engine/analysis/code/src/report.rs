//! What a walk over a module finds. Indexing turns it into rows, and checking into findings.

use std::rc::Rc;

use gyrfalcon_bsl::Span;
use gyrfalcon_query::FullAnalysis;
use gyrfalcon_schema::{CallEffect, CallFault, CallKind, ReferenceAccess, ReferenceKind};

use crate::environments::Environments;
use crate::infer::Inferred;
use crate::scope::{Mention, Target};
use crate::types::Type;

/// A place in the code.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub offset: u32,
    /// An index into the outline.
    pub method: Option<usize>,
    pub environments: Option<Environments>,
    pub loop_depth: u32,
    /// False in a method with a syntax error, where the tree may mislead.
    pub is_sound: bool,
}

pub(crate) struct Call<'c> {
    pub receiver: Option<&'c str>,
    /// The receiver's type in words, if it decides the target.
    pub receiver_type: Option<&'c str>,
    pub name: &'c str,
    pub target: &'c Target,
    pub kind: CallKind,
    /// In hundredths.
    pub confidence: u32,
    pub reason: &'static str,
    pub fault: Option<CallFault>,
    pub effect: Option<CallEffect>,
    pub is_guarded: Option<bool>,
    /// The brackets and the number of arguments; `None` where the platform passes them.
    pub arguments: Option<(Span, u32)>,
    pub result_used: bool,
}

pub(crate) struct Reference<'r> {
    pub mention: &'r Mention,
    pub kind: ReferenceKind,
    pub access: ReferenceAccess,
    pub is_certain: bool,
    /// Whether the code fails here if the target is missing, and the index would have it.
    pub is_required: bool,
}

/// A string that is a query or a piece of one.
pub(crate) struct Query<'q> {
    pub text: &'q str,
    /// The module's offset for an offset in the text.
    pub offset_of: &'q dyn Fn(usize) -> u32,
    /// Whether code may change the text before it runs.
    pub is_edited: bool,
    /// Whether the method has tested that something exists.
    pub is_guarded: bool,
    /// Whether what it has tested for is absent.
    pub is_optional: bool,
}

/// A mistake that types show.
pub(crate) struct Problem {
    /// As `check_bsl` names it.
    pub kind: &'static str,
    /// Whether the code fails here for certain.
    pub is_sure: bool,
    /// The name that is at fault.
    pub target: String,
    pub message: String,
    /// The names that may have been meant.
    pub among: Vec<String>,
}

pub(crate) enum Notice<'n> {
    Problem(Problem),
    Movement {
        register: &'n str,
        document: Option<&'n str>,
        is_posting: bool,
    },
    /// Code whose target is computed, and what that hides.
    Dynamic(&'static str),
    MissingItem(&'n str),
    /// A name that nothing here can confirm, and what such names are.
    Unconfirmed {
        what: &'static str,
        name: &'n str,
    },
    /// The module may add items to its form.
    ItemsMayBeCreated,
    /// `has_one_member` is for `Имя.Значение`, as the values of the platform's enumerations are written.
    Undeclared {
        name: &'n str,
        variables: &'n [&'n str],
        has_one_member: bool,
    },
    /// A name of the platform's in code that is compiled for a client without it.
    ServerOnly(&'n str),
    /// The name at the offset that the walk was asked about.
    Probe {
        receiver: Option<&'n Type>,
        variables: &'n [&'n str],
    },
}

pub(crate) trait Sink {
    /// The method at an index of the outline is about to be reported.
    fn method(&mut self, _index: usize, _inferred: &Inferred) {}

    fn call(&mut self, _site: Site, _call: &Call) {}

    fn reference(&mut self, _site: Site, _reference: &Reference) {}

    fn query(&mut self, _site: Site, _query: &Query) -> Rc<FullAnalysis> {
        Rc::default()
    }

    fn notice(&mut self, site: Site, notice: Notice);

    /// Whether strings and fields of unknown values that only may mean something are wanted.
    fn wants_guesses(&self) -> bool {
        false
    }
}
