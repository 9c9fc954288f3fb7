//! The words of an HTML page. Help is written in editors that leave tags open, so nothing here can fail.

const UNSHOWN: &[&str] = &["script", "style", "title", "svg", "noscript", "template", "xml"];
const BLOCKS: &[&str] = &[
    "p",
    "div",
    "br",
    "hr",
    "li",
    "ul",
    "ol",
    "dl",
    "dt",
    "dd",
    "tr",
    "table",
    "pre",
    "blockquote",
    "section",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
];
const LONGEST_ENTITY: usize = 10;

pub(crate) struct Plain {
    /// The text of the first `h1`.
    pub heading: Option<String>,
    /// One line for each paragraph.
    pub text: String,
}

pub(crate) fn to_plain(html: &str) -> Plain {
    let lower = html.to_ascii_lowercase();
    let after = |from: usize, end: &str| lower[from..].find(end).map_or(html.len(), |at| from + at + end.len());
    let (mut out, mut at, mut heading, mut heading_start) = (Output::default(), 0, None, None);
    while let Some(open) = html[at..].find('<').map(|open| at + open) {
        out.push_text(&html[at..open]);
        let tag = &lower[open + 1..];
        let (is_closing, tag) = tag.strip_prefix('/').map_or((false, tag), |tag| (true, tag));
        let name = &tag[..tag.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(tag.len())];
        at = match tag.chars().next() {
            _ if tag.starts_with("!--") => after(open, "-->"),
            Some('!' | '?') => after(open, ">"),
            Some('a'..='z') => tag_end(html, open),
            _ => {
                out.push_text("<");
                at = open + 1;
                continue;
            }
        };
        if UNSHOWN.contains(&name) && !is_closing && !html[..at].ends_with("/>") {
            at = after(after(at, &format!("</{name}")), ">");
        }
        match (name, is_closing) {
            ("h1", false) => heading_start = Some(out.text.len()),
            ("h1", true) if heading.is_none() => {
                let text = heading_start.take().map(|start| out.text[start..].trim().replace('\n', " "));
                heading = text.filter(|text| !text.is_empty());
            }
            ("td" | "th", _) => out.push_text(" "),
            _ => {}
        }
        if BLOCKS.contains(&name) {
            out.gap = Some('\n');
        }
    }
    out.push_text(&html[at..]);
    Plain { heading, text: out.text }
}

/// The offset after a tag's `>`. One in a quoted value does not count.
fn tag_end(html: &str, open: usize) -> usize {
    let (mut quote, mut before) = (None, b'<');
    for (at, byte) in html.bytes().enumerate().skip(open) {
        match (quote, byte) {
            (None, b'>') => return at + 1,
            (None, b'"' | b'\'') if before == b'=' => quote = Some(byte),
            (Some(opening), _) if byte == opening => quote = None,
            _ => {}
        }
        before = byte;
    }
    html.len()
}

#[derive(Default)]
struct Output {
    text: String,
    /// The space or line end that goes before the next character.
    gap: Option<char>,
}

impl Output {
    fn push_text(&mut self, text: &str) {
        let mut pieces = text.split('&');
        self.push_decoded(pieces.next().unwrap_or_default());
        for piece in pieces {
            let name = piece.split_once(';').filter(|(name, _)| name.len() <= LONGEST_ENTITY);
            let decoded =
                name.and_then(|(name, rest)| Some((htmlescape::decode_html(&format!("&{name};")).ok()?, rest)));
            let (entity, rest) = decoded.unwrap_or(("&".to_owned(), piece));
            self.push_decoded(&entity);
            self.push_decoded(rest);
        }
    }

    fn push_decoded(&mut self, text: &str) {
        for c in text.chars().filter(|&c| c != '\u{ad}') {
            if c.is_whitespace() || c.is_control() {
                self.gap.get_or_insert(' ');
            } else {
                let gap = self.gap.take().filter(|_| !self.text.is_empty());
                self.text.extend(gap);
                self.text.push(c);
            }
        }
    }
}
