//! The methods that the platform runs when a document is posted.

use gyrfalcon_posting::names::POSTING_HANDLER;
use gyrfalcon_schema::{event_subscriptions, extension_overrides, methods, subscription_sources};
use gyrfalcon_store::{Result, Snapshot};

pub(super) struct Handler {
    /// `None` is every document.
    pub document: Option<String>,
    pub method: u32,
}

/// The documents' own handlers, their interceptors, and subscriptions.
pub(super) fn handlers(snapshot: &Snapshot) -> Result<Vec<Handler>> {
    let overrides = snapshot.table(&extension_overrides::TABLE)?;
    let mut handlers = Vec::new();
    let mut add = |object: Option<String>, name: Option<String>, method: Option<u32>| {
        let is_posting = |(object, name): (&String, String)| {
            let own = name.get(object.len()..).and_then(|rest| rest.strip_prefix(".ObjectModule."));
            object.starts_with("Document.") && own.is_some_and(|own| POSTING_HANDLER.has(own))
        };
        let method = method.filter(|_| object.as_ref().zip(name).is_some_and(is_posting));
        handlers.extend(method.map(|method| Handler { document: object, method }));
    };
    let view = snapshot.table(&methods::TABLE)?;
    for &name in POSTING_HANDLER.0 {
        for row in view.find(methods::name, name)? {
            let row = row?;
            add(view.text(row, methods::object)?, view.text(row, methods::full_name)?, view.number(row, methods::id)?);
        }
    }
    for row in overrides.scan() {
        let row = row?;
        let view = overrides;
        let object = extension_overrides::object;
        let target = extension_overrides::target_method;
        add(view.text(row, object)?, view.text(row, target)?, view.number(row, extension_overrides::ext_id)?);
    }
    handlers.extend(subscribers(snapshot)?);
    Ok(handlers)
}

fn subscribers(snapshot: &Snapshot) -> Result<Vec<Handler>> {
    let subscriptions = snapshot.table(&event_subscriptions::TABLE)?;
    let sources = snapshot.table(&subscription_sources::TABLE)?;
    let mut handlers = Vec::new();
    for row in subscriptions.find(event_subscriptions::event, "Posting")? {
        let row = row?;
        let number = |column| subscriptions.number(row, column);
        let Some((id, method)) = number(event_subscriptions::metadata_id)?.zip(number(event_subscriptions::method_id)?)
        else {
            continue;
        };
        for source in sources.referring(subscription_sources::metadata_id, id) {
            let source = source?;
            if sources.text(source, subscription_sources::kind)?.as_deref() == Some("Document") {
                handlers.push(Handler { document: sources.text(source, subscription_sources::object)?, method });
            }
        }
    }
    Ok(handlers)
}
