//! The rows that a module's outline gives: methods, parameters, regions and syntax errors.

use gyrfalcon_bsl::{Kind, MAX_DEPTH, Method, Problem, SyntaxError};
use gyrfalcon_link::Linker;
use gyrfalcon_schema::{Api, Issue, MethodType, methods, parameters, regions};
use gyrfalcon_text::{equal, starts_with};

use crate::module::Source;

const PUBLIC_REGIONS: [&str; 2] = ["ПрограммныйИнтерфейс", "Public"];
const DEPRECATED_REGIONS: [&str; 3] = ["Устаревш", "Obsolete", "Deprecated"];
const DIRECTIVE_STEMS: [&str; 4] = ["НаКлиенте", "НаСервере", "AtClient", "AtServer"];

pub(crate) fn write(source: &Source, linker: &mut Linker) {
    for (method, &id) in source.outline.methods.iter().zip(&source.method_ids) {
        write_method(source, method, id, linker);
        for (parameter, position) in method.parameters.iter().zip(1..) {
            let (name, by_value, default_value) = (parameter.name, parameter.by_value, parameter.default);
            linker.push(parameters::Row { method_id: id, position, name, by_value, default_value });
        }
    }
    for region in &source.outline.regions {
        linker.push(regions::Row {
            module_id: source.id,
            name: region.name,
            parent: region.parent.map(|at| source.outline.regions[at].name),
            line: source.lines.line(region.span.start),
            end_line: source.lines.line(region.span.end.saturating_sub(1)),
        });
    }
    source.syntax.errors.iter().for_each(|error| admit_error(source, error, linker));
}

fn write_method(source: &Source, method: &Method, id: u32, linker: &mut Linker) {
    let regions = || source.outline.regions_of(method);
    let is_public = regions().any(|region| PUBLIC_REGIONS.iter().any(|name| equal(region, name)));
    let in_deprecated = regions().any(|region| DEPRECATED_REGIONS.iter().any(|stem| starts_with(region, stem)));
    let mut annotations = method.annotations.iter().map(|annotation| annotation.name);
    let keywords = method.header.child(Kind::Async).into_iter().chain([method.keyword]);
    let span = method.span();
    linker.push(methods::Row {
        id,
        module_id: source.id,
        name: method.name,
        full_name: &format!("{}.{}", source.place.name, method.name),
        r#type: if method.is_function { MethodType::Function } else { MethodType::Procedure },
        is_export: method.is_export,
        is_async: method.is_async,
        directive: annotations.find(|name| DIRECTIVE_STEMS.iter().any(|stem| starts_with(name, stem))),
        line: source.lines.line(method.keyword.span().start),
        end_line: source.lines.line(span.end),
        region: regions().next(),
        api: match (method.is_export, is_public) {
            (true, true) => Api::Public,
            (true, false) => Api::Internal,
            (false, _) => Api::Private,
        },
        is_deprecated: in_deprecated || method.is_deprecated(source.text),
        body_hash: method.body_hash(source.syntax, source.text),
        complexity: method.complexity(),
        on_client: None,
        on_server: None,
        param_count: method.parameters.len() as u32,
        required_count: method.required_count(),
        keyword: &keywords.map(|word| word.text()).collect::<Vec<_>>().join(" "),
        after_name: &method.parameters_text(),
        doc_start: method.doc.unwrap_or(span).start,
        doc_len: method.doc.map(|doc| doc.end - doc.start),
        body_start: span.start,
        body_len: span.end.saturating_sub(span.start),
    });
}

fn admit_error(source: &Source, error: &SyntaxError, linker: &mut Linker) {
    let line = source.lines.line(error.offset);
    let methods = &source.outline.methods;
    let above = methods[..methods.partition_point(|method| method.node.span().start <= error.offset)].last();
    let method = above.filter(|method| error.offset <= method.node.span().end);
    let subject =
        method.map_or_else(|| source.place.name.clone(), |method| format!("{}.{}", source.place.name, method.name));
    let (issue, cause) = match error.problem {
        Problem::Unexpected => {
            let code: String = source.text[source.lines.range(line)].trim().chars().take(80).collect();
            (Issue::ParseError, format!("a syntax error at or after `{code}`"))
        }
        Problem::UnclosedMethod => (Issue::ParseError, "the method has no closing keyword".to_owned()),
        Problem::WrongEnd => (Issue::ParseError, "the closing keyword does not match the opening one".to_owned()),
        Problem::TooDeep => (Issue::TooDeep, format!("code is nested over {MAX_DEPTH} deep")),
    };
    linker.admit(issue, Some(line), Some(&subject), &format!("{cause}; calls here may be missing"));
}
