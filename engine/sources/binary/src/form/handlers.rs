//! The handlers of a form's events and commands.

use crate::braces::Value;
use crate::ids;
use crate::omission::Omission;
use crate::xml::Xml;

const CALL_TYPES: [&str; 3] = ["Before", "After", "Override"];

pub(super) struct Handlers<'a> {
    pub form: &'a str,
    /// Whether the form is an extension's copy of a base form, where each handler says when it is called.
    pub are_interceptors: bool,
}

/// Whether a list is `{count, event, "Handler"…, …}`.
pub(super) fn is_event_list(list: &Value) -> bool {
    let is_binding = |[event, handler]: &[Value; 2]| event.uuid().is_some() && matches!(handler, Value::Quoted(_));
    bindings(list).is_some_and(|pairs| !pairs.is_empty() && pairs.iter().all(is_binding))
}

fn bindings<'v>(list: &'v Value<'v>) -> Option<&'v [[Value<'v>; 2]]> {
    list.rest(1).as_chunks().0.get(..list[0].number()?)
}

impl Handlers<'_> {
    /// Newer lists go on with `1, 0` and, for each event, `event, call type, count, "Handler", call type…`: the first
    /// handler's call type, and the other handlers.
    pub fn write_events(&self, xml: &mut Xml, list: &Value) {
        let pairs = bindings(list).unwrap_or_default();
        let mut at = 1 + 2 * pairs.len() + 2;
        xml.open("Events", &[]);
        for [event, handler] in pairs {
            let name = event.uuid().and_then(|id| ids::EVENTS.get(&id).copied()).unwrap_or_else(|| {
                xml.omit(Omission::new(self.form, format!("the event {} has no known name", event.word())));
                event.word()
            });
            self.write(xml, "Event", Some(name), handler, &list[at + 1]);
            let others = further(list, at + 2, at + 3);
            others.iter().for_each(|[other, call_type]| self.write(xml, "Event", Some(name), other, call_type));
            at += 3 + 2 * others.len();
        }
        xml.close();
    }

    /// A command's record has its first handler at 8, their count at 15, and the others from 17.
    pub fn write_actions(&self, xml: &mut Xml, command: &Value) {
        let has_first = command[8].text().is_some_and(|handler| !handler.is_empty());
        // One of these two is the first handler's call type, and no file that was seen tells which.
        let is_before = [14, 16].iter().all(|&at| matches!(command[at].word(), "0" | ""));
        if self.are_interceptors && has_first && !is_before {
            let detail = "it is not known whether one command's handler is called after the base's or instead of it";
            xml.omit(Omission::new(self.form, detail.to_owned()));
        }
        self.write(xml, "Action", None, &command[8], &Value::Word(if is_before { "0" } else { "" }));
        for [other, call_type] in further(command, 15, 17) {
            self.write(xml, "Action", None, other, call_type);
        }
    }

    fn write(&self, xml: &mut Xml, tag: &str, event: Option<&str>, handler: &Value, call_type: &Value) {
        let call_type = call_type.number().and_then(|code| CALL_TYPES.get(code)).filter(|_| self.are_interceptors);
        let attributes = [event.map(|event| ("name", event)), call_type.map(|call_type| ("callType", *call_type))];
        if let Some(handler) = handler.text().filter(|handler| !handler.is_empty()) {
            xml.leaf_with(tag, &attributes.into_iter().flatten().collect::<Vec<_>>(), &handler);
        }
    }
}

/// The handlers after the first, each with its call type.
fn further<'v>(list: &'v Value<'v>, count_at: usize, from: usize) -> &'v [[Value<'v>; 2]] {
    let count = list[count_at].number().unwrap_or_default().saturating_sub(1);
    list.rest(from).as_chunks().0.get(..count).unwrap_or_default()
}
