//! The shape of the source: groups of crates in layers, no rings of imports, and one list of keywords.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use gyrfalcon_bsl::Keyword;
use regex::Regex;

/// A crate may depend on those of its own group and of the groups before it.
const GROUPS: [&str; 9] = [
    "vendor",
    "engine/base",
    "engine/syntax",
    "engine/sources",
    "engine/analysis",
    "engine/answers",
    "engine/index",
    "ext",
    "mcp",
];

/// The files that may import each other: the crate, and its modules in the ring. Each entry states its reason.
const RINGS: &[(&str, &[&str])] = &[
    // A computed column is declared with a function that reads through a `View`, and a `View` reads by the
    // declarations. A view borrows its snapshot, which makes the views.
    (
        "engine/base/store",
        &[
            "declare",
            "read::adjacent",
            "read::order",
            "read::reader",
            "read::select",
            "read::snapshot",
            "read::texts",
            "read::view",
        ],
    ),
    // The functions that describe SQL list the catalog, and are themselves in it.
    ("ext", &["catalog", "describe"]),
];

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn relative(path: &Path, folder: &Path) -> String {
    path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/")
}

/// The folder of each crate, with the number of its group.
fn crates() -> Vec<(PathBuf, usize)> {
    let mut found = Vec::new();
    for top in ["vendor", "engine", "ext", "mcp"] {
        for manifest in files_under(&repository().join(top)).iter().filter(|path| path.ends_with("Cargo.toml")) {
            let group = GROUPS.iter().position(|group| manifest.starts_with(repository().join(group)));
            let group = group.unwrap_or_else(|| panic!("{} is in no group", manifest.display()));
            found.push((manifest.parent().unwrap().to_owned(), group));
        }
    }
    found
}

fn captures(pattern: &Regex, text: &str) -> Vec<String> {
    pattern.captures_iter(text).map(|found| found[1].to_owned()).collect()
}

#[test]
fn a_group_uses_only_the_groups_before_it() {
    let name = Regex::new(r#"(?m)^name = "(.+)""#).unwrap();
    let dependency = Regex::new(r"(?m)^(gyrfalcon[a-z-]*)[. ]").unwrap();
    let mut manifests = BTreeMap::new();
    for (folder, group) in crates() {
        let text = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
        manifests.insert(captures(&name, &text).remove(0), (group, captures(&dependency, &text)));
    }
    assert!(manifests["gyrfalcon-store"].1.contains(&"gyrfalcon-text".to_owned()));
    for (user, (group, dependencies)) in &manifests {
        for used in dependencies {
            let used_group = manifests[used].0;
            assert!(used_group <= *group, "{user} in {} uses {used} in {}", GROUPS[*group], GROUPS[used_group]);
        }
    }
}

/// `a::{b, c::{d, e}}` as `a::b`, `a::c::d` and `a::c::e`.
fn expand(tree: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let mut prefixes = vec![String::new()];
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let name = piece.trim_end_matches(['{', '}', ',']).split_whitespace().next().unwrap_or_default();
        let path = format!("{}{name}", prefixes.last().unwrap());
        if piece.ends_with('{') {
            prefixes.push(path);
        } else if !name.is_empty() {
            paths.push(path);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

/// A path that is written in a module, from the crate's root.
fn absolute(module: &str, path: &str) -> String {
    let mut names: Vec<&str> = module.split_terminator("::").collect();
    for name in path.split("::") {
        match name {
            "crate" => names.clear(),
            "super" => names.truncate(names.len().saturating_sub(1)),
            "self" => {}
            _ => names.push(name),
        }
    }
    names.join("::")
}

/// The code of each module of a crate, without comments and tests. The root module's name is empty.
fn modules(source: &Path) -> BTreeMap<String, String> {
    let mut modules = BTreeMap::new();
    for file in files_under(source) {
        let path = relative(&file, source);
        let Some(stem) = path.strip_suffix(".rs") else { continue };
        let name = if matches!(stem, "lib" | "main") { "" } else { stem.trim_end_matches("/mod") };
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        modules.insert(name.replace('/', "::"), code.join("\n"));
    }
    modules
}

/// The sets of modules that reach each other through `crate::` and `super::` paths, re-exports followed.
///
/// A module's use of its own children does not count: they are its parts.
fn rings(modules: &BTreeMap<String, String>) -> BTreeSet<BTreeSet<String>> {
    let export = Regex::new(r"pub(?:\([a-z]+\))? use ([^;]+);").unwrap();
    let import = Regex::new(r"use ((?:crate|super)::[^;]+);").unwrap();
    let mention = Regex::new(r"[^$]((?:crate|super)(?:::[A-Za-z_0-9]+)+)[^:A-Za-z_0-9]").unwrap();
    let mut origins = BTreeMap::new();
    for (module, code) in modules {
        for path in captures(&export, code).iter().flat_map(|tree| expand(tree)) {
            origins.insert(absolute(module, path.rsplit("::").next().unwrap()), absolute(module, &path));
        }
    }
    let home_of = |mut path: String| {
        while !modules.contains_key(&path) {
            let shorter = path.rsplit_once("::").map_or("", |(parent, _)| parent);
            path = origins
                .get(&path)
                .filter(|origin| !origin.starts_with(&path))
                .map_or(shorter, String::as_str)
                .to_owned();
        }
        path
    };
    let mut reached: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (module, code) in modules {
        let trees = [captures(&import, code), captures(&mention, code)].concat();
        let homes = trees.iter().flat_map(|tree| expand(tree)).map(|path| home_of(absolute(module, &path)));
        let is_own_part = |home: &String| module.is_empty() || home.starts_with(&format!("{module}::"));
        reached.insert(module.clone(), homes.filter(|home| !is_own_part(home)).collect());
    }
    for through in modules.keys() {
        let onward = reached[through].clone();
        reached.values_mut().filter(|set| set.contains(through)).for_each(|set| set.extend(onward.clone()));
    }
    let ring_of = |module: &String| -> BTreeSet<String> {
        reached[module].iter().filter(|other| reached[*other].contains(module)).cloned().collect()
    };
    modules.keys().map(ring_of).filter(|ring| ring.len() > 1).collect()
}

#[test]
fn no_files_import_each_other_without_a_stated_reason() {
    let mut found = BTreeSet::new();
    for (folder, _) in crates() {
        for ring in rings(&modules(&folder.join("src"))) {
            found.insert(format!("{}: {}", relative(&folder, repository()), Vec::from_iter(ring).join(" ")));
        }
    }
    let stated: BTreeSet<String> = RINGS.iter().map(|(folder, ring)| format!("{folder}: {}", ring.join(" "))).collect();
    assert_eq!(found, stated, "move what the files share into one below them, or state the reason in RINGS");
}

#[test]
fn the_grammar_and_the_page_have_the_keywords_of_the_table() {
    let spellings = |keywords: &[Keyword]| -> BTreeSet<String> {
        keywords.iter().flat_map(|keyword| keyword.spellings()).map(|word| word.to_lowercase()).collect()
    };
    let words_in = |file: &Path, pattern: &str| -> BTreeSet<String> {
        let lists = captures(&Regex::new(pattern).unwrap(), &fs::read_to_string(file).unwrap()).join(" ");
        lists.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let all = spellings(Keyword::ALL);
    assert_eq!(words_in(&repository().join("vendor/bsl/grammar.js"), r": keyword\((.*)\)"), all);

    // These read like calls of methods, and the page shows them as such.
    let shown_as_names = spellings(&[Keyword::Execute, Keyword::AddHandler, Keyword::RemoveHandler]);
    let page = files_under(&repository().join("mcp")).into_iter().find(|path| path.ends_with("page/source.js"));
    assert_eq!(words_in(&page.unwrap(), r"KEYWORDS = new Set\(\s*`([^`]*)`"), &all - &shown_as_names);
}
