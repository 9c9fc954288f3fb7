//! A hook's command, in a form that the agent's shell can run.
//!
//! On Windows that shell may be PowerShell, Git Bash or cmd. PowerShell takes a quoted first word for a string, and
//! the rest of the line for a syntax error.

use crate::harness::{Harness, SERVER};
use crate::hint::Event;

/// What is special between double quotes to one of the Windows shells.
const EXPANDED: [char; 8] = ['$', '`', '%', '!', '"', '“', '”', '„'];
/// PowerShell takes each of these for a single quote.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

#[derive(Debug, PartialEq, Eq)]
pub struct HookCommand {
    pub command: String,
    /// With these, `command` is a program that is started without a shell.
    pub args: Option<Vec<String>>,
}

impl HookCommand {
    pub fn new(harness: Harness, program: &str, arguments: &[&str]) -> Self {
        if cfg!(windows) {
            return Self::on_windows(harness, program, arguments);
        }
        Self::line([program].iter().chain(arguments).map(|word| quoted(word, posix_quoted)))
    }

    /// A line that every shell reads alike, where there is one: other programs and older versions of an agent read
    /// the same file. Otherwise Claude Code starts the program itself, and Codex gets PowerShell, its default.
    fn on_windows(harness: Harness, program: &str, arguments: &[&str]) -> Self {
        let words: Vec<String> = [program].iter().chain(arguments).map(|word| word.replace('\\', "/")).collect();
        if is_plain(&words[0]) && !words.iter().any(|word| word.contains(EXPANDED)) {
            Self::line(words.iter().map(|word| quoted(word, |word| format!("\"{word}\""))))
        } else if harness == Harness::Claude {
            Self { command: words[0].clone(), args: Some(words[1..].to_vec()) }
        } else {
            Self::line(["&".to_owned()].into_iter().chain(words.iter().map(|word| quoted(word, powershell_quoted))))
        }
    }

    fn line(words: impl Iterator<Item = String>) -> Self {
        Self { command: words.collect::<Vec<_>>().join(" "), args: None }
    }

    /// Whether some version of `install` wrote it, in any form.
    pub fn is_ours(&self) -> bool {
        let line = [std::slice::from_ref(&self.command), self.args.as_deref().unwrap_or_default()].concat().join(" ");
        line.to_lowercase().contains(SERVER)
            && line.contains(" hook ")
            && Event::ALL.iter().any(|event| line.ends_with(event.word()))
    }
}

fn is_plain(word: &str) -> bool {
    word.chars().all(|c| c.is_alphanumeric() || matches!(c, '/' | '-' | '_' | '.' | ':'))
}

fn quoted(word: &str, quote: impl Fn(&str) -> String) -> String {
    if is_plain(word) { word.to_owned() } else { quote(word) }
}

fn posix_quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

fn powershell_quoted(word: &str) -> String {
    let doubled = word.chars().flat_map(|c| std::iter::repeat_n(c, if SINGLE_QUOTES.contains(&c) { 2 } else { 1 }));
    format!("'{}'", doubled.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_gets_the_most_portable_form_that_works() {
        let written = |harness, program| {
            let hook =
                HookCommand::on_windows(harness, program, &["hook", "--db", r"D:\Моя база\a.db", "pre-tool-use"]);
            assert!(hook.is_ours());
            (hook.command, hook.args.map(|args| args.join("|")))
        };
        let portable = r#"C:/bin/gyrfalcon.exe hook --db "D:/Моя база/a.db" pre-tool-use"#;
        assert_eq!(written(Harness::Claude, r"C:\bin\gyrfalcon.exe"), (portable.into(), None));
        let spaced = r"C:\Program Files\gyrfalcon.exe";
        let direct = ("C:/Program Files/gyrfalcon.exe".into(), Some("hook|--db|D:/Моя база/a.db|pre-tool-use".into()));
        assert_eq!(written(Harness::Claude, spaced), direct);
        let called = "& 'C:/Program Files/gyrfalcon.exe' hook --db 'D:/Моя база/a.db' pre-tool-use";
        assert_eq!(written(Harness::Codex, spaced), (called.into(), None));
    }

    #[cfg(unix)]
    #[test]
    #[ignore = "needs pwsh on the PATH; .ci/steps/hooks.sh runs it"]
    fn powershell_passes_every_word_and_the_input_on() {
        use std::io::Write;
        use std::os::unix::fs::PermissionsExt;
        use std::process::{Command, Stdio};

        let top = tempfile::tempdir().unwrap();
        let odd = "it's ‘$HOME’ `a` & (b); “c” 100%";
        for (folder, db) in [("bin", "Моя база (1); it's.db"), ("Program Files", "a.db"), (odd, odd), ("plain", odd)]
        {
            let program = top.path().join(folder).join("gyrfalcon");
            std::fs::create_dir(program.parent().unwrap()).unwrap();
            std::fs::write(&program, "#!/bin/sh\nprintf '%s|' \"$@\"; cat").unwrap();
            std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o755)).unwrap();
            let words = ["hook", "--db", db, "pre-tool-use"];
            let hook = HookCommand::on_windows(Harness::Codex, program.to_str().unwrap(), &words);
            let mut shell = Command::new("pwsh");
            shell.args(["-NoProfile", "-Command", &hook.command]).stdin(Stdio::piped()).stdout(Stdio::piped());
            shell.env("POWERSHELL_TELEMETRY_OPTOUT", "1").env("POWERSHELL_UPDATECHECK", "Off").env("HOME", top.path());
            let mut running = shell.spawn().unwrap();
            running.stdin.take().unwrap().write_all(b"{}").unwrap();
            let output = running.wait_with_output().unwrap();
            assert!(output.status.success(), "{hook:?}");
            assert_eq!(String::from_utf8_lossy(&output.stdout).trim_end(), words.join("|") + "|{}", "{hook:?}");
        }
    }
}
