//! One HTML page of the help, as a topic.

use gyrfalcon_text::fold;

use crate::{Topic, TopicKind};

const GLOBAL_CONTEXT: &str = "Глобальный контекст";

/// Reads the page at a path of the archive. One without a title is no topic.
pub(crate) fn topic(path: &str, html: &str) -> Option<Topic> {
    let title = text(after_tag(html.split_once("V8SH_pagetitle")?.1).split('<').next()?);
    let mut topic = titled(kind_of(path), &title).filter(|topic| !topic.name.is_empty())?;
    let mut variants = Vec::new();
    for chapter in html.split("V8SH_chapter").skip(1) {
        let Some((heading, body)) = after_tag(chapter).split_once("</") else { continue };
        // The next chapter's tag begins at the end of this piece, and is cut short.
        let body = text(after_tag(body).split("<HR").next().unwrap_or_default());
        let field = match fold(text(heading).trim_end_matches(':')).as_str() {
            "синтаксис" => {
                variants.push((0, if has_dots(&body) { u32::MAX } else { 0 }));
                &mut topic.syntax
            }
            "параметры" => {
                variants.last_mut().into_iter().for_each(|arity| count_parameters(chapter, arity));
                &mut topic.parameters
            }
            "возвращаемое значение" => &mut topic.returns,
            "описание" | "описание варианта метода" => &mut topic.description,
            "доступность" => &mut topic.availability,
            "пример" => &mut topic.example,
            _ => continue,
        };
        field.extend((!field.is_empty()).then_some('\n'));
        field.push_str(&body);
    }
    topic.arity = variants.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let places = fold(topic.availability.lines().next().unwrap_or_default());
    let has_any = |words: &[&str]| (!places.is_empty()).then(|| words.iter().any(|word| places.contains(word)));
    topic.on_client = has_any(&["тонкий клиент", "веб-клиент", "мобильный клиент", "(клиент)"]);
    topic.on_server = has_any(&["сервер", "внешнее соединение"]);
    Some(topic)
}

fn kind_of(path: &str) -> TopicKind {
    let of_folder = |folder| match folder {
        "methods" => Some(TopicKind::Method),
        "properties" => Some(TopicKind::Property),
        "ctors" => Some(TopicKind::Constructor),
        "events" => Some(TopicKind::Event),
        _ => None,
    };
    path.split(['/', '\\']).find_map(of_folder).unwrap_or(TopicKind::Type)
}

/// A title is `Массив.Добавить (Array.Add)`, or for a type, `Массив (Array)`.
fn titled(kind: TopicKind, title: &str) -> Option<Topic> {
    let both = title.strip_suffix(')').and_then(|title| title.rsplit_once(" ("));
    let (russian, english) = both.filter(|(_, english)| english.is_ascii()).unwrap_or((title, ""));
    let parts = |full: &str| match full.rsplit_once('.').filter(|_| kind != TopicKind::Type) {
        Some((owner, name)) => (owner.trim().to_owned(), name.trim().to_owned()),
        None => (String::new(), full.trim().to_owned()),
    };
    let ((mut owner, name), (mut owner_en, name_en)) = (parts(russian), parts(english));
    if owner == GLOBAL_CONTEXT {
        (owner, owner_en) = Default::default();
    }
    (name != GLOBAL_CONTEXT).then(|| Topic { kind, owner, owner_en, name, name_en, ..Topic::default() })
}

fn count_parameters(chapter: &str, (least, most): &mut (u32, u32)) {
    let mut listed: u32 = 0;
    for rubric in chapter.split("V8SH_rubric").skip(1) {
        let heading = text(after_tag(rubric).split("</div").next().unwrap_or_default());
        if heading.contains("(обязательный)") {
            *least = listed.saturating_add(1);
        }
        listed = listed.saturating_add(arguments_under(&heading));
    }
    *most = listed.max(*most);
}

/// How many arguments one heading stands for: ten for `<Значение1-Значение10>`, any number for `<Значение1-ЗначениеN>`.
fn arguments_under(heading: &str) -> u32 {
    let names = heading.rsplit_once('>').map_or(heading, |(names, _)| names);
    if has_dots(names) {
        return u32::MAX;
    }
    let number = |name: &str| name.trim_matches(|letter: char| !letter.is_ascii_digit()).parse::<u32>().ok();
    match names.split_once(['-', '–', '—']).map(|(first, last)| (number(first), number(last))) {
        Some((Some(first), Some(last))) => last.saturating_sub(first).saturating_add(1),
        Some((Some(_), None)) => u32::MAX,
        _ => 1,
    }
}

fn has_dots(text: &str) -> bool {
    text.contains("...") || text.contains('…')
}

fn after_tag(html: &str) -> &str {
    html.split_once('>').map_or("", |(_, rest)| rest)
}

fn text(html: &str) -> String {
    gyrfalcon_text::html::to_plain(html).text
}
