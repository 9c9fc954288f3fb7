//! The methods that YAxUnit runs: tests, which a module registers by name, and the handlers around them.

use gyrfalcon_bsl::{Kind, Node, string_value};
use gyrfalcon_link::Linker;
use gyrfalcon_schema::{EntryKind, entry_points};
use gyrfalcon_text::{Lines, equal};

use crate::platform::key;
use crate::scope::Scope;

/// A common module that exports this is a module of tests.
const REGISTRATION: &str = "ИсполняемыеСценарии";

/// The methods that are run for their names alone, with their events.
const HANDLERS: [(&str, &str); 7] = [
    (REGISTRATION, "Registration"),
    ("ПередВсемиТестами", "BeforeAll"),
    ("ПередТестовымНабором", "BeforeSuite"),
    ("ПередКаждымТестом", "BeforeEach"),
    ("ПослеКаждогоТеста", "AfterEach"),
    ("ПослеТестовогоНабора", "AfterSuite"),
    ("ПослеВсехТестов", "AfterAll"),
];

/// The calls whose first argument names a method, with the event that the method gets.
const REGISTRARS: [(&str, &str); 5] = [
    ("ДобавитьТест", "Test"),
    ("ДобавитьКлиентскийТест", "Test"),
    ("ДобавитьСерверныйТест", "Test"),
    ("Перед", "Before"),
    ("После", "After"),
];

pub(crate) fn write(scope: &Scope, lines: &Lines, linker: &mut Linker) {
    let source = scope.source;
    let place = source.place;
    let methods = &source.outline.methods;
    let exports = |name: &str| -> Vec<usize> {
        source.methods_named(key(name)).iter().copied().filter(|&at| methods[at].is_export).collect()
    };
    if place.module_type != "CommonModule" || exports(REGISTRATION).is_empty() {
        return;
    }
    let mut entries = Vec::new();
    for (name, event) in HANDLERS {
        entries.extend(exports(name).into_iter().map(|at| (at, event, methods[at].keyword.span().start)));
    }
    let nodes = scope.source.outline.bodies().flat_map(|(_, method)| method.node.descendants());
    let chains = nodes.filter(|node| node.kind() == Kind::Chain);
    for (event, literal) in chains.flat_map(registrations) {
        let written = string_value(literal.text());
        let (module, name) = written.rsplit_once('.').unwrap_or((&place.name, &written));
        if equal(module, &place.name) {
            entries.extend(exports(name).into_iter().map(|at| (at, event, literal.span().start)));
        }
    }
    // A test is often registered several times, with other parameters.
    entries.sort_unstable();
    entries.dedup_by_key(|&mut (at, event, _)| (at, event));
    let bound_by = place.owner.as_deref().unwrap_or(&place.name);
    for (at, event, offset) in entries {
        let method_id = scope.method_ids[at];
        linker.push(entry_points::Row { method_id, kind: EntryKind::Test, event, bound_by, line: lines.line(offset) });
    }
}

/// The event and the literal of each link such as `.ДобавитьТест("Имя")`.
fn registrations(chain: Node<'_>) -> impl Iterator<Item = (&'static str, Node<'_>)> {
    let pairs = chain.children().zip(chain.children().skip(1));
    let calls = pairs.filter(|(name, arguments)| name.kind() == Kind::Member && arguments.kind() == Kind::Arguments);
    calls.filter_map(|(name, arguments)| {
        let (_, event) = REGISTRARS.iter().find(|(registrar, _)| equal(registrar, name.text()))?;
        Some((*event, arguments.children().next().filter(|first| first.kind() == Kind::String)?))
    })
}
