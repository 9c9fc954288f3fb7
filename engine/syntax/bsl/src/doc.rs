//! The types that comments state, in the form that 1C's standard prescribes.
//!
//! Each line is read once, and a line that does not fit is prose. Nothing here knows which types exist.

use gyrfalcon_text::{equal, starts_with};

use crate::characters::is_name_char;

/// Fields under more stars than this, and elements of elements past it, are left out.
pub const DEEPEST: usize = 4;

const PARAMETERS: [&str; 2] = ["Параметры", "Parameters"];
const RESULT: [&str; 5] =
    ["Возвращаемое значение", "Возвращаемые значения", "Returns", "Return value", "Returned value"];
const OTHER_SECTIONS: [&str; 6] = ["Пример", "Примеры", "Варианты вызова", "Example", "Examples", "Call options"];
const DASHES: [char; 3] = ['-', '–', '—'];

/// What a method's comment says of its parameters and its result.
#[derive(Debug, Default)]
pub struct Documented<'a> {
    /// In the comment's order.
    pub parameters: Vec<Entry<'a>>,
    /// The first list, then the lines that may add alternatives.
    pub result: Vec<TypeList<'a>>,
    /// The method that a comment with no sections points to: `См. Модуль.Метод`.
    pub same_as: Option<&'a str>,
}

/// A parameter or a field.
#[derive(Debug)]
pub struct Entry<'a> {
    /// As written.
    pub name: &'a str,
    /// The first list, then the lines that may add alternatives.
    pub types: Vec<TypeList<'a>>,
}

/// `Массив, ФиксированныйМассив из Структура`, with the fields that are listed below it. Prose gives an empty list.
#[derive(Debug, Default)]
pub struct TypeList<'a> {
    /// As written.
    pub names: Vec<&'a str>,
    /// What follows `см.`.
    pub link: Option<&'a str>,
    /// What follows `из`, or the link after a colon.
    pub elements: Option<Box<TypeList<'a>>>,
    /// The lines that begin with stars.
    pub fields: Vec<Entry<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Description,
    Parameters,
    Result,
    Other,
}

impl<'a> Documented<'a> {
    /// Reads a comment with its slashes. `is_parameter` tells a parameter's line from prose that looks like one.
    pub fn read(comment: &'a str, is_parameter: impl Fn(&str) -> bool) -> Self {
        let mut documented = Self::default();
        let mut section = Section::Description;
        // The number of stars of the last entry, and whether its types end in a comma.
        let mut depth = 0;
        let mut is_unfinished = false;
        for line in comment.lines().map(|line| line.trim_ascii().trim_start_matches('/').trim_ascii_start()) {
            if let Some(next) = section_of(line) {
                (section, depth, is_unfinished) = (next, 0, false);
                documented.same_as = documented.same_as.filter(|_| next == Section::Other);
                continue;
            }
            let parameter = || entry(line).filter(|(name, _)| is_parameter(name));
            let (lists, text) = match section {
                Section::Description => {
                    documented.same_as = documented.same_as.or_else(|| link(line).map(|(path, _)| path));
                    continue;
                }
                Section::Other => continue,
                Section::Result => (&mut documented.result, line),
                Section::Parameters => {
                    let named = parameter();
                    if let Some((name, _)) = named {
                        documented.parameters.push(Entry { name, types: Vec::new() });
                        (depth, is_unfinished) = (0, false);
                    }
                    let Some(last) = documented.parameters.last_mut() else { continue };
                    (&mut last.types, named.map_or(line, |(_, rest)| rest))
                }
            };
            is_unfinished = add_line(lists, text, &mut depth, is_unfinished, section == Section::Result);
        }
        documented
    }
}

/// Adds a line to what is known of a parameter or a result. Says whether its types go on in the next line.
fn add_line<'a>(
    lists: &mut Vec<TypeList<'a>>,
    line: &'a str,
    depth: &mut usize,
    is_unfinished: bool,
    is_result: bool,
) -> bool {
    let mut text = line.trim_start_matches('*');
    let stars = line.len() - text.len();
    if stars > 0 {
        let Some(list) = lists_at(lists, stars - 1).filter(|_| stars <= DEEPEST).and_then(|it| it.last_mut()) else {
            return false;
        };
        let (name, rest) = dotted_name(text.trim_ascii_start());
        list.fields.push(Entry { name, types: Vec::new() });
        text = rest.trim_ascii_start();
        *depth = stars;
    }
    let has_dash = text.starts_with(DASHES);
    let (list, rest) = type_list(text.trim_start_matches(DASHES).trim_ascii_start(), 0);
    let Some(current) = lists_at(lists, *depth).filter(|_| !line.is_empty()) else { return false };
    let is_described = rest.starts_with(DASHES) || rest.starts_with(':');
    let goes_on = rest == ",";
    match current.last_mut() {
        None => current.push(list),
        _ if list.is_empty() => {}
        Some(last) if is_unfinished => {
            last.elements.as_deref_mut().map_or(&mut last.names, |it| &mut it.names).extend(list.names)
        }
        Some(_) if has_dash => current.push(list),
        // A result's alternatives are often listed without a dash.
        Some(_) if is_result && is_described => {
            lists.push(list);
            *depth = 0;
        }
        Some(_) => return false,
    }
    goes_on
}

/// The types of the last entry that has this many stars.
fn lists_at<'l, 'a>(lists: &'l mut Vec<TypeList<'a>>, stars: usize) -> Option<&'l mut Vec<TypeList<'a>>> {
    (0..stars).try_fold(lists, |lists, _| Some(&mut lists.last_mut()?.fields.last_mut()?.types))
}

impl<'a> TypeList<'a> {
    /// The types in the comment that ends a line of code: `// Массив из Строка - prose`, without its slashes.
    pub fn of_remark(remark: &'a str) -> Option<Self> {
        Some(type_list(remark.trim_ascii(), 0).0).filter(|list| !list.is_empty())
    }

    fn is_empty(&self) -> bool {
        self.names.is_empty() && self.link.is_none()
    }
}

fn section_of(line: &str) -> Option<Section> {
    let title = line.strip_suffix(':').filter(|title| title.len() < 48)?.trim_ascii_end();
    let sections =
        [(&PARAMETERS[..], Section::Parameters), (&RESULT, Section::Result), (&OTHER_SECTIONS, Section::Other)];
    sections.into_iter().find(|(titles, _)| titles.iter().any(|each| equal(each, title))).map(|(_, section)| section)
}

/// `Имя - rest`.
fn entry(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = dotted_name(line);
    let rest = rest.trim_ascii_start();
    (!name.is_empty() && rest.starts_with(DASHES)).then_some((name, rest))
}

/// The names and dots that a text begins with, and the rest.
fn dotted_name(text: &str) -> (&str, &str) {
    let end = text.find(|c| !is_name_char(c) && c != '.').unwrap_or(text.len());
    text.split_at(text[..end].trim_end_matches('.').len())
}

fn after_word<'t>(text: &'t str, words: [&str; 2]) -> Option<&'t str> {
    words
        .into_iter()
        .find(|word| starts_with(text, word))
        .and_then(|word| text.get(word.len()..))
        .map(str::trim_ascii_start)
}

/// `см. Модуль.Функция`: the path and the rest.
fn link(text: &str) -> Option<(&str, &str)> {
    let (path, rest) = dotted_name(after_word(text, ["см.", "see "])?);
    let rest = rest.trim_start_matches("()").trim_ascii_start();
    (!path.is_empty() && !rest.starts_with(is_name_char)).then_some((path, rest))
}

/// The types that a text begins with, and the rest.
fn type_list(text: &str, depth: usize) -> (TypeList<'_>, &str) {
    let mut list = TypeList::default();
    let mut rest = text;
    loop {
        if let Some((path, after)) = link(rest) {
            list.link = Some(path);
            return (list, after);
        }
        let (name, after) = dotted_name(rest);
        if name.is_empty() {
            return (TypeList::default(), text);
        }
        list.names.push(name);
        rest = after.trim_ascii_start();
        let elements = after_word(rest, ["из ", "of "]);
        let linked = || rest.strip_prefix(':').map(str::trim_ascii_start).filter(|after| link(after).is_some());
        if let Some(inner) = elements.or_else(linked) {
            let (elements, after) = if depth < DEEPEST { type_list(inner, depth + 1) } else { Default::default() };
            list.elements = Some(Box::new(elements));
            return (list, after);
        }
        match rest.strip_prefix(',').or_else(|| after_word(rest, ["или ", "or "])) {
            Some("") => return (list, rest),
            Some(next) => rest = next.trim_ascii_start(),
            None if rest.starts_with(is_name_char) => return (TypeList::default(), text),
            None => return (list, rest),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(lists: &[TypeList]) -> String {
        let one = |list: &TypeList| {
            let mut text = list.names.join(",");
            text.extend(list.link.map(|link| format!("@{link}")));
            text.extend(list.elements.as_deref().map(|inner| format!("<{}>", shown(std::slice::from_ref(inner)))));
            text.extend(list.fields.iter().map(|field| format!("{{{}:{}}}", field.name, shown(&field.types))));
            text
        };
        lists.iter().map(one).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn parameters_fields_links_and_prose() {
        let comment = "// Text.\n// Параметры:\n//  А - Строка, Число - prose\n//    - Дата - more\n\
            //  Б - Массив из Структура:\n//   * В - см. М.Ф\n//   * Г - Структура - prose:\n//    ** Д - Булево\n\
            //  Е - just some words\n//  Ж - Строка,\n//      Число\n//  Other - Число\n\
            // Returns:\n//  ValueTableRow: See M.F\n//  Undefined - if none\n// Пример:\n//  - Число";
        let read = Documented::read(comment, |name| name != "Other");
        let parameters: Vec<_> = read.parameters.iter().map(|it| format!("{}={}", it.name, shown(&it.types))).collect();
        assert_eq!(
            parameters,
            ["А=Строка,Число|Дата", "Б=Массив<Структура>{В:@М.Ф}{Г:Структура{Д:Булево}}", "Е=", "Ж=Строка,Число"]
        );
        assert_eq!(shown(&read.result), "ValueTableRow<@M.F>|Undefined");
        assert_eq!(Documented::read("// См. М.Ф.", |_| true).same_as, Some("М.Ф"));
        assert!(TypeList::of_remark("Конец текущего месяца.").is_none());
    }
}
