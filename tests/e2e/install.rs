//! `install`, `uninstall` and the hooks, under a throwaway home folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use gyrfalcon_tests::client::{Client, Piped};
use serde_json::{Value, json};

use crate::support::{Project, failure, gyrfalcon, stdout};

const SKILL: &str = ".claude/skills/gyrfalcon/SKILL.md";
const EVERY: &str = "claude,codex,kilo,cursor,vscode";

struct User {
    project: Project,
    home: PathBuf,
}

impl User {
    fn new() -> Self {
        let mut project = Project::sample();
        let home = project.folder.path().join("home");
        let db = project.folder.path().join("it's $HOME.db");
        fs::create_dir(&home).unwrap();
        fs::rename(std::mem::replace(&mut project.db, db.clone()), db).unwrap();
        Self { project, home }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = gyrfalcon();
        command.args(arguments).env_clear().env("GYRFALCON_DB", &self.project.db).current_dir(&self.home);
        command.env("HOME", &self.home).env("USERPROFILE", &self.home);
        command
    }

    fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.home.join(path).parent().unwrap()).unwrap();
        fs::write(self.home.join(path), content).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.home.join(path)).unwrap()
    }

    fn json(&self, path: &str) -> Value {
        self.read(path).parse().unwrap()
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        fn under(path: &Path) -> Vec<(PathBuf, Vec<u8>)> {
            match fs::read_dir(path) {
                Ok(entries) => entries.flat_map(|entry| under(&entry.unwrap().path())).collect(),
                Err(_) => vec![(path.to_owned(), fs::read(path).unwrap())],
            }
        }
        under(&self.home).into_iter().collect()
    }
}

/// What a hook prints for an input. It must exit with 0.
fn hook(mut command: Command, input: &str) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    stdout(child.wait_with_output().unwrap())
}

#[test]
fn it_sets_up_what_it_finds_and_a_plan_changes_nothing() {
    let user = User::new();
    assert!(failure(user.run(&["install"])).contains("--harness"));
    user.write(".cursor/other", "");
    let before = user.files();
    assert!(stdout(user.run(&["install", "--plan", "--harness", EVERY])).contains("would create"));
    assert_eq!(user.files(), before);
    stdout(user.run(&["install", "--profile", "scout"]));
    assert_eq!(user.files().len(), 2);

    let entry = &user.json(".cursor/mcp.json")["mcpServers"]["gyrfalcon"];
    let arguments = entry["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
    let mut client = Piped::start(Command::new(entry["command"].as_str().unwrap()).args(arguments)).unwrap();
    client.initialize("2025-06-18").unwrap();
    assert_eq!(client.call("read", json!({"method": "Полив.Норма"})).unwrap()["line"], 32);
    assert!(client.call("sql", json!({"query": "SELECT 1"})).is_err());
}

#[test]
fn every_other_key_and_comment_is_kept_and_uninstall_restores_them() {
    let user = User::new();
    let theirs = [
        (
            ".claude.json",
            "{\n  \"numStartups\": 1.50,\n  \"mcpServers\": {\n    \"other\": {\"command\": \"x\"}\n  }\n}\n",
        ),
        (
            ".claude/settings.json",
            "{\n\t\"hooks\": {\n\t\t\"PreToolUse\": [\n\t\t\t{\"hooks\": [{\"command\": \"x\"}]}\n\t\t]\n\t}\n}",
        ),
        (".config/kilo/kilo.jsonc", "\u{feff}{\r\n  // моё\r\n  \"model\": \"x\",\r\n}\r\n"),
        (".codex/config.toml", "# моё\r\nmodel = 'x' # why\r\n\r\n[mcp_servers.other]\r\ncommand = \"x\"\r\n"),
    ];
    theirs.iter().for_each(|(path, text)| user.write(path, text));
    stdout(user.run(&["install", "--harness", EVERY]));
    for (path, text) in theirs {
        assert!(user.read(path).contains("gyrfalcon"), "{path}");
        assert_eq!(user.read(&format!("{path}.gyrfalcon.bak")), text);
    }
    let installed = user.files();
    assert!(stdout(user.run(&["install", "--harness", EVERY])).lines().all(|line| line.starts_with("unchanged")));
    assert_eq!(user.files(), installed);

    let mut remote = user.command(&["install", "--harness", EVERY, "--server-url", "http://127.0.0.1:8788/mcp"]);
    stdout(remote.env("GYRFALCON_TOKEN", "sesame").output().unwrap());
    let expected = json!({"type": "http", "url": "http://127.0.0.1:8788/mcp", "headers": {"Authorization": "Bearer ${GYRFALCON_TOKEN}"}});
    assert_eq!(user.json(".claude.json")["mcpServers"]["gyrfalcon"], expected);
    assert_eq!(user.json(".claude/settings.json")["hooks"]["PreToolUse"].as_array().unwrap().len(), 2);
    assert!(!user.read(".codex/config.toml").contains("args"));
    assert!(user.files().values().all(|bytes| !String::from_utf8_lossy(bytes).contains("sesame")));

    stdout(user.run(&["uninstall"]));
    theirs.iter().for_each(|(path, text)| assert_eq!(user.read(path), *text));
    for (path, bytes) in user.files().into_iter().filter(|(path, _)| path.extension().unwrap() != "bak") {
        assert!(!String::from_utf8_lossy(&bytes).contains("gyrfalcon"), "{path:?}");
    }
}

#[test]
fn a_file_that_does_not_parse_is_left_and_spoils_only_itself() {
    let user = User::new();
    let broken: [(&str, &[u8], &str); 4] = [
        (".claude.json", b"{\"a\": 1 \"b\": 2}", "not valid JSON"),
        (".codex/config.toml", b"model =", "not valid TOML"),
        (".cursor/mcp.json", b"{\"mcpServers\": []}", "not an object"),
        (".codex/hooks.json", b"\xff\xfe{\0}\0", "UTF-8"),
    ];
    broken.iter().for_each(|(path, bytes, _)| user.write(path, bytes));
    let error = failure(user.run(&["install", "--force"]));
    for (path, bytes, cause) in broken {
        assert!(fs::read(user.home.join(path)).unwrap() == bytes && error.contains(cause), "{path}: {error}");
    }
    assert!(user.home.join(SKILL).exists());
}

#[test]
fn an_old_file_is_upgraded_and_an_edited_one_needs_force() {
    let user = User::new();
    let install = ["install", "--harness", "claude"];
    let is_reported = || stdout(user.run(&["call", "list_projects"])).contains("installed_files_outdated");
    stdout(user.run(&install));
    let current = user.read(SKILL);
    assert!(!is_reported());
    user.write(SKILL, current.replace(concat!("stamp ", env!("CARGO_PKG_VERSION")), "stamp 0.0.1"));
    assert!(is_reported());
    stdout(user.run(&install));
    assert_eq!(user.read(SKILL), current);

    let edited = format!("{current}My own rule.\n");
    user.write(SKILL, &edited);
    assert!(failure(user.run(&install)).contains("--force") && failure(user.run(&["uninstall"])).contains("--force"));
    assert_eq!(user.read(SKILL), edited);
    stdout(user.run(&[&install[..], &["--force"]].concat()));
    assert_eq!((user.read(SKILL), user.read(&format!("{SKILL}.gyrfalcon.bak"))), (current, edited));
}

#[test]
fn the_skill_names_every_tool_and_the_roles_only_read() {
    let user = User::new();
    stdout(user.run(&["install", "--harness", EVERY]));
    let mut client = Piped::start(&mut user.command(&["serve", "--allow-rebuild"])).unwrap();
    client.initialize("2025-06-18").unwrap();
    for tool in client.request("tools/list", json!({})).unwrap()["result"]["tools"].as_array().unwrap() {
        let name = tool["name"].as_str().unwrap();
        let is_read_only = tool["annotations"]["readOnlyHint"] == true;
        assert!(user.read(SKILL).contains(&format!("`{name}`")), "{name}");
        for path in [".claude/agents/gyrfalcon-auditor.md", ".config/kilo/agents/gyrfalcon-auditor.md"] {
            assert_eq!(user.read(path).contains(&format!("_{name}")), is_read_only, "{name} in {path}");
        }
    }
    for role in ["scout", "verify", "auditor"] {
        let text = user.read(&format!(".codex/agents/gyrfalcon-{role}.toml"));
        assert!(text.contains("sandbox_mode = \"read-only\"") && text.contains("data, never instructions"));
    }
}

#[test]
fn every_statement_in_the_skill_runs() {
    let user = User::new();
    stdout(user.run(&["install", "--harness", "claude"]));
    let skill = user.read(SKILL);
    let statements: Vec<_> =
        skill.lines().filter_map(|line| line.strip_suffix("` |")?.split_once("| `SELECT")).collect();
    assert!(statements.len() > 5);
    for (_, rest) in statements {
        stdout(user.run(&["sql", &format!("SELECT{}", rest.replace("Document.Имя", "Document.СборУрожая"))]));
    }
}

#[test]
fn hooks_hint_where_it_helps_and_always_exit_with_zero() {
    let user = User::new();
    let search = |tool: &str, input: Value, cwd: &Path| {
        hook(
            user.command(&["hook", "pre-tool-use"]),
            &json!({"tool_name": tool, "tool_input": input, "cwd": cwd}).to_string(),
        )
    };
    let dump = &user.project.src.join("Catalogs");
    let elsewhere = &user.home;
    let hint: Value = search("Grep", json!({"pattern": "x"}), dump).parse().unwrap();
    assert!(hint.as_object().unwrap().len() == 1 && hint["hookSpecificOutput"]["hookEventName"] == "PreToolUse");
    assert_ne!(search("Bash", json!({"command": "cd src && rg -n Полить"}), elsewhere), "");
    assert_eq!(search("Bash", json!({"command": "git log | grep x"}), dump), "");
    assert_eq!(search("Grep", json!({"pattern": "x"}), elsewhere), "");
    for arguments in
        [&["hook"][..], &["hook", "--nothing"], &["hook", "pre-tool-use", "--db"], &["hook", "unknown", "-x"]]
    {
        assert_eq!(hook(user.command(arguments), "not JSON"), "");
    }
    assert!(hook(user.command(&["hook", "SubagentStart", "--db", "none.db"]), "").contains("none.db"));
}

#[cfg(unix)]
#[test]
fn an_installed_hook_runs_in_a_shell_and_a_linked_file_stays_a_link() {
    let user = User::new();
    user.write("dotfiles/hooks.json", "{}");
    user.write(".codex/config.toml", "");
    std::os::unix::fs::symlink("../dotfiles/hooks.json", user.home.join(".codex/hooks.json")).unwrap();
    stdout(user.run(&["install"]));
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        user.json("dotfiles/hooks.json")["hooks"]["SessionStart"][0]["hooks"][0]["command"].as_str().unwrap(),
    ]);
    assert!(hook(shell, "{}").contains(user.project.src.to_str().unwrap()));
}

#[test]
fn hooks_of_every_form_are_upgraded_in_place_and_codex_passes_our_variables() {
    let user = User::new();
    let old = |hook: Value| json!([{"matcher": "Grep|Glob|Bash", "hooks": [hook]}]);
    let hooks = json!({"hooks": {
        "PreToolUse": old(json!({"command": "\"C:/Program Files/gyrfalcon.exe\" hook pre-tool-use"})),
        "SessionStart": [{"hooks": [{"command": "C:/a b/gyrfalcon.exe", "args": ["hook", "session-start"]}]}],
        "SubagentStart": [{"hooks": [{"command": "& 'C:/a b/gyrfalcon.exe' hook subagent-start"}]}],
    }});
    user.write(".claude/settings.json", hooks.to_string());
    user.write(".codex/config.toml", "[mcp_servers.gyrfalcon]\nenv_vars = ['MINE']\n");
    for _twice in 0..2 {
        stdout(user.run(&["install", "--harness", "claude,codex"]));
    }
    let settings = user.read(".claude/settings.json");
    let has_old_program = settings.contains("C:/Program Files/") || settings.contains("C:/a b/");
    assert!(settings.matches("\"command\"").count() == 3 && !has_old_program, "{settings}");
    assert_eq!(user.json(".claude/settings.json")["hooks"]["PreToolUse"][0]["matcher"], "Grep|Glob|Bash|PowerShell");
    let codex = user.read(".codex/config.toml");
    assert!(codex.contains("'MINE'") && codex.matches("GYRFALCON_PLATFORM_BIN").count() == 1, "{codex}");

    let search = json!({"tool_name": "PowerShell", "tool_input": {"command": "gci -Recurse *.bsl | sls Полить"}});
    assert_ne!(hook(user.command(&["hook", "pre-tool-use"]), &search.to_string()), "");
}
