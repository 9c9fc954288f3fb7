//! Cuts a module at its methods by looking at lines alone, so that an error stays in its piece.

use gyrfalcon_text::equal;

use crate::characters::{is_blank, split_name};
use crate::entry::{Kind, Span};
use crate::keyword::Keyword;

/// One method, or the stretch between two.
pub(crate) struct Piece {
    pub span: Span,
    pub opening: Option<Opening>,
    /// Whether it ends in a method's closing keyword.
    pub is_closed: bool,
}

/// The start of a method, as far as its first line tells.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    pub kind: Kind,
    pub keyword: Span,
    pub name: Span,
    pub export: Option<Span>,
}

/// The end of the first line after `from` that holds a method's closing keyword and nothing else.
pub(crate) fn end_of_run(text: &str, from: usize) -> usize {
    let rest = text.as_bytes().get(from..).unwrap_or_default();
    let ends = memchr::memchr_iter(b'\n', rest).map(|at| from + at);
    let is_closer =
        |(above, end): &(usize, usize)| end - above < 32 && is_closing(Keyword::of(text[*above..*end].trim()));
    ends.clone().zip(ends.skip(1)).find(is_closer).map_or(text.len(), |(_, end)| end)
}

fn is_closing(keyword: Option<Keyword>) -> bool {
    matches!(keyword, Some(Keyword::EndProcedure | Keyword::EndFunction))
}

pub(crate) fn split(text: &str, within: Span) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut current = Piece { span: within, opening: None, is_closed: false };
    let mut cut = |current: &mut Piece, at: u32| {
        if at > current.span.start {
            pieces.push(Piece { span: Span { start: current.span.start, end: at }, ..*current });
        }
        *current = Piece { span: Span { start: at, end: at }, opening: None, is_closed: false };
    };
    // Annotations and a lone `Асинх` belong to the header below them.
    let mut lead_in = None;
    let mut follows_directive = false;
    for line in within.of(text).split_inclusive('\n') {
        let span = span_of(line, text);
        let code = line.trim_start_matches(is_blank);
        follows_directive |= code.starts_with('#');
        if code.is_empty() || code.starts_with("//") || code.starts_with('#') {
            continue;
        }
        let keyword = Keyword::of(split_name(code).0);
        if let Some(opening) = opening(code, text) {
            let is_namesake = |open: Opening| equal(open.name.of(text), opening.name.of(text));
            let is_other_branch = follows_directive && current.opening.is_some_and(is_namesake);
            if !is_other_branch {
                cut(&mut current, lead_in.unwrap_or(span.start));
                current.opening = Some(opening);
            }
        } else if code.starts_with('&') || keyword == Some(Keyword::Async) && !code.contains(['=', '.', '[']) {
            lead_in.get_or_insert(span.start);
            continue;
        } else if is_closing(keyword) {
            current.is_closed = true;
            cut(&mut current, span_of(split_name(code).0, text).end);
        }
        (lead_in, follows_directive) = (None, false);
    }
    cut(&mut current, within.end);
    pieces
}

fn opening(mut code: &str, text: &str) -> Option<Opening> {
    while let Some(annotation) = code.strip_prefix('&') {
        code = split_name(annotation).1;
        if code.starts_with('(') {
            code = code.split_once(')')?.1;
        }
        code = code.trim_start_matches(is_blank);
    }
    let (mut keyword, mut rest) = split_name(code);
    if Keyword::of(keyword) == Some(Keyword::Async) {
        (keyword, rest) = split_name(rest);
    }
    let kind = match Keyword::of(keyword)? {
        Keyword::Procedure => Kind::Procedure,
        Keyword::Function => Kind::Function,
        _ => return None,
    };
    let (name, _) = split_name(&text[span_of(keyword, text).end as usize..]);
    let last_word = rest.split("//").next()?.split(|c| is_blank(c) || c == ')').rfind(|word| !word.is_empty());
    let export = last_word.filter(|word| Keyword::of(word) == Some(Keyword::Export));
    (!name.is_empty()).then(|| Opening {
        kind,
        keyword: span_of(keyword, text),
        name: span_of(name, text),
        export: export.map(|word| span_of(word, text)),
    })
}

/// Where a slice of the text lies in it.
fn span_of(part: &str, text: &str) -> Span {
    let start = (part.as_ptr() as usize - text.as_ptr() as usize) as u32;
    Span { start, end: start + part.len() as u32 }
}
