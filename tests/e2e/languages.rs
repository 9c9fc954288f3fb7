//! Python, JavaScript, TypeScript and Rust beside a dump, and the choice of files.

use std::fs;

use gyrfalcon_tests::workspace;
use serde_json::json;

use crate::support::{Project, failure, stdout};

const PYTHON: &str = r#"import os, sys as system
from .store import Table

@cached
class Orchard(Base):
    """Rows of trees."""

    async def water(self,  # the tree
                    litres: int = 10) -> None:
        def pour(): pass

# Counts the apples.
def harvest(): return 1
"#;

const RUST: &str = "use std::fmt;

/// A tree.
#[derive(Debug)]
pub struct Tree<T>(T);

impl<T> Tree<T> {
    /// Gives it water.
    pub fn water(&mut self) -> u32 {
        7
    }
}

impl<T> fmt::Display for &Tree<T> {
    fn fmt(&self) {}
}

trait Grow {
    type Fruit;
    fn grow(&self);
}
type Row = Vec<Tree<u8>>;
macro_rules! plant { () => {} }
";

const TYPESCRIPT: &str = "import { a } from './a';
export interface Crate { weigh(): number }
type Id = string | number;
/** Packs fruit. */
export const pack = async (id: Id): Promise<void> => {};
@sealed
export abstract class Barn {
  open = () => 1;
  abstract close(): void;
}
";

const JAVASCRIPT: &str = "const fs = require('fs');
class Cart { push() {} }
exports.load = function (path) {};
export default function () {}
";

fn repository() -> Project {
    let project = Project::empty();
    project.write("tools/orchard.py", PYTHON);
    project.write("service/tree.rs", RUST);
    project.write("web/barn.ts", TYPESCRIPT);
    project.write("web/cart.js", JAVASCRIPT);
    project.write("web/page.tsx", "export function Page() { return <b>{1}</b>; }\n");
    project.built()
}

fn symbols(project: &Project, path: &str) -> Vec<String> {
    project.rows(&format!("SELECT kind, full_name, line, end_line, signature FROM symbols WHERE rel_path = '{path}'"))
}

fn sources(project: &Project) -> Vec<String> {
    project.rows("SELECT rel_path FROM symbol_files ORDER BY 1")
}

#[test]
fn a_repository_with_no_1c_code_gives_nested_symbols() {
    let project = repository();
    assert_eq!(
        symbols(&project, "tools/orchard.py"),
        [
            "import|os|1|1|import os, sys as system",
            "import|sys|1|1|import os, sys as system",
            "import|.store|2|2|from .store import Table",
            "class|Orchard|5|10|class Orchard(Base)",
            "method|Orchard.water|8|10|async def water(self, litres: int = 10) -> None",
            "function|Orchard.water.pour|10|10|def pour()",
            "function|harvest|13|13|def harvest()",
        ]
    );
    assert_eq!(
        symbols(&project, "service/tree.rs"),
        [
            "import|std::fmt|1|1|use std::fmt",
            "struct|Tree|5|5|pub struct Tree<T>",
            "impl|Tree|7|12|impl<T> Tree<T>",
            "method|Tree.water|9|11|pub fn water(&mut self) -> u32",
            "impl|Tree|14|16|impl<T> fmt::Display for &Tree<T>",
            "method|Tree.fmt|15|15|fn fmt(&self)",
            "trait|Grow|18|21|trait Grow",
            "method|Grow.grow|20|20|fn grow(&self)",
            "type_alias|Row|22|22|type Row = Vec<Tree<u8>>",
            "macro|plant|23|23|macro_rules! plant",
        ]
    );
    assert_eq!(
        symbols(&project, "web/barn.ts"),
        [
            "import|./a|1|1|import { a } from './a'",
            "interface|Crate|2|2|export interface Crate",
            "method|Crate.weigh|2|2|weigh(): number",
            "type_alias|Id|3|3|type Id = string | number",
            "function|pack|5|5|export const pack = async (id: Id): Promise<void>",
            "class|Barn|7|10|export abstract class Barn",
            "method|Barn.open|8|8|open = ()",
            "method|Barn.close|9|9|abstract close(): void",
        ]
    );
    assert_eq!(
        symbols(&project, "web/cart.js"),
        [
            "import|fs|1|1|require('fs')",
            "class|Cart|2|2|class Cart",
            "method|Cart.push|2|2|push()",
            "function|load|3|3|exports.load = function (path)",
            "function|default|4|4|export default function ()",
        ]
    );
    assert_eq!(symbols(&project, "web/page.tsx"), ["function|Page|1|1|export function Page()"]);
    assert_eq!(
        project.rows("SELECT doc FROM symbols WHERE doc IS NOT NULL"),
        [
            "/// A tree.",
            "/// Gives it water.",
            "\"\"\"Rows of trees.\"\"\"",
            "# Counts the apples.",
            "/** Packs fruit. */"
        ]
    );
    assert_eq!(project.rows("SELECT count(*) FROM coverage"), ["0"]);
}

#[test]
fn read_gives_a_body_or_an_outline_and_never_guesses() {
    let project = repository();
    let water = project.call("read", &["method=Tree::water"]);
    assert_eq!(water["body"], "pub fn water(&mut self) -> u32 {\n        7\n    }");
    assert_eq!(water["doc"], "/// Gives it water.");
    assert_eq!(project.call("read", &["method=water"])["candidates"]["total"], 2);
    assert_eq!(project.call("read", &["method=water", "module=tools\\orchard.py"])["line"], 8);
    assert_eq!(project.call("read", &["method=Tree"])["definitions"], 3);
    assert_eq!(project.call("read", &["method=harves"])["near_names"]["rows"][0][0], "harvest");
    assert_eq!(project.call("read", &["method=water", "module=absent.py"])["found"], 0);

    let outline = &project.call("read", &["module=tree.rs"])["outline"];
    assert_eq!(outline["rows"][0][0], "import");
    assert_eq!(outline["rows"][3], json!(["method", "water", "Tree", 1, 9, 11, "pub fn water(&mut self) -> u32"]));
    assert_eq!(project.call("read", &["module=tree.rs", "kind=impl"])["outline"]["total"], 2);
    assert!(project.call("read", &["module=tree.rs", "kind=imp"])["error"].as_str().unwrap().contains("impl"));
}

#[test]
fn files_past_a_limit_and_broken_ones_are_in_coverage() {
    let project = Project::empty();
    project.write("big.py", "x = 1\n".repeat(200_000));
    project.write("bundle.js", "var a=1;".repeat(500));
    project.write("deep.js", "(\n".repeat(3000) + "1" + &")\n".repeat(3000));
    project.write("generated.rs", "// @generated\n".to_owned() + &"fn a() {}\n".repeat(8000));
    project.write("half.py", "def whole(): pass\ndef half(:\n");
    project.write("video.ts", b"G\0\x11\0\xff\xfe\0\0\x80");
    let project = project.built();
    assert_eq!(
        project.rows("SELECT rel_path, issue FROM coverage"),
        [
            "big.py|too_large",
            "bundle.js|too_large",
            "deep.js|too_deep",
            "generated.rs|too_large",
            "half.py|parse_error",
            "video.ts|unreadable"
        ]
    );
    assert_eq!(project.rows("SELECT line FROM symbols WHERE name = 'whole'"), ["1"]);
    assert!(project.call("read", &["module=bundle.js"])["gaps"].as_str().unwrap().contains("minified"));
}

const SCRIPTS: [&str; 8] = [
    "a.py",
    "a.gen.py",
    "build/b.py",
    "build/kept/c.py",
    "lib/node_modules/d.js",
    "lib/keep.gen.py",
    "lib/old/e.py",
    "tmp/f.py",
];

fn cluttered() -> Project {
    let project = Project::copy_of("sample");
    project.write(".gitignore", "\u{feff}*.gen.py\r\n/tmp/\r\n*.bsl\r\nCatalogs\r\n");
    project.write("lib/.gitignore", "!keep.gen.py\n");
    SCRIPTS.iter().for_each(|path| project.write(path, "x = 1\n"));
    project
}

#[test]
fn ignored_files_are_left_out_but_never_the_dump() {
    let (project, whole) = (cluttered(), Project::sample());
    project.write("tmp/stray.bsl", "");
    project.write("build/cf/Configuration.xml", "<MetaDataObject/>");
    let project = project.built();
    assert_eq!(sources(&project), ["a.py", "lib/keep.gen.py", "lib/old/e.py"]);
    assert_eq!(project.rows("SELECT rel_path FROM modules"), whole.rows("SELECT rel_path FROM modules"));
    assert_eq!(project.rows("SELECT rel_path FROM coverage WHERE detail LIKE '%ignored%'"), ["build"]);
}

#[test]
fn an_update_chooses_the_files_that_a_build_does() {
    let project = cluttered().built();
    let config = "include = ['build/kept/**', 'lib/**', 'a.gen.py']\nexclude = ['lib/old', 'Documents/']\n";
    let narrowed = ["a.gen.py", "build/kept/c.py", "lib/keep.gen.py"];
    for (config, expected) in [("", ["a.py", "lib/keep.gen.py", "lib/old/e.py"]), (config, narrowed)] {
        project.write(".gyrfalcon/config.toml", config);
        stdout(project.run(&["update"]));
        assert_eq!(sources(&project), expected);
        for path in SCRIPTS {
            project.write(path, format!("def f{}(): pass\n", config.len()));
            stdout(project.run(&["update", project.src.join(path).to_str().unwrap()]));
        }
        let changed = format!("SELECT rel_path FROM symbols WHERE name = 'f{}' ORDER BY 1", config.len());
        assert_eq!(project.rows(&changed), expected);
    }
    assert_eq!(project.rows("SELECT count(*) FROM modules WHERE rel_path LIKE 'Documents/%'"), ["0"]);
    assert_eq!(project.rows("SELECT rel_path FROM coverage WHERE detail LIKE '%lib/old%'"), [".gyrfalcon/config.toml"]);
    fs::remove_file(project.src.join("a.gen.py")).unwrap();
    stdout(project.run(&["update"]));
    assert_eq!(sources(&project), narrowed[1..]);
}

#[test]
fn a_malformed_config_stops_the_build() {
    let project = Project::copy_of("sample");
    for config in ["exclude = 'tmp'", "excludes = ['tmp']", "exclude = ['[a']", "include = ["] {
        project.write(".gyrfalcon/config.toml", config);
        assert!(failure(project.build()).contains("config.toml"), "{config}");
    }
}

#[test]
fn plain_english_finds_our_own_functions() {
    let project = Project::of_dump(workspace().to_owned());
    let queries =
        include_str!("../fixtures/languages/own-source-queries.txt").lines().filter(|line| !line.starts_with('#'));
    let is_missed = |line: &&str| {
        let [query, name, folder] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let found = project.rows(&format!("SELECT rel_path, '.' || full_name FROM find('{query}', 'code') LIMIT 5"));
        !found.iter().any(|row| row.starts_with(folder) && row.ends_with(&format!(".{name}")))
    };
    let missed: Vec<_> = queries.filter(is_missed).collect();
    assert!(missed.len() <= 2, "{missed:#?}");
    assert_eq!(project.call("grep", &["pattern=fn plain_english_finds_our_own_functions\\(\\) \\{"])["total"], 1);
}
