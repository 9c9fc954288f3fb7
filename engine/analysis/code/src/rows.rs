//! The rows that a module's outline gives: methods, parameters, regions and syntax errors.

use gyrfalcon_bsl::{Kind, Method, Problem, Region, Span, SyntaxError};
use gyrfalcon_diagnostics::syntax::{Break, explain};
use gyrfalcon_link::Linker;
use gyrfalcon_link::code::ReturnType;
use gyrfalcon_schema::{Api, Issue, MethodType, methods, parameters, regions};
use gyrfalcon_text::{Lines, equal, starts_with};

use crate::environments::{Environments, side_of};
use crate::platform::Word;
use crate::scope::Scope;
use crate::source::Source;
use crate::types::Type;

const PUBLIC_REGIONS: [&str; 2] = ["ПрограммныйИнтерфейс", "Public"];
const DEPRECATED_REGIONS: [&str; 3] = ["Устаревш", "Obsolete", "Deprecated"];
const DIRECTIVE_STEMS: [&str; 4] = ["НаКлиенте", "НаСервере", "AtClient", "AtServer"];

/// What a region and those around it say of the methods in it.
#[derive(Clone, Copy, Default)]
struct Standing {
    is_public: bool,
    is_deprecated: bool,
}

impl Standing {
    fn of_regions(regions: &[Region]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::with_capacity(regions.len());
        for Region { name, parent, .. } in regions {
            let outer = parent.map(|at| all[at]).unwrap_or_default();
            all.push(Self {
                is_public: outer.is_public || PUBLIC_REGIONS.iter().any(|public| equal(name, public)),
                is_deprecated: outer.is_deprecated || DEPRECATED_REGIONS.iter().any(|stem| starts_with(name, stem)),
            });
        }
        all
    }
}

/// What is measured once for all the headers that share a body.
#[derive(Clone, Copy)]
struct Body {
    span: Span,
    hash: u64,
    complexity: u32,
}

impl Body {
    fn of(method: &Method, source: &Source) -> Self {
        Self {
            span: method.node.span(),
            hash: method.body_hash(source.syntax, source.text),
            complexity: method.complexity(),
        }
    }
}

pub(crate) fn write_methods(scope: &Scope, lines: &Lines, module_id: u32, types: &[Vec<Type>], linker: &mut Linker) {
    let source = scope.source;
    let standings = Standing::of_regions(&source.outline.regions);
    let mut last_body = None;
    for ((method, &id), types) in source.outline.methods.iter().zip(scope.method_ids).zip(types) {
        let body =
            last_body.filter(|body: &Body| body.span == method.node.span()).unwrap_or_else(|| Body::of(method, source));
        last_body = Some(body);
        let standing = method.region.map(|at| standings[at]).unwrap_or_default();
        write_method(scope, lines, (method, body, standing), (module_id, id), linker);
        for (parameter, position) in method.parameters.iter().zip(1..) {
            let name = parameter.name;
            let by_value = parameter.by_value;
            let default_value = parameter.default;
            let described = types.get(position as usize - 1).and_then(|value| scope.describe(value));
            let type_text = described.as_deref();
            linker.push(parameters::Row { method_id: id, position, name, by_value, default_value, type_text });
        }
    }
}

pub(crate) fn write_regions_and_errors(source: &Source, lines: &Lines, module_id: u32, linker: &mut Linker) {
    for region in &source.outline.regions {
        linker.push(regions::Row {
            module_id,
            name: region.name,
            parent: region.parent.map(|at| source.outline.regions[at].name),
            line: lines.line(region.span.start),
            end_line: lines.line(region.span.end.saturating_sub(1)),
        });
    }
    let errors = &source.syntax.errors;
    let has_conflict = !errors.is_empty() && (source.text.starts_with("<<<<<<<") || source.text.contains("\n<<<<<<<"));
    for explained in errors.iter().zip(explain(source.text, source.syntax, &source.outline)) {
        admit_error(source, lines, explained, has_conflict, linker);
    }
}

fn write_method(
    scope: &Scope,
    lines: &Lines,
    (method, body, standing): (&Method, Body, Standing),
    (module_id, id): (u32, u32),
    linker: &mut Linker,
) {
    let source = scope.source;
    let environments = scope
        .places_of(side_of(method))
        .map(|environments| environments & source.conditions.at(method.keyword.span().start));
    let mut annotations = method.annotations.iter().map(|annotation| annotation.name);
    let keywords = method.header.child(Kind::Async).into_iter().chain([method.keyword]);
    let span = method.span();
    let result = method.is_function.then(|| scope.function_result(None, Word::new(method.name), &ReturnType::Unknown));
    linker.push(methods::Row {
        id,
        module_id,
        name: method.name,
        full_name: &format!("{}.{}", source.place.name, method.name),
        r#type: if method.is_function { MethodType::Function } else { MethodType::Procedure },
        is_export: method.is_export,
        is_async: method.is_async,
        directive: annotations.find(|name| DIRECTIVE_STEMS.iter().any(|stem| starts_with(name, stem))),
        line: lines.line(method.keyword.span().start),
        end_line: lines.line(span.end),
        region: method.region.map(|at| source.outline.regions[at].name),
        api: match (method.is_export, standing.is_public) {
            (true, true) => Api::Public,
            (true, false) => Api::Internal,
            (false, _) => Api::Private,
        },
        is_deprecated: standing.is_deprecated || method.is_deprecated(source.text),
        body_hash: body.hash,
        complexity: body.complexity,
        on_client: environments.map(Environments::on_client),
        on_server: environments.map(Environments::on_server),
        param_count: method.parameters.len() as u32,
        required_count: method.required_count(),
        returns_text: result.and_then(|result| scope.describe(&result)).as_deref(),
        keyword: &keywords.map(|word| word.text()).collect::<Vec<_>>().join(" "),
        after_name: &method.parameters_text(),
        doc_start: method.doc.unwrap_or(span).start,
        doc_len: method.doc.map(|doc| doc.end - doc.start),
        body_start: span.start,
        body_len: span.end.saturating_sub(span.start),
    });
}

fn admit_error(
    source: &Source,
    lines: &Lines,
    (error, cause): (&SyntaxError, Break),
    has_conflict: bool,
    linker: &mut Linker,
) {
    let methods = &source.outline.methods;
    let above = methods[..methods.partition_point(|method| method.node.span().start <= error.offset)].last();
    let method = above.filter(|method| error.offset <= method.node.span().end);
    let subject =
        method.map_or_else(|| source.place.name.clone(), |method| format!("{}.{}", source.place.name, method.name));
    let (issue, offset, detail) = match error.problem {
        _ if has_conflict => {
            (Issue::ParseError, error.offset, "The file has merge-conflict marks (`<<<<<<<`). Finish the merge.")
        }
        Problem::TooDeep => (Issue::TooDeep, error.offset, cause.message.as_str()),
        _ => (Issue::ParseError, cause.offset as u32, cause.message.as_str()),
    };
    linker.admit(issue, Some(lines.line(offset)), Some(&subject), &format!("{detail} Calls here may be missing."));
}
