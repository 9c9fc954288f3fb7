//! Faults to plant in a module. Their places are found in the text alone, with no help from the resolver.

use std::collections::HashMap;

/// The common modules, each with one of its methods that is not exported.
pub type Modules = HashMap<String, Option<String>>;

/// Larger modules would only make the run longer.
const LONGEST_MODULE: usize = 150 << 10;

pub struct Seed {
    pub name: &'static str,
    /// The kind of finding that it must give.
    pub kind: &'static str,
    edit: fn(&Place) -> Option<Edit>,
}

struct Place<'a> {
    lines: &'a [&'a str],
    at: usize,
    /// The line without its indent.
    code: &'a str,
    modules: &'a Modules,
}

/// The new text of the line, and the index of the line that is then at fault.
type Edit = (String, usize);

const fn seed(name: &'static str, kind: &'static str, edit: fn(&Place) -> Option<Edit>) -> Seed {
    Seed { name, kind, edit }
}

pub static SEEDS: &[Seed] = &[
    seed("`КонецЕсли` removed", "syntax", |place| {
        let indent =
            place.lines[place.at].strip_suffix("КонецЕсли;").or(place.lines[place.at].strip_suffix("EndIf;"))?;
        let opens = |line: &&str| line.strip_prefix(indent).is_some_and(is_if);
        let opener = place.lines[..place.at].iter().rposition(opens).filter(|_| indent.trim().is_empty())?;
        Some((String::new(), opener))
    }),
    seed("`Тогда` removed", "syntax", |place| {
        let line = place.lines[place.at];
        let head = line.strip_suffix(" Тогда").or(line.strip_suffix(" Then")).filter(|_| is_if(place.code))?;
        Some((head.to_owned(), place.at))
    }),
    seed("Stray bracket", "syntax", |place| {
        let head = place.lines[place.at].strip_suffix(");").filter(|_| place.is_plain())?;
        Some((format!("{head}));"), place.at))
    }),
    seed("Look-alike letter", "lookalike", |place| {
        let line = place.lines[place.at];
        let edited = line.replacen("Если", "Ecли", 1).replacen("Return", "Rеturn", 1);
        (is_if(place.code) && !line.is_ascii() || place.code.starts_with("Return ")).then_some((edited, place.at))
    }),
    seed("Missing method", "missing_method", |place| place.edit_call(|method, _| Some(format!("{method}X1(")))),
    seed("Unexported method", "not_exported", |place| place.edit_call(|_, private| Some(format!("{}(", private?)))),
    seed("Too many arguments", "argument_count", |place| {
        place.edit_call(|method, _| Some(format!("{method}({}", "0, ".repeat(25))))
    }),
    seed("Missing object", "missing_object", |place| {
        place.misspell(&["Справочники.", "Catalogs.", "Документы.", "Documents."], 0)
    }),
    seed("Missing enum value", "missing_enum_value", |place| place.misspell(&["Перечисления.", "Enums."], 1)),
    seed("Missing predefined item", "missing_predefined_item", |place| {
        place.misspell(&["Справочники.", "Catalogs."], 1)
    }),
    seed("Missing table in a query", "missing_query_table", |place| {
        source_alias(place.code)?;
        let line = place.lines[place.at];
        Some((line.replacen(" КАК ", "X1 КАК ", 1).replacen(" AS ", "X1 AS ", 1), place.at))
    }),
    seed("Missing field in a query", "missing_query_field", |place| {
        let (alias, rest) = place.code.strip_prefix('|')?.trim().split_once('.')?;
        let mut below = place.lines[place.at..].iter().take_while(|line| !line.contains([';', '"']));
        let is_stored = below.any(|line| source_alias(line) == Some(alias));
        let field = name_at(rest);
        let is_selected = [" КАК ", " AS ", ","].iter().any(|next| rest[field.len()..].starts_with(next));
        (is_stored && is_selected)
            .then(|| (place.lines[place.at].replacen(&format!(".{field}"), &format!(".{field}X1"), 1), place.at))
    }),
    seed("Undefined variable", "undefined_variable", |place| {
        let name = place.code.strip_prefix("Возврат ").or(place.code.strip_prefix("Return "))?.strip_suffix(';')?;
        (name_at(name) == name && name.starts_with(char::is_alphabetic))
            .then(|| (place.lines[place.at].replace(';', "X1;"), place.at))
    }),
    seed("Server name on the client", "server_only", |place| {
        let [directive, header] = place.lines[..place.at].last_chunk()?;
        let is_first =
            matches!(directive.trim(), "&НаКлиенте" | "&AtClient") && header.ends_with(')') && place.code.is_empty();
        let names = ["Метаданные.Имя", "Новый Запрос", "ТекущаяДатаСеанса()", "Catalogs", "IsInRole(X1)"];
        is_first.then(|| (format!("X1 = {};", names[place.at % names.len()]), place.at))
    }),
];

impl Seed {
    /// The module with the fault, and the line at fault; `None` if the module has no place for it.
    pub fn plant(&self, text: &str, modules: &Modules) -> Option<(String, usize)> {
        let mut lines: Vec<&str> = text.lines().take_while(|_| text.len() <= LONGEST_MODULE).collect();
        let edit_at =
            |at: usize| Some((at, (self.edit)(&Place { lines: &lines, at, code: lines[at].trim(), modules })?));
        let start = text.len() % lines.len().max(1);
        let (at, (line, at_fault)) = (start..lines.len()).chain(0..start).find_map(edit_at)?;
        lines[at] = &line;
        Some((lines.join("\n"), at_fault + 1))
    }
}

impl Place<'_> {
    /// Whether the line has no string and no comment.
    fn is_plain(&self) -> bool {
        !self.code.contains(['"', '|']) && !self.code.contains("//")
    }

    /// Edits the name and the bracket of a statement that calls a common module.
    fn edit_call(&self, edit: fn(&str, Option<&str>) -> Option<String>) -> Option<Edit> {
        let (module, rest) = self.code.split_once(" = ").map_or(self.code, |(_, value)| value).split_once('.')?;
        let (method, private) = (name_at(rest), self.modules.get(module).filter(|_| self.is_plain())?);
        let edited = format!("{module}.{}", edit(method, private.as_deref())?);
        let call = format!("{module}.{method}(");
        self.code.contains(&call).then(|| (self.lines[self.at].replacen(&call, &edited, 1), self.at))
    }

    /// Misspells the name that stands so many names after a collection, unless it is called.
    fn misspell(&self, collections: &[&str], skipped: usize) -> Option<Edit> {
        let line = Some(self.lines[self.at]).filter(|_| self.is_plain())?;
        let (_, mut rest) = collections.iter().find_map(|collection| line.split_once(&format!(" {collection}")))?;
        for _ in 0..skipped {
            rest = rest[name_at(rest).len()..].strip_prefix('.')?;
        }
        let after = &rest[name_at(rest).len()..];
        (!after.starts_with('(')).then(|| (format!("{}X1{after}", &line[..line.len() - after.len()]), self.at))
    }
}

fn is_if(code: &str) -> bool {
    code.starts_with("Если ") || code.starts_with("If ")
}

fn name_at(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())]
}

/// The alias in a query's line `| Справочник.X КАК Псевдоним`.
fn source_alias(line: &str) -> Option<&str> {
    let kinds = ["Справочник.", "Документ.", "РегистрСведений.", "Catalog.", "Document.", "InformationRegister."];
    let source = line.trim().strip_prefix('|')?.trim();
    let rest = kinds.iter().find_map(|kind| source.strip_prefix(kind))?;
    let after = &rest[name_at(rest).len()..];
    after.strip_prefix(" КАК ").or(after.strip_prefix(" AS ")).map(name_at)
}
