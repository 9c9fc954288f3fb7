//! Turns what the resolver's walk finds into findings.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use foldhash::HashSet;
use gyrfalcon_diagnostics::words::{FaultyCall, not_on_client};
use gyrfalcon_platform::{Help, Topic};
use gyrfalcon_query::FullAnalysis;
use gyrfalcon_schema::{CallFault, Resolution};

use super::finding::{Among, Finding, Severity};
use crate::environments::Environments;
use crate::platform::{Word, key};
use crate::report::{Call, Notice, Problem, Query, Reference, Sink, Site};
use crate::scope::{NEWER_PLATFORM, Scope};

/// How many of something could not be checked, and the names involved.
#[derive(Default)]
pub(crate) struct Unchecked {
    pub count: u32,
    pub names: BTreeSet<String>,
}

pub(crate) struct Collector<'a, 'h> {
    pub scope: &'a Scope<'a>,
    /// The installed platform's help, which knows more than our list.
    help: Option<&'h Help>,
    pub findings: Vec<Finding>,
    pub checked_calls: u32,
    pub skipped_calls: u32,
    pub unchecked: BTreeMap<&'static str, Unchecked>,
    undeclared: HashSet<(Option<usize>, u64)>,
    missing_items: Vec<Finding>,
    may_create_items: bool,
}

impl<'a, 'h> Collector<'a, 'h> {
    pub fn new(scope: &'a Scope<'a>, help: Option<&'h Help>) -> Self {
        Self {
            scope,
            help,
            findings: Vec::new(),
            checked_calls: 0,
            skipped_calls: 0,
            unchecked: BTreeMap::new(),
            undeclared: HashSet::default(),
            missing_items: Vec::new(),
            may_create_items: false,
        }
    }

    pub fn run(scope: &'a Scope<'a>, help: Option<&'h Help>) -> Self {
        let mut this = Self::new(scope, help);
        crate::walk::walk(scope, &mut this, None);
        this.finish_queries();
        for item in std::mem::take(&mut this.missing_items) {
            if this.may_create_items || scope.is_fragment {
                this.skip(
                    "form items that the form lacks, but code may create",
                    item.miss.as_ref().map(|(name, _)| name.as_str()),
                );
            } else {
                this.findings.push(Finding { miss: None, ..item });
            }
        }
        this
    }

    pub fn skip(&mut self, what: &'static str, name: Option<&str>) {
        let unchecked = self.unchecked.entry(what).or_default();
        unchecked.count += 1;
        if unchecked.names.len() < 5 {
            unchecked.names.extend(name.map(str::to_owned));
        }
    }

    fn has_module(&self) -> bool {
        self.scope.source.place.owner.is_some()
    }

    fn faulty(&self, site: Site, call: &Call, fault: CallFault) -> Finding {
        let name = call.name;
        let module = call.target.module.as_deref();
        let arity =
            call.target.callee.as_ref().map_or_else(|| Word::new(name).function()?.arity, |callee| callee.method.arity);
        let given = call.arguments.map_or(0, |(_, count)| count);
        let message = FaultyCall { name, module, arity: arity.unwrap_or_default(), given }.message(fault);
        let error = |kind| Finding::new(kind, Severity::Error, site.offset, message);
        match fault {
            CallFault::MissingMethod => {
                let among = module.map_or(Among::BareMethods, |module| Among::Exports(module.into()));
                error("missing_method").missing(name, among)
            }
            CallFault::NotExported => error("not_exported"),
            CallFault::TooFewArguments | CallFault::TooManyArguments => error("argument_count"),
            CallFault::ProcedureAsValue => error("procedure_as_value"),
            CallFault::NotOnClient => error("server_only"),
            CallFault::NotOnServer => error("client_only"),
            _ => error("needs_form_context"),
        }
    }

    /// What the help says of a call with no receiver that is not to a method of the configuration.
    fn topic(&self, call: &Call) -> Option<&'h Topic> {
        let is_global = match call.target.resolution {
            Resolution::PlatformGlobal => call.fault.is_none(),
            resolution => resolution == Resolution::Unknown && call.receiver.is_none() && call.target.module.is_none(),
        };
        self.help.filter(|_| is_global && call.arguments.is_some())?.global(call.name)
    }

    fn judge_by_help(&mut self, site: Site, call: &Call, topic: &Topic) {
        let name = call.name;
        let given = call.arguments.map_or(0, |(_, count)| count);
        let mut warn =
            |kind, message: String| self.findings.push(Finding::new(kind, Severity::Warning, site.offset, message));
        if let Some((least, most)) = topic.arity.filter(|(least, most)| !(least..=most).contains(&&given)) {
            warn(
                "argument_count",
                format!("By the platform's help `{name}` takes {least} to {most} arguments, but is given {given}."),
            );
        }
        if topic.on_client == Some(false)
            && site.method.is_some()
            && site.environments.is_some_and(|it| it.has(Environments::THIN))
        {
            warn(
                "server_only",
                format!("By the platform's help `{name}` is not available on the client, where this code runs."),
            );
        }
    }

    fn undeclared(&mut self, site: Site, name: &str, variables: &[&str]) {
        let is_platform = self.help.is_some_and(|help| help.is_global_value(name));
        if is_platform || !self.undeclared.insert((site.method, key(name))) {
            return;
        }
        let message = match (self.scope.is_closed, self.has_module()) {
            (true, _) => format!("`{name}` is not a variable, an attribute or a module that is visible here."),
            (_, false) => {
                format!("`{name}` is not declared. If it is an attribute of a form or an object, pass `module`.")
            }
            _ => return self.skip("names that may be attributes or modules which the index lacks", Some(name)),
        };
        let among = Among::Variables(variables.iter().take(256).map(|&name| name.to_owned()).collect());
        self.findings.push(
            Finding::new("undefined_variable", Severity::error_if(self.scope.is_closed), site.offset, message)
                .missing(name, among),
        );
    }
}

impl Sink for Collector<'_, '_> {
    fn call(&mut self, site: Site, call: &Call) {
        if let Some(topic) = self.topic(call).filter(|_| site.is_sound) {
            self.checked_calls += 1;
            return self.judge_by_help(site, call, topic);
        }
        let skipped = match (call.target.resolution, call.fault) {
            _ if !site.is_sound => Some("calls in code with a syntax error"),
            (Resolution::External, _) => Some("calls into modules that the index lacks"),
            (_, Some(fault)) => {
                self.findings.push(self.faulty(site, call, fault));
                None
            }
            (Resolution::Unknown, _) if !self.has_module() && call.target.module.is_none() => {
                let finding = self.faulty(site, call, CallFault::MissingMethod);
                let message = format!("{} If the rest of its module has it, pass `module`.", finding.message);
                self.findings.push(Finding { severity: Severity::Warning, message, ..finding });
                None
            }
            (Resolution::Unknown, _) if call.target.reason == NEWER_PLATFORM => {
                let finding = self.faulty(site, call, CallFault::MissingMethod);
                let message = format!("{} It may be a function of a platform newer than our list.", finding.message);
                self.findings.push(Finding { severity: Severity::Warning, message, ..finding });
                None
            }
            (Resolution::Unknown, _) => Some("calls that may be to methods which the index lacks"),
            _ if call.target.is_lacking => None,
            (Resolution::PlatformVar, _) => Some("calls on values of unknown type"),
            (Resolution::PlatformMethod, _) if call.target.member.is_none() => {
                Some("methods of the platform's types that our data lacks")
            }
            _ => None,
        };
        match skipped {
            Some(what) => {
                self.skipped_calls += 1;
                self.skip(what, call.target.module.as_deref());
            }
            None => self.checked_calls += 1,
        }
    }

    fn reference(&mut self, site: Site, reference: &Reference) {
        let target = &reference.mention.target;
        if !reference.mention.is_missing || !site.is_sound {
            return;
        }
        if !reference.is_required {
            return self.skip("metadata that the index lacks, and the code may do without", Some(target));
        }
        let kind = match target.rsplit('.').nth(1) {
            Some("EnumValue") => "missing_enum_value",
            Some("Predefined") => "missing_predefined_item",
            _ => "missing_object",
        };
        // An external report or processor is attached at run time, so only its own code can be sure of what it has.
        let owner = self.scope.source.place.owner.as_deref().unwrap_or_default();
        let is_attached = ["ExternalReport.", "ExternalDataProcessor."]
            .iter()
            .any(|external| target.starts_with(external) && !owner.starts_with(external));
        let severity = Severity::error_if(reference.is_certain && !is_attached);
        self.findings.push(Finding::of_metadata(kind, severity, site.offset, target));
    }

    fn query(&mut self, site: Site, query: &Query) -> Rc<FullAnalysis> {
        self.check_query(site, query)
    }

    fn notice(&mut self, site: Site, notice: Notice) {
        let error = |kind, message: String| Finding::new(kind, Severity::Error, site.offset, message);
        match notice {
            Notice::Unconfirmed { what, name } => self.skip(what, Some(name)),
            Notice::Dynamic(_) => self.skip("names and code that are computed at run time", None),
            Notice::ItemsMayBeCreated => self.may_create_items = true,
            _ if !site.is_sound => {}
            Notice::Problem(problem)
                if problem.kind == "unknown_type"
                    && self.help.is_some_and(|help| help.of_type(&problem.target).is_some()) => {}
            Notice::Problem(Problem { kind, is_sure, target, message, among }) => {
                let finding = Finding::new(kind, Severity::error_if(is_sure), site.offset, message);
                self.findings.push(if among.is_empty() {
                    finding.about(&target)
                } else {
                    finding.missing(&target, Among::Names(among))
                });
            }
            Notice::Undeclared { name, variables, has_one_member: true }
                if super::near::may_be_enumeration(name, variables) =>
            {
                self.skip("names that may be enumerations of the platform which our list lacks", Some(name));
            }
            Notice::Undeclared { name, variables, .. } => self.undeclared(site, name, variables),
            Notice::ServerOnly(name) => self.findings.push(error("server_only", not_on_client(name)).about(name)),
            Notice::MissingItem(name) => {
                let finding = Finding::new(
                    "missing_form_item",
                    Severity::Warning,
                    site.offset,
                    format!("The form has no item `{name}`."),
                );
                self.missing_items.push(finding.missing(name, Among::Variables(Vec::new())));
            }
            Notice::Movement { .. } | Notice::Probe { .. } => {}
        }
    }
}
