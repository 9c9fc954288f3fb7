//! Whether code at a site can call a method or use an object, and how it would write that.

use gyrfalcon_dump::Kind;
use gyrfalcon_link::{CommonModuleFlags, Object, code};
use gyrfalcon_platform::api;
use gyrfalcon_schema::{metadata, methods, modules};
use gyrfalcon_store::{FromArgument, Result, Row, Snapshot, Value, outputs, table_function};
use gyrfalcon_text::equal;

use crate::site::{Request, Site, has_directives, is_contextless};

const OUT_OF_SIGHT: &str = "it is in a configuration or extension that this module does not see";
pub(crate) const NEEDS_INSTANCE: &str = "it can be called only on an instance of its object or form";
const KNOWN_IDS: &str = "ids of this index";

table_function! {
    /// Whether code in a module can call the given methods or use the given objects, and how to write it.
    #[name = "usage"]
    #[example = "SELECT * FROM usage('method', (SELECT group_concat(id) FROM (SELECT id FROM methods LIMIT 5)))"]
    pub struct UsageOf -> UsageVerdict {
        /// method or object.
        kind: UsageKind,
        /// Ids in `methods` or `metadata`, with commas between.
        ids: UsageIds,
        /// The module that the code is for, in any spelling.
        module: Option<String>,
        /// The draft, whose method at the cursor says client or server.
        source: Option<String>,
        /// The number of characters before the cursor, or `line:column`, both from 1.
        cursor: Option<String>,
    }
}

outputs! {
    /// Whether and how one method or object can be used.
    pub struct UsageVerdict {
        /// Its place among the ids, from 1.
        position: u32,
        /// Its id.
        id: u32,
        /// callable, or reference_only if it is only an example from here.
        usage: &'static str,
        /// Its name as code there must write it; NULL if it cannot.
        write_as: Option<String>,
        /// Where it can be called from: client, server or both.
        context: Option<&'static str>,
        /// Why it is only for reference.
        reason: Option<&'static str>,
    }
}

/// Which table the ids of [`UsageOf`] are from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UsageKind {
    /// `methods`.
    Method,
    /// `metadata`.
    Object,
}

impl FromArgument for UsageKind {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        match value.as_text() {
            Some("method") => Ok(Self::Method),
            Some("object") => Ok(Self::Object),
            _ => Err("method or object"),
        }
    }
}

/// Ids, which SQL gives with commas between. An empty text is no ids.
pub struct UsageIds(pub Vec<u32>);

impl FromArgument for UsageIds {
    fn from_argument(value: &Value) -> Result<Self, &'static str> {
        let text = value.to_text().unwrap_or_default();
        let ids: Result<_, _> = text.split_terminator(',').map(|id| id.trim().parse()).collect();
        ids.map(Self).map_err(|_| KNOWN_IDS)
    }
}

/// The sides that something can be called from; neither if that is not known.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sides {
    pub client: bool,
    pub server: bool,
}

impl From<api::Sides> for Sides {
    fn from(api::Sides { client, server }: api::Sides) -> Self {
        Self { client, server }
    }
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

impl UsageOf {
    /// Gives a row for each id, in their order.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<UsageVerdict>> {
        let view = snapshot.table(match self.kind {
            UsageKind::Method => &methods::TABLE,
            UsageKind::Object => &metadata::TABLE,
        })?;
        let request = Request { module: self.module, source: self.source, cursor: self.cursor };
        request.answer(snapshot, |site| {
            let judge = |(&id, position): (&u32, u32)| {
                let unknown = || Self::FUNCTION.refuse("ids", KNOWN_IDS, Some(&id.to_string()));
                let row = view.row(id)?.ok_or_else(unknown)?;
                let Usage { spelling, sides } = match self.kind {
                    UsageKind::Method => site.method_usage(row)?,
                    UsageKind::Object => site.object_usage(row)?,
                };
                Ok(UsageVerdict {
                    position,
                    id,
                    usage: usage_word(spelling.is_ok()),
                    reason: spelling.as_ref().err().copied(),
                    write_as: spelling.ok(),
                    context: sides.as_str(),
                })
            };
            self.ids.0.iter().zip(1..).map(judge).collect()
        })
    }
}
