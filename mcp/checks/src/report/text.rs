//! `file:line: severity[id]: message`, and the source line. Repeats follow as places alone.

use std::collections::HashMap;
use std::io::{Result, Write};

use crate::definition::Severity;
use crate::finding::{Finding, Outcome, Step};

/// So many findings with the same words are printed as one.
const LEAST_GROUP: usize = 3;

pub fn write(outcome: &Outcome, has_colour: bool, out: &mut impl Write) -> Result<()> {
    let paint = |code: &str, text: &str| {
        if has_colour { format!("\x1b[{code}m{}\x1b[0m", printable(text)) } else { printable(text) }
    };
    for group in groups(&outcome.findings) {
        let finding = group[0];
        let colour = match finding.severity {
            Severity::Error => "1;31",
            Severity::Warning => "1;33",
            Severity::Info | Severity::Off => "1;36",
        };
        let label = format!("{}[{}]", finding.severity.as_str(), finding.check_id);
        writeln!(out, "{}: {}: {}", paint("1", &place(finding)), paint(colour, &label), printable(&finding.message))?;
        if let Some((line, source)) = finding.line.zip(finding.source.as_ref()) {
            writeln!(out, "{} {}", paint("2", &format!("{line:>7} |")), printable(source))?;
        }
        for step in &finding.steps {
            writeln!(
                out,
                "    {} {}:{}: {}",
                paint("2", "via"),
                printable(&step.path),
                step.line,
                printable(&step.message)
            )?;
        }
        for repeat in &group[1..] {
            let from = |first: &Step| format!("from {}:{}: {}", first.path, first.line, first.message);
            let place = repeat.steps.first().map_or_else(|| place(repeat), from);
            writeln!(out, "   {} {}", paint("2", "also"), printable(&place))?;
        }
    }
    Ok(())
}

fn place(finding: &Finding) -> String {
    finding.line.map_or_else(|| finding.path.clone(), |line| format!("{}:{line}", finding.path))
}

/// Each finding alone, or with its repeats, in the order of the first ones.
fn groups(findings: &[Finding]) -> Vec<Vec<&Finding>> {
    fn words(finding: &Finding) -> (&str, &str, &str, Option<u32>) {
        // Paths that end at one place are repeats too.
        let (what, line) =
            if finding.steps.is_empty() { (&finding.message, None) } else { (&finding.path, finding.line) };
        (finding.severity.as_str(), &finding.check_id, what, line)
    }
    let mut by_words = HashMap::<_, Vec<&Finding>>::new();
    for finding in findings {
        by_words.entry(words(finding)).or_default().push(finding);
    }
    let mut groups = Vec::new();
    for finding in findings {
        match by_words.get(&words(finding)).filter(|same| same.len() >= LEAST_GROUP) {
            Some(same) if std::ptr::eq(same[0], finding) => groups.push(same.clone()),
            Some(_) => {}
            None => groups.push(vec![finding]),
        }
    }
    groups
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
