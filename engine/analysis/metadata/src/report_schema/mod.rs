//! Data composition schemas. Both formats write the same XML.

mod calls;
mod fields;

use gyrfalcon_dump::Kind;
use gyrfalcon_dump::xml::Element;
use gyrfalcon_link::{Declaration, Linker};
use gyrfalcon_query::Site;
use gyrfalcon_schema::{EntryKind, Issue, ReferenceKind, dcs_data_sets, dcs_fields, dcs_parameters};
use gyrfalcon_text::equal;
use serde::{Deserialize, Serialize};

use crate::handlers::Handler;
use crate::mentions::{self, Mention};
use crate::texts::{Passage, localised, plain, trimmed, unprefixed};
use crate::types::Types;

/// A template whose descriptor says that it is a report schema, under its full name.
#[derive(Serialize, Deserialize)]
pub struct SchemaTemplate;

impl Declaration for SchemaTemplate {
    const SPACE: &str = "schema template";
}

#[derive(Default, Serialize, Deserialize)]
pub struct Schema {
    sets: Vec<DataSet>,
    fields: Vec<Field>,
    parameters: Vec<Parameter>,
    mentions: Vec<Mention>,
    /// Each `A.B(` and `B(` in an expression.
    calls: Vec<Handler>,
    /// Each field or path through fields in an expression or in settings.
    paths: Vec<Passage>,
}

#[derive(Serialize, Deserialize)]
struct DataSet {
    name: String,
    parent: Option<String>,
    is_union: bool,
    object_name: Option<String>,
    query: Option<Passage>,
    line: u32,
}

#[derive(Serialize, Deserialize)]
struct Field {
    kind: FieldKind,
    data_set: Option<String>,
    data_path: String,
    field: Option<String>,
    types: Vec<String>,
    title: Option<String>,
    expression: Option<String>,
    line: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum FieldKind {
    OfDataSet,
    Calculated,
    Total,
}

#[derive(Serialize, Deserialize)]
struct Parameter {
    name: String,
    title: Option<String>,
    types: Vec<String>,
    type_text: Option<String>,
    expression: Option<String>,
    line: u32,
}

pub fn read(top: Element) -> Schema {
    let mut schema = Schema::default();
    schema.read_parts(top);
    for element in top.descendants() {
        match element.name() {
            "valueType" => schema.mentions.extend(Types::read(element).mentions()),
            name if name == "expression" || name.ends_with("Expression") => schema.read_expression(element),
            "value" | "right" if element.attribute("type").is_some_and(|name| name.ends_with("DesignTimeValue")) => {
                schema.mentions.extend(value(element.text().trim(), element.line()));
            }
            name if !element.text().trim().is_empty()
                && (name == "field" || element.attribute("type").is_some_and(|kind| unprefixed(&kind) == "Field")) =>
            {
                schema.paths.push(Passage { text: element.text().trim().to_owned(), line: element.line() });
            }
            _ => {}
        }
    }
    schema
}

/// A value as settings write it, in either language: `Перечисление.X.Y`.
pub fn value(text: &str, line: u32) -> Option<Mention> {
    let (kind, rest) = text.split_once('.')?;
    Some(Mention::of(format!("{}.{rest}", Kind::find(kind)?.name), line).optional())
}

impl Schema {
    fn read_parts(&mut self, schema: Element) {
        for part in schema.children() {
            match part.name() {
                "dataSet" => self.read_set(part, None),
                "calculatedField" => self.fields.extend(field(part, FieldKind::Calculated, None)),
                "totalField" => self.fields.extend(field(part, FieldKind::Total, None)),
                "parameter" => self.parameters.extend(parameter(part)),
                "nestedSchema" => part.all("schema").for_each(|nested| self.read_parts(nested)),
                _ => {}
            }
        }
    }

    fn read_set(&mut self, set: Element, parent: Option<&str>) {
        let name = set.child_text("name").unwrap_or_default();
        self.sets.push(DataSet {
            name: name.to_owned(),
            parent: parent.map(str::to_owned),
            is_union: set.attribute("type").is_some_and(|kind| kind.ends_with("Union")),
            object_name: set.child_text("objectName").map(str::to_owned),
            query: set.child("query").and_then(Passage::read),
            line: set.line(),
        });
        self.fields.extend(set.all("field").filter_map(|each| field(each, FieldKind::OfDataSet, Some(name))));
        set.all("item").for_each(|member| self.read_set(member, Some(name)));
    }

    /// Finds calls, the arguments of `ЗНАЧЕНИЕ` and paths, outside strings.
    fn read_expression(&mut self, element: Element) {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
        let mut line = element.line();
        let mut is_in_string = false;
        let mut is_value = false;
        let mut rest = element.text();
        while let Some(first) = rest.chars().next() {
            let length =
                if is_in_name(first) { rest.find(|c| !is_in_name(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
            let is_parameter = element.text()[..element.text().len() - rest.len()].ends_with('&');
            let word;
            (word, rest) = rest.split_at(length);
            line += u32::from(first == '\n');
            is_in_string ^= first == '"';
            if is_in_string || !is_in_name(first) {
                continue;
            }
            match (rest.trim_start().starts_with('('), word.matches('.').count()) {
                (true, 0 | 1) => self.calls.push(Handler::new(EntryKind::ReportSchema, "Expression", word, line)),
                (false, 1..) if is_value => self.mentions.extend(value(word, line)),
                (false, _) if !is_parameter => self.paths.push(Passage { text: word.to_owned(), line }),
                (false, 1..) => self.paths.push(Passage { text: format!("{}.{word}", fields::PARAMETERS[0]), line }),
                _ => {}
            }
            is_value = equal(word, "Значение") || equal(word, "Value");
        }
    }
}

fn field(element: Element, kind: FieldKind, data_set: Option<&str>) -> Option<Field> {
    Some(Field {
        kind,
        data_set: data_set.map(str::to_owned),
        data_path: element.child_text("dataPath")?.to_owned(),
        field: element.child_text("field").map(str::to_owned),
        types: element.child("valueType").map(|types| Types::read(types).names()).unwrap_or_default(),
        title: localised(element, "title"),
        expression: element.child_text("expression").map(plain),
        line: element.line(),
    })
}

fn parameter(element: Element) -> Option<Parameter> {
    Some(Parameter {
        name: element.child_text("name")?.to_owned(),
        title: localised(element, "title"),
        types: element.child("valueType").map(|types| Types::read(types).names()).unwrap_or_default(),
        type_text: element.child("valueType").and_then(|types| Types::read(types).text()),
        expression: element.child("expression").and_then(trimmed).map(plain),
        line: element.line(),
    })
}

pub fn link(facts: &Schema, schema: &str, linker: &mut Linker) {
    let kind = ReferenceKind::ReportSchema;
    let mut columns = Vec::new();
    for set in &facts.sets {
        let parent = set.parent.as_deref();
        let object_name = set.object_name.as_deref();
        let word = if set.is_union { "union" } else { object_name.map_or("query", |_| "object") };
        linker.push(dcs_data_sets::Row { schema, name: &set.name, kind: word, parent, object_name, line: set.line });
        let site = Site { owner: schema, method_id: None, loop_depth: 0, kind };
        let analysis =
            set.query.as_ref().map(|query| gyrfalcon_query::link_in_full(linker, &query.text, &site, &query.lines()));
        columns.push(analysis.unwrap_or_default().columns);
    }
    fields::link(facts, schema, &columns, linker);
    facts.fields.iter().for_each(|field| link_field(field, schema, linker));
    for Parameter { name, title, type_text, expression, line, .. } in &facts.parameters {
        let [title, type_text, expression] = [title, type_text, expression].map(Option::as_deref);
        linker.push(dcs_parameters::Row { schema, name, title, type_text, expression, line: *line });
    }
    mentions::link_all(&facts.mentions, schema, kind, linker);
    calls::link(&facts.calls, schema, linker);
}

fn link_field(field: &Field, schema: &str, linker: &mut Linker) {
    linker.push(dcs_fields::Row {
        schema,
        data_set: field.data_set.as_deref(),
        kind: match field.kind {
            FieldKind::OfDataSet => "field",
            FieldKind::Calculated => "calculated",
            FieldKind::Total => "total",
        },
        data_path: &field.data_path,
        field: field.field.as_deref(),
        title: field.title.as_deref(),
        expression: field.expression.as_deref(),
        line: field.line,
    });
}

/// A template that does not begin as a schema is not read, which is a gap only if it ought to be one.
pub fn link_other(template: &str, linker: &mut Linker) {
    if linker.lookup.first::<SchemaTemplate>(&[template]).is_some_and(|found| found.root == linker.lookup.root()) {
        let detail =
            "the template should be a report schema, but the file is empty, a Git LFS pointer or something else";
        linker.admit(Issue::ParseError, None, Some(template), detail);
    }
}
