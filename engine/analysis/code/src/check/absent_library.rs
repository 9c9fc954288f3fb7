//! Objects that the index takes for part of a library which the dump lacks. Their absence is normal.
//!
//! The rule is that of `is_optional` in the view `missing_references`, which the checks read.

use gyrfalcon_schema::{Resolution, calls, metadata_references as references, methods, subsystem_content};
use gyrfalcon_store::{Result, Row, Snapshot, View};
use gyrfalcon_text::fold;

use super::finding::{Finding, Severity};

/// What the names of subsystems for the service model contain, folded.
const SERVICE_MODEL: [&str; 2] = ["вмоделисервиса", "saas"];

/// Makes a warning of each error that only says that such an object is missing.
pub(super) fn excuse(snapshot: &Snapshot, findings: &mut [Finding]) -> Result<()> {
    let mut judged = foldhash::HashMap::<String, bool>::default();
    for finding in findings.iter_mut().filter(|it| matches!(it.kind, "missing_object" | "missing_query_table")) {
        let Some(object) = finding.target.as_deref().filter(|it| it.matches('.').count() == 1) else { continue };
        let is_excused = match judged.get(object) {
            Some(&known) => known,
            None => *judged.entry(object.to_owned()).or_insert(is_of_absent_library(snapshot, object)?),
        };
        if is_excused {
            finding.severity = Severity::Warning;
        }
    }
    Ok(())
}

fn is_of_absent_library(snapshot: &Snapshot, object: &str) -> Result<bool> {
    let table = snapshot.table(&references::TABLE)?;
    let mut has_certain_use = false;
    let mut uses = 0;
    let mut uses_for_service = 0;
    for row in table.find(references::target, object)? {
        let row = row?;
        let Some(method) = table.number(row, references::method_id)? else { continue };
        if !table.flag(row, references::is_missing)? {
            continue;
        }
        let is_certain = table.flag(row, references::is_certain)?;
        if is_certain && is_beside_absent_module(snapshot.table(&calls::TABLE)?, method)? {
            return Ok(true);
        }
        has_certain_use |= is_certain;
        uses += 1;
        uses_for_service += u32::from(is_for_service_model(table, row)?);
    }
    Ok(has_certain_use && 2 * uses_for_service >= uses)
}

/// Whether a method, or one of its module that calls it, gets an absent module by name.
fn is_beside_absent_module(table: View, method: u32) -> Result<bool> {
    let is_resolved = |call, how: Resolution| -> Result<bool> {
        Ok(table.text(call, calls::resolution)?.as_deref() == Some(how.as_str()))
    };
    let mut near = vec![method];
    for call in table.referring(calls::callee_id, method) {
        let call = call?;
        if is_resolved(call, Resolution::Local)? {
            near.extend(table.number(call, calls::caller_id)?);
        }
    }
    near.dedup();
    for call in near.into_iter().flat_map(|caller| table.referring(calls::caller_id, caller)) {
        let call = call?;
        if table.number(call, calls::is_guarded)?.is_some() && is_resolved(call, Resolution::External)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_for_service_model(table: View, reference: Row) -> Result<bool> {
    let Some((owners, method)) = table.follow(reference, references::method_id)? else { return Ok(false) };
    let Some(object) = owners.text(method, methods::object)? else { return Ok(false) };
    let content = table.snapshot().table(&subsystem_content::TABLE)?;
    for row in content.find(subsystem_content::object, object)? {
        let subsystem = fold(&content.text(row?, subsystem_content::subsystem)?.unwrap_or_default());
        if SERVICE_MODEL.iter().any(|word| subsystem.contains(word)) {
            return Ok(true);
        }
    }
    Ok(false)
}
