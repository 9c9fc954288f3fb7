//! `flows`: routes as rows.

use std::collections::BTreeMap;

use gyrfalcon_schema::methods;
use gyrfalcon_store::{ColumnId, Result, Snapshot, View, outputs, table_function};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::facts::{Sink, SinkKind};
use crate::methods::Methods;
use crate::search::{Route, methods_with_sinks, routes};

table_function! {
    /// Where text from a client or from a request is run on the server: one row for each such place and each method
    /// that lets the text in, with the shortest path. It misses some flows; the manual's page on data flow says which.
    #[name = "flows"]
    #[example = "SELECT source, rel_path, line, path_text FROM flows('code')"]
    pub struct Flows -> Flow {
        /// code, query or command; all three if it is left out.
        kind: Option<SinkKind>,
    }
}

outputs! {
    /// A way from a source to a sink.
    pub struct Flow {
        /// code (`Выполнить`, `Вычислить`), query (a query's text) or command (a command line).
        kind: &'static str,
        /// The full name of the method that lets the text in.
        source: String as caseless,
        /// Its parameter that has the text.
        parameter: String as caseless,
        /// Who can call it: client, http_service or web_service.
        entered_by: &'static str,
        /// The source's file.
        source_rel_path: String,
        /// The source's line.
        source_line: u32,
        /// What runs the text, as written.
        sink: String as caseless,
        /// The full name of the method that the sink is in.
        method: String as caseless,
        /// The sink's file.
        rel_path: String,
        /// The sink's line.
        line: u32,
        /// The sink's root.
        root: String as caseless,
        /// The number of calls between the two.
        hops: usize,
        /// Each method on the way with its parameter, and then the sink.
        path_text: String,
        /// The same as a JSON array of `rel_path`, `line` and `message`.
        steps: String,
    }
}

impl Flows {
    /// Works on all cores, and gives the flows in the order of their sinks.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<Flow>> {
        let reader = Methods::new(snapshot);
        let mut flows = Vec::new();
        for kind in SinkKind::ALL.into_iter().filter(|&kind| self.kind.is_none_or(|wanted| wanted == kind)) {
            let ids = methods_with_sinks(snapshot, kind)?;
            let found = ids.par_iter().map(|&id| flows_into(&reader, id, kind)).collect::<Result<Vec<_>>>()?;
            flows.extend(found.into_iter().flatten());
        }
        flows.sort_by_cached_key(|flow| (flow.rel_path.clone(), flow.line, flow.kind, flow.steps.clone()));
        Ok(flows)
    }
}

fn flows_into(reader: &Methods, method: u32, kind: SinkKind) -> Result<Vec<Flow>> {
    if reader.rough_facts(method)?.sinks.iter().all(|sink| sink.kind != kind) {
        return Ok(Vec::new());
    }
    let facts = reader.facts(method)?;
    let mut by_line = BTreeMap::<u32, Vec<&Sink>>::new();
    for sink in facts.sinks.iter().filter(|sink| sink.kind == kind) {
        by_line.entry(sink.line).or_default().push(sink);
    }
    let mut flows = Vec::new();
    for (line, sinks) in by_line {
        let origins: Vec<_> = sinks.iter().map(|sink| sink.origin).collect();
        for route in routes(reader, method, line, &origins)? {
            flows.push(flow(reader.snapshot.table(&methods::TABLE)?, method, sinks[0], &route)?);
        }
    }
    Ok(flows)
}

fn flow(view: View, method: u32, sink: &Sink, route: &Route) -> Result<Flow> {
    let text = |id: u32, column: ColumnId| -> Result<String> {
        Ok(view.row(id)?.map_or(Ok(None), |row| view.text(row, column))?.unwrap_or_default())
    };
    let source = &route.steps[0];
    let source_line = view.row(source.method)?.map_or(Ok(None), |row| view.number(row, methods::line))?.unwrap_or(1);
    // Each stop is told at the place that leads to it: the source at its header, and the others at their calls.
    let mut places = vec![(text(source.method, methods::rel_path)?, source_line)];
    let mut stops = Vec::new();
    for step in &route.steps {
        stops.push(format!("{}({})", text(step.method, methods::full_name)?, step.parameter));
        places.push((text(step.method, methods::rel_path)?, step.line));
    }
    stops.push(sink.name.clone());
    let steps =
        places.iter().zip(&stops).map(|((path, line), stop)| json!({"rel_path": path, "line": line, "message": stop}));
    Ok(Flow {
        kind: sink.kind.as_str(),
        source: text(source.method, methods::full_name)?,
        parameter: source.parameter.clone(),
        entered_by: route.entered_by,
        source_rel_path: text(source.method, methods::rel_path)?,
        source_line,
        sink: sink.name.clone(),
        method: text(method, methods::full_name)?,
        rel_path: text(method, methods::rel_path)?,
        line: sink.line,
        root: text(method, methods::root)?,
        hops: route.steps.len() - 1,
        path_text: stops.join(" → "),
        steps: steps.collect::<Value>().to_string(),
    })
}
