//! `match_code`: the places where code has the shape of a pattern.

use gyrfalcon_search::modules_with_words;
use gyrfalcon_store::{Error, Held, Result, RowStream, Snapshot, outputs, table_function};
use serde_json::Value;

use crate::matcher::find;
use crate::pattern::Pattern;
use crate::stored::{Module, Positions, rows_of};
use crate::terms::Terms;

table_function! {
    /// The code that has the shape of a pattern, in the order of paths and lines. Case, layout, comments and the
    /// language of keywords do not count.
    #[name = "match_code"]
    #[example = "SELECT rel_path, line FROM match_code('$Q.Выполнить()') WHERE loop_depth > 0"]
    pub struct MatchCode -> CodeMatch {
        /// An expression or statements in BSL, with `$X` for one piece and `$$$` for any number.
        pattern: String,
        /// Only this module, the modules of this object, or paths that have this text.
        module: Option<String>,
        ..used
    }
}

outputs! {
    /// A piece of code that matches.
    pub struct CodeMatch {
        /// The file.
        rel_path: String,
        /// Its first line.
        line: u32,
        /// The column where it starts, from 1.
        col: usize,
        /// Its last line.
        end_line: u32,
        /// The full name of the method that it is in; NULL outside one.
        method: Option<String> as caseless,
        /// The code as written.
        text: String,
        /// The number of loops around it in its method.
        loop_depth: u32,
        /// 1 if it stands between a `Попытка` and its `Исключение`.
        in_try: bool,
        /// A JSON object with the code of each named hole: `json_extract(captures, '$.Q')`.
        captures: String,
        /// The top-level object that its module belongs to.
        object: Option<String> as caseless,
        /// The root that it is in.
        root: String as caseless,
    }
}

impl MatchCode {
    /// Searches as the rows are read.
    pub fn run(self, snapshot: &Snapshot) -> Result<RowStream<'_, CodeMatch>> {
        let pattern = Pattern::new(&self.pattern)?;
        let rows = modules_with_words(snapshot, Self::FUNCTION, self.module.as_deref(), &pattern.words())?;
        let needs_code = self.used.has(CodeMatch::text) || self.used.has(CodeMatch::captures);
        rows_of(snapshot, rows, move |module| matches(&pattern, module, needs_code))
    }
}

fn matches(pattern: &Pattern, module: &Module, needs_code: bool) -> Result<Vec<CodeMatch>> {
    let terms = Terms::new(module.syntax.root(module.text), module.text);
    let found = find(pattern, &terms).map_err(|_| {
        let advice = pattern.last_run.as_ref().map_or_else(
            || "Write less of it with holes".to_owned(),
            |place| format!("Put more code around the `$$$` {place}, or use fewer of them"),
        );
        Error::refused(format!("match_code(): the pattern has too many ways to match in {}. {advice}", module.rel_path))
    })?;
    if found.is_empty() {
        return Ok(Vec::new());
    }
    // Matches may lie inside each other, so their texts can be far longer than the module.
    let code_bytes = found.iter().filter(|_| needs_code).map(|each| each.span.of(module.text).len()).sum();
    let _held = Held::bytes(code_bytes)?;
    let source = if needs_code { module.text } else { "" };
    let mut positions = Positions::new(module.text);
    let rows = found.into_iter().map(|each| {
        let (line, col) = positions.of(each.span.start);
        let surroundings = terms.get(each.term).surroundings;
        let captures = pattern.names.iter().zip(&each.captures).map(|(name, span)| (name.as_str(), span.of(source)));
        CodeMatch {
            rel_path: module.rel_path.clone(),
            line,
            col,
            end_line: positions.lines.line(each.span.end),
            method: module.method_at(each.span.start),
            text: each.span.of(source).to_owned(),
            loop_depth: surroundings.loop_depth.into(),
            in_try: surroundings.in_try,
            captures: captures.collect::<Value>().to_string(),
            object: module.object.clone(),
            root: module.root.clone(),
        }
    });
    Ok(rows.collect())
}
