//! The languages, one a line.

use std::sync::OnceLock;

use tree_sitter::{Parser, Query, Tree};
use tree_sitter_language::LanguageFn;

use crate::Refusal;

pub struct Language {
    pub name: &'static str,
    grammar: LanguageFn,
    query_text: &'static str,
    /// Compiling a query takes longer than reading most files, so it waits for the first file that needs it.
    query: OnceLock<Result<Query, String>>,
}

macro_rules! languages {
    ($($name:literal, $grammar:expr, [$($query:literal),+];)+) => {
        #[cfg(feature = "grammars")]
        static LANGUAGES: [Language; [$($name),+].len()] = [$(Language {
            name: $name,
            grammar: $grammar,
            query_text: concat!($(include_str!(concat!("../queries/", $query, ".scm"))),+),
            query: OnceLock::new(),
        }),+];
        #[cfg(not(feature = "grammars"))]
        static LANGUAGES: [Language; 0] = [];
    };
}

languages! {
    "python", tree_sitter_python::LANGUAGE, ["python"];
    "javascript", tree_sitter_javascript::LANGUAGE, ["ecmascript", "javascript"];
    "typescript", tree_sitter_typescript::LANGUAGE_TYPESCRIPT, ["ecmascript", "typescript"];
    "tsx", tree_sitter_typescript::LANGUAGE_TSX, ["ecmascript", "typescript"];
    "rust", tree_sitter_rust::LANGUAGE, ["rust"];
}

impl Language {
    /// The language that a path's extension stands for.
    pub fn of_path(path: &str) -> Option<&'static Self> {
        let name = gyrfalcon_text::language_of(path)?;
        LANGUAGES.iter().find(|language| language.name == name)
    }

    pub(crate) fn parse(&self, text: &str) -> Result<(Tree, &Query), Refusal> {
        gyrfalcon_grammar_runtime::prepare_runtime();
        let grammar = self.grammar.into();
        let mut parser = Parser::new();
        let query = self.query.get_or_init(|| Query::new(&grammar, self.query_text).map_err(|cause| cause.to_string()));
        let query = query.as_ref().map_err(|cause| Refusal::Grammar(cause.clone()))?;
        parser.set_language(&grammar).map_err(|cause| Refusal::Grammar(cause.to_string()))?;
        Ok((parser.parse(text, None).ok_or_else(|| Refusal::Grammar("the parser gave no tree".into()))?, query))
    }
}
