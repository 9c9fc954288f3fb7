//! `rule_findings`: the rules over the text that an index stores.

use std::sync::Mutex;

use gyrfalcon_bsl::{Outline, parse};
use gyrfalcon_schema::modules;
use gyrfalcon_store::{Error, Held, Interrupt, Result, Row, Snapshot, outputs, table_function};
use gyrfalcon_text::{Like, Lines};
use rayon::prelude::*;

use crate::configuration::text;
use crate::module::Module;
use crate::rule::Rule;
use crate::rules::RULES;
use crate::run::check;
use crate::setting::{ModuleAddress, Setting};

table_function! {
    /// What the checks that need a syntax tree find in the stored text. Each module is parsed once for all of them.
    /// Comments that suppress findings, baselines and settings are applied by `gyrfalcon check`, and not here.
    #[name = "rule_findings"]
    #[example = "SELECT rel_path, line, message FROM rule_findings('empty-except, self-assignment')"]
    pub struct RuleFindings -> RuleFinding {
        /// The ids of checks, with commas between them; all that need a syntax tree, even those that are off, if it is left out.
        checks: Option<String>,
        /// A `LIKE` pattern for the name or the path of a module; all modules if it is left out.
        module: Option<String>,
    }
}

outputs! {
    /// A row of [`RuleFindings`].
    pub struct RuleFinding {
        /// The check.
        check_id: &'static str,
        /// The root that it is in.
        root: String as caseless,
        /// The module's file.
        rel_path: String,
        /// From 1.
        line: u32,
        /// In characters, from 1.
        col: usize,
        /// The top-level object that the module belongs to.
        object: Option<String> as caseless,
        /// The full name of the method; NULL outside one.
        method: Option<String> as caseless,
        /// What it is about, such as a variable.
        target: Option<String> as caseless,
        /// What is wrong.
        message: String,
    }
}

impl RuleFindings {
    /// Works on all cores, and gives the findings in the order of modules and of their text.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<RuleFinding>> {
        let rules = self.checks.as_deref().map_or_else(|| Ok(RULES.to_vec()), named_rules)?;
        let rows = self.modules(snapshot)?;
        let interrupt = Interrupt::current();
        let held = Mutex::new(Held::default());
        let one = |&row: &Row| {
            interrupt.check()?;
            let found = findings(snapshot, row, &rules)?;
            let bytes = found.iter().map(|each| size_of_val(each) + 3 * each.rel_path.len() + each.message.len()).sum();
            held.lock().map_or(Ok(()), |mut held| held.add(bytes))?;
            Ok(found)
        };
        let by_module = rows.par_iter().with_max_len(1).map(one).collect::<Result<Vec<_>>>()?;
        Ok(by_module.into_iter().flatten().collect())
    }

    fn modules(&self, snapshot: &Snapshot) -> Result<Vec<Row>> {
        let modules = snapshot.table(&modules::TABLE)?;
        let Some(pattern) = &self.module else { return modules.scan().collect() };
        let pattern = Like::new(pattern, None);
        let mut scratch = Vec::new();
        let mut rows = Vec::new();
        for row in modules.scan() {
            let row = row?;
            let names = [text(modules, row, modules::name)?, text(modules, row, modules::rel_path)?];
            let is_wanted = |name: &String| pattern.as_ref().is_some_and(|like| like.matches(name, &mut scratch));
            rows.extend(names.iter().any(is_wanted).then_some(row));
        }
        if rows.is_empty() {
            return Err(Error::refused("rule_findings(): no module has such a name or path. `%` stands for any text"));
        }
        Ok(rows)
    }
}

fn named_rules(list: &str) -> Result<Vec<&'static Rule>> {
    let ids: Vec<_> = list.split(',').map(str::trim).collect();
    if let Some(unknown) = ids.iter().find(|id| RULES.iter().all(|rule| rule.id != **id)) {
        let known: Vec<_> = RULES.iter().map(|rule| rule.id).collect();
        let shown: String = unknown.chars().take(80).collect();
        return Err(Error::refused(format!("rule_findings() has no check `{shown}`. It has: {}", known.join(", "))));
    }
    Ok(RULES.iter().copied().filter(|rule| ids.contains(&rule.id)).collect())
}

fn findings(snapshot: &Snapshot, row: Row, rules: &[&'static Rule]) -> Result<Vec<RuleFinding>> {
    let modules = snapshot.table(&modules::TABLE)?;
    let Some(code) = modules.long_text(row, modules::text)? else { return Ok(Vec::new()) };
    let root = text(modules, row, modules::root)?;
    let name = text(modules, row, modules::name)?;
    let owner = modules.text(row, modules::owner)?;
    let module_type = text(modules, row, modules::module_type)?;
    let address = ModuleAddress { root: &root, name: &name, owner: owner.as_deref(), module_type: &module_type };
    let setting = Setting::read(snapshot, &address)?;
    let syntax = parse(&code);
    let outline = Outline::new(&syntax, &code);
    let found = check(&Module::new(&code, &syntax, &outline, &setting), rules);
    if found.is_empty() {
        return Ok(Vec::new());
    }

    let rel_path = text(modules, row, modules::rel_path)?;
    let object = modules.text(row, modules::object)?;
    let lines = Lines::new(&code);
    // Findings come in order, so a column is counted on from the one before: a module may be one long line.
    let mut counted = (0, 1);
    let rows = found.into_iter().map(|(rule, finding)| {
        let line = lines.line(finding.offset);
        let start = lines.range(line).start;
        let (from, col) = if counted.0 >= start { counted } else { (start, 1) };
        let offset = finding.offset as usize;
        counted = (offset, col + code.get(from..offset).map_or(0, |before| before.chars().count()));
        let above = &outline.methods[..outline.methods.partition_point(|method| method.span().start <= finding.offset)];
        let method = above.last().filter(|method| method.span().contains(finding.offset));
        RuleFinding {
            check_id: rule.id,
            root: root.clone(),
            rel_path: rel_path.clone(),
            line,
            col: counted.1,
            object: object.clone(),
            method: method.map(|method| format!("{name}.{}", method.name)),
            target: finding.target,
            message: finding.message,
        }
    });
    Ok(rows.collect())
}
