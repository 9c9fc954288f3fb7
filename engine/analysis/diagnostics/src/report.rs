//! What rules find.

use gyrfalcon_bsl::Node;

const LONGEST_QUOTE: usize = 60;

/// One thing that is wrong in a module.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    /// Where it is in the module's text, in bytes.
    pub offset: u32,
    /// What it is about, which tells the findings of one method apart.
    pub target: Option<String>,
    /// What is wrong, in whole sentences.
    pub message: String,
}

/// The findings of one rule.
#[derive(Default)]
pub(crate) struct Report {
    pub findings: Vec<Finding>,
}

impl Report {
    pub fn at_offset(&mut self, offset: u32, message: impl Into<String>) {
        self.findings.push(Finding { offset, target: None, message: message.into() });
    }

    pub fn at(&mut self, node: Node, message: impl Into<String>) {
        self.at_offset(node.span().start, message);
    }

    pub fn about(&mut self, node: Node, target: &str, message: impl Into<String>) {
        let target = Some(target.to_owned());
        self.findings.push(Finding { offset: node.span().start, target, message: message.into() });
    }
}

/// A piece of code on one line, short enough for a message.
pub(crate) fn quoted(code: &str) -> String {
    let words: Vec<_> = code.split_whitespace().take(LONGEST_QUOTE).collect();
    let mut line = words.join(" ");
    if let Some((end, _)) = line.char_indices().nth(LONGEST_QUOTE) {
        line.replace_range(end.., "…");
    }
    line
}
