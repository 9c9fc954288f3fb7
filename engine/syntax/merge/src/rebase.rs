//! Carries the insertions and deletions of an `&ИзменениеИКонтроль` method over to a new text of its base.

use gyrfalcon_bsl::{Directive, Method, Outline, original_hash, parse};
use gyrfalcon_text::fold;

use crate::lines::{Versions, merge_text};
use crate::split::whole_lines;

/// An extension's module after one of its methods was rebased.
#[derive(Debug)]
pub struct Rebased {
    /// The whole module. It has git's marks if there is a conflict.
    pub module: String,
    /// The three bodies, if the base changed where the extension did.
    pub conflict: Option<Versions<String>>,
}

/// Gives the method `interceptor` of an extension's module the body and parameters that `target` has in `base`.
///
/// `None` if it already has them, or if either module lacks its method.
pub fn rebase_interceptor(extension: &str, interceptor: &str, base: &str, target: &str) -> Option<Rebased> {
    let extension_syntax = parse(extension);
    let base_syntax = parse(base);
    let own = method_named(Outline::new(&extension_syntax, extension), interceptor)?;
    let theirs = method_named(Outline::new(&base_syntax, base), target)?;
    let wanted_hash = Some(theirs.body_hash(&base_syntax, base));
    let own_parts = Parts::of(&own, extension)?;
    let their_parts = Parts::of(&theirs, base)?;

    let has_same_parameters = fold(&parameter_list(&own)) == fold(&parameter_list(&theirs));
    if has_same_parameters && original_hash(own.span().of(extension)) == wanted_hash {
        return None;
    }
    let header = match own_parts.before.rfind(own.name).filter(|_| !has_same_parameters) {
        Some(at) => format!("{}{}{}\n", &own_parts.before[..at], own.name, parameter_list(&theirs)),
        None => own_parts.before.to_owned(),
    };

    let (copied, deleted) = original_and_deleted_lines(own_parts.body);
    let bodies = Versions { old: copied.as_str(), new: their_parts.body, ours: own_parts.body };
    let owned = bodies.map(|body| (*body).to_owned());
    // The platform accepts the method only if its original text is the base's. And a line that the base changed inside
    // a deleted block would be thrown away unseen.
    let is_sound = |body: &str| {
        let method = format!("{}{body}{}", &header[own_parts.start..], own_parts.closing);
        original_hash(&method) == wanted_hash && original_and_deleted_lines(body).1 == deleted
    };
    let (body, conflict) = match merge_text(bodies) {
        Ok(body) if is_sound(&body) => (body, None),
        Ok(_) => (owned.marked(), Some(owned)),
        Err(marked) => (marked, Some(owned)),
    };
    Some(Rebased { module: [&header, &body, own_parts.closing, own_parts.after].concat(), conflict })
}

fn method_named<'a>(outline: Outline<'a>, name: &str) -> Option<Method<'a>> {
    let name = fold(name);
    outline.methods.into_iter().find(|method| fold(method.name) == name)
}

/// The parameters in brackets, without `Экспорт`.
fn parameter_list(method: &Method) -> String {
    let mut text = method.parameters_text();
    text.truncate(text.rfind(')').map_or(0, |at| at + 1));
    text
}

/// A module, cut at the lines round one method's body.
struct Parts<'t> {
    /// Up to the end of the method's header.
    before: &'t str,
    /// Where the method begins in `before`.
    start: usize,
    body: &'t str,
    /// The line of the closing keyword.
    closing: &'t str,
    after: &'t str,
}

impl<'t> Parts<'t> {
    /// `None` if the method is written on one line.
    fn of(method: &Method, text: &'t str) -> Option<Self> {
        let span = method.span();
        let header = whole_lines(text, span.start as usize..method.header.span().end as usize);
        let closing = whole_lines(text, span.end as usize..span.end as usize);
        Some(Self {
            before: &text[..header.end],
            start: header.start,
            body: text.get(header.end..closing.start)?,
            after: &text[closing.end..],
            closing: &text[closing],
        })
    }
}

/// The body as it was copied from the base, and those of its lines that are marked as deleted.
fn original_and_deleted_lines(body: &str) -> (String, String) {
    let mut original = String::new();
    let mut deleted = String::new();
    let mut block = None;
    for line in body.split_inclusive('\n') {
        match Directive::parse(line) {
            opening @ Some(Directive::Insert | Directive::Delete) => block = opening,
            Some(Directive::EndInsert | Directive::EndDelete) => block = None,
            _ if block == Some(Directive::Insert) => {}
            _ => {
                original.push_str(line);
                if block.is_some() {
                    deleted.push_str(line);
                }
            }
        }
    }
    (original, deleted)
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXTENSION: &str = "&ИзменениеИКонтроль(\"Полить\")\nПроцедура Р_Полить(Ряд)\nА = 1;\nБ = 2;\n\
        #Удаление\nВ = 3;\nГ = 4;\nД = 5;\n#КонецУдаления\n#Вставка\nВ = 30;\n#КонецВставки\nЕ = 6;\nКонецПроцедуры\n";
    const BASE: &str = "Процедура Полить(Ряд) Экспорт\nА = 1;\nБ = 2;\nВ = 3;\nГ = 4;\nД = 5;\nЕ = 6;\nКонецПроцедуры";

    fn rebase(from: &str, to: &str) -> Option<Rebased> {
        rebase_interceptor(EXTENSION, "Р_Полить", &BASE.replace(from, to), "полить")
    }

    #[test]
    fn a_current_copy_is_left_alone() {
        assert!(rebase("А = 1;", "А = 1; // так").is_none());
    }

    #[test]
    fn new_lines_and_parameters_of_the_base_are_taken() {
        for (from, to) in [("А = 1;", "А = 10;"), ("(Ряд)", "(Ряд, Литры = 5)")] {
            let rebased = rebase(from, to).unwrap();
            assert_eq!((rebased.module, rebased.conflict), (EXTENSION.replace(from, to), None));
        }
    }

    #[test]
    fn a_change_of_a_deleted_line_is_a_conflict() {
        for line in ["В = 3;", "Г = 4;"] {
            let rebased = rebase(line, "Я = 0;").unwrap();
            assert!(rebased.conflict.is_some() && rebased.module.contains("<<<<<<< ours"), "{line}");
        }
    }
}
