//! A managed form's body: `{version, layout, "module", attributes, parameters, commands, …, has a base form, base form}`.

mod data;
mod handlers;
mod items;
mod paths;

use self::handlers::Handlers;
use self::items::Items;
use self::paths::Paths;
use crate::braces::{Token, Tokens, Value, not_a_list, unescape};
use crate::error::{Error, Result};
use crate::names::{Named, Names};
use crate::xml::Xml;

const BODY_VERSIONS: &[usize] = &[2, 3, 4];
const COMMAND_VERSIONS: &[usize] = &[6, 7, 8, 9];

/// The body's version and its module, still escaped. No tree is built for them.
fn version_and_module(body: &str) -> Option<(&str, &str)> {
    let mut tokens = Tokens::new(body);
    let (Token::Open, Token::Word(version), Token::Open) = (tokens.next()?, tokens.next()?, tokens.next()?) else {
        return None;
    };
    let mut depth = 1_usize;
    while depth > 0 {
        match tokens.next()? {
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
    }
    if let Token::Quoted(module) = tokens.next()? { Some((version, module)) } else { None }
}

fn is_known(version: &str) -> bool {
    version.parse().is_ok_and(|version| BODY_VERSIONS.contains(&version))
}

pub(crate) fn has_empty_module(body: &str) -> bool {
    version_and_module(body).is_some_and(|(version, module)| is_known(version) && module.is_empty())
}

pub(crate) fn module(body: &str, form: &Named) -> Result<Vec<u8>> {
    let (version, module) = version_and_module(body).ok_or_else(not_a_list)?;
    if !is_known(version) {
        return Err(Error::unknown_layout(format_args!("the body of {}", form.full_name), version));
    }
    Ok(["\u{feff}", &unescape(module)].concat().into_bytes())
}

pub(crate) fn write(body: &Value, form: &Named, names: &Names) -> Result<Xml> {
    let form = &*form.full_name;
    body.expect_version(BODY_VERSIONS, format_args!("the body of {form}"))?;
    let attributes = data::attributes(&body[3], form)?;
    let paths = Paths::new(attributes, data::added_columns(&body[3]), names);
    let handlers = Handlers { form, are_interceptors: body[8].word() == "1" };
    let mut xml = Xml::default();
    xml.open("Form", &[]);
    Items { xml: &mut xml, form, paths: &paths, handlers: &handlers }.inside(&body[1])?;
    data::write_attributes(&mut xml, &paths, form)?;
    xml.open("Commands", &[]);
    for command in body[5].rest(2) {
        command.expect_version(COMMAND_VERSIONS, format_args!("a command of {form}"))?;
        xml.open("Command", &[("name", &command[2].text().unwrap_or_default())]);
        items::write_title(&mut xml, &command[3]);
        handlers.write_actions(&mut xml, command);
        xml.close();
    }
    xml.close();
    data::write_parameters(&mut xml, &body[4], names, form)?;
    Ok(xml)
}
