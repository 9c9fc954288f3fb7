//! Where things are used and entered. Code, queries and XML all add rows here.

use gyrfalcon_store::{Column, Result, Row as Place, SqlType, Table, Value, View, table};

use crate::{files, methods, words};

pub(crate) static USAGE_TABLES: &[&Table] = &[
    &metadata_references::TABLE,
    &register_movements::TABLE,
    &register_queries::TABLE,
    &entry_points::TABLE,
    &extension_overrides::TABLE,
];

words! {
    /// What kind of place names a metadata object or field.
    ReferenceKind {
        Type = "type",
        Subsystem = "subsystem",
        Right = "right",
        RowRestriction = "row_restriction",
        /// Any other property of an object: an owner, a basis, an option's content.
        Property = "property",
        Form = "form",
        ReportSchema = "report_schema",
        ExchangeRules = "exchange_rules",
        Query = "query",
        Code = "code",
        /// A string that spells the name.
        String = "string",
    }
}

words! {
    ReferenceAccess {
        Read = "read",
        Write = "write",
    }
}

words! {
    MovementOrigin {
        Declared = "declared",
        Code = "code",
    }
}

words! {
    /// A way in which the platform enters code.
    EntryKind {
        FormEvent = "form_event",
        ItemEvent = "item_event",
        FormCommand = "form_command",
        Subscription = "subscription",
        ScheduledJob = "scheduled_job",
        HttpService = "http_service",
        WebService = "web_service",
        IntegrationService = "integration_service",
        Command = "command",
        Route = "route",
        Interceptor = "interceptor",
        ObjectEvent = "object_event",
        ManagerEvent = "manager_event",
        SessionEvent = "session_event",
        ApplicationEvent = "application_event",
        ReportSchema = "report_schema",
        Test = "test",
    }
}

words! {
    /// How an extension intercepts a method. A form's `callType` of Override is `Around`.
    Interception {
        Before = "Before",
        After = "After",
        Around = "Around",
        ChangeAndValidate = "ChangeAndValidate",
    }
}

table! {
    /// Where each metadata object and field is used: in types, subsystems, rights, code, queries, forms and schemas.
    metadata_references<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The full name of what is used.
        target: &'a str = Column::caseless_text().indexed();
        /// The full name of the object, element or form that uses it.
        referrer: &'a str = Column::caseless_text().indexed();
        /// type, subsystem, right, row_restriction, property, form, report_schema, exchange_rules, query, code or string.
        kind: ReferenceKind = Column::text();
        /// read or write.
        access: ReferenceAccess = Column::text();
        /// 1 if this place can mean nothing else; 0 if it only may mean the target.
        is_certain: bool = Column::integer();
        /// 1 if the target is named here but is not in the dump.
        is_missing: bool = Column::integer().indexed();
        /// The method that it is in; NULL outside one.
        method_id: Option<u32> = Column::reference(&methods::TABLE);
        /// That method's full name.
        method = Column::via(method_id, methods::full_name);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// The registers that documents declare, and the lines that write them.
    register_movements<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The document's full name; NULL for a line of shared code, whose documents the call graph gives.
        document: Option<&'a str> = Column::caseless_text().indexed();
        /// The register's full name.
        register: &'a str = Column::caseless_text().indexed();
        /// declared or code.
        origin: MovementOrigin = Column::text();
        /// 1 if it is declared, or written through `Движения`; 0 for a record set or a record made on its own.
        is_posting: bool = Column::integer();
        /// The method that it is in; NULL outside one.
        method_id: Option<u32> = Column::reference(&methods::TABLE);
        /// That method's full name.
        method = Column::via(method_id, methods::full_name);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// The queries that prepare registers' rows for posting. `posting_queries` gives their documents.
    register_queries<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The register's full name.
        register: &'a str = Column::caseless_text().indexed();
        /// The method that gives the query for the register.
        method_id: u32 = Column::reference(&methods::TABLE);
        /// That method's full name.
        method = Column::via(method_id, methods::full_name);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line where the text starts, or where the method hands on a text from elsewhere.
        line: u32 = Column::integer();
    }
}

table! {
    /// Every way in which the platform enters code.
    entry_points<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The method that is entered.
        method_id: u32 = Column::reference(&methods::TABLE);
        /// Its full name.
        method = Column::via(method_id, methods::full_name);
        /// Its key.
        method_key = Column::via(method_id, methods::method_key);
        /// form_event, item_event, form_command, subscription, scheduled_job, object_event, interceptor, test…
        kind: EntryKind = Column::text().indexed();
        /// The event, by its English name where it has one.
        event: &'a str = Column::caseless_text();
        /// The full name of what binds it.
        bound_by: &'a str = Column::caseless_text().indexed();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line of the binding.
        line: u32 = Column::integer();
    }
}

table! {
    /// One row for each method or form event that an extension intercepts.
    extension_overrides<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The extension.
        extension = Column::via(file_id, files::root);
        /// Before, After, Around or ChangeAndValidate.
        annotation: Interception = Column::caseless_text();
        /// The top-level object.
        object: &'a str = Column::caseless_text().indexed();
        /// The form event or command, if it is bound by `callType`.
        event: Option<&'a str> = Column::caseless_text();
        /// The base's method; NULL if the index does not have it.
        target_id: Option<u32> = Column::reference(&methods::TABLE);
        /// Its full name; NULL for a form event that the base does not handle.
        target_method: Option<&'a str> = Column::caseless_text().indexed();
        /// Its file.
        target_path = Column::via(target_id, methods::rel_path);
        /// Its line.
        target_line = Column::via(target_id, methods::line);
        /// The extension's method.
        ext_id: u32 = Column::reference(&methods::TABLE);
        /// Its full name.
        ext_method = Column::via(ext_id, methods::full_name);
        /// Its file.
        ext_path = Column::via(ext_id, methods::rel_path);
        /// Its line.
        ext_line = Column::via(ext_id, methods::line);
        /// For ChangeAndValidate, 1 if the copied text no longer matches the base's method; otherwise NULL.
        is_stale = Column::computed(SqlType::Integer, staleness);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line of the annotation or binding.
        line: u32 = Column::integer();
    }
}

fn staleness(view: View, row: Place) -> Result<Value> {
    let is_copy =
        view.text(row, extension_overrides::annotation)?.as_deref() == Some(Interception::ChangeAndValidate.as_str());
    let ends = view.follow(row, extension_overrides::ext_id)?.zip(view.follow(row, extension_overrides::target_id)?);
    let Some(((table, copy), (_, target))) = ends.filter(|_| is_copy) else { return Ok(Value::Null) };
    let hash = |method| table.text(method, methods::body).map(|body| gyrfalcon_bsl::original_hash(&body?));
    Ok(hash(copy)?.zip(hash(target)?).map(|(copy, target)| copy != target).into())
}
