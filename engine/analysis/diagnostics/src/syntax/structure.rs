//! Says in plain words what is broken in a stretch that the grammar rejected.

use super::letters;
use gyrfalcon_bsl::tokens::{Block, Class, Token, class_of, tokens};

/// A place where code does not parse, and why.
pub struct Break {
    /// In bytes.
    pub offset: usize,
    /// Whether the cause is a character that looks like another.
    pub is_lookalike: bool,
    /// In whole sentences.
    pub message: String,
}

#[derive(Clone, Copy)]
struct Opened<'t> {
    block: Block,
    token: Token<'t>,
    /// The `Если`, `ИначеЕсли`, `Для` or `Пока` that still lacks its `Тогда` or `Цикл`.
    head: Option<Token<'t>>,
    is_divided: bool,
}

/// The brackets and blocks that are open after some tokens.
#[derive(Default)]
pub struct Nesting<'t> {
    text: &'t str,
    blocks: Vec<Opened<'t>>,
    brackets: Vec<Token<'t>>,
    previous: Option<Token<'t>>,
    /// Blocks that took a closing word indented less than themselves, which may well be another's.
    outdented: Vec<Opened<'t>>,
    /// Closing words that are indented more than the block they closed.
    indented: Vec<Token<'t>>,
}

fn broken(token: Token, message: String) -> Result<(), Break> {
    Err(Break { offset: token.offset, is_lookalike: false, message })
}

/// The first mistake in `text[from..]`, if it is of a kind that we can name.
pub(super) fn explain(text: &str, from: usize) -> Option<Break> {
    let code = || tokens(text, from).filter(|token| token.class != Class::Comment);
    let mut nesting = Nesting { text, ..Nesting::default() };
    code()
        .find_map(lookalike)
        .or_else(|| code().try_for_each(|token| nesting.take(token)).and_then(|()| nesting.end()).err())
}

fn lookalike(token: Token) -> Option<Break> {
    let message = match token.class {
        Class::Foreign => {
            let c = token.text.chars().next()?;
            format!("`{c}` (U+{:04X}) only looks like `{}`. Type the plain character.", c as u32, letters::plain(c)?)
        }
        Class::Operand if !token.text.starts_with('"') => {
            let meant =
                letters::in_one_alphabet(token.text).into_iter().find(|word| class_of(word) != Class::Operand)?;
            letters::explain(token.text, &meant)
        }
        _ => return None,
    };
    Some(Break { offset: token.offset, is_lookalike: true, message })
}

impl<'t> Nesting<'t> {
    /// What closes everything that is open at the end of a text. Mistakes before it are passed over.
    pub fn closers(text: &'t str, from: usize) -> String {
        let mut nesting = Nesting { text, ..Nesting::default() };
        for token in tokens(text, from).filter(|token| token.class != Class::Comment) {
            nesting.previous = None;
            if nesting.take(token).is_err() {
                nesting.brackets.clear();
            }
        }
        let mut closers: String =
            nesting.brackets.iter().rev().map(|open| if open.text == "(" { ')' } else { ']' }).collect();
        for open in nesting.blocks.iter().rev() {
            let [_, middle, last] = open.block.words("");
            let lacks_middle = open.head.is_some() || open.block == Block::Try && !open.is_divided;
            closers.extend(["\n", if lacks_middle { middle } else { "" }, " ", last]);
        }
        closers
    }

    fn take(&mut self, token: Token<'t>) -> Result<(), Break> {
        let is_inner =
            matches!(token.class, Class::Operand | Class::Joint | Class::Operator | Class::Open | Class::Close);
        match token.class {
            Class::Unclosed if token.text.starts_with('"') => {
                return broken(
                    token,
                    "The string is not closed. End it with `\"`, or begin its next line with `|`.".into(),
                );
            }
            Class::Unclosed => return broken(token, "The date is not closed with `'`.".into()),
            Class::Foreign => {
                return broken(token, format!("`{}` cannot stand outside a string or a comment.", token.text));
            }
            _ if !is_inner => self.end_expression(token)?,
            _ => {}
        }
        self.follow(token)?;
        self.previous = Some(token);
        match token.class {
            Class::Open => self.brackets.push(token),
            Class::Close => match self.brackets.pop() {
                Some(open) if (open.text == "(") == (token.text == ")") => {}
                Some(open) => {
                    return broken(token, format!("`{}` does not match the `{}` before it.", token.text, open.text));
                }
                None => return broken(token, format!("A stray `{}`: no bracket is open here.", token.text)),
            },
            Class::Opens(block) => {
                let head = matches!(block, Block::If | Block::Loop).then_some(token);
                self.blocks.push(Opened { block, token, head, is_divided: false });
            }
            Class::Begins(block) => {
                match self.blocks.last_mut().filter(|open| open.block == block && open.head.is_some()) {
                    Some(open) => open.head = None,
                    None => {
                        return broken(
                            token,
                            format!("`{}` has no `{}` before it.", token.text, block.words(token.text)[0]),
                        );
                    }
                }
            }
            Class::ElsIf => self.divide(Block::If, token)?,
            Class::Divides(block) => self.divide(block, token)?,
            Class::Closes(block) => {
                let open = self.innermost(block, token)?;
                if block == Block::Try && !open.is_divided {
                    return broken(
                        open.token,
                        format!("`{}` has no `{}`.", open.token.text, block.words(open.token.text)[1]),
                    );
                }
                self.blocks.pop();
            }
            _ => {}
        }
        Ok(())
    }

    /// A token that cannot be inside an expression has come.
    fn end_expression(&self, token: Token) -> Result<(), Break> {
        if let Some(&open) = self.brackets.last() {
            return broken(open, format!("The bracket `{}` is not closed.", open.text));
        }
        match self.blocks.last() {
            Some(open) if token.class != Class::Begins(open.block) => self.headless(),
            _ => Ok(()),
        }
    }

    fn headless(&self) -> Result<(), Break> {
        match self.blocks.last().and_then(|open| Some((open.block, open.head?))) {
            Some((block, head)) => {
                broken(head, format!("`{}` has no `{}` after its condition.", head.text, block.words(head.text)[1]))
            }
            None => Ok(()),
        }
    }

    /// Whether a token may follow the one before it.
    fn follow(&self, token: Token) -> Result<(), Break> {
        let Some(previous) = self.previous else { return Ok(()) };
        let is_below = self.text[previous.offset + previous.text.len()..token.offset].contains('\n');
        let end = Token { offset: previous.offset + previous.text.len(), ..previous };
        let has_value = matches!(
            previous.class,
            Class::Operand | Class::Close | Class::Closes(Block::If | Block::Loop | Block::Try)
        );
        let begins = matches!(
            token.class,
            Class::Operand | Class::Statement | Class::Opens(Block::If | Block::Loop | Block::Try)
        );
        let are_strings = previous.text.ends_with('"') && token.text.starts_with('"');
        if has_value && begins && !are_strings && !self.ends_header(previous) {
            return match self.brackets.last() {
                Some(&open) if is_below => {
                    broken(open, format!("The bracket `{}` is not closed, or a comma is missing inside it.", open.text))
                }
                _ if is_below => {
                    self.headless().and_then(|()| broken(end, format!("A `;` is missing after `{}`.", shown(previous))))
                }
                _ => broken(
                    token,
                    format!(
                        "An operator, a comma or a `;` is missing between `{}` and `{}`.",
                        shown(previous),
                        shown(token)
                    ),
                ),
            };
        }
        let has_operand = matches!(token.class, Class::Operand | Class::Joint | Class::Open)
            || matches!((previous.text, token.text), (_, "-" | "+") | (",", "," | ")") | ("<", "=" | ">") | (">", "="));
        if previous.class == Class::Operator && !has_operand {
            let wanted = if previous.text == "." { "name" } else { "value" };
            return broken(previous, format!("A {wanted} is missing after `{}`.", previous.text));
        }
        Ok(())
    }

    /// Whether a token is the bracket that ends a method's parameters.
    fn ends_header(&self, token: Token) -> bool {
        let method = self.blocks.last().filter(|open| matches!(open.block, Block::Procedure | Block::Function));
        let first_close = |open: &Opened| tokens(self.text, open.token.offset).find(|each| each.class == Class::Close);
        token.class == Class::Close && method.and_then(first_close).is_some_and(|close| close.offset == token.offset)
    }

    fn divide(&mut self, block: Block, token: Token<'t>) -> Result<(), Break> {
        if self.innermost(block, token)?.is_divided {
            self.suspect(block)?;
            return broken(token, format!("`{}` cannot come after the last branch of its block.", token.text));
        }
        if let Some(open) = self.blocks.last_mut() {
            (open.head, open.is_divided) =
                if token.class == Class::ElsIf { (Some(token), false) } else { (None, true) };
        }
        Ok(())
    }

    /// The block that a middle or closing word belongs to, which must be the innermost.
    fn innermost(&mut self, block: Block, token: Token<'t>) -> Result<Opened<'t>, Break> {
        let last = self.blocks.last().copied();
        if let Some(open) = last.filter(|open| open.block == block) {
            match self.indent(token).cmp(&self.indent(open.token)) {
                std::cmp::Ordering::Less => self.outdented.push(open),
                std::cmp::Ordering::Greater => self.indented.push(token),
                std::cmp::Ordering::Equal => {}
            }
            return Ok(open);
        }
        if let Some(open) = last {
            let is_outer =
                self.indent(token) < self.indent(open.token) || matches!(block, Block::Procedure | Block::Function);
            if is_outer || self.indent(token) == self.indent(open.token) && self.blocks.len() > 1 {
                self.unclosed(open)?;
            }
        }
        let stray = self.indented.iter().copied().find(|other| other.class == token.class).unwrap_or(token);
        let message = format!("`{}` has no `{}` before it.", stray.text, block.words(stray.text)[0]);
        Err(Break { offset: stray.offset, is_lookalike: false, message })
    }

    /// Blames a block that seems to have taken another's closing word.
    fn suspect(&self, block: Block) -> Result<(), Break> {
        self.outdented.iter().find(|open| open.block == block).map_or(Ok(()), |&open| not_closed(open))
    }

    fn unclosed(&self, open: Opened) -> Result<(), Break> {
        // A misplaced word spoils every closing word after it, so the run that reaches the end tells more than an earlier slip.
        let inside = self
            .outdented
            .iter()
            .rev()
            .filter(|other| other.block == open.block && other.token.offset > open.token.offset);
        not_closed(*inside.max_by_key(|other| self.indent(other.token)).unwrap_or(&open))
    }

    fn end(&self) -> Result<(), Break> {
        let Some(last) = self.previous else { return Ok(()) };
        let end = Token { class: Class::Semicolon, text: "", offset: last.offset + last.text.len() };
        self.follow(end)?;
        self.end_expression(end)?;
        self.blocks.last().map_or(Ok(()), |&open| self.unclosed(open))
    }

    /// The width of the blanks that a token's line begins with.
    fn indent(&self, token: Token) -> usize {
        let before = &self.text.as_bytes()[token.offset.saturating_sub(1024)..token.offset];
        let line = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        line.iter()
            .take_while(|byte| byte.is_ascii_whitespace())
            .fold(0, |width, &byte| if byte == b'\t' { width / 4 * 4 + 4 } else { width + 1 })
    }
}

fn not_closed(open: Opened) -> Result<(), Break> {
    broken(open.token, format!("`{}` is not closed with `{}`.", open.token.text, open.block.words(open.token.text)[2]))
}

fn shown(token: Token) -> String {
    token.text.lines().next().unwrap_or_default().chars().take(40).collect()
}
