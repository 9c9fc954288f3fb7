//! `platform_help`: the installed platform's syntax help, searched by name or by words.

use std::sync::{Arc, Mutex, PoisonError};

use gyrfalcon_platform::{Help, Topic, installed};
use gyrfalcon_store::{Error, Held, Result, RowStream, Snapshot, outputs, table_function};
use gyrfalcon_text::equal;

use crate::ranking::{Document, rank};

/// Above anything that words can score.
const EXACT_SCORE: f64 = 1000.0;
const NOT_INSTALLED: &str = "no 1C platform was found on this machine, so there is no syntax help. \
    Set GYRFALCON_PLATFORM_BIN to the folder that holds shcntx_ru.hbk";

table_function! {
    /// The syntax help of the 1C platform on this machine. Best first. An error if there is none.
    #[name = "platform_help"]
    #[example = "SELECT syntax FROM platform_help((SELECT 'Массив.Добавить' FROM platform_help_status WHERE topics))"]
    pub struct PlatformHelp -> HelpTopic {
        /// A name in either language, or words.
        query: String,
    }
}

outputs! {
    /// A topic of the syntax help.
    pub struct HelpTopic {
        /// Its name, after its type's if it has one.
        full_name: Option<String> as caseless,
        /// The same in English.
        full_name_en: Option<String> as caseless,
        /// type, method, property, constructor or event.
        kind: &'static str,
        /// How it is written, a line for each variant.
        syntax: Option<String>,
        /// Its parameters.
        parameters_text: Option<String>,
        /// What it returns.
        returns: Option<String>,
        /// What it does.
        description: Option<String>,
        /// Where it can be used, as the help says it.
        availability: Option<String>,
        /// The help's example.
        example: Option<String>,
        /// 1 if a thin, web or mobile client has it.
        on_client: Option<bool>,
        /// 1 if the server has it.
        on_server: Option<bool>,
        /// How well it fits; 1000 for its very name.
        score: f64,
    }
}

table_function! {
    /// One row that says which syntax help is in use, or why none is.
    #[name = "platform_help_status"]
    #[example = "SELECT * FROM platform_help_status"]
    pub struct PlatformHelpStatus -> HelpStatus {}
}

outputs! {
    /// Which syntax help is in use.
    pub struct HelpStatus {
        /// The help file.
        path: Option<String>,
        /// The number of its topics.
        topics: Option<usize>,
        /// Why there is no help; NULL if there is.
        problem: Option<String>,
    }
}

impl PlatformHelpStatus {
    /// Gives one row, and reads nothing from the index.
    pub fn run(self, _: &Snapshot) -> Result<Vec<HelpStatus>> {
        Ok(vec![match help() {
            Ok(help) => HelpStatus {
                path: Some(help.path().display().to_string()),
                topics: Some(help.topics().len()),
                problem: None,
            },
            Err(problem) => HelpStatus { path: None, topics: None, problem: Some(problem.to_string()) },
        }])
    }
}

fn help() -> Result<Arc<Help>> {
    installed().map_err(|cause| Error::refused(cause.to_string()))?.ok_or_else(|| Error::refused(NOT_INSTALLED))
}

impl PlatformHelp {
    /// Reads nothing from the index.
    pub fn run(self, _: &Snapshot) -> Result<RowStream<'static, HelpTopic>> {
        let help = help()?;
        let name = self.query.trim().trim_end_matches("()");
        let mut ranked = rank(&self.query, &documents(&help));
        for (at, score) in &mut ranked {
            if full_names(&help.topics()[*at]).iter().any(|full_name| equal(full_name, name)) {
                *score = EXACT_SCORE;
            }
        }
        // A name that is typed in one case has no words to match.
        let typed = name.rsplit_once('.').map_or_else(
            || help.global(name).or_else(|| help.of_type(name)),
            |(owner, member)| help.member(owner, member),
        );
        let typed = typed.and_then(|topic| help.topics().iter().position(|each| std::ptr::eq(each, topic)));
        ranked.retain(|(at, _)| Some(*at) != typed);
        ranked.splice(..0, typed.map(|at| (at, EXACT_SCORE)));
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let held = Held::items(&ranked)?;
        Ok(RowStream::new(ranked.into_iter().map(move |(at, score)| Ok(row(&help.topics()[at], score))), held))
    }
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

fn row(topic: &Topic, score: f64) -> HelpTopic {
    let [russian, english] = full_names(topic);
    let unless_empty = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    HelpTopic {
        full_name: unless_empty(&russian),
        full_name_en: unless_empty(&english),
        kind: topic.kind.as_str(),
        syntax: unless_empty(&topic.syntax),
        parameters_text: unless_empty(&topic.parameters),
        returns: unless_empty(&topic.returns),
        description: unless_empty(&topic.description),
        availability: unless_empty(&topic.availability),
        example: unless_empty(&topic.example),
        on_client: topic.on_client,
        on_server: topic.on_server,
        score,
    }
}
