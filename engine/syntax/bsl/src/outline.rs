//! The methods and regions of a module.

use std::borrow::Cow;

use gyrfalcon_text::{fold, fold_into};
use xxhash_rust::xxh3::xxh3_64;

use crate::characters::is_blank;
use crate::directive::Directive;
use crate::entry::{Kind, Span};
use crate::literal::string_value;
use crate::tree::{Node, Syntax};

/// What a module declares.
pub struct Outline<'a> {
    /// One for each header, in order.
    pub methods: Vec<Method<'a>>,
    /// In the order of their first lines.
    pub regions: Vec<Region<'a>>,
}

/// A procedure or function.
pub struct Method<'a> {
    /// As written.
    pub name: &'a str,
    /// `Процедура` or `Функция`, as written.
    pub keyword: Node<'a>,
    /// False for a procedure.
    pub is_function: bool,
    /// Whether it has `Экспорт`.
    pub is_export: bool,
    /// Whether it has `Асинх`.
    pub is_async: bool,
    /// The `&` lines above it, in order.
    pub annotations: Vec<Annotation<'a>>,
    /// In order.
    pub parameters: Vec<Parameter<'a>>,
    /// Its [`Kind::Header`] node.
    pub header: Node<'a>,
    /// The whole method. Headers in the branches of an `#Если` may share one.
    pub node: Node<'a>,
    /// The comment lines right above the header.
    pub doc: Option<Span>,
    /// The innermost region around the header, as an index into [`Outline::regions`].
    pub region: Option<usize>,
}

/// `&НаСервере` or `&После("X")`.
pub struct Annotation<'a> {
    /// Without the `&`.
    pub name: &'a str,
    /// The value of its first string argument.
    pub argument: Option<Cow<'a, str>>,
    /// Where it stands in the module.
    pub span: Span,
}

/// A parameter of a method.
pub struct Parameter<'a> {
    /// As written.
    pub name: &'a str,
    /// Whether it has `Знач`.
    pub by_value: bool,
    /// The default as written.
    pub default: Option<&'a str>,
    /// Its [`Kind::Parameter`] node.
    pub node: Node<'a>,
}

/// The lines from `#Область` to its `#КонецОбласти`, or to the end of the module if there is none.
pub struct Region<'a> {
    /// As written.
    pub name: &'a str,
    /// Its lines, both directives included.
    pub span: Span,
    /// The region around it, as an index into [`Outline::regions`].
    pub parent: Option<usize>,
}

impl<'a> Outline<'a> {
    /// Each body once, with the place of its method. Of headers that share a body under `#Если`, that is the first.
    pub fn bodies(&self) -> impl Iterator<Item = (usize, &Method<'a>)> {
        let mut last_body = None;
        let is_first = move |(_, method): &(usize, &Method<'a>)| {
            let body = method.node.span();
            last_body.replace(body) != Some(body)
        };
        self.methods.iter().enumerate().filter(is_first)
    }

    /// Lists the methods and regions of a tree. `text` is what the tree was parsed from.
    pub fn new(syntax: &'a Syntax, text: &'a str) -> Self {
        let regions = regions(syntax, text);
        let mut methods = Vec::new();
        for node in syntax.root(text).children().filter(|node| node.kind() == Kind::Method) {
            for header in node.children().filter(|child| child.kind() == Kind::Header) {
                methods.extend(Method::new(node, header, syntax, text, &regions));
            }
        }
        Self { methods, regions }
    }
}

fn regions<'a>(syntax: &Syntax, text: &'a str) -> Vec<Region<'a>> {
    let mut regions = Vec::<Region>::new();
    let mut open = None;
    for line in &syntax.directives {
        match (Directive::parse(line.of(text)), open) {
            (Some(Directive::Region(name)), parent) => {
                open = Some(regions.len());
                regions.push(Region { name, span: Span { start: line.start, end: text.len() as u32 }, parent });
            }
            (Some(Directive::EndRegion), Some(at)) => {
                regions[at].span.end = line.end;
                open = regions[at].parent;
            }
            _ => {}
        }
    }
    regions
}

impl<'a> Method<'a> {
    fn new(node: Node<'a>, header: Node<'a>, syntax: &Syntax, text: &'a str, regions: &[Region]) -> Option<Self> {
        let keyword = header.children().find(|child| matches!(child.kind(), Kind::Procedure | Kind::Function))?;
        let of_kind = |kind| header.children().filter(move |child| child.kind() == kind);
        let at = keyword.span().start;
        let last_opened = regions.partition_point(|region| region.span.start < at).checked_sub(1);
        let opening = header.child(Kind::Async).unwrap_or(keyword).span().start;
        Some(Self {
            name: header.child(Kind::Name)?.text(),
            keyword,
            is_function: keyword.kind() == Kind::Function,
            is_export: header.child(Kind::Export).is_some(),
            is_async: header.child(Kind::Async).is_some(),
            annotations: of_kind(Kind::Annotation).filter_map(Annotation::new).collect(),
            parameters: of_kind(Kind::Parameter).filter_map(|node| Parameter::new(node, text)).collect(),
            header,
            node,
            doc: comment_above(header.span().start, syntax, text).or_else(|| comment_above(opening, syntax, text)),
            region: std::iter::successors(last_opened, |&r| regions[r].parent).find(|&r| regions[r].span.contains(at)),
        })
    }

    /// From the first annotation to the closing keyword.
    pub fn span(&self) -> Span {
        Span { start: self.header.span().start, end: self.node.span().end }
    }

    /// The declarations and statements of the body.
    pub fn statements(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.node
            .children()
            .filter(|child| !matches!(child.kind(), Kind::Header | Kind::EndProcedure | Kind::EndFunction))
    }

    /// The header after the name, on one line: `(Знач А, Б = 1) Экспорт`.
    pub fn parameters_text(&self) -> String {
        let mut text = String::from("(");
        for (at, parameter) in self.parameters.iter().enumerate() {
            text.extend([if at > 0 { ", " } else { "" }]);
            text.extend(parameter.node.child(Kind::Val).into_iter().flat_map(|val| [val.text(), " "]));
            text.push_str(parameter.name);
            text.extend(parameter.default.into_iter().flat_map(|default| [" = ", default]));
        }
        text.push(')');
        text.extend(self.header.child(Kind::Export).into_iter().flat_map(|export| [" ", export.text()]));
        text
    }

    /// The position of the last parameter that has no default.
    pub fn required_count(&self) -> u32 {
        self.parameters.iter().rposition(|parameter| parameter.default.is_none()).map_or(0, |at| at as u32 + 1)
    }

    /// Cyclomatic complexity: 1, plus each branch, loop, handler, jump, `?()`, `И` and `Или`.
    pub fn complexity(&self) -> u32 {
        use Kind::{ElsIf, Except, For, ForEach, Goto, If, Logical, Ternary, While};
        let forks =
            |node: &Node| matches!(node.kind(), If | ElsIf | While | For | ForEach | Except | Goto | Ternary | Logical);
        1 + self.node.descendants().filter(forks).count() as u32
    }

    /// A hash of the body that comments, layout and the case of names leave unchanged.
    pub fn body_hash(&self, syntax: &Syntax, text: &str) -> u64 {
        let body = Span { start: self.header.span().end, end: self.node.span().end };
        let first = syntax.directives.partition_point(|line| line.start < body.start);
        let mut directives = syntax.directives[first..].iter().peekable();
        // Words are folded in one go; the shape and the strings keep their case.
        let mut bytes = Vec::new();
        let mut words = String::with_capacity(body.end.saturating_sub(body.start) as usize);
        let end = self.node.children().last().filter(|last| last.kind().is_leaf());
        for node in self.statements().flat_map(|node| std::iter::once(node).chain(node.descendants())).chain(end) {
            while let Some(line) = directives.next_if(|line| line.start < node.span().start) {
                match Directive::parse(line.of(text)) {
                    Some(Directive::If(condition) | Directive::ElsIf(condition)) => {
                        condition.split(is_blank).for_each(|word| fold_into(word, &mut bytes));
                    }
                    Some(Directive::Else) => bytes.extend(b"#else"),
                    Some(Directive::EndIf) => bytes.extend(b"#end"),
                    _ => {}
                }
            }
            bytes.push(node.kind() as u8);
            match node.kind() {
                Kind::String => bytes.extend(xxh3_64(string_value(node.text()).as_bytes()).to_le_bytes()),
                kind if kind.is_leaf() => words.extend([node.text(), " "]),
                _ => bytes.extend((node.descendant_count() as u32).to_le_bytes()),
            }
        }
        fold_into(&words, &mut bytes);
        xxh3_64(&bytes)
    }

    /// Whether a line of the doc comment begins with `Устарела` or `Deprecated`, as 1C's standard prescribes.
    pub fn is_deprecated(&self, text: &str) -> bool {
        let first_word = |line: &str| fold(crate::characters::split_name(line.trim_start().trim_start_matches('/')).0);
        let is_mark =
            |word: String| matches!(word.as_str(), "устарела" | "устарело" | "устарел" | "deprecated" | "obsolete");
        // An indented line describes a parameter, which may be deprecated on its own.
        let mut lines = self.doc.into_iter().flat_map(|doc| doc.of(text).lines());
        lines.next().map(first_word).is_some_and(is_mark)
            || lines.filter(|line| !line.trim_start().starts_with("//  ")).map(first_word).any(is_mark)
    }
}

/// The body hash that a method's text had before its `#Вставка` and `#Удаление`; `None` if that text is broken.
pub fn original_hash(method: &str) -> Option<u64> {
    let mut is_inserted = false;
    let is_original = |line: &&str| {
        let directive = Directive::parse(line);
        is_inserted = directive == Some(Directive::Insert) || is_inserted && directive != Some(Directive::EndInsert);
        !is_inserted && !matches!(directive, Some(Directive::EndInsert | Directive::Delete | Directive::EndDelete))
    };
    let text: String = method.split_inclusive('\n').filter(is_original).collect();
    let syntax = crate::parse(&text);
    let outline = Outline::new(&syntax, &text);
    outline.methods.first().filter(|_| syntax.errors.is_empty()).map(|method| method.body_hash(&syntax, &text))
}

/// The run of whole comment lines that ends on the line above the offset.
fn comment_above(offset: u32, syntax: &Syntax, text: &str) -> Option<Span> {
    let mut run = syntax.comments[..syntax.comments.partition_point(|run| run.end <= offset)].last().copied()?;
    let gap = Span { start: run.end + 1, end: offset }.of(text);
    if !gap.chars().all(|c| c != '\n' && is_blank(c)) {
        return None;
    }
    let before = Span { start: 0, end: run.start }.of(text).trim_end_matches([' ', '\t']);
    if !before.is_empty() && !before.ends_with('\n') {
        run.start += run.of(text).find('\n')? as u32 + 1;
    }
    Some(run)
}

impl<'a> Annotation<'a> {
    fn new(node: Node<'a>) -> Option<Self> {
        let argument = node.child(Kind::String).map(|literal| string_value(literal.text()));
        Some(Self { name: node.child(Kind::AnnotationName)?.text(), argument, span: node.span() })
    }
}

impl<'a> Parameter<'a> {
    fn new(node: Node<'a>, text: &'a str) -> Option<Self> {
        let default = node.children().find(|child| !matches!(child.kind(), Kind::Annotation | Kind::Val | Kind::Name));
        Some(Self {
            name: node.child(Kind::Name)?.text(),
            by_value: node.child(Kind::Val).is_some(),
            default: default.map(|first| Span { start: first.span().start, end: node.span().end }.of(text)),
            node,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse;

    fn hash(body: &str) -> u64 {
        let text = format!("Процедура А()\n{body}\nКонецПроцедуры");
        let syntax = parse(&text);
        Outline::new(&syntax, &text).methods[0].body_hash(&syntax, &text)
    }

    #[test]
    fn body_hash_sees_only_code() {
        let plain = hash("Б = В(1, \"г\n|д\");");
        assert_eq!(plain, hash("#Область О\n  б=в ( 1, // е\n\"г\n\t\t|д\" )\n#КонецОбласти"));
        assert_ne!(plain, hash("Б = В(1, \"Г\n|д\");"));
        assert_ne!(plain, hash("#Если Сервер Тогда\nБ = В(1, \"г\n|д\");\n#КонецЕсли"));
    }

    #[test]
    fn header_doc_and_regions() {
        let text = "#Область А\n#Область Б\nХ = 1; // хвост\n// Устарела. См. другую.\n&НаСервере\n\
                    Функция Ф(Знач\n П = - 1, // п\n Р)\nЭкспорт\nКонецФункции\n#КонецОбласти\n#КонецОбласти";
        let syntax = parse(text);
        let outline = Outline::new(&syntax, text);
        let method = &outline.methods[0];
        assert_eq!(method.doc.unwrap().of(text), "// Устарела. См. другую.");
        assert!(method.is_deprecated(text));
        assert_eq!(method.parameters_text(), "(Знач П = - 1, Р) Экспорт");
        let around = std::iter::successors(method.region, |&at| outline.regions[at].parent);
        assert_eq!(around.map(|at| outline.regions[at].name).collect::<Vec<_>>(), ["Б", "А"]);
    }
}
