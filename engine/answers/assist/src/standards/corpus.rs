//! The articles of the standards, imported from a user's checkout of `zeegin/v8std` into the cache folder.

use std::fs;
use std::path::{Path, PathBuf};

use gyrfalcon_platform::cache;
use gyrfalcon_store::{Error, Result};
use serde::{Deserialize, Serialize};

const CACHE_NAME: &str = "standards.bin";
/// The id of the text before an article's first numbered clause.
const PREAMBLE: &str = "0";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Article {
    pub id: u32,
    pub title: String,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Clause {
    pub id: String,
    pub text: String,
}

/// What an import did.
pub struct Imported {
    pub articles: usize,
    pub clauses: usize,
    pub path: PathBuf,
}

/// The imported articles, in the order of their numbers; none if there was no import.
pub(super) fn load() -> Result<Vec<Article>> {
    cache::read(CACHE_NAME).map(Option::unwrap_or_default).map_err(|cause| {
        let path = cache::path(CACHE_NAME).unwrap_or_default();
        let next = "Run `gyrfalcon standards import DIR` again";
        Error::refused(format!("cannot read the imported standards {}: {cause}. {next}", path.display()))
    })
}

/// Replaces the corpus with the articles of a checkout. If any cannot be read, the old corpus stays.
pub fn import(checkout: &Path) -> Result<Imported> {
    let folders = [checkout.join("docs").join("std"), checkout.join("std"), checkout.to_owned()];
    let files =
        folders.iter().map(|folder| numbered_files(folder)).find(|files| !files.is_empty()).ok_or_else(|| {
            let next = "Pass a checkout of github.com/zeegin/v8std";
            Error::refused(format!("{} holds no articles such as docs/std/455.md. {next}", checkout.display()))
        })?;
    let read = |(id, path): &(u32, PathBuf)| {
        let text = crate::read_text(path).map_err(|cause| cause.to_string());
        let article = text.and_then(|text| article(*id, &text).ok_or("it has no `# ` title or no text".into()));
        article.map_err(|cause| Error::refused(format!("cannot import {}: {cause}. Restore it", path.display())))
    };
    let articles = files.iter().map(read).collect::<Result<Vec<_>>>()?;
    let path = cache::write(CACHE_NAME, &articles).map_err(|cause| {
        Error::refused(format!("cannot save the standards: {cause}. Set GYRFALCON_CACHE_DIR to a writable folder"))
    })?;
    Ok(Imported { articles: articles.len(), clauses: articles.iter().map(|each| each.clauses.len()).sum(), path })
}

fn numbered_files(folder: &Path) -> Vec<(u32, PathBuf)> {
    let numbered = |path: PathBuf| Some((path.file_name()?.to_str()?.strip_suffix(".md")?.parse().ok()?, path));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.filter_map(|entry| numbered(entry.path())).collect();
    files.sort();
    files
}

/// An article is a `# ` title, then clauses that each begin with a heading such as `###### 1.2.`.
fn article(id: u32, markdown: &str) -> Option<Article> {
    let mut lines = markdown.lines();
    let title = lines.find_map(|line| line.strip_prefix("# "))?;
    let mut clauses = vec![Clause { id: PREAMBLE.into(), text: String::new() }];
    let (mut current, mut is_generated) = (Some(0), false);
    for line in lines {
        let heading = line.strip_prefix("###### ").map(|heading| heading.trim().trim_end_matches('.'));
        match heading {
            Some(number) if number.starts_with(|c: char| c.is_ascii_digit()) => {
                // A number that an article uses twice names both texts.
                current = clauses.iter().position(|clause| clause.id == number).or(Some(clauses.len()));
                clauses.extend(
                    (current == Some(clauses.len())).then(|| Clause { id: number.into(), text: String::new() }),
                );
            }
            Some(other) if other.starts_with("Источник") || other.starts_with("См.") => current = None,
            _ if line.starts_with("<!--") && line.contains("-backlinks:") => is_generated = line.contains(":start"),
            _ => {
                if let Some(at) = current.filter(|_| !is_generated) {
                    clauses[at].text.extend([&without_markup(line), "\n"]);
                }
            }
        }
    }
    clauses.iter_mut().for_each(|clause| clause.text = clause.text.trim().to_owned());
    clauses.retain(|clause| !clause.text.is_empty());
    (!clauses.is_empty()).then(|| Article { id, title: without_markup(title), clauses })
}

/// Drops the hints that tell the site how to highlight inline code.
fn without_markup(line: &str) -> String {
    line.trim_end().replace("`#!bsl ", "`").replace("`#!sdbl ", "`")
}
