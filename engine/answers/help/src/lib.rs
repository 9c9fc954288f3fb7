//! A configuration's help pages as plain text.

mod source;

use gyrfalcon_dump::{Gap, Role, SourceFile};
use gyrfalcon_link::Linker;
use gyrfalcon_schema::{Issue, MAIN_SOURCE, help_pages};
use gyrfalcon_store::Compressed;
use gyrfalcon_text::split_words;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

pub use source::{PageFile, pages_in, pages_of};

/// A page with fewer characters is a stub.
pub const LEAST_CHARS: u32 = 40;
const LONGEST_TITLE: usize = 200;

/// What one help file says, or why it cannot be read.
pub type Facts = Result<Page, Gap>;

#[derive(Serialize, Deserialize)]
pub struct Page {
    pub title: String,
    pub chars: u32,
    /// In 63 bits, as SQL shows it.
    pub text_hash: u64,
    text: Compressed,
}

/// Reads a page alone. `owner` gives the title of one that has no heading.
pub fn read(owner: &str, bytes: Result<&[u8], Gap>) -> Facts {
    let source = gyrfalcon_text::decode(bytes?).map_err(|cause| Gap::new(Issue::Unreadable, cause))?;
    let gyrfalcon_text::html::Plain { heading, text } = gyrfalcon_text::html::to_plain(&source);
    let title = heading.filter(|heading| heading.chars().count() <= LONGEST_TITLE).unwrap_or_else(|| in_words(owner));
    let chars = text.chars().count() as u32;
    let text_hash = xxh3_64(text.as_bytes()) >> 1;
    Ok(Page { title, chars, text_hash, text: Compressed::new(&text) })
}

/// Writes a page's row.
pub fn link(file: &SourceFile, facts: &Facts, linker: &mut Linker) {
    let Role::Help { owner, language } = &file.role else { return };
    let root = &linker.lookup.roots()[file.root].name;
    match facts {
        Ok(page) => linker.push(page.row(MAIN_SOURCE, root, &file.rel_path, Some(owner), Some(language))),
        Err(gap) => linker.admit_gap(gap, Some(owner)),
    }
}

impl Page {
    pub fn is_stub(&self) -> bool {
        self.chars < LEAST_CHARS
    }

    fn row<'a>(
        &'a self,
        source_id: &'a str,
        root: &'a str,
        rel_path: &'a str,
        object: Option<&'a str>,
        language: Option<&'a str>,
    ) -> help_pages::Row<'a> {
        help_pages::Row {
            source_id,
            root,
            rel_path,
            object,
            language,
            title: &self.title,
            chars: self.chars,
            is_stub: self.is_stub(),
            text_hash: self.text_hash,
            text: &self.text,
            extra_version: None,
            extra_stamp: None,
        }
    }
}

/// `Catalog.ВидыЦен.Form.ФормаСписка` as `Виды цен: Форма списка`.
fn in_words(owner: &str) -> String {
    let phrase = |name: &str| {
        let mut words: Vec<String> = Vec::new();
        split_words(name, |word| {
            let keeps_case = words.is_empty() || word.chars().skip(1).any(char::is_uppercase);
            words.push(if keeps_case { word.to_owned() } else { word.to_lowercase() });
        });
        words.join(" ")
    };
    let names = owner.split('.').skip(usize::from(owner.contains('.'))).step_by(2);
    names.map(phrase).collect::<Vec<_>>().join(": ")
}
