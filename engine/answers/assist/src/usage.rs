//! Whether code at a site can call a method or use an object, and how it would write that.

use gyrfalcon_dump::Kind;
use gyrfalcon_link::{CommonModuleFlags, Object, code};
use gyrfalcon_schema::{metadata, methods, modules};
use gyrfalcon_store::{Argument, Arguments, Function, Output, Records, Result, Row, Snapshot, records};
use gyrfalcon_text::equal;

use crate::site::{CURSOR_HELP, MODULE, Request, Site, has_directives, is_contextless};

const OUT_OF_SIGHT: &str = "it is in a configuration or extension that this module does not see";
pub(crate) const NEEDS_INSTANCE: &str = "it can be called only on an instance of its object or form";
pub(crate) const USAGE_HELP: &str = "callable, or reference_only if it is only an example from here.";

pub(crate) static USAGE: Function = Function {
    name: "usage",
    description: "Whether code in a module can call the given methods or use the given objects, and how to write it.",
    example: "SELECT * FROM usage('method', (SELECT group_concat(id) FROM (SELECT id FROM methods LIMIT 5)))",
    arguments: &[
        Argument::required("kind", "method or object."),
        Argument::required("ids", "Ids in `methods` or `metadata`, with commas between."),
        MODULE,
        Argument::optional("source", "The draft, whose method at the cursor says client or server."),
        Argument::optional("cursor", CURSOR_HELP),
    ],
    outputs: &[
        Output::integer("position", "Its place among the ids, from 1."),
        Output::integer("id", "Its id."),
        Output::text("usage", USAGE_HELP),
        Output::text("write_as", "Its name as code there must write it; NULL if it cannot."),
        Output::text("context", "Where it can be called from: client, server or both."),
        Output::text("reason", "Why it is only for reference."),
    ],
    run,
};

/// The sides that something can be called from; neither if that is not known.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sides {
    pub client: bool,
    pub server: bool,
}

impl Sides {
    pub const SERVER: Self = Self { client: false, server: true };

    pub fn of_module(flags: &CommonModuleFlags) -> Self {
        Self { client: flags.client || flags.server && flags.server_call, server: flags.server }
    }

    fn as_str(self) -> Option<&'static str> {
        [None, Some("server"), Some("client"), Some("both")][usize::from(self.client) * 2 + usize::from(self.server)]
    }
}

pub(crate) struct Usage {
    /// How to write it, or why it cannot be written.
    pub spelling: Result<String, &'static str>,
    pub sides: Sides,
}

pub(crate) fn usage_word(is_callable: bool) -> &'static str {
    if is_callable { "callable" } else { "reference_only" }
}

impl Site<'_> {
    /// Why something that has these sides cannot be used here.
    pub fn obstacle(&self, sides: Sides) -> Option<&'static str> {
        let on_client = (self.on_client && !sides.client).then_some("it is not available on the client");
        on_client.or((self.on_server && !sides.server).then_some("it is not available on the server"))
    }

    fn usage(&self, spelling: Result<String, &'static str>, sides: Sides) -> Usage {
        Usage { spelling: spelling.and_then(|spelling| self.obstacle(sides).map_or(Ok(spelling), Err)), sides }
    }

    pub fn method_usage(&self, row: Row) -> Result<Usage> {
        let view = self.snapshot.table(&methods::TABLE)?;
        let text = |column| view.text(row, column).map(Option::unwrap_or_default);
        let (module, name, id) = (text(methods::module)?, text(methods::name)?, view.number(row, methods::id)?);
        let of_module = view.follow(row, methods::module_id)?.map(|(all, row)| all.text(row, modules::module_type));
        let module_type = of_module.transpose()?.flatten().unwrap_or_default();
        let own = self.place.as_ref().filter(|place| equal(&place.name, &module));
        let flags = self.lookup.first::<CommonModuleFlags>(&[&module]).map(|found| found.value).unwrap_or_default();
        let server = view.flag(row, methods::on_server)?;
        let is_remote = server && (flags.server_call || own.is_some_and(has_directives));
        let sides = Sides { client: view.flag(row, methods::on_client)? || is_remote, server };

        let is_in_sight = self.lookup.all::<code::Method>(&[&module, &name]).iter().any(|found| Some(found.id) == id);
        let spelling = match module_type.as_str() {
            _ if !is_in_sight && self.place.is_some() => Err(OUT_OF_SIGHT),
            _ if view.flag(row, methods::is_deprecated)? => Err("it is deprecated"),
            "FormModule" if own.is_some() && self.lacks_context && !is_contextless(&text(methods::directive)?) => {
                Err("it needs the form, which a method without context lacks")
            }
            _ if own.is_some() => Ok(name),
            _ if !view.flag(row, methods::is_export)? => Err("it is not exported"),
            "CommonModule" if flags.is_global => Ok(name),
            "CommonModule" => Ok(format!("{module}.{name}")),
            "ManagedApplicationModule" => Ok(name),
            "ManagerModule" => {
                let object = module.rsplit_once('.').map_or("", |(object, _)| object);
                manager(object, self.is_english()?).map(|manager| format!("{manager}.{name}"))
            }
            _ => Err(NEEDS_INSTANCE),
        };
        Ok(self.usage(spelling, sides))
    }

    fn object_usage(&self, row: Row) -> Result<Usage> {
        let full_name = self.snapshot.table(&metadata::TABLE)?.text(row, metadata::full_name)?.unwrap_or_default();
        if self.place.is_some() && self.lookup.first::<Object>(&[&full_name]).is_none() {
            return Ok(Usage { spelling: Err(OUT_OF_SIGHT), sides: Sides::default() });
        }
        let common = full_name.strip_prefix("CommonModule.");
        Ok(match common.and_then(|name| Some((name, self.lookup.first::<CommonModuleFlags>(&[name])?.value))) {
            Some((_, flags)) if flags.is_global => {
                self.usage(Err("a global module's methods are called without its name"), Sides::of_module(&flags))
            }
            Some((name, flags)) => self.usage(Ok(name.to_owned()), Sides::of_module(&flags)),
            None => {
                let spelling = manager(&full_name, self.is_english()?);
                let sides = if spelling.is_ok() { Sides::SERVER } else { Sides::default() };
                self.usage(spelling, sides)
            }
        })
    }
}

/// `Catalog.Валюты` as `Справочники.Валюты`.
fn manager(full_name: &str, in_english: bool) -> Result<String, &'static str> {
    let top_level = full_name.split_once('.').filter(|(_, name)| !name.contains('.'));
    let managed = top_level.and_then(|(kind, name)| Some((Kind::find(kind).filter(|kind| kind.has_manager)?, name)));
    let (kind, name) = managed.ok_or("code does not reach it by a global name")?;
    Ok(format!("{}.{name}", if in_english { kind.plural } else { kind.russian_plural }))
}

fn run<'s>(snapshot: &'s Snapshot, arguments: &Arguments) -> Result<Records<'s>> {
    let (table, usage_of): (_, fn(&Site, Row) -> Result<Usage>) = match arguments.text(0).as_deref() {
        Some("method") => (&methods::TABLE, |site, row| site.method_usage(row)),
        Some("object") => (&metadata::TABLE, |site, row| site.object_usage(row)),
        _ => return Err(arguments.refuse(0, "method or object")),
    };
    let (view, ids) = (snapshot.table(table)?, arguments.text(1).unwrap_or_default());
    let request = Request { module: arguments.text(2), source: arguments.text(3), cursor: arguments.text(4) };
    request.answer(snapshot, |site| {
        let describe = |(id, position): (&str, u32)| {
            let unknown = || arguments.refuse(1, "ids of this index");
            let id: u32 = id.trim().parse().map_err(|_| unknown())?;
            let Usage { spelling, sides } = usage_of(site, view.row(id)?.ok_or_else(unknown)?)?;
            let (word, reason) = (usage_word(spelling.is_ok()), spelling.as_ref().err().copied());
            Ok(vec![
                position.into(),
                id.into(),
                word.into(),
                spelling.ok().into(),
                sides.as_str().into(),
                reason.into(),
            ])
        };
        ids.split_terminator(',').zip(1..).map(describe).collect::<Result<_>>().map(records)
    })
}
