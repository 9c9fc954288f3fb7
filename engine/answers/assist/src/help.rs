//! `platform_help`: the installed platform's syntax help, searched by name or by words.

use std::sync::{Arc, Mutex, PoisonError};

use gyrfalcon_platform::{Help, Topic, installed};
use gyrfalcon_store::{Argument, Arguments, Error, Function, Held, Output, Records, Result, Snapshot, Value};
use gyrfalcon_store::{records, stream};
use gyrfalcon_text::equal;

use crate::ranking::{Document, rank};

/// Above anything that words can score.
const EXACT_SCORE: f64 = 1000.0;
const NOT_INSTALLED: &str = "no 1C platform was found on this machine, so there is no syntax help. \
    Set GYRFALCON_PLATFORM_BIN to the folder that holds shcntx_ru.hbk";

pub(crate) static PLATFORM_HELP: Function = Function {
    name: "platform_help",
    description: "The syntax help of the 1C platform on this machine. Best first. An error if there is none.",
    example: "SELECT syntax FROM platform_help((SELECT 'Массив.Добавить' FROM platform_help_status WHERE topics))",
    arguments: &[Argument::required("query", "A name in either language, or words.")],
    outputs: &[
        Output::caseless_text("full_name", "Its name, after its type's if it has one."),
        Output::caseless_text("full_name_en", "The same in English."),
        Output::text("kind", "type, method, property, constructor or event."),
        Output::text("syntax", "How it is written, a line for each variant."),
        Output::text("parameters_text", "Its parameters."),
        Output::text("returns", "What it returns."),
        Output::text("description", "What it does."),
        Output::text("availability", "Where it can be used, as the help says it."),
        Output::text("example", "The help's example."),
        Output::integer("on_client", "1 if a thin, web or mobile client has it."),
        Output::integer("on_server", "1 if the server has it."),
        Output::real("score", "How well it fits; 1000 for its very name."),
    ],
    run: search,
};

pub(crate) static PLATFORM_HELP_STATUS: Function = Function {
    name: "platform_help_status",
    description: "One row that says which syntax help is in use, or why none is.",
    example: "SELECT * FROM platform_help_status",
    arguments: &[],
    outputs: &[
        Output::text("path", "The help file."),
        Output::integer("topics", "The number of its topics."),
        Output::text("problem", "Why there is no help; NULL if there is."),
    ],
    run: |_, _| {
        Ok(records(vec![match help() {
            Ok(help) => vec![help.path().display().to_string().into(), help.topics().len().into(), Value::Null],
            Err(problem) => vec![Value::Null, Value::Null, problem.to_string().into()],
        }]))
    },
};

fn help() -> Result<Arc<Help>> {
    installed().map_err(|cause| Error::refused(cause.to_string()))?.ok_or_else(|| Error::refused(NOT_INSTALLED))
}

fn search<'s>(_: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let (help, query) = (help()?, arguments.text(0).unwrap_or_default());
    let name = query.trim().trim_end_matches("()");
    let mut ranked = rank(&query, &documents(&help));
    for (at, score) in &mut ranked {
        if full_names(&help.topics()[*at]).iter().any(|full_name| equal(full_name, name)) {
            *score = EXACT_SCORE;
        }
    }
    // A name that is typed in one case has no words to match.
    let typed = name
        .rsplit_once('.')
        .map_or_else(|| help.global(name).or_else(|| help.of_type(name)), |(owner, member)| help.member(owner, member));
    let typed = typed.and_then(|topic| help.topics().iter().position(|each| std::ptr::eq(each, topic)));
    ranked.retain(|(at, _)| Some(*at) != typed);
    ranked.splice(..0, typed.map(|at| (at, EXACT_SCORE)));
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let held = Held::items(&ranked)?;
    Ok(stream(ranked.into_iter().map(move |(at, score)| Ok(row(&help.topics()[at], score))), held))
}

/// Made once for each help that the process meets.
fn documents(help: &Arc<Help>) -> Arc<[Document]> {
    type Prepared = (Arc<Help>, Arc<[Document]>);
    static LAST: Mutex<Option<Prepared>> = Mutex::new(None);
    let document = |topic: &Topic| {
        Document::new(&[&topic.owner, &topic.name, &topic.owner_en, &topic.name_en], &[&topic.description])
    };
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(seen, _)| !Arc::ptr_eq(seen, help));
    last.get_or_insert_with(|| (help.clone(), help.topics().iter().map(document).collect())).1.clone()
}

fn full_names(topic: &Topic) -> [String; 2] {
    [(&topic.owner, &topic.name), (&topic.owner_en, &topic.name_en)]
        .map(|(owner, name)| if owner.is_empty() { name.clone() } else { format!("{owner}.{name}") })
}

fn row(topic: &Topic, score: f64) -> Vec<Value> {
    let [russian, english] = full_names(topic);
    let Topic { syntax, parameters, returns, description, availability, example, .. } = topic;
    let texts: [&str; 9] =
        [&russian, &english, topic.kind.as_str(), syntax, parameters, returns, description, availability, example];
    let cells = texts.map(|text| Some(text).filter(|text| !text.is_empty()).into());
    cells.into_iter().chain([topic.on_client.into(), topic.on_server.into(), score.into()]).collect()
}
