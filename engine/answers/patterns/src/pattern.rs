//! A pattern: BSL with holes. It is rewritten as plain BSL, parsed, and kept as a tree of parts.

use gyrfalcon_bsl::tokens::{Block, Class, Token, tokens};
use gyrfalcon_bsl::{Keyword, Kind, Problem, is_name_char, parse};
use gyrfalcon_store::{Error, Result};
use gyrfalcon_text::equal;

use crate::terms::{TermId, Terms};

const LONGEST_PATTERN: usize = 2000;
/// Letters that Russian lost long ago. A hole becomes a name of such a letter and the hole's number.
const HOLE: char = 'Ѿ';
const STATEMENT_HOLE: char = 'Ѽ';

pub(crate) enum Part {
    /// `$X`, or `$$$X` if it `is_many`. `capture` is a position in [`Pattern::names`].
    Hole {
        capture: Option<usize>,
        is_many: bool,
        is_member: bool,
    },
    /// Any one of the spellings.
    Leaf(Kind, Vec<String>),
    Branch(Kind, Vec<Part>),
}

pub(crate) struct Pattern {
    /// One expression or statement, or several statements in a row.
    pub parts: Vec<Part>,
    /// The names of its holes, without the `$`.
    pub names: Vec<String>,
    /// Where its last `$$$` stands, in words.
    pub last_run: Option<String>,
}

/// A token of the pattern as it was written. A hole is one.
struct Word<'t> {
    token: Token<'t>,
    is_hole: bool,
}

impl Part {
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Hole { .. } => None,
            Self::Leaf(kind, _) | Self::Branch(kind, _) => Some(*kind),
        }
    }

    fn is_run(&self) -> bool {
        matches!(self, Self::Hole { is_many: true, .. })
    }

    fn add_words(&self, words: &mut Vec<Vec<String>>) {
        let keyword = match self {
            Self::Leaf(Kind::Name | Kind::Member | Kind::AnnotationName, spellings) => {
                return words.push(spellings.clone());
            }
            Self::Branch(Kind::Try, _) => Some(Keyword::EndTry),
            Self::Branch(Kind::While | Kind::For | Kind::ForEach, _) => Some(Keyword::EndDo),
            Self::Branch(Kind::Raise, _) => Some(Keyword::Raise),
            Self::Branch(Kind::Goto, _) => Some(Keyword::Goto),
            _ => None,
        };
        words.extend(keyword.map(spellings_of));
        if let Self::Branch(_, parts) = self {
            parts.iter().for_each(|part| part.add_words(words));
        }
    }
}

fn spellings_of(keyword: Keyword) -> Vec<String> {
    keyword.spellings().iter().map(|&spelling| spelling.to_owned()).collect()
}

fn refusal(cause: &str) -> Error {
    Error::refused(format!("match_code(): {cause}"))
}

fn place(written: &str, offset: usize) -> String {
    let (before, after) = written.split_at_checked(offset).unwrap_or((written, ""));
    let shown: String = after.chars().take_while(|&c| c != '\n').take(24).collect();
    if shown.is_empty() {
        return "at its end".to_owned();
    }
    format!("at character {}, `{shown}`", before.chars().count() + 1)
}

impl Pattern {
    pub fn new(written: &str) -> Result<Self> {
        if written.chars().count() > LONGEST_PATTERN {
            return Err(refusal(&format!("the pattern is over the limit of {LONGEST_PATTERN} characters. Shorten it")));
        }
        let written = &written.replace("\r\n", "\n");
        let words = words(written)?;
        let (code, starts) = as_code(&words);
        let last_run = words.iter().rfind(|word| word.is_hole && word.token.text.starts_with("$$$"));
        let last_run = last_run.map(|word| place(written, word.token.offset));
        let mut pattern = Self { parts: Vec::new(), names: Vec::new(), last_run };

        let mut farthest = 0;
        for lead in ["", "_ = "] {
            let code = format!("{lead}{code}");
            let syntax = parse(&code);
            if let Some(error) = syntax.errors.first() {
                if error.problem == Problem::TooDeep {
                    return Err(refusal("the pattern is nested too deeply. Put a hole for its inner part"));
                }
                farthest = farthest.max((error.offset as usize).saturating_sub(lead.len()));
                continue;
            }
            let terms = Terms::new(syntax.root(&code), &code);
            let statements = terms.children(terms.count() - 1);
            let mut parts: Vec<_> = statements.iter().map(|&id| pattern.part(&terms, id, &words)).collect();
            if !lead.is_empty() {
                let Some(value) = assigned_value(parts) else { continue };
                parts = vec![value];
            }
            // Statements match anywhere in a block, so a run at either end says nothing.
            while parts.pop_if(|part| part.is_run()).is_some() {}
            pattern.parts = parts.into_iter().skip_while(Part::is_run).collect();
            if pattern.parts.iter().all(|part| part.kind().is_none()) {
                return Err(refusal("the pattern has no code but holes. Write one such as `$Q.Выполнить()`"));
            }
            return Ok(pattern);
        }
        let at =
            starts.partition_point(|&start| start <= farthest).checked_sub(1).filter(|_| farthest + 1 < code.len());
        let place = place(written, at.map_or(written.len(), |at| words[at].token.offset));
        Err(refusal(&format!(
            "the pattern is not BSL {place}. Write an expression, or whole statements with their closing words; \
             `$X` stands for one piece and `$$$` for any number"
        )))
    }

    /// The words that a module must have for a match, each with its spellings.
    pub fn words(&self) -> Vec<Vec<String>> {
        let mut words = Vec::new();
        self.parts.iter().for_each(|part| part.add_words(&mut words));
        words
    }

    fn part(&mut self, terms: &Terms, id: TermId, words: &[Word]) -> Part {
        let kind = terms.get(id).kind;
        let text = terms.text(id);
        let hole = |mark: char, name: TermId| {
            let word = words.get(terms.text(name).strip_prefix(mark)?.parse::<usize>().ok()?)?;
            word.is_hole.then_some(word.token.text)
        };
        let hole = match (kind, terms.children(id)) {
            (Kind::Name | Kind::Member | Kind::AnnotationName, _) => hole(HOLE, id),
            (Kind::Parameter, &[name]) => hole(HOLE, name),
            (Kind::Chain, &[name, _]) => hole(STATEMENT_HOLE, name),
            _ => None,
        };
        if let Some(hole) = hole {
            let capture = self.capture(hole.trim_start_matches('$'));
            return Part::Hole { capture, is_many: hole.starts_with("$$$"), is_member: kind == Kind::Member };
        }
        if kind.is_leaf() {
            return Part::Leaf(kind, Keyword::of(text).map_or_else(|| vec![text.to_owned()], spellings_of));
        }
        Part::Branch(kind, terms.children(id).iter().map(|&child| self.part(terms, child, words)).collect())
    }

    fn capture(&mut self, name: &str) -> Option<usize> {
        if name.is_empty() || name == "_" {
            return None;
        }
        let known = self.names.iter().position(|other| equal(other, name));
        known.or_else(|| {
            self.names.push(name.to_owned());
            Some(self.names.len() - 1)
        })
    }
}

/// The value of `_ = value`. Brackets round it are dropped: they are how `($A = $B)` is told from an assignment.
fn assigned_value(statements: Vec<Part>) -> Option<Part> {
    let Ok([Part::Branch(Kind::Assignment, mut sides)]) = <[Part; 1]>::try_from(statements) else { return None };
    match sides.pop()? {
        Part::Branch(Kind::Group, mut inner) => inner.pop(),
        value => Some(value),
    }
}

fn words(written: &str) -> Result<Vec<Word<'_>>> {
    let mut words = Vec::<Word>::new();
    for token in tokens(written, 0).filter(|token| token.class != Class::Comment) {
        let is_joined = token.text == "$" || token.text.chars().all(is_name_char);
        match words.last_mut() {
            Some(Word { token: last, is_hole: true })
                if is_joined && last.text.ends_with('$') && last.offset + last.text.len() == token.offset =>
            {
                last.text = &written[last.offset..token.offset + token.text.len()];
            }
            _ if token.text == "$" => {
                words.push(Word { token: Token { class: Class::Operand, ..token }, is_hole: true })
            }
            _ => words.push(Word { token, is_hole: false }),
        }
    }
    let is_wrong = |word: &&Word| {
        let text = word.token.text;
        let marks = text.len() - text.trim_start_matches('$').len();
        matches!(word.token.class, Class::Foreign | Class::Unclosed) || text == "$" || !matches!(marks, 0 | 1 | 3)
    };
    match words.iter().find(is_wrong) {
        Some(word) => Err(refusal(&format!(
            "the pattern is not BSL {}. A hole is `$X`, `$_`, `$$$` or `$$$X`, and a string needs both quotes",
            place(written, word.token.offset)
        ))),
        None => Ok(words),
    }
}

/// Plain BSL with a name for each hole, and where each word starts in it.
fn as_code(words: &[Word]) -> (String, Vec<usize>) {
    let mut code = String::new();
    let mut starts = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| words[before].token);
        if before.is_some_and(|before| before.offset + before.text.len() < word.token.offset) {
            code.push(' ');
        }
        starts.push(code.len());
        if !word.is_hole {
            code.push_str(word.token.text);
        } else if is_statement(before, words.get(at + 1).map(|after| after.token)) {
            code.push_str(&format!(";{STATEMENT_HOLE}{at}();"));
        } else {
            code.push_str(&format!("{HOLE}{at}"));
        }
    }
    (code, starts)
}

/// Whether a hole between two tokens stands for statements.
fn is_statement(before: Option<Token>, after: Option<Token>) -> bool {
    let may_begin = before.is_none_or(|before| match before.class {
        Class::Operand | Class::Close | Class::Semicolon | Class::Opens(Block::Try) => true,
        Class::Divides(_) | Class::Begins(_) | Class::Closes(_) => true,
        _ => Keyword::of(before.text) == Some(Keyword::Export),
    });
    may_begin && after.is_none_or(|after| !matches!(after.class, Class::Operator | Class::Open | Class::Close))
}
