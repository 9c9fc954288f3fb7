//! SARIF, GitLab Code Quality and SonarQube generic issues.

use std::collections::HashMap;

use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

use super::summary::{NO_BASE, over_github_limits};
use crate::baseline::Key;
use crate::definition::{Check, Severity};
use crate::finding::{Finding, Outcome, Step};

/// A format's words for an error, a warning and a note.
fn word(severity: Severity, [error, warning, note]: [&'static str; 3]) -> &'static str {
    match severity {
        Severity::Error => error,
        Severity::Warning => warning,
        Severity::Info | Severity::Off => note,
    }
}

/// Each finding with a hash that is its own, and that stays when lines move.
fn fingerprinted(outcome: &Outcome) -> impl Iterator<Item = (&Finding, String)> {
    let mut seen = HashMap::<String, u32>::new();
    outcome.findings.iter().map(move |finding| {
        let key = Key::of(finding).folded();
        let occurrence = seen.entry(key.clone()).and_modify(|count| *count += 1).or_default();
        (finding, format!("{:032x}", xxh3_128(format!("{key}\0{occurrence}").as_bytes())))
    })
}

pub fn sarif(outcome: &Outcome) -> Value {
    const LEVELS: [&str; 3] = ["error", "warning", "note"];
    let rule = |check: &Check| {
        let mut rule = json!({
            "id": check.id,
            "shortDescription": { "text": check.title() },
            "fullDescription": { "text": check.means },
            "help": { "text": if check.fix.is_empty() { &check.means } else { &check.fix } },
            "defaultConfiguration": { "level": word(check.severity, LEVELS) },
        });
        if let Some(url) = check.standard_url() {
            rule["helpUri"] = url.into();
        }
        rule
    };
    let result = |(finding, fingerprint): (&Finding, String)| {
        let mut result = json!({
            "ruleId": finding.check_id,
            "level": word(finding.severity, LEVELS),
            // In SARIF, `[text](target)` in a message is a link.
            "message": { "text": finding.message.replace("](", "\\](") },
            "locations": [{ "physicalLocation": physical_location(&finding.path, finding.line.unwrap_or(1)) }],
            "partialFingerprints": { "gyrfalcon/v1": fingerprint },
        });
        if !finding.steps.is_empty() {
            let locations: Value = finding.steps.iter().map(flow_location).collect();
            result["codeFlows"] = json!([{ "threadFlows": [{ "locations": locations }] }]);
        }
        result
    };
    let notice = |check: &Check| json!({ "level": "note", "message": { "text": format!("{} did not run: {NO_BASE}", check.id) } });
    let warning = |text: String| json!({ "level": "warning", "message": { "text": text } });
    let warnings = outcome.caveats.iter().cloned().chain(over_github_limits(outcome)).map(warning);
    // A reader that cuts a long report must lose notes, and not errors.
    let mut results: Vec<_> = fingerprinted(outcome).collect();
    results.sort_by_key(|(finding, _)| finding.severity);
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "gyrfalcon",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": outcome.checks.iter().map(rule).collect::<Value>(),
            } },
            "invocations": [{
                "executionSuccessful": true,
                "toolConfigurationNotifications": outcome.skipped.iter().map(notice).collect::<Value>(),
                "toolExecutionNotifications": warnings.collect::<Value>(),
            }],
            "results": results.into_iter().map(result).collect::<Value>(),
        }],
    })
}

fn physical_location(path: &str, line: u32) -> Value {
    json!({ "artifactLocation": { "uri": uri(path), "uriBaseId": "%SRCROOT%" }, "region": { "startLine": line } })
}

fn flow_location(step: &Step) -> Value {
    json!({ "location": {
        "physicalLocation": physical_location(&step.path, step.line.max(1)),
        "message": { "text": step.message.replace("](", "\\](") },
    } })
}

fn uri(path: &str) -> String {
    let encode = |byte: u8| match byte {
        b'/' | b'-' | b'.' | b'_' | b'~' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(encode).collect()
}

pub fn gitlab(outcome: &Outcome) -> Value {
    let issue = |(finding, fingerprint): (&Finding, String)| {
        json!({
            "description": finding.message,
            "check_name": finding.check_id,
            "fingerprint": fingerprint,
            "severity": word(finding.severity, ["critical", "minor", "info"]),
            "location": { "path": finding.path, "lines": { "begin": finding.line.unwrap_or(1) } },
        })
    };
    fingerprinted(outcome).map(issue).collect()
}

/// The format of SonarQube 10.3 and later.
pub fn sonar(outcome: &Outcome) -> Value {
    let rule = |check: &Check| {
        // The format gives a severity to rules alone, so one whose findings are all notes must be a note itself.
        let own = outcome.findings.iter().filter(|finding| finding.check_id == check.id);
        let severity = own.map(|finding| finding.severity).min().unwrap_or(check.severity);
        let quality = word(severity, ["RELIABILITY", "MAINTAINABILITY", "MAINTAINABILITY"]);
        json!({
            "id": check.id,
            "name": check.title(),
            "description": format!("{} {}", check.means, check.fix).trim(),
            "engineId": "gyrfalcon",
            "cleanCodeAttribute": "LOGICAL",
            "impacts": [{ "softwareQuality": quality, "severity": word(severity, ["HIGH", "MEDIUM", "LOW"]) }],
        })
    };
    let issue = |finding: &Finding| {
        let mut location = json!({ "message": finding.message, "filePath": finding.path });
        if let Some(line) = finding.line {
            location["textRange"] = json!({ "startLine": line });
        }
        json!({ "ruleId": finding.check_id, "primaryLocation": location })
    };
    json!({
        "rules": outcome.checks.iter().map(rule).collect::<Value>(),
        "issues": outcome.findings.iter().map(issue).collect::<Value>(),
    })
}
