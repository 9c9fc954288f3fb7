//! Small files beside a descriptor: schedules, routes and command interfaces.

use gyrfalcon_dump::xml::Element;
use gyrfalcon_link::Linker;
use gyrfalcon_schema::EntryKind;

use crate::descriptor::Property;
use crate::handlers::Handler;
use crate::mentions::Mention;
use crate::texts::{capitalised, trimmed};

const WEEK_DAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// What a job's schedule sets, as properties named `Schedule.BeginTime` and so on.
pub fn schedule(top: Element) -> Vec<Property> {
    let schedule = top.child("Schedule").unwrap_or(top);
    let property = |name: &str, value: String| Property {
        name: format!("Schedule.{}", capitalised(name)),
        value,
        line: schedule.line(),
    };
    let is_set = |value: &str| !matches!(value, "0" | "00:00:00" | "0001-01-01");
    let set = schedule.attributes().filter(|(_, value)| is_set(value));
    let mut properties: Vec<_> = set.map(|(name, value)| property(name, value.into())).collect();
    for (name, words) in [("WeekDays", &WEEK_DAYS[..]), ("Months", &MONTHS)] {
        let number = |text: &str| {
            words.iter().position(|word| text.starts_with(word)).map_or(text.to_owned(), |at| (at + 1).to_string())
        };
        let listed = schedule.children().filter(|child| child.name().eq_ignore_ascii_case(name));
        let numbers: Vec<String> = listed.flat_map(|child| child.text().split_whitespace()).map(number).collect();
        properties.extend((!numbers.is_empty()).then(|| property(name, numbers.join(" "))));
    }
    properties
}

/// The handlers of a business process's route points.
pub fn route(top: Element) -> Vec<Handler> {
    let mut handlers = Vec::new();
    for point in top.descendants() {
        for event in point.all("Events").flat_map(Element::children) {
            if let Some((name, method)) = event.attribute("name").zip(trimmed(event)) {
                let item =
                    point.child("Properties").and_then(|properties| properties.child_text("Name")).map(str::to_owned);
                handlers.push(Handler { item, ..Handler::new(EntryKind::Route, &name, method, event.line()) });
            }
        }
    }
    handlers
}

pub fn link_route(handlers: &[Handler], owner: &str, linker: &mut Linker) {
    for handler in handlers {
        handler.link(owner, &format!("{owner}.ObjectModule"), linker);
    }
}

/// The commands, forms, roles and subsystems that a command interface or the home page names.
pub fn interface(top: Element) -> Vec<Mention> {
    let named = |element: Element| Mention::if_name(&element.attribute("name")?, element.line());
    top.descendants().filter_map(|element| named(element).or_else(|| Mention::in_text(element))).collect()
}
