//! `gyrfalcon install`

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use axum::http::Uri;
use gyrfalcon_install::{Action, Change, Harness, Home, Launch, Target};
use gyrfalcon_runtime::tools::Profile;

use crate::options::FAILURE;
use crate::options::Indexes;

/// Set up coding agents: the server, a skill, three roles and hint hooks
#[derive(clap::Args)]
pub struct Install {
    #[command(flatten)]
    options: Options,
}

/// `uninstall` takes the same flags, so that changing the verb undoes a command.
#[derive(clap::Args)]
pub struct Options {
    /// Which agents, with commas between [default: those found on this machine]
    #[arg(long, value_enum, value_delimiter = ',')]
    harness: Vec<Harness>,
    #[command(flatten)]
    indexes: Indexes,
    /// A server that already runs, such as http://127.0.0.1:8788/mcp, in place of one that the agent starts
    #[arg(long, value_name = "URL", conflicts_with_all = ["db", "index_dir", "profile"])]
    server_url: Option<Uri>,
    /// Which tools the server offers
    #[arg(long, value_enum, default_value_t)]
    profile: Profile,
    /// Show what would be done, and change nothing
    #[arg(long)]
    plan: bool,
    /// Replace or remove files of ours that were edited, keeping a backup
    #[arg(long)]
    force: bool,
}

impl Install {
    pub fn run(self) -> Result<ExitCode> {
        let options = &self.options;
        let home = Home::find()?;
        let launch = options.launch()?;
        let harnesses = options.harnesses(|harness| harness.is_present(&home));
        ensure!(
            !harnesses.is_empty(),
            "no agent was found here. Name one with --harness claude, codex, kilo, cursor or vscode"
        );
        let code = options.apply(&harnesses, &home, Some(&launch))?;
        if !options.plan {
            eprintln!("Restart the agents to load the changes.");
            if harnesses.contains(&Harness::Codex) {
                eprintln!("Codex skips a new or changed hook until you trust it in /hooks.");
            }
        }
        Ok(code)
    }
}

impl Options {
    /// Those that were named, or else those that pass a test.
    pub fn harnesses(&self, is_usual: impl Fn(Harness) -> bool) -> Vec<Harness> {
        let is_wanted =
            |each: &Harness| if self.harness.is_empty() { is_usual(*each) } else { self.harness.contains(each) };
        Harness::ALL.into_iter().filter(is_wanted).collect()
    }

    fn launch(&self) -> Result<Launch> {
        let target = match &self.server_url {
            Some(url) => {
                ensure!(
                    matches!(url.scheme_str(), Some("http" | "https")),
                    "--server-url must begin with http:// or https://"
                );
                let has_token = std::env::var_os("GYRFALCON_TOKEN").is_some_and(|token| !token.is_empty());
                Target::Url { url: url.to_string(), has_token }
            }
            None => match self.indexes.open()?.path() {
                folder if folder.is_dir() => Target::Folder(text_of(folder)?),
                db => Target::Index(text_of(db)?),
            },
        };
        let program = std::env::current_exe().context("cannot find this program's own path")?;
        Ok(Launch { program: text_of(&program)?, target, profile: self.profile })
    }

    /// One file that cannot be changed stops no other, but fails the command.
    pub fn apply(&self, harnesses: &[Harness], home: &Home, launch: Option<&Launch>) -> Result<ExitCode> {
        let mut report = Vec::new();
        let mut has_failed = false;
        for &harness in harnesses {
            for change in gyrfalcon_install::plan(harness, home, launch, self.force) {
                let Change { path, label, .. } = &change;
                let what = format!("{}: {label}", harness.title());
                let shown = path.display().to_string();
                match change.apply(self.plan) {
                    Ok(Action::Keep) if launch.is_none() => {}
                    Ok(action) => report.push(format!("{:<13}{what:<21}{shown}", self.verb(action))),
                    Err(error) => {
                        eprintln!("error: {shown} is left as it is: {error:#}. Put that right, and run this again");
                        has_failed = true;
                    }
                }
            }
        }
        if report.is_empty() && !has_failed {
            report.push("Nothing of gyrfalcon is installed.".to_owned());
        }
        report.iter().try_for_each(|line| writeln!(std::io::stdout(), "{line}"))?;
        Ok(if has_failed { FAILURE.into() } else { ExitCode::SUCCESS })
    }

    fn verb(&self, action: Action) -> &'static str {
        let (planned, done) = match action {
            Action::Keep => ("unchanged", "unchanged"),
            Action::Create => ("would create", "created"),
            Action::Update => ("would update", "updated"),
            Action::Remove => ("would remove", "removed"),
        };
        if self.plan { planned } else { done }
    }
}

fn text_of(path: &Path) -> Result<String> {
    let text = path.to_str().with_context(|| format!("{} is not a Unicode path. Rename it", path.display()))?;
    Ok(text.to_owned())
}
