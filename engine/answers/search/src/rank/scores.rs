//! The signals that ranking gives for a document.

/// A score or signal, as SQL shows it.
pub(crate) fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1000.0).round() / 1000.0
}

/// What a document has of a phrase. Shares are of the phrase's weight.
#[derive(Clone, Copy, Default)]
pub(crate) struct MatchScores {
    /// BM25F of the phrase's own words, as a share.
    pub bm25: f32,
    /// BM25F of the words that stand for them, as a share.
    pub meaning: f32,
    /// The share that it has anywhere.
    pub matched: f32,
    /// The weight of the rarest word that it has.
    pub rarest: f32,
    pub name: Overlap,
    pub synonym: Overlap,
}

/// What a name and a phrase have in common.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overlap {
    share_of_phrase: f32,
    terms: f32,
}

impl Overlap {
    /// From 0 to 1: high if each has little that the other lacks.
    #[inline]
    pub fn closeness(self, name_terms: u8) -> f32 {
        let share_of_name = (self.terms / f32::from(name_terms.max(1))).min(1.0);
        self.share_of_phrase * (0.2 + 0.8 * share_of_name)
    }

    #[inline]
    pub(super) fn add(&mut self, is_in: bool, share: f32, terms: f32) {
        let factor = f32::from(u8::from(is_in));
        self.share_of_phrase += factor * share;
        self.terms += factor * terms;
    }
}
