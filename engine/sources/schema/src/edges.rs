//! Calls: the edges between methods, and what is counted from them.

use gyrfalcon_store::{Column, Result, Row as Place, SqlType, Value, View, table};

use crate::{cut_from_module, files, methods, modules, words};

words! {
    /// How a call is written.
    CallKind {
        Direct = "direct",
        Inferred = "inferred",
        Callback = "callback",
        ByName = "by_name",
    }
}

words! {
    /// Where a call's target is.
    Resolution {
        Local = "local",
        CommonModule = "common_module",
        ObjectManager = "object_manager",
        ObjectModule = "object_module",
        Unknown = "unknown",
        External = "external",
        PlatformGlobal = "platform_global",
        PlatformMethod = "platform_method",
        PlatformVar = "platform_var",
    }
}

words! {
    /// Why a call cannot work.
    CallFault {
        MissingMethod = "missing_method",
        NotExported = "not_exported",
        TooFewArguments = "too_few_arguments",
        TooManyArguments = "too_many_arguments",
        ProcedureAsValue = "procedure_as_value",
        NotOnClient = "not_on_client",
        NotOnServer = "not_on_server",
        /// A form's method that has no context calls one that needs it.
        NeedsFormContext = "needs_form_context",
    }
}

words! {
    /// What a call does that is costly or risky.
    CallEffect {
        Query = "query",
        ServerCall = "server_call",
        PrivilegedMode = "privileged_mode",
        Write = "write",
        DynamicCode = "dynamic_code",
    }
}

impl Resolution {
    /// Whether the target ought to be in the dump.
    pub fn is_resolvable(self) -> bool {
        !matches!(self, Self::External | Self::PlatformGlobal | Self::PlatformMethod | Self::PlatformVar)
    }
}

table! {
    /// One row for each place where code calls something, whether or not the target is known.
    calls<'a> {
        /// Its id.
        id = Column::serial();
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The module that it is in.
        module_id: u32 = Column::reference(&modules::TABLE);
        /// The calling method; NULL in a module's body.
        caller_id: Option<u32> = Column::reference(&methods::TABLE);
        /// The calling method's full name.
        caller = Column::via(caller_id, methods::full_name);
        /// The root that it belongs to.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line of the callee's name.
        line: u32 = Column::integer();
        /// The names before the callee's, as written: `Справочники.Валюты`. NULL if there are none, or not only names.
        receiver: Option<&'a str> = Column::caseless_text();
        /// The callee's name as written.
        callee_name: &'a str = Column::caseless_text().indexed();
        /// The target; NULL if there is none in the index.
        callee_id: Option<u32> = Column::reference(&methods::TABLE);
        /// The target's full name.
        callee = Column::via(callee_id, methods::full_name);
        /// The target's `method_key`.
        callee_key = Column::via(callee_id, methods::method_key);
        /// How it is written: direct, inferred (through a tracked value), callback or by_name.
        kind: CallKind = Column::text();
        /// local, common_module, object_manager, object_module, unknown (a miss of ours), external (absent from the
        /// dump), platform_global, platform_method, or platform_var (on a value of unknown type).
        resolution: Resolution = Column::text().indexed();
        /// 1 if the target ought to be in the dump.
        is_resolvable: bool = Column::integer();
        /// How sure the resolution is, from 0 to 1.
        confidence: u32 = Column::hundredths();
        /// Why it was resolved so.
        reason: &'a str = Column::text();
        /// The number of arguments, skipped ones included; NULL where the platform passes them.
        arg_count: Option<u32> = Column::integer();
        /// The text between the brackets.
        args_text = Column::computed(SqlType::Text, arguments_of).may_spell_numbers();
        /// 1 if the call's value is used.
        result_used: bool = Column::integer();
        /// The number of loops around it in its method.
        loop_depth: u32 = Column::integer();
        /// 1 if this place is compiled on the client; NULL if the module's context is not known.
        on_client: Option<bool> = Column::integer();
        /// 1 if this place is compiled on the server.
        on_server: Option<bool> = Column::integer();
        /// Why it cannot work: missing_method, not_exported, too_few_arguments, too_many_arguments, procedure_as_value,
        /// not_on_client, not_on_server or needs_form_context. NULL if nothing is known to be wrong.
        fault: Option<CallFault> = Column::text().indexed();
        /// query, server_call, privileged_mode, write or dynamic_code; NULL for any other call.
        effect: Option<CallEffect> = Column::text();
        /// For a call through `ОбщийМодуль("X")`, 1 if its method first tests that something exists, as with
        /// `ПодсистемаСуществует`. NULL for any other call.
        is_guarded: Option<bool> = Column::integer();
        /// The module that an external or unknown call looks for.
        wanted_module: Option<&'a str> = Column::caseless_text();
        /// The receiver's types: `Array`, `CatalogObject.Валюты`. NULL for platform_var, and with no receiver.
        receiver_type: Option<&'a str> = Column::text();
        /// Where the arguments start in the module's text.
        args_start: u32 = Column::integer().internal();
        /// The arguments' length in bytes.
        args_len: Option<u32> = Column::integer().internal();
    }
}

fn arguments_of(view: View, row: Place) -> Result<Value> {
    cut_from_module(view, row, [calls::module_id, calls::args_start, calls::args_len]).map(Value::from)
}

/// Counted from the adjacency list, so it is exact after any update. One method's calls lie together.
pub(crate) fn count_callers(view: View, row: Place) -> Result<Value> {
    let calls = view.snapshot().table(&calls::TABLE)?;
    let mut count = 0u32;
    let mut last = None;
    for call in calls.referring(calls::callee_id, view.number(row, methods::id)?.unwrap_or_default()) {
        let caller = calls.number(call?, calls::caller_id)?;
        count += u32::from(caller.is_some() && std::mem::replace(&mut last, caller) != caller);
    }
    Ok(count.into())
}

pub(crate) fn count_possible_calls(view: View, row: Place) -> Result<Value> {
    let is_export = view.flag(row, methods::is_export)?;
    let is_in_form = || -> Result<bool> {
        let Some((modules, module)) = view.follow(row, methods::module_id)? else { return Ok(false) };
        Ok(modules.text(module, modules::module_type)?.as_deref() == Some("FormModule"))
    };
    if !is_export && !is_in_form()? {
        return Ok(0u32.into());
    }
    let calls = view.snapshot().table(&calls::TABLE)?;
    let fitting = view.number(row, methods::required_count)?..=view.number(row, methods::param_count)?;
    let mut count = 0u32;
    for call in calls.find(calls::callee_name, view.text(row, methods::name)?.unwrap_or_default())? {
        let call = call?;
        if calls.number(call, calls::callee_id)?.is_none() {
            let given = calls.number(call, calls::arg_count)?;
            let is_open = calls.text(call, calls::resolution)?.as_deref() == Some(Resolution::PlatformVar.as_str());
            count += u32::from(is_open && (given.is_none() || is_export && fitting.contains(&given)));
        }
    }
    Ok(count.into())
}
