//! Whether ten times the input costs about ten times as much, for files that each grow in one direction.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gyrfalcon_tests::{Product, copy_folder, target_dir, workspace};

const SHAPES: &str = include_str!("../../bench/shapes.txt");
const PATIENCE: Duration = Duration::from_secs(20);
/// A cost that grows with the square would be 100 times.
const WORST_RATIO: f64 = 30.0;

#[derive(clap::Args)]
pub struct Scaling {
    /// Only the shapes whose names contain one of these
    names: Vec<String>,
    /// The size of the larger file
    #[arg(long, default_value_t = 3_000_000)]
    bytes: usize,
    /// The folder with the program [default: target/dist]
    #[arg(long)]
    dist: Option<PathBuf>,
}

struct Shape {
    name: &'static str,
    path: &'static str,
    template: &'static str,
}

impl Scaling {
    /// Prints Markdown, and fails if any cost grows too fast.
    pub fn run(self) -> Result<()> {
        let product = gyrfalcon_tests::Product::in_folder(&self.dist.unwrap_or_else(|| target_dir().join("dist")));
        let is_wanted = |shape: &Shape| self.names.is_empty() || self.names.iter().any(|it| shape.name.contains(it));
        let mut too_steep = Vec::new();
        println!("| Shape | Command | A tenth, s | Whole, s | Times |\n|---|---|---|---|---|");
        for shape in SHAPES.split("\n== ").skip(1).filter_map(Shape::parse).filter(is_wanted) {
            let (small, large) = (shape.costs(&product, self.bytes / 10)?, shape.costs(&product, self.bytes)?);
            for ((command, small), (_, large)) in small.into_iter().zip(large) {
                println!("| {} | {command} | {small:.2} | {large:.2} | {:.0} |", shape.name, large / small);
                if !(0.0..=WORST_RATIO).contains(&(large / small)) {
                    too_steep.push(format!("{} ({command})", shape.name));
                }
            }
        }
        ensure!(too_steep.is_empty(), "these grow faster than their input: {}", too_steep.join(", "));
        Ok(())
    }
}

impl Shape {
    fn parse(block: &'static str) -> Option<Self> {
        let (title, template) = block.split_once('\n')?;
        title.split_once(" | ").map(|(name, path)| Self { name, path, template })
    }

    fn text(&self, repetitions: usize) -> String {
        let numbered = |part: &str, n: usize| part.replace("№-", &(n - 1).to_string()).replace('№', &n.to_string());
        let expand = |(at, part): (usize, &str)| match at % 2 {
            0 => part.to_owned(),
            _ => (1..=repetitions).map(|n| numbered(part, n)).collect(),
        };
        self.template.split(['«', '»']).enumerate().map(expand).collect()
    }

    /// The seconds that each command takes on the sample with a file of about this size.
    fn costs(&self, product: &Product, bytes: usize) -> Result<Vec<(&'static str, f64)>> {
        let scratch = tempfile::tempdir_in(target_dir())?;
        let (dump, db) = (scratch.path().join("dump"), scratch.path().join("index.db"));
        copy_folder(&workspace().join("tests/sample"), &dump)?;
        let file = dump.join(self.path);
        fs::create_dir_all(file.parent().context("a shape has no path")?)?;
        fs::write(&file, self.text(bytes * 10_000 / self.text(10_000).len()))?;

        let mut costs = vec![("build", seconds(product, &db, &["build", &dump.to_string_lossy()])?)];
        if self.path.ends_with(".bsl") && db.exists() {
            let sql = "SELECT count(*) FROM modules m, check_bsl(m.text, m.name)";
            costs.push(("check_bsl", seconds(product, &db, &["sql", sql])?));
            // A baseline accepts the findings, so the command succeeds.
            let baseline = scratch.path().join("baseline.json");
            costs.push(("check", seconds(product, &db, &["check", "--write-baseline", &baseline.to_string_lossy()])?));
        }
        Ok(costs)
    }
}

/// Infinite for a command that had to be stopped.
fn seconds(product: &Product, db: &Path, arguments: &[&str]) -> Result<f64> {
    let (started, mut command) = (Instant::now(), Command::new(&product.program));
    let mut child =
        command.args(arguments).env("GYRFALCON_DB", db).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    while started.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{command:?} failed: {status}");
            return Ok(started.elapsed().as_secs_f64());
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill()?;
    child.wait()?;
    Ok(f64::INFINITY)
}
