//! This crate's table functions.

use gyrfalcon_bsl::split_arguments;
use gyrfalcon_schema::{metadata, methods, modules};
use gyrfalcon_store::{Argument, Arguments, Function, Held, Output, Records, Result, Row, Snapshot, Value, stream};

use crate::{Thing, near, resolve, resolve_method};

pub static FUNCTIONS: &[&Function] = &[&RESOLVE, &NEAR_NAMES, &SPLIT_ARGUMENTS];

const NAME: Argument = Argument::required("name", "A bare name, a full name in either language, or a path.");
const KIND: Argument = Argument::optional("kind", "method, module or object; all three if it is left out.");
const FOUND: &[Output] = &[
    Output::text("kind", "method, module or object."),
    Output::integer("id", "Its id in `methods`, `modules` or `metadata`."),
    Output::caseless_text("full_name", "Its full name."),
    Output::caseless_text("root", "The root that it belongs to."),
    Output::text("rel_path", "Its file."),
    Output::integer("line", "Its line."),
];

static RESOLVE: Function = Function {
    name: "resolve",
    description: "Everything that a name may mean, in any spelling. More than one row means that it is ambiguous.",
    example: "SELECT * FROM resolve('Справочники.Валюты', 'object')",
    arguments: &[NAME, KIND, Argument::optional("module", "For a method, the module or object to look in.")],
    outputs: FOUND,
    run: |snapshot, arguments| {
        let module = arguments.text(2);
        describe(snapshot, arguments, |thing, name| match thing {
            Thing::Method => resolve_method(snapshot, name, module.as_deref()),
            _ => resolve(snapshot, thing, name),
        })
    },
};

static NEAR_NAMES: Function = Function {
    name: "near_names",
    description: "A few things whose names are like the given one, closest first.",
    example: "SELECT * FROM near_names('ЗначениеРеквизитаОбекта', 'method')",
    arguments: &[NAME, KIND],
    outputs: FOUND,
    run: |snapshot, arguments| describe(snapshot, arguments, |thing, name| near(snapshot, thing, name)),
};

static SPLIT_ARGUMENTS: Function = Function {
    name: "split_arguments",
    description: "The arguments in the text between a call's brackets, without comments.",
    example: "SELECT * FROM split_arguments('Ссылка, , Истина')",
    arguments: &[Argument::required("list", "The text between the brackets.")],
    outputs: &[Output::integer("position", "From 1."), Output::text("text", "The argument; NULL where it is skipped.")],
    run: |_, arguments| {
        let text = arguments.text(0).unwrap_or_default();
        let held = Held::bytes(text.len() + memchr::memchr_iter(b',', text.as_bytes()).count() * size_of::<String>())?;
        let numbered = split_arguments(&text).into_iter().zip(1u32..);
        Ok(stream(numbered.map(|(text, position)| Ok(vec![position.into(), text.into()])), held))
    },
};

fn describe<'s>(
    snapshot: &'s Snapshot,
    arguments: &Arguments,
    find: impl Fn(Thing, &str) -> Result<Vec<Row>>,
) -> Result<Records<'s>> {
    let (name, kind) = (arguments.text(0).unwrap_or_default(), arguments.text(1));
    let things: Vec<Thing> =
        Thing::ALL.into_iter().filter(|thing| kind.as_ref().is_none_or(|kind| kind == thing.as_str())).collect();
    if things.is_empty() {
        return Err(arguments.refuse(1, "method, module or object"));
    }
    let (used, mut found) = (FOUND.iter().map(|output| arguments.uses(output.name)).collect::<Vec<_>>(), Vec::new());
    for thing in things {
        let view = snapshot.table(thing.table())?;
        found.extend(find(thing, &name)?.into_iter().map(|row| (thing, view, row)));
    }
    let held = Held::items(&found)?;
    // A common name has thousands of rows, of which a statement often reads few, or only the ids.
    let rows = found.into_iter().map(move |(thing, view, row)| {
        let columns: &[_] = match thing {
            Thing::Method => &[methods::id, methods::full_name, methods::root, methods::rel_path, methods::line],
            Thing::Module => &[modules::id, modules::name, modules::root, modules::rel_path],
            Thing::Object => &[metadata::id, metadata::full_name, metadata::root, metadata::rel_path, metadata::line],
        };
        let cell = |(&column, &is_used)| if is_used { view.value(row, column) } else { Ok(Value::Null) };
        [Ok(thing.as_str().into())].into_iter().chain(columns.iter().zip(&used[1..]).map(cell)).collect()
    });
    Ok(stream(rows, held))
}
