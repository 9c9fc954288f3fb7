//! Reads and parses every module below a folder, on all cores, and does nothing else: a yardstick for builds.
//!
//! `parse_only FOLDER` parses as a build does. `parse_only FOLDER --grammar` uses the tree-sitter grammar alone.

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, io, thread};

use gyrfalcon_grammar_bsl::{Squeezed, language};

type Failure = Box<dyn Error + Send + Sync>;

fn main() -> Result<(), Failure> {
    let folder = env::args_os().nth(1).ok_or("usage: parse_only FOLDER [--grammar]")?;
    let by_grammar = env::args_os().any(|argument| argument == "--grammar");
    let mut modules = Vec::new();
    find_modules(Path::new(&folder), &mut modules)?;
    let queue = Mutex::new(modules);
    let cores = thread::available_parallelism()?.get();
    thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(|| parse_all(&queue, by_grammar))).collect();
        workers.into_iter().try_for_each(|worker| worker.join().map_err(|_| "a thread panicked")?)
    })
}

fn find_modules(folder: &Path, modules: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            find_modules(&entry.path(), modules)?;
        } else if entry.path().extension().is_some_and(|extension| extension == "bsl") {
            modules.push(entry.path());
        }
    }
    Ok(())
}

fn parse_all(queue: &Mutex<Vec<PathBuf>>, by_grammar: bool) -> Result<(), Failure> {
    let grammar = language();
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&grammar)?;
    let next = || queue.lock().ok()?.pop();
    while let Some(path) = next() {
        let text = gyrfalcon_text::decode(&fs::read(path)?)?;
        if by_grammar {
            let mut rest = |at, _| text.as_bytes().get(at..).unwrap_or_default();
            black_box(parser.parse_custom_encoding::<Squeezed, _, _>(&mut rest, None, None));
        } else {
            black_box(gyrfalcon_bsl::parse(&text));
        }
    }
    Ok(())
}
