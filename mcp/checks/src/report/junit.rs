//! JUnit XML: a suite for each check and a case for each finding. What fails the gate is a failure.

use std::io::{Result, Write};

use super::summary::NO_BASE;
use super::text::printable;
use crate::definition::Check;
use crate::finding::{Finding, Outcome};

pub fn write(outcome: &Outcome, out: &mut impl Write) -> Result<()> {
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gyrfalcon\">")?;
    for check in &outcome.checks {
        let findings: Vec<_> = outcome.findings.iter().filter(|finding| finding.check_id == check.id).collect();
        let id = escape(&check.id);
        let tests = findings.len().max(1);
        let failures = findings.iter().filter(|finding| outcome.is_failure(finding)).count();
        writeln!(out, r#"  <testsuite name="{id}" tests="{tests}" failures="{failures}" errors="0" skipped="0">"#)?;
        if findings.is_empty() {
            writeln!(out, r#"    <testcase classname="{id}" name="{id}"/>"#)?;
        }
        findings.iter().try_for_each(|finding| write_case(check, finding, outcome.is_failure(finding), out))?;
        writeln!(out, "  </testsuite>")?;
    }
    for id in outcome.skipped.iter().map(|check| escape(&check.id)) {
        writeln!(out, r#"  <testsuite name="{id}" tests="1" failures="0" errors="0" skipped="1">"#)?;
        writeln!(out, r#"    <testcase classname="{id}" name="{id}"><skipped message="{NO_BASE}"/></testcase>"#)?;
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

fn write_case(check: &Check, finding: &Finding, is_failure: bool, out: &mut impl Write) -> Result<()> {
    let [id, path, message, fix] = [&check.id, &finding.path, &finding.message, &check.fix].map(|text| escape(text));
    let line = finding.line.unwrap_or(1);
    write!(out, r#"    <testcase classname="{id}" name="{path}:{line}: {message}" file="{path}" line="{line}">"#)?;
    if is_failure {
        write!(out, r#"<failure type="{id}" message="{message}">{fix}</failure>"#)?;
    } else {
        write!(out, "<system-out>{}: {message}</system-out>", finding.severity.as_str())?;
    }
    writeln!(out, "</testcase>")
}

/// XML has no way to write most control characters, nor the last two of the basic plane.
fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    quick_xml::escape::escape(text).into_owned()
}
