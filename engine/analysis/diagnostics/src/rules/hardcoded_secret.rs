//! `hardcoded-secret`

use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_text::{fold, split_words};

use crate::module::Body;
use crate::nodes::{INSERT, argument, is_new, links, sides};
use crate::report::Report;
use crate::rule::{Example, Place, Rule, Run, Severity, Text};

pub(crate) static RULE: Rule = Rule {
    id: "hardcoded-secret",
    severity: Severity::Warning,
    standard: Some(740),
    peers: &["UsingHardcodeSecretInformation"],
    means: Text {
        en: "A password or a token is written in the code. Everyone who can read the configuration or its \
             repository has it.",
        ru: "Пароль или токен записан прямо в коде. Он доступен каждому, кто может прочитать конфигурацию или её \
             репозиторий.",
    },
    fix: Text {
        en: "Keep it in the secure storage, and change it: the old one stays in the repository's history.",
        ru: "Храните его в безопасном хранилище и смените: прежнее значение остаётся в истории репозитория.",
    },
    example: Example { place: Place::Server, code: EXAMPLE },
    draft_kind: Some("hardcoded_secret"),
    run: Run::Body(check),
};

const EXAMPLE: &str = r#"
Процедура Войти(Настройки, Сервер)
    Настройки.ПарольПочты = "k7#Rt2";
                          //^^^^^^^^ hardcoded-secret
    Настройки.Insert("AccessToken", "9f8a7b6c");
                                  //^^^^^^^^^^ hardcoded-secret
    Связь = Новый HTTPСоединение(Сервер, 443, "robot", "qwerty", , 30);
                                                     //^^^^^^^^ hardcoded-secret
    Настройки.Пароль = "";
    Настройки.Пароль = "********";
    Настройки.ПолеПароль = "ПарольПочты";
КонецПроцедуры
"#;

const SECRETS: [&str; 7] = ["пароль", "password", "pwd", "токен", "token", "секрет", "secret"];
const SHORTEST: usize = 3;
/// The position of the password among the arguments of a connection, from 0.
const PASSWORD: usize = 3;

fn check(body: &Body, report: &mut Report) {
    let mut judge = |name: &str, value: Node| {
        if value.kind() == Kind::String && is_secret_value(value.text()) && is_secret_name(name) {
            report.about(value, name, format!("`{name}` gets a secret that is written in the code."));
        }
    };
    for (target, value) in body.nodes(Kind::Assignment).filter_map(sides) {
        let last = links(target).last().map(|link| link.children().next().unwrap_or(link));
        judge(last.map_or("", |name| name.text().trim_matches('"')), value);
    }
    for call in body.calls.iter().filter(|call| call.is_method(INSERT)) {
        if let Some((key, value)) = call.argument(0).filter(|key| key.kind() == Kind::String).zip(call.argument(1)) {
            judge(key.text().trim_matches('"'), value);
        }
    }
    let is_connection = |new: &Node| {
        is_new(*new, ["HTTPСоединение", "HTTPConnection"]) || is_new(*new, ["FTPСоединение", "FTPConnection"])
    };
    for new in body.nodes(Kind::New).filter(is_connection) {
        if let Some(value) = new.child(Kind::Arguments).and_then(|arguments| argument(arguments, PASSWORD)) {
            judge("Пароль", value);
        }
    }
}

/// A Russian name begins with what the thing is, as `ПарольПочты` does, and an English one ends with it.
fn is_secret_name(name: &str) -> bool {
    let mut words = Vec::new();
    split_words(name, |word| words.push(word));
    let head = if name.is_ascii() { words.last() } else { words.first() };
    head.is_some_and(|word| SECRETS.contains(&fold(word).as_str()))
}

/// Prose, masks, templates and the names of fields are not secrets.
fn is_secret_value(literal: &str) -> bool {
    let value = literal.trim_matches('"');
    (SHORTEST..=4096).contains(&value.len())
        && value.bytes().all(|byte| byte.is_ascii_graphic())
        && value.bytes().any(|byte| byte.is_ascii_alphanumeric())
        && !value.starts_with(['%', '[', '{', '<', '&', '/'])
        && !SECRETS.iter().any(|word| value.to_ascii_lowercase().contains(word))
}
