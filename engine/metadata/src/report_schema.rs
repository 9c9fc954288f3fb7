//! Data composition schemas. Both formats write the same XML.

use gyrfalcon_dump::Kind;
use gyrfalcon_dump::xml::Element;
use gyrfalcon_link::code::Module;
use gyrfalcon_link::{Declaration, Linker};
use gyrfalcon_query::Site;
use gyrfalcon_schema::{EntryKind, Issue, ReferenceKind, dcs_data_sets, dcs_fields, dcs_parameters};
use gyrfalcon_text::equal;
use serde::{Deserialize, Serialize};

use crate::handlers::Handler;
use crate::mentions::{self, Mention};
use crate::texts::{Passage, localised, plain, trimmed};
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
    /// Each `A.B(` in an expression.
    calls: Vec<Handler>,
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

    /// Finds calls of two-part names and the arguments of `ЗНАЧЕНИЕ`, outside strings.
    fn read_expression(&mut self, element: Element) {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
        let mut line = element.line();
        for (at, piece) in element.text().split('"').enumerate() {
            for (bracket, _) in piece.match_indices('(').filter(|_| at % 2 == 0) {
                let name = piece[..bracket].trim_end().rsplit(|c| !is_in_name(c)).next().unwrap_or_default();
                let line = || line + piece[..bracket].matches('\n').count() as u32;
                if name.matches('.').count() == 1 {
                    self.calls.push(Handler::new(EntryKind::ReportSchema, "Expression", name, line()));
                } else if equal(name, "Значение") || equal(name, "Value") {
                    let argument = piece[bracket + 1..].trim_start().split(|c| !is_in_name(c)).next();
                    self.mentions.extend(value(argument.unwrap_or_default(), line()));
                }
            }
            line += piece.matches('\n').count() as u32;
        }
    }
}

fn field(element: Element, kind: FieldKind, data_set: Option<&str>) -> Option<Field> {
    Some(Field {
        kind,
        data_set: data_set.map(str::to_owned),
        data_path: element.child_text("dataPath")?.to_owned(),
        field: element.child_text("field").map(str::to_owned),
        title: localised(element, "title"),
        expression: element.child_text("expression").map(plain),
        line: element.line(),
    })
}

fn parameter(element: Element) -> Option<Parameter> {
    Some(Parameter {
        name: element.child_text("name")?.to_owned(),
        title: localised(element, "title"),
        type_text: element.child("valueType").and_then(|types| Types::read(types).text()),
        expression: element.child("expression").and_then(trimmed).map(plain),
        line: element.line(),
    })
}

pub fn link(facts: &Schema, schema: &str, linker: &mut Linker) {
    let kind = ReferenceKind::ReportSchema;
    for set in &facts.sets {
        let (parent, object_name) = (set.parent.as_deref(), set.object_name.as_deref());
        let word = if set.is_union { "union" } else { object_name.map_or("query", |_| "object") };
        linker.push(dcs_data_sets::Row { schema, name: &set.name, kind: word, parent, object_name, line: set.line });
        if let Some(query) = &set.query {
            gyrfalcon_query::link(
                linker,
                &query.text,
                &Site { owner: schema, method_id: None, loop_depth: 0, kind },
                &query.lines(),
            );
        }
    }
    facts.fields.iter().for_each(|field| link_field(field, schema, linker));
    for Parameter { name, title, type_text, expression, line } in &facts.parameters {
        let [title, type_text, expression] = [title, type_text, expression].map(Option::as_deref);
        linker.push(dcs_parameters::Row { schema, name, title, type_text, expression, line: *line });
    }
    mentions::link_all(&facts.mentions, schema, kind, linker);
    for call in &facts.calls {
        if linker.lookup.first::<Module>(&[call.written.split('.').next().unwrap_or_default()]).is_some() {
            call.link_common(schema, linker);
        }
    }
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
