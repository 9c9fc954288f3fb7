//! `completions`: the names that can be written at a cursor. The resolver says what stands before the dot.

mod platform;

use std::collections::HashSet;

use gyrfalcon_code::{Cursor, Variant};
use gyrfalcon_dump::{KINDS, Kind, ModulePlace};
use gyrfalcon_link::{CommonModuleFlags, Object, standard_attribute_in_russian};
use gyrfalcon_schema::{form_elements, metadata, methods};
use gyrfalcon_store::{Result, Snapshot, outputs, table_function};
use gyrfalcon_text::{fold, starts_with};

use crate::site::{Request, Site};
use crate::usage::{Sides, usage_word};

table_function! {
    /// The names that fit at a cursor in a draft, the usable and the nearest first. No rows inside a string or a
    /// comment, or after a value whose type is not known.
    #[name = "completions"]
    #[example = "SELECT label, detail FROM completions('Справочники.Вал', 15)"]
    pub struct Completions -> Completion {
        /// The draft.
        source: String,
        /// The number of characters before the cursor, or `line:column`, both from 1.
        cursor: String,
        /// The module that the code is for, in any spelling.
        module: Option<String>,
    }
}

outputs! {
    /// A name that fits at a cursor.
    pub struct Completion {
        /// The whole name.
        label: String as caseless,
        /// variable, method, module, object, collection, field, value, item, type or platform.
        kind: &'static str,
        /// A signature, a type or a synonym.
        detail: Option<String>,
        /// callable, or reference_only if it is only an example from here.
        usage: &'static str,
        /// Why it is only for reference.
        reason: Option<&'static str>,
    }
}

struct List<'a> {
    site: &'a Site<'a>,
    prefix: &'a str,
    /// Whether the platform's names are offered in English.
    in_english: bool,
    items: Vec<Completion>,
}

impl Completions {
    /// Gives each name once.
    pub fn run(self, snapshot: &Snapshot) -> Result<Vec<Completion>> {
        let request = Request { source: Some(self.source), cursor: Some(self.cursor), module: self.module };
        request.answer(snapshot, |site| {
            let Some(typed) = &site.cursor else { return Ok(Vec::new()) };
            let in_english = site.is_english()?;
            let mut list = List { site, prefix: &typed.cursor.prefix, in_english, items: Vec::new() };
            match &typed.receiver_type {
                Some(receiver) => {
                    typed.fields.iter().for_each(|(name, types)| list.add(name, "field", types.clone(), None));
                    receiver.variants().iter().try_for_each(|each| list.add_members(each))?;
                }
                None if site.is_after_new => list.add_constructors(),
                None => list.add_bare_names(&typed.cursor)?,
            }
            Ok(list.into_rows())
        })
    }
}

impl List<'_> {
    fn into_rows(mut self) -> Vec<Completion> {
        // A name that was added earlier is nearer, and hides its namesakes.
        let mut seen = HashSet::new();
        self.items.retain(|item| seen.insert(fold(&item.label)));
        self.items.sort_by_key(|item| item.reason.is_some());
        self.items
    }

    fn add(&mut self, label: &str, kind: &'static str, detail: Option<String>, obstacle: Option<&'static str>) {
        if !label.is_empty() && starts_with(label, self.prefix) {
            let detail = detail.filter(|detail| !detail.is_empty());
            let usage = usage_word(obstacle.is_none());
            self.items.push(Completion { label: label.to_owned(), kind, detail, usage, reason: obstacle });
        }
    }

    /// Adds a name in the draft's language, or in the other if only that one fits what is typed.
    fn add_either(
        &mut self,
        [russian, english]: [&str; 2],
        kind: &'static str,
        detail: Option<String>,
        sides: Option<Sides>,
    ) {
        let fits = |name: &str| !name.is_empty() && starts_with(name, self.prefix);
        let is_english = fits(english) && (self.in_english || !fits(russian));
        let obstacle = sides.and_then(|sides| self.site.obstacle(sides));
        self.add(if is_english { english } else { russian }, kind, detail, obstacle);
    }

    fn add_bare_names(&mut self, cursor: &Cursor) -> Result<()> {
        cursor.variables.iter().for_each(|name| self.add(name, "variable", None, None));
        if let Some(ModulePlace { name, owner, module_type }) = &self.site.place {
            self.add_methods(name, false)?;
            match (module_type.as_str(), owner) {
                ("FormModule", Some(form)) if !self.site.lacks_context => self.add_form_elements(form, false)?,
                ("ObjectModule", Some(object)) => self.add_fields(object)?,
                _ => {}
            }
        }
        cursor.methods.iter().for_each(|name| self.add(name, "method", None, None));
        self.site.lookup.global_modules().iter().try_for_each(|module| self.add_methods(module, true))?;
        for (name, synonym) in self.objects("CommonModule")? {
            let flags = self.site.lookup.first::<CommonModuleFlags>(&[&name]).map(|found| found.value);
            if let Some(flags) = flags.filter(|flags| !flags.is_global) {
                self.add(&name, "module", synonym, self.site.obstacle(Sides::of_module(&flags)));
            }
        }
        self.add_collections(|kind| kind.has_manager);
        self.add_platform_names();
        Ok(())
    }

    fn add_members(&mut self, receiver: &Variant) -> Result<()> {
        match receiver {
            Variant::Module(name) => self.add_methods(name, true)?,
            Variant::Managers(kind) | Variant::MetadataList(kind, None) => {
                let obstacle = self.site.obstacle(Sides::SERVER);
                self.objects(kind.name)?
                    .into_iter()
                    .for_each(|(name, synonym)| self.add(&name, "object", synonym, obstacle));
            }
            Variant::MetadataRoot => self.add_collections(|kind| !kind.is_element && !is_unlisted(kind)),
            Variant::Manager(object) => {
                self.add_methods(&format!("{object}.ManagerModule"), true)?;
                self.add_declared(object, true);
            }
            Variant::Object(object) => {
                self.add_fields(object)?;
                self.add_methods(&format!("{object}.ObjectModule"), true)?;
            }
            Variant::Ref(object) => {
                self.add_fields(object)?;
            }
            Variant::RecordSet(object) | Variant::Movement { register: object, .. } => {
                self.add_methods(&format!("{object}.RecordSetModule"), true)?;
            }
            Variant::Row(owner) | Variant::Record(owner) | Variant::FormData(owner) | Variant::Filter(owner) => {
                self.add_fields(owner)?
            }
            Variant::Form(form) => {
                self.add_form_elements(form, false)?;
                self.add_methods(form, true)?;
            }
            Variant::FormItems(form) => self.add_form_elements(form, true)?,
            Variant::Owned(_, owner) => self.add_fields(owner)?,
            _ => {}
        }
        self.add_platform_members(receiver);
        Ok(())
    }

    fn add_methods(&mut self, module: &str, only_exports: bool) -> Result<()> {
        let (snapshot, lookup) = (self.site.snapshot, self.site.lookup);
        let view = snapshot.table(&methods::TABLE)?;
        for found in lookup.all::<gyrfalcon_link::code::Module>(&[module]) {
            for row in view.referring(methods::module_id, found.id) {
                let row = row?;
                let name = view.text(row, methods::name)?.unwrap_or_default();
                if starts_with(&name, self.prefix) && (!only_exports || view.flag(row, methods::is_export)?) {
                    let usage = self.site.method_usage(row)?;
                    // The receiver is the instance that an object's or a form's method asks for.
                    let obstacle = match usage.spelling {
                        Err(crate::usage::NEEDS_INSTANCE) => self.site.obstacle(usage.sides),
                        spelling => spelling.err(),
                    };
                    self.add(&name, "method", view.text(row, methods::signature)?, obstacle);
                }
            }
        }
        Ok(())
    }

    /// The names and synonyms of a kind's objects that are in sight and fit what is typed.
    fn objects(&self, kind: &str) -> Result<Vec<(String, Option<String>)>> {
        let (view, mut found) = (self.site.snapshot.table(&metadata::TABLE)?, Vec::new());
        for row in view.find(metadata::kind, kind)? {
            let row = row?;
            let name = view.text(row, metadata::name)?.unwrap_or_default();
            if starts_with(&name, self.prefix) && self.site.lookup.first::<Object>(&[kind, &name]).is_some() {
                found.push((name, view.text(row, metadata::synonym)?));
            }
        }
        Ok(found)
    }

    fn add_collections(&mut self, is_wanted: impl Fn(&Kind) -> bool) {
        for kind in KINDS.iter().filter(|kind| is_wanted(kind)) {
            self.add_either([kind.russian_plural, kind.plural], "collection", None, Some(Sides::SERVER));
        }
    }

    /// An owner's own fields, or else its enum values and predefined items.
    fn add_declared(&mut self, owner: &str, wants_values: bool) {
        for member in self.site.lookup.members(owner) {
            let is_value = matches!(member.kind.as_str(), "EnumValue" | "Predefined");
            if is_value == wants_values && member.kind != "StandardAttribute" {
                let name = member.full_name.rsplit('.').next().unwrap_or_default();
                self.add(name, if is_value { "value" } else { "field" }, Some(member.types.join(", ")), None);
            }
        }
    }

    fn add_fields(&mut self, owner: &str) -> Result<()> {
        self.add_declared(owner, false);
        let (view, kind) = (self.site.snapshot.table(&metadata::TABLE)?, owner.split('.').next().unwrap_or_default());
        for found in self.site.lookup.all::<Object>(&[owner]) {
            for row in view.referring(metadata::parent_id, found.id) {
                let row = row?;
                if view.text(row, metadata::kind)?.as_deref() == Some("StandardAttribute") {
                    let english = view.text(row, metadata::name)?.unwrap_or_default();
                    let russian = standard_attribute_in_russian(kind, &english).unwrap_or(&english);
                    self.add_either([russian, &english], "field", None, None);
                }
            }
        }
        Ok(())
    }

    /// A form's items, or else its attributes.
    fn add_form_elements(&mut self, form: &str, wants_items: bool) -> Result<()> {
        let (view, lookup) = (self.site.snapshot.table(&form_elements::TABLE)?, self.site.lookup);
        for row in view.find(form_elements::form, form)? {
            let row = row?;
            let name = view.text(row, form_elements::name)?.unwrap_or_default();
            if wants_items && lookup.has_form_item(form, &name) {
                self.add(&name, "item", None, None);
            } else if !wants_items && let Some(found) = lookup.first::<gyrfalcon_link::FormAttribute>(&[form, &name]) {
                self.add(&name, "field", Some(found.value.types.join(", ")), None);
            }
        }
        Ok(())
    }
}

/// The kinds that are no collection of `Метаданные`.
fn is_unlisted(kind: &Kind) -> bool {
    matches!(kind.name, "Configuration" | "ExternalDataProcessor" | "ExternalReport")
}
