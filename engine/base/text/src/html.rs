//! The words of an HTML page. Help is written in editors that leave tags open, so nothing here can fail.

use html5gum::{State, Token, Tokenizer};

/// Elements whose content a reader does not see.
const UNSHOWN: &[&str] = &["script", "style", "title", "svg", "noscript", "template", "xml"];
/// Elements that begin and end a line.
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
const SOFT_HYPHEN: char = '\u{ad}';

/// A page without its markup.
pub struct Plain {
    /// The text of the first `h1`.
    pub heading: Option<String>,
    /// One line for each paragraph.
    pub text: String,
}

/// The text that a reader sees in a page, or in a piece of one. `<Значение>` is text, since a tag's name is ASCII.
pub fn to_plain(html: &str) -> Plain {
    let mut out = Output::default();
    let mut heading = None;
    let mut heading_start = None;
    let mut is_unshown = false;
    let mut tokens = Tokenizer::new(html);
    while let Some(Ok(token)) = tokens.next() {
        match token {
            Token::String(text) if !is_unshown => out.push_text(&String::from_utf8_lossy(&text)),
            Token::StartTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name);
                if UNSHOWN.contains(&&*name) && !tag.self_closing {
                    // Everything up to the element's own end tag now comes as text.
                    tokens.set_state(State::RawText);
                    is_unshown = true;
                } else if name == "h1" {
                    heading_start = Some(out.text.len());
                }
                out.separate(&name);
            }
            Token::EndTag(tag) => {
                let name = String::from_utf8_lossy(&tag.name);
                is_unshown = false;
                if name == "h1" && heading.is_none() {
                    let text = heading_start.take().map(|start| out.text[start..].trim().replace('\n', " "));
                    heading = text.filter(|text| !text.is_empty());
                }
                out.separate(&name);
            }
            _ => {}
        }
    }
    Plain { heading, text: out.text }
}

#[derive(Default)]
struct Output {
    text: String,
    /// The space or line end that goes before the next character.
    gap: Option<char>,
}

impl Output {
    /// Keeps the words on either side of a tag apart, if the tag does so on the screen.
    fn separate(&mut self, tag: &str) {
        if BLOCKS.contains(&tag) {
            self.gap = Some('\n');
        } else if matches!(tag, "td" | "th") {
            self.push_text(" ");
        }
    }

    fn push_text(&mut self, text: &str) {
        for c in text.chars().filter(|&c| c != SOFT_HYPHEN) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_gives_what_a_reader_sees() {
        let page = to_plain(
            "<TITLE>нет</TITLE><script>if (a<b) '<!--'</script><style/><h1>За&shy;каз<br>клиента</h1>\
             <p title='a>b'>Ф(<Значение>)&nbsp;&amp; &НаКлиенте<tr><td>1<td>2<!-- нет --><p class=",
        );
        assert_eq!(page.heading.as_deref(), Some("Заказ клиента"));
        assert_eq!(page.text, "Заказ\nклиента\nФ(<Значение>) & &НаКлиенте\n1 2");
    }
}
