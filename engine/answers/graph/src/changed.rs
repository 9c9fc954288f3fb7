//! `changed_methods`: the methods that a diff adds, changes or removes.

use foldhash::HashMap;
use gyrfalcon_bsl::{Directive, Outline, parse};
use gyrfalcon_schema::{methods, modules};
use gyrfalcon_store::{
    Argument, Arguments, Error, Function, Interrupt, Output, Records, Result, Snapshot, Value, records,
};
use gyrfalcon_text::{Lines, fold};

use crate::diff::{self, FileDiff};
use crate::place::Layout;

pub(crate) static CHANGED_METHODS: Function = Function {
    name: "changed_methods",
    description: "The methods that a unified diff adds, changes or removes. The index may hold either version.",
    example: "SELECT method, change FROM changed_methods('--- /dev/null' || char(10) || '+++ b/a.bsl' || char(10) \
              || '@@ -0,0 +1 @@' || char(10) || '+Процедура А() КонецПроцедуры')",
    arguments: &[Argument::required("diff", "The output of `git diff`.")],
    outputs: &[
        Output::caseless_text("method", "Its full name; NULL for the code of a module that lies outside its methods."),
        Output::text("change", "added, changed or removed."),
        Output::text("rel_path", "Its file."),
        Output::integer("line", "Its line in the new version; for a removed one, in the old."),
        Output::integer("method_id", "Its id; NULL if the index does not have it."),
        Output::caseless_text("module", "Its module's name."),
        Output::caseless_text("name", "Its own name."),
        Output::caseless_text("renamed_to", "For a removed method, the added one that has the same body."),
        Output::integer("signature_changed", "For a changed method, 1 if its header is different."),
    ],
    run: changed_methods,
};

/// One version of a module.
struct Version<'t> {
    rel_path: &'t str,
    module: String,
    methods: Vec<Method<'t>>,
    /// By folded name, and by which of that name's definitions it is.
    positions: HashMap<(String, usize), usize>,
    /// The lines of code outside the methods.
    outside: Vec<(u32, &'t str)>,
}

struct Method<'t> {
    key: (String, usize),
    name: String,
    line: u32,
    text: &'t str,
    signature: String,
    /// `None` for an empty body, which says nothing of a rename.
    body_hash: Option<u64>,
}

fn refuse(cause: String) -> Error {
    Error::refused(format!("changed_methods(): {cause}"))
}

fn changed_methods<'s>(snapshot: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let text = arguments.value(0).as_text().ok_or_else(|| arguments.refuse(0, "the text of a diff"))?;
    let (layout, mut rows) = (Layout::new(snapshot)?, Vec::new());
    for file in diff::parse(text).map_err(refuse)? {
        Interrupt::current().check()?;
        compare_file(snapshot, &layout, &file, &mut rows)?;
    }
    Ok(records(rows))
}

fn is_module(path: &str) -> bool {
    let lower = path.to_ascii_lowercase();
    path.ends_with(".Form")
        || [".bsl", ".os", "module.txt", "/form.bin", "/form.oform"].iter().any(|end| lower.ends_with(end))
}

fn compare_file(snapshot: &Snapshot, layout: &Layout, file: &FileDiff, rows: &mut Vec<Vec<Value>>) -> Result<()> {
    let Some(any_path) = file.new_path.as_ref().or(file.old_path.as_ref()).filter(|path| is_module(path)) else {
        return Ok(());
    };
    if file.is_binary {
        return Err(refuse(format!("git took {any_path} for binary data. Use the `detect_changes` tool")));
    }
    let [old_path, new_path] =
        [&file.old_path, &file.new_path].map(|path| layout.rel_path(path.as_ref().unwrap_or(any_path)));
    let (old_path, new_path, modules) = (old_path?, new_path?, snapshot.table(&modules::TABLE)?);
    let indexed = layout.module(new_path)?.or(layout.module(old_path)?);
    let indexed = indexed.map_or(Ok(None), |row| modules.long_text(row, modules::text))?;
    let [old_text, new_text] = file.versions(indexed.as_deref()).ok_or_else(|| {
        refuse(format!(
            "the index holds neither version of {any_path}. Run `gyrfalcon update`, or pass `git diff -U1000000`"
        ))
    })?;
    let (old, new) = (Version::new(layout, old_path, &old_text)?, Version::new(layout, new_path, &new_text)?);
    for method in &new.methods {
        match old.twin_of(method, &new) {
            None => rows.push(new.row(snapshot, method, "added", [Value::Null, Value::Null])?),
            Some(before) if before.text != method.text => {
                let signature_changed = before.signature != method.signature;
                rows.push(new.row(snapshot, method, "changed", [Value::Null, signature_changed.into()])?);
            }
            Some(_) => {}
        }
    }
    let added: Vec<&Method> = new.methods.iter().filter(|method| old.twin_of(method, &new).is_none()).collect();
    for method in old.methods.iter().filter(|method| new.twin_of(method, &old).is_none()) {
        let heir = added.iter().find(|heir| heir.body_hash.is_some() && heir.body_hash == method.body_hash);
        let renamed_to = heir.map(|heir| format!("{}.{}", new.module, heir.name));
        rows.push(old.row(snapshot, method, "removed", [renamed_to.into(), Value::Null])?);
    }
    if file.old_path == file.new_path {
        rows.extend(new.change_outside(&old));
    }
    Ok(())
}

impl<'t> Version<'t> {
    fn new(layout: &Layout, rel_path: &'t str, text: &'t str) -> Result<Self> {
        let (syntax, lines, module) = (parse(text), Lines::new(text), layout.module_name(rel_path)?);
        let mut version =
            Self { rel_path, module, methods: Vec::new(), positions: HashMap::default(), outside: Vec::new() };
        let mut next_line = 1;
        for method in Outline::new(&syntax, text).methods {
            let (span, mut key) = (method.span(), (fold(method.name), 0));
            while version.positions.contains_key(&key) {
                key.1 += 1;
            }
            version.positions.insert(key.clone(), version.methods.len());
            let annotations: Vec<_> = method.annotations.iter().map(|annotation| annotation.span.of(text)).collect();
            version.methods.push(Method {
                key,
                name: method.name.to_owned(),
                line: lines.line(method.keyword.span().start),
                text: span.of(text),
                signature: format!("{} {} {}", annotations.concat(), method.is_function, method.parameters_text()),
                body_hash: method.statements().next().map(|_| method.body_hash(&syntax, text)),
            });
            version.add_outside(text, &lines, next_line..lines.line(span.start));
            next_line = lines.line(span.end) + 1;
        }
        version.add_outside(text, &lines, next_line..lines.count() + 1);
        Ok(version)
    }

    fn add_outside(&mut self, text: &'t str, lines: &Lines, numbers: std::ops::Range<u32>) {
        let is_code = |(_, line): &(u32, &str)| {
            let is_region = matches!(Directive::parse(line), Some(Directive::Region(_) | Directive::EndRegion));
            !line.is_empty() && !line.starts_with("//") && !is_region
        };
        self.outside.extend(numbers.map(|number| (number, text[lines.range(number)].trim())).filter(is_code));
    }

    /// The method here that has the full name of one in another version.
    fn twin_of(&self, method: &Method, other: &Self) -> Option<&Method<'t>> {
        self.positions.get(&method.key).filter(|_| self.module == other.module).map(|&at| &self.methods[at])
    }

    fn row(&self, snapshot: &Snapshot, method: &Method, change: &str, details: [Value; 2]) -> Result<Vec<Value>> {
        let view = snapshot.table(&methods::TABLE)?;
        let mut indexed = view.find(methods::method_key, format!("{}::{}", self.rel_path, method.key.0))?;
        let id = indexed.nth(method.key.1).map_or(Ok(None), |row| view.number(row?, methods::id))?;
        let mut row = vec![
            format!("{}.{}", self.module, method.name).into(),
            change.into(),
            self.rel_path.into(),
            method.line.into(),
            id.into(),
            self.module.as_str().into(),
            method.name.as_str().into(),
        ];
        row.extend(details);
        Ok(row)
    }

    fn change_outside(&self, old: &Self) -> Option<Vec<Value>> {
        let same = self.outside.iter().zip(&old.outside).take_while(|(new, old)| new.1 == old.1).count();
        let &(line, _) = self.outside.get(same).or(old.outside.get(same))?;
        let module = self.module.as_str().into();
        Some(vec![Value::Null, "changed".into(), self.rel_path.into(), line.into(), Value::Null, module])
    }
}
