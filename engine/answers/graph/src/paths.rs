//! `call_path`: how one method reaches another.

use gyrfalcon_schema::{calls, methods};
use gyrfalcon_store::{Argument, Arguments, Function, Output, Records, Result, Snapshot, records};

use crate::seeds::{cell, methods_of};
use crate::walk::{Walk, Way};

pub(crate) static CALL_PATH: Function = Function {
    name: "call_path",
    description: "One shortest chain of calls from a method to another. No rows if the index knows of none.",
    example: "SELECT * FROM call_path('Полив.Полить', 'Погода.БудетДождь')",
    arguments: &[
        Argument::required("source", "The calling method: a name in any spelling, or an id."),
        Argument::required("target", "The method to reach."),
    ],
    outputs: &[
        Output::integer("hop", "0 for the source."),
        Output::caseless_text("method", "The method's full name."),
        Output::text("rel_path", "The file of the call that leads to it; for the source, its own."),
        Output::integer("line", "That call's line; for the source, its own."),
        Output::integer("method_id", "The method's id."),
        Output::text("kind", "How that call is written."),
        Output::real("confidence", "That call's confidence, from 0 to 1."),
    ],
    run: call_path,
};

fn call_path<'s>(snapshot: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let sources = methods_of(snapshot, arguments, 0)?;
    let targets = methods_of(snapshot, arguments, 1)?;
    let mut walk = Walk::new(snapshot, Way::Callees, &sources)?;
    let target = loop {
        if let Some(&target) = targets.iter().find(|&&target| walk.has_reached(target)) {
            break target;
        }
        if !walk.advance()? {
            return Ok(records(Vec::new()));
        }
    };
    let calls = snapshot.table(&calls::TABLE)?;
    let methods = snapshot.table(&methods::TABLE)?;
    let mut rows = Vec::new();
    let mut source = Some(target);
    for step in walk.trail(target) {
        let of_call = |column| calls.value(step.call, column);
        rows.push(vec![
            step.hop.into(),
            of_call(calls::callee)?,
            of_call(calls::rel_path)?,
            of_call(calls::line)?,
            step.method().into(),
            of_call(calls::kind)?,
            of_call(calls::confidence)?,
        ]);
        source = step.via;
    }
    let own = [methods::full_name, methods::rel_path, methods::line, methods::id].map(|at| cell(methods, source, at));
    rows.push([Ok(0u32.into())].into_iter().chain(own).collect::<Result<_>>()?);
    rows.reverse();
    Ok(records(rows))
}
