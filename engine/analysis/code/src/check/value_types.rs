//! `value_types`: what inference makes of each name in a draft.

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_store::{Result, Snapshot, outputs, table_function};
use gyrfalcon_text::Lines;

use super::draft::with_draft;
use crate::infer::{Inference, Inferred};
use crate::scope::Scope;

table_function! {
    /// The type of each parameter, variable, property and call's result in some code. One whose type is not known has
    /// NULL.
    #[name = "value_types"]
    #[example = "SELECT text, type_text FROM value_types('Коды = СтрРазделить(\"1,2\", \",\"); Код = Коды[0];')"]
    pub struct ValueTypes -> ValueType {
        /// BSL code: a draft, or `modules.text`.
        source: String,
        /// The module that the code is for, by name or path. It gives attributes and context.
        module: Option<String>,
    }
}

outputs! {
    /// A name in code, with the type of the value that it gives.
    pub struct ValueType {
        /// From 1.
        line: u32,
        /// In characters, from 1.
        col: usize,
        /// The name as written. For a call, the type is that of its result.
        text: String as caseless,
        /// As in `attribute_types`, with commas between alternatives.
        type_text: Option<String>,
        /// What told the type: platform, metadata, event, comment, flow, method, built or helper.
        origin: Option<&'static str>,
    }
}

impl ValueTypes {
    /// Gives the names in the order of the text.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<ValueType>> {
        with_draft(Self::FUNCTION, snapshot, &self.source, self.module, |scope| Ok(rows(scope)))
    }
}

fn rows<'a>(scope: &'a Scope<'a>) -> Vec<ValueType> {
    let source = scope.source;
    let mut inference = Inference::new(scope);
    let mut named = Vec::new();
    let mut add = |inferred: &Inferred, around: Node<'a>| {
        for parent in std::iter::once(around).chain(around.descendants()) {
            let is_value = !matches!(parent.kind(), Kind::Header | Kind::Annotation | Kind::Variables);
            for name in parent.children().filter(|it| is_value && matches!(it.kind(), Kind::Name | Kind::Member)) {
                let value = inferred.value(if parent.kind() == Kind::New { parent } else { name });
                named.push((name, scope.describe(value), value.origin));
            }
        }
    };
    for (at, method) in source.outline.methods.iter().enumerate() {
        if source.method_at(method.node.span().start) == Some(at) {
            add(&inference.method(at), method.node);
        }
    }
    let statements: Vec<Node> = source.body().collect();
    if let Some(inferred) = inference.body(&statements) {
        statements.iter().for_each(|&statement| add(&inferred, statement));
    }
    named.sort_by_key(|(name, ..)| name.span().start);
    let lines = Lines::new(source.text);
    // Columns are counted on from the name before, so that one long line costs no more than many short ones.
    let (mut counted, mut col) = (0, 1);
    let mut rows = Vec::with_capacity(named.len());
    for (name, described, origin) in named {
        let offset = name.span().start as usize;
        let line = lines.line(name.span().start);
        if lines.range(line).start > counted {
            (counted, col) = (lines.range(line).start, 1);
        }
        col += source.text.get(counted..offset).map_or(0, |between| between.chars().count());
        counted = offset;
        let origin = described.as_ref().map(|_| origin.as_str());
        rows.push(ValueType { line, col, text: name.text().to_owned(), type_text: described.map(Into::into), origin });
    }
    rows
}
