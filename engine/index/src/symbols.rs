//! The two steps of indexing a file of another language. It declares nothing, and looks nothing up.

use gyrfalcon_dump::Gap;
use gyrfalcon_link::Linker;
use gyrfalcon_schema::{Issue, symbol_files, symbols};
use gyrfalcon_store::Compressed;
use gyrfalcon_symbols::{Language, Outline, Refusal};
use gyrfalcon_text::{Lines, decode};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) struct Facts {
    language: String,
    lines: u32,
    text: Compressed,
    outline: Outline,
}

pub(crate) fn read(rel_path: &str, bytes: &[u8]) -> Result<Facts, Gap> {
    let language = Language::of_path(rel_path).ok_or_else(|| Gap::new(Issue::NotIndexed, "no grammar reads it"))?;
    let text = decode(bytes).map_err(|cause| Gap::new(Issue::Unreadable, cause))?;
    let outline = language.outline(&text).map_err(|cause| match cause {
        Refusal::Large | Refusal::Minified | Refusal::Generated => Gap::new(Issue::TooLarge, cause),
        Refusal::Deep => Gap::new(Issue::TooDeep, cause),
        Refusal::Grammar(_) => Gap::new(Issue::Unreadable, cause),
    })?;
    Ok(Facts {
        language: language.name.into(),
        lines: Lines::new(&text).count(),
        text: Compressed::new(&text),
        outline,
    })
}

pub(crate) fn link(Facts { language, lines, text, outline }: &Facts, linker: &mut Linker) {
    let id = linker.file_id;
    linker.push(symbol_files::Row { id, language, lines: *lines, text });
    for symbol in &outline.symbols {
        linker.push(symbols::Row {
            symbol_file_id: id,
            kind: &symbol.kind,
            name: &symbol.name,
            full_name: &symbol.full_name,
            parent: symbol.parent.map(|at| outline.symbols[at].name.as_str()),
            depth: symbol.depth,
            signature: &symbol.signature,
            line: symbol.line,
            end_line: symbol.end_line,
            doc_start: symbol.doc.as_ref().map_or(0, |doc| doc.start),
            doc_len: symbol.doc.as_ref().map(|doc| doc.end - doc.start),
            body_start: symbol.span.start,
            body_len: symbol.span.end - symbol.span.start,
        });
    }
    if outline.error_line.is_some() {
        let detail = format!("the {language} grammar cannot parse this, so symbols near it may be missing");
        linker.admit(Issue::ParseError, outline.error_line, None, &detail);
    }
}
