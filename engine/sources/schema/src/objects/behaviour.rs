//! Metadata that runs code.

use gyrfalcon_store::{Column, table};

use crate::{EntryKind, Interception, files, metadata, methods};

table! {
    /// Where each common module is compiled.
    common_modules<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its row of `metadata`.
        metadata_id: u32 = Column::reference(&metadata::TABLE);
        /// Its full name.
        full_name = Column::via(metadata_id, metadata::full_name);
        /// Its own name.
        name = Column::via(metadata_id, metadata::name);
        /// 1 if its exports are called without its name.
        is_global: bool = Column::integer();
        /// 1 if it is compiled in the managed client.
        client: bool = Column::integer();
        /// 1 if it is compiled in the ordinary client.
        ordinary_client: bool = Column::integer();
        /// 1 if it is compiled on the server.
        server: bool = Column::integer();
        /// 1 if it is compiled in an external connection.
        external_connection: bool = Column::integer();
        /// 1 if a client may call it on the server.
        server_call: bool = Column::integer();
        /// 1 if it runs without checks of rights.
        is_privileged: bool = Column::integer();
        /// DontUse, DuringRequest or DuringSession.
        return_values_reuse: &'a str = Column::text();
        /// own, or adopted: then its base has the flags that count.
        belonging = Column::via(metadata_id, metadata::belonging);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line where its description starts.
        line = Column::via(metadata_id, metadata::line);
    }
}

table! {
    /// One row for each event subscription. `subscription_sources` says whose events it gets.
    event_subscriptions<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its row of `metadata`.
        metadata_id: u32 = Column::reference(&metadata::TABLE);
        /// Its full name.
        full_name = Column::via(metadata_id, metadata::full_name);
        /// Its own name.
        name = Column::via(metadata_id, metadata::name);
        /// Its English name: BeforeWrite, Posting.
        event: Option<&'a str> = Column::caseless_text();
        /// As written: `CommonModule.M.P`.
        handler: Option<&'a str> = Column::caseless_text();
        /// That method; NULL if the index does not have it.
        method_id: Option<u32> = Column::reference(&methods::TABLE);
        /// Its full name.
        method = Column::via(method_id, methods::full_name);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line where its description starts.
        line = Column::via(metadata_id, metadata::line);
    }
}

table! {
    /// The objects whose events each subscription gets, with defined types expanded.
    subscription_sources<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The subscription's row of `metadata`.
        metadata_id: u32 = Column::reference(&metadata::TABLE);
        /// The subscription's full name.
        subscription = Column::via(metadata_id, metadata::full_name);
        /// The source: `CatalogObject.Валюты`, or a whole kind: `DocumentObject`.
        r#type: &'a str = Column::caseless_text();
        /// The kind of object: Catalog.
        kind: Option<&'a str> = Column::caseless_text();
        /// The object's full name; NULL if it is every object of the kind.
        object: Option<&'a str> = Column::caseless_text().indexed();
        /// The defined type that it comes through.
        defined_type: Option<&'a str> = Column::caseless_text();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}

table! {
    /// One row for each scheduled job. Its schedule is in `metadata_properties`.
    scheduled_jobs<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its row of `metadata`.
        metadata_id: u32 = Column::reference(&metadata::TABLE);
        /// Its full name.
        full_name = Column::via(metadata_id, metadata::full_name);
        /// Its own name.
        name = Column::via(metadata_id, metadata::name);
        /// As written: `CommonModule.M.P`.
        handler: Option<&'a str> = Column::caseless_text();
        /// That method; NULL if the index does not have it.
        method_id: Option<u32> = Column::reference(&methods::TABLE);
        /// Its full name.
        method = Column::via(method_id, methods::full_name);
        /// 1 if it is turned on.
        is_used: bool = Column::integer();
        /// 1 if it is predefined.
        is_predefined: bool = Column::integer();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line where its description starts.
        line = Column::via(metadata_id, metadata::line);
    }
}

table! {
    /// One row for each method of an HTTP service.
    http_services<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its row of `metadata`.
        metadata_id: u32 = Column::reference(&metadata::TABLE);
        /// Its full name.
        full_name = Column::via(metadata_id, metadata::full_name);
        /// The service's full name.
        service: &'a str = Column::caseless_text().indexed();
        /// The service's root URL.
        root_url: Option<&'a str> = Column::text();
        /// The URL template.
        template: Option<&'a str> = Column::text();
        /// GET, POST, Any…
        http_method: &'a str = Column::caseless_text();
        /// The name of the method in the service's module.
        handler: Option<&'a str> = Column::caseless_text();
        /// That method; NULL if the index does not have it.
        method_id: Option<u32> = Column::reference(&methods::TABLE);
        /// Its full name.
        method = Column::via(method_id, methods::full_name);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line where its description starts.
        line = Column::via(metadata_id, metadata::line);
    }
}

table! {
    /// One row for each operation of a web service.
    web_services<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// Its row of `metadata`.
        metadata_id: u32 = Column::reference(&metadata::TABLE);
        /// Its full name.
        full_name = Column::via(metadata_id, metadata::full_name);
        /// The service's full name.
        service: &'a str = Column::caseless_text().indexed();
        /// The service's namespace.
        namespace: Option<&'a str> = Column::text();
        /// The operation's name.
        operation = Column::via(metadata_id, metadata::name);
        /// Its parameters' names.
        parameters_text: Option<&'a str> = Column::text();
        /// The XDTO type that it returns.
        returns: Option<&'a str> = Column::text();
        /// The name of the method in the service's module.
        handler: Option<&'a str> = Column::caseless_text();
        /// That method; NULL if the index does not have it.
        method_id: Option<u32> = Column::reference(&methods::TABLE);
        /// Its full name.
        method = Column::via(method_id, methods::full_name);
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line where its description starts.
        line = Column::via(metadata_id, metadata::line);
    }
}

table! {
    /// Every method that XML names as a handler, whether or not it exists.
    handler_bindings<'a> {
        /// The file.
        file_id = Column::owner(&files::TABLE);
        /// The full name of the form, subscription, job, service element, business process or schema.
        owner: &'a str = Column::caseless_text().indexed();
        /// form_event, item_event, form_command, subscription, scheduled_job, http_service, route…
        kind: EntryKind = Column::text();
        /// The form's item or command, or the route point.
        item: Option<&'a str> = Column::caseless_text();
        /// The event, by its English name.
        event: &'a str = Column::caseless_text();
        /// As written.
        handler: &'a str = Column::caseless_text();
        /// That method; NULL if the index does not have it.
        method_id: Option<u32> = Column::reference(&methods::TABLE);
        /// Its full name.
        method = Column::via(method_id, methods::full_name);
        /// 1 if that method is exported.
        is_export = Column::via(method_id, methods::is_export);
        /// 1 if the method surely does not exist; 0 also when its module's text is not available.
        is_missing: bool = Column::integer();
        /// Before, After or Around, in an extension's form.
        call_type: Option<Interception> = Column::caseless_text();
        /// The root that it is in.
        root = Column::via(file_id, files::root);
        /// The file that it is in.
        rel_path = Column::via(file_id, files::rel_path);
        /// The line.
        line: u32 = Column::integer();
    }
}
