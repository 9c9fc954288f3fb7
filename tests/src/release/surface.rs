//! The names that other programs rely on.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use regex::Regex;
use rusqlite::Connection;
use serde_json::json;

use crate::Product;
use crate::client::{Client, Piped};

/// One line for each table, column, function, tool, parameter, flag and check, such as `column methods line`.
pub fn surface(product: &Product, db: &Path) -> Result<BTreeSet<String>> {
    let mut names = sql_names(product, db)?;
    names.extend(tool_names(product, db)?);
    names.extend(command_names(product, &[])?);
    names.extend(check_ids(product, db)?);
    Ok(names)
}

/// What the index and the library add to a bare SQLite.
fn sql_names(product: &Product, db: &Path) -> Result<BTreeSet<String>> {
    let names = |connection: Connection| -> Result<BTreeSet<String>> {
        let mut statement = connection.prepare(
            "SELECT 'column ' || t.name || ' ' || c.name FROM sqlite_schema t, pragma_table_xinfo(t.name) c
             UNION SELECT 'function ' || name FROM pragma_function_list WHERE NOT builtin
             UNION SELECT 'collation ' || name FROM pragma_collation_list",
        )?;
        Ok(statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    };
    Ok(&names(product.open(db)?)? - &names(Connection::open_in_memory()?)?)
}

fn tool_names(product: &Product, db: &Path) -> Result<Vec<String>> {
    let mut server = Piped::start(Command::new(&product.program).args(["serve", "--allow-rebuild", "--db"]).arg(db))?;
    server.initialize("2025-06-18")?;
    let reply = server.request("tools/list", json!({}))?;
    let mut names = Vec::new();
    for tool in reply["result"]["tools"].as_array().context("no tools are listed")? {
        let tool_name = tool["name"].as_str().context("a tool has no name")?;
        for (name, parameter) in tool["inputSchema"]["properties"].as_object().into_iter().flatten() {
            names.push(format!("parameter {tool_name} {name}"));
            let choices = parameter["enum"].as_array().into_iter().flatten();
            names.extend(choices.map(|choice| format!("choice {tool_name} {name} {choice}")));
        }
    }
    Ok(names)
}

/// The flags of the command at `path`, and of every command below it.
fn command_names(product: &Product, path: &[&str]) -> Result<Vec<String>> {
    let help = printed(Command::new(&product.program).args(path).arg("--help"))?;
    let command = [&["gyrfalcon"], path].concat().join(" ");
    let flag = Regex::new(r"(?m)^ +(?:-\w, )?(--[\w-]+)")?;
    let mut names: Vec<_> = flag.captures_iter(&help).map(|found| format!("flag {command} {}", &found[1])).collect();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let first_lines = listed.filter(|line| !line.starts_with("   "));
    for name in first_lines.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help") {
        names.extend(command_names(product, &[path, &[name]].concat())?);
    }
    Ok(names)
}

fn check_ids(product: &Product, db: &Path) -> Result<Vec<String>> {
    let list = printed(Command::new(&product.program).args(["check", "--list", "--db"]).arg(db))?;
    let id = Regex::new(r"(?m)^([a-z-]+) +(?:error|warning|info|note|off)")?;
    Ok(id.captures_iter(&list).map(|found| format!("check {}", &found[1])).collect())
}

fn printed(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(command.output()?.stdout)?)
}
