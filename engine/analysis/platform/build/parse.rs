//! The syntax of a data file.

use std::fmt;

use crate::records::MemberKind;

#[derive(Clone, Copy)]
pub struct Place<'t> {
    path: &'t str,
    line: usize,
}

impl Place<'_> {
    pub fn error(self, cause: impl fmt::Display) -> String {
        format!("{}:{}: {cause}", self.path, self.line)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum BlockKind {
    Type,
    Enumeration,
    /// Members that several types share. It is no type itself.
    Part,
}

/// Each is one or more spellings with `/` between them.
#[derive(Clone, Copy)]
pub struct Names<'t> {
    pub russian: &'t str,
    pub english: &'t str,
}

impl<'t> Names<'t> {
    pub fn spellings(self) -> impl Iterator<Item = &'t str> {
        self.russian.split('/').chain(self.english.split('/'))
    }

    pub fn usual_english(self) -> &'t str {
        self.english.split('/').next().unwrap_or_default()
    }
}

pub struct Block<'t> {
    pub place: Place<'t>,
    pub kind: BlockKind,
    pub names: Names<'t>,
    pub marks: Vec<&'t str>,
    /// The blocks whose members it has too.
    pub likes: Vec<&'t str>,
    pub element: Option<&'t str>,
    pub indexed: Option<&'t str>,
    pub members: Vec<Member<'t>>,
}

#[derive(Clone)]
pub struct Member<'t> {
    pub place: Place<'t>,
    pub kind: MemberKind,
    pub names: Names<'t>,
    /// What stands in each pair of brackets.
    pub variants: Vec<&'t str>,
    pub types: Option<&'t str>,
    pub marks: Vec<&'t str>,
}

const TYPE_MARKS: [&str; 5] = ["closed", "fields", "exports", "client", "server"];
const MEMBER_MARKS: [&str; 3] = ["client", "server", "loose"];

pub fn blocks<'t>(path: &'t str, text: &'t str) -> Result<Vec<Block<'t>>, String> {
    let mut blocks = Vec::new();
    for (at, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
        let place = Place { path, line: at + 1 };
        let line = line.split('#').next().unwrap_or_default().trim_end();
        if line.is_empty() {
            continue;
        }
        let outcome = match blocks.last_mut() {
            Some(block) if line.starts_with(char::is_whitespace) => add_line(block, place, line.trim_start()),
            _ => heading(place, line).map(|block| blocks.push(block)),
        };
        outcome.map_err(|cause| place.error(cause))?;
    }
    Ok(blocks)
}

fn heading<'t>(place: Place<'t>, line: &'t str) -> Result<Block<'t>, String> {
    let (line, marks) = split_marks(line);
    if let Some(mark) = marks.iter().find(|mark| !TYPE_MARKS.contains(mark) && !mark.starts_with("of ")) {
        return Err(format!("a type has no mark `{mark}`"));
    }
    let (kind, rest) = match line.split_once(' ') {
        Some(("type", rest)) => (BlockKind::Type, rest),
        Some(("enum", rest)) => (BlockKind::Enumeration, rest),
        Some(("part", rest)) => (BlockKind::Part, rest),
        _ => return Err("a line with no indent starts with `type`, `enum` or `part`".to_owned()),
    };
    let names = names(rest)?;
    Ok(Block { place, kind, names, marks, likes: Vec::new(), element: None, indexed: None, members: Vec::new() })
}

fn add_line<'t>(block: &mut Block<'t>, place: Place<'t>, line: &'t str) -> Result<(), String> {
    match line.split_once(' ') {
        Some(("like", rest)) => block.likes.extend(rest.split(',').map(str::trim)),
        Some(("each", rest)) => block.element = Some(rest),
        Some(("at", rest)) => block.indexed = Some(rest),
        _ => return add_members(block, place, line),
    }
    Ok(())
}

fn add_members<'t>(block: &mut Block<'t>, place: Place<'t>, line: &'t str) -> Result<(), String> {
    let (line, marks) = split_marks(line);
    if let Some(mark) = marks.iter().find(|mark| !MEMBER_MARKS.contains(mark)) {
        return Err(format!("a member has no mark `{mark}`"));
    }
    let (head, mut rest) = line.split_at(line.find(['(', ':']).unwrap_or(line.len()));
    let mut variants = Vec::new();
    while let Some(inside) = rest.strip_prefix('(') {
        let (variant, after) = inside.split_once(')').ok_or("a bracket is not closed")?;
        variants.push(variant);
        rest = after.strip_prefix(" or ").unwrap_or(after);
    }
    let types = rest.strip_prefix(':').map(str::trim);
    if types.is_none() && !rest.is_empty() {
        return Err(format!("expected `: Type` in place of `{rest}`"));
    }
    let (kind, head) = match head.strip_prefix("event ") {
        Some(head) => (MemberKind::Event, head),
        None if head == "new" => (MemberKind::Constructor, head),
        None if variants.is_empty() => (MemberKind::Property, head),
        None => (MemberKind::Method, head),
    };
    for written in head.split(',') {
        let names = if kind == MemberKind::Constructor { block.names } else { names(written)? };
        if block.members.iter().any(|other| other.kind == kind && other.names.russian == names.russian) {
            return Err(format!("{} is listed twice", names.russian));
        }
        block.members.push(Member { place, kind, names, variants: variants.clone(), types, marks: marks.clone() });
    }
    Ok(())
}

/// Takes `[server, loose]` off the end of a line.
fn split_marks(line: &str) -> (&str, Vec<&str>) {
    match line.strip_suffix(']').and_then(|line| line.rsplit_once('[')) {
        Some((line, marks)) => (line.trim_end(), marks.split(',').map(str::trim).collect()),
        None => (line, Vec::new()),
    }
}

fn names(text: &str) -> Result<Names<'_>, String> {
    let names = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [both] => Names { russian: both, english: both },
        [russian, english] => Names { russian, english },
        _ => return Err(format!("expected a Russian and an English name in place of `{text}`")),
    };
    match names.spellings().find(|name| !is_name(name)) {
        Some(name) => Err(format!("`{name}` is not a name")),
        None => Ok(names),
    }
}

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}
