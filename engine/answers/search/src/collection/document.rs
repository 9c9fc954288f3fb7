//! What a collection keeps for a document, and for a term in it.

pub(crate) const STATS_BYTES: usize = 4;

/// A term in a document: the document's number in the high 29 bits, and the term's class in the low 3.
#[derive(Clone, Copy, Default)]
pub(crate) struct Occurrence(pub(super) u32);

impl Occurrence {
    pub fn new(document: u32, class: u8) -> Self {
        Self(document << 3 | u32::from(class))
    }

    pub fn document(self) -> u32 {
        self.0 >> 3
    }

    /// An index into [`super::Definition::classes`].
    pub fn class(self) -> u8 {
        (self.0 & 7) as u8
    }
}

/// Mentions in the details of a comment are many and weak, so they lie apart and most look-ups skip them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum List {
    Main,
    Details,
}

/// What a row is, for ranking and for filtering by kind.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum DocumentKind {
    #[default]
    Page,
    /// An object that holds data or does work: a catalog, a register, a report.
    MainObject,
    /// Any other top-level object: a role, a picture, a common form.
    MinorObject,
    Element,
    Module,
    PublicMethod,
    /// An exported method of a common module, outside its public interface.
    SharedMethod,
    /// Any other exported method.
    ExportedMethod,
    PrivateMethod,
    DeprecatedMethod,
    /// A method that a library calls for its user to fill in.
    HookMethod,
    FunctionSymbol,
    TypeSymbol,
}

impl DocumentKind {
    /// In the order of the numbers that the file stores.
    const ALL: [Self; 13] = [
        Self::Page,
        Self::MainObject,
        Self::MinorObject,
        Self::Element,
        Self::Module,
        Self::PublicMethod,
        Self::SharedMethod,
        Self::ExportedMethod,
        Self::PrivateMethod,
        Self::DeprecatedMethod,
        Self::HookMethod,
        Self::FunctionSymbol,
        Self::TypeSymbol,
    ];
}

/// What ranking needs to know of a document.
#[derive(Clone, Copy, Default)]
pub(crate) struct DocumentStats {
    pub name_terms: u8,
    pub synonym_terms: u8,
    /// The number of terms in its text, on the scale of [`DocumentStats::length_code`].
    pub length: u8,
    pub document_kind: DocumentKind,
}

impl DocumentStats {
    /// A length in one byte: eight steps for each doubling.
    pub fn length_code(terms: u32) -> u8 {
        ((terms as f32 + 1.0).log2() * 8.0).round() as u8
    }

    pub fn length_of(code: u8) -> f32 {
        (f32::from(code) / 8.0).exp2() - 1.0
    }

    pub(super) fn encode(self) -> [u8; STATS_BYTES] {
        [self.name_terms, self.synonym_terms, self.length, self.document_kind as u8]
    }

    pub fn decode([name_terms, synonym_terms, length, document_kind]: [u8; STATS_BYTES]) -> Self {
        let document_kind = DocumentKind::ALL.get(usize::from(document_kind)).copied().unwrap_or_default();
        Self { name_terms, synonym_terms, length, document_kind }
    }
}
