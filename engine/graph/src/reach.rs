//! `callers`, `callees` and `blast_radius`: everything within some hops.

use foldhash::HashSet;
use gyrfalcon_schema::{calls, methods, modules};
use gyrfalcon_store::{Argument, Arguments, Function, Output, Reader, Records, Result, Snapshot, Value, View};

use crate::seeds::{cell, id_list, methods_of};
use crate::walk::{Place, Step, Walk, Way};

const DEFAULT_DEPTH: u32 = 2;
const RISKS: [&str; 4] = ["CRITICAL", "HIGH", "MEDIUM", "LOW"];

const METHOD: Argument = Argument::required("method", "A name in any spelling, an id, or ids between commas.");
const DEPTH: Argument = Argument::optional("depth", "How many hops to go; 2 if it is left out.");

/// In the order of [`OUTPUTS`].
#[derive(Clone, Copy)]
enum Field {
    Method,
    Hop,
    Via,
    Kind,
    Resolution,
    Confidence,
    RelPath,
    Line,
    Root,
    MethodId,
    CallId,
    Sites,
    Total,
    Direction,
    Risk,
}

const FIELDS: [Field; OUTPUTS.len()] = {
    use Field::*;
    [
        Method, Hop, Via, Kind, Resolution, Confidence, RelPath, Line, Root, MethodId, CallId, Sites, Total, Direction,
        Risk,
    ]
};

const OUTPUTS: &[Output] = &[
    Output::caseless_text("method", "The full name of the method that was reached."),
    Output::integer("hop", "Its shortest distance, from 1."),
    Output::caseless_text("via", "Its neighbour one hop nearer."),
    Output::text("kind", "How the call between the two is written. Of several calls, the surest is shown."),
    Output::text("resolution", "That call's resolution."),
    Output::real("confidence", "That call's confidence, from 0 to 1."),
    Output::text("rel_path", "That call's file."),
    Output::integer("line", "That call's line."),
    Output::caseless_text("root", "That call's root."),
    Output::integer("method_id", "The method's id."),
    Output::integer("call_id", "That call's id."),
    Output::integer("sites", "The number of calls between the method and all those one hop nearer."),
    Output::integer("total", "The number of rows, known from the first one."),
    Output::text("direction", "inbound for a caller, outbound for a callee."),
    Output::text("risk", "By distance alone: CRITICAL, HIGH, MEDIUM, then LOW."),
];
const PLAIN_OUTPUTS: &[Output] = OUTPUTS.split_at(Field::Direction as usize).0;

pub(crate) static CALLERS: Function = Function {
    name: "callers",
    description: "The methods that reach a method through calls, each once, nearest first. \
                  A module's body is no method: `blast_radius` lists those too.",
    example: "SELECT method, hop, rel_path, line FROM callers('Полив.Полить', 2)",
    arguments: &[METHOD, DEPTH],
    outputs: PLAIN_OUTPUTS,
    run: |snapshot, arguments| methods_only(snapshot, arguments, Way::Callers),
};

pub(crate) static CALLEES: Function = Function {
    name: "callees",
    description: "The methods that a method reaches through calls, each once, nearest first.",
    example: "SELECT method, hop, rel_path, line FROM callees('Полив.Полить', 2)",
    arguments: &[METHOD, DEPTH],
    outputs: PLAIN_OUTPUTS,
    run: |snapshot, arguments| methods_only(snapshot, arguments, Way::Callees),
};

pub(crate) static BLAST_RADIUS: Function = Function {
    name: "blast_radius",
    description: "What a change to some methods reaches, each once, nearest first. \
                  A module's body has the module's name and no `method_id`.",
    example: "SELECT method, risk FROM blast_radius('Полив.Полить', 3, 'both')",
    arguments: &[
        METHOD,
        DEPTH,
        Argument::optional("direction", "inbound, outbound or both; inbound if it is left out."),
        Argument::optional("broken_calls", "The ids of calls whose target is gone. Their methods are at hop 1."),
    ],
    outputs: OUTPUTS,
    run: blast_radius,
};

fn methods_only<'s>(snapshot: &'s Snapshot, arguments: &Arguments, way: Way) -> Result<Records<'s>> {
    let mut steps = walk(snapshot, arguments, way, &[])?;
    steps.retain(|step| step.method().is_some());
    describe(snapshot, arguments, steps)
}

fn blast_radius<'s>(snapshot: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let broken = arguments.text(3).map(|list| id_list(&list).ok_or_else(|| arguments.refuse(3, "ids between commas")));
    let broken = broken.transpose()?.unwrap_or_default();
    let inbound = || walk(snapshot, arguments, Way::Callers, &broken);
    let outbound = || walk(snapshot, arguments, Way::Callees, &[]);
    let steps = match arguments.text(2).as_deref() {
        None | Some("inbound" | "in") => inbound()?,
        Some("outbound" | "out") => outbound()?,
        Some("both") => {
            let (mut steps, mut seen) = ([inbound()?, outbound()?].concat(), HashSet::default());
            steps.sort_by_key(|step| step.hop);
            steps.retain(|step| seen.insert(step.place));
            steps
        }
        Some(_) => return Err(arguments.refuse(2, "inbound, outbound or both")),
    };
    describe(snapshot, arguments, steps)
}

fn walk(snapshot: &Snapshot, arguments: &Arguments, way: Way, broken_calls: &[u32]) -> Result<Vec<Step>> {
    let depth = match arguments.integer(1)? {
        None => DEFAULT_DEPTH,
        Some(depth @ 1..) => depth.try_into().unwrap_or(u32::MAX),
        Some(_) => return Err(arguments.refuse(1, "1 or more")),
    };
    let mut walk = Walk::new(snapshot, way, &methods_of(snapshot, arguments, 0)?)?;
    if !used_fields(arguments).any(Field::is_about_call) {
        walk.keep_first_calls();
    }
    let calls = snapshot.table(&calls::TABLE)?;
    for &id in broken_calls {
        walk.add_broken_call(calls.row(id)?.ok_or_else(|| arguments.refuse(3, "ids from `calls`"))?)?;
    }
    walk.run(depth)?;
    Ok(walk.into_steps())
}

fn used_fields(arguments: &Arguments) -> impl Iterator<Item = Field> {
    FIELDS.into_iter().filter(|&field| arguments.uses(OUTPUTS[field as usize].name))
}

impl Field {
    fn is_about_call(self) -> bool {
        !matches!(self, Self::Method | Self::Hop | Self::MethodId | Self::Total | Self::Direction | Self::Risk)
    }
}

/// Makes rows one at a time, and only the cells that the statement reads.
fn describe<'s>(snapshot: &'s Snapshot, arguments: &Arguments, steps: Vec<Step>) -> Result<Records<'s>> {
    let (calls, methods) = (snapshot.table(&calls::TABLE)?, snapshot.table(&methods::TABLE)?);
    let mut cells = Cells {
        calls,
        methods,
        modules: snapshot.table(&modules::TABLE)?,
        via_names: methods.reader(methods::full_name)?,
        paths: calls.reader(calls::rel_path)?,
        total: steps.len(),
    };
    let fields: Vec<Field> = used_fields(arguments).collect();
    let width = fields.last().map_or(0, |&last| last as usize + 1);
    Ok(Box::new(steps.into_iter().map(move |step| {
        let mut record = Vec::with_capacity(width);
        for &field in &fields {
            record.resize_with(field as usize, Value::default);
            record.push(cells.get(field, &step)?);
        }
        Ok(record)
    })))
}

struct Cells<'s> {
    calls: View<'s>,
    methods: View<'s>,
    modules: View<'s>,
    via_names: Reader<'s>,
    paths: Reader<'s>,
    total: usize,
}

impl Cells<'_> {
    fn get(&mut self, field: Field, step: &Step) -> Result<Value> {
        let of_call = |column| self.calls.value(step.call, column);
        Ok(match field {
            Field::Method => match step.place {
                Place::Method(id) => cell(self.methods, Some(id), methods::full_name)?,
                Place::Body(module) => cell(self.modules, Some(module), modules::name)?,
            },
            Field::Hop => step.hop.into(),
            Field::Via => match step.via.map_or(Ok(None), |id| self.methods.row(id))? {
                Some(row) => self.via_names.get(row)?.clone(),
                None => of_call(calls::callee_name)?,
            },
            Field::Kind => of_call(calls::kind)?,
            Field::Resolution => of_call(calls::resolution)?,
            Field::Confidence => of_call(calls::confidence)?,
            Field::RelPath => self.paths.get(step.call)?.clone(),
            Field::Line => of_call(calls::line)?,
            Field::Root => of_call(calls::root)?,
            Field::MethodId => step.method().into(),
            Field::CallId => of_call(calls::id)?,
            Field::Sites => step.sites.into(),
            Field::Total => self.total.into(),
            Field::Direction => (if step.way == Way::Callers { "inbound" } else { "outbound" }).into(),
            Field::Risk => RISKS[(step.hop as usize).clamp(1, RISKS.len()) - 1].into(),
        })
    }
}
