//! `call_path`: how one method reaches another.

use gyrfalcon_schema::{calls, methods};
use gyrfalcon_store::{Result, Snapshot, View, outputs, table_function};

use crate::seeds::{Methods, cell};
use crate::walk::{Step, Walk, Way};

table_function! {
    /// One shortest chain of calls from a method to another. No rows if the index knows of none.
    #[name = "call_path"]
    #[example = "SELECT * FROM call_path('Полив.Полить', 'Погода.БудетДождь')"]
    pub struct CallPath -> PathStep {
        /// The calling method: a name in any spelling, or an id.
        source: Methods,
        /// The method to reach.
        target: Methods,
    }
}

outputs! {
    /// A method on a chain of calls.
    pub struct PathStep {
        /// 0 for the source.
        hop: u32,
        /// The method's full name.
        method: Option<String> as caseless,
        /// The file of the call that leads to it; for the source, its own.
        rel_path: Option<String>,
        /// That call's line; for the source, its own.
        line: Option<u32>,
        /// The method's id.
        method_id: Option<u32>,
        /// How that call is written.
        kind: Option<String>,
        /// That call's confidence, from 0 to 1.
        confidence: Option<f64>,
    }
}

impl CallPath {
    /// Gives the chain from the source on.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<PathStep>> {
        let sources = self.source.find(snapshot, Self::FUNCTION)?;
        let targets = self.target.find(snapshot, Self::FUNCTION)?;
        let mut walk = Walk::new(snapshot, Way::Callees, &sources)?;
        let target = loop {
            if let Some(&target) = targets.iter().find(|&&target| walk.has_reached(target)) {
                break target;
            }
            if !walk.advance()? {
                return Ok(Vec::new());
            }
        };
        let calls = snapshot.table(&calls::TABLE)?;
        let mut steps = Vec::new();
        let mut source = Some(target);
        for step in walk.trail(target) {
            steps.push(PathStep::through_call(calls, step)?);
            source = step.via;
        }
        steps.push(PathStep::at_source(snapshot.table(&methods::TABLE)?, source)?);
        steps.reverse();
        Ok(steps)
    }
}

impl PathStep {
    fn at_source(view: View, id: Option<u32>) -> Result<Self> {
        Ok(Self {
            hop: 0,
            method: cell(view, id, methods::full_name)?.into_text(),
            rel_path: cell(view, id, methods::rel_path)?.into_text(),
            line: cell(view, id, methods::line)?.as_integer().map(|line| line as u32),
            method_id: id,
            kind: None,
            confidence: None,
        })
    }

    fn through_call(view: View, step: &Step) -> Result<Self> {
        Ok(Self {
            hop: step.hop,
            method: view.text(step.call, calls::callee)?,
            rel_path: view.text(step.call, calls::rel_path)?,
            line: view.number(step.call, calls::line)?,
            method_id: step.method(),
            kind: view.text(step.call, calls::kind)?,
            confidence: view.value(step.call, calls::confidence)?.as_real(),
        })
    }
}
