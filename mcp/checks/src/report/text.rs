//! `file:line: severity[id]: message`, and the source line.

use std::io::{Result, Write};

use crate::definition::Severity;
use crate::finding::Outcome;

pub fn write(outcome: &Outcome, has_colour: bool, out: &mut impl Write) -> Result<()> {
    let paint = |code: &str, text: &str| {
        if has_colour { format!("\x1b[{code}m{}\x1b[0m", printable(text)) } else { printable(text) }
    };
    for finding in &outcome.findings {
        let colour = match finding.severity {
            Severity::Error => "1;31",
            Severity::Warning => "1;33",
            Severity::Info | Severity::Off => "1;36",
        };
        let place = finding.line.map_or_else(|| finding.path.clone(), |line| format!("{}:{line}", finding.path));
        let label = format!("{}[{}]", finding.severity.as_str(), finding.check_id);
        writeln!(out, "{}: {}: {}", paint("1", &place), paint(colour, &label), printable(&finding.message))?;
        if let Some((line, source)) = finding.line.zip(finding.source.as_ref()) {
            writeln!(out, "{} {}", paint("2", &format!("{line:>7} |")), printable(source))?;
        }
    }
    Ok(())
}

/// Text from a dump must not drive the terminal, nor begin a line of a CI log.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            _ if c.is_control() => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    shown
}
