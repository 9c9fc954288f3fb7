//! Finds the calls in a module and resolves each.

use foldhash::{HashMap, HashSet};
use gyrfalcon_bsl::{Kind, Node};
use gyrfalcon_dump::Kind as MetadataKind;
use gyrfalcon_link::{Linker, Object, code as declared};
use gyrfalcon_schema::{CallKind, Issue, Resolution, calls};
use gyrfalcon_text::fold;

use crate::module::Source;
use crate::scope;

struct Target {
    id: Option<u32>,
    resolution: Resolution,
    reason: &'static str,
}

impl Target {
    fn none(resolution: Resolution, reason: &'static str) -> Self {
        Self { id: None, resolution, reason }
    }
}

struct Walker<'a, 'l> {
    source: &'a Source<'a>,
    linker: &'a mut Linker<'l>,
    own_methods: HashMap<String, u32>,
    module_variables: HashSet<String>,
    locals: HashSet<String>,
    caller: Option<u32>,
    is_async: bool,
}

pub(crate) fn write(source: &Source, linker: &mut Linker) {
    let root = source.syntax.root(source.text);
    let methods = || source.outline.methods.iter().zip(source.method_ids.iter().copied());
    let own_methods = methods().rev().map(|(method, id)| (fold(method.name), id)).collect();
    let (module_variables, locals) = Default::default();
    let mut walker = Walker { source, linker, own_methods, module_variables, locals, caller: None, is_async: false };
    root.children()
        .filter(|node| node.kind() == Kind::Variables)
        .for_each(|node| scope::bind(node, &mut walker.module_variables));

    let mut walked = None;
    for (method, id) in methods() {
        // Headers that share a body: its calls go to the first.
        if walked.replace(method.node.span()) != Some(method.node.span()) {
            (walker.caller, walker.is_async) = (Some(id), method.is_async);
            walker.locals.clear();
            scope::bind(method.node, &mut walker.locals);
            method.statements().for_each(|statement| walker.walk(statement, false, 0));
        }
    }
    let body = || root.children().filter(|node| node.kind() != Kind::Method);
    (walker.caller, walker.is_async) = (None, false);
    walker.locals.clear();
    body().for_each(|statement| scope::bind(statement, &mut walker.locals));
    body().for_each(|statement| walker.walk(statement, false, 0));
}

impl Walker<'_, '_> {
    fn walk(&mut self, node: Node, is_value: bool, loops: u32) {
        // How many leading children are values, and how many of them are evaluated outside the loop.
        let (values, outside) = match node.kind() {
            Kind::Chain => return self.chain(node, is_value, loops),
            Kind::If | Kind::ElsIf => (1, usize::MAX),
            Kind::Else | Kind::Try | Kind::Except => (0, usize::MAX),
            Kind::While => (1, 0),
            Kind::For => (3, 3),
            Kind::ForEach => (2, 2),
            _ => (usize::MAX, usize::MAX),
        };
        for (at, child) in node.children().enumerate() {
            self.walk(child, at < values, loops + u32::from(at >= outside));
        }
    }

    fn chain(&mut self, chain: Node, is_value: bool, loops: u32) {
        let steps: Vec<Node> = chain.children().collect();
        for (at, &step) in steps.iter().enumerate() {
            if let (Kind::Arguments, [receiver @ .., name]) = (step.kind(), &steps[..at]) {
                self.call(receiver, *name, step, is_value || at + 1 < steps.len(), loops);
            }
            self.walk(step, true, loops);
        }
    }

    fn call(&mut self, receiver: &[Node], name: Node, arguments: Node, result_used: bool, loop_depth: u32) {
        if self.is_async && receiver.is_empty() && matches!(fold(name.text()).as_str(), "ждать" | "await") {
            return;
        }
        let is_names = receiver.iter().all(|step| matches!(step.kind(), Kind::Name | Kind::Member));
        let names: Option<Vec<&str>> = is_names.then(|| receiver.iter().map(|step| step.text()).collect());
        let target = self.resolve(names.as_deref(), name.text());
        let receiver = names.filter(|names| !names.is_empty()).map(|names| names.join("."));
        let (line, span) = (self.source.lines.line(name.span().start), arguments.span());
        if let (Resolution::Unknown, Some(receiver)) = (target.resolution, &receiver) {
            self.linker.admit(
                Issue::UnresolvedCall,
                Some(line),
                Some(&format!("{receiver}.{}", name.text())),
                target.reason,
            );
        }
        self.linker.push(calls::Row {
            module_id: self.source.id,
            caller_id: self.caller,
            line,
            receiver: receiver.as_deref(),
            callee_name: name.text(),
            callee_id: target.id,
            kind: CallKind::Direct,
            resolution: target.resolution,
            is_resolvable: target.resolution.is_resolvable(),
            confidence: if target.id.is_some() { 100 } else { 0 },
            reason: target.reason,
            arg_count: Some(arguments.children().count() as u32),
            result_used,
            loop_depth,
            on_client: None,
            on_server: None,
            fault: None,
            effect: None,
            is_guarded: None,
            wanted_module: None,
            args_start: span.start + 1,
            args_len: Some(span.end.saturating_sub(span.start + 2)),
        });
    }

    fn resolve(&self, receiver: Option<&[&str]>, name: &str) -> Target {
        let lookup = self.linker.lookup;
        let is_variable = |head: &str| {
            let head = fold(head);
            self.locals.contains(&head) || self.module_variables.contains(&head)
        };
        let on_value = Target::none(Resolution::PlatformVar, "a method of a value whose type is not known");
        match receiver {
            Some([]) => match self.own_methods.get(&fold(name)) {
                Some(&id) => {
                    Target { id: Some(id), resolution: Resolution::Local, reason: "declared in the same module" }
                }
                None => Target::none(Resolution::Unknown, "not declared in this module"),
            },
            Some([head, ..]) if is_variable(head) => on_value,
            Some([module]) if lookup.first::<declared::Module>(&[module]).is_some() => self
                .export(module, name, Resolution::CommonModule)
                .unwrap_or(Target::none(Resolution::Unknown, "the common module exports no such method")),
            Some([collection, object]) => match MetadataKind::of_collection(collection).filter(|kind| kind.has_manager)
            {
                Some(kind) => self
                    .export(&format!("{}.{object}.ManagerModule", kind.name), name, Resolution::ObjectManager)
                    .unwrap_or_else(|| match lookup.first::<Object>(&[kind.name, object]) {
                        Some(_) => Target::none(Resolution::PlatformMethod, "not declared in the manager module"),
                        None => Target::none(Resolution::External, "the object is not in the dump"),
                    }),
                None => on_value,
            },
            _ => on_value,
        }
    }

    fn export(&self, module: &str, name: &str, resolution: Resolution) -> Option<Target> {
        let lookup = self.linker.lookup;
        match lookup.all::<declared::Method>(&[module, name]).into_iter().find(|method| method.value.is_export) {
            Some(method) => {
                Some(Target { id: Some(method.id), resolution, reason: "exported by the module that is named" })
            }
            None => (!lookup.first::<declared::Module>(&[module])?.value.has_source)
                .then(|| Target::none(Resolution::External, "the module's source is not available")),
        }
    }
}
