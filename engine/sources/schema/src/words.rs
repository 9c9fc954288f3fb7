//! Columns that hold one of a few fixed words.

/// Declares an enum whose variants are stored as words.
#[macro_export]
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }

            pub fn parse(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|each| each.as_str().eq_ignore_ascii_case(word))
            }
        }

        impl gyrfalcon_store::Cell for $name {
            fn write(&self, batch: &mut gyrfalcon_store::Batch) {
                gyrfalcon_store::Cell::write(&self.as_str(), batch);
            }
        }
    };
}
