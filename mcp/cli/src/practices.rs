//! `gyrfalcon practices`

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use gyrfalcon_assist::practices::{Document, Rule};
use gyrfalcon_runtime::database::{self, index_fact};
use gyrfalcon_runtime::practices::{DISCOVERED, discover};
use rusqlite::Connection;

use crate::nearby::only_index;

/// Manage the project's own rules in .gyrfalcon/project-practices.json
#[derive(clap::Args)]
pub struct Practices {
    #[command(subcommand)]
    action: Action,
    /// The index that rules are measured on and checked against [default: the only one in this folder or above it]
    #[arg(long, env = "GYRFALCON_DB", value_name = "DB", global = true)]
    db: Option<PathBuf>,
    /// The folder that holds .gyrfalcon [default: the index's source folder]
    #[arg(long, value_name = "DIR", global = true)]
    src: Option<PathBuf>,
    /// The project's name to record [default: the index file's stem]
    #[arg(long, global = true)]
    project: Option<String>,
    /// The commit that the rules were measured on [default: the index's]
    #[arg(long, global = true)]
    commit: Option<String>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Take in the rules of another practices file, in place of those with the same ids
    Import {
        /// The file
        #[arg(long, value_name = "FILE")]
        document: PathBuf,
    },
    /// Add one rule as a candidate
    Add {
        /// A JSON object, or a file that holds one
        #[arg(long)]
        rule: String,
    },
    /// Measure common habits in the code, and save as candidates those that most of it follows
    Discover,
    /// Mark a rule verified on the index's commit, if it meets every other condition
    Accept {
        /// The rule's id
        #[arg(long)]
        id: String,
    },
}

impl Practices {
    pub fn run(mut self) -> Result<ExitCode> {
        let needs_index = self.src.is_none() || matches!(self.action, Action::Discover | Action::Accept { .. });
        if self.db.is_none() && needs_index {
            self.db = Some(only_index()?);
        }
        let index = self.db.as_deref().map(database::open).transpose()?;
        let needed = || index.as_ref().context("this needs an index. Pass --db, or set GYRFALCON_DB");
        let path = match &self.src {
            Some(folder) => Document::path_in(folder),
            None => Document::path_for(&database::source_folder(needed()?)?),
        };
        let folder = path.ancestors().nth(2).unwrap_or(&path);
        ensure!(folder.is_dir(), "{} is not a folder. Pass the project's folder as --src", folder.display());
        let indexed = index.as_ref().map(|index| index_fact(index, "git_commit")).transpose()?.flatten();
        let commit = self.commit.as_deref().or(indexed.as_deref());

        let mut document = Document::read(&path)?.unwrap_or_default();
        match &self.action {
            Action::Import { document: file } => import(&mut document, file, self.commit.as_deref())?,
            Action::Add { rule } => add(&mut document, rule, commit)?,
            Action::Discover => add_discovered(&mut document, needed()?, commit)?,
            Action::Accept { id } => accept(&mut document, needed()?, id, commit)?,
        }
        let stem = || Some(self.db.as_ref()?.file_stem()?.to_string_lossy().into_owned());
        document.project = self.project.clone().or(document.project.take()).or_else(stem);
        save(&document, &path).with_context(|| format!("cannot write {}", path.display()))?;
        report(&document, &path)
    }
}

fn import(document: &mut Document, file: &Path, commit: Option<&str>) -> Result<()> {
    let other = Document::read(file)?.with_context(|| format!("there is no file {}", file.display()))?;
    other.rules.iter().for_each(|rule| document.put(rule.clone(), commit.or(other.commit_of(rule))));
    document.project = document.project.take().or(other.project);
    Ok(())
}

fn add(document: &mut Document, rule: &str, commit: Option<&str>) -> Result<()> {
    let rule = if rule.trim_start().starts_with('{') { Rule::parse(rule) } else { Rule::read(Path::new(rule)) }?;
    ensure!(document.rule(&rule.id).is_none(), "there is a rule `{}` already. Choose another id", rule.id);
    document.put(Rule { status: Rule::CANDIDATE.to_owned(), ..rule }, commit);
    Ok(())
}

/// A rule that a person has written or judged is left as it is.
fn add_discovered(document: &mut Document, index: &Connection, commit: Option<&str>) -> Result<()> {
    let is_open = |rule: &Rule| is_mined(rule) && rule.status == Rule::CANDIDATE && !rule.legacy;
    for rule in discover(index, |id| document.rule(id).is_none_or(is_open))? {
        match document.rule(&rule.id) {
            Some(old) => document.put(remeasured(old, rule), commit),
            None if rule.matches > rule.sample / 2 => document.put(rule, commit),
            None => {}
        }
    }
    Ok(())
}

fn accept(document: &mut Document, index: &Connection, id: &str, commit: Option<&str>) -> Result<()> {
    let Some(mut rule) = document.rule(id).cloned() else {
        let ids: Vec<_> = document.rules.iter().map(|rule| rule.id.as_str()).collect();
        bail!("there is no rule `{id}`. There are: {}", if ids.is_empty() { "none".into() } else { ids.join(", ") });
    };
    if let Some(fresh) = discover(index, |habit| habit == id && is_mined(&rule))?.pop() {
        rule = remeasured(&rule, fresh);
    }
    document.put(Rule { status: Rule::VERIFIED.to_owned(), ..rule }, commit);
    let sql = "SELECT reason FROM practices(?1) WHERE rule_id = ?2";
    let json = serde_json::to_string(document)?;
    match index.query_row(sql, [&json, id], |row| row.get::<_, Option<String>>(0))? {
        Some(reason) => bail!("`{id}` cannot be accepted: {reason}. The file is unchanged"),
        None => Ok(()),
    }
}

fn is_mined(rule: &Rule) -> bool {
    rule.source.as_deref() == Some(DISCOVERED)
}

fn remeasured(old: &Rule, fresh: Rule) -> Rule {
    Rule { sample: fresh.sample, matches: fresh.matches, evidence: fresh.evidence, ..old.clone() }
}

fn save(document: &Document, path: &Path) -> Result<()> {
    let draft = path.with_extension(format!("{}.tmp", std::process::id()));
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(&draft, serde_json::to_string_pretty(document)? + "\n")?;
    Ok(fs::rename(draft, path)?)
}

fn report(document: &Document, path: &Path) -> Result<ExitCode> {
    let mut out = std::io::stdout().lock();
    for Rule { id, status, matches, sample, title, .. } in &document.rules {
        writeln!(out, "{id}\t{status}\t{matches}/{sample}\t{title}")?;
    }
    eprintln!("{} rules are in {}", document.rules.len(), path.display());
    Ok(ExitCode::SUCCESS)
}
