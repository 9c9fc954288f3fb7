//! Code that is correct in each branch of an `#Если`, but not when the branches are read one after another.

use std::borrow::Cow;

use gyrfalcon_text::fold;

use crate::characters::{is_blank, split_name};
use crate::directive::Directive;
use crate::entry::Span;

/// Rewrites a stretch in a copy of the code to read as one, with every offset kept, and gives the directive lines that
/// were written over.
///
/// Each `#Иначе` ends the statement before it. If its branch leaves an `Если` open, as the one before did, the two
/// become `ИначеЕсли`.
pub(crate) fn join(code: &str, span: Span, copy: &mut Cow<str>) -> Vec<Span> {
    let mut lines = Vec::new();
    let mut start = span.start as usize;
    for line in span.of(code).split_inclusive('\n') {
        let own = line.trim_start_matches(is_blank);
        lines.push((start + line.len() - own.len(), own.trim_end_matches('\n')));
        start += line.len();
    }
    let mut directives = Vec::new();
    let mut overwrite = |start: usize, old: &str, new: &str| {
        copy.to_mut().replace_range(start..start + old.len(), &format!("{new}{}", " ".repeat(old.len() - new.len())));
    };
    for (at, &(start, line)) in lines.iter().enumerate() {
        if !matches!(Directive::parse(line), Some(Directive::Else | Directive::ElsIf(_))) {
            continue;
        }
        directives.push(Span { start: start as u32, end: (start + line.len()) as u32 });
        match open_condition(&lines[at + 1..]) {
            Some((keyword_start, keyword)) => {
                overwrite(start, line, "ElsIf");
                overwrite(keyword_start, keyword, "");
            }
            None => overwrite(start, line, ";"),
        }
    }
    directives
}

/// The `Если` that a branch begins with, if the branch does not close it.
fn open_condition<'t>(lines: &[(usize, &'t str)]) -> Option<(usize, &'t str)> {
    let is_code = |(_, line): &&(usize, &str)| !line.is_empty() && !line.starts_with("//");
    let branch = || lines.iter().filter(is_code).take_while(|(_, line)| !line.starts_with('#'));
    let step = |word: &str| match fold(word).as_str() {
        "если" | "if" => 1,
        "конецесли" | "endif" => -1,
        _ => 0,
    };
    let &(start, first) = branch().next()?;
    let keyword = split_name(first).0;
    let depth: i32 = branch().map(|(_, line)| step(split_name(line).0)).sum();
    (step(keyword) == 1 && depth == 1).then_some((start, keyword))
}

#[cfg(test)]
mod tests {
    use crate::{Kind, parse};

    #[test]
    fn each_branch_may_end_or_begin_a_statement() {
        for (first, second, rest) in [
            ("А()", "Б()", ""),
            ("Если А() Тогда", "// иначе\n\tЕсли Б() Тогда", "КонецЕсли;"),
            ("If А() Then", "If Б() Then", "EndIf;"),
        ] {
            let text =
                format!("Процедура П()\n#If Client Then\n{first}\n #Else\n{second}\n#EndIf\n{rest}\nКонецПроцедуры");
            let syntax = parse(&text);
            assert_eq!(syntax.errors, [], "{text}");
            let directives: Vec<_> = syntax.directives.iter().map(|line| line.of(&text).trim()).collect();
            assert_eq!(directives, ["#If Client Then", "#Else", "#EndIf"]);
            assert_eq!(syntax.root(&text).descendants().filter(|node| node.kind() == Kind::Chain).count(), 2);
        }
    }

    #[test]
    fn a_condition_that_one_branch_alone_opens_is_an_error() {
        let text = "Процедура П()\n#Если Клиент Тогда\nА();\n#Иначе\nЕсли Б() Тогда\n#КонецЕсли\nКонецПроцедуры";
        assert_eq!(parse(text).errors.len(), 1);
    }
}
