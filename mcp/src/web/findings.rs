//! What the built-in checks find, by check.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use serde::Serialize;
use serde_json::json;

use super::{Failure, JSON, Site, typed};
use crate::checks::built_in_findings;
use crate::tools::Table;

const SHOWN_OF_EACH: usize = 200;

#[derive(Serialize)]
struct Group {
    id: String,
    severity: String,
    findings: Table,
}

pub(super) async fn grouped(State(site): State<Arc<Site>>) -> Result<Response, Failure> {
    let pool = site.pool.clone();
    let found =
        site.workers.run_slow(move |cancel| pool.with(|connection| built_in_findings(connection, cancel))).await???;
    let mut groups: Vec<Group> = Vec::new();
    for finding in found {
        let at = groups.iter().position(|group| group.id == finding.check_id).unwrap_or_else(|| {
            let findings =
                Table { columns: ["message", "rel_path", "line"].map(str::to_owned).into(), ..Table::default() };
            groups.push(Group {
                id: finding.check_id.clone(),
                severity: finding.severity.as_str().to_owned(),
                findings,
            });
            groups.len() - 1
        });
        let table = &mut groups[at].findings;
        table.total += 1;
        table.truncated = table.rows.len() == SHOWN_OF_EACH;
        if !table.truncated {
            table.rows.push(vec![json!(finding.message), json!(finding.rel_path), json!(finding.line)]);
        }
    }
    Ok(typed(JSON, serde_json::to_string(&groups)?))
}
