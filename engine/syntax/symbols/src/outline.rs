//! Captures as symbols: nested, named, and joined to the comments and attributes above them.

use gyrfalcon_text::Lines;

use crate::captures::{Captures, Definition, Span, Spans};
use crate::limits::MAX_SYMBOL_DEPTH;
use crate::{Refusal, Symbol};

const LONGEST_SIGNATURE: usize = 300;
const LONGEST_NAME: usize = 200;
/// A function right inside one of these is a method.
const TYPES: [&str; 4] = ["class", "impl", "trait", "interface"];

pub(crate) fn symbols(captures: Captures, text: &str) -> Result<Vec<Symbol>, Refusal> {
    let file = File { text, lines: Lines::new(text), captures };
    let mut symbols: Vec<Symbol> = Vec::new();
    for definition in &file.captures.definitions {
        let mut outward = std::iter::successors(symbols.len().checked_sub(1), |&at| symbols[at].parent);
        let parent =
            outward.find(|&at| symbols[at].kind != "import" && symbols[at].span.end as usize >= definition.span.end);
        let mut symbol = Symbol { parent, ..file.symbol(definition) };
        if let Some(parent) = parent.map(|at| &symbols[at]) {
            symbol.depth = parent.depth + 1;
            symbol.full_name = format!("{}.{}", parent.full_name, symbol.name);
            if symbol.kind == "function" && TYPES.contains(&parent.kind.as_str()) {
                symbol.kind = "method".into();
            }
        }
        if symbol.depth > MAX_SYMBOL_DEPTH {
            return Err(Refusal::Deep);
        }
        symbols.push(symbol);
    }
    Ok(symbols)
}

struct File<'a> {
    text: &'a str,
    lines: Lines,
    captures: Captures<'a>,
}

impl File<'_> {
    fn symbol(&self, definition: &Definition) -> Symbol {
        let Definition { kind, span, name, body_start } = definition;
        let Captures { modifiers, attributes, docstrings, .. } = &self.captures;
        let first = self.extend_back(span.start, &[modifiers]);
        let start = self.extend_back(first, &[attributes, modifiers]);
        let header = self.skip_attributes(first).min(*body_start);
        let doc = docstrings.get(body_start).map(|&end| *body_start..end).or_else(|| self.comments_above(start));
        let name = one_line(own_name(kind, self.slice(name.clone())), LONGEST_NAME);
        Symbol {
            kind: (*kind).to_owned(),
            full_name: name.clone(),
            name,
            parent: None,
            depth: 0,
            signature: self.signature(header..*body_start),
            line: self.lines.line(header as u32),
            end_line: self.lines.line(span.end as u32),
            doc: doc.map(|doc| doc.start as u32..doc.end as u32),
            span: start as u32..span.end as u32,
        }
    }

    fn slice(&self, span: Span) -> &str {
        self.text.get(span).unwrap_or_default()
    }

    /// The span that ends right before an offset, with at most one line break between.
    fn just_before(&self, offset: usize, spans: &Spans) -> Option<Span> {
        let (&start, &end) = spans.range(..offset).next_back()?;
        let gap = self.text.get(end..offset)?;
        (gap.trim_start().is_empty() && gap.matches('\n').count() <= 1).then_some(start..end)
    }

    fn extend_back(&self, offset: usize, kinds: &[&Spans]) -> usize {
        let step = |&at: &usize| kinds.iter().find_map(|spans| self.just_before(at, spans)).map(|span| span.start);
        std::iter::successors(Some(offset), step).last().unwrap_or(offset)
    }

    /// Some grammars put a definition's decorators inside it.
    fn skip_attributes(&self, offset: usize) -> usize {
        let after = |end: usize| self.text.len() - self.slice(end..self.text.len()).trim_start().len();
        let step = |at: &usize| self.captures.attributes.get(at).map(|&end| after(end)).filter(|next| next > at);
        std::iter::successors(Some(offset), step).last().unwrap_or(offset)
    }

    /// A comment that follows code on its line is about that code.
    fn comments_above(&self, offset: usize) -> Option<Span> {
        let line_start = |at: usize| self.lines.range(self.lines.line(at as u32)).start;
        let is_alone = |comment: &Span| self.slice(line_start(comment.start)..comment.start).trim_start().is_empty();
        let above = |at| self.just_before(at, &self.captures.comments).filter(is_alone);
        let last = above(offset)?;
        let first = std::iter::successors(Some(last.clone()), |comment| above(comment.start)).last()?;
        Some(first.start..last.end)
    }

    fn signature(&self, span: Span) -> String {
        let mut written = String::new();
        let mut at = span.start;
        for (&start, &end) in self.captures.comments.range(span.clone()) {
            written.push_str(self.slice(at..start));
            at = end;
        }
        written.push_str(self.slice(at..span.end));
        one_line(written.trim_end().trim_end_matches("=>").trim_end_matches([':', ';', '=', ',']), LONGEST_SIGNATURE)
    }
}

/// `impl Trait for &a::Table<T>` is listed as `Table`, so that its methods are `Table.name`.
fn own_name<'t>(kind: &str, written: &'t str) -> &'t str {
    let bare = written.split('<').next().and_then(|path| path.rsplit([' ', '&', ':']).next()).unwrap_or_default();
    let is_word = !bare.is_empty() && bare.chars().all(|c| c.is_alphanumeric() || c == '_');
    if kind == "impl" && is_word { bare } else { written.trim_matches(['"', '\'']) }
}

fn one_line(text: &str, longest: usize) -> String {
    let line = text.split_whitespace().take(longest).collect::<Vec<_>>().join(" ");
    let line = line.replace("( ", "(").replace(", )", ")").replace(" )", ")");
    line.char_indices().nth(longest).map_or_else(|| line.clone(), |(at, _)| format!("{}…", &line[..at]))
}
