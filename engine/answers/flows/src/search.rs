//! Goes back from a sink through the callers that hand it their parameters, to the methods that outsiders can call.

use std::collections::VecDeque;

use foldhash::HashSet;
use gyrfalcon_schema::{CallEffect, EntryKind, Issue, calls, common_modules, coverage, entry_points, methods, modules};
use gyrfalcon_store::{Result, Row, Snapshot, View};

use crate::builtins::{COMMAND_FUNCTIONS, COMMAND_METHODS};
use crate::facts::SinkKind;
use crate::methods::Methods;
use crate::taint::Origin;

/// A method that a text passes through.
#[derive(Clone)]
pub(crate) struct Step {
    pub method: u32,
    /// The parameter by which the text comes in.
    pub parameter: String,
    /// Where it leaves: the line of a call, or of the sink.
    pub line: u32,
}

/// The shortest way from one source to one sink.
pub(crate) struct Route {
    /// Who can call the first method: client, http_service or web_service.
    pub entered_by: &'static str,
    /// From the source to the sink.
    pub steps: Vec<Step>,
}

/// The server's methods that have a parameter, and a call that runs text of a kind.
pub(crate) fn methods_with_sinks(snapshot: &Snapshot, kind: SinkKind) -> Result<Vec<u32>> {
    let calls = snapshot.table(&calls::TABLE)?;
    let methods = snapshot.table(&methods::TABLE)?;
    let (column, words): (_, Vec<_>) = match kind {
        SinkKind::Code => (calls::effect, vec![CallEffect::DynamicCode.as_str()]),
        SinkKind::Query => (calls::effect, vec![CallEffect::Query.as_str()]),
        SinkKind::Command => {
            (calls::callee_name, COMMAND_FUNCTIONS.split(' ').chain(COMMAND_METHODS.split(' ')).collect())
        }
    };
    let mut ids = Vec::new();
    for word in words {
        for call in calls.find(column, word.to_owned())? {
            let call = call?;
            let Some((_, method)) = calls.follow(call, calls::caller_id)? else { continue };
            if calls.number(call, calls::on_server)? != Some(0)
                && methods.number(method, methods::param_count)? > Some(0)
            {
                ids.extend(methods.number(method, methods::id)?);
            }
        }
    }
    // `Выполнить Код` with no brackets is no call, and is known only as a gap in coverage.
    if kind == SinkKind::Code {
        let gaps = snapshot.table(&coverage::TABLE)?;
        for gap in gaps.find(coverage::issue, Issue::DynamicCode.as_str().to_owned())? {
            for method in methods.find(methods::full_name, gaps.text(gap?, coverage::subject)?.unwrap_or_default())? {
                let method = method?;
                if methods.number(method, methods::on_server)? != Some(0) {
                    ids.extend(methods.number(method, methods::id)?);
                }
            }
        }
    }
    ids.sort_unstable();
    ids.dedup();
    Ok(ids)
}

/// One route for each method that outsiders can call. The search does not go on above such a method.
pub(crate) fn routes(reader: &Methods, method: u32, line: u32, origins: &[Origin]) -> Result<Vec<Route>> {
    let calls = reader.snapshot.table(&calls::TABLE)?;
    let mut queue: VecDeque<_> = origins.iter().map(|&origin| (method, origin, line, Vec::<Step>::new())).collect();
    let mut seen = HashSet::default();
    let mut routes = Vec::<Route>::new();
    while let Some((method, origin, line, later)) = queue.pop_front() {
        reader.interrupt.check()?;
        if !seen.insert((method, origin)) {
            continue;
        }
        let parameter = reader.facts(method)?.parameters.get(origin.parameter).cloned().unwrap_or_default();
        let steps = [vec![Step { method, parameter, line }], later].concat();
        if let Some(entered_by) = entered_by(reader.snapshot, method)? {
            if routes.iter().all(|route| route.steps[0].method != method) {
                routes.push(Route { entered_by, steps });
            }
            continue;
        }
        for call in calls_into(calls, method)? {
            let Some(caller) = calls.number(call, calls::caller_id)? else { continue };
            let offset = calls.number(call, calls::args_start)?;
            let line = calls.number(call, calls::line)?.unwrap_or_default();
            let facts = reader.facts(caller)?;
            for handover in facts.handovers.iter().filter(|handover| Some(handover.offset) == offset) {
                let Some(argument) = handover.arguments.get(origin.parameter) else { continue };
                let passed = argument.at(origin.path).without(&handover.checked);
                queue.extend(passed.origins().map(|origin| (caller, origin, line, steps.clone())));
            }
        }
    }
    Ok(routes)
}

/// The calls on the server from methods that have parameters. Their order is the dump's, which updates do not change.
fn calls_into(calls: View, method: u32) -> Result<Vec<Row>> {
    let mut found = Vec::new();
    for call in calls.referring(calls::callee_id, method) {
        let call = call?;
        let Some((methods, caller)) = calls.follow(call, calls::caller_id)? else { continue };
        if calls.number(call, calls::on_server)? != Some(0) && methods.number(caller, methods::param_count)? > Some(0) {
            found.push((calls.text(call, calls::rel_path)?, calls.number(call, calls::args_start)?, call));
        }
    }
    found.sort();
    Ok(found.into_iter().map(|(_, _, call)| call).collect())
}

/// Who can call a method from outside the server, if anyone.
fn entered_by(snapshot: &Snapshot, id: u32) -> Result<Option<&'static str>> {
    let entries = snapshot.table(&entry_points::TABLE)?;
    for entry in entries.referring(entry_points::method_id, id) {
        let kind = entries.text(entry?, entry_points::kind)?;
        let services = [EntryKind::HttpService.as_str(), EntryKind::WebService.as_str()];
        if let Some(service) = services.into_iter().find(|&service| kind.as_deref() == Some(service)) {
            return Ok(Some(service));
        }
    }
    let calls = snapshot.table(&calls::TABLE)?;
    for call in calls.referring(calls::callee_id, id) {
        if calls.text(call?, calls::effect)?.as_deref() == Some(CallEffect::ServerCall.as_str()) {
            return Ok(Some("client"));
        }
    }
    let methods = snapshot.table(&methods::TABLE)?;
    let Some(method) = methods.row(id)? else { return Ok(None) };
    let Some((modules, module)) = methods.follow(method, methods::module_id)? else { return Ok(None) };
    let flags = snapshot.table(&common_modules::TABLE)?;
    if methods.flag(method, methods::is_export)? {
        for row in flags.find(common_modules::full_name, modules.text(module, modules::owner)?.unwrap_or_default())? {
            if flags.flag(row?, common_modules::server_call)? {
                return Ok(Some("client"));
            }
        }
    }
    Ok(None)
}
