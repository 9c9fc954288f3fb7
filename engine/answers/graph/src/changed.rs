//! `changed_methods`: the methods that a diff adds, changes or removes.

use gyrfalcon_store::{Argument, Arguments, Function, Output, Records, Result, Snapshot, Value, records};

use crate::changes::{ChangedMethod, methods_in_diff};

pub(crate) static CHANGED_METHODS: Function = Function {
    name: "changed_methods",
    description: "The methods that a unified diff adds, changes or removes. The index may hold either version.",
    example: "SELECT method, change FROM changed_methods('--- /dev/null' || char(10) || '+++ b/a.bsl' || char(10) \
              || '@@ -0,0 +1 @@' || char(10) || '+Процедура А() КонецПроцедуры')",
    arguments: &[Argument::required("diff", "The output of `git diff`.")],
    outputs: &[
        Output::caseless_text("method", "Its full name; NULL for the code of a module that lies outside its methods."),
        Output::text("change", "added, changed or removed."),
        Output::text("rel_path", "Its file."),
        Output::integer("line", "Its line in the new version; for a removed one, in the old."),
        Output::integer("method_id", "Its id; NULL if the index does not have it."),
        Output::caseless_text("module", "Its module's name."),
        Output::caseless_text("name", "Its own name."),
        Output::caseless_text("renamed_to", "For a removed method, the added one that has the same body."),
        Output::integer("signature_changed", "For a changed method, 1 if its header is different."),
    ],
    run: changed_methods,
};

fn changed_methods<'s>(snapshot: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let diff = arguments.value(0).as_text().ok_or_else(|| arguments.refuse(0, "the text of a diff"))?;
    Ok(records(methods_in_diff(snapshot, diff)?.into_iter().map(row).collect()))
}

fn row(changed: ChangedMethod) -> Vec<Value> {
    vec![
        changed.method.into(),
        changed.change.as_str().into(),
        changed.rel_path.into(),
        changed.line.into(),
        changed.method_id.into(),
        changed.module.into(),
        changed.name.into(),
        changed.renamed_to.into(),
        changed.signature_changed.into(),
    ]
}
